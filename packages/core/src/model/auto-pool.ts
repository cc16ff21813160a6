import { autoModeKey, BUILT_IN_POOLS, isBuiltInName } from "../catalog/auto-mode.ts";
import { compareText, sortedSet } from "../data/order.ts";
import { once } from "../data/remember.ts";
import { ARCH_LABEL, NODE_POOL_LABEL, OS_LABEL } from "../kubernetes/keys.ts";
import { type AutoPoolSpec, autoPoolSchema } from "../spec/schema/auto-pool.ts";
import type { ClusterSpec } from "../spec/schema/cluster.ts";
import type { NodePoolSpec, Requirement } from "../spec/schema/node-pool.ts";
import { POOL_SECTIONS } from "../spec/schema/pool.ts";
import type { TenantPoolsSpec } from "../spec/schema/tenant.ts";
import { autoModeOf } from "./auto-mode.ts";
import { controlPlaneSubnets } from "./network.ts";
import { type NodePoolBase, resolveNodePoolBase } from "./node-pool.ts";
import { locate } from "./place.ts";
import type { PoolContext } from "./pool.ts";

/** Its `spec` also has what Auto Mode fixes, in the words of a Karpenter pool. */
export interface AutoPool extends NodePoolBase {
  readonly kind: "autoPool";
  /** One of EKS's own. Keelson writes no object for it and labels none of its nodes, so it counts as external. */
  readonly builtIn: boolean;
  /** As written, with static defaults, and without what Auto Mode fixes. */
  readonly written: AutoPoolSpec;
}

function withFixedSettings(spec: AutoPoolSpec): NodePoolSpec {
  return {
    ...spec,
    disk: { ...spec.disk, size: spec.disk.size ?? "80Gi", type: "gp3" },
    image: { family: "bottlerocket" },
    kubelet: {},
    userData: {},
    metadataHopLimit: 1,
    efa: false,
  };
}

export const unstatedAutoPool = once((): AutoPoolSpec => autoPoolSchema.parse({}, { jitless: true }));

/** EKS launches its nodes in the control plane's subnets. */
function builtInPool(context: PoolContext, name: keyof typeof BUILT_IN_POOLS, { external }: AutoPoolSpec): AutoPool {
  const { architectures, taint } = BUILT_IN_POOLS[name];
  const requirements: Requirement[] = [
    { key: ARCH_LABEL, operator: "In", values: [...architectures] },
    { key: "eks.amazonaws.com/instance-category", operator: "In", values: ["c", "m", "r"] },
    { key: "eks.amazonaws.com/instance-generation", operator: "Gt", values: ["4"] },
  ];
  const subnets = controlPlaneSubnets(context.network, context.spec.controlPlane);
  const zones = sortedSet(subnets.map(({ zone }) => zone));
  const spec = { ...unstatedAutoPool(), external };
  const pool = ownPool(context, name, { ...spec, requirements, subnets: subnets.map(({ key }) => key) });
  return {
    ...pool,
    spec: withFixedSettings(spec),
    written: spec,
    builtIn: true,
    external: true,
    labels: { [NODE_POOL_LABEL]: name },
    taints: taint ? [{ key: taint, value: "", effect: "NoSchedule" }] : [],
    zones,
    subnets,
  };
}

function ownPool(context: PoolContext, name: string, spec: AutoPoolSpec, team?: string): AutoPool {
  const pool = resolveNodePoolBase(context, name, withFixedSettings(spec), locate(["autoPools", name], team), team);
  // Auto Mode takes no requirement on the operating system, and has its own names for Karpenter's labels.
  const derived = pool.requirements
    .slice(0, pool.requirements.length - spec.requirements.length)
    .filter(({ key }) => key !== OS_LABEL)
    .map((requirement) => ({ ...requirement, key: autoModeKey(requirement.key) }));
  return {
    kind: "autoPool",
    ...pool,
    builtIn: false,
    skipsSmallTypes: true,
    written: spec,
    requirements: [...derived, ...spec.requirements],
  };
}

/** Argo CD makes the spec's own NodePools, so where there is no other kind of pool it must start on one of EKS's. */
function needsBuiltInSystemPool(spec: ClusterSpec): boolean {
  const others = POOL_SECTIONS.filter((section) => section !== "autoPools");
  const isAlone = autoModeOf(spec) === "on" && others.every((section) => Object.keys(spec[section]).length === 0);
  // A cluster that was there before has the pools that it needs.
  const isNew = !spec.controlPlane.existing && !spec.adopted;
  return isAlone && isNew && (spec.system.pool ?? "system") === "system";
}

export function resolveAutoPools(context: PoolContext, teams: ReadonlyMap<string, TenantPoolsSpec>): AutoPool[] {
  const implied = needsBuiltInSystemPool(context.spec) && { system: unstatedAutoPool() };
  const platform = Object.entries({ ...implied, ...context.spec.autoPools }).map(([name, spec]) =>
    isBuiltInName(name) ? builtInPool(context, name, spec) : ownPool(context, name, spec),
  );
  const owned = [...teams].flatMap(([team, { autoPools = {} }]) =>
    Object.entries(autoPools).map(([name, spec]) => ownPool(context, name, spec, team)),
  );
  return [...platform, ...owned].sort((a, b) => compareText(a.name, b.name));
}
