import { ownValue } from "../data/maps.ts";

import type { RuleFinding } from "../findings.ts";
import { minorOf } from "../kubernetes/version.ts";
import { isHeld } from "../model/adopted.ts";
import { isAsFound } from "../model/adopted-addon.ts";
import type { Cluster } from "../model/cluster.ts";
import { karpenterController } from "../model/controller.ts";
import { POOL_KINDS } from "../model/pools/kinds.ts";
import { HELD_TYPES } from "../spec/schema/adopted.ts";
import { error, type Rule } from "./rule.ts";

const RESTORE = "Restore `adopted` as `keelson adopt` wrote it.";

const invalidAdoption = error(
  "invalid-adoption",
  "`adopted` is incomplete, or at odds with the rest of the spec.",
  function* (cluster) {
    const { adopted } = cluster.spec;
    if (!adopted) return;
    const at = (...path: string[]) => cluster.at("adopted", ...path);
    if (cluster.controlPlane.existing)
      yield {
        at: cluster.at("controlPlane", "existing"),
        message: "an adopted control plane is Keelson's",
        fix: "Remove it.",
      };
    if (cluster.network.vpc.source === "created")
      yield {
        at: at(),
        message: "an adopted cluster stays in its VPC, and this spec makes another",
        fix: "Restore `network` as `keelson adopt` wrote it.",
      };
    for (const { kind, name, adoption } of cluster.pools) {
      if (!adoption || adoption.was) continue;
      yield {
        at: at(POOL_KINDS[kind].section, name, "was"),
        message: `these are not the settings of a ${POOL_KINDS[kind].noun}`,
        fix: RESTORE,
      };
    }
    for (const [name, { nodeClass }] of Object.entries(adopted.nodePools)) {
      if (ownValue(adopted.nodeClasses, nodeClass)) continue;
      yield {
        at: at("nodePools", name, "nodeClass"),
        message: `adopted.nodeClasses has no ${nodeClass}`,
        fix: RESTORE,
      };
    }
    const holders = [
      { path: ["cluster"], holds: adopted.cluster.holds },
      { path: ["karpenter"], holds: adopted.karpenter?.holds ?? {} },
      ...(["nodeGroups", "fargateProfiles", "addons"] as const).flatMap((section) =>
        Object.entries(adopted[section]).map(([name, { holds }]) => ({ path: [section, name], holds })),
      ),
    ];
    for (const { path, holds } of holders) {
      for (const type of Object.keys(holds).filter((each) => !HELD_TYPES.some((known) => known === each))) {
        yield {
          at: at(...path, "holds", type),
          message: `Keelson cannot hold the type ${type}`,
          fix: "Remove it.",
        };
      }
    }
  },
);

const heldPool = error(
  "held-pool",
  "An adopted pool cannot do what the spec asks while it is held as it was.",
  function* (cluster) {
    const karpenter = karpenterController(cluster);
    const pool = cluster.nodePools.find(isHeld);
    if (pool && !karpenter?.external)
      yield {
        at: cluster.at("controllers", "karpenter"),
        message: `${pool.name} is adopted, and only the Karpenter that was there may launch its nodes`,
        fix: "Set controllers.karpenter.external to true.",
      };
    for (const each of cluster.nodePools.filter(({ adoption }) => adoption?.record.replicas !== undefined)) {
      const { weight, limits } = each.spec;
      const unfit = [
        ...(each.adoption?.fixedEdits ?? []),
        ...(weight === undefined ? [] : ["weight"]),
        ...(Object.keys(limits).some((resource) => resource !== "nodes") ? ["limits"] : []),
      ];
      for (const field of unfit)
        yield {
          at: each.at(field),
          message: `${each.name} has a fixed number of replicas, so its ${field} cannot change, and it cannot become an ordinary pool`,
          fix: "Remove it. For another setting, add a pool of another name, and drain this one.",
        };
    }
    // AL2 has an error of its own once it is not held, so no plan would tell of the obstacle.
    for (const { name, family, adoption, at } of cluster.nodeGroups) {
      const { obstacle, wayInPlace } = adoption ?? {};
      if (family !== "al2" || wayInPlace === undefined) continue;
      yield {
        at: at(adoption?.fixedEdits[0] ?? "labels"),
        message: `${name} cannot take this edit in place, as ${obstacle}`,
        fix: `Take the edit back. To make it in place, first ${wayInPlace}.`,
      };
    }
    for (const group of cluster.nodeGroups.filter(isHeld)) {
      if (group.family !== "al2" || group.bootstrap !== "eks" || minorOf(group.version) < 33) continue;
      yield {
        at: group.at("version"),
        message: `${group.name} runs AL2, which has no image for ${group.version}`,
        fix: 'Set it to "1.32". Or set image.family to al2023, which moves it to an ordinary group.',
      };
    }
  },
);

export const adoptedRules: readonly Rule[] = [invalidAdoption, heldPool];

/** The fields of a held pool that only describe it. Keelson sends AWS and Karpenter nothing from them. */
const DESCRIBING = `instanceTypes arch disk kubelet userData securityGroups instanceStore capacityReservations efa
  placementGroup onDemandBase requirements tags update policyArns subnets zones sshKey startupTaints`.split(/\s+/);

/** Whether a finding is about a setting that runs already, and that could change only by moving the pool. */
export function isAboutWhatIsHeld(cluster: Cluster, { at }: RuleFinding): boolean {
  const [section, name, field = "", key] = at.path;
  if (!cluster.spec.adopted || at.document !== undefined) return false;
  if (section === "addons") {
    const addon = cluster.addons.find((each) => each.name === name);
    return (
      field === "configuration" && addon?.adopted !== undefined && isAsFound(addon.spec.configuration, addon.adopted)
    );
  }
  const pool = cluster.pools.find((each) => each.name === name && POOL_KINDS[each.kind].section === section);
  if (!pool || !isHeld(pool)) return false;
  if (field === "labels")
    return ownValue(pool.adoption?.was?.labels, String(key)) === ownValue(pool.spec.labels, String(key));
  return DESCRIBING.includes(String(field)) || (field === "image" && (key === "family" || key === "variant"));
}
