import { dig, type Fields, isFields } from "@keelson/core/internal";
import { load } from "js-yaml";
import { hasExpansion } from "./expansions.ts";
import { type FlagsReading, ofWords, wordsOf } from "./flags.ts";
import { sortedParts } from "./parts.ts";
import { BY_A_SCRIPT, isOwnPart, parsed, Unreadable, withoutComments } from "./readers.ts";
import { type Command, commandsOf, sourceOf } from "./shell.ts";
import { type ScriptVariables, ShellVariables } from "./variables.ts";

// nodeadm joins the flags of the user data's NodeConfigs, and then those of the files in this folder.
const DROP_IN = /^\/etc\/eks\/nodeadm\.d\/[\w.-]+\.ya?ml$/;

const NO_VARIABLES: ScriptVariables = { follow: () => undefined, mayBeList: () => false };

const FILE = "(/[\\w./-]+)";
const TEE = `(?:sudo )?tee ${FILE}(?: > /dev/null)?`;
const WRITES = new RegExp(`^(?:cat > ${FILE} <<|cat << > ${FILE}|cat << \\| ${TEE}|${TEE} <<(?: > /dev/null)?)$`);
const INIT = /^(?:sudo )?(?:\/usr\/bin\/)?nodeadm init (?:-c|--config-source)[ =]file:\/\/(\S+)$/;
const CHANGES_NO_FILE = /^(?:sudo )?(?:mkdir|chmod|chown|cat|ls)(?: [\w./:+-]+)+$/;

/** The one NodeConfig that a script writes, if nodeadm gets it as it was written. */
function heredocOf(script: string, isAlone: boolean): { config: string; variables: ShellVariables } {
  const commands = commandsOf(script);
  const lineOf = ({ words }: Command) => words.join(" ");
  const [write, second] = commands.filter((command) => sourceOf(command).includes("kind: NodeConfig"));
  const path = write && WRITES.exec(lineOf(write))?.slice(1).join("");
  if (!write?.isSure || !path || second) throw new Unreadable(BY_A_SCRIPT);
  const name = path.slice(path.lastIndexOf("/") + 1);
  const [user, other] = commands.filter((command) => {
    const source = sourceOf(command);
    const bears = source.includes(name) || /nodeadm( init|\.d)/.test(source);
    return bears && command !== write && !CHANGES_NO_FILE.test(source) && !/^echo [^>|$`]*$/.test(source);
  });
  const isRun = user && INIT.exec(lineOf(user))?.[1] === path && commands.indexOf(user) > commands.indexOf(write);
  if (isAlone ? !isRun || other : user || !DROP_IN.test(path)) throw new Unreadable(BY_A_SCRIPT);
  return { config: write.heredocs[0] ?? "", variables: new ShellVariables(commands, write) };
}

/** A section in which no expansion could add a field. */
function sectionOf(value: unknown): Fields {
  const fields = value ?? {};
  if (!isFields(fields) || Object.keys(fields).some(hasExpansion)) throw new Unreadable(BY_A_SCRIPT);
  return fields;
}

function configOf(text: string) {
  const { spec, kind, apiVersion: _, ...more } = sectionOf(parsed(load, text, "YAML"));
  const { kubelet, ...sections } = sectionOf(spec);
  const { flags, config, ...settings } = sectionOf(kubelet);
  const { registerWithTaints: taints, ...fields } = sectionOf(config);
  const items: unknown = flags ?? [];
  if (kind !== "NodeConfig" || !Array.isArray(items)) throw new Unreadable(BY_A_SCRIPT);
  const rest = [more, sections, settings, fields].filter((each) => Object.keys(each).length > 0);
  return { flags: items.join(" "), taints, rest, isOwn: isOwnPart(text) };
}

/** As the flag would have them. Undefined unless they are plain, and have nothing that the flag cannot say. */
function taintsOf([taints, second]: readonly unknown[]): string[] | undefined {
  if (second !== undefined || !Array.isArray(taints)) return undefined;
  const items = taints.map((taint) => {
    const [key, value, effect] = ["key", "value", "effect"].map((field) => dig(taint, field) ?? "");
    return [key, value, effect].every((each) => typeof each === "string") ? `${key}=${value}:${effect}` : "";
  });
  const isPlain = (item: string) => /^[\w./-]+=[\w.-]*:(NoSchedule|PreferNoSchedule|NoExecute)$/.test(item);
  return items.every(isPlain) ? items.map((item) => item.replace("=:", ":")) : undefined;
}

/** NodeConfigs as parts of the user data, in a script's heredoc, or both. */
export function ofNodeConfigs(text: string): FlagsReading {
  const parts = sortedParts(text);
  const isAlone = parts.configs.length === 0;
  const script = parts.scripts.find((each) => withoutComments(each).includes("kind: NodeConfig"));
  const heredoc = script === undefined ? undefined : heredocOf(script, isAlone);
  const otherParts = [...parts.scripts.filter((each) => each !== script), ...parts.others].map(withoutComments);
  if ((isAlone && !heredoc) || otherParts.some((part) => /NodeConfig|nodeadm( init|\.d)/.test(part)))
    throw new Unreadable(BY_A_SCRIPT);

  const configs = [...parts.configs, ...(heredoc ? [heredoc.config] : [])].map(configOf);
  const variables = heredoc?.variables ?? NO_VARIABLES;
  const inConfig = configs.flatMap(({ taints }) => (taints === undefined ? [] : [taints]));
  const around = () => [configs.flatMap(({ rest }) => rest), inConfig, heredoc?.variables.others().map(sourceOf)];
  const read = (some: typeof configs) =>
    ofWords(wordsOf(some.map(({ flags }) => flags).join(" "), variables), variables, () => [around(), otherParts]);
  const { lists, rest, ...reading } = read(configs);
  const { lacks } = read(configs.filter(({ isOwn }) => !isOwn));

  const configHasTaints = inConfig.length > 0 && lacks.includes("register-with-taints");
  const isOverridden = !reading.lacks.includes("register-with-taints");
  const taints = configHasTaints && !isOverridden ? taintsOf(inConfig) : reading.taints;
  return {
    form: "nodeadm",
    labels: reading.labels,
    taints: taints ?? [],
    rest: [rest, heredoc?.variables.inert().map(sourceOf)],
    lacks: parts.isMime || isAlone ? lacks : [...lacks, "mime"],
    flags: {
      through: isAlone ? "heredoc" : "node-config",
      ...lists,
      ...(configHasTaints && (taints ? { configHasTaints } : { taints: { fixed: true } })),
    },
  };
}
