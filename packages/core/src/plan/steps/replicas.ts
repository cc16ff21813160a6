import { liveName } from "../../model/adopted.ts";
import { replicasOf } from "../../model/node-pool.ts";
import type { Edit } from "../comparison.ts";
import { mostNodes } from "../rolls/karpenter.ts";
import { counted } from "../wording.ts";
import { line } from "./commands.ts";
import type { TaskStep } from "./task.ts";

function waitFor(nodePool: string, count: number): TaskStep {
  // Karpenter gives a node the second label once it is Ready, has its GPUs and has lost its start-up taints.
  const selector = `karpenter.sh/nodepool=${nodePool},karpenter.sh/initialized=true`;
  const list = line("kubectl", "get", "nodes", "--selector", selector, "--output", "name");
  return {
    action: "wait",
    summary: `Wait until NodePool ${nodePool} has ${counted(count, "Ready node")}.`,
    command: `until [ $(${list} | wc -l) -ge ${count} ]; do sleep 5; done`,
    task: { do: "awaitReplicas", nodePool, selector, count },
  };
}

const deletesNodePool = ({ task }: TaskStep) =>
  (task?.do === "approve" || task?.do === "delete") && task.objects.some(({ kind }) => kind === "NodePool");

/** A deleted NodePool's nodes drain at once, so a new static one must have its nodes before any NodePool goes. */
export function withReplicasAwaited({ from, to }: Edit, steps: readonly TaskStep[]): TaskStep[] {
  const had = new Set(from.nodePools.map(liveName));
  const made = to.nodePools.filter((pool) => replicasOf(pool) && !had.has(liveName(pool)));
  const at = steps.findIndex(deletesNodePool);
  if (at < 0) return [...steps];
  return steps.toSpliced(at, 0, ...made.map((pool) => waitFor(liveName(pool), mostNodes(pool))));
}
