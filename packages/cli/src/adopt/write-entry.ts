import type { Cluster } from "@keelson/core";
import { dig, type Fields, sameData } from "@keelson/core/internal";
import { loadAll } from "js-yaml";
import { writeSpec } from "../import/write-spec.ts";

const indentOf = (line: string) => line.search(/\S/);

/** The file and the line at which an adopted group's entry starts. */
export function placeOfEntry(cluster: Cluster, name: string): { file: string; line: number } {
  const at = cluster.at("adopted", "nodeGroups", name);
  const [{ file = "", line = 0 } = {}] = cluster.report([{ severity: "error", code: "", at, message: "", fix: "" }]);
  return { file, line };
}

function documentsOf(text: string): unknown[] {
  try {
    return loadAll(text);
  } catch {
    return [];
  }
}

/**
 * A file's text with another entry for the group. Undefined unless that changes nothing else and loses no comment.
 * @param old the entry as all of the spec's files give it, which this one must have whole
 */
export function withEntry(text: string, line: number, name: string, old: unknown, entry: Fields): string | undefined {
  // Each keeps its end, of which a file may have both kinds.
  const lines = text.split(/(?<=\n)/);
  const isKey = (each: string) => each.trim().replace(/["']/g, "").startsWith(`${name}:`);
  const first = lines.slice(0, line).map(isKey).lastIndexOf(true);
  const depth = indentOf(lines[first] ?? "");
  if (depth < 0) return undefined;
  const next = lines.findIndex((each, index) => index > first && indentOf(each) >= 0 && indentOf(each) <= depth);
  const block = lines.slice(first, next < 0 ? undefined : next);
  while (block.at(-1)?.trim() === "") block.pop();
  if (block.some((each) => /(^|\s)#/.test(each))) return undefined;

  const written = writeSpec({ adopted: { nodeGroups: { [name]: entry } } }, "").split("\n");
  const end = lines[first]?.endsWith("\r\n") ? "\r\n" : "\n";
  const own = written.filter((each) => indentOf(each) >= 4).map((each) => " ".repeat(depth) + each.slice(4) + end);
  const edited = [...lines.slice(0, first), ...own, ...lines.slice(first + block.length)].join("");
  const [before, after] = [documentsOf(text), documentsOf(edited)];
  const groups = before.map((each) => dig(each, "adopted", "nodeGroups")).find((each) => dig(each, name));
  if (!groups || !sameData(dig(groups, name), old)) return undefined;
  Object.assign(groups, { [name]: entry });
  return sameData(before, after) ? edited : undefined;
}
