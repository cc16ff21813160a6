import { callBootstrap } from "./bootstrap-sh.ts";
import { mimeArchive, scriptParts } from "./mime.ts";
import type { Join, NodeSetup } from "./setup.ts";
import { type ImageTools, nodeScripts, shellScript, writeFile } from "./shell.ts";

// An AMI of this family may be AL2 or Ubuntu, so all of this must work on both.

const TOOLS: ImageTools = {
  // AL2 has systemd 219, and systemd-run has --no-block from 220. A unit under /run is gone after a reboot.
  afterBootstrap: (unit, program) => [
    writeFile(
      `/run/systemd/system/${unit}.service`,
      `[Unit]\nAfter=cloud-final.service\n[Service]\nExecStart=${program}`,
    ),
    "systemctl daemon-reload",
    `systemctl start --no-block ${unit}.service`,
  ],
  // AL2's cloud-init runs on Python 2, so there may be no other.
  python: '"$(command -v python3 || command -v python)"',
};

/** Some editions of Ubuntu's script give the pod limit as a flag, which would win over a file. */
function bootstrap({ maxPods, ...kubelet }: NodeSetup["kubelet"], join: Join): string[] {
  if (maxPods === undefined) return callBootstrap(kubelet, join);
  const flags = [`--max-pods=${maxPods}`, ...(kubelet.flags ?? [])];
  return callBootstrap({ ...kubelet, flags }, join, ["--use-max-pods false"]);
}

/** Only whoever calls bootstrap.sh can pass on kubelet settings. EKS and Karpenter add their call to a MIME archive. */
export function al2UserData(setup: NodeSetup): string | undefined {
  const scripts = nodeScripts(setup, TOOLS);
  if (!setup.join) return mimeArchive(scriptParts(scripts));
  return shellScript([...scripts, ...bootstrap(setup.kubelet, setup.join)]);
}
