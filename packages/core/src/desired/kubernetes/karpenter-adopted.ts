import { sameData } from "../../data/compare.ts";
import { dig, ownValue } from "../../data/maps.ts";
import { mergePatch } from "../../data/merge-patch.ts";
import { compareText } from "../../data/order.ts";
import { isHeld } from "../../model/adopted.ts";
import { sameAmi } from "../../model/adopted-pools.ts";
import type { Cluster } from "../../model/cluster.ts";
import type { NodePool } from "../../model/node-pool.ts";
import type { AdoptedNodePool } from "../../spec/schema/adopted.ts";
import { nodeClassSpec } from "./karpenter-node-class.ts";
import type { SpecOf } from "./object-types.ts";

// Karpenter hashes a NodePool's template and its EC2NodeClass, so a held pool has both exactly as they were found.

/** An ordinary pool's class has its name, unless an adopted class does: other pools may use that, and its nodes do. */
export function classNameOf({ spec }: Cluster, pool: string): string {
  return ownValue(spec.adopted?.nodeClasses, pool) ? `${pool}.keelson` : pool;
}

function isEdited(pool: NodePool, field: "labels" | "taints" | "tenant"): boolean {
  return !sameData(pool.adoption?.was?.[field], pool.spec[field]);
}

/** The NodePools that use an adopted class and are not Keelson's, as far as `adopted` has them. */
export function otherUsersOf({ spec }: Cluster, nodeClass: string): readonly string[] {
  return ownValue(spec.adopted?.sharedNodeClasses, nodeClass) ?? [];
}

function foundClass({ spec }: Cluster, name: string): SpecOf<"EC2NodeClass"> {
  return ownValue(spec.adopted?.nodeClasses, name) as unknown as SpecOf<"EC2NodeClass">;
}

/** The adopted classes that outlast their held pools, since a NodePool launches nothing without its class. */
export function sharedNodeClasses(cluster: Cluster): { name: string; spec: SpecOf<"EC2NodeClass"> }[] {
  return Object.keys(cluster.spec.adopted?.nodeClasses ?? {})
    .filter((name) => otherUsersOf(cluster, name).length > 0)
    .sort(compareText)
    .map((name) => ({ name, spec: foundClass(cluster, name) }));
}

/** Another image for one pool must not reach the others that use its class, so it then gets a copy. */
export function heldNodeClass(
  cluster: Cluster,
  pool: NodePool,
  { nodeClass: name }: AdoptedNodePool,
): { name: string; spec: SpecOf<"EC2NodeClass"> } {
  const found = foundClass(cluster, name);
  if (sameAmi(pool.adoption?.was, pool.spec)) return { name, spec: found };
  const { amiSelectorTerms, amiFamily } = nodeClassSpec(cluster, pool);
  const users = cluster.nodePools.filter((each) => isHeld(each) && each.adoption?.record.nodeClass === name);
  const isShared = users.length > 1 || otherUsersOf(cluster, name).length > 0;
  return { name: isShared ? `${name}.${pool.name}` : name, spec: { amiFamily, ...found, amiSelectorTerms } };
}

/** @param ordinary what Keelson would write, from which each edit in place is taken */
export function heldNodePool(
  pool: NodePool,
  record: AdoptedNodePool,
  ordinary: SpecOf<"NodePool">,
): SpecOf<"NodePool"> {
  const { metadata, spec } = ordinary.template;
  const changes = (field: "labels" | "taints") => isEdited(pool, field) || isEdited(pool, "tenant");
  const oldLabels = Object.keys(Object(dig(record.template, "metadata", "labels"))).map((key) => [key, null]);
  const template = mergePatch(record.template, {
    ...(changes("labels") && { metadata: { labels: { ...Object.fromEntries(oldLabels), ...metadata.labels } } }),
    spec: { nodeClassRef: spec.nodeClassRef, ...(changes("taints") && { taints: spec.taints ?? null }) },
  });
  const { replicas } = record;
  return { ...ordinary, ...(replicas !== undefined && { replicas }), template: template as typeof ordinary.template };
}
