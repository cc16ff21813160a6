import { isHeld, liveName, NODE_WAIT_MINUTES } from "@keelson/core/internal";
import { AwsError } from "../aws/aws-error.ts";
import { CommandError } from "../command.ts";
import { prepareDrainOf } from "../drain/prepare.ts";
import { surveyNodes } from "../drain/survey.ts";
import { instanceOf } from "../live/objects.ts";
import { drainPrepared } from "./drain-nodes.ts";
import type { NodeSite } from "./site.ts";

// An ordinary self-managed group has a hook and a termination handler. An adopted one may have neither, so for as long
// as it rolls it gets such a hook, and the deploy does the handler's work.

const HOOK = "keelson-roll";

/** As the termination handler does, it gives up a minute before the hook ends. */
const DRAIN_MS = (NODE_WAIT_MINUTES - 1) * 60_000;

export function isAdopted({ cluster }: NodeSite, name: string): boolean {
  return cluster.nodeGroups.some((group) => isHeld(group) && liveName(group) === name);
}

export function needsDrainHook(site: NodeSite, name: string): boolean {
  return site.drain !== "skip" && isAdopted(site, name);
}

/** Auto Scaling answers so for a hook that is gone, and for an instance that no longer waits. */
function ignoreEnded(error: unknown): void {
  if (!(error instanceof AwsError && error.code === "ValidationError")) throw error;
}

export async function addDrainHook({ aws }: NodeSite, name: string): Promise<void> {
  await (await aws.autoScaling()).putLifecycleHook({
    AutoScalingGroupName: name,
    LifecycleHookName: HOOK,
    LifecycleTransition: "autoscaling:EC2_INSTANCE_TERMINATING",
    HeartbeatTimeout: 60 * NODE_WAIT_MINUTES,
    DefaultResult: "CONTINUE",
  });
}

export async function removeDrainHook({ aws }: Pick<NodeSite, "aws">, name: string): Promise<void> {
  const hook = { AutoScalingGroupName: name, LifecycleHookName: HOOK };
  await (await aws.autoScaling()).deleteLifecycleHook(hook).catch(ignoreEnded);
}

/** Empties these instances, which the hook holds, and lets them go. One that cannot be emptied stays until the hook ends. */
export async function drainWaiting(site: NodeSite, name: string, ids: readonly string[]): Promise<void> {
  const { api, aws, cluster, progress } = site;
  const survey = await surveyNodes(api, cluster, (node) => ids.includes(instanceOf(node)));
  const nodes = [...survey.members.keys()];
  const prepared = await prepareDrainOf(
    api,
    cluster,
    survey,
    () => true,
    () => nodes,
  );
  try {
    if (nodes.length > 0) await drainPrepared(site, survey, prepared, undefined, DRAIN_MS);
  } catch (error) {
    if (!(error instanceof CommandError && error.status === 1)) throw error;
    progress.say(error.message);
    return;
  }
  const action = { AutoScalingGroupName: name, LifecycleHookName: HOOK, LifecycleActionResult: "CONTINUE" };
  for (const InstanceId of ids)
    await (await aws.autoScaling()).completeLifecycleAction({ ...action, InstanceId }).catch(ignoreEnded);
}
