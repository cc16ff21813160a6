import { setTimeout as sleep } from "node:timers/promises";
import type { V1Taint } from "@kubernetes/client-node";
import type { AwsLab, Scope } from "./aws/index.ts";
import { type KubernetesLab, type NodeDescription, ref } from "./kubernetes/index.ts";
import { allocatable, instance, instanceLabels } from "./kubernetes/stand-ins/instances.ts";
import { registration } from "./kubernetes/stand-ins/registration.ts";
import { Running } from "./kubernetes/stand-ins/running.ts";

interface TemplateReference {
  LaunchTemplateId: string;
  Version?: string;
}

interface ScalingGroup {
  AutoScalingGroupName: string;
  Instances: { InstanceId: string; InstanceType?: string; AvailabilityZone: string }[];
  Tags: { Key: string; Value: string }[];
  LaunchTemplate?: TemplateReference;
  MixedInstancesPolicy?: { LaunchTemplate: { LaunchTemplateSpecification: TemplateReference } };
}

interface ManagedGroup {
  version: string;
  capacityType: string;
  labels: Record<string, string>;
  taints: V1Taint[];
  launchTemplate?: { id: string; version: string };
}

export interface BootingGroups {
  /** While it is false, new instances do not become nodes. */
  joins: boolean;
  /** Returns once the nodes are those of the instances that exist now. */
  settle(): Promise<void>;
  stop(): Promise<void>;
}

const EFFECTS: Record<string, string> = {
  NO_SCHEDULE: "NoSchedule",
  NO_EXECUTE: "NoExecute",
  PREFER_NO_SCHEDULE: "PreferNoSchedule",
};

const CHANGES_INSTANCES = /^(?!Describe|List).*(Nodegroup|AutoScalingGroup|InstanceRefresh|Lifecycle)/;

/**
 * A stand-in for the instances of Auto Scaling groups: each becomes a Node, which goes when it does, with no drain.
 * EKS's roll of a managed group is left out: its Nodes report the group's new version where they stand.
 */
export function startBootingGroups(
  kubernetes: KubernetesLab,
  aws: AwsLab,
  cluster: Scope & { readonly name: string; readonly version: string },
): BootingGroups {
  const call = aws.in(cluster);
  const running = new Running();
  /** Each Node's kubelet version, by its name. */
  const booted = new Map<string, string | undefined>();

  async function userDataOf({ LaunchTemplateId, Version = "$Latest" }: TemplateReference): Promise<string> {
    type Answer = { LaunchTemplateVersions: { LaunchTemplateData: { UserData?: string } }[] };
    const answer = await call<Answer>("ec2", "DescribeLaunchTemplateVersions", {
      LaunchTemplateId,
      Versions: [Version],
    });
    return Buffer.from(answer.LaunchTemplateVersions[0]?.LaunchTemplateData.UserData ?? "", "base64").toString();
  }

  async function nodesOf(group: ScalingGroup): Promise<NodeDescription[]> {
    const nodegroupName = group.Tags.find(({ Key }) => Key === "eks:nodegroup-name")?.Value;
    const ask = () =>
      call<{ nodegroup: ManagedGroup }>("eks", "DescribeNodegroup", { clusterName: cluster.name, nodegroupName });
    const managed = nodegroupName ? (await ask()).nodegroup : undefined;
    const template = managed?.launchTemplate
      ? { LaunchTemplateId: managed.launchTemplate.id, Version: managed.launchTemplate.version }
      : (group.LaunchTemplate ?? group.MixedInstancesPolicy?.LaunchTemplate.LaunchTemplateSpecification);
    const isNew = group.Instances.some(({ InstanceId }) => !booted.has(InstanceId));
    const own = registration(template && isNew ? await userDataOf(template) : "");
    const ofEks = managed && {
      "eks.amazonaws.com/nodegroup": nodegroupName ?? "",
      "eks.amazonaws.com/capacityType": managed.capacityType,
      ...managed.labels,
    };
    const taints = (managed?.taints ?? []).map((taint) => ({ ...taint, effect: EFFECTS[taint.effect] ?? "" }));
    return group.Instances.map(({ InstanceId, InstanceType, AvailabilityZone }) => {
      const type = instance(InstanceType || "m7i.large");
      return {
        name: InstanceId,
        providerID: `aws:///${AvailabilityZone}/${InstanceId}`,
        labels: { ...instanceLabels(type, AvailabilityZone), ...own.labels, ...ofEks },
        taints: taints.length > 0 ? taints : own.taints,
        allocatable: allocatable(type),
        kubeletVersion: `v${managed?.version ?? cluster.version}.0`,
      };
    });
  }

  async function reconcile(): Promise<void> {
    const { AutoScalingGroups } = await call<{ AutoScalingGroups: ScalingGroup[] }>(
      "autoscaling",
      "DescribeAutoScalingGroups",
    );
    const ids = new Set(AutoScalingGroups.flatMap(({ Instances }) => Instances.map(({ InstanceId }) => InstanceId)));
    for (const name of [...booted.keys()].filter((each) => !ids.has(each))) {
      await kubernetes.admin.delete(ref("Node", name));
      booted.delete(name);
    }
    for (const group of AutoScalingGroups) {
      // A group may have gone since it was listed.
      const nodes = await nodesOf(group).catch((error) =>
        /No node group found|NotFound/.test(String(error)) ? [] : Promise.reject(error),
      );
      for (const node of nodes) {
        const { name, kubeletVersion } = node;
        if (booted.get(name) === kubeletVersion || (!booted.has(name) && !groups.joins)) continue;
        if (!booted.has(name)) await kubernetes.addNode(node);
        else
          await kubernetes.admin.patch(
            ref("Node", name),
            { status: { nodeInfo: { kubeletVersion } } },
            { subresource: "status" },
          );
        booted.set(name, kubeletVersion);
      }
    }
  }

  let last = Promise.resolve();
  const groups: BootingGroups = {
    joins: true,
    settle() {
      last = last.then(reconcile);
      return last;
    },
    stop: () => running.stop(),
  };

  async function follow(): Promise<void> {
    for (let seen = 0; ; await sleep(100, undefined, { signal: running.signal })) {
      const calls = aws.calls.slice(seen);
      seen += calls.length;
      if (calls.some(({ action }) => CHANGES_INSTANCES.test(action))) await groups.settle();
    }
  }
  running.run(follow());
  return groups;
}
