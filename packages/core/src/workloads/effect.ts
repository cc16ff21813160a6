import { remember } from "../data/remember.ts";
import type { Origin } from "../desired/origin.ts";
import type { FindingKind, Place, UntracedFinding } from "../findings.ts";
import { type Action, type Impact, worstImpact } from "../impact.ts";
import { HOSTNAME_LABEL, NODE_GROUP_LABEL } from "../kubernetes/keys.ts";
import { NODE_NAME_KEY, podRequirements, type ValueSet } from "../kubernetes/requirements.ts";
import type { Cluster } from "../model/cluster.ts";
import { POOL_LABEL } from "../model/labels.ts";
import { isPoolKind, launcherOf } from "../model/pools/questions.ts";
import { type StallingBudget, stallingBudgets } from "./budgets.ts";
import { Explainer } from "./explainer.ts";
import { STALLING_BUDGET, STRANDED_WORKLOAD, WORKLOAD_WITHOUT_POOL } from "./kinds.ts";
import { type Inventory, titleOf, type Workload } from "./objects.ts";
import { sizeFindings } from "./plan-size.ts";
import { whyNowhere } from "./summarize.ts";
import { withNoneSuspended } from "./suspension.ts";

const EFFECTS = ["stranded", "moved", "restarted"] as const;

export interface WorkloadEffect {
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
  /** `moved`: it loses a pool, and has another. `restarted`: it keeps its pools, but their nodes are replaced. */
  readonly effect: (typeof EFFECTS)[number];
  /** What its running pods see. With `none` they stay until something else restarts them. */
  readonly impact: Impact;
  /** The pools concerned: where it runs, if a live cluster has told, and otherwise where it may. */
  readonly from: readonly string[];
  /** The pools that can take it afterwards. */
  readonly to: readonly string[];
  readonly reason: string;
  /** Admission's reason, if it is stranded because its pods are refused. */
  readonly refusal?: string;
}

export interface WorkloadEffects {
  /** Worst first. */
  readonly workloads: readonly WorkloadEffect[];
  readonly budgets: readonly StallingBudget[];
  readonly findings: readonly UntracedFinding[];
}

/** What this needs of a plan's change. */
interface PoolChange extends Origin {
  readonly action: Action;
  readonly impact: Impact;
}

type Outcome = Omit<WorkloadEffect, "kind" | "namespace" | "name">;

const namespacesOf = (cluster?: Cluster) => new Set(cluster?.tenants.flatMap((tenant) => tenant.namespaces));

/** Whether each way in which it can be placed names values of one of these keys. */
function isPinnedBy({ pod }: Workload, keys: readonly string[]): boolean {
  const names = (set?: ValueSet) => set !== undefined && !set.complement && !set.absent;
  return podRequirements(pod.spec).every((term) => keys.some((key) => names(term.get(key))));
}

function workloadFinding({ code, severity }: FindingKind, at: Place, message: string, fix: string): UntracedFinding {
  return { code, severity, at, message, fix };
}

interface Past {
  /** The pools that could take a workload before the change. */
  readonly could: readonly string[];
  /** The same, or those that it had before its tenant was suspended. */
  readonly ran: readonly string[];
}

/** All are worked out first, so that a large cluster's two sides are never explained at once. */
function pastsOf(before: Cluster, { workloads, settings }: Inventory): Map<Workload, Past> {
  const listOnce = remember(
    (pools: readonly string[]) => pools.join(),
    (pools) => pools,
  );
  const homesIn = (cluster: Cluster, asked: readonly Workload[]) => {
    const explainer = new Explainer(cluster, settings);
    return new Map(asked.map((workload) => [workload, listOnce(explainer.homes(workload).pools)]));
  };
  const homes = homesIn(before, workloads);
  const homeless = workloads.filter((workload) => homes.get(workload)?.length === 0 && !workload.runsOn);
  const isAnySuspended = before.tenants.some(({ suspended }) => suspended);
  const former = isAnySuspended ? homesIn(withNoneSuspended(before), homeless) : undefined;
  return new Map([...homes].map(([workload, could]) => [workload, { could, ran: former?.get(workload) ?? could }]));
}

/** What a planned change does to these workloads. `before` is absent for a new cluster. */
export function effectOnWorkloads(
  before: Cluster | undefined,
  after: Cluster,
  changes: readonly PoolChange[],
  inventory: Inventory,
): WorkloadEffects {
  const pasts = before && pastsOf(before, inventory);
  const later = new Explainer(after, inventory.settings);
  const namespacesBefore = namespacesOf(before);
  const namespacesAfter = namespacesOf(after);
  const poolsAfter = new Map(after.pools.map((pool) => [pool.name, pool]));
  const impacts = new Map<string, Impact>();
  for (const change of changes.filter(({ kind }) => isPoolKind(kind))) {
    impacts.set(change.name, worstImpact([change, { impact: impacts.get(change.name) ?? "none" }]));
  }
  const renamed = new Set(
    changes
      .filter((change) => launcherOf(change) === "autoScaling" && change.action === "replace")
      .map(({ name }) => name),
  );
  const impactOn = (pools: readonly string[]) =>
    worstImpact(pools.map((pool) => ({ impact: impacts.get(pool) ?? "none" })));
  const placeOf = (pools: readonly string[]) =>
    pools.flatMap((pool) => poolsAfter.get(pool) ?? [])[0]?.at() ?? after.at();
  const findings: UntracedFinding[] = [];

  const outcomeFor = (workload: Workload): Outcome | undefined => {
    const { could = [], ran = [] } = pasts?.get(workload) ?? {};
    const from = workload.runsOn?.length ? workload.runsOn : ran;
    if (namespacesBefore.has(workload.namespace) && !namespacesAfter.has(workload.namespace)) {
      return { effect: "stranded", impact: "destructive", from, to: [], reason: "its namespace is deleted" };
    }
    const losesNodes = Boolean(workload.runsOn?.length) && impactOn(from) !== "none";
    const losesGroup = could.length > 0 && could.every((pool) => renamed.has(pool));
    if (
      (losesNodes && isPinnedBy(workload, [HOSTNAME_LABEL, NODE_NAME_KEY])) ||
      (losesGroup && isPinnedBy(workload, [NODE_GROUP_LABEL]))
    ) {
      const reason = `it asks for a node or an AWS group by a name that its replacement will not have; ask for ${POOL_LABEL} instead`;
      return { effect: "stranded", impact: impactOn(from), from, to: [], reason };
    }
    const { pools: to, reasons } = later.homes(workload, from);
    const removed = from.filter((pool) => !poolsAfter.has(pool));
    if (to.length === 0) {
      const explanation = later.explain(workload);
      // A DaemonSet follows its nodes, and has nothing left to do once they are gone.
      if (workload.kind === "DaemonSet" && explanation.admitted && removed.length === from.length) return undefined;
      const reason =
        removed.length > 0
          ? `${removed.join(", ")} is removed, and ${whyNowhere(explanation, from)}`
          : whyNowhere(explanation, from);
      const refusal = explanation.admitted ? {} : { refusal: explanation.reasons[0]?.message };
      if (could.length > 0 || impactOn(from) !== "none")
        return { effect: "stranded", impact: impactOn(from), from, to, reason, ...refusal };
      const message = `${titleOf(workload)} has nowhere to run, with or without this change: ${reason}`;
      findings.push(workloadFinding(WORKLOAD_WITHOUT_POOL, after.at(), message, "See why with keelson explain."));
      return undefined;
    }

    const kept = new Set(to);
    const impact = impactOn(from);
    const lost = from.filter((pool) => !kept.has(pool) && (could.includes(pool) || impacts.has(pool)));
    if (lost.length > 0) {
      const why = (pool: string) => reasons.find((each) => each.pool === pool)?.message ?? "it is removed";
      return {
        effect: "moved",
        impact,
        from: lost,
        to,
        reason: lost.map((pool) => `${pool}: ${why(pool)}`).join("; "),
      };
    }
    const replaced = from.filter((pool) => impactOn([pool]) !== "none");
    const reason = `nodes of ${replaced.join(", ")} are replaced or removed`;
    return replaced.length > 0 ? { effect: "restarted", impact, from: replaced, to, reason } : undefined;
  };

  const workloads: WorkloadEffect[] = [];
  const evicted = new Set<Workload>();
  for (const workload of inventory.workloads) {
    const outcome = outcomeFor(workload);
    if (!outcome) continue;
    const { kind, namespace, name } = workload;
    workloads.push({ kind, namespace, name, ...outcome });
    if (kind !== "DaemonSet" && outcome.impact !== "none" && outcome.impact !== "destructive") evicted.add(workload);
    if (outcome.effect !== "stranded") continue;
    const fix = "Keep a pool that can take it, or change or remove the workload first.";
    findings.push(
      workloadFinding(
        STRANDED_WORKLOAD,
        placeOf(outcome.from),
        `this strands ${titleOf(workload)}: ${outcome.reason}`,
        fix,
      ),
    );
  }

  const budgets = stallingBudgets(inventory, evicted);
  for (const { namespace, name, workloads: held, reason } of budgets) {
    const message = `the PodDisruptionBudget ${namespace}/${name} would stall the eviction of ${held.join(", ")}: ${reason}`;
    findings.push(
      workloadFinding(STALLING_BUDGET, after.at(), message, "Add a replica, or let the budget allow one disruption."),
    );
  }
  return {
    workloads: workloads.sort((a, b) => EFFECTS.indexOf(a.effect) - EFFECTS.indexOf(b.effect)),
    budgets,
    findings: [...findings, ...sizeFindings(after, inventory, workloads)],
  };
}
