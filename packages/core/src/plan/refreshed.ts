import { dig } from "../data/maps.ts";
import { gained, kept } from "../data/pairs.ts";
import { heldGroupResources } from "../desired/aws/adopted/node-group.ts";
import type { Resource } from "../desired/aws/resource.ts";
import { isHeld } from "../model/adopted.ts";
import { sameMarks } from "../model/adopted-pools.ts";
import { templateIds } from "../model/adopted-templates.ts";
import type { Cluster } from "../model/cluster.ts";
import type { NodeGroup } from "../model/node-group.ts";
import type { AdoptedGroup } from "../spec/schema/adopted.ts";
import type { NodeGroupSpec } from "../spec/schema/node-group.ts";
import type { Resources } from "./aws/predict.ts";
import { harmless, type Note } from "./note.ts";
import { listOf } from "./wording.ts";

// `keelson adopt --refresh` writes what a self-managed group launches already, so Terraform finds no change in that.

/** Any other edit to an entry, such as taking a refresh back, says nothing of AWS, and Terraform acts on it. */
export function isRefreshed(before: NodeGroup, after: NodeGroup): boolean {
  const countOf = ({ adoption }: NodeGroup) => adoption?.record.refreshes ?? 0;
  return countOf(after) > countOf(before);
}

/** The held groups whose entry in `adopted` this edit refreshes. */
function refreshesIn(from: Cluster, to: Cluster): { before: NodeGroup; after: NodeGroup; was: NodeGroupSpec }[] {
  return kept(from.nodeGroups, to.nodeGroups).flatMap(({ before, after }) => {
    const was = after.adoption?.was;
    return was && isHeld(before) && isHeld(after) && isRefreshed(before, after) ? { before, after, was } : [];
  });
}

function withoutNewImages(record: AdoptedGroup): AdoptedGroup {
  const others = Object.entries(record.otherTemplates ?? {}).map(([id, { newImage: _, ...found }]) => [id, found]);
  return { ...record, otherTemplates: Object.fromEntries(others) };
}

/** The self-managed ones, each with the labels, taints and AMI that it was found with. */
export function refreshedGroups(from: Cluster, to: Cluster): NodeGroup[] {
  return refreshesIn(from, to).flatMap(({ after, was }) => {
    if (after.managed) return [];
    const { labels, taints, tenant, image } = was;
    const adoption = after.adoption && { ...after.adoption, record: withoutNewImages(after.adoption.record) };
    // A new version changes the AMI of a template that has AWS's parameter.
    const version = adoption?.record.imageParameter === undefined ? after.version : adoption.record.version;
    return { ...after, adoption, version, spec: { ...after.spec, labels, taints, tenant, image } };
  });
}

export function* refreshNotes({ from, to }: { readonly from: Cluster; readonly to: Cluster }): Generator<Note> {
  for (const { before, after, was } of refreshesIn(from, to)) {
    const origin = { kind: after.kind, name: after.name };
    const [had, has] = [before, after].map(({ adoption }) => adoption && templateIds(adoption.record));
    const ids = gained(had, has);
    if (ids.length > 0) yield { origin, ...harmless(`Keelson takes over ${listOf(ids)}, which it launches now`) };
    const isAsTemplate = ({ spec }: NodeGroup) => sameMarks(was, spec) && spec.image.id === was.image.id;
    if (isAsTemplate(after) && !isAsTemplate(before))
      yield { origin, ...harmless("running nodes keep the labels, taints and AMI that they started with") };
  }
}

const LAUNCH = ["launchConfiguration", "launchTemplate", "mixedInstancesPolicy"];

/** What AWS has of such groups. */
export function withRefreshed(to: Cluster, groups: readonly NodeGroup[], had: Resources): Resources {
  if (groups.length === 0) return had;
  const result = new Map(had);
  const found = groups.flatMap((group) => (group.adoption ? heldGroupResources(to, group, group.adoption.record) : []));
  for (const each of found) {
    const old = had.get(each.address);
    if (each.type === "aws_launch_template") result.set(each.address, each);
    if (each.type !== "aws_autoscaling_group" || !old) continue;
    const launch = Object.fromEntries(LAUNCH.map((key) => [key, dig(each.attributes, key)]));
    result.set(each.address, { ...old, attributes: { ...old.attributes, ...launch } } as Resource);
  }
  return result;
}
