import type { Aws } from "../aws/connect.ts";
import { allPages } from "../aws/pages.ts";

interface GroupInstance {
  readonly id: string;
  readonly isProtected: boolean;
  /** It is on its way out, or set aside. */
  readonly isLeaving: boolean;
  /** A hook holds it back from being terminated. */
  readonly isWaiting: boolean;
}

/** An Auto Scaling group, which a managed group has too. Its instances tell old nodes from new ones of the same pool. */
export interface LiveScalingGroup {
  readonly name: string;
  readonly desired: number;
  readonly instances: readonly GroupInstance[];
}

/** Those that exist. */
export async function describeGroups(aws: Aws, names: readonly string[]): Promise<LiveScalingGroup[]> {
  const autoScaling = await aws.autoScaling();
  const groups: LiveScalingGroup[] = [];
  for (const name of names) {
    const { AutoScalingGroups: [found] = [] } = await autoScaling.describeAutoScalingGroups({
      AutoScalingGroupNames: [name],
    });
    const instances = (found?.Instances ?? []).map(
      ({ InstanceId = "", ProtectedFromScaleIn = false, LifecycleState = "" }) => ({
        id: InstanceId,
        isProtected: ProtectedFromScaleIn,
        isLeaving: !/^(Pending|InService)/.test(LifecycleState),
        isWaiting: LifecycleState === "Terminating:Wait",
      }),
    );
    if (found) groups.push({ name, desired: found.DesiredCapacity ?? 0, instances });
  }
  return groups;
}

export const idsIn = (groups: readonly LiveScalingGroup[]): Set<string> =>
  new Set(groups.flatMap(({ instances }) => instances.map(({ id }) => id)));

export async function countInstancesWith(aws: Aws, profileArn: string): Promise<number> {
  const ec2 = await aws.ec2();
  const Filters = [
    { Name: "iam-instance-profile.arn", Values: [profileArn] },
    { Name: "instance-state-name", Values: ["pending", "running"] },
  ];
  const reservations = await allPages(
    (NextToken) => ec2.describeInstances({ Filters, NextToken }),
    (page) => page.Reservations,
  );
  return reservations.flatMap(({ Instances = [] }) => Instances).length;
}
