import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { deployerPolicies } from "@keelson/core/internal";
import { afterAll, beforeAll, expect, it } from "vitest";
import { runCli } from "../../packages/cli/src/testing/run-cli.ts";
import { HELD_TYPES } from "../../packages/core/src/spec/schema/adopted.ts";
import { HOME } from "../adopt/old-cluster.ts";
import { smallCluster } from "../adopt/small-cluster.ts";
import { refusals } from "../deploy/authorization.ts";
import { writesDuring } from "../deploy/writes.ts";
import { synthesize } from "../lab/aws/configuration.ts";
import { type AwsLab, startAws } from "../lab/aws/index.ts";
import { withoutHeldGuard } from "../promises/held-guard.ts";
import { createOneOfEach } from "./one-of-each.ts";

// One adopted cluster's life, in order. Each test begins where the last one ended.

const ROLE = "old-system";
const [CNI, REGISTRY] = ["AmazonEKS_CNI_Policy", "AmazonEC2ContainerRegistryReadOnly"].map(
  (name) => `arn:aws:iam::aws:policy/${name}`,
);

let aws: AwsLab;
let workspace: ReturnType<AwsLab["workspace"]>;
let others: Awaited<ReturnType<typeof createOneOfEach>>;
let spec: Awaited<ReturnType<Awaited<ReturnType<typeof smallCluster>>["adopt"]>>;

const iam = (action, PolicyArn) => aws.in(HOME)("iam", action, { RoleName: ROLE, PolicyArn });
const newImage = async (Name) => (await aws.in(HOME)("ec2", "RegisterImage", { Name })).ImageId;
const stack = () => synthesize(spec, aws.folder).configuration;
const apply = (configuration = stack()) => workspace.apply(configuration, "-refresh=true");
const failureOf = (run) => run.then(String, ({ message }) => message.replace(/\s+/g, " "));
const errorsOf = ({ findings }) => findings.filter(({ severity }) => severity === "error");

async function livePlan(...flags) {
  writeFileSync(join(aws.folder, "keelson.yaml"), JSON.stringify(spec));
  const args = ["plan", "--live", "--state", join(workspace.folder, "terraform.tfstate"), "-o", "json", ...flags];
  const env = { ...aws.env, KUBECONFIG: join(aws.folder, "no-kubeconfig") };
  const { stdout, stderr } = await runCli(args, { cwd: aws.folder, env });
  expect(stdout, stderr).not.toBe("");
  return JSON.parse(stdout);
}

function follow(fix: string): void {
  const [, id, path] = /^Remove (\S+) from (\S+)\.(?: |$)/.exec(fix);
  const list = path.split(".").reduce((parent, key) => parent[key], spec);
  expect(list).toContain(id);
  list.splice(list.indexOf(id), 1);
}

/** The stack as a release wrote it that had no guards. */
function unguarded() {
  const configuration = stack();
  for (const [type, blocks] of Object.entries(configuration.resource))
    for (const name of Object.keys(blocks)) blocks[name] = withoutHeldGuard(`${type}.${name}`, blocks[name]);
  for (const { to, id } of configuration.import) {
    const [type, name] = to.split(".");
    if (type === "aws_iam_role_policy_attachment") configuration.resource[type][name].role = id.split("/")[0];
  }
  return configuration;
}

beforeAll(async () => {
  aws = await startAws();
  aws.signIn(HOME.account);
  const { adopt, addGroup, subnets } = await smallCluster(aws, "old", "1.34");
  for (const arn of [CNI, REGISTRY]) await iam("AttachRolePolicy", arn);
  const LaunchTemplateData = { ImageId: await newImage("first"), InstanceType: "m7i.large" };
  const made = await aws.in(HOME)("ec2", "CreateLaunchTemplate", { LaunchTemplateName: "own", LaunchTemplateData });
  await addGroup("own", { launchTemplate: { id: made.LaunchTemplate.LaunchTemplateId, version: "1" } });
  spec = await adopt();
  others = await createOneOfEach(aws.in(HOME), "old", subnets[0]);
  const { holds } = spec.adopted.nodeGroups.system;
  for (const type of HELD_TYPES) holds[type] = [...(holds[type] ?? []), others.ids[type]];
  workspace = aws.workspace();
});
afterAll(() => aws?.stop());

it("imports one of each held type with its guard, and adds the guards to an older state with no change", async () => {
  const imports = await workspace.plan(stack());
  expect(imports.filter(({ name }) => name.includes("_adopted_"))).toEqual([]);
  await apply(unguarded());
  expect(await workspace.plan(stack(), { refresh: true })).toEqual([]);

  const first = aws.calls.length;
  const plan = await livePlan();
  expect(plan).toMatchObject({ blocked: false, changes: [], drift: [] });
  const { cluster } = synthesize(spec, aws.folder);
  const statements = deployerPolicies([cluster]).flatMap(({ Statement }) => Statement);
  expect(refusals(statements, aws.calls.slice(first), { ...cluster, deployed: workspace.resources() })).toEqual([]);
});

it("adds the guard to an edited launch template with no change, and writes no placeholder in its next version", async () => {
  spec.nodeGroups.own.image.id = await newImage("second");
  await apply(unguarded());
  expect(await workspace.plan(stack(), { refresh: true })).toEqual([]);
  spec.nodeGroups.own.image.id = await newImage("third");
  const writes = await writesDuring(aws, apply);
  expect(writes.map(({ action }) => action)).toContain("CreateLaunchTemplateVersion");
  expect(JSON.stringify(writes)).not.toContain("(held)");
});

it("does not attach a policy again that someone has detached", async () => {
  await iam("DetachRolePolicy", CNI);
  const refusal = `If ${ROLE}/${CNI} is gone, remove it from holds.aws_iam_role_policy_attachment`;
  expect(await writesDuring(aws, async () => expect(await failureOf(apply())).toContain(refusal))).toEqual([]);
});

it("names the id after it has left the state too", async () => {
  await workspace.apply(unguarded(), "-refresh=true", "-refresh-only");
  expect(await failureOf(apply())).toContain("Cannot import non-existent remote object");
  const [finding, ...more] = errorsOf(await livePlan());
  expect([finding.code, more]).toEqual(["held-gone", []]);
  follow(finding.fix);
  expect(await livePlan()).toMatchObject({ blocked: false, impact: "none", drift: [] });
  expect(await writesDuring(aws, apply)).toEqual([]);
});

it("makes nothing of any type again, and names each id until it has left `holds`", async () => {
  await others.remove();
  const ids = Object.entries(others.ids);
  // Terraform does not plan what depends on a resource that it has refused.
  const apart = stack();
  for (const block of Object.values(apart.resource).flatMap(Object.values)) block.depends_on = undefined;
  const printed = await failureOf(workspace.plan(apart, { refresh: true }));
  const isRefused = ([type, id]) => printed.includes(`If ${id} is gone, remove it from holds.${type} `);
  expect(ids.filter((each) => !isRefused(each))).toEqual([]);

  const blocked = await livePlan();
  expect(blocked).toMatchObject({ blocked: true, changes: [] });
  expect(errorsOf(blocked).map(({ code }) => code)).toEqual(ids.map(() => "held-gone"));
  for (const { fix } of errorsOf(blocked)) follow(fix);

  expect(await livePlan()).toMatchObject({ blocked: false, impact: "none", drift: [] });
  expect(await writesDuring(aws, apply)).toEqual([]);
  expect(await livePlan()).toMatchObject({ blocked: false, changes: [], drift: [] });
});

it("detaches a policy whose id leaves `holds` while it is attached, with consent", async () => {
  follow(`Remove ${ROLE}/${REGISTRY} from adopted.nodeGroups.system.holds.aws_iam_role_policy_attachment.`);
  expect(errorsOf(await livePlan()).map(({ code }) => code)).toEqual(["destructive-change"]);
  expect(await livePlan("--allow-destroy", "nodeGroup/system")).toMatchObject({ blocked: false });
  expect(await writesDuring(aws, apply)).toMatchObject([
    { action: "DetachRolePolicy", params: { RoleName: ROLE, PolicyArn: REGISTRY } },
  ]);
});

it("can be destroyed while something that it holds is gone", async () => {
  await iam("DetachRolePolicy", "arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy");
  await workspace.destroy();
  expect(workspace.resources()).toEqual([]);
});
