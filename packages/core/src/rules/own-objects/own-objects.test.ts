import { expect, it } from "vitest";
import { parseCluster } from "../../parse.ts";
import { specWith } from "../../testing/cluster.ts";

const RBAC = "rbac.authorization.k8s.io/v1";
const ADMISSION = "admissionregistration.k8s.io/v1";

function findingsOf(objects, edits = {}) {
  const spec = specWith({
    tenants: { shop: { isolation: "shared", groups: ["shop-developers"] } },
    addons: { "aws-ebs-csi-driver": {} },
  });
  return parseCluster({ ...spec, ...edits, objects })
    .findings.filter(({ severity, path }) => severity === "error" || path.startsWith("objects"))
    .map(({ code, path }) => `${code} at ${path}`);
}

const object = (apiVersion, kind, name, { metadata, ...rest } = {}) => ({
  apiVersion,
  kind,
  metadata: { name, ...metadata },
  ...rest,
});
const namespace = (name, metadata) => object("v1", "Namespace", name, { metadata });
const storageClass = (name, annotations) =>
  object("storage.k8s.io/v1", "StorageClass", name, { metadata: { annotations }, provisioner: "ebs.csi.aws.com" });
const role = (verb, resource, group = "") =>
  object(RBAC, "ClusterRole", "mine", { rules: [{ apiGroups: [group], resources: [resource], verbs: [verb] }] });
const binding = (name, subject) =>
  object(RBAC, "ClusterRoleBinding", "mine", { roleRef: { kind: "ClusterRole", name }, subjects: [subject] });
const ADMINS = { kind: "Group", name: "keelson:tenant:shop" };

it.each([
  ["invalid-object", "[0].apiVersion", [{ kind: "Namespace", metadata: { name: "a" } }]],
  ["invalid-object", "[0].metadata.name", [{ apiVersion: "v1", kind: "Namespace", metadata: "a" }]],
  ["invalid-object", "[0].metadata.name", [namespace("../a")]],
  ["invalid-object", "[0].kind", [{ apiVersion: "v1", kind: "List", items: [] }]],
  ["invalid-object", "[0].metadata", [object("v1", "ConfigMap", "a")]],
  ["invalid-object", "[0].metadata.namespace", [namespace("shop", { namespace: "other" })]],
  ["invalid-object", "[0].metadata.labels", [namespace("a", { labels: ["b"] })]],
  ["invalid-object", "[0].metadata.name", [namespace("Upper")]],
  ["invalid-object", "[0].reclaimPolicy", [{ ...storageClass("a"), reclaimPolicy: "Keep" }]],
  ["invalid-object", "[0].reclaimPolcy", [{ ...storageClass("a"), reclaimPolcy: "Retain" }]],
  ["invalid-object", "[0].metadata.uid", [namespace("a", { uid: "1" })]],
  [
    "invalid-object",
    "[0].metadata.annotations.argocd.argoproj.io/sync-wave",
    [storageClass("a", { "argocd.argoproj.io/sync-wave": 5 })],
  ],
  ["invalid-object", "[0].kind", [object("karpenter.sh/v1", "NodePoolList", "a", { items: [] })]],
  ["invalid-object", "[0].kind", [object("v1", { toString: 1 }, "a")]],
  [
    "object-may-not-sync",
    "[0].metadata.namespace",
    [object("v1", "ConfigMap", "a", { metadata: { namespace: "none" } })],
  ],
  ["object-collides", "[0].metadata.name", [namespace("shop")]],
  ["object-collides", "[0].metadata.name", [storageClass("gp3")]],
  ["object-collides", "[1].metadata.name", [storageClass("a"), storageClass("a")]],
  [
    "object-collides",
    "[0].metadata.annotations",
    [storageClass("a", { "storageclass.kubernetes.io/is-default-class": true })],
  ],
  ["object-not-allowed", "[0].metadata.name", [namespace("kube-system")]],
  ["object-not-allowed", "[0].metadata.name", [object(RBAC, "ClusterRole", "admin")]],
  ["object-not-allowed", "[0].metadata.name", [storageClass("keelson-fast")]],
  [
    "object-not-allowed",
    "[0].metadata.labels.keelson.dev/tenant",
    [namespace("a", { labels: { "keelson.dev/tenant": "shop" } })],
  ],
  [
    "object-not-allowed",
    "[0].metadata.namespace",
    [object("v1", "ConfigMap", "a", { metadata: { namespace: "keelson-system" } })],
  ],
  ["object-not-allowed", "[0].kind", [object("karpenter.sh/v1", "NodePool", "a")]],
  ["object-not-allowed", "[0].kind", [object(ADMISSION, "MutatingAdmissionPolicy", "a")]],
  [
    "object-not-allowed",
    "[0].spec.policyName",
    [
      object(ADMISSION, "ValidatingAdmissionPolicyBinding", "a", {
        spec: { policyName: "keelson-nodes", validationActions: ["Deny"] },
      }),
    ],
  ],
  ["object-not-allowed", "[0].subjects", [binding("edit", ADMINS)]],
  ["object-not-allowed", "[0].subjects", [binding("admin", { kind: "ServiceAccount", name: "ci", namespace: "shop" })]],
  ["object-not-allowed", "[1].subjects", [role("patch", "namespaces"), binding("mine", ADMINS)]],
  [
    "object-not-allowed",
    "[1].subjects",
    [role("use", "tenants", "keelson.dev"), binding("mine", { kind: "Group", name: "system:authenticated" })],
  ],
  [
    "object-not-allowed",
    "[0].metadata.name",
    [object("v1", "ConfigMap", "argocd-cm", { metadata: { namespace: "argocd" } })],
  ],
  ["object-not-allowed", "[0].subjects", [binding("admin", { kind: "Group", name: "shop-developers" })]],
  [
    "secret-in-spec",
    "[0].stringData",
    [object("v1", "Secret", "a", { metadata: { namespace: "shop" }, stringData: { a: "b" } })],
  ],
])("reports %s at objects%s", (code, path, objects) => {
  expect(findingsOf(objects)).toEqual([`${code} at objects${path}`]);
});

it.each([
  ["a StorageClass", [storageClass("fast")]],
  ["a role that lets a tenant see nodes", [role("list", "nodes"), binding("mine", ADMINS)]],
  ["a wide role for a group of no tenant", [binding("cluster-admin", { kind: "Group", name: "sre" })]],
  ["a custom resource of a kind that Keelson has", [object("example.com/v1", "NodePool", "a", { spec: 1 })]],
])("accepts %s", (_, objects) => {
  expect(findingsOf(objects)).toEqual([]);
});

it("warns of an object in a namespace that a shard makes later, unless Argo CD retries by itself", () => {
  const objects = [object("v1", "ConfigMap", "a", { metadata: { namespace: "shop" } })];
  const gitops = { repoUrl: "https://git.example.com/c.git", shards: 2 };
  expect(findingsOf(objects, { gitops })).toEqual(["object-may-not-sync at objects[0].metadata.namespace"]);
  expect(findingsOf(objects, { gitops: { ...gitops, autoSync: true } })).toEqual([]);
  expect(findingsOf(objects)).toEqual([]);
});

it("warns of a custom resource whose CRD may come with a chart, unless Argo CD retries by itself", () => {
  const charts = { "cert-manager": { repo: "https://charts.example.com", version: "1.0.0" } };
  const objects = [object("cert-manager.io/v1", "ClusterIssuer", "acme")];
  expect(findingsOf(objects, { charts })).toEqual(["object-may-not-sync at objects[0].kind"]);
  expect(findingsOf(objects, { charts, gitops: { autoSync: true } })).toEqual([]);
});
