import { CONTROLLER, OWNER_NAMESPACE_LABEL } from "@keelson/core/internal";
import type { Api } from "@keelson/kubernetes-client";
import { CommandError } from "../command.ts";
import type { LiveObject } from "../live/objects.ts";
import type { Progress } from "./progress.ts";

/** What the controller makes that only Karpenter can let go of. It outlasts an object whose finalizer was taken off. */
const MADE_PATHS = {
  NodePool: "/apis/karpenter.sh/v1/nodepools",
  EC2NodeClass: "/apis/karpenter.k8s.aws/v1/ec2nodeclasses",
};

const pathIn = (namespace: string) => `/apis/${CONTROLLER.apiVersion}/namespaces/${namespace}/tenantpools`;

/** A cluster that was never synced does not know these kinds. */
async function itemsAt(api: Api, path: string): Promise<LiveObject[]> {
  return (await api.get<{ items?: LiveObject[] }>(path))?.items ?? [];
}

async function whatIsLeft(api: Api, namespace: string): Promise<string[]> {
  const left: string[] = [];
  for (const { metadata } of await itemsAt(api, pathIn(namespace))) {
    const title = `TenantPool ${namespace}/${metadata.name}`;
    if (metadata.deletionTimestamp === undefined)
      throw new CommandError(`${title} was applied while this step ran. Stop whatever applies it.`, 1);
    left.push(title);
  }
  const query = new URLSearchParams({ labelSelector: `${OWNER_NAMESPACE_LABEL}=${namespace}` });
  for (const [kind, path] of Object.entries(MADE_PATHS))
    for (const { metadata } of await itemsAt(api, `${path}?${query}`)) left.push(`${kind} ${metadata.name}`);
  return left;
}

/** Deletes them, and waits until the controller has drained their nodes and removed their pools. */
export async function deleteTenantPools(api: Api, namespaces: readonly string[], progress: Progress): Promise<void> {
  for (const namespace of namespaces) await api.send({ method: "DELETE", path: pathIn(namespace) }, [404]);
  // Each look takes in every namespace: an Application may bring back one pool while another still drains.
  await progress.until(async () => {
    const left: string[] = [];
    for (const namespace of namespaces) left.push(...(await whatIsLeft(api, namespace)));
    return left.length > 0 && `${left[0]} has not gone`;
  });
}
