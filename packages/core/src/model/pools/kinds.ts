import { resolveAutoPools } from "../auto-pool.ts";
import type { Pool } from "../cluster.ts";
import { resolveFargateProfiles } from "../fargate-profile.ts";
import { launchableTypes } from "../launchable-types.ts";
import { resolveNodeGroups, totalSize } from "../node-group.ts";
import { type NodePoolBase, resolveNodePools } from "../node-pool.ts";
import type { PoolFacts } from "./facts.ts";
import { autoModeLabels, karpenterLabels, nodeGroupLabels } from "./launcher-labels.ts";

export type PoolKind = Pool["kind"];

/** What Karpenter's pools and Auto Mode's have in common. */
const FROM_NODE_POOL = {
  half: "kubernetes",
  canHostSystem: false,
  isPerTenant: ({ perTenant }: NodePoolBase) => perTenant,
  isSelfService: ({ selfService }: NodePoolBase) => selfService,
  autoscales: () => true,
  staysEmpty: () => false,
  nodeRange: () => undefined,
  kubeletVersion: () => undefined,
  ec2: {
    instanceTypes: launchableTypes,
    capacityTypes: ({ spec }: NodePoolBase) => spec.capacity,
    limits: ({ spec }: NodePoolBase) => spec.limits,
    isBootstrappedByEks: () => false,
  },
} as const;

/** All that differs between kinds of pool. A kind that joins `Pool` does not compile until it has a row. */
export const POOL_KINDS: { readonly [P in Pool as P["kind"]]: PoolFacts<P> } = {
  nodeGroup: {
    section: "nodeGroups",
    noun: "node group",
    launcher: "autoScaling",
    half: "aws",
    canHostSystem: true,
    resolve: resolveNodeGroups,
    variety: ({ managed }) => (managed ? "managed" : "self-managed"),
    isPerTenant: () => false,
    isSelfService: () => false,
    autoscales: ({ spec }) => spec.autoscale,
    // An external group's size is not Keelson's to keep.
    staysEmpty: ({ external, spec, size }) => !external && !spec.autoscale && size.desired === 0,
    nodeRange(group) {
      const { min, max } = totalSize(group);
      return group.size.max > 0 ? { min, max } : undefined;
    },
    kubeletVersion: ({ version }) => version,
    ec2: {
      instanceTypes: ({ instanceTypes }) => (instanceTypes.length > 0 ? instanceTypes : undefined),
      capacityTypes: ({ spec }) => [spec.capacity],
      limits: () => ({}),
      labels: nodeGroupLabels,
      isBootstrappedByEks: ({ bootstrap }) => bootstrap === "eks",
    },
  },
  nodePool: {
    ...FROM_NODE_POOL,
    section: "nodePools",
    noun: "Karpenter pool",
    launcher: "karpenter",
    resolve: resolveNodePools,
    variety: () => "karpenter",
    autoscales: ({ adoption }) => adoption?.record.replicas === undefined,
    staysEmpty: ({ adoption }) => adoption?.record.replicas === 0,
    ec2: { ...FROM_NODE_POOL.ec2, labels: karpenterLabels },
  },
  autoPool: {
    ...FROM_NODE_POOL,
    section: "autoPools",
    noun: "Auto Mode pool",
    launcher: "auto",
    resolve: resolveAutoPools,
    variety: () => "auto",
    ec2: { ...FROM_NODE_POOL.ec2, labels: autoModeLabels },
  },
  fargateProfile: {
    section: "fargateProfiles",
    noun: "Fargate profile",
    launcher: "fargate",
    half: "aws",
    canHostSystem: true,
    resolve: resolveFargateProfiles,
    variety: () => "fargate",
    isPerTenant: () => false,
    isSelfService: () => false,
    autoscales: () => true,
    staysEmpty: () => false,
    nodeRange: () => undefined,
    kubeletVersion: () => undefined,
    ec2: undefined,
  },
};
