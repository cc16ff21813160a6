import { sortedSet } from "../data/order.ts";
import type { ProfileSettings } from "../desired/kubernetes/controller/settings.ts";
import { NEVER_PRUNED } from "../desired/kubernetes/object.ts";
import { AWS_PROFILE_LABEL, COMPUTE_TYPE } from "../kubernetes/keys.ts";
import type { Labels } from "../kubernetes/pod.ts";
import { FARGATE_PROFILE_LABEL, POOL_LABEL, TENANT_LABEL } from "../model/labels.ts";
import { SHOWN_NODE_PREFIX } from "../model/own-controller.ts";

/** On a Fargate node: the keys of the labels that the controller gave it, so that it removes no others. */
export const GIVEN_LABELS_ANNOTATION = "keelson.dev/labels";
/** On a Node that only shows a profile, with the value "true". */
export const SHOWN_LABEL = "keelson.dev/shown";

/**
 * cluster-autoscaler stops scaling when too many nodes are not Ready, as shown Nodes are not while the controller is
 * down. It leaves out of that count a Fargate node with this taint, and takes the taint off only its own groups' nodes.
 */
const UNCOUNTED_BY_AUTOSCALER = { key: "ToBeDeletedByClusterAutoscaler", effect: "NoSchedule" };

/** The labels of a Node, and which of them the controller gave it. */
export interface LabelledNode {
  readonly labels: Labels;
  readonly given: readonly string[];
}

/** A team can edit its pod's labels, so a node keeps the profile that it was first given. */
function profileOf(profiles: readonly ProfileSettings[], node: Labels, pod: Labels): ProfileSettings | undefined {
  const named = (name: string | undefined) => profiles.find((profile) => profile.name === name);
  const claimed = profiles.find(({ awsNames }) => awsNames.includes(pod[AWS_PROFILE_LABEL] ?? ""));
  return named(node[POOL_LABEL]) ?? claimed ?? named(pod[FARGATE_PROFILE_LABEL]?.split(".")[0]);
}

/** For one of Fargate's real nodes: its profile's labels, and the tenant of its pod's namespace. */
export function fargateNodeLabels(
  profiles: readonly ProfileSettings[],
  node: Labels,
  pod: Labels,
  tenant: string | undefined,
): Labels {
  const { [TENANT_LABEL]: _ofProfile, ...labels } = profileOf(profiles, node, pod)?.labels ?? {};
  return tenant === undefined ? labels : { ...labels, [TENANT_LABEL]: tenant };
}

/** A merge patch for a Node's metadata, or nothing if it is as wanted. A label that another set stays as it is. */
export function relabelling({ labels, given }: LabelledNode, wanted: Labels): object | undefined {
  const keys = sortedSet(Object.keys(wanted).filter((key) => given.includes(key) || !Object.hasOwn(labels, key)));
  const changes = [
    ...given.filter((key) => !keys.includes(key)).map((key) => [key, null]),
    ...keys.filter((key) => labels[key] !== wanted[key]).map((key) => [key, wanted[key]]),
  ];
  if (changes.length === 0) return undefined;
  return { labels: Object.fromEntries(changes), annotations: { [GIVEN_LABELS_ANNOTATION]: keys.join(",") || null } };
}

/**
 * The Node that stands for a profile. It has no zone, host name or operating system, so that it is no domain to spread
 * over and few DaemonSets select it. It is Ready: the cloud controller deletes a node that is not and has no instance.
 */
export function shownNode({ name, labels: own, taints }: ProfileSettings, version: string) {
  const labels = {
    ...own,
    [COMPUTE_TYPE]: "fargate",
    [SHOWN_LABEL]: "true",
    "node.kubernetes.io/exclude-from-external-load-balancers": "true",
    // Or its health would hide from the node lifecycle controller that every real node is out of reach.
    "node.kubernetes.io/exclude-disruption": "true",
  };
  const nothing = { cpu: "0", memory: "0", pods: "0" };
  const message = "It shows a Fargate profile, and runs no pod.";
  const annotations = { ...NEVER_PRUNED, [GIVEN_LABELS_ANNOTATION]: sortedSet(Object.keys(labels)).join(",") };
  const ofProfile = taints.filter(({ key }) => key !== COMPUTE_TYPE && key !== UNCOUNTED_BY_AUTOSCALER.key);
  return {
    apiVersion: "v1",
    kind: "Node",
    metadata: { name: SHOWN_NODE_PREFIX + name, labels, annotations },
    spec: {
      unschedulable: true,
      taints: [{ key: COMPUTE_TYPE, value: "fargate", effect: "NoSchedule" }, ...ofProfile, UNCOUNTED_BY_AUTOSCALER],
    },
    status: {
      capacity: nothing,
      allocatable: nothing,
      conditions: [{ type: "Ready", status: "True", reason: "FargateProfile", message }],
      nodeInfo: { kubeletVersion: `v${version}.0` },
    },
  };
}
