import { compareChartVersions } from "../../catalog/controllers.ts";
import { sameData } from "../../data/compare.ts";
import { groupBy } from "../../data/groups.ts";
import { dig } from "../../data/maps.ts";
import { gained, kept } from "../../data/pairs.ts";
import { heldNodeClass } from "../../desired/kubernetes/karpenter-adopted.ts";
import { ZONE_LABEL } from "../../kubernetes/keys.ts";
import { allows, requirements } from "../../kubernetes/requirements.ts";
import { isHeld, liveName } from "../../model/adopted.ts";
import type { Cluster } from "../../model/cluster.ts";
import { karpenterController } from "../../model/controller.ts";
import { hasCustomImage } from "../../model/node-pool.ts";
import { type AnyNodePool, allNodePools, launchedByKarpenter } from "../../model/pools/questions.ts";
import type { Edit } from "../comparison.ts";
import { disruptive, type Note, rolling } from "../note.ts";
import { patchedPoolPace } from "../patch/pace.ts";
import { karpenterPace } from "../rolls/karpenter.ts";
import { itsChange, launcherName, listOf } from "../wording.ts";
import { discardedSelectorNotes, selectorChanges } from "./ami-selectors.ts";
import type { ObjectDiff } from "./diff-objects.ts";
import { driftingFields } from "./drifting-fields.ts";
import { requirementsNarrow } from "./narrowing.ts";
import { sharedClassNotes } from "./shared-classes.ts";
import { staticReplacement } from "./static-pools.ts";

// From Karpenter's drift controller. Weight, limits and disruption settings are outside what it compares.

/** Karpenter 1.12 added the cluster's CA to what it hashes. It hashes its nodes anew on crossing that version. */
const HASHES_CA = "1.12.0";

/** The chart's `settings.clusterCABundle`, where Karpenter compares it. */
function hashedCa(cluster: Cluster): { readonly value: unknown } | undefined {
  const karpenter = karpenterController(cluster);
  if (!karpenter?.version || karpenter.external) return undefined;
  if (compareChartVersions(karpenter.version, HASHES_CA) < 0) return undefined;
  return { value: dig(karpenter.spec.values, "settings", "clusterCABundle") || undefined };
}

/** What changes for every node, though no pool's objects show it. */
function* unseenChanges({ from, to }: Edit, pool: AnyNodePool): Generator<string> {
  // An image alias stands for another AMI on each Kubernetes version.
  const isCustom = launchedByKarpenter(pool) ? hasCustomImage(pool) : pool.spec.image.id !== undefined;
  if (from.version !== to.version && !isCustom) yield "Kubernetes version";
  if (!launchedByKarpenter(pool)) return;
  const [had, has] = [hashedCa(from), hashedCa(to)];
  if (had && has && had.value !== has.value) yield "cluster CA";
}

/** A subnet in a zone that the pool's requirements rule out has no nodes. */
function losesSubnets(before: AnyNodePool, after: AnyNodePool): boolean {
  const zones = requirements({}, before.requirements).get(ZONE_LABEL);
  const used = before.subnets.filter(({ zone }) => !zones || allows(zones, zone));
  return used.some(({ key }) => !after.subnets.some((subnet) => subnet.key === key));
}

/** Tags are all that a tenant adds to its NodePool. */
function* tenantDrift(before: AnyNodePool, after: AnyNodePool, paced: string): Generator<string> {
  const retagged = kept(before.tenantNodePools, after.tenantNodePools)
    .filter((pair) => !sameData(pair.before.tags, pair.after.tags))
    .map((pair) => pair.after.tenant);
  if (retagged.length > 0)
    yield `the tags of ${listOf(retagged)} change, so ${launcherName(after)} replaces their nodes ${paced}`;
}

function* driftOf(
  edit: Edit,
  before: AnyNodePool,
  after: AnyNodePool,
  diffs: readonly ObjectDiff[],
  paced: string,
): Generator<string> {
  if (after.spec.nodePoolPerTenant && !before.spec.nodePoolPerTenant)
    return yield `each tenant gets a NodePool with limits of its own, so ${launcherName(after)} replaces its nodes ${paced}`;
  // Its nodes go with the tenants' NodePools.
  if (before.spec.nodePoolPerTenant && !after.spec.nodePoolPerTenant) return;

  const ofAll = diffs.filter(({ name }) => name === after.name || after.adoption !== undefined);
  const reselects = launchedByKarpenter(before) && launchedByKarpenter(after) && selectorChanges(edit, before, after);
  const whats = [...ofAll.flatMap(driftingFields), ...(reselects ? ["image"] : []), ...unseenChanges(edit, after)];
  if (whats.length > 0) yield `${itsChange(whats)}, so ${launcherName(after)} replaces its nodes ${paced}`;
  else yield* tenantDrift(before, after, paced);
  const left = gained(after.spec.capacityReservations, before.spec.capacityReservations);
  if (left.length > 0)
    yield `it leaves ${listOf(left)}, so ${launcherName(after)} replaces the nodes reserved there ${paced}`;
  if (losesSubnets(before, after))
    yield `it loses subnets, so ${launcherName(after)} replaces the nodes in them ${paced}`;
  else if (requirementsNarrow(before, after, edit.from.region))
    yield `its requirements narrow, so ${launcherName(after)} replaces the nodes that no longer fit ${paced}`;
}

/** A tenant's NodePool goes when the tenant does, when it turns `shared`, and when `nodePoolPerTenant` is turned off. */
function lostTenants(before: AnyNodePool, after: AnyNodePool): string | undefined {
  const [had, has] = [before, after].map(({ tenantNodePools }) => tenantNodePools.map(({ tenant }) => tenant));
  const lost = gained(has, had);
  if (lost.length === 0) return undefined;
  return `${launcherName(after)} drains the nodes of ${lost.length > 1 ? "tenants" : "tenant"} ${listOf(lost)} at once`;
}

/** Held pools may share a class, whose diff has only one of them as its origin. */
function sharedClassUpdates({ to }: Edit, pool: AnyNodePool, updates: readonly ObjectDiff[]): ObjectDiff[] {
  if (!launchedByKarpenter(pool) || !pool.adoption || !isHeld(pool)) return [];
  const used = heldNodeClass(to, pool, pool.adoption.record).name;
  return updates.filter(({ kind, name }) => kind === "EC2NodeClass" && name === used);
}

export function* driftNotes(edit: Edit): Generator<Note> {
  yield* discardedSelectorNotes(edit);
  yield* sharedClassNotes(edit);
  const updates = edit.objects.filter(
    ({ kind, action }) => action === "update" && /^(NodePool|(EC2)?NodeClass)$/.test(kind),
  );
  const byPool = groupBy(updates, ({ origin }) => origin.name);
  const patched = groupBy(
    [edit.before, edit.after].flatMap(({ objects }) =>
      objects.cluster.filter(({ unpatched }) => unpatched?.kind === "NodePool"),
    ),
    ({ origin }) => origin.name,
  );
  for (const { before, after } of kept(allNodePools(edit.from), allNodePools(edit.to))) {
    if (before.kind !== after.kind || before.external || after.external) continue;
    const { words, isGentle } = karpenterPace(before, after);
    const judged = isGentle ? rolling : disruptive;
    const origin = { kind: after.kind, name: after.name };
    // The nodes of a NodePool that gets another name go with it, and none drifts.
    const isRenamed = liveName(before) !== liveName(after);
    const diffs = [...new Set([...(byPool.get(after.name) ?? []), ...sharedClassUpdates(edit, after, updates)])];
    const drift = isRenamed ? [] : [...driftOf(edit, before, after, diffs, words)].map(judged);
    const pace = drift.length > 0 ? patchedPoolPace(patched.get(after.name) ?? []) : [];
    for (const consequence of [...drift, ...pace]) yield { origin, ...consequence };
    if ((isRenamed || drift.length > 0) && launchedByKarpenter(before) && launchedByKarpenter(after))
      for (const consequence of staticReplacement(before, after)) yield { origin, ...consequence };
    const lost = lostTenants(before, after);
    if (lost) yield { origin, ...disruptive(lost) };
  }
}
