import { counted } from "@keelson/core/internal";
import { CommandError } from "../command.ts";
import { earlierStart } from "../drain/choose-nodes.ts";
import { Cordons, NodeTakenBack } from "../drain/cordon.ts";
import { emptyNodes, type WholePool } from "../drain/empty-nodes.ts";
import { type Prepared, prepareDrain, prepareDrainOf } from "../drain/prepare.ts";
import { type Survey, surveyNodes, surveyPool } from "../drain/survey.ts";
import { controllerOf, instanceOf, type LiveNode } from "../live/objects.ts";
import { moveOnlyReplicas } from "./only-replicas.ts";
import { describeGroups, idsIn } from "./scaling-groups.ts";
import type { NodeSite } from "./site.ts";

/** As `keelson drain` does by default. */
const NODES_AT_ONCE = 3;

export function refuseStranded({ drain, progress }: NodeSite, { stranded }: Prepared): void {
  if (drain === "force") for (const each of stranded) progress.say(each);
  if (drain !== "careful" || stranded.length === 0) return;
  const fix = `Make room for ${counted(stranded.length, "pod")}, or add --force-drain --allow disruptive.`;
  throw new CommandError([...stranded, fix].join("\n"), 1);
}

/**
 * Cordons the nodes, and moves their pods within budgets.
 * @param leftMs how long it may take in all, where the nodes then go whether or not they are empty
 */
export async function drainPrepared(
  site: NodeSite,
  survey: Survey,
  prepared: Prepared,
  wholePool?: WholePool,
  leftMs?: number,
): Promise<void> {
  const { api, progress } = site;
  const { nodes, moves } = prepared;
  const { say } = progress;
  const began = Date.now();
  const since = earlierStart(nodes) ?? api.now;
  const cordons = new Cordons(api, since);
  for (const node of nodes) await cordons.take(node);
  say(`Cordoned ${counted(nodes.length, "node")}, with ${counted(moves.length, "pod")} to move.`);
  if (site.drain === "skip") return;
  const pods = moves.flatMap((move) => ("to" in move ? move.pod : []));
  const alone = pods.filter(({ metadata }) => survey.podsByOwner.get(controllerOf(metadata)?.uid ?? "") === 1);
  // A pod whose replacement is never Ready must leave the others time to be evicted.
  await moveOnlyReplicas(api, alone, progress, leftMs && began + leftMs / 2);
  const timeoutMs = leftMs === undefined ? progress.timeoutMs : began + leftMs - Date.now();
  const drain = { cordons, wholePool, since, parallel: NODES_AT_ONCE, timeoutMs, say };
  const { reasons } = await emptyNodes(api, drain).catch((error) => {
    throw error instanceof NodeTakenBack ? new CommandError(`${error.message}.`, 1) : error;
  });
  if (reasons.length > 0) throw new CommandError(["the nodes are not empty:", ...reasons].join("\n  "), 1);
}

/** Finds the nodes that the groups gain meanwhile. AWS is asked again only about a node that is new. */
function follow({ api, aws }: NodeSite, names: readonly string[], ids: Set<string>): WholePool {
  const asked = new Set<string>();
  return {
    includes: (node) => ids.has(instanceOf(node)),
    async openNodes() {
      const nodes = await api.list<LiveNode>("/api/v1/nodes", { fieldSelector: "spec.unschedulable=false" });
      const unknown = nodes.map(instanceOf).filter((id) => !asked.has(id));
      if (unknown.length > 0) for (const id of idsIn(await describeGroups(aws, names))) ids.add(id);
      for (const id of unknown) asked.add(id);
      return nodes;
    },
  };
}

/** Empties every node of these Auto Scaling groups. */
export async function drainGroups(site: NodeSite, names: readonly string[]): Promise<void> {
  const { api, aws, cluster } = site;
  const ids = idsIn(await describeGroups(aws, names));
  const survey = await surveyNodes(api, cluster, (node) => ids.has(instanceOf(node)));
  const prepared = await prepareDrainOf(
    api,
    cluster,
    survey,
    () => true,
    () => [...survey.members.keys()],
  );
  refuseStranded(site, prepared);
  await drainPrepared(site, survey, prepared, follow(site, names, ids));
}

/** Starts the pods of a Fargate profile anew. */
export async function recycle(site: NodeSite, name: string): Promise<void> {
  const { api, cluster } = site;
  const pool = cluster.pools.find((each) => each.name === name);
  const survey = pool && (await surveyPool(api, cluster, pool));
  if (!pool || !survey?.members.size || site.drain === "skip") return;
  const prepared = await prepareDrain(api, cluster, pool, survey);
  refuseStranded(site, prepared);
  await drainPrepared(site, survey, prepared);
}
