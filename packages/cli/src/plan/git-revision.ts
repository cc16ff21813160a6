import { spawnSync } from "node:child_process";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import type { ParseResult } from "@keelson/core";
import { decode, isSearched, parseForErrors } from "@keelson/core/internal";
import { CommandError } from "../command.ts";

/** After this many files, starting git once for all the rest costs less than parsing twice. */
const SINGLE_READS = 4;

type Entry =
  { readonly type: "blob"; readonly content: Uint8Array } | { readonly type: string; readonly content?: never };

const REASONS = new Map([
  ["tree", "it is a folder"],
  ["symlink", "a symbolic link takes it outside the repository"],
  ["outside", "it is outside the repository"],
  ["loop", "its symbolic links go in a circle"],
]);

function git(root: string, args: readonly string[], input?: string): Buffer {
  const { status, stdout, stderr, error } = spawnSync("git", args, { cwd: root, input, maxBuffer: 2 ** 28 });
  if (status === 0) return stdout;
  const reason = stderr?.toString().trim() || error?.message;
  throw new CommandError(`git cannot read ${root}: ${reason}\nTo plan without git, use --from FILE.`);
}

/** One entry for each name, from one run of `git cat-file`. Names go in on stdin, so none can be taken for an option. */
function catFile(root: string, names: readonly string[]): Entry[] {
  const output = git(root, ["cat-file", "--batch", "--follow-symlinks"], names.map((name) => `${name}\n`).join(""));
  let offset = 0;
  return names.map(() => {
    const end = output.indexOf("\n", offset);
    const [, type = "missing", size] =
      /^(?:[0-9a-f]{40,} )?([a-z]+) (\d+)$/.exec(output.toString("utf8", offset, end)) ?? [];
    offset = end + 1 + (size === undefined ? 0 : Number(size) + 1);
    return type === "blob" ? { type, content: output.subarray(end + 1, offset - 1) } : { type };
  });
}

/** The files of a work tree as they were at one commit. */
export class GitRevision {
  readonly root: string;
  readonly #commit: string;
  readonly #entries = new Map<string, Entry>();
  #exists = false;

  constructor(root: string, ref: string) {
    if (!/^[^\n\r\0:]+$/.test(ref)) throw new CommandError(`${JSON.stringify(ref)} is not a git revision`);
    this.root = root;
    this.#commit = `${ref}^{commit}`;
  }

  /** Known once anything has been read. */
  get exists(): boolean {
    return this.#exists;
  }

  /** The first of these paths that has anything but a folder. */
  find(paths: readonly string[]): string | undefined {
    const isThere = (path: string) =>
      !["missing", "tree", "notdir"].includes(this.#entries.get(path)?.type ?? "missing");
    // In a folder of specs, the first has been read with all the others.
    if (!paths.slice(0, 1).some(isThere)) this.#fetch(paths);
    return paths.find(isThere);
  }

  /** The specs of this revision that are no longer at their paths, relative to the working directory. */
  removedSpecs(): string[] {
    const options = ["--name-only", "-z", "--diff-filter=D", "--no-renames", "--no-relative", "--end-of-options"];
    const removed = git(this.root, ["diff", ...options, this.#commit, "--", "*.yaml", "*.yml", "*.json"]);
    const names = removed.toString().split("\0").filter(Boolean);
    const paths = names.map((name) => relative(".", resolve(this.root, name)));
    this.#fetch(paths);
    const holdsSpec = (path: string) => decode(this.#entries.get(path)?.content ?? "").includes("keelson.dev/v1");
    return paths.filter(holdsSpec);
  }

  /** The files under a folder that may be specs, by paths that start with it. */
  filesUnder(folder: string): string[] {
    const inside = relative(this.root, resolve(folder)).replaceAll(sep, "/");
    const options = ["-r", "-z", "--name-only", "--full-tree", "--end-of-options", this.#commit];
    const prefix = inside === "" ? "" : `${inside}/`;
    const listed = git(this.root, ["--literal-pathspecs", "ls-tree", ...options, prefix || "."]);
    const paths = listed
      .toString()
      .split("\0")
      .map((name) => name.slice(prefix.length).split("/"))
      .filter((steps) => steps.every((step, index) => isSearched(step, index < steps.length - 1)))
      .map((steps) => join(folder, ...steps));
    this.#fetch(paths);
    return paths;
  }

  /** Undefined if the revision has no such file. */
  read(path: string): Uint8Array | undefined {
    if (!this.#entries.has(path)) this.#fetch([path]);
    return this.#entries.get(path)?.content;
  }

  /** Reads the spec, and every file that it names, from this revision. Its findings are only the errors. */
  parse(file: string): ParseResult {
    const waiting = new Set<string>();
    let reads = 0;
    const readFile = (path: string): Uint8Array => {
      if (!this.#entries.has(path)) {
        if (reads++ < SINGLE_READS) this.#fetch([path]);
        else waiting.add(path);
      }
      const { type = "missing", content } = this.#entries.get(path) ?? {};
      if (!content) throw new Error(REASONS.get(type) ?? "there is no such file in that revision");
      return content;
    };
    const { type, content } = this.#entries.get(file) ?? { type: "missing" };
    if (!content)
      throw new CommandError(`cannot read ${file} from git: ${REASONS.get(type) ?? "its link leads nowhere"}`);
    const result = parseForErrors(content, file, readFile);
    if (waiting.size === 0) return result;
    this.#fetch([...waiting]);
    return this.parse(file);
  }

  #fetch(paths: readonly string[]): void {
    const inside = paths.flatMap((path) => {
      const name = relative(this.root, resolve(path)).replaceAll(sep, "/");
      if (!/^\.\.(\/|$)|[\n\r\0]/.test(name) && !isAbsolute(name)) return { path, name };
      this.#entries.set(path, { type: "outside" });
      return [];
    });
    const [commit, ...entries] = catFile(this.root, [
      this.#commit,
      ...inside.map(({ name }) => `${this.#commit}:${name}`),
    ]);
    this.#exists = commit?.type === "commit";
    for (const [index, { path }] of inside.entries()) this.#entries.set(path, entries[index] ?? { type: "missing" });
  }
}
