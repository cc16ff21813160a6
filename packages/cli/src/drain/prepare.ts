import type { Cluster } from "@keelson/core";
import { Explainer, isFargateNode, isMadeElsewhere, POOL_LABEL, type Pool, PoolFinder } from "@keelson/core/internal";
import type { Api } from "@keelson/kubernetes-client";
import type { MemberReader } from "../live/group-members.ts";
import { instanceOf, type LiveNode, podName } from "../live/objects.ts";
import { listSettings } from "../live/survey.ts";
import { cautionsFor } from "./cautions.ts";
import { chooseNodes, wholePool } from "./choose-nodes.ts";
import type { WholePool } from "./empty-nodes.ts";
import { growingPools } from "./growth.ts";
import { foreseeReplacements } from "./replacements.ts";
import { findRoom, type Move } from "./room.ts";
import type { Survey } from "./survey.ts";

export interface Prepared {
  readonly nodes: readonly LiveNode[];
  /** Of the pods on `nodes`. */
  readonly moves: readonly Move[];
  /** For each pod that would have nowhere to go, a sentence that says why. */
  readonly stranded: readonly string[];
  readonly cautions: readonly string[];
}

/** Works out a drain of `count` nodes, or of all, and changes nothing. */
export function prepareDrain(
  api: Api,
  cluster: Cluster,
  pool: Pool,
  survey: Survey,
  count?: number,
): Promise<Prepared> {
  const mayGrow = (other: Pool) => count !== undefined || other !== pool;
  return prepareDrainOf(api, cluster, survey, mayGrow, (canBeEmptied) =>
    count === undefined ? wholePool(pool, survey) : chooseNodes(pool, survey, count, canBeEmptied),
  );
}

/**
 * The same for any of the survey's members.
 * @param mayGrow whether the pods can count on new nodes of a pool
 */
export async function prepareDrainOf(
  api: Api,
  cluster: Cluster,
  survey: Survey,
  mayGrow: (pool: Pool) => boolean,
  choose: (canBeEmptied: (node: LiveNode) => boolean) => LiveNode[],
): Promise<Prepared> {
  const ownPods = new Set([...survey.members.values()].flat());
  const othersPods = [...survey.drainedElsewhere.values()].flat();
  const explainer = new Explainer(cluster, await listSettings(api, "v1", "Namespace"));
  const replacements = await foreseeReplacements(api, cluster, explainer, [...ownPods, ...othersPods]);
  const growingNow = growingPools(explainer.kinds, survey);
  const growing = growingNow.filter(({ kind }) => mayGrow(kind.pool));

  // A pod that another drain has yet to move counts too, unless it has nowhere to go as it is.
  const elsewhere = [...survey.drainedElsewhere.keys()];
  const withoutThisDrain = findRoom(survey, elsewhere, replacements, growingNow);
  const hopeless = new Set(withoutThisDrain.filter((move) => "reason" in move).map(({ pod }) => pod));
  const movesFrom = (nodes: readonly LiveNode[]) =>
    findRoom(survey, [...elsewhere, ...nodes], replacements, growing).filter(({ pod }) => !hopeless.has(pod));

  const canBeEmptied = (node: LiveNode) => movesFrom([node]).every((move) => "to" in move);
  const nodes = choose(canBeEmptied);
  const allMoves = movesFrom(nodes);
  const stranded = allMoves.flatMap((move) => {
    if (!("reason" in move)) return [];
    const whose = ownPods.has(move.pod) ? "" : ", which another drain is moving,";
    return `${podName(move.pod)}${whose} has nowhere else to go: ${move.reason}`;
  });
  const moves = allMoves.filter(({ pod }) => ownPods.has(pod));
  const evicted = moves.map(({ pod }) => pod);
  return { nodes, moves, stranded, cautions: await cautionsFor(api, survey, evicted) };
}

/** How a drain of all of an EC2 pool finds the nodes that join it. */
export function followPool(api: Api, cluster: Cluster, pool: Pool, readMembers: MemberReader): WholePool {
  let finder: PoolFinder | undefined;
  const labelSelector = isMadeElsewhere(pool) ? "" : `${POOL_LABEL}=${pool.name}`;
  return {
    includes: (node) =>
      !isFargateNode(node.metadata.labels) && finder?.ofEc2Node(node.metadata.labels, instanceOf(node)) === pool,
    async openNodes() {
      const nodes = await api.list<LiveNode>("/api/v1/nodes", {
        labelSelector,
        fieldSelector: "spec.unschedulable=false",
      });
      finder = new PoolFinder(cluster, await readMembers(nodes));
      return nodes;
    },
  };
}
