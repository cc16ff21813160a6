import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Cluster, plan } from "@keelson/core";
import { deployerPolicies, liveName } from "@keelson/core/internal";
import { loadMerged } from "@keelson/core/node";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { bootstrapArguments } from "../../packages/cli/src/adopt/testing/cloud-init-stand-in.ts";
import { runCli } from "../../packages/cli/src/testing/run-cli.ts";
import { overlay } from "../../packages/core/src/testing/cluster.ts";
import { refusals } from "../deploy/authorization.ts";
import { writesDuring } from "../deploy/writes.ts";
import { synthesize } from "../lab/aws/configuration.ts";
import { type AwsLab, startAws } from "../lab/aws/index.ts";
import type { Workspace } from "../lab/aws/workspace.ts";
import { driftReason, FEW_TYPES, type Karpenter } from "../lab/karpenter/index.ts";
import { objectsOf } from "../lab/kubernetes/halves.ts";
import { type KubernetesLab, nodesOf, pod, startKubernetes, until } from "../lab/kubernetes/index.ts";
import { registration } from "../lab/kubernetes/stand-ins/registration.ts";
import { argsOf } from "../manual/pages.ts";
import { clusterOf, type Patch } from "../plan/edit.ts";
import { actionsOf, predicted } from "../plan/predictions.ts";
import { madeInConsole } from "./by-console.ts";
import { madeByEksctl } from "./by-eksctl.ts";
import { madeByModule } from "./by-module.ts";
import { beyondTags, expectOnlyTagCalls, expectOnlyTags } from "./expectations.ts";
import { type Adoption, commandsOf, HOME, type OldCluster } from "./old-cluster.ts";
import { fillOldCluster, NODE_POOLS, startOldKarpenter } from "./old-karpenter.ts";

let aws: AwsLab;
beforeAll(async () => {
  aws = await startAws();
  aws.offerOnly(FEW_TYPES);
});
afterAll(() => aws?.stop());

const callsSince = (start: number) => aws.calls.slice(start);
const writesOf = (work) => writesDuring(aws, work);

async function expectOnlyDiscovery(calls) {
  const [{ Statement }] = JSON.parse((await runCli(["iam", "--adopt", "-o", "json"])).stdout).policies;
  const called = new Set(calls.map(({ service, action }) => `${service}:${action}`));
  expect([...called].filter((action) => !Statement[0].Action.includes(action))).toEqual([]);
}

// Each test goes on from where the one before it stopped.
describe.each([
  ["HCL in the module's shape", madeByModule],
  ["the console", madeInConsole],
  ["eksctl", madeByEksctl],
])("a cluster made by %s", (_, make) => {
  let old: OldCluster;
  let adoption: Adoption;
  let cluster: Cluster;
  let kubernetes: KubernetesLab;
  let karpenter: Karpenter;
  let workspace: Workspace;
  let spec: Patch;
  let firstCall: number;
  const states = [];
  const keelsonsCalls = [];

  const eks = (action, params = {}) => aws.in(HOME)("eks", action, { clusterName: old.name, ...params });
  const stackOf = (of) => synthesize(of, aws.folder).configuration;
  const keelson = (...args) =>
    runCli([...args, "--kubeconfig", kubernetes.kubeconfig], { cwd: adoption.folder, env: aws.env });
  const drifted = async () =>
    (await karpenter.claims()).filter(driftReason).map(({ metadata }) => metadata.labels.pool);
  const selfManaged = () => cluster.nodeGroups.filter(({ managed }) => !managed);
  const scalingGroupOf = async (group) =>
    (await aws.in(HOME)("autoscaling", "DescribeAutoScalingGroups", { AutoScalingGroupNames: [liveName(group)] }))
      .AutoScalingGroups[0];
  const cordoned = async () =>
    (await kubernetes.admin.list("Node")).filter(({ spec }) => spec.unschedulable).map(({ metadata }) => metadata.name);
  const groupNames = async () => (await eks("ListNodegroups")).nodegroups.sort();

  async function adopt(folder = mkdtempSync(join(aws.folder, "adopted-"))): Promise<Adoption> {
    const documented =
      old.source[0] === "--state"
        ? argsOf("moving-in", "keelson adopt --state old.tfstate --context")
        : argsOf("moving-in", "keelson adopt --cluster");
    const reach = ["--kubeconfig", kubernetes.kubeconfig, "--context", "lab"];
    const args = [...documented, ...old.source, ...reach, "--out", folder, "-o", "json"];
    const { status, stdout, stderr } = await runCli(args, { env: old.env });
    expect(status, stderr).toBe(0);
    return { ...JSON.parse(stdout), folder };
  }

  /** Makes an edit, of which Terraform must do what the plan says, and gives that plan. */
  async function deploy(edit) {
    const [from, to] = [cluster, clusterOf(overlay(spec, edit))];
    const planned = plan(from, to);
    expect(planned.findings.filter(({ severity }) => severity === "error")).toEqual([]);
    const real = await workspace.plan(stackOf(to), { refresh: true });
    expect(Object.fromEntries(predicted(from, to)), real.flatMap(beyondTags).join("\n")).toEqual(
      Object.fromEntries(actionsOf(real)),
    );
    const start = aws.calls.length;
    await workspace.apply(stackOf(to));
    keelsonsCalls.push(...callsSince(start));
    states.push({ cluster: to, resources: workspace.resources() });
    [cluster, spec] = [to, overlay(spec, edit)];
    writeFileSync(join(adoption.folder, "keelson.yaml"), JSON.stringify(spec));
    return planned;
  }

  beforeAll(async () => {
    [old, kubernetes] = await Promise.all([make(aws), startKubernetes({ controllers: false })]);
    karpenter = await startOldKarpenter(kubernetes, aws, old);
    await fillOldCluster(kubernetes, karpenter, old);
    // It makes and deletes launch templates, which the inventories would show.
    await karpenter.stop();
    expect(aws.calls.map(({ action }) => action)).not.toContain("CreateFleet");
    firstCall = aws.calls.length;
    adoption = await adopt();
    ({ cluster, merged: spec } = loadMerged(adoption.folder));
    workspace = aws.workspace();
  });
  afterAll(async () => {
    old?.stop?.();
    await kubernetes?.stop();
  });

  it("is read with the rights that keelson iam prints, and nothing is misunderstood or leaked", async () => {
    await expectOnlyDiscovery(callsSince(firstCall));
    expect(callsSince(firstCall).length > 0).toBe(old.source[0] === "--cluster");
    expect(adoption.resources.filter(({ fate }) => fate === "not understood")).toEqual([]);
    for (const file of ["keelson.yaml", "report.txt"])
      expect(readFileSync(join(adoption.folder, file), "utf8")).not.toContain("hunter2");
    expect(adoption.notes.join()).toContain("add { principal: role/legacy, policies: [ClusterAdmin] } to access");
    expect(spec).toMatchObject({
      admission: { enforce: false },
      gitops: { external: true, namespace: "default" },
      controllers: { karpenter: { external: true } },
    });
    expect(Object.keys(spec.adopted.karpenter.holds)).toEqual(
      expect.arrayContaining(["aws_iam_role", "aws_sqs_queue", "aws_cloudwatch_event_rule"]),
    );
  });

  it("has a first plan that only imports and adds tags, and that can be backed out of", async () => {
    const writes = await writesOf(async () =>
      expectOnlyTags(await workspace.plan(stackOf(cluster), { refresh: true })),
    );
    expect(writes).toEqual([]);
    expect(plan(undefined, cluster)).toMatchObject({ impact: "none", blocked: false });
  });

  it("is handed over by a run that stops half way and is run again, after which the plan is empty", async () => {
    const before = await aws.inventory(HOME);
    const start = aws.calls.length;
    const half = `-target=aws_eks_cluster.${old.name}_cluster`;
    expectOnlyTagCalls(await writesOf(() => workspace.apply(stackOf(cluster), half)));
    keelsonsCalls.push(...callsSince(start));
    const text = readFileSync(join(adoption.folder, "keelson.yaml"), "utf8");
    await adopt(adoption.folder);
    expect(readFileSync(join(adoption.folder, "keelson.yaml"), "utf8")).toBe(text);

    expect(await writesOf(() => old.letGo(adoption))).toEqual([]);
    const again = aws.calls.length;
    expectOnlyTagCalls(await writesOf(() => workspace.apply(stackOf(cluster))));
    expect(await workspace.plan(stackOf(cluster), { refresh: true })).toEqual([]);
    keelsonsCalls.push(...callsSince(again));
    states.push({ cluster, resources: workspace.resources() });
    expect(await aws.inventory(HOME)).toEqual(before);
  });

  it("stays whole when the old configuration is destroyed", async () => {
    const before = await aws.inventory(HOME);
    const meant = await old.destroyOld(adoption);
    const after = await aws.inventory(HOME);
    expect(before.filter((each) => !after.includes(each))).toEqual(
      meant.map((name) => expect.stringMatching(`${name}$`)),
    );
  });

  it("has no node that the real Karpenter marks Drifted, until a label of one pool is edited", async () => {
    karpenter = await startOldKarpenter(kubernetes, aws, old);
    for (const command of ["release-objects", "disown-fields"].flatMap((action) => commandsOf(adoption, action))) {
      const { status, stderr } = await kubernetes.kubectl(command.replaceAll("'", "").split(" ").slice(1));
      expect(status, stderr).toBe(0);
    }
    await kubernetes.sync(objectsOf(cluster));
    await karpenter.settle();
    expect(await karpenter.claims()).toHaveLength(NODE_POOLS.length);
    expect(await drifted()).toEqual([]);

    const edited = clusterOf(
      overlay(spec, {
        nodePools: { arm: { labels: { team: "a" }, taints: null }, default: { limits: { cpu: "50" } } },
      }),
    );
    const rolled = plan(cluster, edited).changes.filter(({ impact }) => impact !== "none");
    expect(rolled.map(({ name }) => name)).toEqual(["arm"]);
    await kubernetes.sync(objectsOf(edited));
    await until("a node to drift", async () => (await drifted()).length > 0);
    await karpenter.settle();
    expect(await drifted()).toEqual(["arm"]);
    // The old owner set these, and no longer keeps them there.
    expect((await kubernetes.admin.get("NodePool", "arm")).spec.template.spec.taints).toBeUndefined();
    await kubernetes.sync(objectsOf(cluster));
    await karpenter.stop();
  });

  it("is known to status, explain and drain from the first day", async () => {
    const group = cluster.nodeGroups.find(({ name }) => name === old.group.name);
    const labels = { ...old.group.labels, "eks.amazonaws.com/nodegroup": liveName(group) };
    await kubernetes.addNode({ name: "old-node", labels, taints: group.taints.map((taint) => ({ ...taint })) });
    const asking = pod("default", "asks", { nodeSelector: labels });
    await kubernetes.admin.create(asking);
    await nodesOf(kubernetes.admin, { namespace: "default", labelSelector: "app=asks" });

    const status = JSON.parse((await keelson("status", "-o", "json")).stdout);
    const counts = Object.fromEntries(status.pools.map(({ name, nodes }) => [name, nodes]));
    expect(counts).toMatchObject({ [group.name]: 1, default: 1, arm: 1 });
    expect(status.drift).toEqual([]);
    writeFileSync(join(adoption.folder, "pod.json"), JSON.stringify(asking));
    const explained = await runCli(["explain", "-w", "pod.json"], { cwd: adoption.folder });
    expect(explained).toMatchObject({ status: 0, stdout: expect.stringContaining(group.name) });
    await kubernetes.admin.delete(asking, { now: true });
    const drained = await keelson("drain", group.name, "--force");
    expect(drained.status, drained.stderr).toBe(0);
    expect(await cordoned()).toEqual(["old-node"]);

    // Only Auto Scaling can tell a self-managed group's node from another that has the same labels.
    for (const own of selfManaged()) {
      const [{ InstanceId }] = (await scalingGroupOf(own)).Instances;
      const alike = { ...own.labels, "node.kubernetes.io/instance-type": "m5.large" };
      for (const [name, id] of [
        ["own-node", InstanceId],
        ["stranger", "i-0000000000000000f"],
      ])
        await kubernetes.addNode({ name, labels: alike, providerID: `aws:///eu-west-1a/${id}` });
      const { pools } = JSON.parse((await keelson("status", "-o", "json")).stdout);
      expect(pools.find(({ name }) => name === own.name).nodes).toBe(1);
      expect((await keelson("drain", own.name, "--force")).status).toBe(0);
      expect(await cordoned()).toEqual(["old-node", "own-node"]);
    }
  });

  if (make === madeInConsole)
    it("gives a group on a launch configuration a template, in the way that its report says, and rolls no node", async () => {
      const [, command] = /after the hand-over, run `keelson (.*?)`/.exec(adoption.notes.join("\n"));
      const { status, stderr } = await runCli(command.split(" "), { cwd: adoption.folder, env: aws.env });
      expect(status, stderr).toBe(0);
      spec = loadMerged(adoption.folder).merged;
      const start = aws.calls.length;
      expect((await runCli(command.split(" ").slice(0, 3), { cwd: adoption.folder, env: aws.env })).status).toBe(0);
      await expectOnlyDiscovery(callsSince(start));
      const [from, to] = [cluster, clusterOf(spec)];
      expect(plan(from, to)).toMatchObject({ impact: "none", blocked: false });
      expect(await writesOf(() => workspace.apply(stackOf(to), "-refresh=true"))).toEqual([]);
      cluster = to;
    });

  it("is upgraded by a minor, with every group kept", async () => {
    const names = await groupNames();
    const { ImageId: id } = await aws.in(HOME)("ec2", "RegisterImage", { Name: `${old.name}-1.35` });
    const groups = cluster.nodeGroups.map(({ name, managed }) => [
      name,
      managed ? { image: { version: null } } : { version: "1.35", image: { id } },
    ]);
    const addons = cluster.addons.filter(({ external }) => !external).map(({ name }) => [name, { version: null }]);
    const { changes } = await deploy({
      version: "1.35",
      nodeGroups: Object.fromEntries(groups),
      addons: Object.fromEntries(addons),
    });
    expect(changes.map(({ action }) => action)).toEqual(changes.map(() => "update"));
    expect((await eks("DescribeCluster")).cluster.version).toBe("1.35");
    expect(await groupNames()).toEqual(names);
    for (const nodegroupName of names)
      expect((await eks("DescribeNodegroup", { nodegroupName })).nodegroup.version).toBe("1.35");
    for (const { template } of selfManaged().map(({ adoption }) => adoption.record)) {
      const params = { LaunchTemplateId: template.id, Versions: ["1", "2"] };
      const [first, second] = (await aws.in(HOME)("ec2", "DescribeLaunchTemplateVersions", params))
        .LaunchTemplateVersions;
      expect(second.LaunchTemplateData).toMatchObject({ ...first.LaunchTemplateData, ImageId: id });
    }
  });

  it("gains a tenant, which may own an adopted group, and groups are resized and relabelled in place", async () => {
    const names = await groupNames();
    const size = { min: 2, max: 5, desired: 2 };
    const tenants = { shop: { admins: ["role/shop"], isolation: "shared" } };
    const isSystem = cluster.systemPool.name === old.group.name;
    const system = isSystem ? { system: { pool: "batch" } } : {};
    const relabelled = selfManaged().map(({ name }) => [
      name,
      { labels: { "x.io/a": "b" }, taints: ["t:PreferNoSchedule"] },
    ]);
    const scalingGroups = await Promise.all(selfManaged().map(scalingGroupOf));
    await deploy({
      tenants,
      ...system,
      nodeGroups: { ...Object.fromEntries(relabelled), [old.group.name]: { tenant: "shop", size } },
      admission: { mode: "webhook", image: "registry.example.com/keelson:1" },
    });
    expect(await groupNames()).toEqual(names);
    const nodegroupName = liveName(cluster.nodeGroups.find(({ name }) => name === old.group.name));
    expect((await eks("DescribeNodegroup", { nodegroupName })).nodegroup).toMatchObject({
      labels: { ...old.group.labels, "keelson.dev/tenant": "shop" },
      taints: expect.arrayContaining([{ key: "keelson.dev/tenant", value: "shop", effect: "NO_SCHEDULE" }]),
      scalingConfig: { minSize: 2, maxSize: 5 },
    });
    for (const [index, group] of selfManaged().entries()) {
      const { AutoScalingGroupARN, LaunchTemplate, MixedInstancesPolicy } = await scalingGroupOf(group);
      expect(AutoScalingGroupARN).toBe(scalingGroups[index].AutoScalingGroupARN);
      const { LaunchTemplateId, Version } =
        MixedInstancesPolicy?.LaunchTemplate.LaunchTemplateSpecification ?? LaunchTemplate;
      const params = { LaunchTemplateId, Versions: ["2", Version] };
      const { LaunchTemplateVersions } = await aws.in(HOME)("ec2", "DescribeLaunchTemplateVersions", params);
      const [before, after] = LaunchTemplateVersions.map(({ LaunchTemplateData }) => LaunchTemplateData);
      expect({ ...after, UserData: "" }).toEqual({ ...before, UserData: "" });
      const [had, has] = [before, after].map(({ UserData }) => atob(UserData));
      const isPacked = group.adoption.record.userData.form === "eksctl";
      expect(registration(isPacked ? bootstrapArguments(Buffer.from(has)) : has)).toMatchObject({
        labels: group.labels,
        taints: [{ key: "t", effect: "PreferNoSchedule" }],
      });
      const kept = isPacked ? [before.UserData] : had.split("\n").filter((line) => !line.includes("--node-labels"));
      expect(has.split("\n")).toEqual(expect.arrayContaining(kept));
    }
    expect((await eks("ListAccessEntries")).accessEntries).toContain(`arn:aws:iam::${HOME.account}:role/shop`);
    await kubernetes.sync(objectsOf(cluster));
    expect((await kubernetes.admin.get("Namespace", "shop")).metadata.labels).toMatchObject({
      "keelson.dev/tenant": "shop",
    });
  });

  it("moves an adopted group to an ordinary one, which can reach the old nodes", async () => {
    const { name, role } = old.group;
    const held = liveName(cluster.nodeGroups.find((group) => group.name === name));
    const start = aws.calls.length;
    const { changes } = await deploy({ nodeGroups: { [name]: { instanceTypes: ["m7i.xlarge"], sshKey: null } } });
    const move = changes.find((change) => change.name === name);
    expect(move).toMatchObject({ action: "replace", impact: "disruptive" });
    expect(move.safeWay.map(({ action }) => action)).toContain("drain");

    const order = callsSince(start)
      .map(({ action }) => action)
      .filter((action) => /^(CreateNodegroup|DeleteNodegroup|DeleteRole)$/.test(action));
    expect(order).toEqual(["CreateNodegroup", "DeleteNodegroup", "DeleteRole"]);
    expect(await groupNames()).not.toContain(held);
    expect((await aws.inventory(HOME)).filter((each) => each.includes(`role/${role}`))).toEqual([]);
    expect(await workspace.plan(stackOf(cluster), { refresh: true })).toEqual([]);

    const { SecurityGroups } = await aws.in(HOME)("ec2", "DescribeSecurityGroups");
    const admits = (group, peer) =>
      SecurityGroups.find(({ GroupId }) => GroupId === group).IpPermissions.some(
        ({ IpProtocol, UserIdGroupPairs }) =>
          IpProtocol === "-1" && UserIdGroupPairs.some(({ GroupId }) => GroupId === peer),
      );
    const own = (await eks("DescribeCluster")).cluster.resourcesVpcConfig.clusterSecurityGroupId;
    const templates = workspace
      .resources()
      .filter(({ type }) => type === "aws_launch_template")
      .map(({ values }) => values);
    const groups = templates.flatMap((each) => [
      ...each.vpc_security_group_ids,
      ...each.network_interfaces.flatMap((card) => card.security_groups),
    ]);
    expect(groups).toContain(own);
    expect(groups.filter((group) => !admits(group, own) || !admits(own, group))).toEqual([]);
  });

  it("needed no right that keelson iam does not print", () => {
    const statements = deployerPolicies(states.map((state) => state.cluster)).flatMap(({ Statement }) => Statement);
    const deployed = states.flatMap(({ resources }) => resources);
    expect(refusals(statements, keelsonsCalls, { ...cluster, deployed })).toEqual([]);
  });
});
