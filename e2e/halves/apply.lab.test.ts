import { chmodSync, cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { plan } from "@keelson/core";
import { load, loadAll, YAML11_SCHEMA } from "js-yaml";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { clusterWith } from "../../packages/core/src/testing/cluster.ts";
import { type Image, layOutImage } from "../lab/image.ts";
import { installCrds } from "../lab/kubernetes/crds.ts";
import { objectsOf } from "../lab/kubernetes/halves.ts";
import { type KubernetesLab, startKubernetes } from "../lab/kubernetes/index.ts";
import { referenceSpecs, type SpecFile } from "./specs.ts";

// The examples go through the real Argo CD, in e2e/argocd/examples.lab.test.ts.
describe("what the plugin prints when Argo CD starts it", () => {
  let lab: KubernetesLab;
  let image: Image;

  /** As the sidecar does: the command of plugin.yaml, with no shell, in the Application's path in a copy of the repository. */
  async function generate({ repository, path }: SpecFile, part: string) {
    const copy = mkdtempSync(join(tmpdir(), "keelson-cmp-"));
    cpSync(repository, copy, { recursive: true, filter: (file) => basename(file) !== "node_modules" });
    for (const entry of ["", ...readdirSync(copy, { recursive: true })]) chmodSync(join(copy, entry), 0o755);
    const plugin = load(readFileSync(join(image.root, "home/argocd/cmp-server/config/plugin.yaml"), "utf8"));
    const env = {
      ARGOCD_APP_NAME: "cluster",
      ARGOCD_APP_NAMESPACE: "keelson-system",
      ARGOCD_APP_REVISION: "0123456789abcdef0123456789abcdef01234567",
      ARGOCD_APP_SOURCE_PATH: dirname(path),
      ARGOCD_APP_SOURCE_REPO_URL: "https://git.example.com/platform/clusters.git",
      ARGOCD_APP_PARAMETERS: JSON.stringify([
        { name: "spec", string: basename(path) },
        { name: "part", string: part },
      ]),
      KUBE_VERSION: "1.36.1",
      KUBE_API_VERSIONS: "apps/v1,v1",
    };
    const { command, args } = plugin.spec.generate;
    return image
      .run([...command, ...args], { cwd: join(copy, dirname(path)), env })
      .finally(() => rmSync(copy, { recursive: true }));
  }

  /** Returns the objects of part `cluster`. */
  async function expectCleanSync(spec: SpecFile) {
    const parts = {};
    for (const part of ["cluster", "apps"]) {
      const { status, stdout, stderr } = await generate(spec, part);
      if (part === "apps" && stderr.includes("need gitops.repoUrl")) continue;
      expect(status, stderr).toBe(0);
      // Argo CD reads YAML 1.1, where `on` and `1.30` are no strings.
      const objects = loadAll(stdout, { schema: YAML11_SCHEMA });
      const options = { application: part, prune: true };
      expect(await lab.sync(objects, options)).toMatchObject({ warnings: [], outOfSync: [] });
      expect(await lab.sync(objects, options)).toEqual({ changed: [], pruned: [], warnings: [], outOfSync: [] });
      parts[part] = objects;
    }
    const { data } = await lab.admin.get("ConfigMap", "keelson-cluster", "keelson-system");
    expect(readFileSync(join(spec.repository, spec.path), "utf8")).toContain(`name: ${data.name}`);
    return parts.cluster;
  }

  beforeAll(async () => {
    image = layOutImage();
    lab = await startKubernetes({ scheduler: false, controllers: false });
    await lab.admin.create({ apiVersion: "v1", kind: "Namespace", metadata: { name: "argocd" } });
  });
  afterAll(async () => {
    image?.remove();
    await lab?.stop();
  });

  test("Argo CD can take away what the plan's first kubectl apply gave, such as a suspended tenant's destinations", async () => {
    const gitops = { repoUrl: "https://git.example.com/clusters.git" };
    const clusterOf = (suspended) => clusterWith({ gitops, tenants: { shop: { isolation: "shared", suspended } } });
    const projectOf = (suspended) => objectsOf(clusterOf(suspended), "apps").find(({ kind }) => kind === "AppProject");
    const { command } = plan(undefined, clusterOf(false)).steps.find((step) => step.command?.includes("--part apps"));
    await installCrds(lab.admin, ["AppProject"]);
    const applied = await lab.kubectl(command.split(" | kubectl ")[1].split(" "), JSON.stringify(projectOf(false)));
    expect(applied.status, applied.stderr).toBe(0);
    expect((await lab.admin.find(projectOf(false))).spec.destinations).toHaveLength(1);
    await lab.sync([projectOf(true)], { application: "handed-over" });
    expect((await lab.admin.find(projectOf(true))).spec.destinations).toBeUndefined();
  });

  describe("for the reference specs, under Karpenter's own CRDs", () => {
    test.for(referenceSpecs())(
      "%s is accepted strictly, shows no diff, and applies again with no change",
      async ([, spec]) => {
        await expectCleanSync(spec);
      },
    );

    test("those CRDs have judged platform.yaml's pools, and refuse one that breaks a rule", async () => {
      const objects = await expectCleanSync(referenceSpecs().find(([title]) => title === "platform.yaml")[1]);
      const pools = objects.filter(({ kind }) => kind === "NodePool");
      expect(pools.map(({ metadata }) => metadata.name).sort()).toEqual(["search-gpu", "teams"]);
      pools[0].spec.template.spec.requirements.push({ key: "karpenter.sh/nodepool", operator: "Exists" });
      await expect(lab.sync([pools[0]], { application: "broken" })).rejects.toThrow("is restricted");
    });
  });
});
