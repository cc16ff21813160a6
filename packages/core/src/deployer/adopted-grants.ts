import { lastPart } from "../data/last-part.ts";
import { heldIdOf } from "../desired/aws/adopted/never-made.ts";
import { scalingGroupArn } from "../desired/aws/node-groups/parts.ts";
import type { Resource } from "../desired/aws/resource.ts";
import { templateIds } from "../model/adopted-templates.ts";
import type { Cluster } from "../model/cluster.ts";
import { iamArn, regionalArn } from "../model/names.ts";
import type { AdoptedGroup, HeldType } from "../spec/schema/adopted.ts";
import { create } from "./ec2-grants.ts";
import { grant, type IamGrant, read } from "./grant.ts";

// What is held has none of Keelson's tags, so each is named. The deployer may read it and delete it, and not make it.

/** The spec has an IAM name without its path. */
const atAnyPath = (cluster: Cluster, kind: string, name: string) =>
  [`${kind}/${name}`, `${kind}/*/${name}`].map((resource) => iamArn(cluster, resource));

const ofRole = (cluster: Cluster, name = "") => [
  grant(
    "HoldRoles",
    `iam:GetRole iam:ListRolePolicies iam:GetRolePolicy iam:ListAttachedRolePolicies iam:ListInstanceProfilesForRole
     iam:DetachRolePolicy iam:DeleteRolePolicy iam:DeleteRole`,
    atAnyPath(cluster, "role", name),
  ),
];

const ofRule = (id: string, cluster: Cluster) => [
  read(cluster, "ec2:DescribeSecurityGroupRules"),
  grant(
    "HoldSecurityGroups",
    "ec2:RevokeSecurityGroupIngress ec2:RevokeSecurityGroupEgress",
    regionalArn(cluster, "ec2", `security-group-rule/${id}`),
  ),
];

const ofQueue = (url: string, cluster: Cluster) => [
  grant(
    "HoldQueues",
    "sqs:GetQueueUrl sqs:GetQueueAttributes sqs:ListQueueTags sqs:SetQueueAttributes sqs:DeleteQueue",
    regionalArn(cluster, "sqs", lastPart(url)),
  ),
];

const ofEventRule = (cluster: Cluster, name = "") => [
  grant(
    "HoldEventRules",
    "events:DescribeRule events:ListTagsForResource events:ListTargetsByRule events:RemoveTargets events:DeleteRule",
    regionalArn(cluster, "events", `rule/${name}`),
  ),
];

/** Undefined for a type whose usual grants name it already. */
const HELD_GRANTS: Record<HeldType, ((id: string, cluster: Cluster) => IamGrant[]) | undefined> = {
  aws_iam_role: (name, cluster) => ofRole(cluster, name),
  aws_iam_role_policy: (id, cluster) => ofRole(cluster, id.split(":")[0]),
  aws_iam_role_policy_attachment: (id, cluster) => ofRole(cluster, id.split("/")[0]),
  aws_iam_policy: (arn) => [
    grant(
      "HoldPolicies",
      "iam:GetPolicy iam:GetPolicyVersion iam:ListPolicyVersions iam:DeletePolicyVersion iam:DeletePolicy",
      arn,
    ),
  ],
  aws_iam_instance_profile: (name, cluster) => [
    grant(
      "HoldInstanceProfiles",
      "iam:GetInstanceProfile iam:RemoveRoleFromInstanceProfile iam:DeleteInstanceProfile",
      atAnyPath(cluster, "instance-profile", name),
    ),
  ],
  aws_kms_key: (id, cluster) => [
    grant(
      "HoldKeys",
      "kms:DescribeKey kms:GetKeyPolicy kms:GetKeyRotationStatus kms:ListResourceTags kms:ScheduleKeyDeletion kms:DeleteAlias",
      regionalArn(cluster, "kms", `key/${id}`),
    ),
  ],
  aws_kms_alias: (name, cluster) => [
    read(cluster, "kms:ListAliases"),
    grant("HoldAliases", "kms:DeleteAlias", regionalArn(cluster, "kms", name)),
  ],
  aws_cloudwatch_log_group: undefined,
  aws_security_group: (id, cluster) => [
    read(cluster, "ec2:DescribeSecurityGroups ec2:DescribeNetworkInterfaces"),
    grant("HoldSecurityGroups", "ec2:DeleteSecurityGroup", regionalArn(cluster, "ec2", `security-group/${id}`)),
  ],
  aws_vpc_security_group_ingress_rule: ofRule,
  aws_vpc_security_group_egress_rule: ofRule,
  aws_launch_template: (id, cluster) => [
    read(cluster, "ec2:DescribeLaunchTemplates ec2:DescribeLaunchTemplateVersions ec2:DescribeInstanceTypes"),
    grant(
      "HoldTemplates",
      "ec2:CreateLaunchTemplateVersion ec2:DeleteLaunchTemplate",
      regionalArn(cluster, "ec2", `launch-template/${id}`),
    ),
  ],
  aws_eks_access_entry: undefined,
  aws_sqs_queue: ofQueue,
  aws_sqs_queue_policy: ofQueue,
  aws_cloudwatch_event_rule: (id, cluster) => ofEventRule(cluster, lastPart(id)),
  aws_cloudwatch_event_target: (id, cluster) => ofEventRule(cluster, id.split("/").at(-2)),
};

/** Undefined for a resource that takes the grants of its type. */
export function heldGrants(resource: Resource, cluster: Cluster): IamGrant[] | undefined {
  const held = heldIdOf(resource);
  return held && HELD_GRANTS[held.type]?.(held.id, cluster);
}

/** A template names a parameter by its name or its ARN, and then perhaps a version or a label. */
function parameterArn({ partition, region, account }: Cluster, reference: string): string {
  const parts = reference.split(":");
  if (parts[0] === "arn") return parts.slice(0, 6).join(":");
  const path = parts[0]?.replace(/^\//, "") ?? "";
  return `arn:${partition}:ssm:${region}:${path.startsWith("aws/service/") ? "" : account}:parameter/${path}`;
}

/** EC2 and Auto Scaling resolve a template's parameter as the caller, whenever they save or try out the template. */
function resolving(cluster: Cluster, references: readonly string[]): IamGrant {
  const arns = references.map((reference) => parameterArn(cluster, reference));
  return grant("ResolveImageParameters", "ssm:GetParameters", arns);
}

function parametersOf({ imageParameter, otherTemplates = {} }: AdoptedGroup): string[] {
  const images = [imageParameter, ...Object.values(otherTemplates).map(({ image }) => image)];
  return images.flatMap((image = "") => /^resolve:ssm:(.+)/.exec(image)?.[1] ?? []);
}

/** The dry run of RunInstances is authorized on these too. The entry says only that a template has one. */
function capacityOf({ partition, region }: Cluster, { uncarried }: AdoptedGroup): string[] {
  const anyones = (service: string, type: string) => `arn:${partition}:${service}:${region}:*:${type}/*`;
  const reservations = [anyones("ec2", "capacity-reservation"), anyones("resource-groups", "group")];
  return [
    ...(uncarried.includes("placement") ? [anyones("ec2", "placement-group")] : []),
    ...(uncarried.includes("capacity reservation") ? reservations : []),
  ];
}

/** What Keelson's own changes to an adopted cluster need of things that lack its tag. */
export function adoptedGrants(cluster: Cluster): IamGrant[] {
  const { adopted } = cluster.spec;
  if (!adopted) return [];
  const { securityGroup, opens, admits } = adopted.cluster;
  const opened = [...opens, ...(securityGroup && admits.length > 0 ? [securityGroup] : [])];
  const groups = Object.values(adopted.nodeGroups);
  const selfManaged = groups.filter(({ amiType }) => amiType === undefined);
  const ec2 = (resource: string) => regionalArn(cluster, "ec2", resource);
  const grants = [
    grant(
      "OpenAdoptedGroups",
      "ec2:AuthorizeSecurityGroupIngress ec2:RevokeSecurityGroupIngress",
      opened.map((id) => ec2(`security-group/${id}`)),
    ),
    grant(
      "LaunchFromAdoptedTemplates",
      "ec2:RunInstances",
      groups.flatMap(templateIds).map((id) => ec2(`launch-template/${id}`)),
    ),
    grant(
      "LaunchIntoCapacity",
      "ec2:RunInstances",
      groups.flatMap((group) => capacityOf(cluster, group)),
    ),
    resolving(cluster, groups.flatMap(parametersOf)),
    grant("PassRoles", "iam:PassRole", [
      ...selfManaged.flatMap(({ role }) => role ?? []),
      ...selfManaged.flatMap(({ otherTemplates = {} }) =>
        Object.values(otherTemplates).flatMap(({ role }) => role ?? []),
      ),
      ...Object.values(adopted.addons).flatMap(({ roles }) => roles),
    ]),
    grant(
      "ManageScalingGroups",
      "autoscaling:UpdateAutoScalingGroup autoscaling:CompleteLifecycleAction autoscaling:DeleteLifecycleHook",
      selfManaged.map(({ name }) => scalingGroupArn(cluster, name)),
    ),
  ];
  return grants.filter(({ resources }) => resources.length > 0);
}

/** What `keelson adopt --refresh --copy` needs beyond a deploy. */
export function copyGrants(cluster: Cluster): IamGrant[] {
  const groups = Object.values(cluster.spec.adopted?.nodeGroups ?? {});
  if (groups.every(({ amiType }) => amiType !== undefined)) return [];
  return [
    ...create(cluster, "ec2:CreateLaunchTemplate"),
    // An entry names no parameter of a template that was not read. The user's own may hold secrets.
    resolving(cluster, ["/aws/service/*"]),
    read(
      cluster,
      "autoscaling:DescribeLaunchConfigurations ec2:DescribeLaunchTemplates ec2:DescribeLaunchTemplateVersions",
    ),
  ];
}
