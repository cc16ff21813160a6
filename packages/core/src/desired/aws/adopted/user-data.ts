import type { Cluster } from "../../../model/cluster.ts";
import { logicalName } from "../../../model/names.ts";
import type { NodeGroup } from "../../../model/node-group.ts";
import type { UserDataForm } from "../../../spec/schema/adopted.ts";
import { type RewriteStep, rewriteSteps } from "../../../user-data/rewrite.ts";
import { call, type Expression, not, ref } from "../expression.ts";
import type { LookedUp } from "../node-groups/image.ts";
import { originOf } from "../node-groups/parts.ts";
import { resource } from "../resource.ts";

/** When a condition fails, Terraform prints each attribute that it names. A splat names none. */
const OWN_TEXT = call("base64decode", call("one", ref("self", "*.user_data")));

const has = (text: Expression, pattern: RegExp) => call("can", call("regex", pattern.source, text));

function replaced(text: Expression, { pattern, by }: RewriteStep): Expression {
  const parts = by.map((part) => (typeof part === "number" ? `\${${part}}` : part.replaceAll("$", () => "$$")));
  return call("replace", text, `/${pattern.source}/`, parts.join(""));
}

function conditionsOf({ pattern, mustMatch, refuses }: RewriteStep): Expression[] {
  const rest = replaced(OWN_TEXT, { pattern, by: [] });
  return [...(mustMatch ? [has(OWN_TEXT, pattern)] : []), ...(refuses ? [not(has(rest, refuses))] : [])];
}

/** The user data of the template's latest version, with the group's labels and taints. */
export function editedUserData(cluster: Cluster, group: NodeGroup, id: string, form: UserDataForm): LookedUp {
  const steps = rewriteSteps(form, group);
  const isOfItsForm = {
    condition: call("alltrue", [call("can", OWN_TEXT), ...steps.flatMap(conditionsOf)]),
    message: `The user data of ${id} has changed its form since node group ${group.name} was adopted, so its labels and taints cannot be written there. Make a version of the template with the form that it had.`,
  };
  const name = logicalName(cluster, "template", group.name);
  const latest = resource(originOf(group), "data.aws_launch_template", name, { id }, { postconditions: [isOfItsForm] });
  const text = call("base64decode", ref(latest, "user_data"));
  // Terraform would print the text in its plan.
  const value = call("sensitive", call("base64encode", steps.reduce(replaced, text)));
  return { value, resources: [latest] };
}
