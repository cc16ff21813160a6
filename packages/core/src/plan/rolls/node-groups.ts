import { isHeld } from "../../model/adopted.ts";
import type { NodeGroup } from "../../model/node-group.ts";
import { hasReadyHook, NODE_WAIT_MINUTES, refreshPercentage, rollOf } from "../../model/roll.ts";
import { type Consequence, disruptive, rolling } from "../note.ts";
import { nodesOf, timeOf } from "../wording.ts";
import { coversPool } from "./budget.ts";

function paceOf(before: NodeGroup, after: NodeGroup): Consequence {
  const written = after.spec.update.maxUnavailable;
  const { nodes } = rollOf(before);
  const subject = `its ${nodesOf(before)} are replaced`;
  if (coversPool(after.managed ? written : `${refreshPercentage(after)}%`, nodes))
    return disruptive(`${subject} together, as update.maxUnavailable is ${written}`);
  const { atOnce } = rollOf(after, nodes);
  const pace = written.endsWith("%") ? written : String(atOnce);
  return rolling(`${subject} ${pace === "1" ? "one" : pace} at a time${after.perZone ? " in each zone" : ""}`);
}

function lengthOf(before: NodeGroup, after: NodeGroup): string {
  const { nodes } = rollOf(before);
  const time = `about ${timeOf(rollOf(after, nodes).usualMinutes)}`;
  return before.spec.autoscale && before.size.min < nodes ? `${time} at its largest` : time;
}

/** What the roll of a group does to its pods, and then how it goes. */
export function groupRoll(before: NodeGroup, after: NodeGroup): [Consequence, ...Consequence[]] {
  const wait = `${NODE_WAIT_MINUTES} minutes`;
  const length = `the roll takes ${lengthOf(before, after)}`;
  const details = after.managed
    ? [`${length}; the deploy waits, and fails if a node is not Ready or not drained in ${wait}`]
    : [
        `${length}, and goes on after the deploy has ended`,
        `${isHeld(after) ? "under keelson deploy, " : ""}PodDisruptionBudgets hold for ${wait} a node, which is then terminated anyway`,
        hasReadyHook(after)
          ? "an old node goes only once its new one is Ready"
          : "new nodes are not checked for Ready without update.waitForReady, so watch the first ones join",
      ];
  return [paceOf(before, after), ...details.map(rolling)];
}
