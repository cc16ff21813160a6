import { isHeld, liveName } from "../../model/adopted.ts";
import { launchableTypes } from "../../model/launchable-types.ts";
import { type NodePool, replicasOf } from "../../model/node-pool.ts";
import { type Consequence, harmless, uncertain } from "../note.ts";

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

/** What follows from a fixed number of replicas when an edit gives a pool new nodes. */
export function* staticReplacement(before: NodePool, after: NodePool): Generator<Consequence> {
  const replicas = replicasOf(after);
  if (!replicas || replicasOf(before) === undefined) return;
  if (liveName(before) !== liveName(after))
    yield harmless(
      `the sync launches its ${replicas} replicas under the new name, and nothing holds the old nodes until those are Ready`,
    );
  else if (isHeld(before) && !isHeld(after))
    yield harmless(`it keeps its ${replicas} replicas, and each new node is Ready before an old one drains`);
  if (mayShrink(before, after))
    yield uncertain(`its ${replicas} nodes may become smaller, and Karpenter does not check that its pods still fit`);
}
