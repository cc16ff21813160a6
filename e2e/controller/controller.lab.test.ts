import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseCluster } from "@keelson/core";
import { afterEach, beforeAll, describe, expect, it } from "vitest";
import { Progress } from "../../packages/cli/src/deploy/progress.ts";
import { deleteTenantPools } from "../../packages/cli/src/deploy/tenant-pools.ts";
import { runCli } from "../../packages/cli/src/testing/run-cli.ts";
import { teardownSteps } from "../../packages/core/src/plan/steps/lifetime.ts";
import { overlay, specWith } from "../../packages/core/src/testing/cluster.ts";
import { connect } from "../../packages/kubernetes-client/src/index.ts";
import { fargateProfilesOf, fullRights, workload } from "../admission/clusters.ts";
import { deployed } from "../karpenter/deployed.ts";
import { CONTROLLER_NAME, type Replica, startReplica, startTap, type Tap } from "../lab/kubernetes/controller.ts";
import { objectsOf } from "../lab/kubernetes/halves.ts";
import { deployment, nodesOf, pod, ref, until, whyPending } from "../lab/kubernetes/index.ts";
import { surveyNodes } from "../lab/kubernetes/stand-ins/autoscaler.ts";
import { routeToWebhook } from "../lab/kubernetes/webhook.ts";

const TENANT = "keelson.dev/tenant";
const POOL = "keelson.dev/pool";
const SHOWN = "fargate-profile-burst";
const LEASE = ref("Lease", CONTROLLER_NAME, "keelson-system");

const bounds = { objects: true, maxCpu: 16, instanceFamilies: ["c7i", "m7i"], maxDiskSize: "100Gi", maxWeight: 10 };
const SPEC = specWith({
  admission: { image: "registry.example.com/keelson:1" },
  fargateProfiles: { burst: { labels: { tier: "burst" }, taints: ["serverless:NoSchedule"], showAsNode: true } },
  tenants: {
    search: { namespaces: ["search", "search-jobs"], selfService: { ...bounds, file: "search.json" } },
    shop: { selfService: bounds },
    blog: { isolation: "shared" },
  },
});

const sized = (cpu, more = {}) => ({
  instanceTypes: ["c7i.large"],
  image: { version: "v20260801" },
  disruption: { consolidateAfter: "Never" },
  limits: { cpu },
  ...more,
});
const teamFile = (cpu) =>
  JSON.stringify({ apiVersion: "keelson.dev/v1alpha1", kind: "TenantPools", nodePools: { index: sized(cpu) } });

function clusterOf(edits = {}, fileCpu = 4) {
  const { cluster, findings } = parseCluster(overlay(SPEC, edits), { readFile: () => teamFile(fileCpu) });
  if (!cluster) throw new Error(JSON.stringify(findings));
  return cluster;
}

const tenantPool = (namespace, name, spec) => ({
  apiVersion: "keelson.dev/v1alpha1",
  kind: "TenantPool",
  metadata: { name, namespace },
  spec,
});
const requesting = (cpu, more = {}) => ({
  containers: [{ name: "app", image: "app:1", resources: { requests: { cpu } } }],
  ...more,
});

const labs = deployed(clusterOf());
const admin = () => labs.kubernetes.admin;
/** Every right in the namespace `search`, and none elsewhere. */
const dev = () => admin().as("dev");
const sync = (...edits) => labs.kubernetes.sync(objectsOf(clusterOf(...edits)), { prune: true });
const kubectl = (line, stdin?) => labs.kubernetes.kubectl(line.split(" "), stdin);
const rows = async (line) =>
  (await kubectl(line)).stdout
    .trim()
    .split("\n")
    .map((row) => row.trim().split(/ +/).join(" "));
const claimNames = async () =>
  (await labs.karpenter.claims()).flatMap(({ metadata }) => (metadata.deletionTimestamp ? [] : metadata.name)).sort();
const conditionOf = (object, type) => object.status?.conditions?.find((each) => each.type === type);
const nodePool = (name) => admin().find(ref("NodePool", name));
const gone = (object) =>
  until(`${object.kind} ${object.metadata.name} to go`, async () => !(await admin().find(object)), 240);

let tap: Tap;
/** Those that the Service leads to. */
const serving: Replica[] = [];
let replica: Replica;

/** Waits until its status is of its spec as it is now, and the condition has this reason. */
const reaches = (namespace, name, type, reason) =>
  until(
    `${type} of ${name} to be ${reason}`,
    async () => {
      const object = await admin().get("TenantPool", name, namespace);
      const isFresh = object.status?.observedGeneration === object.metadata.generation;
      return isFresh && conditionOf(object, type)?.reason === reason && object;
    },
    240,
  );

const profileIs = (node) =>
  until(`the profile's Node to be ${node}`, async () => {
    const { status } = await admin().get("Pool", "burst");
    return status?.node === node && status;
  });

const tolerations = [{ operator: "Exists" }];
const offFargate = [
  { matchExpressions: [{ key: "eks.amazonaws.com/compute-type", operator: "NotIn", values: ["fargate"] }] },
];
const likeTheCni = {
  tolerations,
  affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: offFargate } } },
};

/** Waits until the DaemonSet's rollout is complete, as `kubectl` and Argo CD judge it, and gives its pods. */
async function rolledOut(daemonSet) {
  const { name, namespace } = daemonSet.metadata;
  await until(`${name} to roll out`, async () => {
    const { metadata, status } = await admin().find(daemonSet);
    const counts = [status.updatedNumberScheduled, status.numberAvailable];
    return (
      status.observedGeneration === metadata.generation && counts.every((it) => it === status.desiredNumberScheduled)
    );
  });
  return admin().list("Pod", { namespace, labelSelector: `app=${name}` });
}

const isIdle = async () => /^keelson_controller_queue_length 0$/m.test(await replica.metrics());

/** With the Lease gone, the next replica need not wait for it to run out. */
async function restart() {
  await replica?.stop();
  await admin().delete(LEASE);
  replica = await startReplica(labs.kubernetes, tap.kubeconfig, 60);
}

beforeAll(async () => {
  const { kubernetes } = labs;
  kubernetes.startKubelet();
  await kubernetes.addNode({ name: "system-1", labels: { [POOL]: "system" } });
  await kubernetes.startFargate(fargateProfilesOf(clusterOf()));
  expect((await sync()).outOfSync).toEqual([]);
  for (const object of fullRights("dev", "search")) await admin().create(object);
  tap = await startTap(kubernetes);
  await restart();
  serving.push(replica);
  await routeToWebhook(kubernetes, serving, CONTROLLER_NAME, "ValidatingWebhookConfiguration");
});

afterEach(async ({ task }) => {
  if (task.result?.state !== "fail") return;
  console.log(replica.log.slice(-8).join("\n"), (await kubectl("get tenantpools,nodeclaims,nodes -A")).stdout);
});

describe("a user with rights in one namespace, under the real Karpenter", () => {
  it("applies a TenantPool and a plain Deployment, and gets a node with its tenant's label", async () => {
    const manifest = JSON.stringify(tenantPool("search", "web", sized(4, { labels: { app: "web" } })));
    expect((await kubectl("apply --as someone --as-group keelson:tenant:search -f -", manifest)).stderr).toBe("");
    await reaches("search", "web", "Ready", "Ready");
    await dev().create(deployment("search", "web", 1, requesting("1", { nodeSelector: { app: "web" } })));
    const [node] = await nodesOf(admin(), { namespace: "search", labelSelector: "app=web" }, 1, 300);
    expect(node.metadata.labels).toMatchObject({ [TENANT]: "search", [POOL]: "web.search.tenant" });
    const [instance] = await labs.karpenter.instances();
    expect(instance.Tags).toContainEqual({ Key: TENANT, Value: "search" });
  });

  it("sees readiness, nodes and CPU against the limit, and Events", async () => {
    await until(
      "the node to be counted",
      async () => (await dev().get("TenantPool", "web", "search")).status.cpu === "2",
    );
    const [head, row] = await rows("get tenantpools --as dev -n search");
    expect(head).toBe("NAME READY ACCEPTED NODES CPU LIMIT POOL AGE");
    expect(row).toMatch(/^web True True 1 2 4 web.search.tenant /);
    const events = await dev().list("Event", { namespace: "search", fieldSelector: "involvedObject.kind=TenantPool" });
    expect(events.map(({ reason }) => reason)).toEqual(expect.arrayContaining(["Accepted", "Ready"]));
  });

  it.for([
    ["another family", { instanceTypes: ["r7i.large"] }, "selfService.instanceFamilies"],
    ["more CPU than the total", { limits: { cpu: 17 } }, "selfService.maxCpu"],
    ["no limit", { limits: {} }, "Set limits.cpu."],
    ["a larger disk", { disk: { size: "101Gi" } }, "selfService.maxDiskSize"],
    ["a higher weight", { weight: 11 }, "selfService.maxWeight"],
    ["nodes that never expire", { expireAfter: "Never" }, "selfService.maxExpireAfter is 720h"],
    ["a drain with no end", { terminationGracePeriod: "9999h" }, "selfService.maxTerminationGracePeriod"],
    ["a budget of nothing", { disruption: { budgets: [{ nodes: 0 }] } }, "stop patching for up to 168 hours"],
    ["user data", { userData: { before: "true" } }, "selfService.allow has userData"],
    ["another tenant's label", { labels: { [TENANT]: "shop" } }, "(reserved-label)"],
    ["another pool's label", { labels: { [POOL]: "system" } }, "(reserved-label)"],
    ["another tenant's taint", { taints: [`${TENANT}=shop:NoSchedule`] }, "(invalid-taint)"],
    ["Fargate's label", { labels: { tier: "burst" } }, "(label-shared-with-fargate)"],
    ["another tenant", { tenant: "shop" }, 'unknown field "spec.tenant"'],
    ["a role", { role: "role/admin" }, 'unknown field "spec.role"'],
    ["Windows", { image: { family: "windows2022" } }, "Unsupported value"],
    ["a time in days", { expireAfter: "30d" }, "spec.expireAfter in body should match"],
  ])("is refused %s as it applies", async ([, more, words]) => {
    const answer = await dev().attempt("create", tenantPool("search", "bad", sized(2, more)), { dryRun: true });
    expect(answer.message).toContain(words);
  });

  it("can write no NodePool, and no TenantPool where the tenant has none or is another", async () => {
    expect((await dev().attempt("create", tenantPool("shop", "mine", sized(2)))).status).toBe(403);
    const patch = { body: { spec: { limits: { cpu: "999" } } } };
    expect((await dev().attempt("patch", ref("NodePool", "web.search.tenant"), patch)).status).toBe(403);
    expect((await admin().attempt("create", tenantPool("blog", "mine", sized(2)))).message).toContain(
      "objects-not-allowed",
    );
  });

  it("takes no other pool's name, and reaches no other tenant's node", async () => {
    await admin().create(tenantPool("shop", "web", sized(2, { labels: { app: "till" } })));
    const ofFile = await nodePool("index");
    await dev().create(tenantPool("search", "index", sized(0)));
    expect((await reaches("search", "index", "Accepted", "Accepted")).status.pool).toBe("index.search.tenant");
    expect((await nodePool("index")).spec).toEqual(ofFile.spec);
    expect((await dev().attempt("create", tenantPool("search", "web.shop", sized(0)))).status).toBe(422);
    await dev().delete(ref("TenantPool", "index", "search"));
    await gone(ref("TenantPool", "index", "search"));

    await reaches("shop", "web", "Ready", "Ready");
    await admin().create(deployment("shop", "till", 1, requesting("100m")));
    const [node] = await nodesOf(admin(), { namespace: "shop" }, 1, 300);
    expect(node.metadata.labels).toMatchObject({ [TENANT]: "shop", [POOL]: "web.shop.tenant" });
    for (const spec of [{ nodeName: node.metadata.name }, { nodeSelector: { [TENANT]: "shop" } }])
      expect((await dev().attempt("create", pod("search", "stray", spec))).ok, JSON.stringify(spec)).toBe(false);
    const wishes = { nodeSelector: { [POOL]: "web.shop.tenant" }, tolerations: [{ key: TENANT, value: "shop" }] };
    const stray = await dev().create(pod("search", "stray", wishes));
    expect(stray.spec.nodeSelector[TENANT]).toBe("search");
    expect(await until("the scheduler", async () => whyPending(await dev().find(stray)))).toContain("0/4 nodes");
    await dev().delete(stray, { now: true });
  });

  it("gets no more than the total with its file, of many that are applied at once", async () => {
    const many = Array.from({ length: 6 }, (_, at) =>
      tenantPool(at % 2 ? "search" : "search-jobs", `p${at}`, sized(4)),
    );
    await Promise.all(many.map((object) => admin().create(object)));
    const judged = await until("each to be judged", async () => {
      const all = await Promise.all(many.map((object) => admin().find(object)));
      return all.every(({ status }) => status) && (await isIdle()) && all;
    });
    const refused = judged.map((object) => conditionOf(object, "Accepted")).filter(({ status }) => status === "False");
    expect(refused.map(({ reason }) => reason)).toEqual(Array(4).fill("SelfServiceTotal"));
    expect(refused[0].message).toContain("leave 0 of the 16 CPUs in tenants.search.selfService.maxCpu. Lower this");
    const own = (await admin().list("NodePool")).filter(
      ({ spec }) => spec.template.metadata.labels[TENANT] === "search",
    );
    expect(own.map(({ spec }) => spec.limits.cpu)).toEqual(["4", "4", "4", "4"]);

    const ledger = () => admin().get("ConfigMap", "keelson-controller-cpu", "keelson-system");
    await until("the ledger", async () => (await ledger()).data["cpu.search"] === "12");
    const grown = objectsOf(clusterOf({}, 6)).find(({ kind }) => kind === "NodePool");
    const growing = () => admin().attempt("apply", grown, { dryRun: true });
    await until("admission to read the ledger", async () => !(await growing()).ok);
    expect((await growing()).message).toContain("the file and the TenantPools of search would total more");

    for (const object of many) await admin().delete(object);
    for (const object of many) await gone(object);
    await until("the file to have room again", async () => (await growing()).ok);
  });

  it("keeps the last good pool after a bad edit that admission missed, whatever it writes in the status", async () => {
    const [before, claims] = [await nodePool("web.search.tenant"), await claimNames()];
    serving.length = 0;
    await admin().patch(
      ref("ValidatingWebhookConfiguration", "keelson-tenant-pools"),
      [{ op: "add", path: "/webhooks/0/clientConfig/service/port", value: 1 }],
      { type: "json" },
    );
    const web = ref("TenantPool", "web", "search");
    await until(
      "the webhook to be out of reach",
      async () => (await dev().attempt("patch", web, { body: { spec: { instanceTypes: ["r7i.large"] } } })).ok,
    );
    await dev().patch(
      web,
      { status: { conditions: [{ type: "Accepted", status: "True" }], cpu: "0" } },
      { subresource: "status" },
    );
    const object = await reaches("search", "web", "Accepted", "SelfServiceBound");
    expect(conditionOf(object, "Accepted").message).toMatch(
      /^spec.instanceTypes\[0\]: r7i.large is outside .* Use one of those/,
    );
    expect(conditionOf(object, "Ready").status).toBe("True");
    expect((await nodePool("web.search.tenant")).metadata.generation).toBe(before.metadata.generation);
    expect(await claimNames()).toEqual(claims);
    await sync();
    await dev().patch(web, { spec: { instanceTypes: ["c7i.large"] } });
    await reaches("search", "web", "Accepted", "Accepted");
  });
});

describe("Fargate as nodes", () => {
  const onFargate = { nodeSelector: { tier: "burst" }, tolerations: [{ key: "serverless", operator: "Exists" }] };

  it("lists every pool of every kind", async () => {
    const zones = "eu-west-1a,eu-west-1b";
    await profileIs("Shown");
    expect(await rows("get pools")).toEqual([
      "NAME KIND TENANT LABELS TAINTS ZONES NODE",
      `burst fargate tier=burst serverless:NoSchedule ${zones} Shown`,
      `index karpenter search ${TENANT}=search:NoSchedule ${zones}`,
      `system managed ${zones}`,
      `web.search.tenant karpenter search app=web ${TENANT}=search:NoSchedule ${zones}`,
      `web.shop.tenant karpenter shop app=till ${TENANT}=shop:NoSchedule ${zones}`,
    ]);
  });

  it("shows a profile as a Ready Node with its labels and taints before any pod runs", async () => {
    expect((await rows("get nodes -l tier=burst --no-headers"))[0]).toMatch(`${SHOWN} Ready,SchedulingDisabled`);
    const node = await admin().get("Node", SHOWN);
    expect(node.spec.taints).toContainEqual({ key: "serverless", effect: "NoSchedule" });
    const lease = await admin().get("Lease", SHOWN, "kube-node-lease");
    expect(Date.now() - Date.parse(lease.spec.renewTime)).toBeLessThan(40_000);
  });

  it("gives a real node its profile's labels and its pod's tenant", async () => {
    await dev().create(pod("search", "job", onFargate));
    await admin().create(pod("default", "job", onFargate));
    const listed = () => rows(`get nodes -l tier=burst,!keelson.dev/shown -L ${POOL},${TENANT} --no-headers`);
    await until("both nodes to be labelled", async () => (await listed()).length === 2);
    expect((await listed()).map((row) => row.split(" ").slice(5).join(" ")).sort()).toEqual(["burst", "burst search"]);
    for (const namespace of ["search", "default"]) await admin().delete(ref("Pod", "job", namespace), { now: true });
  });

  it("warns a tenant whose DaemonSet would follow its label onto those nodes", async () => {
    const applying = (spec) =>
      kubectl("apply --dry-run=server -f -", JSON.stringify(workload("DaemonSet", "search", "agent", spec)));
    expect((await applying({ tolerations })).stderr).toContain("This DaemonSet tolerates Fargate nodes");
    expect((await applying(likeTheCni)).stderr).toBe("");
  });

  it("binds nothing to the shown Node: not by the scheduler, by name, or by a Binding", async () => {
    const eager = { nodeSelector: { "keelson.dev/shown": "true" }, tolerations: [{ operator: "Exists" }] };
    const made = await admin().create(
      pod("kube-system", "eager", { ...eager, priorityClassName: "system-node-critical" }),
    );
    expect(await until("the scheduler", async () => whyPending(await admin().find(made)))).toContain("Too many pods");
    const named = await admin().attempt("create", pod("kube-system", "named", { nodeName: SHOWN }));
    const body = { apiVersion: "v1", kind: "Binding", metadata: { name: "eager" }, target: { name: SHOWN } };
    const bound = await admin().attempt("create", made, { subresource: "binding", body });
    for (const { message } of [named, bound]) expect(message).toContain("only shows a Fargate profile");
    await admin().delete(made, { now: true });
  });

  it("is not counted by the DaemonSet controller, for any DaemonSet that keeps off Fargate or asks for Linux", async () => {
    await until("Fargate's real nodes to go", async () => (await admin().list("Node")).length === 4);
    const { uid } = (await admin().get("Node", SHOWN)).metadata;
    const cases = [
      ["plain", {}, 1],
      ["like-the-cni", likeTheCni, 3],
      ["on-linux", { tolerations, nodeSelector: { "kubernetes.io/os": "linux" } }, 3],
    ];
    for (const [name, spec, count] of cases) {
      const made = await admin().create(workload("DaemonSet", "kube-system", name, spec));
      expect(await rolledOut(made), name).toHaveLength(count);
    }
    expect((await admin().get("Node", SHOWN)).metadata.uid).toBe(uid);
    for (const [name] of cases) await admin().delete(ref("DaemonSet", name, "kube-system"));
  });

  it("gives way to a DaemonSet that no Node can turn away, says why, and comes back once that keeps off Fargate", async () => {
    const made = await admin().create(workload("DaemonSet", "kube-system", "everywhere", { tolerations }));
    expect((await profileIs("Withheld")).message).toContain("the DaemonSet kube-system/everywhere would wait");
    expect(await admin().find(ref("Node", SHOWN))).toBeUndefined();
    expect((await rolledOut(made)).map(({ status }) => status.phase)).toEqual(Array(3).fill("Running"));
    expect((await admin().find(made)).metadata.generation).toBe(1);
    const selection = { namespace: "kube-system", fieldSelector: "reason=NodeWithheld" };
    const event = await until("an Event", async () => (await admin().list("Event", selection))[0]);
    expect(event.involvedObject).toMatchObject({ kind: "DaemonSet", uid: made.metadata.uid });

    await admin().patch(made, { spec: { template: { spec: likeTheCni } } });
    await profileIs("Shown");
    expect(await admin().find(ref("Node", SHOWN))).toBeDefined();
    await admin().delete(made);
  });

  it("refuses a DaemonSet's pod for it, so that none is left Pending when it gives way", async () => {
    const forNode = (name) => {
      const nodeSelectorTerms = [{ matchFields: [{ key: "metadata.name", operator: "In", values: [name] }] }];
      const affinity = { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } };
      const made = pod("kube-system", "agent", { affinity, tolerations });
      made.metadata.ownerReferences = [{ apiVersion: "apps/v1", kind: "DaemonSet", name: "agent", uid: "1" }];
      return admin().attempt("create", made, { dryRun: true });
    };
    expect((await forNode(SHOWN)).message).toContain("Give the DaemonSet the required node affinity");
    expect((await forNode("system-1")).ok).toBe(true);
  });

  it("is neither a group's node nor room to a stand-in for cluster-autoscaler", async () => {
    const nodes = await admin().list("Node");
    const instances = nodes.flatMap(({ spec }) => spec.providerID ?? []);
    const { ofGroups, destinations, unready } = surveyNodes(nodes, instances);
    expect(nodes.map(({ metadata }) => metadata.name).filter((name) => !destinations.includes(name))).toEqual([SHOWN]);
    expect([...ofGroups, ...unready]).not.toContain(SHOWN);
  });

  it("is no room to Karpenter, which launches a node for a pod that tolerates it", async () => {
    await admin().create(tenantPool("search-jobs", "spare", sized(2, { labels: { app: "spare" } })));
    await reaches("search-jobs", "spare", "Ready", "Ready");
    // It needs nothing, and of the Nodes that exist it would take only the shown one.
    const terms = [
      { matchExpressions: [{ key: POOL, operator: "In", values: ["burst", "spare.search-jobs.tenant"] }] },
    ];
    const affinity = { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: terms } } };
    const made = await admin().create(
      pod("kube-system", "anywhere", { affinity, tolerations: [{ operator: "Exists" }] }),
    );
    const [node] = await nodesOf(admin(), { namespace: "kube-system", labelSelector: "app=anywhere" }, 1, 300);
    expect(node.metadata.labels[POOL]).toBe("spare.search-jobs.tenant");
    await admin().delete(made, { now: true });
  });
});

describe("the commands", () => {
  async function keelson(...args) {
    const cwd = labs.kubernetes.dir;
    writeFileSync(join(cwd, "keelson.json"), JSON.stringify(SPEC));
    writeFileSync(join(cwd, "search.json"), teamFile(4));
    return runCli([...args, "--kubeconfig", labs.kubernetes.kubeconfig], { cwd });
  }

  it("status, explain and drain know a TenantPool", async () => {
    const { pools, drift } = JSON.parse((await keelson("status", "--output", "json")).stdout);
    expect(pools).toContainEqual(expect.objectContaining({ name: "web.search.tenant", kind: "karpenter", nodes: 1 }));
    expect(drift).toEqual([]);
    expect((await keelson("explain", "--workloads", "cluster")).stdout).toMatch(
      /search\/web can run on web.search.tenant/,
    );
    const drain = await keelson("drain", "web.search.tenant", "--dry-run", "--force");
    expect(drain.stdout, drain.stderr).toMatch(/^Would cordon \S+, and evict 1 pod/);
  });
});

describe("the controller", () => {
  const poolWrites = () => tap.writes.filter((write) => !/\/(status|events)$/.test(write));

  /** The step that `keelson deploy` runs first when a tenant leaves. */
  async function deployDeletes(namespaces, timeoutMs = 240_000) {
    const { dir, kubeconfig } = labs.kubernetes;
    const progress = new Progress(join(dir, "deploy.log"), { write() {} }, timeoutMs);
    await deleteTenantPools(await connect({ kubeconfig, env: {} }), namespaces, progress);
  }

  it("has no right beyond TenantPools' and Fargate's objects", async () => {
    const account = admin().as(`system:serviceaccount:keelson-system:${CONTROLLER_NAME}`);
    for (const object of [ref("NodePool", "index"), ref("EC2NodeClass", "index"), ref("Node", "system-1")])
      expect((await account.attempt("delete", object, { dryRun: true, body: { dryRun: ["All"] } })).message).toContain(
        "may change only",
      );
    expect((await account.request("GET", "/api/v1/secrets")).status).toBe(403);
    expect(replica.log.filter((line) => /not allowed/.test(line))).toEqual([]);
  });

  it("writes nothing when it starts again and nothing has changed", async () => {
    await labs.karpenter.settle();
    await until("it to be idle", isIdle);
    await replica.stop();
    tap.writes.length = 0;
    await restart();
    await until("a pass over all", async () => /tenant_pools 3$/m.test(await replica.metrics()) && (await isIdle()));
    expect(tap.writes).toEqual([]);
  });

  it("deletes nothing after a failed list, a kind that is not served, or settings that it cannot read", async () => {
    const claims = await claimNames();
    const isList = (request) => /^GET \/apis\/keelson.dev\/v1alpha1\/tenantpools\?/.test(request);
    tap.writes.length = 0;
    const statuses = [500, 404];
    tap.fails = (request) => isList(request) && statuses[0];
    await restart();
    for (; statuses.length > 0; statuses.shift()) {
      replica.log.length = 0;
      await until("two failures", () => replica.log.filter((line) => /follow .*tenantpools/.test(line)).length > 1);
    }
    tap.fails = undefined;

    const settings = ref("ConfigMap", CONTROLLER_NAME, "keelson-system");
    const { data } = await admin().find(settings);
    await admin().patch(settings, { data: { settings: data.settings.replace('"maxCpu":16', '"maxCpu":"many"') } });
    await until("it to stop", async () => /settings_readable 0$/m.test(await replica.metrics()));
    await admin().patch(settings, { data });
    await until("it to go on", async () => /tenant_pools 3$/m.test(await replica.metrics()) && (await isIdle()));
    expect(tap.writes).toEqual([]);
    expect(await claimNames()).toEqual(claims);
    expect(await admin().find(ref("Node", SHOWN))).toBeDefined();
  });

  it("loses no node when it is killed after each write of a creation, an edit and a deletion", async () => {
    const claims = await claimNames();
    const killedAfter = new Set();
    tap.afterWrite = async (request) => {
      if (/\/(status|events)$|dryRun|configmaps/.test(request)) return;
      killedAfter.add(request.replace(/ .*\/(\w+pools|pools|ec2nodeclasses)\b.*/, " $1"));
      await replica.stop();
      restarted = restarted.then(restart);
    };
    let restarted = Promise.resolve();
    const brief = await dev().create(tenantPool("search", "brief", sized(2)));
    await reaches("search", "brief", "Accepted", "Accepted");
    await dev().patch(ref("TenantPool", "web", "search"), { spec: { limits: { cpu: 6 } } });
    expect((await reaches("search", "web", "Accepted", "Accepted")).status.cpuLimit).toBe("6");
    await dev().delete(brief);
    await gone(brief);
    tap.afterWrite = undefined;
    await restarted;

    const ofEach = (method) => ["ec2nodeclasses", "nodepools", "pools"].map((kind) => `${method} ${kind}`);
    expect(killedAfter).toEqual(
      new Set([...ofEach("POST"), ...ofEach("DELETE"), "PATCH nodepools", "PATCH tenantpools"]),
    );
    for (const kind of ["NodePool", "EC2NodeClass", "Pool"])
      expect(await admin().find(ref(kind, "brief.search.tenant"))).toBeUndefined();
    await labs.karpenter.settle();
    expect(await claimNames()).toEqual(claims);
    expect(await labs.karpenter.instances()).toHaveLength(claims.length);
  });

  it("stops a pool from launching while it is outside a lowered bound, and removes no node", async () => {
    const claims = await claimNames();
    await sync({ tenants: { shop: { selfService: { instanceFamilies: ["m7i"] } } } });
    expect((await reaches("shop", "web", "Ready", "Paused")).status).toMatchObject({ cpuLimit: "0", nodes: 1 });
    await sync();
    expect((await reaches("shop", "web", "Ready", "Ready")).status.cpuLimit).toBe("2");
    expect(await claimNames()).toEqual(claims);
  });

  it("drains a deleted pool within its budget, and the second replica goes on when the first is killed", async () => {
    await dev().patch(ref("Deployment", "web", "search"), { spec: { replicas: 3 } });
    await nodesOf(admin(), { namespace: "search", labelSelector: "app=web" }, 3, 300);
    const spec = { maxUnavailable: 0, selector: { matchLabels: { app: "web" } } };
    const metadata = { name: "web", namespace: "search" };
    const budget = await dev().create({ apiVersion: "policy/v1", kind: "PodDisruptionBudget", metadata, spec });
    const standby = await startReplica(labs.kubernetes, tap.kubeconfig);
    const leaving = async () =>
      (await labs.karpenter.claims("web.search.tenant")).filter((each) => each.metadata.deletionTimestamp);

    await dev().delete(ref("TenantPool", "web", "search"));
    await reaches("search", "web", "Ready", "Draining");
    expect(await standby.metrics()).toMatch(/^keelson_controller_leader 0$/m);
    await replica.stop();
    await admin().patch(LEASE, { spec: { leaseDurationSeconds: 1 } });
    replica = standby;
    await until(
      "the standby to lead",
      async () => /tenant_pools 3$/m.test(await replica.metrics()) && (await isIdle()),
    );
    // The default budget is 10%, and the first node's pod may not leave.
    expect(await leaving()).toHaveLength(1);
    expect(await labs.karpenter.claims("web.search.tenant")).toHaveLength(3);

    const watching = new AbortController();
    const atOnce = new Set();
    let most = 0;
    const watch = admin().watch("NodeClaim", watching.signal, (event, { metadata }) => {
      if (event === "DELETED") atOnce.delete(metadata.name);
      else if (metadata.deletionTimestamp) most = Math.max(most, atOnce.add(metadata.name).size);
    });
    await dev().delete(budget);
    await gone(ref("TenantPool", "web", "search"));
    watching.abort();
    await watch;
    expect(most).toBe(1);
    expect(await nodePool("web.search.tenant")).toBeUndefined();
    expect(await labs.karpenter.instances()).toHaveLength(2);
  });

  it("removes the pool of an object whose finalizer was taken off during an outage, and a deploy waits for that", async () => {
    expect(await replica.terminate()).toBe(0);
    expect((await admin().find(LEASE)).spec.holderIdentity).toBe("");
    await admin().patch(ref("TenantPool", "spare", "search-jobs"), { metadata: { finalizers: null } });
    await expect(deployDeletes(["search-jobs"], 0)).rejects.toThrow("NodePool spare.search-jobs.tenant has not gone");
    tap.writes.length = 0;
    await restart();
    await deployDeletes(["search-jobs"]);
    expect(await admin().find(ref("EC2NodeClass", "spare.search-jobs.tenant"))).toBeUndefined();
    expect(await labs.karpenter.instances()).toHaveLength(1);
    expect(poolWrites().filter((write) => write.includes("shop"))).toEqual([]);
  });

  it("ends a leaving tenant's instances before a deploy goes on, which stops if a pool is applied meanwhile", async () => {
    const others = await dev().create(tenantPool("search", "stays", sized(0)));
    const spec = { maxUnavailable: 0, selector: { matchLabels: { app: "till" } } };
    const metadata = { name: "till", namespace: "shop" };
    const budget = await admin().create({ apiVersion: "policy/v1", kind: "PodDisruptionBudget", metadata, spec });
    const namespaces = ["never-made", "shop"];
    const stopped = expect(deployDeletes(namespaces)).rejects.toThrow("TenantPool shop/again was applied while");
    await reaches("shop", "web", "Ready", "Draining");
    await admin().create(tenantPool("shop", "again", sized(0)));
    await stopped;
    expect(await labs.karpenter.instances()).toHaveLength(1);

    await admin().delete(budget);
    await deployDeletes(namespaces);
    expect(await labs.karpenter.instances()).toEqual([]);
    expect((await admin().list("TenantPool")).map((each) => each.metadata.uid)).toEqual([others.metadata.uid]);
    expect((await admin().list("NodePool")).filter((each) => each.metadata.name.includes("shop"))).toEqual([]);
  });

  it("leaves no shown Node when its profile no longer asks, and makes none that would mislead an older DaemonSet", async () => {
    await sync({ fargateProfiles: { burst: { showAsNode: null } } });
    await gone(ref("Node", SHOWN));
    const older = await admin().create(workload("DaemonSet", "default", "older", { tolerations }));
    const uids = async () => (await rolledOut(older)).map(({ metadata }) => metadata.uid);
    const before = await uids();
    tap.writes.length = 0;
    await sync();
    expect((await profileIs("Withheld")).message).toContain("default/older");
    expect(tap.writes).not.toContain("POST /api/v1/nodes");
    expect(await uids()).toEqual(before);
    await admin().delete(older);
    await profileIs("Shown");
  });

  it("makes no NodePool again after the first step of a teardown", async () => {
    await reaches("search", "stays", "Accepted", "Accepted");
    for (const command of teardownSteps(clusterOf())[0].command.split(" && "))
      expect((await kubectl(command.replace("kubectl ", ""))).stderr, command).toBe("");
    await gone(ref("TenantPool", "stays", "search"));
    expect((await admin().list("NodePool")).map(({ metadata }) => metadata.name)).toEqual(["index"]);
  });

  it("leaves no shown Node when it is pruned itself", async () => {
    expect(await admin().find(ref("Node", SHOWN))).toBeDefined();
    await replica.stop();
    await admin().delete(ref("ClusterRole", CONTROLLER_NAME));
    await gone(ref("Node", SHOWN));
  });
});
