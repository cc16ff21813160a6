import { parseCluster, plan } from "@keelson/core";
import { desiredAws } from "@keelson/core/internal";
import { load } from "js-yaml";
import { describe, expect, it } from "vitest";
import { overlay } from "../../../core/src/testing/cluster.ts";
import { adoptCluster } from "./adopt-cluster.ts";
import { chooseCluster, readState } from "./read-state.ts";
import { ARN, role, SMALL, SUBNETS, stateFile } from "./testing/state.ts";
import { bootstrap, nodeConfig } from "./testing/user-data.ts";

const [MAIN, OTHER] = ["lt-0000000a", "lt-0000000b"];
const marked = (labels, taints) => btoa(nodeConfig(`--node-labels=${labels}`, `--register-with-taints=${taints}`));
const template = (id, more) => ({
  ...{ id, latest_version: 2, image_id: "ami-0000000a", instance_type: "m5.large" },
  user_data: marked("work=batch,chip=x86,fast=yes", "batch=x86:NoSchedule,slow:NoExecute"),
  ...more,
});
const ARM = {
  image_id: "ami-000000aa",
  user_data: marked("work=batch,chip=arm", "batch=arm:NoSchedule"),
};

/** A group whose first instance type has a template of its own, unless `own` is null. */
function adopt({ main = {}, other = ARM, own = { launch_template_id: OTHER, version: "2" }, more = {} } = {}) {
  const launch_template = {
    launch_template_specification: { launch_template_id: MAIN, version: "2" },
    override: [
      ...(own ? [{ instance_type: "m7g.large", launch_template_specification: [own] }] : []),
      { instance_type: "m5.large", launch_template_specification: [] },
    ],
  };
  const resources = {
    ...SMALL,
    "aws_autoscaling_group.batch": {
      ...{ id: "batch", name: "batch", min_size: 1, max_size: 1, desired_capacity: 1, vpc_zone_identifier: SUBNETS },
      tag: [{ key: "kubernetes.io/cluster/prod", value: "owned" }],
      mixed_instances_policy: { launch_template },
    },
    "aws_launch_template.main": template(MAIN, main),
    "aws_launch_template.other": other && template(OTHER, other),
    ...more,
  };
  const items = readState(Buffer.from(stateFile(resources)), "state");
  const { cluster, text } = adoptCluster({ source: "state", cluster: chooseCluster(items, "", {}), items, stacks: [] });
  function edited(batch, rest = {}) {
    const to = parseCluster(overlay(load(text), { nodeGroups: { batch }, ...rest })).cluster;
    const { resources: wanted } = desiredAws(to);
    return {
      change: plan(cluster, to).changes.find(({ name }) => name === "batch"),
      lookUps: wanted.filter(({ type }) => type === "data.aws_ssm_parameter").map(({ attributes }) => attributes.name),
      of: (id) => wanted.find(({ lifecycle }) => lifecycle.importId === id),
    };
  }
  return { spec: load(text), adopted: cluster.spec.adopted, record: cluster.spec.adopted.nodeGroups.batch, edited };
}

const flagsOf = ({ attributes }) =>
  JSON.stringify(attributes.userData)
    .match(/"--(node-labels|register-with-taints)=[^"]*/g)
    .map((flag) => flag.slice(1));

describe("a group with a launch template for one instance type", () => {
  it("keeps what that template's nodes differ in, through an edit to the rest", () => {
    const tenants = { shop: { isolation: "shared" } };
    const batch = { labels: { work: "web", chip: "intel" }, taints: ["batch=new:NoSchedule", "slow:NoExecute"] };
    const { change, of } = adopt().edited({ ...batch, tenant: "shop" }, { tenants });
    expect(change.action).toBe("update");
    const [labels, taints] = flagsOf(of(OTHER)).map((flag) =>
      flag
        .replace(/^[^=]*=/, "")
        .split(",")
        .sort(),
    );
    expect(labels).toEqual(["chip=arm", "keelson.dev/tenant=shop", "work=web"]);
    expect(taints).toEqual(["batch=arm:NoSchedule", "keelson.dev/tenant=shop:NoSchedule"]);
    expect(flagsOf(of(MAIN)).join()).toMatch(/chip=intel.*fast=yes.*batch=new/);
  });

  it("is held to what that template's own script computes", () => {
    const scripted = (flags) => ({ user_data: btoa(bootstrap(`--kubelet-extra-args "${flags}"`)) });
    const main = scripted("--node-labels=a=b");
    const computing = adopt({ main, other: scripted("--node-labels=a=$A,id=$ID") });
    const withId = overlay(computing.spec, { nodeGroups: { batch: { labels: { id: "x" } } } });
    expect(parseCluster(withId).findings.filter(({ code }) => code === "held-pool")).toHaveLength(1);

    const { spec } = adopt({ main, other: scripted("--node-labels=a=b --register-with-taints=$(ask)") });
    const errorsOf = (batch) =>
      parseCluster(overlay(spec, { nodeGroups: { batch } })).findings.filter(({ severity }) => severity === "error");
    expect(errorsOf({ labels: { c: "d" } })).toEqual([]);
    expect(errorsOf({ taints: ["c:NoSchedule"] })[0].fix).toContain(`make a version of ${OTHER} whose`);
  });

  it("names what an ordinary group would lose of that template", () => {
    const user_data = btoa(bootstrap('--kubelet-extra-args "--node-labels=id=$ID"'));
    const { record } = adopt({ other: { user_data, placement: [{ group_name: "close" }] } });
    expect(record.uncarried.filter((each) => /^(user|placement|per-node)/.test(each))).toEqual([
      "user data",
      "placement",
      "per-node label id",
    ]);
  });

  it("warns of an AMI that stays because that template is launched at its latest version, and of no other", () => {
    const { spec } = adopt({ own: { launch_template_id: OTHER, version: "$Latest" } });
    const warningsOnUndoing = (edit) =>
      plan(parseCluster(overlay(spec, edit)).cluster, parseCluster(spec).cluster)
        .findings.filter(({ code }) => code === "value-kept")
        .map(({ fix }) => fix);
    const otherTemplates = { [OTHER]: { newImage: "ami-000000bb" } };
    expect(warningsOnUndoing({ adopted: { nodeGroups: { batch: { otherTemplates } } } })).toEqual([
      expect.stringMatching(`otherTemplates.${OTHER}.version .* old AMI`),
    ]);
    expect(warningsOnUndoing({ nodeGroups: { batch: { image: { id: "ami-0000000b" } } } })).toEqual([]);
  });

  it("gives a new AMI to that template only if it had the main one's", () => {
    const image = { image: { id: "ami-0000000b" } };
    expect(adopt({ other: {} }).edited(image).of(OTHER).attributes.imageId).toBe("ami-0000000b");
    expect(adopt().edited(image).of(OTHER).lifecycle.isHeld).toBe(true);
  });

  it("looks up the main template's AMI for the types that launch it", () => {
    expect(adopt().edited({ image: { id: null } }).lookUps).toEqual([expect.stringContaining("/x86_64/")]);
  });

  it("holds that template's role, and opens the way to its security group", () => {
    const { record, adopted } = adopt({
      other: { iam_instance_profile: [{ name: "arm" }], vpc_security_group_ids: ["sg-0000000b"] },
      more: {
        "aws_iam_instance_profile.arm": { id: "arm", name: "arm", role: "arm" },
        "aws_iam_role.arm": role("arm"),
      },
    });
    expect(record.holds.aws_iam_role).toEqual(["arm"]);
    expect(record.otherTemplates[OTHER].role).toBe(`${ARN}:role/arm`);
    expect(adopted.cluster.opens).toEqual(["sg-0000000b"]);
  });

  it.each([
    ["is not in the state", { other: null }],
    ["has a later version", { other: { latest_version: 3 } }],
    ["is another version of the main one", { own: { launch_template_id: MAIN, version: "1" } }],
    ["is another's too", { more: { "aws_instance.x": { id: "i-1", launch_template: [{ id: OTHER }] } } }],
  ])("is told to copy a template that %s", (_, found) => {
    // No ordinary group has two architectures, so the move is an error.
    const { findings } = parseCluster(overlay(adopt(found).spec, { nodeGroups: { batch: { labels: { a: "b" } } } }));
    const fixes = findings.filter(({ severity }) => severity === "error").map(({ fix }) => fix);
    expect(fixes).toEqual([expect.stringMatching(/Or take back the edit .* --refresh batch --copy --write/)]);
  });

  it("follows the main template's new version where the type names that very one", () => {
    const { of } = adopt({ own: { launch_template_id: MAIN, version: "2" } }).edited({ labels: { a: "b" } });
    const { launchTemplateSpecification, override } = of("batch").attributes.mixedInstancesPolicy.launchTemplate;
    expect(override[0].launchTemplateSpecification).toEqual(launchTemplateSpecification);
    expect(launchTemplateSpecification.version).not.toBe("2");
  });
});

describe("a group whose template names its AMI by a parameter", () => {
  const OF_AWS =
    "resolve:ssm:/aws/service/eks/optimized-ami/1.35/amazon-linux-2023/x86_64/standard/recommended/image_id";
  const OWN = "resolve:ssm:/golden/eks";
  const found = (image_id) => adopt({ main: { image_id }, own: null, other: null });

  it.each([
    [OF_AWS, { image: { id: "ami-0000000b", family: "al2023" } }, false],
    [OF_AWS, { image: { version: "v20260801" } }, false],
    [OF_AWS, { version: "1.34" }, false],
    [OWN, { image: { version: "v20260801" } }, false],
    [OWN, { version: "1.34" }, true],
    [OF_AWS, { labels: { a: "b" } }, true],
  ])("is held with %s for %j, and keeps the parameter: %s", (parameter, edit, keeps) => {
    const { change, of } = found(parameter).edited(edit);
    expect(change?.action ?? "update").toBe("update");
    expect(of(MAIN).attributes.imageId === parameter).toBe(keeps);
  });
});
