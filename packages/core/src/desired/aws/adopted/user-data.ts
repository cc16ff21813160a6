import { sameMarks } from "../../../model/adopted-pools.ts";
import type { Cluster } from "../../../model/cluster.ts";
import { logicalName } from "../../../model/names.ts";
import type { NodeGroup } from "../../../model/node-group.ts";
import type { UserDataForm } from "../../../spec/schema/adopted-user-data.ts";
import { DROP_COMMENTS, type RewriteStep, rewriteSteps, USER_DATA_BYTES } from "../../../user-data/rewrite.ts";
import { UNWRAP_EKSCTL } from "../../../user-data/rewrite-eksctl.ts";
import { call, type Expression, equals, not, ref } from "../expression.ts";
import type { LookedUp } from "../node-groups/image.ts";
import { originOf } from "../node-groups/parts.ts";
import { type Condition, resource } from "../resource.ts";

/** When a condition fails, Terraform prints each attribute that it names. A splat names none. */
const OWN = call("one", ref("self", "*.user_data"));

/** A gzip is not text, so it stays in base64. */
function textOf(encoded: Expression, { form }: UserDataForm): Expression {
  const decoded = call("base64decode", encoded);
  return form === "eksctl" ? call("try", decoded, encoded) : decoded;
}

const has = (text: Expression, pattern: RegExp) => call("can", call("regex", pattern.source, text));

function replaced(text: Expression, { pattern, by }: RewriteStep): Expression {
  const parts = by.map((part) => (typeof part === "number" ? `\${${part}}` : part.replaceAll("$", () => "$$")));
  return call("replace", text, `/${pattern.source}/`, parts.join(""));
}

function conditionsOf(whole: Expression, { pattern, mustMatch, refuses, skipsComments }: RewriteStep): Expression[] {
  const text = skipsComments ? replaced(whole, DROP_COMMENTS) : whole;
  const rest = replaced(text, { pattern, by: [] });
  return [...(mustMatch ? [has(text, pattern)] : []), ...(refuses ? [not(has(rest, refuses))] : [])];
}

/** Only the gzip that `adopt` read is known to take its labels and taints from where Keelson writes them. */
function hasChecksum(text: Expression, { checksum }: UserDataForm): Expression[] {
  if (checksum === undefined) return [];
  return [equals(call("substr", call("sha256", replaced(text, UNWRAP_EKSCTL)), 0, checksum.length), checksum)];
}

/** eksctl's gzip needs no wrapping for the labels and taints that it has itself. */
function staysBare({ adoption, spec }: NodeGroup, { form, lacks }: UserDataForm): boolean {
  return form === "eksctl" && lacks.includes("mime") && sameMarks(adoption?.was ?? spec, spec);
}

/** Both are in base64. */
function edit(encoded: Expression, group: NodeGroup, form: UserDataForm): Expression {
  const text = textOf(encoded, form);
  if (staysBare(group, form)) return replaced(text, UNWRAP_EKSCTL);
  return call("base64encode", rewriteSteps(form, group).reduce(replaced, text));
}

/** Terraform counts characters, not bytes, so this measures the base64 without its padding. */
function fitsEc2(group: NodeGroup, id: string, form: UserDataForm): Condition {
  const digits = call("replace", call("try", edit(OWN, group, form), ""), "=", "");
  return {
    condition: equals(call("substr", digits, Math.ceil((USER_DATA_BYTES * 4) / 3), 1), ""),
    message: `With the labels and taints of node group ${group.name}, the user data of ${id} would be longer than the ${USER_DATA_BYTES} bytes that EC2 allows. Give the group fewer or shorter ones, or make a version of the template with shorter user data.`,
  };
}

/** The user data of the template's latest version, with the group's labels and taints. */
export function editedUserData(
  cluster: Cluster,
  group: NodeGroup,
  id: string,
  form: UserDataForm,
  which?: string,
): LookedUp {
  const steps = rewriteSteps(form, group);
  const own = textOf(OWN, form);
  const conditions = [call("can", own), ...steps.flatMap((step) => conditionsOf(own, step)), ...hasChecksum(own, form)];
  const isOfItsForm = {
    condition: call("alltrue", conditions),
    message: `The user data of ${id} has changed its form since node group ${group.name} was adopted, so its labels and taints cannot be written there. Make a version of the template with the form that it had.`,
  };
  const name = logicalName(cluster, "template", group.name, ...(which ? [which] : []));
  const latest = resource(originOf(group), "data.aws_launch_template", name, { id }, { postconditions: [isOfItsForm] });
  // The first look-up is the same as in released stacks, so the size has one of its own.
  const postconditions = [fitsEc2(group, id, form)];
  const size = resource(originOf(group), "data.aws_launch_template", `${name}_size`, { id }, { postconditions });
  // Terraform would print the text in its plan.
  return { value: call("sensitive", edit(ref(latest, "user_data"), group, form)), resources: [latest, size] };
}
