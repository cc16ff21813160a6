import { DEFAULT_SCHEDULER } from "../../../kubernetes/keys.ts";
import { FARGATE_ONLY_LABEL, ISOLATION_LABEL, TENANT_LABEL } from "../../../model/labels.ts";
import type { PlacementConfig } from "../../../placement/config.ts";
import { and, type Cel, cases, concat, literal, map, type Variables } from "./cel.ts";
import { entry } from "./matching.ts";

export const REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
export const PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";

/** The pod template of a workload. `dyn` lets one expression serve kinds with different fields. */
export function templateOf(object: Cel): Cel {
  return cases(
    [['request.kind.kind == "CronJob"', `dyn(${object}).spec.jobTemplate.spec.template`]],
    `dyn(${object}).spec.template`,
  );
}

const namespaceLabel = (key: string): Cel => entry("namespaceObject.metadata.?labels", key);

// Each variable that is read costs the API server more than one of these, so what runs for every pod spells them out.
export const IS_POD: Cel = 'request.kind.kind == "Pod"';
export const IS_TENANT: Cel = 'variables.tenant != ""';
export const IS_DEDICATED: Cel = and(IS_TENANT, `${namespaceLabel(ISOLATION_LABEL)} != "shared"`);

export function hasEc2(config: PlacementConfig): Cel {
  return cases([[IS_TENANT, `${namespaceLabel(FARGATE_ONLY_LABEL)} != "true"`]], literal(config.sharedEc2));
}

/** Short names for the parts of a pod, or of a workload's pod template, and for its namespace's labels. */
export function subjectVariables(config: PlacementConfig): Variables {
  const podTerms = (kind: string) => [
    `variables.spec.?affinity.?${kind}.?${REQUIRED}.orValue([])`,
    map(`variables.spec.?affinity.?${kind}.?${PREFERRED}.orValue([])`, "each", "each.podAffinityTerm"),
  ];
  return {
    isPod: IS_POD,
    isDaemonSet: 'request.kind.kind == "DaemonSet"',
    pod: cases([["variables.isPod", "dyn(object)"]], templateOf("object")),
    spec: "variables.pod.spec",
    labels: "variables.pod.?metadata.?labels.orValue({})",
    nodeSelector: "variables.spec.?nodeSelector.orValue({})",
    terms: `variables.spec.?affinity.?nodeAffinity.?${REQUIRED}.?nodeSelectorTerms.orValue([])`,
    tolerations: "variables.spec.?tolerations.orValue([])",
    podTerms: cases(
      [["has(variables.spec.affinity)", concat(...podTerms("podAffinity"), ...podTerms("podAntiAffinity"))]],
      "[]",
    ),
    containers: "variables.spec.containers + variables.spec.?initContainers.orValue([])",
    scheduler: `variables.spec.?schedulerName.orValue(${literal(DEFAULT_SCHEDULER)})`,
    isDaemon: cases(
      [["variables.isPod", 'object.metadata.?ownerReferences.orValue([]).exists(owner, owner.kind == "DaemonSet")']],
      "variables.isDaemonSet",
    ),
    tenant: `string(${namespaceLabel(TENANT_LABEL)})`,
    isTenant: IS_TENANT,
    dedicated: IS_DEDICATED,
    hasEc2: hasEc2(config),
  };
}
