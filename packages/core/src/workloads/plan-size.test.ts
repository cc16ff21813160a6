import { expect, test } from "vitest";
import { sizeFindings } from "./plan-size.ts";

test.each([
  [6000, 30_000, []],
  [12_000, 12_000, []],
  [6001, 12_001, ["many-workloads"]],
])("%i namespaces and pools with %i workloads give %j", (things, workloads, codes) => {
  const cluster = { tenants: [{ namespaces: Array(things - 1) }], pools: [{}], at: () => ({ path: [] }) };
  expect(sizeFindings(cluster, { workloads: Array(workloads) }, []).map(({ code }) => code)).toEqual(codes);
});
