import { AUTO_MODE_LIMITS } from "../../catalog/auto-mode.ts";
import { parseQuantity } from "../../kubernetes/quantity.ts";
import { launchableTypes } from "../../model/launchable-types.ts";
import { replicasOf } from "../../model/node-pool.ts";
import { type AnyNodePool, launchedByAutoMode, launchedByKarpenter } from "../../model/pools/questions.ts";
import { coversPool, nodesAllowed } from "./budget.ts";

/** A guess at one round: a new node is launched and joins, and an old one drains. */
const ROUND_MINUTES = 5;

type Budget = AnyNodePool["spec"]["disruption"]["budgets"][number];

export interface Pace {
  /** They follow "Karpenter replaces its nodes". */
  readonly words: string;
  readonly isGentle: boolean;
}

const fixedCount = (pool: AnyNodePool) => (launchedByKarpenter(pool) ? replicasOf(pool) : undefined);

/** Its fixed number, or as many of its smallest type as its limits allow. */
export function mostNodes(pool: AnyNodePool): number {
  const limit = (resource: string) => parseQuantity(pool.spec.limits[resource] ?? "") ?? Infinity;
  const replicas = fixedCount(pool);
  if (replicas !== undefined) return Math.min(replicas, limit("nodes"));
  const cpu = limit("cpu");
  const memory = limit("memory");
  const counts = launchableTypes(pool).map((type) => Math.min(cpu / type.cpu, memory / (type.memoryMiB * 2 ** 20)));
  return Math.floor(Math.min(limit("nodes"), counts.length > 0 ? Math.max(...counts) : Infinity));
}

/** The strictest budget that covers drift counts. One with a schedule holds only for a time. */
export function karpenterPace(before: AnyNodePool, after: AnyNodePool): Pace {
  // A static pool's new node is launched before the old one goes, and counts towards the limit.
  const replicas = fixedCount(after);
  const spare = replicas ? (parseQuantity(after.spec.limits.nodes ?? "") ?? Infinity) - replicas : Infinity;
  if (spare <= 0)
    return {
      words: `only as they expire, since limits.nodes leaves no room beside its ${replicas} replicas`,
      isGentle: true,
    };
  const most = mostNodes(before);
  const allowed = (budget: string) => nodesAllowed(budget, most === Infinity ? 100 : Math.max(1, most));
  const room: Budget[] = spare === Infinity ? [] : [{ nodes: String(spare) }];
  const [strictest] = [...after.spec.disruption.budgets, ...room]
    .filter(({ reasons, schedule }) => !schedule && (!reasons || reasons.includes("Drifted")))
    .map(({ nodes }) => nodes)
    .sort((a, b) => Number(coversPool(a, most)) - Number(coversPool(b, most)) || allowed(a) - allowed(b));

  if (strictest === undefined)
    return { words: "together, as no budget of the pool always limits drift", isGentle: false };
  if (allowed(strictest) === 0)
    return { words: "only as they expire, since a budget of 0 holds drift back", isGentle: true };
  if (coversPool(strictest, most)) {
    const bounded = replicas === undefined ? `the ${most} nodes that its limits allow` : `its ${most} replicas`;
    const all = most === Infinity ? "every node" : bounded;
    return { words: `together, as its budget of ${strictest} covers ${all}, or nearly`, isGentle: false };
  }
  // A node keeps the grace period that it was launched with.
  const grace = before.spec.terminationGracePeriod;
  if (grace) return { words: `a few at a time, but PodDisruptionBudgets hold for only ${grace}`, isGentle: false };
  const rounds = `${strictest} at a time in rounds of about ${ROUND_MINUTES} minutes`;
  const forced = launchedByAutoMode(after) ? `, and forces a drain after ${AUTO_MODE_LIMITS.graceHours}h` : "";
  return { words: `within its disruption budgets, ${rounds}${forced}`, isGentle: true };
}
