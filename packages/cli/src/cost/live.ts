import type { Cluster } from "@keelson/core";
import { TENANT_LABEL } from "@keelson/core/internal";
import { type Estimator, RunningCost } from "@keelson/core/internal-cost";
import type { AwsOptions } from "../aws/connect.ts";
import type { Io } from "../io.ts";
import { connect } from "../live/connect.ts";
import { connectMembers } from "../live/group-members.ts";
import { checkIdentity } from "../live/identity.ts";
import { instanceOf } from "../live/objects.ts";
import type { LiveOptions } from "../live/options.ts";
import { eachPod, listNodes, listSettings } from "../live/survey.ts";
import { withLivePools } from "../live/tenant-pools.ts";

/** Reads the cluster once. Pods are counted as they pass, and never all held. */
export async function liveCost(
  cluster: Cluster,
  estimator: Estimator,
  options: LiveOptions & AwsOptions,
  io: Io,
): Promise<ReturnType<RunningCost["result"]>> {
  const api = await connect(options, io);
  await checkIdentity(api, cluster);
  const namespaces = await listSettings(api, "v1", "Namespace");
  const tenantOf = new Map(namespaces.map(({ metadata }) => [metadata.name, metadata.labels?.[TENANT_LABEL]]));
  const nodes = [...(await listNodes(api)).values()].map((node) => ({ ...node, instance: instanceOf(node) }));
  const members = await connectMembers(cluster, options, io)(nodes);
  const running = new RunningCost(await withLivePools(api, cluster), estimator, nodes, members);
  for await (const pod of eachPod(api)) running.addPod(pod, tenantOf.get(pod.metadata.namespace ?? ""));
  return running.result();
}
