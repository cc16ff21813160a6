import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";
import type { AwsLab } from "../lab/aws/index.ts";
import { commandsOf, HOME, type OldCluster, rootIn } from "./old-cluster.ts";

/** HCL of our own in the shape of terraform-aws-eks, in a root that also has the VPC. */
export async function madeByModule(aws: AwsLab): Promise<OldCluster> {
  const { cwd, terraform, shell } = rootIn(aws);
  cpSync(fileURLToPath(new URL("module-shape", import.meta.url)), cwd, { recursive: true });
  const { ImageId } = await aws.in(HOME)<{ ImageId: string }>("ec2", "RegisterImage", { Name: "orchard" });
  writeFileSync(join(cwd, "ami.auto.tfvars"), `ami = "${ImageId}"\n`);
  await terraform("get");
  await terraform("apply");
  return {
    name: "orchard",
    source: ["--state", join(cwd, "terraform.tfstate")],
    env: {},
    karpenterNodeRole: "orchard-karpenter-node",
    group: { name: "web", labels: { role: "web" }, role: "web-eks-node-group-" },
    async letGo(adoption) {
      expect(adoption.steps.find(({ action }) => action === "let-go")?.summary).toContain(
        "module.platform, module.scaling",
      );
      rmSync(join(cwd, "cluster.tf"));
      cpSync(join(adoption.folder, "hand-over/removed.tf"), join(cwd, "removed.tf"));
      // The lab's provider is attached, so nothing is installed.
      for (const command of commandsOf(adoption, "let-go").filter((each) => each !== "terraform init"))
        await shell(command);
    },
    async destroyOld(adoption) {
      for (const command of commandsOf(adoption, "retire"))
        await shell(`cd ${adoption.folder} && ${command.replace("ROOT", cwd)}`);
      await terraform("destroy", "-auto-approve");
      return ["orchard-orders"];
    },
  };
}
