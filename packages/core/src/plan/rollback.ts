import { VERSIONS } from "../catalog/versions.ts";
import { sameData } from "../data/compare.ts";
import { kept } from "../data/pairs.ts";
import { imageNamesVersion } from "../desired/kubernetes/karpenter-node-class.ts";
import type { UntracedFinding } from "../findings.ts";
import { minorOf } from "../kubernetes/version.ts";
import type { Cluster, Pool } from "../model/cluster.ts";
import { ownAmiSelector } from "../model/node-pool.ts";
import { inAutoScalingGroup, launchedByKarpenter, runsOnFargate } from "../model/pools/questions.ts";
import { planFinding } from "./kinds.ts";
import { type Note, uncertain } from "./note.ts";
import { nameOf } from "./wording.ts";

// The rules are those of the EKS User Guide's page "Roll back a cluster to a previous Kubernetes version".

export const ROLLBACK_DAYS = 7;

export interface Versions {
  readonly from: Cluster;
  readonly to: Cluster;
}

/** Whether the edit takes a control plane that Keelson made back by one minor version, which is all that EKS can do. */
export function isRollback({ from, to }: Versions): boolean {
  return !to.controlPlane.existing && minorOf(to.version) === minorOf(from.version) - 1;
}

/** A pool whose nodes the deploy does not take back, though EKS refuses while any of them is on the newer version. */
export interface Straggler {
  readonly pool: Pool;
  readonly why: string;
  readonly fix: string;
}

function stragglerOf(before: Pool, pool: Pool, { version }: Cluster): Omit<Straggler, "pool"> | undefined {
  if (runsOnFargate(pool))
    return {
      why: "its pods start on the control plane's version",
      fix: "Scale their workloads to zero until the rollback is done, or set force_update_version in a patch on aws_eks_cluster.",
    };
  if (!inAutoScalingGroup(pool) && !launchedByKarpenter(pool)) return undefined;
  if (pool.external) return { why: "it is external", fix: `Take it to ${version} first, where it is managed.` };
  if (launchedByKarpenter(pool) && ownAmiSelector(pool)) {
    const isKept = launchedByKarpenter(before) && sameData(before.foundImageTerms, pool.foundImageTerms);
    const fix = `Edit its class's amiSelectorTerms in adopted.nodeClasses to select AMIs for ${version} in this edit.`;
    return isKept ? { why: "it keeps its AMI selector", fix } : undefined;
  }
  const { id } = pool.spec.image;
  const fix = `Set image.id to an AMI for ${version} in this edit.`;
  if (id) return !runsOnFargate(before) && id === before.spec.image.id ? { why: "it keeps its AMI", fix } : undefined;
  if (launchedByKarpenter(pool) && !imageNamesVersion(pool))
    return { why: "Karpenter chooses its image by the control plane's version", fix };
  return undefined;
}

export function stragglersOf({ from, to }: Versions): Straggler[] {
  return kept(from.pools, to.pools).flatMap(({ before, after }) => {
    const isBehind = inAutoScalingGroup(before) && minorOf(before.version) <= minorOf(to.version);
    const straggler = isBehind ? undefined : stragglerOf(before, after, to);
    return straggler ? { pool: after, ...straggler } : [];
  });
}

export function* rollbackNotes(edit: Versions): Generator<Note> {
  const { from, to } = edit;
  if (!isRollback(edit)) return;
  yield {
    origin: { kind: "cluster", name: to.name },
    ...uncertain(
      `it is rolled back to ${to.version}, and whatever uses an API or a field that came with ${from.version} fails`,
    ),
  };
}

/** What a spec cannot show. `plan --live` asks EKS, and replaces these with its answers. */
export function* rollbackFindings(edit: Versions): Generator<UntracedFinding> {
  const { from, to } = edit;
  if (!isRollback(edit)) return;
  yield planFinding("rollback-conditions", {
    at: to.at("version"),
    message: `EKS goes back to ${to.version} only within ${ROLLBACK_DAYS} days of an upgrade from it, and while no rollback insight is an error`,
    fix: "Check both with `keelson plan --live`.",
  });
  for (const { pool, why, fix } of stragglersOf(edit))
    yield planFinding("rollback-conditions", {
      at: pool.at(),
      message: `EKS refuses while ${nameOf(pool)} has a node on ${from.version}, and the deploy takes none back, as ${why}`,
      fix,
    });
  if (minorOf(to.version) < VERSIONS.oldestStandard && !to.controlPlane.extendedSupport)
    yield planFinding("rollback-refused", {
      at: to.at("controlPlane", "extendedSupport"),
      message: `${to.version} is past standard support, and EKS goes back to it only under extended support`,
      fix: "Set controlPlane.extendedSupport to true in this edit.",
    });
}
