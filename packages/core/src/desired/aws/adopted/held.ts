import { PROVIDER_ATTRIBUTES } from "../../../catalog/provider-attributes.ts";
import { attributesOf } from "../../../catalog/provider-block.ts";
import { lastPart } from "../../../data/last-part.ts";
import type { Cluster } from "../../../model/cluster.ts";
import { boundedName, logicalName } from "../../../model/names.ts";
import { HELD_TYPES, type HeldType, type Holds } from "../../../spec/schema/adopted.ts";
import type { Origin } from "../../origin.ts";
import { camelCase } from "../../patch/spelling.ts";
import { clusterReferences } from "../references.ts";
import { type Resource, resource } from "../resource.ts";
import type { ResourceType, ResourceTypes } from "../resource-types.ts";
import { neverMade } from "./never-made.ts";

// Terraform ignores every attribute of a held resource, so the spec needs none of its policies or user data. Where the
// provider requires a value, it gets a placeholder. never-made.ts keeps Terraform from creating anything from those.

const NO_POLICY = "{}";
const NO_GROUP = "sg-held";

function split(id: string, separator: string): [string, string] {
  const at = id.indexOf(separator);
  return [id.slice(0, at), id.slice(at + 1)];
}

const rule = () => ({ securityGroupId: NO_GROUP, ipProtocol: "-1", referencedSecurityGroupId: NO_GROUP });

/** What the provider requires, from the id by which it imports each type. */
const REQUIRED: { [Type in HeldType]: (id: string, cluster: Cluster) => Partial<ResourceTypes[Type]> } = {
  aws_iam_role: (name) => ({ name, assumeRolePolicy: NO_POLICY }),
  aws_iam_role_policy: (id) => ({ role: split(id, ":")[0], name: split(id, ":")[1], policy: NO_POLICY }),
  aws_iam_role_policy_attachment: (id) => ({ role: split(id, "/")[0], policyArn: split(id, "/")[1] }),
  aws_iam_policy: (arn) => ({ name: lastPart(arn), policy: NO_POLICY }),
  aws_iam_instance_profile: (name) => ({ name }),
  aws_kms_key: () => ({}),
  aws_kms_alias: (name) => ({ name, targetKeyId: "held" }),
  aws_cloudwatch_log_group: (name) => ({ name }),
  aws_security_group: () => ({ vpcId: "vpc-held" }),
  aws_vpc_security_group_ingress_rule: rule,
  aws_vpc_security_group_egress_rule: rule,
  aws_launch_template: () => ({}),
  aws_eks_access_entry: (id, cluster) => ({
    clusterName: clusterReferences(cluster).name,
    principalArn: split(id, ":")[1],
    type: "EC2_LINUX",
  }),
  aws_sqs_queue: (url) => ({ name: lastPart(url) }),
  aws_sqs_queue_policy: (queueUrl) => ({ queueUrl, policy: NO_POLICY }),
  aws_cloudwatch_event_rule: (id) => ({ name: lastPart(id), eventPattern: NO_POLICY }),
  aws_cloudwatch_event_target: (id, { partition }) => ({
    rule: id.split("/").at(-2),
    targetId: lastPart(id),
    arn: `arn:${partition}:sqs:::held`,
  }),
};

/** What must outlive each type. Nothing refers to anything, so Terraform would not know. */
const NEEDS: Partial<Record<HeldType, readonly HeldType[]>> = {
  aws_iam_role_policy: ["aws_iam_role"],
  aws_iam_role_policy_attachment: ["aws_iam_role", "aws_iam_policy"],
  aws_iam_instance_profile: ["aws_iam_role"],
  aws_kms_alias: ["aws_kms_key"],
  aws_vpc_security_group_ingress_rule: ["aws_security_group"],
  aws_vpc_security_group_egress_rule: ["aws_security_group"],
  aws_sqs_queue_policy: ["aws_sqs_queue"],
  aws_cloudwatch_event_target: ["aws_cloudwatch_event_rule", "aws_sqs_queue"],
};

export function heldName(cluster: Cluster, id: string): string {
  return logicalName(cluster, "adopted", boundedName([lastPart(id)], 60, id).replaceAll("_", "-"));
}

export function heldAddresses(cluster: Cluster, holds: Holds, types: readonly HeldType[] = HELD_TYPES): string[] {
  return types.flatMap((type) => (holds[type] ?? []).map((id) => `${type}.${heldName(cluster, id)}`));
}

/** A resource with only some of the attributes that Keelson gives its own. */
export function partial<Type extends ResourceType>(
  origin: Origin,
  type: Type,
  name: string,
  attributes: Partial<ResourceTypes[Type]>,
  lifecycle: Parameters<typeof resource>[4],
): Resource {
  return resource(origin, type, name, attributes as ResourceTypes[Type], lifecycle) as Resource;
}

export function heldResources(cluster: Cluster, origin: Origin, holds: Holds): Resource[] {
  const ofCluster = cluster.spec.adopted?.cluster.holds ?? {};
  return HELD_TYPES.flatMap((type) =>
    (holds[type] ?? []).map((importId) => {
      // Policies may be shared, so the cluster holds them all.
      const policies = type === "aws_iam_role_policy_attachment" ? (ofCluster.aws_iam_policy ?? []) : [];
      const attached = { aws_iam_policy: policies.filter((arn) => importId.endsWith(`/${arn}`)) };
      const dependsOn = heldAddresses(cluster, { ...holds, ...attached }, NEEDS[type] ?? []);
      const attributes = REQUIRED[type](importId, cluster);
      return partial(origin, type, heldName(cluster, importId), attributes, { importId, isHeld: true, dependsOn });
    }),
  );
}

/** The provider's own, which say nothing of the thing. */
const BOOKKEEPING = ["id", "region", "timeouts"];

function ignoringTheRest(imported: Resource): Resource {
  const { type, attributes, lifecycle } = imported;
  if (lifecycle.importId === undefined || lifecycle.isHeld) return imported;
  const isStated = (name: string) => camelCase(name === "tags_all" ? "tags" : name) in attributes;
  const names = [...attributesOf(PROVIDER_ATTRIBUTES[type] ?? {}).keys()];
  const rest = names.filter((name) => !BOOKKEEPING.includes(name) && !isStated(name));
  const ignoreChanges = [...new Set([...(lifecycle.ignoreChanges ?? []), ...rest])];
  return { ...imported, lifecycle: { ...lifecycle, ignoreChanges } };
}

/**
 * Has Terraform leave alone each attribute of an imported resource that neither Keelson nor a patch has a say in, and
 * leave a held one gone once it is gone.
 */
export function keepingTheRest(imported: Resource): Resource {
  return neverMade(ignoringTheRest(imported));
}
