import { renderObjects } from "@keelson/argocd-plugin";
import {
  argoName,
  type DeployTask,
  type ObjectName,
  openRolls,
  type PlannedChange,
  prematureChanges,
  retire,
  scalingGroupAt,
  shrinksIn,
} from "@keelson/core/internal";
import { CommandError } from "../command.ts";
import { awaitKubelets, awaitNodes, awaitReplicas, checkControlPlane } from "./await-nodes.ts";
import { type Course, refuseUnsaid } from "./course.ts";
import { addDrainHook, needsDrainHook } from "./drain-hook.ts";
import { drainGroups, recycle } from "./drain-nodes.ts";
import { installArgoCd, installCni } from "./helm.ts";
import { ClusterObjects, isAdoptedObject, restartAll } from "./objects.ts";
import { endParkedRolls } from "./parked-rolls.ts";
import { countInstancesWith, describeGroups } from "./scaling-groups.ts";
import type { DeploySession } from "./session.ts";
import { reopen, shrink } from "./shrink.ts";
import { deleteTenantPools } from "./tenant-pools.ts";
import { guardRolls, watchRolls } from "./watch-roll.ts";

/** EKS learns of a terminated node some time after Auto Scaling does. A size that is so already ends no node. */
async function withoutPastShrinks({ aws }: DeploySession, changes: readonly PlannedChange[]): Promise<PlannedChange[]> {
  const past = new Set<string>();
  for (const { address, scalingGroup, size } of shrinksIn(changes)) {
    const [group] = await describeGroups(aws, [scalingGroup]);
    if (group && group.instances.filter(({ isLeaving }) => !isLeaving).length <= size) past.add(address);
  }
  return changes.filter(({ address }) => !past.has(address));
}

/** Plans, holds that plan against Keelson's, and applies exactly it. */
async function apply(
  session: DeploySession,
  { judgement }: Course,
  task: Extract<DeployTask, { do: "terraform" }>,
): Promise<void> {
  const { terraform, books, progress } = session;
  const parked = books.journal?.parked ?? [];
  await endParkedRolls(session, parked, judgement.comparison.from, task.retires === true);
  if (task.retires && parked.length > 0) {
    const { state, journal } = retire(await books.read());
    await books.write(state, journal);
  }
  const plan = await terraform.plan(task);
  const retired = books.journal?.retired ?? [];
  refuseUnsaid(plan.changes, judgement, retired);
  // A cluster that has never been reached has no pods, unless it is being adopted.
  const withPods = plan.changes.filter(({ change }) => session.isConnected() || change.importing);
  const premature = prematureChanges(await withoutPastShrinks(session, withPods), retired, task.stage);
  if (premature.length > 0) throw new CommandError(`Terraform would now ${premature.join(", and ")}.`, 1);
  progress.throwIfStopped();
  const rolling = books.journal ? openRolls(books.journal) : [];
  if (rolling.length === 0) return terraform.apply(plan);
  const [site, { state }] = [await session.site(), await books.read()];
  const names = rolling.flatMap((address) => scalingGroupAt(state, address, plan.changes) ?? []);
  for (const name of names) if (needsDrainHook(site, name)) await addDrainHook(site, name);
  await guardRolls(site, names, terraform.apply(plan), session.stoppedRolls);
}

async function scalingGroupsAt({ books }: DeploySession, addresses: readonly string[]): Promise<string[]> {
  const { state } = await books.read();
  return addresses.map((address) => {
    const name = scalingGroupAt(state, address);
    if (name) return name;
    throw new CommandError(`Terraform's state has no Auto Scaling group for ${address}.`, 1);
  });
}

async function objectsIn(session: DeploySession, part: "cluster" | "apps"): Promise<ClusterObjects> {
  const api = part === "apps" ? await session.argoApi() : (await session.connect("patient")).api;
  return new ClusterObjects(api, session.progress);
}

const partOf = ({ kind }: ObjectName) => (["Application", "AppProject"].includes(kind) ? "apps" : "cluster");

export async function runTask(session: DeploySession, course: Course, task: DeployTask): Promise<void> {
  const { cluster, progress, books, env } = session;
  const named = (name: string) => argoName(cluster, name);
  switch (task.do) {
    case "terraform":
      return apply(session, course, task);
    case "checkControlPlane":
      return checkControlPlane(await session.site());
    case "installCni":
      return installCni(cluster, await session.connect("patient"), env, progress);
    case "installArgoCd":
      return installArgoCd(
        course.judgement.comparison,
        await session.connect("patient"),
        course.isResumed,
        env,
        progress,
      );
    case "apply": {
      const objects = renderObjects(cluster, { part: task.part, specPath: session.pushed?.specPath });
      return (await objectsIn(session, task.part)).apply(objects, undefined, (each) => isAdoptedObject(cluster, each));
    }
    case "sync":
    case "startSync": {
      const argoCd = await session.argoCd();
      const until = task.do === "startSync" ? "started" : undefined;
      for (const name of task.applications) await argoCd.sync(named(name), { always: true, until });
      return;
    }
    case "approve":
      return (await session.argoCd()).approve(named(task.application), task.after.map(named), task.objects);
    case "awaitHandOver":
      return (await session.argoCd()).sync(named(task.application), { until: "ended" });
    case "deleteApplication":
      return (await session.argoCd()).delete(named(task.application), task.cascade);
    case "syncAll":
      return (await session.argoCd()).syncAll();
    case "delete":
      for (const object of task.objects) await (await objectsIn(session, partOf(object))).delete([object]);
      return;
    case "awaitDeletion":
      return (await objectsIn(session, "cluster")).awaitDeletion(task.objects);
    case "restart":
      return restartAll((await session.site()).api, task, progress);
    case "deleteTenantPools":
      return deleteTenantPools((await session.connect("patient")).api, task.namespaces, progress);
    case "recycle":
      return recycle(await session.site(), task.pool);
    case "awaitInstancesGone":
      return progress.until(async () => {
        const count = await countInstancesWith(session.aws, task.profileArn);
        return count > 0 && `${count} of the nodes have the old role`;
      });
    case "awaitNodes":
      return awaitNodes(await session.site(), await scalingGroupsAt(session, task.addresses));
    case "awaitReplicas":
      return awaitReplicas(await session.site(), task);
    case "watchRolls": {
      const names = await scalingGroupsAt(session, task.addresses);
      return watchRolls(await session.site(), names, course.isResumed, session.stoppedRolls);
    }
    case "drainOld":
      return drainGroups(
        await session.site(),
        books.journal?.parked.flatMap(({ group }) => group?.scalingGroup ?? []) ?? [],
      );
    case "shrink":
      for (const each of task.shrinks) await shrink(await session.site(), each, books);
      return;
    case "reopen":
      for (const name of task.scalingGroups) await reopen(await session.site(), name, books);
      return;
    case "awaitKubelets":
      return awaitKubelets(await session.site());
    default:
      return task satisfies never;
  }
}
