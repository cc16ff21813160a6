import type { InstanceType } from "../catalog/instance-types.ts";
import { remember } from "../data/remember.ts";
import { namePrefix } from "../desired/aws/node-groups/managed.ts";
import { partsOf } from "../desired/aws/node-groups/parts.ts";
import {
  ARCH_LABELS,
  INSTANCE_TYPE_LABEL,
  NODE_GROUP_LABEL,
  OS_LABELS,
  REGION_LABELS,
  WINDOWS_BUILD_LABEL,
  ZONE_LABELS,
} from "../kubernetes/keys.ts";
import type { MatchExpression, StringMap } from "../kubernetes/pod.ts";
import { parseQuantity } from "../kubernetes/quantity.ts";
import {
  eachIn,
  NODE_NAME_KEY,
  type Requirements,
  requirements,
  type ValueSet,
  valueSet,
} from "../kubernetes/requirements.ts";
import { isMadeElsewhere } from "../model/adopted.ts";
import type { Cluster } from "../model/cluster.ts";
import { allocatable, capacitySettings } from "../model/node-capacity.ts";
import {
  type Ec2Pool,
  inAutoScalingGroup,
  launcherLabels,
  possibleTypes,
  resourceLimits,
} from "../model/pools/questions.ts";

type TypeLabels = ReadonlyMap<string, (type: InstanceType) => string | undefined>;

/** What a node offers to pods, in cores, bytes and counts. */
export type Room = Readonly<Record<string, number>>;

/** An EC2 pool as the scheduler sees its nodes. */
export interface NodeKind {
  readonly pool: Ec2Pool;
  /** What each label can be, on some node of the pool. */
  readonly labels: Requirements;
  /** The labels that follow from the instance type. */
  readonly typeLabels: TypeLabels;
  /** Largest first. Absent if the catalogue lacks one of its types, or an external group names none. */
  readonly types?: readonly InstanceType[];
  readonly roomOn: (type: InstanceType) => Room;
  /** Labels whose values only AWS knows. They rule no pod out. */
  readonly untold: ReadonlySet<string>;
  /** How the AWS names of a managed group begin. Terraform chooses the rest. */
  readonly namePrefixes: readonly string[];
}

const UNTOLD: ValueSet = { values: [], complement: true, absent: true };

/** Pools of one launcher share this, and most share the next. */
const typeLabelsWith = remember(
  (ofLauncher: TypeLabels) => [...ofLauncher.keys()].join(),
  (ofLauncher): TypeLabels =>
    new Map([
      ...ofLauncher,
      ...ARCH_LABELS.map((key) => [key, (type: InstanceType) => type.arch] as const),
      ...[INSTANCE_TYPE_LABEL, "beta.kubernetes.io/instance-type"].map(
        (key) => [key, (type: InstanceType) => type.name] as const,
      ),
    ]),
);

const setOf = remember(
  (keys: readonly string[]) => keys.join(),
  (keys): ReadonlySet<string> => new Set(keys),
);

function expressionsOf({ region, addons }: Cluster, pool: Ec2Pool): MatchExpression[] {
  const ofEbs = addons.some(({ name }) => name === "aws-ebs-csi-driver") ? ["topology.ebs.csi.aws.com/zone"] : [];
  return [
    ...eachIn([...ZONE_LABELS, ...ofEbs], pool.zones),
    ...eachIn(REGION_LABELS, [region]),
    ...eachIn(OS_LABELS, [pool.os]),
    ...launcherLabels(pool).known,
  ];
}

function untoldLabels(pool: Ec2Pool): string[] {
  const ofAll = ["topology.k8s.aws/zone-id", "k8s.io/cloud-provider-aws"];
  if (pool.os === "windows") ofAll.push(WINDOWS_BUILD_LABEL);
  return [...ofAll, ...launcherLabels(pool).untold];
}

/** Those that its limits leave room for. */
export function typesOf(pool: Ec2Pool): readonly InstanceType[] | undefined {
  if (pool.instanceTypes.length < pool.spec.instanceTypes.length) return undefined;
  const limit = (resource: string) => parseQuantity(resourceLimits(pool)[resource] ?? "") ?? Infinity;
  const cpu = limit("cpu");
  const memory = limit("memory");
  return possibleTypes(pool)?.filter((type) => type.cpu <= cpu && type.memoryMiB * 2 ** 20 <= memory);
}

function valuesOf(types: readonly InstanceType[], labelOf: (type: InstanceType) => string | undefined): ValueSet {
  const values = [...new Set(types.map(labelOf))];
  const present = values.filter((value) => value !== undefined).sort();
  return { values: present, complement: false, absent: present.length < values.length };
}

/** Thousands of pools tend to have the same few hundred types, and a list for each would take gigabytes. */
const choiceOf = remember(
  ({ typeLabels, types }: { typeLabels: TypeLabels; types: readonly InstanceType[] }) =>
    [...typeLabels.keys(), ...types.map(({ name }) => name)].join(),
  ({ typeLabels, types }) => ({
    largestFirst: types.toSorted((a, b) => b.cpu - a.cpu || b.memoryMiB - a.memoryMiB),
    labels: types.length > 0 ? [...typeLabels].map(([key, labelOf]) => [key, valuesOf(types, labelOf)] as const) : [],
  }),
);

/** Each of these can come to hold the whole catalogue. */
const MOST_ROOM_TABLES = 128;
const roomTable = remember(
  (settings: string) => settings,
  () => new Map<InstanceType, Room>(),
  MOST_ROOM_TABLES,
);

/** Most pods fit the first type that is tried, so the others' room is worked out only when asked for. */
function roomFinder(cluster: Cluster, pool: Ec2Pool): NodeKind["roomOn"] {
  const settings = JSON.stringify(capacitySettings(cluster, pool));
  return (type) => {
    const table = roomTable(settings);
    const room = table.get(type) ?? allocatable(cluster, pool, type);
    table.set(type, room);
    return room;
  };
}

export function nodeKind(cluster: Cluster, pool: Ec2Pool): NodeKind {
  const labels = new Map(requirements(pool.labels, expressionsOf(cluster, pool)));
  const isOurs = inAutoScalingGroup(pool) && pool.managed && !isMadeElsewhere(pool);
  const namePrefixes = isOurs ? partsOf(cluster, pool).map((part) => namePrefix(pool, part)) : [];
  if (isOurs)
    labels.set(NODE_GROUP_LABEL, valueSet({ operator: "In", values: namePrefixes.map((each) => `${each}*`) }));
  const typeLabels = typeLabelsWith(launcherLabels(pool).byType);
  const types = typesOf(pool);
  const choice = types && choiceOf({ typeLabels, types });
  for (const [key, values] of choice?.labels ?? []) labels.set(key, values);
  const untold = setOf([...untoldLabels(pool), ...typeLabels.keys()].filter((key) => !labels.has(key)));
  for (const key of untold) labels.set(key, UNTOLD);
  const roomOn = roomFinder(cluster, pool);
  return { pool, labels, typeLabels, types: choice?.largestFirst, roomOn, untold, namePrefixes };
}

/** The pool's labels, given that a name of its AWS group that a pod states, and that could be right, is right. */
export function labelsFor({ labels, namePrefixes }: NodeKind, terms: readonly Requirements[]): Requirements {
  const stated = terms.flatMap((term) => term.get(NODE_GROUP_LABEL)?.values ?? []);
  const values = stated.filter((name) => namePrefixes.some((prefix) => name.startsWith(prefix)));
  if (values.length === 0) return labels;
  const others = namePrefixes.length > 1 ? (labels.get(NODE_GROUP_LABEL)?.values ?? []) : [];
  return new Map(labels).set(NODE_GROUP_LABEL, valueSet({ operator: "In", values: [...values, ...others] }));
}

/** A node that exists, in the same terms. */
export function nodeRequirements(name: string, labels: StringMap = {}): Requirements {
  return requirements({ ...labels, [NODE_NAME_KEY]: name });
}
