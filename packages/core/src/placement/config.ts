import type { StringMap } from "../kubernetes/pod.ts";
import type { NodeTaint } from "../kubernetes/taints.ts";

/** All that admission knows of a cluster, as plain JSON. It lists no tenants, and none of their pools. */
export interface PlacementConfig {
  readonly mode: "policy" | "webhook";
  /** When false, nothing is changed or refused, and a refusal is reported as a warning. */
  readonly enforce: boolean;
  /** Whether placement changes pods at all. Without it, Fargate profiles work by their selectors alone. */
  readonly mutates: boolean;
  /** Whether there are tenants' nodes to guard. */
  readonly tenancy: boolean;
  /** Absent where nothing can give node affinity to a pod that tolerates everything. It does not need `mutates`. */
  readonly confinement?: {
    /** Whether pods of no tenant get it too, as they do once there are tenants' nodes to keep them off. */
    readonly ofNoTenant: boolean;
    readonly perTenantPools: readonly string[];
  };
  /** Whether Keelson's controller gives each of Fargate's nodes its pod's tenant label. */
  readonly labelsFargateNodes?: boolean;
  /** Whether there is an EC2 pool of no tenant. */
  readonly sharedEc2: boolean;
  readonly exemptNamespaces: readonly string[];
  readonly region: string;
  /** By name. */
  readonly profiles: readonly ProfileConfig[];
}

/** A Fargate pool, as a kind of node. */
export interface ProfileConfig {
  readonly name: string;
  /** Empty for none. */
  readonly tenant: string;
  /** The namespaces whose pods may ask for it. Absent for all of its tenant's, or all. */
  readonly namespaces?: readonly string[];
  /** The user's labels and Keelson's. Empty where nothing mutates, since AWS's nodes never have them. */
  readonly labels: StringMap;
  /** The user's taints. */
  readonly taints: readonly NodeTaint[];
  readonly attract: boolean;
  /** Keelson did not make its AWS profile, which therefore does not select Keelson's label. */
  readonly external: boolean;
  /** Whether a pod can get there without matching one of `selectors`. */
  readonly byRequest: boolean;
  readonly selectors: readonly { readonly namespace: string; readonly labels: StringMap }[];
  readonly zones: readonly string[];
  readonly perZone: boolean;
  /** The AWS profile for each value of the pod label `keelson.dev/fargate-profile`. */
  readonly awsNames: StringMap;
}

/** The same cluster when no pod is changed: profiles have only AWS's labels, and take pods by their selectors alone. */
export function withoutMutation(config: PlacementConfig): PlacementConfig {
  const profiles = config.profiles.map((profile) => ({ ...profile, labels: {}, byRequest: false, perZone: false }));
  return { ...config, mutates: false, profiles };
}
