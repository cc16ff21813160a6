import type { Cluster } from "@keelson/core";
import { dig, type Fields } from "@keelson/core/internal";
import { loadMerged } from "@keelson/core/node";
import { type AwsOptions, connectToAccount } from "../aws/connect.ts";
import type { ExitStatus } from "../command.ts";
import { writeSpec } from "../import/write-spec.ts";
import type { Io } from "../io.ts";
import { updateFile } from "../kubeconfig/update-file.ts";
import { loadSpec } from "../load-spec.ts";
import { printJson } from "../print-findings.ts";
import { printable } from "../printable.ts";
import { giveOwnTemplates } from "./copy/index.ts";
import { readAllScalingGroups, readTemplates } from "./from-aws/ec2.ts";
import { groupToRefresh, refreshedEntry, scalingGroupOf } from "./refresh.ts";
import { placeOfEntry, withEntry } from "./write-entry.ts";

export interface RefreshOptions extends AwsOptions {
  readonly spec?: string;
  readonly copy?: boolean;
  readonly write?: boolean;
  readonly output: "text" | "json";
}

/** Gives the file that has the entry now, or nothing if it could not be edited with certainty. */
async function write(cluster: Cluster, name: string, old: unknown, entry: Fields): Promise<string | undefined> {
  const { file, line } = placeOfEntry(cluster, name);
  let edited: string | undefined;
  await updateFile(file, (bytes) => {
    const text = Buffer.from(bytes).toString();
    edited = Buffer.from(text).equals(bytes) ? withEntry(text, line, name, old, entry) : undefined;
    return edited ?? bytes;
  });
  return edited === undefined ? undefined : file;
}

/** `keelson adopt --refresh`. */
export async function runRefresh(name: string, options: RefreshOptions, io: Io): Promise<ExitStatus> {
  const { spec, profile, output } = options;
  const cluster = loadSpec(spec, io);
  groupToRefresh(cluster, name);
  const old = dig(loadMerged(spec).merged, "adopted", "nodeGroups", name);
  const aws = await connectToAccount(cluster, { profile }, io);
  const tell = (what: string) => io.err.write(`${printable(what)}\n`);
  let groups = await readAllScalingGroups(aws);
  const copies = options.copy ? await giveOwnTemplates(aws, cluster, name, groups, tell) : [];
  if (copies.length > 0) groups = await readAllScalingGroups(aws);
  const templates = await readTemplates(aws, [scalingGroupOf(cluster, name, groups)]);
  const { entry, notes } = refreshedEntry(cluster, name, groups, templates, copies);
  const file = options.write ? await write(cluster, name, old, entry) : undefined;

  const path = `adopted.nodeGroups.${name}`;
  if (output === "json") printJson({ cluster: cluster.name, pool: name, entry, notes, file }, io.out);
  else {
    for (const note of notes) tell(`note: ${note}`);
    const heading = `Put this in place of the whole of ${path}, and deploy.`;
    if (file) tell(`Wrote ${path} in ${file}. Deploy next.`);
    else io.out.write(writeSpec({ adopted: { nodeGroups: { [name]: entry } } }, heading));
  }
  if (!options.write || file) return 0;
  tell(
    `keelson: ${path} is not a plain block of YAML in one file, or has comments. Put the printed entry there by hand.`,
  );
  return 1;
}
