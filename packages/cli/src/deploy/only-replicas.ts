import type { Api } from "@keelson/kubernetes-client";
import { controllerOf, isReady, type LiveObject, type LivePod, podName } from "../live/objects.ts";
import { restartWorkload } from "./objects.ts";
import type { Progress } from "./progress.ts";

interface Deployment extends LiveObject {
  readonly spec: {
    readonly replicas?: number;
    readonly paused?: boolean;
    readonly strategy?: { readonly rollingUpdate?: { readonly maxUnavailable?: number | string } };
  };
  readonly status?: { readonly replicas?: number };
}

/** Whether its own rollouts start a new pod before they stop the only one. A percentage is rounded down. */
function surges({ spec: { replicas, paused, strategy } }: Deployment): boolean {
  const most = strategy?.rollingUpdate?.maxUnavailable;
  const keepsOne = most === 0 || (typeof most === "string" && Number.parseInt(most, 10) < 100);
  return replicas === 1 && !paused && keepsOne;
}

async function deploymentPathOf(api: Api, { metadata }: LivePod): Promise<string | undefined> {
  const scope = `/apis/apps/v1/namespaces/${metadata.namespace}`;
  const owner = controllerOf(metadata);
  const set =
    owner?.kind === "ReplicaSet" ? await api.get<LiveObject>(`${scope}/replicasets/${owner.name}`) : undefined;
  const top = set && controllerOf(set.metadata);
  return top?.kind === "Deployment" ? `${scope}/deployments/${top.name}` : undefined;
}

/**
 * An eviction would leave a Deployment of one replica with none, so it is restarted instead, which starts the new pod
 * first. One with a volume claim is left to the drain, as two pods may not share that.
 * @param pods on cordoned nodes, each the only one of its owner
 * @param deadline by `Date.now()`, after which those that have not moved are left to the drain too
 */
export async function moveOnlyReplicas(
  api: Api,
  pods: readonly LivePod[],
  progress: Progress,
  deadline?: number,
): Promise<void> {
  const hasClaim = ({ spec }: LivePod) => spec.volumes?.some((volume) => volume.persistentVolumeClaim);
  const moving: LivePod[] = [];
  for (const pod of pods.filter((each) => isReady(each) && !hasClaim(each))) {
    const path = await deploymentPathOf(api, pod);
    const deployment = path === undefined ? undefined : await api.get<Deployment>(path);
    if (!path || !deployment || !surges(deployment)) continue;
    moving.push(pod);
    // A rollout is under way, perhaps an earlier run's.
    if ((deployment.status?.replicas ?? 0) > 1) continue;
    await restartWorkload(api, path);
    progress.say(`Restarted the Deployment of ${podName(pod)}, its only replica.`);
  }
  for (const pod of moving) {
    const { namespace, name, uid } = pod.metadata;
    const hold = async () => {
      if (deadline !== undefined && Date.now() >= deadline) return false;
      const now = (await api.get<LivePod>(`/api/v1/namespaces/${namespace}/pods/${name}`))?.metadata;
      return now?.uid === uid && !now.deletionTimestamp && `the pod that replaces ${podName(pod)} is not Ready`;
    };
    await progress.until(hold, deadline === undefined ? undefined : Number.POSITIVE_INFINITY);
  }
}
