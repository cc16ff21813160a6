import { existsSync } from "node:fs";
import { join } from "node:path";
import { npmInstall, pack } from "../package/run.ts";
import type { Job } from "./measure.ts";
import { folderWith } from "./specs.ts";

/** Packs the packages and has npm install them in a folder of their own, as a user gets them. Gives a program's path. */
async function installed(scratch: string, packages: readonly string[], bin: string): Promise<string> {
  const folder = folderWith(scratch, `installed-${packages.join("-")}`, { "package.json": '{ "private": true }\n' });
  const program = join(folder, "node_modules/@keelson", bin);
  if (existsSync(program)) return program;
  const tarballs: string[] = [];
  for (const name of packages) tarballs.push(await pack(name, folder));
  await npmInstall(folder, ["--prefix", folder, ...tarballs]);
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
