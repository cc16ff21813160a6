import type { Cluster } from "@keelson/core";
import {
  type AdoptedGroup,
  dig,
  type Fields,
  formatTaint,
  isHeld,
  ownValue,
  TENANT_LABEL,
  templateIds,
  tenantTaint,
} from "@keelson/core/internal";
import { CommandError } from "../command.ts";
import type { Item } from "./inventory.ts";
import { type Found, foundIn, notesOn, notesOnStrangers } from "./refresh-notes.ts";
import { editingOf } from "./spec/editing.ts";
import { marksOf } from "./spec/pool.ts";
import { overridesOf, templateOf, templatesOf, userDataOf } from "./spec/template.ts";
import { tidy } from "./spec/tidy.ts";
import { isPerNodeMark, perNodeMarks } from "./user-data/registration.ts";

type NodeGroup = Cluster["nodeGroups"][number];

export function groupToRefresh({ nodeGroups }: Cluster, name: string): { pool: NodeGroup; record: AdoptedGroup } {
  const canRefresh = nodeGroups.filter(({ adoption }) => adoption && adoption.record.amiType === undefined);
  const pool = canRefresh.find((group) => group.name === name);
  if (pool?.adoption) return { pool, record: pool.adoption.record };
  const names = canRefresh.map((group) => group.name).join(", ") || "none";
  throw new CommandError(`${name} is not an adopted self-managed group. The spec has ${names}.`, 1);
}

/** The Auto Scaling group of an adopted self-managed group. */
export function scalingGroupOf(cluster: Cluster, name: string, groups: readonly Item[]): Item {
  const { record } = groupToRefresh(cluster, name);
  const group = groups.find(({ id }) => id === record.name);
  if (group) return group;
  throw new CommandError(`AWS has no Auto Scaling group ${record.name}. Has ${name} been replaced?`, 1);
}

/** Another group that launches the template, in AWS or by its entry. */
export function otherLauncher(cluster: Cluster, group: Item, id: string, groups: readonly Item[]): string | undefined {
  const records = Object.values(cluster.spec.adopted?.nodeGroups ?? {}).filter(({ name }) => name !== group.id);
  return (
    groups.find((each) => each.id !== group.id && templatesOf(each).some((launched) => launched.id === id))?.id ??
    records.find((record) => templateIds(record).includes(id))?.name
  );
}

/** A group that was moved because it shared a template would be held again, though it is gone, once it shares none. */
export function refuseMovedSharer(cluster: Cluster, own: AdoptedGroup, groups: readonly Item[]): void {
  for (const { name, family, adoption } of cluster.nodeGroups) {
    if (adoption?.wayInPlace === undefined || adoption.record.amiType !== undefined) continue;
    const id = templateIds(adoption.record).find((each) => templateIds(own).includes(each));
    if (id === undefined || groups.some((group) => group.id === adoption.record.name)) continue;
    // Only its entry lets a group have the family al2.
    const part = family === "al2" ? ".template and any otherTemplates" : "";
    const fix = `Remove adopted.nodeGroups.${name}${part}, and run this again.`;
    throw new CommandError(`${name} has been replaced, and its entry still names ${id}. ${fix}`, 1);
  }
}

/** An entry with no `overrides` does not tell whether its group had its instance types' templates before Keelson did. */
function refuseUnknownOwners({ name, holds }: AdoptedGroup, ids: readonly string[], copies: readonly string[]): void {
  const id = ids.find((each) => !copies.includes(each) && !holds.aws_launch_template?.includes(each));
  if (id === undefined) return;
  const cause = `${name} launches some instance types from ${id}, which may be its owner's`;
  throw new CommandError(`${cause}. Add --copy, which gives it its own.`, 1);
}

/** Its old templates are still deleted with it, unless another adopted group launches one and holds it. */
function heldTemplates(cluster: Cluster, name: string, { holds }: AdoptedGroup, ids: readonly string[]): string[] {
  // One with an edit that waits for the template to be its alone is held once it is.
  const stays = (group: NodeGroup) => isHeld(group) || group.adoption?.wayInPlace !== undefined;
  const others = cluster.nodeGroups.filter((group) => group.name !== name && stays(group));
  const ofOthers = others.flatMap(({ adoption }) => (adoption ? templateIds(adoption.record) : []));
  return [...new Set([...(holds.aws_launch_template ?? []).filter((held) => !ofOthers.includes(held)), ...ids])].sort();
}

/** What the user has asked of an instance type's own template, and its role, go over to that template's copy. */
function withKept(old: AdoptedGroup, group: Item, found: unknown): Fields {
  const entries = Object.entries(Object(found)).map(([id, entry]) => {
    const type = overridesOf(group).find(({ template }) => template?.id === id)?.instanceType;
    const { template = "" } = old.overrides?.find(({ instanceType }) => instanceType === type) ?? {};
    const { newImage, role } = ownValue(old.otherTemplates, template) ?? {};
    return [id, { ...Object(entry), role, newImage: newImage === Object(entry).image ? undefined : newImage }];
  });
  return Object.fromEntries(entries);
}

const OF_WHAT_IT_LAUNCHES =
  "template imageParameter impliedFamily overrides otherTemplates launchConfiguration userData uneditable refreshes holds was".split(
    " ",
  );

/** The tenant whose label and taint the template has both. Where a script may add them, the entry's stands. */
function tenantOf(
  { labels, taints, hasUnread }: Found,
  had: string | undefined,
  has: string | undefined,
): string | undefined {
  const isOf = (name: string) => labels[TENANT_LABEL] === name && taints.includes(formatTaint(tenantTaint(name)));
  const found = [has, had].find((name) => name !== undefined && isOf(name));
  return found ?? (hasUnread ? had : undefined);
}

/** Its settings, with the labels, taints and AMI that the template has now. */
function settingsOf({ was }: AdoptedGroup, tenantNow: string | undefined, found: Found): AdoptedGroup["was"] {
  const tenant = tenantOf(found, was.tenant as string | undefined, tenantNow);
  const image = { ...Object(was.image), id: found.ami };
  return Object({ ...was, image, ...marksOf(found.labels, found.taints, { spec: { tenant } }), silence: was.silence });
}

/**
 * A self-managed group's entry in `adopted`, for what it launches now.
 * @param groups the region's Auto Scaling groups
 * @param templates those that it launches
 * @param copies the templates that Keelson made for it, which have no other owner
 */
export function refreshedEntry(
  cluster: Cluster,
  name: string,
  groups: readonly Item[],
  templates: readonly Item[],
  copies: readonly string[] = [],
): { entry: Fields; notes: string[] } {
  const [{ pool, record: old }, group] = [groupToRefresh(cluster, name), scalingGroupOf(cluster, name, groups)];
  const launched = templateOf(group);
  const template = templates.find(({ id }) => id === launched?.id);
  if (!launched || !template)
    throw new CommandError(`${old.name} launches from no launch template. Add --copy, which gives it one.`, 1);
  const editing = editingOf(group, templates);
  if (!old.overrides) refuseUnknownOwners(old, Object.keys(Object(editing.otherTemplates)), copies);
  const candidates = old.overrides ? templatesOf(group) : [launched];
  const ids = [...new Set([...candidates.map(({ id }) => id), ...copies])];
  const taken = ids.filter((id) => !templateIds(old).includes(id) || copies.includes(id));
  // A template that the group has been given is its own, and is deleted with it. So nothing else may launch it.
  for (const id of taken) {
    const other = otherLauncher(cluster, group, id, groups);
    if (other) throw new CommandError(`${other} launches ${id} too. Add --copy, which gives ${old.name} its own.`, 1);
  }
  if (taken.length > 0) refuseMovedSharer(cluster, old, groups);
  const found = foundIn(template);
  const perNode = new Set(templates.flatMap((each) => perNodeMarks(userDataOf(each))));
  const { holds } = old;
  const record = {
    ...Object.fromEntries(Object.entries(old).filter(([key]) => !OF_WHAT_IT_LAUNCHES.includes(key))),
    template: { mixed: false, ...launched },
    ...editing,
    otherTemplates: withKept(old, group, editing.otherTemplates),
    uncarried: [...old.uncarried.filter((each) => !isPerNodeMark(each)), ...perNode],
    impliedFamily: found.ami !== undefined && dig(old.was, "image", "family") === undefined ? true : undefined,
    refreshes: (old.refreshes ?? 0) + 1,
    holds: taken.length > 0 ? { ...holds, aws_launch_template: heldTemplates(cluster, name, old, taken) } : holds,
    was: settingsOf(old, pool.spec.tenant, found),
  } as unknown as AdoptedGroup;
  const takeOver = (id: string) =>
    `The deploy takes over ${id}, and deletes it with the group. If another Terraform state or a CloudFormation stack has it, or anything else uses it, leave the entry as it was and run this with --copy.`;
  const notes = [
    ...taken.filter((id) => !copies.includes(id)).map(takeOver),
    ...notesOnStrangers(cluster, record, groups),
    ...notesOn(cluster, pool, record, found),
  ];
  return { entry: tidy({ ...record, template: launched }), notes };
}
