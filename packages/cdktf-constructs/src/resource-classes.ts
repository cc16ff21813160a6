// The provider's root import takes seconds, so each class comes from its own module.

import { AutoscalingGroup } from "@cdktf/provider-aws/lib/autoscaling-group/index.js";
import { AutoscalingGroupTagA } from "@cdktf/provider-aws/lib/autoscaling-group-tag/index.js";
import { AutoscalingLifecycleHook } from "@cdktf/provider-aws/lib/autoscaling-lifecycle-hook/index.js";
import { CloudwatchEventRule } from "@cdktf/provider-aws/lib/cloudwatch-event-rule/index.js";
import { CloudwatchEventTarget } from "@cdktf/provider-aws/lib/cloudwatch-event-target/index.js";
import { CloudwatchLogGroup } from "@cdktf/provider-aws/lib/cloudwatch-log-group/index.js";
import { DataAwsAmi } from "@cdktf/provider-aws/lib/data-aws-ami/index.js";
import { DataAwsAmiIds } from "@cdktf/provider-aws/lib/data-aws-ami-ids/index.js";
import { DataAwsCallerIdentity } from "@cdktf/provider-aws/lib/data-aws-caller-identity/index.js";
import { DataAwsCloudwatchLogGroups } from "@cdktf/provider-aws/lib/data-aws-cloudwatch-log-groups/index.js";
import { DataAwsEksAddonVersion } from "@cdktf/provider-aws/lib/data-aws-eks-addon-version/index.js";
import { DataAwsEksCluster } from "@cdktf/provider-aws/lib/data-aws-eks-cluster/index.js";
import { DataAwsIamRoles } from "@cdktf/provider-aws/lib/data-aws-iam-roles/index.js";
import { DataAwsInstances } from "@cdktf/provider-aws/lib/data-aws-instances/index.js";
import { DataAwsKmsKey } from "@cdktf/provider-aws/lib/data-aws-kms-key/index.js";
import { DataAwsLaunchTemplate } from "@cdktf/provider-aws/lib/data-aws-launch-template/index.js";
import { DataAwsRegion } from "@cdktf/provider-aws/lib/data-aws-region/index.js";
import { DataAwsSecurityGroup } from "@cdktf/provider-aws/lib/data-aws-security-group/index.js";
import { DataAwsSecurityGroups } from "@cdktf/provider-aws/lib/data-aws-security-groups/index.js";
import { DataAwsSsmParameter } from "@cdktf/provider-aws/lib/data-aws-ssm-parameter/index.js";
import { DataAwsSubnet } from "@cdktf/provider-aws/lib/data-aws-subnet/index.js";
import { DataAwsVpc } from "@cdktf/provider-aws/lib/data-aws-vpc/index.js";
import { Ec2Tag } from "@cdktf/provider-aws/lib/ec2-tag/index.js";
import { EgressOnlyInternetGateway } from "@cdktf/provider-aws/lib/egress-only-internet-gateway/index.js";
import { Eip } from "@cdktf/provider-aws/lib/eip/index.js";
import { EksAccessEntry } from "@cdktf/provider-aws/lib/eks-access-entry/index.js";
import { EksAccessPolicyAssociation } from "@cdktf/provider-aws/lib/eks-access-policy-association/index.js";
import { EksAddon } from "@cdktf/provider-aws/lib/eks-addon/index.js";
import { EksCluster } from "@cdktf/provider-aws/lib/eks-cluster/index.js";
import { EksFargateProfile } from "@cdktf/provider-aws/lib/eks-fargate-profile/index.js";
import { EksIdentityProviderConfig } from "@cdktf/provider-aws/lib/eks-identity-provider-config/index.js";
import { EksNodeGroup } from "@cdktf/provider-aws/lib/eks-node-group/index.js";
import { EksPodIdentityAssociation } from "@cdktf/provider-aws/lib/eks-pod-identity-association/index.js";
import { FlowLog } from "@cdktf/provider-aws/lib/flow-log/index.js";
import { IamInstanceProfile } from "@cdktf/provider-aws/lib/iam-instance-profile/index.js";
import { IamOpenidConnectProvider } from "@cdktf/provider-aws/lib/iam-openid-connect-provider/index.js";
import { IamPolicy } from "@cdktf/provider-aws/lib/iam-policy/index.js";
import { IamRole } from "@cdktf/provider-aws/lib/iam-role/index.js";
import { IamRolePolicy } from "@cdktf/provider-aws/lib/iam-role-policy/index.js";
import { IamRolePolicyAttachment } from "@cdktf/provider-aws/lib/iam-role-policy-attachment/index.js";
import { InternetGateway } from "@cdktf/provider-aws/lib/internet-gateway/index.js";
import { KmsAlias } from "@cdktf/provider-aws/lib/kms-alias/index.js";
import { KmsKey } from "@cdktf/provider-aws/lib/kms-key/index.js";
import { LaunchTemplate } from "@cdktf/provider-aws/lib/launch-template/index.js";
import { NatGateway } from "@cdktf/provider-aws/lib/nat-gateway/index.js";
import { Route } from "@cdktf/provider-aws/lib/route/index.js";
import { RouteTable } from "@cdktf/provider-aws/lib/route-table/index.js";
import { RouteTableAssociation } from "@cdktf/provider-aws/lib/route-table-association/index.js";
import { SecurityGroup } from "@cdktf/provider-aws/lib/security-group/index.js";
import { SqsQueue } from "@cdktf/provider-aws/lib/sqs-queue/index.js";
import { SqsQueuePolicy } from "@cdktf/provider-aws/lib/sqs-queue-policy/index.js";
import { Subnet } from "@cdktf/provider-aws/lib/subnet/index.js";
import { Vpc } from "@cdktf/provider-aws/lib/vpc/index.js";
import { VpcEndpoint } from "@cdktf/provider-aws/lib/vpc-endpoint/index.js";
import { VpcIpv4CidrBlockAssociation } from "@cdktf/provider-aws/lib/vpc-ipv4-cidr-block-association/index.js";
import { VpcSecurityGroupEgressRule } from "@cdktf/provider-aws/lib/vpc-security-group-egress-rule/index.js";
import { VpcSecurityGroupIngressRule } from "@cdktf/provider-aws/lib/vpc-security-group-ingress-rule/index.js";
import type { ResourceType } from "@keelson/core/internal";
import { TerraformData } from "./terraform-data.ts";

export const RESOURCE_CLASSES = {
  aws_autoscaling_group: AutoscalingGroup,
  aws_autoscaling_group_tag: AutoscalingGroupTagA,
  aws_autoscaling_lifecycle_hook: AutoscalingLifecycleHook,
  aws_cloudwatch_event_rule: CloudwatchEventRule,
  aws_cloudwatch_event_target: CloudwatchEventTarget,
  aws_cloudwatch_log_group: CloudwatchLogGroup,
  aws_ec2_tag: Ec2Tag,
  aws_egress_only_internet_gateway: EgressOnlyInternetGateway,
  aws_eip: Eip,
  aws_eks_access_entry: EksAccessEntry,
  aws_eks_access_policy_association: EksAccessPolicyAssociation,
  aws_eks_addon: EksAddon,
  aws_eks_cluster: EksCluster,
  aws_eks_fargate_profile: EksFargateProfile,
  aws_eks_identity_provider_config: EksIdentityProviderConfig,
  aws_eks_node_group: EksNodeGroup,
  aws_eks_pod_identity_association: EksPodIdentityAssociation,
  aws_flow_log: FlowLog,
  aws_iam_instance_profile: IamInstanceProfile,
  aws_iam_openid_connect_provider: IamOpenidConnectProvider,
  aws_iam_policy: IamPolicy,
  aws_iam_role: IamRole,
  aws_iam_role_policy: IamRolePolicy,
  aws_iam_role_policy_attachment: IamRolePolicyAttachment,
  aws_internet_gateway: InternetGateway,
  aws_kms_alias: KmsAlias,
  aws_kms_key: KmsKey,
  aws_launch_template: LaunchTemplate,
  aws_nat_gateway: NatGateway,
  aws_route: Route,
  aws_route_table: RouteTable,
  aws_route_table_association: RouteTableAssociation,
  aws_security_group: SecurityGroup,
  aws_sqs_queue: SqsQueue,
  aws_sqs_queue_policy: SqsQueuePolicy,
  aws_subnet: Subnet,
  aws_vpc: Vpc,
  aws_vpc_endpoint: VpcEndpoint,
  aws_vpc_ipv4_cidr_block_association: VpcIpv4CidrBlockAssociation,
  aws_vpc_security_group_egress_rule: VpcSecurityGroupEgressRule,
  aws_vpc_security_group_ingress_rule: VpcSecurityGroupIngressRule,
  "data.aws_ami": DataAwsAmi,
  "data.aws_ami_ids": DataAwsAmiIds,
  "data.aws_caller_identity": DataAwsCallerIdentity,
  "data.aws_cloudwatch_log_groups": DataAwsCloudwatchLogGroups,
  "data.aws_eks_addon_version": DataAwsEksAddonVersion,
  "data.aws_eks_cluster": DataAwsEksCluster,
  "data.aws_iam_roles": DataAwsIamRoles,
  "data.aws_instances": DataAwsInstances,
  "data.aws_kms_key": DataAwsKmsKey,
  "data.aws_launch_template": DataAwsLaunchTemplate,
  "data.aws_region": DataAwsRegion,
  "data.aws_security_group": DataAwsSecurityGroup,
  "data.aws_security_groups": DataAwsSecurityGroups,
  "data.aws_ssm_parameter": DataAwsSsmParameter,
  "data.aws_subnet": DataAwsSubnet,
  "data.aws_vpc": DataAwsVpc,
  terraform_data: TerraformData,
} satisfies Record<ResourceType, unknown>;

/** The cdktf class of each type of resource that a cluster can hold. */
export type ResourceConstructs = { [Type in ResourceType]: InstanceType<(typeof RESOURCE_CLASSES)[Type]> };
