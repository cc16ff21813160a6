import { partsOf } from "./readers.ts";

export interface Parts {
  readonly isMime: boolean;
  /** The text of each NodeConfig. */
  readonly configs: readonly string[];
  readonly scripts: readonly string[];
  readonly others: readonly string[];
}

/** cloud-init takes a part's first line that is no header to start its body, even with no empty line before it. */
const SCRIPT = /^(?:[\w-]+:.*\r?\n)*(?:\r?\n)*(#! ?\S*\/(?:env )?(?:ba)?sh\b[\s\S]*)$/;

/** cloud-init converts a script whose first line ends as on Windows. */
const asRun = (script: string) => (/^.*\r\n/.test(script) ? script.replaceAll("\r\n", "\n") : script);

/** User data for Linux, by what reads each part of it. */
export function sortedParts(text: string): Parts {
  const mime = partsOf(text);
  const parts = { configs: [] as string[], scripts: [] as string[], others: [] as string[] };
  for (const { headers, body } of mime ?? [{ headers: "", body: text }]) {
    const [, script] = SCRIPT.exec(headers + body) ?? [];
    if (headers.includes("application/node.eks.aws")) parts.configs.push(body);
    else if (script !== undefined) parts.scripts.push(asRun(script));
    else (mime ? parts.others : parts.configs).push(body);
  }
  return { isMime: mime !== undefined, ...parts };
}
