import type { Cluster, Finding } from "@keelson/core";
import {
  type Inventory,
  isFargateNode,
  PoolFinder,
  type Setting,
  titleOf,
  WorkloadCollector,
  withTenantPools,
} from "@keelson/core/internal";
import { type Api, ClusterError } from "@keelson/kubernetes-client";
import { byLabelsAlone } from "./group-members.ts";
import { controllerOf, instanceOf, type LiveObject } from "./objects.ts";
import { eachOfKind, eachPod, listNodes, listSettings } from "./survey.ts";
import { readTenantPools } from "./tenant-pools.ts";

interface LiveWorkload extends LiveObject {
  readonly spec?: { readonly replicas?: number };
  readonly status?: {
    readonly desiredNumberScheduled?: number;
    readonly conditions?: readonly { readonly type: string; readonly status: string }[];
  };
}

/** Owners before what they own. */
const WORKLOAD_KINDS = [
  ["apps/v1", "Deployment"],
  ["apps/v1", "StatefulSet"],
  ["apps/v1", "DaemonSet"],
  ["batch/v1", "CronJob"],
  ["v1", "ReplicationController"],
  ["apps/v1", "ReplicaSet"],
  ["batch/v1", "Job"],
] as const;

const SETTING_KINDS = [
  ["v1", "Namespace"],
  ["v1", "LimitRange"],
  ["v1", "ResourceQuota"],
  ["policy/v1", "PodDisruptionBudget"],
  ["node.k8s.io/v1", "RuntimeClass"],
] as const;

const STORAGE_KINDS = [
  ["v1", "PersistentVolumeClaim"],
  ["v1", "PersistentVolume"],
  ["storage.k8s.io/v1", "StorageClass"],
  ["storage.k8s.io/v1", "CSIDriver"],
] as const;

/** Without the right to read these, each workload with a claim is told that its storage was not checked. */
async function listIfAllowed(api: Api, apiVersion: string, kind: Setting["kind"]): Promise<Setting[]> {
  try {
    return await listSettings(api, apiVersion, kind);
  } catch (error) {
    if (error instanceof ClusterError && error.httpStatus === 403) return [];
    throw error;
  }
}

/** A finished Job, an old ReplicaSet, or a DaemonSet for a kind of node that the cluster does not have. */
function isIdle(kind: string, { spec, status }: LiveWorkload): boolean {
  if (kind === "ReplicaSet") return spec?.replicas === 0;
  if (kind === "DaemonSet") return status?.desiredNumberScheduled === 0;
  const ended = status?.conditions?.some(
    ({ type, status }) => ["Complete", "Failed"].includes(type) && status === "True",
  );
  return kind === "Job" && ended === true;
}

/** A cluster's workloads, each with the pools of `cluster` that its pods are on. A pod that none owns stands for itself. */
export async function readLiveWorkloads(
  api: Api,
  cluster: Cluster,
  readMembers = byLabelsAlone,
): Promise<Inventory & { readonly findings: readonly Finding[] }> {
  const collector = new WorkloadCollector();
  const runsOn = new Map<string, Set<string>>();
  /** By the uid of a workload, or of something that it owns. */
  const pools = new Map<string, Set<string>>();
  const poolsOf = (kind: string, { metadata }: LiveObject, add: () => void): Set<string> => {
    const owners = pools.get(controllerOf(metadata)?.uid ?? "");
    if (owners) return owners;
    const own = new Set<string>();
    runsOn.set(titleOf({ kind, namespace: metadata.namespace ?? "", name: metadata.name }), own);
    add();
    return own;
  };

  for (const [apiVersion, kind] of WORKLOAD_KINDS) {
    for await (const object of eachOfKind<LiveWorkload>(api, apiVersion, kind)) {
      if (isIdle(kind, object)) continue;
      pools.set(
        object.metadata.uid,
        poolsOf(kind, object, () => collector.addStored(object)),
      );
    }
  }

  const tenantPools = await readTenantPools(api, cluster);
  const nodes = await listNodes(api);
  const finder = new PoolFinder(withTenantPools(cluster, tenantPools), await readMembers(nodes.values()));
  for await (const pod of eachPod(api)) {
    if (pod.metadata.deletionTimestamp || controllerOf(pod.metadata)?.kind === "Node") continue;
    const found = poolsOf("Pod", pod, () => collector.addStored({ apiVersion: "v1", kind: "Pod", ...pod }));
    const node = nodes.get(pod.spec.nodeName ?? "");
    const pool = isFargateNode(node?.metadata.labels)
      ? finder.ofFargatePod(pod.metadata.labels)
      : node && finder.ofEc2Node(node.metadata.labels, instanceOf(node));
    if (pool) found.add(pool.name);
  }

  const settings = await Promise.all(SETTING_KINDS.map(([apiVersion, kind]) => listSettings(api, apiVersion, kind)));
  const storage = await Promise.all(STORAGE_KINDS.map(([apiVersion, kind]) => listIfAllowed(api, apiVersion, kind)));
  return {
    workloads: collector.workloads.map((each) => ({ ...each, runsOn: [...(runsOn.get(titleOf(each)) ?? [])].sort() })),
    settings: [...settings, ...storage].flat(),
    tenantPools,
    hasAllTenantPools: true,
    // A field that the API server has and Keelson does not know is no mistake of the user's.
    findings: collector.findings.filter(({ severity }) => severity === "error"),
  };
}
