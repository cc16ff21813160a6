import type { PoolSpec } from "../spec/schema/pool.ts";

// An adopted pool is held as it was found, until an edit that it cannot take in place makes it an ordinary pool.

export interface PoolRecord {
  readonly name: string;
  readonly was: object;
  readonly uncarried: readonly string[];
}

/** What `adopted` says of a pool, beside what the spec says now. */
export interface Adoption<Spec = PoolSpec, Found = PoolRecord> {
  readonly record: Found;
  /** Absent if the record's own copy does not fit the schema, which a rule reports. */
  readonly was?: Spec;
  /** The edited fields that cannot change in place. With none, the pool is held. */
  readonly fixedEdits: readonly string[];
  /** Why this pool cannot take an edit that others of its kind take in place. It follows "as". */
  readonly obstacle?: string;
  /** How to clear that, unless another edit moves the pool all the same. */
  readonly wayInPlace?: string;
}

interface MayBeAdopted {
  readonly external: boolean;
  readonly adoption?: { readonly record: PoolRecord; readonly fixedEdits: readonly string[] };
}

/** Whether it is adopted, and still has its own name, role and template. */
export function isHeld(pool: MayBeAdopted | undefined): boolean {
  return pool?.adoption?.fixedEdits.length === 0;
}

/** Whether someone else made it, so that its nodes lack Keelson's label and a Fargate profile lacks Keelson's selector. */
export function isMadeElsewhere(pool: MayBeAdopted): boolean {
  return pool.external || isHeld(pool);
}

/** What AWS or Karpenter calls a pool that was made elsewhere. */
export function liveName(pool: MayBeAdopted & { readonly name: string }): string {
  return isHeld(pool) ? (pool.adoption?.record.name ?? pool.name) : pool.name;
}
