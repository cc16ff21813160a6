import type { Cluster } from "../../../model/cluster.ts";
import { logicalName } from "../../../model/names.ts";
import type { NodeGroup } from "../../../model/node-group.ts";
import type { UserDataForm } from "../../../spec/schema/adopted.ts";
import { type RewriteStep, rewriteSteps } from "../../../user-data/rewrite.ts";
import { call, type Expression, ref } from "../expression.ts";
import type { LookedUp } from "../node-groups/image.ts";
import { originOf } from "../node-groups/parts.ts";
import { resource } from "../resource.ts";

const textOf = (template: Parameters<typeof ref>[0]) => call("base64decode", ref(template, "user_data"));

function replaced(text: Expression, { pattern, by }: RewriteStep): Expression {
  const parts = by.map((part) => (typeof part === "number" ? `\${${part}}` : part.replaceAll("$", () => "$$")));
  return call("replace", text, `/${pattern.source}/`, parts.join(""));
}

/** The user data of the template's latest version, with the group's labels and taints. */
export function editedUserData(cluster: Cluster, group: NodeGroup, id: string, form: UserDataForm): LookedUp {
  const steps = rewriteSteps(form, group);
  const matches = steps
    .filter(({ mustMatch }) => mustMatch)
    .map(({ pattern }) => call("can", call("regex", pattern.source, textOf("self"))));
  const isOfItsForm = {
    condition: call("alltrue", [call("can", textOf("self")), ...matches]),
    message: `The user data of ${id} has changed its form since node group ${group.name} was adopted, so its labels and taints cannot be written there. Make a version of the template with the form that it had.`,
  };
  const name = logicalName(cluster, "template", group.name);
  const latest = resource(originOf(group), "data.aws_launch_template", name, { id }, { postconditions: [isOfItsForm] });
  // Terraform would print the text in its plan.
  const value = call("sensitive", call("base64encode", steps.reduce(replaced, textOf(latest))));
  return { value, resources: [latest] };
}
