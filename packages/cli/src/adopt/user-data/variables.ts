import { asQuoted, nameIn, outline, sourcesIn } from "./expansions.ts";
import { type Command, sourceOf } from "./shell.ts";

/** What a script's variables are known to hold at the command that starts the kubelet. */
export interface ScriptVariables {
  /** The value of one that serves only this use, and so may be edited. */
  follow(name: string): string | undefined;
  /** Whether an expansion may give more than one label's value, to judge by what the script shows. */
  mayBeList(source: string): boolean;
}

/** Each command of a pipeline has a shell of its own. */
const lasts = ({ isSure, words }: Command) => isSure && !words.includes("|");

const DECLARES = ["export", "readonly", "declare", "local"];

function assignmentsIn({ words }: Command): { name: string; value: string }[] {
  const [first = "", ...others] = words;
  const candidates = DECLARES.includes(first) ? others : words;
  const found = candidates.map((word) => /^([A-Za-z_]\w*)\+?=([\s\S]*)$/.exec(word)).filter((each) => each !== null);
  const assigns = DECLARES.includes(first) || found.length === words.length;
  return assigns ? found.map(([, name = "", value = ""]) => ({ name, value: asQuoted(value) })) : [];
}

/** It could set any variable. */
export const runsOtherCode = ({ words: [first = ""] }: Command): boolean => ["source", ".", "eval"].includes(first);

const onlyExports = ({ words: [first, ...names] }: Command) =>
  first === "export" && names.every((name) => /^\w+$/.test(name));

const onlyPrints = ({ words, isSure }: Command) =>
  isSure &&
  words[0] === "echo" &&
  words.every((word) => !/^(\||[\d&]*>)/.test(word) && sourcesIn(word).every((source) => nameIn(source)));

export class ShellVariables implements ScriptVariables {
  readonly #commands: readonly Command[];
  readonly #user: number;
  readonly #followed = new Map<string, Command>();

  constructor(commands: readonly Command[], user: Command) {
    this.#commands = commands;
    this.#user = commands.indexOf(user);
  }

  #mentioning(name: string): { command: Command; times: number }[] {
    return this.#commands
      .filter((command) => !onlyExports(command) && !onlyPrints(command))
      .map((command) => ({ command, times: sourceOf(command).split(new RegExp(`\\b${name}\\b`)).length - 1 }))
      .filter(({ times }) => times > 0);
  }

  #valuesOf(name: string): string[] {
    return this.#commands.flatMap(assignmentsIn).flatMap((each) => (each.name === name ? each.value : []));
  }

  /** @param uses none for a variable that is read from the environment */
  follow(name: string, uses = 1): string | undefined {
    const [first, ...later] = this.#mentioning(name);
    const times = later.reduce((sum, each) => sum + each.times, 0);
    if (first?.times !== 1 || times !== uses || !lasts(first.command)) return undefined;
    const [assignment, second] = assignmentsIn(first.command);
    const index = this.#commands.indexOf(first.command);
    if (assignment?.name !== name || second || index >= this.#user) return undefined;
    if (this.#commands.slice(index, this.#user).some(runsOtherCode)) return undefined;
    this.#followed.set(name, first.command);
    return assignment.value;
  }

  isExported(name: string): boolean {
    const exports = ({ words: [first, ...names] }: Command) =>
      first === "export" && names.some((word) => word.split("=")[0] === name);
    return this.#commands.slice(0, this.#user).filter(lasts).some(exports);
  }

  /** Whether the script gives it only values that are one word, and no option. */
  isOneWord(name: string): boolean {
    const values = this.#valuesOf(name);
    return values.length > 0 && values.every((value) => /^\w[\w./:=+-]*$/.test(value));
  }

  mayBeList(source: string, seen: readonly string[] = []): boolean {
    if (!/^\$[\w{]/.test(source)) return false;
    if (/[,\s]/.test(source)) return true;
    const [name = ""] = /\w+/.exec(source) ?? [];
    if (seen.includes(name)) return false;
    const isList = (value: string) =>
      /[,=\s]/.test(outline(value)) || sourcesIn(value).some((inner) => this.mayBeList(inner, [...seen, name]));
    return this.#valuesOf(name).some(isList);
  }

  /** The commands other than the one that starts the kubelet and those that only serve the followed variables. */
  others(): Command[] {
    const assignments = [...this.#followed.values()];
    return this.#commands.filter(
      (command, index) =>
        index !== this.#user && !assignments.includes(command) && !onlyExports(command) && !onlyPrints(command),
    );
  }

  /** The commands that do nothing but print or export. */
  inert(): Command[] {
    return this.#commands.filter((command) => onlyExports(command) || onlyPrints(command));
  }
}
