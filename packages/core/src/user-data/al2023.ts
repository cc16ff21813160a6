import { stableJson } from "../data/json.ts";
import { sortedEntries } from "../data/order.ts";
import { escapeUnicode } from "./encoding.ts";
import { kubeletConfig, registrationFlags } from "./kubelet.ts";
import { mimeArchive, scriptParts } from "./mime.ts";
import type { NodeSetup } from "./setup.ts";
import { nodeScripts } from "./shell.ts";

// JSON is YAML. Written so, no reader takes a word for a boolean, and no library's new style rolls nodes.
const flow = (value: unknown): string => escapeUnicode(stableJson(value));

function section(name: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [`${name}:`, ...lines.map((line) => `  ${line}`)] : [];
}

function nodeConfig({ kubelet, join, instanceStore }: NodeSetup): string | undefined {
  const cluster = join
    ? [
        `name: ${flow(join.cluster)}`,
        `apiServerEndpoint: ${flow(join.endpoint)}`,
        `certificateAuthority: ${flow(join.certificateAuthority)}`,
        `cidr: ${flow(join.serviceCidr)}`,
      ]
    : [];
  const config = sortedEntries(kubeletConfig(kubelet)).map(
    ([key, value]) => `${/^[a-z]+[A-Z]\w*$/.test(key) ? key : flow(key)}: ${flow(value)}`,
  );
  const flags = [...(join ? registrationFlags(join) : []), ...(kubelet.flags ?? [])].map((flag) => `- ${flow(flag)}`);
  const spec = [
    ...section("cluster", cluster),
    ...section("instance", section("localStorage", instanceStore ? ["strategy: RAID0"] : [])),
    ...section("kubelet", [...section("config", config), ...section("flags", flags)]),
  ];
  if (spec.length === 0) return undefined;
  return ["---", "apiVersion: node.eks.aws/v1alpha1", "kind: NodeConfig", ...section("spec", spec), ""].join("\n");
}

/** A MIME archive: a NodeConfig for nodeadm, which merges it with any from EKS or Karpenter, and a script for cloud-init. */
export function al2023UserData(setup: NodeSetup): string | undefined {
  const config = nodeConfig(setup);
  return mimeArchive([
    ...(config ? [`Content-Type: application/node.eks.aws\n\n${config}`] : []),
    ...scriptParts(nodeScripts(setup)),
  ]);
}
