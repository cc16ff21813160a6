import { stableJson } from "../../data/json.ts";
import { dig } from "../../data/maps.ts";
import { gained, kept } from "../../data/pairs.ts";
import { amiSelectorOf } from "../../desired/kubernetes/karpenter-node-class.ts";
import type { UntracedFinding } from "../../findings.ts";
import { type NodePool, ownAmiSelector } from "../../model/node-pool.ts";
import type { Edit } from "../comparison.ts";
import { planFinding } from "../kinds.ts";
import { type Note, uncertain } from "../note.ts";
import { listOf } from "../wording.ts";

// An adopted class may select its AMIs by name, tags, parameter or several ids, none of which `image` can say.

const pathOf = ({ adoption }: NodePool) => [
  "adopted",
  "nodeClasses",
  adoption?.record.nodeClass ?? "",
  "amiSelectorTerms",
];

function termsOf({ from, to }: Edit, before: NodePool, after: NodePool): { had: string[]; has: string[] } {
  return { had: amiSelectorOf(from, before).map(stableJson), has: amiSelectorOf(to, after).map(stableJson) };
}

/** Karpenter takes the newest AMI that any term matches, so one term more or fewer may drift every node. */
export function selectorChanges(edit: Edit, before: NodePool, after: NodePool): boolean {
  if (!ownAmiSelector(before) && !ownAmiSelector(after)) return false;
  const { had, has } = termsOf(edit, before, after);
  return gained(had, has).length > 0 || gained(has, had).length > 0;
}

/** For an upgrade or a rollback of a pool that has a selector of its own afterwards. */
export function* keptSelectorFindings(edit: Edit, before: NodePool, after: NodePool): Generator<UntracedFinding> {
  const { from, to } = edit;
  const { had, has } = termsOf(edit, before, after);
  const stayed = has.filter((term) => had.includes(term));
  if (stayed.length === 0) return;
  const areIds = amiSelectorOf(to, after).every((term) => dig(term, "id"));
  const unless = areIds ? "" : ` until that matches an AMI for ${to.version}`;
  yield planFinding("pinned-on-upgrade", {
    at: to.at(...pathOf(after)),
    message: `Karpenter pool ${after.name} still selects its AMIs by ${listOf(stayed)}, so its kubelet stays at ${from.version}${unless}`,
    fix: `Edit ${pathOf(after).join(".")} to select AMIs that were built for ${to.version}. That reaches every NodePool that uses the class.`,
  });
}

export function* discardedSelectorNotes(edit: Edit): Generator<Note> {
  for (const { before, after } of kept(edit.from.nodePools, edit.to.nodePools)) {
    const isDiscarded = ownAmiSelector(before) && !after.external && !after.foundImageTerms;
    if (!isDiscarded || !selectorChanges(edit, before, after)) continue;
    const { had, has } = termsOf(edit, before, after);
    const way = `to keep its own AMIs, take this edit back and edit ${pathOf(before).join(".")}`;
    yield {
      origin: { kind: after.kind, name: after.name },
      ...uncertain(
        `its own AMI selector ${listOf(had)} is discarded for ${listOf(has)}, so its new nodes may lack what those AMIs have; ${way}`,
      ),
    };
  }
}
