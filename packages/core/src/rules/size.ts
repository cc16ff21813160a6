import { type Fields, isMap } from "../data/maps.ts";
import { withoutTenantObjects } from "../desired/kubernetes/index.ts";
import type { DesiredObject } from "../desired/kubernetes/object.ts";
import { mostBytesOf } from "../desired/kubernetes/tenants/most-bytes.ts";
import type { Origin } from "../desired/origin.ts";
import type { Place, RuleFinding } from "../findings.ts";
import type { Cluster } from "../model/cluster.ts";
import { formatLimit, LIMITS } from "../spec/limits.ts";
import { typesOf } from "../workloads/node-kinds.ts";
import { renderedObjects } from "./rendered.ts";
import { error, type Rule, warning } from "./rule.ts";

/** etcd takes a request of 1.5 MiB, and the API server adds a little to what it was sent. */
const STORED_BYTES = 1_550_000;
const CONFIG_MAP_BYTES = 1024 * 1024;
/** The most that CEL's parser reads. */
const EXPRESSION_LENGTH = 100_000;
/** A spec below this, with its defaults, cannot reach any of these limits, and is spared being compiled twice. */
const SMALL_SPEC_BYTES = 16 * 1024;
/** With fewer, it saves little to leave their objects out, and other rules may have compiled them already. */
const MANY_TENANTS = 100;

/** About the length of a value's JSON, without making it. */
function bytesOf(value: unknown): number {
  if (typeof value === "string") return textBytes(value);
  if (typeof value !== "object" || value === null) return String(value).length;
  let bytes = 2;
  if (Array.isArray(value)) {
    for (const item of value) bytes += bytesOf(item) + 1;
    return bytes;
  }
  // Object.entries would make a pair for each of a large cluster's millions of fields.
  for (const key of Object.keys(value)) {
    const item = (value as Fields)[key];
    if (item !== undefined) bytes += textBytes(key) + bytesOf(item) + 2;
  }
  return bytes;
}

function textBytes(text: string): number {
  return /^[ !#-~]*$/.test(text) ? text.length + 2 : new TextEncoder().encode(JSON.stringify(text)).length;
}

/** Server-side apply stores each key again, as `"f:KEY":{},`, to record who owns it. */
function ownershipBytes(value: unknown): number {
  if (!isMap(value)) return 0;
  return Object.entries(value).reduce((sum, [key, item]) => sum + key.length + 8 + ownershipBytes(item), 0);
}

function longestExpression(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  let longest = 0;
  for (const [key, item] of Object.entries(value)) {
    const isExpression = typeof item === "string" && /expression$/i.test(key);
    longest = Math.max(longest, isExpression ? item.length : longestExpression(item));
  }
  return longest;
}

function whyRefused({ object }: DesiredObject, bytes: number): string | undefined {
  // Ownership takes less than twice the object's own bytes, so most objects are far from every limit.
  if (bytes <= EXPRESSION_LENGTH) return undefined;
  const stored = bytes + ownershipBytes(object);
  if (stored > STORED_BYTES) return `would take ${(stored / 1e6).toFixed(1)} MB, and etcd stores at most 1.5 MiB`;
  if (object.kind === "ConfigMap" && bytes > CONFIG_MAP_BYTES) return "would hold more than the 1 MiB that one may";
  const isAdmission = object.apiVersion.startsWith("admissionregistration.");
  if (isAdmission && longestExpression(object) > EXPRESSION_LENGTH) {
    return `would have an expression of more than the ${EXPRESSION_LENGTH} characters that the API server reads`;
  }
  return undefined;
}

function placeOf(cluster: Cluster, { kind, name }: Origin): Place {
  if (kind === "object") return cluster.at("objects");
  if (kind === "tenant") return cluster.at("tenants", name);
  if (kind === "controller") return cluster.at("controllers", name);
  if (kind === "chart") return cluster.at("charts", name);
  if (kind === "admission") return cluster.at(cluster.fargateProfiles.length > 0 ? "fargateProfiles" : "admission");
  return cluster.pools.find((pool) => pool.kind === kind && pool.name === name)?.at() ?? cluster.at();
}

interface Rendering {
  readonly refusals: readonly RuleFinding[];
  /** It may be less than the whole, but never where that is past the limit. */
  readonly bytes: number;
}

function measureObjects(cluster: Cluster, ofCluster: readonly DesiredObject[]): Rendering {
  const refusals: RuleFinding[] = [];
  const apps = cluster.gitops.repoUrl === undefined ? [] : renderedObjects(cluster, "apps");
  let total = 0;
  for (const desired of [...ofCluster, ...apps]) {
    const { kind, metadata } = desired.object;
    const bytes = bytesOf(desired.object);
    total += bytes;
    const refusal = whyRefused(desired, bytes);
    if (!refusal) continue;
    const fix = "Shorten the longest text, list or map here, or divide it among several.";
    refusals.push({ at: placeOf(cluster, desired.origin), message: `the ${kind} ${metadata.name} ${refusal}`, fix });
  }
  return { refusals, bytes: total };
}

/** Undefined unless the tenants' objects are sure to be within every limit. */
function measureAroundTenants(cluster: Cluster): Rendering | undefined {
  const bounds = cluster.tenants.map(mostBytesOf);
  const ofTenants = bounds.reduce((sum, bytes) => sum + bytes, 0);
  if (ofTenants > LIMITS.renderedBytes || bounds.some((bytes) => bytes > EXPRESSION_LENGTH)) return undefined;
  const rest = measureObjects(cluster, withoutTenantObjects(cluster));
  return rest.bytes + ofTenants <= LIMITS.renderedBytes ? rest : undefined;
}

function measure(cluster: Cluster): Rendering {
  const { spec, nodePools, tenants } = cluster;
  const hasMany = tenants.length >= MANY_TENANTS;
  const isSmall = !hasMany && bytesOf(spec) + bytesOf(nodePools.map((pool) => pool.spec)) < SMALL_SPEC_BYTES;
  if (isSmall) return { refusals: [], bytes: 0 };
  const bounded = hasMany ? measureAroundTenants(cluster) : undefined;
  return bounded ?? measureObjects(cluster, renderedObjects(cluster, "cluster"));
}

const renderings = new WeakMap<Cluster, Rendering>();

function renderingOf(cluster: Cluster): Rendering {
  const rendering = renderings.get(cluster) ?? measure(cluster);
  renderings.set(cluster, rendering);
  return rendering;
}

export const objectTooLarge: Rule = error(
  "object-too-large",
  "A rendered object is larger than the API server or etcd takes.",
  (cluster) => renderingOf(cluster).refusals,
);

/** Counts no further than the limit needs, and not at all where there are too few pools to pass it. */
function typeChoices({ nodePools }: Cluster): number {
  if (nodePools.length <= LIMITS.typeChoices) return 0;
  const unlike = new Map(nodePools.map((pool) => [JSON.stringify([pool.requirements, pool.spec.limits]), pool]));
  const choices = new Set<string | undefined>();
  for (const pool of unlike.values()) {
    const names = typesOf(pool)?.map(({ name }) => name);
    if (choices.add(names?.join()).size > LIMITS.typeChoices) break;
  }
  return choices.size;
}

export const clusterTooLarge: Rule = warning(
  "cluster-too-large",
  "The spec has so many namespaces, Karpenter pools, choices of instance types or bytes of objects that a command may take more than 512 MB.",
  function* (cluster) {
    const namespaces = cluster.tenants.reduce((sum, tenant) => sum + tenant.namespaces.length, 0);
    const together = namespaces + cluster.nodePools.length + cluster.autoPools.length;
    const counts = [
      ["tenants", "namespaces", namespaces, LIMITS.namespaces],
      ["nodePools", "Karpenter pools", cluster.nodePools.length, LIMITS.nodePools],
      ["tenants", "namespaces and pools together", together, LIMITS.namespacesAndPools],
      ["nodePools", "different choices of instance types", typeChoices(cluster), LIMITS.typeChoices],
    ] as const;
    const risk = "a command may take more than 512 MB";
    const otherwise = "If commands have the memory, silence this.";
    for (const [section, things, count, most] of counts) {
      if (count <= most) continue;
      const message = `the spec has more than ${most} ${things}, so ${risk}`;
      yield { at: cluster.at(section), message, fix: `Divide them among several clusters. ${otherwise}` };
    }
    if (renderingOf(cluster).bytes <= LIMITS.renderedBytes) return;
    yield {
      at: cluster.at(),
      message: `the cluster's objects take more than ${formatLimit(LIMITS.renderedBytes)} in all, so ${risk}`,
      fix: `Shorten what every pool or tenant repeats, such as tags and user data. ${otherwise}`,
    };
  },
);

/** They compile the spec, so they run after the other rules, and only if those find no error. */
export const sizeRules: readonly Rule[] = [objectTooLarge, clusterTooLarge];
