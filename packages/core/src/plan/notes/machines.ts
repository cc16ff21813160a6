import { gained, kept } from "../../data/pairs.ts";
import { type Ec2Pool, ec2Pools, possibleTypes } from "../../model/pools/questions.ts";
import type { Edit } from "../comparison.ts";
import { type Consequence, type Note, uncertain } from "../note.ts";
import { listOf } from "../wording.ts";
import { hardwareLosses } from "./hardware.ts";

function platformsOf(pool: Ec2Pool): string[] {
  const architectures = [...new Set(possibleTypes(pool)?.map(({ arch }) => arch))];
  return (architectures.length > 0 ? architectures : [pool.arch ?? "amd64"]).map((arch) => `${pool.os}/${arch}`);
}

function* consequences(before: Ec2Pool, after: Ec2Pool): Generator<Consequence> {
  const had = platformsOf(before);
  const has = platformsOf(after);
  const added = gained(had, has);
  if (added.length > 0)
    yield uncertain(`it launches ${listOf(added)} nodes, for which its pods' images may not be built`);
  if (after.diskGiB < before.diskGiB) yield uncertain("its pods' images and files may not fit its smaller disk");
  yield* hardwareLosses(before, after);
  const groups = gained(after.spec.securityGroups, before.spec.securityGroups);
  if (groups.length > 0) yield uncertain(`its pods lose any connection that only ${listOf(groups)} allowed`);
  if (before.spec.metadataHopLimit > 1 && after.spec.metadataHopLimit === 1)
    yield uncertain("any pods that use the node's role lose their AWS credentials");
}

/** What pods may miss on a pool's new nodes. No manifest tells whether they will. */
export function* machineNotes({ from, to }: Edit): Generator<Note> {
  for (const { before, after } of kept(ec2Pools(from), ec2Pools(to))) {
    if (before.kind !== after.kind || before.external || after.external) continue;
    const origin = { kind: after.kind, name: after.name };
    for (const consequence of consequences(before, after)) yield { origin, ...consequence };
  }
}
