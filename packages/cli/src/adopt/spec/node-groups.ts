import { POOL_LABEL } from "@keelson/core/internal";
import { Attributes, factsOfFound, type Item } from "../inventory.ts";
import { hasUnreadMarks, perNodeMarks, registrationOf } from "../user-data/registration.ts";
import { holdNodeEntry } from "./access.ts";
import { diskOf } from "./disk.ts";
import { editingOf } from "./editing.ts";
import { uncarriedBy, whyNotHeld } from "./group-gaps.ts";
import { isManaged, type Kind, kindOf } from "./group-kinds.ts";
import { launchSettings, otherTemplateItems, roleIn, templateItem } from "./group-templates.ts";
import { launchConfigurationOf } from "./launch-configuration.ts";
import type { Ids, Ledger } from "./ledger.ts";
import { leaveBalancers } from "./load-balancers.ts";
import type { FoundNetwork } from "./network.ts";
import { type FoundPool, marksOf, nameFor } from "./pool.ts";
import { holdRole, rightsOf } from "./roles.ts";
import { scalingGroupOf, takeParts } from "./scaling-parts.ts";
import { groupsLeftBehind, isClustersGroup } from "./security-groups.ts";
import { securityGroupsOf, templateOf, uncarriedOf, userDataOf } from "./template.ts";
import { isBehind, otherVersionLaunched } from "./versions.ts";

export const subnetsOfGroup = (group: Item): string[] => [
  ...group.texts("subnet_ids"),
  ...group.texts("vpc_zone_identifier"),
];
export const isKeelsons = (group: Item): boolean => POOL_LABEL in group.map("labels") || POOL_LABEL in group.tags;

/** A self-managed group has the cluster's tag, on itself or on the instances of its template. */
export function groupsOf(ledger: Ledger): Item[] {
  const tag = `kubernetes.io/cluster/${ledger.home.name}`;
  const selfManaged = ledger.all("aws_autoscaling_group").filter((group) => {
    const tagged = [group, ...(templateItem(ledger, group)?.blocks("tag_specifications") ?? [])];
    return tagged.some(({ tags }) => tag in tags) && !("eks:nodegroup-name" in group.tags);
  });
  return [...ledger.parts("aws_eks_node_group"), ...selfManaged];
}

/** Whether it can be held. Ask before anything is taken, so that what it shares with another group stays its owner's. */
export function isUnderstood(ledger: Ledger, group: Item): boolean {
  const { size, spec } = kindOf(ledger, group);
  const note = whyNotHeld(ledger, group, templateItem(ledger, group), size[1], (spec.instanceTypes as string[]).length);
  if (note) ledger.verdicts.set(group, { fate: "not understood", note, isNeeded: true });
  return !note;
}

/** The roles that managed and self-managed groups share. Each such group holds the access entry, until the last goes. */
export function rolesOfBothKinds(ledger: Ledger, groups: readonly Item[]): string[] {
  const ofManaged = groups.flatMap((group) => group.texts("node_role_arn"));
  const ofOthers = groups.flatMap((group) => (isManaged(group) ? [] : (kindOf(ledger, group).role ?? [])));
  const shared = ofOthers.filter((role) => ofManaged.includes(role));
  for (const role of shared)
    ledger.notes.add(
      `A self-managed group shares the role ${role} with a managed group, and EKS deletes its access entry with that group. Move the self-managed group first.`,
    );
  return shared;
}

/** What the spec says of the group that may not be so. */
function noteDoubts({ notes }: Ledger, group: Item, template: Item | undefined, name: string): void {
  const launched = otherVersionLaunched(templateOf(group), template);
  if (launched)
    notes.add(
      `Pool ${name} launches version ${launched} of its template, and the source has the settings of another. Check its image, disk, labels and taints in the spec.`,
    );
  if (template?.text("image_id") && isBehind(templateOf(group), template))
    notes.add(
      `Pool ${name} does not launch its template's latest version. An edit to its AMI starts from the latest, with all else that is in it.`,
    );
  if (!template && templateOf(group))
    notes.add(
      `The source lacks the launch template of pool ${name}, so its disk in the spec is a default, and its security groups are not known. Check that those and the cluster's admit each other before you add a pool.`,
    );
  if (isManaged(group)) return;
  if (!template || hasUnreadMarks(userDataOf(template)))
    notes.add(
      `Pool ${name} may have labels or taints that could not be read from its user data, and that the spec lacks.`,
    );
}

/** A size that something else may have set since is never put back, as that would terminate nodes. */
function isAutoscaled(
  { inventory: { source, inCluster } }: Ledger,
  [min, max]: Kind["size"],
  parts: readonly string[],
): boolean {
  const hasNone =
    source === "aws" && inCluster?.controllers.every((found) => factsOfFound(found)?.resizes === undefined);
  return min < max && (!hasNone || parts.some((part) => part !== "lifecycle hooks"));
}

/** The spec gets the labels and taints of a self-managed group from its user data, and the keys that a script computes. */
function noteSensitiveMarks(ledger: Ledger, template: Item): void {
  if (!template.facts.withheld?.includes("user_data")) return;
  const userData = userDataOf(template);
  const { labels, taints } = registrationOf(userData);
  if (Object.keys(labels).length + taints.length + perNodeMarks(userData).length > 0)
    ledger.sensitive.add(`the labels and taints in user_data of ${template.label}`);
}

function holdOtherTemplate(ledger: Ledger, holds: Ids, template: Item, of: string): void {
  if (ledger.isFree(template)) ledger.hold(template, holds, template.id, `a launch template of ${of}`);
  holdRole(ledger, holds, roleIn(ledger, template), of);
  holdNodeEntry(ledger, holds, roleIn(ledger, template), of);
  noteSensitiveMarks(ledger, template);
}

export function adoptGroup(
  ledger: Ledger,
  network: FoundNetwork,
  group: Item,
  sharedRoles: readonly string[],
): FoundPool {
  const item = launchSettings(ledger, group);
  const template = item ?? new Attributes({});
  const kind = kindOf(ledger, group);
  const { name, attached } = nameFor(
    ledger,
    "nodeGroups",
    group.tags["alpha.eksctl.io/nodegroup-name"] ?? kind.liveName,
    kind.labels,
  );
  const of = `node group ${name}`;
  const holds: Ids = {};
  ledger.take(group, of);
  if (item && !isManaged(group)) noteSensitiveMarks(ledger, item);
  const configuration = launchConfigurationOf(ledger, group);
  if (configuration)
    ledger.leave(configuration, `${of} launches from it, and AWS does not let it be deleted meanwhile`);
  else if (item && ledger.isFree(item)) ledger.hold(item, holds, item.id, `the launch template of ${of}`);
  const others = otherTemplateItems(ledger, group);
  for (const other of others) holdOtherTemplate(ledger, holds, other, of);
  noteDoubts(ledger, group, item, name);
  holdRole(ledger, holds, kind.role, of);
  if (!isManaged(group) || ledger.inventory.source === "state" || sharedRoles.includes(kind.role ?? ""))
    holdNodeEntry(ledger, holds, kind.role, of);
  const scalingGroup = scalingGroupOf(group);
  const hasBalancers = leaveBalancers(ledger, scalingGroup, of);
  const parts = takeParts(ledger, scalingGroup, of);

  const tags = ledger.poolTags(group);
  if (isManaged(group)) ledger.keepTags(group, `${ledger.home.name}:${kind.liveName}`, { ...ledger.specTags, ...tags });
  const rights = rightsOf(ledger, kind.role);
  const securityGroups = securityGroupsOf(template);
  const [min, max, desired] = kind.size;
  const hops =
    template.block("metadata_options").number("http_put_response_hop_limit") ||
    (templateOf(group) || configuration ? 1 : 2);
  const disk = diskOf(template, kind.family, ledger.home);
  const spec = {
    ...kind.spec,
    size: { min, max, desired: desired === min && min > 0 ? undefined : desired },
    autoscale: isAutoscaled(ledger, kind.size, parts) || undefined,
    disk: kind.spec.disk ?? disk.spec,
    subnets: network.choiceOf(subnetsOfGroup(group)),
    securityGroups: securityGroups.filter((id) => !isClustersGroup(ledger, id)),
    metadataHopLimit: hops > 1 ? hops : undefined,
    policyArns: rights.policyArns,
    ...marksOf(kind.labels, kind.taints, attached),
    tags,
  };
  const flaws = [
    min === 0,
    name !== "system",
    kind.taints.some((taint) => !taint.startsWith("CriticalAddonsOnly")),
    kind.spec.capacity === "spot",
    !isManaged(group),
  ];
  const record = {
    name: kind.liveName,
    role: kind.role,
    subnets: network.keysOf(subnetsOfGroup(group)),
    ...kind.record,
    template: templateOf(group),
    ...(!isManaged(group) && editingOf(group, item ? [item, ...others] : others, (each) => roleIn(ledger, each))),
    uncarried: [
      ...new Set([...uncarriedBy(group, item, { ...ledger.specTags, ...tags }), ...others.flatMap(uncarriedOf)]),
      ...(hasBalancers ? ["load balancers"] : []),
      ...disk.uncarried,
      ...parts,
      ...groupsLeftBehind(ledger, securityGroups),
      ...rights.uncarried,
    ],
    holds,
  };
  const rank = kind.family.startsWith("windows") ? undefined : flaws.reduce((sum, flaw) => sum * 2 + Number(flaw), 0);
  return {
    section: "nodeGroups",
    name,
    spec,
    record,
    securityGroups: [template, ...others].map(securityGroupsOf),
    rank,
  };
}
