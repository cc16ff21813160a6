import * as z from "zod";
import { userDataFormSchema } from "./adopted-user-data.ts";
import { taint } from "./pool.ts";
import { awsId, choice, flag, freeForm, integer, list, minorVersion, named, text, textMap } from "./values.ts";

/** What can be held by its id alone: Terraform owns it and deletes it with what it serves, and never changes it. */
export const HELD_TYPES = [
  "aws_iam_role",
  "aws_iam_role_policy",
  "aws_iam_role_policy_attachment",
  "aws_iam_policy",
  "aws_iam_instance_profile",
  "aws_kms_key",
  "aws_kms_alias",
  "aws_cloudwatch_log_group",
  "aws_security_group",
  "aws_vpc_security_group_ingress_rule",
  "aws_vpc_security_group_egress_rule",
  "aws_launch_template",
  "aws_eks_access_entry",
  "aws_sqs_queue",
  "aws_sqs_queue_policy",
  "aws_cloudwatch_event_rule",
  "aws_cloudwatch_event_target",
] as const;

export type HeldType = (typeof HELD_TYPES)[number];

const idsByType = z.record(z.string(), list(text)).default({});
const holds = idsByType.describe("By Terraform type, the ids of what Keelson keeps unchanged and deletes with this.");

const pool = {
  name: text.describe("Its name in AWS, or its NodePool's."),
  was: freeForm.describe("Its settings when it was adopted, from which Keelson tells an edit."),
  uncarried: list(text)
    .default([])
    .describe("What it has that the spec does not say, and an ordinary pool would lack."),
};

const inAws = {
  role: text.optional().describe("The ARN of its role."),
  subnets: list(text).describe("Its keys of `network.subnets`."),
  holds,
};

const template = z.strictObject({
  id: awsId("lt").describe("The launch template."),
  version: text.describe("The version that the group launches."),
  mixed: flag.default(false).describe("The group names it in a mixed instances policy."),
});

const override = z.strictObject({
  instanceType: text.describe("The instance type."),
  weight: text.optional().describe("How much of the group's size one instance counts for."),
  template: awsId("lt").optional().describe("Its launch template, if the policy names one for it."),
});

const otherTemplate = z.strictObject({
  version: text.describe("The version that the group launches."),
  image: text.optional().describe("Its AMI, if that differs from the main template's."),
  role: text.optional().describe("The ARN of its role, if that differs."),
  newImage: awsId("ami").optional().describe("The AMI that it is to have. This one may be edited."),
  userData: userDataFormSchema.optional().describe("How its user data has its labels and taints."),
  labels: textMap.default({}).describe("Its labels that the main template lacks, or has another value for."),
  taints: list(taint).default([]).describe("Its taints of that kind."),
  lacks: list(text)
    .default([])
    .describe("The main template's labels and taints that it lacks, as `key` or `key:Effect`."),
});

const nodeGroup = z.strictObject({
  ...pool,
  ...inAws,
  version: minorVersion.describe("Its Kubernetes version when it was adopted."),
  amiType: text.optional().describe("A managed group's AMI type."),
  release: text.optional().describe("A managed group's release when it was adopted, as EKS spells it."),
  template: template.optional().describe("Its launch template, if it has one."),
  imageParameter: text.optional().describe("The `resolve:ssm:` parameter by which that template names its AMI."),
  impliedFamily: flag.optional().describe("`was` has an AMI and no family, so the spec may state the default one."),
  overrides: list(override).optional().describe("Its instance types, if some have a launch template of their own."),
  otherTemplates: z.record(z.string(), otherTemplate).optional().describe("Those templates, by id."),
  launchConfiguration: text.optional().describe("Its launch configuration, if it has one in place of a template."),
  capacityBlock: flag.optional().describe("It is a managed group that runs in a Capacity Block."),
  userData: userDataFormSchema.optional().describe("How a self-managed group's user data has its labels and taints."),
  uneditable: text.optional().describe("Why Keelson cannot edit those there."),
  refreshes: integer(1).optional().describe("How many times `keelson adopt --refresh` has rewritten this entry."),
});

const nodePool = z.strictObject({
  ...pool,
  template: freeForm.describe("The `spec.template` of its NodePool."),
  nodeClass: text.describe("The name of its EC2NodeClass."),
  impliedFamily: flag.optional().describe("Its family is the default one, which the spec may state or leave out."),
  replicas: integer(0).optional().describe("How many nodes it has, if that is fixed. This one may be edited."),
});

const addon = z.strictObject({
  version: text.describe("Its version when it was adopted."),
  configuration: text.optional().describe("Its configuration then, as EKS has it."),
  withheld: flag.default(false).describe("It has a configuration that may hold a secret, and is not in the spec."),
  roles: list(text).default([]).describe("The ARNs of its roles, which each update passes to EKS again."),
  holds,
});

const cluster = z.strictObject({
  authenticationMode: choice(["API", "API_AND_CONFIG_MAP"]).describe("`API` turns aws-auth off, for good."),
  securityGroup: awsId("sg").optional().describe("The security group that EKS made."),
  opens: list(awsId("sg")).default([]).describe("Groups of the old nodes that must admit new pools."),
  admits: list(awsId("sg")).default([]).describe("Groups of the old nodes that new pools must admit."),
  autoMode: flag.optional().describe("It had Auto Mode on, with roles and classes of its own."),
  ownLogGroup: flag.default(false).describe("The control plane's log group stays with its owner."),
  identityProvider: text.optional().describe("The name of its identity provider's configuration."),
  holds,
});

const karpenter = z.strictObject({
  role: text.optional().describe("The name of the controller's role."),
  holds,
});

export const adoptedSchema = z.strictObject({
  cluster: cluster.describe("The control plane."),
  nodeGroups: named(nodeGroup).default({}).describe("Node groups that are held as they are."),
  fargateProfiles: named(z.strictObject({ ...pool, ...inAws }))
    .default({})
    .describe("Fargate profiles that are held as they are."),
  nodePools: named(nodePool).default({}).describe("Karpenter pools that are held as they are."),
  nodeClasses: z.record(z.string(), freeForm).default({}).describe("The `spec` of each of their EC2NodeClasses."),
  sharedNodeClasses: z
    .record(z.string(), list(text))
    .optional()
    .describe("By class, the NodePools that use it and are not Keelson's. This one may be edited."),
  karpenter: karpenter.optional().describe("What the Karpenter that was there has in AWS."),
  addons: z.record(z.string(), addon).default({}).describe("Add-ons that were there."),
  imports: idsByType.describe(
    "By Terraform type, the ids of other things that the spec describes and AWS has already.",
  ),
  associations: textMap.default({}).describe("The ids of Pod Identity associations, by `namespace/name`."),
  tags: z
    .record(z.string(), textMap)
    .default({})
    .describe("Tags that the spec does not have, by the id of what has them."),
});

export type AdoptedSpec = z.output<typeof adoptedSchema>;
export type AdoptedGroup = z.output<typeof nodeGroup>;
export type OtherTemplate = z.output<typeof otherTemplate>;
export type AdoptedNodePool = z.output<typeof nodePool>;
export type AdoptedAddon = z.output<typeof addon>;
export type AdoptedProfile = AdoptedSpec["fargateProfiles"][string];
export type Holds = z.output<typeof holds>;
