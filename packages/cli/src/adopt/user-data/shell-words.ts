import { tokenFor } from "./expansions.ts";
import { BY_A_SCRIPT, Unreadable } from "./readers.ts";

// Quoting and expansions, as the Shell Command Language of POSIX has them.

interface Piece {
  readonly text: string;
  /** The index after it. */
  readonly end: number;
}

function matchAt(pattern: RegExp, script: string, start: number): string | undefined {
  const sticky = new RegExp(pattern, "y");
  sticky.lastIndex = start;
  return sticky.exec(script)?.[0];
}

function endOf(pattern: RegExp, script: string, start: number): number {
  const match = matchAt(pattern, script, start);
  if (match === undefined) throw new Unreadable(BY_A_SCRIPT);
  return start + match.length;
}

/** @param start the index of the opening bracket */
function endOfBrackets(script: string, start: number): number {
  const [open, close] = script[start] === "(" ? "()" : "{}";
  let depth = 0;
  for (let at = start; at < script.length; ) {
    if (script[at] === open) depth++;
    if (script[at] === close && --depth === 0) return at + 1;
    const comment = open === "(" ? matchAt(/\s#.*/, script, at) : undefined;
    at = comment ? at + comment.length : unquotedPiece(script, at).end;
  }
  throw new Unreadable(BY_A_SCRIPT);
}

function endOfExpansion(script: string, start: number): number | undefined {
  if (script[start] === "`") return endOf(/`(?:\\[\s\S]|[^`\\])*`/, script, start);
  if (script[start] !== "$") return undefined;
  if (matchAt(/\$[({]/, script, start)) return endOfBrackets(script, start + 1);
  const variable = matchAt(/\$(?:[A-Za-z_]\w*|[\d@*#?$!-])/, script, start);
  return variable === undefined ? undefined : start + variable.length;
}

/** Text in double quotes, or with no closing quote the body of a heredoc. */
export function expanded(script: string, start: number, quote?: '"'): Piece {
  let [text, at] = ["", start];
  while (script[at] !== quote) {
    if (at >= script.length) throw new Unreadable(BY_A_SCRIPT);
    const end = endOfExpansion(script, at);
    const escaped = matchAt(quote ? /\\["$`\\\n]/ : /\\[$`\\\n]/, script, at);
    if (end !== undefined) text += tokenFor(script.slice(at, end), true);
    else text += escaped ? escaped.slice(1).replace("\n", "") : script[at];
    at = end ?? at + (escaped ? 2 : 1);
  }
  return { text, end: at + 1 };
}

function unquotedPiece(script: string, start: number): Piece {
  const character = script.charAt(start);
  if (character === '"') return expanded(script, start + 1, '"');
  if (character === "\\") return { text: script.charAt(start + 1).replace("\n", ""), end: start + 2 };
  if (character === "'") {
    const end = endOf(/'[^']*'/, script, start);
    return { text: script.slice(start + 1, end - 1), end };
  }
  const isAnsi = script.startsWith("$'", start);
  const end = isAnsi ? endOf(/\$'(?:\\[\s\S]|[^'\\])*'/, script, start) : endOfExpansion(script, start);
  if (end === undefined) return { text: character, end: start + 1 };
  return { text: tokenFor(script.slice(start, end), false), end };
}

/** The word that starts here, without its quotes. An array counts as an expansion. */
export function wordAt(script: string, start: number): Piece {
  let [text, at] = ["", start];
  while (at < script.length && !/[ \t\n;&|()<>]/.test(script.charAt(at))) {
    const piece = unquotedPiece(script, at);
    [text, at] = [text + piece.text, piece.end];
  }
  if (script[at] !== "(" || !text.endsWith("=")) return { text, end: at };
  const end = endOfBrackets(script, at);
  return { text: text + tokenFor(script.slice(at, end), false), end };
}
