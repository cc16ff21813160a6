import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { plan } from "@keelson/core";
import { desiredAws } from "@keelson/core/internal";
import { loadCluster, loadMerged } from "@keelson/core/node";
import { describe, expect, it } from "vitest";
import {
  ARN,
  addon,
  eksCluster,
  nodeGroup,
  role,
  SMALL,
  SUBNETS,
  shownState,
  stateFile,
} from "../adopt/testing/state.ts";
import { folderWith, runCli } from "../testing/run-cli.ts";

const CLUSTER = "module.eks.aws_eks_cluster.this[0]";
const GROUP = 'module.eks.module.group["web"].aws_eks_node_group.this[0]';

async function adopt(edits = {}, flags = [], { write = stateFile, files = {} } = {}) {
  const cwd = folderWith({ "state.json": write({ ...SMALL, ...edits }), ...files });
  const result = await runCli(["adopt", "--state", "state.json", "--out", "out", "-o", "json", ...flags], { cwd });
  const read = (file) => readFileSync(join(cwd, "out", file), "utf8");
  if (result.status !== 0) return { ...result, cwd };
  const printed = JSON.parse(result.stdout);
  const fateOf = (address) => printed.resources.find(({ resource }) => resource === address);
  const { cluster, merged: spec } = loadMerged(join(cwd, "out"));
  return { ...result, ...printed, cwd, read, fateOf, cluster, spec };
}

const created = (cluster) =>
  desiredAws(cluster)
    .resources.filter(({ type, lifecycle }) => type.startsWith("aws_") && !lifecycle.importId)
    .map(({ address }) => address);

describe("keelson adopt --state", () => {
  it("writes a short spec that creates nothing, and the same one from either form of a state", async () => {
    const [{ spec, cluster, read }, shown] = [await adopt(), await adopt({}, [], { write: shownState })];
    expect(spec.nodeGroups).toEqual({
      web: {
        instanceTypes: ["m7i.large"],
        image: { version: "v20260801" },
        size: { min: 2, max: 2 },
        disk: { size: "20Gi" },
        metadataHopLimit: 2,
      },
    });
    expect(spec.addons).toEqual({
      coredns: { external: true },
      "kube-proxy": { external: true },
      "vpc-cni": { external: true },
    });
    expect(created(cluster)).toEqual([]);
    expect(shown.read("keelson.yaml")).toBe(read("keelson.yaml"));
    expect(shown.read("report.txt")).toBe(read("report.txt"));
  });

  it("gives every resource a fate, and a look-up none", async () => {
    const more = {
      "aws_s3_bucket.logs": { id: "prod" },
      "aws_eks_capability.argo": { id: "argo", cluster_name: "prod" },
      "helm_release.dns": { id: "dns" },
      "data.aws_region.here": { id: "eu-west-1" },
    };
    const { resources, fateOf, read } = await adopt(more);
    expect(resources).toHaveLength(Object.keys(SMALL).length + 3);
    expect(fateOf(GROUP).fate).toBe("taken over");
    expect(fateOf("aws_eks_capability.argo").fate).toBe("not understood");
    for (const address of ["aws_s3_bucket.logs", "helm_release.dns", "aws_subnet.a"])
      expect(fateOf(address).fate).toBe("left with its owner");
    for (const { resource } of resources) expect(read("report.txt")).toContain(resource);
    expect(read("hand-over/still-needed.txt")).toBe(
      "aws_subnet.a\naws_subnet.b\naws_eks_capability.argo\nhelm_release.dns\n",
    );
  });

  it.each([stateFile, shownState])("lets no secret out, with %o", async (write) => {
    const edits = {
      [CLUSTER]: [
        eksCluster("prod", { tags: { a: "b", key: "SECRET" }, tags_all: { a: "b", key: "SECRET" } }),
        [["tags", "key"]],
      ],
      [GROUP]: nodeGroup("web", { launch_template: [{ id: "lt-0000000a", version: "3" }] }),
      "aws_launch_template.web": { id: "lt-0000000a", user_data: btoa("login SECRET") },
      "aws_eks_addon.marked": [
        addon("coredns", { configuration_values: '{"corefile":"SECRET"}' }),
        [["configuration_values"]],
      ],
      "aws_eks_addon.named": addon("vpc-cni", { configuration_values: '{"env":{"PROXY":"https://me:hidden@proxy"}}' }),
      "aws_eks_addon.unknown": addon("acme_agent", { configuration_values: '{"k":"hidden"}' }),
      "random_string.a": { id: "SECRET" },
    };
    const { cwd, stdout, stderr, spec, notes } = await adopt(edits, [], { write });
    const files = readdirSync(join(cwd, "out"), { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    );
    const all = [stdout, stderr, ...files.map((file) => readFileSync(join(file.parentPath, file.name), "utf8"))].join();
    expect(all).not.toMatch(new RegExp(`SECRET|hidden|${btoa("login SECRET")}`));
    expect(spec.tags).toEqual({ a: "b" });
    expect(Object.values(spec.adopted.addons).map(({ withheld }) => withheld)).toEqual([true, true, true]);
    expect(notes.join()).toContain("Pool web keeps its user data");
  });

  it("writes no file with a sensitive setting, until it is told that it is no secret", async () => {
    const edits = { [GROUP]: [nodeGroup("web", { labels: { a: "b" } }), [["labels", "a"]]] };
    const { status, stderr, cwd } = await adopt(edits);
    expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining("--allow-sensitive") });
    expect(readdirSync(cwd)).toEqual(["state.json"]);
    expect((await adopt(edits, ["--allow-sensitive"])).spec.nodeGroups.web.labels).toEqual({ a: "b" });
  });

  it("leaves a role that something else uses with its owner, and forgets only the instance that it takes", async () => {
    const edits = {
      "module.eks.aws_iam_role.this[0]": undefined,
      'module.eks.module.group["web"].aws_iam_role.this[0]': undefined,
      'aws_iam_role.all["cluster"]': role("prod-cluster"),
      'aws_iam_role.all["nodes"]': role("nodes"),
      "aws_iam_instance_profile.bastion": { id: "bastion", name: "bastion", role: "nodes" },
      "aws_instance.bastion": { id: "i-1", iam_instance_profile: "bastion" },
    };
    const { spec, fateOf, read, steps } = await adopt(edits);
    expect(fateOf('aws_iam_role.all["nodes"]').fate).toBe("left with its owner");
    expect(spec.adopted.nodeGroups.web.holds).toBeUndefined();
    expect(read("hand-over/removed.tf").match(/from = .*/g)).toEqual(["from = module.eks"]);
    expect(steps.find(({ action }) => action === "let-go").commands[0]).toBe(
      `terraform state rm 'aws_iam_role.all["cluster"]'`,
    );
  });

  it("forgets only the parts of a module that also has the user's own things", async () => {
    const { read } = await adopt({ "module.eks.aws_db_instance.main": { id: "db" } });
    expect(read("hand-over/removed.tf").match(/(?<=from = ).*/g)).toEqual([
      "module.eks.aws_eks_cluster.this",
      "module.eks.aws_iam_role.this",
      "module.eks.module.group",
    ]);
  });

  it("takes one of several clusters, and never forgets the module of another", async () => {
    const moved = Object.entries(SMALL).map(([address, values]) => [
      address.replace("module.eks", 'module.eks["prod"]'),
      values,
    ]);
    const none = Object.keys(SMALL).map((address) => [address, undefined]);
    const edits = {
      ...Object.fromEntries([...none, ...moved]),
      'module.eks["dev"].aws_eks_cluster.this[0]': eksCluster("dev"),
    };
    const { cwd, steps } = await adopt(edits, ["--cluster", "prod"]);
    expect(existsSync(join(cwd, "out/hand-over/removed.tf"))).toBe(false);
    expect(steps.find(({ action }) => action === "let-go").commands[0]).toBe(`terraform state rm 'module.eks["prod"]'`);
  });

  it("writes import blocks for a module in the present root", async () => {
    const { read } = await adopt({}, ["--module", "keelson"]);
    expect(read("hand-over/import.tf")).toContain(
      'to = module.keelson.aws_eks_node_group.prod_node_web\n  id = "prod:web"',
    );
    expect((await adopt({}, ["--module", "eks"])).stderr).toContain("has a module named eks already");
  });

  it.each([
    ["5", {}, "terraform -chdir=ROOT init -upgrade", "keep a copy of .terraform.lock.hcl"],
    ["6", { region: "eu-west-1" }, "terraform -chdir=ROOT init", "if the root locks an older one, add -upgrade"],
  ])("says how a root on AWS provider %s gets the one that the module needs", async (_, written, init, advice) => {
    const { steps } = await adopt({ [CLUSTER]: eksCluster("prod", written) }, ["--module", "keelson"]);
    const { summary, commands } = steps.find(({ action }) => action === "check");
    expect(commands).toEqual(["keelson synth --module ROOT/keelson", init, "terraform -chdir=ROOT plan"]);
    expect(summary).toContain("needs AWS provider 6.25 or later");
    expect(summary).toContain(advice);
  });

  it("takes the zones of subnets that are in another state from --subnet", async () => {
    const flags = ["--subnet", `${SUBNETS[0]}=eu-west-1a`, "--subnet", `${SUBNETS[1]}=eu-west-1b,public`];
    const { spec } = await adopt({ "aws_subnet.a": undefined, "aws_subnet.b": undefined }, flags);
    expect(spec.network.subnets).toEqual({
      [SUBNETS[0]]: { zone: "eu-west-1a" },
      [SUBNETS[1]]: { zone: "eu-west-1b", public: true },
    });
  });

  it("takes an IPv6 cluster, and one with no route to the internet", async () => {
    const ipv6 = await adopt({ [CLUSTER]: eksCluster("prod", { kubernetes_network_config: [{ ip_family: "ipv6" }] }) });
    expect(ipv6.spec.network.ipFamily).toBe("ipv6");
    const routes = SUBNETS.map((subnet_id, index) => [
      `aws_route_table_association.a[${index}]`,
      { id: `a${index}`, subnet_id, route_table_id: "rtb-1" },
    ]);
    const closed = await adopt({ ...Object.fromEntries(routes), "aws_route_table.a": { id: "rtb-1", route: [] } });
    expect(closed.spec.network.internet).toBe(false);
    expect([ipv6, closed].flatMap(({ cluster }) => created(cluster))).toEqual([]);
  });

  it("holds groups that Keelson would not make: AL2, behind the cluster, and with a label that it refuses", async () => {
    const old = {
      ami_type: "AL2_x86_64",
      version: "1.32",
      release_version: "1.32.3-20250501",
      labels: { "node-role.kubernetes.io/web": "true" },
    };
    const { spec, cluster } = await adopt({ [GROUP]: nodeGroup("web", old) });
    expect(spec.nodeGroups.web).toMatchObject({ version: "1.32", image: { family: "al2" }, labels: old.labels });
    expect(created(cluster)).toEqual([]);
  });

  it.each([
    ["no cluster", { [CLUSTER]: undefined }, "has no aws_eks_cluster. Give the state"],
    [
      "only a look-up of one",
      { [CLUSTER]: undefined, "data.aws_eks_cluster.a": eksCluster() },
      "has no aws_eks_cluster",
    ],
    [
      "several",
      { "aws_eks_cluster.dev": eksCluster("dev") },
      "has 2 clusters: prod in eu-west-1, dev in eu-west-1. Choose one with --cluster",
    ],
    ["Outposts", { [CLUSTER]: eksCluster("prod", { outpost_config: [{}] }) }, "on an Outpost"],
    [
      "hybrid nodes",
      { [CLUSTER]: eksCluster("prod", { remote_network_config: [{ remote_node_networks: [{}] }] }) },
      "hybrid nodes",
    ],
    [
      "aws-auth alone",
      { [CLUSTER]: eksCluster("prod", { access_config: [{ authentication_mode: "CONFIG_MAP" }] }) },
      "authenticationMode=API_AND_CONFIG_MAP",
    ],
    ["subnets of unknown zones", { "aws_subnet.b": undefined }, `--subnet ${SUBNETS[1]}=eu-west-1a`],
    [
      "a group that Keelson made",
      { [GROUP]: nodeGroup("web", { labels: { "keelson.dev/pool": "web" } }) },
      "name it with --spec",
    ],
  ])("refuses a state with %s, and touches no file", async (_, edits, words) => {
    const { status, stderr, cwd } = await adopt(edits);
    expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining(words) });
    expect(readdirSync(cwd)).toEqual(["state.json"]);
  });

  it.each([
    ["", "is empty"],
    ['{"version":4,"resources":[{"password":"SECRET"', "is not JSON"],
    ["[]", "is not a Terraform state"],
    ['{"format_version":"1.2","planned_values":{}}', "is a plan"],
    ['{"encrypted_data":"x"}', "is encrypted"],
    ['{"version":3,"backend":{}}', "only says where the state is kept"],
    ['{"version":4,"resources":[null,7,{"instances":[null,{"attributes":3}]}]}', "has no aws_eks_cluster"],
  ])("says what is wrong with the file %j, without quoting it", async (text, words) => {
    const { status, stderr } = await adopt({}, [], { write: () => text });
    expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining(words) });
    expect(stderr).not.toContain("SECRET");
  });

  it("reads a state that PowerShell wrote", async () => {
    const { status } = await adopt({}, [], {
      write: (resources) => Buffer.from(`\ufeff${stateFile(resources)}`, "utf16le"),
    });
    expect(status).toBe(0);
  });

  it("can be run again, but never over the user's edits", async () => {
    const { cwd, read } = await adopt();
    const again = () => runCli(["adopt", "--state", "state.json", "--out", "out"], { cwd });
    expect((await again()).stdout).toContain("terraform state pull");
    const edited = `${read("keelson.yaml")}# mine\n`;
    writeFileSync(join(cwd, "out/keelson.yaml"), edited);
    expect(await again()).toMatchObject({ status: 2, stderr: expect.stringContaining("has your own edits") });
    expect(read("keelson.yaml")).toBe(edited);
  });

  it("adopts a cluster that is existing: true, and changes nothing that Keelson had added to it", async () => {
    const attached = {
      ...{
        apiVersion: "keelson.dev/v1alpha1",
        kind: "Cluster",
        name: "prod",
        account: "111122223333",
        region: "eu-west-1",
        version: "1.35",
      },
      network: { vpcId: "vpc-0a1b2c3d", subnets: { [SUBNETS[0]]: { zone: "eu-west-1a" } } },
      controlPlane: { existing: true },
      system: { pool: "old" },
      nodeGroups: {
        old: { external: true, labels: { role: "web" } },
        ours: { managed: false, instanceTypes: ["m7i.large"], size: { min: 1, max: 1 } },
      },
      serviceAccounts: { "shop/api": { mode: "irsa", policyArns: [`${ARN}:policy/api`] } },
    };
    const files = { "keelson.yaml": JSON.stringify(attached) };
    const ipv6 = { [CLUSTER]: eksCluster("prod", { kubernetes_network_config: [{ ip_family: "ipv6" }] }) };
    expect((await adopt(ipv6, ["--spec", "."], { files })).stderr).toContain("the spec's network.ipFamily is ipv4");
    const { cwd, cluster, spec } = await adopt(
      { [GROUP]: nodeGroup("web", { labels: { role: "web" } }) },
      ["--spec", "."],
      { files },
    );
    expect(spec.adopted.nodeGroups.old.name).toBe("web");
    const { changes, findings } = plan(loadCluster(cwd), cluster);
    expect([
      ...findings,
      ...changes.flatMap(({ impact, reason, widensAccess }) => (impact !== "none" || widensAccess ? reason : [])),
    ]).toEqual([]);
    expect(changes.flatMap(({ resources }) => resources)).toEqual([]);
    expect(changes.find(({ name }) => name === "old").reason).toContain("Keelson takes it over as it is");
  });
});
