import type { Cluster } from "../../model/cluster.ts";
import type { Deployed } from "../record/read.ts";
import { recordName, recordText } from "../record/write.ts";
import type { Journal } from "./journal.ts";
import type { Judgement } from "./judgement.ts";
import { type Books, doomedGroups, park } from "./parking.ts";
import { MAIN_APPLY, rollsIn } from "./steps.ts";
import { doesSomething, isGroup, type PlannedChange, type StoredState } from "./terraform-json.ts";

export const isSameSpec = (a: Cluster, b: Cluster): boolean => recordText(a) === recordText(b);

export const goesTo = (journal: Journal, to: Cluster): boolean => journal.to === recordText(to);

/** The journal with which a run goes to `to`. What an earlier run did counts only if that went to the same spec. */
export function journalFor(
  earlier: Journal | undefined,
  { finished, started }: Pick<Deployed, "finished" | "started">,
  from: Cluster | undefined,
  to: Cluster,
): Journal {
  const ends = { from: from && recordText(from), to: recordText(to) };
  const fresh = { ...ends, abandoned: [], done: [], parked: [], retired: [], touched: [], rolling: [] };
  if (!earlier) return { ...fresh, abandoned: started ? [recordText(started.cluster)] : [] };
  const applied = (started ?? finished)?.cluster;
  const isUndisturbed = !applied || [ends.from, ends.to].includes(recordText(applied));
  if (earlier.to === ends.to && earlier.from === ends.from && isUndisturbed) return earlier;
  const passed = [earlier.from, earlier.to, applied && recordText(applied), ...earlier.abandoned];
  const abandoned = passed.flatMap((text) =>
    text === undefined || text === ends.from || text === ends.to ? [] : text,
  );
  return { ...earlier, ...ends, abandoned: [...new Set(abandoned)], planned: undefined, done: [] };
}

/** What a run writes before its first step: the groups that Terraform would end are parked. */
export function openBooks(
  state: StoredState,
  earlier: Journal,
  changes: readonly PlannedChange[],
  { pools, comparison, plan }: Judgement,
  { hasPods, isInstalled }: { readonly hasPods: boolean; readonly isInstalled: boolean },
): Books {
  const planned = earlier.planned ?? plan.steps.map(({ action, summary, task }) => ({ action, summary, task }));
  const journal = { ...earlier, planned, installs: earlier.installs || !isInstalled };
  if (!hasPods) return { state, journal };
  const doomed = doomedGroups(changes, journal.retired).map(({ address }) => address);
  const stays = (address: string) => comparison.after.resources.has(address) && !doomed.includes(address);
  const rolls = rollsIn(changes);
  const rolling = [...new Set([...journal.rolling, ...rolls])].filter(stays);
  const record = `terraform_data.${recordName(comparison.to, "started")}`;
  const isUnapplied = changes.some((each) => each.address === record && doesSomething(each));
  const lacksGroup = changes.some((each) => isGroup(each) && each.change.actions.includes("create"));
  // Another deploy, or a person, has undone what this one did.
  const isUndone = journal.done.includes(MAIN_APPLY) && (isUnapplied || lacksGroup || doomed.length + rolls.length > 0);
  const done = isUndone ? [] : journal.done;
  const parked = park({ state, journal }, changes, (address) => pools.get(address));
  return { ...parked, journal: { ...parked.journal, rolling, done } };
}
