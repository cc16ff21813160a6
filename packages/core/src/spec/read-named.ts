import { remember } from "../data/remember.ts";
import { decode } from "./decode.ts";
import { LIMITS } from "./limits.ts";
import { type ReadDocuments, readDocuments } from "./read-documents.ts";
import type { AliasBudget } from "./yaml/build-values.ts";

/** Together these bound what is kept. */
const LARGEST_KEPT = 64 * 1024;
const MOST_KEPT = 32;

interface NamedFile {
  readonly content: string | Uint8Array;
  readonly file: string;
  readonly mostMarks: number;
}

const readAlone = remember(
  ({ content, file, mostMarks }: NamedFile) => JSON.stringify([file, mostMarks, decode(content)]),
  ({ content, file, mostMarks }) => {
    const budget = { bytes: LIMITS.aliasBytes };
    const read = readDocuments(content, file, budget, mostMarks);
    return { read, aliasBytes: LIMITS.aliasBytes - budget.bytes };
  },
  MOST_KEPT,
);

/** `readDocuments` for a file that a spec names. The clusters of a fleet name the same few, which are parsed once. */
export function readNamed(
  content: string | Uint8Array,
  file: string,
  budget: AliasBudget,
  mostMarks: number,
): ReadDocuments {
  const kept = content.length <= LARGEST_KEPT ? readAlone({ content, file, mostMarks }) : undefined;
  // Findings go to the caller, so they are never shared.
  if (!kept || kept.read.findings.length > 0 || kept.aliasBytes > budget.bytes)
    return readDocuments(content, file, budget, mostMarks);
  budget.bytes -= kept.aliasBytes;
  return kept.read;
}
