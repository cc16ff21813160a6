import { sameData } from "../data/compare.ts";
import { sharingWith } from "../data/share.ts";
import { desiredAws } from "../desired/aws/index.ts";
import type { Output } from "../desired/aws/resource.ts";
import { stateMarker } from "../desired/aws/state-marker.ts";
import { argoCdValues } from "../desired/kubernetes/argocd-values.ts";
import { desiredKubernetes, type Part } from "../desired/kubernetes/index.ts";
import type { DesiredObject } from "../desired/kubernetes/object.ts";
import type { Cluster } from "../model/cluster.ts";
import type { Inventory } from "../workloads/objects.ts";
import { resourcesBefore } from "./adoption.ts";
import { predictResources, type ResourceDiff, type Resources } from "./aws/predict.ts";
import { diffObjects, type ObjectDiff } from "./kubernetes/diff-objects.ts";
import type { Note } from "./note.ts";
import { type Running, runningOf } from "./running.ts";

/** All that Keelson makes of one spec. It is empty where there is no spec. */
export interface Side {
  readonly cluster?: Cluster;
  readonly resources: Resources;
  readonly outputs: readonly Output[];
  readonly objects: Readonly<Record<Part, readonly DesiredObject[]>>;
  readonly argoCdValues?: object;
}

export interface Comparison {
  readonly from?: Cluster;
  readonly to?: Cluster;
  readonly before: Side;
  readonly after: Side;
  readonly resources: readonly ResourceDiff[];
  readonly objects: readonly ObjectDiff[];
  readonly argoCdChanges: boolean;
  /** The tenants' namespaces that go, with all that is in them. */
  readonly deletedNamespaces: ReadonlySet<string>;
  readonly running: Running;
  /** Node groups' nodes are drained before they go, as `keelson deploy` does. */
  readonly drainsFirst?: boolean;
  /** What only the live cluster can tell of the edit. */
  readonly notes?: readonly Note[];
}

/** A comparison of two specs of one cluster. */
export interface Edit extends Comparison {
  readonly from: Cluster;
  readonly to: Cluster;
}

/** Fewer take too little memory to be worth the time. */
const MANY_OBJECTS = 1000;

/** A plan holds up to three sides at once, and most of an object is like the last one of its kind. */
function compactObjects(cluster: Cluster, part: Part): readonly DesiredObject[] {
  const objects = desiredKubernetes(cluster, part);
  if (objects.length < MANY_OBJECTS) return objects;
  const lastOfKind = new Map<string, DesiredObject>();
  // In place, so that each whole object can be freed at once.
  for (const [index, desired] of objects.entries()) {
    const shared = sharingWith(desired, lastOfKind.get(desired.object.kind));
    lastOfKind.set(desired.object.kind, shared);
    objects[index] = shared;
  }
  return objects;
}

export function sideOf(cluster: Cluster | undefined): Side {
  if (!cluster) return { resources: new Map(), outputs: [], objects: { cluster: [], apps: [] } };
  const { resources, outputs } = desiredAws(cluster);
  return {
    cluster,
    resources: new Map([stateMarker(cluster), ...resources].map((resource) => [resource.address, resource])),
    outputs,
    objects: {
      cluster: compactObjects(cluster, "cluster"),
      apps: compactObjects(cluster, "apps"),
    },
    argoCdValues: argoCdValues(cluster),
  };
}

export function compareSides(before: Side, after: Side, inventory?: Inventory): Comparison {
  const objects = (["cluster", "apps"] as const).flatMap((part) =>
    diffObjects(part, before.objects[part], after.objects[part]),
  );
  const deleted = objects.filter((diff) => diff.kind === "Namespace" && diff.origin.kind === "tenant" && !diff.after);
  return {
    from: before.cluster,
    to: after.cluster,
    before,
    after,
    resources: predictResources(
      resourcesBefore(before, after),
      after.resources,
      before.cluster !== undefined && before.cluster.region !== after.cluster?.region,
    ),
    objects,
    argoCdChanges: !sameData(before.argoCdValues, after.argoCdValues),
    deletedNamespaces: new Set(deleted.map(({ name }) => name)),
    running: runningOf(before.cluster, after.cluster, inventory),
  };
}

/** The first of the fields that say which cluster a spec is of to differ. */
export function identityChange({ from, to }: Comparison): "name" | "account" | "region" | undefined {
  return from && to && (["name", "account", "region"] as const).find((field) => from[field] !== to[field]);
}

export function isEdit(comparison: Comparison): comparison is Edit {
  return !!comparison.from && !!comparison.to && !identityChange(comparison);
}

export function movesState({ from, to }: Edit): boolean {
  // A workspace keeps its state in another project.
  const place = ({ backend = {}, cloud }: Cluster["spec"]["terraform"]) => [
    backend,
    cloud && [cloud.hostname ?? "app.terraform.io", cloud.organization, cloud.workspaces?.name, cloud.workspaces?.tags],
  ];
  return !sameData(place(from.spec.terraform), place(to.spec.terraform));
}
