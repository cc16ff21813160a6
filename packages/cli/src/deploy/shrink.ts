import type { Shrink } from "@keelson/core/internal";
import { chooseNodes } from "../drain/choose-nodes.ts";
import { isDraining, undoCordon } from "../drain/cordon.ts";
import { prepareDrainOf } from "../drain/prepare.ts";
import { surveyNodes } from "../drain/survey.ts";
import { memberReader } from "../live/group-members.ts";
import { instanceOf } from "../live/objects.ts";
import { listNodes } from "../live/survey.ts";
import type { Bookkeeper } from "./bookkeeper.ts";
import { drainPrepared, refuseStranded } from "./drain-nodes.ts";
import { describeGroups, type LiveScalingGroup } from "./scaling-groups.ts";
import type { NodeSite } from "./site.ts";

/** SetInstanceProtection takes no more. */
const MOST_INSTANCES = 50;

const stayingIn = (group: LiveScalingGroup | undefined) => group?.instances.filter(({ isLeaving }) => !isLeaving) ?? [];

async function protect({ aws }: NodeSite, name: string, ids: readonly string[], isOn: boolean): Promise<void> {
  const autoScaling = await aws.autoScaling();
  for (let start = 0; start < ids.length; start += MOST_INSTANCES) {
    const InstanceIds = ids.slice(start, start + MOST_INSTANCES);
    await autoScaling.setInstanceProtection({ AutoScalingGroupName: name, InstanceIds, ProtectedFromScaleIn: isOn });
  }
}

/** Takes back what a deploy did to a group's remaining nodes. A cordon that was there before a drain stays. */
export async function reopen(site: NodeSite, name: string, books: Bookkeeper): Promise<void> {
  const [group] = await describeGroups(site.aws, [name]);
  const ids = stayingIn(group).map(({ id }) => id);
  for (const node of (await listNodes(site.api)).values()) {
    if (!ids.includes(instanceOf(node)) || !isDraining(node)) continue;
    await undoCordon(site.api, node.metadata.name);
    site.progress.say(`Uncordoned ${node.metadata.name}.`);
  }
  await unprotect(site, name, books);
}

function protectedBy(books: Bookkeeper, name: string): string[] {
  return books.journal?.touched.flatMap((each) => (each.scalingGroup === name ? each.protectedInstances : [])) ?? [];
}

async function unprotect(site: NodeSite, name: string, books: Bookkeeper): Promise<void> {
  const [group] = await describeGroups(site.aws, [name]);
  const ours = stayingIn(group).flatMap(({ id }) => (protectedBy(books, name).includes(id) ? id : []));
  await protect(site, name, ours, false);
  await books.note(({ touched }) => ({ touched: touched.filter(({ scalingGroup }) => scalingGroup !== name) }));
}

/** Chooses the nodes to go, empties them, and terminates exactly those. */
export async function shrink(site: NodeSite, { scalingGroup: name, size }: Shrink, books: Bookkeeper): Promise<void> {
  const { api, aws, cluster, progress } = site;
  const [group] = await describeGroups(aws, [name]);
  const instances = stayingIn(group);
  const ids = new Set(instances.map(({ id }) => id));
  const readMembers = memberReader(cluster, () => aws);
  const look = () => surveyNodes(api, cluster, (node) => ids.has(instanceOf(node)), readMembers);
  let survey = await look();
  const excess = Math.max(0, Math.min(group?.desired ?? 0, instances.length) - size);
  // An instance that has never joined has no pods.
  const joined = new Set([...survey.members.keys()].map(instanceOf));
  const unjoined = [...ids].filter((id) => !joined.has(id)).slice(0, excess);
  const count = excess - unjoined.length;
  const spare = [...survey.members.keys()].filter(isDraining).slice(count);
  for (const { metadata } of spare) await undoCordon(api, metadata.name);
  if (spare.length > 0) survey = await look();

  const own = new Set([...survey.members.keys()].map((node) => survey.ec2.get(node)));
  const choose: Parameters<typeof prepareDrainOf>[4] = (canBeEmptied) =>
    chooseNodes({ name }, survey, count, canBeEmptied);
  const prepared = await prepareDrainOf(api, cluster, survey, (pool) => !own.has(pool), choose);
  refuseStranded(site, prepared);
  const going = [...unjoined, ...prepared.nodes.map(instanceOf)];
  // Were a plain deploy to lower the size meanwhile, Auto Scaling could then end only the nodes that are being emptied.
  const kept = instances.flatMap(({ id, isProtected }) => (isProtected || going.includes(id) ? [] : id));
  await books.note(({ touched }) => ({ touched: [...touched, { scalingGroup: name, protectedInstances: kept }] }));
  await protect(site, name, kept, true);

  await drainPrepared(site, survey, prepared);
  const autoScaling = await aws.autoScaling();
  for (const InstanceId of going) {
    await autoScaling.terminateInstanceInAutoScalingGroup({ InstanceId, ShouldDecrementDesiredCapacity: true });
    progress.say(`Terminated ${InstanceId}.`);
  }
  await unprotect(site, name, books);
}
