import type { UserDataForm } from "@keelson/core/internal";
import { type FlagsReading, keyOf } from "./flags.ts";
import { Unreadable, withoutComments } from "./readers.ts";
import { itemsShown } from "./script-keys.ts";

// Any script may set these two variables, each on a line of its own. Its owner sees to it that they reach the kubelet,
// and only mistakes that show in the text are caught here.

const LABELS = { name: "KEELSON_LABELS", item: /^[\w./-]+=[\w.-]*$/, example: "a=b,c=d" };
const TAINTS = {
  name: "KEELSON_TAINTS",
  item: /^[\w./-]+(=[\w.-]*)?:(NoSchedule|PreferNoSchedule|NoExecute)$/,
  example: "a=b:NoSchedule",
};

export const hasMarkedLines = (text: string): boolean => /\bKEELSON_(LABELS|TAINTS) *=/.test(withoutComments(text));

function lineOf(script: string, { name, item, example }: typeof LABELS) {
  const lines = script.split(/\r?\n/);
  const [line = "", second] = lines.filter((each) => new RegExp(`\\b${name} *\\+?=`).test(each));
  const start = `(?:(?:export +)?${name}=|\\$${name} *= *)`;
  const [, , list] = new RegExp(`^\\s*${start}(["'])(\\S*)\\1(?:\\s+#.*|\\s*)$`).exec(line) ?? [];
  const items = list ? list.split(",") : [];
  if (list === undefined || second !== undefined || !items.every((each) => item.test(each)))
    throw new Unreadable(`its user data does not set ${name} just once, on a line such as ${name}='${example}'`);
  // The next part of a MIME message is another script.
  const [later = ""] = lines
    .slice(lines.indexOf(line) + 1)
    .join("\n")
    .split(/^--.*\n(?:content-|mime-version)/im);
  if (!line.includes("export ") && !new RegExp(`\\$\\{?${name}\\b`).test(later))
    throw new Unreadable(`its user data sets ${name}, and does not use it after that`);
  return { line, items };
}

/** A pattern for the variable and for each that gets its value alone, and so is empty whenever it is. */
function withAliases(script: string, name: string): string {
  const names = new Set([name]);
  for (const each of names) {
    const assignment = new RegExp(`(?<![\\w-])(\\w+) *= *"?\\$\\{?${each}\\}?"?(?=[\\s;]|$)`, "g");
    for (const [, alias = ""] of script.matchAll(assignment)) names.add(alias);
  }
  return `(?:${[...names].join("|")})\\b`;
}

/** The kubelet must get both lists, and must still start once either is empty. */
function refuseUnfitUse(script: string): void {
  const [labels, taints] = [withAliases(script, LABELS.name), withAliases(script, TAINTS.name)];
  if (new RegExp(`--(node-labels|register-with-taints) +[\\\\"']*\\$\\{?(${labels}|${taints})`).test(script))
    throw new Unreadable("its user data has a space in place of = before KEELSON_LABELS or KEELSON_TAINTS");
  if (/-(kubelet-extra-args|KubeletExtraArgs)[\s\\]+'[^']*\$\{?KEELSON_/.test(script))
    throw new Unreadable(
      "its user data has KEELSON_LABELS or KEELSON_TAINTS in single quotes, where it is not expanded",
    );
  const unguarded = script.replace(new RegExp(`\\$\\{${taints}:\\+(\\$\\{\\w+\\}|[^}])*\\}`, "g"), "");
  const commas = [`\\$\\{?${taints}\\}?"?,\\S`, `[^\\s'],"?\\$\\{?${taints}`, `\\b${taints} *\\+= *["']?,`];
  if (commas.some((comma) => new RegExp(comma).test(unguarded)))
    throw new Unreadable(
      "its user data has a comma beside KEELSON_TAINTS, which the kubelet refuses once that is empty",
    );
  const taintFlags = script.match(/--register-with-taints[= ]\S*/g) ?? [];
  if (taintFlags.some((flag) => !/[$`]/.test(flag) && /:(No|Prefer)/.test(flag)))
    throw new Unreadable("its user data has a --register-with-taints without KEELSON_TAINTS, and only the last counts");
}

export function ofMarkedLines(text: string, form: UserDataForm["form"]): FlagsReading {
  const script = withoutComments(text);
  const [labels, taints] = [lineOf(script, LABELS), lineOf(script, TAINTS)];
  const rest = script.replace(labels.line, "").replace(taints.line, "");
  refuseUnfitUse(rest);
  const listOf = (kind: "labels" | "taints", own: readonly string[]) => {
    const computed = [...new Set(itemsShown(rest, kind).map(({ key }) => key))];
    const twice = own.map(keyOf).find((key) => computed.includes(key));
    if (twice) throw new Unreadable(`its user data sets ${twice} both in a KEELSON_ line and outside it`);
    return computed.length > 0 ? { [kind]: { computed } } : {};
  };
  return {
    form,
    labels: labels.items,
    taints: taints.items,
    rest,
    lacks: [],
    flags: { through: "marked-lines", ...listOf("labels", labels.items), ...listOf("taints", taints.items) },
  };
}
