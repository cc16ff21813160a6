import { describe, expect, it } from "vitest";
import { findingsWith } from "../testing/cluster.ts";
import { ruleTable } from "../testing/rule-table.ts";
import { headroomRules } from "./headroom.ts";
import { karpenterRules } from "./karpenter.ts";
import { nodeClassRules } from "./karpenter-node-class.ts";
import { karpenterRequirementRules } from "./karpenter-requirements.ts";

const pool = (fields) => ({ nodePools: { a: { image: { version: "v20260801" }, ...fields } } });
const requiring = (key, operator, values = [], fields = {}) =>
  pool({ requirements: [{ key, operator, values }], ...fields });
const many = (count, value) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`k${index}`, value]));
const AWS = "karpenter.k8s.aws";

describe("requirements", () => {
  const [key, values] = ["nodePools.a.requirements[0].key", "nodePools.a.requirements[0].values"];
  const first = "nodePools.a.requirements[0]";
  const spread = (minValues) => [{ key: `${AWS}/instance-family`, operator: "Exists", minValues }];
  ruleTable(karpenterRequirementRules, {
    refused: [
      ["invalid-requirement", key, `mean ${AWS}/instance-category`, requiring(`${AWS}/instance-catagory`, "Exists")],
      ["invalid-requirement", key, `mean ${AWS}/instance-cpu?`, requiring("eks.amazonaws.com/instance-cpu", "Exists")],
      [
        "invalid-requirement",
        key,
        "mean node.kubernetes.io/instance-type",
        requiring("kubernetes.io/instance-type", "Exists"),
      ],
      ["invalid-requirement", key, "cannot choose", requiring("kubernetes.io/hostname", "Exists")],
      ["invalid-requirement", key, "cannot choose", requiring("karpenter.sh/nodepool", "Exists")],
      ["invalid-requirement", key, "belongs to Keelson", requiring("keelson.dev/tenant", "In", ["b"])],
      ["invalid-requirement", key, "not a label's key", requiring("a b", "Exists")],
      ["invalid-requirement", values, "needs values", requiring("tier", "In")],
      ["invalid-requirement", values, "takes no values", requiring("tier", "Exists", ["a"])],
      ["invalid-requirement", values, "Memory is in MiB", requiring(`${AWS}/instance-memory`, "Gt", ["8Gi"])],
      ["invalid-requirement", values, "no wildcard", requiring(`${AWS}/instance-family`, "In", ["m*"])],
      [
        "invalid-requirement",
        `${first}.minValues`,
        "only 1",
        pool({ instanceTypes: ["m7i.large", "m7i.xlarge"], requirements: spread(2) }),
      ],
      ["invalid-requirement", "nodePools.a.labels", "101 requirements and labels", pool({ labels: many(96, "v") })],
      [
        "impossible-requirements",
        first,
        "`capacity`",
        requiring("karpenter.sh/capacity-type", "In", ["spot", "on-demand"], { capacity: ["on-demand"] }),
      ],
      ["impossible-requirements", first, "`zones`", requiring("topology.kubernetes.io/zone", "In", ["eu-west-1c"])],
      ["impossible-requirements", first, "`image.family`", requiring("kubernetes.io/os", "In", ["windows"])],
      [
        "impossible-requirements",
        first,
        "allows only web",
        requiring("tier", "In", ["db"], { labels: { tier: "web" } }),
      ],
      ["impossible-requirements", "nodePools.a.capacity", "no capacity type", pool({ capacity: [] })],
      [
        "impossible-requirements",
        "nodePools.a.requirements",
        "of the pool",
        requiring(`${AWS}/instance-cpu`, "Gt", ["8"], { instanceTypes: ["m7i.large"] }),
      ],
      [
        "no-instance-type",
        "nodePools.a.requirements",
        "Set arch: arm64",
        requiring(`${AWS}/instance-family`, "In", ["c7g"]),
      ],
    ],
    accepted: [
      ["both architectures by a requirement", requiring("kubernetes.io/arch", "In", ["amd64", "arm64"])],
      [
        "a capacity requirement that the field agrees with",
        requiring("karpenter.sh/capacity-type", "In", ["spot"], { capacity: ["spot"] }),
      ],
      ["a label that the catalogue cannot judge", requiring(`${AWS}/instance-local-nvme`, "Gt", ["100"])],
      ["a zone id", requiring("topology.k8s.aws/zone-id", "NotIn", ["euw1-az3"])],
      ["a label that no kubelet may set", requiring("node-restriction.kubernetes.io/team", "Exists")],
      ["minValues on an open key", pool({ requirements: spread(5) })],
      ["exactly 100 requirements and labels", pool({ labels: many(95, "v") })],
    ],
  });

  it("advises no architecture for which the pool's family has no image", () => {
    const findings = findingsWith(
      requiring(`${AWS}/instance-family`, "In", ["c7g"], { image: { family: "windows2022" } }),
    );
    expect(findings.find(({ code }) => code === "no-instance-type").fix).toBe("Check their values, or loosen them.");
  });

  it("says when a team's bounds leave its pool no type of the default architecture", () => {
    const tenants = { search: { selfService: { file: "search.yaml", instanceFamilies: ["c7g"] } } };
    expect(findingsWith({ tenants }, { search: pool({}).nodePools })).toMatchObject([
      { code: "no-instance-type", at: { document: "search" }, fix: expect.stringContaining("arch: arm64") },
      { code: "unbounded-patching" },
    ]);
  });
});

describe("limits and disruption", () => {
  const budget = (fields) => pool({ disruption: { budgets: [{ nodes: "0", ...fields }] } });
  const schedule = (text) => budget({ schedule: text, duration: "8h" });
  const at = "nodePools.a.disruption.budgets";
  ruleTable(karpenterRules, {
    refused: [
      ["invalid-disruption", `${at}[0].schedule`, "needs a duration", budget({ schedule: "@daily" })],
      ["invalid-disruption", `${at}[0].duration`, "needs a schedule", budget({ duration: "1h" })],
      ["invalid-disruption", `${at}[0].schedule`, "has 6", schedule("0 0 9 * * *")],
      ["invalid-disruption", `${at}[0].schedule`, "hour of a schedule", schedule("0 24 * * *")],
      ["invalid-disruption", `${at}[0].schedule`, "day of the week", schedule("0 9 * * 7")],
      ["invalid-disruption", `${at}[0].schedule`, "day of the week", schedule("0 9 * * sat-sun")],
      ["invalid-disruption", `${at}[0].schedule`, "minute", schedule("*/0 9 * * *")],
      ["invalid-disruption", `${at}[0].schedule`, "time zone", schedule("TZ=Europe/Paris 0 9 * * *")],
      ["invalid-disruption", `${at}[0].reasons`, "no reason", budget({ reasons: [] })],
      ["invalid-disruption", at, "has 0 budgets", pool({ disruption: { budgets: [] } })],
      ["invalid-disruption", at, "has 51 budgets", pool({ disruption: { budgets: Array(51).fill({ nodes: 1 }) } })],
      ["invalid-disruption", "nodePools.a.expireAfter", "292 years", pool({ expireAfter: "999999h".repeat(3) })],
      ["invalid-disruption", "nodePools.a.expireAfter", "Never", pool({ expireAfter: "0s" })],
      ["unknown-limit", "nodePools.a.limits.requests.cpu", "mean cpu?", pool({ limits: { "requests.cpu": 8 } })],
      ["unknown-limit", "nodePools.a.limits.gpu", "limit nothing", pool({ limits: { gpu: 8 } })],
      ["limit-below-one-node", "nodePools.a.limits.memory", "100Gi", pool({ limits: { memory: 1000 } })],
      [
        "limit-below-one-node",
        "nodePools.a.limits.cpu",
        "launch nothing",
        pool({ instanceTypes: ["m7i.4xlarge"], limits: { cpu: 8 } }),
      ],
    ],
    accepted: [
      ["working hours", schedule("0 9 * * mon-FRI")],
      ["lists and steps", schedule("*/15 0-6/2,22 1,15 jan-jun ?")],
      ["a paused pool", pool({ limits: { cpu: 0 } })],
      ["an extended resource", pool({ limits: { "nvidia.com/gpu": 4, nodes: 10 } })],
    ],
  });
});

describe("node classes", () => {
  const config = (fields) => pool({ kubelet: { config: fields } });
  const at = "nodePools.a.kubelet.config";
  ruleTable(nodeClassRules, {
    refused: [
      ["unpinned-image", "nodePools.a.image.version", "with no commit", pool({ image: {} })],
      [
        "unpinned-image",
        "nodePools.a.image.version",
        "Bottlerocket",
        pool({ image: { family: "bottlerocket", version: "latest" } }),
      ],
      [
        "karpenter-tag",
        "nodePools.a.tags.karpenter.sh/nodepool",
        "itself",
        pool({ tags: { "karpenter.sh/nodepool": "a" } }),
      ],
      [
        "karpenter-tag",
        "tags.kubernetes.io/cluster/dev",
        "itself",
        {
          tags: { "kubernetes.io/cluster/dev": "owned" },
          nodePools: { a: pool({}).nodePools.a, b: pool({}).nodePools.a },
        },
      ],
      ["invalid-node-class", `${at}.clusterDNS`, "a list", config({ clusterDNS: "10.0.0.10" })],
      [
        "invalid-node-class",
        `${at}.imageGCHighThresholdPercent`,
        "above",
        config({ imageGCHighThresholdPercent: 50, imageGCLowThresholdPercent: 50 }),
      ],
      ["invalid-node-class", "nodePools.a.disk.size", "59000", pool({ disk: { size: "60Ti" } })],
      ["invalid-node-class", "nodePools.a.tags", "45 tags", pool({ tags: many(43, "v") })],
      [
        "invalid-node-class",
        "nodePools.a.image.variant",
        "picks",
        pool({ image: { version: "v20260801", variant: "nvidia" } }),
      ],
    ],
    accepted: [
      ["a custom AMI", pool({ image: { family: "al2023", id: "ami-0123abcd" } })],
      ["an external pool with no image", { nodePools: { a: { external: true } } }],
      ["a discovery tag", pool({ tags: { "karpenter.sh/discovery": "dev" } })],
    ],
  });
});

describe("headroom", () => {
  const at = "nodePools.a.headroom";
  const group = (fields) => ({ nodeGroups: { system: { headroom: { cpu: "1" }, ...fields } } });
  ruleTable(headroomRules, {
    refused: [
      ["invalid-headroom", at, "hold no room", pool({ headroom: { replicas: 2 } })],
      ["invalid-headroom", at, "no tenant", pool({ perTenant: true, headroom: { cpu: 1 } })],
      ["invalid-headroom", at, "external", pool({ external: true, headroom: { cpu: 1 } })],
      ["invalid-headroom", at, "larger than", pool({ instanceTypes: ["m7i.large"], headroom: { cpu: 2 } })],
      ["idle-headroom", "nodeGroups.system.headroom", "autoscale: true", group({})],
    ],
    accepted: [
      ["an autoscaled group", group({ autoscale: true })],
      [
        "a placeholder that only the larger type holds",
        pool({ instanceTypes: ["m7i.large", "m7i.2xlarge"], headroom: { cpu: 2 } }),
      ],
    ],
  });
});
