import { sortedRecord } from "../../../data/order.ts";
import type { Cluster } from "../../../model/cluster.ts";
import { terminationTag } from "../../../model/controllers/termination-handler.ts";
import { POOL_LABEL } from "../../../model/labels.ts";
import { boundedName, logicalName } from "../../../model/names.ts";
import type { NodeGroup } from "../../../model/node-group.ts";
import { podSubnetTag } from "../../../model/pod-network.ts";
import type { Tags } from "../../../model/pool.ts";
import { volumesOf } from "../../../model/volumes.ts";
import { call, type Text } from "../expression.ts";
import { keyArnOf } from "../keys.ts";
import { clusterReferences } from "../references.ts";
import { type ResourceOf, resource } from "../resource.ts";
import { groupIds } from "../security-groups.ts";
import { networking, placement, reservation } from "./hardware.ts";
import { orderedTypes, originOf } from "./parts.ts";
import type { EbsVolume } from "./types.ts";
import { groupUserData } from "./user-data.ts";

/** The tags of the group's instances, volumes and network interfaces. */
export function instanceTags(cluster: Cluster, group: NodeGroup): Tags {
  const selfManaged = {
    [`kubernetes.io/cluster/${cluster.name}`]: "owned",
    [terminationTag(cluster)]: "true",
  };
  return sortedRecord({
    Name: `${cluster.name}-${group.name}`,
    ...group.tags,
    [POOL_LABEL]: group.name,
    ...podSubnetTag(cluster, group),
    ...(!group.managed && selfManaged),
  });
}

function blockDevices(cluster: Cluster, group: NodeGroup, rootDevice?: Text): { deviceName: Text; ebs: EbsVolume }[] {
  const kmsKeyId = keyArnOf(cluster, group.spec.disk.kmsKey);
  const always = { encrypted: "true", kmsKeyId, deleteOnTermination: "true" } as const;
  return volumesOf(cluster, group).map(({ device, sizeGiB, type, iops, throughput }) => ({
    deviceName: rootDevice ?? device,
    ebs: { ...always, volumeSize: sizeGiB, volumeType: type, iops, throughput },
  }));
}

/**
 * Terraform keeps the `iops` and `throughput` at each place in the list when they are no longer set, and EC2 launches
 * no volume that has one which its type does not take. So the name tells which places have which, unless all have both.
 */
function templateName(cluster: Cluster, group: NodeGroup): string {
  const unset = volumesOf(cluster, group).flatMap((volume, index) =>
    (["iops", "throughput"] as const).flatMap((field) => (volume[field] === undefined ? `${index}.${field}` : [])),
  );
  return boundedName([cluster.name, group.name], 125, unset);
}

export function launchTemplate(
  cluster: Cluster,
  group: NodeGroup,
  image: { readonly id?: Text; readonly rootDevice?: Text },
  profileArn: Text | undefined,
): ResourceOf<"aws_launch_template"> {
  const { spec } = group;
  const types = orderedTypes(group);
  const userData = groupUserData(cluster, group);
  const tags = instanceTags(cluster, group);
  return resource(originOf(group), "aws_launch_template", logicalName(cluster, "node", group.name), {
    name: templateName(cluster, group),
    imageId: image.id,
    // Here a new type rolls the nodes; on a managed group it would replace the group.
    instanceType: types.length === 1 ? types[0] : undefined,
    keyName: spec.sshKey,
    userData: userData && call("base64encode", userData),
    iamInstanceProfile: profileArn === undefined ? undefined : { arn: profileArn },
    // EKS stops adding the cluster's group once a template names any.
    ...networking(group, [clusterReferences(cluster).securityGroupId, ...groupIds(cluster, spec.securityGroups)]),
    placement: placement(group),
    capacityReservationSpecification: reservation(group),
    blockDeviceMappings: blockDevices(cluster, group, image.rootDevice),
    metadataOptions: {
      httpEndpoint: "enabled",
      httpTokens: "required",
      httpPutResponseHopLimit: spec.metadataHopLimit,
      // Where an account turns this on by default, EC2 refuses tag keys that have a slash.
      instanceMetadataTags: "disabled",
    },
    tagSpecifications: ["instance", "volume", "network-interface"].map((resourceType) => ({ resourceType, tags })),
    tags: group.tags,
  });
}
