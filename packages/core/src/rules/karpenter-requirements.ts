import { ANY_TYPE_LABELS, AUTO_MODE_LABELS } from "../catalog/auto-mode.ts";
import { IMAGE_FAMILIES } from "../catalog/images.ts";
import { CAPACITY_LABEL, KARPENTER_LABELS } from "../catalog/karpenter.ts";
import { nearest, quote } from "../data/suggest.ts";
import type { FindingText, RuleFinding } from "../findings.ts";
import {
  ARCH_LABEL,
  INSTANCE_TYPE_LABEL,
  OS_LABEL,
  REGION_LABEL,
  WINDOWS_BUILD_LABEL,
  ZONE_LABEL,
} from "../kubernetes/keys.ts";
import {
  describeValues,
  intersect,
  isEmpty,
  requirements,
  valueSet,
  WHOLE_NUMBER,
} from "../kubernetes/requirements.ts";
import { launchableTypes, typesMeeting } from "../model/launchable-types.ts";
import { type AnyNodePool, allNodePools, launchedByAutoMode } from "../model/pools/questions.ts";
import type { Requirement } from "../spec/schema/node-pool.ts";
import { LABEL_KEY, LABEL_VALUE } from "../workloads/api/formats.ts";
import { error, type Rule, warning } from "./rule.ts";

/** The NodePool CRD's bound on requirements, which Karpenter's labels count towards in a NodeClaim. */
const MOST_REQUIREMENTS = 100;

const KNOWN_KEYS = [
  ...KARPENTER_LABELS,
  ARCH_LABEL,
  OS_LABEL,
  ZONE_LABEL,
  INSTANCE_TYPE_LABEL,
  REGION_LABEL,
  WINDOWS_BUILD_LABEL,
];

const AUTO_MODE_KEYS = [...AUTO_MODE_LABELS, ARCH_LABEL, ZONE_LABEL, INSTANCE_TYPE_LABEL];

/** In these domains an unknown key is refused, or becomes a label of the user's own that limits nothing. */
const OWNED_DOMAIN = /^[^/]*karpenter\.(sh|k8s\.aws)(\/|$)|^([^/]*\.)?(kubernetes\.io|k8s\.io|eks\.amazonaws\.com)\//;
export const KEELSON_DOMAIN = /(^|\.)keelson\.dev\//;
const OPEN_DOMAIN = /^([^/]*\.)?(node|node-restriction)\.kubernetes\.io\//;

const nameOf = (key: string): string => key.slice(key.indexOf("/") + 1);

function keyFinding(pool: AnyNodePool, key: string): FindingText | undefined {
  const isAuto = launchedByAutoMode(pool);
  const knownKeys = isAuto ? AUTO_MODE_KEYS : KNOWN_KEYS;
  if (knownKeys.includes(key)) return undefined;
  if (isAuto && (key === OS_LABEL || key === WINDOWS_BUILD_LABEL))
    return {
      message: `Auto Mode runs Linux alone, and takes no requirement on ${key}`,
      fix: "Remove the requirement.",
    };
  if (!LABEL_KEY.test(key)) {
    return { message: `${quote(key)} is not a label's key`, fix: "Write it as `name` or `example.com/name`." };
  }
  if (KEELSON_DOMAIN.test(key)) {
    return { message: `${key} belongs to Keelson`, fix: "Use `tenant` or `perTenant` to say whose nodes these are." };
  }
  if (!OWNED_DOMAIN.test(key) || OPEN_DOMAIN.test(key)) return undefined;
  const name = nearest(nameOf(key), knownKeys.map(nameOf));
  const meant = knownKeys.find((known) => nameOf(known) === name);
  const who = isAuto ? "Auto Mode" : "Karpenter";
  const fix = meant ? `Did you mean ${meant}?` : `Use one of ${who}'s well-known labels, or a domain of your own.`;
  return { message: `${who} cannot choose nodes by ${key}`, fix };
}

function valuesFinding({ operator, values }: Requirement): FindingText | undefined {
  if (operator === "Gt" || operator === "Lt") {
    if (values.length === 1 && WHOLE_NUMBER.test(values[0] ?? "")) return undefined;
    return { message: `${operator} takes one whole number`, fix: "Write it with no unit. Memory is in MiB." };
  }
  if (operator === "Exists" || operator === "DoesNotExist") {
    if (values.length === 0) return undefined;
    return { message: `${operator} takes no values`, fix: "Remove them, or use In or NotIn." };
  }
  if (values.length === 0) return { message: `${operator} needs values`, fix: "List at least one." };
  const wrong = values.find((value) => !LABEL_VALUE.test(value));
  if (wrong === undefined) return undefined;
  return { message: `no label can have the value ${quote(wrong)}`, fix: "List each value in full, with no wildcard." };
}

/** How many values the pool leaves open, where that is certain. */
function choices(pool: AnyNodePool, key: string): number {
  const labelOf = ANY_TYPE_LABELS.get(key);
  const listed = pool.spec.instanceTypes.length;
  if (labelOf && listed > 0 && listed === pool.instanceTypes.length)
    return new Set(pool.instanceTypes.map(labelOf)).size;
  const allowed = requirements({}, pool.requirements).get(key);
  return !allowed || allowed.complement ? Infinity : new Set(allowed.values).size;
}

function* findingsOf(pool: AnyNodePool): Generator<RuleFinding> {
  for (const [index, requirement] of pool.spec.requirements.entries()) {
    const { key, minValues } = requirement;
    const ofKey = keyFinding(pool, key);
    const ofValues = valuesFinding(requirement);
    // The rules of self-service say why a team cannot have such a key.
    if (pool.selfService && KEELSON_DOMAIN.test(key)) continue;
    if (ofKey) yield { at: pool.at("requirements", index, "key"), ...ofKey };
    else if (ofValues) yield { at: pool.at("requirements", index, "values"), ...ofValues };
    else if (minValues !== undefined && minValues > choices(pool, key) && !conflict(pool)) {
      yield {
        at: pool.at("requirements", index, "minValues"),
        message: `minValues is ${minValues}, but the pool allows only ${choices(pool, key)} for ${key}`,
        fix: "Lower it, or allow more.",
      };
    }
  }
}

const invalidRequirement = error(
  "invalid-requirement",
  "A Karpenter pool has a requirement that Karpenter refuses or would misread, or too many.",
  function* (cluster) {
    for (const pool of allNodePools(cluster)) {
      yield* findingsOf(pool);
      const count = pool.requirements.length + Object.keys(pool.labels).length;
      if (count <= MOST_REQUIREMENTS) continue;
      yield {
        at: pool.at(pool.spec.requirements.length > 0 ? "requirements" : "labels"),
        message: `with Keelson's own, the pool has ${count} requirements and labels; Karpenter allows ${MOST_REQUIREMENTS}`,
        fix: "Remove some.",
      };
    }
  },
);

/** The field of the pool that Keelson turns into a requirement on each key. */
const FIELDS = new Map([
  [ARCH_LABEL, "arch"],
  [OS_LABEL, "image.family"],
  [CAPACITY_LABEL, "capacity"],
  [ZONE_LABEL, "zones"],
  [INSTANCE_TYPE_LABEL, "instanceTypes"],
]);

function conflict(pool: AnyNodePool): RuleFinding | undefined {
  const { spec } = pool;
  if (spec.capacity.length === 0) {
    return { at: pool.at("capacity"), message: "the pool has no capacity type", fix: "List on-demand, spot or both." };
  }
  const first = pool.requirements.length - spec.requirements.length;
  const allowed = new Map(requirements(pool.labels, pool.requirements.slice(0, first)));
  for (const [index, requirement] of spec.requirements.entries()) {
    const { key, operator, values } = requirement;
    const earlier = allowed.get(key);
    const wanted = valueSet(requirement);
    const left = earlier ? intersect(earlier, wanted) : wanted;
    allowed.set(key, left);
    // `capacity` would silently take away part of what the requirement lists.
    const isCut = key === CAPACITY_LABEL && operator === "In" && left.values.length < new Set(values).size;
    if (!isEmpty(left) && !isCut) continue;
    const field = FIELDS.get(key);
    return {
      at: pool.at("requirements", index),
      message: `${key} must be ${describeValues(wanted)}${earlier ? `, but the pool allows only ${describeValues(earlier)}` : ""}`,
      fix: field ? `Say this with the pool's \`${field}\`.` : "Change or remove one of the two.",
    };
  }
  return undefined;
}

function isWellFormed(pool: AnyNodePool): boolean {
  return pool.spec.requirements.every(
    (requirement) => !keyFinding(pool, requirement.key) && !valuesFinding(requirement),
  );
}

function noType(pool: AnyNodePool): RuleFinding {
  const withAnyArch = pool.requirements.filter(({ key }) => key !== ARCH_LABEL);
  const { variants } = IMAGE_FAMILIES[pool.family];
  const others = launchableTypes({ ...pool, requirements: withAnyArch }).filter(
    ({ arch }) => variants[arch].length > 0,
  );
  return {
    at: pool.at(pool.spec.requirements.length > 0 ? "requirements" : "instanceTypes"),
    message: `no instance type ${pool.spec.instanceTypes.length > 0 ? "of the pool" : "that Keelson knows"} meets all of its requirements`,
    fix: others[0] ? `Set arch: ${others[0].arch}, which ${others[0].name} is.` : "Check their values, or loosen them.",
  };
}

const impossibleRequirements = error(
  "impossible-requirements",
  "A Karpenter pool's requirements contradict each other or its other fields.",
  function* (cluster) {
    for (const pool of allNodePools(cluster).filter(isWellFormed)) {
      const { instanceTypes, spec } = pool;
      const knowsAll = instanceTypes.length > 0 && instanceTypes.length === spec.instanceTypes.length;
      const finding = conflict(pool);
      if (finding) yield finding;
      else if (knowsAll && typesMeeting(spec.requirements, instanceTypes).length === 0) yield noType(pool);
    }
  },
);

/** Only a warning, since AWS may have types that are newer than the catalogue. */
const noInstanceType = warning(
  "no-instance-type",
  "No known instance type meets a Karpenter pool's requirements.",
  function* (cluster) {
    for (const pool of allNodePools(cluster)) {
      if (pool.spec.instanceTypes.length > 0 || launchableTypes(pool).length > 0) continue;
      if (isWellFormed(pool) && !conflict(pool)) yield noType(pool);
    }
  },
);

export const karpenterRequirementRules: readonly Rule[] = [invalidRequirement, impossibleRequirements, noInstanceType];
