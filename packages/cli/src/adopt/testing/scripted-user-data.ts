import { bootstrap, LOGIN, multipart, nodeConfig, powerShell } from "./user-data.ts";

// User data in which a script has a say in the kubelet's flags, in the shapes that people write, with values of our own.

export const ask = (path: string): string => `curl -s -H "X-Token: hunter2" http://metadata.invalid/latest/${path}`;
const LIFE = ask("instance-life-cycle");
const ID = `ID=$(${ask("instance-id")})\n`;
const TAINT = "--register-with-taints=batch=true:NoSchedule";

export const shell = (...lines: string[]): string => `${LOGIN}${ID}${lines.join("\n")}\n`;
export const passing = (flags: string): string => `/etc/eks/bootstrap.sh prod --kubelet-extra-args ${flags}`;
export const written = (path: string, config: string): string => `cat > ${path} <<EOF\n${config}EOF`;
export const INIT = "nodeadm init --config-source file:///etc/node.yaml";
export const DROP_IN = "/etc/eks/nodeadm.d/labels.yaml";
export const MARKED = "KEELSON_LABELS='work=batch'\nKEELSON_TAINTS='batch=true:NoSchedule'";

export const withTaintsInConfig = (taints: string): string =>
  `${nodeConfig("--node-labels=work=batch")}    config:\n      registerWithTaints: ${taints}\n`;

export interface Scripted {
  readonly text: string;
  /** Its plain taints. Its plain label is `work=batch`, unless it `hasNoLabel`. */
  readonly taints?: readonly string[];
  readonly hasNoLabel?: boolean;
  /** What the script adds on the stand-in node. */
  readonly ownLabels?: Readonly<Record<string, string>>;
  readonly ownTaints?: readonly string[];
}

const taints = ["batch=true:NoSchedule"];
const [life, id] = [{ "node.kubernetes.io/lifecycle": "spot" }, { id: "i-0abc" }];
const ZONE = `$Zone = Invoke-RestMethod -Uri http://metadata.invalid/latest/availability-zone\n`;

export const SCRIPTED: Readonly<Record<string, Scripted>> = {
  "backticks, with the cluster's name last": {
    text: shell(
      `/etc/eks/bootstrap.sh --b64-cluster-ca 'abc'  --kubelet-extra-args "--node-labels=node.kubernetes.io/lifecycle=\`${LIFE}\`,work=batch" 'prod'`,
    ),
    ownLabels: life,
  },
  "a command and a variable among plain labels": {
    text: shell(
      passing(
        `\\\n  "--node-labels=node.kubernetes.io/lifecycle=$(${LIFE} | tr -d ', '),work=batch,id=\${ID}, \\\n  ${TAINT} --max-pods=$((4 * (2 + 1)))"`,
      ),
    ),
    taints,
    ownLabels: { ...life, ...id },
  },
  "only a computed label": { text: shell(passing('"--node-labels=id=$ID"')), hasNoLabel: true, ownLabels: id },
  "single quotes that close around a variable": {
    text: shell(passing(`'--node-labels=id='"$ID"',work=batch ${TAINT}'`)),
    taints,
    ownLabels: id,
  },
  "two flags for labels": {
    text: shell(passing('"--node-labels=work=batch --node-labels=id=$ID"')),
    ownLabels: id,
  },
  "a computed taint": {
    text: shell(passing(`"--node-labels=work=batch ${TAINT},life=$(${LIFE}):PreferNoSchedule"`)),
    taints,
    ownTaints: ["life=spot:PreferNoSchedule"],
  },
  "flags with a space": {
    text: bootstrap(`--kubelet-extra-args '--node-labels "work=batch" ${TAINT.replace("=", " ")} --v=2'`),
    taints,
  },
  "flags in a variable": {
    text: shell(
      `# FLAGS="--node-labels=old=1"\nFLAGS="--node-labels=work=batch,id=$ID"`,
      'echo "Starting with $FLAGS"',
      'case $ID in i-*) echo "it\'s EC2" ;; *) exit 1 ;; esac',
      `if true; then\n  ${passing('"$FLAGS"')}\nfi`,
    ),
    ownLabels: id,
  },
  "lists in variables": {
    text: shell(
      'NODE_LABELS="work=batch"\nNODE_TAINTS=batch=true:NoSchedule',
      passing('"--node-labels=${NODE_LABELS},id=$ID --register-with-taints $NODE_TAINTS"'),
    ),
    taints,
    ownLabels: id,
  },
  "computed labels in a variable, beside plain ones": {
    text: shell("MORE=id=$ID", passing(`'--node-labels=work=batch,'"$MORE"`)),
    ownLabels: id,
  },
  "flags in the environment, in a MIME part with no empty line": {
    text: multipart(
      shell(`export KUBELET_EXTRA_ARGS="--node-labels=work=batch,id=$ID"`, "/etc/eks/bootstrap.sh 'prod'"),
    ).replace("shellscript\r\n\r\n", "shellscript\r\n"),
    ownLabels: id,
  },
  "no flags, and the cluster's name in a variable": {
    text: shell("NAME=prod", "sudo /etc/eks/bootstrap.sh --use-max-pods false $NAME"),
    hasNoLabel: true,
  },
  "a NodeConfig in a heredoc": {
    text: shell(
      written("/etc/node.yaml", nodeConfig(`--node-labels=node.kubernetes.io/lifecycle=$(${LIFE}),work=batch`)),
      "chmod 600 /etc/node.yaml",
      INIT,
    ),
    ownLabels: life,
  },
  "a heredoc with the line ends of Windows": {
    text: shell(written("/etc/node.yaml", nodeConfig("--node-labels=id=$ID,work=batch")), INIT).replaceAll(
      "\n",
      "\r\n",
    ),
    ownLabels: id,
  },
  "a continued line with the line ends of Windows": {
    text: shell(passing('\\\n  "--node-labels=id=$ID,work=batch\\\n --v=2"')).replaceAll("\n", "\r\n"),
    ownLabels: id,
  },
  "a drop-in for nodeadm": {
    text: multipart(
      nodeConfig('"--node-labels=work=batch"'),
      shell(`cat <<EOF | sudo tee ${DROP_IN}\n${nodeConfig('"--node-labels=id=$ID"')}EOF`),
    ),
    ownLabels: id,
  },
  "taints in the kubelet's configuration": {
    text: withTaintsInConfig('[{ key: batch, value: "true", effect: NoSchedule }]'),
    taints,
  },
  "marked lines in a script with branches": {
    text: shell(
      MARKED,
      'LABELS="$KEELSON_LABELS"\nTAINTS="$KEELSON_TAINTS"',
      `if [ "$(${LIFE})" = spot ]; then`,
      '  LABELS="$LABELS,node.kubernetes.io/lifecycle=spot"\n  TAINTS="${TAINTS:+$TAINTS,}spot=true:PreferNoSchedule"\nfi',
      passing('"--node-labels=$LABELS --register-with-taints=$TAINTS"'),
    ),
    taints,
    ownLabels: life,
    ownTaints: ["spot=true:PreferNoSchedule"],
  },
  "marked lines in a script that fills in a NodeConfig": {
    text: shell(
      MARKED,
      written(
        "/etc/node.yaml",
        nodeConfig('"--node-labels=$KEELSON_LABELS,id=@ID@"', '"--register-with-taints=$KEELSON_TAINTS"'),
      ),
      'sed -i "s/@ID@/$ID/" /etc/node.yaml',
      INIT,
    ),
    taints,
    ownLabels: id,
  },
  "PowerShell with a variable and a subexpression": {
    text: powerShell(
      `-KubeletExtraArgs "--node-labels=zone=$Zone,work=batch,id=$(Invoke-RestMethod -Uri "http://metadata.invalid/instance-id")"`,
      ZONE,
    ),
    ownLabels: { zone: "eu-west-1a", ...id },
  },
  "PowerShell with flags in a variable": {
    text: powerShell(
      "-KubeletExtraArgs $Flags",
      `${ZONE}$Flags = "--node-labels=work=batch,zone=\${Zone}"\n`,
    ).replaceAll("\n", "\r\n"),
    ownLabels: { zone: "eu-west-1a" },
  },
  "PowerShell with marked lines": {
    text: powerShell(
      '-KubeletExtraArgs "--node-labels=$Labels --register-with-taints=$Taints"',
      [
        "$KEELSON_LABELS = 'work=batch'\n$KEELSON_TAINTS = 'batch=true:NoSchedule'",
        `${ZONE}$Labels = "$KEELSON_LABELS,zone=$Zone"`,
        "$Taints = @($KEELSON_TAINTS, 'os=windows:NoSchedule') -ne '' -join ','\n",
      ].join("\n"),
    ),
    taints,
    ownLabels: { zone: "eu-west-1a" },
    ownTaints: ["os=windows:NoSchedule"],
  },
};
