import type { Cluster } from "@keelson/core";
import {
  type AdoptedGroup,
  type Fields,
  formatTaint,
  isHeld,
  marksObstacle,
  ownValue,
  TENANT_LABEL,
} from "@keelson/core/internal";
import { CommandError } from "../command.ts";
import type { Item } from "./inventory.ts";
import { marksOf } from "./spec/pool.ts";
import { hasUnreadMarks, registrationOf } from "./spec/registration.ts";
import { templateOf, userDataOf } from "./spec/template.ts";
import { tidy } from "./spec/tidy.ts";
import { editingOf } from "./spec/user-data-form.ts";

export function recordToRefresh({ spec, nodeGroups }: Cluster, name: string): AdoptedGroup {
  const canRefresh = nodeGroups.filter(({ adoption }) => adoption && adoption.record.amiType === undefined);
  const record = ownValue(spec.adopted?.nodeGroups, name);
  if (record && canRefresh.some((group) => group.name === name)) return record;
  const names = canRefresh.map((group) => group.name).join(", ") || "none";
  throw new CommandError(`${name} is not an adopted self-managed group. The spec has ${names}.`, 1);
}

/** A template that the group has been given is its own, and is deleted with it. So nothing else may launch it. */
function refuseShared(cluster: Cluster, group: Item, id: string, groups: readonly Item[]): void {
  const records = Object.values(cluster.spec.adopted?.nodeGroups ?? {});
  const other =
    groups.find((each) => each !== group && templateOf(each)?.id === id)?.id ??
    records.find(({ template }) => template?.id === id)?.name;
  if (other) throw new CommandError(`${other} launches ${id} too. Give ${group.id} a copy of its own.`, 1);
}

/** A group that was moved because it shared a template would be held again, though it is gone, once it shares none. */
function refuseMovedSharer(cluster: Cluster, { template }: AdoptedGroup, groups: readonly Item[]): void {
  const moved = cluster.nodeGroups.find(({ adoption }) => {
    if (!template || adoption?.record.template?.id !== template.id || adoption.wayInPlace === undefined) return false;
    return adoption.record.amiType === undefined && !groups.some(({ id }) => id === adoption.record.name);
  });
  if (!moved) return;
  const fix = `Remove adopted.nodeGroups.${moved.name}, and run this again.`;
  throw new CommandError(`${moved.name} has been replaced, and its entry still names ${template?.id}. ${fix}`, 1);
}

/** Its old template is still deleted with it, unless another adopted group launches that and holds it. */
function heldTemplates(cluster: Cluster, name: string, { holds }: AdoptedGroup, id: string): string[] {
  const others = cluster.nodeGroups.filter((group) => group.name !== name && isHeld(group));
  const isOthers = (held: string) => others.some(({ adoption }) => adoption?.record.template?.id === held);
  return [...new Set([...(holds.aws_launch_template ?? []).filter((held) => !isOthers(held)), id])].sort();
}

type Found = ReturnType<typeof registrationOf> & { readonly hasUnread: boolean; readonly ami?: string };

/** What a template's nodes start with. */
function foundIn(template: Item): Found {
  const [userData, ami] = [userDataOf(template), template.text("image_id")];
  return {
    ...registrationOf(userData),
    hasUnread: hasUnreadMarks(userData),
    ami: ami?.startsWith("ami-") ? ami : undefined,
  };
}

/** The tenant whose label and taint the template has both. Where a script may add them, the entry's stands. */
function tenantOf(
  { labels, taints, hasUnread }: Found,
  had: string | undefined,
  has: string | undefined,
): string | undefined {
  const isOf = (name: string) => labels[TENANT_LABEL] === name && taints.includes(`${TENANT_LABEL}=${name}:NoSchedule`);
  const found = [has, had].find((name) => name !== undefined && isOf(name));
  return found ?? (hasUnread ? had : undefined);
}

/** Its settings, with the labels, taints and AMI that the template has now. */
function settingsOf({ was }: AdoptedGroup, tenantNow: string | undefined, found: Found): AdoptedGroup["was"] {
  const tenant = tenantOf(found, was.tenant as string | undefined, tenantNow);
  const image = { ...Object(was.image), id: found.ami };
  return Object({ ...was, image, ...marksOf(found.labels, found.taints, { spec: { tenant } }), silence: was.silence });
}

function notesOn(
  cluster: Cluster,
  name: string,
  record: AdoptedGroup,
  { family, labels, taints, hasUnread, ami }: Found,
): string[] {
  const group = cluster.nodeGroups.find((each) => each.name === name);
  const obstacle = marksObstacle(name, record, cluster.spec.adopted);
  const found = [...Object.entries(labels).map((pair) => pair.join("=")), ...taints];
  const stated = [
    ...Object.entries(group?.labels ?? {}).map((pair) => pair.join("=")),
    ...(group?.taints ?? []).map(formatTaint),
  ];
  const lacked = found.filter((mark) => !stated.includes(mark));
  return [
    obstacle && `Its labels and taints still cannot be edited in place, as ${obstacle.why}. For that, ${obstacle.way}.`,
    hasUnread && "It may have labels or taints that could not be read from its user data.",
    lacked.length > 0 && `Its template has ${lacked.join(", ")}, which the spec lacks. Add what its nodes must keep.`,
    ami && ami !== group?.spec.image.id && `Its template has the AMI ${ami}, and the spec does not name that.`,
    family !== group?.family &&
      `Its user data reads as that of ${family}, and the spec has ${group?.family}. If that is so, correct image.family in the spec and in \`was\`.`,
    "Run `keelson iam` again before you deploy, since the deployer's policy names each adopted template.",
  ].filter((note) => typeof note === "string");
}

/**
 * A self-managed group's entry in `adopted`, for what it launches now.
 * @param groups the region's Auto Scaling groups
 */
export function refreshedEntry(
  cluster: Cluster,
  name: string,
  groups: readonly Item[],
  template: Item | undefined,
): { entry: Fields; notes: string[] } {
  const old = recordToRefresh(cluster, name);
  const group = groups.find(({ id }) => id === old.name);
  if (!group) throw new CommandError(`AWS has no Auto Scaling group ${old.name}. Has ${name} been replaced?`, 1);
  const launched = templateOf(group);
  if (!launched || !template)
    throw new CommandError(`${old.name} launches from no launch template. Give it one, and run this again.`, 1);
  const isNew = launched.id !== old.template?.id;
  if (isNew) refuseShared(cluster, group, launched.id, groups);
  if (isNew) refuseMovedSharer(cluster, old, groups);
  const { launchConfiguration: _, userData: __, uneditable: ___, was: ____, holds, ...same } = old;
  const found = foundIn(template);
  const record = {
    ...same,
    template: { mixed: false, ...launched },
    ...editingOf(group, template),
    refreshes: (old.refreshes ?? 0) + 1,
    holds: isNew ? { ...holds, aws_launch_template: heldTemplates(cluster, name, old, launched.id) } : holds,
    was: settingsOf(old, cluster.nodeGroups.find((each) => each.name === name)?.spec.tenant, found),
  };
  const takeOver = `The deploy takes over ${launched.id}, and deletes it with the group. If another Terraform state or a CloudFormation stack has it, or anything else uses it, give the group a copy and run this again.`;
  const notes = [...(isNew ? [takeOver] : []), ...notesOn(cluster, name, record, found)];
  return { entry: tidy({ ...record, template: launched }), notes };
}
