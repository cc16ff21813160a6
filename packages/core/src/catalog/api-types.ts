import { once } from "../data/remember.ts";
import { API_KIND_ROWS, API_TYPE_ROWS, type NEWEST_API } from "./api-rows.ts";

/** What gives the API server a kind's fields. */
export type ApiProgram = keyof typeof NEWEST_API;

/** A type in the notation of api-rows.ts, with the first and the last minor to have it, where those are known. */
export interface ApiType {
  readonly type: string;
  readonly since?: string;
  readonly until?: string;
}

export interface ApiField extends ApiType {
  readonly isRequired: boolean;
}

export interface ApiKind extends ApiType {
  readonly apiVersion: string;
  readonly kind: string;
  readonly program: ApiProgram;
}

const wordsOf = (rows: string) =>
  rows
    .trim()
    .split("\n")
    .map((row) => row.split(" "));

function spanned(type: string, span = ""): ApiType {
  const [since, until] = span.split("..");
  return { type, since: since || undefined, until: until || undefined };
}

export const apiKinds: () => readonly ApiKind[] = once(() =>
  wordsOf(API_KIND_ROWS).map(([apiVersion = "", kind = "", program, cell = ""]) => {
    const [type = "", span] = cell.split("@");
    return { apiVersion, kind, program: program as ApiProgram, ...spanned(type, span) };
  }),
);

function fieldOf(cell: string): [string, ApiField] {
  const [, name = "", mark, type = "text", span] = /^([^!:@]+)(!)?(?::([^@]+))?(?:@(.+))?$/.exec(cell) ?? [];
  return [name, { isRequired: mark !== undefined, ...spanned(type, span) }];
}

/** The fields of each named type. */
export const apiTypes: () => ReadonlyMap<string, ReadonlyMap<string, ApiField>> = once(
  () => new Map(wordsOf(API_TYPE_ROWS).map(([name = "", ...cells]) => [name, new Map(cells.map(fieldOf))])),
);
