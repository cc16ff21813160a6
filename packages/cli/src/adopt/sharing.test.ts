import { describe, expect, it, vi } from "vitest";
import { adoptCluster } from "./adopt-cluster.ts";
import { forgettingOf } from "./hand-over/forgetting.ts";
import { handOverOf } from "./hand-over/index.ts";
import { chooseCluster, readState } from "./read-state.ts";
import { ARN, addon, eksCluster, nodeGroup, role, SMALL, SUBNETS, shownState, stateFile } from "./testing/state.ts";

const CLUSTER = "module.eks.aws_eks_cluster.this[0]";
const GROUP = 'module.eks.module.group["web"].aws_eks_node_group.this[0]';
const KEY = "arn:aws:kms:eu-west-1:111122223333:key/11111111-1111-1111-1111-111111111111";
const launching = { launch_template: [{ id: "lt-0000000a", version: "3" }] };
const entry = { id: "e", cluster_name: "prod", principal_arn: `${ARN}:role/nodes`, type: "EC2_LINUX" };

function adopt(edits, { source = "state", write = stateFile, inCluster, allowSensitive } = {}) {
  const items = readState(Buffer.from(write({ ...SMALL, ...edits })), "state");
  const adopted = adoptCluster(
    { source, cluster: chooseCluster(items, "state", {}), items, stacks: [], inCluster },
    { allowSensitive },
  );
  const { files, steps } = handOverOf(adopted, undefined);
  const needed = files.get("hand-over/still-needed.txt").trim().split("\n");
  return { ...adopted.cluster.spec.adopted, needed, steps, files, notes: [...adopted.ledger.notes].join("\n") };
}

describe("what an adopted group shares", () => {
  it.each(["before", "after"])("stays its owner's if a group that is not understood comes %s it", (order) => {
    const groups = [
      ["aws_eks_node_group.a", nodeGroup("web", launching)],
      ["aws_eks_node_group.b", nodeGroup("failed", { ...launching, status: "CREATE_FAILED" })],
    ];
    const { nodeGroups } = adopt({
      [GROUP]: undefined,
      ...Object.fromEntries(order === "after" ? groups : groups.toReversed()),
      "aws_launch_template.a": { id: "lt-0000000a" },
      "aws_eks_access_entry.nodes": entry,
    });
    expect(Object.keys(nodeGroups)).toEqual(["web"]);
    expect(nodeGroups.web.holds).toEqual({});
  });

  it.each(["state", "aws"])("keeps the access entry until the last group of its role goes, from %s", (source) => {
    const { nodeGroups, notes } = adopt(
      {
        "aws_autoscaling_group.batch": {
          ...{ id: "batch", name: "batch", min_size: 1, max_size: 1, desired_capacity: 1, ...launching },
          ...{ vpc_zone_identifier: SUBNETS, tags: { "kubernetes.io/cluster/prod": "owned" } },
        },
        "aws_launch_template.a": {
          ...{ id: "lt-0000000a", instance_type: "m5.large", image_id: "ami-0000000a" },
          iam_instance_profile: [{ name: "nodes" }],
        },
        "aws_iam_instance_profile.nodes": { id: "nodes", name: "nodes", role: "nodes" },
        "aws_eks_access_entry.nodes": entry,
      },
      { source },
    );
    for (const name of ["web", "batch"]) expect(nodeGroups[name].holds.aws_eks_access_entry).toHaveLength(1);
    expect(notes).toContain("Move the self-managed group first");
  });

  it("holds an instance profile and a launch template that have the name of its role, unless an instance uses one", () => {
    const policy = "arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy";
    const edits = {
      [GROUP]: nodeGroup("web", launching),
      "aws_launch_template.a": { id: "lt-0000000a", name: "nodes" },
      "aws_iam_instance_profile.nodes": { id: "nodes", name: "nodes", role: "nodes" },
      "aws_iam_role_policy_attachment.nodes": { id: "a", role: "nodes", policy_arn: policy },
    };
    expect(adopt(edits).nodeGroups.web.holds).toEqual({
      aws_launch_template: ["lt-0000000a"],
      aws_iam_role: ["nodes"],
      aws_iam_instance_profile: ["nodes"],
      aws_iam_role_policy_attachment: [`nodes/${policy}`],
    });
    const bastion = { "aws_instance.bastion": { id: "i-1", iam_instance_profile: "nodes" } };
    const { holds } = adopt({ ...edits, ...bastion }).nodeGroups.web;
    expect([holds.aws_iam_role, holds.aws_iam_instance_profile]).toEqual([undefined, undefined]);
  });

  it("leaves the cluster's key with its owner if something uses it by its alias", () => {
    const edits = {
      [CLUSTER]: eksCluster("prod", { encryption_config: [{ provider: [{ key_arn: KEY }] }] }),
      "aws_kms_key.a": { id: "key", arn: KEY },
      "aws_kms_alias.a": { id: "alias/prod", target_key_id: "key" },
    };
    expect(adopt(edits).cluster.holds.aws_kms_key).toEqual(["key"]);
    const bucket = { "aws_s3_object.a": { id: "a", kms_key_id: "alias/prod" } };
    expect(adopt({ ...edits, ...bucket }).cluster.holds.aws_kms_key).toBeUndefined();
  });
});

describe("the hand-over of a NodePool", () => {
  const nodeClassRef = { group: "karpenter.k8s.aws", kind: "EC2NodeClass", name: "default" };
  const inCluster = {
    nodePools: [{ name: "default", spec: { template: { spec: { nodeClassRef, requirements: [] } } } }],
    nodeClasses: [
      {
        name: "default",
        spec: { role: "old", amiSelectorTerms: [{ alias: "al2023@latest" }], userData: "#!/bin/bash\necho SECRET" },
      },
    ],
    controllers: [],
    awsAuth: {},
  };

  it("keeps each tool from deleting it, and says that the spec has its user data", () => {
    const { steps, notes } = adopt({}, { inCluster, allowSensitive: true });
    const { summary, commands } = steps.find(({ action }) => action === "release-objects");
    expect(commands[0]).toMatch(/nodepool\/default ec2nodeclass\/default helm\.sh.* argocd\..* kustomize\.toolkit\./);
    expect(summary).toContain("`helm uninstall` deletes them");
    expect(notes).toContain("The spec has the user data of EC2NodeClass default");
  });

  it("leaves it with its owner unless the spec may have its user data", () => {
    const { nodePools, notes, files } = adopt({}, { inCluster });
    expect(Object.keys(nodePools ?? {})).toEqual([]);
    expect(notes).toMatch(/NodePool default stays with its owner.*--allow-sensitive/);
    expect([...files.values()].join()).not.toContain("SECRET");
  });
});

describe("what adoption tells", () => {
  it("lists all that the cluster refers to as still needed, and nothing else", () => {
    const { needed } = adopt({
      [GROUP]: nodeGroup("web", launching),
      "aws_launch_template.a": { id: "lt-0000000a", block_device_mappings: [{ ebs: [{ kms_key_id: KEY }] }] },
      "aws_kms_key.disks": { id: "key", arn: KEY },
      "aws_vpc_endpoint.ecr": { id: "vpce-1", security_group_ids: ["sg-00000001"] },
      "aws_security_group.endpoints": { id: "sg-00000001" },
      "aws_security_group_rule.https": { id: "rule", security_group_id: "sg-00000001" },
      "aws_eks_pod_identity_association.api": { id: "a", cluster_name: "prod", role_arn: `${ARN}:role/api` },
      "aws_iam_role.api": role("api"),
      "aws_iam_role_policy_attachment.api": { id: "b", role: "api", policy_arn: `${ARN}:policy/api` },
      "aws_iam_policy.api": { id: `${ARN}:policy/api` },
      "aws_iam_role.other": role("other"),
      "aws_s3_bucket.logs": { id: "prod" },
    });
    expect(needed.filter((address) => !address.startsWith("aws_subnet.")).sort()).toEqual(
      [
        "aws_kms_key.disks",
        "aws_vpc_endpoint.ecr",
        "aws_security_group.endpoints",
        "aws_security_group_rule.https",
        "aws_eks_pod_identity_association.api",
        "aws_iam_role.api",
        "aws_iam_role_policy_attachment.api",
        "aws_iam_policy.api",
      ].sort(),
    );
  });

  it("says that a successor lacks the old nodes' security group and schedules", () => {
    const { nodeGroups } = adopt({
      [GROUP]: nodeGroup("web", { ...launching, resources: [{ autoscaling_groups: [{ name: "eks-web" }] }] }),
      "aws_launch_template.a": { id: "lt-0000000a", vpc_security_group_ids: ["sg-0000000e", "sg-00000001"] },
      "aws_security_group.nodes": { id: "sg-00000001", tags: { "kubernetes.io/cluster/prod": "owned" } },
      "aws_autoscaling_schedule.night": { id: "night", autoscaling_group_name: "eks-web" },
    });
    expect(nodeGroups.web.uncarried).toEqual(["scheduled actions", "security group sg-00000001"]);
  });

  it("names a tag whose value the first deploy changes", () => {
    const { notes } = adopt({
      [CLUSTER]: eksCluster("prod", { tags: { team: "a", env: "prod" } }),
      "aws_eks_addon.dns": addon("coredns", { tags: { team: "b", env: "prod" } }),
    });
    expect(notes).toContain("gives aws_eks_addon.dns the spec's value for the tag team, in place of its own");
  });

  it("says why the spec of a cluster with no route out lacks internet: false", () => {
    const routes = SUBNETS.map((subnet_id, index) => [
      `aws_route_table_association.a[${index}]`,
      { id: `a${index}`, subnet_id, route_table_id: "rtb-1" },
    ]);
    const closed = { ...Object.fromEntries(routes), "aws_route_table.a": { id: "rtb-1", route: [] } };
    const vpc_config = [{ ...eksCluster().vpc_config[0], endpoint_private_access: false }];
    expect(adopt(closed).notes).not.toContain("internet");
    expect(adopt({ ...closed, [CLUSTER]: eksCluster("prod", { vpc_config }) }).notes).toMatch(
      /lacks `network.internet: false`.*controlPlane.endpoint.private.*needs-internet/,
    );
  });

  it("looks at no resource of an unrelated module to tell what the old root forgets", () => {
    const items = readState(Buffer.from(stateFile({ ...SMALL, "module.app.aws_iam_role.a": role("app") })), "state");
    const { ledger } = adoptCluster({ source: "state", cluster: chooseCluster(items, "state", {}), items, stacks: [] });
    const modules = Object.assign(["module.app"], { slice: vi.fn(), map: vi.fn() });
    items.at(-1).facts.address.modules = modules;
    expect(forgettingOf(ledger).blocks).toEqual(["module.eks"]);
    expect([modules.slice.mock.calls, modules.map.mock.calls]).toEqual([[], []]);
    expect(ledger.all("aws_iam_role")).toBe(ledger.all("aws_iam_role"));
  });
});

describe.each([stateFile, shownState])("a sensitive value, with %o", (write) => {
  const vpc_config = [{ ...eksCluster().vpc_config[0], public_access_cidrs: ["203.0.113.0/24"] }];
  const oidc = [{ identity_provider_config_name: "sso", issuer_url: "https://sso.example.com", client_id: "hidden" }];
  const selfManaged = {
    ...{ id: "batch", name: "batch", min_size: 1, max_size: 1, desired_capacity: 1, ...launching },
    ...{ vpc_zone_identifier: SUBNETS, tags: { "kubernetes.io/cluster/prod": "owned" } },
  };
  const template = { id: "lt-0000000a", instance_type: "m5.large", image_id: "ami-0000000a" };

  it.each([
    ["labels", GROUP, nodeGroup("web", { labels: { a: "hidden" } }), "hidden"],
    ["vpc_config", CLUSTER, eksCluster("prod", { vpc_config }), "203.0.113.0"],
    ["oidc", "aws_eks_identity_provider_config.a", { id: "sso", cluster_name: "prod", oidc }, "hidden"],
    ["cidr_block", "aws_subnet.a", { ...SMALL["aws_subnet.a"], cidr_block: "10.9.0.0/20" }, "10.9.0.0"],
    ["key_name", "aws_launch_template.a", { ...template, key_name: "hidden" }, "hidden"],
    ["user_data", "aws_launch_template.a", { ...template, user_data: btoa("--node-labels=a=hidden") }, "hidden"],
  ])("in %s of %s is written only if the user allows it", (attribute, address, values, secret) => {
    const group = address === "aws_launch_template.a" && { "aws_autoscaling_group.batch": selfManaged };
    const edits = { ...group, [address]: [values, [[attribute]]] };
    expect(() => adopt(edits, { write })).toThrow(`${attribute} of ${address}`);
    expect(() => adopt(edits, { write })).not.toThrow(secret);
    const { files, notes } = adopt(edits, { write, allowSensitive: true });
    expect(files.get("keelson.yaml")).toContain(secret);
    expect(notes).toContain(`${attribute} of ${address} as sensitive`);
  });

  it("that is empty, or that the spec does not need, stops nothing", () => {
    const edits = {
      [GROUP]: [nodeGroup("web", { labels: {} }), [["labels"]]],
      "module.eks.aws_iam_role.this[0]": [{ ...role("prod-cluster"), description: "hidden" }, [["description"]]],
      "aws_db_instance.a": [{ id: "db", password: "prod" }, [["password"]]],
    };
    expect([...adopt(edits, { write }).files.values()].join()).not.toContain("hidden");
  });
});
