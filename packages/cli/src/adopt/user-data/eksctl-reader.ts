import { sameData } from "@keelson/core/internal";
import { load } from "js-yaml";
import { gunzipped, partsOfPacked } from "./packed.ts";
import { BY_A_SCRIPT, CALL, MENTION, parsed, Unreadable, type UserDataReading, withoutComments } from "./readers.ts";

// eksctl's cloud-config for AL2 and Ubuntu writes the labels and taints to a file. A helper script reads that and makes
// the kubelet's flags, and another script hands those to EKS's bootstrap.sh. Each link of that chain is checked.

const ENV = "/etc/eksctl/kubelet.env";
const HELPER = "/var/lib/cloud/scripts/eksctl/bootstrap.helper.sh";
const OTHER = "its user data is compressed, and is not as eksctl writes it";

const touchesMarks = (text: string) => MENTION.test(text) || /kubelet\.env|kubelet.(extra.)?args/i.test(text);

/** The helper's lines that bear on labels and taints, in their order. */
const HELPER_LINES = [
  /^source \/etc\/eksctl\/kubelet\.env( #.*)?$/,
  /^NODE_TAINTS="\$\{NODE_TAINTS:-\}"$/,
  /^NODE_LABELS="\$\{NODE_LABELS\}(,(node-lifecycle|alpha\.eksctl\.io\/instance-id)=\$\{\w+\})*"$/,
  /^KUBELET_ARGS=\("--node-labels=\$\{NODE_LABELS\}"\)$/,
  /^\[\[ -n "\$\{NODE_TAINTS\}" \]\] && KUBELET_ARGS\+=\("--register-with-taints=\$\{NODE_TAINTS\}"\)$/,
  /^KUBELET_EXTRA_ARGS="\$\{KUBELET_ARGS\[@\]\}"$/,
];
const MAX_PODS = /^.* KUBELET_ARGS\+=\("--max-pods=\$\{MAX_PODS\}"\)$/m;

function isEksctlsHelper(helper: string): boolean {
  const lines = withoutComments(helper).replace(MAX_PODS, "").split("\n").filter(touchesMarks);
  return lines.length === HELPER_LINES.length && lines.every((line, index) => HELPER_LINES[index]?.test(line));
}

const READS_HELPER = /^(source|\.) \/var\/lib\/cloud\/scripts\/eksctl\/bootstrap\.helper\.sh *$/m;
const ALL_FLAGS = /^\$\{KUBELET_EXTRA_ARGS\}$/;
const EACH_FLAG = [/^--node-labels=\$\{NODE_LABELS\}$/, /^--register-with-taints=\$\{NODE_TAINTS\}$/];

/** A script less the words by which it passes on both labels and taints. An override may pass only the labels. */
function withoutPassingOn(script: string, call: string): string {
  const [argument = "", flags = ""] = / --kubelet-extra-args +"([^"`\\]*)"(?=\s|$)/.exec(call) ?? [];
  const words = flags.split(" ");
  const has = (pattern: RegExp) => words.some((word) => pattern.test(word));
  const isRead = READS_HELPER.test(script.slice(0, script.indexOf(call)));
  if (!isRead || !(has(ALL_FLAGS) || EACH_FLAG.every(has)))
    throw new Unreadable("its user data does not hand both of eksctl's labels and taints to bootstrap.sh");
  const others = words.filter((word) => ![ALL_FLAGS, ...EACH_FLAG].some((pattern) => pattern.test(word)));
  return [...script.split(argument), ...others].join("\n");
}

/** Its files by path, and the text of each command. */
function cloudConfigOf(text: string): { files: Map<string, string>; commands: string[] } {
  if (!text.startsWith("#cloud-config\n")) throw new Unreadable(OTHER);
  // cloud-init garbles any other character in a compressed part of a message, though not in a bare gzip.
  if (/[^\p{ASCII}]/u.test(text)) throw new Unreadable("its compressed user data has characters that are not ASCII");
  const { runcmd, write_files: written, packages: _, ...more } = parsed(load, text, "YAML");
  if (!Array.isArray(runcmd) || !Array.isArray(written) || Object.keys(more).length > 0) throw new Unreadable(OTHER);
  const isPlain = (file: object) => sameData(Object.keys(file).sort(), ["content", "owner", "path", "permissions"]);
  if (!written.map(Object).every(isPlain)) throw new Unreadable(OTHER);
  const files = new Map(written.map(({ path, content }) => [String(path), String(content)]));
  if (files.size < written.length) throw new Unreadable(OTHER);
  return { files, commands: runcmd.map((command) => [command].flat().join("\n")) };
}

/** The text of kubelet.env, if nothing else has a say in the labels and taints. */
function environmentOf(text: string): string {
  const { files, commands } = cloudConfigOf(text);
  const [env = "", helper = ""] = [files.get(ENV), files.get(HELPER)];
  const isPlain = env.split("\n").every((line) => /^\w+=[\w./=:,+-]*$/.test(line));
  if (!isPlain || !isEksctlsHelper(helper)) throw new Unreadable(OTHER);
  const run = commands.filter((command) => command !== HELPER).map((command) => files.get(command) ?? command);
  const scripts = run.map(withoutComments);
  const [call, second] = scripts.flatMap((script) => script.match(CALL) ?? []);
  if (call === undefined || second !== undefined)
    throw new Unreadable("its user data does not call bootstrap.sh just once");
  const notRun = [...files].filter(([path]) => ![ENV, HELPER, ...commands].includes(path)).flat();
  const rest = scripts.map((script) => (script.includes(call) ? withoutPassingOn(script, call) : script));
  if ([...rest, ...notRun].some(touchesMarks)) throw new Unreadable(BY_A_SCRIPT);
  return env;
}

export function ofEksctl(text: string): UserDataReading {
  const { packed, script } = partsOfPacked(text);
  const lines = `${environmentOf(gunzipped(packed))}\n${script}`.split("\n");
  const itemsOf = (start: string) => {
    const list = lines.findLast((line) => line.startsWith(start))?.slice(start.length);
    return list ? list.split(",") : [];
  };
  return {
    labels: itemsOf("NODE_LABELS="),
    taints: itemsOf("NODE_TAINTS="),
    rest: packed,
    lacks: script ? [] : ["mime"],
  };
}
