import { NEWEST_API } from "../../catalog/api-rows.ts";
import { type ApiField, type ApiKind, type ApiProgram, type ApiType, apiTypes } from "../../catalog/api-types.ts";
import { compareChartVersions } from "../../catalog/controllers.ts";
import { dig, type Fields, isMap, ownValue } from "../../data/maps.ts";
import { nearest, quote } from "../../data/suggest.ts";
import type { BareFinding, Path } from "../../findings.ts";
import { matching } from "./formats.ts";
import { flag, formatted, integer, long, numberOrText, oneOf, quantity, text } from "./scalars.ts";
import { type ApiFinding, type ApiShape, list, map, missing, mustBe, Reading } from "./shape.ts";

// An object against the fields and types that its kind declares. Server-side apply refuses a field that is not declared
// and a list that repeats a key, whatever validation the client asks for.

/** What takes an object. */
export interface Server {
  /** The minor of each program. Absent where the spec does not say. */
  readonly versions: Readonly<Partial<Record<ApiProgram, string>>>;
  /** Otherwise an unknown field is dropped. */
  readonly appliesServerSide: boolean;
}

const PROGRAMS: Readonly<Record<ApiProgram, { readonly title: string; readonly field: string }>> = {
  kubernetes: { title: "Kubernetes", field: "version" },
  karpenter: { title: "Karpenter", field: "controllers.karpenter.version" },
  argocd: { title: "Argo CD", field: "gitops.argoCdVersion" },
};

const anything: ApiShape<unknown> = (value) => value;
const isBase64 = (written: string) => {
  const joined = written.replace(/[\r\n]/g, "");
  return joined.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(joined);
};

const SCALARS: Readonly<Record<string, ApiShape<unknown>>> = {
  any: anything,
  object: map(anything),
  text,
  flag,
  quantity,
  int: integer(),
  long: long(),
  intOrText: numberOrText(integer(), text),
  longOrText: numberOrText(long(), text),
  number: (value, path, reading) => (typeof value === "number" ? value : reading.fail(mustBe("a number", value, path))),
  bytes: formatted({ test: isBase64, rule: "base64", fix: () => "Encode it, as `base64` does." }),
  time: formatted(matching(/^\d{4}-\d\d-\d\dT[\d:.]+(Z|[-+][\d:]+)$/, 64, "a time such as 2027-03-27T09:00:00Z")),
};

/** The version of a kind's program, if the table has all of its fields. */
export function knownVersion({ versions }: Server, program: ApiProgram): string | undefined {
  const version = versions[program];
  return version && compareChartVersions(version, NEWEST_API[program]) <= 0 ? version : undefined;
}

export function isIn(version: string | undefined, { since, until }: ApiType): boolean {
  if (version === undefined) return true;
  return compareChartVersions(since ?? version, version) <= 0 && compareChartVersions(version, until ?? version) <= 0;
}

export function apiFinding(isCertain: boolean, path: Path, message: string, fix: string): ApiFinding {
  const finding: BareFinding = { severity: isCertain ? "error" : "warning", code: "invalid-value", message, fix };
  return { path, finding, on: "key" };
}

/** For most choices, empty text asks for the default. */
const isUnset = (value: unknown, { type }: ApiField) => value === null || (value === "" && type.startsWith("("));

/** What tells an item of a list from the others. The server fills in a port's protocol first. */
function identityOf(item: unknown, keys: string): string {
  if (keys === "=") return JSON.stringify(item);
  const written = (key: string) => dig(item, key) ?? (key === "protocol" ? "TCP" : "");
  return keys.replace(/\w+/g, (key) => ` ${key} ${JSON.stringify(written(key))}`).trim();
}

class Declared {
  readonly reading = new Reading("all");
  readonly #known: string | undefined;

  constructor(
    private readonly program: ApiProgram,
    private readonly server: Server,
  ) {
    this.#known = knownVersion(server, program);
  }

  shape(type: string): ApiShape<unknown> {
    const [, keys, item] = /^\[(.*?)\](.+)$/.exec(type) ?? [];
    if (item) return this.#list(keys ?? "", this.shape(item));
    if (type.startsWith("{}")) return map(this.shape(type.slice(2)));
    // Another release may have more choices.
    if (type.startsWith("(")) return this.#known ? oneOf(...type.slice(1, -1).split("|")) : text;
    return ownValue(SCALARS, type) ?? ((value, path) => this.#struct(type, value ?? {}, path));
  }

  #list(keys: string, item: ApiShape<unknown>): ApiShape<unknown> {
    return (value, path, reading) => {
      const seen = new Set<string>();
      for (const [index, each] of keys && Array.isArray(value) ? value.entries() : []) {
        const identity = identityOf(each, keys);
        if (seen.has(identity)) {
          const message = `an earlier item has ${identity} too, which server-side apply refuses`;
          reading.note(apiFinding(this.server.appliesServerSide, [...path, index], message, "Keep one of them."));
        }
        seen.add(identity);
      }
      return list(item)(value, path, reading);
    };
  }

  #struct(type: string, value: unknown, path: Path): unknown {
    const { reading } = this;
    if (!isMap(value)) return map(anything)(value, path, reading);
    const fields = apiTypes().get(type) ?? new Map<string, ApiField>();
    for (const [key, item] of Object.entries(value)) {
      const field = fields.get(key);
      if (item === undefined) continue;
      if (!field || !isIn(this.server.versions[this.program], field)) reading.note(this.#unknown(key, fields, path));
      else if (!isUnset(item, field)) this.shape(field.type)(item, [...path, key], reading);
    }
    if (this.#known) this.#require(fields, value, path);
    return value;
  }

  #require(fields: ReadonlyMap<string, ApiField>, value: Fields, path: Path): void {
    for (const [key, { isRequired }] of fields)
      if (isRequired && (value[key] ?? null) === null) this.reading.note(missing(key, path));
  }

  #unknown(key: string, fields: ReadonlyMap<string, ApiField>, path: Path): ApiFinding {
    const { title, field } = PROGRAMS[this.program];
    const { appliesServerSide } = this.server;
    const lacks = `${title} ${this.#known ?? NEWEST_API[this.program]} has no field ${quote(key)} here`;
    const outcome = appliesServerSide ? "the sync fails" : "it is dropped";
    const message = this.#known ? `${lacks}, so ${outcome}` : `${lacks}, and unless the cluster's has, ${outcome}`;
    const { since, until } = fields.get(key) ?? {};
    const meant = nearest(key, [...fields.keys()]);
    let fix = meant ? `Did you mean ${quote(meant)}?` : "Check its spelling and its indentation.";
    if (until) fix = "Remove it.";
    else if (since) fix = `Remove it, or first raise ${field} to ${since}.`;
    return apiFinding(appliesServerSide && this.#known !== undefined, [...path, key], message, fix);
  }
}

export function declaredFindings(manifest: object, { program, type }: ApiKind, server: Server): ApiFinding[] {
  const declared = new Declared(program, server);
  declared.shape(type)(manifest, [], declared.reading);
  return declared.reading.findings;
}
