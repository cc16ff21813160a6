import type { Cluster } from "@keelson/core";
import { heldSelfManaged, isRefreshRunning, liveName, type Parked } from "@keelson/core/internal";
import { removeDrainHook } from "./drain-hook.ts";
import type { DeploySession } from "./session.ts";

/**
 * An edit may replace a group in the middle of its roll. Nothing watches that roll any more, so it is cancelled.
 * @param areDrained the groups go next, and an adopted one's hook would hold its nodes for longer than Terraform waits
 */
export async function endParkedRolls(
  session: Pick<DeploySession, "aws" | "progress">,
  parked: readonly Parked[],
  from: Cluster | undefined,
  areDrained: boolean,
): Promise<void> {
  const adopted = from ? heldSelfManaged(from).map(liveName) : [];
  for (const { group } of parked) {
    if (!group?.wasRolling || !group.scalingGroup) continue;
    const autoScaling = await session.aws.autoScaling();
    const named = { AutoScalingGroupName: group.scalingGroup };
    const { InstanceRefreshes = [] } = await autoScaling.describeInstanceRefreshes({ ...named, MaxRecords: 1 });
    const status = InstanceRefreshes[0]?.Status;
    if (isRefreshRunning(status) && status !== "Cancelling") {
      await autoScaling.cancelInstanceRefresh(named);
      session.progress.say(`Cancelled the roll of ${group.scalingGroup}, which is to be replaced.`);
    }
    if (areDrained && adopted.includes(group.scalingGroup)) await removeDrainHook(session, group.scalingGroup);
  }
}
