import { placementConfig } from "@keelson/core/internal";
import { expect, it } from "vitest";
import { clusterWith } from "../../core/src/testing/cluster.ts";
import { review } from "./review.ts";

const admission = { mode: "webhook", image: "registry.example.com/keelson:1" };
const config = placementConfig(clusterWith({ admission, tenants: { a: {} }, nodePools: { own: { tenant: "a" } } }));
const spec = { containers: [], tolerations: [{ operator: "Exists" }] };
const request = { uid: "1", namespace: "agents", object: { kind: "DaemonSet", spec: { template: { spec } } } };

it.each([
  ["confines a DaemonSet of no tenant, whose author a match condition has judged", {}, "placed"],
  [
    "leaves one alone under an empty tenant label, where it may be the platform's",
    { "keelson.dev/tenant": "" },
    "unchanged",
  ],
])("%s", async (_, labels, outcome) => {
  const view = { config, namespace: async (name) => ({ name, labels }) };
  expect((await review(view, request)).outcome).toBe(outcome);
});
