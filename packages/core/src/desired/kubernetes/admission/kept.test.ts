import { expect, it } from "vitest";
import { clusterWith } from "../../../testing/cluster.ts";
import { admissionObjects } from "./index.ts";

it("gives the same policies again after a caller has changed those that it got", () => {
  const cluster = clusterWith({ tenants: { shop: {} }, nodePools: { teams: { perTenant: true } } });
  const first = admissionObjects(cluster);
  const written = JSON.stringify(first);
  const policies = first.filter(({ object }) => object.kind === "ValidatingAdmissionPolicy");
  expect(policies.length).toBeGreaterThan(1);
  for (const { object } of policies) object.spec.validations.length = 0;
  expect(JSON.stringify(admissionObjects(cluster))).toBe(written);
});
