import { stableJson } from "../data/json.ts";
import { shellQuote } from "./encoding.ts";
import { dropIn, kubeletConfig, registrationFlags } from "./kubelet.ts";
import type { Join, NodeSetup } from "./setup.ts";
import { writeFile } from "./shell.ts";

const CONFIG_FOLDER = "/etc/kubernetes/kubelet/keelson.conf.d";

/**
 * Commands that join a node, with only what both AL2's and Ubuntu's bootstrap.sh take. Settings go in a file: the script
 * overwrites some in the main one, and the `<` of a threshold is unsafe in the flags of Ubuntu's snap.
 */
export function callBootstrap(kubelet: NodeSetup["kubelet"], join: Join, options: readonly string[] = []): string[] {
  const config = kubeletConfig(kubelet);
  const hasConfig = Object.keys(config).length > 0;
  const flags = [
    ...registrationFlags(join),
    ...(hasConfig ? [`--config-dir=${CONFIG_FOLDER}`] : []),
    ...(kubelet.flags ?? []),
  ];
  // Ubuntu's script gives the kubelet this as a flag, which would win over the file.
  const dns =
    Array.isArray(config.clusterDNS) && config.clusterDNS.length > 0 ? config.clusterDNS.join(",") : join.dnsAddress;
  return [
    ...(hasConfig
      ? [`mkdir -p ${CONFIG_FOLDER}`, writeFile(`${CONFIG_FOLDER}/50-keelson.conf`, stableJson(dropIn(config)))]
      : []),
    [
      `/etc/eks/bootstrap.sh ${shellQuote(join.cluster)}`,
      `--apiserver-endpoint ${shellQuote(join.endpoint)}`,
      `--b64-cluster-ca ${shellQuote(join.certificateAuthority)}`,
      ...(join.isIpv6 ? [`--ip-family ipv6 --service-ipv6-cidr ${shellQuote(join.serviceCidr)}`] : []),
      `--dns-cluster-ip ${shellQuote(dns)}`,
      ...options,
      `--kubelet-extra-args ${shellQuote(flags.join(" "))}`,
    ].join(" \\\n  "),
  ];
}
