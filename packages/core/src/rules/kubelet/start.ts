import { IMAGE_FAMILIES } from "../../catalog/images.ts";
import { IMAGE_KUBELETS, type ImageKubelet } from "../../catalog/kubelet/images.ts";
import { sameData } from "../../data/compare.ts";
import { formatPath } from "../../findings.ts";
import type { Ec2Pool } from "../../model/pools/questions.ts";
import { dropIn } from "../../user-data/kubelet.ts";
import { combinationFindings } from "./combinations.ts";
import { Configuration } from "./configuration.ts";
import type { KubeletFinding, Settings } from "./finding.ts";
import { readBottlerocket } from "./from-bottlerocket.ts";
import { gateFindings } from "./gates.ts";
import { managerFindings } from "./managers.ts";
import { misplacedField, misplacedFlag, whyUnsupported } from "./placing.ts";
import { readConfig } from "./read-config.ts";
import { readFlags } from "./read-flags.ts";
import { valueFindings } from "./values.ts";

/** What a pool's kubelet makes of its settings. */
export interface KubeletStart {
  readonly kubelet: Configuration;
  readonly findings: readonly KubeletFinding[];
}

function* shadowed(config: Settings, flags: Settings, image: ImageKubelet): Generator<KubeletFinding> {
  for (const [field, { value, path = [] }] of config) {
    const flag = flags.get(field);
    // The kubelet merges gates from both.
    if (flag && field !== "featureGates" && !sameData(flag.value, value)) {
      const message = `${formatPath(flag.path ?? [])} wins over ${field}, which does nothing`;
      yield { path, message, fix: "Remove it.", effect: "ignored" };
    } else if (image.fixed.includes(field) && !flag) {
      const message = `this image's bootstrap sets ${field} with a flag, which wins`;
      yield { path, message, fix: "Set it in kubelet.flags.", effect: "ignored" };
    }
  }
}

/** nodeadm lets a pool's settings replace the header of the file that it writes them to. */
function* wrongHeader(config: Settings): Generator<KubeletFinding> {
  for (const [field, expected] of Object.entries(dropIn({}))) {
    const { value = expected, path = [] } = config.get(field) ?? {};
    const message = `${field} must be ${expected}, or the kubelet exits`;
    if (value !== expected) yield { path, message, fix: "Remove it.", effect: "exits" };
  }
}

/** Leaves out what other rules keep from the kubelet. */
export function startKubelet(pool: Ec2Pool, minor: number): KubeletStart {
  const { format } = IMAGE_FAMILIES[pool.family];
  const { config = {}, flags = [] } = pool.spec.kubelet;
  const image = IMAGE_KUBELETS[format](minor, flags);
  const fields = Object.fromEntries(
    Object.entries(config).filter(([field]) => !misplacedField(field) && !whyUnsupported(pool, field)),
  );
  const ofConfig = format === "bottlerocket" ? readBottlerocket(pool, fields, minor) : readConfig(fields, minor);
  const passed = [...flags.entries()].filter(([, flag]) => !misplacedFlag(flag) && !whyUnsupported(pool));
  const ofFlags = readFlags(passed, minor, pool.os);
  const kubelet = new Configuration(minor, pool.os, image, ofConfig.settings, ofFlags.settings);
  const findings = [
    ...ofConfig.findings,
    ...ofFlags.findings,
    ...(format === "al2023" ? wrongHeader(ofConfig.settings) : []),
    ...gateFindings(kubelet.gateStages, minor),
    ...valueFindings(kubelet),
    ...combinationFindings(kubelet),
    ...managerFindings(kubelet),
    ...shadowed(ofConfig.settings, ofFlags.settings, image),
  ];
  const distinct = new Map(findings.map((finding) => [`${formatPath(finding.path)} ${finding.message}`, finding]));
  return { kubelet, findings: [...distinct.values()] };
}
