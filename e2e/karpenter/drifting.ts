import type { Plan } from "@keelson/core";
import type { V1Pod } from "@kubernetes/client-node";
import type { Karpenter } from "../lab/karpenter/index.ts";
import { type KubernetesLab, nodesOf } from "../lab/kubernetes/index.ts";

/** How many of a pool's nodes a plan says that Karpenter replaces. */
export function replacedIn({ changes }: Plan, pool: string): "all" | "some" | "none" {
  const change = changes.find(({ kind, name }) => kind === "nodePool" && name === pool);
  const text = change ? [change.reason, ...change.details].join("\n") : "";
  if (/Karpenter replaces its nodes/.test(text)) return "all";
  return /Karpenter replaces/.test(text) ? "some" : "none";
}

/**
 * Karpenter ends an instance that is 30 seconds old if its cache has no NodeClaim for it. On a busy machine, a hundred
 * launches at once put the cache that far behind.
 */
const AT_ONCE = 20;

/** Creates the only pods of `default`, and waits until each has a node that Karpenter has judged. */
export async function launch({ admin }: KubernetesLab, karpenter: Karpenter, pods: V1Pod[]): Promise<void> {
  await karpenter.poolsReady();
  for (let done = 0; done < pods.length; done += AT_ONCE) {
    const wave = pods.slice(done, done + AT_ONCE);
    await Promise.all(wave.map((pod) => admin.create(pod)));
    await nodesOf(admin, { namespace: "default" }, done + wave.length, 600);
  }
  await karpenter.settle();
}
