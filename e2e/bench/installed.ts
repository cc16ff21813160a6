import { existsSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot } from "../lab/programs.ts";
import { type Job, runJob } from "./measure.ts";
import { folderWith } from "./specs.ts";

/** Packs the packages and has npm install them in a folder of their own, as a user gets them. Gives a program's path. */
async function installed(scratch: string, packages: readonly string[], bin: string): Promise<string> {
  const folder = folderWith(scratch, `installed-${packages.join("-")}`, { "package.json": '{ "private": true }\n' });
  const program = join(folder, "node_modules/@keelson", bin);
  if (existsSync(program)) return program;
  const pnpm = join(repositoryRoot, "node_modules/.bin/pnpm");
  for (const name of packages) {
    const cwd = join(repositoryRoot, "packages", name);
    await runJob({ command: [pnpm, "pack", "--out", join(folder, `${name}.tgz`)], cwd });
  }
  const tarballs = packages.map((name) => `./${name}.tgz`);
  // The core's dependencies come from the user's own registry, which the environment may name.
  const env = process.env as Record<string, string>;
  const options = ["--prefix", folder, "--prefer-offline", "--no-audit", "--no-fund"];
  await runJob({ command: ["npm", "install", ...options, ...tarballs], cwd: folder, env });
  return program;
}

export async function installedKeelson(scratch: string): Promise<(cwd: string, ...args: string[]) => Job> {
  const program = await installed(scratch, ["cli"], "cli/bin/keelson.js");
  return (cwd, ...args) => ({ command: [process.execPath, program, ...args], cwd });
}

export async function installedPlugin(scratch: string): Promise<(cwd: string) => Job> {
  const program = await installed(scratch, ["core", "argocd-plugin"], "argocd-plugin/bin/keelson-argocd.js");
  return (cwd) => ({ command: [process.execPath, program, "generate"], cwd });
}
