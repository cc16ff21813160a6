// Installs and builds the workspace with only Node and npm at hand.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

// pnpm runs the root's `prepare`, which is this script.
if (
  process.env.KEELSON_BUILDING ||
  (process.env.npm_config_user_agent?.startsWith("pnpm") && process.env.npm_lifecycle_event === "prepare")
)
  process.exit(0);

const root = fileURLToPath(new URL("..", import.meta.url));
const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const env = {
  ...process.env,
  KEELSON_BUILDING: "1",
  TURBO_TELEMETRY_DISABLED: "1",
  PATH: join(root, "node_modules", ".bin") + delimiter + process.env.PATH,
};

function run(command, ...args) {
  const { status } = spawnSync(command, args, {
    cwd: root,
    env,
    stdio: ["ignore", 2, 2],
    shell: process.platform === "win32",
  });
  if (status !== 0) process.exit(status ?? 1);
}

// An install from git needs only the command, which is bundled from the other packages' source. It needs none of the
// tests' tools, one of which compiles a native module.
const commandAlone = process.env.npm_lifecycle_event === "prepare";
const only = commandAlone ? ["--filter", "keelson", "--filter", "@keelson/cli..."] : [];
const install = ["install", "--frozen-lockfile", "--config.confirmModulesPurge=false", ...only];
run("npm", "exec", "--yes", "--", packageManager, ...install);
run("turbo", "run", commandAlone ? "build:command" : "build", "--output-logs=errors-only");
