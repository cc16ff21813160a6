import { groupBy } from "../../data/groups.ts";
import { kept } from "../../data/pairs.ts";
import { imageNamesVersion } from "../../desired/kubernetes/karpenter-node-class.ts";
import type { UntracedFinding } from "../../findings.ts";
import { minorOf } from "../../kubernetes/version.ts";
import { karpenterController } from "../../model/controller.ts";
import { hasCustomImage } from "../../model/node-pool.ts";
import { systemVolumeGiB } from "../../model/system-volume.ts";
import type { Edit } from "../comparison.ts";
import { planFinding } from "../kinds.ts";
import { driftingFields } from "../kubernetes/drifting-fields.ts";
import type { Ordering } from "../order.ts";
import { listOf } from "../wording.ts";

/** An alias follows the control plane, so the deploy drifts a pool's nodes whatever the sync has done to them. */
export function* twoRollFindings(edit: Edit, { order }: Ordering): Generator<UntracedFinding> {
  const { from, to } = edit;
  if (minorOf(to.version) <= minorOf(from.version)) return;
  const updates = edit.objects.filter(
    ({ kind, action }) => action === "update" && /^(NodePool|EC2NodeClass)$/.test(kind),
  );
  const byName = groupBy(updates, ({ name }) => name);
  for (const { before, after } of kept(from.nodePools, to.nodePools)) {
    if (after.external || hasCustomImage(after) || imageNamesVersion(after)) continue;
    const synced = (byName.get(after.name) ?? []).flatMap(driftingFields);
    if (order === "sync-then-deploy" && synced.length > 0) {
      const [had, has] = [from, to].map((cluster) => karpenterController(cluster)?.version);
      const first =
        had === has ? "make the part that needs the sync first" : `set controllers.karpenter.version to ${has}`;
      yield planFinding("rolls-twice", {
        at: after.at(),
        message: `Karpenter replaces the nodes of ${after.name} after the sync, for its ${listOf([...new Set(synced)])}, and again after the deploy, for ${to.version}`,
        fix: `For one roll, ${first} in an earlier edit. The upgrade then deploys first, and syncs straight after.`,
      });
    }
    const grows = systemVolumeGiB(to, after) > systemVolumeGiB(from, before);
    if (order === "deploy-then-sync" && grows && before.family === after.family) {
      yield planFinding("no-launch-until-sync", {
        at: after.at("image", "family"),
        message: `the NVIDIA image for ${to.version} needs the larger system volume, so ${after.name} launches no node between the deploy and the sync`,
        fix: "Sync as soon as the control plane is upgraded. Its running nodes stay until then.",
      });
    }
  }
}
