import { dig } from "../data/maps.ts";
import { type Manifest, SYNC_OPTIONS } from "../desired/kubernetes/object.ts";
import { textOf } from "../desired/patch/text-maps.ts";
import type { Cluster } from "../model/cluster.ts";
import { karpenterController } from "../model/controller.ts";
import { argoCdVersion, hostsArgoCd, needsRoomForArgoCd } from "../model/gitops.ts";
import type { Server } from "../workloads/api/declared.ts";
import { manifestFindings } from "../workloads/api/manifest.ts";
import type { ApiFinding } from "../workloads/api/shape.ts";

const minorIn = (version: string | undefined) => /\d+\.\d+/.exec(version ?? "")?.[0];

/** Auto Mode brings a NodePool definition of its own, whose release is not published. */
function karpenterOf(cluster: Cluster): string | undefined {
  const karpenter = karpenterController(cluster);
  return karpenter?.external || cluster.autoMode !== undefined ? undefined : karpenter?.version;
}

/** An Argo CD that a chart in the spec upgrades may be of any version. */
function argoCdOf(cluster: Cluster): string | undefined {
  const isOurs = needsRoomForArgoCd(cluster) && !cluster.charts.some(({ chart }) => chart === "argo-cd");
  return isOurs ? argoCdVersion(cluster) : cluster.gitops.argoCdVersion;
}

/** What takes the objects that Keelson makes. Every Application has `ServerSideApply=true`. */
export function serverOf(cluster: Cluster): Server {
  const versions = {
    kubernetes: cluster.version,
    karpenter: minorIn(karpenterOf(cluster)),
    argocd: minorIn(argoCdOf(cluster)),
  };
  return { versions, appliesServerSide: true };
}

/** One of `objects` goes to the cluster, and not to a hub. It may also ask Argo CD to apply it in another way. */
export function ownObjectFindings(cluster: Cluster, manifest: Manifest): ApiFinding[] {
  const { versions } = serverOf(cluster);
  const options = textOf(dig(manifest.metadata, "annotations", SYNC_OPTIONS));
  return manifestFindings(manifest, {
    versions: hostsArgoCd(cluster) ? versions : { ...versions, argocd: undefined },
    appliesServerSide: !/\b(Replace=true|ServerSideApply=false)\b/.test(options),
  });
}
