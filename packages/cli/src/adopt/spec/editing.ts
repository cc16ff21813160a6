import { type Fields, TENANT_LABEL, UNEDITABLE } from "@keelson/core/internal";
import type { Item } from "../inventory.ts";
import { userDataFormOf } from "../user-data/form.ts";
import { registrationOf } from "../user-data/registration.ts";
import { overridesOf, templatesOf, userDataOf } from "./template.ts";
import { isBehind } from "./versions.ts";

/** A taint without its value, of which a node has one. */
const slotOf = (taint: string) => taint.replace(/=[^:]*/, "");
const isTenants = (mark: string) => mark.split(/[=:]/)[0] === TENANT_LABEL;

/** How its labels and taints differ from the main template's. The spec alone says whose nodes they are. */
function marksBeside(main: Item, other: Item): Fields {
  const [common, own] = [registrationOf(userDataOf(main)), registrationOf(userDataOf(other))];
  const labels = Object.entries(own.labels).filter(([key, value]) => common.labels[key] !== value && !isTenants(key));
  const lacks = [
    ...Object.keys(common.labels).filter((key) => !Object.hasOwn(own.labels, key)),
    ...common.taints.map(slotOf).filter((slot) => !own.taints.map(slotOf).includes(slot)),
  ];
  return {
    labels: Object.fromEntries(labels),
    taints: own.taints.filter((taint) => !common.taints.includes(taint) && !isTenants(taint)),
    lacks: lacks.filter((mark) => !isTenants(mark)),
  };
}

type RoleOf = (template: Item) => string | undefined;

function withOthers(group: Item, main: Item, others: readonly Item[], roleOf: RoleOf): Fields {
  const versions = new Map(templatesOf(group).map(({ id, version }) => [id, version]));
  const uneditable = [main, ...others].map((each) => userDataFormOf(each).uneditable).find(Boolean);
  const formOf = (template: Item) => (uneditable ? {} : userDataFormOf(template));
  const entryOf = (other: Item) => ({
    version: versions.get(other.id),
    image: other.text("image_id") === main.text("image_id") ? undefined : other.text("image_id"),
    role: roleOf(other) === roleOf(main) ? undefined : roleOf(other),
    ...formOf(other),
    ...marksBeside(main, other),
  });
  return {
    overrides: overridesOf(group).map(({ template, ...override }) => ({ ...override, template: template?.id })),
    otherTemplates: Object.fromEntries(others.map((other) => [other.id, entryOf(other)])),
    uneditable,
    ...formOf(main),
  };
}

/**
 * The fields of a self-managed group's entry that say how it is edited in place, or why it cannot be. A new version of a
 * template starts from its latest, with whatever else that has.
 */
export function editingOf(group: Item, templates: readonly Item[], roleOf: RoleOf = () => undefined): Fields {
  const references = templatesOf(group);
  if (references.length === 0) return {};
  const found = references.map(({ id }) => templates.find((each) => each.id === id));
  const [main] = found;
  const image = main?.text("image_id");
  const imageParameter = image?.startsWith("resolve:ssm:") ? image : undefined;
  const latest = found.flatMap((each, index) => (each && !isBehind(references[index], each) ? each : []));
  const overrides = overridesOf(group);
  if (overrides.some(({ template }) => template)) {
    const isWhole = new Set(latest).size === references.length && overrides.every((each) => each.instanceType);
    if (!main || !isWhole) return { imageParameter, uneditable: UNEDITABLE.overridden };
    return { imageParameter, ...withOthers(group, main, latest.slice(1), roleOf) };
  }
  if (!main) return { uneditable: UNEDITABLE.unread };
  return { imageParameter, ...(latest.length > 0 ? userDataFormOf(main) : { uneditable: UNEDITABLE.behind }) };
}
