import { once } from "node:events";
import { createServer } from "node:net";
import { parseCluster } from "@keelson/core";
import { hasTellingLabels } from "@keelson/core/internal";
import { Estimator, RunningCost } from "@keelson/core/internal-cost";
import { expect, it, onTestFinished } from "vitest";
import { ADOPTED } from "../../../core/src/testing/adopted.ts";
import { overlay, specWith } from "../../../core/src/testing/cluster.ts";
import { CommandError } from "../command.ts";
import { followPool } from "../drain/prepare.ts";
import { connectMembers, memberReader } from "./group-members.ts";

function withTwins(ofBatch = {}, ofTwin = {}) {
  const twin = { ...ADOPTED.nodeGroups.batch, labels: ofTwin };
  const record = overlay(ADOPTED.adopted.nodeGroups.batch, { name: "twin-1", was: { labels: ofTwin } });
  const edits = {
    nodeGroups: { twin, batch: { labels: ofBatch } },
    adopted: { nodeGroups: { twin: record, batch: { was: { labels: ofBatch } } } },
  };
  return parseCluster(overlay(specWith(ADOPTED), edits)).cluster;
}

const cluster = withTwins();
const node = (id, labels = {}) => ({
  metadata: { name: id, labels: { "node.kubernetes.io/instance-type": "m5.large", ...labels } },
  spec: { providerID: `aws:///eu-west-1a/${id}` },
});

/** A stand-in for Auto Scaling, with the instances of each group. */
function awsWith(groups) {
  const describeAutoScalingGroups = async ({ AutoScalingGroupNames: [name] }) => {
    if (!groups[name]) throw new CommandError("throttled");
    return { AutoScalingGroups: [{ Instances: groups[name].map((InstanceId) => ({ InstanceId })) }] };
  };
  return () => ({ autoScaling: () => ({ describeAutoScalingGroups }) });
}

it("follows only the nodes of the group that is drained, as they join, and when AWS stops answering", async () => {
  const groups = { "batch-1": ["i-1"], "twin-1": ["i-2"] };
  const nodes = [node("i-1"), node("i-2"), node("i-f")];
  const batch = cluster.nodeGroups.find(({ name }) => name === "batch");
  const pool = followPool({ list: async () => nodes }, cluster, batch, memberReader(cluster, awsWith(groups)));
  const taken = async () => (await pool.openNodes()).filter(pool.includes).map(({ metadata }) => metadata.name);
  expect(await taken()).toEqual(["i-1"]);
  groups["batch-1"].push("i-3");
  groups["twin-1"].push("i-4");
  nodes.push(node("i-3"), node("i-4"));
  expect(await taken()).toEqual(["i-1", "i-3"]);
  groups["batch-1"] = undefined;
  nodes.push(node("i-5"));
  expect(await taken()).toEqual(["i-1", "i-3"]);
});

it("needs no credentials for nodes that name their pool, and otherwise warns or refuses without them", async () => {
  const said = [];
  const io = { env: {}, err: { write: (text) => said.push(text), colors: new Proxy({}, { get: () => String }) } };
  const read = connectMembers(cluster, {}, io);
  expect(await read([node("i-1", { "eks.amazonaws.com/nodegroup": "a" })])).toEqual(new Map());
  expect(said).toEqual([]);
  expect(await read([node("i-2")])).toBeUndefined();
  expect(said.join()).toContain("AWS could not be asked: found no AWS credentials");
  await expect(connectMembers(cluster, {}, io, "no label tells")([node("i-2")])).rejects.toThrow("no label tells");
});

it("gives up after two tries where it can go by labels", async () => {
  let tries = 0;
  const server = createServer((socket) => {
    tries++;
    socket.destroy();
  }).listen(0, "127.0.0.1");
  onTestFinished(() => server.close());
  await once(server, "listening");
  const AWS_ENDPOINT_URL = `http://127.0.0.1:${server.address().port}`;
  const env = { AWS_ACCESS_KEY_ID: "id", AWS_SECRET_ACCESS_KEY: "key", AWS_ENDPOINT_URL };
  const io = { env, err: { write() {}, colors: new Proxy({}, { get: () => String }) } };
  expect(await connectMembers(cluster, {}, io)([node("i-2")])).toBeUndefined();
  expect(tries).toBe(2);
});

it("charges each of two alike groups for its own nodes", async () => {
  const nodes = ["i-1", "i-2", "i-3", "i-f"].map((instance) => ({ ...node(instance), instance }));
  const members = await memberReader(cluster, awsWith({ "batch-1": ["i-1"], "twin-1": ["i-2", "i-3"] }))(nodes);
  const { pools } = new RunningCost(cluster, new Estimator(), nodes, members).result();
  const counts = ["batch", "twin", null].map((name) => pools.find((pool) => pool.name === name).nodes.max);
  expect(counts).toEqual([1, 2, 1]);
});

it.each([
  [{}, { a: "1" }, false],
  [{ a: "1" }, { a: "1" }, false],
  [{ a: "1" }, { a: "1", b: "2" }, false],
  [{ a: "1" }, { a: "2" }, true],
])("says whether the labels %j tell a group from one with %j: %s", (ofBatch, ofTwin, tells) => {
  const twins = withTwins(ofBatch, ofTwin);
  expect(
    hasTellingLabels(
      twins,
      twins.nodeGroups.find(({ name }) => name === "batch"),
    ),
  ).toBe(tells);
});
