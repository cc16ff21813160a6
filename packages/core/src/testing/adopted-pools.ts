import { ADOPTED } from "./adopted.ts";
import { overlay, specWith } from "./cluster.ts";

// One adopted pool of each kind, named `old`, as `keelson adopt` writes it in a cluster of 1.32.

export const AMI = "ami-0000000a";
const { subnets } = ADOPTED.adopted.nodeGroups.batch;
const inAws = { name: "Old_1", role: "arn:aws:iam::111122223333:role/old", subnets, holds: { aws_iam_role: ["old"] } };
const withTemplate = {
  template: { id: "lt-0000000a", version: "4" },
  holds: { ...inAws.holds, aws_launch_template: ["lt-0000000a"] },
};

function group(was, record) {
  const spec = { ...was, size: { min: 2, max: 2 } };
  return { section: "nodeGroups", spec, record: { ...inAws, version: "1.32", was, ...record } };
}

export function managed(amiType, image, { type = "m5.large", ...record } = {}) {
  return group({ instanceTypes: [type], image }, { amiType, ...record });
}

export function selfManaged(image, record = {}) {
  const was = { managed: false, instanceTypes: ["m5.large"], version: "1.32", image };
  return group(was, record.launchConfiguration ? record : { ...withTemplate, ...record });
}

export function nodePool(image, nodeClass, record = {}, more = {}) {
  const was = { instanceTypes: ["m5.large"], image, ...more };
  const nodeClassRef = { group: "karpenter.k8s.aws", kind: "EC2NodeClass", name: "found" };
  const requirements = [{ key: "node.kubernetes.io/instance-type", operator: "In", values: ["m5.large"] }];
  const template = { spec: { nodeClassRef, requirements, expireAfter: "720h" } };
  return {
    section: "nodePools",
    spec: was,
    record: { name: "old", nodeClass: "found", template, was, ...record },
    nodeClass: { role: "old-karpenter", ...nodeClass },
  };
}

const al2 = { family: "al2", version: "v20251103" };
const al2023 = { version: "v20260801" };
const bottlerocket = { family: "bottlerocket", version: "v1.61.0" };
const windows = { family: "windows2022", version: "2026.08.11" };
const custom = (family) => ({ family, id: AMI });
const alias = (name) => ({ amiSelectorTerms: [{ alias: name }] });
const byId = (amiFamily) => ({ amiFamily, amiSelectorTerms: [{ id: AMI }] });
const profile = { selectors: [{ namespace: "jobs" }] };

export const ADOPTED_POOLS = {
  AL2023: managed("AL2023_x86_64_STANDARD", al2023),
  "AL2023 with GPUs": managed("AL2023_x86_64_NVIDIA", al2023, { type: "g5.xlarge" }),
  AL2: managed("AL2_x86_64", al2),
  "AL2 on ARM": managed("AL2_ARM_64", al2, { type: "m6g.large" }),
  "AL2 with GPUs": managed("AL2_x86_64_GPU", al2, { type: "g5.xlarge" }),
  Bottlerocket: managed("BOTTLEROCKET_x86_64", bottlerocket),
  "Bottlerocket FIPS": managed("BOTTLEROCKET_x86_64_FIPS", bottlerocket, { uncarried: ["AMI type"] }),
  "Windows Core": managed("WINDOWS_CORE_2022_x86_64", windows),
  "Windows Full": managed("WINDOWS_FULL_2022_x86_64", windows, { uncarried: ["AMI type"] }),
  "Windows 2019": managed("WINDOWS_CORE_2019_x86_64", windows, { uncarried: ["AMI type"] }),
  "CUSTOM with nodeadm": managed("CUSTOM", custom("al2023"), withTemplate),
  "CUSTOM with bootstrap.sh": managed("CUSTOM", custom("al2"), withTemplate),
  "Capacity Block": managed("AL2023_x86_64_NVIDIA", al2023, {
    type: "p5.48xlarge",
    capacityBlock: true,
    uncarried: ["Capacity Block"],
  }),
  "self-managed AL2023": selfManaged(custom("al2023"), { userData: { form: "nodeadm" } }),
  "self-managed bootstrap.sh": selfManaged(custom("al2"), { userData: { form: "bootstrap.sh" } }),
  "self-managed with a script of its own": selfManaged(custom("al2")),
  "self-managed Bottlerocket": selfManaged(custom("bottlerocket"), { userData: { form: "bottlerocket" } }),
  "self-managed Windows": selfManaged(custom("windows2022"), { userData: { form: "powershell" } }),
  "launch configuration": selfManaged(custom("al2"), { launchConfiguration: "old" }),
  NodePool: nodePool(al2023, alias("al2023@v20260801")),
  "NodePool of another name": nodePool(al2023, alias("al2023@v20260801"), { name: "old.pool" }),
  "NodePool on AL2": nodePool(al2, alias("al2@v20251103")),
  "NodePool with bootstrap.sh": nodePool(custom("al2"), byId("AL2")),
  "NodePool of the family Custom": nodePool(custom("al2023"), byId("Custom"), { uncarried: ["amiFamily"] }),
  "static NodePool": nodePool(al2023, alias("al2023@v20260801"), { replicas: 3 }),
  Fargate: { section: "fargateProfiles", spec: profile, record: { ...inAws, was: profile } },
};

/** The spec of a cluster that has this pool, with `edit` laid over the pool and `more` over the whole. */
export function specOfAdopted({ section, spec, record, nodeClass }, edit = {}, more = {}) {
  const { network, controlPlane, addons, adopted } = ADOPTED;
  const hasKarpenter = section === "nodePools";
  const base = specWith({
    version: "1.32",
    network,
    controlPlane,
    addons,
    system: { pool: "system" },
    tenants: { shop: { isolation: "shared" } },
    ...(hasKarpenter && { controllers: ADOPTED.controllers }),
    adopted: {
      cluster: adopted.cluster,
      addons: adopted.addons,
      [section]: { old: record },
      ...(hasKarpenter && { nodeClasses: { found: nodeClass }, karpenter: adopted.karpenter }),
    },
  });
  return overlay(overlay(base, { [section]: { old: overlay(spec, edit) } }), more);
}
