import { describe, expect, it } from "vitest";
import { demandOf } from "../cost/demand.ts";
import { desiredKubernetes } from "../desired/kubernetes/index.ts";
import { parseCluster } from "../parse.ts";
import { ADOPTED_POOLS, specOfAdopted } from "../testing/adopted-pools.ts";
import { plan } from "./plan.ts";

const STATIC = ADOPTED_POOLS["static NodePool"];
const MOVE = { instanceTypes: ["m7i.xlarge"] };
const parsed = (edit = {}, record = {}) =>
  parseCluster(specOfAdopted({ ...STATIC, record: { ...STATIC.record, ...record } }, edit));

function changeOf(from, to) {
  const change = plan(from, to).changes.find(({ name }) => name === "old");
  return { ...change, said: [change.reason, ...change.details].join("; ") };
}

describe("a NodePool with fixed replicas", () => {
  it.each([[MOVE], [{ disk: { size: "90Gi" } }]])("keeps them as an ordinary pool, for %j", (edit) => {
    const { object } = desiredKubernetes(parsed(edit).cluster, "cluster").find(
      ({ object }) => object.kind === "NodePool",
    );
    expect(object.spec).toMatchObject({
      replicas: 3,
      template: { metadata: { labels: { "keelson.dev/pool": "old" } } },
    });
    const { impact, said } = changeOf(parsed(), parsed(edit));
    expect(impact).toBe("rolling");
    expect(said).toContain("it keeps its 3 replicas");
  });

  it("does not promise a new node first to one that can only expire", () => {
    const { said } = changeOf(parsed(), parsed({ ...MOVE, limits: { nodes: "3" } }));
    expect(said).toContain("a node that expires drains before a new one is Ready");
  });

  it("names what its last step waits for", () => {
    expect(plan(parsed(), parsed(MOVE)).steps.at(-1).summary).toBe("Wait until the old node classes have gone.");
  });

  it("is resized in its record after the move", () => {
    expect(changeOf(parsed(MOVE), parsed(MOVE, { replicas: 4 })).impact).toBe("none");
    expect(changeOf(parsed(MOVE), parsed(MOVE, { replicas: 1 })).said).toContain("drains 2 of its nodes at once");
  });

  it.each([
    [{ limits: { nodes: "3" } }, "rolling", "only as they expire"],
    [{ limits: { nodes: "4" }, disruption: { budgets: [{ nodes: "3" }] } }, "rolling", "1 at a time"],
    [{ disruption: { budgets: [{ nodes: "3" }] } }, "disruptive", "covers its 3 replicas"],
    [{ instanceTypes: ["c5.large"] }, "disruptive", "does not check that its pods still fit"],
  ])("with %j has a move that is %s: %s", (edit, impact, words) => {
    expect(changeOf(parsed(), parsed({ ...MOVE, ...edit }))).toMatchObject({
      impact,
      said: expect.stringContaining(words),
    });
  });

  it("is priced for that number of nodes", () => {
    const { cluster } = parsed(MOVE);
    expect(demandOf(cluster, cluster.nodePools[0])).toMatchObject({ fewest: 3, limits: { nodes: "3" } });
  });
});

describe("a static NodePool that its move gives another name", () => {
  const renamed = (edit = {}, more = {}, record = {}) =>
    parseCluster(specOfAdopted({ ...STATIC, record: { ...STATIC.record, name: "old.pool", ...record } }, edit, more));
  const summariesOf = (steps) => steps.map(({ summary }) => summary);

  it("has no drift, and is safe for workloads that have budgets", () => {
    const { impact, said, safeWay } = changeOf(renamed(), renamed(MOVE));
    expect(impact).toBe("disruptive");
    expect(said).toContain("launches its 3 replicas under the new name");
    expect(said).not.toContain("Karpenter replaces");
    expect(summariesOf(safeWay).join(" ")).toMatch(/PodDisruptionBudget.*NodePool old.pool only once/);
  });

  it.each([
    ["without Argo CD", {}, /^Apply the cluster's objects/, /^Delete the objects/],
    ["with Argo CD", { gitops: { repoUrl: "https://git.example.com/a.git" } }, /^Sync /, /Approve.*NodePool old.pool/],
  ])("has its new nodes before the old NodePool is deleted, %s", (_, more, before, after) => {
    const steps = summariesOf(plan(renamed({}, more), renamed(MOVE, more)).steps);
    const at = steps.indexOf("Wait until NodePool old has 3 Ready nodes.");
    expect([steps[at - 1], steps[at + 1]]).toEqual([expect.stringMatching(before), expect.stringMatching(after)]);
  });

  it("waits for no more nodes than its limit allows", () => {
    const { steps } = plan(renamed(), renamed({ ...MOVE, limits: { nodes: "2" } }));
    expect(summariesOf(steps)).toContain("Wait until NodePool old has 2 Ready nodes.");
  });

  const grace = { terminationGracePeriod: "1m" };
  it.each([
    ["smaller nodes", renamed(), renamed({ instanceTypes: ["c5.large"] })],
    ["a limit below its replicas", renamed(), renamed({ ...MOVE, limits: { nodes: "2" } })],
    ["fewer replicas", renamed(), renamed(MOVE, {}, { replicas: 2 })],
    [
      "a grace period",
      ...[{}, MOVE].map((edit) => renamed({ ...grace, ...edit }, {}, { was: { ...STATIC.spec, ...grace } })),
    ],
  ])("is safe only by way of another pool, with %s", (_, from, to) => {
    expect(changeOf(from, to).safeWay.map(({ action }) => action)).toEqual(["edit", "drain", "edit"]);
  });
});
