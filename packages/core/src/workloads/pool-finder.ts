import { AWS_PROFILE_LABEL, COMPUTE_TYPE, NODE_GROUP_LABEL, NODE_POOL_LABEL } from "../kubernetes/keys.ts";
import type { StringMap } from "../kubernetes/pod.ts";
import type { Cluster, Pool } from "../model/cluster.ts";
import { FARGATE_PROFILE_LABEL, POOL_LABEL } from "../model/labels.ts";
import { hasNodePool, inAutoScalingGroup, runsOnEc2, runsOnFargate } from "../model/pools/questions.ts";
import { profilesOnAws } from "./fargate-claim.ts";
import { type GroupMembers, HeldPoolFinder } from "./held-pool-finder.ts";

export function isFargateNode(labels: StringMap = {}): boolean {
  return labels[COMPUTE_TYPE] === "fargate";
}

/** Tells which of a spec's pools a live node belongs to. */
export class PoolFinder {
  readonly #pools: ReadonlyMap<string, Pool>;
  readonly #byAwsProfile: ReadonlyMap<string, Pool>;
  readonly #byOwnLabels: readonly Pool[];
  readonly #held: HeldPoolFinder;

  constructor(cluster: Cluster, members?: GroupMembers) {
    this.#held = new HeldPoolFinder(cluster, members);
    this.#pools = new Map(cluster.pools.map((pool) => [pool.name, pool]));
    this.#byAwsProfile = new Map(profilesOnAws(cluster).map(({ name, pool }) => [name, pool]));
    this.#byOwnLabels = cluster.nodeGroups.filter((pool) => pool.external && Object.keys(pool.labels).length > 0);
  }

  /** Keelson never labelled an external pool's nodes, so they are known by their maker's label, or by the spec's. */
  ofEc2Node(labels: StringMap = {}, instance = ""): Pool | undefined {
    const named = (key: string) => this.#pools.get(labels[key] ?? "");
    if (labels[POOL_LABEL] !== undefined) {
      const pool = named(POOL_LABEL);
      return runsOnEc2(pool) ? pool : undefined;
    }
    const held = this.#held.ofNode(labels, instance);
    if (held) return held;
    const ofKarpenter = named(NODE_POOL_LABEL);
    if (labels[NODE_POOL_LABEL] !== undefined) return hasNodePool(ofKarpenter) ? ofKarpenter : undefined;
    const group = named(NODE_GROUP_LABEL) ?? named("alpha.eksctl.io/nodegroup-name");
    if (inAutoScalingGroup(group) && group.external) return group;
    return this.#byOwnLabels.find((pool) => Object.entries(pool.labels).every(([key, value]) => labels[key] === value));
  }

  /** A Fargate node says nothing of its profile, but its one pod does. */
  ofFargatePod(labels: StringMap = {}): Pool | undefined {
    const asked = this.#pools.get(labels[FARGATE_PROFILE_LABEL]?.split(".")[0] ?? "");
    return this.#byAwsProfile.get(labels[AWS_PROFILE_LABEL] ?? "") ?? (runsOnFargate(asked) ? asked : undefined);
  }
}
