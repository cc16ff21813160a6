import { groupBy } from "../../data/groups.ts";
import { stableJson } from "../../data/json.ts";
import { dig, isMap, keysOfBoth } from "../../data/maps.ts";
import { heldIdOf } from "../../desired/aws/adopted/never-made.ts";
import { isExpression } from "../../desired/aws/expression.ts";
import type { Resource } from "../../desired/aws/resource.ts";
import { snakeCase } from "../../desired/patch/spelling.ts";
import { launcherOf } from "../../model/pools/questions.ts";
import { effectsOf, ignoredPaths, type Resources } from "../../plan/aws/predict.ts";
import { counted, nameOf } from "../../plan/wording.ts";
import type { AwsFacts } from "../facts.ts";
import type { StateInstance } from "../record/read.ts";
import { AWS_FIELDS, type AwsField } from "./aws-fields.ts";
import { asJson, contrast, type LiveDrift, MISSING } from "./drift.ts";

export function liveValue({ attribute, live }: AwsField, answer: object): unknown {
  return live ? live(answer) : dig(answer, ...attribute.split("."));
}

/** What only Terraform works out, such as an unpinned add-on's version, is as the state has it. */
function statedValue({ attribute }: AwsField, { attributes }: Resource, instance: StateInstance): unknown {
  const path = attribute.split(".");
  const stated = dig(attributes, ...path);
  if (!isExpression(stated)) return stated;
  // A state holds a block as a list of one.
  return dig(instance.attributes, ...path.flatMap((name, at) => (at === 0 ? snakeCase(name) : [0, snakeCase(name)])));
}

function parsed(text: unknown): unknown {
  try {
    return JSON.parse(String(text || "{}"));
  } catch {
    return text;
  }
}

function isSame({ shape }: AwsField, a: unknown, b: unknown): boolean {
  const form = (value: unknown) => {
    if (shape === "set") return stableJson([value ?? []].flat().map(stableJson).sort());
    if (shape === "map") return stableJson(value ?? {});
    return shape === "json" ? stableJson(parsed(value)) : String(value ?? false);
  };
  return form(a) === form(b);
}

/** Without AWS's own tags, and those that the provider's `default_tags` add. */
function ownTags(live: unknown, { attributes }: StateInstance): unknown {
  const isDefault = (key: string) =>
    dig(attributes, "tags_all", key) !== undefined && dig(attributes, "tags", key) === undefined;
  const entries = Object.entries(isMap(live) ? live : {});
  return Object.fromEntries(entries.filter(([key]) => !key.startsWith("aws:") && !isDefault(key)));
}

function isIgnored({ attribute }: AwsField, resource: Resource): boolean {
  const paths = ignoredPaths(resource);
  return resource.lifecycle.isHeld || paths.some((path) => attribute === path || attribute.startsWith(`${path}.`));
}

function withValue(block: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  return key === undefined ? value : { ...(isMap(block) && block), [key]: withValue(dig(block, key), rest, value) };
}

function messageOf({ origin, name }: Resource, field: string, expected: unknown, actual: unknown): string {
  const zone = /_([a-z]{2,4}(?:-[a-z]+)+-\d[\w-]*)$/.exec(name)?.[1];
  const isPerZone = zone && zone !== origin.name && launcherOf(origin) === "autoScaling";
  const subject = isPerZone ? `${nameOf(origin)} in ${zone}` : nameOf(origin);
  if (field === "size.desired") {
    const excess = Number(actual) - Number(expected);
    const next = `the next deploy ${excess > 0 ? "removes" : "adds"} ${Math.abs(excess)}`;
    return `${subject} has ${counted(Number(actual), "node")} and the spec says ${expected}; ${next}`;
  }
  const isAhead = field === "version" && origin.kind !== "addon" && String(actual) > String(expected);
  const next = isAhead ? `to keep it, set version to "${actual}"` : "the next deploy puts it back";
  return `${subject} ${contrast(field, expected, actual)}; ${next}`;
}

/** @param values as recorded, as the spec has it now, and live */
function fieldDrift(row: AwsField, wanted: Resource, values: readonly unknown[]): LiveDrift[] {
  const entry = (field: string, expected: unknown, actual: unknown): LiveDrift => {
    const message = messageOf(wanted, field, expected, actual);
    return {
      ...wanted.origin,
      object: wanted.address,
      field,
      expected: asJson(expected),
      actual: asJson(actual),
      message,
    };
  };
  const [recorded, stated, actual] = row.shape === "json" ? values.map(parsed) : values;
  if (row.attribute === "upgradePolicy.supportType")
    return [entry(row.field, stated === "EXTENDED", actual === "EXTENDED")];
  if (row.shape !== "map") return [entry(row.field, stated, actual)];
  return keysOfBoth(stated, actual)
    .filter((key) => [recorded, stated].every((map) => dig(map, key) !== dig(actual, key)))
    .map((key) => entry(`${row.field}.${key}`, dig(stated, key), dig(actual, key)));
}

function missing(resource: Resource): LiveDrift {
  const { origin, address } = resource;
  const { principal, noun } = effectsOf(resource);
  const loss = principal ? "does not exist" : `has lost ${noun}`;
  return {
    ...origin,
    object: address,
    ...MISSING,
    message: `${nameOf(origin)} ${loss}; the next deploy makes it again`,
  };
}

function withLiveValues(old: Resource, wanted: Resource | undefined, instance: StateInstance, answer: object) {
  let attributes: unknown = old.attributes;
  const drift: LiveDrift[] = [];
  for (const row of AWS_FIELDS[old.type] ?? []) {
    const recorded = statedValue(row, old, instance);
    const actual = row.attribute === "tags" ? ownTags(liveValue(row, answer), instance) : liveValue(row, answer);
    if (recorded === undefined || isIgnored(row, old) || isSame(row, recorded, actual)) continue;
    const stated = wanted && !isIgnored(row, wanted) ? statedValue(row, wanted, instance) : undefined;
    const isAsStated = stated !== undefined && isSame(row, stated, actual);
    const path = row.attribute.split(".");
    attributes = withValue(attributes, path, isAsStated ? dig(wanted?.attributes, ...path) : actual);
    if (wanted && stated !== undefined && !isAsStated)
      drift.push(...fieldDrift(row, wanted, [recorded, stated, actual]));
  }
  return { resource: { ...old, attributes } as Resource, drift };
}

/** The resources as they are live, for a plan to start from, and where they are neither as recorded nor as wanted. */
export function correctResources(
  before: Resources,
  after: Resources,
  instances: readonly StateInstance[],
  live: AwsFacts["resources"],
): { resources: Resources; drift: LiveDrift[] } {
  const byAddress = groupBy(
    instances.filter(({ isDeposed, isTainted }) => !isDeposed && !isTainted),
    ({ address }) => address,
  );
  const resources = new Map(before);
  const drift: LiveDrift[] = [];
  for (const old of before.values()) {
    const [made, wanted] = [byAddress.get(old.address) ?? [], after.get(old.address)];
    // Terraform never makes a held resource: it imports one that the state lacks, and refuses one that is gone.
    if (wanted && heldIdOf(wanted)) continue;
    if (made.length === 0 && old.type.startsWith("aws_") && !old.lifecycle.forEach) resources.delete(old.address);
    for (const instance of made.filter((each) => live.has(each))) {
      const answer = live.get(instance);
      if (answer) {
        const corrected = withLiveValues(old, wanted, instance, answer);
        if (corrected.drift.length > 0 || made.length === 1) resources.set(old.address, corrected.resource);
        drift.push(...corrected.drift);
      } else {
        resources.delete(old.address);
        if (wanted) drift.push(missing(wanted));
      }
    }
  }
  return { resources, drift };
}
