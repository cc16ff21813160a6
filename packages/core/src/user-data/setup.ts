import type { Labels } from "../kubernetes/pod.ts";
import type { Taint } from "../kubernetes/taints.ts";
import type { MachineSpec } from "../spec/schema/machine.ts";

// A changed byte of user data rolls every node. What this folder writes for a given spec must never change.

/** What a node must be told to join, when nobody else tells it. */
export interface Join {
  readonly cluster: string;
  readonly endpoint: string;
  /** In base64. */
  readonly certificateAuthority: string;
  readonly serviceCidr: string;
  readonly dnsAddress: string;
  /** Whether those two are IPv6. Only bootstrap.sh cannot tell by itself. */
  readonly isIpv6?: boolean;
  readonly labels: Labels;
  readonly taints: readonly Taint[];
  /** The region, if Auto Scaling waits to hear that the node is Ready. */
  readonly reportsReadyIn?: string;
}

export interface NodeSetup {
  readonly kubelet: MachineSpec["kubelet"];
  readonly userData: MachineSpec["userData"];
  /** Absent on a Karpenter pool, where Karpenter writes this part. */
  readonly instanceStore?: MachineSpec["instanceStore"];
  /** Whether the node has a key pair. */
  readonly ssh?: boolean;
  /** Absent when EKS or Karpenter adds its own bootstrap to this user data. */
  readonly join?: Join;
}
