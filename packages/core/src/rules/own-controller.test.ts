import { describe, expect, it } from "vitest";
import { findingsWith } from "../testing/cluster.ts";
import { ruleTable } from "../testing/rule-table.ts";
import { ownControllerRules } from "./own-controller.ts";

const admission = { image: "registry.example.com/keelson:1" };
const team = (selfService) => ({ tenants: { search: { selfService } } });
const applying = team({ objects: true, maxCpu: 8 });

describe("the controller", () => {
  ruleTable(ownControllerRules, {
    refused: [
      ["controller-image", "admission.image", "no image to run", applying],
      [
        "controller-needed",
        "system.controller",
        "need Keelson's controller",
        { ...applying, admission, system: { controller: false } },
      ],
      [
        "unbounded-tenant-pools",
        "tenants.search.selfService.objects",
        "any number",
        { ...team({ objects: true }), admission },
      ],
    ],
    accepted: [
      ["the plugin's image", { ...applying, gitops: admission }],
      ["no image where none runs", { system: { controller: false } }],
    ],
  });

  it("needs admission to place pods before the tenant has any pool, and no other pool", () => {
    const codes = (more) =>
      findingsWith({ ...applying, admission, ...more }).flatMap(({ severity, code }) =>
        severity === "error" ? code : [],
      );
    expect(codes({})).toEqual([]);
    expect(codes({ version: "1.35" })).toEqual(["policy-mode-unavailable"]);
  });
});

describe("the bounds on a team's file", () => {
  const blocking = { expireAfter: "Never", disruption: { budgets: [{ nodes: "0" }] }, limits: { cpu: "8" } };
  const found = (bounds, pool = blocking) =>
    findingsWith({ admission, ...team(bounds) }, { search: { own: pool } })
      .filter(({ code }) => /bound$|blocks-patching/.test(code))
      .map(({ severity, code, path }) => `${severity} ${code} ${path}`);

  it.each([{}, { objects: true }])("only warn of a pool that blocks patching, under %j", (bounds) => {
    expect(found(bounds)).toEqual(["warning team-blocks-patching nodePools.own.expireAfter"]);
    expect(found(bounds, { ...blocking, expireAfter: "720h" })).toEqual([]);
  });

  it("refuse it once they are stated", () => {
    expect(found({ maxExpireAfter: "720h", maxFrozenHours: 100 })).toEqual([
      "error self-service-bound nodePools.own.expireAfter",
      "error self-service-bound nodePools.own.disruption.budgets",
    ]);
  });

  it.each([{ al2032: "v20260714" }, { al2023: "latest" }])("cannot have the floor %j", (minImageVersions) => {
    expect(found({ minImageVersions }, {})).toEqual([expect.stringMatching(/^error unreadable-bound /)]);
    expect(found({ minImageVersions: { bottlerocket: "v1.61.0" } }, {})).toEqual([]);
  });
});
