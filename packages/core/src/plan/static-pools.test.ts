import { describe, expect, it } from "vitest";
import { demandOf } from "../cost/demand.ts";
import { desiredKubernetes } from "../desired/kubernetes/index.ts";
import { parseCluster } from "../parse.ts";
import { ADOPTED_POOLS, specOfAdopted } from "../testing/adopted-pools.ts";
import { plan } from "./plan.ts";

const STATIC = ADOPTED_POOLS["static NodePool"];
const MOVE = { instanceTypes: ["m7i.xlarge"] };
const parsed = (edit = {}, record = {}) =>
  parseCluster(specOfAdopted({ ...STATIC, record: { ...STATIC.record, ...record } }, edit));

function changeOf(from, to) {
  const change = plan(from, to).changes.find(({ name }) => name === "old");
  return { ...change, said: [change.reason, ...change.details].join("; ") };
}

describe("a NodePool with fixed replicas", () => {
  it.each([[MOVE], [{ disk: { size: "90Gi" } }]])("keeps them as an ordinary pool, for %j", (edit) => {
    const { object } = desiredKubernetes(parsed(edit).cluster, "cluster").find(
      ({ object }) => object.kind === "NodePool",
    );
    expect(object.spec).toMatchObject({
      replicas: 3,
      template: { metadata: { labels: { "keelson.dev/pool": "old" } } },
    });
    const { impact, said } = changeOf(parsed(), parsed(edit));
    expect(impact).toBe("rolling");
    expect(said).toContain("it keeps its 3 replicas");
  });

  it("names what its last step waits for", () => {
    expect(plan(parsed(), parsed(MOVE)).steps.at(-1).summary).toBe("Wait until the old node classes have gone.");
  });

  it("is resized in its record after the move", () => {
    expect(changeOf(parsed(MOVE), parsed(MOVE, { replicas: 4 })).impact).toBe("none");
    expect(changeOf(parsed(MOVE), parsed(MOVE, { replicas: 1 })).said).toContain("drains 2 of its nodes at once");
  });

  it.each([
    [{ limits: { nodes: "3" } }, "rolling", "only as they expire"],
    [{ limits: { nodes: "4" }, disruption: { budgets: [{ nodes: "3" }] } }, "rolling", "1 at a time"],
    [{ disruption: { budgets: [{ nodes: "3" }] } }, "disruptive", "covers its 3 replicas"],
    [{ instanceTypes: ["c5.large"] }, "disruptive", "does not check that its pods still fit"],
  ])("with %j has a move that is %s: %s", (edit, impact, words) => {
    expect(changeOf(parsed(), parsed({ ...MOVE, ...edit }))).toMatchObject({
      impact,
      said: expect.stringContaining(words),
    });
  });

  it("has no drift under another name, and is safe if the old NodePool waits for the new nodes", () => {
    const name = { name: "old.pool" };
    const { impact, said, safeWay } = changeOf(parsed({}, name), parsed(MOVE, name));
    expect(impact).toBe("disruptive");
    expect(said).toContain("launches its 3 replicas under the new name");
    expect(said).not.toContain("Karpenter replaces");
    expect(safeWay.map(({ action }) => action)).toEqual(["sync", "wait", "approve"]);
    expect(safeWay[0].summary).toContain("NodePool old.pool");
  });

  it("is priced for that number of nodes", () => {
    const { cluster } = parsed(MOVE);
    expect(demandOf(cluster, cluster.nodePools[0])).toMatchObject({ fewest: 3, limits: { nodes: "3" } });
  });
});
