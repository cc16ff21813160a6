import type { UntracedFinding } from "../findings.ts";
import type { Cluster } from "../model/cluster.ts";
import { LIMITS } from "../spec/limits.ts";
import { MANY_WORKLOADS } from "./kinds.ts";
import type { Inventory } from "./objects.ts";

type Listed = readonly { readonly from: readonly string[]; readonly to: readonly string[] }[];

function excessOf({ tenants, pools }: Cluster, { workloads }: Inventory, effects: Listed): string | undefined {
  const names = effects.reduce((sum, { from, to }) => sum + from.length + to.length, 0);
  if (names > LIMITS.poolsOfWorkloads)
    return `lists pools for its workloads more than ${LIMITS.poolsOfWorkloads} times`;
  const things = tenants.reduce((sum, { namespaces }) => sum + namespaces.length, pools.length);
  const large = LIMITS.namespacesAndPools / 2;
  if (things <= large || workloads.length <= LIMITS.workloadsOfLargeCluster) return undefined;
  return `has more than ${LIMITS.workloadsOfLargeCluster} workloads, and more than ${large} namespaces and pools`;
}

/** A warning if the cluster and the workloads, each within its own limits, are too large together. */
export function sizeFindings(cluster: Cluster, inventory: Inventory, effects: Listed): UntracedFinding[] {
  const excess = excessOf(cluster, inventory, effects);
  if (!excess) return [];
  const { code, severity } = MANY_WORKLOADS;
  const message = `the plan ${excess}, so it may take more than 512 MB`;
  const fix = "Give it a part of the workloads at a time. If it has the memory, silence this.";
  return [{ code, severity, at: cluster.at(), message, fix }];
}
