import { IMAGE_FAMILIES } from "../catalog/images.ts";
import { allInstanceTypes, instanceType, isInstanceFamily } from "../catalog/instance-types.ts";
import { dig } from "../data/maps.ts";
import { INSTANCE_TYPE_LABEL } from "../kubernetes/keys.ts";
import { parseQuantity } from "../kubernetes/quantity.ts";
import type { Cluster } from "../model/cluster.ts";
import { typesMeeting } from "../model/launchable-types.ts";
import { fewestNodes, totalSize } from "../model/node-group.ts";
import { replicasOf } from "../model/node-pool.ts";
import {
  type Ec2Pool,
  hasNodePool,
  inAutoScalingGroup,
  launchedByAutoMode,
  launchedByKarpenter,
  possibleTypes,
  resourceLimits,
} from "../model/pools/questions.ts";
import type { Quantities } from "../model/quota.ts";
import type { Tenant } from "../model/tenant.ts";
import { type NodeVolume, volumesOf } from "../model/volumes.ts";
import type { Offer } from "./fleet.ts";

/** What each node of a pool is billed for beside its instance. */
export interface NodeExtras {
  readonly os: string;
  readonly volumes: readonly NodeVolume[];
  readonly isPublic: boolean;
  readonly isAuto: boolean;
}

/** All that the figures of a node group, or of one NodePool, follow from. */
export interface Demand extends NodeExtras {
  /** The same for the same offers, which cost more to work out. */
  readonly offersKey: unknown;
  offers(): readonly Offer[];
  /** Its types or families are named, so none of them may be passed over for lack of a price. */
  readonly isNamed: boolean;
  readonly limits: Quantities;
  readonly fewest: number;
}

const offerOf = (name: string): Offer => instanceType(name) ?? { name };

/** What stands for the families that the catalogue lacks. */
const unknownFamilies = (families: readonly string[]): Offer[] =>
  families.filter((family) => !isInstanceFamily(family)).map((family) => ({ name: `${family}.*` }));

function offersOf(pool: Ec2Pool): Pick<Demand, "offersKey" | "offers" | "isNamed"> {
  const listed = pool.spec.instanceTypes;
  if (!hasNodePool(pool)) return { offersKey: listed, offers: () => listed.map(offerOf), isNamed: true };
  const named = (isKey: (key: string) => boolean) =>
    pool.requirements.find(({ key, operator }) => operator === "In" && isKey(key))?.values;
  const types = named((key) => key === INSTANCE_TYPE_LABEL);
  const families = named((key) => key.endsWith("/instance-family"));
  function offers(): readonly Offer[] {
    if (!types || !hasNodePool(pool)) return [...(possibleTypes(pool) ?? []), ...unknownFamilies(families ?? [])];
    const known = types.flatMap((name) => instanceType(name) ?? []);
    return [...typesMeeting(pool.requirements, known), ...types.filter((name) => !instanceType(name)).map(offerOf)];
  }
  return { offersKey: pool.requirements, offers, isNamed: (types ?? families) !== undefined };
}

export function extrasOf(cluster: Cluster, pool: Ec2Pool): NodeExtras {
  return {
    os: pool.os,
    volumes: volumesOf(cluster, pool),
    isPublic: pool.subnets.some((subnet) => subnet.public),
    isAuto: launchedByAutoMode(pool),
  };
}

function sizeOf(pool: Ec2Pool): Pick<Demand, "fewest" | "limits"> {
  if (inAutoScalingGroup(pool)) return { fewest: fewestNodes(pool), limits: { nodes: String(totalSize(pool).max) } };
  const limits = resourceLimits(pool);
  const replicas = launchedByKarpenter(pool) ? replicasOf(pool) : undefined;
  if (replicas === undefined) return { fewest: 0, limits };
  const nodes = Math.min(replicas, parseQuantity(limits.nodes ?? "") ?? replicas);
  return { fewest: nodes, limits: { nodes: String(nodes) } };
}

export function demandOf(cluster: Cluster, pool: Ec2Pool): Demand {
  return { ...extrasOf(cluster, pool), ...offersOf(pool), ...sizeOf(pool) };
}

/** The pools that a team may apply as objects. No file has them, so they are taken to be as large as its bounds allow. */
export function appliedDemand(tenant: Tenant, ofItsFile: readonly Ec2Pool[]): Demand {
  const { instanceFamilies: families, maxCpu, maxDiskSize, maxDiskIops } = tenant.spec.selfService ?? {};
  const taken = ofItsFile.reduce((sum, pool) => sum + (parseQuantity(resourceLimits(pool).cpu ?? "") ?? 0), 0);
  const diskBytes = parseQuantity(maxDiskSize ?? "");
  const { dataDevice, diskGiB } = IMAGE_FAMILIES.al2023;
  const sizeGiB = diskBytes === undefined ? diskGiB.default : Math.ceil(diskBytes / 2 ** 30);
  return {
    os: "linux",
    volumes: [{ device: dataDevice, sizeGiB, type: "gp3", iops: maxDiskIops }],
    isPublic: false,
    isAuto: false,
    offersKey: { families },
    offers: () => [
      ...allInstanceTypes().filter(({ family }) => families?.includes(family) ?? true),
      ...unknownFamilies(families ?? []),
    ],
    isNamed: families !== undefined,
    limits: maxCpu === undefined ? {} : { cpu: String(Math.max(0, maxCpu - taken)) },
    fewest: 0,
  };
}

/** By type or kind, the fields that decide how many nodes there are, or what they are. */
const PRICED_FIELDS = Object.entries({
  aws_launch_template: ["instance_type", "instance_requirements", "block_device_mappings", "placement.tenancy"],
  aws_eks_node_group: ["instance_types", "scaling_config", "disk_size"],
  aws_autoscaling_group: [
    "min_size",
    "max_size",
    "desired_capacity",
    "warm_pool",
    "mixed_instances_policy.launch_template",
  ],
  NodePool: ["spec.limits", "spec.replicas", "spec.template.spec.requirements"],
  EC2NodeClass: ["spec.blockDeviceMappings"],
  NodeClass: ["spec.ephemeralStorage"],
}).flatMap(([type, paths]) => paths.map((path) => [type, ...path.split(".")]));

/** Terraform's JSON syntax takes a block as a map, or as a list of one. */
function sets(patch: unknown, [key, ...rest]: readonly string[]): boolean {
  if (key === undefined || patch === undefined) return patch !== undefined;
  return Array.isArray(patch) ? patch.some((each) => sets(each, [key, ...rest])) : sets(dig(patch, key), rest);
}

/** The field of a pool's patch that puts its figures in doubt. */
export function pricedPatch({ spec: { patch } }: Ec2Pool): string | undefined {
  // A key may go on to name one resource or object, as `TYPE.NAME` or `Kind/NAME`.
  const byType = Object.entries(patch ?? {}).map(([key, body]) => ({ [key.replace(/[./].*/s, "")]: body }));
  return patch && PRICED_FIELDS.find((path) => sets(byType, path))?.join(".");
}
