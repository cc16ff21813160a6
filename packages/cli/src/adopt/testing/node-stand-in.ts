import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { load } from "js-yaml";

// A stand-in for a node's first start. The real bash or PowerShell runs the user data, and finds no program that could
// reach the network. Stand-ins for bootstrap.sh, nodeadm and the kubelet's flags follow their source.

export interface Registered {
  readonly labels: Record<string, string>;
  /** Sorted. */
  readonly taints: string[];
  readonly otherFlags: string[];
}

/** What the instance metadata says, by the last part of its path. */
export const METADATA = { "instance-id": "i-0abc", "instance-life-cycle": "spot", "availability-zone": "eu-west-1a" };

const BOOTSTRAP = `#!/bin/bash
set -e
while [[ $# -gt 0 ]]; do
  case $1 in
    --kubelet-extra-args) KUBELET_EXTRA_ARGS=$2; shift 2 ;;
    --*) shift 2 ;;
    *) NAME=\${NAME:-$1}; shift ;;
  esac
done
[[ $NAME == prod ]] && printf %s "$KUBELET_EXTRA_ARGS" > "$HOME/flags"`;

const answers = Object.entries(METADATA).map(([path, value]) => `*/${path}*) echo ${value} ;;`);
const PROGRAMS = {
  curl: `case "$*" in ${answers.join(" ")} *) echo token ;; esac`,
  nodeadm: 'cat "${3#file://}" > "$HOME/given.yaml"',
  sudo: 'exec /usr/bin/env -i HOME="$HOME" PATH="$PATH" "$@"',
  "registry-login": "",
  ...Object.fromEntries(
    ["cat", "tee", "mkdir", "chmod", "tr", "sed", "dirname"].map((name) => [
      name,
      `PATH=/usr/bin:/bin exec ${name} "$@"`,
    ]),
  ),
};

const WINDOWS_BOOTSTRAP = `param($EKSClusterName, $Base64ClusterCA, $KubeletExtraArgs)
Set-Content "$env:HOME/flags" "$KubeletExtraArgs"`;
const WINDOWS_PROGRAMS = `function Login {}
function Invoke-RestMethod($Uri) { ('${JSON.stringify(METADATA)}' | ConvertFrom-Json).($Uri.Split('/')[-1]) }\n`;

function kubeletGiven(line: string, configured: string[] = []): Registered {
  // systemd takes the quotes off each word.
  const words = (line.replaceAll("\\\n", " ").match(/\S+/g) ?? []).map((word) => word.replaceAll('"', ""));
  const found = { labels: {} as Record<string, string>, taints: configured, otherFlags: [] as string[] };
  while (words.length > 0) {
    const word = words.shift() ?? "";
    const [, flag, value] = /^--(node-labels|register-with-taints)(?:=(.*))?$/.exec(word) ?? [];
    const list = flag ? (value ?? words.shift() ?? "?") : "";
    if (!flag) found.otherFlags.push(word);
    else if (flag === "register-with-taints") found.taints = list ? list.split(",") : [];
    else
      for (const [key = "", text, more] of list.split(",").flatMap((pair) => (pair ? [pair.split("=")] : []))) {
        if (text === undefined || more !== undefined) throw new Error(`The kubelet refuses the labels ${list}`);
        found.labels[key] = text;
      }
  }
  const kinds = found.taints.map((taint) => taint.replace(/=[^:]*/, ""));
  if (new Set(kinds).size < kinds.length || !kinds.every((kind) => /^[\w./-]+:\w+$/.test(kind)))
    throw new Error(`The kubelet refuses the taints ${found.taints}`);
  return { ...found, taints: found.taints.toSorted() };
}

function kubeletOfConfigs(texts: readonly string[]): Registered {
  if (texts.length === 0) throw new Error("Nothing started the kubelet");
  const kubelets = texts.map((text) => Object(load(text)).spec.kubelet ?? {});
  const taints: Record<string, string>[] = kubelets.flatMap(({ config }) => config?.registerWithTaints ?? []);
  const configured = taints.map(({ key, value, effect }) => `${key}${value ? `=${value}` : ""}:${effect}`);
  return kubeletGiven(kubelets.flatMap(({ flags = [] }) => flags).join(" "), configured);
}

function bodiesOf(userData: string): string[] {
  const [, boundary] = /^Content-Type: multipart\/mixed; boundary="?([^"\s]+)/m.exec(userData) ?? [];
  if (!boundary) return [userData];
  const parts = userData.split(`\n--${boundary}`).slice(1, -1);
  return parts.map((part) => part.replace(/^\r?\n(Content-.*\r?\n)+(\r?\n)?/, "").replace(/\r$/, ""));
}

/** @param pwsh the path of PowerShell, for user data that needs it */
export function startNode(userData: string, pwsh = ""): Registered {
  const root = mkdtempSync(join(tmpdir(), "keelson-node-"));
  const read = (path: string) => readFileSync(join(root, path), "utf8");
  const write = (path: string, text: string) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text, { mode: 0o755 });
    return join(root, path);
  };
  const env = { HOME: root, PATH: join(root, "bin") };
  try {
    for (const [name, script] of Object.entries(PROGRAMS)) write(`bin/${name}`, `#!/bin/bash\n${script}`);
    const [, windows] = /^<powershell>(.*)<\/powershell>/s.exec(userData) ?? [];
    if (windows) {
      write("Amazon/EKS/Start-EKSBootstrap.ps1", WINDOWS_BOOTSTRAP);
      const offline = {
        POWERSHELL_TELEMETRY_OPTOUT: "1",
        POWERSHELL_UPDATECHECK: "Off",
        DOTNET_EnableDiagnostics: "0",
      };
      const args = ["-NoProfile", "-NonInteractive", "-File", write("user-data.ps1", WINDOWS_PROGRAMS + windows)];
      execFileSync(pwsh, args, {
        env: { ...env, ...offline, DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1", ProgramFiles: root },
      });
      return kubeletGiven(read("flags"));
    }
    write("etc/eks/bootstrap.sh", BOOTSTRAP);
    mkdirSync(join(root, "etc/eks/nodeadm.d"));
    const bodies = bodiesOf(userData);
    // cloud-init's dos2unix.
    const converted = (body: string) => (body.split("\n")[0]?.endsWith("\r") ? body.replaceAll("\r\n", "\n") : body);
    for (const script of bodies.filter((body) => body.startsWith("#!")).map(converted))
      execFileSync("/bin/bash", [write("user-data", script.replaceAll("/etc/", `${root}/etc/`))], { env, cwd: root });
    if (existsSync(join(root, "flags"))) return kubeletGiven(read("flags"));
    if (existsSync(join(root, "given.yaml"))) return kubeletOfConfigs([read("given.yaml")]);
    const dropIns = readdirSync(join(root, "etc/eks/nodeadm.d")).map((name) => read(`etc/eks/nodeadm.d/${name}`));
    return kubeletOfConfigs([...bodies.filter((body) => !body.startsWith("#!")), ...dropIns]);
  } finally {
    rmSync(root, { recursive: true });
  }
}
