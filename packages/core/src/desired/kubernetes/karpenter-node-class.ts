import { IMAGE_FAMILIES } from "../../catalog/images.ts";
import { AMI_FAMILIES, NODE_CLASS_KUBELET_FIELDS } from "../../catalog/karpenter.ts";
import type { Json, JsonObject } from "../../data/json.ts";
import { dig } from "../../data/maps.ts";
import { sortedEntries, sortedRecord, sortedSet } from "../../data/order.ts";
import { ARCH_LABEL } from "../../kubernetes/keys.ts";
import { allows, valueSet } from "../../kubernetes/requirements.ts";
import type { Cluster } from "../../model/cluster.ts";
import { nodeClassInterfaces } from "../../model/efa.ts";
import { groupDiscoveryTag } from "../../model/karpenter-groups.ts";
import { SECURITY_GROUP_TAG, subnetDiscoveryTag } from "../../model/karpenter-names.ts";
import { instanceProfileName } from "../../model/karpenter-roles.ts";
import { CLUSTER_TAG, POOL_LABEL } from "../../model/labels.ts";
import { placementGroupOf } from "../../model/machine.ts";
import type { Subnet } from "../../model/network.ts";
import type { NodePool } from "../../model/node-pool.ts";
import { podSubnetTag } from "../../model/pod-network.ts";
import type { Tags } from "../../model/pool.ts";
import { GROUP_NAME_TAG, isExternalGroup, isGroupId } from "../../model/security-group.ts";
import { volumesOf } from "../../model/volumes.ts";
import { EVICTION_DEFAULTS, isTable } from "../../user-data/bottlerocket.ts";
import { karpenterUserData } from "../../user-data/index.ts";
import { kubeletConfig } from "../../user-data/kubelet.ts";
import type { SpecOf } from "./object-types.ts";

// Karpenter replaces a pool's nodes when its EC2NodeClass changes. What this file writes for a spec must never change.

/** Karpenter has no alias for Ubuntu, nor for one release of Windows. */
function usesAlias({ family, release, spec }: NodePool): boolean {
  const { format } = IMAGE_FAMILIES[family];
  return !spec.image.id && format !== "ubuntu" && !(format === "windows" && release);
}

/** An alias follows the control plane's version. A look-up names one, whatever the control plane runs. */
export function imageNamesVersion(pool: NodePool): boolean {
  return !pool.external && !pool.spec.image.id && !usesAlias(pool);
}

function imageTerms(cluster: Cluster, pool: NodePool): object[] {
  const { family, release, spec } = pool;
  if (spec.image.id) return [{ id: spec.image.id }];
  const facts = IMAGE_FAMILIES[family];
  const mayBe = (arch: string): boolean =>
    pool.requirements.every((wanted) => wanted.key !== ARCH_LABEL || allows(valueSet(wanted), arch));
  return (["amd64", "arm64"] as const)
    .filter((arch) => facts.variants[arch].length > 0 && mayBe(arch))
    .flatMap((arch): object[] => {
      const lookup = facts.imageId({ family, arch, variant: "standard", version: cluster.version, release });
      if ("parameter" in lookup) return [{ ssmParameter: lookup.parameter }];
      return "amiName" in lookup ? [{ name: lookup.amiName, owner: "amazon" }] : [];
    });
}

function image(cluster: Cluster, pool: NodePool): Pick<SpecOf<"EC2NodeClass">, "amiFamily" | "amiSelectorTerms"> {
  const { family, release } = pool;
  if (usesAlias(pool)) return { amiSelectorTerms: [{ alias: `${family}@${release ? `v${release}` : "latest"}` }] };
  return { amiFamily: AMI_FAMILIES[family], amiSelectorTerms: imageTerms(cluster, pool) };
}

/** The `amiSelectorTerms` of the class that a pool uses, held or not. */
export function amiSelectorOf(cluster: Cluster, pool: NodePool): readonly unknown[] {
  return pool.foundImageTerms ?? image(cluster, pool).amiSelectorTerms;
}

/** Exactly this subnet: a term that matched another cluster's, or another VPC's, would launch nodes there. */
export function subnetTerm(cluster: Cluster, { key }: Subnet): object {
  switch (cluster.network.vpc.source) {
    case "id":
      return { id: key };
    case "name":
      return { tags: { [subnetDiscoveryTag(cluster)]: key } };
    case "created":
      return { tags: { [CLUSTER_TAG]: cluster.name, Name: `${cluster.name}-${key}` } };
  }
}

export function groupTerm(cluster: Cluster, group: string): object {
  if (isGroupId(group)) return { id: group };
  if (isExternalGroup(cluster, group)) return { tags: { [groupDiscoveryTag(cluster)]: group } };
  return { tags: { [CLUSTER_TAG]: cluster.name, [GROUP_NAME_TAG]: group } };
}

/** A custom AMI of the family al2 may be Ubuntu. Nothing can be looked up here, so the class that was found must tell. */
export function foundRootDevice(
  { spec: { adopted } }: Cluster,
  { family, spec, adoption }: NodePool,
): string | undefined {
  if (family !== "al2" || !spec.image.id || !adoption) return undefined;
  const mappings = dig(adopted?.nodeClasses, adoption.record.nodeClass, "blockDeviceMappings");
  const devices = Array.isArray(mappings) ? mappings.map((each) => dig(each, "deviceName")) : [];
  return [IMAGE_FAMILIES.ubuntu2404, IMAGE_FAMILIES.al2]
    .map(({ dataDevice }) => dataDevice)
    .find((device) => devices.includes(device));
}

function volumes(cluster: Cluster, pool: NodePool): object[] {
  const always = { encrypted: true, kmsKeyID: pool.spec.disk.kmsKey, deleteOnTermination: true };
  const found = foundRootDevice(cluster, pool);
  return volumesOf(cluster, pool).map(({ device, sizeGiB, type, iops, throughput }) => ({
    deviceName: found ?? device,
    // Karpenter would look for AL2's device to learn how much room pods have.
    rootVolume: found || IMAGE_FAMILIES[pool.family].format === "ubuntu" ? true : undefined,
    ebs: { ...always, volumeSize: `${sizeGiB}Gi`, volumeType: type, iops, throughput },
  }));
}

/** The kubelet's settings: those that an EC2NodeClass has a field for, and the rest, which go in user data. */
function splitKubelet({ spec }: NodePool): { fields: JsonObject; rest: JsonObject } {
  const settings = sortedEntries(kubeletConfig(spec.kubelet));
  const hasField = ([name]: [string, Json]): boolean => NODE_CLASS_KUBELET_FIELDS.includes(name);
  return {
    fields: Object.fromEntries(settings.filter(hasField)),
    rest: Object.fromEntries(settings.filter((setting) => !hasField(setting))),
  };
}

function kubelet(pool: NodePool, fields: JsonObject): object | undefined {
  const entries = Object.entries(fields).flatMap(([name, value]): [string, Json][] => {
    if (!isTable(value)) return value === null ? [] : [[name, value]];
    const defaults = name === "evictionHard" && pool.family === "bottlerocket" ? EVICTION_DEFAULTS : {};
    return [
      [name, Object.fromEntries(sortedEntries({ ...defaults, ...value }).map(([key, item]) => [key, `${item}`]))],
    ];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function nodeClassUserData(pool: NodePool): string | undefined {
  const { kubelet, userData } = pool.spec;
  return karpenterUserData(pool.family, {
    kubelet: { config: splitKubelet(pool).rest, flags: kubelet.flags },
    userData,
  });
}

export function instanceTags(cluster: Cluster, pool: NodePool, tags: Tags): Tags {
  return sortedRecord({ ...tags, [POOL_LABEL]: pool.name, ...podSubnetTag(cluster, pool) });
}

function hardware({ spec, instanceTypes: [type] }: NodePool): Partial<SpecOf<"EC2NodeClass">> {
  const reservations = sortedSet(spec.capacityReservations).map((id) => ({ id }));
  return {
    instanceStorePolicy: spec.instanceStore && "RAID0",
    capacityReservationSelectorTerms: reservations.length > 0 ? reservations : undefined,
    networkInterfaces: spec.efa && type ? nodeClassInterfaces(type) : undefined,
    placementGroupSelector: placementGroupOf(spec),
  };
}

export function nodeClassSpec(cluster: Cluster, pool: NodePool): SpecOf<"EC2NodeClass"> {
  const { spec } = pool;
  return {
    instanceProfile: instanceProfileName(cluster, pool),
    ...image(cluster, pool),
    subnetSelectorTerms: pool.subnets.map((subnet) => subnetTerm(cluster, subnet)),
    // Without the cluster's group its pods could not reach those on other nodes or on Fargate.
    securityGroupSelectorTerms: [
      { tags: { [SECURITY_GROUP_TAG]: cluster.name } },
      ...sortedSet(spec.securityGroups).map((group) => groupTerm(cluster, group)),
    ],
    associatePublicIPAddress: pool.subnets.some((subnet) => subnet.public) ? true : undefined,
    blockDeviceMappings: volumes(cluster, pool),
    ...hardware(pool),
    // Karpenter has changed its defaults for these before.
    metadataOptions: {
      httpEndpoint: "enabled",
      httpProtocolIPv6: "disabled",
      httpPutResponseHopLimit: spec.metadataHopLimit,
      httpTokens: "required",
    },
    kubelet: kubelet(pool, splitKubelet(pool).fields),
    userData: nodeClassUserData(pool),
    tags: instanceTags(cluster, pool, pool.tags),
  };
}
