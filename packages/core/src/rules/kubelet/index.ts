import { FIELDS_SINCE } from "../../catalog/kubelet/fields.ts";
import { VERSIONS } from "../../catalog/versions.ts";
import { formatPath, type RuleFinding } from "../../findings.ts";
import { minorOf } from "../../kubernetes/version.ts";
import type { Cluster } from "../../model/cluster.ts";
import { type Ec2Pool, kubeletVersion, launchedByKarpenter, possibleTypes } from "../../model/pools/questions.ts";
import { nodeClassKubeletFindings } from "../karpenter-node-class.ts";
import { ownMachines } from "../machines.ts";
import { error, type Rule, warning } from "../rule.ts";
import { HOPELESS } from "../user-data.ts";
import type { Configuration } from "./configuration.ts";
import type { KubeletFinding } from "./finding.ts";
import { ignoredSignals, mapFindings } from "./maps.ts";
import { misplacedField, misplacedFlag, unfitForBootstrapSh, whyUnsupported } from "./placing.ts";
import { reservationFindings } from "./reservations.ts";
import { type KubeletStart, startKubelet } from "./start.ts";
import { highestCpu } from "./values.ts";

/** Why a verdict may not hold on this pool's nodes. */
function doubtOf({ spec }: Ec2Pool, minor: number, { restsOn }: KubeletFinding): string | undefined {
  if (!restsOn) return undefined;
  if (spec.image.id) return "your AMI's kubelet differs";
  const known = VERSIONS.newestKubelet;
  if (restsOn === "version" && minor > known) return `1.${minor} differs from 1.${known}`;
  const mayEdit = spec.image.family !== "bottlerocket" && /kubelet|nodeadm/i.test(spec.userData.before ?? "");
  return restsOn === "image" && mayEdit ? "userData.before changes that" : undefined;
}

/** Whether a verdict rests on facts that the first release lacked. */
function isLate(minor: number, { restsOn, path }: KubeletFinding): boolean {
  const since = FIELDS_SINCE[String(path[2])] ?? 0;
  return minor > VERSIONS.strictKubelet && (restsOn === "version" || since > VERSIONS.strictKubelet);
}

function* missingCpus(pool: Ec2Pool, kubelet: Configuration): Generator<KubeletFinding> {
  const highest = highestCpu(kubelet.text("reservedSystemCPUs"));
  if (highest === undefined) return;
  const types = possibleTypes(pool) ?? [];
  const small = types.filter(({ cpu }) => cpu <= highest);
  if (!small[0]) return;
  const message = `a ${small[0].name} has no CPU ${highest}, and must have each of reservedSystemCPUs`;
  // A pool's nodes of other types do work.
  const effect = small.length === types.length ? "exits" : "doubtful";
  for (const finding of kubelet.exits(["reservedSystemCPUs"], message, "Reserve fewer, or allow only larger nodes."))
    yield { ...finding, effect };
}

function judge(pool: Ec2Pool, minor: number): KubeletStart {
  const { kubelet, findings } = startKubelet(pool, minor);
  const ofNodeClass = launchedByKarpenter(pool) ? [...nodeClassKubeletFindings(pool)] : [];
  const reported = new Set(ofNodeClass.map(({ at }) => formatPath(at.path)));
  const judged = [...findings, ...missingCpus(pool, kubelet), ...reservationFindings(pool, kubelet)]
    .filter(({ path }) => !reported.has(formatPath(pool.at(...path).path)))
    .map((finding): KubeletFinding => {
      if (finding.effect !== "exits") return finding;
      const doubt = doubtOf(pool, minor, finding);
      if (doubt) return { ...finding, effect: "doubtful", message: `${finding.message}, unless ${doubt}` };
      return isLate(minor, finding) ? { ...finding, effect: "doubtful" } : finding;
    });
  return { kubelet, findings: judged };
}

const starts = new WeakMap<Cluster, readonly (readonly [Ec2Pool, KubeletStart])[]>();

/** Of the pools that give their kubelet something to judge. */
function startsOf(cluster: Cluster): readonly (readonly [Ec2Pool, KubeletStart])[] {
  const known =
    starts.get(cluster) ??
    ownMachines(cluster).flatMap((pool) => {
      const { kubelet, userData } = pool.spec;
      const hasSettings = pool.family === "bottlerocket" && (userData.before || userData.after);
      if (!kubelet.config && !kubelet.flags && !hasSettings) return [];
      // Another rule refuses these for their size.
      if (JSON.stringify(kubelet).length > HOPELESS) return [];
      return [[pool, judge(pool, minorOf(kubeletVersion(cluster, pool)))] as const];
    });
  starts.set(cluster, known);
  return known;
}

function findingsOf(cluster: Cluster, wanted: KubeletFinding["effect"]): RuleFinding[] {
  return startsOf(cluster).flatMap(([pool, { findings }]) =>
    findings.flatMap(({ effect, path, message, fix }) =>
      effect === wanted ? [{ at: pool.at(...path), message, fix }] : [],
    ),
  );
}

function* misplaced({ spec: { kubelet }, at }: Ec2Pool): Generator<RuleFinding> {
  for (const field of Object.keys(kubelet.config ?? {})) {
    const text = misplacedField(field);
    if (text) yield { at: at("kubelet", "config", field), ...text };
  }
  for (const [index, flag] of (kubelet.flags ?? []).entries()) {
    const text = misplacedFlag(flag);
    if (text) yield { at: at("kubelet", "flags", index), ...text };
  }
}

const invalidKubelet = error(
  "invalid-kubelet",
  "A kubelet setting makes the kubelet exit, or belongs in another field.",
  (cluster) => [
    ...ownMachines(cluster).flatMap((pool) => [...mapFindings(pool), ...misplaced(pool)]),
    ...findingsOf(cluster, "exits"),
  ],
);

const doubtfulKubelet = warning(
  "doubtful-kubelet",
  "A kubelet setting may make the kubelet exit, on a version or image that Keelson cannot see into.",
  (cluster) => findingsOf(cluster, "doubtful"),
);

const ignoredKubelet = warning("ignored-kubelet", "A kubelet setting does nothing.", (cluster) => [
  ...findingsOf(cluster, "ignored"),
  ...ownMachines(cluster).flatMap(ignoredSignals),
]);

const unsupportedKubelet = error(
  "unsupported-kubelet",
  "A kubelet setting cannot reach nodes of this family.",
  function* (cluster) {
    for (const pool of ownMachines(cluster)) {
      const { config, flags = [] } = pool.spec.kubelet;
      const fix = "Remove it. Only al2023, and node groups of Ubuntu or Windows, pass on every setting.";
      for (const field of Object.keys(config ?? {})) {
        const message = misplacedField(field) ? undefined : whyUnsupported(pool, field);
        if (message) yield { at: pool.at("kubelet", "config", field), message, fix };
      }
      const message = flags.length > 0 && whyUnsupported(pool);
      if (message) yield { at: pool.at("kubelet", "flags"), message, fix };
      yield* unfitForBootstrapSh(pool);
    }
  },
);

/** By field: the value that undoes the node's set-up, where only one does, and what follows. */
const UNDOING: Readonly<Record<string, { readonly value?: unknown; readonly harm: string }>> = {
  "--cloud-provider": { value: "", harm: "the node gets no zone or instance type label" },
  "--config": { harm: "the kubelet loses the image's configuration, with its DNS address and its pod limit" },
  "--config-dir": { harm: "only one such folder is read, and kubelet.config travels in another" },
  "--hostname-override": { harm: "EKS admits a node only under the name of its instance" },
  "--kubeconfig": { harm: "the kubelet loses the bootstrap's way to this cluster" },
  "authorization.mode": { value: "AlwaysAllow", harm: "any pod can run commands in the others on its node" },
  providerID: { harm: "every node claims one instance, so autoscalers cannot find theirs" },
  registerNode: { value: false, harm: "the node never joins the cluster" },
  serverTLSBootstrap: {
    value: false,
    harm: "the cluster does not sign the kubelet's certificate, which metrics-server checks",
  },
};

const overridingKubelet = warning(
  "overriding-kubelet",
  "A kubelet setting undoes part of how the node is set up.",
  function* (cluster) {
    for (const [pool, { kubelet }] of startsOf(cluster)) {
      for (const [field, { value = kubelet.value(field), harm }] of Object.entries(UNDOING)) {
        const path = kubelet.placeOf(field);
        if (!path || value === undefined || value !== kubelet.value(field)) continue;
        // With nothing to pass on, neither the image nor Keelson uses a folder.
        if (field === "--config-dir" && Object.keys(pool.spec.kubelet).length === 1) continue;
        yield { at: pool.at(...path), message: `with this ${field}, ${harm}`, fix: "Remove it." };
      }
    }
  },
);

export const kubeletRules: readonly Rule[] = [
  invalidKubelet,
  doubtfulKubelet,
  ignoredKubelet,
  unsupportedKubelet,
  overridingKubelet,
];
