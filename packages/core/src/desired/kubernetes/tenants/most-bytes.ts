import type { Tenant } from "../../../model/tenant.ts";

/** All that a namespace can get with no settings, but for the names in it. */
const OF_A_NAMESPACE = 2700;
/** How often a namespace's objects can hold its name, or its tenant's. */
const OF_A_NAME = 7;
/** What surrounds one label, group or amount, or what another spelling adds to it. */
const OF_AN_ENTRY = 80;
/** A character takes at most six bytes of JSON, and a default limit is written twice. */
const OF_A_CHARACTER = 12;

/** No fewer than the bytes of JSON that `tenantObjects` gives for a tenant, once patched. It makes none of them. */
export function mostBytesOf({ name, namespaces, spec }: Tenant): number {
  if (spec.patch) return Infinity;
  let each = OF_A_NAMESPACE + OF_A_NAME * name.length;
  for (const group of spec.groups) each += OF_AN_ENTRY + OF_A_CHARACTER * group.length;
  const { namespaceLabels, namespaceAnnotations, quota, defaultRequests, defaultLimits } = spec;
  for (const map of [namespaceLabels, namespaceAnnotations, quota, defaultRequests, defaultLimits]) {
    for (const key in map) each += OF_AN_ENTRY + OF_A_CHARACTER * (key.length + (map[key]?.length ?? 0));
  }
  return namespaces.reduce((sum, namespace) => sum + each + OF_A_NAME * namespace.length, 0);
}
