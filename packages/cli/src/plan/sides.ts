import { existsSync, realpathSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import type { Cluster, ParseResult } from "@keelson/core";
import { findRepository, findSpec, loadCluster, SPEC_NAMES } from "@keelson/core/node";
import { CommandError } from "../command.ts";
import { GitRevision } from "./git-revision.ts";

/** A spec now and before. A side is absent where there is no such file. */
export interface Sides {
  readonly spec: string;
  /** What it is compared with: a file, a revision, or `nothing`. */
  readonly against: string;
  /** Its path in that revision, if that was another. */
  readonly movedFrom?: string;
  readonly from?: ParseResult;
  readonly to?: ParseResult;
}

/** Nobody is shown the old side's, and a large spec can have thousands. */
function withoutWarnings({ cluster, findings }: ParseResult): ParseResult {
  return { cluster, findings: findings.filter(({ severity }) => severity === "error") };
}

export function againstFile(path: string, from: string): Sides {
  const [spec, against] = [findSpec(path), findSpec(from)];
  if (spec === "-" && against === "-") throw new CommandError("only one side can come from standard input");
  return { spec, against, from: withoutWarnings(loadCluster(against)), to: loadCluster(spec) };
}

/** A path that enters a work tree by a symbolic link is followed, or the spec would pass for a new one. */
export function inWorkTree(path: string): string {
  if (!existsSync(path) || findRepository(path)) return path;
  const real = realpathSync.native(path);
  return findRepository(real) ? relative(".", real) || "." : path;
}

/**
 * @param base undefined for HEAD, or for nothing where there is no commit
 * @param shared what has been read at `base` for other specs, which may be of another work tree
 */
export function againstGit(written: string, base: string | undefined, shared?: GitRevision): Sides {
  const path = inWorkTree(written);
  const spec = findSpec(path);
  if (spec === "-") throw new CommandError("a spec on standard input has no history; compare it with --from FILE");
  const root = findRepository(dirname(spec));
  if (!root && base !== undefined) throw new CommandError(`--base needs git, and ${spec} is in no work tree`);
  if (!root) return { spec, against: "nothing", to: loadCluster(spec) };

  const against = base ?? "HEAD";
  const revision = shared?.root === root ? shared : new GitRevision(root, against);
  const old = revision.find([spec, ...SPEC_NAMES.map((name) => join(path, name))]);
  if (!revision.exists && base !== undefined)
    throw new CommandError(`git has no commit ${base}. In a shallow clone, fetch it first.`);
  if (old === undefined) {
    const to = loadCluster(spec);
    const moved = revision.exists && to.cluster && formerSpec(revision, to.cluster);
    if (!moved) return { spec, against: "nothing", to };
    return { spec, against: `${against}:${moved}`, movedFrom: moved, from: parseAt(revision, against, moved), to };
  }
  const from = parseAt(revision, against, old);
  return existsSync(spec) ? { spec, against, from, to: loadCluster(spec) } : { spec: old, against, from };
}

export function parseAt(revision: GitRevision, against: string, file: string): ParseResult {
  const { cluster, findings } = revision.parse(file);
  return { cluster, findings: findings.map((finding) => ({ ...finding, file: `${against}:${finding.file}` })) };
}

export const identityOf = ({ account, region, name }: Cluster) => `${account}/${region}/${name}`;

/** A spec that is new at one path and gone from another has moved, and its cluster stays. */
function formerSpec(revision: GitRevision, cluster: Cluster): string | undefined {
  return revision.removedSpecs().find((path) => {
    const old = revision.parse(path).cluster;
    return old && identityOf(old) === identityOf(cluster);
  });
}

/** Leaves out the old path of a spec that has moved, which would read as a deleted cluster. */
export function withoutOldPaths(all: readonly Sides[]): Sides[] {
  const old = new Set(all.flatMap(({ movedFrom }) => (movedFrom === undefined ? [] : resolve(movedFrom))));
  return all.filter(({ spec, to }) => to || !old.has(resolve(spec)));
}
