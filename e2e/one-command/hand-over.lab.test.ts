import { afterAll, beforeAll, expect, it } from "vitest";
import { adoptRunningCluster, nodesIn } from "./adopted-world.ts";
import { Rights } from "./rights.ts";
import { World } from "./world.ts";

let world: World;

beforeAll(async () => {
  world = await World.start();
});
afterAll(() => world?.stop());

it("keelson deploy imports a cluster, and drains a group that an early edit rolls", { timeout: 900_000 }, async () => {
  const { workloads } = await adoptRunningCluster(world);
  const rights = new Rights(world);
  const web = await nodesIn(world, "web");
  world.edit({ nodeGroups: { batch: { labels: { team: "a" } } } });
  const printed = await world.keelson(["deploy", "--yes", "--allow", "disruptive"]);
  expect(printed).toContain("may replace its nodes as Keelson takes it over");

  expect(await nodesIn(world, "batch")).toMatchObject(Array(3).fill({ metadata: { labels: { team: "a" } } }));
  expect((await nodesIn(world, "web")).map(({ metadata }) => metadata.uid)).toEqual(
    web.map(({ metadata }) => metadata.uid),
  );
  expect([...workloads.batch.breaches, ...workloads.web.breaches]).toEqual([]);
  expect(printed).not.toContain("Where AWS differs");
  expect(await rights.refused()).toEqual([]);
  expect(await world.keelson(["deploy", "--yes"])).toContain("demo is up to date");
});
