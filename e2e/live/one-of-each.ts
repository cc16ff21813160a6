import type { HeldType } from "../../packages/core/src/spec/schema/adopted.ts";
import { createForKarpenter, createRole, document, roleArn } from "../adopt/bare-calls.ts";
import { HOME } from "../adopt/old-cluster.ts";
import type { Call } from "../lab/aws/moto/moto.ts";

/** Makes a resource of each type that can be held, by bare calls. `remove` deletes them all, as a person might. */
export async function createOneOfEach(call: Call, clusterName: string, subnet: string) {
  const name = "extra";
  const [AliasName, logGroupName] = [`alias/${name}`, `/${name}`];
  const { QueueUrl, rule, nodeRole, policyArn: PolicyArn } = await createForKarpenter(call, clusterName);
  const PolicyDocument = document({ Action: "s3:GetObject", Resource: "*" });
  await createRole(call, name, "ec2", PolicyArn);
  await call("iam", "PutRolePolicy", { RoleName: name, PolicyName: name, PolicyDocument });
  await call("iam", "CreateInstanceProfile", { InstanceProfileName: name });
  const { KeyId } = (await call("kms", "CreateKey", {})).KeyMetadata;
  await call("kms", "CreateAlias", { AliasName, TargetKeyId: KeyId });
  await call("logs", "CreateLogGroup", { logGroupName });
  const Policy = document({ Action: "sqs:SendMessage", Principal: { Service: "events.amazonaws.com" }, Resource: "*" });
  await call("sqs", "SetQueueAttributes", { QueueUrl, Attributes: { Policy } });
  const [{ VpcId }] = (await call("ec2", "DescribeSubnets", { SubnetIds: [subnet] })).Subnets;
  const { GroupId } = await call("ec2", "CreateSecurityGroup", { GroupName: name, Description: name, VpcId });
  const IpPermissions = [{ IpProtocol: "tcp", FromPort: 443, ToPort: 443, IpRanges: [{ CidrIp: "10.0.0.0/8" }] }];
  const authorize = async (way: string): Promise<string> =>
    (await call("ec2", `AuthorizeSecurityGroup${way}`, { GroupId, IpPermissions })).SecurityGroupRules[0]
      .SecurityGroupRuleId;
  const template = { LaunchTemplateName: name, LaunchTemplateData: { InstanceType: "m7i.large" } };
  const { LaunchTemplateId } = (await call("ec2", "CreateLaunchTemplate", template)).LaunchTemplate;

  // The provider imports a queue only by a URL of AWS's form.
  const url = `https://sqs.${HOME.region}.amazonaws.com${new URL(QueueUrl).pathname}`;
  const ids: Record<HeldType, string> = {
    aws_iam_role: name,
    aws_iam_role_policy: `${name}:${name}`,
    aws_iam_role_policy_attachment: `${name}/${PolicyArn}`,
    aws_iam_policy: PolicyArn,
    aws_iam_instance_profile: name,
    aws_kms_key: KeyId,
    aws_kms_alias: AliasName,
    aws_cloudwatch_log_group: logGroupName,
    aws_security_group: GroupId,
    aws_vpc_security_group_ingress_rule: await authorize("Ingress"),
    aws_vpc_security_group_egress_rule: await authorize("Egress"),
    aws_launch_template: LaunchTemplateId,
    aws_eks_access_entry: `${clusterName}:${roleArn(nodeRole)}`,
    aws_sqs_queue: url,
    aws_sqs_queue_policy: url,
    aws_cloudwatch_event_rule: rule,
    aws_cloudwatch_event_target: `${rule}/queue`,
  };

  async function remove(): Promise<void> {
    await call("iam", "DeleteRolePolicy", { RoleName: name, PolicyName: name });
    await call("iam", "DetachRolePolicy", { RoleName: name, PolicyArn });
    await call("iam", "DeleteRole", { RoleName: name });
    await call("iam", "DeletePolicy", { PolicyArn });
    await call("iam", "DeleteInstanceProfile", { InstanceProfileName: name });
    await call("kms", "DeleteAlias", { AliasName });
    await call("kms", "ScheduleKeyDeletion", { KeyId, PendingWindowInDays: 7 });
    await call("logs", "DeleteLogGroup", { logGroupName });
    await call("ec2", "DeleteSecurityGroup", { GroupId });
    await call("ec2", "DeleteLaunchTemplate", { LaunchTemplateId });
    await call("eks", "DeleteAccessEntry", { clusterName, principalArn: roleArn(nodeRole) });
    await call("events", "RemoveTargets", { Rule: rule, Ids: ["queue"] });
    await call("events", "DeleteRule", { Name: rule });
    await call("sqs", "DeleteQueue", { QueueUrl });
  }
  return { ids, remove };
}
