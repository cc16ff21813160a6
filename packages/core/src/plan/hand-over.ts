import { sameData } from "../data/compare.ts";
import type { Origin } from "../desired/origin.ts";
import { isHeld } from "../model/adopted.ts";
import { sameMarks } from "../model/adopted-pools.ts";
import type { Cluster, Pool } from "../model/cluster.ts";
import { inAutoScalingGroup, launchedByKarpenter } from "../model/pools/questions.ts";
import type { Comparison } from "./comparison.ts";
import { harmless, type Note, uncertain } from "./note.ts";
import { listOf } from "./wording.ts";

/** Whether this is the deploy that imports a running cluster. */
export function isHandOver(from: Cluster | undefined, to: Cluster | undefined): boolean {
  return to?.spec.adopted !== undefined && (!from || from.controlPlane.existing);
}

/** The things that a hand-over takes as they are. */
export function handedOver({ from, to, after }: Comparison): Origin[] {
  if (!to || !isHandOver(from, to)) return [];
  const imported = [...after.resources.values()].filter(({ lifecycle }) => lifecycle.importId !== undefined);
  return [
    ...imported.map(({ origin }) => origin),
    ...to.nodePools.filter(isHeld).map(({ kind, name }) => ({ kind, name })),
  ];
}

/** The edits to a held pool that may reach its nodes. */
function editsInPlace(pool: Pool): string[] {
  if (!inAutoScalingGroup(pool) && !launchedByKarpenter(pool)) return [];
  const { was } = pool.adoption ?? {};
  if (!was) return [];
  const record = inAutoScalingGroup(pool) ? pool.adoption?.record : undefined;
  const hasNewImage = Object.values(record?.otherTemplates ?? {}).some(({ newImage }) => newImage !== undefined);
  return [
    ...(sameMarks(was, pool.spec) ? [] : ["labels or taints"]),
    ...(sameData(was.image, pool.spec.image) && !hasNewImage ? [] : ["image"]),
    ...(inAutoScalingGroup(pool) && pool.version !== record?.version ? ["version"] : []),
  ];
}

/** A hand-over has no earlier spec to compare with, so only a pool's entry in `adopted` tells of an edit. */
function* earlyEdits({ from, to }: Comparison): Generator<Note> {
  const later = "so make that edit after the hand-over";
  for (const pool of to && isHandOver(from, to) ? to.pools : []) {
    const { kind, name, adoption } = pool;
    if (!adoption) continue;
    const edits = isHeld(pool) ? editsInPlace(pool) : adoption.fixedEdits;
    if (edits.length === 0) continue;
    const isLeft = !isHeld(pool) && !(launchedByKarpenter(pool) && adoption.record.name === name);
    const outcome = isLeft
      ? `leaves ${adoption.record.name} running with no owner`
      : "may replace its nodes as Keelson takes it over";
    yield { origin: { kind, name }, ...uncertain(`an edit to its ${listOf(edits)} ${outcome}, ${later}`) };
  }
}

export function handOverNotes(comparison: Comparison): Note[] {
  const early = [...earlyEdits(comparison)];
  const asItIs = handedOver(comparison).filter((origin) => !early.some((note) => sameData(note.origin, origin)));
  return [...early, ...asItIs.map((origin) => ({ origin, ...harmless("Keelson takes it over as it is") }))];
}
