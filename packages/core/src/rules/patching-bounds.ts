import { IMAGE_FAMILIES, type ImageFamily } from "../catalog/images.ts";
import { groupBy } from "../data/groups.ts";
import { ownValue } from "../data/maps.ts";
import { sortedSet } from "../data/order.ts";
import { minorOf } from "../kubernetes/version.ts";
import { teamsMayUseKarpenter } from "../model/auto-mode.ts";
import type { NodePool } from "../model/node-pool.ts";
import type { TeamBounds } from "../model/self-service.ts";
import { type Rule, warning } from "./rule.ts";

/** A way in which a team can keep its nodes on an old image, and the bounds that close it. */
interface Opening {
  readonly how: string;
  readonly bounds: readonly string[];
}

/** A TenantPool has defaults for these. A file has none, since they would refuse or replace pools that run today. */
function* ofFile({ maxExpireAfter, maxFrozenHours, maxTerminationGracePeriod }: TeamBounds): Generator<Opening> {
  // Expiry heeds no budget, so where it is bounded a budget can only put patching off.
  if (maxExpireAfter === undefined) {
    const bounds = maxFrozenHours === undefined ? ["maxExpireAfter", "maxFrozenHours"] : ["maxExpireAfter"];
    yield { how: "nodes that never expire", bounds };
  }
  if (maxTerminationGracePeriod === undefined)
    yield { how: "a pod that never lets a drain end", bounds: ["maxTerminationGracePeriod"] };
}

/** The families that a team's pool may have on a version of Kubernetes. AL2 is always refused. */
function familiesOn(version: string): string[] {
  const minor = minorOf(version);
  return (Object.keys(IMAGE_FAMILIES) as ImageFamily[]).filter((family) => {
    const { format, since = version, until = version } = IMAGE_FAMILIES[family];
    return family !== "al2" && format !== "windows" && minorOf(since) <= minor && minor <= minorOf(until);
  });
}

/** A file shows what it pins. No one reviews a TenantPool, which could move to whichever family has no floor. */
function* ofPins(bounds: TeamBounds, version: string, pools: readonly NodePool[]): Generator<Opening> {
  const pinned = pools.filter(({ release }) => release !== undefined).map(({ family }) => family);
  const families = sortedSet(bounds.objects ? familiesOn(version) : pinned);
  const open = families.filter((family) => ownValue(bounds.minImageVersions, family) === undefined);
  if (open.length > 0) yield { how: "an old image.version", bounds: [`minImageVersions for ${open.join(", ")}`] };
}

export const unboundedPatching: Rule = warning(
  "unbounded-patching",
  "A tenant's `selfService` lacks a bound without which the team can keep its nodes from being patched.",
  function* (cluster) {
    // Auto Mode ends every node within 21 days, and chooses its image.
    if (!teamsMayUseKarpenter(cluster)) return;
    const ofTeams = cluster.nodePools.filter(({ selfService }) => selfService);
    const poolsOf = groupBy(ofTeams, ({ tenant }) => tenant);
    for (const { name, spec, at } of cluster.tenants) {
      const stated = spec.selfService;
      if (!stated) continue;
      if (stated.allow.includes("ami"))
        yield {
          at: at("selfService", "allow", stated.allow.indexOf("ami")),
          message: `ami lets ${name} keep its nodes from being patched, since minImageVersions cannot tell an image.id's age`,
          fix: "Remove it.",
        };
      const openings = [
        ...(stated.file === undefined ? [] : ofFile(stated)),
        ...ofPins(stated, cluster.version, poolsOf.get(name) ?? []),
      ];
      if (openings.length === 0) continue;
      yield {
        at: at("selfService"),
        message: `${name} can keep its nodes from being patched, with ${openings.map(({ how }) => how).join(", or ")}`,
        fix: `Under selfService, set ${openings.flatMap(({ bounds }) => bounds).join(", ")}.`,
      };
    }
  },
);
