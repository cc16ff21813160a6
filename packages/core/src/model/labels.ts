import type { Taint } from "../kubernetes/taints.ts";

/** On nodes: the pool's name. */
export const POOL_LABEL = "keelson.dev/pool";
/** On nodes and namespaces: the owner. Also the key of the taint on a tenant's pools. */
export const TENANT_LABEL = "keelson.dev/tenant";
/** On namespaces: `shared`, or `dedicated` when absent. */
export const ISOLATION_LABEL = "keelson.dev/isolation";
/** On namespaces, with the value "true": the tenant has no EC2 pool to use. */
export const FARGATE_ONLY_LABEL = "keelson.dev/fargate-only";
/** The key of the one taint on every `perTenant` pool. */
export const PER_TENANT_TAINT = "keelson.dev/per-tenant";
/** In the template of a NodePool that launches no more nodes. It makes those that it has drift. */
export const RETIRED_LABEL = "keelson.dev/retired";
/** On the nodes of TenantPools, whose names no chart's values can list. */
export const IMAGE_FAMILY_LABEL = "keelson.dev/image-family";
/** On pods: what the fixed selector of an AWS Fargate profile matches, `<pool>` or `<pool>.<zone>`. */
export const FARGATE_PROFILE_LABEL = "keelson.dev/fargate-profile";

/** The AWS tag on all that Keelson creates, with the cluster's name. */
export const CLUSTER_TAG = "keelson.dev/cluster";
/** The AWS tag on created subnets: `private` or `public`. */
export const SUBNET_TAG = "keelson.dev/subnet";

export const SYSTEM_NAMESPACE = "keelson-system";

/** On pods: the nodeSelector that placement took away, as JSON. */
export const NODE_SELECTOR_ANNOTATION = "keelson.dev/node-selector";

/** On pods: the terms of required node affinity that placement took away, as JSON. */
export const NODE_AFFINITY_ANNOTATION = "keelson.dev/node-affinity";

/** What keeps other pods off a tenant's nodes. */
export const tenantTaint = (tenant: string): Taint => ({ key: TENANT_LABEL, value: tenant, effect: "NoSchedule" });
