import type { Cluster } from "@keelson/core";
import { type HeldId, heldIn } from "@keelson/core/internal";
import { unlessMissing } from "../aws/aws-error.ts";
import type { Aws } from "../aws/connect.ts";
import { attachedPoliciesOf } from "../aws/lookups.ts";
import { allPages } from "../aws/pages.ts";
import { remembered } from "../aws/remembered.ts";
import { eachAtOnce } from "./each-at-once.ts";
import { ifAllowed, type Unread } from "./read-conditions.ts";

/** Asks by the id with which the provider imports the type. Its answer is falsy, or AWS's "not found", for what is gone. */
type Probe = (id: string) => Promise<unknown>;

function split(id: string, separator: string): [string, string] {
  const at = id.indexOf(separator);
  return [id.slice(0, at), id.slice(at + 1)];
}

/** An event rule's id may start with the name of its bus, which may be an ARN. */
function eventRule(parts: readonly string[]) {
  return { name: parts.at(-1), bus: parts.slice(0, -1).join("/") || undefined };
}

function probesOf(aws: Aws): Record<HeldId["type"], Probe> {
  const { iam, kms, logs, ec2, eks, sqs, events } = aws;
  const attachedTo = remembered((role: string) => attachedPoliciesOf(aws, role));
  // The SDK sends a call to the host of its QueueUrl, so the URL comes from the endpoint that is configured.
  const queue = remembered(async (url: string) => {
    const { QueueUrl } = await (await sqs()).getQueueUrl({ QueueName: url.split("/").at(-1) });
    return (await sqs()).getQueueAttributes({ QueueUrl, AttributeNames: ["All"] });
  });
  const rule: Probe = async (id) => {
    const { SecurityGroupRules } = await (await ec2()).describeSecurityGroupRules({ SecurityGroupRuleIds: [id] });
    return SecurityGroupRules?.some(({ SecurityGroupRuleId }) => SecurityGroupRuleId === id);
  };
  return {
    aws_iam_role: attachedTo,
    aws_iam_role_policy: async (id) => {
      const [RoleName, PolicyName] = split(id, ":");
      return (await iam()).getRolePolicy({ RoleName, PolicyName });
    },
    aws_iam_role_policy_attachment: async (id) => {
      const [role, arn] = split(id, "/");
      return (await attachedTo(role)).some(({ PolicyArn }) => PolicyArn === arn);
    },
    aws_iam_policy: async (PolicyArn) => (await iam()).getPolicy({ PolicyArn }),
    aws_iam_instance_profile: async (InstanceProfileName) => (await iam()).getInstanceProfile({ InstanceProfileName }),
    aws_kms_key: async (KeyId) => {
      const { KeyMetadata } = await (await kms()).describeKey({ KeyId });
      // The provider takes such a key for deleted.
      return !["PendingDeletion", "PendingReplicaDeletion"].includes(KeyMetadata?.KeyState ?? "");
    },
    aws_kms_alias: async (name) => {
      const aliases = await allPages(
        async (Marker) => (await kms()).listAliases({ Marker }),
        (page) => page.Aliases,
      );
      return aliases.some(({ AliasName }) => AliasName === name);
    },
    aws_cloudwatch_log_group: async (name) => {
      const groups = await allPages(
        async (nextToken) => (await logs()).describeLogGroups({ logGroupNamePrefix: name, nextToken }),
        (page) => page.logGroups,
      );
      return groups.some(({ logGroupName }) => logGroupName === name);
    },
    aws_security_group: async (id) =>
      (await (await ec2()).describeSecurityGroups({ GroupIds: [id] })).SecurityGroups?.length,
    aws_vpc_security_group_ingress_rule: rule,
    aws_vpc_security_group_egress_rule: rule,
    aws_launch_template: async (id) =>
      (await (await ec2()).describeLaunchTemplates({ LaunchTemplateIds: [id] })).LaunchTemplates?.length,
    aws_eks_access_entry: async (id) => {
      const [clusterName, principalArn] = split(id, ":");
      return (await eks()).describeAccessEntry({ clusterName, principalArn });
    },
    aws_sqs_queue: queue,
    aws_sqs_queue_policy: async (url) => (await queue(url)).Attributes?.Policy,
    aws_cloudwatch_event_rule: async (id) => {
      const { name, bus } = eventRule(id.split("/"));
      return (await events()).describeRule({ Name: name, EventBusName: bus });
    },
    aws_cloudwatch_event_target: async (id) => {
      const parts = id.split("/");
      const { name, bus } = eventRule(parts.slice(0, -1));
      const targets = await allPages(
        async (NextToken) => (await events()).listTargetsByRule({ Rule: name, EventBusName: bus, NextToken }),
        (page) => page.Targets,
      );
      return targets.some(({ Id }) => Id === parts.at(-1));
    },
  };
}

/** The addresses of what these specs hold and AWS lacks. It goes by their ids, as a state may have dropped them. */
export async function readGoneHeld(aws: Aws, specs: readonly Cluster[], unread: Unread): Promise<Set<string>> {
  const probes = probesOf(aws);
  const gone = await eachAtOnce([...heldIn(specs)], async ([address, { type, id }]) => {
    const exists = await ifAllowed(id, unlessMissing(probes[type](id)).then(Boolean), unread);
    return exists === false ? [address] : [];
  });
  return new Set(gone.flat());
}
