import { describe, expect, it } from "vitest";
import { plan } from "../plan/plan.ts";
import { ADOPTED } from "../testing/adopted.ts";
import { clusterWith, overlay } from "../testing/cluster.ts";
import { factsOf } from "../testing/live-facts.ts";
import { judgeDeploy } from "./deploy/judgement.ts";
import { heldIn } from "./held-gone.ts";
import { planLive } from "./plan-live.ts";

const CNI = "old-System_1/arn:aws:iam::aws:policy/AmazonEKS_CNI_Policy";
const attachment = { holds: { aws_iam_role_policy_attachment: [CNI] } };
const spec = (adopted = {}, edits = {}) => clusterWith(overlay(overlay(ADOPTED, { adopted }), edits));
const released = spec();
const errorsOf = ({ findings }) => findings.filter(({ severity }) => severity === "error");
const addressOf = (cluster, wanted) => [...heldIn([cluster])].find(([, { id }]) => id === wanted)[0];

function factsWithout(cluster, id, { inAws = false, inState = true } = {}) {
  const address = addressOf(cluster, id);
  const release = { releaseVersion: ADOPTED.adopted.nodeGroups.system.release };
  const facts = factsOf(cluster, { aws: { "aws_eks_node_group.dev_node_system": release } });
  const instances = facts.deployed.instances.filter((each) => inState || each.address !== address);
  return { ...facts, deployed: { ...facts.deployed, instances }, goneHeld: new Set(inAws ? [] : [address]) };
}

describe.each([
  [CNI, "adopted.nodeGroups.system.holds.aws_iam_role_policy_attachment", { nodeGroups: { system: attachment } }],
  [
    "sgr-0a",
    "adopted.cluster.holds.aws_vpc_security_group_ingress_rule",
    { cluster: { holds: { aws_vpc_security_group_ingress_rule: ["sgr-0a"] } } },
  ],
  ["key-a", "adopted.cluster.holds.aws_kms_key", { cluster: { holds: { aws_kms_key: ["key-a"] } } }],
  [
    "old-controller:a",
    "adopted.karpenter.holds.aws_iam_role_policy",
    { karpenter: { holds: { aws_iam_role_policy: ["old-controller:a"] } } },
  ],
])("the held %s", (id, list, adopted) => {
  const holding = spec(adopted);

  it.each([true, false])("is named with its list when it is gone, and in the state: %s", (inState) => {
    const { plan, drift } = planLive(holding, factsWithout(holding, id, { inState }));
    expect(errorsOf(plan)).toMatchObject([
      { code: "held-gone", path: `${list}[0]`, fix: `Remove ${id} from ${list}.` },
    ]);
    expect(plan.changes).toEqual([]);
    expect(drift).toMatchObject([{ field: "exists", message: expect.stringContaining("no deploy makes it again") }]);
  });

  it("leaves `holds` with no consent once it is gone", () => {
    const facts = factsWithout(holding, id);
    expect(planLive(released, facts).plan).toMatchObject({ blocked: false, impact: "none" });
    const { plan } = judgeDeploy({ from: holding, tried: [] }, released, { facts }, {});
    expect(plan).toMatchObject({ blocked: false, impact: "none" });
  });

  it("needs no consent after a failed deploy has dropped it from the state", () => {
    const facts = { deployed: factsWithout(holding, id, { inState: false }).deployed, unread: [] };
    const { plan } = judgeDeploy({ from: holding, tried: [] }, released, { facts, between: "redirected" }, {});
    expect(plan).toMatchObject({ blocked: false, impact: "none" });
  });

  it("needs consent to leave `holds` while it exists", () => {
    const { plan } = planLive(released, factsWithout(holding, id, { inAws: true }));
    expect(errorsOf(plan)).toMatchObject([{ code: "destructive-change" }]);
  });

  it("is only imported again if the state alone lacks it", () => {
    const { plan } = planLive(holding, factsWithout(holding, id, { inAws: true, inState: false }));
    expect(plan).toMatchObject({ blocked: false, changes: [] });
  });

  it("is said by an offline plan to be harmless to let go of if it is gone", () => {
    const [{ reason, details }] = plan(holding, released).changes;
    expect([reason, ...details].join()).toMatch(/harmless if it is already gone.*keelson plan --live/);
  });
});

it("names every list that has a shared id", () => {
  const shared = spec({ nodeGroups: { system: attachment }, fargateProfiles: { jobs: attachment } });
  const [{ fix }, ...more] = errorsOf(planLive(shared, factsWithout(shared, CNI)).plan);
  expect(fix).toMatch(/adopted\.nodeGroups\.system\.holds\.\w+ and adopted\.fargateProfiles\.jobs\.holds/);
  expect(more).toEqual([]);
});

it("leaves a group that an earlier edit replaced to adopted-gone", () => {
  const moved = spec({}, { nodeGroups: { system: { capacity: "spot" } } });
  const facts = { ...factsOf(moved), goneHeld: new Set([addressOf(released, "old-System_1")]) };
  expect(errorsOf(planLive(released, facts).plan).map(({ code }) => code)).toEqual(["adopted-gone"]);
});
