import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { CommandError } from "../command.ts";
import * as prepare from "../drain/prepare.ts";
import * as survey from "../drain/survey.ts";
import * as drainNodes from "./drain-nodes.ts";
import { watchRolls } from "./watch-roll.ts";

// The drain itself is tested against a real API server. Test files share their modules, so `vi.mock` would miss one
// that is loaded already.
beforeEach(() => {
  vi.spyOn(prepare, "prepareDrainOf").mockImplementation((...args) => ({ nodes: args.at(-1)() }));
  vi.spyOn(survey, "surveyNodes").mockImplementation((api, _, isMember) => ({
    members: new Map(
      api
        .each()
        .filter(isMember)
        .map((node) => [node, []]),
    ),
  }));
});
afterEach(() => vi.restoreAllMocks());

const held = { name: "batch", adoption: { record: { name: "batch-1" }, fixedEdits: [] } };
const node = (id) => ({
  metadata: { name: id, creationTimestamp: "2026-01-01T00:00:00Z" },
  spec: { providerID: `aws:///eu-west-1a/${id}` },
});

/**
 * A stand-in for a roll that has i-1 waiting at a hook, and ends after a few looks. With `isJoined`, i-2 begins to wait
 * during the drain of i-1, which lasts as long as the roll.
 */
async function roll({
  nodeGroups = [held],
  drain = "careful",
  failure = undefined,
  end = "Successful",
  isResumed = false,
  isJoined = false,
} = {}) {
  const calls = [];
  const statuses = ["InProgress", "InProgress", "InProgress", end];
  const Instances = [
    { InstanceId: "i-1", LifecycleState: "Terminating:Wait" },
    { InstanceId: "i-2", LifecycleState: "InService" },
  ];
  const autoScaling = {
    describeInstanceRefreshes: async () => ({
      InstanceRefreshes: [{ Status: statuses.shift() ?? end, StartTime: new Date("2026-06-01T12:00:00Z") }],
    }),
    describeAutoScalingGroups: async () => ({ AutoScalingGroups: [{ Instances }] }),
    completeLifecycleAction: async ({ InstanceId }) => calls.push(`release ${InstanceId}`),
    deleteLifecycleHook: async () => calls.push("remove the hook"),
  };
  vi.spyOn(drainNodes, "drainPrepared").mockImplementation(async (_site, _survey, { nodes }) => {
    calls.push(`drain ${nodes.map(({ metadata }) => metadata.name)}`);
    if (failure) throw failure;
    if (!isJoined || nodes[0].metadata.name !== "i-1") return;
    Instances[1].LifecycleState = "Terminating:Wait";
    while (statuses.length > 0) await new Promise(setImmediate);
  });
  async function until(hold) {
    while (await hold()) await new Promise(setImmediate);
  }
  const api = { each: () => [node("i-1"), node("i-2")] };
  const site = {
    cluster: { nodeGroups },
    api,
    aws: { autoScaling: () => autoScaling },
    progress: { say() {}, until },
    drain,
  };
  await watchRolls(site, ["batch-1"], isResumed, new Map()).catch(() => calls.push("fail"));
  return calls;
}

it("drains an adopted group's old node once, lets it go, and removes the hook when the roll has ended", async () => {
  expect(await roll()).toEqual(["drain i-1", "release i-1", "remove the hook"]);
});

it("drains a node that begins to wait while another's drain is held up", async () => {
  expect(await roll({ isJoined: true })).toEqual([
    "drain i-1",
    "drain i-2",
    "release i-2",
    "release i-1",
    "remove the hook",
  ]);
});

it("does not let a node go early that it could not empty", async () => {
  expect(await roll({ failure: new CommandError("a budget", 1) })).toEqual(["drain i-1", "remove the hook"]);
});

it("keeps the hook of a roll that has failed, which may still hold a node", async () => {
  expect(await roll({ end: "Failed" })).toEqual(["drain i-1", "release i-1", "fail"]);
});

it("leaves an ordinary group to the termination handler, and drains nothing with --skip-drain", async () => {
  expect(await roll({ nodeGroups: [{ name: "batch-1" }] })).toEqual([]);
  expect(await roll({ drain: "skip" })).toEqual([]);
});

it("removes an earlier run's hook when the deploy goes on with --skip-drain", async () => {
  expect(await roll({ drain: "skip", isResumed: true })).toEqual(["remove the hook"]);
});
