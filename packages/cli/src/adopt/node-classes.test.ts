import { parseCluster, plan } from "@keelson/core";
import { desiredKubernetes, isHeld } from "@keelson/core/internal";
import { expect, it } from "vitest";
import { adoptCluster } from "./adopt-cluster.ts";
import { chooseCluster, readState } from "./read-state.ts";
import { SMALL, stateFile } from "./testing/state.ts";

const PINNED = [{ alias: "al2023@v20260801" }];

function nodePool(name, { labels, kind = "EC2NodeClass", ...more } = {}) {
  const nodeClassRef = {
    group: kind === "NodeClass" ? "eks.amazonaws.com" : "karpenter.k8s.aws",
    kind,
    name: "shared",
  };
  const metadata = labels && { metadata: { labels } };
  return { name, spec: { template: { ...metadata, spec: { nodeClassRef, requirements: [], ...more } } } };
}

function adopt(amiSelectorTerms, others = []) {
  const items = readState(Buffer.from(stateFile(SMALL)), "state");
  const family = amiSelectorTerms === PINNED ? {} : { amiFamily: "AL2023" };
  const nodeClasses = [{ name: "shared", spec: { role: "k", ...family, amiSelectorTerms } }];
  const inCluster = { nodePools: [nodePool("apps"), ...others], nodeClasses, controllers: [], awsAuth: {} };
  const cluster = chooseCluster(items, "state", {});
  const adopted = adoptCluster({ source: "state", cluster, items, stacks: [], inCluster });
  const withImage = (image) => {
    const spec = structuredClone(adopted.cluster.spec);
    spec.nodePools.apps.image = image;
    return parseCluster(JSON.stringify(spec)).cluster;
  };
  return { ...adopted, withImage, notes: [...adopted.ledger.notes].join("\n") };
}

it("records the NodePools that share a class and are external or not in the spec", () => {
  const { cluster, notes, withImage } = adopt(PINNED, [
    nodePool("legacy", { expireAfter: "0s" }),
    nodePool("copied", { labels: { "keelson.dev/pool": "copied" } }),
    nodePool("auto", { kind: "NodeClass" }),
    nodePool("held"),
  ]);
  expect(cluster.spec.adopted.sharedNodeClasses).toEqual({ shared: ["copied", "legacy"] });
  expect(notes).toContain("EC2NodeClass shared is also used by NodePool copied, legacy");
  const objects = desiredKubernetes(withImage({ version: "v20260901" }), "cluster").map(({ object }) => object);
  const shared = objects.find(({ kind, metadata }) => kind === "EC2NodeClass" && metadata.name === "shared");
  expect(shared.spec.amiSelectorTerms).toEqual(PINNED);
});

it("records that no class is shared", () => {
  expect(adopt(PINNED).cluster.spec.adopted.sharedNodeClasses).toEqual({});
});

it("lets an AL2023 pool take an image.id in place", () => {
  const { cluster, withImage } = adopt(PINNED);
  const edited = withImage({ family: "al2023", id: "ami-0000000a" });
  expect(isHeld(edited.nodePools[0])).toBe(true);
  expect(plan(cluster, edited).impact).toBe("rolling");
});

it("lets a pool that had an id go back to a release with no family", () => {
  expect(isHeld(adopt([{ id: "ami-0000000a" }]).withImage({ version: "v20260801" }).nodePools[0])).toBe(true);
});

it("says where a class's own AMIs are chosen, and does not advise a pin", () => {
  const { findings, notes } = adopt([{ name: "golden-*", owner: "self" }]);
  expect(findings.map(({ code }) => code)).not.toContain("unpinned-image");
  expect(notes).toContain("Change them in adopted.nodeClasses.shared.amiSelectorTerms");
});
