import { maySplit, sourcesIn, variableOf } from "./expansions.ts";
import { type FlagsReading, ofWords, wordsOf } from "./flags.ts";
import { sortedParts } from "./parts.ts";
import { BY_A_SCRIPT, Unreadable, withoutComments } from "./readers.ts";
import { type Command, commandsOf, sourceOf } from "./shell.ts";
import { runsOtherCode, ShellVariables } from "./variables.ts";

// bootstrap.sh hands the kubelet the last of these arguments, or with none this variable of its environment.
const ARGUMENT = "--kubelet-extra-args";
const ENVIRONMENT = "KUBELET_EXTRA_ARGS";
const PATH = "/etc/eks/bootstrap.sh";

const isCall = ({ words: [first, second] }: Command) => (first === "sudo" ? second : first) === PATH;

/** Whether one of these words may stand for more options. */
function mayHaveOptions(words: readonly string[], variables: ShellVariables): boolean {
  return words.some((word, index) => {
    if (sourcesIn(word).some((source) => /^\$(@|\{.*@)/.test(source))) return true;
    const isValue = /^--[\w-]+$/.test(words[index - 1] ?? "");
    return maySplit(word) && !isValue && !variables.isOneWord(variableOf(word) ?? "");
  });
}

/** systemd splits the flags, and takes off the double quotes around a list. */
function asSystemdHas(words: readonly string[]): string[] {
  return words.map((word) => word.replace(/^(--node-labels=|--register-with-taints=|)"([^"]*)"$/, "$1$2"));
}

function flagsOf(call: Command, commands: readonly Command[], variables: ShellVariables) {
  const at = call.words.indexOf(ARGUMENT);
  if (at >= 0) {
    const text = call.words[at + 1];
    if (text === undefined || mayHaveOptions(call.words.slice(at + 2), variables)) throw new Unreadable(BY_A_SCRIPT);
    return { text, others: call.words.filter((_, index) => index !== at && index !== at + 1), isArgument: true };
  }
  if (mayHaveOptions(call.words, variables)) throw new Unreadable(BY_A_SCRIPT);
  const isExported = variables.isExported(ENVIRONMENT) && call.words[0] !== "sudo";
  const text = isExported ? variables.follow(ENVIRONMENT, 0) : undefined;
  if (text === undefined && commands.slice(0, commands.indexOf(call)).some(runsOtherCode))
    throw new Unreadable(BY_A_SCRIPT);
  return { text, others: call.words, isArgument: false };
}

/** A shell script that calls bootstrap.sh. */
export function ofBootstrapCall(text: string): FlagsReading {
  const { scripts, configs, others } = sortedParts(text);
  const script = scripts.find((each) => withoutComments(each).includes(PATH));
  const commands = commandsOf(script ?? "");
  const [call, second] = commands.filter(isCall);
  const otherParts = [...scripts.filter((each) => each !== script), ...configs, ...others].map(withoutComments);
  if (!call || second || otherParts.some((part) => part.includes(PATH)))
    throw new Unreadable("its user data does not call bootstrap.sh just once");
  const variables = new ShellVariables(commands, call);
  const flags = flagsOf(call, commands, variables);
  // A line end would cut them short in the kubelet's unit.
  if (/(?<!\\)\n/.test(flags.text ?? "")) throw new Unreadable(BY_A_SCRIPT);
  const words = asSystemdHas(wordsOf(flags.text ?? "", variables));
  const around = () => [flags.others, variables.others().map(sourceOf), otherParts];
  const { lists, lacks, rest, ...reading } = ofWords(words, variables, around);
  const isInEnvironment = !flags.isArgument && flags.text !== undefined;
  return {
    ...reading,
    form: "bootstrap.sh",
    rest: [rest, variables.inert().map(sourceOf)],
    lacks: flags.isArgument ? lacks : [...lacks, "kubelet-extra-args"],
    flags: {
      ...(isInEnvironment ? { through: "variable", variable: ENVIRONMENT } : { through: "argument" }),
      ...lists,
    },
  };
}
