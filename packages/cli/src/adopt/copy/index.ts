import type { LaunchTemplateSpecification, MixedInstancesPolicy } from "@aws-sdk/client-auto-scaling";
import type { Cluster } from "@keelson/core";
import { CLUSTER_TAG } from "@keelson/core/internal";
import type { Aws } from "../../aws/connect.ts";
import { CommandError } from "../../command.ts";
import { readTemplates } from "../from-aws/ec2.ts";
import type { Item } from "../inventory.ts";
import { groupToRefresh, otherLauncher, refuseMovedSharer, scalingGroupOf } from "../refresh.ts";
import { type TemplateReference, templateOf, templatesOf } from "../spec/template.ts";
import { isBehind } from "../spec/versions.ts";
import { isCopyFor, makeCopy, type Original, readConfiguration, readVersion } from "./make-copy.ts";

const keyOf = ({ id, version }: TemplateReference) => `${id} ${version}`;

/** Before that, the old owner would put its own template back, and the user could not back out. */
async function refuseBeforeHandOver(aws: Aws, { name }: Cluster): Promise<void> {
  const { cluster } = await (await aws.eks()).describeCluster({ name });
  if (cluster?.tags?.[CLUSTER_TAG] !== name)
    throw new CommandError(`Keelson's stack has not taken ${name} over. Finish the hand-over, and run this again.`, 1);
}

/** The policy with each template that was copied replaced by its copy, and with no template named in two ways. */
function withCopies(policy: MixedInstancesPolicy, copies: ReadonlyMap<string, string>): MixedInstancesPolicy {
  function replaced<Holder extends { LaunchTemplateSpecification?: LaunchTemplateSpecification }>(holder: Holder) {
    const { LaunchTemplateId: id, Version: version = "$Default" } = holder.LaunchTemplateSpecification ?? {};
    if (id === undefined) return holder;
    const copy = copies.get(keyOf({ id, version }));
    const LaunchTemplateSpecification = { LaunchTemplateId: copy ?? id, Version: copy ? "1" : version };
    return { ...holder, LaunchTemplateSpecification };
  }
  const { LaunchTemplate: launch = {} } = policy;
  return { ...policy, LaunchTemplate: { ...replaced(launch), Overrides: launch.Overrides?.map(replaced) } };
}

/** Auto Scaling leaves running instances as they are. */
async function launchCopies(aws: Aws, group: Item, copies: ReadonlyMap<string, string>): Promise<void> {
  const autoScaling = await aws.autoScaling();
  const AutoScalingGroupName = group.id;
  if (templateOf(group)?.mixed) {
    const answer = await autoScaling.describeAutoScalingGroups({ AutoScalingGroupNames: [AutoScalingGroupName] });
    const policy = answer.AutoScalingGroups?.[0]?.MixedInstancesPolicy;
    if (!policy) throw new CommandError(`${group.id} was changed meanwhile. Run this again.`, 1);
    await autoScaling.updateAutoScalingGroup({
      AutoScalingGroupName,
      MixedInstancesPolicy: withCopies(policy, copies),
    });
  } else {
    const [LaunchTemplateId] = copies.values();
    await autoScaling.updateAutoScalingGroup({
      AutoScalingGroupName,
      LaunchTemplate: { LaunchTemplateId, Version: "1" },
    });
  }
}

/**
 * Has a self-managed group launch a copy of whatever Keelson cannot add a version to. It can be run again at any point.
 * @param groups the region's Auto Scaling groups
 * @returns the copies that the group launches
 */
export async function giveOwnTemplates(
  aws: Aws,
  cluster: Cluster,
  name: string,
  groups: readonly Item[],
  tell: (what: string) => void,
): Promise<string[]> {
  const [{ record }, group] = [groupToRefresh(cluster, name), scalingGroupOf(cluster, name, groups)];
  await refuseBeforeHandOver(aws, cluster);
  refuseMovedSharer(cluster, record, groups);
  const references = templatesOf(group);
  const templates = await readTemplates(aws, [group]);
  const originals = new Map<string, Original>();
  const earlier: string[] = [];
  for (const reference of references) {
    const { id } = reference;
    const template = templates.find((each) => each.id === id);
    const isHeld = record.holds.aws_launch_template?.includes(id) === true;
    const isAlone =
      !otherLauncher(cluster, group, id, groups) && references.filter((each) => each.id === id).length === 1;
    const isFit = isAlone && template !== undefined && !isBehind(reference, template);
    if (isFit && isHeld) continue;
    if (isFit && (await isCopyFor(aws, group.id, id))) earlier.push(id);
    else originals.set(keyOf(reference), await readVersion(aws, reference));
  }
  const configuration = group.text("launch_configuration");
  if (references.length === 0 && configuration) originals.set("", await readConfiguration(aws, configuration));

  const copies = new Map<string, string>();
  for (const [key, original] of originals) {
    copies.set(key, await makeCopy(aws, cluster, group.id, original));
    tell(`Copied ${original.name} to ${copies.get(key)}`);
  }
  if (copies.size > 0) await launchCopies(aws, group, copies);
  tell(copies.size > 0 ? `${group.id} launches that now, and its nodes stay` : `${group.id} needs no further copy`);
  return [...earlier, ...copies.values()];
}
