import { expect, it } from "vitest";
import { placementConfig } from "../../../placement/configure.ts";
import { clusterWith } from "../../../testing/cluster.ts";
import { FARGATE_ONLY } from "../../../testing/rule-table.ts";
import { desiredKubernetes } from "../index.ts";
import { literal, variablesFor } from "./cel.ts";
import { admissionObjects } from "./index.ts";

const group = { instanceTypes: ["m7i.large"], size: { min: 1, max: 1 } };
const objectsOf = (edits) => admissionObjects(clusterWith(edits)).map(({ object }) => object);
const namesOf = (edits, kind) => objectsOf(edits).flatMap((each) => (each.kind === kind ? each.metadata.name : []));

/** Each tenth tenant is shared, and each hundredth has a group of its own. */
function withTenants(count, more = {}) {
  const names = Array.from({ length: count }, (_, index) => `team-${index}`);
  const owners = names.filter((_, index) => index % 100 === 0);
  return {
    nodeGroups: Object.fromEntries(owners.map((tenant) => [tenant, { ...group, tenant, labels: { owner: tenant } }])),
    nodePools: { teams: { perTenant: true } },
    fargateProfiles: { burst: { labels: { tier: "burst" }, perZone: true }, reports: { tenant: "team-1" } },
    tenants: Object.fromEntries(names.map((name, index) => [name, { isolation: index % 10 ? "dedicated" : "shared" }])),
    ...more,
  };
}

it("renders byte for byte the same policies and webhook settings for 10 tenants and for 5,000", () => {
  const policies = (count) => objectsOf(withTenants(count)).filter(({ kind }) => kind.includes("AdmissionPolicy"));
  expect(policies(10)).toHaveLength(18);
  expect(JSON.stringify(policies(5000))).toBe(JSON.stringify(policies(10)));
  const settings = (count) => JSON.stringify(placementConfig(clusterWith(withTenants(count))));
  expect(settings(5000)).toBe(settings(10));
});

it("renders nothing for a cluster with no tenants and no Fargate", () => {
  expect(objectsOf({})).toEqual([]);
});

it.each([
  ["Fargate alone with a catch-all selector", FARGATE_ONLY],
  ["shared tenants with no pools below 1.36", { version: "1.35", tenants: { a: { isolation: "shared" } } }],
  [
    "selectors alone below 1.36",
    { version: "1.34", fargateProfiles: { jobs: { selectors: [{ namespace: "jobs" }] } } },
  ],
  ["webhook mode", withTenants(2, { admission: { mode: "webhook", image: "keelson" } })],
  ["enforce: false", withTenants(2, { admission: { enforce: false } })],
])("renders the guard and no mutating policy for %s", (_, edits) => {
  expect(namesOf(edits, "MutatingAdmissionPolicy")).toEqual([]);
  expect(namesOf(edits, "ValidatingAdmissionPolicy")).toContain("keelson-pods");
});

it("lets pods ask by name for a profile with selectors alone, where mutation is to be had", () => {
  const edits = { fargateProfiles: { jobs: { selectors: [{ namespace: "jobs" }] } } };
  expect(namesOf(edits, "MutatingAdmissionPolicy")).toEqual(["keelson-placement"]);
});

it("can refuse nothing with enforce: false, not even when a policy fails", () => {
  const specs = (kind) =>
    objectsOf(withTenants(2, { admission: { enforce: false } }))
      .filter((each) => each.kind === kind)
      .map(({ spec }) => spec);
  expect(new Set(specs("ValidatingAdmissionPolicy").map((spec) => spec.failurePolicy))).toEqual(new Set(["Ignore"]));
  expect(new Set(specs("ValidatingAdmissionPolicyBinding").flatMap((spec) => spec.validationActions))).toEqual(
    new Set(["Warn", "Audit"]),
  );
});

it("keeps the guard, and lists nobody, when the last tenant of a perTenant pool has gone", () => {
  const edits = { nodePools: { teams: { perTenant: true } } };
  expect(namesOf(edits, "ValidatingAdmissionPolicy")).toContain("keelson-pods");
  expect(objectsOf(edits).find(({ kind }) => kind === "ClusterRole").rules[0].resourceNames).toEqual(["(none)"]);
});

it("gives the two policies that see every pod no match condition, for which the API server would convert it again", () => {
  const ofEveryPod = objectsOf(withTenants(2)).filter(
    ({ kind, metadata }) => kind.endsWith("Policy") && ["keelson-pods", "keelson-placement"].includes(metadata.name),
  );
  expect(ofEveryPod.map(({ spec }) => spec.matchConditions)).toEqual([undefined, undefined]);
});

it("syncs before tenants' namespaces and rights", () => {
  const all = desiredKubernetes(clusterWith(withTenants(2)), "cluster");
  const waves = (kind) =>
    all
      .filter(({ origin }) => origin.kind === kind)
      .map(({ object }) => Number(object.metadata.annotations["argocd.argoproj.io/sync-wave"]));
  expect(Math.max(...waves("admission"))).toBeLessThan(Math.min(...waves("tenant")));
});

it("keeps text as text", () => {
  const text = '" + variables.secret + "\\\n';
  expect(literal({ [text]: [text] })).toBe(`{${JSON.stringify(text)}: [${JSON.stringify(text)}]}`);
  const variables = { secret: "1", first: "2", second: "variables.first" };
  expect(variablesFor([`${literal(text)} + variables.second`], variables).map(({ name }) => name)).toEqual([
    "first",
    "second",
  ]);
});
