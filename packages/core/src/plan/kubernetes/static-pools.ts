import { isHeld, liveName } from "../../model/adopted.ts";
import { launchableTypes } from "../../model/launchable-types.ts";
import { type NodePool, replicasOf } from "../../model/node-pool.ts";
import { type Consequence, harmless, uncertain } from "../note.ts";
import { mostNodes } from "../rolls/karpenter.ts";

// From Karpenter's static provisioning and static drift, neither of which looks at pods.

/** Karpenter launches the cheapest type that a static pool allows, which is taken to be its smallest. */
function mayShrink(before: NodePool, after: NodePool): boolean {
  const [had = [], has = []] = [before, after].map((pool) => launchableTypes(pool));
  const isUnknown = [before, after].some(({ instanceTypes, spec }) => instanceTypes.length < spec.instanceTypes.length);
  if (isUnknown) return before.spec.instanceTypes.join() !== after.spec.instanceTypes.join();
  return (["cpu", "memoryMiB"] as const).some((size) => {
    const [old = 0, next = 0] = [had, has].map((types) => Math.min(...types.map((type) => type[size])));
    return next < old;
  });
}

/** Whether a static pool's new nodes are as many as its old ones, and no smaller. */
export function keepsItsRoom(before: NodePool, after: NodePool): boolean {
  return Boolean(replicasOf(after)) && mostNodes(after) >= mostNodes(before) && !mayShrink(before, after);
}

/** What follows from a fixed number of replicas when an edit gives a pool new nodes. */
export function* staticReplacement(before: NodePool, after: NodePool): Generator<Consequence> {
  const replicas = replicasOf(after);
  if (!replicas || replicasOf(before) === undefined) return;
  if (liveName(before) !== liveName(after))
    yield harmless(
      `the sync launches its ${replicas} replicas under the new name, and the steps wait for them before the old nodes go`,
    );
  else if (isHeld(before) && !isHeld(after))
    yield harmless(`it keeps its ${replicas} replicas, and only a node that expires drains before a new one is Ready`);
  if (mayShrink(before, after))
    yield uncertain(`its ${replicas} nodes may become smaller, and Karpenter does not check that its pods still fit`);
}
