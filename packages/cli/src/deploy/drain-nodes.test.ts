import { afterEach, beforeEach, expect, it, vi } from "vitest";
import * as emptying from "../drain/empty-nodes.ts";
import { drainPrepared } from "./drain-nodes.ts";

const MINUTE = 60_000;
const ownedBy = (kind) => [{ kind, name: "app", uid: kind, controller: true }];
const pod = {
  metadata: { namespace: "default", name: "app-1", uid: "1", ownerReferences: ownedBy("ReplicaSet") },
  spec: {},
  status: { conditions: [{ type: "Ready", status: "True" }] },
};
const OBJECTS = {
  pods: pod,
  replicasets: { metadata: { ownerReferences: ownedBy("Deployment") } },
  deployments: { spec: { replicas: 1, strategy: { rollingUpdate: { maxUnavailable: 0 } } } },
};

let now: number;
beforeEach(() => {
  now = 0;
  vi.spyOn(Date, "now").mockImplementation(() => now);
  vi.spyOn(emptying, "emptyNodes").mockResolvedValue({ reasons: [] });
});
afterEach(() => vi.restoreAllMocks());

/** Drains the only replica of a Deployment whose new pod is never Ready. Each look takes a minute. */
function drain(leftMs?: number) {
  async function until(hold, timeoutMs = 60 * MINUTE) {
    for (; await hold(); now += MINUTE) if (now >= timeoutMs) throw new Error("the time ran out");
  }
  const api = { now: 0, get: async (path) => OBJECTS[path.split("/").at(-2)], async send() {} };
  const site = { api, drain: "careful", progress: { say() {}, until, timeoutMs: 60 * MINUTE } };
  const survey = { podsByOwner: new Map([["ReplicaSet", 1]]) };
  return drainPrepared(site, survey, { nodes: [], moves: [{ pod, to: "batch" }] }, undefined, leftMs);
}

it("keeps half of a terminating node's time for evictions when an only replica does not move", async () => {
  await drain(14 * MINUTE);
  expect(now).toBe(7 * MINUTE);
  expect(emptying.emptyNodes.mock.calls).toMatchObject([[{}, { timeoutMs: 7 * MINUTE }]]);
});

it("evicts nothing in that case from a node that can stay", async () => {
  await expect(drain()).rejects.toThrow("the time ran out");
  expect(emptying.emptyNodes).not.toHaveBeenCalled();
});
