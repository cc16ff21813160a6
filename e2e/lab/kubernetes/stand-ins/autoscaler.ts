import type { V1Node, V1Taint } from "@kubernetes/client-node";
import type { NodeDescription } from "../nodes.ts";
import { instance, instanceLabels } from "./instances.ts";
import { amount } from "./matching.ts";

/** An Auto Scaling group, as cluster-autoscaler reads it. */
export interface ScalingGroup {
  name: string;
  zone: string;
  /** The first, where it has several. */
  instanceType: string;
  tags: Record<string, string>;
}

const TEMPLATE = "k8s.io/cluster-autoscaler/node-template";

/** Whether `--node-group-auto-discovery=asg:tag=...` with these entries, each `key` or `key=value`, finds the group. */
export function isDiscovered({ tags }: ScalingGroup, wanted: readonly string[]): boolean {
  return wanted.every((entry) => {
    const [key = "", value] = entry.split("=");
    return key in tags && (value === undefined || tags[key] === value);
  });
}

/**
 * A stand-in for how cluster-autoscaler 1.36 pictures a node of an empty group (cloudprovider/aws/aws_manager.go).
 * It grows the group for a Pending pod exactly when the scheduler would put that pod on this node.
 */
export function pictureNode({ name, zone, instanceType, tags }: ScalingGroup): NodeDescription {
  const tagged = (kind: string): [string, string][] => {
    const prefix = `${TEMPLATE}/${kind}/`;
    const entries = Object.entries(tags).filter(([key]) => key.startsWith(prefix));
    return entries.map(([key, value]) => [key.slice(prefix.length), value]);
  };
  const taints = tagged("taint").flatMap(([key, text]): V1Taint[] => {
    const [, value, effect] = /^(.*):(NoSchedule|NoExecute|PreferNoSchedule)$/.exec(text) ?? [];
    return effect ? [{ key, value, effect }] : [];
  });
  const type = instance(instanceType);
  const whole = { cpu: `${type.cpus}`, memory: `${type.memoryGiB}Gi`, pods: "110", "nvidia.com/gpu": `${type.gpus}` };
  return {
    name,
    labels: { ...instanceLabels(type, zone), ...Object.fromEntries(tagged("label")) },
    taints,
    allocatable: { ...whole, "ephemeral-storage": "0", ...Object.fromEntries(tagged("resources")) },
  };
}

/** What cluster-autoscaler makes of a cluster's Nodes. The lists are of names, but `unregistered` is of instances. */
export interface Survey {
  /** If not, it scales nothing. */
  isHealthy: boolean;
  unready: string[];
  /** It terminates an instance that stays here. */
  unregistered: string[];
  /** Those that it may remove, or copy as the picture of their group's next node. */
  ofGroups: string[];
  /** Those on which it tries a Pending pod, or the pods of a node that it would like to remove. */
  destinations: string[];
  /** What it holds against `--cores-total`, `--memory-total` and `--max-nodes-total`. */
  totals: { cores: number; memory: number; nodes: number };
}

/** The defaults of `--ok-total-unready-count` and `--max-total-unready-percentage`. */
const UNREADY_ALLOWED = { count: 3, share: 0.45 };

/**
 * A stand-in for how cluster-autoscaler 1.36 counts Nodes that are past their start-up time, given the provider ids of
 * its groups' instances (clusterstate/clusterstate.go, cloudprovider/aws/aws_cloud_provider.go,
 * processors/nodes/pre_filtering_processor.go and simulator/clustersnapshot/predicate/plugin_runner.go).
 */
export function surveyNodes(nodes: readonly V1Node[], instances: readonly string[]): Survey {
  const names = (test: (node: V1Node) => boolean) => nodes.filter(test).map(({ metadata }) => metadata?.name ?? "");
  const hasTaint = ({ spec }: V1Node, key: string) => spec?.taints?.some((taint) => taint.key === key) ?? false;
  const isOfGroup = ({ spec }: V1Node) => instances.includes(spec?.providerID ?? "");
  const isReady = (node: V1Node) =>
    (node.status?.conditions ?? []).some(({ type, status }) => type === "Ready" && status === "True") &&
    !hasTaint(node, "node.kubernetes.io/not-ready");
  // Where AWS cannot tell it whether a node has an instance, it goes by its own taint.
  const isDeleted = (node: V1Node) => !isOfGroup(node) && hasTaint(node, "ToBeDeletedByClusterAutoscaler");
  const total = (resource: string) => nodes.reduce((sum, { status }) => sum + amount(status?.capacity?.[resource]), 0);
  const unready = names((node) => !isDeleted(node) && !isReady(node));
  return {
    isHealthy: unready.length <= Math.max(UNREADY_ALLOWED.count, UNREADY_ALLOWED.share * nodes.length),
    unready,
    unregistered: instances.filter((id) => !nodes.some(({ spec }) => spec?.providerID === id)),
    ofGroups: names(isOfGroup),
    destinations: names(({ spec }) => !spec?.unschedulable),
    totals: { cores: total("cpu"), memory: total("memory"), nodes: nodes.length },
  };
}
