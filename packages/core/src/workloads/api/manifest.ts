import { ownValue } from "../../data/maps.ts";
import { autoscalerSpec, budgetSpec, limitRangeSpec, quotaSpec } from "./bounds.ts";
import { declaredFindings, type Server } from "./declared.ts";
import {
  admissionBindingSpec,
  admissionPolicySpec,
  definitionSpec,
  isNamedForItsKind,
  webhooks,
} from "./extensions.ts";
import { DNS_LABEL, DNS_NAME, dnsLabel, matching } from "./formats.ts";
import { nodeClassSpec, nodePoolSpec } from "./karpenter.ts";
import { labels, metadata } from "./metadata.ts";
import { ingressClassSpec, ingressSpec, networkPolicySpec, serviceSpec } from "./networking.ts";
import { SETTING_SHAPES, WORKLOAD_SHAPES } from "./objects.ts";
import { aggregationRule, RBAC_GROUP, roleRef, roleRules, subjects } from "./rights.ts";
import { keysAre } from "./rules.ts";
import { type Format, integer, oneOf, quantities, text } from "./scalars.ts";
import { tolerations } from "./scheduling.ts";
import { declaredKind, type TypeMeta, unservedKind } from "./served.ts";
import { type ApiFinding, type ApiRule, type ApiShape, checked, each, map, present, Reading, struct } from "./shape.ts";
import { STORAGE_CLASS_FIELDS, volumeSpec } from "./storage.ts";

// What the API server refuses in an object that a spec patches, or lists under `objects`. The shapes here hold the rules
// on values. They need not list a field that has none, since declared.ts knows every field and its type.

const RBAC = `${RBAC_GROUP}/v1`;
const ADMISSION = "admissionregistration.k8s.io/v1";
const ANY_NAME: Format = { test: () => true, rule: "" };

function object(fields: Record<string, ApiShape<unknown>>, needs: string[] = [], name = DNS_NAME): ApiShape<object> {
  const head = { ...each(["apiVersion", "kind", "status"], present), metadata: metadata(name) };
  return struct<Record<string, ApiShape<unknown>>>({ ...head, ...fields }, { needs });
}

const withSpec = (spec: ApiShape<object>, name = DNS_NAME) => object({ spec }, ["spec"], name);

const fileNames = keysAre(matching(/^(?!\.$|\.\.)[-.\w]+$/, 253, "letters, digits, hyphens, underscores and dots"));
const files = checked(map(text), fileNames);

const hasEachKeyOnce: ApiRule<{ data?: object; binaryData?: object }> = ({ data = {}, binaryData = {} }, refuse) => {
  for (const key of Object.keys(binaryData))
    if (Object.hasOwn(data, key)) refuse(["binaryData", key], "data has this key too", "Keep one of them.");
};

const MOST_SECRET_BYTES = 1024 * 1024;

type Files = Readonly<Record<string, string>>;

const fitsASecret: ApiRule<{ data?: Files; stringData?: Files }> = ({ data = {}, stringData = {} }, refuse) => {
  const encoded = Object.entries(data).flatMap(([key, value]) => (Object.hasOwn(stringData, key) ? [] : value));
  const decoded = (encoded.join("").replace(/[=\s]/g, "").length * 3) / 4 - encoded.length;
  const bytes = decoded + new TextEncoder().encode(Object.values(stringData).join("")).length;
  if (bytes > MOST_SECRET_BYTES) refuse([], "a Secret holds at most 1 MiB", "Divide it among several.");
};

const KEYS_OF_SECRET: Readonly<Record<string, readonly string[]>> = {
  "kubernetes.io/tls": ["tls.crt", "tls.key"],
  "kubernetes.io/dockerconfigjson": [".dockerconfigjson"],
  "kubernetes.io/dockercfg": [".dockercfg"],
  "kubernetes.io/ssh-auth": ["ssh-privatekey"],
};

const hasKeysOfItsType: ApiRule<{ type?: string; data?: object; stringData?: object }> = (secret, refuse) => {
  const { type = "", data, stringData } = secret;
  for (const key of ownValue(KEYS_OF_SECRET, type) ?? [])
    if (!(key in { ...data, ...stringData })) refuse(["type"], `a Secret of this type needs ${key}`, `Add ${key}.`);
};

const runtimeClass = {
  handler: dnsLabel,
  overhead: struct({ podFixed: quantities }),
  scheduling: struct({ nodeSelector: labels, tolerations }),
};

const priorityClass = {
  value: integer(-(2 ** 31), 1_000_000_000),
  preemptionPolicy: oneOf("Never", "PreemptLowerPriority"),
};

const PRIORITY_NAME: Format = {
  test: (name) => DNS_NAME.test(name) && !name.startsWith("system-"),
  rule: `${DNS_NAME.rule}, and not start with system-`,
};

const binding = (scope: "namespace" | "cluster") =>
  object({ roleRef: roleRef(scope), subjects: subjects(scope) }, ["roleRef"], ANY_NAME);

/** Auto Mode's CRD is not published, so only the choices that no field of a pool sets are judged. */
const autoModeClass = struct({
  snatPolicy: oneOf("Random", "Disabled"),
  networkPolicy: oneOf("DefaultAllow", "DefaultDeny"),
  networkPolicyEventLogs: oneOf("Enabled", "Disabled"),
  ...each(["role", "instanceProfile", "tags", "ephemeralStorage", "certificateBundles"], present),
  ...each(["subnetSelectorTerms", "securityGroupSelectorTerms", "capacityReservationSelectorTerms"], present),
  ...each(
    ["podSubnetSelectorTerms", "podSecurityGroupSelectorTerms", "advancedNetworking", "advancedSecurity"],
    present,
  ),
});

/** By `apiVersion` and kind. These come before the shapes with which `explain` reads only what it needs. */
const SHAPES: Readonly<Record<string, ApiShape<object>>> = {
  "v1 ConfigMap": checked(object(each(["data", "binaryData"], files)), hasEachKeyOnce),
  "v1 LimitRange": object({ spec: limitRangeSpec }),
  "v1 PersistentVolume": withSpec(volumeSpec),
  "v1 ResourceQuota": object({ spec: quotaSpec }),
  "v1 Secret": checked(object({ ...each(["data", "stringData"], files), type: text }), hasKeysOfItsType, fitsASecret),
  "v1 Service": withSpec(serviceSpec, DNS_LABEL),
  "v1 ServiceAccount": object({}),
  [`${ADMISSION} ValidatingAdmissionPolicy`]: withSpec(admissionPolicySpec),
  [`${ADMISSION} ValidatingAdmissionPolicyBinding`]: withSpec(admissionBindingSpec),
  [`${ADMISSION} ValidatingWebhookConfiguration`]: object({ webhooks }),
  "apiextensions.k8s.io/v1 CustomResourceDefinition": checked(withSpec(definitionSpec), isNamedForItsKind),
  "autoscaling/v1 HorizontalPodAutoscaler": withSpec(autoscalerSpec),
  "autoscaling/v2 HorizontalPodAutoscaler": withSpec(autoscalerSpec),
  "networking.k8s.io/v1 Ingress": withSpec(ingressSpec),
  "networking.k8s.io/v1 IngressClass": withSpec(ingressClassSpec),
  "networking.k8s.io/v1 NetworkPolicy": object({ spec: networkPolicySpec }),
  "node.k8s.io/v1 RuntimeClass": object(runtimeClass, ["handler"]),
  "policy/v1 PodDisruptionBudget": object({ spec: budgetSpec }, [], ANY_NAME),
  [`${RBAC} Role`]: object({ rules: roleRules("namespace") }, [], ANY_NAME),
  [`${RBAC} ClusterRole`]: object({ rules: roleRules("cluster"), aggregationRule }, [], ANY_NAME),
  [`${RBAC} RoleBinding`]: binding("namespace"),
  [`${RBAC} ClusterRoleBinding`]: binding("cluster"),
  "scheduling.k8s.io/v1 PriorityClass": object(priorityClass, [], PRIORITY_NAME),
  "storage.k8s.io/v1 StorageClass": object(STORAGE_CLASS_FIELDS, ["provisioner"]),
  "karpenter.sh/v1 NodePool": object({ spec: nodePoolSpec }),
  "karpenter.k8s.aws/v1 EC2NodeClass": object({ spec: nodeClassSpec }),
  "eks.amazonaws.com/v1 NodeClass": object({ spec: autoModeClass }),
};

/** The API server holds the name of every custom resource to this form. */
const CUSTOM_METADATA = struct({ metadata: metadata(DNS_NAME) }, { open: true });
const METADATA_ALONE = struct({ metadata: metadata(ANY_NAME) }, { open: true });

function shapeOf({ apiVersion, kind }: TypeMeta): ApiShape<object> {
  const read = ownValue(WORKLOAD_SHAPES, kind) ?? ownValue(SETTING_SHAPES, kind);
  const ofExplain = read?.apiVersions.includes(apiVersion) ? read.read : undefined;
  const other = isBuiltIn({ apiVersion, kind }) ? METADATA_ALONE : CUSTOM_METADATA;
  return ownValue(SHAPES, `${apiVersion} ${kind}`) ?? ofExplain ?? other;
}

/** A custom resource may have the name of one of Kubernetes' own kinds. */
export const isBuiltIn = ({ apiVersion }: TypeMeta): boolean => /^(v1$|[^.]+\/|[\w.]+\.k8s\.io\/)/.test(apiVersion);

/** An error is what this server refuses. A warning is what it drops, or refuses unless it is newer than Keelson knows. */
export function manifestFindings(manifest: TypeMeta, server: Server): ApiFinding[] {
  const unserved = unservedKind(manifest, server);
  if (unserved) return [unserved];
  const reading = new Reading("all");
  shapeOf(manifest)(manifest, [], reading);
  const kind = declaredKind(manifest);
  if (!kind) return reading.findings;

  const declared = declaredFindings(manifest, kind, server);
  const refusals = reading.findings.filter(({ finding }) => finding.severity === "error");
  const places = new Set(refusals.map(({ path }) => path.join("\n")));
  return [...refusals, ...declared.filter(({ path }) => !places.has(path.join("\n")))];
}
