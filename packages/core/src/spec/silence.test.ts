import { expect, it } from "vitest";
import { parseCluster } from "../parse.ts";
import { plan } from "../plan/plan.ts";
import { specWith } from "../testing/cluster.ts";

const TEAM = { apiVersion: "keelson.dev/v1alpha1", kind: "TenantPools" };
const pool = (silence = undefined) => ({ instanceTypes: ["m7i.large"], limits: { cpu: "8" }, silence });

function parse(edits, nodePools = {}) {
  const spec = specWith({ gitops: { repoUrl: "https://git.example.com/clusters.git" }, ...edits });
  return parseCluster(spec, { readFile: () => JSON.stringify({ ...TEAM, nodePools }) });
}

const said = (...args) => parse(...args).findings.map(({ code, path }) => `${code} ${path}`);
const search = (silence = undefined) => ({ tenants: { search: { selfService: { file: "search.yaml" }, silence } } });

it("silences a warning for one pool and not for the next", () => {
  expect(said({ nodePools: { a: pool(["unpinned-image"]), b: pool() } })).toEqual([
    "unpinned-image nodePools.b.image.version",
  ]);
});

it("silences a warning for one add-on and not for the next", () => {
  expect(said({ addons: { one: { silence: "unknown-addon" }, two: {} } })).toEqual(["unknown-addon addons.two"]);
});

it("lets a team silence one of its pools, and the platform all of a team's", () => {
  const pools = { a: pool(["unpinned-image"]), b: pool() };
  expect(said(search(["unbounded-patching"]), pools)).toEqual(["unpinned-image nodePools.b.image.version"]);
  expect(said(search(["unbounded-patching", "unpinned-image"]), pools)).toEqual([]);
});

it("silences a warning that comes from reading the file", () => {
  const text = (more) =>
    `${JSON.stringify(specWith()).slice(0, -1)}, tenants: { a: { ${more} selfService: { maxCpu } } } }`;
  const codes = (more) => parseCluster(text(more)).findings.map(({ code }) => code);
  expect(codes("")).toContain("empty-limit");
  expect(codes("silence: [empty-limit],")).not.toContain("empty-limit");
});

it("hides no error of a pool, and points out a misspelt code there", () => {
  expect(said({ nodeGroups: { system: { silence: ["invalid-disk", "empty-gruop"], disk: { size: "1Gi" } } } })).toEqual(
    expect.arrayContaining([
      "invalid-disk nodeGroups.system.disk.size",
      "unknown-code nodeGroups.system.silence[0]",
      "unknown-code nodeGroups.system.silence[1]",
    ]),
  );
});

it("plans no change for a new silence", () => {
  const things = (silence) => ({
    nodeGroups: { system: { silence } },
    nodePools: { a: pool(silence) },
    fargateProfiles: { jobs: { selectors: [{ namespace: "jobs" }], silence } },
    addons: { coredns: { silence } },
    ...search(silence),
  });
  const [from, to] = [undefined, ["live-size"]].map((silence) => parse(things(silence), { b: pool(silence) }).cluster);
  expect(plan(from, to)).toMatchObject({ impact: "none", changes: [] });
});
