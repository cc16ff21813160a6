import type { Cluster } from "@keelson/core";
import { addToGroup, type ConditionFacts, isFargateNode, type LiveFacts, PoolFinder } from "@keelson/core/internal";
import type { Api } from "@keelson/kubernetes-client";
import { AwsError, unlessMissing } from "../aws/aws-error.ts";
import type { Aws } from "../aws/connect.ts";
import { findCluster } from "../aws/lookups.ts";
import { readInsights, readLastUpgrade } from "../aws/read-eks.ts";
import type { Io } from "../io.ts";
import { memberReader } from "./group-members.ts";
import { belongsToNode, instanceOf } from "./objects.ts";
import { eachPod, listNodes } from "./survey.ts";

export type Unread = LiveFacts["unread"][number][];

export interface Connections {
  readonly aws: Aws;
  /** Absent where the cluster does not exist yet, or cannot be reached. */
  readonly api?: Api;
}

/** A deployer's policy from an earlier release lacks some rights, and a plan is still of use without those answers. */
export async function ifAllowed<Answer>(
  what: string,
  call: Promise<Answer>,
  unread: Unread,
): Promise<Answer | undefined> {
  try {
    return await unlessMissing(call);
  } catch (error) {
    if (!(error instanceof AwsError && error.fault === "denied")) throw error;
    unread.push({ what, why: `${error.message}. \`keelson iam\` gives the right` });
    return undefined;
  }
}

/** By pool. A Fargate node's is told by its pod. */
async function readKubelets(api: Api, aws: Aws, cluster: Cluster): Promise<Map<string, string[]>> {
  const nodes = await listNodes(api);
  const readMembers = memberReader(cluster, () => aws);
  const finder = new PoolFinder(cluster, await readMembers(nodes.values()));
  const kubelets = new Map<string, string[]>();
  const add = (pool: { name: string } | undefined, node: string) =>
    pool && addToGroup(kubelets, pool.name, nodes.get(node)?.status?.nodeInfo?.kubeletVersion ?? "");
  for (const [name, node] of nodes)
    if (!isFargateNode(node.metadata.labels)) add(finder.ofEc2Node(node.metadata.labels, instanceOf(node)), name);
  for await (const pod of cluster.fargateProfiles.length > 0 ? eachPod(api) : []) {
    const { nodeName = "" } = pod.spec;
    if (isFargateNode(nodes.get(nodeName)?.metadata.labels) && !belongsToNode(pod))
      add(finder.ofFargatePod(pod.metadata.labels), nodeName);
  }
  return kubelets;
}

/** What `versionConditions` needs, and the control plane's version now. Undefined if EKS has no such cluster. */
export async function readConditions(
  to: Cluster,
  { aws, api }: Connections,
  io: Pick<Io, "now">,
  unread: Unread = [],
): Promise<(ConditionFacts & { readonly version: string }) | undefined> {
  const version = (await findCluster(aws, to.name))?.version;
  if (version === undefined) return undefined;
  const insights = (await ifAllowed("EKS's list of insights", readInsights(aws, to.name), unread)) ?? [];
  const facts = { version, insights, now: (io.now?.() ?? new Date()).getTime() };
  if (to.controlPlane.existing || version <= to.version) return facts;
  return {
    ...facts,
    upgradedAt: await readLastUpgrade(aws, to.name),
    kubelets: api && (await readKubelets(api, aws, to)),
  };
}
