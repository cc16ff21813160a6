import { describe, expect, it } from "vitest";
import { parseCluster } from "../../parse.ts";
import { specWith } from "../../testing/cluster.ts";

const SIZE = { min: 1, max: 2 };
const BASE = specWith({
  gitops: { repoUrl: "https://git.example.com/clusters.git" },
  tenants: { shop: { quota: { pods: 10 } } },
  addons: { "aws-ebs-csi-driver": {} },
  controllers: { karpenter: {} },
  serviceAccounts: { "tools/backup": { mode: "irsa" } },
  fargateProfiles: { jobs: {} },
  nodeGroups: {
    owned: { instanceTypes: ["m7i.large"], size: SIZE, tenant: "shop" },
    self: { managed: false, instanceTypes: ["m7i.large", "m6i.large"], size: SIZE, tenant: "shop" },
    theirs: { external: true, instanceTypes: ["m7i.large"] },
  },
  nodePools: { open: {}, paid: { tenant: "shop" }, each: { perTenant: true, nodePoolPerTenant: true } },
});

/** What is said of a patch on one thing, such as `nodeGroups.system`, or on the cluster. */
function findingsOn(thing, patch) {
  const spec = structuredClone(BASE);
  const [section, name] = thing.split(".");
  (name ? spec[section][name] : spec).patch = patch;
  return parseCluster(spec)
    .findings.filter(({ severity, code }) => severity === "error" || code.includes("patch"))
    .map(({ code, path, message, fix }) => `${code} at ${path.replace(/^.*?patch\./, "")}: ${message}. ${fix}`);
}

const nested = (path, value) => path.split(" ").reduceRight((inner, key) => ({ [key]: inner }), value);
const TENANT = "keelson.dev/tenant";

describe("a patch of what its thing does not make", () => {
  it.each([
    ["nodeGroups.system", "aws_autoscaling_group", /makes aws_eks_node_group, aws_iam_role, .*nodeGroups.self.patch/],
    ["nodeGroups.system", "aws_launch_templat", /Did you mean "aws_launch_template"/],
    ["nodeGroups.theirs", "aws_launch_template", /it makes nothing/],
    ["nodePools.open", "Ec2NodeClass", /makes EC2NodeClass, NodePool. Did you mean "EC2NodeClass"/],
    ["nodePools.open", "NodePool/other", /makes NodePool\/open/],
    ["cluster", "aws_subnet.none", /makes aws_subnet.dev_subnet_/],
    ["cluster", "constructor", /the cluster itself makes no "constructor"/],
  ])("on %s, %s lists what it does make", (thing, key, words) => {
    const findings = findingsOn(thing, { [key]: {} });
    expect(findings).toEqual([expect.stringContaining(`patch-matches-nothing at ${key}: `)]);
    expect(findings[0]).toMatch(words);
  });
});

describe("a patch that the provider or Kubernetes would refuse", () => {
  it.each([
    ["aws_launch_template monitorng", {}, 'Did you mean "monitoring"'],
    ["aws_launch_template ebsOptimized", true, 'Did you mean "ebs_optimized"'],
    ["aws_launch_template monitoring on", true, "Use one of enabled"],
    ["aws_launch_template latest_version", 1, "no attribute"],
    ["aws_launch_template constructor", null, "no attribute"],
    ["aws_launch_template monitoring", true, "one block"],
    ["aws_launch_template monitoring enabled", "sure", "true or false"],
    ["aws_launch_template cpu_options core_count", "two", "a number"],
    ["aws_launch_template description", { $: "ref", address: "var", attribute: "x" }, "takes text"],
    ["aws_launch_template tags $", "ref", "no key named $"],
    ["aws_launch_template tag_specifications", { tags: { a: "b" } }, "Write a list"],
    ["aws_launch_template count", 0, "Terraform's own"],
    ["aws_launch_template lifecycle", { prevent_destroy: false }, "Terraform's own"],
    ["aws_eks_node_group scaling_config", null, "requires scaling_config"],
  ])("is refused at %s", (path, value, words) => {
    const findings = findingsOn("nodeGroups.system", nested(path, value));
    expect(findings).toEqual([expect.stringContaining(`invalid-patch at ${path.replaceAll(" ", ".")}: `)]);
    expect(findings[0]).toContain(words);
  });

  it.each([
    ["EC2NodeClass detailedMonitoring", true, "put it under `spec`"],
    ["EC2NodeClass spec blockDeviceMappings", {}, "takes a list"],
    ["EC2NodeClass metadata labels a", "no spaces", "its value must be"],
    ["NodePool spec limits cpu", "lots", "must be a quantity"],
    ["EC2NodeClass spec detailedMonitring", true, 'Did you mean "detailedMonitoring"'],
    ["NodePool spec weight", 101, "from 1 to 100"],
    ["EC2NodeClass spec metadataOptions httpProtocolIPv6", "on", "one of enabled, disabled"],
    ["NodePool spec limits cpu", [1], "must be text"],
  ])("is refused at %s", (path, value, words) => {
    const findings = findingsOn("nodePools.open", nested(path, value));
    expect(findings).toEqual([expect.stringContaining(`invalid-patch at ${path.replaceAll(" ", ".")}: `)]);
    expect(findings[0]).toContain(words);
  });

  it("is reported once, on its line in the file that has it", () => {
    const base = "patch:\n  aws_subnet:\n    tags: { a: b }\n    map_public_ip: true\n";
    const { findings } = parseCluster({ ...specWith(), extends: "base.yaml" }, { readFile: () => base });
    expect(findings).toMatchObject([{ code: "invalid-patch", file: "base.yaml", line: 4 }]);
  });
});

describe("no patch may change", () => {
  const otherTemplate = [{ launch_template_specification: { launch_template_name: "mine" } }];
  it.each([
    ["cluster", "aws_eks_cluster name", "other"],
    ["cluster", "aws_eks_cluster version", "1.37"],
    ["cluster", "aws_eks_cluster deletion_protection", true],
    ["cluster", "aws_eks_cluster region", "us-east-1"],
    ["cluster", "aws_eks_cluster kubernetes_network_config", null],
    ["cluster", "aws_vpc cidr_block", "10.9.0.0/16"],
    ["cluster", "aws_vpc tags", null],
    ["cluster", "aws_subnet tags Name", "mine"],
    ["cluster", "aws_nat_gateway allocation_id", "eipalloc-1"],
    ["cluster", "aws_iam_role path", "/mine/"],
    ["cluster", "terraform_data input", "x"],
    ["cluster", "data.aws_caller_identity id", "x"],
    ["cluster", "ValidatingAdmissionPolicy spec failurePolicy", "Ignore"],
    ["cluster", "ClusterRole rules", []],
    ["cluster", "ConfigMap data name", "other"],
    ["cluster", `Namespace metadata labels ${TENANT}`, "shop"],
    ["cluster", "Application spec source path", "elsewhere"],
    ["cluster", "Application metadata finalizers", ["resources-finalizer.argocd.argoproj.io"]],
    ["cluster", "Application spec syncPolicy", null],
    ["access.platform", "aws_eks_access_entry principal_arn", "arn:aws:iam::111122223333:role/x"],
    ["controllers.karpenter", "Application spec source helm", null],
    ["fargateProfiles.jobs", "aws_eks_fargate_profile selector", [{ namespace: "*" }]],
    ["serviceAccounts.tools/backup", "ServiceAccount metadata annotations eks.amazonaws.com/role-arn", null],
    ["nodeGroups.system", `aws_eks_node_group labels ${TENANT}`, "shop"],
    ["nodeGroups.system", "aws_eks_node_group taint", [{ key: TENANT, effect: "NO_SCHEDULE" }]],
    ["nodeGroups.system", "aws_eks_node_group labels", null],
    ["nodeGroups.system", "aws_launch_template vpc_security_group_ids", ["sg-0123456789abcdef0"]],
    ["nodeGroups.system", "aws_launch_template tag_specifications", []],
    ["nodeGroups.system", "aws_launch_template user_data", "ZWNobw=="],
    ["nodeGroups.owned", "aws_eks_node_group labels mine", "yes"],
    ["nodeGroups.owned", "aws_eks_node_group taint", []],
    ["nodeGroups.owned", "aws_eks_node_group taint effect", "PREFER_NO_SCHEDULE"],
    ["nodeGroups.owned", "aws_launch_template image_id", "ami-0123456789abcdef0"],
    ["nodeGroups.self", "aws_launch_template user_data", null],
    ["nodeGroups.self", "aws_autoscaling_group mixed_instances_policy launch_template override", otherTemplate],
    ["nodeGroups.self", "aws_autoscaling_group initial_lifecycle_hook", []],
    ["nodeGroups.self", "aws_autoscaling_group tag", []],
    ["nodePools.open", `NodePool spec template metadata labels ${TENANT}`, "shop"],
    ["nodePools.open", "NodePool spec template spec requirements", [{ key: TENANT, operator: "Exists" }]],
    ["nodePools.open", "NodePool metadata name", "other"],
    ["nodePools.open", "NodePool metadata annotations argocd.argoproj.io/sync-options", null],
    ["nodePools.open", "NodePool metadata", null],
    ["nodePools.open", "EC2NodeClass spec role", "admin"],
    ["nodePools.paid", "NodePool spec template spec taints", []],
    ["nodePools.paid", "NodePool spec template", null],
    ["nodePools.paid", "EC2NodeClass spec userData", "#!/bin/sh"],
    ["nodePools.paid", "EC2NodeClass spec amiFamily", "Custom"],
    ["nodePools.each", "NodePool spec template spec startupTaints", [{ key: "a", effect: "NoSchedule" }]],
    ["nodePools.paid", "EC2NodeClass spec amiSelectorTerms", [{ alias: "bottlerocket@latest" }]],
    ["tenants.shop", "ResourceQuota spec scopes", ["Terminating"]],
    ["controllers.karpenter", `Application spec syncPolicy managedNamespaceMetadata labels ${TENANT}`, "shop"],
    ["nodePools.each", "NodePool spec limits cpu", 5],
    ["tenants.shop", "Namespace metadata labels keelson.dev/isolation", "shared"],
    ["tenants.shop", "Namespace metadata labels pod-security.kubernetes.io/enforce-version", "v1.0"],
    ["tenants.shop", "Namespace metadata labels", null],
    ["tenants.shop", "AppProject spec namespaceResourceBlacklist", []],
    ["tenants.shop", "AppProject spec clusterResourceWhitelist", [{ group: "*", kind: "*" }]],
  ])("on %s, %s", (thing, path, value) => {
    const codes = findingsOn(thing, nested(path, value)).map((finding) => finding.split(" ")[0]);
    expect([...new Set(codes)]).toEqual(["patch-not-allowed"]);
  });
});

describe("a patch may change", () => {
  it.each([
    ["cluster", "aws_eks_cluster access_config authentication_mode", "API_AND_CONFIG_MAP"],
    ["cluster", "aws_eks_cluster name", "dev"],
    ["cluster", "aws_subnet tags kubernetes.io/cluster/dev", "shared"],
    ["cluster", "Application metadata annotations notifications.argoproj.io/subscribe.slack", "ops"],
    ["addons.aws-ebs-csi-driver", "StorageClass reclaimPolicy", "Retain"],
    ["serviceAccounts.tools/backup", "aws_iam_role assume_role_policy", "{}"],
    ["nodeGroups.owned", "aws_launch_template monitoring enabled", true],
    ["nodeGroups.self", "aws_autoscaling_group max_instance_lifetime", 604800],
    ["nodePools.paid", "EC2NodeClass spec amiFamily", "AL2023"],
    ["tenants.shop", "Namespace metadata labels istio-injection", "enabled"],
    ["tenants.shop", "RoleBinding roleRef name", "edit"],
  ])("on %s, %s", (thing, path, value) => {
    expect(findingsOn(thing, nested(path, value))).toEqual([]);
  });

  it("what a field says too, with a warning that names the field", () => {
    expect(findingsOn("nodeGroups.system", nested("aws_eks_node_group labels mine", "yes"))).toEqual([
      expect.stringMatching(/^patch-hides-field at aws_eks_node_group.labels: .* Use `labels`/),
    ]);
  });
});

it("a team's file cannot patch, whatever the team is allowed", () => {
  const spec = specWith({ tenants: { shop: { selfService: { file: "shop.yaml", allow: ["userData", "ami"] } } } });
  const team = "apiVersion: keelson.dev/v1alpha1\nkind: TenantPools\nnodePools:\n  mine:\n    patch: {}\n";
  expect(parseCluster(spec, { readFile: () => team }).findings).toContainEqual(
    expect.objectContaining({ code: "patch-in-team-file", severity: "error", file: "shop.yaml", line: 5 }),
  );
});
