import { createHash } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Repository } from "../lab/argocd/git.ts";
import { repositoryRoot } from "../lab/programs.ts";
import { run } from "./run.ts";

/** A repository of the checkout as it stands, with the edits that are not committed yet. */
export async function gitUrlOfWorkTree(scratch: string): Promise<string> {
  const bare = join(scratch, "keelson.git");
  await new Repository(scratch).git("init", "--bare", bare);
  const git = (...args: string[]) => new Repository(repositoryRoot).git("--git-dir", bare, "--work-tree", ".", ...args);
  // npm clones it twice for each install, and git would search for deltas and compress them every time.
  await git("config", "core.compression", "0");
  await git("config", "pack.window", "0");
  await git("add", "--all");
  await git("commit", "--message", "The work tree");
  return `git+${pathToFileURL(bare)}`;
}

/** A hash of each file by its path. An archive stands for its files, since it also holds the time when it was made. */
export async function contentsOf(folder: string, scratch: string): Promise<Record<string, unknown>> {
  const contents: Record<string, unknown> = {};
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    const path = join(folder, name);
    if (name.endsWith(".tgz")) {
      const unpacked = mkdtempSync(join(scratch, "unpacked-"));
      await run(unpacked, "tar", ["-xzf", path]);
      contents[name] = await contentsOf(unpacked, scratch);
    } else if (statSync(path).isFile()) contents[name] = createHash("sha256").update(readFileSync(path)).digest("hex");
  }
  return contents;
}
