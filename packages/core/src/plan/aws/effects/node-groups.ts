import { gained } from "../../../data/pairs.ts";
import type { NodeGroupTypes } from "../../../desired/aws/node-groups/types.ts";
import { inAutoScalingGroup } from "../../../model/pools/questions.ts";
import { type Consequence, disruptive, undrained } from "../../note.ts";
import { groupRoll } from "../../rolls/node-groups.ts";
import { listOf } from "../../wording.ts";
import {
  type EffectSubject,
  type EffectTable,
  forcesNew,
  inPlace,
  keptWhenUnset,
  readAgain,
  rolls,
  withWhatItServes,
} from "../effect.ts";

type Taints = NodeGroupTypes["aws_eks_node_group"]["taint"] | undefined;

function rolled({ before, after }: EffectSubject): Consequence[] {
  return inAutoScalingGroup(before) && inAutoScalingGroup(after) ? groupRoll(before, after) : [];
}

/** EKS and Auto Scaling empty a deleted group all at once, and do not wait for PodDisruptionBudgets. */
function lost(_: unknown, { nodes, before, after }: EffectSubject, replaced: boolean): Consequence {
  const keepsSomeZones = inAutoScalingGroup(before) && inAutoScalingGroup(after) && before.perZone && after.perZone;
  const zones =
    keepsSomeZones && !replaced && before.managed === after.managed ? gained(after.zones, before.zones) : [];
  const which = zones.length > 0 ? `its nodes in ${listOf(zones)}` : nodes;
  return undrained(`${which} drain together`, `${which} are drained within budgets before they go`);
}

function evicting(before: Taints = [], after: Taints = []): Consequence | false {
  const texts = (taints: NonNullable<Taints>) =>
    taints.filter(({ effect }) => effect === "NO_EXECUTE").map(({ key, value }) => (value ? `${key}=${value}` : key));
  const added = gained(texts(before), texts(after));
  return (
    added.length > 0 &&
    disruptive(`the NoExecute taint ${listOf(added)} at once evicts every pod that does not tolerate it`)
  );
}

function leavingSubnets(_before: unknown, _after: unknown, { before, after }: EffectSubject): Consequence | false {
  const [had, has] = [before, after].map((pool) => pool?.subnets.map(({ key }) => key));
  const left = gained(has, had);
  return (
    left.length > 0 &&
    undrained(
      `Auto Scaling terminates its nodes in ${listOf(left)}, and budgets do not hold`,
      `it leaves ${listOf(left)}, so a new group is made and the old one is drained within budgets`,
    )
  );
}

export const nodeGroupEffects: EffectTable<keyof NodeGroupTypes> = {
  "data.aws_ssm_parameter": { noun: "a look-up", attributes: { name: readAgain("image") } },
  "data.aws_ami": {
    noun: "a look-up",
    attributes: { filter: readAgain("image"), includeDeprecated: readAgain("image") },
  },
  "data.aws_ami_ids": { noun: "a look-up", attributes: { owners: readAgain("image"), filter: readAgain("image") } },
  "data.aws_launch_template": { noun: "a look-up", attributes: { id: readAgain("user data") } },
  aws_iam_instance_profile: {
    noun: "an instance profile",
    unique: ["name"],
    attributes: { name: forcesNew("instance profile"), role: inPlace("role"), tags: inPlace("tags") },
    lost: withWhatItServes,
  },
  aws_launch_template: {
    noun: "a launch template",
    template: true,
    recomputed: ["latest_version"],
    unique: ["name"],
    attributes: {
      // It holds a hash of which settings each volume takes.
      name: forcesNew("type of disk"),
      imageId: rolls("image"),
      instanceType: rolls("instance type"),
      keyName: rolls("SSH key"),
      userData: rolls("user data"),
      iamInstanceProfile: { arn: rolls("instance profile") },
      vpcSecurityGroupIds: rolls("security groups"),
      networkInterfaces: rolls("network interfaces"),
      placement: { groupId: rolls("placement group"), groupName: rolls("placement group") },
      capacityReservationSpecification: {
        capacityReservationTarget: {
          capacityReservationId: rolls("capacity reservation"),
          capacityReservationResourceGroupArn: rolls("capacity reservation"),
        },
      },
      blockDeviceMappings: rolls("disk"),
      metadataOptions: {
        httpEndpoint: rolls("metadata options"),
        httpTokens: rolls("metadata options"),
        httpPutResponseHopLimit: rolls("metadata options"),
        instanceMetadataTags: rolls("metadata options"),
      },
      tagSpecifications: rolls("instances' tags"),
      tags: inPlace("tags"),
    },
    lost: withWhatItServes,
  },
  aws_eks_node_group: {
    noun: "a managed group",
    principal: true,
    attributes: {
      clusterName: forcesNew("cluster"),
      nodeGroupName: forcesNew(""),
      // It holds a hash of who bootstraps the nodes and of whether there are several types.
      nodeGroupNamePrefix: forcesNew(""),
      nodeRoleArn: forcesNew("role"),
      subnetIds: forcesNew("subnets"),
      amiType: forcesNew("AMI type"),
      version: keptWhenUnset(rolls("Kubernetes version")),
      releaseVersion: keptWhenUnset(rolls("image")),
      capacityType: forcesNew("capacity type"),
      instanceTypes: forcesNew("instance types"),
      launchTemplate: { id: forcesNew("launch template"), version: rolls("launch template") },
      scalingConfig: { minSize: inPlace("size"), maxSize: inPlace("size"), desiredSize: inPlace("size") },
      updateConfig: { maxUnavailable: inPlace("update pace"), maxUnavailablePercentage: inPlace("update pace") },
      nodeRepairConfig: { enabled: inPlace("node repair") },
      labels: inPlace("labels"),
      taint: inPlace("taints", evicting),
      tags: inPlace("tags"),
      // It follows from the size and the pace.
      timeouts: { update: inPlace("") },
    },
    rolled,
    lost,
  },
  aws_autoscaling_group: {
    noun: "an Auto Scaling group",
    principal: true,
    attributes: {
      name: forcesNew("name"),
      namePrefix: forcesNew("name"),
      vpcZoneIdentifier: inPlace("subnets", leavingSubnets),
      minSize: inPlace("size"),
      maxSize: inPlace("size"),
      desiredCapacity: inPlace("size"),
      launchConfiguration: inPlace("launch configuration"),
      // The provider starts an instance refresh for any change to either of these two.
      launchTemplate: { id: rolls("purchase options"), version: rolls("purchase options") },
      mixedInstancesPolicy: {
        launchTemplate: {
          launchTemplateSpecification: {
            launchTemplateId: rolls("purchase options"),
            version: rolls("purchase options"),
          },
          override: rolls("instance types"),
        },
        instancesDistribution: {
          onDemandAllocationStrategy: rolls("purchase options"),
          onDemandBaseCapacity: rolls("purchase options"),
          onDemandPercentageAboveBaseCapacity: rolls("purchase options"),
          spotAllocationStrategy: rolls("purchase options"),
        },
      },
      capacityRebalance: inPlace("purchase options"),
      instanceRefresh: {
        strategy: inPlace("update pace"),
        preferences: {
          minHealthyPercentage: inPlace("update pace"),
          maxHealthyPercentage: inPlace("update pace"),
          instanceWarmup: inPlace("update pace"),
          checkpointPercentages: inPlace("update pace"),
          checkpointDelay: inPlace("update pace"),
        },
      },
      ignoreFailedScalingActivities: inPlace("timeouts"),
      waitForCapacityTimeout: inPlace("timeouts"),
      initialLifecycleHook: forcesNew("drain hook"),
      suspendedProcesses: inPlace("zone rebalancing"),
      enabledMetrics: inPlace("metrics"),
      tag: inPlace("tags"),
      timeouts: { delete: inPlace("timeouts") },
    },
    rolled,
    lost,
  },
  aws_autoscaling_lifecycle_hook: {
    noun: "a check that new nodes are Ready",
    attributes: {
      name: forcesNew("check of new nodes"),
      autoscalingGroupName: forcesNew("check of new nodes"),
      lifecycleTransition: inPlace("check of new nodes"),
      heartbeatTimeout: inPlace("check of new nodes"),
      defaultResult: inPlace("check of new nodes"),
    },
    lost: withWhatItServes,
  },
  aws_autoscaling_group_tag: {
    noun: "tags for cluster-autoscaler",
    attributes: {
      autoscalingGroupName: forcesNew("tags for cluster-autoscaler"),
      tag: {
        key: forcesNew("tags for cluster-autoscaler"),
        value: inPlace("tags for cluster-autoscaler"),
        propagateAtLaunch: inPlace("tags for cluster-autoscaler"),
      },
    },
    lost: withWhatItServes,
  },
};
