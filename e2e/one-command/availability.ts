import type { V1Node, V1Pod } from "@kubernetes/client-node";
import { type Client, deployment, type KubernetesLab, until } from "../lab/kubernetes/index.ts";
import { Running } from "../lab/kubernetes/stand-ins/running.ts";

const NAMESPACE = "default";

/** A Deployment, and its PodDisruptionBudget. */
export interface Workload {
  readonly name: string;
  readonly replicas: number;
  readonly budget?: { readonly maxUnavailable?: number; readonly minAvailable?: number };
  /** The budget's floor, or one pod where there is no budget. */
  readonly least: number;
}

const TWENTY: readonly Workload[] = Array.from({ length: 20 }, (_, index) => {
  const name = `app-${index}`;
  if (index < 6) return { name, replicas: 3, budget: { maxUnavailable: 1 }, least: 2 };
  if (index < 14) return { name, replicas: 2, budget: { minAvailable: 1 }, least: 1 };
  if (index < 18) return { name, replicas: 2, least: 1 };
  return { name, replicas: 1, budget: index === 18 ? { minAvailable: 1 } : undefined, least: 1 };
});

export interface Availability {
  /** Each time that a Deployment fell below its floor, or that a node went with a pod on it. */
  readonly breaches: string[];
  /** Waits until every Deployment is at full strength, and gives the names of the nodes that they are on. */
  nodes(): Promise<Set<string>>;
  stop(): Promise<void>;
}

async function create(
  admin: Client,
  nodeSelector: Record<string, string>,
  workloads: readonly Workload[],
): Promise<void> {
  for (const { name, replicas, budget } of workloads) {
    const containers = [{ name: "app", image: "registry.example.com/app:1", resources: { requests: { cpu: "100m" } } }];
    await admin.create(deployment(NAMESPACE, name, replicas, { nodeSelector, containers }));
    const spec = { ...budget, selector: { matchLabels: { app: name } } };
    if (budget)
      await admin.create({
        apiVersion: "policy/v1",
        kind: "PodDisruptionBudget",
        metadata: { name, namespace: NAMESPACE },
        spec,
      });
  }
}

const serves = ({ metadata, status }: V1Pod) =>
  !metadata?.deletionTimestamp && status?.conditions?.some(({ type, status }) => type === "Ready" && status === "True");

/** Starts the Deployments on these nodes, and from when all are Ready, judges every change of a pod or a node. */
export async function startWorkloads(
  { admin }: KubernetesLab,
  nodeSelector: Record<string, string>,
  workloads = TWENTY,
): Promise<Availability> {
  await create(admin, nodeSelector, workloads);
  const running = new Running();
  const pods = new Map<string | undefined, V1Pod>();
  const breaches: string[] = [];
  const serving = (name?: string) =>
    [...pods.values()].filter((pod) => serves(pod) && (!name || pod.metadata?.labels?.app === name));
  let isJudging = false;
  running.run(
    admin.watch<V1Pod>("Pod", running.signal, (event, pod) => {
      const workload = workloads.find(({ name }) => name === pod.metadata?.labels?.app);
      if (!workload) return;
      if (event === "DELETED") pods.delete(pod.metadata?.uid);
      else pods.set(pod.metadata?.uid, pod);
      const ready = serving(workload.name).length;
      if (isJudging && ready < workload.least) breaches.push(`${workload.name} had ${ready} Ready`);
    }),
  );
  running.run(
    admin.watch<V1Node>("Node", running.signal, (event, { metadata }) => {
      const lost = event === "DELETED" ? serving().filter(({ spec }) => spec?.nodeName === metadata?.name) : [];
      breaches.push(...lost.map((pod) => `${metadata?.name} went with ${pod.metadata?.name}`));
    }),
  );
  async function nodes(): Promise<Set<string>> {
    await until(
      "the Deployments",
      () => workloads.every(({ name, replicas }) => serving(name).length === replicas),
      240,
    );
    return new Set(serving().map(({ spec }) => spec?.nodeName ?? ""));
  }
  await nodes();
  isJudging = true;
  return { breaches, nodes, stop: () => running.stop() };
}
