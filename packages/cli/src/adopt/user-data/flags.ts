import type { UserDataFlags, UserDataForm } from "@keelson/core/internal";
import { hasExpansion, maySplit, outline, sourcesIn, spelled, variableOf } from "./expansions.ts";
import { BY_A_SCRIPT, Unreadable, type UserDataReading } from "./readers.ts";
import type { ScriptVariables } from "./variables.ts";

// Reads the kubelet's flags as it does, where a script fills in parts of them.

export interface FlagsReading extends UserDataReading {
  readonly form: UserDataForm["form"];
  readonly flags: UserDataFlags;
}

const ABOUT_FLAGS = /node-labels|register-with-taints|registerWithTaints|kubelet.?extra.?args/i;

const KINDS = {
  labels: { flag: "node-labels", plain: /^[\w./-]+=[\w.-]*$/, computed: /^([\w./-]+)=[\w.$-]*$/ },
  taints: {
    flag: "register-with-taints",
    plain: /^[\w./-]+(=[\w.-]*)?:(NoSchedule|PreferNoSchedule|NoExecute)$/,
    computed: /^([\w./-]+)(=[\w.$-]*)?:[\w$]+$/,
  },
} as const;
type Kind = keyof typeof KINDS;

export const keyOf = (item: string): string => item.split(/[=:]/, 1)[0] ?? "";

/** The words of a string of flags, with those of the variables in it. */
export function wordsOf(text: string, variables: ScriptVariables): string[] {
  return (text.match(/\S+/g) ?? []).flatMap((word, index, words) => {
    const isList = Object.values(KINDS).some(({ flag }) => words[index - 1] === `--${flag}`);
    const name = isList || maySplit(word) ? undefined : variableOf(word);
    const value = name === undefined ? undefined : variables.follow(name);
    return value === undefined ? word : wordsOf(value, variables);
  });
}

/** The lists of each kind, and the other words. None of those may stand for a flag of its own. */
function sorted(words: readonly string[], variables: ScriptVariables): Record<Kind | "others", string[]> {
  const found = { labels: [] as string[], taints: [] as string[], others: [] as string[] };
  const queue = [...words];
  for (let word = queue.shift(); word !== undefined; word = queue.shift()) {
    const [name = ""] = word.split("=", 1);
    const kind = (["labels", "taints"] as const).find((each) => name === `--${KINDS[each].flag}`);
    const takesNext = name === word && (kind !== undefined || name === "--max-pods");
    const value = takesNext ? queue.shift() : word.slice(name.length + 1);
    if (value === undefined || hasExpansion(name) || /^-.*["']/.test(name) || word.split('"').length % 2 === 0)
      throw new Unreadable(BY_A_SCRIPT);
    if (kind) found[kind].push(value);
    else if (sourcesIn(value).some((source) => variables.mayBeList(source))) throw new Unreadable(BY_A_SCRIPT);
    else found.others.push(takesNext ? `${name} ${value}` : word);
  }
  return found;
}

/** The items of one list, and the variables that had some of them. */
function itemsOf(list: string, variables: ScriptVariables): { items: string[]; names: string[] } {
  const names: string[] = [];
  const items = list.split(",").flatMap((item) => {
    const name = variableOf(item);
    const value = name === undefined ? undefined : variables.follow(name);
    if (name === undefined || value === undefined) return item;
    if (/\s/.test(value)) throw new Unreadable(BY_A_SCRIPT);
    names.push(name);
    return value.split(",");
  });
  return { items: items.join() === "" ? [] : items, names };
}

/** Straight after a letter or another, an expansion is more likely to add items than to end a value. */
function isOneValue(item: string, variables: ScriptVariables): boolean {
  return !/[A-Za-z\d$]\$/.test(outline(item)) && !sourcesIn(item).some((source) => variables.mayBeList(source));
}

/** The kubelet joins the labels of all its flags, and takes the taints of the last. It refuses an empty taint. */
function ofKind(kind: Kind, lists: readonly string[], variables: ScriptVariables) {
  const read = lists.map((list) => itemsOf(list, variables));
  const all = read.flatMap(({ items }) => items).filter((item) => item !== "" || kind === "taints");
  const counted = kind === "labels" ? all : (read.at(-1)?.items ?? []);
  const plain = counted.filter((item) => KINDS[kind].plain.test(item));
  const kept = all.filter((item) => !KINDS[kind].plain.test(item));
  const isComputed = (item: string) =>
    hasExpansion(item) && KINDS[kind].computed.test(outline(item)) && isOneValue(item, variables);
  const computed = kept.filter(isComputed).map(keyOf);
  const [variable, second] = read.flatMap(({ names }) => names);
  const fixed =
    computed.length < kept.length ||
    second !== undefined ||
    computed.some((key) => all.filter((item) => keyOf(item) === key).length > 1) ||
    (kind === "taints" && lists.length > 1 && kept.length > 0);
  const list = fixed ? { fixed } : { ...(variable && { variable }), ...(computed.length > 0 && { computed }) };
  return { plain, kept, described: Object.keys(list).length > 0 ? { [kind]: list } : {} };
}

/**
 * @param rest all else that the user data says, once the variables have been followed. It may not bear on the flags.
 */
export function ofWords(words: readonly string[], variables: ScriptVariables, rest: () => unknown) {
  const lists = sorted(words, variables);
  const [labels, taints] = [ofKind("labels", lists.labels, variables), ofKind("taints", lists.taints, variables)];
  const others = spelled(JSON.stringify([lists.others, labels.kept, taints.kept, rest()]));
  if (ABOUT_FLAGS.test(others)) throw new Unreadable(BY_A_SCRIPT);
  return {
    labels: [...new Map(labels.plain.map((pair) => [keyOf(pair), pair])).values()],
    taints: taints.plain,
    rest: others,
    lacks: (["labels", "taints"] as const).flatMap((kind) => (lists[kind].length === 0 ? KINDS[kind].flag : [])),
    lists: { ...labels.described, ...taints.described } as Pick<UserDataFlags, Kind>,
  };
}
