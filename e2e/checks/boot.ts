// A stand-in for a node's first start. Real parsers and interpreters read the user data; the bootstrap programs only
// record their arguments. It shares no code with the packages.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { programs } from "../lab/programs.ts";

function parse(format, text) {
  const script = fileURLToPath(new URL("parse_user_data.py", import.meta.url));
  return JSON.parse(execFileSync(programs.python, [script, format], { input: text, encoding: "utf8" }));
}

function inScratch(work) {
  const root = mkdtempSync(join(tmpdir(), "keelson-boot-"));
  const disk = {
    root,
    write(path, text) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text, { mode: 0o755 });
    },
    read: (path) => (existsSync(join(root, path)) ? readFileSync(join(root, path), "utf8") : undefined),
  };
  try {
    return work(disk);
  } finally {
    rmSync(root, { recursive: true });
  }
}

/** The kubelet's flags, and what it finds in its `--config-dir`. */
function kubeletOf(line) {
  const flags = line.split(" ");
  const folder = flags.find((flag) => flag.startsWith("--config-dir="))?.split("=")[1];
  const files = folder ? readdirSync(folder).filter((name) => name.endsWith(".conf")) : [];
  const config = Object.assign({}, ...files.map((name) => JSON.parse(readFileSync(join(folder, name), "utf8"))));
  return { flags, config };
}

/** Runs a script with its absolute paths moved under a scratch folder. The user's own programs are kept, and not run. */
function runShell(script) {
  execFileSync("bash", ["-n"], { input: script });
  return inScratch(({ root, write, read }) => {
    const log = (step) => `echo ${step} >> ${root}/steps`;
    write("bin/chmod", `#!/bin/bash\nmv "$2" "$2.kept"\necho '${log("before")}; exit 1' > "$2"\ncommand -p chmod "$@"`);
    write("bin/systemd-run", `#!/bin/bash\necho "$*" > ${root}/later`);
    write("bin/systemctl", `#!/bin/bash\necho "$*" >> ${root}/systemctl`);
    mkdirSync(join(root, "run/systemd/system"), { recursive: true });
    write("etc/eks/bootstrap.sh", `#!/bin/bash\n${log("bootstrap")}\nprintf '%s\\n' "$@" > ${root}/arguments`);
    write("user-data", script.replace(/\/(var\/lib\/keelson|etc\/eks|etc\/kubernetes|run\/systemd)\b/g, `${root}$&`));
    // The program in place of `before` fails, to show that the bootstrap runs all the same.
    spawnSync(join(root, "user-data"), {
      env: { PATH: `${root}/bin:/usr/bin:/bin` },
      stdio: ["ignore", "ignore", "inherit"],
    });

    const steps = read("steps")?.trim().split("\n") ?? [];
    if (/^--no-block .*After=cloud-final.service nodeadm-run.service .*\/after$/m.test(read("later") ?? ""))
      steps.push("after");
    const unit = read("run/systemd/system/keelson-after.service") ?? "";
    const isStarted = read("systemctl")?.includes("daemon-reload\nstart --no-block keelson-after.service\n");
    if (isStarted && /^After=cloud-final.service$.*^ExecStart=\S+\/after$/ms.test(unit)) steps.push("after");
    const scripts = { steps, before: read("var/lib/keelson/before.kept"), after: read("var/lib/keelson/after.kept") };
    const args = read("arguments")?.split("\n");
    if (!args) return scripts;
    const option = (name) => args[args.indexOf(name) + 1];
    return {
      ...scripts,
      cluster: {
        name: args[0],
        endpoint: option("--apiserver-endpoint"),
        ca: option("--b64-cluster-ca"),
        dns: option("--dns-cluster-ip"),
        cidr: option("--ip-family") === "ipv6" ? option("--service-ipv6-cidr") : undefined,
      },
      ...kubeletOf(option("--kubelet-extra-args")),
    };
  });
}

function bootAl2023(userData) {
  const { nodeConfig, script } = parse("mime", userData);
  const { cluster, kubelet } = nodeConfig?.spec ?? {};
  return {
    steps: [],
    ...(script && runShell(script)),
    kind: nodeConfig && `${nodeConfig.apiVersion} ${nodeConfig.kind}`,
    cluster: cluster && {
      name: cluster.name,
      endpoint: cluster.apiServerEndpoint,
      ca: cluster.certificateAuthority,
      cidr: cluster.cidr,
    },
    ...kubelet,
  };
}

const WINDOWS_BOOTSTRAP = `
param($EKSClusterName, $APIServerEndpoint, $Base64ClusterCA, $ServiceCIDR, $DNSClusterIP, $KubeletExtraArgs)
ConvertTo-Json $PSBoundParameters | Set-Content "$env:ProgramData/arguments"`;

function bootWindows(userData) {
  // The launch agent takes the script to end at the first closing tag.
  const [, script, rest] = /^<powershell>(.*?)<\/powershell>(.*)$/s.exec(userData);
  if (rest.trim()) throw new Error(`Text follows the script: ${rest}`);
  return inScratch(({ root, write, read }) => {
    write("Amazon/EKS/Start-EKSBootstrap.ps1", WINDOWS_BOOTSTRAP);
    // Windows PowerShell would not read it as UTF-8.
    write("user-data.ps1", Buffer.from(script, "latin1"));
    const offline = { POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off", DOTNET_EnableDiagnostics: "0" };
    const env = {
      ...offline,
      DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
      PATH: "/usr/bin:/bin",
      HOME: root,
      ProgramFiles: root,
      ProgramData: root,
    };
    const output = execFileSync(
      programs.pwsh,
      ["-NoProfile", "-NonInteractive", "-File", join(root, "user-data.ps1")],
      { env, encoding: "utf8" },
    );
    const scripts = { output, before: read("Keelson/before.ps1"), after: read("Keelson/after.ps1") };
    const args = JSON.parse(read("arguments") ?? "null");
    if (!args) return scripts;
    return {
      ...scripts,
      cluster: {
        name: args.EKSClusterName,
        endpoint: args.APIServerEndpoint,
        ca: args.Base64ClusterCA,
        cidr: args.ServiceCIDR,
        dns: args.DNSClusterIP,
      },
      ...kubeletOf(args.KubeletExtraArgs),
    };
  });
}

export const boot = {
  al2: (userData) => runShell(userData.startsWith("MIME-Version:") ? parse("mime", userData).script : userData),
  al2023: bootAl2023,
  ubuntu: runShell,
  windows: bootWindows,
  bottlerocket: (userData) => parse("toml", userData),
};
