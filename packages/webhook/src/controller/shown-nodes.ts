import {
  CONTROLLER,
  type DaemonSetPlacement,
  daemonSetsMisledBy,
  relabelling,
  SHOWN_LABEL,
  SHOWN_NODE_PREFIX,
  sameData,
  shownNode,
  shownStatus,
} from "@keelson/core/internal";
import type { V1ClusterRole, V1DaemonSet, V1Node, V1Taint } from "@kubernetes/client-node";
import { labelsOf, NODES_PATH } from "./fargate-nodes.ts";
import { type LeaderTerm, microTime } from "./leader.ts";
import { Mirror } from "./mirror.ts";
import type { LiveSettings } from "./settings.ts";
import { type LiveDaemonSet, ShownReports } from "./shown-status.ts";
import { WorkQueue } from "./work-queue.ts";

const LEASES = "/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases";
/** A kubelet's own. Without them the node lifecycle controller marks a Node as unreachable. */
const HEARTBEAT_MS = 10_000;
const LEASE_SECONDS = 40;
const WHILE_UNLISTED_MS = 1000;

const isKubernetes = ({ key }: V1Taint) => key.startsWith("node.kubernetes.io/");
const spelled = (taints: readonly V1Taint[]) => taints.map(({ key, value = "", effect }) => [key, value, effect]);

function slimNode(node: V1Node) {
  const { metadata, spec, status } = node;
  return {
    ...labelsOf(node),
    uid: metadata?.uid,
    taints: spec?.taints ?? [],
    unschedulable: spec?.unschedulable,
    version: status?.nodeInfo?.kubeletVersion,
    isReady: status?.conditions?.some(({ type, status }) => type === "Ready" && status === "True"),
  };
}

type ShownNode = ReturnType<typeof slimNode>;

function slimDaemonSet({ metadata = {}, spec }: V1DaemonSet): LiveDaemonSet {
  const { namespace = "", name = "", uid = "" } = metadata;
  const { nodeName, nodeSelector, affinity, tolerations } = (spec?.template.spec ?? {}) as Partial<DaemonSetPlacement>;
  return { namespace, name, uid, nodeName, nodeSelector, affinity, tolerations };
}

/** Keeps a Node for each profile with `showAsNode`, unless it would mislead a DaemonSet, and none for any other. */
export function showProfiles(term: LeaderTerm, settings: LiveSettings): void {
  const nodes = new Mirror(term, {
    path: NODES_PATH,
    labelSelector: SHOWN_LABEL,
    slim: slimNode,
    groupOf: () => "",
    onChange: ({ name }) => queue.add(name),
  });

  const reports = new ShownReports(term);
  let daemonSets: Mirror<V1DaemonSet, LiveDaemonSet> | undefined;

  /** It belongs to the controller's role, so Kubernetes removes it if the controller itself is pruned first. */
  async function make(node: ReturnType<typeof shownNode>): Promise<void> {
    const owner = { apiVersion: "rbac.authorization.k8s.io/v1", kind: "ClusterRole", name: CONTROLLER.name };
    const role = await term.api.get<V1ClusterRole>(`/apis/${owner.apiVersion}/clusterroles/${owner.name}`, []);
    const body = { ...node, metadata: { ...node.metadata, ownerReferences: [{ ...owner, uid: role?.metadata?.uid }] } };
    const written = await term.write({ method: "POST", path: NODES_PATH, body });
    await nodes.shows(written?.metadata?.resourceVersion);
  }

  async function mend(node: ShownNode, { metadata, spec, status }: ReturnType<typeof shownNode>): Promise<void> {
    const path = `${NODES_PATH}/${node.name}`;
    const labels = relabelling(node, metadata.labels);
    const taints = [...spec.taints, ...node.taints.filter(isKubernetes)];
    const isTainted = sameData(spelled(node.taints).sort(), spelled(taints).sort());
    if (labels || !isTainted || !node.unschedulable)
      await term.write({ method: "PATCH", path, body: { metadata: labels, spec: { ...spec, taints } } });
    if (!node.isReady || node.version !== status.nodeInfo.kubeletVersion)
      await term.write({ method: "PATCH", path: `${path}/status`, body: { status } });
  }

  async function beat({ name, uid }: ShownNode): Promise<void> {
    const metadata = { name, ownerReferences: [{ apiVersion: "v1", kind: "Node", name, uid }] };
    const spec = { holderIdentity: name, leaseDurationSeconds: LEASE_SECONDS, renewTime: microTime() };
    const body = { metadata, spec };
    const renewed = await term.write({ method: "PATCH", path: `${LEASES}/${name}`, body }, [404]);
    if (!renewed) await term.write({ method: "POST", path: LEASES, body });
  }

  async function remove({ name, uid }: ShownNode): Promise<void> {
    await term.write({ method: "DELETE", path: `${NODES_PATH}/${name}`, body: { preconditions: { uid } } }, [404]);
  }

  async function work(name: string): Promise<number | undefined> {
    const { config } = settings;
    if (!config || !name.startsWith(SHOWN_NODE_PREFIX)) return undefined;
    const profile = config.profiles.find((each) => SHOWN_NODE_PREFIX + each.name === name);
    const node = nodes.get(name);
    if (!profile?.shown) {
      if (node) await remove(node);
      if (profile && config.profiles.some(({ shown }) => shown)) await reports.report(profile.name, config.listsPools);
      return undefined;
    }
    // Until it knows every DaemonSet, it makes no Node and removes none.
    if (!daemonSets?.current) {
      if (node) await beat(node);
      return WHILE_UNLISTED_MS;
    }
    const wanted = shownNode(profile, config.version);
    const misled = daemonSetsMisledBy(wanted, daemonSets.all());
    if (misled.length > 0) {
      if (node) await remove(node);
    } else if (node) {
      await Promise.all([beat(node), mend(node, wanted)]);
    } else {
      await make(wanted);
    }
    await reports.report(profile.name, config.listsPools, shownStatus(name, misled), misled);
    return HEARTBEAT_MS;
  }

  const mayWork = () => settings.config !== undefined && nodes.current;
  const queue: WorkQueue = new WorkQueue(term, { part: "nodes", mayWork, work });
  const addAll = (): void => {
    for (const { name } of settings.latest?.profiles ?? []) queue.add(SHOWN_NODE_PREFIX + name);
    for (const { name } of nodes.all()) queue.add(name);
  };
  settings.onChange(term.signal, addAll);
  settings.whileNeeded(
    term,
    ({ profiles }) => profiles.some(({ shown }) => shown),
    (part) => {
      const path = "/apis/apps/v1/daemonsets";
      daemonSets = new Mirror(part, { path, slim: slimDaemonSet, groupOf: () => "", onChange: addAll });
    },
  );
  addAll();
}
