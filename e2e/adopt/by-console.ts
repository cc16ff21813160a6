import { expect } from "vitest";
import { cloudConfig } from "../../packages/cli/src/adopt/testing/user-data.ts";
import { connectAws } from "../../packages/cli/src/aws/connect.ts";
import type { AwsLab } from "../lab/aws/index.ts";
import { createCluster, createForKarpenter, createRole, createVpc, tagList } from "./bare-calls.ts";
import { commandsOf, HOME, type OldCluster } from "./old-cluster.ts";

/** A self-managed group on a launch configuration, with user data that someone copied from eksctl. */
async function createLegacyGroup(aws: AwsLab, clusterName: string, subnets: string[]): Promise<void> {
  const call = aws.in(HOME);
  const name = `${clusterName}-legacy`;
  const principalArn = await createRole(call, name, "ec2", "AmazonEKSWorkerNodePolicy");
  await call("iam", "CreateInstanceProfile", { InstanceProfileName: name });
  await call("iam", "AddRoleToInstanceProfile", { InstanceProfileName: name, RoleName: name });
  await call("eks", "CreateAccessEntry", { clusterName, principalArn, type: "EC2_LINUX" });
  const { ImageId } = await call<{ ImageId: string }>("ec2", "RegisterImage", { Name: name });
  // The lab's own client would encode the user data again.
  const autoScaling = await connectAws(HOME, aws).autoScaling();
  await autoScaling.createLaunchConfiguration({
    ...{ LaunchConfigurationName: name, ImageId, InstanceType: "m5.large", IamInstanceProfile: name },
    UserData: cloudConfig().toString("base64"),
  });
  await call("autoscaling", "CreateAutoScalingGroup", {
    ...{ AutoScalingGroupName: name, LaunchConfigurationName: name, MinSize: 1, MaxSize: 1 },
    VPCZoneIdentifier: subnets.join(),
    Tags: tagList({ [`kubernetes.io/cluster/${clusterName}`]: "owned" }).map((tag) => ({
      ...tag,
      PropagateAtLaunch: true,
    })),
  });
}

/** A schedule and a load balancer, of which only the Auto Scaling group that EKS made tells. */
async function addToScalingGroup(aws: AwsLab, clusterName: string, nodegroupName: string, VpcId: string) {
  const call = aws.in(HOME);
  type Described = { nodegroup: { resources: { autoScalingGroups: { name: string }[] } } };
  const { nodegroup } = await call<Described>("eks", "DescribeNodegroup", { clusterName, nodegroupName });
  const targets = { Name: "web", Protocol: "HTTP", Port: 80, VpcId };
  const { TargetGroups } = await call<{ TargetGroups: { TargetGroupArn: string }[] }>(
    "elbv2",
    "CreateTargetGroup",
    targets,
  );
  const AutoScalingGroupName = nodegroup.resources.autoScalingGroups[0]?.name;
  const atNight = { ScheduledActionName: "night", Recurrence: "0 22 * * *", MinSize: 1 };
  await call("autoscaling", "PutScheduledUpdateGroupAction", { AutoScalingGroupName, ...atNight });
  await call("autoscaling", "AttachLoadBalancerTargetGroups", {
    AutoScalingGroupName,
    TargetGroupARNs: TargetGroups.map(({ TargetGroupArn }) => TargetGroupArn),
  });
}

/** Bare calls: groups with no launch template, and a cluster role that another cluster has too. */
export async function madeInConsole(aws: AwsLab): Promise<OldCluster> {
  const call = aws.in(HOME);
  const clusterName = "Meadow";
  const vpc = await createVpc(call, clusterName);
  const roleArn = await createRole(call, "AmazonEKSClusterRole", "eks", "AmazonEKSClusterPolicy");
  const resourcesVpcConfig = { subnetIds: [...vpc.public, ...vpc.private], endpointPrivateAccess: true };
  const settings = {
    roleArn,
    resourcesVpcConfig,
    zonalShiftConfig: { enabled: false },
  };
  await createCluster(call, clusterName, {
    ...settings,
    kubernetesNetworkConfig: { serviceIpv4Cidr: "10.100.0.0/16" },
  });
  await createCluster(call, "neighbour", settings);

  const group = async (nodegroupName: string, more: object) => {
    const nodeRole = await createRole(call, `${nodegroupName}-NodeRole`, "ec2", "AmazonEKSWorkerNodePolicy");
    await call("eks", "CreateNodegroup", {
      clusterName,
      nodegroupName,
      nodeRole,
      subnets: vpc.private,
      diskSize: 30,
      ...more,
    });
  };
  await group("Main_Nodes", {
    instanceTypes: ["t3.medium"],
    scalingConfig: { minSize: 2, maxSize: 2, desiredSize: 2 },
  });
  await group("Spot", {
    amiType: "BOTTLEROCKET_x86_64_FIPS",
    capacityType: "SPOT",
    instanceTypes: ["m7i.large", "c5.large"],
    remoteAccess: { ec2SshKey: "ops" },
    nodeRepairConfig: { enabled: true },
    taints: [{ key: "spot", effect: "PREFER_NO_SCHEDULE" }],
  });
  await addToScalingGroup(aws, clusterName, "Main_Nodes", vpc.id);
  await createLegacyGroup(aws, clusterName, vpc.private);
  for (const addonName of ["vpc-cni", "kube-proxy", "coredns", "eks-pod-identity-agent"])
    await call("eks", "CreateAddon", { clusterName, addonName });

  const { nodeRole, policyArn } = await createForKarpenter(call, clusterName);
  const controller = await createRole(call, "KarpenterController", "pods.eks", policyArn);
  await call("eks", "CreatePodIdentityAssociation", {
    clusterName,
    namespace: "kube-system",
    serviceAccount: "karpenter",
    roleArn: controller,
  });
  return {
    name: clusterName,
    source: ["--cluster", clusterName, "--region", HOME.region],
    env: aws.env,
    karpenterNodeRole: nodeRole,
    group: { name: "spot", labels: {}, role: "Spot-NodeRole" },
    async letGo(adoption) {
      expect(commandsOf(adoption, "let-go")).toEqual([]);
      expect(adoption.notes.join()).toContain("Pool main-nodes keeps its load balancers, scheduled actions");
      const shared = adoption.resources.find(({ resource }) => resource === "aws_iam_role AmazonEKSClusterRole");
      expect(shared).toMatchObject({ fate: "left with its owner", note: "aws_eks_cluster neighbour uses it too" });
    },
    // The console keeps no configuration.
    destroyOld: async () => [],
  };
}
