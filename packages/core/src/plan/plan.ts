import { type Finding, hasErrors, type UntracedFinding } from "../findings.ts";
import { worstImpact } from "../impact.ts";
import type { Cluster } from "../model/cluster.ts";
import { adoptionFindings } from "./adoption.ts";
import { autoModeFindings } from "./auto-mode.ts";
import { type Changes, changesOf } from "./changes.ts";
import { agentFindings } from "./checks/agents.ts";
import { capacityFindings } from "./checks/capacity.ts";
import { controlPlaneFindings } from "./checks/control-plane.ts";
import { consentsFor, destructionFindings, tearsDown } from "./checks/destruction.ts";
import { flagOrderFindings } from "./checks/flag-order.ts";
import { leavingFindings } from "./checks/leaving.ts";
import { liveSizeFindings } from "./checks/live-size.ts";
import { renameFindings } from "./checks/renames.ts";
import { stillInUseFindings } from "./checks/still-in-use.ts";
import { terraformFindings } from "./checks/terraform.ts";
import { twoRollFindings } from "./checks/two-rolls.ts";
import { upgradeFindings, versionsOnTheWay } from "./checks/upgrade.ts";
import { cniFindings } from "./cni.ts";
import { type Comparison, compareSides, type Edit, isEdit, movesState, sideOf } from "./comparison.ts";
import { takeOverFindings } from "./external.ts";
import { keepWhileSmall } from "./keep-while-small.ts";
import { orderFindings, orderingOf } from "./order.ts";
import type { Change, Order, Plan, PlanOptions } from "./result.ts";
import { type Commands, commandsFor } from "./steps/commands.ts";
import { editSteps, upgradeSteps } from "./steps/edit.ts";
import { creationSteps, teardownSteps } from "./steps/lifetime.ts";
import { safeWayFinder } from "./steps/safe-way.ts";
import { type TaskStep, withoutTask } from "./steps/task.ts";
import { keyOf } from "./things.ts";

/** What `parseCluster` returns. */
interface ParsedSide {
  readonly cluster?: Cluster;
  readonly findings: readonly Finding[];
}

interface Course {
  readonly order: Order;
  readonly changes: readonly Change[];
  readonly steps: readonly TaskStep[];
  readonly untraced: readonly UntracedFinding[];
}

function courseOfEdit(edit: Edit, { changes, emptied }: Changes, commands: Commands): Course {
  const ordering = orderingOf(edit, edit.resources.length > 0 || movesState(edit));
  const checks = [
    controlPlaneFindings,
    upgradeFindings,
    terraformFindings,
    stillInUseFindings,
    cniFindings,
    autoModeFindings,
    capacityFindings,
    agentFindings,
    leavingFindings,
    liveSizeFindings,
    renameFindings,
    adoptionFindings,
    takeOverFindings,
    flagOrderFindings,
  ];
  const untraced = [
    ...checks.flatMap((check) => [...check(edit, changes)]),
    ...orderFindings(ordering),
    ...twoRollFindings(edit, ordering),
  ];
  const versions = versionsOnTheWay(edit);
  const wayForward = versions.length > 1 ? upgradeSteps(versions, commands) : [];
  const safeWayOf = safeWayFinder(edit, commands);
  return {
    order: ordering.order,
    changes: changes.map((change) => ({ ...change, safeWay: emptied?.has(keyOf(change)) ? safeWayOf(change) : [] })),
    steps: hasErrors(untraced) ? wayForward : editSteps(edit, ordering, commands),
    untraced,
  };
}

/** For a cluster that is made, or lost, or both. */
function courseOfLifetime({ from, to }: Comparison, changes: readonly Change[], commands: Commands): Course {
  const steps = [...(from ? teardownSteps(from) : []), ...(to ? creationSteps(to, commands) : [])];
  return { order: from ? "destroy" : "deploy-then-sync", changes, steps, untraced: [] };
}

export interface TaskPlan extends Plan {
  readonly steps: readonly TaskStep[];
}

export function withoutTasks(plan: TaskPlan): Plan {
  return { ...plan, steps: plan.steps.map(withoutTask) };
}

/** The plan for a comparison of which `cluster` is a side, the new one if there are two. */
export function planOf(cluster: Cluster, comparison: Comparison, found: Changes, options: PlanOptions): TaskPlan {
  const commands = commandsFor(cluster, options.spec);
  const { order, changes, steps, untraced } =
    isEdit(comparison) && !tearsDown(comparison)
      ? courseOfEdit(comparison, found, commands)
      : courseOfLifetime(comparison, found.changes, commands);

  const allowed = new Set(options.allowDestroy);
  const missing = consentsFor(comparison, changes).filter((key) => !allowed.has(key));
  const refusals = [...destructionFindings(comparison, changes, missing)];
  const findings = cluster.report(
    [...refusals, ...untraced].sort((a, b) => Number(b.severity === "error") - Number(a.severity === "error")),
  );
  return {
    cluster: cluster.name,
    impact: worstImpact(changes),
    blocked: hasErrors(findings),
    order,
    changes,
    steps: refusals.length > 0 ? [] : steps,
    findings,
  };
}

const deployedSide = keepWhileSmall(sideOf);

const isParseResult = (side: Cluster | ParsedSide): side is ParsedSide => "findings" in side;

/** A side with errors has no cluster, which must not pass for one that is new or deleted. */
function unplanned(cluster: Cluster | undefined, invalid: readonly ParsedSide[]): Plan {
  const findings = invalid.flatMap((side) => side.findings.filter(({ severity }) => severity === "error"));
  const name = cluster?.name ?? "";
  return { cluster: name, impact: "disruptive", blocked: true, order: "none", changes: [], steps: [], findings };
}

/**
 * What happens to nodes and pods when a cluster that was deployed and synced as `from` is taken to `to`.
 * Leave out `from` for a new cluster, and `to` for one that is deleted. It needs no credentials and no network.
 *
 * Pass what `parseCluster` returns, and a spec with errors gives a blocked plan that has them as its findings.
 */
export function plan(
  from: Cluster | ParsedSide | undefined,
  to: Cluster | ParsedSide | undefined,
  options: PlanOptions = {},
): Plan {
  const [before, after] = [from, to].map((side) => (side && isParseResult(side) ? side.cluster : side));
  const cluster = after ?? before;
  const invalid = [to, from].flatMap((side) => (side && isParseResult(side) && !side.cluster ? side : []));
  if (invalid.length > 0) return unplanned(cluster, invalid);
  if (!cluster) throw new TypeError("plan needs a cluster to go from or to. A spec with an error finding has none.");
  const comparison = compareSides(before ? deployedSide(before) : sideOf(before), sideOf(after));
  return withoutTasks(planOf(cluster, comparison, changesOf(comparison), options));
}
