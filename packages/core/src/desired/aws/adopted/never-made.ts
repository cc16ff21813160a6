import { dig } from "../../../data/maps.ts";
import { HELD_TYPES, type HeldType } from "../../../spec/schema/adopted.ts";
import { camelCase } from "../../patch/spelling.ts";
import { call, type Expression, equals, isEmpty, not, ref, type Value } from "../expression.ts";
import type { Resource } from "../resource.ts";

// Terraform plans to create whatever its state has and AWS lacks, even with an import block. An ignored attribute takes
// its configured value only in such a plan, so a postcondition on a placeholder there fails it before anything is applied.

const PLACEHOLDER = "(held)";

/** An attribute that has a placeholder already, as the provider requires it, or one that gets `PLACEHOLDER`. */
const TELLTALES: Record<HeldType, { readonly has: string } | { readonly gets: string }> = {
  aws_iam_role: { has: "assume_role_policy" },
  aws_iam_role_policy: { has: "policy" },
  aws_iam_role_policy_attachment: { gets: "role" },
  aws_iam_policy: { has: "policy" },
  aws_iam_instance_profile: { gets: "role" },
  aws_kms_key: { gets: "description" },
  aws_kms_alias: { has: "target_key_id" },
  aws_cloudwatch_log_group: { gets: "kms_key_id" },
  aws_security_group: { has: "vpc_id" },
  aws_vpc_security_group_ingress_rule: { has: "security_group_id" },
  aws_vpc_security_group_egress_rule: { has: "security_group_id" },
  aws_launch_template: { gets: "description" },
  aws_eks_access_entry: { gets: "user_name" },
  aws_sqs_queue: { gets: "kms_master_key_id" },
  aws_sqs_queue_policy: { has: "policy" },
  aws_cloudwatch_event_rule: { has: "event_pattern" },
  aws_cloudwatch_event_target: { has: "arn" },
};

/** An item of `holds`. */
export interface HeldId {
  readonly type: HeldType;
  readonly id: string;
}

/** The item that a resource stands for, if any. A launch template is one even while an edit adds versions to it. */
export function heldIdOf({ type, lifecycle: { importId, isHeld } }: Resource): HeldId | undefined {
  if (importId === undefined || !(isHeld || type === "aws_launch_template")) return undefined;
  const heldType = HELD_TYPES.find((each) => each === type);
  return heldType && { type: heldType, id: importId };
}

function isReal(name: string, placeholder: Value): Expression {
  const value = ref("self", name);
  if (!name.endsWith("policy")) return not(equals(value, placeholder));
  // The provider takes an empty policy document for none, and leaves it out of the plan.
  return not(isEmpty(call("setsubtract", call("compact", [value]), [placeholder])));
}

/** Has Terraform refuse any plan that creates this resource, if it is held. */
export function neverMade(found: Resource): Resource {
  const held = heldIdOf(found);
  if (!held) return found;
  const { attributes, lifecycle } = found;
  const telltale = TELLTALES[held.type];
  const name = "has" in telltale ? telltale.has : telltale.gets;
  // A patch of an edited template may state it.
  if (!lifecycle.isHeld && !lifecycle.ignoreChanges?.includes(name)) return found;
  const placeholder = "has" in telltale ? (dig(attributes, camelCase(name)) as Value) : PLACEHOLDER;
  const guard = {
    condition: isReal(name, placeholder),
    message: `Keelson never makes what it holds. If ${held.id} is gone, remove it from holds.${held.type} in the spec's adopted section.`,
  };
  return {
    ...found,
    attributes: { ...attributes, [camelCase(name)]: placeholder },
    lifecycle: { ...lifecycle, postconditions: [...(lifecycle.postconditions ?? []), guard] },
  } as Resource;
}
