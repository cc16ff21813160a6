import { hasExpansion, tokenFor } from "./expansions.ts";
import { type FlagsReading, ofWords, wordsOf } from "./flags.ts";
import { BY_A_SCRIPT, PS_CALL, PS_MORE_ARGUMENTS, Unreadable, withoutComments } from "./readers.ts";
import type { ScriptVariables } from "./variables.ts";

/** A subexpression may have strings of its own, but no parenthesis in one. */
const INNER = `(?:[^()"'\`\\n]|"[^()"\`\\n]*"|'[^()'\\n]*')`;
const EXPANSION = `\\$\\((?:${INNER}|\\(${INNER}*\\))*\\)|\\$\\{[\\w:]+\\}|\\$\\w+(?::\\w+)?\\b`;
const STRING = `'[^'\\n]*'|"(?:[^"$\`\\n]|${EXPANSION})*"`;
const ARGUMENT = new RegExp(` -KubeletExtraArgs +(${STRING}|\\$\\w+)(?=\\s|$)`);

function textOf(string: string): string {
  const inner = string.slice(1, -1);
  return string.startsWith("'") ? inner : inner.replace(new RegExp(EXPANSION, "g"), (each) => tokenFor(each, true));
}

/** Flags come from a variable only if it is set once, outside any block, and serves nothing else. */
function assignmentOf(script: string, before: string, name: string): RegExpExecArray {
  const found = new RegExp(`^[ \\t]*(?:\\[string\\] ?)?\\$${name} *= *(${STRING}) *$`, "m").exec(before);
  const mentions = script.split(new RegExp(`(?<!-)\\b${name}\\b`, "i")).length - 1;
  const [opened, closed] = ["{", "}"].map((brace) => before.slice(0, found?.index).split(brace).length);
  const isSourced = /^\s*\. |Invoke-Expression|\biex\b/im.test(before.slice(found?.index));
  if (!found || mentions !== 2 || opened !== closed || isSourced) throw new Unreadable(BY_A_SCRIPT);
  return found;
}

function variablesOf(script: string): ScriptVariables {
  return {
    follow: () => undefined,
    mayBeList(source) {
      const [, name] = /^\$\{?([\w:]+)/.exec(source) ?? [];
      if (name === undefined) return /-join/i.test(source);
      return new RegExp(`\\$${name} *(\\+=|= *(["'][^"'\\n]*[,= ]|.*-join))`, "i").test(script);
    },
  };
}

/** A PowerShell script that calls Start-EKSBootstrap.ps1 with flags in a string, or in a variable that has one. */
export function ofPowerShellCall(text: string): FlagsReading {
  const script = withoutComments(text.replaceAll("\r\n", "\n"));
  const [call = "", second] = script.match(PS_CALL) ?? [];
  const [argument, value = ""] = ARGUMENT.exec(call) ?? [];
  // A block comment or a here-string could hide any of those.
  if (!argument || second || /<#|@["']\n/.test(script) || hasExpansion(script)) throw new Unreadable(BY_A_SCRIPT);
  if (PS_MORE_ARGUMENTS.test(call.replace(argument, ""))) throw new Unreadable(BY_A_SCRIPT);
  const [, variable] = /^"?\$(\w+)"?$/.exec(value) ?? [];
  const [assignment = "", string = value] =
    variable === undefined ? [] : assignmentOf(script, script.slice(0, script.indexOf(call)), variable);
  const variables = variablesOf(script);
  const around = () => script.replace(argument, "").replace(assignment, "");
  const { lists, ...reading } = ofWords(wordsOf(textOf(string), variables), variables, around);
  return {
    ...reading,
    form: "powershell",
    flags: { ...(variable === undefined ? { through: "argument" } : { through: "variable", variable }), ...lists },
  };
}
