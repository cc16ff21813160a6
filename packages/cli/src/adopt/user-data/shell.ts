import { hasExpansion, spelled } from "./expansions.ts";
import { BY_A_SCRIPT, Unreadable } from "./readers.ts";
import { expanded, wordAt } from "./shell-words.ts";

/** A command of a shell script, or a pipeline. */
export interface Command {
  /** Pipes and redirections are words too. A heredoc is the word `<<`. */
  readonly words: string[];
  readonly heredocs: string[];
  /** It runs just once, in the script's own shell: not in a branch, a loop, a function or the background. */
  isSure: boolean;
}

export const sourceOf = ({ words, heredocs }: Command): string => spelled([words.join(" "), ...heredocs].join("\n"));

const CLOSED_BY = new Map(
  Object.entries({ if: "fi", case: "esac", for: "done", select: "done", while: "done", until: "done", "{": "}" }),
);
const CLOSERS = new Set(CLOSED_BY.values());
const PASSED_OVER = ["then", "else", "elif", "do", "!"];

const BLANK = /^(?:[ \t]|\\\n)+|^#.*/;
const HEREDOC = /^<<(-?)[ \t]*(["'\\]?)([\w.-]+)["']?/;
const REDIRECTION = /^(?:<<<|\d*[<>]&[\d-]*|&>>?|\d*>[>|]?|<(?!<)|\|(?!\|)&?\s*)/;
const SEPARATOR = /^(?:&&|\|\||[;&\n()])/;

class Lexer {
  readonly commands: Command[] = [];
  #at = 0;
  #command: Command | undefined;
  #isAfterTest = false;
  /** What closes each construct that is open. */
  readonly #open: string[] = [];
  readonly #heredocs: { opening: RegExpExecArray; command: Command }[] = [];
  readonly #script: string;

  constructor(script: string) {
    this.#script = script;
    while (this.#at < script.length) this.#step();
    if (this.#open.length + this.#heredocs.length > 0) throw new Unreadable(BY_A_SCRIPT);
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    const match = pattern.exec(this.#script.slice(this.#at));
    this.#at += match?.[0].length ?? 0;
    return match;
  }

  #step(): void {
    if (this.#take(BLANK)) return;
    const opening = this.#take(HEREDOC);
    if (opening) return void this.#heredocs.push({ opening, command: this.#add("<<") });
    const redirection = this.#take(REDIRECTION);
    if (redirection) return void this.#add(redirection[0].trim().replace("|&", "|"));
    const separator = this.#take(SEPARATOR);
    if (separator) this.#separate(separator[0]);
    else this.#word();
  }

  #add(word: string): Command {
    if (!this.#command) {
      this.#command = { words: [], heredocs: [], isSure: this.#open.length === 0 && !this.#isAfterTest };
      this.#isAfterTest = false;
      this.commands.push(this.#command);
    }
    this.#command.words.push(word);
    return this.#command;
  }

  #word(): void {
    const { text, end } = wordAt(this.#script, this.#at);
    const written = this.#script.slice(this.#at, end);
    if (written === "") throw new Unreadable(BY_A_SCRIPT);
    this.#at = end;
    const closer = CLOSED_BY.get(written);
    const [first, last] = [this.#command?.words[0], this.#command?.words.at(-1)];
    if (closer && (last === "|" || first === "function")) this.#command = undefined;
    // With a quote in its name, it is a command and no assignment.
    if (!this.#command && /^\w+=/.test(text) && !/^\w+=/.test(written)) throw new Unreadable(BY_A_SCRIPT);
    if (this.#command) this.#add(text);
    else if (closer) this.#open.push(closer);
    else if (CLOSERS.has(written)) this.#close(written);
    else if (!PASSED_OVER.includes(written)) this.#add(text);
  }

  #close(closer: string): void {
    if (this.#open.pop() !== closer) throw new Unreadable(BY_A_SCRIPT);
  }

  #separate(separator: string): void {
    if (this.#command && separator === "&") this.#command.isSure = false;
    this.#command = undefined;
    if (separator === "&&" || separator === "||") this.#isAfterTest = true;
    if (separator === "(") this.#open.push(")");
    // A pattern of `case` ends with one too.
    if (separator === ")" && this.#open.at(-1) !== "esac") this.#close(")");
    if (separator === "\n") for (const { opening, command } of this.#heredocs.splice(0)) this.#body(opening, command);
  }

  #body([, dash, quote, delimiter]: RegExpExecArray, command: Command): void {
    let body = "";
    while (this.#at < this.#script.length) {
      const [written = ""] = this.#take(/^[^\n]*\n?/) ?? [];
      const line = dash ? written.replace(/^\t+/, "") : written;
      if (line.replace(/\n$/, "") === delimiter)
        return void command.heredocs.push(quote ? body : expanded(body, 0).text);
      body += line;
    }
    throw new Unreadable(BY_A_SCRIPT);
  }
}

export function commandsOf(script: string): Command[] {
  if (hasExpansion(script)) throw new Unreadable(BY_A_SCRIPT);
  return new Lexer(script).commands;
}
