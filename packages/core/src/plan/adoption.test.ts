import { describe, expect, it } from "vitest";
import { desiredAws } from "../desired/aws/index.ts";
import { desiredKubernetes } from "../desired/kubernetes/index.ts";
import { judgeDeploy } from "../live/deploy/judgement.ts";
import { parseCluster } from "../parse.ts";
import { ADOPTED } from "../testing/adopted.ts";
import { overlay, specWith } from "../testing/cluster.ts";
import { PoolFinder } from "../workloads/pool-finder.ts";
import { plan } from "./plan.ts";

function adopted(edits = {}) {
  const { cluster, findings } = parseCluster(overlay(specWith(ADOPTED), edits));
  expect(findings.filter(({ severity }) => severity === "error")).toEqual([]);
  return cluster;
}

const changeOf = (section, name, edit) =>
  plan(adopted(), adopted({ [section]: { [name]: edit } })).changes.find((change) => change.name === name);
const said = ({ reason, details }) => [reason, ...details].join("; ");
const madeBy = (cluster) =>
  desiredAws(cluster).resources.filter(({ type, lifecycle }) => type.startsWith("aws_") && !lifecycle.importId);
const objectOf = (cluster, kind, name) =>
  desiredKubernetes(cluster, "cluster").find(({ object }) => object.kind === kind && object.metadata.name === name)
    ?.object;

describe("an adopted cluster", () => {
  it("is taken over with nothing made in AWS", () => {
    expect(madeBy(adopted())).toEqual([]);
    const { changes, impact } = plan(undefined, adopted());
    expect(impact).toBe("none");
    expect(changes.find(({ name }) => name === "system")).toMatchObject({ action: "update", resources: [] });
  });

  it.each([
    ["nodeGroups", "batch", { image: { id: "ami-0000000b" } }, "its image may replace its nodes"],
    ["nodeGroups", "system", { version: "1.35" }, "its version may replace its nodes"],
    ["nodeGroups", "system", { capacity: "spot" }, "its capacity leaves System_1 running with no owner"],
    ["fargateProfiles", "jobs", { selectors: [{ namespace: "x" }] }, "leaves jobs-1 running with no owner"],
    ["nodePools", "default", { labels: { c: "d" } }, "its labels or taints may replace its nodes"],
    ["nodePools", "default", { disk: { size: "80Gi" } }, "its disk may replace its nodes"],
  ])("warns of an edit to %s.%s before the hand-over: %j", (section, name, edit, words) => {
    const { changes } = plan(undefined, adopted({ [section]: { [name]: edit } }));
    const [change, ...others] = changes.filter(({ impact }) => impact !== "none");
    expect([change.name, change.impact, others]).toEqual([name, "disruptive", []]);
    expect(said(change)).toContain(words);
    expect(said(change)).not.toContain("as it is");
  });

  it("does not cut a moved group's old nodes off, in a deploy that drains them first", () => {
    const holds = { aws_eks_access_entry: ["dev:arn:aws:iam::111122223333:role/old-batch-1"] };
    const found = { adopted: { nodeGroups: { batch: { holds, uncarried: null } } } };
    const moved = adopted({ ...found, nodeGroups: { batch: { capacity: "spot" } } });
    const baselines = { from: adopted(found), tried: [] };
    const batchIn = ({ changes }) => changes.find(({ name }) => name === "batch");
    expect(said(batchIn(plan(adopted(found), moved)))).toContain("can no longer reach the API server");
    expect(batchIn(judgeDeploy(baselines, moved, undefined, {}).plan).impact).toBe("rolling");
  });

  it.each([
    ["nodeGroups", "system", { size: { max: 5, min: 3 } }, "none"],
    ["nodeGroups", "system", { size: { max: 1, min: 1 } }, "disruptive"],
    ["nodeGroups", "system", { labels: { team: "a" } }, "none"],
    ["nodeGroups", "system", { taints: ["a=b:PreferNoSchedule"] }, "none"],
    ["nodeGroups", "system", { image: { version: "v20260901" } }, "rolling"],
    ["nodeGroups", "batch", { size: { max: 4, min: 4 } }, "none"],
    ["nodeGroups", "batch", { image: { id: "ami-0000000b" } }, "disruptive"],
    ["nodePools", "default", { limits: { cpu: "10" }, weight: 5 }, "none"],
    ["nodePools", "default", { labels: { c: "d" } }, "rolling"],
    ["nodePools", "default", { image: { version: "v20260901" } }, "rolling"],
  ])("edits %s.%s in place with %j", (section, name, edit, impact) => {
    const change = changeOf(section, name, edit);
    expect(change).toMatchObject({ action: "update", impact });
    expect(said(change)).not.toContain("ordinary");
  });

  it.each([
    ["system", { instanceTypes: ["m7i.xlarge"] }],
    ["system", { disk: { size: "100Gi" } }],
    ["system", { capacity: "spot" }],
    ["system", { kubelet: { maxPods: 20 } }],
    ["system", { policyArns: ["policy/more"] }],
    ["batch", { labels: { a: "b" } }],
  ])("moves %s to an ordinary group for %j, with the safe way", (name, edit) => {
    const change = changeOf("nodeGroups", name, edit);
    expect(change).toMatchObject({ action: "replace", impact: "disruptive" });
    expect(said(change)).toContain(`its ${Object.keys(edit)[0]} cannot change while it is held`);
    expect(change.safeWay.map(({ action }) => action)).toContain("drain");
    expect(said(change).includes("the spec does not have its user data")).toBe(name === "batch");
  });

  it("gives no way to edit a label in place where another edit moves the group anyway", () => {
    const hasWay = (edit) => said(changeOf("nodeGroups", "batch", edit)).includes("to edit it in place, ");
    expect([{ labels: { a: "b" } }, { labels: { a: "b" }, capacity: "spot" }].map(hasWay)).toEqual([true, false]);
  });

  it("keeps a held group as it is when the cluster gains a subnet or a tag", () => {
    const edit = { tags: { a: "b" }, network: { subnets: { "subnet-0000000c": { zone: "eu-west-1a" } } } };
    expect(plan(adopted(), adopted(edit)).impact).toBe("none");
  });

  it("keeps the old role of a moved group that still names it", () => {
    const deleted = (edit) =>
      changeOf("nodeGroups", "system", edit).resources.filter(({ action }) => action === "delete");
    expect(deleted({ capacity: "spot" })).toHaveLength(1);
    expect(deleted({ capacity: "spot", role: "role/old-System_1" })).toEqual([]);
  });

  it("opens the way to the old nodes, and lets Karpenter pass the new role, only with the first new pool", () => {
    const made = madeBy(adopted({ nodePools: { fresh: {} } }));
    expect(made.filter(({ type }) => type === "aws_vpc_security_group_ingress_rule")).toHaveLength(2);
    const policy = made.find(({ attributes }) => attributes.role === "old-controller");
    expect(policy.attributes.policy).toContain(made.find(({ type }) => type === "aws_iam_role").attributes.name);
  });

  it("leaves a shared EC2NodeClass as it is when one of its pools gets another image, or becomes ordinary", () => {
    for (const edit of [{ image: { version: "v20260901" } }, { disk: { size: "80Gi" } }]) {
      const cluster = adopted({ nodePools: { default: edit } });
      expect(objectOf(cluster, "EC2NodeClass", "default").spec).toEqual(ADOPTED.adopted.nodeClasses.default);
      expect(objectOf(cluster, "NodePool", "other").spec.template).toEqual(ADOPTED.adopted.nodePools.other.template);
      const { name } = objectOf(cluster, "NodePool", "default").spec.template.spec.nodeClassRef;
      expect(objectOf(cluster, "EC2NodeClass", name).spec).not.toEqual(ADOPTED.adopted.nodeClasses.default);
      const disturbed = plan(adopted(), cluster).changes.filter(({ impact }) => impact !== "none");
      expect(disturbed.map((change) => change.name)).toEqual(["default"]);
    }
  });

  it("refuses to hold a group again once it has been moved", () => {
    const { findings } = plan(adopted({ nodeGroups: { system: { capacity: "spot" } } }), adopted());
    expect(findings.map(({ code }) => code)).toContain("adopted-gone");
  });

  it("asks for consent before it deletes something that is still in use, and warns before aws-auth goes", () => {
    expect(plan(adopted(), adopted({ adopted: { cluster: { holds: null } } }))).toMatchObject({
      impact: "destructive",
      blocked: true,
    });
    const { changes } = plan(adopted(), adopted({ adopted: { cluster: { authenticationMode: "API" } } }));
    expect(changes[0].reason).toContain("aws-auth is turned off for good");
  });

  it("asks for consent before it deletes the roles of a Karpenter that only leaves the spec", () => {
    const withoutPools = { nodePools: null };
    const edit = plan(adopted(withoutPools), adopted({ ...withoutPools, controllers: null }));
    expect(edit).toMatchObject({ impact: "destructive", blocked: true });
  });

  it("shows a held Fargate profile as a Node without replacing it", () => {
    const edit = {
      admission: { image: "registry.example.com/keelson:1" },
      fargateProfiles: { jobs: { showAsNode: true } },
    };
    expect(madeBy(adopted(edit))).toEqual([]);
  });

  it("moves a group for another AMI if it shares its launch template", () => {
    const twins = {
      nodeGroups: { twin: ADOPTED.nodeGroups.batch },
      adopted: { nodeGroups: { twin: { ...ADOPTED.adopted.nodeGroups.batch, name: "twin-1" } } },
    };
    const edited = { ...twins, nodeGroups: { ...twins.nodeGroups, batch: { image: { id: "ami-0000000b" } } } };
    const { changes } = plan(adopted(twins), adopted(edited));
    expect(changes.find(({ name }) => name === "batch").action).toBe("replace");
    expect(changes.find(({ name }) => name === "twin")).toBeUndefined();
  });

  it.each([
    ["$Latest", true],
    ["4", false],
  ])("warns that the old AMI does not come back on version %s of a template: %s", (version, warns) => {
    const found = { adopted: { nodeGroups: { batch: { template: { version } } } } };
    const edited = adopted({ ...found, nodeGroups: { batch: { image: { id: "ami-0000000b" } } } });
    expect(plan(edited, adopted(found)).findings.some(({ code }) => code === "value-kept")).toBe(warns);
  });

  describe("with a self-managed group whose user data can be edited", () => {
    const found = (record = {}) => ({
      adopted: { nodeGroups: { batch: { userData: { form: "nodeadm" }, ...record } } },
    });
    const withBatch = (batch, record = {}) =>
      adopted({ ...found(record), nodeGroups: { batch }, tenants: { shop: { isolation: "shared" } } });
    const change = (from, to) => plan(withBatch(from), withBatch(to)).changes.find(({ name }) => name === "batch");
    const templateOf = (cluster) => desiredAws(cluster).resources.find(({ type }) => type === "aws_launch_template");
    const NEW_AMI = { image: { id: "ami-0000000b" } };

    it("compiles as it does without that, until it is edited", () => {
      const inAws = (cluster) => desiredAws(cluster).resources.filter(({ type }) => type !== "terraform_data");
      expect(inAws(adopted(found()))).toEqual(inAws(adopted()));
    });

    it.each([
      [{ labels: { a: "b" } }, "its user data changes"],
      [{ taints: ["a=b:NoSchedule"] }, "its user data changes"],
      [{ tenant: "shop" }, "its user data changes"],
      [NEW_AMI, "its image changes"],
      [{ image: { id: null, version: "v20260901" } }, "its image changes"],
      [{ version: "1.35", image: { id: null } }, "its image changes"],
    ])("rolls it in place for %j", (edit, words) => {
      const edited = change({}, edit);
      expect(edited.action).toBe("update");
      expect(said(edited)).toContain(words);
      expect(said(edited)).toContain("only keelson deploy drains its nodes");
      expect(madeBy(withBatch(edit)).filter(({ origin }) => origin.name === "batch")).toEqual([]);
    });

    it("takes back a label while it keeps a new AMI, and an AMI while it keeps a label", () => {
      const both = { ...NEW_AMI, labels: { a: "b" } };
      expect(said(change({ labels: { a: "b" } }, {}))).toContain("its user data changes");
      expect(change({ labels: { a: "b" } }, {}).addresses).toEqual(["aws_autoscaling_group.dev_node_batch"]);
      expect(said(change(both, NEW_AMI))).toContain("its user data changes");
      expect(templateOf(withBatch(NEW_AMI)).lifecycle.ignoreChanges).not.toContain("user_data");
      expect(templateOf(withBatch({ labels: { a: "b" } })).attributes.imageId).toBe("ami-0000000a");
    });

    it("checks the form of the user data without naming it, as Terraform would print it", () => {
      const { resources } = desiredAws(withBatch({ labels: { a: "b" } }));
      const { postconditions } = resources.find(({ type }) => type === "data.aws_launch_template").lifecycle;
      expect(new Set(JSON.stringify(postconditions).match(/[^"]*user_data/g))).toEqual(new Set(["*.user_data"]));
    });

    it("wraps eksctl's gzip only for other labels or taints, and only the one that was adopted", () => {
      const eksctl = { userData: { form: "eksctl", lacks: ["mime"], checksum: "c0de" } };
      const isWrapped = (edit) => JSON.stringify(templateOf(withBatch(edit, eksctl))).includes("base64encode");
      expect([NEW_AMI, { labels: { a: "b" } }].map(isWrapped)).toEqual([false, true]);
      const { resources } = desiredAws(withBatch(NEW_AMI, eksctl));
      const { postconditions } = resources.find(({ type }) => type === "data.aws_launch_template").lifecycle;
      expect(JSON.stringify(postconditions)).toMatch(/"sha256".*"right":"c0de"/);
    });

    it.each([
      [{ labels: { a: "b" } }, "update"],
      [{ taints: ["a=b:NoSchedule"] }, "replace"],
      [{ tenant: "shop" }, "replace"],
    ])("takes %j by an %s if only its labels can be edited", (edit, action) => {
      const record = { userData: { form: "nodeadm", flags: { through: "heredoc", taints: { fixed: true } } } };
      const edited = plan(withBatch({}, record), withBatch(edit, record)).changes.find(({ name }) => name === "batch");
      expect(edited.action).toBe(action);
      expect(said(edited).includes("KEELSON_TAINTS")).toBe(action === "replace");
    });

    it.each([{ labels: { id: "a" } }, { taints: ["id:NoSchedule"] }])(
      "refuses %j if its script sets that key",
      (batch) => {
        const flags = { through: "heredoc", labels: { computed: ["id"] }, taints: { computed: ["id"] } };
        const edits = { ...found({ userData: { form: "nodeadm", flags } }), nodeGroups: { batch } };
        const errors = parseCluster(overlay(specWith(ADOPTED), edits)).findings.filter(
          ({ code }) => code === "held-pool",
        );
        expect(errors.map(({ message }) => message)).toEqual([expect.stringContaining("sets id on each node")]);
      },
    );

    it("leaves the image of a template that names it by a parameter", () => {
      const image = { id: null };
      const cluster = withBatch({ image, labels: { a: "b" } }, { was: { image } });
      expect(templateOf(cluster).lifecycle.ignoreChanges).toContain("image_id");
    });

    it("warns that old labels do not come back on a template's latest version", () => {
      const latest = { template: { version: "$Latest" } };
      const { findings } = plan(withBatch({ labels: { a: "b" } }, latest), withBatch({}, latest));
      expect(findings.find(({ code }) => code === "value-kept").message).toContain("keeps the labels and taints");
    });

    it.each([
      [{ userData: null }, "`adopted` does not have the form of its user data"],
      [{ userData: null, uneditable: "its user data is compressed" }, "its user data is compressed"],
      [{ holds: { aws_launch_template: null } }, "its launch template is not Keelson's"],
      [{ template: null, launchConfiguration: "old" }, "it has no launch template"],
    ])("moves it for a label, and says why, with %j", (record, why) => {
      const { changes } = plan(withBatch({}, record), withBatch({ labels: { a: "b" } }, record));
      const move = changes.find(({ name }) => name === "batch");
      expect(move.action).toBe("replace");
      expect(said(move)).toContain(`Keelson cannot edit it in place, as ${why}`);
    });
  });

  it("says why a release of an AMI type that it cannot look up moves a managed group", () => {
    const found = { adopted: { nodeGroups: { system: { amiType: "OTHER", was: { image: null } } } } };
    const { changes } = plan(adopted({ ...found, nodeGroups: { system: { image: null } } }), adopted(found));
    expect(said(changes.find(({ name }) => name === "system"))).toContain("cannot look up the releases of OTHER");
  });

  describe("with a managed group that an earlier release adopted with no pin", () => {
    const unpinned = (amiType, release, family) => (version, had) =>
      adopted({
        version: "1.33",
        nodeGroups: { system: { version: "1.32", image: { family, version } }, batch: null },
        adopted: {
          nodeGroups: {
            system: { amiType, release, version: "1.32", was: { image: { family, version: had ?? null } } },
          },
        },
      });
    const changesOf = (from, to) => plan(from, to).changes.filter(({ name }) => name === "system");

    it("still moves it for a pin, and edits it in place once the plan's way is followed", () => {
      const fips = unpinned("BOTTLEROCKET_x86_64_FIPS", "1.50.0-0123abcd", "bottlerocket");
      const [move] = changesOf(fips(null), fips("v1.51.0"));
      expect(move.action).toBe("replace");
      const [, had] = /set adopted.nodeGroups.system.was.image.version to (\S+)/.exec(said(move));
      expect(changesOf(fips(null), fips("v1.51.0", had))).toMatchObject([{ action: "update", impact: "rolling" }]);
      expect(changesOf(fips(null), fips(had, had))).toEqual([]);
    });

    it("takes a pin in place on AL2, and is not rolled by that of the release that it has", () => {
      const al2 = unpinned("AL2_x86_64", "1.32.3-20250501", "al2");
      expect(changesOf(al2(null), al2("v20251103"))).toMatchObject([{ action: "update", impact: "rolling" }]);
      expect(changesOf(al2(null), al2("v20250501"))).toEqual([]);
    });
  });

  it("keeps the replicas of a NodePool, which are edited in its record", () => {
    const fixed = (replicas) => adopted({ adopted: { nodePools: { default: { replicas } } } });
    expect(objectOf(fixed(3), "NodePool", "default").spec.replicas).toBe(3);
    expect(plan(fixed(3), fixed(4)).impact).toBe("none");
    expect(plan(fixed(3), fixed(1)).changes[0].reason).toContain("Karpenter drains 2 of its nodes at once");
  });

  it("tells two alike self-managed groups apart by their instances, and takes no stranger's node", () => {
    const cluster = adopted({
      nodeGroups: { twin: ADOPTED.nodeGroups.batch },
      adopted: { nodeGroups: { twin: { ...ADOPTED.adopted.nodeGroups.batch, name: "twin-1" } } },
    });
    const labels = { "node.kubernetes.io/instance-type": "m5.large" };
    const finder = new PoolFinder(cluster, new Map(Object.entries({ "i-1": "batch-1", "i-2": "twin-1" })));
    expect(["i-1", "i-2", "i-3"].map((id) => finder.ofEc2Node(labels, id)?.name)).toEqual(["batch", "twin", undefined]);
    expect(new PoolFinder(cluster).ofEc2Node(labels, "i-1")).toBeUndefined();
  });

  it("knows the nodes of held pools, which lack Keelson's label", () => {
    const finder = new PoolFinder(adopted());
    const poolOf = (labels) => finder.ofEc2Node(labels)?.name;
    expect(poolOf({ "eks.amazonaws.com/nodegroup": "System_1" })).toBe("system");
    expect(poolOf({ "karpenter.sh/nodepool": "other" })).toBe("other");
    expect(poolOf({ "node.kubernetes.io/instance-type": "m5.large" })).toBe("batch");
    expect(poolOf({ "node.kubernetes.io/instance-type": "c5.large" })).toBeUndefined();
    expect(
      poolOf({ "eks.amazonaws.com/nodegroup": "stranger", "node.kubernetes.io/instance-type": "m5.large" }),
    ).toBeUndefined();
    expect(finder.ofFargatePod({ "eks.amazonaws.com/fargate-profile": "jobs-1" })?.name).toBe("jobs");
  });
});
