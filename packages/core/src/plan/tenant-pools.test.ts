import { describe, expect, it } from "vitest";
import { clusterOf, overlay, specWith } from "../testing/cluster.ts";
import { WorkloadCollector } from "../workloads/collector.ts";
import { plan } from "./plan.ts";
import { teardownSteps } from "./steps/lifetime.ts";
import { planWithWorkloads } from "./with-workloads.ts";

const selfService = { objects: true, maxCpu: 16, instanceFamilies: ["c7i", "m7i"] };
const base = specWith({
  admission: { image: "registry.example.com/keelson:1" },
  gitops: { repoUrl: "https://git.example.com/clusters.git" },
  tenants: { search: { isolation: "shared", selfService }, shop: { selfService } },
});
const ofSearch = (edits) => ({ tenants: { search: edits } });
const bounded = (edits) => ofSearch({ selfService: edits });
const sides = (edits) => [clusterOf(base), clusterOf(overlay(base, edits))];
const said = ({ changes }, name) => {
  const change = changes.find((each) => each.name === name);
  return change && `${change.impact}: ${[change.reason, ...change.details].join("; ")}`;
};

describe("a plan that cannot see a tenant's objects", () => {
  it.each([
    [bounded({ objects: false }), /^disruptive: .*loses any TenantPools in search, and their nodes are drained/],
    [bounded({ maxCpu: 8, instanceFamilies: ["c7i"] }), /^disruptive: .*outside its new maxCpu and instanceFamilies/],
    [bounded({ maxExpireAfter: "100h" }), /^disruptive: .*outside its new maxExpireAfter/],
    [ofSearch({ tags: { team: "search" } }), /^rolling: .*replaces the nodes of its TenantPools/],
    [{ tags: { owner: "platform" } }, /^rolling: .*replaces the nodes of its TenantPools/],
    [ofSearch({ suspended: true }), /its TenantPools keep their nodes, and take no edit/],
  ])("says of %j: %s", (edits, words) => {
    expect(said(plan(...sides(edits)), "search")).toMatch(words);
  });

  it("finds no harm in a wider bound", () => {
    const { impact, order } = plan(...sides(bounded({ maxCpu: 32, maxExpireAfter: "Never" })));
    expect([impact, order]).toEqual(["none", "sync"]);
  });

  it("deletes a leaving tenant's objects before the controller and Karpenter go", () => {
    const { steps } = plan(...sides({ tenants: null }), { allowDestroy: ["tenant/search", "tenant/shop"] });
    expect(steps[0].command).toMatch(
      /^kubectl delete tenantpools.keelson.dev --all --namespace search .* --namespace shop /,
    );
  });

  it("ends their instances before the cluster is destroyed", () => {
    const steps = teardownSteps(clusterOf(base));
    expect(steps.map(({ action }) => action)).toEqual(["uninstall", "destroy"]);
    expect(steps[0].command).toMatch(/^kubectl delete tenantpools.* && kubectl delete NodePool --selector /);
  });

  it("lets a team's last pool leave its file, since it may have others", () => {
    const from = clusterOf(base, { shop: { web: { limits: { cpu: 4 } } } });
    expect(plan(from, clusterOf(base)).blocked).toBe(false);
  });
});

describe("a plan that has read a tenant's objects", () => {
  const tenantPools = [
    { namespace: "search", name: "old", spec: { instanceTypes: ["c7i.large"], limits: { cpu: 8 } } },
    { namespace: "search", name: "new", spec: { instanceTypes: ["m7i.large"], limits: { cpu: 8 } } },
  ];
  function live(edits, [from, to] = sides(edits)) {
    const collector = new WorkloadCollector("search");
    collector.addObject({
      apiVersion: "v1",
      kind: "Pod",
      metadata: { name: "web" },
      spec: { nodeSelector: { "keelson.dev/pool": "old.search.tenant" }, containers: [{ name: "a", image: "a" }] },
    });
    const workloads = collector.workloads.map((each) => ({ ...each, runsOn: ["old.search.tenant"] }));
    const inventory = { workloads, settings: [], findings: [], tenantPools, hasAllTenantPools: true };
    return planWithWorkloads(from, to, inventory, {});
  }

  it.each([
    [bounded({ maxCpu: 8 }), undefined, /^disruptive: .*launches no more, as spec.limits.cpu/],
    [bounded({ instanceFamilies: ["c7i"] }), undefined, /^disruptive: .*m7i.large is outside/],
    [ofSearch({ tags: { team: "search" } }), /^rolling/, /^rolling/],
    [bounded({ objects: false }), /^disruptive: .*is deleted/, /^disruptive: .*is deleted/],
  ])("names the pools that %j reaches", (edits, ofOld, ofNew) => {
    const { plan } = live(edits);
    expect(said(plan, "old.search.tenant")).toEqual(ofOld && expect.stringMatching(ofOld));
    expect(said(plan, "new.search.tenant")).toMatch(ofNew);
  });

  it("finds no harm in a bound that every pool is within", () => {
    expect(live(bounded({ maxDiskSize: "100Gi" })).plan.impact).toBe("none");
  });

  it("says that the file cannot take what they hold", () => {
    const { plan } = live({}, [clusterOf(base), clusterOf(base, { search: { more: { limits: { cpu: 4 } } } })]);
    expect(said(plan, "search")).toMatch("hold 16 CPUs of its maxCpu, so the cluster refuses what its file adds");
    expect(said(plan, "new.search.tenant")).toBeUndefined();
  });

  it("follows a workload that runs on one", () => {
    expect(live(ofSearch({ tags: { team: "search" } })).effects.workloads).toMatchObject([
      { name: "web", impact: "rolling" },
    ]);
    expect(live(bounded({ objects: false })).effects.workloads).toMatchObject([{ name: "web", effect: "stranded" }]);
  });
});
