import { describe, expect, test } from "vitest";
import { shownNode } from "../../packages/core/src/controller/fargate-nodes.ts";
import { surveyNodes } from "../lab/kubernetes/stand-ins/autoscaler.ts";

const withReady = (node, status) => ({ ...node, status: { ...node.status, conditions: [{ type: "Ready", status }] } });
const idOf = (name) => `aws:///eu-west-1a/i-${name}`;
const worker = (name, ready = "True") =>
  withReady(
    { metadata: { name }, spec: { providerID: idOf(name) }, status: { capacity: { cpu: "2", memory: "8Gi" } } },
    ready,
  );

const workers = [worker("a"), worker("b")];
const instances = ["a", "b", "booting"].map(idOf);
const shown = [..."pqrs"].map((name) => shownNode({ name, labels: { tier: name }, taints: [] }, "1.36"));
/** As the node lifecycle controller leaves them when nothing renews their Leases. */
const unreachable = shown.map((node) => withReady(node, "Unknown"));

describe("shown Nodes, to a stand-in for cluster-autoscaler", () => {
  test.for([
    ["runs", shown],
    ["is down", unreachable],
  ])("add to nothing but the number of nodes while Keelson's controller %s", ([, nodes]) => {
    expect(surveyNodes([...workers, ...nodes], instances)).toEqual({
      isHealthy: true,
      unready: [],
      unregistered: [idOf("booting")],
      ofGroups: ["a", "b"],
      destinations: ["a", "b"],
      totals: { cores: 4, memory: 16 * 2 ** 30, nodes: 6 },
    });
  });

  test("would stop all scaling in that outage without their taint, and pass for room without their cordon", () => {
    const bare = unreachable.map((node) => ({ ...node, spec: {} }));
    const { isHealthy, destinations } = surveyNodes([...workers, ...bare], instances);
    expect(isHealthy).toBe(false);
    expect(destinations).toHaveLength(6);
  });

  test("do not hide that most real nodes have failed", () => {
    const failed = [..."cdefgh"].map((name) => worker(name, "False"));
    expect(surveyNodes([...workers, ...failed, ...shown], instances).isHealthy).toBe(false);
  });
});
