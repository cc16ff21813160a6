import { compareChartVersions } from "../../catalog/controllers.ts";
import { IMAGE_FAMILIES, type Image } from "../../catalog/images.ts";
import type { Place } from "../../findings.ts";
import { minorOf } from "../../kubernetes/version.ts";
import { heldAmiType } from "../../model/adopted-pools.ts";
import type { Cluster } from "../../model/cluster.ts";
import { chartVersions } from "../../model/controller.ts";
import type { NodeGroup } from "../../model/node-group.ts";
import type { NodePool } from "../../model/node-pool.ts";
import { ec2Pools, inAutoScalingGroup, launchedByKarpenter } from "../../model/pools/questions.ts";

interface Written {
  readonly cluster: Cluster;
  readonly at: Place;
  /** As the spec has it. */
  readonly text: string;
}

/** A value in a spec that an upgrade may move. */
export type Pin =
  | (Written & { readonly kind: "fixed"; readonly to: string })
  | (Written & {
      readonly kind: "image";
      /** In its plain form. */
      readonly release: string;
      /** The builds that a release must have, for the Kubernetes version that the pool is going to. */
      readonly images: readonly Image[];
      readonly changesVersion: boolean;
    })
  | (Written & {
      readonly kind: "addon";
      readonly name: string;
      readonly version: string;
      readonly changesVersion: boolean;
    });

/** A group that is level with the cluster stays so. One that is held back stays where it is. */
function versionAfter(cluster: Cluster, pool: NodeGroup | NodePool, target: string): { had: string; has: string } {
  const had = inAutoScalingGroup(pool) ? pool.version : cluster.version;
  return { had, has: had === cluster.version ? target : had };
}

function imagePins(cluster: Cluster, target: string): Pin[] {
  return ec2Pools(cluster).flatMap((pool): Pin | [] => {
    if (!inAutoScalingGroup(pool) && !launchedByKarpenter(pool)) return [];
    const { family, variant, release, spec } = pool;
    if (pool.external || spec.image.id || !release || !spec.image.version) return [];
    const { had, has: version } = versionAfter(cluster, pool, target);
    const built = (["amd64", "arm64"] as const).filter((arch) =>
      IMAGE_FAMILIES[family].variants[arch].includes(variant),
    );
    const arches = pool.arch ? [pool.arch] : inAutoScalingGroup(pool) ? (["amd64"] as const) : built;
    const amiType = inAutoScalingGroup(pool) ? heldAmiType(pool) : undefined;
    const images = arches.map((arch) => ({ family, arch, variant, version, amiType }));
    const at = pool.at("image", "version");
    return { kind: "image", cluster, at, text: spec.image.version, release, images, changesVersion: had !== version };
  });
}

function addonPins(cluster: Cluster, version: string): Pin[] {
  const changesVersion = version !== cluster.version;
  return cluster.addons.flatMap(({ name, pin, external, at }): Pin | [] =>
    pin && !external ? { kind: "addon", cluster, at: at("version"), text: pin, name, version, changesVersion } : [],
  );
}

/** Those that follow from the version alone. */
function fixedPins(cluster: Cluster, target: string): Pin[] {
  const fixed = (at: Place, text: string, to: string): Pin => ({ kind: "fixed", cluster, at, text, to });
  const groups = cluster.nodeGroups.filter(
    ({ spec, external }) => spec.version === cluster.version && !external && !spec.image.id,
  );
  const controllers = cluster.controllers.flatMap(({ spec, facts, external, at }) => {
    const wanted = chartVersions(facts, target);
    const isTooOld = spec.version && wanted && compareChartVersions(spec.version, wanted.oldest) < 0;
    return isTooOld && !external && spec.version ? fixed(at("version"), spec.version, wanted.pinned) : [];
  });
  return [
    fixed(cluster.at("version"), cluster.version, target),
    ...groups.map((group) => fixed(group.at("version"), cluster.version, target)),
    ...controllers,
  ];
}

export function isOneMinorAway(cluster: Cluster, target: string): boolean {
  return Math.abs(minorOf(target) - minorOf(cluster.version)) <= 1;
}

/** With a target, the pins that depend on the Kubernetes version. With none, those that take patches. */
export function pinsOf(cluster: Cluster, target?: string): Pin[] {
  const looked = [...imagePins(cluster, target ?? cluster.version), ...addonPins(cluster, target ?? cluster.version)];
  if (target === undefined) return looked;
  if (target === cluster.version) return [];
  return [...fixedPins(cluster, target), ...looked.filter((pin) => pin.kind !== "fixed" && pin.changesVersion)];
}
