import { INSTANCE_TYPE_LABEL, NODE_GROUP_LABEL, NODE_POOL_LABEL } from "../kubernetes/keys.ts";
import type { Labels } from "../kubernetes/pod.ts";
import { isHeld, liveName } from "../model/adopted.ts";
import type { Cluster, Pool } from "../model/cluster.ts";
import type { NodeGroup } from "../model/node-group.ts";

function couldBeOf({ labels, spec: { instanceTypes } }: NodeGroup, node: Labels): boolean {
  const isOfItsType = instanceTypes.length === 0 || instanceTypes.includes(node[INSTANCE_TYPE_LABEL] ?? "");
  return isOfItsType && Object.entries(labels).every(([key, value]) => node[key] === value);
}

/** The name of the Auto Scaling group of each instance that is in an adopted self-managed group. */
export type GroupMembers = ReadonlyMap<string, string>;

/** Only Auto Scaling knows for certain which nodes these have. */
export function heldSelfManaged({ nodeGroups }: Cluster): NodeGroup[] {
  return nodeGroups.filter((group) => isHeld(group) && !group.managed);
}

/** Whether it has labels that no node of another such group has. */
export function hasTellingLabels(cluster: Cluster, group: NodeGroup): boolean {
  const hasThem = ({ labels }: NodeGroup) =>
    Object.entries(group.labels).every(([key, value]) => labels[key] === value);
  const sharesAType = ({ spec }: NodeGroup) =>
    spec.instanceTypes.some((type) => group.spec.instanceTypes.includes(type));
  const others = heldSelfManaged(cluster).filter((other) => other !== group);
  return labelCount(group) > 0 && !others.some((other) => hasThem(other) && sharesAType(other));
}

/** Tells which adopted pool a node belongs to. Keelson never labelled such a node. */
export class HeldPoolFinder {
  readonly #byNodePool: ReadonlyMap<string, Pool>;
  readonly #byManagedGroup: ReadonlyMap<string, Pool>;
  /** Those with the most labels first. */
  readonly #selfManaged: readonly NodeGroup[];
  readonly #members?: GroupMembers;

  constructor(cluster: Cluster, members?: GroupMembers) {
    this.#members = members;
    const byName = (pools: readonly Pool[]) => new Map(pools.map((pool) => [liveName(pool), pool]));
    const groups = cluster.nodeGroups.filter(isHeld);
    this.#byNodePool = byName(cluster.nodePools.filter(isHeld));
    this.#byManagedGroup = byName(groups.filter(({ managed }) => managed));
    this.#selfManaged = heldSelfManaged(cluster).sort((a, b) => labelCount(b) - labelCount(a));
  }

  /** A node does not name its Auto Scaling group, so without the members, one that fits two groups alike is of neither. */
  ofNode(labels: Labels, instance: string): Pool | undefined {
    const [nodePool, group] = [labels[NODE_POOL_LABEL], labels[NODE_GROUP_LABEL]];
    if (nodePool !== undefined) return this.#byNodePool.get(nodePool);
    if (group !== undefined) return this.#byManagedGroup.get(group);
    const members = this.#members;
    if (members && instance !== "") return this.#selfManaged.find((each) => liveName(each) === members.get(instance));
    const [best, next] = this.#selfManaged.filter((each) => couldBeOf(each, labels));
    return best && next && labelCount(best) === labelCount(next) ? undefined : best;
  }
}

const labelCount = ({ labels }: NodeGroup): number => Object.keys(labels).length;
