import { dig } from "../data/maps.ts";
import type { RuleFinding } from "../findings.ts";
import { minorOf } from "../kubernetes/version.ts";
import type { Cluster } from "../model/cluster.ts";
import { type Ec2Pool, inAutoScalingGroup, launchedByKarpenter } from "../model/pools/questions.ts";
import { ownMachines } from "./machines.ts";
import { warning } from "./rule.ts";

const wasAl2 = (pool: Ec2Pool): boolean => dig(pool, "adoption", "was", "image", "family") === "al2";

/** Whether it is known to be EKS's own AL2 that it runs, and not some other AMI that has bootstrap.sh. */
function runsEksImage({ spec: { adopted } }: Cluster, pool: Ec2Pool): boolean {
  if (inAutoScalingGroup(pool)) return pool.adoption?.record.amiType?.startsWith("AL2_") ?? false;
  if (!launchedByKarpenter(pool) || !pool.adoption) return false;
  const terms = dig(adopted?.nodeClasses, pool.adoption.record.nodeClass, "amiSelectorTerms");
  return pool.release !== undefined || (Array.isArray(terms) && terms.some((term) => dig(term, "alias")));
}

/** Why a pool of the family al2 has no image. One that was adopted with that family keeps it as an ordinary pool. */
export function al2Absence(cluster: Cluster, pool: Ec2Pool, version: string): RuleFinding | undefined {
  const at = pool.at("image", "family");
  const isTooNew = minorOf(version) >= 33;
  const tooNew = "AL2 has no image for 1.33 or later";
  const fix = "Use al2023 or bottlerocket.";
  if (!wasAl2(pool)) {
    const message = isTooNew ? tooNew : "AL2 has had no image since November 2025, and Keelson cannot start its nodes";
    const orEntry = ` If ${pool.name} was adopted with al2, restore its entry in \`adopted\`, which lets it keep that.`;
    return { at, message, fix: cluster.spec.adopted ? fix + orEntry : fix };
  }
  if (pool.spec.image.id) return undefined;
  if (!runsEksImage(cluster, pool))
    return {
      at,
      message: `${pool.name} was adopted with an AMI that may not be EKS's AL2, and Keelson cannot look that up`,
      fix: `${fix} To keep its system, name its AMI in image.id.`,
    };
  if (!isTooNew) return undefined;
  return { at, message: tooNew, fix: inAutoScalingGroup(pool) ? `${fix} Or keep its version at "1.32".` : fix };
}

export const unpatchedImage = warning(
  "unpatched-image",
  "An adopted pool runs AL2, which gets no more patches.",
  function* (cluster) {
    for (const pool of ownMachines(cluster).filter((each) => each.family === "al2" && wasAl2(each))) {
      const isCertain = !pool.spec.image.id && runsEksImage(cluster, pool);
      const ended = "EKS has published no patch since November 2025, and no image for 1.33 or later";
      const fix = "Move it to al2023 or bottlerocket, with image.family.";
      yield {
        at: pool.at("image"),
        message: `${pool.name} ${isCertain ? "runs" : "may run"} AL2, for which ${ended}`,
        fix: isCertain ? fix : `${fix} If its AMI is another system, such as Ubuntu, silence this.`,
      };
    }
  },
);
