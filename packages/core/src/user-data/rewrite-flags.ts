import type { UserDataFlags, UserDataForm } from "../spec/schema/adopted-user-data.ts";
import { FLAG_VALUE, flagValues } from "./marks.ts";
import type { NodeMarks, RewriteStep } from "./rewrite.ts";
import { type FlagList, listSteps, markedLineSteps } from "./rewrite-lists.ts";
import { OWN_PART, ownPart } from "./rewrite-own-part.ts";

// The steps for an entry that has `flags`.

const FLAGS = { labels: "node-labels", taints: "register-with-taints" };

/** The script's value of a key stands. A taint's key given twice could also keep the kubelet from starting. */
function listsOf(flags: UserDataFlags, marks: NodeMarks): FlagList[] {
  const isFree = (kind: keyof typeof FLAGS, key: string) => !flags[kind]?.computed?.includes(key);
  const values = flagValues({
    labels: Object.fromEntries(Object.entries(marks.labels).filter(([key]) => isFree("labels", key))),
    taints: marks.taints.filter(({ key }) => isFree("taints", key)),
  });
  return (["labels", "taints"] as const).flatMap((kind) => {
    const { variable, computed = [], fixed } = flags[kind] ?? {};
    return fixed ? [] : { flag: FLAGS[kind], variable, computed, value: values[kind] };
  });
}

/** The flags that the text lacked. */
interface Lacked {
  /** The source of a pattern that matches one of them by its name. */
  readonly name: string;
  /** Those that it is to have now. */
  readonly added: readonly string[];
}

const CHECKED = { mustMatch: true, skipsComments: true };
const ARGUMENT = "--kubelet-extra-args";

/** They go first in a quoted string of flags. */
function afterQuote(opening: string, { name, added }: Lacked): RewriteStep {
  const pattern = new RegExp(`(${opening}["'])(?:${name}=${FLAG_VALUE} )*`);
  return { pattern, by: [1, added.map((flag) => `${flag} `).join("")], refuses: new RegExp(name), ...CHECKED };
}

/** bootstrap.sh takes its options in any order. */
function asOwnArgument({ name, added }: Lacked): RewriteStep {
  const call = /(\n[ \t]*(?:sudo +)?\/etc\/eks\/bootstrap\.sh)/.source;
  return {
    pattern: new RegExp(`${call}(?: ${ARGUMENT} '(?:${name}=${FLAG_VALUE} ?)+')?`),
    by: [1, added.length > 0 ? ` ${ARGUMENT} '${added.join(" ")}'` : ""],
    refuses: /--kubelet-extra-args|KUBELET_EXTRA_ARGS/,
    ...CHECKED,
  };
}

/** They go first in a NodeConfig's `flags`, indented as its own first one is. */
function asListItems({ name, added }: Lacked): RewriteStep {
  const dash = "\\r?\\n[ \\t]*- +";
  return {
    pattern: new RegExp(`(\\n +flags: *(?:\\r?\\n *#[^\\r\\n]*)*)(?:${dash}"${name}=${FLAG_VALUE}")*(${dash})`),
    by: [1, ...added.flatMap((flag) => [2, `"${flag}"`]), 2],
    refuses: new RegExp(name),
    ...CHECKED,
  };
}

function addingStep({ through, variable }: UserDataFlags, hasArgument: boolean, lacked: Lacked): RewriteStep {
  if (through === "heredoc") return asListItems(lacked);
  if (variable !== undefined) return afterQuote(`\\b${variable} *= *`, lacked);
  return hasArgument
    ? afterQuote(`(?:${ARGUMENT}|-KubeletExtraArgs)(?: |\\\\\\r?\\n)+`, lacked)
    : asOwnArgument(lacked);
}

/** bootstrap.sh reads its environment only if it has no argument. */
const exported = (variable: string): RewriteStep => ({
  pattern: new RegExp(`(export +${variable}\\b)`),
  by: [1],
  refuses: new RegExp(ARGUMENT),
  ...CHECKED,
});

export function ofFlags(flags: UserDataFlags, lacks: UserDataForm["lacks"], marks: NodeMarks): RewriteStep[] {
  const lists = listsOf(flags, marks);
  if (flags.through === "marked-lines")
    return lists.flatMap(({ flag, value }) =>
      markedLineSteps(flag === FLAGS.labels ? "KEELSON_LABELS" : "KEELSON_TAINTS", value),
    );

  const missing = lists.filter(({ flag }) => lacks.some((each) => each === flag));
  const inPlace = lists.filter((list) => !missing.includes(list)).flatMap(listSteps);
  // Even an empty flag overrides the kubelet's configuration.
  const isNeeded = ({ flag, value }: FlagList) => value !== "" || (flag === FLAGS.taints && flags.configHasTaints);
  const added = missing.filter(isNeeded).map(({ flag, value }) => `--${flag}=${value}`);
  const name = `--(?:${missing.map(({ flag }) => flag).join("|")})`;

  if (flags.through === "node-config") {
    const { undo, add } = ownPart(added, lacks.includes("mime"));
    const stillLacked = { pattern: OWN_PART, by: [], refuses: new RegExp(`(?:^|\\n)[^#\\n]*${name}`) };
    return [...undo, ...(missing.length > 0 ? [stillLacked] : []), ...inPlace, ...add];
  }
  const hasArgument = !lacks.includes("kubelet-extra-args");
  return [
    ...(flags.variable !== undefined && !hasArgument ? [exported(flags.variable)] : []),
    ...inPlace,
    ...(missing.length > 0 ? [addingStep(flags, hasArgument, { name, added })] : []),
  ];
}
