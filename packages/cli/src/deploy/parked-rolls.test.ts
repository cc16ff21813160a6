import { expect, it } from "vitest";
import { ADOPTED } from "../../../core/src/testing/adopted.ts";
import { clusterWith } from "../../../core/src/testing/cluster.ts";
import { endParkedRolls } from "./parked-rolls.ts";

const from = clusterWith(ADOPTED);

async function ending({ scalingGroup = "batch-1", wasRolling = true, Status = "InProgress", areDrained = false }) {
  const calls = [];
  const autoScaling = {
    describeInstanceRefreshes: async () => ({ InstanceRefreshes: [{ Status }] }),
    cancelInstanceRefresh: async ({ AutoScalingGroupName }) => calls.push(`cancel ${AutoScalingGroupName}`),
    deleteLifecycleHook: async ({ LifecycleHookName }) => calls.push(`remove ${LifecycleHookName}`),
  };
  const session = { aws: { autoScaling: () => autoScaling }, progress: { say() {} } };
  await endParkedRolls(session, [{}, { group: { scalingGroup, wasRolling } }], from, areDrained);
  return calls;
}

it("cancels the roll of a group that is to be replaced, and keeps the hook that holds its undrained nodes", async () => {
  expect(await ending({})).toEqual(["cancel batch-1"]);
  expect(await ending({ Status: "Cancelling" })).toEqual([]);
});

it("removes an adopted group's hook once its nodes are drained", async () => {
  expect(await ending({ Status: "Cancelled", areDrained: true })).toEqual(["remove keelson-roll"]);
  expect(await ending({ Status: "Cancelled", areDrained: true, scalingGroup: "ordinary" })).toEqual([]);
});

it("leaves alone a roll that the deploy did not start", async () => {
  expect(await ending({ wasRolling: false, areDrained: true })).toEqual([]);
});
