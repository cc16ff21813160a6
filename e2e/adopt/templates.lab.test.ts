import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Cluster, plan } from "@keelson/core";
import { deployerPolicies } from "@keelson/core/internal";
import { loadMerged } from "@keelson/core/node";
import { afterAll, beforeAll, expect, it } from "vitest";
import { writeSpec } from "../../packages/cli/src/import/write-spec.ts";
import { runCli } from "../../packages/cli/src/testing/run-cli.ts";
import { overlay, specWith } from "../../packages/core/src/testing/cluster.ts";
import { EXISTING_VPC } from "../../packages/core/src/testing/rule-table.ts";
import { refusals } from "../deploy/authorization.ts";
import { writesDuring } from "../deploy/writes.ts";
import { synthesize } from "../lab/aws/configuration.ts";
import { type AwsLab, startAws } from "../lab/aws/index.ts";
import type { Workspace } from "../lab/aws/workspace.ts";
import { registration } from "../lab/kubernetes/stand-ins/registration.ts";
import { actionsOf, predicted } from "../plan/predictions.ts";
import { beyondTags, expectOnlyTags } from "./expectations.ts";
import { withOddTemplates } from "./odd-templates.ts";
import { HOME, rootIn } from "./old-cluster.ts";

const COPIED = ["legacy", "left", "owned", "behind"];
const SELF_MANAGED = [...COPIED, "right", "chips", "parameter"];

let aws: AwsLab;
let cwd: string;
let workspace: Workspace;
let deployed: Cluster;
let firstCall: number;
const states = [];
const byUser = new Set();

const call = async (service, action, params = {}) => {
  const start = aws.calls.length;
  const answer = await aws.in(HOME)(service, action, params);
  for (const each of aws.calls.slice(start)) byUser.add(each);
  return answer;
};
const image = async (Name) => (await call("ec2", "RegisterImage", { Name })).ImageId;
const keelson = (...args) => runCli(args, { cwd, env: aws.env });
const stackOf = (cluster) => synthesize(cluster, aws.folder).configuration;
const file = () => join(cwd, "keelson.yaml");
const edit = (patch) => writeFileSync(file(), writeSpec(overlay(loadMerged(cwd).merged, patch), "Ours."));
const eachOf = (names, patch) => ({ nodeGroups: Object.fromEntries(names.map((name) => [name, patch])) });
const planned = () => plan(deployed, loadMerged(cwd).cluster);
const saidOf = (name) => {
  const { reason, details } = planned().changes.find((change) => change.name === name);
  return [reason, ...details].join("; ");
};

async function groupOf(name) {
  return (await call("autoscaling", "DescribeAutoScalingGroups", { AutoScalingGroupNames: [name] }))
    .AutoScalingGroups[0];
}

/** The settings with which a group would launch an instance type now. */
async function launched(name, type = "m5.large") {
  const { LaunchTemplate, MixedInstancesPolicy: { LaunchTemplate: mixed } = {} } = await groupOf(name);
  const own = mixed?.Overrides.find(({ InstanceType }) => InstanceType === type).LaunchTemplateSpecification;
  const { LaunchTemplateId, Version } = own ?? mixed?.LaunchTemplateSpecification ?? LaunchTemplate;
  const answer = await call("ec2", "DescribeLaunchTemplateVersions", { LaunchTemplateId, Versions: [Version] });
  return answer.LaunchTemplateVersions[0].LaunchTemplateData;
}
const labelsOf = ({ UserData }) => registration(atob(UserData)).labels;

/** Deploys the spec's file, for which Terraform must do what the plan says, and replace nothing. Gives what it rolled. */
async function deploy() {
  const { cluster } = loadMerged(cwd);
  expect(planned().blocked).toBe(false);
  const real = await workspace.plan(stackOf(cluster), { refresh: true });
  const ofAws = (actions) => Object.fromEntries([...actions].filter(([address]) => address.startsWith("aws_")));
  const updates = ofAws(actionsOf(real));
  expect(ofAws(predicted(deployed, cluster)), real.flatMap(beyondTags).join("\n")).toEqual(updates);
  expect(Object.values(updates).filter((action) => action !== "update")).toEqual([]);
  const writes = await writesDuring(aws, () => workspace.apply(stackOf(cluster), "-refresh=true"));
  expect(await workspace.plan(stackOf(cluster), { refresh: true })).toEqual([]);
  deployed = cluster;
  states.push({ cluster, resources: workspace.resources() });
  const rolls = writes.filter(({ action }) => /^(StartInstanceRefresh|UpdateNodegroupVersion)$/.test(action));
  return rolls.map(({ params }) => params.AutoScalingGroupName ?? params.nodegroupName).sort();
}

beforeAll(async () => {
  aws = await startAws();
  const home = await aws.prepare(specWith({ network: EXISTING_VPC, version: "1.35" }));
  const root = rootIn(aws);
  cwd = root.cwd;
  const old = withOddTemplates(home, { x86: await image("x86"), arm: await image("arm") });
  writeFileSync(join(cwd, "old.tf.json"), JSON.stringify(old));
  await root.terraform("apply");
  const untried = structuredClone(old);
  untried.resource.aws_launch_template.behind.image_id = await image("untried");
  writeFileSync(join(cwd, "old.tf.json"), JSON.stringify(untried));
  await root.terraform("apply");
  const { status, stderr } = await keelson("adopt", "--cluster", home.name, "--region", HOME.region, "--out", "read");
  expect(status, stderr).toBe(0);
  const subnets = home.network.subnets.flatMap(({ key, zone }) => ["--subnet", `${key}=${zone}`]);
  const adopted = await keelson("adopt", "--state", "terraform.tfstate", ...subnets);
  expect(adopted.status, adopted.stderr).toBe(0);
  deployed = loadMerged(cwd).cluster;
  workspace = aws.workspace();
  firstCall = aws.calls.length;
});
afterAll(() => aws?.stop());

// Each test goes on from where the one before it stopped.

it("reads the same templates of a group's instance types from a state and from AWS", () => {
  const [ofState, ofAws] = [cwd, join(cwd, "read")].map((path) => {
    const { overrides, otherTemplates, holds } = loadMerged(path).cluster.spec.adopted.nodeGroups.chips;
    return { overrides, otherTemplates, held: holds.aws_launch_template };
  });
  expect(ofAws).toEqual(ofState);
  expect(Object.values(ofState.otherTemplates)).toMatchObject([{ labels: { chip: "arm" } }]);
  expect(ofState.held).toHaveLength(2);
});

it("leaves a template that another's group launches with its owner, from a state and from AWS", () => {
  for (const path of [cwd, join(cwd, "read")])
    expect(loadMerged(path).cluster.spec.adopted.nodeGroups.owned.holds.aws_launch_template, path).toBeUndefined();
});

it("copies nothing before the hand-over, which changes only tags", async () => {
  const writes = await writesDuring(aws, async () => {
    const { status, stderr } = await keelson("adopt", "--refresh", "legacy", "--copy");
    expect([status, stderr]).toEqual([1, expect.stringContaining("Finish the hand-over")]);
  });
  expect(writes).toEqual([]);
  expectOnlyTags(await workspace.plan(stackOf(deployed), { refresh: true }));
  await workspace.apply(stackOf(deployed));
  expect(await workspace.plan(stackOf(deployed), { refresh: true })).toEqual([]);
});

it("makes one copy, however often a run stops and is run again", async () => {
  const { LaunchTemplate } = await groupOf("owned");
  const copy = async () => expect((await keelson("adopt", "--refresh", "owned", "--copy")).status).toBe(0);
  const writes = await writesDuring(aws, async () => {
    await copy();
    await copy();
    // As if it had stopped between the two calls.
    const back = { LaunchTemplateId: LaunchTemplate.LaunchTemplateId, Version: "1" };
    await call("autoscaling", "UpdateAutoScalingGroup", { AutoScalingGroupName: "owned", LaunchTemplate: back });
    await copy();
  });
  const own = writes.filter((each) => !byUser.has(each)).map(({ action }) => action);
  expect(own).toEqual(["CreateLaunchTemplate", "UpdateAutoScalingGroup", "UpdateAutoScalingGroup"]);
  expect(await launched("owned")).toEqual(await launched("stranger"));
});

it("gives each group its own template by the command that the plan prints, with every node and setting kept", async () => {
  edit(eachOf(SELF_MANAGED, { labels: { team: "a" } }));
  const moved = () => planned().changes.filter(({ action }) => action === "replace");
  expect(
    moved()
      .map(({ name }) => name)
      .sort(),
  ).toEqual([...COPIED, "right"].sort());
  for (const name of COPIED) {
    const before = await groupOf(name);
    const had = name === "legacy" ? undefined : await launched(name);
    const [, command] = /run `keelson (.*?)`/.exec(saidOf(name));
    const { status, stdout, stderr } = await keelson(...command.split(" "));
    expect([status, stdout], stderr).toEqual([0, ""]);
    const { Instances, MixedInstancesPolicy } = await groupOf(name);
    expect(Instances.map(({ InstanceId }) => InstanceId)).toEqual([before.Instances[0].InstanceId]);
    expect(MixedInstancesPolicy?.InstancesDistribution).toEqual(before.MixedInstancesPolicy?.InstancesDistribution);
    if (had) expect(await launched(name)).toEqual(had);
    // A state has the settings of a template's latest version alone.
    const [, id] = /To keep it, set image\.id to (ami-\w+)/.exec(stderr) ?? [];
    expect(id).toBe(name === "behind" ? had.ImageId : undefined);
    if (id) edit(eachOf([name], { image: { id } }));
  }
  expect(await launched("legacy")).toMatchObject({
    ...{ InstanceType: "m5.large", EbsOptimized: true, Monitoring: { Enabled: false } },
    IamInstanceProfile: (await launched("left")).IamInstanceProfile,
    MetadataOptions: { HttpTokens: "required", HttpPutResponseHopLimit: 2 },
    BlockDeviceMappings: [{ DeviceName: "/dev/xvdb", Ebs: { VolumeSize: 50, VolumeType: "gp3", Encrypted: true } }],
  });
  expect(moved()).toEqual([]);
});

it("then relabels all of them in place, and leaves the template of another's group alone", async () => {
  const before = await Promise.all(SELF_MANAGED.map((name) => launched(name)));
  const ofStranger = await launched("stranger");
  expect(await deploy()).toEqual([...SELF_MANAGED].sort());
  for (const [index, name] of SELF_MANAGED.entries()) {
    const after = await launched(name);
    expect(labelsOf(after), name).toEqual({ ...labelsOf(before[index]), team: "a" });
    expect(after, name).toMatchObject({ ...before[index], UserData: after.UserData });
  }
  expect(labelsOf(await launched("chips", "m7g.large"))).toEqual({ work: "x86", chip: "arm", team: "a" });
  expect(await launched("stranger")).toEqual(ofStranger);
});

it("gives each architecture of a group its own new AMI, and a template with a parameter that of a release", async () => {
  const arm = (await launched("chips", "m7g.large")).ImageId;
  const [x86, newArm] = [await image("x86-2"), await image("arm-2")];
  edit({ nodeGroups: { chips: { image: { id: x86 } }, parameter: { image: { version: "v20260801" } } } });
  const { fix } = loadMerged(cwd).findings.find(({ code }) => code === "old-image-stays");
  expect(await deploy()).toEqual(["chips", "parameter"]);
  const images = async () => [(await launched("chips")).ImageId, (await launched("chips", "m7g.large")).ImageId];
  expect(await images()).toEqual([x86, arm]);
  expect((await launched("parameter")).ImageId).toMatch(/^ami-/);

  const path = /Set (\S+)/.exec(fix)[1].split(".");
  edit(path.reduceRight((value, key) => ({ [key]: value }), newArm));
  expect(await deploy()).toEqual(["chips"]);
  expect(await images()).toEqual([x86, newArm]);
  expect(labelsOf(await launched("chips", "m7g.large"))).toMatchObject({ chip: "arm", team: "a" });
  expect(loadMerged(cwd).findings.map(({ code }) => code)).not.toContain("old-image-stays");
});

it("rolls nothing when the entries of edited groups are refreshed", async () => {
  for (const name of ["chips", "legacy"])
    expect((await keelson("adopt", "--refresh", name, "--copy", "--write")).status).toBe(0);
  expect(planned().impact).toBe("none");
  expect(await deploy()).toEqual([]);
});

it("gives one of two managed groups that share a template another AMI, in the way that the plan says", async () => {
  const id = await image("custom-2");
  edit({ nodeGroups: { blue: { image: { id } } } });
  const [, LaunchTemplateId] = /make a version of (\S+) that has the AMI/.exec(saidOf("blue"));
  const params = { LaunchTemplateId, SourceVersion: "1", LaunchTemplateData: { ImageId: id } };
  const version = String(
    (await call("ec2", "CreateLaunchTemplateVersion", params)).LaunchTemplateVersion.VersionNumber,
  );
  edit({ adopted: { nodeGroups: { blue: { template: { version }, was: { image: { id } } } } } });
  expect(planned().impact).toBe("rolling");
  expect(await deploy()).toEqual(["blue"]);
});

it("needed no right that keelson iam --copy does not print", () => {
  const clusters = states.map(({ cluster }) => cluster);
  const world = { ...deployed, deployed: states.flatMap(({ resources }) => resources) };
  const calls = aws.calls.slice(firstCall).filter((each) => !byUser.has(each));
  const refused = (copies) =>
    refusals(
      deployerPolicies(clusters, { copies }).flatMap(({ Statement }) => Statement),
      calls,
      world,
    );
  expect(refused(true)).toEqual([]);
  expect(refused(false).join()).toContain("CreateLaunchTemplate");
});
