import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Cluster } from "@keelson/core";
import { findSpec, loadMerged, parseInPlaceOf } from "@keelson/core/node";
import { InvalidArgumentError, Option } from "commander";
import { type AdoptOptions, adoptCluster } from "../adopt/adopt-cluster.ts";
import { handOverOf } from "../adopt/hand-over/index.ts";
import { FATES, stepsText } from "../adopt/hand-over/report.ts";
import { type ClusterInventory, homeOf, type InCluster, type Item } from "../adopt/inventory.ts";
import { readKubernetes } from "../adopt/read-kubernetes.ts";
import { chooseCluster, readState } from "../adopt/read-state.ts";
import type { RefreshOptions } from "../adopt/run-refresh.ts";
import type { GivenSubnet } from "../adopt/spec/network.ts";
import { connectAws, withAwsOptions } from "../aws/connect.ts";
import { CommandError, type ExitStatus, outputOption, type Subcommand } from "../command.ts";
import type { Io } from "../io.ts";
import { connect } from "../live/connect.ts";
import { checkIdentity } from "../live/identity.ts";
import { type LiveOptions, withLiveOptions } from "../live/options.ts";
import { loadSpec } from "../load-spec.ts";
import { printFindings, printJson } from "../print-findings.ts";
import { printable } from "../printable.ts";
import { isAsWritten, writeOutput } from "../write-output.ts";

interface Options extends RefreshOptions, LiveOptions {
  readonly state?: string;
  readonly cluster?: string;
  readonly region?: string;
  readonly out: string;
  readonly module?: string;
  readonly refresh?: string;
  readonly subnet?: readonly GivenSubnet[];
  readonly allowSensitive?: boolean;
}

function parseSubnet(text: string, earlier: readonly GivenSubnet[] = []): GivenSubnet[] {
  const [, id, zone, tier] = /^(subnet-[0-9a-f]+)=([a-z0-9-]+)(?:,(public|private))?$/.exec(text) ?? [];
  if (!id || !zone)
    throw new InvalidArgumentError("Write it like subnet-0a1b2c3d=eu-west-1a, with ,public after a public one.");
  return [...earlier, { id, zone, public: tier === "public" }];
}

function parseModule(name: string): string {
  if (!/^[A-Za-z_][\w-]*$/.test(name))
    throw new InvalidArgumentError("Give a module's name, such as keelson, and not a path.");
  return name;
}

/** Only when it is asked to, so that a state is read offline and no other cluster's context is taken for this one's. */
async function inClusterOf(cluster: Item, options: Options, io: Io): Promise<InCluster | undefined> {
  if (options.kubeconfig === undefined && options.context === undefined) return undefined;
  const api = await connect(options, io);
  if ((await checkIdentity(api, homeOf(cluster))) === "unknown")
    io.err.write(
      `warning: nothing shows that context "${printable(api.context.name)}" is of cluster ${homeOf(cluster).name}\n`,
    );
  io.err.write("Reading Karpenter's pools, the controllers and aws-auth\n");
  return readKubernetes(api);
}

async function inventoryOf(options: Options, io: Io): Promise<ClusterInventory> {
  const { state, cluster: name, profile } = options;
  if (state !== undefined) {
    const file = state === "-" ? "standard input" : state;
    const items = readState(readFileSync(state === "-" ? 0 : state), file);
    const cluster = chooseCluster(items, file, { name, region: options.region });
    return { source: "state", cluster, items, stacks: [], inCluster: await inClusterOf(cluster, options, io) };
  }
  const region = options.region ?? io.env.AWS_REGION ?? io.env.AWS_DEFAULT_REGION;
  if (!name)
    throw new CommandError(
      "name the cluster's Terraform state with --state, or the cluster with --cluster and --region",
    );
  if (!region) throw new CommandError("--cluster needs --region");
  const [{ readAws }, { readCluster }] = await Promise.all([
    import("../adopt/from-aws/index.ts"),
    import("../adopt/from-aws/eks.ts"),
  ]);
  const aws = connectAws({ region, profile }, io);
  const cluster = await readCluster(aws, name);
  return readAws(aws, cluster, await inClusterOf(cluster, options, io), (what) => io.err.write(`Reading ${what}\n`));
}

function attachedOf(path: string, io: Io): AdoptOptions {
  const cluster = loadSpec(path, io);
  if (!cluster.controlPlane.existing)
    throw new CommandError(
      `${findSpec(path)} does not have \`existing: true\`, so its cluster is Keelson's already`,
      1,
    );
  return {
    attached: { cluster, written: Object(loadMerged(path).merged) },
    parse: (text) => parseInPlaceOf(path, text),
  };
}

function refuseOtherCluster(attached: Cluster, cluster: Item): void {
  const found = { ...homeOf(cluster), version: cluster.text("version") };
  const field = (["name", "account", "region", "version"] as const).find((key) => attached[key] !== found[key]);
  if (field)
    throw new CommandError(`the spec's ${field} is ${attached[field]}, and the cluster's is ${found[field]}`, 1);
}

/** A second run takes the place of the first, but never of the user's work. */
function refuseToOverwrite(folder: string): void {
  const file = join(folder, "keelson.yaml");
  if (!existsSync(file) || isAsWritten(folder, "keelson.yaml")) return;
  throw new CommandError(
    `${file} has your own edits. Choose another folder with --out. If it has \`existing: true\`, also name it with --spec.`,
  );
}

export const command: Subcommand<Options> = {
  summary: "Write the spec of a running cluster, and the steps that hand it over",
  details:
    "It changes nothing in the cluster, and nothing in AWS without --copy. With --kubeconfig or --context it also reads Karpenter's pools and aws-auth.",
  examples: [
    "terraform state pull | keelson adopt --state - --out prod",
    "keelson adopt --cluster prod --region eu-west-1 --context prod --out prod",
    "keelson adopt --refresh batch --copy --write --spec prod",
  ],
  configure(command) {
    command
      .option("--state <file>", "a Terraform state, or what `terraform show -json` prints; - for standard input")
      .option("--cluster <name>", "the cluster to read from AWS, or to choose in a state that has several")
      .option("--region <region>", "its region (default: AWS_REGION)")
      .option("--out <dir>", "where to write keelson.yaml, report.txt and hand-over/", ".")
      .option(
        "--module <name>",
        "hand over to a module of this name in your own root, not to a stack of its own",
        parseModule,
      )
      .option("--spec <spec>", "the spec that has `existing: true` for this cluster today, or the one to --refresh")
      .addOption(
        new Option(
          "--refresh <pool>",
          "print an adopted self-managed group's entry in `adopted`, for what it launches now",
        ).conflicts(["state", "cluster", "region", "out", "module", "subnet", "allowSensitive"]),
      )
      .option("--copy", "with --refresh: first give the group its own copy of what it launches, which replaces no node")
      .option("--write", "with --refresh: put the entry in the spec's file, and do not print it")
      .option(
        "--subnet <id=zone[,public]>",
        "the zone of a subnet that the state does not have; repeat it for each",
        parseSubnet,
      )
      .option(
        "--allow-sensitive",
        "let the spec have settings that Terraform marks as sensitive, and EC2NodeClasses' user data",
      )
      .addOption(outputOption(["text", "json"]));
    return withLiveOptions(withAwsOptions(command));
  },

  async run(_, options, io): Promise<ExitStatus> {
    if (options.refresh !== undefined)
      return (await import("../adopt/run-refresh.ts")).runRefresh(options.refresh, options, io);
    if (options.copy || options.write) throw new CommandError(`--${options.copy ? "copy" : "write"} needs --refresh`);
    const { out, spec, subnet: subnets, module, allowSensitive, output } = options;
    refuseToOverwrite(out);
    const base = spec === undefined ? {} : attachedOf(spec, io);
    const inventory = await inventoryOf(options, io);
    if (base.attached) refuseOtherCluster(base.attached.cluster, inventory.cluster);
    const adopted = adoptCluster(inventory, { ...base, subnets, allowSensitive });
    const { files, steps, rows } = handOverOf(adopted, module);
    await writeOutput(out, "adopt", files);

    const notes = [...adopted.ledger.notes];
    const findings = adopted.findings.map((finding) => ({ ...finding, file: join(out, "keelson.yaml") }));
    if (output === "json") {
      printJson(
        {
          cluster: adopted.cluster.name,
          files: [...files.keys()].map((file) => join(out, file)),
          steps,
          resources: rows,
          notes,
          findings,
        },
        io.out,
      );
      return 0;
    }
    printFindings(findings, io.err);
    for (const note of notes) io.err.write(`note: ${printable(note)}\n`);
    const counts = FATES.map((fate) => `${rows.filter((row) => row.fate === fate).length} ${fate}`).join(", ");
    io.err.write(
      `Wrote ${printable(join(out, "keelson.yaml"))}. ${printable(join(out, "report.txt"))} lists each resource: ${counts}.\nThese steps start in that folder:\n`,
    );
    io.out.write(stepsText(steps));
    return 0;
  },
};
