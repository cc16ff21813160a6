import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { UNRECORDED_KEY } from "../aws/gateway.ts";
import type { AwsLab } from "../aws/index.ts";
import { freePorts } from "../kubernetes/control-plane.ts";
import { type KubernetesLab, until } from "../kubernetes/index.ts";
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
  const logFile = join(kubernetes.dir, "karpenter.log");
  const output = openSync(logFile, "a");
  const child = spawn(programs.karpenter, [], { env, stdio: ["ignore", output, output] });
  closeSync(output);
  const kill = () => child.kill("SIGKILL");
  process.once("exit", kill);
  const ended = once(child, "exit");

  const controller: Controller = {
    log: () => readFileSync(logFile, "utf8"),
    metrics: async () => (await fetch(`http://127.0.0.1:${metricsPort}/metrics`)).text(),
    async stop() {
      process.off("exit", kill);
      kill();
      await ended;
    },
  };
  async function isReady(): Promise<boolean> {
    if (child.exitCode !== null) throw new Error(`Karpenter ended:\n${controller.log().slice(-3000)}`);
    const answer = await fetch(`http://127.0.0.1:${healthPort}/readyz`).catch(() => undefined);
    return answer?.ok === true;
  }
  try {
    await until("Karpenter to be ready", isReady, 300);
  } catch (error) {
    await controller.stop();
    throw error;
  }
  return controller;
}
