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

const withParameter = (family, path, edit = { version: "1.35" }) =>
  overlay(
    withBatch(
      { image: { family, id: null } },
      { imageParameter: `resolve:ssm:/aws/service/${path}/image_id`, was: { image: { family, id: null } } },
    ),
    { nodeGroups: { batch: edit } },
  );
const FIPS = "bottlerocket/aws-k8s-1.36-fips/x86_64/latest";
const windows = (edition) => `ami-windows-latest/Windows_Server-${edition}-EKS_Optimized-1.36`;
const otherBuild = (...parameter) => [
  "other-image-build",
  "nodeGroups.batch.image",
  "Set image.id",
  withParameter(...parameter),
];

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
      otherBuild("bottlerocket", FIPS),
      otherBuild("bottlerocket", FIPS, { image: { version: "v1.61.0" } }),
      otherBuild("windows2022", windows("2022-English-Full")),
      otherBuild("windows2022", windows("2025-English-Core")),
    ],
    accepted: [
      ["another build while it stays", withParameter("bottlerocket", FIPS, {})],
      ["another build by its id", withParameter("bottlerocket", FIPS, NEW_AMI)],
      ["a release of the same build", withParameter("bottlerocket", "bottlerocket/aws-k8s-1.36/x86_64/1.61.0")],
      ["the same Windows", withParameter("windows2022", windows("2022-English-Core"))],
      ["a group whose AMI is as it was", withBatch({}, OVERRIDDEN)],
      ["a template that had the main one's AMI", withBatch(NEW_AMI, withArm({}))],
      ["a new AMI for each", withBatch(NEW_AMI, withArm(BOTH))],
    ],
  });
});
