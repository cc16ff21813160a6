import type { Cluster } from "@keelson/core";
import type { AwsLab } from "../aws/index.ts";
import { installCrds, KARPENTER_KINDS, type KubernetesLab } from "../kubernetes/index.ts";
import { startBooting } from "./booting.ts";
import { releaseOf } from "./chart-stand-in.ts";
import { type Controller, startController } from "./controller.ts";
import { type Ec2Instance, runningInstances, userDataOf } from "./instances.ts";
import { instanceIdOf, NODE_POOL_LABEL, type NodeClaim } from "./node-claim.ts";
import { poolsReady, settle } from "./settle.ts";

export { driftReason, NODE_POOL_LABEL, type NodeClaim } from "./node-claim.ts";
export { metric } from "./settle.ts";

/** Enough for the examples and most tests. Give it to `aws.offerOnly`, and Karpenter starts and schedules far sooner. */
export const FEW_TYPES = `c5.large c6g.large c7g.large c7g.2xlarge c7g.4xlarge c7i.large c7i.xlarge g5.xlarge g5.2xlarge
  g5.4xlarge m5.large m7g.large m7g.xlarge m7i.large m7i.xlarge m7i.4xlarge r7i.large`.split(/\s+/);

export interface Karpenter extends Controller {
  /** Those of one NodePool, or all. */
  claims(nodePool?: string): Promise<NodeClaim[]>;
  /** What Karpenter launched and EC2 still runs. It can be asked after `stop`, to see what is stranded. */
  instances(): Promise<Ec2Instance[]>;
  /** What the instance of a Node or a NodeClaim booted with. */
  userData(providerID: string): Promise<string>;
  /** Waits until every NodePool can launch. A pod that comes sooner waits ten seconds for its second look. */
  poolsReady(): Promise<void>;
  /** Waits until Karpenter has judged every node against the pools as they are now. */
  settle(): Promise<void>;
}

/** Near its pod's limit, which hundreds of pools reach, Karpenter does little but collect garbage. */
const AMPLE_MEMORY = { MEMORY_LIMIT: String(4 * 2 ** 30), GOGC: "500" };

/** EKS's CoreDNS brings this. Karpenter looks for it once, at its start. */
const KUBE_DNS = {
  apiVersion: "v1",
  kind: "Service",
  metadata: { name: "kube-dns", namespace: "kube-system" },
  spec: { clusterIP: "172.20.0.10", ports: [{ port: 53, protocol: "UDP" }] },
};

/**
 * The real Karpenter, configured by the values that Keelson gives its chart, for a cluster that is deployed in `aws`. It stops with
 * `kubernetes`, so stop that lab first. Stopping it and starting it again is an upgrade of the chart.
 */
export async function startKarpenter(
  kubernetes: KubernetesLab,
  aws: AwsLab,
  cluster: Cluster,
  { limitMemory = false } = {},
): Promise<Karpenter> {
  const { admin } = kubernetes;
  const call = aws.in(cluster);
  await installCrds(admin, KARPENTER_KINDS);
  await admin.apply(KUBE_DNS);
  const release = releaseOf(cluster);
  if (!limitMemory) Object.assign(release.env, AMPLE_MEMORY);
  const controller = await startController(kubernetes, aws, release);
  const booting = startBooting(admin, call, cluster.version);
  return kubernetes.own<Karpenter>({
    ...controller,
    claims: (nodePool) => admin.list("NodeClaim", { labelSelector: nodePool && `${NODE_POOL_LABEL}=${nodePool}` }),
    instances: () => runningInstances(call, "tag-key", [NODE_POOL_LABEL]),
    userData: (providerID) => userDataOf(call, instanceIdOf(providerID)),
    poolsReady: () => poolsReady(admin),
    settle: () => settle(admin, controller),
    async stop() {
      await controller.stop();
      await booting.stop();
    },
  });
}
