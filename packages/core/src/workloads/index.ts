export { type Amounts, formatAmount, requestsOf } from "./amounts.ts";
export { podDisruptionBudgetFinder } from "./budgets.ts";
export { WorkloadCollector } from "./collector.ts";
export { describePools, type PoolDescription } from "./describe-pools.ts";
export { effectOnWorkloads, type WorkloadEffects } from "./effect.ts";
export { Explainer } from "./explainer.ts";
export { labelReasons, type Needs, needsOf, reasonsAgainst } from "./fit.ts";
export { type GroupMembers, hasTellingLabels, heldSelfManaged } from "./held-pool-finder.ts";
export { workloadKinds } from "./kinds.ts";
export { type NodeKind, nodeRequirements } from "./node-kinds.ts";
export {
  asResubmitted,
  type Inventory,
  type Setting,
  titleOf,
  type Workload,
  type WorkloadPodSpec,
} from "./objects.ts";
export { isFargateNode, PoolFinder } from "./pool-finder.ts";
export { listSkipped, type SkippedObject } from "./skipped.ts";
export { whyNowhere } from "./summarize.ts";
