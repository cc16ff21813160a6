import { plan } from "@keelson/core";
import { deployerPolicies } from "@keelson/core/internal";
import { afterAll, beforeAll, expect, it } from "vitest";
import { connectAws } from "../../packages/cli/src/aws/connect.ts";
import { overlay } from "../../packages/core/src/testing/cluster.ts";
import { boot } from "../checks/boot.ts";
import { refusals } from "../deploy/authorization.ts";
import { synthesize } from "../lab/aws/configuration.ts";
import { type AwsLab, startAws } from "../lab/aws/index.ts";
import type { Workspace } from "../lab/aws/workspace.ts";
import { registration } from "../lab/kubernetes/stand-ins/registration.ts";
import { clusterOf, type Patch } from "../plan/edit.ts";
import { actionsOf, predicted } from "../plan/predictions.ts";
import { createRole, tagList } from "./bare-calls.ts";
import { HOME } from "./old-cluster.ts";
import { smallCluster } from "./small-cluster.ts";

// Each test goes on from where the one before it stopped.

const NAME = "heath";
const UserData = btoa(`#!/bin/bash\n/etc/eks/bootstrap.sh ${NAME} --kubelet-extra-args '--node-labels=age=old'\n`);
const BEFORE = "echo \"${HOSTNAME} %{if} $(id -u) 'quoted'\"";

let aws: AwsLab;
let workspace: Workspace;
let spec: Patch;
let images: Record<string, string>;

const call = (service, action, params = {}) => aws.in(HOME)(service, action, params);
const stackOf = (of) => synthesize(clusterOf(of), aws.folder).configuration;
const valuesOf = (type, group) =>
  workspace.resources().find(({ address }) => address === `${type}.${NAME}_node_${group}`).values;
const userDataOf = (group) => atob(valuesOf("aws_launch_template", group).user_data);
const deviceOf = (group) => valuesOf("aws_launch_template", group).block_device_mappings[0].device_name;

async function published(path) {
  const ssm = await connectAws(HOME, aws).ssm();
  return (await ssm.getParameter({ Name: `/aws/service/${path}` })).Parameter.Value;
}

async function templateOf(LaunchTemplateName, data) {
  const LaunchTemplateData = { InstanceType: "m5.large", UserData, ...data };
  const { LaunchTemplate } = await call("ec2", "CreateLaunchTemplate", { LaunchTemplateName, LaunchTemplateData });
  return LaunchTemplate.LaunchTemplateId;
}

async function addSelfManaged(name, ImageId, subnets) {
  const principalArn = await createRole(aws.in(HOME), name, "ec2", "AmazonEKSWorkerNodePolicy");
  await call("iam", "CreateInstanceProfile", { InstanceProfileName: name });
  await call("iam", "AddRoleToInstanceProfile", { InstanceProfileName: name, RoleName: name });
  await call("eks", "CreateAccessEntry", { clusterName: NAME, principalArn, type: "EC2_LINUX" });
  const LaunchTemplateId = await templateOf(name, { ImageId, IamInstanceProfile: { Name: name } });
  await call("autoscaling", "CreateAutoScalingGroup", {
    ...{ AutoScalingGroupName: name, MinSize: 1, MaxSize: 1, VPCZoneIdentifier: subnets.join() },
    LaunchTemplate: { LaunchTemplateId, Version: "1" },
    Tags: tagList({ [`kubernetes.io/cluster/${NAME}`]: "owned" }).map((tag) => ({ ...tag, PropagateAtLaunch: true })),
  });
}

/** Makes an edit, of which Terraform must do what the plan says and leave nothing to do, and gives the calls. */
async function deploy(edit) {
  const [from, to] = [spec, overlay(spec, edit)].map((each) => clusterOf(each));
  expect(plan(from, to).blocked).toBe(false);
  spec = overlay(spec, edit);
  const start = aws.calls.length;
  const real = await workspace.plan(stackOf(spec), { refresh: true });
  expect(Object.fromEntries(predicted(from, to))).toEqual(Object.fromEntries(actionsOf(real)));
  const deployed = workspace.resources();
  await workspace.apply(stackOf(spec));
  const calls = aws.calls.slice(start);
  const statements = deployerPolicies([from, to]).flatMap(({ Statement }) => Statement);
  expect(refusals(statements, calls, { ...to, deployed: [...deployed, ...workspace.resources()] })).toEqual([]);
  expect(await workspace.plan(stackOf(spec), { refresh: true })).toEqual([]);
  return calls;
}

beforeAll(async () => {
  aws = await startAws();
  const { subnets, addGroup, adopt } = await smallCluster(aws, NAME, "1.32");
  images = {
    al2: await published("eks/optimized-ami/1.32/amazon-linux-2/recommended/image_id"),
    ubuntu: await published("canonical/ubuntu/eks/22.04/1.32/stable/current/amd64/hvm/ebs-gp2/ami-id"),
  };
  const releaseVersion = "1.32.0-20251103";
  await addGroup("plain", { amiType: "AL2_x86_64", instanceTypes: ["m5.large"], releaseVersion });
  await addGroup("arm", { amiType: "AL2_ARM_64", instanceTypes: ["m6g.large"], releaseVersion });
  const id = await templateOf("custom", { ImageId: images.ubuntu });
  await addGroup("custom", { launchTemplate: { id, version: "1" } });
  await addSelfManaged("own", images.al2, subnets);
  spec = await adopt();
  workspace = aws.workspace();
  await workspace.apply(stackOf(spec));
});
afterAll(() => aws?.stop());

it("makes the successor of each al2 group before the old group goes", async () => {
  const families = Object.values(spec.nodeGroups).map(({ image }) => image.family);
  expect(families.filter((family) => family === "al2")).toHaveLength(4);
  const calls = await deploy({
    tenants: { shop: { isolation: "shared" } },
    nodeGroups: {
      plain: { instanceTypes: ["m7i.large"], userData: { before: BEFORE } },
      arm: { kubelet: { maxPods: 20 } },
      custom: { instanceTypes: ["m7i.large"], kubelet: { evictionHard: { "memory.available": "5%" } } },
      own: {
        ...{ instanceTypes: ["m7i.large"], tenant: "shop", taints: ["a=b:NoSchedule"], kubelet: { maxPods: 25 } },
        ...{ userData: { before: BEFORE, after: "echo after" }, update: { waitForReady: true } },
      },
    },
  });
  const indexOf = (action, name) =>
    calls.findIndex((each) => each.action === action && name.test(JSON.stringify(each.params)));
  for (const [kind, made, old] of [
    ["Nodegroup", /"plain-/, /"plain"/],
    ["Nodegroup", /"arm-/, /"arm"/],
    ["Nodegroup", /"custom-/, /"custom"/],
    ["AutoScalingGroup", /"heath-own-/, /"own"/],
  ]) {
    expect(indexOf(`Create${kind}`, made)).toBeGreaterThan(-1);
    expect(indexOf(`Delete${kind}`, old)).toBeGreaterThan(indexOf(`Create${kind}`, made));
  }
});

it("keeps each one's image, and puts its disk on that image's root device", async () => {
  expect(valuesOf("aws_eks_node_group", "plain")).toMatchObject({
    ami_type: "AL2_x86_64",
    release_version: "1.32.0-20251103",
  });
  const arm = await published(
    "eks/optimized-ami/1.32/amazon-linux-2-arm64/amazon-eks-arm64-node-1.32-v20251103/image_id",
  );
  const imageOf = (group) => valuesOf("aws_launch_template", group).image_id;
  expect(["arm", "custom", "own"].map(imageOf)).toEqual([arm, images.ubuntu, images.al2]);
  expect(["plain", "arm", "custom", "own"].map(deviceOf)).toEqual(["/dev/xvda", "/dev/xvda", "/dev/sda1", "/dev/xvda"]);
});

it("gives each user data that joins this cluster with its settings", async () => {
  const { cluster } = await call("eks", "DescribeCluster", { clusterName: NAME });
  const dns = cluster.kubernetesNetworkConfig.serviceIpv4Cidr.replace(/0\/\d+$/, "10");
  const joins = { name: NAME, endpoint: cluster.endpoint, ca: cluster.certificateAuthority.data, dns };
  const before = `#!/bin/bash\n${BEFORE}\n`;
  const [plain, arm, custom, own] = ["plain", "arm", "custom", "own"].map((group) => boot.al2(userDataOf(group)));
  expect(plain).toEqual({ steps: ["before"], before });
  expect(arm).toMatchObject({ cluster: joins, flags: expect.arrayContaining(["--max-pods=20"]) });
  expect(custom).toMatchObject({ cluster: joins, config: { evictionHard: { "memory.available": "5%" } } });
  expect(own).toMatchObject({ cluster: joins, before, steps: ["before", "bootstrap", "after"] });
  expect(own.flags).toContain("--max-pods=25");
  expect(registration(own.flags.join(" "))).toEqual({
    labels: { age: "old", "keelson.dev/pool": "own", "keelson.dev/tenant": "shop" },
    taints: expect.arrayContaining([
      { key: "a", value: "b", effect: "NoSchedule" },
      { key: "keelson.dev/tenant", value: "shop", effect: "NoSchedule" },
    ]),
  });
});

it("follows another AMI to its root device, and leaves the others alone in an upgrade to 1.33", async () => {
  const versionsOf = () =>
    ["plain", "arm", "custom"].map((group) => valuesOf("aws_launch_template", group).latest_version);
  const had = versionsOf();
  const id = await published("canonical/ubuntu/eks/24.04/1.33/stable/current/amd64/hvm/ebs-gp3/ami-id");
  const calls = await deploy({
    version: "1.33",
    nodeGroups: {
      ...Object.fromEntries(["system", "plain", "arm"].map((group) => [group, { version: "1.32" }])),
      own: { version: "1.33", image: { id } },
    },
  });
  expect(deviceOf("own")).toBe("/dev/sda1");
  expect(versionsOf()).toEqual(had);
  expect(calls.filter(({ action }) => /^(Create|Delete)(Nodegroup|AutoScalingGroup)$/.test(action))).toEqual([]);
});
