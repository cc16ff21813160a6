import type { Cluster } from "@keelson/core";
import {
  Explainer,
  isFargateNode,
  type Pool,
  PoolFinder,
  placementConfig,
  requestsOf,
  runsOnFargate,
  TENANT_LABEL,
  varietyOf,
} from "@keelson/core/internal";
import type { Api } from "@keelson/kubernetes-client";
import { byLabelsAlone } from "../live/group-members.ts";
import { belongsToNode, instanceOf, type LiveNode, type LivePod, podName } from "../live/objects.ts";
import { eachPod, listNodes, listSettings } from "../live/survey.ts";
import { withLivePools } from "../live/tenant-pools.ts";
import { type Drift, namespaceDrift, nodeDrift } from "./drift.ts";
import { objectDrift } from "./objects.ts";
import { describePending, type PendingPod } from "./pending.ts";
import { Tally, type Usage } from "./usage.ts";

/** A row whose name is null holds what has no pool, or no tenant. */
export interface ClusterStatus {
  readonly cluster: string;
  readonly context: string;
  readonly pools: readonly (Usage & { readonly name: string | null; readonly kind?: string })[];
  readonly tenants: readonly (Usage & { readonly name: string | null })[];
  readonly drift: readonly Drift[];
  /** The kinds of rendered objects that the credentials may not read. */
  readonly unchecked: readonly string[];
  readonly pending: readonly PendingPod[];
}

interface Host {
  readonly pool?: Pool;
  readonly owner?: string;
}

function trespassCheck(cluster: Cluster): (pod: LivePod, tenant: string | undefined, host: Host) => Drift | undefined {
  const { exemptNamespaces, mutates, enforce } = placementConfig(cluster);
  const dedicated = new Set(
    cluster.tenants.filter(({ isolation }) => isolation === "dedicated").map(({ name }) => name),
  );
  const fix = "Delete the pod. Admission places its replacement.";
  return (pod, tenant, { pool, owner }) => {
    const { namespace = "" } = pod.metadata;
    const isPlatforms = tenant === undefined && (belongsToNode(pod) || exemptNamespaces.includes(namespace));
    if (owner === tenant || isPlatforms) return undefined;
    const object = `Pod ${podName(pod)}`;
    const node = pod.spec.nodeName;
    if (owner !== undefined) {
      return {
        code: "pod-on-other-tenants-node",
        object,
        message: `runs on ${node}, a node of the tenant ${owner}`,
        fix,
      };
    }
    const isKeptToOwnNodes = mutates && enforce && tenant !== undefined && dedicated.has(tenant);
    if (!isKeptToOwnNodes || runsOnFargate(pool)) return undefined;
    return {
      code: "pod-off-own-nodes",
      object,
      message: `runs on the shared node ${node}, but ${tenant} is dedicated`,
      fix,
    };
  };
}

/** Reads the cluster once. Pods are counted as they pass, and never all held. */
export async function gatherStatus(
  api: Api,
  stated: Cluster,
  specPath = "keelson.yaml",
  readMembers = byLabelsAlone,
): Promise<ClusterStatus> {
  const cluster = await withLivePools(api, stated);
  const namespaces = await listSettings(api, "v1", "Namespace");
  const tenantOf = new Map(namespaces.map(({ metadata }) => [metadata.name, metadata.labels?.[TENANT_LABEL]]));
  // The objects of TenantPools are the controller's, and no sync would change them.
  const { drift: ofObjects, unchecked } = await objectDrift(api, stated, specPath);
  const drift = [...ofObjects, ...namespaceDrift(cluster, tenantOf)];
  const pools = new Tally(cluster.pools.map(({ name }) => name).sort());
  const tenants = new Tally(cluster.tenants.map(({ name }) => name));

  const hosts = new Map<string, Host>();
  const count = (node: LiveNode, pool: Pool | undefined, user?: string): void => {
    const owner = pool?.tenant ?? node.metadata.labels?.[TENANT_LABEL];
    hosts.set(node.metadata.name, { pool, owner });
    pools.addNode(pool?.name, node);
    tenants.addNode(owner ?? user, node);
    drift.push(...nodeDrift(cluster, node, pool));
  };
  const nodes = await listNodes(api);
  const finder = new PoolFinder(cluster, await readMembers(nodes.values()));
  for (const node of nodes.values()) {
    if (!isFargateNode(node.metadata.labels)) count(node, finder.ofEc2Node(node.metadata.labels, instanceOf(node)));
  }

  const trespass = trespassCheck(cluster);
  const pending: PendingPod[] = [];
  let explainer: Explainer | undefined;
  for await (const pod of eachPod(api)) {
    if (pod.status?.phase === "Pending" && !pod.metadata.deletionTimestamp) {
      explainer ??= new Explainer(cluster, namespaces);
      pending.push(describePending(cluster, explainer, pod));
    }
    const tenant = tenantOf.get(pod.metadata.namespace ?? "");
    const node = nodes.get(pod.spec.nodeName ?? "");
    // A Fargate node is counted with its pod, which alone tells its pool and whose it is.
    if (node && !hosts.has(node.metadata.name) && !belongsToNode(pod))
      count(node, finder.ofFargatePod(pod.metadata.labels), tenant);
    const host = hosts.get(pod.spec.nodeName ?? "");
    if (!host) continue;
    const requests = requestsOf(pod.spec);
    pools.addPod(host.pool?.name, requests);
    tenants.addPod(tenant, requests);
    const found = trespass(pod, tenant, host);
    if (found) drift.push(found);
  }

  const kinds = new Map<string | null, string>(cluster.pools.map((pool) => [pool.name, varietyOf(pool)]));
  return {
    cluster: cluster.name,
    context: api.context.name,
    pools: pools.rows().map(({ name, ...usage }) => ({ name, kind: kinds.get(name), ...usage })),
    tenants: tenants.rows(),
    drift,
    unchecked,
    pending,
  };
}
