import { AWS_PROFILE_LABEL, DEFAULT_SCHEDULER, FARGATE_SCHEDULER } from "../../../kubernetes/keys.ts";
import { FARGATE_PROFILE_LABEL, PER_TENANT_TAINT, POOL_LABEL, TENANT_LABEL } from "../../../model/labels.ts";
import type { PlacementConfig } from "../../../placement/config.ts";
import {
  FARGATE_REFUSALS,
  type FargateRefusal,
  OTHER_REFUSALS,
  TENANT_REFUSALS,
  type TenantRefusal,
} from "../../../placement/messages.ts";
import type { TenantNodes } from "../../../placement/tenant-nodes.ts";
import { and, type Cel, cases, exists, filter, group, literal, not, or, type Variables } from "./cel.ts";
import { isToBeConfined, KEEPS_TO_OWN_NODES, keepsOffPerTenantPools, reachOthers } from "./confinement.ts";
import { decisionVariables } from "./decision.ts";
import { brokenLimits } from "./limits.ts";
import { rule } from "./match.ts";
import { entry, inEveryTerm, meets } from "./matching.ts";
import { isPlainPod } from "./plain-pod.ts";
import { looksBeyond } from "./pod-affinity.ts";
import { checksOf, messageExpression, type Policy } from "./policy.ts";
import { holdsThisRight } from "./rights.ts";
import { IS_ACTIVE_TENANT, reservedLabelVariables } from "./roster.ts";
import { IS_POD, IS_TENANT, templateOf } from "./subject.ts";

// The twin of placement/guard.ts.

const NAMES_FARGATE: Cel = `variables.scheduler == ${literal(FARGATE_SCHEDULER)}`;
const HAS_AWS_LABEL: Cel = `${literal(AWS_PROFILE_LABEL)} in variables.labels`;
const ON_TENANT_KEY: Cel = `e.key == ${literal(TENANT_LABEL)}`;
const IS_NEW: Cel = or(
  'request.operation == "CREATE"',
  `${group(templateOf("object"))} != ${group(templateOf("oldObject"))}`,
);

/** New pods, and workloads whose pod template is new. Other edits pass, so that a refused workload can still go. */
export function newPodsAndTemplates(
  config: PlacementConfig,
): Pick<Policy, "scope" | "rules" | "conditions" | "variables"> {
  return {
    scope: "governed",
    rules: [
      rule("", ["pods"], ["CREATE"]),
      rule("", ["replicationcontrollers"], ["CREATE", "UPDATE"]),
      rule("apps", ["daemonsets", "deployments", "replicasets", "statefulsets"], ["CREATE", "UPDATE"]),
      rule("batch", ["cronjobs", "jobs"], ["CREATE", "UPDATE"]),
    ],
    conditions: { "new-pod-or-template": IS_NEW },
    variables: guardVariables(config),
  };
}

function guardVariables(config: PlacementConfig): Variables {
  const ownNodes = cases(
    [
      ["variables.dedicated", "[[variables.tenant]]"],
      ["variables.isTenant", "[[variables.tenant], []]"],
    ],
    "[[]]",
  );
  return {
    ...decisionVariables(config),
    ...reservedLabelVariables(),
    onFargate: cases([["variables.isPod", NAMES_FARGATE]], "variables.bound"),
    hasTenantSelector: `${literal(TENANT_LABEL)} in variables.nodeSelector`,
    // A dedicated tenant's workload counts as having the selector that its pods will get.
    selectsOwnNodes: cases(
      [
        [
          "variables.hasTenantSelector",
          `variables.isTenant && variables.nodeSelector[${literal(TENANT_LABEL)}] == variables.tenant`,
        ],
      ],
      "variables.dedicated && !variables.isPod",
    ),
    ownTenantLabels: ownNodes,
    asksForOthers: or(
      "variables.hasTenantSelector && !variables.selectsOwnNodes",
      and(
        "has(variables.spec.affinity)",
        inEveryTerm(and(ON_TENANT_KEY, not(exists("variables.ownTenantLabels", "own", meets("own"))))),
      ),
    ),
    willBeConfined: and("!variables.isPod", "!variables.isDaemonSet", isToBeConfined(config)),
    // The DaemonSet controller replaces each pod's required affinity with a node's name.
    losesTerms: and("variables.isDaemonSet", "variables.isTenant", not(isToBeConfined(config, "[]"))),
    confined: or(
      "variables.selectsOwnNodes",
      and("!variables.dedicated", "!variables.losesTerms", KEEPS_TO_OWN_NODES),
      "variables.willBeConfined",
    ),
    isOffPerTenantPools: or(and("!variables.losesTerms", keepsOffPerTenantPools(config)), "variables.willBeConfined"),
    looksAtOthers: and("variables.isTenant", exists("variables.podTerms", "term", looksBeyond())),
    byPlatform: and("!variables.isTenant", holdsThisRight()),
    mayGoAnywhere: and("variables.isDaemon || has(variables.spec.nodeName)", "variables.byPlatform"),
  };
}

function fargateChecks({ mutates }: PlacementConfig): Record<FargateRefusal, Cel> {
  const namesClosedProfile = and(
    HAS_AWS_LABEL,
    exists(
      "variables.profiles",
      "p",
      and(
        `p.awsNames.exists(label, p.awsNames[label] == variables.labels[${literal(AWS_PROFILE_LABEL)}])`,
        "!variables.permitted.exists(other, other.name == p.name)",
      ),
    ),
  );
  const isUntouched = cases(
    [["variables.onFargate", "variables.isPod && variables.namesFargateScheduler"]],
    "variables.insists || !variables.hasEc2",
  );
  return {
    "fargate-daemon-set": and("variables.isDaemonSet", or("variables.labelled", NAMES_FARGATE, "variables.insists")),
    "fargate-not-permitted": or("variables.bound && !variables.isPermitted", namesClosedProfile),
    ...brokenLimits(),
    "fargate-zone": "variables.bound && !variables.fits && size(variables.zones) > 0",
    "fargate-unmet": "variables.bound && size(variables.zones) == 0",
    "fargate-unplaced": mutates ? and("variables.bound", "!variables.labelled", isUntouched) : "false",
    "fargate-unclaimed": "variables.labelled && !(variables.onFargate && variables.bound)",
  };
}

function toleratesOthers(tolerations: Cel): Cel {
  return and("!variables.confined", "!variables.onFargate", reachOthers(tolerations), "!variables.mayGoAnywhere");
}

function toleratesPerTenant(tolerations: Cel): Cel {
  const reaches = and(
    `t.?key.orValue("") in ${literal(["", PER_TENANT_TAINT])}`,
    't.?effect.orValue("NoSchedule") == "NoSchedule"',
  );
  return and(
    "variables.isTenant",
    "!variables.dedicated",
    "!variables.onFargate",
    exists(tolerations, "t", reaches),
    "!variables.isOffPerTenantPools",
  );
}

function tolerationChecks(nodes: TenantNodes, tolerations: Cel) {
  const ofOthers = toleratesOthers(tolerations);
  return {
    // A tenant's pods are always judged, as one that is Pending or a DaemonSet's would take another's first node.
    "other-tenant-toleration": nodes === "none" ? and("variables.isTenant", ofOthers) : ofOthers,
    "per-tenant-toleration": nodes === "perTenant" ? toleratesPerTenant(tolerations) : "false",
  };
}

function tenantChecks(nodes: TenantNodes): Record<TenantRefusal, Cel> {
  return {
    "inactive-tenant": and(IS_POD, IS_TENANT, not(IS_ACTIVE_TENANT)),
    "node-name": "has(variables.spec.nodeName) && !variables.byPlatform",
    "false-fargate": and(NAMES_FARGATE, "!variables.bound", "variables.isTenant || size(variables.selecting) > 0"),
    "other-scheduler": and(
      `variables.scheduler != ${literal(DEFAULT_SCHEDULER)}`,
      "variables.isTenant",
      "!variables.onFargate",
    ),
    "other-tenant-selector": "variables.asksForOthers && !variables.onFargate && !variables.mayGoAnywhere",
    "other-tenant-pool": and(
      or(`${literal(POOL_LABEL)} in variables.nodeSelector`, "has(variables.spec.affinity)"),
      "!variables.onFargate",
      "variables.namesOthersPool",
      "!variables.mayGoAnywhere",
    ),
    unplaced: "variables.dedicated && variables.isPod && !variables.hasTenantSelector && !variables.onFargate",
    ...tolerationChecks(nodes, "variables.tolerations"),
    "system-priority": and(
      'variables.spec.?priorityClassName.orValue("").startsWith("system-")',
      "variables.isTenant",
      "!variables.onFargate",
    ),
    "cross-namespace-affinity": and("has(variables.spec.affinity)", "variables.looksAtOthers"),
  };
}

/** One policy, so that the API server reports the first reason in a fixed order. */
export function podGuard(config: PlacementConfig, nodes: TenantNodes): Policy {
  // A match condition has the API server convert the whole pod once more, so `passes` does that work too.
  const { conditions: _, ...matching } = newPodsAndTemplates(config);
  // The API server evaluates every validation and every message for every pod. As one chain, these cost most pods one test.
  const concerned = or("variables.bound", "variables.isDaemonSet", "variables.labelled", HAS_AWS_LABEL);
  const chain = checksOf(FARGATE_REFUSALS, fargateChecks(config)).map(
    ({ when, message }) => [when, messageExpression(message)] as const,
  );
  const ofTenants = checksOf(TENANT_REFUSALS, tenantChecks(nodes)).map((check) => ({
    ...check,
    always: check.message === TENANT_REFUSALS["inactive-tenant"],
  }));
  return {
    name: "keelson-pods",
    ...matching,
    variables: {
      ...matching.variables,
      fargateRefusal: cases([[not(concerned), '""'], ...chain], '""'),
      isPlainOrUnchanged: cases([[IS_POD, isPlainPod(config)]], not(IS_NEW)),
    },
    passes: "variables.isPlainOrUnchanged",
    checks: [
      ...(config.profiles.length > 0 ? [{ refusal: "variables.fargateRefusal" }] : []),
      ...(config.tenancy ? ofTenants : []),
    ],
  };
}

/** Tolerations can be added to a pod, and node constraints to a gated one. Only what changed is judged. */
export function podEditGuard(config: PlacementConfig, nodes: TenantNodes): Policy {
  const changed = (field: string) => `object${field} != oldObject${field}`;
  const relabelled = or(
    ...[FARGATE_PROFILE_LABEL, AWS_PROFILE_LABEL].map(
      (key) => `${entry("object.metadata.?labels", key)} != ${entry("oldObject.metadata.?labels", key)}`,
    ),
  );
  const constrained = or(changed(".spec.?nodeSelector"), changed(".spec.?affinity"));
  const nominated = and("has(object.status.nominatedNodeName)", changed(".status.?nominatedNodeName"));
  const added = filter("variables.tolerations", "each", "!(each in oldObject.spec.?tolerations.orValue([]))");
  const ofAdded = tolerationChecks(nodes, added);
  const ofPod = tenantChecks(nodes);
  const ofTenants = [
    { when: ofAdded["other-tenant-toleration"], message: TENANT_REFUSALS["other-tenant-toleration"] },
    { when: ofAdded["per-tenant-toleration"], message: TENANT_REFUSALS["per-tenant-toleration"] },
    { when: and(constrained, ofPod["other-tenant-selector"]), message: TENANT_REFUSALS["other-tenant-selector"] },
    { when: and(constrained, ofPod["other-tenant-pool"]), message: TENANT_REFUSALS["other-tenant-pool"] },
    { when: and(nominated, not(holdsThisRight())), message: OTHER_REFUSALS["nominated-node"] },
  ];
  return {
    name: "keelson-pod-edits",
    scope: "governed",
    // An update of the status can change labels too.
    rules: [rule("", ["pods", "pods/status"], ["UPDATE"])],
    conditions: { "placement-changed": or(changed(".spec.?tolerations"), constrained, nominated, relabelled) },
    variables: { ...guardVariables(config), onFargate: NAMES_FARGATE },
    checks: [
      ...(config.tenancy ? ofTenants : []),
      { when: and(relabelled, not(holdsThisRight())), message: OTHER_REFUSALS["profile-label-edit"] },
    ],
  };
}
