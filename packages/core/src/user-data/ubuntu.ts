import { callBootstrap } from "./bootstrap-sh.ts";
import type { NodeSetup } from "./setup.ts";
import { nodeScripts, shellScript } from "./shell.ts";

/** A script for cloud-init. Only whoever calls Canonical's bootstrap.sh can pass on kubelet settings. */
export function ubuntuUserData(setup: NodeSetup): string | undefined {
  const commands = [...nodeScripts(setup), ...(setup.join ? callBootstrap(setup.kubelet, setup.join) : [])];
  return commands.length > 0 ? shellScript(commands) : undefined;
}
