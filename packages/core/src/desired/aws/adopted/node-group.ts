import { imageRelease } from "../../../catalog/images.ts";
import { sortedEntries } from "../../../data/order.ts";
import type { Cluster } from "../../../model/cluster.ts";
import { boundedName, logicalName } from "../../../model/names.ts";
import type { NodeGroup } from "../../../model/node-group.ts";
import type { AdoptedGroup } from "../../../spec/schema/adopted.ts";
import { ref } from "../expression.ts";
import { autoscalerTags } from "../node-groups/autoscaler-tags.ts";
import { type LookedUp, releaseVersion } from "../node-groups/image.ts";
import { managedTaints, updateMinutes } from "../node-groups/managed.ts";
import { originOf } from "../node-groups/parts.ts";
import { instanceRefresh } from "../node-groups/self-managed.ts";
import { clusterReferences, subnetId } from "../references.ts";
import { type Resource, resource } from "../resource.ts";
import { heldAddresses, partial } from "./held.ts";
import { type Launch, launchOf } from "./templates.ts";

/** The release that it has, until its version or its pin changes. EKS chooses for a group that never had a pin. */
function releaseOf(cluster: Cluster, group: NodeGroup, record: AdoptedGroup): LookedUp {
  if (group.bootstrap !== "eks") return { resources: [] };
  const [had, has] = [group.adoption?.was?.image.version, group.spec.image.version];
  const pinsWhatItHas = had === undefined && group.release === imageRelease(group.family, record.release);
  if (group.version === record.version && (has === had || pinsWhatItHas))
    return { value: record.release, resources: [] };
  if (had === undefined && has === undefined) return { resources: [] };
  return releaseVersion(cluster, group, record.template?.version ?? "");
}

function lifecycleOf(cluster: Cluster, record: AdoptedGroup, importId: string, ignoreChanges: string[]) {
  const ofCluster = heldAddresses(cluster, cluster.spec.adopted?.cluster.holds ?? {});
  const dependsOn = [...heldAddresses(cluster, record.holds), ...ofCluster];
  return { importId, ignoreChanges, dependsOn, createBeforeDestroy: true };
}

function capacityTypeOf({ spec }: NodeGroup, { capacityBlock }: AdoptedGroup) {
  if (capacityBlock) return "CAPACITY_BLOCK" as const;
  return spec.capacity === "spot" ? ("SPOT" as const) : ("ON_DEMAND" as const);
}

function managedGroup(cluster: Cluster, group: NodeGroup, record: AdoptedGroup, launch: Launch): Resource[] {
  const { spec, size } = group;
  const release = releaseOf(cluster, group, record);
  const rolls = launch.hasNewVersion || (group.bootstrap === "eks" && release.value !== record.release);
  const attributes = {
    clusterName: clusterReferences(cluster).name,
    nodeGroupName: record.name,
    nodeRoleArn: record.role,
    subnetIds: group.subnets.map((subnet) => subnetId(cluster, subnet)),
    amiType: record.amiType,
    version: group.bootstrap === "eks" ? group.version : undefined,
    releaseVersion: release.value,
    capacityType: capacityTypeOf(group, record),
    launchTemplate: launch.template,
    scalingConfig: { minSize: size.min, maxSize: size.max, desiredSize: size.desired },
    labels: group.labels,
    taint: managedTaints(group),
    tags: group.tags,
    timeouts: rolls ? { update: `${updateMinutes(group)}m` } : undefined,
  };
  const ignored = ["subnet_ids", ...(spec.autoscale ? ["scaling_config[0].desired_size"] : [])];
  const lifecycle = lifecycleOf(cluster, record, `${cluster.name}:${record.name}`, ignored);
  const name = logicalName(cluster, "node", group.name);
  return [...release.resources, partial(originOf(group), "aws_eks_node_group", name, attributes, lifecycle)];
}

const MIXED = "mixed_instances_policy[0]";

/** Terraform ignores a policy's instance types, unless some have a template whose version Keelson must choose. */
function overridesOf({ overrides }: AdoptedGroup, { versions }: Launch) {
  return overrides?.map(({ instanceType, weight, template: id }) => ({
    instanceType,
    weightedCapacity: weight,
    launchTemplateSpecification: id && { launchTemplateId: id, version: versions.get(id) },
  }));
}

function selfManagedGroup(cluster: Cluster, group: NodeGroup, record: AdoptedGroup, launch: Launch): Resource[] {
  const { size } = group;
  const { template } = launch;
  const { launchConfiguration } = record;
  const isMixed = record.template?.mixed === true;
  const launchTemplateSpecification = { launchTemplateId: template?.id, version: template?.version };
  const override = overridesOf(record, launch);
  const launchTemplate = { launchTemplateSpecification, ...(override && { override }) };
  const attributes = {
    name: record.name,
    minSize: size.min,
    maxSize: size.max,
    desiredCapacity: size.desired,
    ...(isMixed ? { mixedInstancesPolicy: { launchTemplate } as never } : { launchTemplate: template }),
    ...(launchConfiguration !== undefined && { launchConfiguration }),
    ...(launch.hasNewVersion && { instanceRefresh: instanceRefresh(group) }),
  };
  const ignored = [
    ...(group.spec.autoscale ? ["desired_capacity"] : []),
    ...(isMixed ? [`${MIXED}.instances_distribution`] : []),
    ...(isMixed && !override ? [`${MIXED}.launch_template[0].override`] : []),
  ];
  const lifecycle = lifecycleOf(cluster, record, record.name, ignored);
  const name = logicalName(cluster, "node", group.name);
  return [partial(originOf(group), "aws_autoscaling_group", name, attributes, lifecycle)];
}

/** An autoscaler that was there finds the group already. Keelson's own goes by Keelson's tags. */
function tagsForAutoscaler(cluster: Cluster, group: NodeGroup, found: Resource): Resource[] {
  if (!cluster.controllers.some(({ facts, external }) => facts.resizes === "autoScaling" && !external)) return [];
  const autoscalingGroupName = ref(found, group.managed ? "resources[0].autoscaling_groups[0].name" : "name");
  return sortedEntries(autoscalerTags(cluster, group)).map(([key, value]) =>
    resource(found.origin, "aws_autoscaling_group_tag", `${found.name}_adopted_${boundedName([key], 50)}`, {
      autoscalingGroupName,
      tag: { key, value, propagateAtLaunch: false },
    }),
  );
}

/** A held group has the address of an ordinary one, so Terraform makes its successor before it deletes it. */
export function heldGroupResources(cluster: Cluster, group: NodeGroup, record: AdoptedGroup): Resource[] {
  const launch = launchOf(cluster, group, record);
  const own = (group.managed ? managedGroup : selfManagedGroup)(cluster, group, record, launch);
  return [...launch.resources, ...own, ...own.slice(-1).flatMap((found) => tagsForAutoscaler(cluster, group, found))];
}
