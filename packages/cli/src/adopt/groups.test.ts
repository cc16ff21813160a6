import { gzipSync } from "node:zlib";
import { parseCluster, plan } from "@keelson/core";
import { desiredAws, desiredKubernetes, pinsOf, releaseListing } from "@keelson/core/internal";
import { describe, expect, it } from "vitest";
import { adoptCluster } from "./adopt-cluster.ts";
import { chooseCluster, readState } from "./read-state.ts";
import { ARN, addon, eksCluster, nodeGroup, role, SMALL, SUBNETS, stateFile } from "./testing/state.ts";
import { bootstrap, cloudConfig, EDITABLE } from "./testing/user-data.ts";

const WEB = 'module.eks.module.group["web"].aws_eks_node_group.this[0]';
const USER_DATA = btoa(EDITABLE["the module's nodeadm"]);
const MACHINE = { image_id: "ami-0000000a", instance_type: "m5.large" };

function adopt(edits, inCluster = undefined) {
  const items = readState(Buffer.from(stateFile({ ...SMALL, ...edits })), "state");
  const cluster = chooseCluster(items, "state", {});
  const adopted = adoptCluster({ source: "state", cluster, items, stacks: [], inCluster });
  const { ledger, cluster: model } = adopted;
  return {
    ...adopted,
    notes: [...ledger.notes].join("\n"),
    verdictOn: (label) => ledger.verdicts.get(items.find((item) => item.label === label)),
    batch: model.nodeGroups.find(({ name }) => name === "batch"),
    attributesOf: (type) => desiredAws(model).resources.find((each) => each.type === type).attributes,
  };
}

const selfManaged = (group = {}, template = {}) => ({
  "aws_autoscaling_group.batch": {
    ...{ id: "batch", name: "batch", min_size: 1, max_size: 1, desired_capacity: 1, vpc_zone_identifier: SUBNETS },
    ...{ default_cooldown: 300, health_check_type: "EC2", protect_from_scale_in: false },
    tag: [{ key: "kubernetes.io/cluster/prod", value: "owned" }],
    launch_template: [{ id: "lt-0000000a", version: "2" }],
    ...group,
  },
  "aws_launch_template.batch": template && {
    ...{ id: "lt-0000000a", latest_version: 2, default_version: 1, user_data: USER_DATA, ...MACHINE },
    iam_instance_profile: [{ name: "batch" }],
    ...template,
  },
  "aws_iam_instance_profile.batch": { id: "batch", name: "batch", role: "batch" },
  "aws_iam_role.batch": role("batch"),
});

describe("a self-managed group", () => {
  it("has the form of its user data in the spec, and none of its text", () => {
    const { batch, text } = adopt(selfManaged());
    expect(batch.adoption.record).toMatchObject({ userData: { form: "nodeadm", lacks: [] }, uncarried: ["user data"] });
    expect(text).not.toContain("hunter2");
  });

  it.each([
    [{}, { user_data: gzipSync(bootstrap()).toString("base64") }, "its user data is compressed"],
    [{}, { latest_version: 3 }, "it did not launch its template's latest version"],
    [{ launch_template: [{ id: "lt-0000000a", version: "$Default" }] }, {}, "it did not launch its template's latest"],
  ])("says why its labels cannot be edited in place (%#)", (group, template, why) => {
    const { batch, notes } = adopt(selfManaged(group, template));
    expect(batch.adoption.record.userData).toBeUndefined();
    expect(notes).toContain(`pool batch moves it to an ordinary pool, as ${why}`);
    expect(notes).toMatch(/after the hand-over, .*run `keelson adopt --refresh batch (--copy )?--write`/);
  });

  it("has the labels, taints and form of eksctl's compressed user data", () => {
    const { batch, notes } = adopt(selfManaged({}, { user_data: cloudConfig().toString("base64") }));
    expect(batch.spec).toMatchObject({ labels: { work: "batch" }, taints: [{ key: "batch" }] });
    expect(batch.adoption.record.userData).toMatchObject({ form: "eksctl", checksum: expect.any(String) });
    expect(notes).not.toMatch(/could not be read|moves it to an ordinary pool/);
  });

  it("has the keys that its script computes in the report, and none of their values", () => {
    const script = btoa(bootstrap('--kubelet-extra-args "--node-labels=a=b,zone=$(ask hunter2)"'));
    const { batch, notes, text } = adopt(selfManaged({}, { user_data: script }));
    expect(batch.labels).toEqual({ a: "b" });
    expect(notes).toContain("keeps its user data, per-node label zone, which the spec does not have");
    expect(notes + text).not.toMatch(/hunter2|moves it to an ordinary pool/);
  });

  it("says that only an edit to its taints moves it", () => {
    const script = btoa(bootstrap('--kubelet-extra-args "--node-labels=a=b --register-with-taints=$(ask)"'));
    expect(adopt(selfManaged({}, { user_data: script })).notes).toContain("An edit to the taints of pool batch moves");
  });

  it("says what the spec may have wrong", () => {
    const script = btoa(bootstrap('--kubelet-extra-args "--node-labels=$LABELS"'));
    expect(adopt(selfManaged({}, { user_data: script })).notes).toContain("labels or taints that could not be read");
    expect(adopt(selfManaged({}, { user_data: btoa("/opt/join") })).notes).toContain("could not be read");
    expect(adopt(selfManaged({}, { latest_version: 3 })).notes).toContain("launches version 2 of its template");
    expect(adopt(selfManaged({}, { latest_version: 3 })).notes).toContain("An edit to its AMI starts from the latest");
    const launching = nodeGroup("web", { launch_template: [{ id: "lt-0000000f", version: "1" }] });
    expect(adopt({ [WEB]: launching }).notes).toContain("lacks the launch template of pool web");
    expect(adopt(selfManaged()).notes).not.toMatch(/could not be read|launches version/);
  });
});

describe("a managed group of an AMI type that no family stands for", () => {
  const EKS = "/aws/service/eks/optimized-ami/1.32/amazon-linux-2";
  const ROCKET = "/aws/service/bottlerocket/aws-k8s-1.32";
  const al2 = (build) => [
    "1.32.3-20250501",
    "v20250501",
    "v20251103",
    `${EKS}${build}/amazon-eks${build}-node-1.32-v20251103/release_version`,
    { path: EKS + build },
  ];
  const fips = (build) => [
    "1.50.0-0123abcd",
    "v1.50.0",
    "v1.51.0",
    `${ROCKET}${build}/1.51.0/image_version`,
    { path: ROCKET + build },
  ];
  const windows = (build) => [
    "1.32-2026.01.13",
    "2026.01.13",
    "2026.08.11",
    "1.32-2026.08.11",
    { amiNames: `Windows_Server-${build}-EKS_Optimized-1.32-*` },
  ];

  it.each([
    ["AL2_x86_64", ...al2("")],
    ["AL2_x86_64_GPU", ...al2("-gpu")],
    ["AL2_ARM_64", ...al2("-arm64")],
    ["BOTTLEROCKET_x86_64_FIPS", ...fips("-fips/x86_64")],
    ["BOTTLEROCKET_ARM_64_FIPS", ...fips("-fips/arm64")],
    ["BOTTLEROCKET_x86_64_NVIDIA_FIPS", ...fips("-nvidia-fips/x86_64")],
    ["BOTTLEROCKET_ARM_64_NVIDIA_FIPS", ...fips("-nvidia-fips/arm64")],
    ["WINDOWS_CORE_2019_x86_64", ...windows("2019-English-Core")],
    ["WINDOWS_FULL_2019_x86_64", ...windows("2019-English-Full")],
    ["WINDOWS_FULL_2022_x86_64", ...windows("2022-English-Full")],
  ])("keeps its release of %s, and takes another in place", (ami_type, release_version, pin, next, asked, listed) => {
    const old = nodeGroup("old", { ami_type, release_version, version: "1.32" });
    const { cluster, text } = adopt({ "aws_eks_node_group.old": old });
    const ofOld = (of) => desiredAws(of).resources.filter(({ origin }) => origin.name === "old");
    const groupIn = (of) => ofOld(of).find(({ type }) => type === "aws_eks_node_group").attributes;
    expect(groupIn(cluster)).toMatchObject({ amiType: ami_type, releaseVersion: release_version });
    expect(releaseListing(pinsOf(cluster).find((each) => each.text === pin).images[0]).source).toEqual(listed);

    const edited = parseCluster(text.replace(pin, next)).cluster;
    expect(plan(cluster, edited).changes).toMatchObject([{ name: "old", action: "update", impact: "rolling" }]);
    const parameter = ofOld(edited).find(({ type }) => type === "data.aws_ssm_parameter");
    expect(parameter?.attributes.name ?? groupIn(edited).releaseVersion).toBe(asked);
    expect(groupIn(edited).amiType).toBe(ami_type);
  });
});

describe("nothing is dropped in silence", () => {
  const KEYS = "arn:aws:kms:eu-west-1:111122223333";
  const ID = "1234abcd-12ab-34cd-56ef-1234567890ab";
  const disk = (ebs, device_name = "/dev/xvda") => ({ block_device_mappings: [{ device_name, ebs: [ebs] }] });
  const mixed = (distribution) => ({
    launch_template: [],
    mixed_instances_policy: [
      {
        launch_template: [{ launch_template_specification: [{ launch_template_id: "lt-0000000a", version: "2" }] }],
        instances_distribution: [distribution],
      },
    ],
  });

  it.each([
    [`${KEYS}:key/${ID}`, `${KEYS}:key/${ID}`],
    [ID, `${KEYS}:key/${ID}`],
    ["alias/disks", "alias/disks"],
    [`${KEYS}:alias/disks`, "alias/disks"],
    ["arn:aws:kms:eu-west-1:444455556666:alias/disks", undefined],
    ["alias/aws/ebs", undefined],
  ])("the disk key %s is in the spec as %s, or else in the report", (key, written) => {
    const { batch, notes } = adopt(selfManaged({}, disk({ kms_key_id: key })));
    expect(batch.spec.disk.kmsKey).toBe(written);
    expect(notes.includes("disk's key")).toBe(written === undefined);
  });

  it.each([
    ["disk's type", {}, disk({ volume_type: "st1" })],
    ["disk's snapshot", {}, disk({ snapshot_id: "snap-1" })],
    ["disk that outlives its node", {}, disk({ delete_on_termination: "false" })],
    ["further volumes", {}, disk({ volume_size: 500 }, "/dev/xvdf")],
    ["further tags", {}, { tag_specifications: [{ tags: { Name: "batch", cost: "a" } }] }],
    ["monitoring.enabled", {}, { monitoring: [{ enabled: true }] }],
    ["placement.tenancy", {}, { placement: [{ tenancy: "dedicated" }] }],
    [
      "network_interfaces.associate_public_ip_address",
      {},
      { network_interfaces: [{ associate_public_ip_address: "false" }] },
    ],
    ["Capacity Block", {}, { instance_market_options: [{ market_type: "capacity-block" }] }],
    ["not_invented_yet", {}, { not_invented_yet: "hunter2" }],
    ["warm_pool.min_size", { warm_pool: [{ min_size: 1 }] }, {}],
    ["max_instance_lifetime", { max_instance_lifetime: 86400 }, {}],
    [
      "mixed_instances_policy.instances_distribution.on_demand_percentage_above_base_capacity",
      mixed({ on_demand_percentage_above_base_capacity: 30 }),
      {},
    ],
  ])("a group's %s is in the report, and in the plan of its move", (what, group, template) => {
    const { batch, notes } = adopt(selfManaged(group, template));
    expect(batch.adoption.record.uncarried).toEqual(["user data", what]);
    expect(notes).toContain(`Pool batch keeps its user data, ${what}, which`);
    expect(batch.spec.disk.size).toBe("20Gi");
  });

  it("the settings of a managed group, its role, the control plane and its parts are in the report", () => {
    const {
      vpc_config: [config],
    } = eksCluster();
    const closed = { ...config, endpoint_public_access: false, public_access_cidrs: ["192.0.2.0/24"] };
    const { notes } = adopt({
      [WEB]: nodeGroup("web", {
        remote_access: [{ source_security_group_ids: ["sg-1"] }],
        tags: { "acme.io/team": "a" },
      }),
      'module.eks.module.group["web"].aws_iam_role.this[0]': {
        ...role("nodes"),
        permissions_boundary: `${ARN}:policy/b`,
      },
      "module.eks.aws_eks_cluster.this[0]": eksCluster("prod", { vpc_config: [closed], scheduler: [{ a: 1 }] }),
      "aws_cloudwatch_log_group.a": { id: "a", name: "/aws/eks/prod/cluster", kms_key_id: "hunter2" },
      "aws_eks_addon.a": addon("coredns", { namespace_config: [{ namespace: "dns" }] }),
    });
    expect(notes).toContain(
      "Pool web keeps its further tags, remote_access.source_security_group_ids, role's permissions boundary",
    );
    for (const names of ["scheduler.a, vpc_config.public_access_cidrs", "kms_key_id", "namespace_config.namespace"])
      expect(notes).toContain(`has settings that the spec does not have: ${names}.`);
    expect(notes).not.toContain("hunter2");
  });
});

describe("a pool that Keelson would not make", () => {
  const configured = (more = {}) => ({
    ...selfManaged({ launch_template: [], launch_configuration: "old" }, null),
    "aws_launch_configuration.batch": more && {
      ...{ id: "old", name: "old", iam_instance_profile: "batch", user_data_base64: USER_DATA, ...MACHINE },
      root_block_device: [{ volume_size: 100 }],
      ...more,
    },
  });

  it("is held in its Capacity Block", () => {
    const { attributesOf, notes } = adopt({ [WEB]: nodeGroup("web", { capacity_type: "CAPACITY_BLOCK" }) });
    expect(attributesOf("aws_eks_node_group").capacityType).toBe("CAPACITY_BLOCK");
    expect(notes).toContain("Pool web keeps its Capacity Block");
  });

  it("is held with its launch configuration, which stays its owner's", () => {
    const { batch, attributesOf, verdictOn, notes } = adopt(configured());
    expect(batch.spec).toMatchObject({
      instanceTypes: ["m5.large"],
      labels: { work: "batch" },
      disk: { size: "100Gi" },
    });
    expect(attributesOf("aws_autoscaling_group")).toMatchObject({ name: "batch", launchConfiguration: "old" });
    expect(notes).toContain("run `keelson adopt --refresh batch --copy --write`");
    expect(verdictOn("aws_iam_role.batch").fate).toBe("taken over");
    expect(verdictOn("aws_launch_configuration.batch")).toMatchObject({ fate: "left with its owner", isNeeded: true });
  });

  it("is held with its fixed replicas", () => {
    const nodeClassRef = { group: "karpenter.k8s.aws", kind: "EC2NodeClass", name: "a" };
    const spec = { replicas: 3, limits: { nodes: "5" }, template: { spec: { nodeClassRef, requirements: [] } } };
    const nodeClasses = [{ name: "a", spec: { role: "k", amiSelectorTerms: [{ alias: "al2023@v20260801" }] } }];
    const { cluster, notes } = adopt(
      {},
      { nodePools: [{ name: "a", spec }], nodeClasses, controllers: [], awsAuth: {} },
    );
    const nodePool = desiredKubernetes(cluster, "cluster").find(({ object }) => object.kind === "NodePool");
    expect(nodePool.object.spec).toMatchObject(spec);
    expect(nodePool.object.spec.weight).toBeUndefined();
    expect(notes).toContain("Change it in adopted.nodePools.a.replicas");
  });

  it.each([
    [configured({ user_data_base64: "", user_data: "a".repeat(40) }), /only a hash .* Adopt it with --cluster/],
    [configured(null), /does not have its launch configuration. Adopt it with --cluster/],
    [selfManaged({}, null), /neither its instance types nor its launch template. Adopt it with --cluster/],
    [selfManaged({}, { instance_type: "" }), /lists no instance types.* List them/],
    [selfManaged({ min_size: 0, max_size: 0 }), /maximum size is 0.* Raise that/],
  ])("is otherwise reported with the cause and the way on (%#)", (edits, words) => {
    const { batch, verdictOn } = adopt(edits);
    expect(batch).toBeUndefined();
    expect(verdictOn("aws_autoscaling_group.batch")).toMatchObject({
      fate: "not understood",
      note: expect.stringMatching(words),
    });
    expect(verdictOn("aws_iam_role.batch").fate).not.toBe("taken over");
  });
});

describe("a managed group behind a load balancer", () => {
  const [TARGETS, BALANCER] = ["targetgroup/web/1", "loadbalancer/app/web/1"].map(
    (name) => `arn:aws:elasticloadbalancing:eu-west-1:111122223333:${name}`,
  );
  const found = (attachment) =>
    adopt({
      [WEB]: nodeGroup("web", { resources: [{ autoscaling_groups: [{ name: "eks-web-1" }] }] }),
      ...attachment,
      "aws_lb_target_group.web": { id: TARGETS, arn: TARGETS },
      "aws_lb_listener.web": { id: "l", load_balancer_arn: BALANCER, default_action: [{ target_group_arn: TARGETS }] },
      "aws_lb.web": { id: BALANCER, arn: BALANCER },
      "aws_lb.other": { id: "other" },
      "aws_autoscaling_notification.web": { id: "n", group_names: ["eks-web-1"] },
    });
  const to = { id: "a", autoscaling_group_name: "eks-web-1" };

  it.each([
    ["aws_autoscaling_attachment.web", { ...to, lb_target_group_arn: TARGETS }],
    ["aws_autoscaling_traffic_source_attachment.web", { ...to, traffic_source: [{ identifier: TARGETS }] }],
  ])("needs its %s and all in front of that, and would lose them in a move", (address, values) => {
    const { verdictOn, cluster } = found({ [address]: values });
    for (const label of [address, "aws_lb_target_group.web", "aws_lb_listener.web", "aws_lb.web"])
      expect(verdictOn(label), label).toMatchObject({ fate: "left with its owner", isNeeded: true });
    expect(verdictOn("aws_lb.other").isNeeded).toBe(false);
    expect(verdictOn("aws_autoscaling_notification.web").fate).toBe("not understood");
    expect(cluster.spec.adopted.nodeGroups.web.uncarried).toContain("load balancers");
  });
});

it.each([
  ["amazon-cloudwatch-observability", { containerLogs: { extraFiles: { a: "[OUTPUT]\n  Cloud_Auth hunter2" } } }, true],
  ["amazon-cloudwatch-observability", { agent: { env: [{ name: "SHARED_KEY", value: "hunter2" }] } }, true],
  ["coredns", { corefile: ".:53 {\n  cache 30\n}\n" }, undefined],
])("withholds the configuration of %s, %j: %s", (name, values, withheld) => {
  const { cluster, text } = adopt({ "aws_eks_addon.a": addon(name, { configuration_values: JSON.stringify(values) }) });
  expect(cluster.spec.adopted.addons[name].withheld).toBe(withheld ?? false);
  expect(text).not.toContain("hunter2");
});
