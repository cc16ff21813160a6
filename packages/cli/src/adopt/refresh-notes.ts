import type { Cluster } from "@keelson/core";
import { type AdoptedGroup, fixedMarks, formatTaint, marksObstacle } from "@keelson/core/internal";
import type { Item } from "./inventory.ts";
import { templatesOf, userDataOf } from "./spec/template.ts";
import { hasUnreadMarks, isPerNodeMark, registrationOf } from "./user-data/registration.ts";

type NodeGroup = Cluster["nodeGroups"][number];

export type Found = ReturnType<typeof registrationOf> & { readonly hasUnread: boolean; readonly ami?: string };

/** What a template's nodes start with. */
export function foundIn(template: Item): Found {
  const [userData, ami] = [userDataOf(template), template.text("image_id")];
  return {
    ...registrationOf(userData),
    hasUnread: hasUnreadMarks(userData),
    ami: ami?.startsWith("ami-") ? ami : undefined,
  };
}

const pairsOf = (labels: Readonly<Record<string, string>>) => Object.entries(labels).map((pair) => pair.join("="));
const marksIn = ({ labels, taints }: NodeGroup | NodeGroup["spec"]) => [...pairsOf(labels), ...taints.map(formatTaint)];

/** Each of these has a deploy replace the group's nodes. */
function* differences(group: NodeGroup, record: AdoptedGroup, { labels, taints, ami }: Found): Generator<string> {
  const { tenant, image } = group.spec;
  const found = [...pairsOf(labels), ...taints];
  const lacked = found.filter((mark) => !marksIn(group).includes(mark));
  if (lacked.length > 0)
    yield `Its template has ${lacked.join(", ")}, which the spec lacks. Add what its nodes must keep.`;
  const added = marksIn(group.spec).filter((mark) => !found.includes(mark));
  if (tenant !== undefined && tenant !== record.was.tenant) added.push(`the tenant ${tenant}`);
  if (image.id !== undefined && ami === undefined) added.push(image.id);
  if (added.length > 0)
    yield `The spec has ${added.join(", ")}, which its template lacks, so a deploy replaces its nodes.`;
  if (ami && ami !== image.id)
    yield `Its template has the AMI ${ami}, and the spec does not name that, so a deploy may roll the group. To keep it, set image.id to ${ami}.`;
}

/** Terraform deletes a template as soon as no entry holds it, so the entry keeps even one that another group launches. */
export function* notesOnStrangers(cluster: Cluster, record: AdoptedGroup, groups: readonly Item[]): Generator<string> {
  const adopted = Object.values(cluster.spec.adopted?.nodeGroups ?? {}).map(({ name }) => name);
  for (const group of groups.filter(({ id }) => !adopted.includes(id)))
    for (const { id } of templatesOf(group))
      if (record.holds.aws_launch_template?.includes(id))
        yield `${group.id} launches ${id}, which Keelson deletes with this group. Give ${group.id} a template of its own.`;
}

/** What to know before a deploy of the refreshed entry. */
export function* notesOn(cluster: Cluster, group: NodeGroup, record: AdoptedGroup, found: Found): Generator<string> {
  const { adopted } = cluster.spec;
  const obstacle = marksObstacle(group.name, record, adopted);
  if (obstacle) {
    const kinds = fixedMarks(group.name, record, adopted).join(" and ");
    yield `Its ${kinds} still cannot be edited in place, as ${obstacle.why}. For that, ${obstacle.way}.`;
  }
  const perNode = record.uncarried.filter(isPerNodeMark);
  if (perNode.length > 0) yield `Its script sets the ${perNode.join(", ")}. Edits keep that, and a move would lose it.`;
  if (found.hasUnread) yield "It may have labels or taints that could not be read from its user data.";
  yield* differences(group, record, found);
  if (found.family !== group.family)
    yield `Its user data reads as that of ${found.family}, and the spec has ${group.family}. If that is so, correct image.family in the spec and in \`was\`.`;
  yield "Run `keelson iam` again before you deploy, since the deployer's policy names each adopted template.";
}
