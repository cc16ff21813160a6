import { expect, it } from "vitest";
import { ADOPTED } from "../../../core/src/testing/adopted.ts";
import { clusterWith } from "../../../core/src/testing/cluster.ts";
import { ClusterObjects, isAdoptedObject } from "./objects.ts";

const cluster = clusterWith(ADOPTED);
const ours = { manager: "argocd-controller", operation: "Apply", fieldsV1: { "f:spec": {} } };
const ofKarpenter = { manager: "karpenter", subresource: "status", fieldsV1: { "f:status": {} } };
const ofHelm = { manager: "helm", fieldsV1: { "f:metadata": {}, "f:spec": {} } };

/** What is sent to a stand-in for the API server, which answers with each of `statuses` and then with 200. */
async function applying(name, managedFields, ...statuses) {
  const sent = [];
  const api = {
    get: async (path) =>
      path.endsWith("/v1")
        ? { resources: [{ name: "nodepools", kind: "NodePool" }] }
        : { metadata: { resourceVersion: "7", managedFields } },
    async send({ path, body, isApply }) {
      sent.push(isApply ? path.split("?")[1] : JSON.parse(JSON.stringify(body.metadata)));
      return { status: statuses.shift() ?? 200 };
    },
  };
  async function until(hold) {
    while (await hold());
  }
  const pool = { apiVersion: "karpenter.sh/v1", kind: "NodePool", metadata: { name } };
  await new ClusterObjects(api, { until }).apply([pool], undefined, (each) => isAdoptedObject(cluster, each));
  return sent;
}

it("takes an adopted NodePool's spec from its old owner before it applies, and tries again after a race", async () => {
  const managedFields = [{ manager: "helm", fieldsV1: { "f:metadata": {} } }, ours, ofKarpenter];
  const release = { resourceVersion: "7", managedFields };
  expect(await applying("default", [ofHelm, ours, ofKarpenter], 409)).toEqual([
    release,
    release,
    "fieldManager=argocd-controller&force=true",
  ]);
  expect(await applying("default", managedFields)).toHaveLength(1);
});

it("takes it from an Argo CD that applied it client-side, under the same name", async () => {
  const theirs = { ...ours, operation: "Update" };
  const [{ managedFields }] = await applying("default", [theirs, ours]);
  expect(managedFields).toEqual([{ ...theirs, fieldsV1: {} }, ours]);
});

it("takes nothing from the owner of an object that was not adopted", async () => {
  expect(await applying("theirs", [ofHelm])).toEqual(["fieldManager=argocd-controller"]);
});

it("knows an adopted EC2NodeClass by its name", () => {
  const named = (kind, name) => isAdoptedObject(cluster, { kind, metadata: { name } });
  expect([named("EC2NodeClass", "default"), named("EC2NodeClass", "other"), named("Namespace", "default")]).toEqual([
    true,
    false,
    false,
  ]);
});
