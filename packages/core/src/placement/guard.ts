import { AWS_PROFILE_LABEL, DEFAULT_SCHEDULER, FARGATE_SCHEDULER, NAMESPACE_NAME_LABEL } from "../kubernetes/keys.ts";
import {
  allPodTerms,
  type MatchExpression,
  type Namespace,
  type PodAffinityTerm,
  requiredNodeTerms,
  type Toleration,
} from "../kubernetes/pod.ts";
import { allows, valueSet } from "../kubernetes/requirements.ts";
import { FARGATE_PROFILE_LABEL, PER_TENANT_TAINT, TENANT_LABEL } from "../model/labels.ts";
import { barrier, chooseProfile, namesFargateScheduler, type ProfileChoice } from "./choose-profile.ts";
import type { PlacementConfig } from "./config.ts";
import { isToBeConfined, keepsOffPerTenantPools, keepsToOwnNodes, reachesOthers } from "./confinement.ts";
import { crowdsOthersOut, type SharedNodePools } from "./daemon-set-size.ts";
import { brokenLimits, type FargateLimit } from "./fargate-limits.ts";
import { fargateRequest } from "./fargate-request.ts";
import {
  type AdmissionFinding,
  DAEMON_SET_REFUSALS,
  FARGATE_REFUSALS,
  type FargateRefusal,
  TENANT_REFUSALS,
  TENANT_WARNINGS,
  type TenantRefusal,
  WARNINGS,
} from "./messages.ts";
import { namesOthersPool, needsOthersLabel, type ReservedLabels } from "./reserved-labels.ts";
import { selects } from "./selectors.ts";
import { isDaemon, type Subject } from "./subject.ts";
import { type Tenancy, tenancyOf } from "./tenancy.ts";
import type { TenantNodes } from "./tenant-nodes.ts";
import { warningsFor } from "./warnings.ts";

/** What the guard knows beside the object and its namespace. Most of it comes from the API server's authorizer. */
export interface Standing {
  /** Whether the requester may make such objects in every namespace. It counts only outside tenants'. Default: true. */
  readonly clusterWide?: boolean;
  /** Whether the namespace's tenant is in the spec and not suspended. Default: true. */
  readonly activeTenant?: boolean;
  /** Default: none. */
  readonly reserved?: ReservedLabels;
  /** Default: `perTenant`. */
  readonly tenantNodes?: TenantNodes;
  /** Default: none. */
  readonly sharedNodePools?: SharedNodePools;
}

export interface GuardVerdict {
  /** The API server reports the first. With `enforce: false` there are none: they are among the warnings. */
  readonly refusals: readonly AdmissionFinding[];
  readonly warnings: readonly AdmissionFinding[];
}

/** All that the checks look at. */
export interface Case extends Tenancy {
  readonly config: PlacementConfig;
  readonly namespace: Namespace;
  readonly subject: Subject;
  readonly choice: ProfileChoice | undefined;
  /** For a pod, what AWS did. For a workload, what will happen to its pods. */
  readonly onFargate: boolean;
}

function fargateChecks(facts: Case): Partial<Record<FargateRefusal, boolean>> {
  const { config, namespace, subject, choice, onFargate, hasEc2 } = facts;
  const { kind, pod } = subject;
  const labels = pod.metadata?.labels ?? {};
  const labelled = labels[FARGATE_PROFILE_LABEL] !== undefined;
  const insists = fargateRequest(config, pod.spec) === "insists";
  const named = config.profiles.find((each) => Object.values(each.awsNames).includes(labels[AWS_PROFILE_LABEL] ?? ""));
  const limits: FargateLimit[] = choice ? brokenLimits(pod.spec) : [];
  const isUntouched = onFargate ? kind === "Pod" && namesFargateScheduler(pod) : insists || !hasEc2;
  return {
    "fargate-daemon-set": kind === "DaemonSet" && (labelled || pod.spec.schedulerName === FARGATE_SCHEDULER || insists),
    "fargate-not-permitted":
      choice?.permitted === false || (named && barrier(config, namespace, pod, named) !== undefined),
    ...Object.fromEntries(limits.map((limit) => [limit, true])),
    "fargate-zone": choice?.fits === false && choice.zones.length > 0,
    "fargate-unmet": choice?.fits === false && choice.zones.length === 0,
    "fargate-unplaced": config.mutates && choice && !labelled && isUntouched,
    "fargate-unclaimed": labelled && !(onFargate && choice),
  };
}

function reachesPerTenant({ key = "", effect }: Toleration): boolean {
  return ["", PER_TENANT_TAINT].includes(key) && (effect || "NoSchedule") === "NoSchedule";
}

/** Whether a term of pod affinity looks at namespaces other than the pod's own or its tenant's. */
function looksBeyond({ namespaces = [], namespaceSelector }: PodAffinityTerm, own: string, tenant: string): boolean {
  if (namespaces.some((name) => name !== own)) return true;
  if (!namespaceSelector) return false;
  const { matchLabels = {}, matchExpressions = [] } = namespaceSelector;
  const pins = (key: string, value: string) =>
    matchLabels[key] === value ||
    matchExpressions.some(
      (each) => each.key === key && each.operator === "In" && each.values?.every((it) => it === value),
    );
  return !pins(NAMESPACE_NAME_LABEL, own) && !pins(TENANT_LABEL, tenant);
}

function tenantChecks(
  facts: Case,
  { clusterWide = true, activeTenant = true, reserved = new Map(), tenantNodes = "perTenant" }: Standing,
): Record<TenantRefusal | keyof typeof TENANT_WARNINGS, boolean> {
  const { config, namespace, subject, choice, onFargate, tenant, dedicated } = facts;
  const { spec } = subject.pod;
  const { tolerations = [] } = spec;
  const isTenant = tenant !== "";
  const scheduler = spec.schedulerName || DEFAULT_SCHEDULER;
  // A workload's pods will get the selector when they are made.
  const selected = spec.nodeSelector?.[TENANT_LABEL] ?? (dedicated && subject.kind !== "Pod" ? tenant : undefined);
  // A pod of no tenant may be in a profile that the spec leaves out, but not in one that is closed to it.
  const hasSelector = config.profiles.some((each) => selects(each, namespace.name, subject.pod.metadata?.labels));
  const byPlatform = !isTenant && clusterWide;
  const mayGoAnywhere = byPlatform && (isDaemon(subject) || Boolean(spec.nodeName));

  const terms = requiredNodeTerms(spec);
  const inEveryTerm = (test: (expression: MatchExpression) => boolean) =>
    terms.length > 0 &&
    terms.every((term) => term.matchExpressions?.some((each) => each.key === TENANT_LABEL && test(each)));
  const ownValues = [...(isTenant ? [tenant] : []), ...(dedicated ? [] : [undefined])];
  const asksForOthers =
    (selected !== undefined && !(isTenant && selected === tenant)) ||
    inEveryTerm((each) => !ownValues.some((value) => allows(valueSet(each), value)));
  // A DaemonSet's template is confined itself, and any other workload's pods will be when they are made.
  const willBeConfined = !["Pod", "DaemonSet"].includes(subject.kind) && isToBeConfined(config, facts, subject);
  // The DaemonSet controller replaces each pod's required affinity with a node's name, and a tenant's pod is judged again.
  const losesTerms = isTenant && subject.kind === "DaemonSet" && !isToBeConfined(config, facts, subject, []);
  const lastingTerms = losesTerms ? [] : terms;
  const confined =
    (isTenant && selected === tenant) || (!dedicated && keepsToOwnNodes(lastingTerms, tenant)) || willBeConfined;

  return {
    "inactive-tenant": isTenant && subject.kind === "Pod" && !activeTenant,
    "node-name": Boolean(spec.nodeName) && !byPlatform,
    "false-fargate": scheduler === FARGATE_SCHEDULER && !choice && (isTenant || hasSelector),
    "other-scheduler": isTenant && !onFargate && scheduler !== DEFAULT_SCHEDULER,
    "other-tenant-selector": !onFargate && asksForOthers && !mayGoAnywhere,
    "other-tenant-pool": !onFargate && !mayGoAnywhere && namesOthersPool(reserved, tenant, spec),
    "other-tenant-label": !onFargate && !mayGoAnywhere && needsOthersLabel(reserved, tenant, spec),
    unplaced: !onFargate && dedicated && selected === undefined,
    "other-tenant-toleration":
      (isTenant || tenantNodes !== "none") &&
      !onFargate &&
      !confined &&
      !mayGoAnywhere &&
      tolerations.some((each) => reachesOthers(each, tenant)),
    "per-tenant-toleration":
      tenantNodes === "perTenant" &&
      isTenant &&
      !dedicated &&
      !onFargate &&
      tolerations.some(reachesPerTenant) &&
      !keepsOffPerTenantPools(config, lastingTerms) &&
      !willBeConfined,
    "system-priority": isTenant && !onFargate && (spec.priorityClassName ?? "").startsWith("system-"),
    "cross-namespace-affinity": isTenant && allPodTerms(spec).some((term) => looksBeyond(term, namespace.name, tenant)),
  };
}

function isTooLargeDaemonSet({ subject, tenant, dedicated }: Case, pools: SharedNodePools | undefined): boolean {
  if (!pools || tenant === "" || subject.kind !== "DaemonSet") return false;
  return crowdsOthersOut(pools, dedicated, subject.pod.spec);
}

/** What the guard says of a new workload, or of a new pod as it is after every mutation, AWS's included. */
export function guard(
  config: PlacementConfig,
  namespace: Namespace,
  subject: Subject,
  standing: Standing = {},
): GuardVerdict {
  if (config.exemptNamespaces.includes(namespace.name)) return { refusals: [], warnings: [] };
  const choice = chooseProfile(config, namespace, subject);
  const onFargate =
    subject.kind === "Pod" ? subject.pod.spec.schedulerName === FARGATE_SCHEDULER : choice !== undefined;
  const facts: Case = { ...tenancyOf(config, namespace), config, namespace, subject, choice, onFargate };

  const findingsOf = <Code extends AdmissionFinding["code"]>(
    messages: Record<Code, string>,
    found: Partial<Record<Code, boolean>>,
  ) =>
    (Object.keys(messages) as Code[])
      .filter((code) => found[code])
      .map((code) => ({
        code,
        message: messages[code].replace(/\{(tenant|profile)\}/g, (_, name) =>
          name === "tenant" ? facts.tenant : (choice?.profile.name ?? ""),
        ),
      }));
  const hasFargate = config.profiles.length > 0;
  const ofFargate = hasFargate ? findingsOf(FARGATE_REFUSALS, fargateChecks(facts)) : [];
  const found = config.tenancy ? tenantChecks(facts, standing) : {};
  const ofTenants = [
    ...findingsOf(TENANT_REFUSALS, found),
    ...findingsOf(DAEMON_SET_REFUSALS, { "daemon-set-size": isTooLargeDaemonSet(facts, standing.sharedNodePools) }),
  ];
  const warnings = [
    ...(hasFargate ? findingsOf(WARNINGS, warningsFor(facts)) : []),
    ...findingsOf(TENANT_WARNINGS, found),
  ];
  if (config.enforce) return { refusals: [...ofFargate, ...ofTenants], warnings };
  // The policy has one validation for all that concerns Fargate, so it gives only the first such reason.
  return { refusals: [], warnings: [...ofFargate.slice(0, 1), ...ofTenants, ...warnings] };
}
