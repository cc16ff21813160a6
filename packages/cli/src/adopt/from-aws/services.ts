import { unlessMissing } from "../../aws/aws-error.ts";
import type { Aws } from "../../aws/connect.ts";
import { allPages } from "../../aws/pages.ts";
import { Item, type OwningStack } from "../inventory.ts";
import { describeEach } from "./each.ts";
import { inSnakeCase } from "./spelling.ts";

export async function readKey(aws: Aws, cluster: Item): Promise<Item[]> {
  const arn = cluster.block("encryption_config", "provider").text("key_arn");
  if (arn === undefined || arn.split(":")[4] !== cluster.text("arn")?.split(":")[4]) return [];
  const kms = await aws.kms();
  const id = (await kms.describeKey({ KeyId: arn })).KeyMetadata?.KeyId;
  const aliases = await allPages(
    (Marker) => kms.listAliases({ KeyId: id, Marker }),
    (page) => page.Aliases,
  );
  return [
    new Item("aws_kms_key", { id, arn }),
    ...aliases.map(({ AliasName: name }) => new Item("aws_kms_alias", { id: name, name, target_key_id: id })),
  ];
}

export async function readLogGroup(aws: Aws, cluster: string): Promise<Item[]> {
  const logs = await aws.logs();
  const name = `/aws/eks/${cluster}/cluster`;
  const groups = await allPages(
    (nextToken) => logs.describeLogGroups({ logGroupNamePrefix: name, nextToken }),
    (page) => page.logGroups,
  );
  const found = groups.find(({ logGroupName }) => logGroupName === name);
  if (!found) return [];
  const { tags } = await logs.listTagsForResource({ resourceArn: found.arn?.replace(/:\*$/, "") });
  const { retentionInDays, kmsKeyId, logGroupClass, deletionProtectionEnabled } = found;
  const settings = inSnakeCase({ retentionInDays, kmsKeyId, logGroupClass, deletionProtectionEnabled });
  return [new Item("aws_cloudwatch_log_group", { ...settings, id: name, name, tags })];
}

/** Each queue, with the event rules that fill it. */
export async function readQueues(aws: Aws, arns: readonly string[]): Promise<Item[]> {
  return describeEach(arns, async (arn) => {
    const [sqs, events] = [await aws.sqs(), await aws.events()];
    const name = arn.split(":").at(-1);
    const url = (await unlessMissing(sqs.getQueueUrl({ QueueName: name })))?.QueueUrl;
    if (url === undefined) return [];
    const { Attributes } = await sqs.getQueueAttributes({ QueueUrl: url, AttributeNames: ["All"] });
    const names = await allPages(
      (NextToken) => events.listRuleNamesByTarget({ TargetArn: arn, NextToken }),
      (page) => page.RuleNames,
    );
    const rules = await describeEach(names, async (rule) => {
      const targets = await allPages(
        (NextToken) => events.listTargetsByRule({ Rule: rule, NextToken }),
        (page) => page.Targets,
      );
      return [
        new Item("aws_cloudwatch_event_rule", { id: rule, name: rule }),
        ...targets.map(
          ({ Id, Arn }) =>
            new Item("aws_cloudwatch_event_target", { id: `${rule}/${Id}`, rule, target_id: Id, arn: Arn }),
        ),
      ];
    });
    const policy = Attributes?.Policy ? [new Item("aws_sqs_queue_policy", { id: url, queue_url: url })] : [];
    return [new Item("aws_sqs_queue", { id: url, url, name, arn }), ...policy, ...rules];
  });
}

const STACK_TAG = "aws:cloudformation:stack-name";
const EKSCTL_TAGS = ["alpha.eksctl.io/cluster-name", "eksctl.cluster.k8s.io/v1alpha1/cluster-name"];

/** eksctl's stacks, the one from Karpenter's guide, and any other that has tagged one of `items` as its own. */
export async function readStacks(aws: Aws, cluster: string, items: readonly Item[]): Promise<OwningStack[]> {
  const cloudFormation = await aws.cloudFormation();
  const named = new Set([`Karpenter-${cluster}`, ...items.flatMap(({ tags }) => tags[STACK_TAG] ?? [])]);
  const all = await allPages(
    (NextToken) => cloudFormation.describeStacks({ NextToken }),
    (page) => page.Stacks,
  );
  const ours = all.filter(
    ({ StackName = "", Tags = [] }) =>
      named.has(StackName) || Tags.some(({ Key = "", Value }) => EKSCTL_TAGS.includes(Key) && Value === cluster),
  );
  return describeEach(ours, async ({ StackName = "", Parameters = [] }) => {
    const resources = await allPages(
      (NextToken) => cloudFormation.listStackResources({ StackName, NextToken }),
      (page) => page.StackResourceSummaries,
    );
    const { TemplateBody = "" } = await cloudFormation.getTemplate({ StackName });
    return [
      {
        name: StackName,
        template: TemplateBody,
        parameters: Parameters.flatMap(({ ParameterKey }) => ParameterKey ?? []),
        resources: resources.map((each) => ({
          type: each.ResourceType ?? "",
          logicalId: each.LogicalResourceId ?? "",
          id: each.PhysicalResourceId ?? "",
        })),
      },
    ];
  });
}
