import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { multipart } from "../../packages/cli/src/adopt/testing/user-data.ts";
import type { AwsLab } from "../lab/aws/index.ts";
import { createCluster, createForKarpenter, createRole, createVpc, roleArn, tagList } from "./bare-calls.ts";
import { type StackResource, startCloudFormation } from "./cloudformation-stand-in.ts";
import { commandsOf, HOME, type OldCluster } from "./old-cluster.ts";

const NAME = "harbour";
const OF_EKSCTL = { "alpha.eksctl.io/cluster-name": NAME };
const labelsOf = (group: string) => ({ ...OF_EKSCTL, "alpha.eksctl.io/nodegroup-name": group });

const NODE_CONFIG = `apiVersion: node.eks.aws/v1alpha1
kind: NodeConfig
spec:
  kubelet:
    config: { maxPods: 29 }
    flags:
    - --node-labels=alpha.eksctl.io/cluster-name=${NAME},alpha.eksctl.io/nodegroup-name=batch
`;

/** The resources that eksctl makes, in the stacks in which it makes them. eksctl itself is not run. */
export async function madeByEksctl(aws: AwsLab): Promise<OldCluster> {
  const call = aws.in(HOME);
  const stacks = await startCloudFormation(aws.env.AWS_ENDPOINT_URL ?? "", OF_EKSCTL);
  const made = (type: string, id: string, service: string, action: string, params: object): StackResource => ({
    type: `AWS::${type}`,
    id,
    remove: () => call(service, action, params),
  });
  const ofRole = (RoleName: string) => made("IAM::Role", RoleName, "iam", "DeleteRole", { RoleName });
  async function role(...[RoleName, ...rest]: [string, string | object, ...string[]]): Promise<StackResource> {
    await createRole(call, RoleName, ...rest);
    return ofRole(RoleName);
  }
  const vpc = await createVpc(call, NAME);
  async function securityGroup(name: string): Promise<StackResource> {
    const params = { GroupName: `eksctl-${NAME}-${name}`, Description: name, VpcId: vpc.id };
    const { GroupId } = await call<{ GroupId: string }>("ec2", "CreateSecurityGroup", params);
    return made("EC2::SecurityGroup", GroupId, "ec2", "DeleteSecurityGroup", { GroupId });
  }
  async function template(name: string, data: object): Promise<StackResource> {
    const BlockDeviceMappings = [
      { DeviceName: "/dev/xvda", Ebs: { VolumeSize: 80, VolumeType: "gp3", Iops: 3000, Throughput: 125 } },
    ];
    const LaunchTemplateData = {
      BlockDeviceMappings,
      MetadataOptions: { HttpPutResponseHopLimit: 2, HttpTokens: "required" },
      ...data,
    };
    type Answer = { LaunchTemplate: { LaunchTemplateId: string } };
    const { LaunchTemplate } = await call<Answer>("ec2", "CreateLaunchTemplate", {
      LaunchTemplateName: name,
      LaunchTemplateData,
    });
    const { LaunchTemplateId } = LaunchTemplate;
    return made("EC2::LaunchTemplate", LaunchTemplateId, "ec2", "DeleteLaunchTemplate", { LaunchTemplateId });
  }

  const ServiceRole = await role(`eksctl-${NAME}-cluster-ServiceRole-X1`, "eks", "AmazonEKSClusterPolicy");
  const [ControlPlaneSecurityGroup, shared] = [await securityGroup("ControlPlane"), await securityGroup("SharedNode")];
  const cluster = await createCluster(call, NAME, {
    roleArn: roleArn(ServiceRole.id),
    resourcesVpcConfig: {
      subnetIds: [...vpc.public, ...vpc.private],
      securityGroupIds: [ControlPlaneSecurityGroup.id],
    },
    kubernetesNetworkConfig: { serviceIpv4Cidr: "10.100.0.0/16" },
    tags: { ...OF_EKSCTL, Name: `eksctl-${NAME}-cluster/ControlPlane` },
  });
  const primary = cluster.resourcesVpcConfig.clusterSecurityGroupId;
  for (const [GroupId, peer] of [
    [shared.id, primary],
    [primary, shared.id],
  ])
    await call("ec2", "AuthorizeSecurityGroupIngress", {
      GroupId,
      IpPermissions: [{ IpProtocol: "-1", UserIdGroupPairs: [{ GroupId: peer }] }],
    });
  stacks.create(`eksctl-${NAME}-cluster`, {
    VPC: made("EC2::VPC", vpc.id, "ec2", "DeleteVpc", { VpcId: vpc.id }),
    ServiceRole,
    ControlPlaneSecurityGroup,
    ClusterSharedNodeSecurityGroup: shared,
    ControlPlane: made("EKS::Cluster", NAME, "eks", "DeleteCluster", { clusterName: NAME }),
  });

  const NodeInstanceRole = await role(
    `eksctl-${NAME}-nodegroup-web-NodeInstanceRole-X2`,
    "ec2",
    "AmazonEKSWorkerNodePolicy",
  );
  const LaunchTemplate = await template(`eksctl-${NAME}-nodegroup-web`, { SecurityGroupIds: [primary] });
  const web = { clusterName: NAME, nodegroupName: "web" };
  await call("eks", "CreateNodegroup", {
    ...web,
    nodeRole: roleArn(NodeInstanceRole.id),
    subnets: vpc.public,
    instanceTypes: ["m5.large"],
    launchTemplate: { id: LaunchTemplate.id },
    labels: labelsOf("web"),
    tags: { ...labelsOf("web"), "alpha.eksctl.io/nodegroup-type": "managed" },
  });
  const ManagedNodeGroup = made("EKS::Nodegroup", `${NAME}/web`, "eks", "DeleteNodegroup", web);
  stacks.create(`eksctl-${NAME}-nodegroup-web`, { NodeInstanceRole, LaunchTemplate, ManagedNodeGroup });

  const batchRole = await role(
    `eksctl-${NAME}-nodegroup-batch-NodeInstanceRole-X3`,
    "ec2",
    "AmazonEKSWorkerNodePolicy",
  );
  const [InstanceProfileName, AutoScalingGroupName] = [
    `eksctl-${NAME}-batch-Profile-X4`,
    `eksctl-${NAME}-nodegroup-batch-NodeGroup-X5`,
  ];
  await call("iam", "CreateInstanceProfile", { InstanceProfileName });
  await call("iam", "AddRoleToInstanceProfile", { InstanceProfileName, RoleName: batchRole.id });
  await call("eks", "CreateAccessEntry", { clusterName: NAME, principalArn: roleArn(batchRole.id), type: "EC2_LINUX" });
  const { ImageId } = await call<{ ImageId: string }>("ec2", "RegisterImage", { Name: NAME });
  const batchTemplate = await template(`eksctl-${NAME}-nodegroup-batch`, {
    ImageId,
    InstanceType: "m5.large",
    IamInstanceProfile: { Name: InstanceProfileName },
    NetworkInterfaces: [{ DeviceIndex: 0, Groups: [shared.id] }],
    UserData: btoa(multipart(NODE_CONFIG)),
  });
  await call("autoscaling", "CreateAutoScalingGroup", {
    ...{ AutoScalingGroupName, MinSize: 1, MaxSize: 1, DesiredCapacity: 1, VPCZoneIdentifier: vpc.private.join() },
    MixedInstancesPolicy: {
      LaunchTemplate: {
        LaunchTemplateSpecification: { LaunchTemplateId: batchTemplate.id, Version: "1" },
        Overrides: [{ InstanceType: "m5.large" }, { InstanceType: "m7i.large" }],
      },
      InstancesDistribution: { OnDemandBaseCapacity: 0, OnDemandPercentageAboveBaseCapacity: 0 },
    },
    Tags: tagList({ ...labelsOf("batch"), [`kubernetes.io/cluster/${NAME}`]: "owned" }).map((tag) => ({
      ...tag,
      PropagateAtLaunch: true,
    })),
  });
  stacks.create(`eksctl-${NAME}-nodegroup-batch`, {
    NodeInstanceRole: batchRole,
    NodeInstanceProfile: made("IAM::InstanceProfile", InstanceProfileName, "iam", "DeleteInstanceProfile", {
      InstanceProfileName,
    }),
    NodeGroupLaunchTemplate: batchTemplate,
    NodeGroup: made("AutoScaling::AutoScalingGroup", AutoScalingGroupName, "autoscaling", "DeleteAutoScalingGroup", {
      AutoScalingGroupName,
      ForceDelete: true,
    }),
  });

  const { issuer } = cluster.identity.oidc;
  const provider = {
    Url: issuer,
    ClientIDList: ["sts.amazonaws.com"],
    ThumbprintList: ["a".repeat(40)],
    Tags: tagList(OF_EKSCTL),
  };
  const { OpenIDConnectProviderArn: Federated } = await call<Record<string, string>>(
    "iam",
    "CreateOpenIDConnectProvider",
    provider,
  );
  const irsa = (account: string) => ({
    Action: "sts:AssumeRoleWithWebIdentity",
    Principal: { Federated },
    Condition: { StringEquals: { [`${issuer.replace("https://", "")}:sub`]: `system:serviceaccount:${account}` } },
  });
  const Role1 = await role(
    `eksctl-${NAME}-addon-vpc-cni-Role1-X6`,
    irsa("kube-system:aws-node"),
    "AmazonEKS_CNI_Policy",
  );
  await call("eks", "CreateAddon", {
    clusterName: NAME,
    addonName: "vpc-cni",
    serviceAccountRoleArn: roleArn(Role1.id),
  });
  stacks.create(`eksctl-${NAME}-addon-vpc-cni`, { Role1 });
  stacks.create(`eksctl-${NAME}-addon-iamserviceaccount-shop-api`, { Role1: await role("shop-api", irsa("shop:api")) });
  const { QueueUrl, nodeRole, policyArn } = await createForKarpenter(call, NAME);
  stacks.create(`eksctl-${NAME}-karpenter`, {
    KarpenterNodeRole: ofRole(nodeRole),
    KarpenterInterruptionQueue: made("SQS::Queue", QueueUrl, "sqs", "DeleteQueue", { QueueUrl }),
    Role1: await role(`eksctl-${NAME}-iamservice-role`, irsa("karpenter:karpenter"), policyArn),
  });

  const stackOf = (command: string) => /--stack-name (\S+)/.exec(command)?.[1] ?? "";
  return {
    name: NAME,
    source: ["--cluster", NAME, "--region", HOME.region],
    env: { ...aws.env, AWS_ENDPOINT_URL: stacks.url },
    karpenterNodeRole: nodeRole,
    group: { name: "web", labels: labelsOf("web"), role: NodeInstanceRole.id },
    // The lab has no AWS CLI, so each command is read for its stack and its file.
    async letGo(adoption) {
      for (const command of commandsOf(adoption, "retain")) {
        const file = /file:\/\/([\w./-]+)/.exec(command)?.[1] ?? "";
        stacks.update(stackOf(command), JSON.parse(readFileSync(join(adoption.folder, file), "utf8")));
      }
      const released = commandsOf(adoption, "let-go").map(stackOf);
      expect(released.at(-1)).toBe(`eksctl-${NAME}-cluster`);
      for (const name of released) await stacks.delete(name);
    },
    async destroyOld() {
      expect(stacks.names()).toEqual([`eksctl-${NAME}-addon-iamserviceaccount-shop-api`]);
      for (const name of stacks.names()) await stacks.delete(name);
      return ["role/shop-api"];
    },
    stop: stacks.stop,
  };
}
