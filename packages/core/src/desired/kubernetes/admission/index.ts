import { copyOf } from "../../../data/json.ts";
import { remember } from "../../../data/remember.ts";
import type { Cluster } from "../../../model/cluster.ts";
import type { PlacementConfig } from "../../../placement/config.ts";
import { placementConfig } from "../../../placement/configure.ts";
import { type SharedNodePools, sharedNodePools } from "../../../placement/daemon-set-size.ts";
import { type TenantNodes, tenantNodes } from "../../../placement/tenant-nodes.ts";
import type { DesiredObject, Rendered } from "../object.ts";
import { withDaemonSetBound } from "./daemon-set-size.ts";
import { clusterGuards } from "./guard-cluster.ts";
import { podEditGuard, podGuard } from "./guard-pods.ts";
import { mutatingPolicy } from "./mutation.ts";
import { validatingPolicy } from "./policy.ts";
import { roster } from "./roster.ts";
import { podWarnings } from "./warnings.ts";

interface PodPolicies {
  readonly guards: readonly Rendered[];
  readonly warnings: readonly Rendered[];
  readonly mutation: readonly Rendered[];
}

type Settings = readonly [PlacementConfig, TenantNodes, SharedNodePools];

function podPoliciesOf([config, nodes, shared]: Settings): PodPolicies {
  const isGuarded = config.tenancy || config.profiles.length > 0;
  const changesPods = config.enforce && (config.mutates || config.confinement !== undefined);
  const guards = isGuarded ? [withDaemonSetBound(podGuard(config, nodes), shared), podEditGuard(config, nodes)] : [];
  return {
    guards: guards.flatMap((policy) => validatingPolicy(config, policy)),
    warnings: isGuarded ? validatingPolicy(config, podWarnings(config)) : [],
    mutation: config.mode === "policy" && changesPods ? mutatingPolicy(config) : [],
  };
}

/** Writing their CEL is a third of all compiling, and most edits leave it as it is. */
const MOST_KEPT = 8;
const podPolicies = remember<Settings, PodPolicies>(JSON.stringify, podPoliciesOf, MOST_KEPT);

/** The guard, in both modes, and the mutation of policy mode. A cluster with no tenants and no Fargate gets nothing. */
export function admissionObjects(cluster: Cluster): DesiredObject[] {
  const config = placementConfig(cluster);
  const kept = podPolicies([config, tenantNodes(cluster), sharedNodePools(cluster)]);
  // A caller may change the objects that it is given.
  const { guards, warnings, mutation } = copyOf(kept);
  return [
    ...(config.tenancy ? roster(cluster) : []),
    ...guards,
    ...(config.tenancy ? clusterGuards(cluster.tenants) : []).flatMap((policy) => validatingPolicy(config, policy)),
    ...warnings,
    ...mutation,
  ].map((object) => ({ object, origin: { kind: "admission", name: cluster.name } }));
}
