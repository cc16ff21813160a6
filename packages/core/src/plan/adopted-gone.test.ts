import { expect, it } from "vitest";
import { parseCluster } from "../parse.ts";
import { ADOPTED_POOLS, specOfAdopted } from "../testing/adopted-pools.ts";
import { plan } from "./plan.ts";

it("lets an al2 group take back the edit that moved it, in the way that the error says", () => {
  const moved = parseCluster(specOfAdopted(ADOPTED_POOLS.AL2, { instanceTypes: ["m7i.large"] }));
  const back = specOfAdopted(ADOPTED_POOLS.AL2);
  const { fix } = plan(moved, parseCluster(back)).findings.find(({ code }) => code === "adopted-gone");
  expect(fix).toContain("Remove adopted.nodeGroups.old.was.instanceTypes");

  const adopted = { nodeGroups: { old: { was: { instanceTypes: null } } } };
  const { blocked, changes } = plan(moved, parseCluster(specOfAdopted(ADOPTED_POOLS.AL2, {}, { adopted })));
  expect(blocked).toBe(false);
  expect(changes.find(({ name }) => name === "old")).toMatchObject({ action: "update" });
});
