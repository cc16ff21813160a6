import { COMPUTE_TYPE, HOSTNAME_LABEL, ZONE_LABELS } from "../kubernetes/keys.ts";
import { allPodTerms, type PodSpec, requiredNodeTerms } from "../kubernetes/pod.ts";
import { allows, valueSet } from "../kubernetes/requirements.ts";
import { untolerated } from "../kubernetes/taints.ts";
import { TENANT_LABEL } from "../model/labels.ts";
import type { PlacementConfig } from "./config.ts";
import { awsNodeLabels } from "./fargate-node.ts";
import { fargateRequest } from "./fargate-request.ts";
import type { Case } from "./guard.ts";
import type { Warning } from "./messages.ts";
import { isDaemon } from "./subject.ts";

export const FARGATE_TAINT = { key: COMPUTE_TYPE, value: "fargate", effect: "NoSchedule" };

/** The keys of a nodeSelector that some Fargate node meets, whatever their values. */
export function variesOnFargate({ labelsFargateNodes }: PlacementConfig): readonly string[] {
  return labelsFargateNodes ? [...ZONE_LABELS, TENANT_LABEL] : ZONE_LABELS;
}

/** Whether the DaemonSet controller would make a pod for a Fargate node in some zone. */
function reachesFargateNodes(spec: PodSpec, config: PlacementConfig): boolean {
  const labels = new Map(Object.entries(awsNodeLabels(config.region)));
  const terms = requiredNodeTerms(spec);
  return (
    untolerated([FARGATE_TAINT], spec.tolerations).length === 0 &&
    Object.entries(spec.nodeSelector ?? {}).every(
      ([key, value]) => variesOnFargate(config).includes(key) || labels.get(key) === value,
    ) &&
    (terms.length === 0 ||
      terms.some(({ matchExpressions = [] }) =>
        matchExpressions.every(
          (each) => ZONE_LABELS.includes(each.key) || allows(valueSet(each), labels.get(each.key)),
        ),
      ))
  );
}

/** What is admitted, but will not work as it was written. */
export function warningsFor({ config, subject, choice, onFargate, hasEc2 }: Case): Record<Warning, boolean> {
  const { spec } = subject.pod;
  const bound = choice !== undefined;
  const daemonSet = subject.kind === "DaemonSet";
  const keys = [...(spec.topologySpreadConstraints ?? []), ...allPodTerms(spec)].map((each) => each.topologyKey);
  const spreadsLive = config.mode === "webhook" && choice?.profile.perZone === true;
  const preferredPods = spec.affinity?.podAffinity?.preferredDuringSchedulingIgnoredDuringExecution ?? [];
  const preferredNodes = spec.affinity?.nodeAffinity?.preferredDuringSchedulingIgnoredDuringExecution ?? [];
  return {
    "no-open-profile":
      !bound && !onFargate && !isDaemon(subject) && (fargateRequest(config, spec) === "insists" || !hasEc2),
    "daemon-set-without-nodes": daemonSet && !hasEc2,
    "daemon-set-on-fargate": daemonSet && reachesFargateNodes(spec, config),
    "zones-ignored": bound && !spreadsLive && keys.some((key) => ZONE_LABELS.includes(key)),
    "topology-ignored": bound && keys.some((key) => key !== HOSTNAME_LABEL && !ZONE_LABELS.includes(key)),
    "preferences-ignored":
      bound &&
      (preferredNodes.length > 0 || preferredPods.some((each) => each.podAffinityTerm.topologyKey === HOSTNAME_LABEL)),
    "volumes-not-provisioned":
      bound && (subject.claimsVolumes === true || (spec.volumes ?? []).some((volume) => volume.ephemeral)),
  };
}
