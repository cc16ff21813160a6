import type { Cluster } from "@keelson/core";
import {
  type AdoptedGroup,
  type Fields,
  fixedMarks,
  formatTaint,
  isHeld,
  marksObstacle,
  ownValue,
  TENANT_LABEL,
  templateIds,
  tenantTaint,
  UNEDITABLE,
} from "@keelson/core/internal";
import { CommandError } from "../command.ts";
import type { Item } from "./inventory.ts";
import { editingOf } from "./spec/editing.ts";
import { marksOf } from "./spec/pool.ts";
import { overridesOf, templateOf, templatesOf, userDataOf } from "./spec/template.ts";
import { tidy } from "./spec/tidy.ts";
import { hasUnreadMarks, isPerNodeMark, perNodeMarks, registrationOf } from "./user-data/registration.ts";

type NodeGroup = Cluster["nodeGroups"][number];

export function recordToRefresh({ spec, nodeGroups }: Cluster, name: string): AdoptedGroup {
  const canRefresh = nodeGroups.filter(({ adoption }) => adoption && adoption.record.amiType === undefined);
  const record = ownValue(spec.adopted?.nodeGroups, name);
  if (record && canRefresh.some((group) => group.name === name)) return record;
  const names = canRefresh.map((group) => group.name).join(", ") || "none";
  throw new CommandError(`${name} is not an adopted self-managed group. The spec has ${names}.`, 1);
}

/** The Auto Scaling group of an adopted self-managed group. */
export function scalingGroupOf(cluster: Cluster, name: string, groups: readonly Item[]): Item {
  const record = recordToRefresh(cluster, name);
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
  "template imageParameter overrides otherTemplates launchConfiguration userData uneditable refreshes holds was".split(
    " ",
  );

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
  const perNode = record.uncarried.filter(isPerNodeMark);
  const lacked = found.filter((mark) => !stated.includes(mark));
  return [
    obstacle &&
      `Its ${fixedMarks(name, record, cluster.spec.adopted).join(" and ")} still cannot be edited in place, as ${obstacle.why}. For that, ${obstacle.way}.`,
    perNode.length > 0 && `Its script sets the ${perNode.join(", ")}. Edits keep that, and a move would lose it.`,
    hasUnread && "It may have labels or taints that could not be read from its user data.",
    lacked.length > 0 && `Its template has ${lacked.join(", ")}, which the spec lacks. Add what its nodes must keep.`,
    ami &&
      ami !== group?.spec.image.id &&
      `Its template has the AMI ${ami}, and the spec does not name that, so a deploy may roll the group. To keep it, set image.id to ${ami}.`,
    family !== group?.family &&
      `Its user data reads as that of ${family}, and the spec has ${group?.family}. If that is so, correct image.family in the spec and in \`was\`.`,
    "Run `keelson iam` again before you deploy, since the deployer's policy names each adopted template.",
  ].filter((note) => typeof note === "string");
}

/**
 * A self-managed group's entry in `adopted`, for what it launches now.
 * @param groups the region's Auto Scaling groups
 * @param copies the templates that Keelson made for it, which have no other owner
 */
export function refreshedEntry(
  cluster: Cluster,
  name: string,
  groups: readonly Item[],
  templates: readonly Item[],
  copies: readonly string[] = [],
): { entry: Fields; notes: string[] } {
  const [old, group] = [recordToRefresh(cluster, name), scalingGroupOf(cluster, name, groups)];
  const launched = templateOf(group);
  const template = templates.find(({ id }) => id === launched?.id);
  if (!launched || !template)
    throw new CommandError(`${old.name} launches from no launch template. Add --copy, which gives it one.`, 1);
  // An entry that is marked as overridden does not name its other templates, which may well be their owner's.
  const candidates = old.uneditable === UNEDITABLE.overridden ? [launched] : templatesOf(group);
  const ids = [...new Set([...candidates.map(({ id }) => id), ...copies])];
  const taken = ids.filter((id) => !templateIds(old).includes(id) || copies.includes(id));
  // A template that the group has been given is its own, and is deleted with it. So nothing else may launch it.
  for (const id of taken) {
    const other = otherLauncher(cluster, group, id, groups);
    if (other) throw new CommandError(`${other} launches ${id} too. Add --copy, which gives ${old.name} its own.`, 1);
  }
  if (taken.length > 0) refuseMovedSharer(cluster, old, groups);
  const found = foundIn(template);
  const editing = editingOf(group, templates);
  const { holds } = old;
  const record = {
    ...Object.fromEntries(Object.entries(old).filter(([key]) => !OF_WHAT_IT_LAUNCHES.includes(key))),
    template: { mixed: false, ...launched },
    ...editing,
    otherTemplates: withKept(old, group, editing.otherTemplates),
    uncarried: [...old.uncarried.filter((each) => !isPerNodeMark(each)), ...perNodeMarks(userDataOf(template))],
    refreshes: (old.refreshes ?? 0) + 1,
    holds: taken.length > 0 ? { ...holds, aws_launch_template: heldTemplates(cluster, name, old, taken) } : holds,
    was: settingsOf(old, cluster.nodeGroups.find((each) => each.name === name)?.spec.tenant, found),
  } as unknown as AdoptedGroup;
  const takeOver = (id: string) =>
    `The deploy takes over ${id}, and deletes it with the group. If another Terraform state or a CloudFormation stack has it, or anything else uses it, leave the entry as it was and run this with --copy.`;
  const notes = [...taken.filter((id) => !copies.includes(id)).map(takeOver), ...notesOn(cluster, name, record, found)];
  return { entry: tidy({ ...record, template: launched }), notes };
}
