import type { Labels } from "../kubernetes/pod.ts";
import type { Taint } from "../kubernetes/taints.ts";
import type { AdoptedGroup, OtherTemplate } from "../spec/schema/adopted.ts";
import type { NodeGroupSpec } from "../spec/schema/node-group.ts";
import type { NodeGroup } from "./node-group.ts";

// A mixed instances policy may launch some instance types from templates of their own, as for another architecture.

/** The launch templates that an adopted group launches, the main one first. */
export function templateIds({ template, otherTemplates = {} }: AdoptedGroup): string[] {
  return [...(template ? [template.id] : []), ...Object.keys(otherTemplates)];
}

/** The form of the user data in each of those that Keelson can edit. */
export function userDataForms({ template, userData, otherTemplates = {} }: AdoptedGroup) {
  const all = [[template?.id ?? "", { userData }] as const, ...Object.entries(otherTemplates)];
  return all.flatMap(([id, { userData: form }]) => (form ? { id, form } : []));
}

/** What its main template had as its image. */
export function foundImage(was: NodeGroupSpec, record: AdoptedGroup): string | undefined {
  return was.image.id ?? record.imageParameter;
}

/** How a template names one of AWS's public parameters. */
export const OF_AWS = "resolve:ssm:/aws/service/";

/** Whether the spec asks for another AMI. A parameter of the user's own names the AMI of any version. */
export function hasNewImage({ spec, version }: NodeGroup, was: NodeGroupSpec, record: AdoptedGroup): boolean {
  if (was.image.id !== undefined) return spec.image.id !== was.image.id;
  if (record.imageParameter === undefined) return false;
  if (spec.image.id !== undefined || spec.image.version !== was.image.version) return true;
  return version !== record.version && record.imageParameter.startsWith(OF_AWS);
}

/** The group as its main template launches it, for a look-up of that one's AMI. */
export function onMainTemplate(group: NodeGroup, { overrides = [], otherTemplates = {} }: AdoptedGroup): NodeGroup {
  const elsewhere = overrides.filter(({ template = "" }) => otherTemplates[template]?.image !== undefined);
  const type = group.instanceTypes.find(({ name }) => !elsewhere.some(({ instanceType }) => instanceType === name));
  return elsewhere.length > 0 && type ? { ...group, arch: type.arch } : group;
}

export const taintSlot = ({ key, effect }: Taint): string => `${key}:${effect}`;

/** The group's labels and taints, with all in which this template differed from the main one. */
export function marksOn(group: NodeGroup, own: OtherTemplate): { labels: Labels; taints: Taint[] } {
  const taken = [...own.lacks, ...own.taints.map(taintSlot)];
  const common = Object.entries(group.labels).filter(([key]) => !own.lacks.includes(key));
  return {
    labels: { ...Object.fromEntries(common), ...own.labels },
    taints: [...group.taints.filter((taint) => !taken.includes(taintSlot(taint))), ...own.taints],
  };
}
