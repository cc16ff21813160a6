import type { BareFinding, Path } from "../findings.ts";
import { CEILINGS, LIMITS } from "./limits.ts";
import { readingFinding } from "./reading-kinds.ts";
import { childOf, isFields, scalarText } from "./tree.ts";

const entriesOf = (map: unknown): unknown[] =>
  isFields(map) ? Object.values(map).filter((each) => each !== null) : [];

function countNamespaces(spec: unknown): number {
  const counts = entriesOf(childOf(spec, "tenants")).map((tenant) => [childOf(tenant, "namespaces")].flat().length);
  return counts.reduce((sum, count) => sum + count, 0);
}

/** Whether the spec has accepted that commands may take more time and memory than is promised. */
function liftsLimits(spec: unknown): boolean {
  const codes = [childOf(spec, "silence")].flat().map(scalarText);
  return codes.includes("many-entries") || codes.includes("cluster-too-large");
}

/** Refuses a merged spec for its counts, before the schema and the rules spend anything on it. */
export function excessiveCount(spec: unknown): { path: Path; finding: BareFinding } | undefined {
  if (liftsLimits(spec)) return undefined;
  const counts = [
    ["tenants", "namespaces of tenants", countNamespaces(spec), LIMITS.namespaces],
    ["nodePools", "Karpenter pools", entriesOf(childOf(spec, "nodePools")).length, LIMITS.nodePools],
    ["autoPools", "Auto Mode pools", entriesOf(childOf(spec, "autoPools")).length, LIMITS.nodePools],
    ...Object.entries(CEILINGS).map(
      ([section, most]) => [section, `entries in ${section}`, entriesOf(childOf(spec, section)).length, most] as const,
    ),
  ] as const;
  const excess = counts.find(([, , count, most]) => count > most);
  if (!excess) return undefined;
  const [section, things, count, most] = excess;
  const message = `the spec has ${count} ${things}, and Keelson takes at most ${most}`;
  const fix = "Divide them among several clusters. If commands may take more than 512 MB, add many-entries to silence.";
  return { path: [section], finding: readingFinding("limit-exceeded", message, fix) };
}
