import { liveName } from "../../model/adopted.ts";
import type { Pool } from "../../model/cluster.ts";
import { awsGroupCount } from "../../model/node-group.ts";
import { replicasOf } from "../../model/node-pool.ts";
import { inAutoScalingGroup, launchedByKarpenter, runsOnFargate } from "../../model/pools/questions.ts";
import { rollsAdoptedGroup } from "../aws/predict.ts";
import type { Edit } from "../comparison.ts";
import { keepsItsRoom } from "../kubernetes/static-pools.ts";
import { shrinkage } from "../notes/pools.ts";
import type { Change, Step } from "../result.ts";
import { successionsOf } from "../successions.ts";
import { keyOf } from "../things.ts";
import { listOf } from "../wording.ts";
import type { Commands } from "./commands.ts";

function spareName(name: string, taken: ReadonlySet<string>): string {
  for (let number = 2; ; number++) {
    const spare = `${name.replace(/-\d+$/, "").slice(0, 58)}-${number}`;
    if (!taken.has(spare)) return spare;
  }
}

const isAl2 = (pool: Pool | undefined) =>
  (inAutoScalingGroup(pool) || launchedByKarpenter(pool)) && pool.family === "al2";

/** What only an adopted pool may have, and so a pool of another name cannot. */
function lackedBySpare(pool: Pool | undefined): string {
  const lacked = [
    ...(isAl2(pool) ? ["a family other than al2"] : []),
    ...(launchedByKarpenter(pool) && replicasOf(pool) !== undefined ? ["no fixed number of nodes"] : []),
  ];
  return lacked.length > 0 ? `, but with ${listOf(lacked)}` : "";
}

function byWayOfAnother(old: Pool, spare: string, isSystem: boolean, commands: Commands, unlike = ""): Step[] {
  const home = isSystem ? `, and set system.pool to ${spare}` : "";
  return [
    {
      action: "edit",
      summary: `Leave ${old.name} as it was. Add ${spare} with the new settings${unlike}${home}. Deploy and sync.`,
    },
    { action: "drain", summary: `Move the pods off ${old.name}.`, command: commands.keelson("drain", old.name) },
    { action: "edit", summary: `Remove ${old.name}, and follow that edit's plan.` },
  ];
}

/** Karpenter evicts from all of a deleted NodePool's nodes together, and only PodDisruptionBudgets slow it. */
function byOverlap(old: Pool): Step[] {
  return [
    { action: "edit", summary: `Give each workload on ${old.name} two replicas or more, and a PodDisruptionBudget.` },
    {
      action: "sync",
      summary: `Follow the steps, which delete NodePool ${liveName(old)} only once the new nodes are Ready.`,
    },
  ];
}

/** Finds the steps that reach a disruptive change's end while PodDisruptionBudgets hold. */
export function safeWayFinder(edit: Edit, commands: Commands): (change: Change) => Step[] {
  const { from, to } = edit;
  const heirs = new Map(successionsOf(edit).map(({ old, heir }) => [old, heir.name]));
  const [had, has] = [from, to].map(({ pools }) => new Map(pools.map((pool) => [keyOf(pool), pool])));
  const taken = new Set([...from.pools, ...to.pools].map(({ name }) => name));
  return (change) => {
    const before = had?.get(keyOf(change));
    const after = has?.get(keyOf(change));
    if (!before || change.impact !== "disruptive") return [];
    if (
      after &&
      after.zones.length > before.zones.length &&
      change.fields.every((field) => field.startsWith("network."))
    )
      return [
        { action: "edit", summary: `Keep ${before.name} where it is: set its zones to [${before.zones.join(", ")}].` },
      ];
    // Draining a Fargate profile only recycles its pods, which land on it again.
    if (runsOnFargate(before)) return [];
    const { name } = before;
    const drain = (summary: string, ...flags: string[]): Step[] => [
      { action: "drain", summary: `Before the edit, ${summary}.`, command: commands.keelson("drain", name, ...flags) },
    ];
    // Until its heir exists, a drain has nowhere to move the pods to.
    const heir = heirs.get(before);
    if (heir) {
      const isHome = before === from.systemPool && heir === to.systemPool?.name;
      return byWayOfAnother(before, heir === name ? spareName(name, taken) : heir, isHome, commands);
    }
    if (change.action === "delete") return drain(`move the pods off ${name}`);
    if (change.action === "update" && inAutoScalingGroup(before) && inAutoScalingGroup(after)) {
      const terminated = shrinkage(before, after);
      const count = terminated === "some" ? "N" : String(terminated * awsGroupCount(before));
      if (terminated !== 0)
        return drain("empty the nodes that are to go, and remove them as it says", "--nodes", count);
      if (edit.resources.some((diff) => diff.origin.name === name && rollsAdoptedGroup(diff))) {
        const summary = `Apply this edit with keelson deploy, which drains each old node of ${name} within budgets.`;
        return [{ action: "deploy", summary, command: commands.keelson("deploy") }];
      }
    }
    const isRenamed = launchedByKarpenter(before) && launchedByKarpenter(after) && liveName(before) !== liveName(after);
    // Karpenter overrides PodDisruptionBudgets at the end of a grace period.
    if (isRenamed && keepsItsRoom(before, after) && !before.spec.terminationGracePeriod) return byOverlap(before);
    if (change.action === "replace" && inAutoScalingGroup(after) && isAl2(after)) {
      const summary = `Apply this edit with keelson deploy, which makes the new group first and drains ${name} within budgets.`;
      return [{ action: "deploy", summary, command: commands.keelson("deploy") }];
    }
    return byWayOfAnother(before, spareName(name, taken), before === from.systemPool, commands, lackedBySpare(after));
  };
}
