import { isPinnable } from "../catalog/ami-types.ts";
import { imagePin } from "../catalog/images.ts";
import type { AdoptedGroup, AdoptedSpec } from "../spec/schema/adopted.ts";
import type { NodeGroupSpec } from "../spec/schema/node-group.ts";
import { foundImage, hasNewImage, templateIds, userDataForms } from "./adopted-templates.ts";
import type { NodeGroup } from "./node-group.ts";

/** What keeps an adopted group from taking an edit that others of its kind take in place. */
export interface Obstacle {
  /** It follows "as". */
  readonly why: string;
  /** How to clear it, as an instruction with no capital and no full stop. */
  readonly way?: string;
}

/** Values of `uneditable` that say what to do. Stored specs have these very words. */
export const UNEDITABLE = {
  behind: "it did not launch its template's latest version",
  unread: "its launch template was not in the source",
  overridden: "some of its instance types have a launch template of their own",
  compressed: "its user data is compressed, which Terraform cannot undo",
};

const refresh = (name: string, more = "") => `run \`keelson adopt --refresh ${name}${more} --write\``;

/** Auto Scaling leaves running instances as they are when a group gets another template. */
export function copying(name: string): string {
  return `${refresh(name, " --copy")}, which has it launch its own copy of what it launches now and replaces no node`;
}

/** EKS never gives a managed group another template, so only a version that someone else makes can reach it. */
function pointing(name: string, id: string): string {
  const entry = `adopted.nodeGroups.${name}`;
  return `make a version of ${id} that has the AMI, and in the same edit set ${entry}.template.version to its number and ${entry}.was.image.id to the AMI`;
}

/** A new version of a template that two groups share would reach both, or neither. */
export function templateObstacle(name: string, record: AdoptedGroup, adopted?: AdoptedSpec): Obstacle | undefined {
  const { template, holds, amiType } = record;
  const way = amiType ? template && pointing(name, template.id) : copying(name);
  if (!template) return { why: "it has no launch template", way };
  const ids = templateIds(record);
  if (!ids.every((id) => holds.aws_launch_template?.includes(id)))
    return { why: "its launch template is not Keelson's", way };
  const others = Object.entries(adopted?.nodeGroups ?? {}).filter(([other]) => other !== name);
  const isShared = others.some(([, each]) => templateIds(each).some((id) => ids.includes(id)));
  return isShared ? { why: "another group has the same launch template", way } : undefined;
}

export function amiObstacle(group: NodeGroup, was: NodeGroupSpec, record: AdoptedGroup): Obstacle | undefined {
  const { name, managed, spec, family } = group;
  if (foundImage(was, record) === undefined)
    return { why: "`adopted` does not have the AMI of its launch template", way: managed ? undefined : refresh(name) };
  const needsLookUp = spec.image.id === undefined && hasNewImage(group, was, record);
  const canLookUp = !managed && family !== "al2";
  return needsLookUp && !canLookUp ? { why: "Keelson cannot look up its AMI, and needs an image.id" } : undefined;
}

type MarkKind = "labels" | "taints";

/** Only its owner can change a script so that Keelson finds the labels and taints in it. */
function marking(name: string, record: AdoptedGroup, ids = templateIds(record)): string {
  const lines = "two lines KEELSON_LABELS='a=b' and KEELSON_TAINTS='' (docs/adopted-user-data.md)";
  const making = `make a version of ${ids.join(" and of ")} whose user data has the labels and taints as plain text, or whose script passes the kubelet ${lines}`;
  return `${making}, have ${record.name} launch that, which replaces no node, and ${refresh(name)}`;
}

/** A self-managed group has its labels and taints in user data that Keelson did not write. */
function userDataObstacle(name: string, record: AdoptedGroup, kinds: readonly MarkKind[]): Obstacle | undefined {
  const { userData, uneditable: why } = record;
  for (const kind of kinds) {
    const ids = userDataForms(record).flatMap(({ id, form }) => (form.flags?.[kind]?.fixed ? id : []));
    if (ids.length > 0)
      return {
        why: `its user data has its ${kind} in a form that Keelson cannot rewrite`,
        way: marking(name, record, ids),
      };
  }
  if (userData) return undefined;
  if (why === undefined) return { why: "`adopted` does not have the form of its user data", way: refresh(name) };
  if (why === UNEDITABLE.unread || why === UNEDITABLE.compressed) return { why, way: refresh(name) };
  if (why === UNEDITABLE.overridden || why === UNEDITABLE.behind) return { why, way: copying(name) };
  return { why, way: marking(name, record) };
}

/** What keeps a self-managed group's labels or taints from being edited in place. */
export function marksObstacle(
  name: string,
  record: AdoptedGroup,
  adopted?: AdoptedSpec,
  kinds: readonly MarkKind[] = ["labels", "taints"],
): Obstacle | undefined {
  return templateObstacle(name, record, adopted) ?? userDataObstacle(name, record, kinds);
}

/** Those of the two that cannot be edited in place. */
export function fixedMarks(name: string, record: AdoptedGroup, adopted?: AdoptedSpec): MarkKind[] {
  return (["labels", "taints"] as const).filter((kind) => marksObstacle(name, record, adopted, [kind]));
}

/**
 * In a released spec, a pin on a group that was adopted without one has moved it, and so it still does.
 * On AL2 that was an error.
 */
export function releaseObstacle(group: NodeGroup, was: NodeGroupSpec, record: AdoptedGroup): Obstacle | undefined {
  const { amiType = "", release } = record;
  if (was.image.version !== undefined || amiType.startsWith("AL2_")) return undefined;
  const pin = isPinnable(amiType) ? imagePin(was.image.family ?? "al2023", release) : undefined;
  if (pin === undefined) return { why: `Keelson cannot look up the releases of ${amiType}` };
  const way = `set adopted.nodeGroups.${group.name}.was.image.version to ${pin} in the same edit`;
  return { why: "it was adopted with no image.version", way };
}
