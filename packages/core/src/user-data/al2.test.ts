import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { al2UserData } from "./al2.ts";

const JOIN = {
  cluster: "dev",
  endpoint: "https://api.example.com",
  certificateAuthority: "Q0E=",
  serviceCidr: "10.100.0.0/16",
  dnsAddress: "10.100.0.10",
  labels: { a: "b" },
  taints: [{ key: "t", value: "", effect: "NoSchedule" }],
};

/** Runs user data in bash, under a folder of its own, where bootstrap.sh and systemctl only log their arguments. */
function boot(setup) {
  const root = mkdtempSync(join(tmpdir(), "keelson-al2-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const write = (path, text) => {
    mkdirSync(dirname(root + path), { recursive: true });
    writeFileSync(root + path, text, { mode: 0o755 });
  };
  for (const program of ["/etc/eks/bootstrap.sh", "/bin/systemctl"])
    write(program, `#!/bin/bash\nIFS='|'; echo "\${0##*/}|$*"`);
  mkdirSync(`${root}/run/systemd/system`, { recursive: true });
  const text = al2UserData({ kubelet: {}, userData: {}, join: JOIN, ...setup });
  write("/user-data", text.replace(/\/(var\/lib\/keelson|etc\/eks|etc\/kubernetes|run\/systemd)\b/g, `${root}$&`));
  const run = (path, PATH = `${root}/bin:/usr/bin:/bin`) =>
    execFileSync(root + path, { env: { PATH }, encoding: "utf8", timeout: 8000 }).replaceAll(root, "");
  const log = run("/user-data").trim().split("\n");
  return { root, write, run, log, read: (path) => readFileSync(root + path, "utf8").replaceAll(root, "") };
}

const CALL = "bootstrap.sh|dev|--apiserver-endpoint|https://api.example.com|--b64-cluster-ca|Q0E=";
const MARKS = "--node-labels=a=b --register-with-taints=t:NoSchedule";

it("gives bootstrap.sh the cluster, its DNS address, and the labels and taints", () => {
  expect(boot({}).log).toEqual([`${CALL}|--dns-cluster-ip|10.100.0.10|--kubelet-extra-args|${MARKS}`]);
});

it("gives the pod limit as a flag, and other settings in a file", () => {
  const { log, read } = boot({
    kubelet: { maxPods: 20, evictionHard: { "memory.available": "5%" }, flags: ["--v=2"] },
  });
  const folder = "/etc/kubernetes/kubelet/keelson.conf.d";
  expect(log[0]).toContain(
    `|--use-max-pods|false|--kubelet-extra-args|${MARKS} --config-dir=${folder} --max-pods=20 --v=2`,
  );
  expect(JSON.parse(read(`${folder}/50-keelson.conf`))).toEqual({
    apiVersion: "kubelet.config.k8s.io/v1beta1",
    kind: "KubeletConfiguration",
    evictionHard: { "memory.available": "5%" },
  });
});

it("runs `before` first, joins though it fails, and leaves `after` to systemd as it was written", () => {
  const after = "echo \"$(id -u) 'é' `true` %n\"";
  const { log, read } = boot({ userData: { before: "echo before; exit 1", after } });
  expect(log).toEqual([
    "before",
    "systemctl|daemon-reload",
    "systemctl|start|--no-block|keelson-after.service",
    expect.stringContaining(CALL),
  ]);
  expect(read("/run/systemd/system/keelson-after.service")).toBe(
    "[Unit]\nAfter=cloud-final.service\n[Service]\nExecStart=/var/lib/keelson/after\n",
  );
  expect(read("/var/lib/keelson/after")).toBe(`#!/bin/bash\n${after}\n`);
});

it.each(["python3", "python"])("reports a Ready node where the only Python is %s", (python) => {
  const { root, write, run, log } = boot({ join: { ...JOIN, reportsReadyIn: "eu-west-1" } });
  expect(log).toContain("systemctl|start|--no-block|keelson-ready.service");
  const standIns = {
    [python]: "read -r answer; [ $answer = ready ]",
    curl: "echo ready",
    aws: '[ "$1" = autoscaling ] && echo "$*" || echo found',
    "cloud-init": "echo i-1",
    mktemp: `echo ${root}/ca`,
    base64: "read -r _",
  };
  for (const [name, body] of Object.entries(standIns)) write(`/tools/${name}`, `#!/bin/bash\n${body}`);
  expect(run("/var/lib/keelson/ready", `${root}/tools`)).toMatch(
    /^autoscaling complete-lifecycle-action .* i-1 .*CONTINUE/,
  );
});

it("has only the scripts, in a MIME archive, where EKS or Karpenter calls bootstrap.sh", () => {
  const merged = (userData) => al2UserData({ kubelet: {}, userData });
  expect(merged({})).toBeUndefined();
  expect(merged({ before: "true" })).toMatch(/^MIME-Version: 1.0\n(?!.*bootstrap\.sh).*keelson\/before/s);
});
