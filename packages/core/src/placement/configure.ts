import { sortedRecord, sortedSet } from "../data/order.ts";
import { isMadeElsewhere, liveName } from "../model/adopted.ts";
import { awsProfiles, profileLabelValue } from "../model/aws-profiles.ts";
import type { Cluster } from "../model/cluster.ts";
import { installations } from "../model/installations.ts";
import { POOL_LABEL } from "../model/labels.ts";
import { runsController } from "../model/own-controller.ts";
import { isPerTenant, isSharedEc2 } from "../model/pools/questions.ts";
import { systemNamespaces } from "../model/system.ts";
import { type PlacementConfig, type ProfileConfig, withoutMutation } from "./config.ts";
import { canMutate, mutates } from "./mutation.ts";
import { tenantNodes } from "./tenant-nodes.ts";

function profileConfigs(cluster: Cluster): ProfileConfig[] {
  const created = awsProfiles(cluster);
  return cluster.fargateProfiles.map((pool) => {
    const own = created.filter((each) => each.pool === pool && (!each.part || pool.zones.includes(each.part)));
    const awsNames = own.map(({ part, name }) => [profileLabelValue(pool.name, part), name]);
    const external = isMadeElsewhere(pool);
    return {
      name: pool.name,
      tenant: pool.tenant ?? "",
      ...(pool.namespaces && { namespaces: pool.namespaces }),
      labels: sortedRecord({ ...pool.labels, [POOL_LABEL]: pool.name }),
      taints: pool.taints.filter((taint) => pool.spec.taints.some((each) => each.key === taint.key)),
      attract: pool.attract,
      external,
      byRequest: !external,
      selectors: pool.selectors,
      zones: pool.zones,
      perZone: pool.perZone && !external,
      awsNames: Object.fromEntries(external ? [[pool.name, liveName(pool)]] : awsNames),
    };
  });
}

/**
 * System pods run with no help from admission, so that it can never block its own repair. Nothing tells what a chart's
 * pods ask for, so only an exemption is sure to admit them.
 */
function exemptNamespaces(cluster: Cluster): string[] {
  const { core, others } = systemNamespaces(cluster, cluster.addons);
  const installed = installations(cluster).map(({ namespace }) => namespace);
  return sortedSet([...core, ...others, ...installed, ...cluster.admission.exemptNamespaces]);
}

/** A mutating policy costs nothing to run, but no webhook is installed for this alone. */
function confinementOf(cluster: Cluster): PlacementConfig["confinement"] {
  const hasPolicy = cluster.admission.mode === "policy" && canMutate(cluster) && cluster.pools.some(isSharedEc2);
  if (!hasPolicy && !mutates(cluster)) return undefined;
  const perTenantPools = cluster.pools.filter(isPerTenant).map(({ name }) => name);
  return { ofNoTenant: tenantNodes(cluster) !== "none", perTenantPools: sortedSet(perTenantPools) };
}

export function placementConfig(cluster: Cluster): PlacementConfig {
  const tenancy = cluster.tenants.length > 0 || cluster.pools.some(isPerTenant);
  const confinement = tenancy ? confinementOf(cluster) : undefined;
  const config = {
    mode: cluster.admission.mode,
    enforce: cluster.admission.enforce,
    mutates: true,
    tenancy,
    ...(confinement && { confinement }),
    ...(cluster.fargateProfiles.length > 0 && runsController(cluster) && { labelsFargateNodes: true }),
    sharedEc2: cluster.pools.some(isSharedEc2),
    exemptNamespaces: exemptNamespaces(cluster),
    region: cluster.region,
    profiles: profileConfigs(cluster),
  };
  return mutates(cluster) ? config : withoutMutation(config);
}
