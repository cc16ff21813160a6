import { setTimeout as sleep } from "node:timers/promises";
import { isRefreshRunning, judgeRoll, listOf } from "@keelson/core/internal";
import { CommandError } from "../command.ts";
import { instanceOf, type LiveNode } from "../live/objects.ts";
import { listNodes } from "../live/survey.ts";
import { takesPods } from "./await-nodes.ts";
import { drainWaiting, isAdopted, needsDrainHook, removeDrainHook } from "./drain-hook.ts";
import { describeGroups, type LiveScalingGroup } from "./scaling-groups.ts";
import type { NodeSite } from "./site.ts";

const GUARD_PAUSE_MS = 5000;
/** How far Auto Scaling's clock and the API server's may differ. */
const SKEW_MS = 60_000;

const isVerdict = (error: unknown): error is CommandError => error instanceof CommandError && error.status === 1;

/** One Auto Scaling group's instance refresh. */
class WatchedRoll {
  readonly #site: NodeSite;
  readonly #name: string;
  /** When each instance that has never been Ready was first seen. */
  readonly #awaited = new Map<string, number>();
  readonly #joined = new Set<string>();
  /** The old instances that are being drained, or have been. */
  readonly #taken = new Set<string>();
  readonly #drains = new Set<Promise<void>>();

  constructor(site: NodeSite, name: string) {
    this.#site = site;
    this.#name = name;
  }

  /** Terraform starts a roll only with a change, so it would not start one that was stopped again. */
  async restartIfStopped(): Promise<void> {
    const { Status, Preferences } = (await this.#latest()) ?? {};
    if (Status === undefined || Status === "Successful" || isRefreshRunning(Status)) return;
    await (await this.#site.aws.autoScaling()).startInstanceRefresh({ AutoScalingGroupName: this.#name, Preferences });
    this.#site.progress.say(`Started the roll of ${this.#name} again.`);
  }

  async isRunning(): Promise<boolean> {
    return isRefreshRunning((await this.#latest())?.Status);
  }

  /** What there is still to wait for. */
  async look(nodes: ReadonlyMap<string, LiveNode>): Promise<string | undefined> {
    const { aws, joinMs } = this.#site;
    const name = this.#name;
    const { Status, StartTime, StatusReason = "", PercentageComplete = 0 } = (await this.#latest()) ?? {};
    const [group] = await describeGroups(aws, [name]);
    if (group && needsDrainHook(this.#site, name)) this.#startDraining(group);
    const ids = (group?.instances ?? []).flatMap(({ id, isLeaving }) => (isLeaving ? [] : id));
    // A node that was broken before the roll says nothing of the new ones, and the roll is what replaces it.
    const isOld = ({ metadata }: LiveNode) => Date.parse(metadata.creationTimestamp) < Number(StartTime) - SKEW_MS;
    const ready = new Set([...nodes.values()].filter((node) => takesPods(node) || isOld(node)).map(instanceOf));
    for (const id of ids) {
      if (ready.has(id)) this.#joined.add(id);
      else if (!this.#awaited.has(id)) this.#awaited.set(id, Date.now());
    }
    const seen = [...this.#awaited].map(([id, since]) => ({ id, since, hasJoined: this.#joined.has(id) }));
    const lost = seen.flatMap(({ id, hasJoined }) => (hasJoined || ids.includes(id) ? [] : id));
    const present = seen.filter(({ id }) => ids.includes(id));
    const verdict = judgeRoll(Status, present, lost, Date.now(), joinMs);
    if (verdict.is === "failed")
      throw new CommandError(`the roll of ${name} has ended as ${Status}. ${StatusReason}`, 1);
    if (verdict.is === "running") return `the roll of ${name} is at ${PercentageComplete}%`;
    if (verdict.is !== "stuck")
      return this.#drains.size > 0 ? `the last old nodes of ${name} are being drained` : undefined;
    if (isRefreshRunning(Status) && Status !== "Cancelling")
      await (await aws.autoScaling()).cancelInstanceRefresh({ AutoScalingGroupName: name });
    const fix = "See their console output in EC2, then fix the spec or take the edit back.";
    throw new CommandError(
      `the roll of ${name} is stopped, as new nodes do not join: ${listOf(verdict.instances)}. ${fix}`,
      1,
    );
  }

  /** Waits for the drains that are under way. */
  async settle(): Promise<void> {
    await Promise.all(this.#drains);
  }

  /** Call it only once the roll has ended well: Auto Scaling terminates at once what the hook still holds. */
  async finish(): Promise<void> {
    if (needsDrainHook(this.#site, this.#name)) await removeDrainHook(this.#site, this.#name);
  }

  /**
   * A drain may take minutes, in which new nodes and other groups must still be watched. The hook's time runs for each
   * instance from when it begins to wait, so no drain waits for another. A failed one is tried again.
   */
  #startDraining({ instances }: LiveScalingGroup): void {
    const ids = instances.filter(({ id, isWaiting }) => isWaiting && !this.#taken.has(id)).map(({ id }) => id);
    if (ids.length === 0) return;
    for (const id of ids) this.#taken.add(id);
    const drain = drainWaiting(this.#site, this.#name, ids)
      .catch((error) => {
        for (const id of ids) this.#taken.delete(id);
        this.#site.progress.say(error instanceof Error ? error.message : String(error));
      })
      .finally(() => this.#drains.delete(drain));
    this.#drains.add(drain);
  }

  async #latest() {
    const autoScaling = await this.#site.aws.autoScaling();
    const answer = await autoScaling.describeInstanceRefreshes({ AutoScalingGroupName: this.#name, MaxRecords: 1 });
    return answer.InstanceRefreshes?.[0];
  }
}

/**
 * Terraform starts a roll and goes on to other work, which may take hours. So rolls are watched until `applying` ends.
 * @param stopped gains each roll that is stopped meanwhile
 */
export async function guardRolls(
  site: NodeSite,
  names: readonly string[],
  applying: Promise<void>,
  stopped: Map<string, CommandError>,
  pauseMs = GUARD_PAUSE_MS,
): Promise<void> {
  const rolls = new Map(names.map((name) => [name, new WatchedRoll(site, name)]));
  const ended = Promise.allSettled([applying]);
  while (!(await Promise.race([ended, sleep(pauseMs, undefined, { ref: false })]))) {
    for (const [name, roll] of [...rolls].filter(([each]) => !stopped.has(each))) {
      try {
        if (await roll.isRunning()) await roll.look(await listNodes(site.api));
      } catch (error) {
        // No fault in watching may leave Terraform running alone. One that lasts fails the step that watches next.
        if (isVerdict(error)) stopped.set(name, error);
        site.progress.say(error instanceof Error ? error.message : String(error));
      }
    }
  }
  for (const roll of rolls.values()) await roll.settle();
  return applying;
}

/**
 * A roll takes as long as its group is large, and ends by itself or is stopped, so this wait has no limit.
 * @param stopped by this run, which does not start them again
 */
export async function watchRolls(
  site: NodeSite,
  names: readonly string[],
  isResumed: boolean,
  stopped: ReadonlyMap<string, CommandError>,
): Promise<void> {
  const all = names.flatMap((name) => (stopped.has(name) ? [] : new WatchedRoll(site, name)));
  const rolls = new Set(all);
  // An earlier run's hook would hold each node for its full time, and stay on the group for good.
  if (isResumed && site.drain === "skip")
    for (const name of names) if (isAdopted(site, name) && !stopped.has(name)) await removeDrainHook(site, name);
  for (const roll of isResumed ? rolls : []) await roll.restartIfStopped();
  // The other groups are watched to their end, as they may have the same fault.
  const failures = [...stopped.values()];
  await site.progress.until(async () => {
    const nodes = await listNodes(site.api);
    const holds: string[] = [];
    for (const roll of rolls) {
      try {
        const hold = await roll.look(nodes);
        if (hold) {
          holds.push(hold);
          continue;
        }
        await roll.finish();
      } catch (error) {
        if (!isVerdict(error)) throw error;
        failures.push(error);
        site.progress.say(error.message);
      }
      rolls.delete(roll);
    }
    return holds.join("; ");
  }, Number.POSITIVE_INFINITY);
  for (const roll of all) await roll.settle();
  if (failures[0]) throw failures[0];
}
