import { FLAG_VALUE } from "./marks.ts";
import type { RewriteStep } from "./rewrite.ts";

// A list of labels or taints follows its flag, or the name of a script's variable. Its plain items are replaced, and
// those that the script computes stay.

/** What one of the kubelet's two flags has. */
export interface FlagList {
  readonly flag: string;
  readonly variable?: string;
  /** The keys of the items that stay. */
  readonly computed: readonly string[];
  /** The plain items that it is to have. */
  readonly value: string;
}

const PLAIN = /(?:[\w./-]+[=:][\w.:-]*)?/.source;
/** RE2 cannot count, so parentheses nest three deep. */
const EXPANSION = /\$\w|\$\{[^{}]*\}|\$\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|`[^`]*`/.source;
const COMPUTED_VALUE = `(?:[\\w.:"'-]|${EXPANSION})*`;
/** Lazy, so that the quote which closes an empty list is not taken to open it. */
const OPENING_QUOTE = /((?:\\?["'])??)/.source;
const END = /((?:"'|\\""|\\?["'])?(?:[\s;]|\\\r?\n|$))/.source;

const CHECKED = { mustMatch: true, skipsComments: true };

const anyOf = (keys: readonly string[]) => `(?:${keys.join("|").replaceAll(".", "\\.")})[=:]`;

/**
 * The step that leaves only some items in a list.
 * @param start what comes before the list, in two groups
 * @param item what stays, which a list has at most `count` times
 */
function keeping(start: string, item: string, count: number): RewriteStep {
  const groups = Array.from({ length: count }, (_, index) =>
    index === 0 ? `(?:${PLAIN},)*(${item})` : `(?:(?:,${PLAIN})*(,${item}))?`,
  );
  const items = `(?:${count > 0 ? `${groups.join("")}|` : ""}${PLAIN})(?:,${PLAIN})*`;
  const by = [1, "=", 2, ...groups.map((_, index) => index + 3), count + 3];
  return { pattern: new RegExp(start + items + END), by, ...CHECKED };
}

/** @param head what comes before the list, in two groups */
function filling(head: string, { computed, value }: FlagList): RewriteStep[] {
  if (value === "") return [];
  const beside = { pattern: new RegExp(`${head}(${anyOf(computed)})`), by: [1, 2, `${value},`, 3] };
  return [...(computed.length > 0 ? [beside] : []), { pattern: new RegExp(head + END), by: [1, 2, value, 3] }];
}

/**
 * The plain items go in the variable, or with none in every such flag. A flag with a space gets `=`, or it would take
 * the next word once it is empty.
 */
export function listSteps(list: FlagList): RewriteStep[] {
  const { variable, computed } = list;
  const name = `--${list.flag}`;
  const item = anyOf(computed) + COMPUTED_VALUE;
  const inFlags = (kept: string, count: number) => ({
    ...keeping(`(${name})(?:=| +)${OPENING_QUOTE}`, kept, count),
    refuses: new RegExp(name),
  });
  if (variable === undefined) return [inFlags(item, computed.length), ...filling(`(${name}=)${OPENING_QUOTE}`, list)];

  const reference = `["']*\\$\\{?${variable}\\b\\}?["']*`;
  const inVariable = keeping(`\\b(${variable})=${OPENING_QUOTE}`, item, computed.length);
  return [
    { pattern: new RegExp(`(${name}[^\\n]*${reference})`), by: [1], ...CHECKED },
    inFlags(computed.length > 0 ? `(?:${reference}|${item})` : reference, computed.length + 1),
    { ...inVariable, refuses: new RegExp(`\\b${variable}\\+?=`) },
    ...filling(`\\b(${variable}=)${OPENING_QUOTE}`, list),
  ];
}

/** A line that the script's owner has added for Keelson, in shell or PowerShell. The script must still read it. */
export function markedLineSteps(variable: string, value: string): RewriteStep[] {
  const line = new RegExp(`(\\n[ \\t]*(?:export +|\\$)?${variable} *= *["'])${FLAG_VALUE}(["'])`);
  const use = new RegExp(`(\\$\\{?${variable}\\b[^ =]|\\$${variable} +[^ =]|export +${variable}\\b)`);
  return [
    { pattern: line, by: [1, value, 2], refuses: new RegExp(`\\b${variable} *\\+?=`), ...CHECKED },
    { pattern: use, by: [1], ...CHECKED },
  ];
}
