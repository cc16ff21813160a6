import type { Cluster } from "../../../model/cluster.ts";
import { SYSTEM_NAMESPACE } from "../../../model/labels.ts";
import {
  CONTROLLER,
  controllerImage,
  listsPools,
  runsController,
  SHOWN_NODE_PREFIX,
} from "../../../model/own-controller.ts";
import { appliesPools } from "../../../model/self-service.ts";
import { type DesiredObject, inWave, PRUNE_GUARD, type Rendered } from "../object.ts";
import { granted, type Program, programObjects, serviceAccount } from "../program.ts";
import { WEBHOOK } from "../webhook.ts";
import { controllerGuards } from "./guards.ts";
import { controllerData } from "./settings.ts";
import { tenantPoolKind } from "./tenant-pool-kind.ts";

const FOLLOW = ["list", "watch"];
const KEEP = [...FOLLOW, "create", "patch", "delete"];

/** It is in the last wave, so nothing of the platform's waits for it to be healthy. */
const PROGRAM: Program = { name: CONTROLLER.name, container: "controller", wave: "pools" };

function may(group: string, resources: string[], verbs: string[], resourceNames?: string[]): object {
  return { apiGroups: [group], resources, verbs, resourceNames };
}

const FOR_POOLS = {
  inCluster: [
    may("keelson.dev", ["tenantpools"], ["get", ...FOLLOW, "patch"]),
    may("keelson.dev", ["tenantpools/status"], ["patch"]),
    may("keelson.dev", ["pools"], KEEP),
    may("karpenter.sh", ["nodepools"], KEEP),
    may("karpenter.sh", ["nodeclaims"], [...FOLLOW, "delete"]),
    may("karpenter.k8s.aws", ["ec2nodeclasses"], KEEP),
    may(
      "admissionregistration.k8s.io",
      [CONTROLLER.configurations],
      ["get", ...FOLLOW, "patch"],
      [CONTROLLER.configuration],
    ),
    may("discovery.k8s.io", ["endpointslices"], FOLLOW, [WEBHOOK.apiServers]),
  ],
  inNamespace: [
    may("", ["configmaps"], ["get", "patch"], [CONTROLLER.ledger]),
    may("", ["secrets"], ["get", ...FOLLOW, "update"], [CONTROLLER.secret]),
    may("", ["secrets"], ["create"]),
  ],
};

/** A Pool loses its status when its profile no longer asks, so that right is on every profile's. */
function forShownNodes(cluster: Cluster, shown: string[]): object[] {
  const profiles = cluster.fargateProfiles.map(({ name }) => name);
  return [
    may("", ["nodes/status"], ["patch"], shown),
    may("rbac.authorization.k8s.io", ["clusterroles"], ["get"], [CONTROLLER.name]),
    may("apps", ["daemonsets"], FOLLOW),
    ...(listsPools(cluster) ? [may("keelson.dev", ["pools/status"], ["get", "patch"], profiles)] : []),
  ];
}

function rights(cluster: Cluster, hasPools: boolean): Rendered[] {
  const hasFargate = cluster.fargateProfiles.length > 0;
  const shown = cluster.fargateProfiles.flatMap(({ name, spec }) => (spec.showAsNode ? SHOWN_NODE_PREFIX + name : []));
  const inCluster = [
    // It must remove a shown Node after the last profile has gone.
    may(
      "",
      ["nodes"],
      [...FOLLOW, "delete", ...(hasFargate ? ["patch"] : []), ...(shown.length > 0 ? ["create"] : [])],
    ),
    ...(hasFargate ? [may("", ["pods", "namespaces"], FOLLOW)] : []),
    ...(shown.length > 0 ? forShownNodes(cluster, shown) : []),
    ...(shown.length > 0 || hasPools ? [may("", ["events"], ["create"])] : []),
    ...(hasPools ? FOR_POOLS.inCluster : []),
  ];
  // RBAC cannot limit `create` to a name.
  const leases = (names: string[]) => [
    may("coordination.k8s.io", ["leases"], ["get", "update", "patch"], names),
    may("coordination.k8s.io", ["leases"], ["create"]),
  ];
  const inNamespace = [
    may("", ["configmaps"], FOLLOW, [CONTROLLER.name]),
    may("", ["secrets"], FOLLOW, [CONTROLLER.metricsSecret]),
    ...leases([CONTROLLER.name]),
    ...(hasPools ? FOR_POOLS.inNamespace : []),
  ];
  return [
    serviceAccount(PROGRAM),
    ...granted(PROGRAM, inCluster),
    ...granted(PROGRAM, inNamespace, SYSTEM_NAMESPACE),
    ...(shown.length > 0 ? granted(PROGRAM, leases(shown), "kube-node-lease") : []),
  ];
}

/** The controller judges every object again, so its outage need not stop a team from applying one. */
function configuration(): Rendered {
  const webhook = {
    name: "tenantpools.keelson.dev",
    clientConfig: { service: { namespace: SYSTEM_NAMESPACE, name: CONTROLLER.name, path: CONTROLLER.path, port: 443 } },
    rules: [
      {
        apiGroups: ["keelson.dev"],
        apiVersions: ["v1alpha1"],
        resources: ["tenantpools"],
        operations: ["CREATE", "UPDATE"],
        scope: "Namespaced",
      },
    ],
    namespaceSelector: {},
    objectSelector: {},
    // Or a pool that has fallen outside its bounds could never lose its finalizer.
    matchConditions: [{ name: "spec-changed", expression: "oldObject == null || object.spec != oldObject.spec" }],
    matchPolicy: "Equivalent",
    failurePolicy: "Ignore",
    sideEffects: "None",
    timeoutSeconds: 10,
    admissionReviewVersions: ["v1"],
  };
  return {
    apiVersion: "admissionregistration.k8s.io/v1",
    kind: "ValidatingWebhookConfiguration",
    metadata: { name: CONTROLLER.configuration, annotations: inWave("pools") },
    webhooks: [webhook],
  };
}

/** The controller writes its other keys. It goes with the last tenant that applies pools, and holds up that pruning. */
function ledger(): Rendered {
  const metadata = {
    name: CONTROLLER.ledger,
    namespace: SYSTEM_NAMESPACE,
    annotations: { ...inWave("system"), ...PRUNE_GUARD },
  };
  return { apiVersion: "v1", kind: "ConfigMap", metadata, data: { format: CONTROLLER.format } };
}

/** Keelson's own controller, in a cluster whose spec asks for it. */
export function controllerObjects(cluster: Cluster): DesiredObject[] {
  if (!runsController(cluster)) return [];
  const hasPools = cluster.tenants.some(appliesPools);
  const objects = [
    ...rights(cluster, hasPools),
    ...controllerGuards(cluster),
    ...(hasPools ? [...tenantPoolKind(), ledger(), configuration()] : []),
    ...programObjects(cluster, PROGRAM, controllerImage(cluster), controllerData(cluster)),
  ];
  return objects.map((object) => ({ object, origin: { kind: "admission", name: cluster.name } }));
}
