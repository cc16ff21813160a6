import { addToGroup } from "../data/groups.ts";
import type { Labels } from "../kubernetes/pod.ts";
import type { Taint } from "../kubernetes/taints.ts";
import type { UserDataForm } from "../spec/schema/adopted-user-data.ts";
import { FLAG_VALUE, flagValues } from "./marks.ts";
import { ofEksctl } from "./rewrite-eksctl.ts";

// An adopted group's user data may hold secrets, so the spec has only its form, and Terraform edits it where it is.
// Terraform starts from the last edit's result, so the steps give the same text from that as from the original.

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
}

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

const PART_TYPE = "Content-Type: application/node.eks.aws";
const OWN_PART =
  /\r?\n--[^\r\n]+\r?\nContent-Type: application\/node\.eks\.aws\r?\n\r?\n# Added by Keelson(?:\r?\n[^\r\n-][^\r\n]*)*/;
const CLOSING_BOUNDARY = /(\r?\n)(--[^\r\n]+)--(\s*)$/;
const OPENING = `MIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=keelson\n\n--keelson\n${PART_TYPE}\n\n`;
const CLOSING = "\n--keelson--\n";
const WRAPPED = /^MIME-Version: 1\.0\n[^\n]*boundary=keelson\n\n--keelson\n[^\n]*\n\n([\s\S]*)\n--keelson--\n$/;

/** nodeadm joins the flags of all NodeConfigs, so those that the text lacks get one of their own. */
function ofNodeadm(marks: NodeMarks, lacks: readonly string[]): RewriteStep[] {
  const { added, inPlace } = flagsOf(marks, lacks);
  const isBare = lacks.includes("mime");
  const undo = [{ pattern: OWN_PART, by: [] }, ...(isBare ? [{ pattern: WRAPPED, by: [1] }] : [])];
  if (added.length === 0) return [...undo, ...inPlace];
  const head = ["apiVersion: node.eks.aws/v1alpha1", "kind: NodeConfig", "spec:", "  kubelet:", "    flags:"];
  const lines = [PART_TYPE, "", "# Added by Keelson", ...head, ...added.map((flag) => `      - "${flag}"`)];
  // Go reads a message with one kind of line end, so the part has the kind that is there.
  const part = [1, 2, ...lines.flatMap((line) => [1, line]), 1, 2, "--", 3];
  return [
    ...undo,
    ...inPlace,
    ...(isBare ? [{ pattern: /^([\s\S]+)$/, by: [OPENING, 1, CLOSING] }] : []),
    { pattern: CLOSING_BOUNDARY, by: part, mustMatch: !isBare },
  ];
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
export function rewriteSteps({ form, lacks }: UserDataForm, marks: NodeMarks): RewriteStep[] {
  return FORMS[form](marks, lacks);
}

/** What Terraform makes of the text. Undefined if it is not of the steps' form. */
export function rewritten(text: string, steps: readonly RewriteStep[]): string | undefined {
  if (steps.some(({ pattern, mustMatch }) => mustMatch && !pattern.test(text))) return undefined;
  if (steps.some(({ pattern, refuses }) => refuses?.test(text.replace(new RegExp(pattern, "g"), "")))) return undefined;
  let result = text;
  for (const { pattern, by } of steps) {
    const fill = (...groups: string[]) => by.map((part) => (typeof part === "number" ? groups[part] : part)).join("");
    result = result.replace(new RegExp(pattern, "g"), fill);
  }
  return result;
}
