import { withTenantPools } from "../controller/with-tenant-pools.ts";
import { sameData } from "../data/compare.ts";
import { dig } from "../data/maps.ts";
import { compareText } from "../data/order.ts";
import { pairs } from "../data/pairs.ts";
import type { Origin } from "../desired/origin.ts";
import { formatPath, type Path } from "../findings.ts";
import { type Action, compareImpacts } from "../impact.ts";
import { builtInPoolNames } from "../model/auto-mode.ts";
import type { Cluster } from "../model/cluster.ts";
import { isOfNodePool, isPoolKind } from "../model/pools/questions.ts";
import { effectOnWorkloads, type WorkloadEffects } from "../workloads/effect.ts";
import { type Causes, causeFinder } from "./causes.ts";
import { fieldsThatRebuild } from "./checks/control-plane.ts";
import { type Comparison, type Edit, identityChange, isEdit, type Side } from "./comparison.ts";
import { describe, isReplaced } from "./describe.ts";
import { externalKeys } from "./external.ts";
import { handedOver, handOverNotes } from "./hand-over.ts";
import { landingNotes } from "./landing/index.ts";
import { destructive } from "./note.ts";
import type { Change } from "./result.ts";
import { changedFields } from "./spec-fields.ts";
import { evictionOf, keyOf, type Thing, thingsOf } from "./things.ts";
import { valueChange } from "./values.ts";
import { listOf } from "./wording.ts";

/** Tells whether Keelson makes anything for a thing. */
function existence({ cluster, resources, objects }: Side): (origin: Origin) => boolean {
  let keys: Set<string> | undefined;
  return (origin) => {
    if (origin.kind === "gitops") return !!cluster;
    if (origin.kind === "access" || origin.kind === "tenant")
      return !!dig(cluster?.spec, origin.kind === "access" ? "access" : "tenants", origin.name);
    if (cluster && isOfNodePool(origin) && builtInPoolNames(cluster).includes(origin.name)) return true;
    keys ??= new Set([...resources.values(), ...objects.cluster, ...objects.apps].map((item) => keyOf(item.origin)));
    return keys.has(keyOf(origin));
  };
}

/** What Terraform never sees of a resource. */
const UNWRITTEN = { origin: undefined, unpatched: undefined };

/** Things whose Terraform configuration differs in a way that changes no resource, such as an ignored attribute. */
function inertThings({ before, after, to }: Edit): Thing[] {
  const origins = pairs([...before.resources.values()], [...after.resources.values()], ({ address }) => address)
    .filter((pair) => !sameData({ ...pair.before, ...UNWRITTEN }, { ...pair.after, ...UNWRITTEN }))
    .flatMap((pair) => (pair.after ?? pair.before)?.origin ?? []);
  if (origins.length === 0 && !sameData(before.outputs, after.outputs))
    origins.push({ kind: "cluster", name: to.name });
  const distinct = new Map(origins.map((origin) => [keyOf(origin), origin]));
  return [...distinct.values()].map((origin) => ({ origin, resources: [], objects: [], consequences: [] }));
}

/** The fields whose edit takes a new cluster. */
function fieldsThatReplace(comparison: Comparison): Path[] {
  const identity = identityChange(comparison);
  if (identity) return [[identity]];
  return isEdit(comparison) ? fieldsThatRebuild(comparison) : [];
}

/** Nothing in a cluster that is replaced rolls or is updated, so all of it is one change. */
function otherCluster({ resources, objects }: Comparison, from: Cluster, to: Cluster, paths: readonly Path[]): Change {
  const fields = paths.map(formatPath);
  const loss = from.controlPlane.existing
    ? "all that Keelson added to it is lost"
    : "the cluster is lost with all that is in it";
  const thing: Thing = {
    origin: { kind: "cluster", name: from.name },
    resources: [...resources],
    objects: [...objects],
    consequences: [destructive(`its ${listOf(fields)} cannot change in place, and ${loss}`)],
  };
  const changed = changedFields(from, to).filter(({ path }) => fields.includes(formatPath(path)));
  return describe(thing, "replace", { fields, values: changed.map(valueChange) });
}

const NO_CAUSES: Causes = { fields: [], values: [] };

const ACTIONS: readonly Action[] = ["delete", "replace", "update", "create"];

function worstFirst(a: Change, b: Change): number {
  return (
    compareImpacts(b.impact, a.impact) ||
    Number(b.widensAccess) - Number(a.widensAccess) ||
    Number(b.certain) - Number(a.certain) ||
    ACTIONS.indexOf(a.action) - ACTIONS.indexOf(b.action) ||
    // An upgrade rolls every add-on too, and those must not bury the nodes.
    Number(isPoolKind(b.kind)) - Number(isPoolKind(a.kind)) ||
    compareText(a.kind, b.kind) ||
    compareText(a.name, b.name)
  );
}

/** What Keelson did not make is there before the edit and after it, so it is only ever updated. */
function describer(comparison: Comparison, causesOf: (origin: Origin) => Causes): (thing: Thing) => Change {
  const [existed, exists] = [existence(comparison.before), existence(comparison.after)];
  const [wasExternal, isExternal] = [externalKeys(comparison.from), externalKeys(comparison.to)];
  const wasAdopted = new Set(handedOver(comparison).map(keyOf));
  return (thing) => {
    const { origin } = thing;
    const isNew = !existed(origin) && exists(origin);
    const isLive =
      wasAdopted.has(keyOf(origin)) || wasExternal.has(keyOf(origin)) || (isNew && isExternal.has(keyOf(origin)));
    const action = isLive ? "update" : actionOf(thing, existed(origin), exists(origin));
    return describe(
      isNew && !wasAdopted.has(keyOf(origin)) ? withoutNewRights(thing) : thing,
      action,
      causesOf(origin),
    );
  };
}

function actionOf(thing: Thing, existed: boolean, exists: boolean): Action {
  if (existed !== exists) return exists ? "create" : "delete";
  return isReplaced(thing) ? "replace" : "update";
}

/** All the rights of what is new are new, so only what is granted to people, pods or peers widens access. */
function withoutNewRights(thing: Thing): Thing {
  const isGrant = ["access", "tenant", "securityGroup", "serviceAccount", "object"].includes(thing.origin.kind);
  const consequences = thing.consequences.filter(({ impact, widens }) => impact !== "none" || (widens && isGrant));
  return { ...thing, consequences };
}

function lostPool({ kind, name }: Origin): Thing {
  return {
    origin: { kind, name },
    resources: [],
    objects: [],
    consequences: [destructive("it goes with its cluster")],
  };
}

function effectsOn({ from, to, running }: Comparison, things: readonly Thing[]): WorkloadEffects | undefined {
  const evictions = things.map((thing) => ({
    ...thing.origin,
    action: isReplaced(thing) ? ("replace" as const) : ("update" as const),
    impact: evictionOf(thing),
  }));
  const { inventory } = running;
  const whole = (cluster: Cluster) => withTenantPools(cluster, inventory?.tenantPools ?? []);
  return to && inventory && effectOnWorkloads(from && whole(from), whole(to), evictions, inventory);
}

export interface Changes {
  /** One for each thing in the spec that the comparison touches, worst first. */
  readonly changes: readonly Change[];
  /** The keys of the pools whose pods leave together. Others' disruption no drain can avoid. */
  readonly emptied?: ReadonlySet<string>;
  /** If the workloads are known. */
  readonly effects?: WorkloadEffects;
}

export function changesOf(comparison: Comparison): Changes {
  const { from, to } = comparison;
  const replacing = fieldsThatReplace(comparison);
  if (from && to && replacing.length > 0)
    return {
      changes: [otherCluster(comparison, from, to, replacing)],
      effects: effectsOn(comparison, from.pools.map(lostPool)),
    };

  const touched = thingsOf(comparison);
  const things = touched.size === 0 && isEdit(comparison) ? inertThings(comparison) : [...touched.values()];
  const effects = effectsOn(comparison, things);
  if (!isEdit(comparison) || things.length === 0)
    return { changes: things.map(describer(comparison, () => NO_CAUSES)).sort(worstFirst), effects };

  for (const { origin, ...note } of landingNotes(comparison, things, effects))
    touched.get(keyOf(origin))?.consequences.push(note);
  // At a hand-over the spec only learns what these have had all along.
  for (const { origin, ...note } of handOverNotes(comparison))
    touched.get(keyOf(origin))?.consequences.splice(0, Infinity, note);
  const emptied = new Set(things.flatMap((thing) => (evictionOf(thing) === "disruptive" ? keyOf(thing.origin) : [])));
  return { changes: things.map(describer(comparison, causeFinder(comparison))).sort(worstFirst), emptied, effects };
}
