import { describe, expect, it } from "vitest";
import { ADOPTED } from "../../testing/adopted.ts";
import { clusterWith } from "../../testing/cluster.ts";
import { emptyState } from "./journal.ts";
import { judgeDeploy } from "./judgement.ts";
import { unsaidRepairs } from "./objections.ts";
import { scalingGroupAt } from "./terraform-json.ts";

const BATCH = "aws_autoscaling_group.dev_node_batch";
const cluster = clusterWith(ADOPTED);
const judgedFrom = (from) => judgeDeploy({ from, tried: [] }, cluster, undefined, {});

function importing(edits) {
  const before = { name: "batch-1", max_size: 2, tags: {} };
  const actions = [edits ? "update" : "no-op"];
  const change = { actions, before, after: { ...before, ...edits }, importing: { id: "batch-1" } };
  return [{ address: BATCH, mode: "managed", type: "aws_autoscaling_group", change }];
}

describe("a deploy that hands a cluster over", () => {
  it("knows the Auto Scaling group of a roll before the state has it", () => {
    expect(scalingGroupAt(emptyState("lineage"), BATCH, importing({ launch_template: [] }))).toBe("batch-1");
  });

  it("lists beside its plan only what is more than an import and a tag", () => {
    const listed = (edits) => unsaidRepairs(importing(edits), judgedFrom(undefined));
    expect([listed(), listed({ tags: { a: "b" } }), listed({ max_size: 1 })]).toEqual([[], [], [`update ${BATCH}`]]);
  });
});

it("lists an import that comes after the hand-over", () => {
  expect(unsaidRepairs(importing(), judgedFrom(cluster))).toEqual([`import ${BATCH}`]);
});
