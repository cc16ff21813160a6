import { AUTO_MODE_LIMITS, isBuiltInName, suitsAutoMode } from "../catalog/auto-mode.ts";
import { AUTO_MODE_FAMILIES } from "../catalog/auto-mode-families.ts";
import { sameData } from "../data/compare.ts";
import { dig } from "../data/maps.ts";
import type { RuleFinding } from "../findings.ts";
import { builtInPoolNames, hasOwnAutoRole } from "../model/auto-mode.ts";
import { type AutoPool, unstatedAutoPool } from "../model/auto-pool.ts";
import type { Cluster } from "../model/cluster.ts";
import { launchableTypes } from "../model/launchable-types.ts";
import { iamArn } from "../model/names.ts";
import { launchedByAutoMode, statedRole } from "../model/pools/questions.ts";
import { parseDuration } from "./go-values.ts";
import { allOwnNodePools } from "./machines.ts";
import { error, type Rule, warning } from "./rule.ts";

const HOUR = 3600;

function* lifeFindings({ spec, at }: AutoPool): Generator<RuleFinding> {
  const { lifeHours, graceHours } = AUTO_MODE_LIMITS;
  const life = parseDuration(spec.expireAfter) ?? Infinity;
  const grace = parseDuration(spec.terminationGracePeriod ?? `${graceHours}h`) ?? 0;
  if (life + grace <= lifeHours * HOUR) return;
  const field = life + graceHours * HOUR > lifeHours * HOUR ? "expireAfter" : "terminationGracePeriod";
  yield {
    at: at(field),
    message: `Auto Mode's nodes live at most 21 days (${lifeHours}h), with the ${spec.terminationGracePeriod ?? `${graceHours}h`} that a drain may take`,
    fix: "Remove it, or shorten it.",
  };
}

function* roleFindings(cluster: Cluster, pool: AutoPool): Generator<RuleFinding> {
  if (!hasOwnAutoRole(pool) || !pool.spec.role) return;
  const arn = iamArn(cluster, pool.spec.role);
  const isSame = (role: string | undefined) => role !== undefined && iamArn(cluster, role) === arn;
  const other = cluster.pools.find((each) => !launchedByAutoMode(each) && isSame(statedRole(each)));
  const holder = isSame(cluster.spec.autoMode?.builtInRole) ? "EKS's own pools have" : other && `${other.name} has`;
  if (!holder) return;
  yield {
    at: pool.at("role"),
    message: `${holder} the same role, which has one access entry, and Auto Mode needs one that Keelson makes, of type EC2`,
    fix: "Remove it, or give the pool a role of its own.",
  };
}

const invalidAutoPool = error("invalid-auto-pool", "A pool asks for what Auto Mode cannot do.", function* (cluster) {
  for (const pool of cluster.autoPools.filter(({ external }) => !external)) {
    yield* lifeFindings(pool);
    yield* roleFindings(cluster, pool);
    for (const type of pool.instanceTypes.filter((each) => !suitsAutoMode(each))) {
      yield {
        at: pool.at("instanceTypes", pool.spec.instanceTypes.indexOf(type.name)),
        message: `Auto Mode launches no ${type.name}: it needs two vCPUs, and a size from medium up`,
        fix: "Remove it, or use a larger type.",
      };
    }
  }
});

const isOffered = (name: string): boolean => AUTO_MODE_FAMILIES.includes(name.split(".")[0] ?? "");

// AWS adds families between Keelson's releases, so this is no error.
const unlistedFamily = warning(
  "auto-mode-family",
  "A pool asks for an instance family that is not on AWS's list for Auto Mode.",
  function* (cluster) {
    const unlisted = "on Keelson's copy of AWS's list for Auto Mode";
    const otherwise = "If AWS has added it since, silence this.";
    for (const pool of cluster.autoPools.filter(({ external }) => !external)) {
      const { instanceTypes } = pool.spec;
      for (const [index, name] of instanceTypes.entries()) {
        if (isOffered(name)) continue;
        yield {
          at: pool.at("instanceTypes", index),
          message: `the family of ${name} is not ${unlisted}, so no such node may launch`,
          fix: `Use a type of another family. ${otherwise}`,
        };
      }
      const allowed = instanceTypes.length === 0 ? launchableTypes(pool) : [];
      if (!allowed[0] || allowed.some(({ name }) => isOffered(name))) continue;
      yield {
        at: pool.at("requirements"),
        message: `these allow only families that are not ${unlisted}, such as ${allowed[0].family}`,
        fix: `Allow another family. ${otherwise}`,
      };
    }
  },
);

/** What a built-in pool's entry may say. */
const NOT_OF_THE_POOL = ["external", "silence"];

function* builtInFindings(cluster: Cluster, pool: AutoPool): Generator<RuleFinding> {
  const { name, at } = pool;
  const written = cluster.spec.autoPools[name] ?? {};
  for (const [field, value] of Object.entries(written)) {
    if (NOT_OF_THE_POOL.includes(field) || sameData(value, dig(unstatedAutoPool(), field))) continue;
    const fix = "Remove it, or give the pool another name.";
    yield { at: at(field), message: `${name} is one of EKS's own pools, which cannot be edited`, fix };
  }
  const { existing } = cluster.controlPlane;
  if (existing && !pool.spec.external)
    yield {
      at: at("external"),
      message: `Keelson cannot turn ${name} on in this cluster`,
      fix: "Set external to true.",
    };
  if (!existing && pool.spec.external)
    yield { at: at("external"), message: `Keelson turns ${name} on with the cluster`, fix: "Remove it." };
  const { vpc } = cluster.network;
  if (!existing && vpc.source === "created" && cluster.network.nodeTier === "public")
    yield {
      at: cluster.network.at("nat"),
      message: `EKS puts the nodes of ${name} in the private subnets, which with no NAT cannot reach the image registry`,
      fix: "Set network.nat to single or perZone.",
    };
}

const builtInPool = error(
  "built-in-pool",
  "A pool with the name of one of Auto Mode's own cannot be as the spec says.",
  function* (cluster) {
    for (const pool of cluster.autoPools) if (pool.builtIn) yield* builtInFindings(cluster, pool);
    if (cluster.autoMode !== "on") return;
    for (const { name, at } of allOwnNodePools(cluster)) {
      if (!isBuiltInName(name)) continue;
      yield { at: at(), message: `EKS keeps the name ${name} for a NodePool of its own`, fix: "Rename it." };
    }
  },
);

const builtInSubnets = warning(
  "built-in-pool-subnets",
  "Auto Mode's own pools launch nodes in subnets that are kept for the control plane.",
  function* (cluster) {
    const names = builtInPoolNames(cluster);
    const pool = cluster.autoPools.find(({ name }) => names.includes(name));
    if (!pool?.subnets.some(({ reservedFor }) => reservedFor === "controlPlane")) return;
    yield {
      at: cluster.at("controlPlane", "subnets"),
      message: `EKS puts the nodes and pods of ${pool.name} in these subnets`,
      fix: "If they have the room and the routes for that, silence this.",
    };
  },
);

export const autoPoolRules: readonly Rule[] = [invalidAutoPool, unlistedFamily, builtInPool, builtInSubnets];
