import { EventEmitter, once } from "node:events";
import { expect, it } from "vitest";
import { guardRolls, watchRolls } from "./watch-roll.ts";

/** A stand-in for a group whose one instance never joins. Its latest refresh has each of these statuses in turn. */
function rolling(...statuses) {
  const calls = [];
  const terraform = new EventEmitter();
  const autoScaling = {
    async describeInstanceRefreshes() {
      const Status = statuses.length > 1 ? statuses.shift() : statuses[0];
      if (Status instanceof Error) throw Status;
      return { InstanceRefreshes: [{ Status, StartTime: new Date("2026-06-01T12:00:00Z") }] };
    },
    describeAutoScalingGroups: async () => ({
      AutoScalingGroups: [{ Instances: [{ InstanceId: "i-1", LifecycleState: "InService" }] }],
    }),
    startInstanceRefresh: async () => calls.push("start"),
    async cancelInstanceRefresh() {
      calls.push("cancel");
      statuses.splice(0, Infinity, "Cancelled");
      terraform.emit("exit");
    },
  };
  const progress = { say() {}, until: (hold) => hold() };
  return {
    calls,
    applying: once(terraform, "exit"),
    site: {
      cluster: { nodeGroups: [] },
      aws: { autoScaling: () => autoScaling },
      api: { each: () => [] },
      progress,
      joinMs: 0,
    },
  };
}

it("stops a roll while Terraform still applies, and fails the run without starting it again", async () => {
  const { site, calls, applying } = rolling("Cancelled", new Error("throttled"), "InProgress");
  const stopped = new Map();
  await guardRolls(site, ["batch"], applying, stopped, 1);
  await expect(watchRolls(site, ["batch"], true, stopped)).rejects.toThrow("as new nodes do not join: i-1");
  expect(calls).toEqual(["cancel"]);
});

it.each([
  ["2026-05-01T00:00:00Z", []],
  ["2026-06-01T12:02:00Z", ["cancel"]],
])("stops a roll only for a node that is new: one from %s that is not Ready", async (creationTimestamp, expected) => {
  const { site, calls } = rolling("InProgress");
  const node = { metadata: { name: "a", creationTimestamp }, spec: { providerID: "aws:///eu-west-1a/i-1" } };
  const late = { ...site, api: { each: () => [node] }, joinMs: -1 };
  await Promise.allSettled([watchRolls(late, ["batch"], false, new Map())]);
  expect(calls).toEqual(expected);
});

it("fails as the apply does", async () => {
  const { site } = rolling("Successful");
  await expect(guardRolls(site, ["batch"], Promise.reject(new Error("denied")), new Map())).rejects.toThrow("denied");
});
