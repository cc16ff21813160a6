import { IMAGE_FAMILIES } from "../catalog/images.ts";
import type { Json } from "../data/json.ts";
import { dig } from "../data/maps.ts";
import type { RuleFinding } from "../findings.ts";
import type { NodePool } from "../model/node-pool.ts";
import type { Tags } from "../model/pool.ts";
import { type AnyNodePool, launchedByAutoMode } from "../model/pools/questions.ts";
import { allOwnNodePools, ownNodePools } from "./machines.ts";
import { error, type Rule, warning } from "./rule.ts";

// The bounds here are those of the EC2NodeClass CRD.
const MOST_SUBNETS = 30;
const MOST_GIB = 59_000;
/** Of EC2's 50 on an instance, less Name and the five that Karpenter adds. */
const MOST_TAGS = 44;
const RESERVED_TAG =
  /^(eks:eks-cluster-name$|kubernetes\.io\/cluster|karpenter\.sh\/node(pool|claim)$|karpenter\.k8s\.aws\/ec2nodeclass$)/;
const RESERVED_BY_AUTO_MODE = /^(eks:|kubernetes\.io\/cluster|karpenter\.sh\/node(pool|claim)$)/;

function followsNewest({ foundImageTerms, spec }: NodePool): boolean {
  if (foundImageTerms) return foundImageTerms.some((term) => String(dig(term, "alias")).endsWith("@latest"));
  const { id, version = "latest" } = spec.image;
  return !id && version === "latest";
}

const unpinnedImage = warning(
  "unpinned-image",
  "A Karpenter pool follows the newest image, so its nodes are replaced with no commit.",
  function* (cluster) {
    for (const pool of ownNodePools(cluster).filter(followsNewest)) {
      const { title, release } = IMAGE_FAMILIES[pool.family];
      yield {
        at: pool.at("image", "version"),
        message: `Karpenter replaces the nodes of ${pool.name} at each release of ${title}, with no commit`,
        fix: `Pin image.version to a release, written like ${release.example}.`,
      };
    }
  },
);

const reservedTag = error("karpenter-tag", "A tag is one that Karpenter keeps for itself.", function* (cluster) {
  const reported = new Set<string>();
  for (const pool of allOwnNodePools(cluster)) {
    const pattern = launchedByAutoMode(pool) ? RESERVED_BY_AUTO_MODE : RESERVED_TAG;
    for (const { tenant, tags } of [pool, ...pool.tenantNodePools]) {
      for (const key of Object.keys(tags).filter((each) => pattern.test(each))) {
        const owners = [pool, cluster, ...cluster.tenants.filter(({ name }) => name === tenant)];
        const at = (owners.find(({ spec }) => Object.hasOwn(spec.tags, key)) ?? pool).at("tags", key);
        if (reported.has(JSON.stringify(at))) continue;
        reported.add(JSON.stringify(at));
        yield {
          at,
          message: `${launchedByAutoMode(pool) ? "Auto Mode" : "Karpenter"} sets ${key} itself, and refuses a pool that has it`,
          fix: "Remove the tag.",
        };
      }
    }
  }
});

const upTo = (most: number) => (value: Json) => Number.isInteger(value) && Number(value) >= 0 && Number(value) <= most;
const count = { isValid: upTo(2 ** 31 - 1), expected: "a whole number" };
const percentage = { isValid: upTo(100), expected: "a whole number from 0 to 100" };

/** The fields of `kubelet.config` that go in the EC2NodeClass, where they have a type. */
const KUBELET_FIELDS = {
  clusterDNS: {
    isValid: (value: Json) => Array.isArray(value) && value.every((item) => typeof item === "string"),
    expected: "a list of addresses",
  },
  cpuCFSQuota: { isValid: (value: Json) => typeof value === "boolean", expected: "true or false" },
  evictionMaxPodGracePeriod: count,
  imageGCHighThresholdPercent: percentage,
  imageGCLowThresholdPercent: percentage,
  podsPerCore: count,
};

export function* nodeClassKubeletFindings({ spec, at }: NodePool): Generator<RuleFinding> {
  const { config = {} } = spec.kubelet;
  for (const [field, { isValid, expected }] of Object.entries(KUBELET_FIELDS)) {
    const value = config[field] ?? null;
    if (value === null || isValid(value)) continue;
    yield { at: at("kubelet", "config", field), message: `Karpenter refuses this ${field}`, fix: `Write ${expected}.` };
  }
  const { imageGCHighThresholdPercent: high, imageGCLowThresholdPercent: low } = config;
  if (typeof high === "number" && typeof low === "number" && high <= low) {
    const field = "imageGCHighThresholdPercent";
    yield { at: at("kubelet", "config", field), message: `${field} must be above the low one`, fix: "Raise it." };
  }
}

function* boundFindings({ subnets, diskGiB, tags, tenantNodePools, at }: AnyNodePool): Generator<RuleFinding> {
  const size = (each: Tags) => Object.keys(each).length;
  const [fullest] = tenantNodePools.toSorted((a, b) => size(b.tags) - size(a.tags));
  const whose = fullest ? `Keelson's and those of tenant ${fullest.tenant}` : "Keelson's";
  const bounds = [
    { path: ["subnets"], what: "subnets", has: subnets.length, most: MOST_SUBNETS },
    { path: ["disk", "size"], what: "GiB of disk", has: diskGiB, most: MOST_GIB },
    // The pool's own tag is added later.
    { path: ["tags"], what: `tags, with ${whose}`, has: size(fullest?.tags ?? tags) + 1, most: MOST_TAGS },
  ];
  for (const { path, what, has, most } of bounds.filter((bound) => bound.has > bound.most)) {
    yield { at: at(...path), message: `the pool has ${has} ${what}`, fix: `A Karpenter pool can have ${most}.` };
  }
}

const invalidNodeClass = error(
  "invalid-node-class",
  "A Karpenter or Auto Mode pool has a setting that its node class cannot hold.",
  function* (cluster) {
    for (const pool of allOwnNodePools(cluster)) yield* boundFindings(pool);
    for (const pool of ownNodePools(cluster)) {
      yield* nodeClassKubeletFindings(pool);
      if (!pool.spec.image.variant || pool.spec.image.id) continue;
      yield {
        at: pool.at("image", "variant"),
        message: "Karpenter picks the variant for each instance type itself",
        fix: "Remove variant, or name one AMI with image.id.",
      };
    }
  },
);

export const nodeClassRules: readonly Rule[] = [unpinnedImage, reservedTag, invalidNodeClass];
