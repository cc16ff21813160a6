import { dirname } from "node:path";
import { plan } from "@keelson/core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { overlay, specWith } from "../../packages/core/src/testing/cluster.ts";
import { createForKarpenter } from "../adopt/bare-calls.ts";
import { HOME } from "../adopt/old-cluster.ts";
import { smallCluster } from "../adopt/small-cluster.ts";
import { synthesize } from "../lab/aws/configuration.ts";
import { type AwsLab, runProgram, startAws } from "../lab/aws/index.ts";
import { driftReason, FEW_TYPES, type Karpenter, NODE_POOL_LABEL, startKarpenter } from "../lab/karpenter/index.ts";
import { objectsOf } from "../lab/kubernetes/halves.ts";
import { type KubernetesLab, startKubernetes, until } from "../lab/kubernetes/index.ts";
import { registration } from "../lab/kubernetes/stand-ins/registration.ts";
import { programs } from "../lab/programs.ts";
import { type Availability, startWorkloads } from "../one-command/availability.ts";
import { clusterOf, type Patch } from "../plan/edit.ts";

// Adopted NodePools with fixed replicas, and one without. Each test goes on from where the one before it stopped.

const NAME = "fen";
const TYPE = "node.kubernetes.io/instance-type";
/** A spec's names have no dot, so the two with one get another when they become ordinary pools. */
const FOUND = {
  fixed: { replicas: 2, alias: "al2023@latest" },
  full: { replicas: 1, alias: "al2023@latest", limits: { nodes: 1 } },
  "old.name": { replicas: 1, alias: "al2023@latest" },
  "not.static": { alias: "al2023@latest" },
  legacy: { replicas: 1, alias: "al2@v20251103" },
};

let aws: AwsLab;
let kubernetes: KubernetesLab;
let karpenter: Karpenter;
let held: Patch;
let moved: Patch;
let workloads: Availability[];

const nodesIn = (pool) => kubernetes.admin.list("Node", { labelSelector: `${NODE_POOL_LABEL}=${pool}` });
const typesIn = async (pool) => (await nodesIn(pool)).map(({ metadata }) => metadata.labels[TYPE]).sort();
const untilTypes = (pool, ...types) =>
  until(`${pool} to have ${types}`, async () => String(await typesIn(pool)) === String(types), 300);

function said(pool) {
  const { reason, details } = plan(clusterOf(held), clusterOf(moved)).changes.find(({ name }) => name === pool);
  return [reason, ...details].join("; ");
}

async function createPool(name, { replicas, alias, limits }, role) {
  const discovered = [{ tags: { "karpenter.sh/discovery": NAME } }];
  await kubernetes.admin.create({
    ...{ apiVersion: "karpenter.k8s.aws/v1", kind: "EC2NodeClass", metadata: { name } },
    spec: {
      role,
      amiSelectorTerms: [{ alias }],
      subnetSelectorTerms: discovered,
      securityGroupSelectorTerms: discovered,
    },
  });
  const nodeClassRef = { group: "karpenter.k8s.aws", kind: "EC2NodeClass", name };
  const requirements = [{ key: TYPE, operator: "In", values: ["m5.large"] }];
  await kubernetes.admin.create({
    ...{ apiVersion: "karpenter.sh/v1", kind: "NodePool", metadata: { name } },
    spec: {
      replicas,
      limits,
      template: { metadata: { labels: { found: name } }, spec: { nodeClassRef, requirements } },
    },
  });
}

beforeAll(async () => {
  [aws, kubernetes] = await Promise.all([startAws(), startKubernetes()]);
  aws.offerOnly(FEW_TYPES);
  const { adopt } = await smallCluster(aws, NAME, "1.32");
  const { nodeRole, rule } = await createForKarpenter(aws.in(HOME), NAME);
  const settings = { interruptionQueue: rule, featureGates: { staticCapacity: true } };
  // The lab takes the controller's settings from a spec. Nothing of this one is deployed.
  const itsOwn = specWith({
    ...{ name: NAME, version: "1.32", gitops: { repoUrl: "https://git.example.com/a.git" } },
    controllers: { karpenter: { values: { settings } } },
  });
  karpenter = await startKarpenter(kubernetes, aws, clusterOf(itsOwn));
  for (const [name, found] of Object.entries(FOUND)) await createPool(name, found, nodeRole);
  kubernetes.startKubelet({ readyAfter: 200 });
  const start = async (found) => {
    const workload = { name: found.replace(".", "-"), replicas: 3, budget: { maxUnavailable: 1 }, least: 2 };
    return kubernetes.own(await startWorkloads(kubernetes, { found }, [workload]));
  };
  workloads = await Promise.all(["old.name", "not.static"].map(start));
  for (const [name, { replicas = 1 }] of Object.entries(FOUND))
    await untilTypes(name, ...Array(replicas).fill("m5.large"));

  held = await adopt("--kubeconfig", kubernetes.kubeconfig, "--context", "lab");
  const names = Object.keys(held.nodePools);
  moved = overlay(held, {
    nodePools: Object.fromEntries(names.map((name) => [name, { instanceTypes: ["m7i.xlarge"] }])),
  });
});
afterAll(async () => {
  try {
    await kubernetes?.stop();
  } finally {
    await aws?.stop();
  }
});

it("has a CRD that refuses what the rules and the plan say that it does", async () => {
  const patch = async (spec) =>
    (await kubernetes.kubectl(["patch", "nodepool", "fixed", "--type=merge", "-p", JSON.stringify({ spec })])).stderr;
  expect(await patch({ replicas: null })).toContain("Cannot transition NodePool between static");
  expect(await patch({ weight: 5 })).toContain("'weight' is not supported");
  expect(await patch({ limits: { cpu: "5" } })).toContain("only 'limits.nodes' is supported");
});

it("drifts no node while the pools are held", async () => {
  await kubernetes.sync(objectsOf(clusterOf(held)));
  await karpenter.settle();
  expect((await karpenter.claims()).map(driftReason)).toEqual(Array(6).fill(undefined));
});

it("replaces the nodes of a moved pool one at a time, and never has fewer than its replicas", async () => {
  await aws.workspace().apply(synthesize(clusterOf(moved), aws.folder).configuration);
  expect(said("fixed")).toContain("it keeps its 2 replicas");
  await kubernetes.sync(objectsOf(clusterOf(moved)));
  // The plan's steps delete the old class next, whose finalizer keeps it for as long as it has nodes.
  await kubernetes.kubectl(["delete", "ec2nodeclass", "fixed", "--wait=false"]);
  const counts = new Set();
  async function isDone() {
    const nodes = await nodesIn("fixed");
    counts.add(nodes.filter(({ metadata }) => !metadata.deletionTimestamp).length);
    return nodes.every(({ metadata }) => metadata.labels["keelson.dev/pool"] === "fixed");
  }
  await until("every node to be replaced", isDone, 300);
  expect([...counts].sort()).toEqual([2, 3]);
  expect(await typesIn("fixed")).toEqual(["m7i.xlarge", "m7i.xlarge"]);
});

it("keeps the AL2 bootstrap of a pool that had it", async () => {
  await untilTypes("legacy", "m7i.xlarge");
  const [{ spec }] = await nodesIn("legacy");
  const userData = await karpenter.userData(spec.providerID);
  expect(userData).toContain(`/etc/eks/bootstrap.sh '${NAME}'`);
  expect(registration(userData).labels).toMatchObject({ "keelson.dev/pool": "legacy" });
});

it("replaces no node where limits.nodes leaves no room, until that is raised", async () => {
  expect(said("full")).toContain("only as they expire");
  expect((await karpenter.claims("full")).map((claim) => driftReason(claim) !== undefined)).toEqual([true]);
  expect(await typesIn("full")).toEqual(["m5.large"]);
  await kubernetes.sync(objectsOf(clusterOf(overlay(moved, { nodePools: { full: { limits: { nodes: "2" } } } }))));
  await untilTypes("full", "m7i.xlarge");
});

it("launches the replicas of a renamed pool beside the old nodes, and the plan's step waits for them", async () => {
  expect(said("old-name")).toContain("under the new name");
  const { command } = plan(clusterOf(held), clusterOf(moved)).steps.find(({ summary }) => /Ready node/.test(summary));
  const env = { PATH: `${dirname(programs.kubectl)}:/usr/bin:/bin`, KUBECONFIG: kubernetes.kubeconfig };
  await runProgram("/bin/sh", ["-c", command], aws.folder, env);
  expect(await typesIn("old-name")).toEqual(["m7i.xlarge"]);
  expect((await karpenter.claims("old.name")).map(driftReason)).toEqual([undefined]);
});

it("drains a deleted NodePool within PodDisruptionBudgets, and launches only then for one that is not static", async () => {
  expect(await karpenter.claims("not-static")).toEqual([]);
  await kubernetes.kubectl(["delete", "nodepool", "old.name", "not.static", "--wait=false"]);
  await untilTypes("old.name");
  await untilTypes("not.static");
  for (const [index, pool] of ["old-name", "not-static"].entries()) {
    const used = await workloads[index].nodes();
    const names = (await nodesIn(pool)).map(({ metadata }) => metadata.name);
    expect(names).toEqual(expect.arrayContaining([...used]));
    expect(workloads[index].breaches).toEqual([]);
  }
});
