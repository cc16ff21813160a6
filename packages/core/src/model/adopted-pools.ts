import { sameData } from "../data/compare.ts";
import { ownValue } from "../data/maps.ts";
import { differingPaths } from "../data/merge-patch.ts";
import { sortedSet } from "../data/order.ts";
import type { Labels } from "../kubernetes/pod.ts";
import { formatTaint } from "../kubernetes/taints.ts";
import type { AdoptedGroup, AdoptedNodePool, AdoptedProfile } from "../spec/schema/adopted.ts";
import { fargateProfileSchema } from "../spec/schema/fargate-profile.ts";
import { type NodeGroupSpec, nodeGroupSchema } from "../spec/schema/node-group.ts";
import { nodePoolSchema } from "../spec/schema/node-pool.ts";
import type { PoolSpec } from "../spec/schema/pool.ts";
import type { Adoption, PoolRecord } from "./adopted.ts";
import type { Pool } from "./cluster.ts";
import type { FargateProfile } from "./fargate-profile.ts";
import { POOL_LABEL } from "./labels.ts";
import type { NodeGroup } from "./node-group.ts";
import type { NodePool } from "./node-pool.ts";
import type { PoolContext } from "./pool.ts";
import { inAutoScalingGroup, isSelfService, launchedByKarpenter, runsOnFargate } from "./pools/questions.ts";

const OF_ANY_POOL = ["silence"];
const MARKS = ["labels", "taints", "tenant"];
const OF_THE_AMI = ["version", "image.id", "image.version"];

/** A new version of a template that two groups share would reach both, or neither. */
function whyNoVersion({ spec }: PoolContext, { template, holds }: AdoptedGroup): string | undefined {
  if (!template) return "it has no launch template";
  if (!holds.aws_launch_template?.includes(template.id)) return "its launch template is not Keelson's";
  const users = Object.values(spec.adopted?.nodeGroups ?? {}).filter((each) => each.template?.id === template.id);
  return users.length > 1 ? "another group has the same launch template" : undefined;
}

function whyAmiIsFixed({ managed, spec, family }: NodeGroup, was: NodeGroupSpec): string | undefined {
  if (was.image.id === undefined) return "its launch template names no AMI by id";
  const canBeFound = spec.image.id !== undefined || (!managed && family !== "al2");
  return canBeFound ? undefined : "Keelson cannot look up its AMI, and needs an image.id";
}

/** A self-managed group has its labels and taints in user data that Keelson did not write. */
function whyMarksAreFixed({ userData, uneditable }: AdoptedGroup): string | undefined {
  return userData ? undefined : (uneditable ?? "`adopted` does not have the form of its user data");
}

/** The fields that take a new version of its template, each with what is in the way of that. */
function inTemplate(context: PoolContext, group: NodeGroup, was: NodeGroupSpec, record: AdoptedGroup) {
  const ofTemplate = whyNoVersion(context, record);
  return [
    { fields: OF_THE_AMI, obstacle: ofTemplate ?? whyAmiIsFixed(group, was) },
    ...(group.managed ? [] : [{ fields: MARKS, obstacle: ofTemplate ?? whyMarksAreFixed(record) }]),
  ];
}

function editableInGroup(context: PoolContext, group: NodeGroup, was: NodeGroupSpec, record: AdoptedGroup): string[] {
  return [
    ...["size", "autoscale"],
    ...(group.managed ? [...MARKS, "version"] : []),
    ...(group.managed && was.image.version !== undefined ? ["image.version"] : []),
    ...inTemplate(context, group, was, record).flatMap(({ fields, obstacle }) => (obstacle ? [] : fields)),
  ];
}

function obstacleOf(context: PoolContext, group: NodeGroup, adoption: Adoption<NodeGroupSpec, AdoptedGroup>) {
  const { was, record, fixedEdits } = adoption;
  if (!was) return undefined;
  if (group.managed && record.amiType !== "CUSTOM") {
    const isNewlyPinned = was.image.version === undefined && group.spec.image.version !== undefined;
    return isNewlyPinned ? `Keelson cannot look up the releases of ${record.amiType}` : undefined;
  }
  const isEdited = (field: string) => fixedEdits.some((edit) => field.split(".")[0] === edit);
  const met = inTemplate(context, group, was, record).filter(({ fields }) => fields.some(isEdited));
  return sortedSet(met.flatMap(({ obstacle }) => obstacle ?? [])).join(", and ") || undefined;
}

function compared<Spec extends PoolSpec, Found extends PoolRecord>(
  pool: { readonly spec: Spec },
  record: Found,
  was: Spec | undefined,
  editable: (was: Spec) => readonly string[],
): Adoption<Spec, Found> {
  if (!was) return { record, fixedEdits: [] };
  const free = [...OF_ANY_POOL, ...editable(was)];
  const isFree = ([field = "", inner]: string[]) => free.includes(field) || free.includes(`${field}.${inner}`);
  const fixed = differingPaths(was, pool.spec).filter((path) => !isFree(path));
  return { record, was, fixedEdits: sortedSet(fixed.map(([field = ""]) => field)) };
}

function withoutPoolLabel({ [POOL_LABEL]: _, ...labels }: Labels): Labels {
  return labels;
}

/** A held pool stays in its subnets, whatever the network gains. */
function placed({ network }: PoolContext, keys: readonly string[]) {
  const subnets = network.subnets.filter(({ key }) => keys.includes(key));
  return { subnets, zones: sortedSet(subnets.map(({ zone }) => zone)) };
}

function settled<P extends Pool>(pool: P, adoption: NonNullable<P["adoption"]>, more: Partial<P>): P {
  if (adoption.fixedEdits.length > 0) return { ...pool, adoption };
  return { ...pool, ...more, adoption, labels: withoutPoolLabel(pool.labels) };
}

function adoptedGroup(context: PoolContext, group: NodeGroup, record: AdoptedGroup): NodeGroup {
  // Reservations are compared as they were written, and the model respells them.
  const spec = ownValue(context.spec.nodeGroups, group.name) ?? group.spec;
  const was = nodeGroupSchema.safeParse(record.was).data;
  const edits = compared({ spec }, record, was, (found) => editableInGroup(context, group, found, record));
  const adoption = { ...edits, obstacle: obstacleOf(context, group, edits) };
  const isEksImage = group.managed && record.amiType !== "CUSTOM";
  return settled(group, adoption, { ...placed(context, record.subnets), bootstrap: isEksImage ? "eks" : "keelson" });
}

function adoptedProfile(context: PoolContext, pool: FargateProfile, record: AdoptedProfile): FargateProfile {
  const was = fargateProfileSchema.safeParse(record.was).data;
  const adoption = compared(pool, record, was, () => [...MARKS, "namespaces", "showAsNode"]);
  return settled(pool, adoption, placed(context, record.subnets));
}

function adoptedNodePool(context: PoolContext, pool: NodePool, record: AdoptedNodePool): NodePool {
  const spec = ownValue(context.spec.nodePools, pool.name) ?? pool.spec;
  const was = nodePoolSchema.safeParse(record.was).data;
  const editable = [...MARKS, "limits", "weight", "disruption", "image.id", "image.version"];
  return settled(
    pool,
    compared({ spec }, record, was, () => editable),
    {},
  );
}

/** Whether two specs of a group give its nodes the same labels and taints. */
export function sameMarks(a: PoolSpec, b: PoolSpec): boolean {
  const marksOf = ({ labels, taints, tenant }: PoolSpec) => [labels, sortedSet(taints.map(formatTaint)), tenant];
  return sameData(marksOf(a), marksOf(b));
}

export function withAdoption(context: PoolContext, pool: Pool): Pool {
  const { adopted } = context.spec;
  if (!adopted || pool.external || isSelfService(pool)) return pool;
  const [group, profile, nodePool] = [
    ownValue(adopted.nodeGroups, pool.name),
    ownValue(adopted.fargateProfiles, pool.name),
    ownValue(adopted.nodePools, pool.name),
  ];
  if (group && inAutoScalingGroup(pool)) return adoptedGroup(context, pool, group);
  if (profile && runsOnFargate(pool)) return adoptedProfile(context, pool, profile);
  return nodePool && launchedByKarpenter(pool) ? adoptedNodePool(context, pool, nodePool) : pool;
}
