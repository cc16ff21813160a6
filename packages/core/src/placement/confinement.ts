import { sameData } from "../data/compare.ts";
import {
  type MatchExpression,
  type NodeSelectorTerm,
  type PodSpec,
  requiredNodeTerms,
  type Toleration,
} from "../kubernetes/pod.ts";
import { PER_TENANT_TAINT, POOL_LABEL, TENANT_LABEL } from "../model/labels.ts";
import type { PlacementConfig } from "./config.ts";
import type { PatchEdit } from "./patch.ts";
import { isDaemon, type Subject } from "./subject.ts";
import type { Tenancy } from "./tenancy.ts";

// Many charts tolerate every taint, and so tenants' too. Node affinity keeps such a pod to the nodes that are for it.
// desired/kubernetes/admission/confinement.ts says the same in CEL.

type Terms = readonly NodeSelectorTerm[];

const REQUIRED = ["spec", "affinity", "nodeAffinity", "requiredDuringSchedulingIgnoredDuringExecution"];

export const OF_NO_TENANT: MatchExpression = { key: TENANT_LABEL, operator: "DoesNotExist" };

/** A `perTenant` pool would launch a node with any tenant's label, so that label alone does not rule it out. */
export function offPerTenantPools({ confinement }: PlacementConfig): MatchExpression[] {
  const values = confinement?.perTenantPools ?? [];
  return values.length > 0 ? [{ key: POOL_LABEL, operator: "NotIn", values }] : [];
}

const expressionsOf = (term: NodeSelectorTerm) => term.matchExpressions ?? [];
const isOfNoTenant = ({ key, operator }: MatchExpression) => key === TENANT_LABEL && operator === "DoesNotExist";
const listsTenants = ({ key, operator }: MatchExpression) => key === TENANT_LABEL && operator === "In";

function inEveryTerm(terms: Terms, test: (expression: MatchExpression) => boolean): boolean {
  return terms.length > 0 && terms.every((term) => expressionsOf(term).some(test));
}

/** Whether the terms allow only nodes of no tenant, and of this one if there is one. */
export function keepsToOwnNodes(terms: Terms, tenant: string): boolean {
  const isOwn = (each: MatchExpression) => tenant !== "" && listsTenants(each) && sameData(each.values, [tenant]);
  return inEveryTerm(terms, (each) => isOfNoTenant(each) || isOwn(each));
}

export function keepsOffPerTenantPools(config: PlacementConfig, terms: Terms): boolean {
  const [wanted] = offPerTenantPools(config);
  const rulesOut = ({ key, operator, values = [] }: MatchExpression) =>
    key === POOL_LABEL && operator === "NotIn" && wanted?.values?.every((pool) => values.includes(pool)) === true;
  return inEveryTerm(terms, (each) => isOfNoTenant(each) || rulesOut(each));
}

/** Whether a toleration lets a pod past the taint of a `perTenant` pool or of another tenant's. */
export function reachesOthers({ key = "", operator, value, effect }: Toleration, tenant: string): boolean {
  if (effect && effect !== "NoSchedule") return false;
  const own = tenant !== "" && key === TENANT_LABEL && (operator || "Equal") === "Equal" && value === tenant;
  return ["", TENANT_LABEL, PER_TENANT_TAINT].includes(key) && !own;
}

function toleratesEverything({ tolerations = [] }: PodSpec): boolean {
  return tolerations.some(({ key, effect }) => !key && (effect || "NoSchedule") === "NoSchedule");
}

/**
 * An empty term matches no node until something is added to it. And Karpenter reads two requirements on the tenant's
 * label that contradict each other as `DoesNotExist`, and would launch nodes that the pod cannot use.
 */
function canBeNarrowed(term: NodeSelectorTerm): boolean {
  const isEmpty = expressionsOf(term).length + (term.matchFields?.length ?? 0) === 0;
  return !isEmpty && expressionsOf(term).every(({ key }) => key !== TENANT_LABEL);
}

/** Whether a DaemonSet of no tenant may run on tenants' nodes as it is stored. */
function servesTenantsNodes({ previous }: Subject): boolean {
  if (!previous || keepsToOwnNodes(requiredNodeTerms(previous.spec), "")) return false;
  return (previous.spec.tolerations ?? []).some((each) => reachesOthers(each, ""));
}

/**
 * The platform's agents are meant for every node. If someone with rights in one namespace edits one, the guard refuses
 * the edit: to confine it would take the agent off tenants' nodes in silence.
 */
function isPlatformAgent(subject: Subject, clusterWide: boolean): boolean {
  return isDaemon(subject) && (subject.kind === "Pod" || clusterWide || servesTenantsNodes(subject));
}

/** Whether placement confines this pod, or this workload's pods. One that names tenants' nodes is left to the guard. */
export function isToBeConfined(
  { confinement }: PlacementConfig,
  { tenant, dedicated }: Tenancy,
  subject: Subject,
  terms: Terms = requiredNodeTerms(subject.pod.spec),
  clusterWide = true,
): boolean {
  const { spec } = subject.pod;
  if (!confinement || dedicated || !toleratesEverything(spec)) return false;
  if (tenant === "" && (!confinement.ofNoTenant || isPlatformAgent(subject, clusterWide))) return false;
  return !spec.nodeName && spec.nodeSelector?.[TENANT_LABEL] === undefined && terms.every(canBeNarrowed);
}

function withExpressions(
  { matchFields = [] }: NodeSelectorTerm,
  matchExpressions: MatchExpression[],
): NodeSelectorTerm {
  return { ...(matchExpressions.length > 0 && { matchExpressions }), ...(matchFields.length > 0 && { matchFields }) };
}

/** Terms are alternatives, so a shared tenant's pod gets each twice: for nodes of no tenant, and for its own. */
function confined(config: PlacementConfig, tenant: string, terms: Terms): Terms {
  const own = [{ key: TENANT_LABEL, operator: "In", values: [tenant] }, ...offPerTenantPools(config)];
  const narrowed = (added: MatchExpression[]) =>
    (terms.length > 0 ? terms : [{}]).map((term) => withExpressions(term, [...expressionsOf(term), ...added]));
  return [...narrowed([OF_NO_TENANT]), ...(tenant === "" ? [] : narrowed(own))];
}

/** The terms as they were written, if these are what `confined` made of them for some tenant. */
function unconfined(terms: Terms): Terms | undefined {
  const having = (test: typeof isOfNoTenant) => terms.filter((term) => expressionsOf(term).some(test));
  const halves = [having(isOfNoTenant), having(listsTenants)] as const;
  if (terms.length === 0 || halves.some((half) => half.length * 2 !== terms.length)) return undefined;
  const written = (term: NodeSelectorTerm) => expressionsOf(term).filter(({ key }) => key !== TENANT_LABEL);
  return halves[0].map((term) => withExpressions(term, written(term))).filter(canBeNarrowed);
}

/** Whether a DaemonSet's terms no longer fit: its namespace has another tenant, or there is a new `perTenant` pool. */
function isOutdated(config: PlacementConfig, { tenant, dedicated }: Tenancy, { pod, previous }: Subject): boolean {
  if (dedicated) return previous !== undefined && previous.spec.nodeSelector?.[TENANT_LABEL] !== tenant;
  const terms = requiredNodeTerms(pod.spec);
  const isOffPools = offPerTenantPools(config).length === 0 || keepsOffPerTenantPools(config, terms);
  return !keepsToOwnNodes(terms, tenant) || !isOffPools;
}

/** `subject` has the rest of placement's edits. A DaemonSet whose template stays as it is stored must not be rolled. */
export function confinementEdits(
  config: PlacementConfig,
  tenancy: Tenancy,
  subject: Subject,
  clusterWide = true,
): PatchEdit[] {
  const { kind, pod, previous } = subject;
  if (!config.confinement || !toleratesEverything(pod.spec) || sameData(pod, previous)) return [];
  const terms = requiredNodeTerms(pod.spec);
  const mayBeRedone = kind === "DaemonSet" && tenancy.tenant !== "" && isOutdated(config, tenancy, subject);
  const written = mayBeRedone ? unconfined(terms) : undefined;
  const requiring = (nodeSelectorTerms: Terms) => [
    { path: REQUIRED, value: nodeSelectorTerms.length > 0 ? { nodeSelectorTerms } : undefined },
  ];
  if (isToBeConfined(config, tenancy, subject, written, clusterWide))
    return requiring(confined(config, tenancy.tenant, written ?? terms));
  return written && tenancy.dedicated ? requiring(written) : [];
}
