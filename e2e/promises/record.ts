// `npx tsx e2e/promises/record.ts v5` freezes today's examples, and all that they produce, as a new set of fixtures.
// `npx tsx e2e/promises/record.ts v5 FILE…` freezes those files instead: each keelson.yaml, and what it extends or includes.
import { cpSync, existsSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { repositoryRoot } from "../lab/programs.ts";
import { fixturesDir, specsIn, storedState } from "./stored-state.ts";

const isSpecOrFolder = (path: string) =>
  statSync(path).isDirectory()
    ? !["node_modules", "cdktf.out", "workflows", "networks"].includes(basename(path))
    : path.endsWith(".yaml");

function copyExamples(target: string): void {
  cpSync(join(repositoryRoot, "examples"), target, { recursive: true, filter: isSpecOrFolder });
  // The examples are simple, so the specs that use every option are frozen too.
  for (const [from, to] of [
    ["e2e/specs", "options"],
    ["examples/networks", "networks"],
  ] as const) {
    for (const file of readdirSync(join(repositoryRoot, from)).filter((name) => name.endsWith(".yaml"))) {
      cpSync(join(repositoryRoot, from, file), join(target, to, basename(file, ".yaml"), "keelson.yaml"));
    }
  }
}

/** They keep their places under the folder that has them all, since a spec names other files by relative paths. */
function copyFiles(files: readonly string[], target: string): void {
  const isOutside = (folder: string) => (file: string) => relative(folder, file).startsWith(`..${sep}`);
  let shared = dirname(resolve(files[0] ?? ""));
  while (files.some(isOutside(shared))) shared = dirname(shared);
  for (const file of files) cpSync(file, join(target, relative(shared, file)));
}

function freeze(target: string): void {
  const specs = specsIn(target);
  if (specs.length === 0) throw new Error("None of the files is a keelson.yaml.");
  for (const spec of specs) {
    const entries = Object.entries(storedState(join(target, spec))).map(
      ([address, item]) => `${JSON.stringify(address)}: ${JSON.stringify(item)}`,
    );
    writeFileSync(join(target, dirname(spec), "desired.json"), `{\n${entries.join(",\n")}\n}\n`);
  }
}

const [version = "", ...files] = process.argv.slice(2);
const target = join(fixturesDir, version);
if (!/^v\d+$/.test(version) || existsSync(target)) {
  console.error("Name a new set, such as v5. A released set is never recorded again.");
  process.exit(2);
}

try {
  if (files.length > 0) copyFiles(files, target);
  else copyExamples(target);
  freeze(target);
} catch (error) {
  // Half a set would be taken for a released one.
  rmSync(target, { recursive: true, force: true });
  throw error;
}
