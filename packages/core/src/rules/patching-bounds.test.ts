import { describe, expect, it } from "vitest";
import { judgeTenantPool } from "../controller/judge.ts";
import { controllerConfigOf } from "../controller/read-settings.ts";
import { clusterWith, findingsWith } from "../testing/cluster.ts";
import { ruleTable } from "../testing/rule-table.ts";
import { unboundedPatching } from "./patching-bounds.ts";

const admission = { image: "registry.example.com/keelson:1" };
const team = (selfService, more = {}) => ({ admission, tenants: { search: { selfService } }, ...more });
const file = "search.yaml";
const times = { maxExpireAfter: "720h", maxTerminationGracePeriod: "24h" };
const floors = { al2023: "v20260714", bottlerocket: "v1.61.0", ubuntu2404: "20260801", ubuntu2604: "20260801" };
const refusal = (words, edits) => ["unbounded-patching", "tenants.search.selfService", words, edits];

describe("a team that could block patching", () => {
  ruleTable([unboundedPatching], {
    refused: [
      refusal("set maxExpireAfter, maxFrozenHours, maxTerminationGracePeriod.", team({ file })),
      refusal("a drain end. Under selfService, set maxTerminationGracePeriod.", team({ file, maxExpireAfter: "720h" })),
      refusal("set maxExpireAfter.", team({ file, maxFrozenHours: 40, maxTerminationGracePeriod: "1h" })),
      refusal("set minImageVersions for al2023, bottlerocket, ubuntu2404, ubuntu2604.", team({ objects: true })),
      refusal(
        "set minImageVersions for bottlerocket, ubuntu2404.",
        team({ objects: true, minImageVersions: { al2023: "v20260714" } }, { version: "1.34" }),
      ),
      [
        "unbounded-patching",
        "tenants.search.selfService.allow[1]",
        "cannot tell an image.id's age",
        team({ objects: true, minImageVersions: floors, allow: ["subnets", "ami"] }),
      ],
    ],
    accepted: [
      ["an allowance that leaves the image alone", team({ file, ...times, allow: ["subnets"] })],
      ["a file whose expiry and drains are bounded", team({ file, ...times })],
      ["TenantPools with a floor for every family", team({ objects: true, minImageVersions: floors })],
      ["a platform that lets nodes live for ever", team({ file, ...times, maxExpireAfter: "Never" })],
    ],
  });

  it("is named for each family that its file pins, and its file stays valid", () => {
    const pools = { a: { image: { version: "v20260714" } }, b: { image: { family: "bottlerocket" } } };
    const found = (bounds) => findingsWith(team({ file, ...times, ...bounds }), { search: pools });
    const fixes = (bounds) => found(bounds).flatMap(({ code, fix }) => (code === "unbounded-patching" ? fix : []));
    expect(fixes({})).toEqual(["Under selfService, set minImageVersions for al2023."]);
    expect(fixes({ minImageVersions: { al2023: "v20260714" } })).toEqual([]);
    expect(found({}).filter(({ severity }) => severity === "error")).toEqual([]);
  });
});

it("does not take a bound that is too long for Go for a bound of zero", () => {
  const bounds = { file, ...times, maxExpireAfter: "999999h".repeat(3) };
  const findings = findingsWith(team(bounds), { search: { a: { expireAfter: "1000h" } } });
  expect(findings.filter(({ severity }) => severity === "error")).toEqual([]);
});

describe("a TenantPool under the default bounds", () => {
  const config = controllerConfigOf(clusterWith(team({ objects: true })));
  const judge = (spec) => judgeTenantPool(config, { namespace: "search", name: "a", spec });
  const freezes = (...windows) => ({
    disruption: { budgets: windows.map(([schedule, duration]) => ({ nodes: "0", schedule, duration })) },
  });
  const tooLongForGo = "999999h".repeat(3);

  it.each([
    { expireAfter: "Never" },
    { expireAfter: "700h700h" },
    { expireAfter: tooLongForGo },
    { terminationGracePeriod: "86401s" },
    { terminationGracePeriod: tooLongForGo },
    { disruption: { consolidateAfter: tooLongForGo } },
    { disruption: { budgets: [{ nodes: "10%" }, { nodes: "00", reasons: ["Empty", "Drifted"] }] } },
    freezes(["0 0 * * *", "12h"], ["0 12 * * *", "12h"]),
    freezes(["* * * * *", "1m"]),
    freezes(["0 0 1 1 *", "999999h"]),
    freezes(["0 0 * 1-11 *", "24h"]),
    freezes(["@every 1m", "1h"]),
    { image: { id: "ami-0123456789abcdef0" } },
  ])("cannot have %j", (spec) => {
    expect(judge(spec).made).toBeUndefined();
  });

  it("has nodes that expire, and a drain that ends, however long it is frozen", () => {
    const [, nodePool] = judge(freezes(["0 0 * * mon", "120h"])).made.objects;
    expect(nodePool.spec.template.spec).toMatchObject({ expireAfter: "720h", terminationGracePeriod: "24h" });
  });
});
