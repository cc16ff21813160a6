import { CAPACITY_LABEL, FAMILY_LABEL } from "../catalog/karpenter.ts";
import { sameData } from "../data/compare.ts";
import { dig } from "../data/maps.ts";
import { compareText, sortedSet } from "../data/order.ts";
import { ARCH_LABEL, INSTANCE_TYPE_LABEL, OS_LABEL, ZONE_LABEL } from "../kubernetes/keys.ts";
import type { Taint } from "../kubernetes/taints.ts";
import type { AdoptedNodePool } from "../spec/schema/adopted.ts";
import type { NodePoolSpec, Requirement } from "../spec/schema/node-pool.ts";
import type { TenantPoolsSpec } from "../spec/schema/tenant.ts";
import type { Adoption } from "./adopted.ts";
import { IMAGE_FAMILY_LABEL, PER_TENANT_TAINT, TENANT_LABEL } from "./labels.ts";
import { type Machine, resolveMachine } from "./machine.ts";
import { locate } from "./place.ts";
import { type PoolBase, type PoolContext, resolvePool } from "./pool.ts";
import { boundsOn, isTenantPoolName } from "./self-service.ts";
import { respelled, withReservationsRespelled } from "./spelling.ts";
import { resolveTenantNodePools, type TenantNodePool } from "./tenant-node-pools.ts";

/** A pool whose nodes come from a NodePool: Karpenter's, or Auto Mode's. */
export interface NodePoolBase extends PoolBase<NodePoolSpec>, Machine {
  /** It serves every dedicated tenant: each node's tenant label is that of the pod it was launched for. */
  readonly perTenant: boolean;
  /** With `nodePoolPerTenant`, the NodePools that launch its nodes. The one of its own name then launches none. */
  readonly tenantNodePools: readonly TenantNodePool[];
  /** It comes from its tenant's own file. */
  readonly selfService: boolean;
  /** Auto Mode never launches the smallest instance types, whatever the requirements allow. */
  readonly skipsSmallTypes?: boolean;
  /** All of the NodePool's: those that follow from its fields and its team's bounds, then the user's own. */
  readonly requirements: readonly Requirement[];
}

/** Only Nitro types can be given an IPv6 prefix. Bare metal is one of them, and has no hypervisor to name. */
const NOT_XEN: Requirement = { key: "karpenter.k8s.aws/instance-hypervisor", operator: "NotIn", values: ["xen"] };

export interface NodePool extends NodePoolBase {
  readonly kind: "nodePool";
  readonly adoption?: Adoption<NodePoolSpec, AdoptedNodePool>;
  /** The `amiSelectorTerms` of its adopted class, while it is held and its `image` is as it was. They then decide. */
  readonly foundImageTerms?: readonly unknown[];
}

function among(key: string, values: readonly string[] | undefined): Requirement[] {
  return values && values.length > 0 ? [{ key, operator: "In", values: sortedSet(values) }] : [];
}

/** Undefined when the listed types, or a requirement of the user's, already decide. */
function architectures(spec: NodePoolSpec): string[] | undefined {
  if (spec.arch) return [spec.arch];
  const isOpen = spec.instanceTypes.length > 0 || spec.requirements.some(({ key }) => key === ARCH_LABEL);
  return isOpen ? undefined : ["amd64"];
}

export function resolveNodePoolBase(
  context: PoolContext,
  name: string,
  spec: NodePoolSpec,
  at: NodePoolBase["at"],
  team?: string,
): Omit<NodePoolBase, "adoption"> {
  const taints: Taint[] = spec.perTenant ? [{ key: PER_TENANT_TAINT, value: "", effect: "NoSchedule" }] : [];
  const spelled = { ...withReservationsRespelled(spec), limits: respelled(spec.limits) };
  const pool = resolvePool(context, name, spelled, at, { tenant: team, taints });
  const machine = resolveMachine(spec);
  const allKnown = machine.instanceTypes.length === spec.instanceTypes.length;
  const bounds = team === undefined ? undefined : context.spec.tenants[team]?.selfService;
  // Karpenter counts a node in a reservation as of a capacity type of its own, and tries that first.
  const reserved = spec.capacityReservations.length > 0 ? ["reserved"] : [];
  const requirements: Requirement[] = [
    ...among(ARCH_LABEL, architectures(spec) ?? (allKnown ? machine.instanceTypes.map((type) => type.arch) : [])),
    ...among(OS_LABEL, [machine.os]),
    ...among(CAPACITY_LABEL, [...spec.capacity, ...reserved]),
    ...among(ZONE_LABEL, pool.zones),
    ...among(INSTANCE_TYPE_LABEL, spec.instanceTypes),
    ...among(FAMILY_LABEL, bounds?.instanceFamilies),
    ...(context.network.ipFamily === "ipv6" ? [NOT_XEN] : []),
    ...(spec.perTenant ? [{ key: TENANT_LABEL, operator: "Exists" as const, values: [] }] : []),
    ...spec.requirements,
  ];
  return {
    ...pool,
    ...machine,
    perTenant: spec.perTenant,
    tenantNodePools: resolveTenantNodePools(context.spec, name, spec),
    selfService: team !== undefined,
    requirements,
  };
}

function resolveNodePool(context: PoolContext, name: string, spec: NodePoolSpec, team?: string): NodePool {
  const bounds = team === undefined ? undefined : context.spec.tenants[team]?.selfService;
  // With no end to a drain, one PodDisruptionBudget would keep an expired node for ever.
  const grace = spec.terminationGracePeriod ?? (bounds && boundsOn(bounds, name).maxTerminationGracePeriod);
  const bounded = grace === undefined ? spec : { ...spec, terminationGracePeriod: grace };
  const pool = resolveNodePoolBase(context, name, bounded, locate(["nodePools", name], team), team);
  const labels = isTenantPoolName(name) ? { ...pool.labels, [IMAGE_FAMILY_LABEL]: pool.family } : pool.labels;
  return { kind: "nodePool", ...pool, labels };
}

export function resolveNodePools(context: PoolContext, teams: ReadonlyMap<string, TenantPoolsSpec>): NodePool[] {
  const platform = Object.entries(context.spec.nodePools).map(([name, spec]) => resolveNodePool(context, name, spec));
  const owned = [...teams].flatMap(([team, file]) =>
    Object.entries(file.nodePools).map(([name, spec]) => resolveNodePool(context, name, spec, team)),
  );
  return [...platform, ...owned].sort((a, b) => compareText(a.name, b.name));
}

/** The fixed number of nodes of an adopted NodePool. Karpenter lets none lose that, so it outlasts a move. */
export function replicasOf({ adoption }: NodePool): number | undefined {
  return adoption?.record.replicas;
}

/** The terms by which a held pool's class selects AMIs, if they are neither an alias nor the pool's `image.id`. */
export function ownAmiSelector({ foundImageTerms: terms, spec }: NodePool): readonly unknown[] | undefined {
  if (!terms || terms.some((term) => dig(term, "alias"))) return undefined;
  return sameData(terms, [{ id: spec.image.id }]) ? undefined : terms;
}

/** Whether its AMIs are the user's choice, and so stay as they are when the cluster's version changes. */
export function hasCustomImage({ foundImageTerms: terms, spec }: NodePool): boolean {
  return terms ? !terms.some((term) => dig(term, "alias")) : spec.image.id !== undefined;
}

/** The names of all of a pool's NodePools, each of which has a node class of its own. */
export function nodePoolNames({ name, tenantNodePools }: NodePoolBase): string[] {
  return [name, ...tenantNodePools.map((each) => each.name)];
}
