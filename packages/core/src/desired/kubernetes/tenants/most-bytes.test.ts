import { expect, it } from "vitest";
import { tenantSchema } from "../../../spec/schema/tenant.ts";
import { clusterWith } from "../../../testing/cluster.ts";
import { tenantObjects } from "./index.ts";
import { mostBytesOf } from "./most-bytes.ts";

const names = (count, prefix) => Array.from({ length: count }, (_, index) => `${prefix}${index}`);
const mapOf = (keys, value) => Object.fromEntries(keys.map((key) => [key, value]));
const amounts = mapOf(["cpu", "memory", "ephemeral-storage"], "1e9");

/** Each setting that makes a tenant's objects larger, at a value that is short for what it adds. */
const COSTLY = {
  namespaces: names(3, "n".repeat(62)),
  groups: names(30, "g"),
  viewers: ["role/a"],
  namespaceLabels: mapOf(names(30, "l"), ""),
  namespaceAnnotations: { a: "\u0001".repeat(2000) },
  quota: mapOf(["cpu", "memory", "limits.cpu", "limits.memory"], "1e15"),
  defaultRequests: amounts,
  defaultLimits: amounts,
  podSecurity: "privileged",
  networkIsolation: true,
  suspended: true,
};
/** These add no text to the objects, or only spell an amount or a word otherwise. */
const OTHERS = ["admins", "isolation", "quotaShares", "repos", "tags", "selfService", "patch", "silence"];

function sizesOf(name, settings) {
  const cluster = clusterWith({ tenants: { [name]: settings }, fargateProfiles: { burst: {} } });
  const objects = tenantObjects(cluster).map(({ object }) => object);
  return { actual: Buffer.byteLength(JSON.stringify(objects)), most: mostBytesOf(cluster.tenants[0]) };
}

it("has thought of every setting of a tenant", () => {
  expect([...Object.keys(COSTLY), ...OTHERS].sort()).toEqual(Object.keys(tenantSchema.shape).sort());
});

it("is never less than a tenant's objects take", () => {
  const fixed = { viewers: ["role/a"], podSecurity: "restricted", networkIsolation: true, quota: { cpu: "1" } };
  const alone = Object.entries(COSTLY).map(([field, value]) => ({ ...fixed, [field]: value }));
  for (const settings of [...alone, COSTLY]) {
    for (const name of ["t", "t".repeat(63)]) {
      const { actual, most } = sizesOf(name, settings);
      expect(most, JSON.stringify(settings)).toBeGreaterThanOrEqual(actual);
    }
  }
});

it("gives no bound for a tenant that has a patch", () => {
  expect(sizesOf("t", { patch: { Namespace: { metadata: { labels: { a: "b" } } } } }).most).toBe(Infinity);
});
