import { COMPUTE_TYPE, counted, type DeployTask, isFargateNode, listOf } from "@keelson/core/internal";
import { CommandError } from "../command.ts";
import { instanceOf, isReady, type LiveNode, minorIn } from "../live/objects.ts";
import { listNodes } from "../live/survey.ts";
import { describeGroups } from "./scaling-groups.ts";
import type { NodeSite } from "./site.ts";

/** The kubelet reports Ready a moment before the node controller lifts its taint. */
export function takesPods(node: LiveNode): boolean {
  return isReady(node) && !node.spec?.taints?.some(({ key }) => key === "node.kubernetes.io/not-ready");
}

async function joinedInstances({ api }: NodeSite): Promise<Set<string>> {
  return new Set([...(await listNodes(api)).values()].filter(takesPods).map(instanceOf));
}

/** Until each of these Auto Scaling groups has as many Ready nodes as it is to have. */
export async function awaitNodes(site: NodeSite, names: readonly string[]): Promise<void> {
  await site.progress.until(async () => {
    const joined = await joinedInstances(site);
    const groups = await describeGroups(site.aws, names);
    const missing = names.find((name) => !groups.some((group) => group.name === name));
    if (missing !== undefined) return `the Auto Scaling group ${missing} does not exist`;
    const shortfalls = groups.flatMap(({ name, desired, instances }) => {
      const ready = instances.filter(({ id, isLeaving }) => !isLeaving && joined.has(id)).length;
      return ready < desired ? `${name} has ${ready} of ${counted(desired, "node")} Ready` : [];
    });
    return shortfalls.join("; ");
  }, site.joinMs);
}

/** Until a static NodePool has its nodes. */
export async function awaitReplicas(
  { api, progress, joinMs }: NodeSite,
  { nodePool, selector, count }: Extract<DeployTask, { do: "awaitReplicas" }>,
): Promise<void> {
  await progress.until(async () => {
    const nodes = await api.list<LiveNode>("/api/v1/nodes", { labelSelector: selector });
    const ready = nodes.filter((node) => takesPods(node) && !node.metadata.deletionTimestamp).length;
    return ready < count && `NodePool ${nodePool} has ${ready} of ${counted(count, "node")} Ready`;
  }, joinMs);
}

/** Fargate's nodes and Auto Mode's follow the control plane, so no wait for them would end. */
function followsControlPlane({ metadata: { labels } }: LiveNode): boolean {
  return isFargateNode(labels) || labels?.[COMPUTE_TYPE] === "auto";
}

export async function awaitKubelets({ api, cluster, progress }: NodeSite): Promise<void> {
  await progress.until(async () => {
    const nodes = [...(await listNodes(api)).values()].filter((node) => !followsControlPlane(node));
    const newer = nodes.filter(({ status }) => minorIn(status?.nodeInfo?.kubeletVersion) > minorIn(cluster.version));
    const names = listOf(newer.map(({ metadata }) => metadata.name));
    return names && `${counted(newer.length, "node")} newer than ${cluster.version}: ${names}`;
  });
}

/** For a control plane that Keelson did not make. */
export async function checkControlPlane({ aws, cluster: { name, version } }: NodeSite): Promise<void> {
  const { cluster } = await (await aws.eks()).describeCluster({ name });
  if (cluster?.version === version && cluster.status === "ACTIVE") return;
  const now = `it is ${cluster?.status} on ${cluster?.version}`;
  throw new CommandError(`upgrade the control plane of ${name} to ${version} where it is managed: ${now}.`, 1);
}
