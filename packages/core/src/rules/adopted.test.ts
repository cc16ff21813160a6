import { describe, expect, it } from "vitest";
import { ADOPTED } from "../testing/adopted.ts";
import { findingsWith, overlay } from "../testing/cluster.ts";
import { ruleTable } from "../testing/rule-table.ts";
import { adoptedRules } from "./adopted.ts";

const adopted = (edits = {}) => overlay(ADOPTED, edits);
const AL2 = { family: "al2", version: null };
const withReplicas = (edit) =>
  adopted({ nodePools: { default: edit }, adopted: { nodePools: { default: { replicas: 2 } } } });
const onAl2 = (version) =>
  adopted({
    version: "1.33",
    nodeGroups: { system: { image: AL2, version }, batch: null },
    adopted: { nodeGroups: { system: { was: { image: AL2 } } } },
  });

const onOwnKarpenter = (values) =>
  overlay(withReplicas({ disk: { size: "90Gi" } }), {
    nodePools: { other: null },
    controllers: { karpenter: { external: false, values } },
  });

describe("adopted", () => {
  ruleTable(adoptedRules, {
    refused: [
      [
        "invalid-adoption",
        "controlPlane.existing",
        "is Keelson's",
        adopted({ controlPlane: { existing: true, role: null } }),
      ],
      [
        "invalid-adoption",
        "adopted.cluster.holds.aws_s3_bucket",
        "cannot hold",
        adopted({ adopted: { cluster: { holds: { aws_s3_bucket: ["a"] } } } }),
      ],
      [
        "invalid-adoption",
        "adopted.nodeGroups.system.was",
        "not the settings of a node group",
        adopted({ adopted: { nodeGroups: { system: { was: { colour: 1 } } } } }),
      ],
      [
        "held-pool",
        "controllers.karpenter",
        "only the Karpenter that was there",
        adopted({ controllers: { karpenter: { external: false } } }),
      ],
      ["held-pool", "nodeGroups.system.version", "no image for 1.33", onAl2("1.33")],
      ["held-pool", "nodePools.default.weight", "fixed number of replicas", withReplicas({ weight: 5 })],
      ["held-pool", "nodePools.default.limits", "fixed number of replicas", withReplicas({ limits: { cpu: "5" } })],
      ["held-pool", "nodePools.default.perTenant", "fixed number of replicas", withReplicas({ perTenant: true })],
      ["held-pool", "controllers.karpenter.values", "StaticCapacity", onOwnKarpenter({})],
    ],
    accepted: [
      ["AL2 on 1.32", onAl2("1.32")],
      ["what keelson adopt writes", adopted()],
      ["another disk on fixed replicas", withReplicas({ disk: { size: "90Gi" } })],
      [
        "Keelson's Karpenter with its gate on",
        onOwnKarpenter({ settings: { featureGates: { staticCapacity: true } } }),
      ],
      ["a label and a limit of nodes on fixed replicas", withReplicas({ labels: { c: "d" }, limits: { nodes: "5" } })],
    ],
  });

  it("reports a setting that a held group has already only once the group is to be made anew", () => {
    const disk = { size: "8Gi" };
    const held = adopted({ nodeGroups: { system: { disk } }, adopted: { nodeGroups: { system: { was: { disk } } } } });
    const codes = (edits) => findingsWith(edits).map(({ code }) => code);
    expect(codes(held)).not.toContain("invalid-disk");
    expect(codes(overlay(held, { nodeGroups: { system: { capacity: "spot" } } }))).toContain("invalid-disk");
  });
});
