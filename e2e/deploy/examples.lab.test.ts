import { cpSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { runProgram } from "../lab/aws/index.ts";
import { programs, repositoryRoot } from "../lab/programs.ts";
import { expectSettled, labFor } from "./life-cycle.ts";

const examples = join(repositoryRoot, "examples");
const throughCdktf = ["managed", "fargate", "multi-tenant"];

/** A copy of the example, in which `npx keelson` is this checkout's build. */
function projectFrom(name: string, parent: string): string {
  const project = join(parent, name);
  cpSync(join(examples, name), project, { recursive: true });
  mkdirSync(join(project, "node_modules", ".bin"), { recursive: true });
  symlinkSync(programs.keelson, join(project, "node_modules", ".bin", "keelson"));
  return project;
}

describe("the examples", () => {
  it.concurrent.for(throughCdktf)("cdktf deploys %s, finds nothing more to do, and destroys it", async (name, test) => {
    const aws = await labFor(test);
    const project = projectFrom(name, aws.folder);
    const cluster = await aws.prepare(project);
    const env = { ...aws.envFor(cluster), npm_config_offline: "true", npm_config_update_notifier: "false" };
    const cdktf = (...args: string[]) =>
      runProgram(process.execPath, [programs.cdktf, ...args, "--auto-approve", "--skip-provider-lock"], project, env);
    const inStack = (program: string, ...args: string[]) =>
      runProgram(program, args, join(project, "cdktf.out", "stacks", cluster.name), env);
    const before = await aws.inventory(cluster);

    const outputs = join(project, "outputs.json");
    expect(await cdktf("deploy", "--outputs-file", outputs)).toContain("Apply complete!");
    const kubeconfig = await runProgram(
      process.execPath,
      [programs.keelson, "kubeconfig", "--outputs", outputs],
      project,
      env,
    );
    expect(kubeconfig).toMatch(/server: https:/);
    expect(await aws.inventory(cluster)).toContain(
      `arn:aws:eks:${cluster.region}:${cluster.account}:cluster/${cluster.name}`,
    );
    expect(aws.degraded).toEqual([]);
    expect(await inStack(programs.terraform, "plan", "-detailed-exitcode")).toContain("No changes.");
    expect(await inStack(programs.tofu, "validate")).toContain("The configuration is valid");
    // cdktf takes seconds to start, and only passes a destroy on to Terraform.
    const destroyed =
      name === throughCdktf[0]
        ? await cdktf("destroy", "--skip-synth")
        : await inStack(programs.terraform, "destroy", "-auto-approve");
    expect(destroyed).toContain("Destroy complete!");
    expect(await aws.inventory(cluster)).toEqual(before);
  });

  it.concurrent("every other example deploys and settles", async (test) => {
    const aws = await labFor(test);
    const others = readdirSync(examples, { recursive: true, encoding: "utf8" })
      .filter((path) => basename(path) === "keelson.yaml")
      .map(dirname)
      .filter((folder) => !throughCdktf.includes(folder))
      // auto-mode.lab.test.ts takes this one through its whole life.
      .filter((folder) => folder !== "set-ups/auto");
    expect(others).toEqual(expect.arrayContaining(["karpenter", "self-managed", "environments/prod"]));
    for (const folder of others) await expectSettled(aws, await aws.deploy(join(examples, folder)));
  });
});
