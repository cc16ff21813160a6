import type { Cluster } from "@keelson/core";
import {
  appliesPools,
  counted,
  hasTellingLabels,
  heldSelfManaged,
  type Pool,
  runsOnEc2,
  runsOnFargate,
} from "@keelson/core/internal";
import { type Api, ClusterError } from "@keelson/kubernetes-client";
import { InvalidArgumentError, Option } from "commander";
import { type AwsOptions, withAwsOptions } from "../aws/connect.ts";
import { chooseNamed } from "../choose-named.ts";
import { CommandError, type ExitStatus, SPEC_HELP, type Subcommand } from "../command.ts";
import { earlierStart } from "../drain/choose-nodes.ts";
import { Cordons, drainingSince, NodeTakenBack, undoCordon } from "../drain/cordon.ts";
import { type Drained, emptyNodes } from "../drain/empty-nodes.ts";
import { followPool, type Prepared, prepareDrain } from "../drain/prepare.ts";
import { removalCommands } from "../drain/removal.ts";
import { anotherDrainBegan, type Survey, surveyPool } from "../drain/survey.ts";
import { turnsEnded } from "../drain/turn.ts";
import type { Channel, Io } from "../io.ts";
import { connect } from "../live/connect.ts";
import { byLabelsAlone, connectMembers, type MemberReader } from "../live/group-members.ts";
import { checkIdentity } from "../live/identity.ts";
import { podName } from "../live/objects.ts";
import { type LiveOptions, parseDuration, withLiveOptions } from "../live/options.ts";
import { withLivePools } from "../live/tenant-pools.ts";
import { loadSpec } from "../load-spec.ts";
import { printTable } from "../print-table.ts";
import { printable } from "../printable.ts";

interface Options extends LiveOptions, AwsOptions {
  readonly nodes?: number;
  readonly parallel: number;
  readonly timeout: number;
  readonly dryRun?: boolean;
  readonly undo?: boolean;
  readonly force?: boolean;
  readonly trustContext?: boolean;
}

const RESUME = "Its nodes stay cordoned. Run the same command to go on, or add --undo to uncordon them.";

const lines = (channel: Channel) => (line: string) => channel.write(`${printable(line)}\n`);

function parseCount(text: string): number {
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new InvalidArgumentError("Give a whole number above zero.");
  return Number(text);
}

/** Only a pool that is known by the user's own labels could be mistaken for an adopted self-managed group. */
function memberReaderFor(cluster: Cluster, pool: Pool, options: Options, io: Io): MemberReader {
  const group = heldSelfManaged(cluster).find((each) => each === pool);
  if (!group && !pool.external) return byLabelsAlone;
  const isUnsure = group && !hasTellingLabels(cluster, group);
  const refusal = isUnsure ? `no label tells the nodes of ${pool.name} from others` : undefined;
  return connectMembers(cluster, options, io, refusal);
}

async function undo(api: Api, { members }: Survey, dryRun: boolean, out: Channel): Promise<ExitStatus> {
  const print = lines(out);
  const names = [...members.keys()]
    .filter((node) => drainingSince(node) !== undefined)
    .map(({ metadata }) => metadata.name);
  if (names.length === 0) print("No node of the pool is being drained.");
  for (const name of names) {
    if (dryRun) print(`Would undo the drain of ${name}.`);
    else if (await undoCordon(api, name)) print(`Uncordoned ${name}.`);
    else print(`${name} stays cordoned, as it was before the drain.`);
  }
  if (!dryRun) await turnsEnded(api, new Set(names));
  return 0;
}

function refuseStranded({ stranded }: Prepared, force: boolean, say: (line: string) => void): void {
  stranded.forEach(say);
  if (stranded.length === 0 || force) return;
  throw new CommandError(
    `nothing was changed. Make room for ${counted(stranded.length, "pod")} first, or add --force.`,
    1,
  );
}

function unfinished(pool: Pool, reasons: readonly string[], status: ExitStatus): CommandError {
  const indented = reasons.map((reason) => `  ${reason}`);
  return new CommandError([`${pool.name} is not drained:`, ...indented, RESUME].join("\n"), status);
}

/** What to report of an error that ended a drain part-way. */
async function afterFailure(error: unknown, pool: Pool, cordons: Cordons): Promise<unknown> {
  if (error instanceof ClusterError) return unfinished(pool, [error.message], 2);
  if (!(error instanceof NodeTakenBack)) return error;
  if (!error.undone) return unfinished(pool, [error.message], 1);
  // The undo cannot have known of nodes that this run cordoned after it had looked.
  await cordons.undoOwn();
  return new CommandError(`${pool.name} is not drained: ${error.message}, so this run has stopped.`, 1);
}

function printMoves({ nodes, moves }: Prepared, out: Channel): void {
  lines(out)(
    `Would cordon ${nodes.map(({ metadata }) => metadata.name).join(", ")}, and evict ${counted(moves.length, "pod")}.`,
  );
  const rows = moves.map((move) => [
    move.pod.spec.nodeName ?? "",
    podName(move.pod),
    "to" in move ? move.to : "(nowhere)",
  ]);
  if (rows.length > 0) printTable(["NODE", "POD", "ROOM IN"], rows.sort(), out);
}

export const command: Subcommand<Options> = {
  summary: "Move a pool's pods elsewhere a few at a time, so that they keep serving",
  details:
    "Cordons the pool, evicts within PodDisruptionBudgets, and waits for replacements to be Ready. On a Fargate pool it " +
    "recycles the pods. It is safe to interrupt, and the same command goes on from there.",
  examples: ["keelson drain web --dry-run", "keelson drain web --nodes 2", "keelson drain web --undo"],
  configure: (command) =>
    withLiveOptions(
      withAwsOptions(command)
        .argument("<pool>", "a node group, Karpenter pool or Fargate profile")
        .argument("[spec]", SPEC_HELP)
        .option("--nodes <count>", "empty only this many nodes, and print the commands that remove them", parseCount)
        .option("--parallel <count>", "how many nodes to empty at once", parseCount, 3)
        .addOption(new Option("--timeout <time>", "when to give up").argParser(parseDuration).default(3_600_000, "1h"))
        .option("--dry-run", "show what would happen, and change nothing")
        .option("--undo", "uncordon the nodes that a drain cordoned")
        .option("--force", "start even if a pod has nowhere else to go; budgets still hold")
        .option("--trust-context", "go on when nothing tells which cluster the context is"),
    ),

  async run([name = "", spec], options, io): Promise<ExitStatus> {
    const stated = loadSpec(spec, io);
    // Only the cluster knows of a tenant's objects. Any other slip is told without a connection.
    if (!stated.tenants.some(appliesPools)) chooseNamed(stated.pools, name, "pool");
    const api = await connect(options, io);
    if ((await checkIdentity(api, stated, 1)) === "unknown" && !options.trustContext) {
      const fix = "Use the context that keelson kubeconfig makes, or add --trust-context.";
      throw new CommandError(
        `nothing shows that context "${api.context.name}" is the cluster ${stated.name}. ${fix}`,
        1,
      );
    }
    const cluster = await withLivePools(api, stated);
    const pool = chooseNamed(cluster.pools, name, "pool");
    const say = lines(io.err);
    const readMembers = memberReaderFor(cluster, pool, options, io);
    const survey = await surveyPool(api, cluster, pool, readMembers);
    if (options.undo) return undo(api, survey, options.dryRun === true, io.out);
    if (survey.members.size === 0 && options.nodes === undefined) {
      lines(io.out)(`${pool.name} has no nodes, so there is nothing to drain.`);
      return 0;
    }

    const prepared = await prepareDrain(api, cluster, pool, survey, options.nodes);
    const { nodes, moves, cautions } = prepared;
    if (options.dryRun) printMoves(prepared, io.out);
    for (const caution of cautions) say(`${caution}.`);
    refuseStranded(prepared, options.force === true, say);
    if (options.dryRun) return 0;

    const began = earlierStart(nodes);
    if (began !== undefined) say(`Going on with the drain that began at ${new Date(began).toISOString()}.`);
    say(`Draining ${counted(nodes.length, "node")} of ${pool.name}, with ${counted(moves.length, "pod")} to move.`);
    say(`It is safe to interrupt. ${RESUME}`);
    const since = began ?? api.now;
    const cordons = new Cordons(api, since);
    const isWhole = options.nodes === undefined && runsOnEc2(pool);

    async function cordonAndEmpty(): Promise<Drained> {
      for (const node of nodes) await cordons.take(node);
      // Two drains that start together would each count on the other's nodes. The later to look sees the other.
      if (await anotherDrainBegan(api, survey, cordons.names)) {
        say("Another drain has begun meanwhile, so the room is checked again.");
        try {
          const now = await surveyPool(api, cluster, pool, readMembers);
          const justCordoned = nodes.filter((node) => !node.spec?.unschedulable).map(({ metadata }) => metadata.name);
          const again = await prepareDrain(api, cluster, pool, { ...now, justCordoned }, options.nodes);
          refuseStranded(again, options.force === true, say);
        } catch (error) {
          await cordons.undoOwn();
          throw error;
        }
      }
      say(`Cordoned ${cordons.names.join(", ")}.`);
      const wholePool = isWhole ? followPool(api, cluster, pool, readMembers) : undefined;
      return emptyNodes(api, {
        cordons,
        wholePool,
        since,
        parallel: options.parallel,
        timeoutMs: options.timeout,
        say,
      });
    }

    const { reasons, ...done } = await cordonAndEmpty().catch(async (error) => {
      throw await afterFailure(error, pool, cordons);
    });
    if (reasons.length > 0) throw unfinished(pool, reasons, 1);

    const reach = { kubeconfig: options.kubeconfig, context: api.context.name };
    const removal =
      options.nodes === undefined ? [] : removalCommands(cluster, pool, nodes, survey.members.size, reach);
    const summary = runsOnFargate(pool)
      ? `Recycled ${counted(done.evicted, "pod")} of ${pool.name}.`
      : `Drained ${counted(done.nodes.length, "node")} of ${pool.name}, evicting ${counted(done.evicted, "pod")}.`;
    // With commands to print, standard output is a script.
    lines(removal.length > 0 ? io.err : io.out)(summary);
    removal.forEach(lines(io.out));
    return 0;
  },
};
