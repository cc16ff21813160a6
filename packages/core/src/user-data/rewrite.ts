import { addToGroup } from "../data/groups.ts";
import type { Labels } from "../kubernetes/pod.ts";
import type { Taint } from "../kubernetes/taints.ts";
import type { UserDataForm } from "../spec/schema/adopted-user-data.ts";
import { FLAG_VALUE, flagValues } from "./marks.ts";
import { ofEksctl } from "./rewrite-eksctl.ts";
import { ofFlags } from "./rewrite-flags.ts";
import { ownPart } from "./rewrite-own-part.ts";

// An adopted group's user data may hold secrets, so the spec has only its form, and Terraform edits it where it is.
// Terraform starts from the last edit's result, so the steps give the same text from that as from the original.

/** The most that EC2 takes. */
export const USER_DATA_BYTES = 16_384;

/** What a node registers with. */
export interface NodeMarks {
  readonly labels: Labels;
  readonly taints: readonly Taint[];
}

/** A replacement of every match. The pattern means the same to JavaScript and to Terraform's RE2. */
export interface RewriteStep {
  readonly pattern: RegExp;
  /** Text, and the numbers of groups. */
  readonly by: readonly (string | number)[];
  /** User data that has no match is not of this form. */
  readonly mustMatch?: boolean;
  /** Nor is user data that has this outside the matches. */
  readonly refuses?: RegExp;
  /** Those two checks pass over comment lines. */
  readonly skipsComments?: boolean;
}

export const DROP_COMMENTS: RewriteStep = { pattern: /\n[ \t]*#[^\n]*/, by: [] };

function flagsOf(marks: NodeMarks, lacks: readonly string[]) {
  const { labels, taints } = flagValues(marks);
  const values = { "node-labels": labels, "register-with-taints": taints };
  const flags = Object.entries(values).map(([name, value]) => ({ name, value, text: `--${name}=${value}` }));
  const lacked = flags.filter(({ name }) => lacks.includes(name));
  const present = flags.filter((flag) => !lacked.includes(flag));
  return {
    lacked: lacked.map(({ name }) => name),
    added: lacked.filter(({ value }) => value !== "").map(({ text }) => text),
    // The kubelet takes either flag with an empty value.
    inPlace: present.map(({ name, text }) => ({
      pattern: new RegExp(`--${name}=${FLAG_VALUE}`),
      by: [text],
      mustMatch: true,
    })),
  };
}

function ofNodeadm(marks: NodeMarks, lacks: readonly string[]): RewriteStep[] {
  const { added, inPlace } = flagsOf(marks, lacks);
  const { undo, add } = ownPart(added, lacks.includes("mime"));
  return [...undo, ...inPlace, ...add];
}

/** A call of EKS's script, which hands the flags in one of its arguments to the kubelet. */
interface Script {
  readonly argument: string;
  /** The call as far as the cluster's name, after which the argument may go. */
  readonly call: RegExp;
  /** The argument as someone else would add it. Either its flags or Keelson's would be lost. */
  readonly otherArgument: RegExp;
  /** As far as the quote that opens the flags, and in a second group whatever else must be matched. */
  readonly opening: RegExp;
}

const BOOTSTRAP_SH: Script = {
  argument: "--kubelet-extra-args",
  call: /\/etc\/eks\/bootstrap\.sh +["']?\w[\w-]*["']?/,
  otherArgument: /(?:^|\n)[^#\n]*--kubelet-extra-args/,
  opening: /(--kubelet-extra-args +["'])()/,
};

const BOOTSTRAP_PS1: Script = {
  argument: "-KubeletExtraArgs",
  call: /-EKSClusterName +["']?\w[\w-]*["']?/,
  otherArgument: /(?:^|\n)[^#\n]* -[Kk]ubelet/,
  // eksctl puts the flags in a variable, and passes that.
  opening: /((?:-KubeletExtraArgs +|\$KubeletExtraArgs *= *)["'])([^$])/,
};

function ofScript(script: Script, marks: NodeMarks, lacks: readonly string[]): RewriteStep[] {
  const { lacked, added, inPlace } = flagsOf(marks, lacks);
  if (lacks.includes("kubelet-extra-args")) {
    const ownArgument = ` ${script.argument} '(?:--(?:node-labels|register-with-taints)=${FLAG_VALUE} ?)+'`;
    const pattern = new RegExp(`(${script.call.source})(?:${ownArgument})?`);
    const by = added.length > 0 ? [1, ` ${script.argument} '${added.join(" ")}'`] : [1];
    return [{ pattern, by, mustMatch: true, refuses: script.otherArgument }];
  }
  return [
    ...lacked.map((name) => ({ pattern: new RegExp(`--${name}=${FLAG_VALUE} `), by: [] })),
    ...inPlace,
    { pattern: script.opening, by: [1, ...added.map((flag) => `${flag} `), 2], mustMatch: true },
  ];
}

const TABLE =
  /(?:^|\n)[ \t]*\[settings\.kubernetes\.node-(?:labels|taints)\][^\n]*(?:\n\s*(?:#[^\n]*\n\s*)*[^\s[#][^\n]*)*/;

function table(name: string, entries: readonly (readonly [string, unknown])[]): string {
  const lines = entries.map(([key, value]) => `\n${JSON.stringify(key)} = ${JSON.stringify(value)}`);
  return lines.length > 0 ? `\n[settings.kubernetes.${name}]${lines.join("")}` : "";
}

/** TOML's tables may come in any order, so the two are taken out and written at the end. */
function ofBottlerocket({ labels, taints }: NodeMarks): RewriteStep[] {
  const byKey = new Map<string, string[]>();
  for (const { key, value, effect } of taints) addToGroup(byKey, key, `${value}:${effect}`);
  const tables = table("node-labels", Object.entries(labels)) + table("node-taints", [...byKey]);
  return [
    { pattern: TABLE, by: [] },
    { pattern: /^([\s\S]*\[settings[\s\S]*)$/, by: [1, tables], mustMatch: true },
  ];
}

const FORMS: Record<UserDataForm["form"], (marks: NodeMarks, lacks: readonly string[]) => RewriteStep[]> = {
  nodeadm: ofNodeadm,
  "bootstrap.sh": (marks, lacks) => ofScript(BOOTSTRAP_SH, marks, lacks),
  powershell: (marks, lacks) => ofScript(BOOTSTRAP_PS1, marks, lacks),
  bottlerocket: ofBottlerocket,
  eksctl: ofEksctl,
};

/** The steps that give user data of this form these labels and taints, and leave the rest of it. */
export function rewriteSteps({ form, lacks, flags }: UserDataForm, marks: NodeMarks): RewriteStep[] {
  return flags ? ofFlags(flags, lacks, marks) : FORMS[form](marks, lacks);
}

function replaced(text: string, { pattern, by }: RewriteStep): string {
  const fill = (...groups: string[]) => by.map((part) => (typeof part === "number" ? groups[part] : part)).join("");
  return text.replace(new RegExp(pattern, "g"), fill);
}

function fits(text: string, { pattern, mustMatch, refuses, skipsComments }: RewriteStep): boolean {
  const checked = skipsComments ? replaced(text, DROP_COMMENTS) : text;
  if (mustMatch && !pattern.test(checked)) return false;
  return !refuses?.test(replaced(checked, { pattern, by: [] }));
}

/** What Terraform makes of the text. Undefined if it is not of the steps' form. */
export function rewritten(text: string, steps: readonly RewriteStep[]): string | undefined {
  return steps.every((step) => fits(text, step)) ? steps.reduce(replaced, text) : undefined;
}
