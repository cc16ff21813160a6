import { describe } from "vitest";
import { ADOPTED } from "../testing/adopted.ts";
import { overlay } from "../testing/cluster.ts";
import { ruleTable } from "../testing/rule-table.ts";
import { adoptedTemplateRules } from "./adopted-templates.ts";

const [MAIN, ARM] = ["lt-0000000a", "lt-0000000b"];
const NEW_AMI = { image: { id: "ami-0000000b" } };
const OVERRIDDEN = { uneditable: "some of its instance types have a launch template of their own" };

const withBatch = (batch, record) =>
  overlay(ADOPTED, { nodeGroups: { batch }, adopted: { nodeGroups: { batch: record } } });
const withArm = (other, held = [MAIN, ARM]) => ({
  template: { mixed: true },
  overrides: [{ instanceType: "m5.large" }, { instanceType: "m7g.large", template: ARM }],
  otherTemplates: other && { [ARM]: { version: "1", ...other } },
  holds: { aws_launch_template: held },
});
const OWN_AMI = { image: "ami-000000aa" };
const BOTH = { ...OWN_AMI, newImage: "ami-000000bb" };

describe("an adopted group's templates", () => {
  ruleTable(adoptedTemplateRules, {
    refused: [
      ["old-image-stays", "nodeGroups.batch.image", "--refresh batch --copy", withBatch(NEW_AMI, OVERRIDDEN)],
      [
        "old-image-stays",
        "nodeGroups.batch.image",
        `launches m7g.large from ${ARM}, which keeps ami-000000aa`,
        withBatch(NEW_AMI, withArm(OWN_AMI)),
      ],
      [
        "invalid-adopted-templates",
        "adopted.nodeGroups.batch.overrides[1].template",
        `has no ${ARM}`,
        withBatch({}, withArm(undefined)),
      ],
      [
        "invalid-adopted-templates",
        `adopted.nodeGroups.batch.otherTemplates.${ARM}.newImage`,
        "is not Keelson's",
        withBatch({}, withArm(BOTH, [MAIN])),
      ],
    ],
    accepted: [
      ["a group whose AMI is as it was", withBatch({}, OVERRIDDEN)],
      ["a template that had the main one's AMI", withBatch(NEW_AMI, withArm({}))],
      ["a new AMI for each", withBatch(NEW_AMI, withArm(BOTH))],
    ],
  });
});
