import { dig } from "../data/maps.ts";
import { isRosterName } from "../desired/kubernetes/admission/roster.ts";
import type { Origin } from "../desired/origin.ts";
import { type Impact, worstImpact } from "../impact.ts";
import type { Pool } from "../model/cluster.ts";
import { inAutoScalingGroup } from "../model/pools/questions.ts";
import { adoptionNotes } from "./adoption.ts";
import { helmAction, movesArgoCd, takesOverArgoCd } from "./argo-cd.ts";
import { builtInPoolNotes } from "./auto-mode.ts";
import { originFinder } from "./aws/access-origin.ts";
import { resourceConsequences } from "./aws/consequences.ts";
import type { EffectSubject } from "./aws/effect.ts";
import type { ResourceDiff } from "./aws/predict.ts";
import { cniNotes } from "./cni.ts";
import { type Comparison, type Edit, isEdit, movesState } from "./comparison.ts";
import { ARGO_CD_TAKE_OVER, takeOverNotes } from "./external.ts";
import { handOverNotes } from "./hand-over.ts";
import { objectConsequences } from "./kubernetes/consequences.ts";
import type { ObjectDiff } from "./kubernetes/diff-objects.ts";
import { driftNotes } from "./kubernetes/drift.ts";
import { type Consequence, disruptive, drainedFirst, harmless, type Note, rolling, uncertain } from "./note.ts";
import { accessNotes } from "./notes/access.ts";
import { connectionNotes } from "./notes/connections.ts";
import { controlPlaneNotes } from "./notes/control-plane.ts";
import { exemptionNotes } from "./notes/exemptions.ts";
import { lostRightNotes } from "./notes/lost-rights.ts";
import { machineNotes } from "./notes/machines.ts";
import { networkPolicyNotes } from "./notes/network-policies.ts";
import { ownSettingNotes } from "./notes/own-settings.ts";
import { poolNotes, undrainedNotes } from "./notes/pools.ts";
import { principalNotes } from "./notes/principals.ts";
import { scaledToZeroNotes } from "./notes/scaled-to-zero.ts";
import { serviceAccountNotes } from "./notes/service-accounts.ts";
import { shownNodeNotes } from "./notes/shown-nodes.ts";
import { tenantPoolNotes } from "./notes/tenant-pools.ts";
import { firstRosterChange, tenantNotes } from "./notes/tenants.ts";
import { refreshNotes } from "./refreshed.ts";
import { rollbackNotes } from "./rollback.ts";
import { nodesOf } from "./wording.ts";

/** One thing in the spec, with all that an edit does to it. */
export interface Thing {
  readonly origin: Origin;
  readonly resources: ResourceDiff[];
  readonly objects: ObjectDiff[];
  readonly consequences: Consequence[];
}

/** `KIND/NAME`, as `--allow-destroy` takes it. */
export function keyOf({ kind, name }: Origin): string {
  return `${kind}/${name}`;
}

/** How a pool's pods are made to leave their nodes, whatever else they lose. */
export function evictionOf({ consequences }: Thing): Impact {
  return worstImpact(consequences.filter(({ leavesPods }) => !leavesPods));
}

function isImplied({ kind, name }: Origin, { from, to }: Comparison): boolean {
  const collection = kind === "addon" ? "addons" : "controllers";
  if (kind !== "cluster") return [from, to].every((side) => dig(side?.spec, collection, name) === undefined);
  // Of the cluster's own resources, only IRSA's identity provider comes and goes with the need for it.
  return from?.controlPlane.oidcProvider !== "create" && to?.controlPlane.oidcProvider !== "existing";
}

function subjectFinder(comparison: Comparison): (origin: Origin) => EffectSubject {
  const { from, to } = comparison;
  const [had, has] = [from, to].map((cluster) => new Map(cluster?.pools.map((pool) => [keyOf(pool), pool])));
  return (origin) => {
    const [before, after] = [had?.get(keyOf(origin)), has?.get(keyOf(origin))];
    const live = inAutoScalingGroup(before) ? comparison.running.sizes?.get(before.name) : undefined;
    return { before, after, nodes: `its ${nodesOf(before, live)}`, implied: isImplied(origin, comparison) };
  };
}

function* installationNotes(edit: Edit): Generator<Note> {
  const { to, argoCdChanges } = edit;
  const { name } = to;
  if (movesArgoCd(edit))
    yield {
      origin: { kind: "gitops", name },
      ...disruptive("Argo CD moves to another namespace, so its own pods stop together"),
    };
  if (to.gitops.external && edit.from.gitops.namespace !== to.gitops.namespace)
    yield {
      origin: { kind: "gitops", name },
      ...uncertain(`its Applications move, and nothing syncs unless your Argo CD reads them in ${to.gitops.namespace}`),
    };
  if (takesOverArgoCd(edit)) yield { origin: { kind: "gitops", name }, ...uncertain(ARGO_CD_TAKE_OVER.what) };
  else if (argoCdChanges) {
    const consequence =
      helmAction(edit) === "Update"
        ? rolling("Argo CD's Helm values change, so its own pods restart")
        : harmless(
            `the Helm values for Argo CD change${to.gitops.external ? ", which no step applies to your own" : ""}`,
          );
    yield { origin: { kind: "gitops", name }, ...consequence };
  }
  if (edit.from.gitops.repoUrl === undefined && to.gitops.repoUrl !== undefined)
    for (const chart of to.charts)
      yield {
        origin: { kind: "chart", name: chart.name },
        ...uncertain("Argo CD installs it for the first time, and Keelson cannot tell what that does or takes over"),
      };
  if (movesState(edit)) yield { origin: { kind: "cluster", name }, ...harmless("its Terraform state moves") };
}

const SOURCES = [
  adoptionNotes,
  takeOverNotes,
  controlPlaneNotes,
  rollbackNotes,
  connectionNotes,
  cniNotes,
  poolNotes,
  undrainedNotes,
  driftNotes,
  builtInPoolNotes,
  machineNotes,
  scaledToZeroNotes,
  ownSettingNotes,
  serviceAccountNotes,
  lostRightNotes,
  tenantNotes,
  tenantPoolNotes,
  shownNodeNotes,
  exemptionNotes,
  networkPolicyNotes,
  principalNotes,
  accessNotes,
];

/** A note on something that exists only in the spec would make a plan of an edit that changes neither half. */
function notesOf(edit: Edit): Note[] {
  const changesAHalf = edit.resources.length + edit.objects.length > 0;
  return [...(changesAHalf ? SOURCES : []), refreshNotes, installationNotes].flatMap((source) => [...source(edit)]);
}

/** The spec does not set the size of an external group, and need not state it. */
function hasNoNodes(pool: Pool | undefined): boolean {
  return inAutoScalingGroup(pool) && !pool.external && !pool.spec.autoscale && pool.size.desired === 0;
}

/** Everything that a comparison touches, by `keyOf`. */
export function thingsOf(comparison: Comparison): Map<string, Thing> {
  const things = new Map<string, Thing>();
  const thingFor = (origin: Origin): Thing => {
    const thing = things.get(keyOf(origin)) ?? { origin, resources: [], objects: [], consequences: [] };
    things.set(keyOf(origin), thing);
    return thing;
  };
  // Of two consequences of one impact the first is the reason, and the spec's own words come first.
  if (isEdit(comparison))
    for (const { origin, ...note } of notesOf(comparison)) thingFor(origin).consequences.push(note);
  for (const { origin, ...note } of [...handOverNotes(comparison), ...(comparison.notes ?? [])])
    thingFor(origin).consequences.push(note);
  const [originOf, subjectOf] = [originFinder(comparison), subjectFinder(comparison)];
  for (const diff of comparison.resources) {
    const thing = thingFor(originOf(diff));
    thing.resources.push(diff);
    thing.consequences.push(...resourceConsequences(diff, subjectOf(thing.origin)));
  }
  for (const diff of comparison.objects) {
    // The guard's list of tenants and their pools' labels changes with each of them, and counts with the first.
    const isRoster = isRosterName(diff.name) && diff.action === "update";
    const thing = thingFor((isRoster && isEdit(comparison) && firstRosterChange(comparison)) || diff.origin);
    thing.objects.push(diff);
    thing.consequences.push(...objectConsequences({ diff, subject: subjectOf(thing.origin), comparison }));
  }
  for (const { origin, consequences } of things.values()) {
    const { before } = subjectOf(origin);
    if (hasNoNodes(before)) consequences.splice(0, Infinity, ...consequences.filter(({ impact }) => impact === "none"));
    if (comparison.drainsFirst) consequences.splice(0, Infinity, ...consequences.map(drainedFirst));
  }
  return things;
}
