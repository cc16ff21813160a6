import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { copyForCdktn } from "../../scripts/for-cdktn.mjs";
import { startAws } from "../lab/aws/index.ts";
import { labHome } from "../lab/prefixes.mjs";
import { programs, repositoryRoot } from "../lab/programs.ts";
import { specsIn } from "../promises/stored-state.ts";
import { attempt, npmInstall, run } from "./run.ts";

const PEERS = { cdktn: "0.24.0", "@cdktn/provider-aws": "25.7.0", constructs: "10.7.2" };
/** The bindings take 476 MB, so they are in the lab's cache and the workspace never installs them. */
const CACHE = join(labHome, `cdktn-${Object.values(PEERS).join("-")}`);

const inRepository = (...path) => join(repositoryRoot, ...path);
const EXAMPLES = specsIn(inRepository("examples")).map((spec) => inRepository("examples", spec));

/** A project with Keelson as it is published, with cdktn, and with no cdktf in it or above it. */
let project = "";

function link(name, target) {
  const path = join(project, "node_modules", name);
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path);
}

beforeAll(async () => {
  if (!existsSync(join(CACHE, ".installed"))) {
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(join(CACHE, "package.json"), JSON.stringify({ private: true, dependencies: PEERS }));
    await npmInstall(CACHE, ["--ignore-scripts"]);
    writeFileSync(join(CACHE, ".installed"), "");
  }
  project = mkdtempSync(join(tmpdir(), "keelson-cdktn-"));
  writeFileSync(join(project, "package.json"), '{ "private": true, "type": "module" }');
  for (const name of Object.keys(PEERS)) link(name, join(CACHE, "node_modules", name));
  link("@keelson/core", inRepository("packages/core"));
  link("@types/node", inRepository("node_modules/@types/node"));
  for (const name of ["cli", "cdktf-constructs"]) {
    const { files } = JSON.parse(readFileSync(inRepository("packages", name, "package.json"), "utf8"));
    for (const file of ["package.json", ...files])
      cpSync(inRepository("packages", name, file), join(project, "node_modules/@keelson", name, file), {
        recursive: true,
      });
  }
});

afterAll(() => rmSync(project, { recursive: true, force: true }));

const keelsonWithCdktn = () => join(project, "node_modules/@keelson/cli/bin/keelson.js");
const tsc = (...args) => run(project, inRepository("node_modules/.bin/tsc"), args);

/** The stack that one run writes for each spec. Both run in the project, as a local state's path is part of a stack. */
async function stacksBy(program, specs) {
  const out = mkdtempSync(join(project, "out-"));
  const paths = await run(project, programs.node24, [program, "synth", ...specs, "--out", out]);
  return paths
    .trim()
    .split("\n")
    .map((path) => JSON.parse(readFileSync(path, "utf8")));
}

let stacks: Promise<Awaited<ReturnType<typeof stacksBy>>[]> | undefined;
/** Of every example, by cdktf and by cdktn. */
function bothStacks() {
  stacks ??= Promise.all([stacksBy(programs.keelson, EXAMPLES), stacksBy(keelsonWithCdktn(), EXAMPLES)]);
  return stacks;
}

it("gives every example the same stack from cdktn as from cdktf", async () => {
  const [before, after] = await bothStacks();
  expect(after).toHaveLength(EXAMPLES.length);
  // The first key holds the toolkit's notes to its own CLI. To Terraform, `aws` is short for `hashicorp/aws`.
  const read = ({ "//": _, ...stack }) =>
    JSON.parse(JSON.stringify(stack).replace('"source":"hashicorp/aws"', '"source":"aws"'));
  expect([before, after].map(([stack]) => stack["//"].metadata.version)).toEqual(["0.21.0", PEERS.cdktn]);
  expect(after.map(read)).toEqual(before.map(read));
});

it("has source that passes strict tsc against cdktn's own classes, every attribute included", async () => {
  copyForCdktn(inRepository("packages/cdktf-constructs/src"), join(project, "src"));
  const config = { extends: inRepository("tsconfig.base.json"), compilerOptions: { noEmit: true }, include: ["src"] };
  writeFileSync(join(project, "source.json"), JSON.stringify(config));
  expect(readFileSync(join(project, "src/resource-classes.ts"), "utf8")).toContain('"@cdktn/provider-aws/');
  await tsc("--project", "source.json");
});

const PROGRAM = `
import { EksCluster } from "@cdktn/provider-aws/lib/eks-cluster/index.js";
import { KeelsonCluster } from "@keelson/cdktf-constructs/cdktn";
import { App, TerraformStack, Testing } from "cdktn";

const stack = new TerraformStack(new App({ outdir: "." }), "own");
const keelson = new KeelsonCluster(stack, "cluster", { spec: process.argv[2] ?? "" });
const clusters: EksCluster[] = keelson.resources("aws_eks_cluster");
// @ts-expect-error The types are real, so this must not compile.
const wrong: number[] = keelson.resources("aws_vpc").map((vpc) => vpc.cidrBlock);
console.log(wrong.length, clusters[0] instanceof EksCluster, Object.keys(JSON.parse(Testing.synth(stack, true)).resource.aws_eks_cluster));
`;

it("gives a program of cdktn's correct types, from ESM and from CommonJS", async () => {
  for (const file of ["main.mts", "main.cts"]) writeFileSync(join(project, file), PROGRAM);
  await tsc("--strict", "--skipLibCheck", "--module", "node16", "--types", "node", "main.mts", "main.cts");
  for (const file of ["main.mjs", "main.cjs"]) {
    const printed = await run(project, programs.node24, [file, inRepository("examples/managed/keelson.yaml")]);
    expect(printed).toBe("1 true [ 'managed_cluster' ]\n");
  }
});

it("plans no change with cdktn's stack over the state that cdktf's made", async () => {
  const spec = inRepository("examples/managed/keelson.yaml");
  const [before, after] = (await bothStacks()).map((all) =>
    all.find(({ resource }) => resource.aws_eks_cluster?.managed_cluster),
  );
  const aws = await startAws();
  try {
    await aws.prepare(spec);
    const workspace = aws.workspace();
    await workspace.apply(before);
    expect(workspace.resources().map(({ type }) => type)).toContain("aws_eks_node_group");
    expect(await workspace.plan(after, { refresh: true })).toEqual([]);
  } finally {
    await aws.stop();
  }
});

it("names cdktn's packages to a project that has only some of them", async () => {
  rmSync(join(project, "node_modules/@cdktn"), { recursive: true });
  const { status, stderr } = await attempt(project, process.execPath, [keelsonWithCdktn(), "synth", EXAMPLES[0]]);
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/needs the package @cdktn\/provider-aws.*npm install cdktn@/),
  ]);
});
