/** What a self-managed node's user data has its kubelet register with. Nothing else is taken from that text. */
export interface Registration {
  readonly family: string;
  readonly labels: Record<string, string>;
  readonly taints: string[];
  readonly maxPods?: number;
}

const LABEL = /^([\w./-]+)=([\w.-]*)$/;
const TAINT = /^[\w./-]+(=[\w.-]*)?:(NoSchedule|PreferNoSchedule|NoExecute)$/;

function familyOf(text: string): string {
  if (/^\s*\[settings[.\]]/m.test(text)) return "bottlerocket";
  if (text.includes("<powershell>")) return "windows2022";
  return /bootstrap(\.al2)?\.sh/.test(text) && !text.includes("NodeConfig") ? "al2" : "al2023";
}

/** The kubelet's flag, or the variable in which eksctl hands it over. */
function listed(text: string, flag: string, variable: string): string[] {
  const found = text.matchAll(new RegExp(`(?:--${flag}[= ]|\\b${variable}=)\\\\?["']?([^\\s"'\\\\]+)`, "g"));
  return [...found].flatMap(([, list = ""]) => list.split(","));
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

/** Whether it gives the kubelet labels or taints that `registrationOf` leaves out, such as a script's results. */
export function hasUnreadMarks(userData: string): boolean {
  const text = withoutComments(userData).replace(OF_EKSCTL, "");
  const labels = listed(text, "node-labels", "NODE_LABELS").filter((pair) => !LABEL.test(pair));
  const taints = listed(text, "register-with-taints", "NODE_TAINTS").filter((taint) => !TAINT.test(taint));
  const isElsewhere = /registerWithTaints|node-(labels|taints)"? *(= *\{|\.)|Encoding: *base64/i.test(text);
  const joinsVisibly = /NodeConfig|bootstrap[.\w]*\.(sh|ps1)|\[settings/i.test(text);
  return isElsewhere || !joinsVisibly || [...labels, ...taints].some((item) => item !== "");
}

export function registrationOf(userData: string): Registration {
  const text = withoutComments(userData);
  const labels = [...listed(text, "node-labels", "NODE_LABELS"), ...inTable(text, "node-labels")];
  const taints = [...listed(text, "register-with-taints", "NODE_TAINTS"), ...inTable(text, "node-taints")];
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
