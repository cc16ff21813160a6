import { parseCluster, plan } from "@keelson/core";
import { desiredAws } from "@keelson/core/internal";
import { describe, expect, it } from "vitest";
import { ADOPTED } from "../../../core/src/testing/adopted.ts";
import { overlay, specWith } from "../../../core/src/testing/cluster.ts";
import { folderWith, runCli } from "../testing/run-cli.ts";
import { Item } from "./inventory.ts";
import { refreshedEntry } from "./refresh.ts";
import { bootstrap, nodeConfig } from "./testing/user-data.ts";

const [OLD, NEW] = ["lt-0000000a", "lt-0000000b"];
const LABELLED = { nodeGroups: { batch: { labels: { a: "b" } } } };
const withRecord = (batch) => ({ adopted: { nodeGroups: { batch } } });
const TWIN = {
  nodeGroups: { twin: ADOPTED.nodeGroups.batch },
  adopted: { nodeGroups: { twin: { ...ADOPTED.adopted.nodeGroups.batch, name: "twin-1" } } },
};

function clusterOf(spec) {
  const { cluster, findings } = parseCluster(spec);
  expect(findings.filter(({ severity }) => severity === "error")).toEqual([]);
  return cluster;
}

const launching = (id, name = "batch-1", version = "7") =>
  new Item("aws_autoscaling_group", { id: name, launch_template: id && { id, version } });

/** Refreshes `batch`, which now launches version 7 of a template. */
function refreshed(spec, id, { userData = nodeConfig(), others = [], version = "7", ...more } = {}) {
  const values = { id, latest_version: 7, image_id: "ami-0000000a", user_data: btoa(userData), ...more };
  const template = new Item("aws_launch_template", values);
  const { entry, notes } = refreshedEntry(
    clusterOf(spec),
    "batch",
    [launching(id, "batch-1", version), ...others],
    [template],
  );
  return { entry, notes: notes.join("\n"), spec: overlay(overlay(spec, withRecord(null)), withRecord(entry)) };
}

const changeOf = (from, to) => plan(clusterOf(from), clusterOf(to)).changes.find(({ name }) => name === "batch");
const said = ({ reason, details }) => [reason, ...details].join("; ");

const COPY = "run `keelson adopt --refresh batch --copy --write`";
const REFRESH = "run `keelson adopt --refresh batch --write`";

describe.each([
  ["a launch configuration", withRecord({ template: null, launchConfiguration: "old", holds: null }), COPY, NEW],
  ["its owner's template", withRecord({ holds: null }), COPY, NEW],
  ["a shared template", TWIN, COPY, NEW],
  ["an older version", withRecord({ uneditable: "it did not launch its template's latest version" }), COPY, NEW],
  [
    "a script's labels",
    withRecord({ uneditable: "only the node can work them out" }),
    "has the labels and taints as plain text",
    OLD,
  ],
  ["an entry that an earlier release wrote", {}, REFRESH, OLD],
  [
    "a gzip that an earlier release could not edit",
    withRecord({ uneditable: "its user data is compressed, which Terraform cannot undo" }),
    REFRESH,
    OLD,
  ],
])("a self-managed group with %s", (_, edits, way, id) => {
  const before = overlay(specWith(ADOPTED), edits);

  it("is moved for a label, by a plan that gives the way to edit it in place", () => {
    const move = changeOf(before, overlay(before, LABELLED));
    expect(move.action).toBe("replace");
    expect(said(move)).toContain(way);
  });

  it("is not rolled by that way, and then takes the label in place", () => {
    const { spec } = refreshed(before, id);
    const { impact, changes } = plan(clusterOf(before), clusterOf(spec));
    expect({ impact, resources: changes.flatMap(({ resources }) => resources) }).toEqual({
      impact: "none",
      resources: [],
    });
    const inOneEdit = refreshed(overlay(before, LABELLED), id).spec;
    expect(inOneEdit).toEqual(overlay(spec, LABELLED));
    for (const from of [before, spec]) {
      const change = changeOf(from, inOneEdit);
      expect(change.resources.map(({ action }) => action)).toEqual(["update", "update"]);
      expect(said(change)).toContain("its user data changes");
    }
  });
});

describe("a refreshed entry", () => {
  const found = specWith(ADOPTED);

  it("holds its old template only while no other group launches it, and never takes the owner's", () => {
    const held = (spec, id) => refreshed(spec, id).entry.holds?.aws_launch_template;
    expect(held(found, NEW)).toEqual([OLD, NEW]);
    expect(held(overlay(found, TWIN), NEW)).toEqual([NEW]);
    const twinWaits = overlay(overlay(found, TWIN), { nodeGroups: { twin: { image: { id: "ami-0000000b" } } } });
    const { entry } = refreshed(twinWaits, NEW, { others: [launching(OLD, "twin-1")] });
    expect(entry.holds.aws_launch_template).toEqual([NEW]);
    expect(held(overlay(found, withRecord({ holds: null })), OLD)).toBeUndefined();
  });

  it("names the keys that the template's script computes now", () => {
    const before = overlay(found, withRecord({ uncarried: ["user data", "per-node label old"] }));
    const userData = bootstrap('--kubelet-extra-args "--node-labels=id=$ID"');
    const { entry, notes } = refreshed(before, OLD, { userData });
    expect(entry.uncarried).toEqual(["user data", "per-node label id"]);
    expect(notes).toContain("Its script sets the per-node label id");
  });

  it("has the edits that were deployed as what the group was found with", () => {
    const batch = { tenant: "shop", image: { id: "ami-0000000b" } };
    const edited = overlay(found, {
      ...withRecord({ userData: { form: "nodeadm" } }),
      nodeGroups: { batch },
      tenants: { shop: { isolation: "shared" } },
    });
    const flags = [
      "--node-labels=keelson.dev/tenant=shop",
      "--register-with-taints=keelson.dev/tenant=shop:NoSchedule",
    ];
    const { spec, entry, notes } = refreshed(edited, OLD, { userData: nodeConfig(...flags), image_id: "ami-0000000b" });
    expect(entry.was).toEqual(overlay(ADOPTED.adopted.nodeGroups.batch.was, batch));
    expect(notes).not.toMatch(/Its template has|reads as/);
    expect(plan(clusterOf(edited), clusterOf(spec)).impact).toBe("none");
    const { attributes } = desiredAws(clusterOf(spec)).resources.find(({ type }) => type === "aws_autoscaling_group");
    expect(attributes.launchTemplate).toEqual({ id: OLD, version: "7" });
  });

  it("says what the template has that the spec lacks, and the plan rolls the group for that", () => {
    const { spec, notes } = refreshed(found, OLD, {
      userData: nodeConfig("--node-labels=a=b"),
      image_id: "ami-0000000b",
    });
    expect(notes).toContain("has a=b, which the spec lacks");
    expect(notes).toContain("has the AMI ami-0000000b");
    expect(said(changeOf(found, spec))).toMatch(/image and user data change/);
  });

  it("says what the spec has that the template lacks", () => {
    const { notes } = refreshed(overlay(found, LABELLED), OLD, { image_id: "resolve:ssm:/golden" });
    expect(notes).toContain("The spec has a=b, ami-0000000a, which its template lacks");
  });

  it.each([
    ["a parameter", { imageParameter: "resolve:ssm:/golden" }],
    ["a template that was not read", { uneditable: "its launch template was not in the source" }],
  ])("keeps a group that was adopted with %s in place, whether or not the spec states its family", (_, record) => {
    const unnamed = overlay(found, {
      ...withRecord({ ...record, was: { image: null } }),
      nodeGroups: { batch: { image: null } },
    });
    const naming = { nodeGroups: { batch: { image: ADOPTED.nodeGroups.batch.image } } };
    const { spec } = refreshed(unnamed, OLD);
    expect(changeOf(unnamed, spec).action).toBe("update");
    expect(plan(clusterOf(unnamed), clusterOf(overlay(spec, naming))).impact).toBe("none");
    expect(refreshed(overlay(unnamed, naming), OLD).spec).toEqual(overlay(spec, naming));
    expect(changeOf(spec, refreshed(overlay(spec, naming), OLD).spec).action).toBe("update");
    if (record.uneditable) expect(said(changeOf(unnamed, overlay(unnamed, naming)))).toContain(REFRESH);
  });

  it("says that it deletes a template which a group outside the spec launches too", () => {
    for (const id of [OLD, NEW])
      expect(refreshed(found, id, { others: [launching(OLD, "stranger")] }).notes).toContain(
        `stranger launches ${OLD}, which Keelson deletes with this group`,
      );
  });

  describe("of a group with a template for one instance type", () => {
    const launch_template = {
      launch_template_specification: { launch_template_id: OLD, version: "7" },
      override: [
        { instance_type: "m5.large", launch_template_specification: { launch_template_id: NEW, version: "7" } },
      ],
    };
    const group = new Item("aws_autoscaling_group", { id: "batch-1", mixed_instances_policy: { launch_template } });
    const templates = [
      [OLD, ""],
      [NEW, "--node-labels=id=$ID"],
    ].map(([id, flags]) => {
      const user_data = btoa(bootstrap(`--kubelet-extra-args "${flags}"`));
      return new Item("aws_launch_template", { id, latest_version: 7, image_id: "ami-0000000a", user_data });
    });
    const entryOf = (record, copies) =>
      refreshedEntry(clusterOf(overlay(found, withRecord(record))), "batch", [group], templates, copies).entry;

    it.each([[{}], [{ uneditable: "some of its instance types have a launch template of their own" }]])(
      "needs a copy of one that the entry %j does not name, which may be its owner's",
      (record) => {
        expect(() => entryOf(record)).toThrow(`${NEW}, which may be its owner's. Add --copy`);
        expect(entryOf(record, [NEW]).holds.aws_launch_template).toEqual([OLD, NEW]);
      },
    );

    it("names the keys that its script computes", () => {
      expect(entryOf({}, [NEW]).uncarried).toContain("per-node label id");
    });
  });

  it("rolls the group when it is taken back, since the group then launches its old version again", () => {
    const { spec } = refreshed(found, OLD);
    for (const from of [spec, overlay(spec, LABELLED)]) expect(changeOf(from, found).impact).toBe("disruptive");
  });

  it("is told from an edit to `was` by hand, which sends the group back to the version in its entry", () => {
    const deployed = overlay(refreshed(found, OLD).spec, LABELLED);
    const byHand = overlay(deployed, withRecord({ was: { labels: { a: "b" } } }));
    expect(changeOf(deployed, byHand).impact).toBe("disruptive");
  });

  it("does not roll the group where only the version that it launches is new", () => {
    const editable = overlay(found, withRecord({ userData: refreshed(found, OLD).entry.userData }));
    expect(changeOf(editable, refreshed(editable, OLD).spec)).toMatchObject({ impact: "none", resources: [] });
  });

  it("brings no warning of labels that stay, where the spec has gained those of the latest version", () => {
    const { spec } = refreshed(found, OLD, { version: "$Latest", userData: nodeConfig("--node-labels=a=b") });
    const { findings } = plan(clusterOf(found), clusterOf(overlay(spec, LABELLED)));
    expect(findings.map(({ code }) => code)).not.toContain("value-kept");
  });

  it("never brings back a group that was moved because the two shared a template", () => {
    const twinMoved = overlay(overlay(found, TWIN), {
      nodeGroups: { twin: { image: { id: "ami-0000000b" } } },
    });
    expect(() => refreshed(twinMoved, NEW)).toThrow("Remove adopted.nodeGroups.twin");
    const { spec } = refreshed(twinMoved, NEW, { others: [launching(OLD, "twin-1")] });
    expect(plan(clusterOf(twinMoved), clusterOf(spec))).toMatchObject({
      blocked: true,
      findings: expect.arrayContaining([expect.objectContaining({ code: "adopted-gone", path: "nodeGroups.twin" })]),
    });
    const withoutEntry = overlay(spec, { adopted: { nodeGroups: { twin: null } } });
    expect(plan(clusterOf(twinMoved), clusterOf(withoutEntry))).toMatchObject({ blocked: false, impact: "none" });
  });

  it("lets such a group keep its entry, and so its family, if that is al2", () => {
    const image = { family: "al2" };
    const moved = overlay(overlay(found, TWIN), {
      nodeGroups: { twin: { image: { ...image, id: "ami-0000000b" } } },
      adopted: { nodeGroups: { twin: { was: { image } } } },
    });
    expect(() => refreshed(moved, NEW)).toThrow("Remove adopted.nodeGroups.twin.template");
    const { spec } = refreshed(overlay(moved, { adopted: { nodeGroups: { twin: { template: null } } } }), NEW);
    expect(plan(clusterOf(moved), clusterOf(spec))).toMatchObject({ blocked: false, impact: "none" });
  });

  it.each([
    ["neither its label nor its taint", []],
    ["its label and not its taint", ["--node-labels=keelson.dev/tenant=shop"]],
  ])("gives a tenant's group a new version if the template has %s", (_, flags) => {
    const ofTenant = overlay(found, {
      ...withRecord({ was: { tenant: "shop" } }),
      nodeGroups: { batch: { tenant: "shop" } },
      tenants: { shop: { isolation: "shared" } },
    });
    const { spec } = refreshed(ofTenant, OLD, { userData: nodeConfig(...flags) });
    const { attributes } = desiredAws(clusterOf(spec)).resources.find(({ type }) => type === "aws_launch_template");
    expect(JSON.stringify(attributes.userData)).toContain("keelson.dev/tenant=shop:NoSchedule");
    expect(said(changeOf(ofTenant, spec))).toContain("its user data changes");
  });

  it("names the template that it takes over, which must have no other owner", () => {
    const { spec, notes } = refreshed(found, NEW);
    expect(notes).toContain(`takes over ${NEW}, and deletes it with the group`);
    expect(said(changeOf(found, spec))).toContain(`takes over ${NEW}`);
    expect(refreshed(found, OLD).notes).not.toContain("takes over");
  });

  it("says that running nodes lack a label that came with the template", () => {
    const { spec } = refreshed(found, OLD, { userData: nodeConfig("--node-labels=a=b") });
    expect(said(changeOf(found, overlay(spec, LABELLED)))).toContain("running nodes keep the labels");
    expect(said(changeOf(found, refreshed(found, OLD).spec))).not.toContain("running nodes keep");
  });

  it.each([
    [[{ launch_template_id: NEW }], false],
    [{ launch_template_id: NEW }, false],
    [[], true],
    [undefined, true],
  ])("lets labels be edited, where an instance type has the template %j of its own: %s", (own, isEditable) => {
    const launch_template = {
      launch_template_specification: { launch_template_id: OLD, version: "7" },
      override: [{ instance_type: "m5.large" }, { instance_type: "m7g.large", launch_template_specification: own }],
    };
    const group = new Item("aws_autoscaling_group", { id: "batch-1", mixed_instances_policy: { launch_template } });
    const template = new Item("aws_launch_template", { id: OLD, latest_version: 7, user_data: btoa(nodeConfig()) });
    const { entry, notes } = refreshedEntry(clusterOf(found), "batch", [group], [template]);
    expect(entry.userData !== undefined).toBe(isEditable);
    expect(notes.join().includes(COPY)).toBe(!isEditable);
  });

  it("says what is still in the way, and has none of the user data", () => {
    const { entry, notes } = refreshed(found, OLD, { userData: bootstrap("$MORE") });
    expect(notes).toContain("still cannot be edited in place, as its user data sets labels");
    expect(notes).toContain("reads as that of al2, and the spec has al2023");
    expect(JSON.stringify([entry, notes])).not.toContain("hunter2");
  });

  it("is refused for a template that another group launches, a group with none, and one that is gone", () => {
    expect(() => refreshed(found, NEW, { others: [launching(NEW, "stranger")] })).toThrow(
      `stranger launches ${NEW} too`,
    );
    expect(() => refreshedEntry(clusterOf(found), "batch", [launching()], [])).toThrow("no launch template");
    expect(() => refreshedEntry(clusterOf(found), "batch", [], [])).toThrow("no Auto Scaling group batch-1");
  });

  it.each([
    [["system"], "system is not an adopted self-managed group. The spec has batch."],
    [["batch", "--state", "a"], "cannot be used with option '--state"],
  ])("is refused for %j before AWS is asked", async (args, words) => {
    const cwd = folderWith({ "keelson.yaml": JSON.stringify(found) });
    const { status, stderr } = await runCli(["adopt", "--refresh", ...args], { cwd });
    expect(status).not.toBe(0);
    expect(stderr).toContain(words);
  });
});
