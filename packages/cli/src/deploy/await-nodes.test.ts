import { expect, it } from "vitest";
import { awaitKubelets, awaitReplicas } from "./await-nodes.ts";

it("waits in a rollback for a newer node, unless it follows the control plane", async () => {
  const node = (name, kubeletVersion, type) => ({
    metadata: { name, labels: type ? { "eks.amazonaws.com/compute-type": type } : {} },
    status: { nodeInfo: { kubeletVersion } },
  });
  const newer = [node("late", "v1.37.1"), node("auto", "v1.37.1", "auto"), node("pod", "v1.37.1", "fargate")];
  const awaited = [];
  await awaitKubelets({
    api: { each: () => [node("back", "v1.36.4"), ...newer] },
    cluster: { version: "1.36" },
    progress: { until: async (missing) => awaited.push(await missing()) },
  });
  expect(awaited).toEqual(["1 node newer than 1.36: late"]);
});

it("waits for a static NodePool's nodes, and counts none that is not Ready or is going", async () => {
  const node = (status, metadata = {}) => ({ metadata, status: { conditions: [{ type: "Ready", status }] } });
  const nodes = [node("True"), node("False"), node("True", { deletionTimestamp: "2026-01-01T00:00:00Z" })];
  const awaited = [];
  const site = {
    api: { list: async (_, { labelSelector }) => (labelSelector === "of=new" ? nodes : []) },
    progress: { until: async (missing) => awaited.push(await missing()) },
  };
  for (const count of [2, 1]) await awaitReplicas(site, { nodePool: "new", selector: "of=new", count });
  expect(awaited).toEqual(["NodePool new has 1 of 2 nodes Ready", false]);
});
