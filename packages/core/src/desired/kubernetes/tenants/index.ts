import { sortedRecord, sortedSet } from "../../../data/order.ts";
import type { Labels } from "../../../kubernetes/pod.ts";
import { RBAC } from "../../../kubernetes/rbac.ts";
import type { Cluster } from "../../../model/cluster.ts";
import { TENANT_LABEL } from "../../../model/labels.ts";
import { tenantAdminGroup } from "../../../model/names.ts";
import { containerDefaults, divideQuota, type Quantities } from "../../../model/quota.ts";
import { type Tenant, tenantViewerGroup } from "../../../model/tenant.ts";
import type { Origin } from "../../origin.ts";
import { type DesiredObject, inWave, type ManifestMetadata, PRUNE_GUARD, type Rendered } from "../object.ts";
import { TENANT_OBJECTS, VIEWERS_BINDING } from "./names.ts";
import { namespaceLabels } from "./namespaces.ts";

/** Names an object in one of the tenant's namespaces. */
type Named = (name: string) => ManifestMetadata;

/**
 * A suspended tenant's bindings go to this group, which has no members. To remove them would need a sync that prunes,
 * and to leave `subjects` out would change nothing: Argo CD's `kubectl auth reconcile` is a second owner of that field.
 */
const NOBODY = "keelson:nobody";

function roleBinding(tenant: Tenant, metadata: ManifestMetadata, role: string, groups: readonly string[]): Rendered {
  return {
    apiVersion: `${RBAC}/v1`,
    kind: "RoleBinding",
    metadata,
    roleRef: { apiGroup: RBAC, kind: "ClusterRole", name: role },
    subjects: (tenant.suspended ? [NOBODY] : groups).map((name) => ({ apiGroup: RBAC, kind: "Group", name })),
  };
}

/** Kubernetes' own `view` role leaves out Secrets, roles and bindings. */
function roleBindings(tenant: Tenant, named: Named): Rendered[] {
  const { groups, viewers } = tenant.spec;
  const admins = [tenantAdminGroup(tenant.name), ...sortedSet(groups)];
  const ofAdmins = roleBinding(tenant, named(TENANT_OBJECTS.RoleBinding), "admin", admins);
  if (viewers.length === 0) return [ofAdmins];
  return [ofAdmins, roleBinding(tenant, named(VIEWERS_BINDING), "view", [tenantViewerGroup(tenant.name)])];
}

/** With no quota at all a tenant would have no limit, so a suspended one has none of what costs money. */
function suspend(share: Quantities): Quantities {
  const keys = [...Object.keys(share), "persistentvolumeclaims", "pods", "services.loadbalancers"];
  return Object.fromEntries(keys.map((key) => [key, "0"]));
}

function quota(hard: Quantities, named: Named): Rendered[] {
  if (Object.keys(hard).length === 0) return [];
  return [{ apiVersion: "v1", kind: "ResourceQuota", metadata: named("keelson"), spec: { hard } }];
}

/**
 * It limits nothing. Clusters have a quota of this name that allows no pods in this scope, which Kubernetes takes to
 * include a pod that names its own namespace. Only a sync that prunes would remove it, while any sync lifts the limit.
 */
function affinityQuota(named: Named): Rendered {
  return {
    apiVersion: "v1",
    kind: "ResourceQuota",
    metadata: named("keelson-no-cross-namespace-affinity"),
    spec: {
      scopeSelector: { matchExpressions: [{ scopeName: "CrossNamespacePodAffinity", operator: "Exists" }] },
    },
  };
}

function limitRange({ requests, limits }: ReturnType<typeof containerDefaults>, named: Named): Rendered[] {
  if (Object.keys(requests).length === 0) return [];
  const item = {
    type: "Container",
    defaultRequest: requests,
    default: Object.keys(limits).length > 0 ? limits : undefined,
  };
  return [
    { apiVersion: "v1", kind: "LimitRange", metadata: named(TENANT_OBJECTS.LimitRange), spec: { limits: [item] } },
  ];
}

/** Lets in the tenant's own pods, and those of no tenant, such as ingress controllers and monitoring. */
function networkPolicy(tenant: Tenant, named: Named): Rendered {
  const from = [
    { namespaceSelector: { matchLabels: { [TENANT_LABEL]: tenant.name } } },
    { namespaceSelector: { matchExpressions: [{ key: TENANT_LABEL, operator: "DoesNotExist" }] } },
  ];
  return {
    apiVersion: "networking.k8s.io/v1",
    kind: "NetworkPolicy",
    metadata: named(TENANT_OBJECTS.NetworkPolicy),
    spec: { podSelector: {}, policyTypes: ["Ingress"], ingress: [{ from }] },
  };
}

function manifestsOf(cluster: Cluster, tenant: Tenant, labels: Labels): Rendered[] {
  const shares = divideQuota(tenant);
  const defaults = containerDefaults(tenant);
  const annotations = inWave("tenants");
  const ofNamespaces = { ...sortedRecord(tenant.spec.namespaceAnnotations), ...annotations, ...PRUNE_GUARD };
  const manifests: Rendered[] = [];
  for (const [index, namespace] of tenant.namespaces.entries()) {
    const named: Named = (name) => ({ name, namespace, annotations });
    const share = shares[index] ?? {};
    manifests.push(
      {
        apiVersion: "v1",
        kind: "Namespace",
        metadata: { name: namespace, labels, annotations: ofNamespaces },
      },
      ...quota(tenant.suspended ? suspend(share) : share, named),
      ...(cluster.admission.enforce ? [affinityQuota(named)] : []),
      ...limitRange(defaults, named),
      ...(tenant.spec.networkIsolation ? [networkPolicy(tenant, named)] : []),
      ...roleBindings(tenant, named),
    );
  }
  return manifests;
}

/** Each tenant's namespaces, and what governs them. */
export function tenantObjects(cluster: Cluster): DesiredObject[] {
  const labelsOf = namespaceLabels(cluster);
  const objects: DesiredObject[] = [];
  for (const tenant of cluster.tenants) {
    const origin: Origin = { kind: "tenant", name: tenant.name };
    for (const object of manifestsOf(cluster, tenant, labelsOf(tenant))) objects.push({ object, origin });
  }
  return objects;
}
