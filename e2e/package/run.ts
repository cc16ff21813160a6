import { execFile } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { request } from "node:http";
import { delimiter, dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { repositoryRoot } from "../lab/programs.ts";

type Env = NodeJS.ProcessEnv;

interface Outcome {
  readonly status: number | string | null | undefined;
  readonly stdout: string;
  readonly stderr: string;
}

/** As in a user's shell: without what `npm test` and vitest add, which would point npm back at this checkout. */
const userEnv = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) =>
      !/^(npm_(package|lifecycle|command|execpath|config_(local_prefix|prefix|user_agent))|NODE_(ENV|PATH)$|VITEST|KEELSON_BUILDING)/.test(
        name,
      ),
  ),
);

export function attempt(cwd: string, program: string, args: string[], env: Env = userEnv): Promise<Outcome> {
  return new Promise((resolve) => {
    const child = execFile(program, args, { cwd, env, maxBuffer: 2 ** 28 }, (error, stdout, stderr) =>
      resolve({ status: error ? error.code : 0, stdout, stderr }),
    );
    child.stdin?.end();
  });
}

/** What the program printed. It rejects, with all of that, unless the program succeeds. */
export async function run(cwd: string, program: string, args: string[], env?: Env): Promise<string> {
  const { status, stdout, stderr } = await attempt(cwd, program, args, env);
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} exited with ${status}:\n${stdout}\n${stderr}`);
  return stdout;
}

/** A user's shell in which this Node comes first. Native modules compile against its own headers, with no download. */
export function shellWith(node: string, env: Env = userEnv): Env {
  const PATH = [dirname(node), env.PATH].join(delimiter);
  const prefix = join(node, "../..");
  // conda-forge's Node has libuv's headers beside its own.
  const headers = { npm_config_nodedir: prefix, CPATH: join(prefix, "include") };
  return { ...env, PATH, ...(existsSync(join(prefix, "include/node")) && headers) };
}

/** The lab has loopback alone, so there the test command runs this, outside. */
export async function npmInstall(cwd: string, packages: string[] = [], env: Env = userEnv): Promise<string> {
  const args = ["--prefer-offline", "--no-audit", "--no-fund", ...packages];
  const socketPath = process.env.KEELSON_NPM_SOCKET;
  if (!socketPath) return run(cwd, "npm", ["install", ...args], env);
  const call = request({ socketPath, method: "POST", agent: false }).end(JSON.stringify({ cwd, args, env }));
  const [response] = await once(call, "response");
  const output = await text(response);
  if (response.statusCode !== 200) throw new Error(`npm install ${packages.join(" ")} failed:\n${output}`);
  return output;
}

/** Packs a package of the workspace as for a release, and returns the file. */
export async function pack(name: string, folder: string): Promise<string> {
  const file = join(folder, `${name}.tgz`);
  const pnpm = join(repositoryRoot, "node_modules/.bin/pnpm");
  await run(join(repositoryRoot, "packages", name), pnpm, ["pack", "--out", file]);
  return file;
}
