import { gzipSync } from "node:zlib";
import { dump } from "js-yaml";

// User data in the shapes that each tool writes, with values of our own.

const JOIN = "apiVersion: node.eks.aws/v1alpha1\nkind: NodeConfig\nspec:\n  cluster:\n    name: prod\n";
export const nodeConfig = (...flags: string[]): string =>
  flags.length > 0 ? `${JOIN}  kubelet:\n    flags:\n${flags.map((flag) => `    - ${flag}\n`).join("")}` : JOIN;

/** A MIME message as Go writes one, for the cloudinit provider and for eksctl. */
export function multipart(...bodies: string[]): string {
  const typeOf = (body: string) => (body.startsWith("#!") ? "text/x-shellscript" : "application/node.eks.aws");
  const parts = bodies.map((body) => `--BOUNDARY\r\nContent-Type: ${typeOf(body)}\r\n\r\n${body}\r\n`);
  return `Content-Type: multipart/mixed; boundary="BOUNDARY"\nMIME-Version: 1.0\r\n\r\n${parts.join("")}--BOUNDARY--\r\n`;
}

export const LOGIN = "#!/bin/bash\nregistry-login --password hunter2 $HOME ${1}\n";

export const bootstrap = (extra = ""): string =>
  `${LOGIN}CA=abc\n/etc/eks/bootstrap.sh prod ${extra} --b64-cluster-ca $CA \\\n  --ip-family ipv4\necho done\n`;

export const powerShell = (extra = "", before = ""): string =>
  `<powershell>\n${before}$Script = "$env:ProgramFiles\\Amazon\\EKS\\Start-EKSBootstrap.ps1"\n& $Script -EKSClusterName prod -Base64ClusterCA "$CA" ${extra} 3>&1\nLogin hunter2\n</powershell>\n`;

const inVariable = (flags: string): string =>
  powerShell('-KubeletExtraArgs "$KubeletExtraArgs"', `[string]$KubeletExtraArgs = "${flags}"\n`);

const SETTINGS = '[settings.kubernetes]\n"cluster-name" = "prod"\n';
const ADMIN = '[settings.host-containers.admin]\nuser-data = "hunter2"\n';

/** Each has the label `work=batch` and the taint `batch=true:NoSchedule`, unless its name says that it has none. */
export const EDITABLE: Readonly<Record<string, string>> = {
  "the module's nodeadm": multipart(
    nodeConfig('"--node-labels=work=batch"', '"--register-with-taints=batch=true:NoSchedule"', "--v=2"),
    nodeConfig(),
    LOGIN,
  ),
  "the module's nodeadm with none": multipart(nodeConfig()),
  "eksctl's nodeadm": multipart(
    LOGIN,
    nodeConfig("--node-labels=work=batch", "--register-with-taints=batch=true:NoSchedule"),
  ),
  "a typed-in message with none": multipart(nodeConfig(), LOGIN).replaceAll("\r", ""),
  "a bare NodeConfig": nodeConfig("--node-labels=work=batch", "--register-with-taints=batch=true:NoSchedule"),
  "a bare NodeConfig with none": `---\n${nodeConfig()}`,
  "bootstrap.sh": bootstrap(
    "--kubelet-extra-args '--node-labels=work=batch --register-with-taints=batch=true:NoSchedule'",
  ),
  "bootstrap.sh with other flags and none": bootstrap('--use-max-pods false --kubelet-extra-args "--max-pods=110"'),
  "bootstrap.sh with none": bootstrap(),
  "the module's PowerShell": powerShell(
    "-KubeletExtraArgs '--node-labels=work=batch --register-with-taints=batch=true:NoSchedule'",
  ),
  "the module's PowerShell with none": powerShell(),
  "eksctl's PowerShell": inVariable("--node-labels=work=batch --register-with-taints=batch=true:NoSchedule"),
  "eksctl's PowerShell with none": inVariable("--node-labels= --register-with-taints="),
  "PowerShell with other flags in a variable and none": inVariable("--max-pods=9"),
  "the module's TOML": `${SETTINGS}\n[settings.kubernetes.node-labels]\n# ours\nwork = "batch"\n\n[settings.kubernetes.node-taints]\nbatch = "true:NoSchedule"\n\n${ADMIN}`,
  "eksctl's TOML": `\n[settings]\n\n  [settings.kubernetes]\n    cluster-name = "prod"\n\n    [settings.kubernetes.node-labels]\n      work = "batch"\n\n    [settings.kubernetes.node-taints]\n      batch = "true:NoSchedule"\n`,
  "TOML with none": `${SETTINGS}${ADMIN}`,
};

const SCRIPTS = "/var/lib/cloud/scripts/eksctl";
export const READ_HELPER = `source ${SCRIPTS}/bootstrap.helper.sh`;

/** eksctl's has these lines among others, which ask for the instance's id. */
const HELPER = `#!/bin/bash
set -eu
source /etc/eksctl/kubelet.env
LIFE=spot
NODE_TAINTS="\${NODE_TAINTS:-}"
NODE_LABELS="\${NODE_LABELS},node-lifecycle=\${LIFE}"
KUBELET_ARGS=("--node-labels=\${NODE_LABELS}")
[[ -n "\${NODE_TAINTS}" ]] && KUBELET_ARGS+=("--register-with-taints=\${NODE_TAINTS}")
KUBELET_EXTRA_ARGS="\${KUBELET_ARGS[@]}"
`;

export const passingOn = (flags = "${KUBELET_EXTRA_ARGS}"): string =>
  `#!/bin/bash\n${READ_HELPER}\n/etc/eks/bootstrap.sh "\${CLUSTER_NAME}" \\\n  --kubelet-extra-args "${flags}"\n`;

/** eksctl's cloud-config for AL2 and Ubuntu, with the label `work=batch` and the taint `batch=true:NoSchedule`. */
export function cloudConfig({ before = "true hunter2", override = "", helper = "", more = {} } = {}): Buffer {
  const boot = `${SCRIPTS}/bootstrap.al2.sh`;
  const files = {
    "/etc/eksctl/kubelet.env": "NODE_TAINTS=batch=true:NoSchedule\nNODE_LABELS=work=batch\nCLUSTER_NAME=prod",
    ...(override ? {} : { [boot]: passingOn() }),
    [`${SCRIPTS}/bootstrap.helper.sh`]: HELPER + helper,
  };
  const config = {
    packages: null,
    runcmd: [["/bin/bash", "-c", before], override ? ["/bin/bash", "-c", override] : [boot]],
    write_files: Object.entries(files).map(([path, content]) => ({
      content,
      owner: "root:root",
      path,
      permissions: "0755",
    })),
    ...more,
  };
  return gzipSync(`#cloud-config\n${dump(config, { lineWidth: -1 })}`);
}
