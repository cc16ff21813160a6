import { describe, expect, it } from "vitest";
import { desiredAws } from "../desired/aws/index.ts";
import { desiredKubernetes } from "../desired/kubernetes/index.ts";
import { pinsOf } from "../live/upgrade/pins.ts";
import { releaseListing } from "../live/upgrade/releases.ts";
import { parseCluster } from "../parse.ts";
import { unpatchedImage } from "../rules/al2.ts";
import { ADOPTED_POOLS, AMI, managed, nodePool, specOfAdopted } from "../testing/adopted-pools.ts";
import { expectFixToWork } from "../testing/rule-table.ts";
import { plan } from "./plan.ts";

const { AL2, "self-managed bootstrap.sh": OWN_AMI } = ADOPTED_POOLS;
const MOVE = { disk: { size: "60Gi" } };
const parsed = (found, edit = {}, more = {}) => parseCluster(specOfAdopted(found, edit, more));
const errorsOf = ({ findings }) => findings.filter(({ severity }) => severity === "error");
const changeOf = (from, to) => plan(from, to).changes.find(({ name }) => name === "old");
const attributesOf = ({ cluster }, type) =>
  desiredAws(cluster).resources.find((each) => each.origin.name === "old" && each.type === type)?.attributes;
const classOf = ({ cluster }) =>
  desiredKubernetes(cluster, "cluster").find(({ object }) => object.kind === "EC2NodeClass").object.spec;
const PARAMETERS = "/aws/service/eks/optimized-ami/1.32";

describe("the successor of a managed group on EKS's AL2", () => {
  it.each([
    ["m7i.large", "AL2_x86_64", "amazon-linux-2/amazon-eks-node"],
    ["m7g.large", "AL2_ARM_64", "amazon-linux-2-arm64/amazon-eks-arm64-node"],
    ["g6.xlarge", "AL2_x86_64_GPU", "amazon-linux-2-gpu/amazon-eks-gpu-node"],
    ["inf2.xlarge", "AL2_x86_64_GPU", "amazon-linux-2-gpu/amazon-eks-gpu-node"],
  ])("runs %s on %s, at the release of its pin", (type, amiType, path) => {
    const moved = parsed(AL2, { instanceTypes: [type] });
    expect(attributesOf(moved, "aws_eks_node_group")).toMatchObject({ amiType, version: "1.32" });
    expect(attributesOf(moved, "data.aws_ssm_parameter").name).toBe(
      `${PARAMETERS}/${path}-1.32-v20251103/release_version`,
    );
    expect(attributesOf(moved, "aws_launch_template")).toMatchObject({
      userData: undefined,
      blockDeviceMappings: [{ deviceName: "/dev/xvda" }],
    });
    const { images } = pinsOf(moved.cluster).find(({ kind }) => kind === "image");
    expect(releaseListing(images[0]).source).toEqual({ path: `${PARAMETERS}/${path.split("/")[0]}` });
  });

  const podSubnets = {
    network: {
      subnets: {
        "subnet-0000001a": { zone: "eu-west-1a", pods: true },
        "subnet-0000001b": { zone: "eu-west-1b", pods: true },
      },
    },
    addons: { "vpc-cni": { external: false } },
  };

  it.each([
    ["a pod limit", { kubelet: { maxPods: 17 } }, {}, "--max-pods=17"],
    ["subnets for pods", MOVE, podSubnets, "--max-pods=20"],
    ["no EKS to manage it", { managed: false }, {}, "--node-labels=keelson.dev/pool=old"],
  ])("is bootstrapped by Keelson, on the same image, with %s", (_, edit, more, flag) => {
    const moved = parsed(AL2, edit, more);
    expect(errorsOf(moved)).toEqual([]);
    expect(attributesOf(moved, "aws_eks_node_group")?.amiType).toBeUndefined();
    expect(attributesOf(moved, "data.aws_ssm_parameter").name).toMatch(/amazon-linux-2\/.*-v20251103\/image_id$/);
    expect(JSON.stringify(attributesOf(moved, "aws_launch_template").userData)).toContain(flag);
  });

  it("is replaced by keelson deploy, as no group of another name may be al2", () => {
    expect(changeOf(parsed(AL2), parsed(AL2, MOVE)).safeWay).toMatchObject([{ command: "keelson deploy" }]);
  });

  it("takes later edits as any ordinary group does", () => {
    const later = (edit) => changeOf(parsed(AL2, MOVE), parsed(AL2, { ...MOVE, ...edit }));
    expect(later({ labels: { a: "b" } })).toMatchObject({ action: "update", impact: "none" });
    expect(later({ image: { version: "v20251108" } })).toMatchObject({ action: "update", impact: "rolling" });
    expect(later({ image: { family: "al2023" } }).action).toBe("replace");
  });

  it("stays on 1.32, untouched, when the cluster goes to 1.33", () => {
    const upgraded = (edit) => parsed(AL2, { ...MOVE, ...edit }, { version: "1.33" });
    expect(errorsOf(upgraded({}))).toMatchObject([{ code: "image-unavailable", fix: expect.stringContaining("1.32") }]);
    const { blocked, changes } = plan(parsed(AL2, MOVE), upgraded({ version: "1.32" }));
    expect(blocked).toBe(false);
    expect(changes.map(({ name }) => name)).not.toContain("old");
  });

  it.each([
    ["1.32", false],
    ["1.33", true],
  ])("warns that EKS may not make it in a cluster of %s: %s", (version, warns) => {
    const [from, to] = [{}, MOVE].map((edit) => parsed(AL2, { ...edit, version: "1.32" }, { version }));
    expect(plan(from, to).findings.some(({ code }) => code === "nodes-behind")).toBe(warns);
  });
});

describe("the successor of a group whose own AMI has bootstrap.sh", () => {
  it("has its disk on the device that the AMI names, on any version", () => {
    const moved = parsed(OWN_AMI, { ...MOVE, version: "1.34" }, { version: "1.34" });
    expect(attributesOf(moved, "data.aws_ami").filter).toEqual([{ name: "image-id", values: [AMI] }]);
    expect(attributesOf(moved, "terraform_data").input.attribute).toBe("root_device_name");
    const { imageId, blockDeviceMappings } = attributesOf(moved, "aws_launch_template");
    expect(imageId).toBe(AMI);
    expect(blockDeviceMappings).toMatchObject([{ deviceName: { attribute: "output" }, ebs: { volumeSize: 60 } }]);
  });

  it("is planned, with the way to edit the group in place, for a label that the group cannot take", () => {
    const found = ADOPTED_POOLS["launch configuration"];
    const { action, details } = changeOf(parsed(found), parsed(found, { labels: { a: "b" } }));
    expect(action).toBe("replace");
    expect(details).toContainEqual(expect.stringMatching(/^to edit it in place, /));
  });

  it("is told an IPv6 cluster's range, and the pod limit that its prefixes allow", () => {
    const moved = parsed(OWN_AMI, { ...MOVE, update: { waitForReady: true } }, { network: { ipFamily: "ipv6" } });
    expect(errorsOf(moved)).toEqual([]);
    const text = JSON.stringify(attributesOf(moved, "aws_launch_template").userData);
    for (const words of ["--ip-family ipv6 --service-ipv6-cidr", "--max-pods=110", "keelson-ready.service"])
      expect(text).toContain(words);
  });
});

describe("what an al2 pool cannot have", () => {
  const kubelet = (settings) => ({ kubelet: settings });
  const byName = nodePool({ family: "al2" }, { amiFamily: "AL2", amiSelectorTerms: [{ name: "ours-*" }] });

  it.each([
    ["image-unavailable", "image.family", "may not be EKS's AL2", OWN_AMI, { image: { id: null } }],
    ["image-unavailable", "image.family", "may not be EKS's AL2", managed("CUSTOM", { family: "al2" }), MOVE],
    ["image-unavailable", "image.family", "may not be EKS's AL2", byName, MOVE],
    ["image-unavailable", "image.family", "November 2025", ADOPTED_POOLS.AL2023, { image: { family: "al2" } }],
    ["instance-store-image", "instanceStore", "not on AL2", AL2, { instanceStore: "raid0" }],
    ["unsupported-kubelet", "kubelet.flags[0]", "unchanged", AL2, kubelet({ flags: ["--root-dir=/a%b"] })],
    ["unsupported-kubelet", "kubelet.flags[0]", "unchanged", OWN_AMI, kubelet({ flags: ["--root-dir=/a'b"] })],
    ["unsupported-kubelet", "kubelet.config.resolvConf", "Ubuntu", OWN_AMI, kubelet({ config: { resolvConf: "/a" } })],
    [
      "unsupported-kubelet",
      "kubelet.kubeReserved",
      "1.30",
      OWN_AMI,
      { version: "1.29", ...kubelet({ maxPods: 20, kubeReserved: { cpu: "1" } }) },
    ],
  ])("is the error %s at %s: %s", (code, path, words, found, edit) => {
    expect(errorsOf(parsed(found, edit))).toMatchObject([
      { code, path: `${found.section}.old.${path}`, message: expect.stringContaining(words) },
    ]);
    expectFixToWork(specOfAdopted(found, edit), code);
  });

  it("includes reserved CPUs beside the cgroups that bootstrap.sh reserves, which it leaves out for the flag", () => {
    const config = { reservedSystemCPUs: "0" };
    const codesOf = (found, settings) => parsed(found, kubelet(settings)).findings.map(({ code }) => code);
    expect(codesOf(AL2, { config })).toContain("invalid-kubelet");
    expectFixToWork(specOfAdopted(AL2, kubelet({ config })), "invalid-kubelet");
    expect(codesOf(OWN_AMI, { config })).toContain("doubtful-kubelet");
    const flags = ["--reserved-cpus=0"];
    expect(codesOf(AL2, { flags })).not.toContain("invalid-kubelet");
    const enforced = { enforceNodeAllocatable: ["pods", "kube-reserved"] };
    expect(codesOf(AL2, { config: enforced })).not.toContain("invalid-kubelet");
    expect(codesOf(AL2, { config: enforced, flags })).toContain("invalid-kubelet");
  });

  it("does not include a pin that a held pool has had since before an upgrade", () => {
    const stale = nodePool({ family: "al2", version: "v20240807" }, { amiSelectorTerms: [{ alias: "al2@v20240807" }] });
    expect(errorsOf(parsed(stale))).toEqual([]);
    expect(errorsOf(parsed(stale, MOVE))).toMatchObject([{ path: "nodePools.old.image.version" }]);
  });

  it("says to restore the entry of a successor that has lost it", () => {
    const [{ code, fix }] = errorsOf(parsed(AL2, MOVE, { adopted: { nodeGroups: null } }));
    expect(code).toBe("image-unavailable");
    expect(fix).toContain("restore its entry");
  });
});

describe("the successor of a Karpenter pool of the family AL2", () => {
  it("keeps its alias, and has the instance store and its scripts in the form that Karpenter merges", () => {
    const edit = { instanceStore: "raid0", userData: { before: "echo hello" } };
    expect(classOf(parsed(ADOPTED_POOLS["NodePool on AL2"], edit))).toMatchObject({
      amiSelectorTerms: [{ alias: "al2@v20251103" }],
      instanceStorePolicy: "RAID0",
      userData: expect.stringMatching(/^MIME-Version: (?!.*NodeConfig).*echo hello/s),
    });
  });

  it.each([
    [[{ deviceName: "/dev/sda1" }], { deviceName: "/dev/sda1", rootVolume: true }],
    [[{ deviceName: "/dev/xvda" }], { deviceName: "/dev/xvda" }],
    [undefined, { deviceName: "/dev/xvda" }],
  ])("keeps its own AMI, with the root device of a class that had %j", (blockDeviceMappings, volume) => {
    const found = ADOPTED_POOLS["NodePool with bootstrap.sh"];
    const nodeClass = { ...found.nodeClass, ...(blockDeviceMappings && { blockDeviceMappings }) };
    const moved = parsed({ ...found, nodeClass }, MOVE);
    expect(moved.findings.some(({ code }) => code === "doubtful-root-device")).toBe(!blockDeviceMappings);
    expect(classOf(moved)).toMatchObject({
      amiFamily: "AL2",
      amiSelectorTerms: [{ id: AMI }],
      blockDeviceMappings: [volume],
    });
  });
});

describe("the warning that AL2 gets no patches", () => {
  const warningOf = (...args) => parsed(...args).findings.find(({ code }) => code === unpatchedImage.code);

  it.each([
    ["a held group", AL2, {}, "old runs AL2"],
    ["its successor", AL2, MOVE, "old runs AL2"],
    ["a Karpenter pool", ADOPTED_POOLS["NodePool on AL2"], {}, "old runs AL2"],
    ["an AMI that may be Ubuntu", OWN_AMI, {}, "old may run AL2"],
  ])("is given for %s", (_, found, edit, words) => {
    expect(warningOf(found, edit).message).toContain(words);
    expectFixToWork(specOfAdopted(found, edit), unpatchedImage.code);
  });

  it("is silenced for one group, which stays held", () => {
    const silenced = { silence: [unpatchedImage.code] };
    expect(warningOf(OWN_AMI, silenced)).toBeUndefined();
    expect(changeOf(parsed(OWN_AMI), parsed(OWN_AMI, silenced))).toBeUndefined();
  });
});
