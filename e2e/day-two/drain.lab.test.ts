import { spawn } from "node:child_process";
import { once } from "node:events";
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { Cordons } from "../../packages/cli/src/drain/cordon.ts";
import { runCli } from "../../packages/cli/src/testing/run-cli.ts";
import { halvesOf } from "../lab/kubernetes/halves.ts";
import {
  deployment,
  type Kubelet,
  type KubernetesLab,
  pod,
  ref,
  startKubernetes,
  until,
} from "../lab/kubernetes/index.ts";
import { offlineEnv, repositoryRoot } from "../lab/programs.ts";
import { argsOf } from "../manual/pages.ts";
import { group, specWith, writeSpec, ZONES } from "./spec.ts";

const SPEC = specWith({
  nodeGroups: { old: group(3), older: group(1), oldest: group(1), fresh: group(2) },
  fargateProfiles: { burst: { selectors: [{ namespace: "default", labels: { app: "function" } }] } },
});
const OLD = ["old-0", "old-1", "old-2"];

const isReady = ({ metadata, status }) =>
  !metadata.deletionTimestamp && status.conditions?.some(({ type, status }) => type === "Ready" && status === "True");

const budget = (name, spec) => ({
  apiVersion: "policy/v1",
  kind: "PodDisruptionBudget",
  metadata: { name: `${name}-budget`, namespace: "default" },
  spec: { selector: { matchLabels: { app: name } }, ...spec },
});

function oneToANode(app) {
  const term = { topologyKey: "kubernetes.io/hostname", labelSelector: { matchLabels: { app } } };
  return { affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } } };
}

describe("keelson drain, with a stand-in for the kubelet", () => {
  let lab: KubernetesLab;
  let kubelet: Kubelet;
  let spec: string;
  const made = [];
  const pods = new Map();
  /** For each app, the fewest Ready pods after any change to any pod. */
  const fewestReady = new Map();
  const watching = new AbortController();

  const podsOf = (app) => [...pods.values()].filter(({ metadata }) => metadata.labels.app === app);
  const nodesOf = (app) => podsOf(app).map(({ spec }) => spec.nodeName);
  const drain = (...args) => runCli(["drain", args[0], spec, "--kubeconfig", lab.kubeconfig, ...args.slice(1)]);
  /** A command of the manual, with this spec's pool in place of the page's. */
  const drainAs = (args) =>
    runCli([...args.map((word) => (word === "web" ? "old" : word)), spec, "--kubeconfig", lab.kubeconfig]);
  function spawnDrain(pool) {
    const args = ["--import", "tsx", "packages/cli/src/bin.ts", "drain", pool, spec, "--kubeconfig", lab.kubeconfig];
    const child = spawn(process.execPath, args, { cwd: repositoryRoot, env: { ...offlineEnv, HOME: lab.dir } });
    onTestFinished(() => child.kill("SIGKILL"));
    return child;
  }
  const turns = async () =>
    (await lab.admin.list("Node")).filter(({ metadata }) =>
      /evicting/.test(JSON.stringify([metadata.labels, metadata.annotations])),
    );
  const setCordon = (name, unschedulable) => lab.admin.patch(ref("Node", name), { spec: { unschedulable } });
  const cordoned = async () =>
    (await lab.admin.list("Node")).filter(({ spec }) => spec.unschedulable).map(({ metadata }) => metadata.name);

  const addNode = (name, index) =>
    lab.addNode({
      name,
      labels: { "keelson.dev/pool": name.split("-")[0], "topology.kubernetes.io/zone": ZONES[index % 2] },
      providerID: `aws:///${ZONES[index % 2]}/i-0000000000000000${index}`,
    });
  const addFreshNodes = () => Promise.all(["fresh-0", "fresh-1"].map(addNode));

  /** Until `addFreshNodes`, there is only the old pool to run on. */
  async function run(...objects) {
    for (const object of objects) made.push(await lab.admin.create(object));
    for (const { kind, metadata, spec } of objects.filter(({ spec }) => spec.template || spec.containers)) {
      const wanted = kind === "Pod" ? 1 : (spec.replicas ?? OLD.length);
      await until(`${metadata.name} to be Ready`, () => podsOf(metadata.name).filter(isReady).length === wanted);
      fewestReady.set(metadata.name, wanted);
    }
  }

  beforeAll(async () => {
    lab = await startKubernetes();
    spec = writeSpec(lab, "lab", SPEC);
    const { infrastructure, objects } = halvesOf(SPEC);
    await lab.provision({ nodes: [], fargateProfiles: infrastructure.fargateProfiles });
    await lab.sync(objects);
    await Promise.all(OLD.map(addNode));
    kubelet = lab.startKubelet({ readyAfter: 300, goneAfter: 100 });
    void lab.admin.watch("Pod", watching.signal, (event, each) => {
      if (event === "DELETED") pods.delete(each.metadata.uid);
      else pods.set(each.metadata.uid, each);
      const { app } = each.metadata.labels;
      fewestReady.set(app, Math.min(fewestReady.get(app) ?? 0, podsOf(app).filter(isReady).length));
    });
  });
  afterEach(async () => {
    Object.assign(kubelet, { readyAfter: 300, goneAfter: 100 });
    await Promise.all(made.splice(0).map((object) => lab.admin.delete(object)));
    await until("the pods to go", () => pods.size === 0);
    await lab.admin.request("DELETE", "/api/v1/nodes");
    await Promise.all(OLD.map(addNode));
  });
  afterAll(() => {
    watching.abort();
    return lab?.stop();
  });

  it("keeps workloads serving, with or without a budget, through being killed halfway and run again", async () => {
    const plain = deployment("default", "stateful", 2);
    const { replicas: _, ...ofDaemon } = deployment("default", "agent").spec;
    await run(
      deployment("default", "guarded", 4),
      budget("guarded", { minAvailable: 3 }),
      deployment("default", "unguarded", 3),
      { ...plain, kind: "StatefulSet", spec: { ...plain.spec, serviceName: "stateful" } },
      { ...deployment("default", "agent"), kind: "DaemonSet", spec: ofDaemon },
    );
    const agents = podsOf("agent").map(({ metadata }) => metadata.uid);
    await addFreshNodes();

    const child = spawnDrain("old");
    let progress = "";
    child.stderr.on("data", (text) => {
      progress += text;
      if (progress.match(/Evicted/g)?.length >= 4) child.kill("SIGKILL");
    });
    expect(await once(child, "exit"), progress).toEqual([null, "SIGKILL"]);
    const moving = ["guarded", "unguarded", "stateful"];
    expect(moving.flatMap(nodesOf).filter((node) => OLD.includes(node)).length).toBeGreaterThan(1);

    const { status, stdout, stderr } = await drainAs(argsOf("replace-a-group", "keelson drain web"));
    expect(status, stderr).toBe(0);
    expect(stdout).toMatch(/^Drained 3 nodes of old/);
    await until("the watch to catch up", () => moving.flatMap(podsOf).filter(isReady).length === 9, 2);
    expect(new Set(moving.flatMap(nodesOf))).toEqual(new Set(["fresh-0", "fresh-1"]));
    expect(moving.map((app) => fewestReady.get(app))).toEqual([3, 2, 1]);
    expect(podsOf("agent").map(({ metadata }) => metadata.uid)).toEqual(expect.arrayContaining(agents));
    expect(await cordoned()).toEqual(OLD);
    expect(await turns()).toEqual([]);
  });

  it("takes one Ready pod at a time from a workload, though four drains of three pools run together", async () => {
    await Promise.all(["old-1", "old-2"].map((name) => lab.admin.delete(ref("Node", name))));
    await Promise.all(["older-0", "oldest-0"].map(addNode));
    const apps = ["a", "b", "c", "d", "e", "f"];
    await run(...apps.map((app) => deployment("default", app, 3, oneToANode(app))));
    await Promise.all(["fresh-0", "fresh-1", "fresh-2"].map(addNode));

    const results = await Promise.all(["old", "older", "oldest", "old"].map((pool) => drain(pool)));
    expect(
      results.map(({ status }) => status),
      results.map(({ stderr }) => stderr).join("\n"),
    ).toEqual([0, 0, 0, 0]);
    await until("the watch to catch up", () => apps.flatMap(podsOf).filter(isReady).length === 18);
    expect(apps.map((app) => fewestReady.get(app))).toEqual([2, 2, 2, 2, 2, 2]);
    expect(new Set(apps.flatMap(nodesOf))).toEqual(new Set(["fresh-0", "fresh-1", "fresh-2"]));
    expect(await turns()).toEqual([]);
  });

  it("does not let two drains that start together each count on the other's nodes", async () => {
    await addNode("older-0", 0);
    await run(deployment("default", "web", 2));
    const results = await Promise.all(["old", "older"].map((pool) => drain(pool, "--timeout", "60s")));
    const refused = results.filter(({ status }) => status !== 0);
    expect(refused.length).toBeGreaterThan(0);
    for (const { stderr } of refused) expect(stderr).toContain("nothing was changed. Make room for");
    expect((await cordoned()).length).toBeLessThan(4);
    await until("both pods to be Ready", () => podsOf("web").filter(isReady).length === 2);
  });

  it("gives its nodes back if a drain that counts on them began just before it cordoned them", async () => {
    await run(deployment("default", "web", 1));
    await addNode("older-0", 0);
    const annotations = { "keelson.dev/draining-since": "2026-01-01T00:00:00.000Z" };
    const { take } = Cordons.prototype;
    const spy = vi.spyOn(Cordons.prototype, "take").mockImplementation(async function (node) {
      for (const name of OLD)
        await lab.admin.patch(ref("Node", name), { metadata: { annotations }, spec: { unschedulable: true } });
      return take.call(this, node);
    });
    onTestFinished(() => spy.mockRestore());
    const { status, stderr } = await drain("older");
    expect([status, await cordoned()]).toEqual([1, OLD]);
    expect(stderr).toMatch(/Another drain has begun.*which another drain is moving, has nowhere else to go/s);
  });

  it("does not take the room that another drain's pods need", async () => {
    await run(deployment("default", "web", 1));
    await addNode("older-0", 0);
    const annotations = { "keelson.dev/draining-since": "2026-01-01T00:00:00.000Z" };
    for (const name of OLD)
      await lab.admin.patch(ref("Node", name), { metadata: { annotations }, spec: { unschedulable: true } });
    const { status, stderr } = await drain("older");
    expect([status, await cordoned()]).toEqual([1, OLD]);
    expect(stderr).toMatch(/default\/web-\S+, which another drain is moving, has nowhere else to go/);
  });

  it.for([[[]], [["--nodes", "3"]]])("with %j, stops at --undo, and cordons and evicts no more", async ([flags]) => {
    await run(deployment("default", "web", 3));
    await addFreshNodes();
    kubelet.readyAfter = Infinity;
    const running = drain("old", ...flags);
    await until("a replacement", () => nodesOf("web").some((node) => node?.startsWith("fresh")));
    expect((await drain("old", "--undo")).status).toBe(0);
    kubelet.readyAfter = 0;

    const { status, stdout, stderr } = await running;
    expect([status, stdout, await cordoned()]).toEqual([1, "", []]);
    expect(stderr).toMatch(/the drain of old-\d was undone/);
    expect(stderr.match(/Evicted/g)).toHaveLength(1);
  });

  it("gives up its turn when Ctrl-C comes in the middle of it", async () => {
    await Promise.all(["old-1", "old-2"].map((name) => lab.admin.delete(ref("Node", name))));
    await run(...["a", "b", "c", "d", "e", "f"].map((app) => deployment("default", app, 1)));
    await addFreshNodes();
    const child = spawnDrain("old");
    child.stderr.on("data", (text) => {
      if (!child.killed && text.includes("Evicted")) child.kill("SIGINT");
    });
    expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
    expect([await turns(), await cordoned()]).toEqual([[], ["old-0"]]);
  });

  it("cordons a node that joins meanwhile, and evicts no more until a replacement is Ready", async () => {
    await run(deployment("default", "web", 2));
    await addFreshNodes();
    kubelet.readyAfter = Infinity;
    const running = drain("old");
    await until("a replacement", () => nodesOf("web").some((node) => node?.startsWith("fresh")));
    await addNode("old-3", 3);
    await until("the new node's cordon", async () => (await cordoned()).includes("old-3"));
    expect(podsOf("web").filter(isReady)).toHaveLength(1);

    kubelet.readyAfter = 0;
    const { status, stdout, stderr } = await running;
    expect([status, stdout]).toEqual([0, "Drained 4 nodes of old, evicting 2 pods.\n"]);
    expect(stderr).toContain("Cordoned old-3, which joined meanwhile.");
    expect(fewestReady.get("web")).toBe(1);
  });

  it("does not wait for a pod that was broken long before, and still keeps the rest serving", async () => {
    await run(deployment("default", "limping", 3, oneToANode("limping")));
    await addFreshNodes();
    const broken = podsOf("limping").find(({ spec }) => spec.nodeName === "old-1");
    const conditions = [{ type: "Ready", status: "False", lastTransitionTime: "2020-01-01T00:00:00Z" }];
    await lab.admin.patch(broken, { status: { conditions } }, { subresource: "status" });
    await until("a later second", () => Date.now() > Date.parse(broken.metadata.creationTimestamp) + 1000);

    const { status, stderr } = await drain("old", "--nodes", "1", "--timeout", "60s");
    expect([status, await cordoned(), fewestReady.get("limping")], stderr).toEqual([0, ["old-0"], 1]);
  });

  it("does not wait for a pod that a dead node will never stop", async () => {
    await run(deployment("default", "web", 3, { ...oneToANode("web"), terminationGracePeriodSeconds: 1 }));
    await addFreshNodes();
    const conditions = [{ type: "Ready", status: "Unknown" }];
    await lab.admin.patch(ref("Node", "old-1"), { status: { conditions } }, { subresource: "status" });
    kubelet.goneAfter = Infinity;

    const { status, stdout, stderr } = await drain("old", "--nodes", "1", "--timeout", "30s");
    expect([status, await cordoned(), fewestReady.get("web")], stderr).toEqual([0, ["old-1"], 2]);
    expect(stderr).toContain("which cannot stop while old-1 is not Ready");
    expect(stdout).toContain("--instance-id i-00000000000000001 ");
  });

  it("names the budget that blocks it, times out, and undoes only its own cordons", async () => {
    await run(deployment("default", "ledger", 2), budget("ledger", { maxUnavailable: 0 }));
    await until(
      "the budget's status",
      async () => (await lab.admin.get("PodDisruptionBudget", "ledger-budget")).status.currentHealthy === 2,
    );
    await addFreshNodes();
    await setCordon("old-2", true);

    const { status, stderr } = await drain("old", "--timeout", "1s");
    expect(status).toBe(1);
    expect(stderr).toContain("The PodDisruptionBudget ledger-budget allows no eviction at present");
    expect(stderr).toMatch(
      /old is not drained:\n {2}default\/ledger-\S+ cannot be evicted: The disruption budget ledger-budget needs 2/,
    );
    expect([fewestReady.get("ledger"), await cordoned()]).toEqual([2, OLD]);

    expect((await drain("old", "--undo")).stdout).toContain("old-2 stays cordoned");
    expect(await cordoned()).toEqual(["old-2"]);
    expect(JSON.stringify((await lab.admin.list("Node")).map(({ metadata }) => metadata.annotations))).not.toContain(
      "keelson",
    );
  });

  it("refuses to start while a pod has nowhere else to go, and says why for each", async () => {
    const requesting = (cpu) => ({ containers: [{ name: "app", image: "app", resources: { requests: { cpu } } }] });
    await run(
      deployment("default", "pinned", 1, { nodeSelector: { "keelson.dev/pool": "old" } }),
      deployment("default", "large", 3, requesting("3")),
      deployment("default", "apart", 3, oneToANode("apart")),
      pod("default", "bare"),
    );
    await addFreshNodes();

    const { status, stderr } = await drain("old");
    expect(status).toBe(1);
    expect(
      stderr
        .match(/^default\/\w+|(?<=nowhere else to go: ).*/gm)
        .join("\n")
        .split(/\n(?=default)/)
        .sort(),
    ).toEqual([
      "default/apart\nits anti-affinity or its host ports rule out every other node that suits it",
      "default/bare\nit has no controller, so nothing would replace it",
      "default/large\nno other node that suits it has room for it",
      "default/pinned\nno other node has the labels that it needs (fresh: keelson.dev/pool must be old, but on its nodes it is fresh)",
    ]);
    expect(await cordoned()).toEqual([]);
  });

  it("knows that a volume holds its pod to a zone", async () => {
    const size = { storage: "1Gi" };
    const inZone = { key: "topology.kubernetes.io/zone", operator: "In", values: [ZONES[1]] };
    const common = { accessModes: ["ReadWriteOnce"], storageClassName: "" };
    const volume = await lab.admin.create({
      apiVersion: "v1",
      kind: "PersistentVolume",
      metadata: { name: "data" },
      spec: {
        ...common,
        capacity: size,
        csi: { driver: "ebs.csi.aws.com", volumeHandle: "vol-1" },
        claimRef: { namespace: "default", name: "data" },
        nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions: [inZone] }] } },
      },
    });
    await run(
      {
        apiVersion: "v1",
        kind: "PersistentVolumeClaim",
        metadata: { name: "data", namespace: "default", annotations: { "pv.kubernetes.io/bind-completed": "yes" } },
        spec: { ...common, resources: { requests: size }, volumeName: volume.metadata.name },
      },
      deployment("default", "db", 1, { volumes: [{ name: "data", persistentVolumeClaim: { claimName: "data" } }] }),
    );
    await addNode("fresh-0", 0);
    const refused = await drain("old", "--dry-run");
    expect([refused.status, refused.stderr]).toEqual([1, expect.stringContaining("that it and its volumes need")]);

    await addNode("fresh-1", 1);
    const { status, stdout, stderr } = await drainAs(argsOf("replace-a-group", "keelson drain web --dry-run"));
    expect(status).toBe(0);
    expect(stdout).toMatch(/^old-1 +default\/db-\S+ +fresh$/m);
    expect(stderr).toContain("An only replica is down until its replacement is Ready: default/db-");
    expect([fewestReady.get("db"), await cordoned()]).toEqual([1, []]);
  });

  it("empties N nodes, from the fullest zone, and prints the command that removes exactly those", async () => {
    await run(
      deployment("default", "web", 3),
      pod("default", "bare", { nodeSelector: { "kubernetes.io/hostname": "old-0" } }),
    );
    const { status, stdout } = await drain("old", "--nodes", "1");
    expect([status, await cordoned()]).toEqual([0, ["old-2"]]);
    expect(nodesOf("web")).not.toContain("old-2");
    expect(stdout.split("\n").filter((line) => /^[^#]/.test(line))).toEqual([
      "aws autoscaling terminate-instance-in-auto-scaling-group --region eu-west-1 --instance-id i-00000000000000002 --should-decrement-desired-capacity",
    ]);
    expect((await drain("old", "--nodes", "1")).stdout).toBe(stdout);
    expect(await cordoned()).toEqual(["old-2"]);
  });

  it("recycles each pod of a Fargate pool once, also when it is stopped and run again", async () => {
    await run(deployment("default", "function", 3));
    const before = nodesOf("function");
    kubelet.readyAfter = Infinity;
    const stopped = await drain("burst", "--timeout", "1.5s");
    expect([stopped.status, stopped.stderr]).toEqual([
      1,
      expect.stringContaining("Deployment default/function has 2 of 3 pods Ready"),
    ]);

    kubelet.readyAfter = 200;
    expect((await drain("burst")).stdout).toBe("Recycled 2 pods of burst.\n");
    await until("the watch to catch up", () => podsOf("function").filter(isReady).length === 3, 2);
    expect(nodesOf("function").filter((node) => node.startsWith("fargate-") && !before.includes(node))).toHaveLength(3);
    expect(fewestReady.get("function")).toBe(2);
  });

  it("gives up on a pod that tolerates the cordon and keeps coming back", async () => {
    const tolerations = [{ key: "node.kubernetes.io/unschedulable", operator: "Exists" }];
    await run(deployment("default", "clinging", 1, { tolerations }));
    kubelet.readyAfter = 0;
    const { status, stderr } = await drain("old", "--force");
    expect([status, stderr]).toEqual([
      1,
      expect.stringContaining("tolerates the cordon, and its replacements keep coming back"),
    ]);
  });

  it("refuses a context that is another cluster's, or that nothing vouches for", async () => {
    const other = writeSpec(lab, "other", { ...SPEC, name: "prod" });
    const wrong = await runCli(["drain", "old", other, "--kubeconfig", lab.kubeconfig, "--trust-context"]);
    expect([wrong.status, wrong.stderr]).toEqual([1, expect.stringContaining("its name is lab, not prod")]);

    await lab.admin.delete(ref("ConfigMap", "keelson-cluster", "keelson-system"));
    const unknown = await drain("old");
    expect([unknown.status, unknown.stderr]).toEqual([1, expect.stringContaining("nothing shows that context")]);
    const named = (account) => lab.kubeconfigFor({ context: `arn:aws:eks:eu-west-1:${account}:cluster/lab` });
    expect((await drain("old", "--kubeconfig", named("444455556666"))).stderr).toContain("its account is 444455556666");
    expect(await cordoned()).toEqual([]);
    expect((await drain("old", "--kubeconfig", named("111122223333"), "--dry-run")).status).toBe(0);
  });
});
