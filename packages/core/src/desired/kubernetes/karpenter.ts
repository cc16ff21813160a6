import { distinctBy } from "../../data/groups.ts";
import { compareText, sortedRecord, sortedSet } from "../../data/order.ts";
import type { Taint } from "../../kubernetes/taints.ts";
import { isHeld } from "../../model/adopted.ts";
import type { Cluster } from "../../model/cluster.ts";
import { RETIRED_LABEL, TENANT_LABEL } from "../../model/labels.ts";
import { type NodePool, type NodePoolBase, replicasOf } from "../../model/node-pool.ts";
import type { Tags } from "../../model/pool.ts";
import { respelledDuration } from "../../model/spelling.ts";
import type { AdoptedNodePool } from "../../spec/schema/adopted.ts";
import { classNameOf, heldNodeClass, heldNodePool, sharedNodeClasses } from "./karpenter-adopted.ts";
import { instanceTags, nodeClassSpec } from "./karpenter-node-class.ts";
import {
  type DesiredObject,
  inWave,
  type ManifestMetadata,
  PRUNE_GUARD,
  type Rendered,
  SYNC_OPTIONS,
} from "./object.ts";
import type { SpecOf } from "./object-types.ts";

/** Deleting either object drains all of the pool's nodes at once. Their CRDs come with another Application. */
const GUARD = { [SYNC_OPTIONS]: `${PRUNE_GUARD[SYNC_OPTIONS]},SkipDryRunOnMissingResource=true` };

/** The CRD refuses an empty value. */
function taints(list: readonly Taint[]): object[] | undefined {
  if (list.length === 0) return undefined;
  return list
    .toSorted((a, b) => compareText(a.key, b.key) || compareText(a.effect, b.effect))
    .map(({ key, value, effect }) => ({ key, value: value || undefined, effect }));
}

// Every field that the CRD would default is stated, or Argo CD would find a difference for ever.
function nodePoolSpec(pool: NodePoolBase, nodeClassRef: object): SpecOf<"NodePool"> {
  const { limits, weight, disruption, expireAfter, terminationGracePeriod, startupTaints } = pool.spec;
  return {
    template: {
      metadata: { labels: pool.labels },
      spec: {
        nodeClassRef,
        requirements: pool.requirements.map(({ key, operator, values, minValues }) => ({
          key,
          operator,
          values: values.length > 0 ? sortedSet(values) : undefined,
          minValues,
        })),
        taints: taints(pool.taints),
        startupTaints: taints(startupTaints),
        expireAfter: respelledDuration(expireAfter),
        terminationGracePeriod: terminationGracePeriod && respelledDuration(terminationGracePeriod),
      },
    },
    disruption: {
      consolidationPolicy: disruption.consolidationPolicy,
      consolidateAfter: disruption.consolidateAfter,
      budgets: disruption.budgets.map(({ nodes, reasons, schedule, duration }) => ({
        nodes,
        reasons: reasons && sortedSet(reasons),
        schedule,
        duration,
      })),
    },
    limits: Object.keys(limits).length > 0 ? sortedRecord(limits) : undefined,
    weight,
  };
}

/** A NodePool, with the tags of the node class that it alone uses. */
interface TaggedNodePool {
  readonly name: string;
  readonly tags: Tags;
  readonly spec: SpecOf<"NodePool">;
}

function withLabel(spec: SpecOf<"NodePool">, key: string, value: string): SpecOf<"NodePool"> {
  const labels = sortedRecord({ ...spec.template.metadata.labels, [key]: value });
  return { ...spec, template: { ...spec.template, metadata: { labels } } };
}

/**
 * Karpenter adds up DaemonSets, limits and budgets for each NodePool, so only NodePools of their own keep tenants apart.
 * The shared one stays and launches nothing: its nodes then drift over within its budgets, where deleting it would
 * drain them all at once.
 */
export function nodePoolsOf(pool: NodePoolBase, classOf: (name: string) => object): TaggedNodePool[] {
  const shared = { name: pool.name, tags: pool.tags, spec: nodePoolSpec(pool, classOf(pool.name)) };
  if (!pool.spec.nodePoolPerTenant) return [shared];
  const retired = { ...withLabel(shared.spec, RETIRED_LABEL, "true"), limits: { cpu: "0" } };
  return [
    { ...shared, spec: retired },
    ...pool.tenantNodePools.map(({ name, tenant, tags }) => ({
      name,
      tags,
      spec: withLabel(nodePoolSpec(pool, classOf(name)), TENANT_LABEL, tenant),
    })),
  ];
}

/** For a NodePool or its node class. */
export function poolMetadata(name: string): ManifestMetadata {
  return { name, annotations: { ...inWave("pools"), ...GUARD } };
}

const classRef = (name: string) => ({ group: "karpenter.k8s.aws", kind: "EC2NodeClass", name });

interface NodeClass {
  readonly name: string;
  readonly spec: SpecOf<"EC2NodeClass">;
}

function classObject({ name, spec }: NodeClass): Rendered {
  return { apiVersion: "karpenter.k8s.aws/v1", kind: "EC2NodeClass", metadata: poolMetadata(name), spec };
}

function pair(name: string, spec: SpecOf<"NodePool">, nodeClass: NodeClass): Rendered[] {
  return [
    classObject(nodeClass),
    { apiVersion: "karpenter.sh/v1", kind: "NodePool", metadata: poolMetadata(name), spec },
  ];
}

function heldObjects(cluster: Cluster, pool: NodePool, record: AdoptedNodePool): Rendered[] {
  const nodeClass = heldNodeClass(cluster, pool, record);
  return pair(record.name, heldNodePool(pool, record, nodePoolSpec(pool, classRef(nodeClass.name))), nodeClass);
}

function objectsOf(cluster: Cluster, pool: NodePool): Rendered[] {
  if (pool.adoption && isHeld(pool)) return heldObjects(cluster, pool, pool.adoption.record);
  const shared = nodeClassSpec(cluster, pool);
  const replicas = replicasOf(pool);
  return nodePoolsOf(pool, (name) => classRef(classNameOf(cluster, name))).flatMap(({ name, tags, spec }) =>
    pair(name, replicas === undefined ? spec : { ...spec, replicas }, {
      name: classNameOf(cluster, name),
      spec: { ...shared, tags: instanceTags(cluster, pool, tags) },
    }),
  );
}

export function karpenterObjects(cluster: Cluster): DesiredObject[] {
  const objects = cluster.nodePools
    .filter((pool) => !pool.external)
    .flatMap((pool) => {
      const origin = { kind: pool.kind, name: pool.name };
      return objectsOf(cluster, pool).map((object) => ({ object, origin }));
    });
  const origin = { kind: "cluster" as const, name: cluster.name };
  const shared = sharedNodeClasses(cluster).map((nodeClass) => ({ object: classObject(nodeClass), origin }));
  // Adopted pools may share a class. One that others use too is the cluster's, as it comes last.
  return distinctBy<DesiredObject>([...objects, ...shared], ({ object }) => `${object.kind}/${object.metadata.name}`);
}
