import { IMAGE_FAMILIES } from "../catalog/images.ts";
import { type Ec2Pool, launchedByKarpenter, possibleTypes } from "../model/pools/questions.ts";
import { ownMachines } from "./machines.ts";
import { error, type Rule, warning } from "./rule.ts";

/** Bottlerocket 1.22 brought bootstrap commands, and `apiclient ephemeral-storage`. */
const TOO_OLD_BOTTLEROCKET = /^1\.(1?\d|2[01])\./;

/** Karpenter passes bootstrap.sh a flag for it, which AL2's takes. Another AMI's is known to only if it has had it. */
function isSetUpByKarpenter(pool: Ec2Pool): boolean {
  if (pool.family !== "al2" || !launchedByKarpenter(pool)) return false;
  return !pool.spec.image.id || pool.adoption?.was?.instanceStore !== undefined;
}

const unsupportedImage = error(
  "instance-store-image",
  "A pool asks for its instance store on an image that Keelson cannot set it up on.",
  function* (cluster) {
    for (const pool of ownMachines(cluster)) {
      const { spec, family, release, at } = pool;
      if (!spec.instanceStore || isSetUpByKarpenter(pool)) continue;
      const { format, title } = IMAGE_FAMILIES[family];
      if (format !== "al2023" && format !== "bottlerocket") {
        yield {
          at: at("instanceStore"),
          message: `Keelson sets up the instance store on AL2023 and Bottlerocket, and not on ${title}`,
          fix: "Remove it, and prepare the disks in userData.before. Or use one of those families.",
        };
      } else if (format === "bottlerocket" && TOO_OLD_BOTTLEROCKET.test(release ?? "")) {
        yield {
          at: at("image", "version"),
          message: `Bottlerocket ${release} cannot set up the instance store, and its nodes would not boot`,
          fix: "Use v1.22.0 or later.",
        };
      }
    }
  },
);

const noDisks = warning(
  "no-instance-store",
  "A pool asks for the instance store of a type that has no NVMe disks.",
  function* (cluster) {
    for (const pool of ownMachines(cluster)) {
      const { spec, at } = pool;
      if (!spec.instanceStore) continue;
      const diskless = pool.instanceTypes.find((type) => !type.instanceStoreGB);
      const possible = spec.instanceTypes.length === 0 ? (possibleTypes(pool) ?? []) : [];
      if (diskless) {
        yield {
          at: at("instanceTypes", spec.instanceTypes.indexOf(diskless.name)),
          message: `${diskless.name} has no NVMe instance store, so its pods' files stay on the EBS disk`,
          fix: "Use types that have one, such as m6id.large or i4i.large.",
        };
      } else if (possible.length > 0 && possible.every((type) => !type.instanceStoreGB)) {
        yield {
          at: at("instanceStore"),
          message: "no type that meets the pool's requirements has an NVMe instance store",
          fix: "Remove it, or allow a family that has one, such as m6id or i4i.",
        };
      }
    }
  },
);

export const instanceStoreRules: readonly Rule[] = [unsupportedImage, noDisks];
