import { pairsByName } from "../../data/pairs.ts";
import type { Edit } from "../comparison.ts";
import { type Note, uncertain } from "../note.ts";

const UNTESTED = "it gets a Node that EKS did not make, and Keelson cannot tell what EKS does to it";

export function* shownNodeNotes({ from, to }: Edit): Generator<Note> {
  for (const { before, after } of pairsByName(from.fargateProfiles, to.fargateProfiles))
    if (after?.spec.showAsNode && !before?.spec.showAsNode)
      yield { origin: { kind: after.kind, name: after.name }, ...uncertain(UNTESTED) };
}
