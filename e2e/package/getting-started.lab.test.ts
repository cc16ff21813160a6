import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { load } from "js-yaml";
import { expect, it, onTestFinished } from "vitest";
import { startArgoCd, startHosting } from "../lab/argocd/index.ts";
import { startAws } from "../lab/aws/index.ts";
import { FEW_TYPES, startKarpenter } from "../lab/karpenter/index.ts";
import { nodesOf, readInfrastructure, startKubernetes } from "../lab/kubernetes/index.ts";
import { programs } from "../lab/programs.ts";
import { argsOf, blocksOf, lineOf } from "../manual/pages.ts";
import { contentsOf, gitUrlOfWorkTree } from "./project.ts";
import { npmInstall, pack, run, shellWith } from "./run.ts";

const NODES = [process.execPath, programs.node24];

/** The page as far as `init`. The first copy of Keelson is gone by then, as on a colleague's machine. */
async function init(node, source, home, clusters) {
  const tools = join(home, "keelson");
  mkdirSync(tools, { recursive: true });
  const [, ...install] = argsOf("getting-started", "npm install --prefix");
  const words = install.map((word) => (word.startsWith("git+") ? source : word.replace(/^~/, home)));
  await npmInstall(tools, words, shellWith(node));
  const args = argsOf("getting-started", "keelson init demo --template");
  await run(clusters, join(tools, "node_modules/.bin/keelson"), args, shellWith(node));
  rmSync(tools, { recursive: true });
  const [, folder] = /^cd (\S+) && npm install$/.exec(lineOf("getting-started", "cd "));
  return join(clusters, folder);
}

/** The rest of what the user's own Node runs, in an empty account. `written` is all that it hands to the cluster. */
async function deploy(node, project, spec) {
  await npmInstall(project, [], shellWith(node));
  writeFileSync(join(project, "keelson.yaml"), spec);
  const aws = await startAws();
  onTestFinished(() => aws.stop());
  aws.offerOnly(FEW_TYPES);
  const cluster = await aws.prepare(project);
  const env = { ...aws.envFor(cluster), npm_config_offline: "true", npm_config_update_notifier: "false" };
  const shell = (command) => run(project, "sh", ["-c", command], shellWith(node, env));
  expect(await shell("node --version")).toBe(await run(project, node, ["--version"]));
  expect(JSON.parse(await shell(`${lineOf("getting-started", "keelson validate")} --output json`)).findings).toEqual(
    [],
  );
  expect(await shell(`${lineOf("getting-started", "cdktf deploy")} --auto-approve --skip-provider-lock`)).toContain(
    "Apply complete!",
  );
  await shell(lineOf("getting-started", "keelson render --part argocd-values"));
  // A local state's path is part of a stack.
  const read = (file) => [file, readFileSync(join(project, file), "utf8").replaceAll(project, ".")];
  const written = Object.fromEntries(["cdktf.out/stacks/demo/cdk.tf.json", "argocd-values.yaml"].map(read));
  written.apps = await shell("npx keelson render --part apps");
  return { aws, cluster, written };
}

it("takes a new user from an install to a tenant's pod on its own node", { timeout: 2_400_000 }, async () => {
  const scratch = mkdtempSync(join(tmpdir(), "keelson-start-"));
  onTestFinished(() => rmSync(scratch, { recursive: true, force: true }));
  const hosting = await startHosting(join(scratch, "clusters"));
  onTestFinished(() => hosting.stop());

  // A git URL and the packed package give the same project on either Node, so each Node goes on with one of them.
  const projects = [];
  for (const source of [await gitUrlOfWorkTree(scratch), await pack("cli", scratch)]) {
    for (const node of NODES) {
      const home = join(scratch, `home-${projects.length}`);
      const clone = projects.length === 0 ? hosting.repository.dir : join(home, "clusters");
      await run(scratch, "git", ["init", clone]);
      projects.push(await init(node, source, home, clone));
    }
  }
  const [project, ...others] = projects;
  const contents = await contentsOf(project, scratch);
  for (const other of others) expect(await contentsOf(other, scratch)).toEqual(contents);

  const spec = blocksOf("getting-started").find(({ language }) => language === "yaml").text;
  const local = `${spec.replace(/(?<=repoUrl: ).*/, hosting.repoUrl)}mirror: { charts: "${hosting.chartsUrl}" }\n`;
  const { aws, cluster, written } = await deploy(process.execPath, project, local);
  expect((await deploy(programs.node24, others.at(-1), local)).written).toEqual(written);
  expect(readFileSync(join(project, "package-lock.json"), "utf8")).not.toContain(scratch);
  await hosting.repository.commit();

  const lab = await startKubernetes();
  onTestFinished(() => lab.stop());
  lab.startKubelet();
  await lab.provision(readInfrastructure(JSON.parse(written["cdktf.out/stacks/demo/cdk.tf.json"])));
  const argo = await startArgoCd(lab, hosting, load(written["argocd-values.yaml"]));
  await argo.run(lineOf("getting-started", "keelson render --part apps |"), { cwd: project });

  // No container runs in the lab, so the controller is started beside the pod that Argo CD has made for it.
  await argo.wait(undefined, { of: "keelson.dev/application=karpenter", seconds: 300 });
  await startKarpenter(lab, aws, cluster);
  const applications = await argo.wait(undefined, { seconds: 480 });
  expect(applications.map(({ metadata }) => metadata.labels["keelson.dev/application"]).sort()).toEqual([
    "aws-load-balancer-controller",
    "cluster",
    "karpenter",
    "root",
  ]);
  expect(await argo.run(lineOf("getting-started", "kubectl --namespace argocd get applications"))).toContain(
    "demo-root",
  );
  expect(await argo.run(lineOf("getting-started", "kubectl get nodes -L keelson.dev/pool"))).toMatch(/ system\s*$/m);

  await argo.run(lineOf("getting-started", "kubectl --namespace payments create deployment"));
  const [node] = await nodesOf(lab.admin, { namespace: "payments" }, 1, 240);
  expect(node.metadata.labels).toMatchObject({ "keelson.dev/tenant": "payments", "karpenter.sh/nodepool": "payments" });
  expect(await argo.run(lineOf("getting-started", "kubectl get nodes -L keelson.dev/tenant"))).toMatch(
    / payments\s*$/m,
  );
});
