import { describe, expect, it } from "vitest";
import { sameData } from "../data/compare.ts";
import { sortedSet } from "../data/order.ts";
import { desiredAws } from "../desired/aws/index.ts";
import { desiredKubernetes } from "../desired/kubernetes/index.ts";
import { isHeld } from "../model/adopted.ts";
import { parseCluster } from "../parse.ts";
import { fargateProfileSchema } from "../spec/schema/fargate-profile.ts";
import { nodeGroupSchema } from "../spec/schema/node-group.ts";
import { nodePoolSchema } from "../spec/schema/node-pool.ts";
import { ADOPTED_POOLS, specOfAdopted } from "../testing/adopted-pools.ts";
import { clusterOf, overlay } from "../testing/cluster.ts";
import { plan } from "./plan.ts";

const OF_ANY_POOL = [
  { labels: { a: "b" } },
  { taints: ["a=b:NoSchedule"] },
  { tenant: "shop" },
  { zones: ["eu-west-1a"] },
  { subnets: ["subnet-0000000b"] },
  { tags: { a: "b" } },
  { role: "role/other" },
  { policyArns: ["policy/more"] },
];

const OF_MACHINES = [
  { instanceTypes: ["m7i.xlarge"] },
  { instanceTypes: ["m7g.large", "c7g.large"] },
  { instanceTypes: ["g6.xlarge"] },
  { arch: "amd64" },
  { image: { family: "bottlerocket", id: null, version: "v1.62.0" } },
  { image: { family: "ubuntu2204", id: null, version: null } },
  { image: { family: "al2023", id: "ami-0000000b", version: null } },
  { image: { id: "ami-0000000b", version: null } },
  { image: { version: "v20251023" } },
  { image: { variant: "nvidia" } },
  { disk: { size: "120Gi" } },
  { instanceStore: "raid0", instanceTypes: ["m6id.large"] },
  { kubelet: { maxPods: 20 } },
  { kubelet: { evictionHard: { "memory.available": "5%" } } },
  { kubelet: { config: { podPidsLimit: 4096 }, flags: ["--v=2"] } },
  { userData: { before: "echo before" } },
  { userData: { after: "echo after" } },
  { securityGroups: ["sg-0000000b"] },
  { metadataHopLimit: 2 },
  { capacityReservations: ["cr-0123456789abcdef0"] },
  { efa: true, instanceTypes: ["c5n.18xlarge"] },
  { placementGroup: "close" },
  { headroom: { cpu: "100m" } },
];

const EDITS = {
  nodeGroups: [
    ...OF_ANY_POOL,
    ...OF_MACHINES,
    { managed: false },
    { managed: true },
    { size: { min: 3, max: 4 } },
    { size: null, sizePerZone: { min: 1, max: 1 } },
    { autoscale: true },
    { capacity: "spot" },
    { capacity: "spot", onDemandBase: 1 },
    { version: "1.32" },
    { version: "1.31", capacity: "spot" },
    { update: { maxUnavailable: 2 } },
    { update: { waitForReady: true } },
    { repair: true },
    { metrics: true },
    { sshKey: "ops" },
    { patch: { aws_launch_template: { description: "patched" } } },
  ],
  nodePools: [
    ...OF_ANY_POOL,
    ...OF_MACHINES,
    { startupTaints: ["a:NoSchedule"] },
    { perTenant: true },
    { perTenant: true, nodePoolPerTenant: true },
    { capacity: ["spot"] },
    { requirements: [{ key: "a", operator: "In", values: ["b"] }] },
    { limits: { nodes: "9" } },
    { limits: { cpu: "100" } },
    { weight: 5 },
    { expireAfter: "48h" },
    { terminationGracePeriod: "1h" },
    { disruption: { consolidateAfter: "5m" } },
    { patch: { EC2NodeClass: { spec: { detailedMonitoring: true } } } },
  ],
  fargateProfiles: [
    ...OF_ANY_POOL,
    { selectors: [{ namespace: "other" }] },
    { namespaces: ["jobs"] },
    { attract: true, taints: ["a=b:NoSchedule"] },
    { perZone: true },
    { showAsNode: false },
    { logs: true },
    { patch: { aws_eks_fargate_profile: { timeouts: { create: "20m" } } } },
  ],
};

const PAIRS = 3;
/** Kinds of one section share its edits out, so that each is made on several. `KEELSON_ALL_EDITS=1` makes all on each. */
const STRIDES = { nodeGroups: 4, nodePools: 2, fargateProfiles: 1 };

/** Single edits, and some pairs of them, which are the same in every run. */
function editsOf(section, seed) {
  let state = seed;
  const pick = () => {
    state = (state * 48271) % 2147483647;
    return EDITS[section][state % EDITS[section].length];
  };
  const stride = process.env.KEELSON_ALL_EDITS ? 1 : STRIDES[section];
  const singles = EDITS[section].filter((_, index) => (index + seed) % stride === 0);
  return [...singles, ...Array.from({ length: PAIRS }, () => ({ ...pick(), ...pick() }))];
}

const errorsOf = ({ findings }) => findings.filter(({ severity }) => severity === "error");

/** The same pool as if Keelson had made it. AL2023 stands for AL2, which no such pool may have. */
function ordinary(spec, section) {
  const isAl2 = spec[section].old.image?.family === "al2";
  const image = isAl2 ? { [section]: { old: { image: { family: "al2023" } } } } : {};
  return overlay(spec, { ...image, adopted: { [section]: null } });
}

/** The errors that docs/node-groups.md and docs/karpenter.md give for what only an adopted pool can be. */
function refusals({ section, record }, { image, instanceTypes, instanceStore, kubelet, weight, limits, perTenant }) {
  const [isAl2, isGroup] = [image?.family === "al2", section === "nodeGroups"];
  const refused = {
    "held-pool": record.replicas !== undefined && (weight || limits?.cpu || perTenant),
    "image-unavailable": isAl2 && !image.id && image.variant && /^\w+g\./.test(instanceTypes[0]),
    "instance-store-image": isAl2 && instanceStore && (isGroup || image.id),
    "unsupported-kubelet": isAl2 && !isGroup && kubelet?.flags,
  };
  return Object.keys(refused).filter((code) => refused[code]);
}

function desiredOf(cluster) {
  const all = [...desiredAws(cluster).resources, ...desiredKubernetes(cluster, "cluster")];
  return all.filter(({ origin }) => origin.name === "old");
}

it.each([
  ["nodeGroups", nodeGroupSchema],
  ["nodePools", nodePoolSchema],
  ["fargateProfiles", fargateProfileSchema],
])("edits every field of %s", (section, schema) => {
  const edited = EDITS[section].flatMap(Object.keys);
  const fields = Object.keys((schema.out ?? schema).shape);
  expect(fields.filter((field) => !edited.includes(field))).toEqual(["external", "silence"]);
});

describe.each(Object.entries(ADOPTED_POOLS).map((entry, index) => [...entry, index + 1]))("%s", (_, found, seed) => {
  it("takes each edit that an ordinary pool takes, in place or as a move", () => {
    const { section } = found;
    const before = parseCluster(specOfAdopted(found));
    expect(errorsOf(before)).toEqual([]);
    const faults = [];
    let moves = 0;
    const edits = editsOf(section, seed);
    for (const edit of edits) {
      const fault = (what) => faults.push(`${JSON.stringify(edit)}: ${what}`);
      const spec = specOfAdopted(found, edit);
      const [after, alike] = [parseCluster(spec), ordinary(spec, section)];
      if (!after.cluster && !parseCluster(alike).cluster) continue;
      const codes = sortedSet(errorsOf(after).map(({ code }) => code));
      if (!sameData(codes, refusals(found, spec[section].old))) fault(`errors: [${codes}]`);
      if (!after.cluster) continue;

      const planned = plan(before, after);
      if (planned.blocked) fault(`blocked: ${errorsOf(planned).map(({ message }) => message)}`);
      const pool = after.cluster.pools.find(({ name }) => name === "old");
      const change = planned.changes.find(({ name }) => name === "old");
      if (isHeld(pool)) {
        if (change && change.action !== "update") fault(`held, and yet planned as ${change.action}`);
        continue;
      }
      moves++;
      if (![change?.reason, ...(change?.details ?? [])].join().includes("it becomes an ordinary pool"))
        fault("no move");
      if (section !== "nodePools" && change?.action !== "replace") fault(`planned as ${change?.action}`);
      if (section === "nodeGroups" && change?.safeWay.length === 0) fault("no safe way");
      const isPlain = pool.family !== "al2" && found.record.replicas === undefined;
      if (isPlain && !sameData(desiredOf(after.cluster), desiredOf(clusterOf(alike)))) fault("unlike an ordinary pool");
    }
    expect(faults).toEqual([]);
    expect(moves).toBeGreaterThan(edits.length / 4);
  });
});
