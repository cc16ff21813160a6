import type { FindingKind } from "../findings.ts";

export const UNKNOWN_WORKLOAD_FIELD = {
  code: "unknown-workload-field",
  severity: "warning",
  summary: "A workload has a field that Kubernetes does not know there.",
} as const;

export const NOT_A_MANIFEST = {
  code: "not-a-manifest",
  severity: "error",
  summary: "A file of workloads is a template or a patch, and must be rendered first.",
} as const;

export const UNJUDGED_OBJECT = {
  code: "unjudged-object",
  severity: "warning",
  summary: "An operator's object, a chart's values or a kustomization bears on pods, and was not judged.",
} as const;

export const MANY_WORKLOADS = {
  code: "many-workloads",
  severity: "warning",
  summary: "The workloads are so many, for their files or their cluster, that a command may take more than 512 MB.",
} as const;

export const STRANDED_WORKLOAD = {
  code: "stranded-workload",
  severity: "error",
  summary: "After the change, a workload has nowhere to run.",
} as const;

export const WORKLOAD_WITHOUT_POOL = {
  code: "workload-without-pool",
  severity: "warning",
  summary: "A workload has nowhere to run, before the change as well as after it.",
} as const;

export const STALLING_BUDGET = {
  code: "stalling-budget",
  severity: "warning",
  summary: "A PodDisruptionBudget would let none of the pods that the change moves be evicted.",
} as const;

/** What `--workloads` can find. */
export const workloadKinds: readonly FindingKind[] = [
  UNKNOWN_WORKLOAD_FIELD,
  NOT_A_MANIFEST,
  UNJUDGED_OBJECT,
  MANY_WORKLOADS,
  STRANDED_WORKLOAD,
  WORKLOAD_WITHOUT_POOL,
  STALLING_BUDGET,
];
