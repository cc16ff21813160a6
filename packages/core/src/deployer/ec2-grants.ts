import { isExpression } from "../desired/aws/expression.ts";
import { scalingGroupArn } from "../desired/aws/node-groups/parts.ts";
import type { NodeGroupTypes } from "../desired/aws/node-groups/types.ts";
import type { Cluster } from "../model/cluster.ts";
import { regionalArn } from "../model/names.ts";
import { createsTagged, type GrantTable, grant, type IamGrant, isTagged, read, serviceLinkedRole } from "./grant.ts";

const ec2Arn = (cluster: Cluster, resource: string) => regionalArn(cluster, "ec2", resource);

/** EC2's ids are not known beforehand, so the cluster's tag confines these. */
export function change(cluster: Cluster, actions: string): IamGrant {
  return grant("ChangeTaggedEc2", actions, ec2Arn(cluster, "*"), isTagged(cluster));
}

/** The request's tags count only for what is new. Its parent, such as a subnet's VPC, needs `change`. */
export function create(cluster: Cluster, action: string): IamGrant[] {
  return [
    grant("CreateTaggedEc2", action, ec2Arn(cluster, "*"), createsTagged(cluster)),
    tagOnCreation(cluster),
    change(cluster, "ec2:CreateTags ec2:DeleteTags"),
  ];
}

const tagOnCreation = (cluster: Cluster) =>
  grant("TagNewEc2", "ec2:CreateTags", ec2Arn(cluster, "*"), { Null: { "ec2:CreateAction": "false" } });

/** EKS and Auto Scaling try a template out as the caller, with a dry run of RunInstances. */
export function launchFromTemplate(cluster: Cluster): IamGrant[] {
  const launched = ["instance", "volume", "network-interface", "spot-instances-request"].map((type) =>
    ec2Arn(cluster, `${type}/*`),
  );
  // A shared VPC's subnets, and images and their snapshots, belong to other accounts.
  const used = ["subnet", "security-group", "key-pair", "image", "snapshot"].map(
    (type) => `arn:${cluster.partition}:ec2:${cluster.region}:*:${type}/*`,
  );
  const fromTemplate = { ArnLike: { "ec2:LaunchTemplate": ec2Arn(cluster, "launch-template/*") } };
  return [
    change(cluster, "ec2:RunInstances"),
    grant("LaunchFromTemplates", "ec2:RunInstances", [...launched, ...used], fromTemplate),
    tagOnCreation(cluster),
  ];
}

/** The dry run is also authorized on a template's placement group and reservation, which another account may share. */
function launchInto(cluster: Cluster, template: NodeGroupTypes["aws_launch_template"]): IamGrant[] {
  const target = template.capacityReservationSpecification?.capacityReservationTarget;
  const anyones = (resource: string) => `arn:${cluster.partition}:ec2:${cluster.region}:*:${resource}`;
  const used = [
    template.placement && anyones("placement-group/*"),
    target && anyones(`capacity-reservation/${target.capacityReservationId ?? "*"}`),
    target?.capacityReservationResourceGroupArn,
  ].flatMap((arn) => arn ?? []);
  return used.length > 0 ? [grant("LaunchIntoCapacity", "ec2:RunInstances", used)] : [];
}

export const EC2_GRANTS = {
  aws_vpc: (_, { cluster }) => [
    ...create(cluster, "ec2:CreateVpc"),
    change(cluster, "ec2:ModifyVpcAttribute ec2:DeleteVpc"),
    read(
      cluster,
      "ec2:DescribeVpcs ec2:DescribeVpcAttribute ec2:DescribeNetworkAcls ec2:DescribeRouteTables ec2:DescribeSecurityGroups",
    ),
  ],
  aws_subnet: (_, { cluster }) => [
    ...create(cluster, "ec2:CreateSubnet"),
    change(cluster, "ec2:CreateSubnet ec2:ModifySubnetAttribute ec2:DeleteSubnet"),
    read(cluster, "ec2:DescribeSubnets ec2:DescribeNetworkInterfaces"),
  ],
  aws_internet_gateway: (_, { cluster }) => [
    ...create(cluster, "ec2:CreateInternetGateway"),
    change(cluster, "ec2:AttachInternetGateway ec2:DetachInternetGateway ec2:DeleteInternetGateway"),
    read(cluster, "ec2:DescribeInternetGateways"),
  ],
  aws_egress_only_internet_gateway: (_, { cluster }) => [
    ...create(cluster, "ec2:CreateEgressOnlyInternetGateway"),
    change(cluster, "ec2:CreateEgressOnlyInternetGateway ec2:DeleteEgressOnlyInternetGateway"),
    read(cluster, "ec2:DescribeEgressOnlyInternetGateways"),
  ],
  aws_eip: (_, { cluster }) => [
    ...create(cluster, "ec2:AllocateAddress"),
    change(cluster, "ec2:ReleaseAddress"),
    read(cluster, "ec2:DescribeAddresses ec2:DescribeAddressesAttribute"),
    // The provider asks for this after the NAT gateway has gone, when the association leads to no resource to have a tag.
    grant("DisassociateAddresses", "ec2:DisassociateAddress", "*", {
      StringEquals: { "aws:RequestedRegion": cluster.region },
      StringEqualsIfExists: { ...isTagged(cluster).StringEquals },
    }),
  ],
  aws_nat_gateway: (_, { cluster }) => [
    ...create(cluster, "ec2:CreateNatGateway"),
    change(cluster, "ec2:CreateNatGateway ec2:DeleteNatGateway"),
    read(cluster, "ec2:DescribeNatGateways"),
  ],
  aws_route_table: (_, { cluster }) => [
    ...create(cluster, "ec2:CreateRouteTable"),
    change(cluster, "ec2:CreateRouteTable ec2:DeleteRouteTable"),
    read(cluster, "ec2:DescribeRouteTables"),
  ],
  aws_route: (_, { cluster }) => [change(cluster, "ec2:CreateRoute ec2:ReplaceRoute ec2:DeleteRoute")],
  aws_route_table_association: (_, { cluster }) => [
    change(cluster, "ec2:AssociateRouteTable ec2:ReplaceRouteTableAssociation ec2:DisassociateRouteTable"),
  ],
  aws_ec2_tag: ({ attributes: { resourceId, key, value } }, { cluster }) => {
    const type =
      isExpression(resourceId) && resourceId.$ === "ref" && resourceId.address.includes("aws_subnet.")
        ? "subnet"
        : "security-group";
    const onlyThisKey = {
      "ForAllValues:StringEquals": { "aws:TagKeys": [key] },
      Null: { "aws:TagKeys": "false" },
      // Every cluster's security group has the same key, and its Karpenter launches nothing without it.
      ...(type === "security-group" && { StringEqualsIfExists: { [`aws:ResourceTag/${key}`]: value } }),
    };
    return [
      grant("TagForDiscovery", "ec2:CreateTags ec2:DeleteTags", ec2Arn(cluster, `${type}/*`), onlyThisKey),
      read(cluster, "ec2:DescribeTags"),
    ];
  },
  "data.aws_vpc": (_, { cluster }) => [
    read(cluster, "ec2:DescribeVpcs ec2:DescribeVpcAttribute ec2:DescribeRouteTables"),
  ],
  "data.aws_subnet": (_, { cluster }) => [read(cluster, "ec2:DescribeSubnets")],
  "data.aws_security_groups": (_, { cluster }) => [read(cluster, "ec2:DescribeSecurityGroups")],
  "data.aws_instances": (_, { cluster }) => [read(cluster, "ec2:DescribeInstances")],
  "data.aws_launch_template": (_, { cluster }) => [
    read(cluster, "ec2:DescribeLaunchTemplates ec2:DescribeLaunchTemplateVersions"),
  ],
  "data.aws_ami": (_, { cluster }) => [
    read(cluster, "ec2:DescribeImages"),
    // The provider also asks for this, with the AMI's id in place of an instance's.
    grant("ReadImageBootData", "ec2:GetInstanceUefiData", ec2Arn(cluster, "instance/ami-*")),
  ],
  "data.aws_ami_ids": (_, { cluster }) => [read(cluster, "ec2:DescribeImages")],

  aws_launch_template: ({ attributes }, { cluster }) => [
    ...launchInto(cluster, attributes),
    ...create(cluster, "ec2:CreateLaunchTemplate"),
    change(cluster, "ec2:CreateLaunchTemplateVersion ec2:DeleteLaunchTemplate"),
    read(cluster, "ec2:DescribeLaunchTemplates ec2:DescribeLaunchTemplateVersions ec2:DescribeInstanceTypes"),
  ],
  aws_autoscaling_group: ({ attributes }, { cluster }) => [
    grant(
      "ManageScalingGroups",
      `autoscaling:CreateAutoScalingGroup autoscaling:UpdateAutoScalingGroup autoscaling:DeleteAutoScalingGroup
       autoscaling:CreateOrUpdateTags autoscaling:DeleteTags autoscaling:PutLifecycleHook autoscaling:SetInstanceProtection
       autoscaling:StartInstanceRefresh autoscaling:CancelInstanceRefresh autoscaling:SuspendProcesses autoscaling:ResumeProcesses
       autoscaling:EnableMetricsCollection autoscaling:DisableMetricsCollection`,
      scalingGroupArn(cluster, attributes.name ?? `${attributes.namePrefix}*`),
    ),
    read(
      cluster,
      "autoscaling:DescribeAutoScalingGroups autoscaling:DescribeScalingActivities autoscaling:DescribeInstanceRefreshes",
    ),
    ...launchFromTemplate(cluster),
    ...serviceLinkedRole(cluster, "autoscaling"),
  ],
  // The grant has the same purpose as that of its group, and so takes that one's resources.
  aws_autoscaling_lifecycle_hook: (_, { cluster }) => [
    grant("ManageScalingGroups", "autoscaling:DeleteLifecycleHook", []),
    read(cluster, "autoscaling:DescribeLifecycleHooks"),
  ],
  aws_autoscaling_group_tag: (_, { cluster }) => [
    grant(
      "TagManagedScalingGroups",
      "autoscaling:CreateOrUpdateTags autoscaling:DeleteTags",
      scalingGroupArn(cluster, "eks-*"),
      {
        StringEquals: { "aws:ResourceTag/eks:cluster-name": cluster.name },
      },
    ),
    read(cluster, "autoscaling:DescribeTags"),
  ],
} satisfies Partial<GrantTable>;
