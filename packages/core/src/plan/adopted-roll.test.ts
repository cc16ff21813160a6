import { expect, it } from "vitest";
import { ADOPTED } from "../testing/adopted.ts";
import { clusterWith, overlay } from "../testing/cluster.ts";
import { plan } from "./plan.ts";

const planOf = (nodeGroups) => plan(clusterWith(ADOPTED), clusterWith(overlay(ADOPTED, { nodeGroups })));

it("has keelson deploy roll an adopted self-managed group, since nothing else drains it", () => {
  const { steps, changes } = planOf({ batch: { image: { id: "ami-0000000b" } } });
  const [{ safeWay, details }] = changes;
  expect([...steps, ...safeWay].map(({ command }) => command)).toEqual(["keelson deploy", "keelson deploy"]);
  expect(details.filter((each) => each.startsWith("PodDisruptionBudgets hold"))).toEqual([]);
});

it.each([{ batch: { size: { min: 3, max: 3 } } }, { system: { image: { version: "v20260901" } } }])(
  "leaves %j to Terraform",
  (edit) => {
    expect(planOf(edit).steps.map(({ command }) => command)).toEqual(["cdktf deploy dev"]);
  },
);
