import { afterAll, beforeAll, expect, it } from "vitest";
import { HOME } from "../adopt/old-cluster.ts";
import { writesDuring } from "../deploy/writes.ts";
import { adoptRunningCluster } from "./adopted-world.ts";
import { World } from "./world.ts";

const DEPLOY = ["deploy", "--yes"];
const PolicyArn = "arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy";

let world: World;

const release = (group) =>
  world.edit({ adopted: { nodeGroups: { [group]: { holds: { aws_iam_role_policy_attachment: null } } } } });

beforeAll(async () => {
  world = await World.start();
  const { adoption } = await adoptRunningCluster(world);
  for (const command of adoption.steps.flatMap(({ commands }) => commands)) await world.shell(command);
}, 300_000);
afterAll(() => world?.stop());

it("stops a deploy at a policy that was detached in AWS, and needs no consent once its id is removed", async () => {
  await world.aws.in(HOME)("iam", "DetachRolePolicy", { RoleName: "old-web", PolicyArn });
  const writes = await writesDuring(world.aws, async () => {
    const { status, printed } = await world.start(DEPLOY).ended;
    expect(status).toBe(1);
    expect(printed.replace(/\s+/g, " ")).toContain(
      `Remove old-web/${PolicyArn} from adopted.nodeGroups.web.holds.aws_iam_role_policy_attachment.`,
    );
    release("web");
    await world.keelson([...DEPLOY, "--allow", "none"]);
    expect(await world.keelson(DEPLOY)).toContain("demo is up to date");
  });
  expect(writes).toEqual([]);
});

it("detaches a policy whose id is removed first, and does nothing else", async () => {
  release("batch");
  const consent = ["--allow-destroy", "nodeGroup/batch", "--allow", "destructive"];
  expect(await writesDuring(world.aws, () => world.keelson([...DEPLOY, ...consent]))).toMatchObject([
    { action: "DetachRolePolicy", params: { RoleName: "old-batch", PolicyArn } },
  ]);
});
