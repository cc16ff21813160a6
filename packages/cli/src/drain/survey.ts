import type { Cluster } from "@keelson/core";
import { type Amounts, isFargateNode, type PodSpec, type Pool, PoolFinder, requestsOf } from "@keelson/core/internal";
import type { Api } from "@keelson/kubernetes-client";
import { byLabelsAlone, type MemberReader } from "../live/group-members.ts";
import { controllerOf, instanceOf, type LiveNode, type LivePod } from "../live/objects.ts";
import { eachPod, listNodes } from "../live/survey.ts";
import { isDraining } from "./cordon.ts";
import { isPlaceholder, staysOnNode } from "./pods.ts";

/** What the scheduler heeds in a pod that is on a node already. */
export interface Resident {
  readonly node: LiveNode;
  readonly namespace: string;
  readonly labels?: Readonly<Record<string, string>>;
  readonly requests: Amounts;
  readonly hostPorts: readonly number[];
}

export interface Survey {
  /** Every EC2 node, with its pool. */
  readonly ec2: ReadonlyMap<LiveNode, Pool | undefined>;
  /** The pool's nodes, each with the pods that a drain evicts. */
  readonly members: ReadonlyMap<LiveNode, readonly LivePod[]>;
  /** The same for the EC2 nodes of other pools that are being drained. Their pods need room too. */
  readonly drainedElsewhere: ReadonlyMap<LiveNode, readonly LivePod[]>;
  readonly residents: readonly Resident[];
  /** How many pods each controller has, by its uid. */
  readonly podsByOwner: ReadonlyMap<string, number>;
  /** The nodes that took pods until this run cordoned them. Another drain may be counting on their room. */
  readonly justCordoned?: readonly string[];
}

export function hostPortsOf({ containers }: PodSpec): number[] {
  const ports = containers.flatMap((container) => container.ports ?? []);
  return ports.map(({ hostPort = 0 }) => hostPort).filter((port) => port > 0);
}

export function surveyPool(api: Api, cluster: Cluster, pool: Pool, readMembers?: MemberReader): Promise<Survey> {
  return surveyNodes(api, cluster, (_node, of) => of === pool, readMembers);
}

/** @param isMember gets a node's pool, or on Fargate its pod's */
export async function surveyNodes(
  api: Api,
  cluster: Cluster,
  isMember: (node: LiveNode, pool: Pool | undefined) => boolean,
  readMembers = byLabelsAlone,
): Promise<Survey> {
  const nodes = await listNodes(api);
  const finder = new PoolFinder(cluster, await readMembers(nodes.values()));
  const ec2 = new Map<LiveNode, Pool | undefined>();
  const members = new Map<LiveNode, LivePod[]>();
  const drainedElsewhere = new Map<LiveNode, LivePod[]>();
  for (const node of nodes.values()) {
    if (!isFargateNode(node.metadata.labels)) ec2.set(node, finder.ofEc2Node(node.metadata.labels, instanceOf(node)));
    if (ec2.has(node) && isMember(node, ec2.get(node))) members.set(node, []);
    else if (ec2.has(node) && isDraining(node)) drainedElsewhere.set(node, []);
  }

  const residents: Resident[] = [];
  const podsByOwner = new Map<string, number>();
  for await (const pod of eachPod(api)) {
    const owner = controllerOf(pod.metadata)?.uid;
    if (owner) podsByOwner.set(owner, (podsByOwner.get(owner) ?? 0) + 1);
    const { namespace = "", labels, deletionTimestamp } = pod.metadata;
    const node = nodes.get(pod.spec.nodeName ?? "");
    // A placeholder gives way to any pod.
    if (!node || isPlaceholder(pod)) continue;
    if (!ec2.has(node) && isMember(node, finder.ofFargatePod(labels))) members.set(node, []);
    if (deletionTimestamp) continue;
    const toEvict = members.get(node) ?? drainedElsewhere.get(node);
    if (toEvict && !staysOnNode(pod)) toEvict.push(pod);
    residents.push({ node, namespace, labels, requests: requestsOf(pod.spec), hostPorts: hostPortsOf(pod.spec) });
  }
  return { ec2, members, drainedElsewhere, residents, podsByOwner };
}

/** Whether a drain that the survey does not know of has cordoned a node other than `own`. */
export async function anotherDrainBegan(api: Api, { ec2 }: Survey, own: readonly string[]): Promise<boolean> {
  const earlier = [...ec2.keys()].filter(isDraining).map(({ metadata }) => metadata.name);
  const known = new Set([...earlier, ...own]);
  for await (const node of api.each<LiveNode>("/api/v1/nodes", { fieldSelector: "spec.unschedulable=true" })) {
    if (isDraining(node) && !known.has(node.metadata.name)) return true;
  }
  return false;
}
