import type * as z from "zod";
import type { Fields } from "../data/maps.ts";
import { nearest, quote } from "../data/suggest.ts";
import type { BareFinding, Finding, Path } from "../findings.ts";
import { ENTRIES_OF, LIMITS } from "./limits.ts";
import type { SourceDocument } from "./read-documents.ts";
import { readingFinding } from "./reading-kinds.ts";
import { childSchema, type Shape, shapeOf } from "./shape.ts";
import { childOf, isFields } from "./tree.ts";
import { Written } from "./written.ts";

const FREE: Shape = { kind: "free" };
const INVISIBLE_EDGE = /^[\u00A0\u200B\u2060\uFEFF]|[\u00A0\u200B\u2060\uFEFF]$/;
const LOOKALIKE_EDGE = /^[\u00A0\u200B\u2060\uFEFF\u2018\u2019\u201C-\u201E]|[\u00A0\u200B\u2060\uFEFF]$/;
/** JSON writes no character as more than six, so a key of this length is within the limit. */
const SHORT_KEY = (LIMITS.keyLength - 2) / 6;
/** A suggestion is a search of the base's entries, so many of them would not be linear. */
const MOST_SUGGESTIONS = 20;
/** By section and field: what is allowed once the last item of a limit is commented out. */
const UNLIMITED = new Map([
  ["access namespaces", "the policies hold in the whole cluster"],
  ["controlPlane publicCidrs", "the whole internet may connect"],
  ["fargateProfiles namespaces", "every namespace, or all of its tenant's, may use the profile"],
  ["tenants instanceFamilies", "the team may use any family"],
  ["tenants capacity", "the team may use any capacity type"],
  ["tenants maxCpu", "the team may use any number of CPUs"],
]);

/**
 * Lays a document over its base, which is `undefined` for the first. Maps merge, lists and scalars replace, and `null`
 * removes. The schema tells what an empty value means: an empty section is absent, but an empty entry is there.
 */
export function overlay(base: unknown, document: SourceDocument, schema: z.ZodType, findings: Finding[]): unknown {
  const path: (string | number)[] = [];

  /** Warnings stop first, so that they cannot crowd out an error. */
  function report(at: Path, cause: BareFinding, on: "key" | "value"): void {
    const most = cause.severity === "error" ? 2 * LIMITS.schemaFindings : LIMITS.schemaFindings;
    if (findings.length < most) findings.push(document.finding(at, cause, on));
  }

  function lay(under: unknown, value: unknown, shape: Shape): unknown {
    if (Array.isArray(value)) {
      // Some tools cannot tell an empty map from an empty list.
      if (value.length === 0 && (shape.kind === "fields" || shape.kind === "entries")) return lay(under, {}, shape);
      if (shape.kind !== "list" && shape.kind !== "free") return value;
      if (shape.kind === "list" && !checkLength(value.length)) return [];
      const item = shape.kind === "list" ? shapeOf(shape.item) : shape;
      return value.map((entry, index) => descend(index, undefined, entry ?? null, item));
    }
    if (shape.kind === "list" && isFields(value) && Object.keys(value).length === 0) return [];
    if (isFields(value) && isVerbatim(shape)) return layVerbatim(isFields(under) ? under : {}, value, shape);
    if (isFields(value)) return layMap(isFields(under) ? under : {}, value, shape);
    if (isVerbatim(shape)) return value instanceof Written ? verbatimScalar(value, path.at(-1)) : value;
    if (shape.kind === "free") return value instanceof Written ? freeScalar(value, path.at(-1)) : value;
    if (typeof value !== "string") return value;
    checkLookalikes(value, "value");
    if (shape.kind === "flag" && /^(true|yes|on|false|no|off)$/i.test(value)) return /^(true|yes|on)$/i.test(value);
    return shape.kind === "number" && /^\d+$/.test(value) ? Number(value) : value;
  }

  function descend(step: string | number, under: unknown, value: unknown, shape: Shape): unknown {
    path.push(step);
    if (typeof step === "string") checkKey(step);
    const result = lay(under, value, shape);
    path.pop();
    return result;
  }

  function layMap(under: Fields, map: Fields, shape: Shape): Fields {
    if (shape.kind !== "fields" && shape.kind !== "entries" && shape.kind !== "free") return map;
    const result = { ...under };
    // The controllers are entries with fixed names.
    const holdsEntries = shape.kind === "entries" || (path.length === 1 && path[0] === "controllers");
    for (const key of Object.keys(map)) {
      if (path.length === 0 && (key === "$schema" || key.startsWith("x-"))) continue;
      const value = map[key];
      const inherited = childOf(under, key);
      const child = childSchema(shape, key);
      const childShape = child ? shapeOf(child) : FREE;
      if (value !== null && value !== undefined) result[key] = descend(key, inherited, value, childShape);
      else if (value === null && inherited !== undefined) delete result[key];
      else if (!child) result[key] = inherited ?? null;
      else if (!holdsEntries) checkEmptyLimit(key, value === undefined && inherited === undefined);
      else if (value === null) warnNothingToRemove(key, under);
      else result[key] = descend(key, inherited, childShape.kind === "text" ? "" : {}, childShape);
    }
    if (shape.kind === "entries") checkLength(Object.keys(result).length);
    return result;
  }

  /**
   * In a patch, `null` takes back what a base wrote there. Where the base wrote nothing, or `null` too, it stays, and
   * removes Keelson's own value. So an empty key, whose lines may only be commented out, must not count as one.
   */
  function layVerbatim(under: Fields, map: Fields, shape: Shape): Fields {
    const result = { ...under };
    for (const [key, value] of Object.entries(map)) {
      const inherited = childOf(under, key);
      if (value === null && inherited !== undefined && inherited !== null) delete result[key];
      else if (value !== undefined) result[key] = descend(key, inherited, value, shape);
    }
    return result;
  }

  /** False if it is refused. No node starts with a pool's list that long, and a team's must not hold up the rules. */
  function checkLength(count: number): boolean {
    const name = String(path.at(-1));
    const most = ENTRIES_OF.get(name) ?? LIMITS.collection;
    if (count <= most) return true;
    const isOfMachines = path.length > 2 && ["nodeGroups", "nodePools", "autoPools"].includes(String(path[0]));
    if (name === "tags" || isOfMachines) {
      const message = `${name} has ${count} entries, and Keelson takes at most ${most}`;
      report([...path], readingFinding("limit-exceeded", message, "Write fewer."), "key");
      return false;
    }
    const message = `${name} has ${count} entries, and past ${most} a command may be slow, or take more than 512 MB`;
    const fix = "Write fewer. If commands have the time and the memory, silence this.";
    report([...path], readingFinding("many-entries", message, fix), "key");
    return true;
  }

  function checkEmptyLimit(key: string, isLeftEmpty: boolean): void {
    const allowed = isLeftEmpty && UNLIMITED.get(`${path[0]} ${key}`);
    if (!allowed) return;
    const message = `${key} is empty, which is the same as leaving it out: ${allowed}`;
    const cause = readingFinding("empty-limit", message, "Give it a value, or remove the line if that is meant.");
    report([...path, key], cause, "key");
  }

  function warnNothingToRemove(key: string, under: Fields): void {
    const meant = findings.length < MOST_SUGGESTIONS ? nearest(key, Object.keys(under)) : undefined;
    const message = `null removes ${quote(key)}, but no base file has it`;
    const fix = meant ? `Did you mean ${quote(meant)}?` : "Remove the line. To have an entry with defaults, write {}.";
    report([...path, key], readingFinding("nothing-to-remove", message, fix), "key");
  }

  function checkKey(key: string): void {
    checkLookalikes(key, "key");
    if (key.length <= SHORT_KEY || JSON.stringify(key).length <= LIMITS.keyLength) return;
    const message = `this key has ${key.length} characters, more than the API server reads`;
    report([...path], readingFinding("limit-exceeded", message, "Shorten it."), "key");
  }

  function checkLookalikes(text: string, on: "key" | "value"): void {
    if (!LOOKALIKE_EDGE.test(text)) return;
    const cause = INVISIBLE_EDGE.test(text)
      ? readingFinding("lookalike-character", `this ${on} starts or ends with an invisible character`, "Type it again.")
      : readingFinding("lookalike-character", "curly quotes are not quotes to YAML", 'Use straight ones: ".');
    report([...path], cause, on);
  }

  return lay(base, document.value, shapeOf(schema));
}

const isVerbatim = (shape: Shape): boolean => shape.kind === "free" && shape.isVerbatim === true;

/** A number that would be written otherwise, such as 1.10 or 007, is text. A file's mode is octal, as to kubectl. */
function verbatimScalar({ text, value }: Written, key: Path[number] | undefined): unknown {
  if (typeof value === "boolean") return value;
  if (/^(mode|defaultMode)$/.test(String(key)) && /^0[0-7]+$/.test(text)) return Number.parseInt(text, 8);
  return String(value) === text && Number.isFinite(value) ? value : text;
}

/** No schema says whether text is meant, so keep the text where the number would lose what matters in an id or version. */
function freeScalar({ text, value }: Written, key: Path[number] | undefined): unknown {
  if (typeof value === "boolean") return value;
  const isExact = Number.isFinite(value) && Math.abs(value) <= Number.MAX_SAFE_INTEGER && !/^0\d/.test(text);
  return isExact && !/(version|tag)$/i.test(String(key)) ? value : text;
}
