import { readFileSync } from "node:fs";
import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { expectOnlyTagCalls } from "../adopt/expectations.ts";
import { HOME } from "../adopt/old-cluster.ts";
import { writesDuring } from "../deploy/writes.ts";
import { ref, until } from "../lab/kubernetes/index.ts";
import { type Adopted, adoptRunningCluster, nodesIn } from "./adopted-world.ts";
import { Rights } from "./rights.ts";
import { World } from "./world.ts";

// One adopted cluster's life, in order. Each test begins where the last one ended.

const DEPLOY = ["deploy", "--yes"];
const DISRUPTIVE = [...DEPLOY, "--allow", "disruptive"];

let world: World;
let adopted: Adopted;
let rights: Rights;

beforeAll(async () => {
  world = await World.start();
  adopted = await adoptRunningCluster(world);
  rights = new Rights(world);
});
afterAll(() => world?.stop());

afterEach(async () => {
  expect(Object.values(adopted.workloads).flatMap(({ breaches }) => breaches)).toEqual([]);
  expect(readFileSync(world.state, "utf8")).not.toMatch(/keelson-journal|_retired_/);
  expect(await rights.refused()).toEqual([]);
});

const namesOf = (nodes) => nodes.map(({ metadata }) => metadata.name).sort();
const namesIn = async (group) => namesOf(await nodesIn(world, group));
const cordonedIn = async (group) => namesOf((await nodesIn(world, group)).filter(({ spec }) => spec.unschedulable));
const callsSince = (start, pattern) => world.aws.calls.slice(start).filter(({ action }) => pattern.test(action));
const actionsSince = (start, pattern) => callsSince(start, pattern).map(({ action }) => action);
const autoScaling = (action, AutoScalingGroupName) =>
  world.aws.in(HOME)("autoscaling", action, { AutoScalingGroupName });
const hooksOfBatch = async () =>
  (await autoScaling("DescribeLifecycleHooks", "batch")).LifecycleHooks.map((hook) => hook.LifecycleHookName);

/** What AWS has of the adopted group's role, template, instance profile and access entry. */
async function heldFor(group) {
  const { LaunchTemplates } = await world.aws.in(HOME)("ec2", "DescribeLaunchTemplates");
  const { InstanceProfiles } = await world.aws.in(HOME)("iam", "ListInstanceProfiles");
  const { Roles } = await world.aws.in(HOME)("iam", "ListRoles");
  const names = {
    role: Roles.map(({ RoleName }) => RoleName),
    template: LaunchTemplates.map(({ LaunchTemplateName }) => LaunchTemplateName),
    profile: InstanceProfiles.map(({ InstanceProfileName }) => InstanceProfileName),
    entry: (await world.eks("ListAccessEntries")).accessEntries,
  };
  return Object.keys(names).filter((kind) => names[kind].some((name) => name.endsWith(`old-${group}`)));
}

async function allowEvictions(group, maxUnavailable) {
  const budget = ref("PodDisruptionBudget", group, "default");
  await world.lab.admin.patch(budget, { spec: { maxUnavailable } });
  await until("the budget", async () => {
    const { status } = await world.lab.admin.find(budget);
    return status.disruptionsAllowed === maxUnavailable;
  });
}

/** Kills a deploy in its drain, where a budget holds it that allows nothing until then, and so makes it disruptive. */
async function killInDrain(group) {
  await allowEvictions(group, 0);
  const run = world.start(DISRUPTIVE);
  await run.says(new RegExp(`default/${group}-\\S+ cannot be evicted`));
  expect((await run.kill()).status).toBeNull();
  await allowEvictions(group, 1);
  rights.note();
}

/** The group has three nodes that take pods, none of them old, and its workloads are on those. */
async function expectReplaced(group, old, labels) {
  const nodes = await nodesIn(world, group);
  expect(nodes).toMatchObject(Array(3).fill({ metadata: { labels } }));
  expect(namesOf(nodes).filter((name) => old.includes(name))).toEqual([]);
  expect(await cordonedIn(group)).toEqual([]);
  expect(namesOf(nodes)).toEqual(expect.arrayContaining([...(await adopted.workloads[group].nodes())]));
}

describe("keelson deploy on an adopted cluster", { timeout: 900_000 }, () => {
  it("has nothing to do after the steps that adopt printed", async () => {
    const commands = adopted.adoption.steps.flatMap(({ commands }) => commands);
    const writes = await writesDuring(world.aws, async () => {
      for (const command of commands) await world.shell(command);
      expect(await world.keelson(DEPLOY)).toContain("demo is up to date");
    });
    expectOnlyTagCalls(writes);
  });

  it("changes and removes a NodePool's fields that its old owner applied too", async () => {
    // As where the step disown-fields was left out. Argo CD's client-side apply has the name that Keelson applies under.
    const value = {
      ...{ manager: "argocd-controller", operation: "Update", apiVersion: "karpenter.sh/v1", fieldsType: "FieldsV1" },
      fieldsV1: {
        "f:spec": { "f:limits": { "f:cpu": {} }, "f:template": { "f:spec": { "f:taints": {} } } },
      },
    };
    const share = JSON.stringify([{ op: "add", path: "/metadata/managedFields/-", value }]);
    await world.shell(`kubectl patch nodepool spare --type=json --patch '${share}'`);
    world.edit({ nodePools: { spare: { limits: { cpu: "50" }, labels: { dropped: null }, taints: null } } });
    await world.keelson(DEPLOY);
    const { limits, template } = (await world.lab.admin.find(ref("NodePool", "spare"))).spec;
    expect([limits, template.metadata.labels, template.spec.taints]).toEqual([{ cpu: "50" }, { kept: "a" }, undefined]);
  });

  it("rolls the self-managed group for a label, drains each node before it goes, and goes on after a kill", async () => {
    const old = await namesIn("batch");
    const start = world.aws.calls.length;
    world.edit({ nodeGroups: { batch: { labels: { team: "a" } } } });
    await killInDrain("batch");
    expect(await hooksOfBatch()).toEqual(["keelson-roll"]);
    expect(await cordonedIn("batch")).toHaveLength(1);

    await world.keelson(DEPLOY);
    await expectReplaced("batch", old, { team: "a" });
    const released = callsSince(start, /^CompleteLifecycleAction/).map(({ params }) => params.InstanceId);
    expect(released.sort()).toEqual(old);
    expect(actionsSince(start, /^(Start|Create)/)).toEqual(["CreateLaunchTemplateVersion", "StartInstanceRefresh"]);
    expect(await hooksOfBatch()).toEqual([]);
  });

  it("gives the managed group its pods back when its move is killed and taken back", async () => {
    const [old, inventory] = [await namesIn("web"), await world.aws.inventory(HOME)];
    world.edit({ nodeGroups: { web: { instanceTypes: ["m7i.large"] } } });
    await killInDrain("web");
    expect(await cordonedIn("web")).toEqual(old);

    world.edit({ nodeGroups: { web: { instanceTypes: ["m5.large"] } } });
    await world.keelson(DISRUPTIVE);
    expect([await namesIn("web"), await cordonedIn("web")]).toEqual([old, []]);
    expect(old).toEqual(expect.arrayContaining([...(await adopted.workloads.web.nodes())]));
    expect(await world.aws.inventory(HOME)).toEqual(inventory);
  });

  it("moves the managed group to an ordinary one, and deletes its role and template last", async () => {
    const old = await namesIn("web");
    const start = world.aws.calls.length;
    world.edit({ nodeGroups: { web: { instanceTypes: ["m7i.large"] } } });
    expect(await world.keelson(DEPLOY)).toMatch(/rolling +replaces node group web/);
    await expectReplaced("web", old, { "keelson.dev/pool": "web" });
    const [first, ...rest] = actionsSince(start, /^(Delete|Detach)/);
    expect([first, ...rest.sort()]).toEqual([
      "DeleteNodegroup",
      "DeleteLaunchTemplate",
      "DeleteRole",
      "DetachRolePolicy",
    ]);
    expect(await heldFor("web")).toEqual([]);
  });

  it("moves the self-managed al2 group, though it is killed in a roll before and in the drain", async () => {
    world.edit({ nodeGroups: { batch: { labels: { team: "b" } } } });
    await killInDrain("batch");
    const old = await namesIn("batch");
    const start = world.aws.calls.length;

    // The spec has no repository, from which Argo CD could install the handler.
    const controllers = { "aws-node-termination-handler": { external: true } };
    world.edit({ nodeGroups: { batch: { instanceTypes: ["m7i.large"] } }, controllers });
    expect(await world.start(DEPLOY).ended).toMatchObject({
      status: 1,
      printed: expect.stringMatching(/the spec does not have its user data.*add --allow disruptive/s),
    });
    await killInDrain("batch");
    await world.plainDeploy();
    expect(await cordonedIn("batch")).toEqual(old);
    expect(await heldFor("batch")).toEqual(["role", "template", "profile", "entry"]);
    expect(actionsSince(start, /^(Cancel|Delete|Detach|Remove)/)).toEqual(["CancelInstanceRefresh"]);

    await world.keelson(DISRUPTIVE);
    await expectReplaced("batch", old, { "keelson.dev/pool": "batch", team: "b" });
    expect(actionsSince(start, /^(Delete|Detach|Remove)/).slice(0, 2)).toEqual([
      "DeleteLifecycleHook",
      "DeleteAutoScalingGroup",
    ]);
    expect(await heldFor("batch")).toEqual([]);
    const [{ params }] = callsSince(start, /^CreateLaunchTemplate$/);
    expect(params["LaunchTemplateData.ImageId"]).toBe(world.cluster.spec.nodeGroups.batch.image.id);
    expect(atob(params["LaunchTemplateData.UserData"])).toContain("/etc/eks/bootstrap.sh 'demo'");
    expect(await world.keelson(DEPLOY)).toContain("demo is up to date");
  });
});
