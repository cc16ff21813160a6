import { type PolicyDocument, policyDocuments } from "./documents.ts";
import { grant } from "./grant.ts";

/** Every call that `keelson adopt --cluster` makes. None changes anything. */
const DISCOVERY = `autoscaling:DescribeAutoScalingGroups autoscaling:DescribeLaunchConfigurations
  autoscaling:DescribeLifecycleHooks autoscaling:DescribePolicies autoscaling:DescribeScheduledActions
  cloudformation:DescribeStacks cloudformation:GetTemplate cloudformation:ListStackResources cloudformation:ListStacks
  ec2:DescribeLaunchTemplateVersions ec2:DescribeRouteTables ec2:DescribeSecurityGroupRules ec2:DescribeSecurityGroups
  ec2:DescribeSubnets ec2:DescribeVpcs
  eks:DescribeAccessEntry eks:DescribeAddon eks:DescribeCluster eks:DescribeFargateProfile
  eks:DescribeIdentityProviderConfig eks:DescribeNodegroup eks:DescribePodIdentityAssociation eks:ListAccessEntries
  eks:ListAddons eks:ListAssociatedAccessPolicies eks:ListCapabilities eks:ListClusters eks:ListFargateProfiles
  eks:ListIdentityProviderConfigs eks:ListNodegroups eks:ListPodIdentityAssociations
  events:ListRuleNamesByTarget events:ListTargetsByRule
  iam:GetInstanceProfile iam:GetOpenIDConnectProvider iam:GetPolicy iam:GetPolicyVersion iam:GetRole iam:GetRolePolicy
  iam:ListAttachedRolePolicies iam:ListRolePolicies
  kms:DescribeKey kms:ListAliases logs:DescribeLogGroups logs:ListTagsForResource
  sqs:GetQueueAttributes sqs:GetQueueUrl sts:GetCallerIdentity`;

/** The policy with which to read any cluster for adoption. Nothing is known of it yet by which to narrow that. */
export function discoveryPolicies(): PolicyDocument[] {
  return policyDocuments([grant("ReadForAdoption", DISCOVERY, "*")]);
}
