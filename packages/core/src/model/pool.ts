import { ownValue } from "../data/maps.ts";
import { compareText, sortedRecord, sortedSet } from "../data/order.ts";
import type { Labels } from "../kubernetes/pod.ts";
import type { Taint } from "../kubernetes/taints.ts";
import type { ClusterSpec } from "../spec/schema/cluster.ts";
import type { PoolSpec } from "../spec/schema/pool.ts";
import type { Adoption } from "./adopted.ts";
import { CLUSTER_TAG, POOL_LABEL, TENANT_LABEL, tenantTaint } from "./labels.ts";
import type { Network, Subnet } from "./network.ts";
import type { Located } from "./place.ts";

export type Tags = Readonly<Record<string, string>>;

/** What everything that runs pods has. */
export interface PoolBase<Spec extends PoolSpec> extends Located {
  readonly name: string;
  /** As written, with static defaults: the user's own labels and taints are here. */
  readonly spec: Spec;
  readonly tenant?: string;
  readonly external: boolean;
  /** Present if `adopted` has it. */
  readonly adoption?: Adoption;
  /** The user's labels and Keelson's. Keelson never labelled an external pool's nodes, so they lack the pool label. */
  readonly labels: Labels;
  /** The user's taints and Keelson's, in a stable order. */
  readonly taints: readonly Taint[];
  readonly zones: readonly string[];
  readonly subnets: readonly Subnet[];
  /** The cluster's, the tenant's and the pool's own. */
  readonly tags: Tags;
}

/** What a pool is resolved against. */
export interface PoolContext {
  readonly spec: ClusterSpec;
  readonly network: Network;
}

/** The word for all such subnets in a pool's `subnets`. */
function tierOf(subnet: Subnet): string {
  return subnet.reservedFor ?? (subnet.public ? "public" : "private");
}

function subnetsOf(spec: PoolSpec, network: Network): Subnet[] {
  const wanted = spec.subnets ?? [network.nodeTier];
  return network.subnets.filter(
    (subnet) =>
      (wanted.includes(subnet.key) || wanted.includes(tierOf(subnet))) && (spec.zones?.includes(subnet.zone) ?? true),
  );
}

export function poolTags(cluster: ClusterSpec, spec: PoolSpec, tenant: string | undefined): Tags {
  const owner: Tags = tenant === undefined ? {} : { [TENANT_LABEL]: tenant };
  const ownerTags = tenant === undefined ? {} : ownValue(cluster.tenants, tenant)?.tags;
  return sortedRecord({ ...cluster.tags, ...ownerTags, ...spec.tags, ...owner, [CLUSTER_TAG]: cluster.name });
}

export function resolvePool<Spec extends PoolSpec>(
  { spec: cluster, network }: PoolContext,
  name: string,
  spec: Spec,
  at: Located["at"],
  { tenant = spec.tenant, taints = [] }: { tenant?: string; taints?: readonly Taint[] } = {},
): Omit<PoolBase<Spec>, "adoption"> {
  const subnets = subnetsOf(spec, network);
  const owner: Labels = tenant === undefined ? {} : { [TENANT_LABEL]: tenant };
  const ownerTaints = tenant === undefined ? [] : [tenantTaint(tenant)];
  return {
    at,
    name,
    spec,
    tenant,
    external: spec.external,
    labels: sortedRecord({ ...spec.labels, ...owner, ...(spec.external ? {} : { [POOL_LABEL]: name }) }),
    taints: [...spec.taints, ...ownerTaints, ...taints].sort(
      (a, b) => compareText(a.key, b.key) || compareText(a.effect, b.effect),
    ),
    zones: sortedSet(subnets.map((subnet) => subnet.zone)),
    subnets,
    tags: poolTags(cluster, spec, tenant),
  };
}
