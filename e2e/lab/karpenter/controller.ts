import { UNRECORDED_KEY } from "../aws/gateway.ts";
import type { AwsLab } from "../aws/index.ts";
import { Children } from "../children.ts";
import type { KubernetesLab } from "../kubernetes/index.ts";
import { freePorts } from "../ports.ts";
import { offlineEnv, programs } from "../programs.ts";
import type { Release } from "./chart-stand-in.ts";

export interface Controller {
  /** All that it has logged, as lines of JSON. */
  log(): string;
  /** Prometheus's text. */
  metrics(): Promise<string>;
  stop(): Promise<void>;
}

/** Runs the real controller, under its service account's name but with every right, and waits until it is ready. */
export async function startController(kubernetes: KubernetesLab, aws: AwsLab, release: Release): Promise<Controller> {
  const [metricsPort, healthPort] = await freePorts(2);
  const env = {
    ...release.env,
    ...offlineEnv,
    AWS_ENDPOINT_URL: aws.env.AWS_ENDPOINT_URL,
    AWS_ACCESS_KEY_ID: UNRECORDED_KEY,
    AWS_SECRET_ACCESS_KEY: "lab",
    HTTPS_PROXY: offlineEnv.AWS_ENDPOINT_URL,
    HOME: kubernetes.dir,
    KUBECONFIG: kubernetes.kubeconfigFor({ user: release.user, groups: ["system:serviceaccounts", "system:masters"] }),
    // moto has no pricing API, and this makes Karpenter use the prices that it was built with.
    ISOLATED_VPC: "true",
    DISABLE_LEADER_ELECTION: "true",
    METRICS_PORT: String(metricsPort),
    HEALTH_PROBE_PORT: String(healthPort),
  };
  const children = new Children(kubernetes.dir);
  children.run("karpenter", programs.karpenter, [], env);

  const controller: Controller = {
    log: () => children.logOf("karpenter"),
    metrics: async () => (await fetch(`http://127.0.0.1:${metricsPort}/metrics`)).text(),
    stop: () => children.stop(),
  };
  async function isReady(): Promise<boolean> {
    const answer = await fetch(`http://127.0.0.1:${healthPort}/readyz`).catch(() => undefined);
    return answer?.ok === true;
  }
  try {
    await children.waitFor("Karpenter to be ready", isReady, 300);
  } catch (error) {
    await controller.stop();
    throw error;
  }
  return controller;
}
