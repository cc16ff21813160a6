import { readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Cluster, Finding } from "@keelson/core";
import {
  checkTenantPoolFiles,
  hasErrors,
  type Inventory,
  listSkipped,
  type SkippedObject,
  type TenantPoolFile,
  WorkloadCollector,
  withoutSilenced,
} from "@keelson/core/internal";
import { readInput } from "@keelson/core/node";
import { CommandError } from "./command.ts";
import type { Io } from "./io.ts";
import { connect } from "./live/connect.ts";
import { connectMembers } from "./live/group-members.ts";
import { checkIdentity } from "./live/identity.ts";
import { readLiveWorkloads } from "./live/read-workloads.ts";
import { printFindings } from "./print-findings.ts";
import { printable } from "./printable.ts";
import type { WorkloadOptions } from "./workload-options.ts";

interface LoadedWorkloads extends Inventory {
  readonly findings: readonly Finding[];
  readonly skipped: readonly SkippedObject[];
}

/** Each file once, however links lead to it. In a folder, only YAML and JSON that is not hidden. */
function* filesUnder(path: string, seen: Set<string>, named = true): Generator<string> {
  const stats = path === "-" ? undefined : statSync(path, { throwIfNoEntry: false });
  const isStored = stats?.isFile() || stats?.isDirectory();
  if (!named && !(stats?.isDirectory() || (isStored && /\.(ya?ml|json)$/i.test(path)))) return;
  const real = isStored ? realpathSync(path) : path;
  if (seen.has(real)) return;
  seen.add(real);
  if (!stats?.isDirectory()) return yield path;
  for (const name of readdirSync(path).sort()) {
    if (!name.startsWith(".") && name !== "node_modules") yield* filesUnder(join(path, name), seen, false);
  }
}

export function manifestFiles(paths: readonly string[]): string[] {
  const seen = new Set<string>();
  return paths.flatMap((path) => [...filesUnder(path, seen)]);
}

export const nameOfFile = (file: string): string => (file === "-" ? "(stdin)" : file);

/** What `--workloads` names. `cluster` is the spec that the live cluster's nodes are held against. */
export async function loadWorkloads(options: WorkloadOptions, cluster: Cluster, io: Io): Promise<LoadedWorkloads> {
  const sources = options.workloads ?? [];
  const collector = new WorkloadCollector(options.namespace);
  const isPool = ({ kind }: SkippedObject) => kind === "TenantPool";
  const withPools: TenantPoolFile[] = [];
  for (const path of manifestFiles(sources.filter((source) => source !== "cluster"))) {
    const [file, content, before] = [nameOfFile(path), readInput(path), collector.skipped.length];
    collector.addFile(content, file);
    if (collector.skipped.slice(before).some(isPool)) withPools.push({ file, content });
  }
  const { workloads, settings } = collector;
  const skipped = collector.skipped.filter((object) => !isPool(object));
  const { pools: tenantPools, findings: ofPools } = checkTenantPoolFiles(cluster, withPools, options.namespace);
  const findings = [...withoutSilenced(collector.findings, cluster.spec.silence), ...ofPools];
  if (!sources.includes("cluster")) {
    // An empty pipe from a helm that failed must not pass for a clean result.
    if (workloads.length > 0 || hasErrors(findings)) return { workloads, settings, tenantPools, findings, skipped };
    printFindings(findings, io.err);
    const where = sources.map((each) => (each === "-" ? "standard input" : each)).join(", ");
    throw new CommandError(
      `found no workloads in ${where}${skipped.length > 0 ? `, only ${printable(listSkipped(skipped))}` : ""}`,
    );
  }

  const api = await connect(options, io);
  await checkIdentity(api, cluster);
  const live = await readLiveWorkloads(api, cluster, connectMembers(cluster, {}, io));
  return {
    workloads: [...live.workloads, ...workloads],
    settings: [...live.settings, ...settings],
    tenantPools: [...(live.tenantPools ?? []), ...tenantPools],
    hasAllTenantPools: tenantPools.length === 0,
    findings: [...live.findings, ...findings],
    skipped,
  };
}
