import { type Attributes, type Item, lastPart } from "../inventory.ts";
import { isPacked, unpacked } from "../user-data/packed.ts";
import { perNodeMarks } from "../user-data/registration.ts";

export interface TemplateReference {
  readonly id: string;
  readonly version: string;
  readonly mixed?: true;
}

/** The launch template of a managed group or of an Auto Scaling group. */
export function templateOf(group: Item): TemplateReference | undefined {
  const plain = group.block("launch_template");
  const mixed = group.block("mixed_instances_policy", "launch_template", "launch_template_specification");
  const [id, mixedId] = [plain.text("id"), mixed.text("launch_template_id")];
  if (id !== undefined) return { id, version: plain.text("version") ?? "$Default" };
  return mixedId === undefined ? undefined : { id: mixedId, version: mixed.text("version") ?? "$Default", mixed: true };
}

export interface Override {
  readonly instanceType?: string;
  readonly weight?: string;
  readonly template?: TemplateReference;
}

/** The instance types of a mixed instances policy, each with the template of its own, if it has one. */
export function overridesOf(group: Item): Override[] {
  return group
    .block("mixed_instances_policy", "launch_template")
    .blocks("override")
    .map((each) => {
      const own = each.block("launch_template_specification");
      const id = own.text("launch_template_id");
      return {
        instanceType: each.text("instance_type"),
        weight: each.text("weighted_capacity"),
        template: id === undefined ? undefined : { id, version: own.text("version") ?? "$Default" },
      };
    });
}

/** All that a group launches, its main template first. */
export function templatesOf(group: Item): TemplateReference[] {
  const all = [templateOf(group), ...overridesOf(group).map(({ template }) => template)].flatMap((each) => each ?? []);
  const isFirst = ({ id, version }: TemplateReference, index: number) =>
    all.findIndex((each) => each.id === id && each.version === version) === index;
  return all.filter(isFirst);
}

export function securityGroupsOf(template: Attributes): string[] {
  const ofInterfaces = template.blocks("network_interfaces").flatMap((each) => each.texts("security_groups"));
  return [...new Set([...template.texts("vpc_security_group_ids"), ...ofInterfaces])];
}

export function profileOf(template: Attributes): string | undefined {
  const profile = template.block("iam_instance_profile");
  const arn = profile.text("arn");
  return arn === undefined ? profile.text("name") : lastPart(arn);
}

/** eksctl compresses it. */
export function userDataOf(template: Attributes): string {
  const encoded = template.text("user_data") ?? "";
  const text = Buffer.from(encoded, "base64").toString();
  return unpacked(isPacked(encoded) ? encoded : text);
}

/** What a template has that the spec does not take from it. User data may hold secrets, so none of it is copied. */
export function uncarriedOf(template: Attributes): string[] {
  const has = (key: string) => template.blocks(key).length > 0;
  const interfaces = template.blocks("network_interfaces");
  const found = {
    "user data": template.text("user_data") !== undefined,
    "network interfaces":
      interfaces.length > 1 || interfaces.some((each) => each.text("interface_type")?.startsWith("efa")),
    placement: template.block("placement").text("group_name") !== undefined,
    "capacity reservation":
      template.block("capacity_reservation_specification").blocks("capacity_reservation_target").length > 0,
    "instance requirements": has("instance_requirements"),
    "CPU options": has("cpu_options"),
    IMDSv1: template.block("metadata_options").text("http_tokens") === "optional",
  };
  const settings = Object.entries(found).flatMap(([what, isThere]) => (isThere ? what : []));
  return [...settings, ...perNodeMarks(userDataOf(template))];
}
