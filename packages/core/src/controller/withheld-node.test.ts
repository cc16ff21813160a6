import { describe, expect, it } from "vitest";
import { shownNode } from "./fargate-nodes.ts";
import { daemonSetsMisledBy, shownStatus } from "./withheld-node.ts";

const taints = [{ key: "serverless", effect: "NoSchedule" }];
const node = shownNode({ name: "burst", labels: { tier: "burst" }, taints }, "1.36");
const tolerations = [{ operator: "Exists" }];
const requiring = (...nodeSelectorTerms) => ({
  tolerations,
  affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } },
});
const term = (key, operator, ...values) => ({ matchExpressions: [{ key, operator, values }] });
const byName = (operator, name) => ({ matchFields: [{ key: "metadata.name", operator, values: [name] }] });
const offFargate = term("eks.amazonaws.com/compute-type", "NotIn", "fargate");

describe("a shown Node", () => {
  it.each([
    ["tolerates everything", true, { tolerations }],
    ["tolerates every NoSchedule taint", true, { tolerations: [{ operator: "Exists", effect: "NoSchedule" }] }],
    ["selects the profile's label", true, { tolerations, nodeSelector: { tier: "burst" } }],
    ["keeps off tenants' nodes", true, requiring(term("keelson.dev/tenant", "DoesNotExist"))],
    ["keeps off Windows", true, requiring(term("kubernetes.io/os", "NotIn", "windows"))],
    ["keeps off Fargate in one term of two", true, requiring(offFargate, term("tier", "Exists"))],
    ["keeps off another node", true, requiring(byName("NotIn", "other"))],
    ["names it in a term", true, requiring(byName("In", "fargate-profile-burst"))],
    ["tolerates nothing", false, {}],
    ["tolerates every NoExecute taint", false, { tolerations: [{ operator: "Exists", effect: "NoExecute" }] }],
    ["tolerates only the profile's taint", false, { tolerations: [{ key: "serverless", operator: "Exists" }] }],
    ["selects Linux", false, { tolerations, nodeSelector: { "kubernetes.io/os": "linux" } }],
    ["keeps off Fargate", false, requiring(offFargate)],
    ["has only an empty term", false, requiring({})],
    ["names another node", false, { tolerations, nodeName: "other" }],
  ])("misleads a DaemonSet that %s: %s", (_, misleads, placement) => {
    const daemonSet = { namespace: "logs", name: "agent", ...placement };
    expect(daemonSetsMisledBy(node, [daemonSet])).toEqual(misleads ? [daemonSet] : []);
  });

  it("is withheld in the same words in whatever order the DaemonSets are listed", () => {
    const daemonSets = [..."gfedcba"].map((name) => ({ namespace: "logs", name, tolerations }));
    expect(shownStatus("n", daemonSetsMisledBy(node, daemonSets))).toEqual({
      node: "Withheld",
      message: expect.stringContaining("DaemonSets logs/a, logs/b, logs/c, logs/d, logs/e and 2 more would wait"),
    });
    expect(shownStatus("n", []).node).toBe("Shown");
  });
});
