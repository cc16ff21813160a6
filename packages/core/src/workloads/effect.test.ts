import { describe, expect, test } from "vitest";
import { desiredAws } from "../desired/aws/index.ts";
import { formatPath } from "../findings.ts";
import { parseCluster } from "../parse.ts";
import { changesOf } from "../plan/changes.ts";
import { compareSides, sideOf } from "../plan/comparison.ts";
import { LIMITS } from "../spec/limits.ts";
import { specWith } from "../testing/cluster.ts";
import { WorkloadCollector } from "./collector.ts";
import { effectOnWorkloads } from "./effect.ts";
import { budget, deployment, group } from "./testing/manifests.ts";

const web = group("m6i.large", { labels: { tier: "web" } });
const BEFORE = { nodeGroups: { web }, tenants: { shop: { isolation: "shared" } } };
const ROLLED = { ...BEFORE, nodeGroups: { web: { ...web, disk: { size: "200Gi" } } } };
const onWeb = { nodeSelector: { tier: "web" } };

function effectOf(after, objects, runsOn) {
  const [from, to] = [BEFORE, after].map((edits) => parseCluster(specWith(edits)).cluster);
  const collector = new WorkloadCollector();
  collector.addObject(objects);
  const workloads = collector.workloads.map((each) => ({ ...each, runsOn }));
  const inventory = { workloads, settings: collector.settings };
  return changesOf(compareSides(sideOf(from), sideOf(to), inventory)).effects;
}

test("rolling a pool restarts the workloads that may run on it, and no others", () => {
  const objects = [deployment("front", onWeb), deployment("dns", { nodeSelector: { "keelson.dev/pool": "system" } })];
  const { workloads, findings } = effectOf(ROLLED, objects);
  expect(workloads).toMatchObject([{ name: "front", effect: "restarted", impact: "rolling", from: ["web"] }]);
  expect(findings).toEqual([]);
});

test("a workload that is known to run elsewhere is left out", () => {
  expect(effectOf(ROLLED, [deployment("any")]).workloads).toHaveLength(1);
  expect(effectOf(ROLLED, [deployment("any")], ["system"]).workloads).toEqual([]);
});

test("removing a pool moves what has another, strands what has not, and takes its DaemonSets along", () => {
  const objects = [deployment("any"), deployment("front", onWeb), deployment("agent", onWeb, { kind: "DaemonSet" })];
  const { workloads, findings } = effectOf({ ...BEFORE, nodeGroups: {} }, objects);
  expect(workloads).toMatchObject([
    { name: "front", effect: "stranded", impact: "disruptive", to: [] },
    { name: "any", effect: "moved", from: ["web"], to: ["system"] },
  ]);
  expect(findings).toMatchObject([
    { code: "stranded-workload", severity: "error", message: expect.stringContaining("web is removed") },
  ]);
});

test("shrinking a group to nothing strands what needs it, unless it can grow again", () => {
  const objects = [deployment("front", onWeb), deployment("agent", onWeb, { kind: "DaemonSet" })];
  const stranded = (more) =>
    effectOf(
      { ...BEFORE, nodeGroups: { web: { ...web, size: { min: 0, max: 3, desired: 0 }, ...more } } },
      objects,
    ).workloads.filter(({ effect }) => effect === "stranded");
  expect(stranded({})).toMatchObject([{ name: "front", reason: expect.stringContaining("its size is 0") }]);
  expect(stranded({ autoscale: true })).toEqual([]);
});

test("a label edit that touches no running pod still strands, and the error points at the pool", () => {
  const after = { ...BEFORE, nodeGroups: { web: { ...web, labels: { tier: "www" } } } };
  const { workloads, findings } = effectOf(after, [
    deployment("front", onWeb),
    deployment("agent", onWeb, { kind: "DaemonSet" }),
  ]);
  expect(workloads.map(({ effect, impact }) => [effect, impact])).toEqual([
    ["stranded", "none"],
    ["stranded", "none"],
  ]);
  expect(formatPath(findings[0].at.path)).toBe("nodeGroups.web");
});

test("a workload moves to the Fargate profile that takes over its label", () => {
  const after = { tenants: BEFORE.tenants, fargateProfiles: { burst: { labels: { tier: "web" } } } };
  expect(effectOf(after, [deployment("front", onWeb)]).workloads).toMatchObject([{ effect: "moved", to: ["burst"] }]);
});

test("removing or suspending a tenant strands its workloads", () => {
  const objects = [deployment("front", {}, { namespace: "shop" })];
  expect(effectOf({ ...BEFORE, tenants: {} }, objects).workloads).toMatchObject([
    { effect: "stranded", impact: "destructive" },
  ]);
  const suspended = { ...BEFORE, tenants: { shop: { isolation: "shared", suspended: true } } };
  expect(effectOf(suspended, objects).workloads).toMatchObject([{ effect: "stranded", impact: "none" }]);
});

test("a workload that names its node or its AWS group is stranded when that is replaced", () => {
  const { attributes } = desiredAws(parseCluster(specWith(BEFORE)).cluster).resources.find(
    ({ address }) => address === "aws_eks_node_group.dev_node_web",
  );
  const byGroup = [
    deployment("a", { nodeSelector: { "eks.amazonaws.com/nodegroup": `${attributes.nodeGroupNamePrefix}2026` } }),
  ];
  const byNode = [deployment("b", { nodeSelector: { "kubernetes.io/hostname": "ip-10-0-0-1" } })];
  const replaced = { ...BEFORE, nodeGroups: { web: { ...web, capacity: "spot" } } };
  const effects = [
    effectOf(ROLLED, byGroup),
    effectOf(replaced, byGroup),
    effectOf(ROLLED, byNode, ["web"]),
    effectOf(ROLLED, byNode, ["system"]),
  ];
  expect(effects.map(({ workloads }) => workloads[0]?.effect)).toEqual([
    "restarted",
    "stranded",
    "stranded",
    undefined,
  ]);
});

test("a workload that had nowhere to run before is only a warning", () => {
  const { workloads, findings } = effectOf(ROLLED, [deployment("lost", { nodeSelector: { tier: "none" } })]);
  expect([workloads, findings]).toMatchObject([[], [{ code: "workload-without-pool", severity: "warning" }]]);
});

describe("a budget over three replicas on a pool that rolls", () => {
  const front = deployment("front", onWeb, { replicas: 3 });
  const stalling = (...objects) => effectOf(ROLLED, [front, ...objects]).budgets.map(({ name }) => name);

  test.each([
    [{}, true],
    [{ minAvailable: 3 }, true],
    [{ minAvailable: 2 }, false],
    [{ minAvailable: "67%" }, true],
    [{ minAvailable: "66%" }, false],
    [{ maxUnavailable: 0 }, true],
    [{ maxUnavailable: "0%" }, true],
    [{ maxUnavailable: "1%" }, false],
  ])("with %j stalls the drain: %s", (spec, stalls) => {
    expect(stalling(budget("one", "front", spec))).toEqual(stalls ? ["one"] : []);
  });

  test("stalls it beside a second budget, but not beside a copy of itself", () => {
    const [one, two] = ["one", "two"].map((name) => budget(name, "front", { maxUnavailable: 1 }));
    expect([stalling(one, two), stalling(one, one)]).toEqual([["one", "two"], []]);
  });

  test("is not eased by a Helm test that carries the same labels", () => {
    const spec = { restartPolicy: "Never", containers: [{ name: "wget", image: "wget" }] };
    const hook = { apiVersion: "v1", kind: "Pod", metadata: { name: "test", labels: { app: "front" } }, spec };
    expect(stalling(budget("one", "front", { minAvailable: 3 }), hook)).toEqual(["one"]);
  });

  test("is judged at an autoscaler's minimum", () => {
    const spec = { minReplicas: 2, scaleTargetRef: { kind: "Deployment", name: "front" } };
    const autoscaler = {
      apiVersion: "autoscaling/v2",
      kind: "HorizontalPodAutoscaler",
      metadata: { name: "front" },
      spec,
    };
    expect(stalling(budget("one", "front", { minAvailable: 2 }), autoscaler)).toEqual(["one"]);
  });

  test("is of no concern when nothing is evicted", () => {
    expect(effectOf(BEFORE, [front, budget("one", "front", { maxUnavailable: 0 })]).budgets).toEqual([]);
  });
});

test("a plan warns when its lists of pools are longer than 512 MB is promised for", () => {
  const [{ cluster }, collector] = [parseCluster(specWith(BEFORE)), new WorkloadCollector()];
  collector.addObject(deployment("any"));
  const codesWith = (count) => {
    const runsOn = Array.from({ length: count }, () => "web");
    const inventory = { workloads: [{ ...collector.workloads[0], runsOn }], settings: [] };
    const rolled = [{ kind: "nodeGroup", name: "web", action: "update", impact: "rolling" }];
    return effectOnWorkloads(cluster, cluster, rolled, inventory).findings.map(({ code }) => code);
  };
  expect([10, LIMITS.poolsOfWorkloads].map(codesWith)).toEqual([[], ["many-workloads"]]);
});
