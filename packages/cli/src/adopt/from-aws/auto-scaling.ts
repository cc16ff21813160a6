import type { Aws } from "../../aws/connect.ts";
import { allPages } from "../../aws/pages.ts";
import { Item } from "../inventory.ts";
import { scalingGroupOf } from "../spec/scaling-parts.ts";
import { unlessDenied } from "./denied.ts";
import { describeEach } from "./each.ts";
import { inSnakeCase } from "./spelling.ts";

export async function readLaunchConfigurations(aws: Aws, groups: readonly Item[]): Promise<Item[]> {
  const autoScaling = await aws.autoScaling();
  async function read(name: string): Promise<Item[]> {
    const answer = await autoScaling.describeLaunchConfigurations({ LaunchConfigurationNames: [name] });
    return (answer.LaunchConfigurations ?? []).map((found) => {
      const { LaunchConfigurationName: _, LaunchConfigurationARN: arn, UserData, ...settings } = found;
      return new Item("aws_launch_configuration", {
        ...inSnakeCase(settings),
        id: name,
        name,
        arn,
        user_data_base64: UserData,
      });
    });
  }
  const names = groups.flatMap((group) => group.texts("launch_configuration"));
  return describeEach(names, (name) => unlessDenied("aws_launch_configuration", name, read(name)));
}

/** Those that EKS gives the Auto Scaling group of every managed group. */
const HOOKS_OF_EKS = ["Launch-LC-Hook", "Terminate-LC-Hook"];

/** The hooks, scheduled actions and scaling policies of each node group's Auto Scaling group. */
export async function readScalingParts(aws: Aws, items: readonly Item[]): Promise<Item[]> {
  const autoScaling = await aws.autoScaling();
  const names = items.flatMap((item) => scalingGroupOf(item) ?? []);
  return describeEach(names, async (AutoScalingGroupName) => {
    const parts = (type: string, listing: Promise<readonly (string | undefined)[]>) => {
      const itemOf = (name = "") =>
        new Item(type, { id: `${AutoScalingGroupName}/${name}`, autoscaling_group_name: AutoScalingGroupName });
      return unlessDenied(
        type,
        `${AutoScalingGroupName}/*`,
        listing.then((found) => found.map(itemOf)),
      );
    };
    const hooks = async () => {
      const { LifecycleHooks = [] } = await autoScaling.describeLifecycleHooks({ AutoScalingGroupName });
      return LifecycleHooks.map(({ LifecycleHookName = "" }) => LifecycleHookName).filter(
        (name) => !HOOKS_OF_EKS.includes(name),
      );
    };
    const schedules = () =>
      allPages(
        (NextToken) => autoScaling.describeScheduledActions({ AutoScalingGroupName, NextToken }),
        (page) => page.ScheduledUpdateGroupActions?.map(({ ScheduledActionName }) => ScheduledActionName),
      );
    const policies = () =>
      allPages(
        (NextToken) => autoScaling.describePolicies({ AutoScalingGroupName, NextToken }),
        (page) => page.ScalingPolicies?.map(({ PolicyName }) => PolicyName),
      );
    return [
      ...(await parts("aws_autoscaling_lifecycle_hook", hooks())),
      ...(await parts("aws_autoscaling_schedule", schedules())),
      ...(await parts("aws_autoscaling_policy", policies())),
    ];
  });
}
