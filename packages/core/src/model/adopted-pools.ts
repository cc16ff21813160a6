import { sameData } from "../data/compare.ts";
import { dig, ownValue } from "../data/maps.ts";
import { differingPaths } from "../data/merge-patch.ts";
import { sortedSet } from "../data/order.ts";
import type { Labels } from "../kubernetes/pod.ts";
import { formatTaint } from "../kubernetes/taints.ts";
import type { AdoptedGroup, AdoptedNodePool, AdoptedProfile } from "../spec/schema/adopted.ts";
import { fargateProfileSchema } from "../spec/schema/fargate-profile.ts";
import { type NodeGroupSpec, nodeGroupSchema } from "../spec/schema/node-group.ts";
import { type NodePoolSpec, nodePoolSchema } from "../spec/schema/node-pool.ts";
import type { PoolSpec } from "../spec/schema/pool.ts";
import { type Adoption, isHeld, type PoolRecord } from "./adopted.ts";
import { amiObstacle, marksObstacle, releaseObstacle, templateObstacle } from "./adopted-obstacles.ts";
import type { Pool } from "./cluster.ts";
import type { FargateProfile } from "./fargate-profile.ts";
import { POOL_LABEL } from "./labels.ts";
import type { NodeGroup } from "./node-group.ts";
import type { NodePool } from "./node-pool.ts";
import type { PoolContext } from "./pool.ts";
import { inAutoScalingGroup, isSelfService, launchedByKarpenter, runsOnFargate } from "./pools/questions.ts";

const OF_ANY_POOL = ["silence"];
const OF_ANY_GROUP = ["size", "autoscale"];
const MARKS = ["labels", "taints", "tenant"];
const OF_THE_AMI = ["version", "image.id", "image.version"];

const hasEksImage = (group: NodeGroup, record: AdoptedGroup) => group.managed && record.amiType !== "CUSTOM";

/** An id needs its family beside it, which a spec that had no id may have left to the default. */
function ofTheAmi(group: NodeGroup, was: NodeGroupSpec, mayStateFamily: boolean): string[] {
  return mayStateFamily && group.family === (was.image.family ?? "al2023")
    ? [...OF_THE_AMI, "image.family"]
    : OF_THE_AMI;
}

/** The fields that only some groups take in place, each with what is in this one's way. */
function conditional({ spec: { adopted } }: PoolContext, group: NodeGroup, was: NodeGroupSpec, record: AdoptedGroup) {
  const ofAmi = templateObstacle(group.name, record, adopted) ?? amiObstacle(group, was, record);
  const mayStateFamily = record.imageParameter !== undefined || record.impliedFamily === true;
  return [
    { fields: ofTheAmi(group, was, mayStateFamily), obstacle: ofAmi },
    ...(group.managed
      ? [{ fields: ["image.version"], obstacle: releaseObstacle(group, was, record) }]
      : [
          { fields: ["labels"], obstacle: marksObstacle(group.name, record, adopted, ["labels"]) },
          { fields: ["taints"], obstacle: marksObstacle(group.name, record, adopted, ["taints"]) },
          { fields: ["tenant"], obstacle: marksObstacle(group.name, record, adopted) },
        ]),
  ];
}

function editableInGroup(context: PoolContext, group: NodeGroup, was: NodeGroupSpec, record: AdoptedGroup): string[] {
  return [
    ...OF_ANY_GROUP,
    ...(group.managed ? [...MARKS, "version"] : []),
    ...conditional(context, group, was, record).flatMap(({ fields, obstacle }) => (obstacle ? [] : fields)),
  ];
}

function obstacleOf(context: PoolContext, group: NodeGroup, adoption: Adoption<NodeGroupSpec, AdoptedGroup>) {
  const { was, record, fixedEdits } = adoption;
  if (!was) return undefined;
  if (hasEksImage(group, record))
    return group.spec.image.version === undefined ? undefined : releaseObstacle(group, was, record);
  const isEdited = (field: string) => fixedEdits.some((edit) => field.split(".")[0] === edit);
  const met = conditional(context, group, was, record).filter(({ fields }) => fields.some(isEdited));
  return met.find(({ obstacle }) => obstacle)?.obstacle;
}

/** Whether an edit would move the group even with no obstacle. */
function movesAnyway(group: NodeGroup, was: NodeGroupSpec, spec: NodeGroupSpec): boolean {
  // A refresh, which clears a self-managed group's obstacle, also lets the spec state the family that it implied.
  const ofAmi = ofTheAmi(group, was, !group.managed && was.image.family === undefined);
  return fixedPaths(was, spec, [...OF_ANY_POOL, ...OF_ANY_GROUP, ...MARKS, ...ofAmi]).length > 0;
}

function fixedPaths(was: PoolSpec, spec: PoolSpec, free: readonly string[]): string[][] {
  const isFree = ([field = "", inner]: string[]) => free.includes(field) || free.includes(`${field}.${inner}`);
  return differingPaths(was, spec).filter((path) => !isFree(path));
}

function compared<Spec extends PoolSpec, Found extends PoolRecord>(
  pool: { readonly spec: Spec },
  record: Found,
  was: Spec | undefined,
  editable: (was: Spec) => readonly string[],
): Adoption<Spec, Found> {
  if (!was) return { record, fixedEdits: [] };
  const fixed = fixedPaths(was, pool.spec, [...OF_ANY_POOL, ...editable(was)]);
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
  const { why, way } = obstacleOf(context, group, edits) ?? {};
  const adoption = { ...edits, obstacle: why, wayInPlace: was && !movesAnyway(group, was, spec) ? way : undefined };
  const bootstrap = hasEksImage(group, record) ? "eks" : "keelson";
  return settled(group, adoption, { ...placed(context, record.subnets), bootstrap });
}

function adoptedProfile(context: PoolContext, pool: FargateProfile, record: AdoptedProfile): FargateProfile {
  const was = fargateProfileSchema.safeParse(record.was).data;
  const adoption = compared(pool, record, was, () => [...MARKS, "namespaces", "showAsNode"]);
  return settled(pool, adoption, placed(context, record.subnets));
}

const OF_A_NODE_POOL = [...MARKS, "limits", "weight", "disruption", "image.id", "image.version"];

/** Whether two specs of a Karpenter pool name the same AMI or release. */
export function sameAmi(a: NodePoolSpec | undefined, b: NodePoolSpec): boolean {
  return a?.image.id === b.image.id && a?.image.version === b.image.version;
}

function foundImageTerms({ spec }: PoolContext, { nodeClass }: AdoptedNodePool): unknown[] | undefined {
  const terms = dig(spec.adopted?.nodeClasses, nodeClass, "amiSelectorTerms");
  return Array.isArray(terms) && terms.length > 0 ? terms : undefined;
}

function adoptedNodePool(context: PoolContext, pool: NodePool, record: AdoptedNodePool): NodePool {
  const spec = ownValue(context.spec.nodePools, pool.name) ?? pool.spec;
  const was = nodePoolSchema.safeParse(record.was).data;
  const keepsFamily = pool.family === (was?.image.family ?? "al2023");
  const withFamily = keepsFamily ? [...OF_A_NODE_POOL, "image.family"] : OF_A_NODE_POOL;
  // Without `impliedFamily`, a spec that states the default family has moved its pool, which must stay moved.
  const edits = compared({ spec }, record, was, () => (record.impliedFamily ? withFamily : OF_A_NODE_POOL));
  const movesForFamily =
    was && edits.fixedEdits.length > 0 && fixedPaths(was, spec, [...OF_ANY_POOL, ...withFamily]).length === 0;
  const way = movesForFamily && {
    obstacle: "stating or dropping the default image.family counts as an edit",
    wayInPlace: `set adopted.nodePools.${pool.name}.impliedFamily to true in the same edit`,
  };
  const terms = sameAmi(was, spec) ? foundImageTerms(context, record) : undefined;
  return settled(pool, { ...edits, ...way }, { foundImageTerms: terms });
}

/** Whether two specs of a group give its nodes the same labels and taints. */
export function sameMarks(a: PoolSpec, b: PoolSpec): boolean {
  const marksOf = ({ labels, taints, tenant }: PoolSpec) => [labels, sortedSet(taints.map(formatTaint)), tenant];
  return sameData(marksOf(a), marksOf(b));
}

/** The AMI type that a held managed group keeps. */
export function heldAmiType(group: NodeGroup): string | undefined {
  return isHeld(group) ? group.adoption?.record.amiType : undefined;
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
