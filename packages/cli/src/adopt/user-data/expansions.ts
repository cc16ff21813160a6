// In the text of a script's word, each expansion stands as one token with no space, comma or quote in it. So the word
// can be split, and parsed as YAML, as it is on the node.

const [QUOTED, UNQUOTED, CLOSE] = ["\uE000", "\uE001", "\uE002"];
const TOKEN = /[\uE000\uE001]([0-9a-f]*)\uE002/g;

const decoded = (hex: string) => Buffer.from(hex, "hex").toString();

/** @param source the expansion as the script spells it, such as `$(hostname)` */
export function tokenFor(source: string, isQuoted: boolean): string {
  return `${isQuoted ? QUOTED : UNQUOTED}${Buffer.from(source).toString("hex")}${CLOSE}`;
}

export const hasExpansion = (text: string): boolean => /[\uE000-\uE002]/.test(text);

/** Whether the shell may split the text into more words. */
export const maySplit = (text: string): boolean => text.includes(UNQUOTED);

/** The value of an assignment, which the shell never splits. */
export const asQuoted = (text: string): string => text.replaceAll(UNQUOTED, QUOTED);

export const spelled = (text: string): string => text.replace(TOKEN, (_, hex: string) => decoded(hex));

export const sourcesIn = (text: string): string[] => [...text.matchAll(TOKEN)].map(([, hex = ""]) => decoded(hex));

/** The text with `$` for each expansion. */
export const outline = (text: string): string => text.replace(TOKEN, "$$");

/** The name, if the source is a variable and no more. */
export const nameIn = (source: string): string | undefined => /^\$\{?([A-Za-z_]\w*)\}?$/.exec(source)?.[1];

/** The name, if the text is a variable and no more. */
export const variableOf = (text: string): string | undefined =>
  hasExpansion(text) && outline(text) === "$" ? nameIn(spelled(text)) : undefined;
