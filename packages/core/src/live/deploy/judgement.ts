import { heldIdOf } from "../../desired/aws/adopted/never-made.ts";
import { type Finding, hasErrors } from "../../findings.ts";
import type { Cluster } from "../../model/cluster.ts";
import { launcherOf } from "../../model/pools/questions.ts";
import { type Comparison, compareSides, type Side, sideOf } from "../../plan/comparison.ts";
import type { TaskPlan } from "../../plan/plan.ts";
import type { Plan, PlanOptions } from "../../plan/result.ts";
import { keyOf } from "../../plan/things.ts";
import { judgedPlanOf, type PlanWithWorkloads } from "../../plan/with-workloads.ts";
import { versionConditions } from "../conditions.ts";
import type { LiveFacts } from "../facts.ts";
import { withoutGone } from "../held-gone.ts";
import { type LivePlan, planLive } from "../plan-live.ts";
import type { Deployed } from "../record/read.ts";
import { restoreRecord } from "../record/restore.ts";
import { recordText } from "../record/write.ts";
import type { Journal } from "./journal.ts";
import { survivingGroups } from "./restoring.ts";

/** The specs that the cluster may be at, in whole or in part. */
export interface Baselines {
  /** What both halves were last at. A new cluster has none. */
  readonly from?: Cluster;
  /** Another spec, which the AWS side has reached since. */
  readonly reached?: Cluster;
  /** Specs of which it may hold parts. */
  readonly tried: readonly Cluster[];
  /** The places in the spec of the adopted groups that `reached` replaces, and that still run. */
  readonly surviving?: readonly string[];
}

/** @param known earlier versions of the spec, for the text that a record withholds */
export function baselinesOf(
  { finished, started, instances }: Deployed,
  journal: Journal | undefined,
  to: Cluster,
  known: () => Iterable<Cluster> = () => [],
): Baselines {
  const tried = started ? [started.cluster] : [];
  if (!journal) return { from: finished?.cluster, tried };
  const restore = (text: string) => restoreRecord(text, to, known()).cluster;
  const target = recordText(to);
  tried.push(...[journal.to, ...journal.abandoned].filter((text) => text !== target).map(restore));
  const from = journal.from === undefined ? undefined : restore(journal.from);
  const reached =
    finished && ![journal.from, target].includes(recordText(finished.cluster)) ? finished.cluster : undefined;
  // What EKS allows next depends on the version that the control plane has now.
  if (from && reached && reached.version !== from.version) return { from: reached, tried: [from, ...tried] };
  return { from, reached, tried, surviving: reached && survivingGroups(to, journal, instances) };
}

export interface Judgement {
  readonly comparison: Comparison & { readonly to: Cluster };
  readonly plan: TaskPlan;
  readonly effects: PlanWithWorkloads["effects"];
  readonly drift: LivePlan["drift"];
  /** The plan from `reached`, which must be acceptable too. */
  readonly fromReached?: Plan;
  /** The addresses that Terraform may delete or replace. */
  readonly mayLose: ReadonlySet<string>;
  /** Those that it may make, and so make again if that failed. */
  readonly mayMake: ReadonlySet<string>;
  /** By address, the node group that it belongs to. */
  readonly pools: ReadonlyMap<string, string>;
}

/** A deploy takes care of what these warn of. */
function isMoot({ code, path }: Finding): boolean {
  return (
    ["live-size", "unfinished-deploy"].includes(code) || (code === "probable-rename" && path.startsWith("nodeGroups."))
  );
}

/** A plan takes a group that was replaced for deleted, but a deploy deletes it only at its end. */
function withSurvivors(plan: Plan, surviving: readonly string[]): Plan {
  const findings = plan.findings.filter(({ code, path }) => code !== "adopted-gone" || !surviving.includes(path));
  return { ...plan, findings, blocked: hasErrors(findings) };
}

/** What AWS lacks, and what has left both `holds` and the state, so that Terraform has nothing of it to delete. */
function goneOf({ resources }: Side, after: Side, { deployed, goneHeld = new Set() }: LiveFacts): Set<string> {
  // An unfinished deploy keeps what a retired group holds out of the state, until it deletes that.
  const imported = [...after.resources.values()].filter(({ lifecycle }) => lifecycle.importId !== undefined);
  const staying = new Set(imported.map(({ origin }) => keyOf(origin)));
  const stored = new Set(deployed.instances.map(({ address }) => address));
  const dropped = [...resources.values()].filter(
    (each) => heldIdOf(each) && !stored.has(each.address) && staying.has(keyOf(each.origin)),
  );
  return new Set([...goneHeld, ...dropped.map(({ address }) => address)]);
}

/** What was read of the cluster. Where it is `between` two specs, the record says too little to correct. */
export interface Observed {
  readonly facts: LiveFacts;
  readonly between?: "resumed" | "redirected";
}

/** The plan of a deploy, in which no node group's nodes go before they are drained. */
export function judgeDeploy(
  { from, reached, tried, surviving = [] }: Baselines,
  to: Cluster,
  observed: Observed | undefined,
  options: PlanOptions,
): Judgement {
  const after = sideOf(to);
  const { facts, between } = observed ?? {};
  const judge = (base: Cluster | undefined, inventory?: LiveFacts["inventory"]) => {
    const side = sideOf(base);
    const before = facts
      ? { ...side, resources: withoutGone(side.resources, after.resources, goneOf(side, after, facts)) }
      : side;
    const comparison = { ...compareSides(before, after, inventory), drainsFirst: true };
    return { comparison, ...judgedPlanOf(to, comparison, inventory?.findings ?? [], options) };
  };
  const live = from && facts && !between ? planLive(to, facts, { ...options, drainsFirst: true }) : undefined;
  const own = live ?? judge(from, from && facts?.inventory);
  // A deploy that goes on has met EKS's conditions already, and may have used them up.
  const conditions = from && between === "redirected" && facts?.conditions;
  const refusals = conditions ? to.report(versionConditions({ from, to }, conditions).findings) : [];
  const findings = [...own.plan.findings.filter((each) => !isMoot(each)), ...refusals];
  const second = reached && judge(reached, facts?.inventory);
  const others = [...tried, ...(live && from ? [from] : [])].map((base) => judge(base));
  const shown = [own, ...(second ? [second] : [])];
  // Nobody is shown the plans from what was only tried, so they excuse no loss of data.
  const unseen = others.flatMap(({ plan }) => plan.changes.filter(({ impact }) => impact !== "destructive"));
  const resources = [...shown.flatMap(({ plan }) => plan.changes), ...unseen].flatMap((change) => change.resources);
  const addresses = (...actions: string[]) =>
    new Set(resources.flatMap(({ address, action }) => (actions.includes(action) ? address : [])));
  const sides = [after, ...[...shown, ...others].map(({ comparison }) => comparison.before)];
  const ofGroups = sides
    .flatMap((side) => [...side.resources.values()])
    .filter(({ origin }) => launcherOf(origin) === "autoScaling");
  return {
    comparison: { ...own.comparison, to },
    plan: { ...own.plan, findings, blocked: hasErrors(findings) },
    effects: own.effects,
    drift: live?.drift ?? [],
    fromReached: second && withSurvivors(second.plan, surviving),
    mayLose: addresses("delete", "replace"),
    mayMake: addresses("create", "replace"),
    pools: new Map(ofGroups.map(({ address, origin }) => [address, origin.name])),
  };
}
