import { createCluster, createForKarpenter, createRole, createVpc, tagList } from "../adopt/bare-calls.ts";
import type { Call } from "../lab/aws/moto/moto.ts";
import { type Client, installCrds } from "../lab/kubernetes/index.ts";

const clusterName = "demo";

const BOOTSTRAP = `#!/bin/bash
/etc/eks/bootstrap.sh ${clusterName} --kubelet-extra-args '--node-labels=work=batch'
`;

async function createTemplate(call: Call, LaunchTemplateName: string, data: object): Promise<string> {
  const LaunchTemplateData = { MetadataOptions: { HttpTokens: "required" }, ...data };
  type Answer = { LaunchTemplate: { LaunchTemplateId: string } };
  const made = await call<Answer>("ec2", "CreateLaunchTemplate", { LaunchTemplateName, LaunchTemplateData });
  return made.LaunchTemplate.LaunchTemplateId;
}

async function createManagedGroup(call: Call, subnets: string[]): Promise<void> {
  await call("eks", "CreateNodegroup", {
    clusterName,
    nodegroupName: "web",
    nodeRole: await createRole(call, "old-web", "ec2", "AmazonEKSWorkerNodePolicy"),
    subnets,
    instanceTypes: ["m5.large"],
    launchTemplate: { id: await createTemplate(call, "old-web", {}) },
    scalingConfig: { minSize: 2, maxSize: 4, desiredSize: 3 },
    labels: { tier: "web" },
  });
}

async function createSelfManagedGroup(call: Call, VpcId: string, subnets: string[]): Promise<void> {
  const name = "old-batch";
  const principalArn = await createRole(call, name, "ec2", "AmazonEKSWorkerNodePolicy");
  await call("iam", "CreateInstanceProfile", { InstanceProfileName: name });
  await call("iam", "AddRoleToInstanceProfile", { InstanceProfileName: name, RoleName: name });
  await call("eks", "CreateAccessEntry", { clusterName, principalArn, type: "EC2_LINUX" });
  const { ImageId } = await call<{ ImageId: string }>("ec2", "RegisterImage", { Name: name });
  const { GroupId } = await call<{ GroupId: string }>("ec2", "CreateSecurityGroup", {
    GroupName: "nodes",
    Description: "Self-managed nodes",
    VpcId,
  });
  const LaunchTemplateId = await createTemplate(call, name, {
    ImageId,
    InstanceType: "m5.large",
    IamInstanceProfile: { Name: name },
    SecurityGroupIds: [GroupId],
    UserData: btoa(BOOTSTRAP),
  });
  const tags = { [`kubernetes.io/cluster/${clusterName}`]: "owned", "lab-refresh": "replace" };
  await call("autoscaling", "CreateAutoScalingGroup", {
    AutoScalingGroupName: "batch",
    MinSize: 3,
    MaxSize: 3,
    VPCZoneIdentifier: subnets.join(),
    LaunchTemplate: { LaunchTemplateId, Version: "1" },
    Tags: tagList(tags).map((tag) => ({ ...tag, PropagateAtLaunch: true })),
  });
}

/** No Karpenter runs, so the pool has no node. */
async function createNodePool(call: Call, admin: Client): Promise<void> {
  const { nodeRole: role } = await createForKarpenter(call, clusterName);
  await installCrds(admin, ["NodePool", "EC2NodeClass"]);
  const metadata = { name: "spare" };
  const discovered = [{ tags: { "karpenter.sh/discovery": clusterName } }];
  const terms = { subnetSelectorTerms: discovered, securityGroupSelectorTerms: discovered };
  const spec = { role, amiSelectorTerms: [{ alias: "al2023@latest" }], ...terms };
  await admin.create({ apiVersion: "karpenter.k8s.aws/v1", kind: "EC2NodeClass", metadata, spec });
  const nodeClassRef = { group: "karpenter.k8s.aws", kind: "EC2NodeClass", name: "spare" };
  const template = {
    metadata: { labels: { kept: "a", dropped: "b" } },
    spec: { nodeClassRef, requirements: [], taints: [{ key: "spare", effect: "NoSchedule" }] },
  };
  await admin.create({
    apiVersion: "karpenter.sh/v1",
    kind: "NodePool",
    metadata,
    spec: { template, limits: { cpu: "100" } },
  });
}

/**
 * A cluster made by bare calls. It has the NodePool `spare`, and three nodes each in the managed group `web` and the
 * self-managed group `batch`, which is of the family al2. What only one group has is named `old-web` or `old-batch`.
 */
export async function createRunningCluster(call: Call, admin: Client): Promise<void> {
  const vpc = await createVpc(call, clusterName);
  await createCluster(call, clusterName, {
    version: "1.35",
    roleArn: await createRole(call, "control-plane", "eks", "AmazonEKSClusterPolicy"),
    resourcesVpcConfig: { subnetIds: [...vpc.public, ...vpc.private], endpointPrivateAccess: true },
    kubernetesNetworkConfig: { serviceIpv4Cidr: "10.100.0.0/16" },
  });
  await createManagedGroup(call, vpc.private);
  await createSelfManagedGroup(call, vpc.id, vpc.private);
  await createNodePool(call, admin);
  for (const addonName of ["vpc-cni", "kube-proxy", "coredns"])
    await call("eks", "CreateAddon", { clusterName, addonName });
}
