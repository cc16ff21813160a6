import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createContext, runInContext } from "node:vm";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { programs, repositoryRoot } from "../lab/programs.ts";
import { attempt, npmInstall, pack, run } from "./run.ts";

const LIBRARIES = ["core", "argocd-plugin", "webhook"];
const PACKAGES = [...LIBRARIES, "cli", "cdktf-constructs"];
const tool = (name, from = "e2e") => join(repositoryRoot, from, "node_modules", ".bin", name);

let folder = "";
const project = () => join(folder, "prod");
const tarball = (name) => join(folder, `${name}.tgz`);
const keelson = (args, node = process.execPath) =>
  run(folder, node, [join(folder, "node_modules/@keelson/cli/bin/keelson.js"), ...args]);

beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), "keelson-packed-"));
  for (const name of PACKAGES) await pack(name, folder);
  writeFileSync(join(folder, "package.json"), '{ "private": true }\n');
  await npmInstall(folder, [...[...LIBRARIES, "cli"].map(tarball), "@types/node@20"]);
  await keelson(["init", "prod", "--template", "managed", "--account", "111122223333", "--region", "eu-west-1"]);
});

afterAll(() => rmSync(folder, { recursive: true, force: true }));

const PROGRAM = `
import { type Finding, parseCluster, plan } from "@keelson/core";
import { loadCluster } from "@keelson/core/node";
import { renderManifests } from "@keelson/argocd-plugin";

const findings: readonly Finding[] = parseCluster("name: 7").findings;
const { cluster } = loadCluster("prod/keelson.yaml");
if (!cluster) throw new Error("the template is not valid");
const impact: "none" | "rolling" | "disruptive" | "destructive" = plan(cluster, cluster).impact;
// @ts-expect-error The types are real, so this must not compile.
const wrong: number = cluster.name;
console.log(impact, wrong, findings.length > 0, renderManifests(cluster).length > 0);
`;

describe("the packed packages", () => {
  it.each(PACKAGES)("include %s, which passes publint", async (name) => {
    expect(await run(folder, tool("publint"), ["run", "--strict", tarball(name)])).toContain("All good!");
  });

  it.each([...LIBRARIES, "cdktf-constructs"])(
    "include %s, whose types resolve however it is imported",
    async (name) => {
      const { problems } = JSON.parse(await run(folder, tool("attw"), [tarball(name), "--format", "json"]));
      expect(problems).toEqual({});
    },
  );

  it("validate, plan and render without the provider's bindings, and synth says what to install", async () => {
    expect(existsSync(join(folder, "node_modules/@cdktf"))).toBe(false);
    expect(JSON.parse(await keelson(["validate", "prod", "--output", "json"])).findings).toEqual([]);
    expect(JSON.parse(await keelson(["plan", "prod", "--output", "json"])).changes).toContainEqual(
      expect.objectContaining({ kind: "nodeGroup", name: "general", action: "create" }),
    );
    expect(await keelson(["render", "prod"])).toContain("keelson-system");
    const { status, stderr } = await attempt(project(), "npx", ["--no-install", "keelson", "synth"]);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/npm install .*@cdktf\/provider-aws/)]);
  });

  it("give a TypeScript program correct types, from ESM and from CommonJS", async () => {
    for (const file of ["main.mts", "main.cts"]) writeFileSync(join(folder, file), PROGRAM);
    await run(folder, tool("tsc", "."), ["--strict", "--module", "node16", "--types", "node", "main.mts", "main.cts"]);
    for (const file of ["main.mjs", "main.cjs"])
      expect(await run(folder, process.execPath, [file])).toBe("none prod true true\n");
  });

  it("have a core that bundles for a browser, and plans with none of Node's globals", async () => {
    const { build } = createRequire(join(repositoryRoot, "package.json"))("esbuild");
    const stdin = { contents: 'export * from "@keelson/core";', resolveDir: folder };
    const { outputFiles } = await build({ stdin, bundle: true, platform: "browser", globalName: "core", write: false });
    const page = createContext({
      TextEncoder,
      TextDecoder,
      text: readFileSync(join(project(), "keelson.yaml"), "utf8"),
    });
    const script = `${outputFiles[0].text}; core.plan(core.parseCluster(text).cluster, core.parseCluster(text.replace("m7i.large", "m7i.xlarge")).cluster).impact`;
    expect(runInContext(script, page)).toBe("rolling");
  });
});

describe("the packed packages, with cdktf installed", () => {
  beforeAll(() =>
    npmInstall(folder, [tarball("cdktf-constructs"), "cdktf@0.21", "constructs@10", "@cdktf/provider-aws@21.22.1"]),
  );

  it("give the same results on Node 24", async () => {
    for (const args of [
      ["plan", "prod", "--output", "json"],
      ["render", "prod"],
    ]) {
      expect(await keelson(args, programs.node24)).toBe(await keelson(args));
    }
    const stack = async (out, node) =>
      readFileSync(join(folder, (await keelson(["synth", "prod", "--out", out], node)).trim()), "utf8");
    expect(await stack("on-24", programs.node24)).toBe(await stack("on-this"));
  });

  it.each([
    ["app.mjs", "import { App } from 'cdktf'; import { KeelsonStack } from '@keelson/cdktf-constructs';"],
    ["app.cjs", "const { App } = require('cdktf'); const { KeelsonStack } = require('@keelson/cdktf-constructs');"],
  ])("let %s build a stack from the constructs, on both versions of Node", async (file, imports) => {
    writeFileSync(
      join(folder, file),
      `${imports} const app = new App({ outdir: process.argv[2] }); new KeelsonStack(app, "own", { spec: "prod/keelson.yaml" }); app.synth();`,
    );
    for (const node of [process.execPath, programs.node24]) {
      const out = mkdtempSync(join(folder, "out-"));
      await run(folder, node, [file, out]);
      expect(
        JSON.parse(readFileSync(join(out, "stacks/own/cdk.tf.json"), "utf8")).resource.aws_eks_cluster.prod_cluster
          .name,
      ).toBe("prod");
    }
  });
});
