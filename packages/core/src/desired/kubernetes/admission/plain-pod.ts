import { AWS_PROFILE_LABEL, DEFAULT_SCHEDULER } from "../../../kubernetes/keys.ts";
import { PER_TENANT_TAINT, POOL_LABEL, TENANT_LABEL } from "../../../model/labels.ts";
import type { PlacementConfig } from "../../../placement/config.ts";
import { all, and, type Cel, cases, literal, not, or } from "./cel.ts";
import { reachOthers } from "./confinement.ts";
import { mentionsFargate } from "./match.ts";
import { entry } from "./matching.ts";
import { hasEc2, IS_DEDICATED, IS_POD } from "./subject.ts";

// Most pods say nothing of where they run. These tests know such a pod without the variables that the whole decision
// reads, each of which is a program of its own to the API server. They have no twin: the answers are the same.

const LABELS: Cel = "object.metadata.?labels.orValue({})";
const selectsBy = (key: string): Cel => `object.spec.?nodeSelector[?${literal(key)}].hasValue()`;

/** What shows that a pod is not bound for Fargate. */
function staysOffFargate(config: PlacementConfig): Cel[] {
  return config.profiles.length > 0 ? [hasEc2(config), not(mentionsFargate(config, "object.spec", LABELS))] : [];
}

/** For the mutation: a new pod that needs its tenant's selector and tolerations, has none of them, and needs no more. */
export function isUnplacedPlainPod(config: PlacementConfig): Cel {
  const isUnrelated = `has(t.key) && !(t.key in ${literal([TENANT_LABEL, PER_TENANT_TAINT])})`;
  return and(
    IS_POD,
    "has(object.spec.tolerations)",
    all("object.spec.tolerations", "t", isUnrelated),
    not(selectsBy(TENANT_LABEL)),
    ...staysOffFargate(config),
  );
}

/** For the guard: a pod that no check can refuse while its tenant is active. A new check may need a line here. */
export function isPlainPod(config: PlacementConfig): Cel {
  const isOnOwnNodes = cases(
    [[IS_DEDICATED, `${entry("object.spec.?nodeSelector", TENANT_LABEL)} == variables.tenant`]],
    and(not(selectsBy(TENANT_LABEL)), not(reachOthers("object.spec.?tolerations.orValue([])"))),
  );
  return and(
    "!has(object.spec.nodeName)",
    `object.spec.schedulerName == ${literal(DEFAULT_SCHEDULER)}`,
    or("!has(object.spec.priorityClassName)", '!object.spec.priorityClassName.startsWith("system-")'),
    or("!has(object.spec.affinity)", and("!has(object.spec.affinity.nodeAffinity)", "!variables.looksAtOthers")),
    not(selectsBy(POOL_LABEL)),
    isOnOwnNodes,
    not(`${literal(AWS_PROFILE_LABEL)} in ${LABELS}`),
    ...staysOffFargate(config),
  );
}
