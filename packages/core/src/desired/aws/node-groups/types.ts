import type { Labels } from "../../../kubernetes/pod.ts";
import type { NetworkInterface } from "../../../model/efa.ts";
import type { Tags } from "../../../model/pool.ts";
import type { Text } from "../expression.ts";

export interface EbsVolume {
  volumeSize: number;
  volumeType: string;
  iops?: number;
  throughput?: number;
  encrypted: "true";
  kmsKeyId?: Text;
  deleteOnTermination: "true";
}

export interface NodeGroupTypes {
  "data.aws_ssm_parameter": { name: string };
  /** It fails every plan once its image is gone, so only a group that cannot do without it has one. */
  "data.aws_ami": { filter: readonly { name: string; values: readonly string[] }[]; includeDeprecated: boolean };
  "data.aws_ami_ids": { owners: readonly string[]; filter: readonly { name: string; values: readonly string[] }[] };
  "data.aws_launch_template": { id: string };
  aws_iam_instance_profile: { name: string; role: Text; tags: Tags };
  aws_launch_template: {
    name: string;
    imageId?: Text;
    instanceType?: string;
    keyName?: string;
    userData?: Text;
    iamInstanceProfile?: { arn: Text };
    vpcSecurityGroupIds?: readonly Text[];
    networkInterfaces?: readonly (NetworkInterface & {
      securityGroups: readonly Text[];
      deleteOnTermination: "true";
    })[];
    placement?: { groupId?: string; groupName?: string };
    capacityReservationSpecification?: {
      capacityReservationTarget: { capacityReservationId?: string; capacityReservationResourceGroupArn?: string };
    };
    blockDeviceMappings: readonly { deviceName: Text; ebs: EbsVolume }[];
    metadataOptions: {
      httpEndpoint: "enabled";
      httpTokens: "required";
      httpPutResponseHopLimit: number;
      instanceMetadataTags: "disabled";
    };
    tagSpecifications: readonly { resourceType: string; tags: Tags }[];
    tags: Tags;
  };
  aws_eks_node_group: {
    clusterName: Text;
    /** An adopted group has its whole name in place of the prefix. */
    nodeGroupName?: string;
    nodeGroupNamePrefix: string;
    nodeRoleArn: Text;
    subnetIds: readonly Text[];
    amiType?: string;
    version?: string;
    releaseVersion?: Text;
    capacityType: "ON_DEMAND" | "SPOT" | "CAPACITY_BLOCK";
    instanceTypes?: readonly string[];
    launchTemplate: { id: Text; version: Text };
    scalingConfig: { minSize: number; maxSize: number; desiredSize: number };
    updateConfig: { maxUnavailable?: number; maxUnavailablePercentage?: number };
    nodeRepairConfig: { enabled: boolean };
    labels: Labels;
    taint: readonly { key: string; value?: string; effect: "NO_SCHEDULE" | "NO_EXECUTE" | "PREFER_NO_SCHEDULE" }[];
    tags: Tags;
    timeouts: { update: string };
  };
  aws_autoscaling_group: {
    name?: string;
    namePrefix: string;
    vpcZoneIdentifier: readonly Text[];
    minSize: number;
    maxSize: number;
    desiredCapacity: number;
    /** Only ever adopted. */
    launchConfiguration?: string;
    launchTemplate?: { id: Text; version: Text };
    mixedInstancesPolicy?: {
      launchTemplate: {
        launchTemplateSpecification: { launchTemplateId: Text; version: Text };
        override: readonly { instanceType: string }[];
      };
      instancesDistribution: {
        onDemandAllocationStrategy: "prioritized";
        onDemandBaseCapacity: number;
        onDemandPercentageAboveBaseCapacity: 0 | 100;
        spotAllocationStrategy: "price-capacity-optimized";
      };
    };
    capacityRebalance: boolean;
    instanceRefresh: {
      strategy: "Rolling";
      preferences: {
        minHealthyPercentage: 100;
        maxHealthyPercentage: number;
        instanceWarmup: string;
        checkpointPercentages?: readonly number[];
        checkpointDelay?: string;
      };
    };
    ignoreFailedScalingActivities: true;
    waitForCapacityTimeout?: string;
    initialLifecycleHook: readonly {
      name: string;
      lifecycleTransition: string;
      heartbeatTimeout: number;
      defaultResult: "CONTINUE";
    }[];
    suspendedProcesses: readonly string[];
    enabledMetrics: readonly string[];
    tag: readonly { key: string; value: string; propagateAtLaunch: false }[];
    timeouts: { delete: string };
  };
  aws_autoscaling_lifecycle_hook: {
    name: string;
    autoscalingGroupName: Text;
    lifecycleTransition: "autoscaling:EC2_INSTANCE_LAUNCHING";
    heartbeatTimeout: number;
    defaultResult: "ABANDON";
  };
  aws_autoscaling_group_tag: {
    autoscalingGroupName: Text;
    tag: { key: string; value: string; propagateAtLaunch: false };
  };
}
