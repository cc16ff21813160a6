import type { Attributes, Item } from "../inventory.ts";
import { asTemplate, launchConfigurationOf } from "./launch-configuration.ts";
import type { Ledger } from "./ledger.ts";
import { profileOf, templateOf, templatesOf } from "./template.ts";

/** Its launch template, or its launch configuration. */
export function templateItem(ledger: Ledger, group: Item): Item | undefined {
  return ledger.where("aws_launch_template", "id", templateOf(group)?.id)[0] ?? launchConfigurationOf(ledger, group);
}

/** The templates that only some of its instance types launch. */
export function otherTemplateItems(ledger: Ledger, group: Item): Item[] {
  const [, ...ids] = new Set(templatesOf(group).map(({ id }) => id));
  return ids.flatMap((id) => ledger.where("aws_launch_template", "id", id));
}

export function roleIn(ledger: Ledger, template: Attributes): string | undefined {
  const name = ledger.where("aws_iam_instance_profile", "name", profileOf(template))[0]?.text("role");
  return ledger.where("aws_iam_role", "name", name)[0]?.text("arn");
}

/** The settings of either, as a launch template has them. */
export function launchSettings(ledger: Ledger, group: Item): Item | undefined {
  const item = templateItem(ledger, group);
  return item?.type === "aws_launch_configuration" ? asTemplate(item) : item;
}
