import { expect, it } from "vitest";
import { requirements } from "../kubernetes/requirements.ts";
import { clusterWith } from "../testing/cluster.ts";
import { WorkloadCollector } from "./collector.ts";
import { Explainer } from "./explainer.ts";
import { KindIndex } from "./kind-index.ts";
import { deployment, group } from "./testing/manifests.ts";

const cluster = clusterWith({
  nodeGroups: {
    system: {},
    web: group("m6i.xlarge", { labels: { tier: "web", rank: "3" }, zones: ["eu-west-1a"] }),
    ledger: group("m7g.large", { tenant: "payments", managed: false }),
  },
  nodePools: {
    batch: { labels: { tier: "batch" } },
    any: { requirements: [{ key: "tier", operator: "Exists" }] },
    teams: { perTenant: true },
  },
  fargateProfiles: { burst: { labels: { tier: "burst" } } },
  tenants: { payments: {}, shop: {} },
});
const explainer = new Explainer(cluster);
const [webPrefix] = explainer.kinds.find(({ pool }) => pool.name === "web").namePrefixes;

const EXPRESSIONS = [
  ...[["web"], ["web", "batch"], ["burst"], ["other"]].map((values) => ({ key: "tier", operator: "In", values })),
  { key: "tier", operator: "NotIn", values: ["web"] },
  { key: "tier", operator: "Exists" },
  { key: "tier", operator: "DoesNotExist" },
  { key: "rank", operator: "Gt", values: ["2"] },
  { key: "kubernetes.io/arch", operator: "In", values: ["arm64"] },
  { key: "topology.k8s.aws/zone-id", operator: "In", values: ["euw1-az1"] },
  { key: "eks.amazonaws.com/nodegroup", operator: "In", values: [`${webPrefix}2027`] },
];

function workloadOf(terms, namespace) {
  const nodeSelectorTerms = terms.map((matchExpressions) => ({ matchExpressions }));
  const affinity = { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } };
  const collector = new WorkloadCollector();
  collector.addStored(deployment("app", { affinity }, { namespace }));
  return collector.workloads[0];
}

it("leaves out the pools that lack the value which a pod asks for", () => {
  const found = new KindIndex(explainer.kinds).candidates([requirements({ tier: "web" })]);
  expect(found.map(({ pool }) => pool.name).sort()).toEqual(["any", "web"]);
});

it("gives a workload the same pools and reasons as trying every pool does", () => {
  const pairs = EXPRESSIONS.flatMap((first) => EXPRESSIONS.map((second) => [first, second]));
  const affinities = pairs.flatMap(([first, second]) => [[[first, second]], [[first], [second]]]);
  const reached = new Set();
  for (const namespace of ["default", "payments", "shop"]) {
    for (const terms of affinities) {
      const workload = workloadOf(terms, namespace);
      const [narrow, whole] = [explainer.homes(workload, ["batch"]), explainer.verdict(workload)];
      const ofBatch = ({ reasons }) => reasons.filter(({ pool }) => pool === "batch");
      expect([narrow.pools, ofBatch(narrow)], JSON.stringify(terms)).toEqual([whole.pools, ofBatch(whole)]);
      for (const pool of whole.pools) reached.add(pool);
    }
  }
  expect([...reached].sort()).toEqual(cluster.pools.map(({ name }) => name).sort());
});

it("says of each pool alone what it says among all of them", () => {
  const named = new Set();
  for (const namespace of ["payments", "shop", "default"]) {
    for (const expression of EXPRESSIONS) {
      const workload = workloadOf([[expression]], namespace);
      const fitting = cluster.pools.map(({ name }) => name).filter(explainer.fitter(workload));
      expect(fitting).toEqual(explainer.verdict(workload).pools);
      for (const name of fitting) named.add(name);
    }
  }
  expect(named.size).toBe(cluster.pools.length);
});
