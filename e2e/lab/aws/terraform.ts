import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { offlineEnv, programs, providerMirrors } from "../programs.ts";
import { startRelay } from "./relay.ts";
import { startServer } from "./server-process.ts";

export type ProviderVersion = keyof typeof providerMirrors;

export interface Provider {
  /** Attaches terraform, tofu or cdktf to it. */
  readonly env: Record<string, string>;
  /** The same for a run that needs only these types, and so starts much sooner. */
  envFor(types: Iterable<string>): Record<string, string>;
  stop(): Promise<void>;
}

/** The provider writes every level of these logs, 5 MB for a plan, and leaves it to Terraform to drop them. */
const NO_LOGS = { TF_LOG: "off", TF_LOG_SDK: "off", TF_LOG_PROVIDER_AWS: "off" };

/** Runs a program with exactly this environment. It rejects with all that the program printed. */
export function runProgram(program: string, args: string[], cwd: string, env: Record<string, string>): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = execFile(program, args, { cwd, env, maxBuffer: 2 ** 28 }, (error, stdout, stderr) =>
      error
        ? reject(new Error(`${args.join(" ")} failed:\n${stderr || error.message}\n${stdout.slice(-3000)}`))
        : resolve(stdout),
    );
    child.stdin?.end();
  });
}

/**
 * One AWS provider process for many runs of Terraform, which would otherwise hash its 1.3 GB and start it several times
 * in each. It holds one configuration at a time.
 */
export async function startProvider(version: ProviderVersion, endpoint: string, home: string): Promise<Provider> {
  const mirror = providerMirrors[version];
  const binary = readdirSync(mirror, { recursive: true, encoding: "utf8" }).find((path) =>
    /provider-aws_v[\d.]+$/.test(path),
  );
  const configuration = join(home, "terraformrc");
  writeFileSync(
    configuration,
    `provider_installation {\n  filesystem_mirror { path = ${JSON.stringify(mirror)} }\n}\n`,
  );
  mkdirSync(join(home, "tmp"));
  const env = {
    ...offlineEnv,
    HOME: home,
    TMPDIR: join(home, "tmp"),
    PATH: [dirname(process.execPath), "/usr/bin", "/bin"].join(delimiter),
    AWS_ENDPOINT_URL: endpoint,
    AWS_ACCESS_KEY_ID: "AKIALAB",
    AWS_SECRET_ACCESS_KEY: "lab",
    TF_CLI_CONFIG_FILE: configuration,
    TF_IN_AUTOMATION: "1",
    TF_INPUT: "0",
    TERRAFORM_BINARY_NAME: programs.terraform,
    NO_COLOR: "1",
    // Both programs spend most of their time collecting garbage otherwise.
    GOGC: "800",
    // Other tests keep the other cores busy, so more threads would only look for work.
    GOMAXPROCS: "1",
    // The provider's switch for tests against recorded answers. It makes waiters poll without sleeping.
    VCR_MODE: "REPLAY_ONLY",
    VCR_PATH: home,
  };
  const server = await startServer(join(mirror, binary ?? ""), ["-debug"], {
    env: { ...env, GOGC: "300", ...NO_LOGS },
    ready: /TF_REATTACH_PROVIDERS='(.*)'/,
  });
  const attachment = Object.values<{ Addr: { String: string } }>(JSON.parse(server.announced))[0];
  const socket = attachment?.Addr.String ?? "";
  const attachedAt = (path: string) => {
    const at = { ...attachment, Addr: { Network: "unix", String: path } };
    const providers = { "registry.terraform.io/hashicorp/aws": at, "registry.opentofu.org/hashicorp/aws": at };
    return { ...env, TF_REATTACH_PROVIDERS: JSON.stringify(providers) };
  };
  const relay = join(home, "relay");
  const types = new Set<string>();
  const stopRelay = await startRelay(relay, socket, version, types);
  return {
    env: attachedAt(socket),
    envFor(used) {
      for (const type of used) types.add(type);
      return attachedAt(relay);
    },
    stop() {
      stopRelay();
      return server.stop();
    },
  };
}
