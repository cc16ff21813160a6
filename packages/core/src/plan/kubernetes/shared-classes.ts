import { sameData } from "../../data/compare.ts";
import { dig, ownValue } from "../../data/maps.ts";
import { sortedSet } from "../../data/order.ts";
import { otherUsersOf } from "../../desired/kubernetes/karpenter-adopted.ts";
import type { Edit } from "../comparison.ts";
import { type Note, uncertain } from "../note.ts";
import { listOf } from "../wording.ts";
import type { ObjectDiff } from "./diff-objects.ts";

const nodePools = (names: readonly string[]) => `${names.length > 1 ? "NodePools" : "NodePool"} ${listOf(names)}`;

/** Those that `adopted` names on either side, and any pool that was held with the class and is external now. */
function knownUsers({ from, to }: Edit, nodeClass: string): string[] {
  const released = to.nodePools
    .filter(({ external }) => external)
    .flatMap(({ name }) => ownValue(to.spec.adopted?.nodePools, name) ?? [])
    .filter((record) => record.nodeClass === nodeClass);
  return sortedSet([
    ...otherUsersOf(from, nodeClass),
    ...otherUsersOf(to, nodeClass),
    ...released.map(({ name }) => name),
  ]);
}

function warningOf(edit: Edit, { name, after }: ObjectDiff): string | undefined {
  const what = `EC2NodeClass ${name} ${after ? "changes" : "is deleted"}`;
  const outcome = after ? "Karpenter may replace the nodes there too" : "no more nodes can be launched there";
  const known = knownUsers(edit, name);
  if (known.length > 0) return `${what} under ${nodePools(known)}, which Keelson does not hold, so ${outcome}`;
  const external = edit.to.nodePools.filter((pool) => pool.external).map((pool) => pool.name);
  if (edit.to.spec.adopted?.sharedNodeClasses || external.length === 0) return undefined;
  const way = "list each class's other NodePools in adopted.sharedNodeClasses, or set that to {} if there are none";
  return `${what}, and the external ${nodePools(external)} may use it, in which case ${outcome}; ${way}`;
}

/** What an edit to an adopted class does to NodePools that Keelson does not write. */
export function* sharedClassNotes(edit: Edit): Generator<Note> {
  for (const diff of edit.objects) {
    const { kind, name, origin, before, after } = diff;
    const isAdopted = kind === "EC2NodeClass" && ownValue(edit.from.spec.adopted?.nodeClasses, name);
    if (!isAdopted || !before || sameData(dig(before, "spec"), dig(after, "spec"))) continue;
    const warning = warningOf(edit, diff);
    if (warning) yield { origin, ...uncertain(warning) };
  }
}
