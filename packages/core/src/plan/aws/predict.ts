import { sameData, sameItems } from "../../data/compare.ts";
import { dig, type Fields, isMap } from "../../data/maps.ts";
import { type Expression, isExpression, referencesIn } from "../../desired/aws/expression.ts";
import type { Resource } from "../../desired/aws/resource.ts";
import type { Origin } from "../../desired/origin.ts";
import { camelCase } from "../../desired/patch/spelling.ts";
import type { Action } from "../../impact.ts";
import { effectsWithPatches } from "../patch/attribute-effects.ts";
import { type Effect, isEffect, type TypeEffects } from "./effect.ts";
import { EFFECTS } from "./effects/index.ts";

export interface AttributeDiff {
  /** Within its resource, such as `vpcConfig.subnetIds`. */
  readonly path: string;
  readonly effect: Effect;
  readonly before: unknown;
  readonly after: unknown;
  readonly replaces: boolean;
  /** Its own effect, or those of the template through which the change reaches it. */
  readonly causes: readonly Effect[];
}

export interface ResourceDiff {
  readonly address: string;
  readonly action: Action;
  readonly origin: Origin;
  readonly before?: Resource;
  readonly after?: Resource;
  /** Empty unless it is on both sides. */
  readonly attributes: readonly AttributeDiff[];
}

export type Resources = ReadonlyMap<string, Resource>;

export function effectsOf({ type }: Resource): TypeEffects<Fields> {
  return EFFECTS[type] as TypeEffects<never> as TypeEffects<Fields>;
}

/** Whether Terraform updates it in a way that replaces its nodes or pods a few at a time. */
export function isRolling({ action, attributes }: ResourceDiff): boolean {
  return action === "update" && attributes.some(({ effect }) => effect.rolls);
}

/** The attributes whose changes Terraform ignores, as dotted paths in the bindings' spelling. */
export function ignoredPaths({ lifecycle }: Resource): string[] {
  return (lifecycle.ignoreChanges ?? []).map((path) => camelCase(path.replaceAll("[0]", "")));
}

const isData = (address: string) => address.startsWith("data.");

/** The provider does not tell these apart. */
function isUnset(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return value === undefined || value === false || value === "";
  return Object.keys(value).length === 0;
}

/** Terraform knows an attribute that the configuration sets, even of a resource that it has yet to create. */
export function followReference(value: unknown, resources: Resources): unknown {
  if (!isExpression(value) || value.$ !== "ref") return value;
  const stated = dig(resources.get(value.address)?.attributes, camelCase(value.attribute));
  return stated === undefined ? value : followReference(stated, resources);
}

/** What `terraform plan` does to a stack that was deployed as `before`, in the order of `after`. */
export function predictResources(before: Resources, after: Resources, regionChanges: boolean): ResourceDiff[] {
  const diffs = new Map<string, ResourceDiff | undefined>();

  function diffOf(address: string): ResourceDiff | undefined {
    const resource = after.get(address);
    if (resource && !diffs.has(address)) diffs.set(address, compare(before.get(address), resource));
    return diffs.get(address);
  }

  function compare(old: Resource | undefined, resource: Resource): ResourceDiff | undefined {
    const { address, origin } = resource;
    if (!old) return { address, origin, action: "create", after: resource, attributes: [] };
    const ignored = ignoredPaths(resource);
    const effects = effectsWithPatches(effectsOf(resource), old, resource);
    const attributes = compareBlock(effects, old.attributes, resource.attributes, ignored);
    const moves = regionChanges && effectsOf(resource).followsRegion;
    if (attributes.length === 0 && !moves && !isDeferred(resource)) return undefined;
    const action = moves || attributes.some(({ replaces }) => replaces) ? "replace" : "update";
    return { address, origin, action, before: old, after: resource, attributes };
  }

  /** A data source that depends on a changing resource is read only during the apply. */
  function isDeferred({ address, dependsOn, attributes }: Resource): boolean {
    return isData(address) && [...dependsOn, ...referencesIn(attributes)].some((on) => !isData(on) && diffOf(on));
  }

  function compareBlock(effects: Fields, old: unknown, block: unknown, ignored: string[], at = ""): AttributeDiff[] {
    const found: AttributeDiff[] = [];
    for (const key of Object.keys(effects)) {
      if (ignored.includes(at + key)) continue;
      const effect = effects[key];
      const was = dig(old, key);
      const is = dig(block, key);
      if (!isEffect(effect)) found.push(...compareBlock(effect as Fields, was, is, ignored, `${at}${key}.`));
      // What a patch sets may be true by default, so there false is not the same as unset.
      else if ((effect.patched || !same(was, is)) && !(effect.keptWhenUnset && is === undefined)) {
        const replaces = effect.action(was, is) === "replace";
        found.push({ path: at + key, effect, before: was, after: is, replaces, causes: causesOf(effect, was, is) });
      }
    }
    return found;
  }

  function causesOf(effect: Effect, was: unknown, is: unknown): Effect[] {
    // An adopted group names its template's version by number, until an edit makes another.
    const adopted = referencesIn([was, is]).filter(
      (address) => address.startsWith("aws_launch_template.") && after.get(address)?.lifecycle.importId !== undefined,
    );
    const templates = (sameData(was, is) ? referencesIn(is) : adopted)
      .map(diffOf)
      .filter((target) => target?.after && effectsOf(target.after).template);
    const causes = templates.flatMap((target) => target?.attributes ?? []).flatMap((attribute) => attribute.causes);
    return causes.length > 0 ? causes.map((cause) => (cause.what === "" ? effect : cause)) : [effect];
  }

  function same(was: unknown, is: unknown): boolean {
    const left = followReference(was, before);
    const right = followReference(is, after);
    if (isExpression(right) && right.$ === "ref") return sameData(left, right) && !isUnknown(right);
    if (isMap(left) || Array.isArray(left)) return sameItems(left, right, same) || (isUnset(left) && isUnset(right));
    return left === right || (isUnset(left) && isUnset(right));
  }

  function isUnknown({ address, attribute }: Extract<Expression, { $: "ref" }>): boolean {
    const diff = diffOf(address);
    if (!diff?.after) return false;
    return diff.action !== "update" || isData(address) || !!effectsOf(diff.after).recomputed?.includes(attribute);
  }

  const deleted = [...before.values()]
    .filter(({ address }) => !after.has(address))
    .map(
      (old): ResourceDiff => ({
        address: old.address,
        origin: old.origin,
        action: "delete",
        before: old,
        attributes: [],
      }),
    );
  // Terraform leaves a held template as it is when an edit is taken back, though its diff still says why the group rolls.
  const isIgnored = ({ action, after }: ResourceDiff) => action === "update" && after?.lifecycle.isHeld === true;
  return [...[...after.keys()].flatMap((address) => diffOf(address) ?? []), ...deleted].filter(
    (diff) => !isData(diff.address) && !isIgnored(diff),
  );
}

/** Keelson's termination handler does not know such a group's nodes. */
export function rollsAdoptedGroup(diff: ResourceDiff): boolean {
  const { after } = diff;
  return after?.type === "aws_autoscaling_group" && after.lifecycle.importId !== undefined && isRolling(diff);
}
