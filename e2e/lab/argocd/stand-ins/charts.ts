import { execFile } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { crdOf, KARPENTER_KINDS } from "../../kubernetes/crds.ts";
import { programs } from "../../programs.ts";

interface Chart {
  readonly versions: readonly string[];
  readonly workload: "Deployment" | "DaemonSet";
  /** Files and folders to copy, by their place in the chart. */
  readonly extras?: Readonly<Record<string, string>>;
  /** The kinds whose real definitions it has. */
  readonly crds?: readonly string[];
}

const here = (folder: string) => fileURLToPath(new URL(folder, import.meta.url));

/** What `helm create` gives most charts: a service account, and the release's label on its pods. */
const AS_CREATED = { ".": here("any") };

/** Stand-ins for the controllers' charts and a few others: a workload that is scheduled as the values say, and little else. */
const CHARTS: Readonly<Record<string, Chart>> = {
  // It keeps its values in a ConfigMap, for the lab to start Argo CD's programs with.
  "argo-cd": { versions: ["10.1.1"], workload: "Deployment", extras: { ".": here("argo-cd") } },
  "aws-load-balancer-controller": {
    versions: ["3.4.0", "3.5.0"],
    workload: "Deployment",
    extras: { ".": here("load-balancer") },
  },
  "aws-node-termination-handler": { versions: ["0.27.6"], workload: "Deployment" },
  cni: { versions: ["1.0.0"], workload: "DaemonSet" },
  "cluster-autoscaler": { versions: ["9.59.0"], workload: "Deployment" },
  karpenter: {
    versions: ["1.14.0", "1.14.1"],
    workload: "Deployment",
    crds: KARPENTER_KINDS,
  },
  "nvidia-device-plugin": { versions: ["0.20.0"], workload: "DaemonSet" },
  "external-dns": { versions: ["1.19.0"], workload: "Deployment", extras: AS_CREATED },
  "fluent-bit": { versions: ["0.54.0"], workload: "DaemonSet", extras: AS_CREATED },
  "external-secrets": { versions: ["0.20.0"], workload: "Deployment" },
  grafana: { versions: ["10.1.0"], workload: "Deployment" },
  reloader: { versions: ["2.2.0"], workload: "Deployment" },
  "tigera-operator": { versions: ["v3.31.0"], workload: "Deployment" },
  // Its second Deployment reads the values under `webhook`, and by default tolerates everything.
  operator: {
    versions: ["v1.0.0", "v1.1.0"],
    workload: "Deployment",
    extras: { ...AS_CREATED, "./": here("operator") },
  },
};

const entries = Object.entries(CHARTS).flatMap(([name, chart]) =>
  chart.versions.map((version) => ({ name, version, chart, file: `${name}-${version}.tgz` })),
);

function index(): string {
  const byName: Record<string, object[]> = {};
  for (const { name, version, file } of entries) {
    byName[name] = [...(byName[name] ?? []), { apiVersion: "v2", name, version, urls: [file] }];
  }
  return JSON.stringify({ apiVersion: "v1", entries: byName });
}

/** A file of the Helm repository that holds them, or undefined if it has none of that name. */
export async function chartFile(file: string, scratch: string): Promise<Buffer | string | undefined> {
  if (file === "index.yaml") return index();
  const entry = entries.find((candidate) => candidate.file === file);
  if (!entry) return undefined;
  const { name, version, chart } = entry;
  const dir = mkdtempSync(join(scratch, "chart-"));
  const source = join(dir, name);
  cpSync(here("controller"), source, { recursive: true });
  for (const [place, path] of Object.entries(chart.extras ?? {})) {
    cpSync(path, join(source, place), { recursive: true });
  }
  for (const kind of chart.crds ?? []) {
    mkdirSync(join(source, "crds"), { recursive: true });
    writeFileSync(join(source, "crds", `${kind}.yaml`), JSON.stringify(crdOf(kind)));
  }
  const annotations = { workload: chart.workload };
  writeFileSync(join(source, "Chart.yaml"), JSON.stringify({ apiVersion: "v2", name, version, annotations }));
  await promisify(execFile)(programs.helm3, ["package", source, "--destination", dir], { env: { HOME: dir } });
  return readFileSync(join(dir, file));
}
