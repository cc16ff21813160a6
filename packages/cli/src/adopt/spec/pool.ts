import type { Cluster } from "@keelson/core";
import { type Fields, POOL_KINDS, TENANT_LABEL } from "@keelson/core/internal";
import type { Ledger } from "./ledger.ts";

export type PoolSection = "nodeGroups" | "nodePools" | "autoPools" | "fargateProfiles";

/** A pool on its way into the spec. */
export interface FoundPool {
  readonly section: PoolSection;
  readonly name: string;
  readonly spec: Fields;
  /** Its entry in `adopted`, less `was`. Absent for a pool that stays `external`. */
  readonly record?: Fields;
  /** The security groups of its nodes, for each way in which it launches them. */
  readonly securityGroups?: readonly (readonly string[])[];
  /** How fit it is for system pods. The lowest wins. */
  readonly rank?: number;
}

type Attached = Cluster["pools"][number];

/** The pool of the attached spec that describes this one, and the name that it takes. */
export function nameFor(
  ledger: Ledger,
  section: PoolSection,
  liveName: string,
  labels: Readonly<Record<string, string>> = {},
): { name: string; attached?: Attached } {
  const external =
    ledger.base?.pools.filter((pool) => pool.external && POOL_KINDS[pool.kind].section === section) ?? [];
  const free = external.filter(({ name }) => !ledger.matched.has(name));
  const stem = liveName.replace(/-?\d{18}[0-9a-f]{8}$/, "");
  const byLabels = (pool: Attached) =>
    Object.keys(pool.labels).length > 0 && Object.entries(pool.labels).every(([key, value]) => labels[key] === value);
  const attached = free.find(({ name }) => name === liveName || name === stem) ?? free.find(byLabels);
  if (!attached) return { name: ledger.poolName(liveName) };
  ledger.matched.add(attached.name);
  return { name: attached.name, attached };
}

/** Its labels and taints. Keelson writes a tenant's from `tenant`, which stays as the attached spec has it. */
export function marksOf(
  labels: Record<string, string>,
  taints: readonly string[],
  attached: { readonly spec: Partial<Pick<Attached["spec"], "tenant" | "silence">> } | undefined,
): Fields {
  const { tenant, silence } = attached?.spec ?? {};
  const isTenants = (key: string) => tenant !== undefined && key === TENANT_LABEL;
  return {
    labels: Object.fromEntries(Object.entries(labels).filter(([key]) => !isTenants(key))),
    taints: taints.filter((taint) => !isTenants(taint.split(/[=:]/)[0] ?? "")),
    tenant,
    silence,
  };
}
