import type { Labels } from "../kubernetes/pod.ts";
import { formatTaint, type Taint } from "../kubernetes/taints.ts";

/** The source of a pattern that matches either value of `flagValues`. */
export const FLAG_VALUE = "[\\w./=:,-]*";

/** Labels and taints as the kubelet's `--node-labels` and `--register-with-taints` take them. */
export function flagValues(marks: { readonly labels: Labels; readonly taints: readonly Taint[] }): {
  labels: string;
  taints: string;
} {
  const pairs = Object.entries(marks.labels).map(([key, value]) => `${key}=${value}`);
  return { labels: pairs.join(), taints: marks.taints.map(formatTaint).join() };
}
