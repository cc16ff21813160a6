import { rememberLast } from "../data/remember.ts";
import type { Cluster } from "../model/cluster.ts";

/** Of pools and tenants together. What is worked out for a larger cluster takes too much memory to keep. */
const MOST_ENTRIES = 100;

/** A program tends to try one edit after another on the same cluster, so the answer for the last one is kept. */
export function keepWhileSmall<Answer>(answer: (cluster: Cluster) => Answer): (cluster: Cluster) => Answer {
  const kept = rememberLast(answer);
  return (cluster) => (cluster.pools.length + cluster.tenants.length <= MOST_ENTRIES ? kept(cluster) : answer(cluster));
}
