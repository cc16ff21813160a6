import { describe, expect, it } from "vitest";
import { parseCluster } from "../../parse.ts";
import { overlay, specWith } from "../../testing/cluster.ts";
import { plan } from "../plan.ts";

const BASE = specWith({
  controlPlane: { encryption: true },
  tenants: { shop: { isolation: "shared", quota: { pods: 10 } } },
  nodeGroups: { web: { instanceTypes: ["m7i.large"], size: { min: 3, max: 6 } } },
  nodePools: { open: {} },
});

const nested = (path, value) => path.split(" ").reduceRight((inner, key) => ({ [key]: inner }), value);

function clusterOf(...edits) {
  const { cluster, findings } = parseCluster(edits.reduce(overlay, BASE));
  expect(findings.filter(({ severity }) => severity === "error")).toEqual([]);
  return cluster;
}

const verdicts = (from, to) =>
  plan(from, to).changes.map(({ impact, certain, widensAccess }) =>
    [impact, ...(certain ? [] : ["uncertain"]), ...(widensAccess ? ["widens"] : [])].join(" "),
  );

const WEB = "nodeGroups web patch";
const OPEN = "nodePools open patch";
const UNKNOWN = "disruptive uncertain";

describe("a new patch", () => {
  it.each([
    [`${WEB} aws_launch_template monitoring enabled`, true, "rolling"],
    [`${WEB} aws_launch_template ebs_optimized`, false, "rolling"],
    [`${WEB} aws_launch_template metadata_options http_tokens`, "optional", "rolling widens"],
    [`${WEB} aws_launch_template tags team`, "web", "rolling"],
    [`${WEB} aws_launch_template instance_type`, "t3.nano", UNKNOWN],
    [`${WEB} aws_launch_template cpu_options threads_per_core`, 1, UNKNOWN],
    [`${WEB} aws_launch_template instance_market_options market_type`, "spot", UNKNOWN],
    [`${WEB} aws_launch_template placement availability_zone`, "eu-west-1a", UNKNOWN],
    [`${WEB} aws_launch_template iam_instance_profile name`, "other", `${UNKNOWN} widens`],
    [`${OPEN} EC2NodeClass spec placementGroupSelector name`, "one-zone", UNKNOWN],
    [`${OPEN} NodePool spec limits cpu`, 0, UNKNOWN],
    [`${WEB} aws_eks_node_group tags team`, "web", "none"],
    [`${WEB} aws_eks_node_group labels team`, "web", "none"],
    [`${WEB} aws_eks_node_group scaling_config max_size`, 9, "none"],
    [`${WEB} aws_eks_node_group scaling_config min_size`, 0, UNKNOWN],
    [`${WEB} aws_eks_node_group capacity_type`, "SPOT", "disruptive"],
    [`${WEB} aws_eks_node_group force_update_version`, false, UNKNOWN],
    [`${WEB} aws_iam_role max_session_duration`, 7200, UNKNOWN],
    [`${WEB} aws_iam_role assume_role_policy`, "{}", `${UNKNOWN} widens`],
    [`${WEB} aws_launch_template block_device_mappings ebs volume_size`, 500, "rolling"],
    [`${WEB} aws_launch_template block_device_mappings ebs volume_size`, 4, UNKNOWN],
    [`${WEB} aws_launch_template metadata_options http_endpoint`, "disabled", UNKNOWN],
    [`${OPEN} EC2NodeClass spec blockDeviceMappings`, [{ deviceName: "/dev/xvdb" }], UNKNOWN],
    ["patch aws_subnet tags kubernetes.io/role/elb", "0", UNKNOWN],
    ["patch aws_vpc enable_dns_support", false, UNKNOWN],
    ["patch aws_kms_key is_enabled", false, UNKNOWN],
    ["patch aws_kms_key multi_region", true, "destructive"],
    ["patch aws_eks_cluster bootstrap_self_managed_addons", true, "none"],
    ["patch aws_eks_cluster vpc_config public_access_cidrs", ["192.0.2.0/24"], `${UNKNOWN} widens`],
    [`${OPEN} EC2NodeClass spec detailedMonitoring`, true, "rolling"],
    [`${OPEN} EC2NodeClass spec amiSelectorTerms`, [{ alias: "al2023@v20260801" }], "rolling"],
    [`${OPEN} EC2NodeClass spec subnetSelectorTerms`, [{ id: "subnet-1" }], UNKNOWN],
    [`${OPEN} NodePool spec weight`, 10, "none"],
    [`${OPEN} NodePool spec template spec expireAfter`, "24h", "rolling"],
    [`${OPEN} NodePool spec template spec requirements`, [], UNKNOWN],
    ["tenants shop patch Namespace metadata labels istio-injection", "enabled", UNKNOWN],
    ["tenants shop patch RoleBinding subjects", [{ kind: "Group", name: "all" }], `${UNKNOWN} widens`],
  ])("of %s is planned", (path, value, verdict) => {
    expect(verdicts(clusterOf(), clusterOf(nested(path, value)))).toEqual([verdict]);
  });

  it("of a field that only a newer Karpenter has is planned as unknown", () => {
    const newer = nested("controllers karpenter version", "1.99.0");
    const patched = clusterOf(newer, nested(`${OPEN} EC2NodeClass spec notYetInvented`, 1));
    expect(verdicts(clusterOf(newer), patched)).toEqual([UNKNOWN]);
  });

  it("that takes a new cluster is named as what cannot change", () => {
    const outpost = { control_plane_instance_type: "m5.large", outpost_arns: ["arn"] };
    const { findings } = plan(clusterOf(), clusterOf(nested("patch aws_eks_cluster outpost_config", outpost)));
    expect(findings).toMatchObject([{ code: "immutable-field", path: "patch" }]);
  });

  it("is named as the cause", () => {
    const [change] = plan(
      clusterOf(),
      clusterOf(nested(`${WEB} aws_launch_template monitoring enabled`, true)),
    ).changes;
    expect(change.reason).toContain("rolls node group web: its patched monitoring changes");
    expect(change.fields).toEqual(["nodeGroups.web.patch"]);
  });

  it("that removes a flag is a change, since the provider's default need not be false", () => {
    const spec = { ...BASE, patch: { aws_subnet: { map_public_ip_on_launch: null } } };
    expect(verdicts(clusterOf(), parseCluster(spec))).toEqual([`${UNKNOWN} widens`]);
  });
});

describe("a patch that is there already", () => {
  const unknown = nested(`${WEB} aws_iam_role max_session_duration`, 7200);

  it("is no change, and casts no doubt on another", () => {
    expect(verdicts(clusterOf(unknown), clusterOf(unknown))).toEqual([]);
    expect(verdicts(clusterOf(unknown), clusterOf(unknown, nested("nodeGroups web tags a", "b")))).toEqual(["rolling"]);
  });

  it("is as uncertain to remove as to add", () => {
    expect(verdicts(clusterOf(unknown), clusterOf())).toEqual([UNKNOWN]);
  });

  it("is uncertain to remove if it gave pods the local disks, and harmless if it was a limit", () => {
    const disks = nested(`${OPEN} EC2NodeClass spec instanceStorePolicy`, "RAID0");
    expect(verdicts(clusterOf(disks), clusterOf())).toEqual([UNKNOWN]);
    expect(verdicts(clusterOf(nested(`${OPEN} NodePool spec limits cpu`, 8)), clusterOf())).toEqual(["none"]);
  });

  it("gives way to the field that says the same with no change", () => {
    const patched = clusterOf(nested(`${WEB} aws_eks_node_group node_repair_config enabled`, true));
    expect(verdicts(patched, clusterOf(nested("nodeGroups web repair", true)))).toEqual([]);
  });

  it.each([
    [`${WEB} aws_eks_node_group force_update_version`, true, "nodeGroups web disk size"],
    [`${OPEN} NodePool spec disruption budgets`, [{ nodes: "100%" }], "nodePools open disk size"],
  ])("at %s makes each roll uncertain", (path, value, field) => {
    const pace = nested(path, value);
    expect(verdicts(clusterOf(pace), clusterOf(pace, nested(field, "99Gi")))).toEqual([UNKNOWN]);
  });
});

describe("an object of the cluster's own", () => {
  const one = (apiVersion, kind, fields = {}, namespace = undefined) => ({
    objects: [{ apiVersion, kind, metadata: { name: "mine", namespace }, ...fields }],
  });
  const AWS_AUTH = { name: "aws-auth", namespace: "kube-system" };
  const storageClass = (type) =>
    one("storage.k8s.io/v1", "StorageClass", { provisioner: "ebs.csi.aws.com", parameters: { type } });
  const roleRef = { kind: "ClusterRole", name: "view" };

  it.each([
    ["a new StorageClass", {}, storageClass("io2"), "none"],
    ["a changed one", storageClass("io2"), storageClass("st1"), UNKNOWN],
    ["a deleted one", storageClass("io2"), {}, UNKNOWN],
    ["a new binding", {}, one("rbac.authorization.k8s.io/v1", "ClusterRoleBinding", { roleRef }), "none widens"],
    ["aws-auth", {}, one("v1", "ConfigMap", { metadata: AWS_AUTH }), `${UNKNOWN} widens`],
    ["a new quota", {}, one("v1", "ResourceQuota", {}, "shop"), UNKNOWN],
    ["a new custom resource", {}, one("example.com/v1", "Widget"), UNKNOWN],
    ["a deleted namespace", one("v1", "Namespace"), {}, "destructive"],
  ])("is planned: %s", (_, before, after, verdict) => {
    expect(verdicts(clusterOf(before), clusterOf(after))).toEqual([verdict]);
  });

  it("is deleted by its group too, where there is no Argo CD", () => {
    const { steps } = plan(clusterOf(one("projectcalico.org/v3", "NetworkPolicy", {}, "shop")), clusterOf());
    expect(steps.at(-1).command).toContain("kubectl delete NetworkPolicy.projectcalico.org mine --namespace shop");
  });

  it.each([
    ["a tenant", { tenants: { mine: { isolation: "shared" } } }],
    ["a service account", { serviceAccounts: { "mine/backup": {} } }],
  ])("that passes to %s is taken over by its shard before its old Application prunes", (_, heir) => {
    const sharded = { gitops: { repoUrl: "https://git.example.com/c.git", shards: 2 } };
    const { steps } = plan(clusterOf(sharded, one("v1", "Namespace")), clusterOf(sharded, heir));
    expect(steps.slice(-3).map(({ summary }) => summary)).toEqual([
      "Sync tenants' namespaces and pools.",
      "Sync the cluster's objects.",
      expect.stringContaining("Do not approve their deletion"),
    ]);
  });

  it("is a change of its own, and harms nothing in a new cluster", () => {
    const { impact, changes } = plan(undefined, clusterOf(one("example.com/v1", "Widget", {}, "shop")));
    expect(impact).toBe("none");
    expect(changes).toContainEqual(
      expect.objectContaining({ kind: "object", name: "Widget/shop/mine", action: "create" }),
    );
  });
});
