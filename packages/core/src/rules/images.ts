import {
  firstBottlerocketAfter,
  IMAGE_FAMILIES,
  isFarAhead,
  isImpossibleDate,
  predatesVersion,
} from "../catalog/images.ts";
import type { InstanceType } from "../catalog/instance-types.ts";
import { quote } from "../data/suggest.ts";
import { foundRootDevice } from "../desired/kubernetes/karpenter-node-class.ts";
import type { RuleFinding } from "../findings.ts";
import { minorOf } from "../kubernetes/version.ts";
import { isHeld } from "../model/adopted.ts";
import type { Cluster } from "../model/cluster.ts";
import { namesHardware } from "../model/gpu-pools.ts";
import {
  type Ec2Pool,
  kubeletVersion,
  launchedByAutoMode,
  launchedByKarpenter,
  possibleTypes,
} from "../model/pools/questions.ts";
import { al2Absence } from "./al2.ts";
import { invalidDisk } from "./disk.ts";
import { ownMachines, ownNodePools } from "./machines.ts";
import { error, type Rule, warning } from "./rule.ts";

const invalidImage = error(
  "invalid-image",
  "An image's fields are incomplete, malformed or at odds.",
  function* (cluster) {
    for (const { spec, at, family, release } of ownMachines(cluster)) {
      const { id, version } = spec.image;
      const facts = IMAGE_FAMILIES[family];
      if (id && !spec.image.family) {
        yield {
          at: at("image", "id"),
          message: "a custom AMI needs a family, which decides how its nodes are told to join",
          fix: "Set image.family to that of the image it was built from.",
        };
      }
      if (id && version !== undefined) {
        yield {
          at: at("image", "version"),
          message: "image.id already says which image to use",
          fix: "Remove one of them.",
        };
      } else if (version !== undefined && version !== "latest" && !release) {
        yield {
          at: at("image", "version"),
          message: `${quote(version)} is not a release of ${facts.title}`,
          fix: `Write it like ${facts.release.example}.`,
        };
      } else if (release && isImpossibleDate(release)) {
        yield {
          at: at("image", "version"),
          message: `releases of ${facts.title} are named for their date, and there is no such day as ${release}`,
          fix: `Write it like ${facts.release.example}.`,
        };
      }
    }
  },
);

function absence(cluster: Cluster, pool: Ec2Pool): RuleFinding | undefined {
  const version = kubeletVersion(cluster, pool);
  const { spec, family, variant, release } = pool;
  const types = possibleTypes(pool) ?? [];
  const arch = pool.arch ?? (types.length > 0 && types.every((type) => type.arch === "arm64") ? "arm64" : "amd64");
  const { title, since, until, variants } = IMAGE_FAMILIES[family];
  const at = pool.at("image", "family");
  const ofAl2 = family === "al2" ? al2Absence(cluster, pool, version) : undefined;
  // What a held pool runs is there already, whatever its pin says.
  if (ofAl2 || (family === "al2" && isHeld(pool))) return ofAl2;
  if (variants[arch].length === 0)
    return { at, message: `${title} does not run on ${arch}`, fix: "Use amd64 instance types." };
  if (spec.image.id) return undefined;
  if (since && minorOf(version) < minorOf(since)) {
    return {
      at,
      message: `${title} has no image for ${version}; its first is for ${since}`,
      fix: "Use an older family until the cluster is upgraded.",
    };
  }
  if (until && minorOf(version) > minorOf(until))
    return {
      at,
      message: `${title} has no image for ${version}; its last is for ${until}`,
      fix: "Use a newer family.",
    };
  if (!variants[arch].includes(variant)) {
    return {
      at: pool.at("image", "variant"),
      message: `${title} has no ${variant} image for ${arch}`,
      fix: `Use ${variants[arch].join(" or ")}, or another family.`,
    };
  }
  if (release && predatesVersion(release, version)) {
    return {
      at: pool.at("image", "version"),
      message: `release ${release} of ${title} is older than EKS ${version}, so it has no image for it`,
      fix: `Pin a release that was built for ${version}.`,
    };
  }
  const isOld = (type: InstanceType): boolean => type.family === "a1";
  const unfit = family === "al2023" && (types.every(isOld) ? types : pool.instanceTypes).find(isOld);
  return unfit
    ? {
        at: pool.at("instanceTypes"),
        message: `AL2023 does not run on ${unfit.name}`,
        fix: "Use a newer Graviton type.",
      }
    : undefined;
}

const imageUnavailable = error(
  "image-unavailable",
  "No such image is published for the pool's version and architecture.",
  function* (cluster) {
    for (const pool of ownMachines(cluster)) {
      const finding = absence(cluster, pool);
      if (finding) yield finding;
    }
  },
);

/** Only a warning, since Keelson has no list of releases. */
const doubtfulImage = warning(
  "doubtful-image",
  "An image's release is older or newer than any that Keelson expects for the pool's version.",
  function* (cluster) {
    for (const pool of ownMachines(cluster)) {
      const { family, release } = pool;
      if (!release || pool.spec.image.id || isImpossibleDate(release)) continue;
      const at = pool.at("image", "version");
      const version = kubeletVersion(cluster, pool);
      const first = family === "bottlerocket" && firstBottlerocketAfter(release, version);
      const { title, release: form } = IMAGE_FAMILIES[family];
      if (first) {
        const message = `${title} has had images for ${version} only since ${first}, so no node would be launched`;
        yield { at, message, fix: `Did you mean ${first}? A later one has more security patches.` };
      } else if (isFarAhead(family, release)) {
        const message = `${release} is over a year ahead of every release of ${title} that Keelson knows of`;
        yield { at, message, fix: `Write it like ${form.example}. If it exists, silence this.` };
      }
    }
  },
);

/** A type with an accelerator that the pool was meant to launch, and that its image cannot drive. */
function undriven(pool: Ec2Pool): InstanceType | undefined {
  // Auto Mode picks an image with the drivers for each node.
  if (launchedByAutoMode(pool)) return undefined;
  const accelerated = (possibleTypes(pool) ?? []).filter((type) => type.accelerator);
  if (!launchedByKarpenter(pool)) return pool.variant === "standard" ? accelerated[0] : undefined;
  const { variants } = IMAGE_FAMILIES[pool.family];
  const lacking = accelerated.filter(
    ({ arch, accelerator }) => !variants[arch].some((each) => each === accelerator?.kind),
  );
  // Where the pool names no type, Karpenter picks one that has the resource that a pod asks for.
  const isChosen =
    pool.spec.instanceTypes.length > 0 ||
    (lacking.length === accelerated.length && pool.spec.requirements.some(namesHardware));
  return isChosen ? lacking[0] : undefined;
}

const noDrivers = warning("no-drivers", "A pool's image has no driver for its accelerators.", function* (cluster) {
  for (const pool of ownMachines(cluster)) {
    const { spec, at, family } = pool;
    // The user may have built the drivers in, or may install them at start-up.
    const type = spec.image.id || spec.image.variant ? undefined : undriven(pool);
    if (!type) continue;
    const otherwise = launchedByKarpenter(pool) ? "silence this" : "set image.variant: standard";
    yield {
      at: at(spec.instanceTypes.length > 0 ? "instanceTypes" : "requirements"),
      message: `${IMAGE_FAMILIES[family].title} has no image with drivers for the accelerator of ${type.name}`,
      fix: `Use a family or a custom AMI that has them. If you install them yourself, ${otherwise}.`,
    };
  }
});

/** Terraform looks up the root device of a group's AMI. Nothing can for a Karpenter pool. */
export const doubtfulRootDevice = warning(
  "doubtful-root-device",
  "The disk of a Karpenter pool of the family al2 may not be on the root device of its own AMI.",
  function* (cluster) {
    for (const pool of ownNodePools(cluster)) {
      const { family, spec, adoption, at } = pool;
      if (family !== "al2" || !spec.image.id || !adoption || isHeld(pool)) continue;
      const found = foundRootDevice(cluster, pool);
      if (found && spec.image.id === adoption.was?.image.id) continue;
      yield {
        at: at("image", "family"),
        message: `the disk of ${pool.name} is on ${found ?? IMAGE_FAMILIES.al2.dataDevice}, but AL2 boots from /dev/xvda and Ubuntu from /dev/sda1`,
        fix: "Use ubuntu2204 or ubuntu2404 if the AMI is Ubuntu. If that is its root device, silence this.",
      };
    }
  },
);

export const imageRules: readonly Rule[] = [invalidImage, imageUnavailable, doubtfulImage, noDrivers, invalidDisk];
