import { CPU_LEFT_ANNOTATION } from "../../../model/own-controller.ts";
import { disruptive } from "../../note.ts";
import { launcherName } from "../../wording.ts";
import { ARGO_CD_ANNOTATIONS, byDrift, byKey, type ObjectEffectTable, PLAIN_METADATA, unseen } from "../effect.ts";

export const karpenterEffects: ObjectEffectTable<"NodePool" | "EC2NodeClass"> = {
  NodePool: {
    created: unseen,
    // A tenant's NodePool is named for more than its pool, and drift.ts speaks for those.
    deleted: ({ metadata }, { diff }) =>
      metadata.name === diff.origin.name && disruptive(`${launcherName(diff.origin)} drains all its nodes at once`),
    metadata: { ...PLAIN_METADATA, annotations: byKey({ ...ARGO_CD_ANNOTATIONS, [CPU_LEFT_ANNOTATION]: unseen }) },
    fields: {
      spec: {
        template: {
          metadata: { labels: byDrift },
          spec: {
            nodeClassRef: byDrift,
            requirements: byDrift,
            taints: byDrift,
            startupTaints: byDrift,
            expireAfter: byDrift,
            terminationGracePeriod: byDrift,
          },
        },
        // These say what Karpenter may do later. It terminates no node for being over a limit.
        disruption: { consolidationPolicy: unseen, consolidateAfter: unseen, budgets: unseen },
        limits: unseen,
        weight: unseen,
        replicas: (before, after, { diff }) => {
          if (!diff.before || !diff.after) return false;
          if (before === undefined || after === undefined)
            return disruptive("Kubernetes refuses a NodePool that gains or loses its replicas, so the sync fails");
          return after < before && disruptive(`Karpenter drains ${before - after} of its nodes at once`);
        },
      },
    },
  },
  EC2NodeClass: {
    created: unseen,
    // Its finalizer waits for the nodes, which go with their NodePool.
    deleted: unseen,
    metadata: PLAIN_METADATA,
    fields: {
      spec: {
        instanceProfile: byDrift,
        amiFamily: byDrift,
        amiSelectorTerms: byDrift,
        subnetSelectorTerms: byDrift,
        securityGroupSelectorTerms: byDrift,
        associatePublicIPAddress: byDrift,
        blockDeviceMappings: byDrift,
        instanceStorePolicy: byDrift,
        capacityReservationSelectorTerms: byDrift,
        networkInterfaces: byDrift,
        placementGroupSelector: byDrift,
        metadataOptions: byDrift,
        kubelet: byDrift,
        userData: byDrift,
        tags: byDrift,
      },
    },
  },
};
