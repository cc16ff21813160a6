import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { parseCluster } from "@keelson/core";
import { specWith } from "../day-two/spec.ts";
import { CONTROLLER_NAME, type Replica, startReplica } from "../lab/kubernetes/controller.ts";
import { objectsOf } from "../lab/kubernetes/halves.ts";
import { installCrds, KARPENTER_KINDS, type KubernetesLab, startKubernetes, until } from "../lab/kubernetes/index.ts";
import { webhookKubeconfig } from "../lab/kubernetes/webhook.ts";
import { type Figure, repeat } from "./measure.ts";

const POOLS = 1000;
const TENANTS = 200;
const LIMIT_SECONDS = 60;
const LIMIT_MB = 256;
const QUIET_SECONDS = 30;
const TYPES = ["c7i.large", "m7i.large", "r7i.large", "c7g.large"];

/** No Karpenter runs, so the pools are checked by its CRDs and never turn ready. */
async function fill(lab: KubernetesLab): Promise<void> {
  const tenant = { selfService: { objects: true, maxCpu: 1000 } };
  const tenants = Object.fromEntries(Array.from({ length: TENANTS }, (_, index) => [`team-${index}`, tenant]));
  const { cluster, findings } = parseCluster(specWith({ tenants, admission: { image: "example.com/keelson:1" } }));
  if (!cluster) throw new Error(findings.map(({ message }) => message).join("\n"));
  await installCrds(lab.admin, KARPENTER_KINDS);
  await lab.sync(objectsOf(cluster));
  await until("the CRD", () => lab.admin.serves("TenantPool"));
  await repeat(POOLS, (index) =>
    lab.admin.create({
      apiVersion: "keelson.dev/v1alpha1",
      kind: "TenantPool",
      metadata: { name: `pool-${index}`, namespace: `team-${index % TENANTS}` },
      spec: { instanceTypes: [TYPES[index % TYPES.length]], labels: { job: `job-${index}` }, limits: { cpu: 64 } },
    }),
  );
}

async function isDone(replica: Replica): Promise<boolean> {
  await sleep(500);
  const metrics = await replica.metrics();
  const has = (name: string, value: number) => metrics.includes(`\nkeelson_controller_${name} ${value}\n`);
  return has("tenant_pools_unready", POOLS) && has("tenant_pools_refused", 0) && has("queue_length", 0);
}

/** By the API server's own count, of every kind that the controller may write but its Lease. */
async function writesSoFar(lab: KubernetesLab): Promise<number> {
  const { stdout } = await lab.kubectl(["get", "--raw", "/metrics"]);
  const lines = stdout.split("\n").filter((line) => line.startsWith("apiserver_request_total{"));
  const kinds =
    /resource="(tenantpools|pools|nodepools|nodeclaims|ec2nodeclasses|events|nodes|secrets|configmaps|validatingwebhookconfigurations)"/;
  const writes = lines.filter((line) => kinds.test(line) && /verb="(POST|PUT|PATCH|APPLY|DELETE)"/.test(line));
  return writes.reduce((sum, line) => sum + Number(line.split(" ").at(-1)), 0);
}

export async function controllerFigures(): Promise<Figure[]> {
  const lab = await startKubernetes({ scheduler: false, controllers: false });
  try {
    await fill(lab);
    const kubeconfig = await webhookKubeconfig(lab, CONTROLLER_NAME);
    const started = performance.now();
    const replica = await startReplica(lab, kubeconfig);
    await until("every TenantPool to be reconciled", () => isDone(replica), 900);
    const seconds = (performance.now() - started) / 1000;
    if ((await lab.admin.list("NodePool")).length !== POOLS) throw new Error("a TenantPool has no NodePool");

    const selection = { fieldSelector: "involvedObject.kind=TenantPool" };
    await until(
      "its Events",
      async () => (await sleep(1000, lab.admin)).list("Event", selection).then(({ length }) => length >= POOLS),
      300,
    );
    const before = await writesSoFar(lab);
    if (before < POOLS) throw new Error("the API server's count of writes was not found");
    await sleep(QUIET_SECONDS * 1000);
    const writes = (await writesSoFar(lab)) - before;
    const peakKiB = /^VmHWM:\s+(\d+)/m.exec(readFileSync(`/proc/${replica.pid}/status`, "utf8"))?.[1];
    const megabytes = Math.round((Number(peakKiB) * 1024) / 1e6);
    const cpu = Number(/^process_cpu_seconds_total (\S+)/m.exec(await replica.metrics())?.[1]);
    const work = "The controller, 1,000 TenantPools of 200 tenants";
    const figure = (more: string, measured: string, result: string, target: string, met: boolean): Figure => ({
      ...{ work: `${work}: ${more}`, beside: "" },
      ...{ measured, result, target, met },
    });
    return [
      figure(
        "from its start",
        `${cpu.toFixed(1)} s of its CPU`,
        `${seconds.toFixed(1)} s`,
        `within ${LIMIT_SECONDS} s`,
        seconds <= LIMIT_SECONDS,
      ),
      figure("memory", "peak", `${megabytes} MB`, `under ${LIMIT_MB} MB`, megabytes < LIMIT_MB),
      figure("writes but to its Lease", `${QUIET_SECONDS} s with no change`, `${writes}`, "0", writes === 0),
    ];
  } finally {
    await lab.stop();
  }
}
