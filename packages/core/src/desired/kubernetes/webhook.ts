import { APP_NAME_LABEL, NAMESPACE_NAME_LABEL } from "../../kubernetes/keys.ts";
import type { Cluster } from "../../model/cluster.ts";
import { SYSTEM_NAMESPACE, TENANT_LABEL } from "../../model/labels.ts";
import type { PlacementConfig } from "../../placement/config.ts";
import { placementConfig } from "../../placement/configure.ts";
import { mayBeConfined } from "./admission/confinement.ts";
import { mayBeBoundForFargate } from "./admission/match.ts";
import { type DesiredObject, inWave, type Rendered } from "./object.ts";
import { granted, PORTS, type Program, programObjects, serviceAccount } from "./program.ts";

/** What the manifests and the server agree on. */
export const WEBHOOK = {
  /** Of the Deployment, the Service, the settings' ConfigMap and the rest. */
  name: "keelson-webhook",
  /** Webhooks run in the order of their configurations' names, and AWS's for Fargate is 0500-amazon-eks-fargate-… */
  configuration: "0400-keelson-placement",
  configurations: "mutatingwebhookconfigurations",
  /** The server makes these two itself. */
  secret: "keelson-webhook-tls",
  ledger: "keelson-webhook-zones",
  /** The platform team makes this one, with the token that Prometheus presents. */
  metricsSecret: "keelson-webhook-metrics",
  /** The EndpointSlice, in `default`, in which the API servers list their addresses. */
  apiServers: "kubernetes",
  /** Of the settings. It changes only when an older server would misread them. */
  format: "1",
  path: "/mutate",
  ...PORTS,
  timeoutSeconds: 15,
} as const;

const READ = ["get", "list", "watch"];
const labels = { [APP_NAME_LABEL]: WEBHOOK.name };

// The server is in the first wave, so Argo CD has it healthy before anything fails closed on it.
const PROGRAM: Program = { name: WEBHOOK.name, container: "webhook", wave: "system" };

function rights({ enforce, profiles }: PlacementConfig): Rendered[] {
  const core = (resources: string[], verbs: string[], name?: string) => ({
    apiGroups: [""],
    resources,
    verbs,
    resourceNames: name && [name],
  });
  const spreads = enforce && profiles.some((profile) => profile.perZone);
  const inCluster = [
    core(["namespaces"], READ),
    ...(spreads ? [core(["nodes", "pods"], ["list", "watch"])] : []),
    {
      apiGroups: ["admissionregistration.k8s.io"],
      resources: [WEBHOOK.configurations],
      resourceNames: [WEBHOOK.configuration],
      verbs: [...READ, "patch"],
    },
    {
      apiGroups: ["discovery.k8s.io"],
      resources: ["endpointslices"],
      resourceNames: [WEBHOOK.apiServers],
      verbs: READ,
    },
  ];
  const inNamespace = [
    core(["configmaps"], READ, WEBHOOK.name),
    core(["secrets"], [...READ, "update"], WEBHOOK.secret),
    core(["secrets"], READ, WEBHOOK.metricsSecret),
    ...(spreads ? [core(["configmaps"], ["get", "update"], WEBHOOK.ledger)] : []),
    // RBAC cannot limit `create` to a name.
    core(spreads ? ["configmaps", "secrets"] : ["secrets"], ["create"]),
  ];
  return [serviceAccount(PROGRAM), ...granted(PROGRAM, inCluster), ...granted(PROGRAM, inNamespace, SYSTEM_NAMESPACE)];
}

function server(cluster: Cluster, config: PlacementConfig): Rendered[] {
  const { callers } = cluster.admission;
  const data = {
    format: WEBHOOK.format,
    placement: JSON.stringify(config, undefined, 2),
    ...(callers.length > 0 && { callers: callers.join(",") }),
  };
  return programObjects(cluster, PROGRAM, cluster.admission.image, data);
}

/** It names no `caBundle`: the server owns that field. Every default is written out, or Argo CD would show it as a diff. */
function configuration(config: PlacementConfig): Rendered {
  const rule = (group: string, resource: string, operations: string[]) => ({
    apiGroups: [group],
    apiVersions: ["v1"],
    resources: [resource],
    operations,
    scope: "Namespaced",
  });
  const pods = rule("", "pods", ["CREATE"]);
  const daemonSets = rule("apps", "daemonsets", ["CREATE", "UPDATE"]);
  // The webhook's own pods, and all that they need, never pass through it.
  const governed = { key: NAMESPACE_NAME_LABEL, operator: "NotIn", values: config.exemptNamespaces };
  const webhook = (name: string, namespaces: object[], rules: object[], condition: object) => ({
    name: `${name}.placement.keelson.dev`,
    clientConfig: { service: { namespace: SYSTEM_NAMESPACE, name: WEBHOOK.name, path: WEBHOOK.path, port: 443 } },
    rules,
    namespaceSelector: { matchExpressions: [governed, ...namespaces] },
    objectSelector: {},
    matchConditions: [condition],
    matchPolicy: "Equivalent",
    failurePolicy: config.enforce ? "Fail" : "Ignore",
    reinvocationPolicy: "Never",
    sideEffects: "NoneOnDryRun",
    timeoutSeconds: config.enforce ? WEBHOOK.timeoutSeconds : 2,
    admissionReviewVersions: ["v1"],
  });
  const ofTenants = webhook(
    "tenants",
    [{ key: TENANT_LABEL, operator: "Exists" }],
    [pods, daemonSets],
    // Or an outage would hold up the removal of a DaemonSet's finalizers.
    {
      name: "not-being-deleted",
      expression: "request.operation == 'CREATE' || !has(oldObject.metadata.deletionTimestamp)",
    },
  );
  const ofNoTenant = [{ key: TENANT_LABEL, operator: "DoesNotExist" }];
  const forFargate = webhook("fargate", ofNoTenant, [pods], {
    name: "may-be-bound-for-fargate",
    expression: mayBeBoundForFargate(config),
  });
  // A pod that matches both is reviewed twice, and the second review changes nothing.
  const forTolerant = webhook("tolerant", ofNoTenant, [pods, daemonSets], {
    name: "tolerates-everything",
    expression: mayBeConfined(),
  });
  return {
    apiVersion: "admissionregistration.k8s.io/v1",
    kind: "MutatingWebhookConfiguration",
    metadata: { name: WEBHOOK.configuration, labels, annotations: inWave("mutation") },
    webhooks: [
      ofTenants,
      ...(config.profiles.length > 0 ? [forFargate] : []),
      ...(config.confinement?.ofNoTenant ? [forTolerant] : []),
    ],
  };
}

/** Rendered with `enforce: false` too, so that the server is already running when enforcement begins. */
export function webhookObjects(cluster: Cluster): DesiredObject[] {
  if (cluster.admission.mode !== "webhook") return [];
  const config = placementConfig(cluster);
  if (!config.mutates) return [];
  const origin = { kind: "admission", name: cluster.name } as const;
  return [...rights(config), ...server(cluster, config), configuration(config)].map((object) => ({ object, origin }));
}
