import { dig, isMap } from "../../data/maps.ts";
import { quote } from "../../data/suggest.ts";
import { type Manifest, SYNC_WAVE, WAVES } from "../../desired/kubernetes/object.ts";
import { asManifest } from "../../desired/kubernetes/own-objects.ts";
import type { RefusePatch } from "../../desired/patch/merge-attributes.ts";
import type { RuleFinding } from "../../findings.ts";
import type { Cluster } from "../../model/cluster.ts";
import { DNS_LABEL } from "../../workloads/api/formats.ts";
import { isBuiltIn } from "../../workloads/api/manifest.ts";
import { ownObjectFindings } from "../api-server.ts";
import { checkTextMaps } from "../patch/object-shape.ts";
import { error, type Rule } from "../rule.ts";

const words = (text: string) => new Set(text.split(/\s+/));

const CLUSTER_WIDE = words(`APIService CSIDriver ClusterRole ClusterRoleBinding CustomResourceDefinition DeviceClass
  FlowSchema IngressClass MutatingAdmissionPolicy MutatingAdmissionPolicyBinding MutatingWebhookConfiguration Namespace
  Node PersistentVolume PriorityClass PriorityLevelConfiguration RuntimeClass StorageClass ValidatingAdmissionPolicy
  ValidatingAdmissionPolicyBinding ValidatingWebhookConfiguration VolumeAttributesClass`);

const NAMESPACED = words(`ConfigMap CronJob DaemonSet Deployment EndpointSlice Endpoints HorizontalPodAutoscaler Ingress
  Job Lease LimitRange NetworkPolicy PersistentVolumeClaim Pod PodDisruptionBudget ReplicaSet ResourceQuota Role
  RoleBinding Secret Service ServiceAccount StatefulSet`);

const WRITTEN_BY_THE_CLUSTER = ["uid", "resourceVersion", "generation", "creationTimestamp", "managedFields"];

const IDENTITY = [
  [["apiVersion"], /^([a-z0-9][-a-z0-9.]*\/)?v\d+[a-z0-9]*$/, "such as v1 or storage.k8s.io/v1"],
  [["kind"], /^[A-Z][A-Za-z0-9]{0,62}$/, "such as StorageClass"],
  [
    ["metadata", "name"],
    /^(?!\.\.?$|-)[^\s/%\p{C}]{1,253}$/u,
    "as text of at most 253 characters with no space, / or %",
  ],
] as const;

function hasIdentity(manifest: Manifest, refuse: RefusePatch): boolean {
  // Argo CD and kubectl unpack whatever has a list of `items`, of any kind.
  if (manifest.kind === "List" || Array.isArray(manifest.items)) {
    refuse(["kind"], { message: "a List is not an object", fix: "Write each of its items under `objects`." });
    return false;
  }
  const faults = IDENTITY.filter(([path, pattern]) => {
    const value = dig(manifest, ...path);
    return typeof value !== "string" || !pattern.test(value);
  });
  for (const [path, , form] of faults)
    refuse(path, { message: `an object needs ${path.join(".")}, ${form}`, fix: "Write the whole manifest." });
  return faults.length === 0;
}

function checkNamespace(manifest: Manifest, refuse: RefusePatch): void {
  const { kind, metadata } = manifest;
  const path = ["metadata", "namespace"];
  if (metadata.namespace === undefined) {
    const message = `a ${kind} needs a namespace`;
    if (isBuiltIn(manifest) && NAMESPACED.has(kind)) refuse(["metadata"], { message, fix: "Set metadata.namespace." });
  } else if (isBuiltIn(manifest) && CLUSTER_WIDE.has(kind))
    refuse(path, { message: `a ${kind} is in no namespace`, fix: "Remove it." });
  else if (typeof metadata.namespace !== "string" || !DNS_LABEL.test(metadata.namespace))
    refuse(path, { message: `a namespace's name must be ${DNS_LABEL.rule}`, fix: "Correct it." });
}

function checkWave({ metadata }: Manifest, refuse: RefusePatch): void {
  const wave = dig(metadata, "annotations", SYNC_WAVE);
  if (typeof wave !== "string" || (/^-?\d{1,9}$/.test(wave) && Number(wave) <= WAVES.pools)) return;
  refuse(["metadata", "annotations", SYNC_WAVE], {
    message: `the wave ${quote(wave)} is not a whole number up to ${WAVES.pools}; a later one would wait for every pool to be healthy`,
    fix: "Remove it.",
  });
}

function checkManifest(manifest: Manifest, refuse: RefusePatch): void {
  if (!hasIdentity(manifest, refuse)) return;
  checkNamespace(manifest, refuse);
  checkTextMaps(isBuiltIn(manifest) ? manifest.kind : "", manifest, refuse);
  checkWave(manifest, refuse);
  const pasted = WRITTEN_BY_THE_CLUSTER.filter((key) => key in manifest.metadata).map((key) => ["metadata", key]);
  if (isMap(manifest.status) && Object.keys(manifest.status).length > 0) pasted.push(["status"]);
  for (const path of pasted) refuse(path, { message: `the cluster writes ${path.join(".")}`, fix: "Remove it." });
}

function checkFields(cluster: Cluster, manifest: Manifest, refuse: RefusePatch): void {
  for (const { path, finding } of ownObjectFindings(cluster, manifest))
    if (finding.severity === "error") refuse(path, { message: finding.message, fix: finding.fix });
}

export const invalidObject: Rule = error(
  "invalid-object",
  "One of `objects` is not a manifest that Argo CD can apply.",
  (cluster) => {
    const { spec, at } = cluster;
    const findings: RuleFinding[] = [];
    for (const [index, written] of (spec.objects ?? []).entries()) {
      const refuse: RefusePatch = (path, text) => findings.push({ at: at("objects", index, ...path), ...text });
      const before = findings.length;
      checkManifest(asManifest(written), refuse);
      if (findings.length === before) checkFields(cluster, asManifest(written), refuse);
    }
    return findings;
  },
);
