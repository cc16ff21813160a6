import type { RequestLaunchTemplateData, Tag } from "@aws-sdk/client-ec2";
import type { Cluster } from "@keelson/core";
import { boundedName, CLUSTER_TAG } from "@keelson/core/internal";
import { unlessMissing } from "../../aws/aws-error.ts";
import type { Aws } from "../../aws/connect.ts";
import { CommandError } from "../../command.ts";
import type { TemplateReference } from "../spec/template.ts";
import { dataOfConfiguration, dataOfVersion } from "./template-data.ts";

/** Its value is the Auto Scaling group for which Keelson made the template. */
const COPY_TAG = "keelson.dev/copied-for";

/** Neither a version nor a launch configuration can change, so one name stands for the same settings for good. */
export interface Original {
  readonly name: string;
  readonly identity: string;
  readonly data: RequestLaunchTemplateData;
  readonly tags: readonly Tag[];
}

async function tagsOf(aws: Aws, id: string): Promise<Tag[]> {
  const { LaunchTemplates } = await (await aws.ec2()).describeLaunchTemplates({ LaunchTemplateIds: [id] });
  return LaunchTemplates?.[0]?.Tags ?? [];
}

const isFor = (group: string, tags: readonly Tag[] = []) =>
  tags.some(({ Key, Value }) => Key === COPY_TAG && Value === group);

export async function isCopyFor(aws: Aws, group: string, id: string): Promise<boolean> {
  return isFor(group, await tagsOf(aws, id));
}

export async function readVersion(aws: Aws, { id, version }: TemplateReference): Promise<Original> {
  const ec2 = await aws.ec2();
  const answer = await ec2.describeLaunchTemplateVersions({ LaunchTemplateId: id, Versions: [version] });
  const { LaunchTemplateData: data, VersionNumber: number } = answer.LaunchTemplateVersions?.[0] ?? {};
  if (!data) throw new CommandError(`${id} has no version ${version}`, 1);
  const name = `version ${number} of ${id}`;
  return { name, identity: name, data: dataOfVersion(data), tags: await tagsOf(aws, id) };
}

export async function readConfiguration(aws: Aws, name: string): Promise<Original> {
  const answer = await (await aws.autoScaling()).describeLaunchConfigurations({ LaunchConfigurationNames: [name] });
  const [found] = answer.LaunchConfigurations ?? [];
  if (!found) throw new CommandError(`AWS has no launch configuration ${name}`, 1);
  return { name, identity: found.LaunchConfigurationARN ?? name, data: dataOfConfiguration(found), tags: [] };
}

/** Gives the id of a template whose version 1 is the original. A run that stopped may have made it already. */
export async function makeCopy(aws: Aws, cluster: Cluster, group: string, original: Original): Promise<string> {
  const ec2 = await aws.ec2();
  const LaunchTemplateName = boundedName(["keelson", group], 100, original.identity);
  const answer = await unlessMissing(ec2.describeLaunchTemplates({ LaunchTemplateNames: [LaunchTemplateName] }));
  const [earlier] = answer?.LaunchTemplates ?? [];
  if (earlier?.LaunchTemplateId) {
    if (isFor(group, earlier.Tags) && earlier.LatestVersionNumber === 1) return earlier.LaunchTemplateId;
    const fix = `Have ${group} launch it, or delete it, and run this again.`;
    throw new CommandError(
      `the launch template ${LaunchTemplateName} is no longer a plain copy of ${original.name}. ${fix}`,
      1,
    );
  }
  const Tags = [
    ...original.tags.filter(({ Key = "" }) => !/^(aws:|keelson\.dev\/)/.test(Key)),
    { Key: CLUSTER_TAG, Value: cluster.name },
    { Key: COPY_TAG, Value: group },
  ];
  const { LaunchTemplate } = await ec2.createLaunchTemplate({
    LaunchTemplateName,
    LaunchTemplateData: original.data,
    TagSpecifications: [{ ResourceType: "launch-template", Tags }],
  });
  return LaunchTemplate?.LaunchTemplateId ?? "";
}
