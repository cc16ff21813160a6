import { describe, expect, it } from "vitest";
import { parseCluster } from "../parse.ts";
import { specWith } from "../testing/cluster.ts";
import { FULL_OBJECTS } from "../workloads/testing/full-objects.ts";

const GITOPS = { repoUrl: "https://git.example.com/c.git" };

function findingsOf(edits) {
  return parseCluster({ ...specWith(), ...edits })
    .findings.filter(({ severity, path }) => severity === "error" || /^objects|patch/.test(path))
    .map(
      ({ code, path, message, fix }) =>
        `${code} at ${path.replace(/^.*?(objects\[0\]|patch)\./, "")}: ${message}. ${fix}`,
    );
}

const metadata = { name: "web", namespace: "default" };
const service = (spec, more = {}) => ({ apiVersion: "v1", kind: "Service", metadata, spec, ...more });
const pod = (container, spec = {}) => ({
  apiVersion: "v1",
  kind: "Pod",
  metadata,
  spec: { containers: [{ name: "a", image: "a", ...container }], ...spec },
});
const ofKind = (apiVersion, kind) => ({ apiVersion, kind, metadata });
const TYPO = { ports: [{ port: 80, targetport: 8080 }] };
const ENV = [{ name: "A" }, { name: "A" }];

describe("one of `objects`", () => {
  it("may be of each kind that has rules", () => {
    const others = FULL_OBJECTS.filter(({ kind }) => kind !== "Secret");
    const objects = others.map((each, index) =>
      each.metadata.name === "web" ? { ...each, metadata: { ...each.metadata, name: `web-${index}` } } : each,
    );
    expect(findingsOf({ objects })).toEqual([]);
  });

  it.each([
    ["spec.ports[0].targetport", service(TYPO), 'Did you mean "targetPort"'],
    ["spec.ports[0].port", service({ ports: [{ port: "80" }] }), "Remove the quotes"],
    ["spec.type", service({ type: "Nodeport", ports: [{ port: 80 }] }), "Write NodePort"],
    ["spec", service({}), "needs a port"],
    ["x-common", service({ clusterIP: "None" }, { "x-common": {} }), "so the sync fails"],
    ["spec.containers[0].env[1]", pod({ env: ENV }), 'an earlier item has name "A" too'],
    ["data.a", { ...ofKind("v1", "Secret"), data: { a: "plain text" } }, "must be base64"],
    ["binaryData.a", { ...ofKind("v1", "ConfigMap"), data: { a: "" }, binaryData: { a: "" } }, "data has this key too"],
    ["spec.holder", { ...ofKind("coordination.k8s.io/v1", "Lease"), spec: { holder: "a" } }, "has no field"],
    ["apiVersion", ofKind("extensions/v1beta1", "Ingress"), "Write networking.k8s.io/v1"],
    ["apiVersion", ofKind("policy/v1beta1", "PodDisruptionBudget"), "Write policy/v1"],
    ["apiVersion", ofKind("v1", "Deployment"), "Write apps/v1"],
    ["kind", ofKind("v1", "Configmap"), 'Did you mean "ConfigMap"'],
    ["kind", ofKind("policy/v1beta1", "PodSecurityPolicy"), "Remove the object"],
    ["metadata.name", { ...ofKind("example.com/v1", "Widget"), metadata: { name: "Big" } }, "lower-case"],
  ])("is refused at %s", (path, object, words) => {
    const errors = findingsOf({ objects: [object] }).filter((each) => !each.startsWith("secret-in-spec"));
    expect(errors).toEqual([expect.stringContaining(`invalid-object at ${path}: `)]);
    expect(errors[0]).toContain(words);
  });

  it("is refused if it is a Secret of more than 1 MiB", () => {
    const secretOf = (bytes) => ({ ...ofKind("v1", "Secret"), stringData: { a: "x".repeat(bytes) } });
    const isRefused = (bytes) => findingsOf({ objects: [secretOf(bytes)] }).some((each) => each.includes("1 MiB"));
    expect([2 ** 20, 2 ** 20 + 1].map(isRefused)).toEqual([false, true]);
  });

  it("is held to the cluster's own version", () => {
    const objects = [pod({}, { hostnameOverride: "a" })];
    expect(findingsOf({ objects, version: "1.34" })).toEqual([]);
    expect(findingsOf({ objects, version: "1.33" })).toEqual([
      expect.stringMatching(/^invalid-object.*version to 1.34/),
    ]);
    const attributes = { apiVersion: "storage.k8s.io/v1", kind: "VolumeAttributesClass", metadata: { name: "fast" } };
    expect(findingsOf({ objects: [attributes], version: "1.33" })).toEqual([
      expect.stringContaining("version to 1.34"),
    ]);
  });

  const applied = (option) => ({
    metadata: { ...metadata, annotations: { "argocd.argoproj.io/sync-options": option } },
  });

  it.each([
    [
      "a version that is newer than the table",
      { version: "1.37", objects: [service(TYPO)] },
      "unless the cluster's has",
    ],
    ["Replace=true", { objects: [service(TYPO, applied("Replace=true"))] }, "it is dropped"],
    ["ServerSideApply=false", { objects: [service(TYPO, applied("ServerSideApply=false"))] }, "it is dropped"],
    ["a beta that EKS may serve", { objects: [ofKind("resource.k8s.io/v1beta1", "ResourceClaim")] }, "by default"],
  ])("is only warned of with %s", (_, edits, words) => {
    expect(findingsOf(edits)).toEqual([expect.stringMatching(`^object-may-not-sync.*${words}`)]);
  });

  it("is judged by its metadata alone if its kind is a CRD's that Keelson does not know", () => {
    const objects = [ofKind("gateway.networking.k8s.io/v1", "Gateway"), ofKind("argoproj.io/v1alpha1", "Rollout")];
    expect(findingsOf({ objects: objects.map((each) => ({ ...each, anything: 1 })) })).toEqual([]);
  });
});

describe("an unknown field in a patch", () => {
  const ofClass = (spec, karpenter) => ({
    nodePools: { open: { patch: { EC2NodeClass: { spec } } } },
    controllers: { karpenter },
  });
  const ofApplication = (gitops) => ({
    gitops: { ...GITOPS, ...gitops },
    patch: { Application: { spec: { revisionHistory: 1 } } },
  });

  it.each([
    ["invalid-patch", "the pinned Karpenter", ofClass({ monitoring: true }, {})],
    [
      "invalid-patch",
      "an older Karpenter",
      { ...ofClass({ ipPrefixCount: 1 }, { version: "1.6.0" }), version: "1.34" },
    ],
    ["doubtful-patch", "a newer Karpenter", ofClass({ monitoring: true }, { version: "1.15.0" })],
    ["doubtful-patch", "an external Karpenter", ofClass({ monitoring: true }, { external: true })],
    ["invalid-patch", "the Argo CD that Keelson installs", ofApplication({})],
    ["invalid-patch", "an Argo CD of a stated version", ofApplication({ external: true, argoCdVersion: "3.2.4" })],
    ["doubtful-patch", "a newer Argo CD", ofApplication({ argoCdVersion: "3.5" })],
    ["doubtful-patch", "an Argo CD of no stated version", ofApplication({ external: true })],
    [
      "invalid-patch",
      "a quota",
      { tenants: { a: { isolation: "shared", quota: { pods: 1 }, patch: { ResourceQuota: { spec: { soft: {} } } } } } },
    ],
  ])("is %s for %s", (code, _, edits) => {
    expect(findingsOf(edits)).toEqual([expect.stringMatching(`^${code} .*has no field`)]);
  });
});
