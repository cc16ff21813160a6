import { dig, type Fields, isFields, type UserDataForm } from "@keelson/core/internal";
import { load } from "js-yaml";
import { parse as parseToml } from "smol-toml";

// Each reads user data as the program on the node does, and shares nothing with the patterns that edit it.

export interface UserDataReading {
  /** Each as `key=value`. */
  readonly labels: readonly string[];
  /** Each as `key=value:Effect` or `key:Effect`. */
  readonly taints: readonly string[];
  /** All else that the text says. */
  readonly rest: unknown;
  readonly lacks: UserDataForm["lacks"];
}

/** Its message follows "as", and quotes nothing of the text. */
export class Unreadable extends Error {}

export const MENTION = /node-labels|register-with-taints|registerWithTaints|node-taints|NODE_(LABELS|TAINTS)/;
const FLAG = /^--(node-labels|register-with-taints)=([\w./=:,-]*)$/;
export const BY_A_SCRIPT = "its user data sets labels or taints in a way that only the node can work out";

export function parsed(parse: (text: string) => unknown, text: string, language: string): Fields {
  try {
    const value = parse(text);
    if (isFields(value)) return value;
  } catch {
    // The parser's message quotes the text.
  }
  throw new Unreadable(`its user data is not valid ${language}`);
}

/** The kubelet joins the labels of all its flags, and takes the taints of the last. */
function ofFlags(words: readonly string[], rest: unknown): UserDataReading {
  const found = words.map((word) => FLAG.exec(word)).filter((match) => match !== null);
  const others = words.filter((word) => !FLAG.test(word));
  if (MENTION.test(JSON.stringify([others, rest]))) throw new Unreadable(BY_A_SCRIPT);
  const valuesOf = (name: string) => found.filter(([, flag]) => flag === name).map(([, , value = ""]) => value);
  const items = (list = "") => list.split(",").filter((item) => item !== "");
  const names = ["node-labels", "register-with-taints"] as const;
  return {
    labels: valuesOf("node-labels").flatMap(items),
    taints: items(valuesOf("register-with-taints").at(-1)),
    rest: [others, rest],
    lacks: names.filter((name) => valuesOf(name).length === 0),
  };
}

/** As Go reads a MIME message: all boundaries have the line end of the first. Undefined for other text. */
export function partsOf(text: string): { headers: string; body: string }[] | undefined {
  const [head = ""] = text.split(/\r?\n\r?\n/, 1);
  const boundary = /^content-type:\s*multipart\/[\s\S]*?boundary="?([^"\r\n;]+)/im.exec(head)?.[1];
  if (boundary === undefined) return undefined;
  const start = text.indexOf(`\n--${boundary}`) + 1;
  const end = text.startsWith("\r", start + boundary.length + 2) ? "\r\n" : "\n";
  const [inner = "", epilogue] = `${end}${text.slice(start)}`.split(`${end}--${boundary}--`);
  if (epilogue === undefined) throw new Unreadable("its user data is not valid MIME");
  const [, ...parts] = inner.split(`${end}--${boundary}${end}`);
  return parts.map((part) => {
    const [headers = ""] = part.split(/\r?\n\r?\n/, 1);
    if (/base64|quoted-printable|gzip/i.test(headers)) throw new Unreadable("a part of its user data is encoded");
    return { headers, body: part.slice(headers.length) };
  });
}

export const withoutComments = (script: string) => script.replace(/^[ \t]*#.*$/gm, "");

/** The NodeConfig that an earlier edit added. The next takes it out again, so the text still lacks its flags. */
export const isOwnPart = (body: string) => body.trimStart().startsWith("# Added by Keelson");

/** Undefined if the user data cannot be read in that way. */
export function attempt<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

function ofNodeadm(text: string): UserDataReading {
  const parts = partsOf(text);
  const words: string[] = [];
  const found: string[] = [];
  const rest: unknown[] = [];
  for (const { headers, body } of parts ?? [{ headers: "application/node.eks.aws", body: text }]) {
    if (!headers.includes("application/node.eks.aws")) {
      rest.push(withoutComments(body));
      continue;
    }
    const { spec, kind, apiVersion: _, ...more } = parsed(load, body, "YAML");
    if (kind !== "NodeConfig") throw new Unreadable(UNKNOWN);
    const { kubelet, ...sections } = Object(spec);
    const { flags = [], ...settings } = Object(kubelet);
    words.push(...[flags].flat().map(String));
    if (!isOwnPart(body)) found.push(...[flags].flat().map(String));
    rest.push(...[more, sections, settings].filter((each) => Object.keys(each).length > 0));
  }
  if (parts && !parts.some(({ headers }) => headers.includes("application/node.eks.aws")))
    throw new Unreadable(UNKNOWN);
  const reading = { ...ofFlags(words, rest), lacks: ofFlags(found, []).lacks };
  return parts ? reading : { ...reading, lacks: [...reading.lacks, "mime"] };
}

export const CALL = /^[ \t]*(?:sudo +)?\/etc\/eks\/bootstrap\.sh (?:.*\\\n)*.*$/gm;
const EXTRA_ARGS = / --kubelet-extra-args +(?:'([^'$`\\]*)'|"([^"$`\\]*)")(?=\s|$)/;
/** A variable that is no option's value may stand for more options. */
const FREE_VARIABLE = /(?<!--[\w-]+ +"?)[$`]/;

function ofBootstrapScript(text: string): UserDataReading {
  const script = withoutComments(text);
  const [call, second] = script.match(CALL) ?? [];
  if (call === undefined || second !== undefined)
    throw new Unreadable("its user data does not call bootstrap.sh just once");
  const [argument = "", single, double] = EXTRA_ARGS.exec(call) ?? [];
  const otherArguments = call.replace(argument, "");
  const around = script.split(call);
  const isElsewhere = /kubelet.extra.args/i.test([otherArguments, ...around].join());
  if (isElsewhere || FREE_VARIABLE.test(otherArguments)) throw new Unreadable(BY_A_SCRIPT);
  const reading = ofFlags((single ?? double ?? "").match(/\S+/g) ?? [], [otherArguments, around]);
  return argument ? reading : { ...reading, lacks: [...reading.lacks, "kubelet-extra-args"] };
}

export const PS_CALL = /^[ \t]*& +\S.* -EKSClusterName .*$/gm;
const PS_EXTRA_ARGS =
  /(?: -KubeletExtraArgs +|^(?:\[string\])?\$KubeletExtraArgs *= *)(?:'([^'$`]*)'|"([^"$`]*)")(?=\s|$)/m;
const PS_PASSED_ON = ' -KubeletExtraArgs "$KubeletExtraArgs"';
/** A splat may stand for more parameters, a backtick continues the line, and a parameter's name may be cut short. */
export const PS_MORE_ARGUMENTS = /[@`]| -k/i;

function ofPowerShell(text: string): UserDataReading {
  if (text.includes("<#")) throw new Unreadable(BY_A_SCRIPT);
  const script = withoutComments(text);
  const [call, second] = script.match(PS_CALL) ?? [];
  if (call === undefined || second !== undefined)
    throw new Unreadable("its user data does not call Start-EKSBootstrap.ps1 just once");
  const isInVariable = call.includes(PS_PASSED_ON);
  const [argument = "", single, double] =
    PS_EXTRA_ARGS.exec(isInVariable ? script.slice(0, script.indexOf(call)) : call) ?? [];
  const otherArguments = call.replace(isInVariable ? PS_PASSED_ON : argument, "");
  const around = script.split(call).map((part) => (isInVariable ? part.replace(argument, "") : part));
  const isElsewhere = /KubeletExtraArgs/i.test(around.join()) || (isInVariable && !argument);
  if (isElsewhere || PS_MORE_ARGUMENTS.test(otherArguments)) throw new Unreadable(BY_A_SCRIPT);
  const reading = ofFlags((single ?? double ?? "").match(/\S+/g) ?? [], [otherArguments, around]);
  return argument ? reading : { ...reading, lacks: [...reading.lacks, "kubelet-extra-args"] };
}

function ofBottlerocket(text: string): UserDataReading {
  const { settings, ...more } = parsed(parseToml, text, "TOML");
  const { kubernetes: _, ...sections } = Object(settings);
  const { "node-labels": labels, "node-taints": taints, ...kubernetes } = Object(dig(settings, "kubernetes"));
  const pairs = (table: unknown) =>
    Object.entries(Object(table)).flatMap(([key, values]) => [values].flat().map((value) => `${key}=${value}`));
  return { labels: pairs(labels), taints: pairs(taints), rest: [more, sections, kubernetes], lacks: [] };
}

export const UNKNOWN = "its user data is not a NodeConfig, a call of EKS's bootstrap script or Bottlerocket's TOML";

export const READERS: Record<Exclude<UserDataForm["form"], "eksctl">, (text: string) => UserDataReading> = {
  nodeadm: ofNodeadm,
  "bootstrap.sh": ofBootstrapScript,
  powershell: ofPowerShell,
  bottlerocket: ofBottlerocket,
};
