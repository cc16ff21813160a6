import type { Part } from "../../desired/kubernetes/index.ts";
import type { Cluster } from "../../model/cluster.ts";
import { nodePoolNames } from "../../model/node-pool.ts";
import { OWNER_NAMESPACE_LABEL } from "../../model/own-controller.ts";
import { allNodePools } from "../../model/pools/questions.ts";
import { appliesPools } from "../../model/self-service.ts";
import { partOf, slicesOf } from "../../model/slices.ts";
import { runsArgoCd } from "../argo-cd.ts";
import { chartSyncSteps } from "./charts.ts";
import { stepsRoundCni } from "./cni.ts";
import { type Commands, commandsFor } from "./commands.ts";
import { stepsByPurpose } from "./slice-steps.ts";
import { applyStep, controllerSyncSteps, helmStep, repositoryNeededFor } from "./sync.ts";
import type { TaskStep } from "./task.ts";

export function creationSteps(cluster: Cluster, commands: Commands): TaskStep[] {
  const own = cluster.controllers.filter(({ external }) => !external).map(({ name }) => name);
  const charts = cluster.charts.map(({ name }) => name);
  const deploy: TaskStep = {
    action: "deploy",
    summary: cluster.spec.adopted ? "Import the AWS side, once its old owner has let go." : "Create the AWS side.",
    command: commands.cdktf("deploy"),
    task: { do: "terraform" },
  };
  const connect: TaskStep = {
    action: "connect",
    summary: "Point kubectl at the cluster.",
    command: commands.keelson("kubeconfig", "--merge"),
    task: { do: "connect" },
  };
  const aws = stepsRoundCni(cluster, commands, connect) ?? [deploy, connect];
  if (cluster.gitops.repoUrl === undefined) {
    const apply = applyStep("cluster", "Apply the cluster's objects.", commands);
    return [...aws, ...repositoryNeededFor([...own, ...charts]), apply];
  }
  const sync = (names: readonly string[]) => commands.argocd("sync", names);
  const controllers = controllerSyncSteps(own, sync);
  const syncPart = (part: Part) =>
    stepsByPurpose(
      slicesOf(cluster).filter((slice) => partOf(slice) === part),
      sync,
    );
  const handOver = cluster.gitops.external
    ? "Give your own Argo CD its Applications, once it is running."
    : "Give Argo CD its Applications.";
  return [
    ...aws,
    ...(runsArgoCd(cluster) ? [helmStep(commands, "Install")] : []),
    applyStep("apps", handOver, commands),
    ...(cluster.gitops.autoSync
      ? []
      : [...syncPart("apps"), ...controllers, ...syncPart("cluster"), ...chartSyncSteps(charts, sync)]),
  ];
}

/** The objects go first, or the controller would make their NodePools again. No budget need be kept any more. */
const EMPTYING_TENANT_POOLS: TaskStep = {
  action: "uninstall",
  summary:
    "Stop the Applications that apply TenantPools, and let Karpenter terminate those pools' instances, of which Terraform knows nothing.",
  command: `kubectl delete tenantpools.keelson.dev --all --all-namespaces --wait=false && kubectl delete NodePool --selector ${OWNER_NAMESPACE_LABEL} --cascade=foreground`,
};

export function teardownSteps(cluster: Cluster): TaskStep[] {
  const pools = allNodePools(cluster)
    .filter(({ external }) => !external)
    .flatMap(nodePoolNames);
  const emptying: TaskStep = {
    action: "uninstall",
    summary: `Stop Argo CD from syncing, and let ${cluster.nodePools.length > 0 ? "Karpenter" : "Auto Mode"} terminate its instances, of which Terraform knows nothing.`,
    command: `kubectl delete NodePool ${pools.join(" ")} --cascade=foreground`,
  };
  return [
    ...(cluster.tenants.some(appliesPools) ? [EMPTYING_TENANT_POOLS] : []),
    ...(pools.length > 0 ? [emptying] : []),
    {
      action: "destroy",
      summary:
        "Delete any load balancers that Services and Ingresses made. Then, with the old spec, destroy the AWS side.",
      command: commandsFor(cluster).cdktf("destroy"),
    },
  ];
}
