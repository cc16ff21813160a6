import { describe, expect, it } from "vitest";
import { ADOPTED } from "../testing/adopted.ts";
import { clusterWith, overlay } from "../testing/cluster.ts";
import { deployerPolicies } from "./index.ts";

function resourcesFor(action, batch, extras) {
  return deployerPolicies([clusterWith(overlay(ADOPTED, { adopted: { nodeGroups: { batch } } }))], extras)
    .flatMap(({ Statement }) => Statement)
    .filter(({ Action }) => Action.includes(action))
    .flatMap(({ Resource }) => Resource);
}

const OWN = "arn:aws:ssm:eu-west-1:111122223333:parameter";
const SHARED = "arn:aws:ssm:eu-west-1:444455556666:parameter/golden";

describe("the deployer of an adopted group", () => {
  it.each([
    ["/aws/service/eks/x/image_id", "arn:aws:ssm:eu-west-1::parameter/aws/service/eks/x/image_id"],
    ["/golden/eks:3", `${OWN}/golden/eks`],
    ["golden:stable", `${OWN}/golden`],
    [SHARED, SHARED],
    [`${SHARED}:3`, SHARED],
  ])("may resolve the parameter %s of any of its templates", (name, arn) => {
    const image = `resolve:ssm:${name}`;
    expect(resourcesFor("ssm:GetParameters", { imageParameter: image })).toEqual([arn]);
    const otherTemplates = { "lt-0000000b": { version: "1", image } };
    expect(resourcesFor("ssm:GetParameters", { otherTemplates })).toEqual([arn]);
  });

  it("may resolve AWS's parameters for a copy, whose entry may not name one yet", () => {
    expect(resourcesFor("ssm:GetParameters", {})).toEqual([]);
    expect(resourcesFor("ssm:GetParameters", {}, { copies: true })).toEqual([
      "arn:aws:ssm:eu-west-1::parameter/aws/service/*",
    ]);
  });

  it.each([
    ["placement", "placement-group/*"],
    ["capacity reservation", "capacity-reservation/*"],
  ])("may launch into its template's %s", (setting, resource) => {
    const arn = `arn:aws:ec2:eu-west-1:*:${resource}`;
    expect(resourcesFor("ec2:RunInstances", { uncarried: [setting] })).toContain(arn);
    expect(resourcesFor("ec2:RunInstances", {})).not.toContain(arn);
  });
});
