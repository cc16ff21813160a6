import { nearest } from "../data/suggest.ts";
import type { Place, RuleFinding } from "../findings.ts";
import { cronError } from "../kubernetes/cron.ts";
import { parseQuantity } from "../kubernetes/quantity.ts";
import { launchableTypes } from "../model/launchable-types.ts";
import type { AnyNodePool } from "../model/pools/questions.ts";
import { parseDuration } from "./go-values.ts";
import { allOwnNodePools } from "./machines.ts";
import { error, type Rule, warning } from "./rule.ts";

/** The NodePool CRD's bound. */
const MOST_BUDGETS = 50;
const LIMITED_RESOURCES = ["cpu", "memory", "nodes", "pods", "ephemeral-storage"];

function* budgetFindings(pool: AnyNodePool): Generator<RuleFinding> {
  const { budgets } = pool.spec.disruption;
  if (budgets.length === 0 || budgets.length > MOST_BUDGETS) {
    yield {
      at: pool.at("disruption", "budgets"),
      message: `the pool has ${budgets.length} budgets, and needs from 1 to ${MOST_BUDGETS}`,
      fix: "To let any number of nodes go at once, write one with `nodes: 100%`.",
    };
  }
  for (const [index, { schedule, duration, reasons }] of budgets.entries()) {
    const at = (field: string): Place => pool.at("disruption", "budgets", index, field);
    const invalid = schedule === undefined ? undefined : cronError(schedule);
    if (invalid) yield { at: at("schedule"), message: invalid, fix: 'Write it in UTC, such as "0 9 * * mon-fri".' };
    if ((schedule === undefined) !== (duration === undefined)) {
      const [has, lacks] = schedule === undefined ? ["duration", "schedule"] : ["schedule", "duration"];
      yield { at: at(has), message: `a budget with a ${has} needs a ${lacks}`, fix: "Set both, or neither." };
    }
    if (reasons?.length === 0) {
      yield { at: at("reasons"), message: "the budget has no reason to apply", fix: "Leave reasons out for all." };
    }
  }
}

/** The CRD takes any length, and Karpenter then fails to read the NodePool, and with it the list of all of them. */
function* overlongTimes({ spec, at }: AnyNodePool): Generator<RuleFinding> {
  const times = [
    { path: ["expireAfter"], time: spec.expireAfter },
    { path: ["terminationGracePeriod"], time: spec.terminationGracePeriod },
    { path: ["disruption", "consolidateAfter"], time: spec.disruption.consolidateAfter },
  ];
  for (const { path, time = "Never" } of times) {
    if (time === "Never" || parseDuration(time) !== undefined) continue;
    yield {
      at: at(...path),
      message: "Karpenter cannot read a time of over 292 years",
      fix: "Remove it, or shorten it.",
    };
  }
}

const invalidDisruption = error(
  "invalid-disruption",
  "A Karpenter pool's budgets or expiry cannot work.",
  function* (cluster) {
    for (const pool of allOwnNodePools(cluster)) {
      yield* budgetFindings(pool);
      yield* overlongTimes(pool);
      if (!/^(0+[smh])+$/.test(pool.spec.expireAfter)) continue;
      yield {
        at: pool.at("expireAfter"),
        message: "each node would expire as soon as it was launched",
        fix: "For nodes that never expire, write Never.",
      };
    }
  },
);

/** Karpenter takes any key, and one that no node has leaves the pool unbounded. */
const unknownLimit = error("unknown-limit", "A Karpenter pool limits a resource that nodes lack.", function* (cluster) {
  for (const pool of allOwnNodePools(cluster)) {
    for (const key of Object.keys(pool.spec.limits)) {
      const plain = key.replace(/^(requests|limits)\./, "");
      const isResource = LIMITED_RESOURCES.includes(plain) || /^hugepages-|^[a-z0-9.-]+\.[a-z]+\/[\w.-]+$/.test(plain);
      if (isResource && plain === key) continue;
      const slipFor = /^gpus?$/i.test(plain) ? "nvidia.com/gpu" : nearest(plain, LIMITED_RESOURCES);
      const meant = isResource ? plain : slipFor;
      yield {
        at: pool.at("limits", key),
        message: `nodes have no resource ${key}, so this would limit nothing`,
        fix: meant
          ? `Did you mean ${meant}?`
          : `Use ${LIMITED_RESOURCES.join(", ")}, or a name such as nvidia.com/gpu.`,
      };
    }
  }
});

const limitBelowOneNode = warning(
  "limit-below-one-node",
  "A Karpenter pool's limit is less than its smallest node.",
  function* (cluster) {
    for (const pool of allOwnNodePools(cluster)) {
      const types = launchableTypes(pool);
      if (types.length === 0 || pool.instanceTypes.length < pool.spec.instanceTypes.length) continue;
      for (const resource of ["cpu", "memory"]) {
        const limit = parseQuantity(pool.spec.limits[resource] ?? "");
        // Zero is how a pool is paused. A node has somewhat less memory than its instance.
        if (!limit || types.some((type) => (resource === "cpu" ? type.cpu : 0.9 * type.memoryMiB * 2 ** 20) <= limit)) {
          continue;
        }
        yield {
          at: pool.at("limits", resource),
          message: `every instance type of the pool has more ${resource} than this, so it can launch nothing`,
          fix:
            resource === "cpu" ? "Raise the limit." : "Raise the limit, and check its unit: 100 is bytes, not 100Gi.",
        };
      }
    }
  },
);

export const karpenterRules: readonly Rule[] = [invalidDisruption, unknownLimit, limitBelowOneNode];
