import { sortedEntries } from "../data/order.ts";
import type { AdoptedGroup } from "../spec/schema/adopted.ts";
import type { NodeGroupSpec } from "../spec/schema/node-group.ts";
import { eksCanBootstrap } from "../user-data/index.ts";
import type { Adoption } from "./adopted.ts";
import { type Machine, resolveMachine } from "./machine.ts";
import { locate } from "./place.ts";
import { usesPodSubnets } from "./pod-network.ts";
import { type PoolBase, type PoolContext, resolvePool } from "./pool.ts";
import { withReservationsRespelled } from "./spelling.ts";

export interface NodeGroup extends PoolBase<NodeGroupSpec>, Machine {
  readonly kind: "nodeGroup";
  readonly adoption?: Adoption<NodeGroupSpec, AdoptedGroup>;
  readonly managed: boolean;
  /**
   * Who joins its nodes to the cluster. `eks`: the group has an AMI type, and its labels and taints change in place.
   * `keelson`: the AMI, the labels and the taints are all in the launch template.
   */
  readonly bootstrap: "eks" | "keelson";
  /** The kubelet's Kubernetes version. */
  readonly version: string;
  readonly perZone: boolean;
  /** Of each AWS group: one, or one in each zone. All zero when the spec gives none, as an external group may. */
  readonly size: { readonly min: number; readonly max: number; readonly desired: number };
}

export function resolveNodeGroups(context: PoolContext): NodeGroup[] {
  return sortedEntries(context.spec.nodeGroups).map(([name, spec]) => {
    const { min, max, desired = min } = spec.sizePerZone ?? spec.size ?? { min: 0, max: 0 };
    const machine = resolveMachine(spec);
    // Subnets for pods lower the pod limit, and nothing can tell that to EKS's own call of bootstrap.sh.
    const needsPodLimit = machine.family === "al2" && !spec.external && usesPodSubnets(context);
    const byEks = spec.managed && !spec.image.id && !needsPodLimit && eksCanBootstrap(machine.family, spec);
    return {
      kind: "nodeGroup",
      ...resolvePool(context, name, withReservationsRespelled(spec), locate(["nodeGroups", name])),
      ...machine,
      managed: spec.managed,
      bootstrap: byEks ? "eks" : "keelson",
      version: spec.version ?? context.spec.version,
      perZone: spec.sizePerZone !== undefined,
      size: { min, max, desired },
    };
  });
}

/** How many AWS groups it is made of. Each has the whole of `size`. */
export function awsGroupCount({ perZone, zones }: NodeGroup): number {
  return perZone ? zones.length : 1;
}

/** Its size in all of its zones together. */
export function totalSize(group: NodeGroup): NodeGroup["size"] {
  const { min, max, desired } = group.size;
  const count = awsGroupCount(group);
  return { min: min * count, max: max * count, desired: desired * count };
}

/** How many nodes it is sure to have before any controller runs. */
export function fewestNodes(group: NodeGroup): number {
  const { min, desired } = totalSize(group);
  return group.spec.autoscale ? min : desired;
}

/** The field of the spec that holds its size. */
export function sizeField({ perZone }: NodeGroup): "size" | "sizePerZone" {
  return perZone ? "sizePerZone" : "size";
}
