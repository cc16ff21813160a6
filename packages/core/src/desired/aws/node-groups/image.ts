import { lookupsOf } from "../../../catalog/ami-types.ts";
import { IMAGE_FAMILIES, type Image, type Lookup } from "../../../catalog/images.ts";
import { isMadeElsewhere } from "../../../model/adopted.ts";
import { heldAmiType } from "../../../model/adopted-pools.ts";
import type { Cluster } from "../../../model/cluster.ts";
import { logicalName } from "../../../model/names.ts";
import type { NodeGroup } from "../../../model/node-group.ts";
import { call, equals, isEmpty, not, ref, type Text } from "../expression.ts";
import { type Condition, type Resource, resource } from "../resource.ts";
import { originOf } from "./parts.ts";

export interface LookedUp {
  readonly value?: Text;
  readonly resources: readonly Resource[];
}

function imageOf({ family, arch = "amd64", variant, version, release }: NodeGroup): Image {
  return { family, arch, variant, version, release };
}

/** Unlike `aws_ami`, it finds nothing without failing. Terraform reads it in every run, long after AWS withdraws an image. */
function byName(group: NodeGroup, name: string, amiName: string): { source: Resource; input: Text } {
  const filter = [{ name: "name", values: [amiName] }];
  const source = resource(originOf(group), "data.aws_ami_ids", name, { owners: ["amazon"], filter });
  return { source, input: call("try", ref(source, "ids[0]"), "") };
}

function byParameter(group: NodeGroup, name: string, parameter: string): { source: Resource; input: Text } {
  const source = resource(originOf(group), "data.aws_ssm_parameter", name, { name: parameter });
  return { source, input: ref(source, "insecure_value") };
}

function wasFound(group: NodeGroup, amiName: string): Condition {
  return {
    condition: not(equals(ref("self", "input"), "")),
    message: `AWS has no image ${amiName}, or has withdrawn it. Set a newer image.version on node group ${group.name}.`,
  };
}

/** The answer is kept until the question or one of `triggers` changes, so a new release by itself rolls nothing. */
function latch(
  group: NodeGroup,
  name: string,
  lookup: Lookup | undefined,
  triggers: Record<string, Text> = {},
): LookedUp {
  if (!lookup || "value" in lookup) return { value: lookup?.value, resources: [] };
  const { source, input } =
    "parameter" in lookup ? byParameter(group, name, lookup.parameter) : byName(group, name, lookup.amiName);
  const kept = resource(
    originOf(group),
    "terraform_data",
    name,
    { input, triggersReplace: { ...lookup, ...triggers } },
    { ignoreChanges: ["input"], postconditions: "amiName" in lookup ? [wasFound(group, lookup.amiName)] : undefined },
  );
  return { value: ref(kept, "output"), resources: [source, kept] };
}

/** The AMI for the launch template. There is none when EKS chooses it. */
export function imageId(cluster: Cluster, group: NodeGroup): LookedUp {
  if (group.bootstrap === "eks" || group.spec.image.id) return { value: group.spec.image.id, resources: [] };
  return latch(group, logicalName(cluster, "image", group.name), IMAGE_FAMILIES[group.family].imageId(imageOf(group)));
}

/**
 * A custom AMI of the family al2 boots from /dev/xvda if it is AL2, and from /dev/sda1 if it is Ubuntu. The answer is
 * kept, as Terraform may put a look-up off until the apply, and a device that is unknown until then rolls the group.
 */
export function rootDevice(cluster: Cluster, group: NodeGroup): LookedUp {
  const { id } = group.spec.image;
  if (group.family !== "al2" || id === undefined) return { resources: [] };
  const name = logicalName(cluster, "root-device", group.name);
  const filter = [{ name: "image-id", values: [id] }];
  const source = resource(originOf(group), "data.aws_ami", name, { filter, includeDeprecated: true });
  const attributes = { input: ref(source, "root_device_name"), triggersReplace: { imageId: id } };
  const kept = resource(originOf(group), "terraform_data", name, attributes, { ignoreChanges: ["input"] });
  return { value: ref(kept, "output"), resources: [source, kept] };
}

export function amiType(group: NodeGroup): string | undefined {
  return group.bootstrap === "eks" ? IMAGE_FAMILIES[group.family].managed?.amiType(imageOf(group)) : undefined;
}

/**
 * The release that EKS is to use. The provider names it to EKS only when it changes, and EKS's default is the newest.
 * So an unpinned group looks again whenever it rolls anyway; otherwise Terraform could ask for an older one afterwards.
 */
export function releaseVersion(cluster: Cluster, group: NodeGroup, templateVersion: Text): LookedUp {
  if (group.bootstrap !== "eks") return { resources: [] };
  const image = { ...imageOf(group), amiType: heldAmiType(group) };
  const lookup = lookupsOf(image).releaseVersion(image);
  return latch(group, logicalName(cluster, "release", group.name), lookup, group.release ? {} : { templateVersion });
}

/** Warnings for each Windows group whose launch template names an AMI, since AWS withdraws those after four months. */
export function imageWarnings(cluster: Cluster): (Condition & { readonly name: string })[] {
  const groups = cluster.nodeGroups.filter((group) => !isMadeElsewhere(group) && group.os === "windows");
  return groups.flatMap((group) => {
    const [source, kept] = imageId(cluster, group).resources;
    if (!source || !kept) return [];
    const { name } = kept;
    const fix = "Set image.version to the newest release, which rolls the group.";
    if (group.release) {
      const message = `AWS has withdrawn the image of node group ${group.name}, which can launch no node. ${fix}`;
      return { name, condition: not(isEmpty(ref(source, "ids"))), message };
    }
    const message = `Node group ${group.name} keeps an older image, and can launch no node once AWS withdraws that, four months after its release. ${fix}`;
    return { name, condition: equals(ref(kept, "input"), ref(source, "insecure_value")), message };
  });
}
