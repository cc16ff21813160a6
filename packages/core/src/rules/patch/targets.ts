import type { Fields } from "../../data/maps.ts";
import { desiredAws } from "../../desired/aws/index.ts";
import type { Resource } from "../../desired/aws/resource.ts";
import type { DesiredObject, Rendered } from "../../desired/kubernetes/object.ts";
import type { Origin } from "../../desired/origin.ts";
import type { RefusePatch } from "../../desired/patch/merge-attributes.ts";
import * as objects from "../../desired/patch/objects.ts";
import type { Patch } from "../../desired/patch/patches.ts";
import * as resources from "../../desired/patch/resources.ts";
import { camelCase } from "../../desired/patch/spelling.ts";
import type { Cluster } from "../../model/cluster.ts";
import { manifestFindings } from "../../workloads/api/manifest.ts";
import type { ApiFinding } from "../../workloads/api/shape.ts";
import { serverOf } from "../api-server.ts";
import { renderedObjects } from "../rendered.ts";
import type { Guard } from "./guard.ts";
import { objectGuards } from "./object-guards.ts";
import { checkForms, checkTextMaps, checkTop } from "./object-shape.ts";
import { resourceGuards } from "./resource-guards.ts";

/** A resource or an object, as the rules for patches see either. */
export interface PatchTarget {
  readonly origin: Origin;
  readonly type: string;
  readonly name: string;
  /** How a patch names this one alone. */
  readonly key: string;
  readonly takesPatch: boolean;
  readonly unpatched: Fields;
  apply(value: Fields, patch: Patch, refuse: RefusePatch): Fields;
  guards(): Guard[];
  /** What the API server would say of a value. Terraform's types are checked as a patch is applied. */
  faults?(value: Fields): ApiFinding[];
  /** The keys in its value of a dotted path in the tool's spelling. */
  keysOf(path: string): string[];
}

function ofResource(cluster: Cluster, resource: Resource): PatchTarget {
  const { origin, type, name, address, attributes, unpatched = attributes } = resource;
  return {
    origin,
    type,
    name,
    key: address,
    takesPatch: resources.takesPatch(resource),
    unpatched,
    apply: resources.withPatch,
    guards: () => resourceGuards(cluster, resource),
    keysOf: (path) => path.split(".").map(camelCase),
  };
}

function applyToObject(value: Fields, patch: Patch, refuse: RefusePatch): Fields {
  const patched = objects.withPatch(value as Rendered, patch);
  checkTop(value, patch.body, refuse);
  checkForms(value, patch.body, refuse);
  checkTextMaps(patch.type, patched, refuse);
  return patched;
}

function ofObject(cluster: Cluster, desired: DesiredObject): PatchTarget {
  const { origin, object, unpatched = object } = desired;
  const { kind, metadata } = unpatched;
  return {
    origin,
    type: kind,
    name: metadata.name,
    key: `${kind}/${metadata.name}`,
    takesPatch: objects.takesPatch(unpatched),
    unpatched,
    apply: applyToObject,
    faults: (value) => manifestFindings({ ...value, apiVersion: unpatched.apiVersion, kind }, serverOf(cluster)),
    guards: () => objectGuards(cluster, desired),
    keysOf: (path) => path.split("."),
  };
}

/** All that a cluster makes, in both halves. */
export function targetsOf(cluster: Cluster): PatchTarget[] {
  const rendered = [...renderedObjects(cluster, "cluster"), ...renderedObjects(cluster, "apps")];
  return [
    ...desiredAws(cluster).resources.map((resource) => ofResource(cluster, resource)),
    ...rendered.map((desired) => ofObject(cluster, desired)),
  ];
}
