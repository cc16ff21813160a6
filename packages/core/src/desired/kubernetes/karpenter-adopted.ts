import { sameData } from "../../data/compare.ts";
import { dig, ownValue } from "../../data/maps.ts";
import { mergePatch } from "../../data/merge-patch.ts";
import { isHeld } from "../../model/adopted.ts";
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

function isEdited(pool: NodePool, field: "labels" | "taints" | "tenant" | "image"): boolean {
  return !sameData(pool.adoption?.was?.[field], pool.spec[field]);
}

/** Another image for one pool must not reach the others that use its class, so it then gets a copy. */
export function heldNodeClass(
  cluster: Cluster,
  pool: NodePool,
  { nodeClass: name }: AdoptedNodePool,
): { name: string; spec: SpecOf<"EC2NodeClass"> } {
  const found = ownValue(cluster.spec.adopted?.nodeClasses, name) as unknown as SpecOf<"EC2NodeClass">;
  if (!isEdited(pool, "image")) return { name, spec: found };
  const { amiSelectorTerms, amiFamily } = nodeClassSpec(cluster, pool);
  const users = cluster.nodePools.filter((each) => isHeld(each) && each.adoption?.record.nodeClass === name);
  return { name: users.length > 1 ? `${name}.${pool.name}` : name, spec: { amiFamily, ...found, amiSelectorTerms } };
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
