import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";

/**
 * Rewrites one file of the repository from the files that the command line names. `--date` is the day of their facts,
 * and `--root` another checkout.
 *
 * @param rewrite takes the file's text, the sources' texts, the day, the file's URL and the sources' paths, and gives the new text
 */
export async function refresh(path, rewrite) {
  try {
    const options = { date: { type: "string" }, root: { type: "string" } };
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const { date = new Date().toISOString().slice(0, 10) } = values;
    if (!/^\d{4}-\d\d-\d\d$/.test(date)) throw new Error(`--date must be a day such as 2027-03-27, not ${date}`);
    if (positionals.length === 0) throw new Error("Name the files to read. docs/contributing.md says where they are.");
    const target = join(values.root ?? fileURLToPath(new URL("../..", import.meta.url)), path);
    const sources = positionals.map((file) => readFileSync(file, "utf8"));
    writeFileSync(
      target,
      await rewrite(readFileSync(target, "utf8"), sources, date, pathToFileURL(target), positionals),
    );
  } catch (error) {
    console.error(`${path} is unchanged: ${error.message}`);
    process.exitCode = 1;
  }
}

/** As `replace`, but a pattern that no longer matches is an error. */
export function replaced(text, pattern, replacement) {
  if (!pattern.test(text)) throw new Error(`nothing in it matches ${pattern}`);
  return text.replace(pattern, () => replacement);
}

/** The text, with a line above one of its constants that says what a refresh read, and when. */
export function noted(text, name, date, source) {
  const declaration = new RegExp(`^(?=(?:/\\*\\*.*\\n(?: \\*.*\\n)*)?(?:export )?const ${name}\\b)`, "m");
  return replaced(text, declaration, `// ${date}: ${source}.\n`);
}
