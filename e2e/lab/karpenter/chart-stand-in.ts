import type { Cluster } from "@keelson/core";
import type { V1ResourceRequirements } from "@kubernetes/client-node";
import { objectsOf } from "../kubernetes/halves.ts";
import type { KubeObject } from "../kubernetes/index.ts";
import { amount } from "../kubernetes/stand-ins/matching.ts";

interface Values {
  logLevel?: string;
  serviceAccount: { name: string };
  settings: Record<string, unknown>;
  controller: { env: { name: string; value: string }[]; resources: V1ResourceRequirements };
}

interface Application extends KubeObject {
  spec: {
    source?: { chart?: string; helm: { values?: string; valuesObject?: Values } };
    destination: { namespace: string };
  };
}

/** Who the controller's pod would be, and what it would be told. */
export interface Release {
  user: string;
  env: Record<string, string>;
}

const VARIABLES = new Map([
  ["batchIdleDuration", "BATCH_IDLE_DURATION"],
  ["clusterCABundle", "CLUSTER_CA_BUNDLE"],
  ["clusterName", "CLUSTER_NAME"],
  ["eksControlPlane", "EKS_CONTROL_PLANE"],
  ["interruptionQueue", "INTERRUPTION_QUEUE"],
]);

function variableFor(setting: string): string {
  const variable = VARIABLES.get(setting);
  if (!variable) throw new Error(`The stand-in for Karpenter's chart does not know settings.${setting}`);
  return variable;
}

/** The chart names every gate, and its defaults are the controller's. */
function gatesOf(gates: object): Record<string, string> {
  const pairs = Object.entries(gates).map(([name, isOn]) => `${name[0]?.toUpperCase()}${name.slice(1)}=${isOn}`);
  return pairs.length > 0 ? { FEATURE_GATES: pairs.join() } : {};
}

/** A stand-in for Karpenter's chart: it turns the values in the cluster's Application into the controller's variables. */
export function releaseOf(cluster: Cluster): Release {
  const applications = objectsOf(cluster, "apps") as Application[];
  const { source, destination } = applications.find(({ spec }) => spec.source?.chart === "karpenter")?.spec ?? {};
  if (!source || !destination) throw new Error(`Keelson does not install Karpenter in ${cluster.name}`);
  const values: Values = source.helm.valuesObject ?? JSON.parse(source.helm.values ?? "");
  const { logLevel = "info", serviceAccount, controller } = values;
  const { featureGates = {}, ...settings } = values.settings;
  return {
    user: `system:serviceaccount:${destination.namespace}:${serviceAccount.name}`,
    env: {
      LOG_LEVEL: logLevel,
      SYSTEM_NAMESPACE: destination.namespace,
      CPU_REQUESTS: String(amount(controller.resources.requests?.cpu) * 1000),
      MEMORY_LIMIT: String(amount(controller.resources.limits?.memory)),
      ...Object.fromEntries(Object.entries(settings).map(([name, value]) => [variableFor(name), String(value)])),
      ...gatesOf(Object(featureGates)),
      ...Object.fromEntries(controller.env.map(({ name, value }) => [name, value])),
    },
  };
}
