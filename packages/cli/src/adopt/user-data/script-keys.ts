import { withoutComments } from "./readers.ts";

const FLAGS = { labels: "--node-labels", taints: "--register-with-taints" };

/** A script with `$` for the result of each command, whose text may hold secrets. */
function withoutCommands(script: string): string {
  const once = script.replace(/\$\([^()]*\)|`[^`\n]*`/g, "$$");
  return once === script ? script : withoutCommands(once);
}

/** Each list that follows the flag, and each value of a variable that is a whole item of one. */
function listsIn(userData: string, kind: keyof typeof FLAGS): string[] {
  const script = withoutCommands(withoutComments(userData));
  const after = (head: string) => [...script.matchAll(new RegExp(`${head}(\\S*)`, "g"))].map(([, list = ""]) => list);
  const lists = after(`${FLAGS[kind]}(?:=| +)`);
  const seen = new Set<string>();
  for (const list of lists) {
    for (const [, name = ""] of list.matchAll(/(?<=^|,)[\\"']*\$\{?(\w+)/g)) {
      if (!seen.has(name)) lists.push(...after(`\\b${name}(?:\\+?=| \\+?= )`));
      seen.add(name);
    }
  }
  return lists;
}

/** The items that any script shows, as far as their keys are plain text. It may set others. */
export function itemsShown(userData: string, kind: keyof typeof FLAGS): { key: string; isComputed: boolean }[] {
  // `${TAINTS:+$TAINTS,}` ends an item.
  const lists = listsIn(userData, kind).map((list) => list.replace(/[\\"']/g, "").replace(/\$\{\w+:\+[^ ]*?,\}/g, ","));
  return lists.flatMap((list) =>
    list.split(",").flatMap((item) => {
      const [, key] = /^([A-Za-z\d][\w./-]*)[=:]/.exec(item) ?? [];
      return key === undefined ? [] : { key, isComputed: item.includes("$") };
    }),
  );
}
