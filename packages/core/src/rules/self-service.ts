import { autoModeKey } from "../catalog/auto-mode.ts";
import { allInstanceTypes, isInstanceFamily } from "../catalog/instance-types.ts";
import { CAPACITY_LABEL, FAMILY_LABEL } from "../catalog/karpenter.ts";
import { nearest } from "../data/suggest.ts";
import type { Path, RuleFinding } from "../findings.ts";
import { INSTANCE_TYPE_LABEL } from "../kubernetes/keys.ts";
import { parseQuantity } from "../kubernetes/quantity.ts";
import type { Cluster } from "../model/cluster.ts";
import { type AnyNodePool, hasNodePool, isSelfService } from "../model/pools/questions.ts";
import type { TeamBounds } from "../model/self-service.ts";
import type { Tenant } from "../model/tenant.ts";
import { poolsByTenant } from "../model/tenant-pools.ts";
import { KEELSON_DOMAIN } from "./karpenter-requirements.ts";
import { unboundedPatching } from "./patching-bounds.ts";
import { WITHHELD_SETTINGS } from "./privileges.ts";
import { error, type Rule, warning } from "./rule.ts";
import { boundName, overLimits, unboundedBlocks, unreadableFloors } from "./self-service-limits.ts";

interface Team {
  readonly tenant: Tenant;
  readonly bounds: TeamBounds;
  readonly pools: readonly AnyNodePool[];
}

function teamsOf(cluster: Cluster): Team[] {
  const poolsOf = poolsByTenant(cluster);
  return cluster.tenants.flatMap((tenant) => {
    const bounds = tenant.spec.selfService;
    if (!bounds) return [];
    return [
      {
        tenant,
        bounds,
        pools: poolsOf(tenant).own.filter(hasNodePool).filter(isSelfService),
      },
    ];
  });
}

/** The values that a pool's own requirements ask for under a key, and where each is written. */
function asked({ spec }: AnyNodePool, key: string): [string, Path][] {
  return spec.requirements.flatMap((requirement, index) =>
    requirement.key === key && requirement.operator === "In"
      ? requirement.values.map((value, position): [string, Path] => [
          value,
          ["requirements", index, "values", position],
        ])
      : [],
  );
}

// Whatever a pool leaves open, the model closes with a requirement made from the bounds.
function* outsideLists({ tenant, bounds }: Team, pool: AnyNodePool): Generator<RuleFinding> {
  const written = (field: "instanceTypes" | "capacity"): [string, Path][] =>
    pool.spec[field].map((value, index) => [value, [field, index]]);
  const lists = [
    {
      field: "instanceFamilies",
      uses: [
        ...written("instanceTypes"),
        ...asked(pool, INSTANCE_TYPE_LABEL),
        ...asked(pool, FAMILY_LABEL),
        ...asked(pool, autoModeKey(FAMILY_LABEL)),
      ],
    },
    // A requirement may be where `capacity` came from.
    { field: "capacity", uses: [...new Map([...written("capacity"), ...asked(pool, CAPACITY_LABEL)])] },
  ] as const;
  for (const { field, uses } of lists) {
    const allowed: readonly string[] | undefined = bounds[field];
    for (const [value, path] of uses) {
      if (!allowed || allowed.includes(value.split(".")[0] ?? "")) continue;
      yield {
        at: pool.at(...path),
        message: `${value} is outside ${boundName(tenant, field)}, which allows ${allowed.join(", ")}`,
        fix: `${field === "capacity" ? "Set capacity to" : "Use"} one of those, or ask the platform team for more.`,
      };
    }
  }
}

function* overCpu({ tenant, bounds: { maxCpu }, pools }: Team): Generator<RuleFinding> {
  if (maxCpu === undefined) return;
  const limits = pools.map((pool) => parseQuantity(pool.spec.limits.cpu ?? ""));
  const total = limits.reduce((sum: number, limit) => sum + Math.round((limit ?? 0) * 1000), 0) / 1000;
  const largest = pools[limits.indexOf(Math.max(...limits.map((limit) => limit ?? 0)))];
  for (const pool of pools.filter((_, index) => limits[index] === undefined)) {
    yield {
      at: pool.at("limits"),
      message: `a pool with no CPU limit could pass ${boundName(tenant, "maxCpu")}, ${maxCpu}`,
      fix: "Set limits.cpu.",
    };
  }
  if (largest && total > maxCpu) {
    yield {
      at: largest.at("limits", "cpu"),
      message: `the CPU limits of the team's pools total ${total}, and ${boundName(tenant, "maxCpu")} is ${maxCpu}`,
      fix: "Lower them, or ask the platform team for more.",
    };
  }
}

const outOfBounds = error(
  "self-service-bound",
  "A team's pool is outside the bounds of its selfService block.",
  function* (cluster) {
    for (const team of teamsOf(cluster)) {
      for (const pool of team.pools) yield* outsideLists(team, pool);
      for (const pool of team.pools) yield* overLimits(team.tenant, team.bounds, pool);
      yield* overCpu(team);
    }
  },
);

const notAllowed = error(
  "self-service-not-allowed",
  "A team's pool uses a setting that the platform has not allowed.",
  function* (cluster) {
    for (const { tenant, bounds, pools } of teamsOf(cluster)) {
      const withheld = WITHHELD_SETTINGS.filter(({ allow }) => !bounds.allow.includes(allow));
      for (const pool of pools) {
        for (const { allow, path, isUsed } of withheld) {
          if (!isUsed(pool.spec)) continue;
          yield {
            at: pool.at(...path),
            message: `a team may set ${path.join(".")} only if ${boundName(tenant, "allow")} has ${allow}`,
            fix: "Remove it, or ask the platform team to allow it.",
          };
        }
      }
    }
  },
);

function* overreach(
  cluster: Cluster,
  { name, spec: tenant }: Tenant,
  { spec, at, os }: AnyNodePool,
): Generator<RuleFinding> {
  const owner = `the pools in this file belong to ${name}, the tenant that names it`;
  if (spec.tenant !== undefined && spec.tenant !== name)
    yield { at: at("tenant"), message: `${owner}, not to ${spec.tenant}`, fix: "Remove tenant." };
  if (spec.perTenant)
    yield { at: at("perTenant"), message: `${owner}, and cannot serve others`, fix: "Remove perTenant." };
  if (spec.external)
    yield {
      at: at("external"),
      message: `${owner}, and cannot stand for pools that exist already`,
      fix: "Remove external.",
    };
  if (os === "windows") {
    yield {
      at: at("image", "family"),
      message: "Windows nodes need changes on AWS, which an edit to a team's file never makes",
      fix: `Ask the platform team for a pool with tenant: ${name}.`,
    };
  }
  for (const field of ["role", "policyArns"] as const) {
    if (!spec[field]?.length) continue;
    yield {
      at: at(field),
      message: `${field} would give the team rights on AWS, which an edit to its own file never does`,
      fix: `Remove it. Ask the platform team for a service account, or for a pool with tenant: ${name}.`,
    };
  }
  for (const [index, { key }] of spec.requirements.entries()) {
    if (KEELSON_DOMAIN.test(key))
      yield {
        at: at("requirements", index),
        message: `${owner}, and Keelson sets ${key} for them`,
        fix: "Remove the requirement.",
      };
  }
  const platformTags = new Map(Object.entries({ ...cluster.spec.tags, ...tenant.tags }));
  for (const [key, value] of Object.entries(spec.tags)) {
    if (platformTags.has(key) && platformTags.get(key) !== value)
      yield {
        at: at("tags", key),
        message: `the platform sets the tag ${key} on this tenant's instances`,
        fix: "Remove it.",
      };
    // Controllers find the instances that they may act on by such tags.
    else if (/^(k8s\.io\/|aws-node-termination-handler\/)/.test(key))
      yield { at: at("tags", key), message: `the tag ${key} belongs to a controller`, fix: "Remove it." };
  }
}

const ownership = error(
  "self-service-ownership",
  "A team's file claims something that only the platform can grant.",
  (cluster) =>
    teamsOf(cluster).flatMap(({ tenant, pools }) => pools.flatMap((pool) => [...overreach(cluster, tenant, pool)])),
);

const emptyBound = error("empty-bound", "A list in a selfService block allows nothing.", function* ({ tenants }) {
  for (const { spec, at } of tenants) {
    for (const field of ["instanceFamilies", "capacity"] as const) {
      if (spec.selfService?.[field]?.length === 0)
        yield {
          at: at("selfService", field),
          message: "an empty list allows no pool at all",
          fix: "List what is allowed, or remove the field to allow any.",
        };
    }
  }
});

const unknownFamily = warning(
  "unknown-instance-family",
  "A selfService block names an instance family that is not in the catalogue.",
  function* ({ tenants }) {
    let families: Set<string> | undefined;
    for (const { spec, at } of tenants) {
      for (const [index, family] of (spec.selfService?.instanceFamilies ?? []).entries()) {
        if (isInstanceFamily(family)) continue;
        families ??= new Set(allInstanceTypes().map((type) => type.family));
        const meant = nearest(family.split(".")[0] ?? "", families);
        yield {
          at: at("selfService", "instanceFamilies", index),
          message: `${family} is not a family in Keelson's catalogue`,
          fix: `${meant ? `Did you mean ${meant}? ` : ""}If it is new, silence this.`,
        };
      }
    }
  },
);

const unreadableBound = error(
  "unreadable-bound",
  "`minImageVersions` names no release of an image family.",
  ({ tenants }) => tenants.flatMap((tenant) => [...unreadableFloors(tenant)]),
);

const neverPatched = warning("team-blocks-patching", "A pool in a team's file keeps its nodes for ever.", (cluster) =>
  teamsOf(cluster).flatMap(({ tenant, bounds, pools }) =>
    pools.flatMap((pool) => [...unboundedBlocks(tenant, bounds, pool)]),
  ),
);

export const selfServiceRules: readonly Rule[] = [outOfBounds, notAllowed, ownership, emptyBound, unknownFamily];

export const patchingRules: readonly Rule[] = [unreadableBound, neverPatched, unboundedPatching];
