import { attempt } from "./readers.ts";
import { itemsShown } from "./script-keys.ts";
import { familyOf, ofScripted } from "./scripted.ts";

/** What a self-managed node's user data has its kubelet register with. Nothing else is taken from that text. */
export interface Registration {
  readonly family: string;
  readonly labels: Record<string, string>;
  readonly taints: string[];
  readonly maxPods?: number;
}

const LABEL = /^([\w./-]+)=([\w.-]*)$/;
const TAINT = /^[\w./-]+(=[\w.-]*)?:(NoSchedule|PreferNoSchedule|NoExecute)$/;

/** A value that goes on with an expansion after a quote, as in `'a='"$B"`. */
const GOES_ON = /["']+[$`]/.source;

/** The kubelet's flag, or the variable in which eksctl hands it over. */
function listed(text: string, flag: string, variable: string): string[] {
  const found = text.matchAll(
    new RegExp(`(?:--${flag}[= ]|\\b${variable}=)\\\\?["']?([^\\s"'\\\\]+)(${GOES_ON})?`, "g"),
  );
  return [...found].flatMap(([, list = "", more = ""]) => (list + more).split(","));
}

/** The entries of one of Bottlerocket's tables, each as `key=value`. */
function inTable(text: string, name: string): string[] {
  const [, lines = ""] =
    new RegExp(`\\[settings\\.kubernetes\\.${name}\\][^\\n]*\\n([^]*?)(?:\\n\\s*\\[|$)`).exec(text) ?? [];
  return lines.split("\n").flatMap((line) => {
    const [, key, values = ""] = /^\s*["']?([\w./-]+)["']?\s*=(.*)$/.exec(line) ?? [];
    return [...values.matchAll(/["']([^"']*)["']/g)].map(([, value]) => `${key}=${value}`);
  });
}

const withoutComments = (userData: string) => userData.replace(/^\s*#.*$/gm, "");

/** eksctl's scripts hand the variables that are read here to the kubelet. */
const OF_EKSCTL = /\bNODE_(LABELS|TAINTS)=.*\$\{NODE_(LABELS|TAINTS)\b.*|--[a-z-]+=\$\{NODE_(LABELS|TAINTS)\}/g;

/** Whether it gives the kubelet labels or taints of which not even the keys are known. */
export function hasUnreadMarks(userData: string): boolean {
  const { flags } = attempt(() => ofScripted(userData)) ?? {};
  if (flags) return Boolean(flags.labels?.fixed || flags.taints?.fixed);
  const text = withoutComments(userData).replace(OF_EKSCTL, "");
  const labels = listed(text, "node-labels", "NODE_LABELS").filter((pair) => !LABEL.test(pair));
  const taints = listed(text, "register-with-taints", "NODE_TAINTS").filter((taint) => !TAINT.test(taint));
  const isElsewhere = /registerWithTaints|node-(labels|taints)"? *(= *\{|\.)|Encoding: *base64/i.test(text);
  const joinsVisibly = /NodeConfig|bootstrap[.\w]*\.(sh|ps1)|\[settings/i.test(text);
  return isElsewhere || !joinsVisibly || [...labels, ...taints].some((item) => item !== "");
}

function registered(text: string, labels: readonly string[], taints: readonly string[]): Registration {
  const [, maxPods] = /(?:--max-pods[= ]|\bmaxPods"?: *|\bmax-pods"? *= *|\bMAX_PODS=)(\d{1,4})\b/.exec(text) ?? [];
  return {
    family: familyOf(text),
    labels: Object.fromEntries(
      labels.map((pair) => LABEL.exec(pair)?.slice(1) ?? []).filter((pair) => pair.length > 0),
    ),
    taints: [...new Set(taints.filter((taint) => TAINT.test(taint)).map((taint) => taint.replace("=:", ":")))],
    maxPods: Number(maxPods) || undefined,
  };
}

/** What the text shows wherever it has the flags, with no regard to how a script gets there. */
function shownRegistration(userData: string): Registration {
  const text = withoutComments(userData);
  const labels = [...listed(text, "node-labels", "NODE_LABELS"), ...inTable(text, "node-labels")];
  const taints = [...listed(text, "register-with-taints", "NODE_TAINTS"), ...inTable(text, "node-taints")];
  return registered(text, labels, taints);
}

export function registrationOf(userData: string): Registration {
  const shown = shownRegistration(userData);
  const reading = attempt(() => ofScripted(userData));
  if (!reading) return shown;
  const read = registered(withoutComments(userData), reading.labels, reading.taints);
  const { labels, taints } = reading.flags;
  return { ...read, labels: (labels?.fixed ? shown : read).labels, taints: (taints?.fixed ? shown : read).taints };
}

/** The labels and taints that its script works out, by key alone, as in `per-node label example.com/zone`. */
export function perNodeMarks(userData: string): string[] {
  const { flags } = attempt(() => ofScripted(userData)) ?? {};
  const keysOf = (kind: "labels" | "taints") => {
    if (flags && !flags[kind]?.fixed) return flags[kind]?.computed ?? [];
    return [...new Set(itemsShown(userData, kind).flatMap(({ key, isComputed }) => (isComputed ? key : [])))];
  };
  return [
    ...keysOf("labels").map((key) => `per-node label ${key}`),
    ...keysOf("taints").map((key) => `per-node taint ${key}`),
  ];
}

export const isPerNodeMark = (uncarried: string): boolean => uncarried.startsWith("per-node ");
