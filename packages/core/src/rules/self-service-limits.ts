import { compareChartVersions } from "../catalog/controllers.ts";
import { IMAGE_FAMILIES, type ImageFamily, imageRelease } from "../catalog/images.ts";
import { sameData } from "../data/compare.ts";
import { ownValue } from "../data/maps.ts";
import { gained } from "../data/pairs.ts";
import type { Path, RuleFinding } from "../findings.ts";
import { MINUTES_IN_WEEK } from "../kubernetes/cron.ts";
import { parseQuantity } from "../kubernetes/quantity.ts";
import type { AnyNodePool } from "../model/pools/questions.ts";
import { boundsOn, objectBounds, type TeamBounds } from "../model/self-service.ts";
import type { Tenant } from "../model/tenant.ts";
import { frozenHours } from "./budget-hours.ts";
import { parseDuration } from "./go-values.ts";

/** One number of a pool that a bound caps. */
interface Cap {
  readonly bound: keyof TeamBounds;
  readonly path: Path;
  /** As the bound is written. Undefined where the pool has none. */
  read(pool: AnyNodePool): string | number | undefined;
  measure(written: string): number | undefined;
}

/** `Never`, and a time too long for Go, are longer than any other. */
const seconds = (text: string) => parseDuration(text) ?? Number.POSITIVE_INFINITY;

const CAPS: readonly Cap[] = [
  { bound: "maxDiskSize", path: ["disk", "size"], read: ({ diskGiB }) => `${diskGiB}Gi`, measure: parseQuantity },
  { bound: "maxDiskIops", path: ["disk", "iops"], read: ({ spec }) => spec.disk.iops, measure: Number },
  { bound: "maxWeight", path: ["weight"], read: ({ spec }) => spec.weight, measure: Number },
  { bound: "maxExpireAfter", path: ["expireAfter"], read: ({ spec }) => spec.expireAfter, measure: seconds },
  {
    bound: "maxTerminationGracePeriod",
    path: ["terminationGracePeriod"],
    // A Karpenter pool that states none has been given the bound, so this is Auto Mode's default.
    read: ({ spec }) => spec.terminationGracePeriod ?? "24h",
    measure: seconds,
  },
];

export function boundName({ name }: Tenant, field: keyof TeamBounds): string {
  return `tenants.${name}.selfService.${field}`;
}

/** Where a pool's disk, weight, expiry, budgets or image pass its team's bounds. */
export function* overLimits(tenant: Tenant, stated: TeamBounds, pool: AnyNodePool): Generator<RuleFinding> {
  const bounds = boundsOn(stated, pool.name);
  for (const { bound, path, read, measure } of CAPS) {
    const most = bounds[bound];
    const value = read(pool);
    if (most === undefined || value === undefined) continue;
    if ((measure(`${value}`) ?? 0) <= (measure(`${most}`) ?? 0)) continue;
    yield {
      at: pool.at(...path),
      message: `${path.join(".")} is ${value}, and ${boundName(tenant, bound)} is ${most}`,
      fix: `Set it to ${most} or less, or ask the platform team for more.`,
    };
  }

  const { maxFrozenHours, minImageVersions } = bounds;
  const frozen = frozenHours(pool.spec.disruption.budgets);
  if (maxFrozenHours !== undefined && frozen > maxFrozenHours) {
    yield {
      at: pool.at("disruption", "budgets"),
      message: `these stop patching for up to ${frozen} hours a week, and ${boundName(tenant, "maxFrozenHours")} is ${maxFrozenHours}`,
      fix: "Give each budget of 0 a shorter weekly schedule, or reasons without Drifted.",
    };
  }

  const floor = ownValue(minImageVersions, pool.family);
  const oldest = imageRelease(pool.family, floor);
  if (pool.release !== undefined && oldest !== undefined && compareChartVersions(pool.release, oldest) < 0) {
    yield {
      at: pool.at("image", "version"),
      message: `this is older than ${floor}, which ${boundName(tenant, "minImageVersions")} requires`,
      fix: `Set it to ${floor} or later.`,
    };
  }
}

/** A floor that is no release would bound nothing. */
export function* unreadableFloors({ spec, at }: Tenant): Generator<RuleFinding> {
  for (const [name, version] of Object.entries(spec.selfService?.minImageVersions ?? {})) {
    const family = (Object.keys(IMAGE_FAMILIES) as ImageFamily[]).find((each) => each === name);
    if (family && imageRelease(family, version) !== undefined) continue;
    yield {
      at: at("selfService", "minImageVersions", name),
      message: family ? `${version} is not a release of ${name}` : `${name} is not an image family`,
      fix: "Remove it, or write a family and a release as in a pool's image.",
    };
  }
}

/** What in a pool keeps its nodes from ever being patched, where no bound has a say. */
export function* unboundedBlocks(tenant: Tenant, stated: TeamBounds, pool: AnyNodePool): Generator<RuleFinding> {
  const { maxExpireAfter, maxFrozenHours } = boundsOn(stated, pool.name);
  const { expireAfter, disruption } = pool.spec;
  if (maxExpireAfter !== undefined || maxFrozenHours !== undefined || expireAfter !== "Never") return;
  if (frozenHours(disruption.budgets) * 60 < MINUTES_IN_WEEK) return;
  yield {
    at: pool.at("expireAfter"),
    message: "these nodes never expire and their budgets never let one go, so they are never patched",
    fix: `Remove it. To refuse such pools, set ${boundName(tenant, "maxExpireAfter")} and maxFrozenHours.`,
  };
}

/** The bounds that a TenantPool may be within before an edit, and outside after it. */
export function boundsThatTighten(before: TeamBounds | undefined, after: TeamBounds | undefined): string[] {
  if (!before || !after) return [];
  const [had, has] = [objectBounds(before), objectBounds(after)];
  const numbers = [...CAPS, ...(["maxCpu", "maxFrozenHours"] as const).map((bound) => ({ bound, measure: Number }))];
  const lowered = numbers.filter(({ bound, measure }) => {
    const most = (bounds: TeamBounds) => (bounds[bound] === undefined ? Infinity : (measure(`${bounds[bound]}`) ?? 0));
    return most(has) < most(had);
  });
  const shortened = (["instanceFamilies", "capacity", "allow"] as const).filter(
    (field) =>
      has[field] !== undefined && (had[field] === undefined || gained<string>(has[field], had[field]).length > 0),
  );
  const isRaised = has.minImageVersions !== undefined && !sameData(had.minImageVersions, has.minImageVersions);
  return [...lowered.map(({ bound }) => bound), ...shortened, ...(isRaised ? ["minImageVersions"] : [])];
}
