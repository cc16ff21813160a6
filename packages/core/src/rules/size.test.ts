import { expect, test } from "vitest";
import { allInstanceTypes } from "../catalog/instance-types.ts";
import { clusterWith, findingsWith } from "../testing/cluster.ts";
import { clusterTooLarge, objectTooLarge } from "./size.ts";

const names = (count, prefix = "n") => Array.from({ length: count }, (_, index) => `${prefix}${index}`);
const named = (count, item = {}) => Object.fromEntries(names(count).map((name) => [name, item]));
const gitops = { repoUrl: "https://git.example.com/clusters.git" };
const withValues = (values) => ({ gitops, nodePools: { general: {} }, controllers: { karpenter: { values } } });
const openTo = (count) => ({ fargateProfiles: { burst: { namespaces: names(count, "namespace-number-") } } });

const sizeFindings = (edits) =>
  [...objectTooLarge.check(clusterWith(edits))].map(({ at, message }) => `${at.path.join(".")}: ${message}`);

test.each([
  ["a long text", { a: "x".repeat(1_600_000) }],
  ["a text whose bytes are twice its length", { a: "é".repeat(800_000) }],
  ["keys, which are stored twice", Object.fromEntries(names(800, "k".repeat(1000)).map((key) => [key, 1]))],
])("an Application that etcd would refuse for %s is refused at its controller", (_, values) => {
  expect(sizeFindings(withValues(values))).toEqual([
    expect.stringMatching(/^controllers.karpenter: .* would take 1.6 MB/),
  ]);
});

test("large objects that fit are valid", () => {
  expect(sizeFindings(withValues({ a: "x".repeat(1_400_000) }))).toEqual([]);
  expect(sizeFindings(openTo(1000))).toEqual([]);
});

test("objects that each fit are only warned of once they are too large together", () => {
  const cluster = clusterWith({ nodePools: named(50, { userData: { after: "x".repeat(1_100_000) } }) });
  expect([...objectTooLarge.check(cluster)]).toEqual([]);
  expect([...clusterTooLarge.check(cluster)]).toMatchObject([{ message: expect.stringContaining("48 MiB in all") }]);
});

test("a tenant's object that is too large is found among many small tenants", () => {
  const large = { groups: names(1500, "g".repeat(1100)) };
  const edits = { nodePools: { teams: { perTenant: true } }, tenants: { ...named(100), large } };
  expect(sizeFindings(edits)).toEqual([expect.stringMatching(/^tenants.large: the RoleBinding/)]);
});

test("another object that is too large is found where the tenants' own are left out", () => {
  const edits = { ...withValues({ a: "x".repeat(1_600_000) }), tenants: named(100, { isolation: "shared" }) };
  expect(sizeFindings(edits)).toEqual([expect.stringMatching(/^controllers.karpenter: /)]);
});

test("namespaces are counted over all tenants, and too many are only warned of", () => {
  const tenants = { a: { namespaces: names(6000, "a") }, b: { namespaces: names(5001, "b") } };
  const findings = findingsWith({ tenants, nodePools: { teams: { perTenant: true } } });
  expect(findings.filter(({ severity }) => severity === "error")).toEqual([]);
  expect(findings).toContainEqual(
    expect.objectContaining({
      code: "cluster-too-large",
      message: expect.stringContaining("more than 11000 namespaces"),
    }),
  );
});

test("pools are warned of once more than a thousand of them differ in their instance types", () => {
  const types = allInstanceTypes().map(({ name }) => name);
  const messages = (choices) => {
    const pools = names(1100).map((name, index) => [name, { instanceTypes: [types[index % choices]] }]);
    const cluster = clusterWith({ nodePools: Object.fromEntries(pools) });
    return [...clusterTooLarge.check(cluster)].map(({ message }) => message);
  };
  expect(messages(900)).toEqual([]);
  expect(messages(1100)).toEqual([expect.stringContaining("more than 1000 different choices of instance types")]);
});

test("a policy whose expression the API server would not read is refused", () => {
  expect(findingsWith(openTo(6000))).toContainEqual(
    expect.objectContaining({ code: "object-too-large", message: expect.stringContaining("an expression of more") }),
  );
});

test("namespaces and pools that are each within their limit are warned of together", () => {
  const cluster = clusterWith({ tenants: { a: { isolation: "shared" } }, nodePools: { general: {} } });
  const tenants = [{ ...cluster.tenants[0], namespaces: names(11_000) }];
  const [first] = clusterTooLarge.check({ ...cluster, tenants, nodePools: Array(1001).fill(cluster.nodePools[0]) });
  expect(first.message).toContain("more than 12000 namespaces and pools together");
});
