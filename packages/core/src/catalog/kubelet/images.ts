import type { FamilyFacts } from "../images.ts";

/** What an image gives the kubelet before a pool's settings, as far as a rule between two fields reads it. */
export interface ImageKubelet {
  readonly config: Readonly<Record<string, unknown>>;
  /** Fields that the image may set, to a value that Keelson has not seen. */
  readonly unseen: readonly string[];
  /** Fields that its bootstrap sets with a flag, which wins over `kubelet.config`. */
  readonly fixed: readonly string[];
}

/** From nodeadm's kubelet package, at v20260724. */
function al2023(minor: number): ImageKubelet {
  const config = {
    cgroupRoot: "/",
    featureGates: {
      RotateKubeletServerCertificate: true,
      ...(minor >= 33 && { DynamicResourceAllocation: true }),
      ...(minor >= 34 && { MutableCSINodeAllocatableCount: true }),
    },
    kubeReservedCgroup: "/runtime",
    serverTLSBootstrap: true,
    systemReservedCgroup: "/system",
    ...(minor >= 34 && { shutdownGracePeriod: "2m30s", shutdownGracePeriodCriticalPods: "30s" }),
  };
  return { config, unseen: [], fixed: [] };
}

/** From the last bootstrap.sh of amazon-eks-ami, and its kubelet-config.json. It looks for the flag in its arguments. */
function al2(_minor: number, flags: readonly string[]): ImageKubelet {
  const reservesCpus = flags.some((flag) => flag.includes("--reserved-cpus"));
  const config = {
    cgroupRoot: "/",
    featureGates: { RotateKubeletServerCertificate: true },
    serverTLSBootstrap: true,
    ...(!reservesCpus && { kubeReservedCgroup: "/runtime", systemReservedCgroup: "/system" }),
  };
  return { config, unseen: [], fixed: [] };
}

// The bootstrap scripts of Ubuntu and Windows are not published with their configuration.
const UNSEEN = ["cgroupRoot", "cgroupsPerQOS", "enforceNodeAllocatable", "kubeReservedCgroup", "systemReservedCgroup"];

/** Fields that one edition or another of Ubuntu's bootstrap.sh sets with a flag. AL2's sets none of them so. */
export const SET_BY_SOME_BOOTSTRAP: readonly string[] = [
  "address",
  "authentication",
  "authorization",
  "cgroupDriver",
  "clusterDomain",
  "registerNode",
  "resolvConf",
];

/** An older kubelet exits on `--config-dir`, unless it has a variable that bootstrap.sh cannot pass. */
export const CONFIG_FOLDER_SINCE = 30;

type KubeletOf = (minor: number, flags: readonly string[]) => ImageKubelet;

export const IMAGE_KUBELETS: Readonly<Record<FamilyFacts["format"], KubeletOf>> = {
  al2,
  al2023,
  // Its template leaves out the reserved cgroups when CPUs are reserved, and no other field of a rule can be set.
  bottlerocket: () => ({ config: {}, unseen: [], fixed: [] }),
  ubuntu: () => ({ config: {}, unseen: UNSEEN, fixed: ["cgroupDriver", "clusterDomain", "resolvConf"] }),
  windows: () => ({ config: {}, unseen: UNSEEN, fixed: [] }),
};
