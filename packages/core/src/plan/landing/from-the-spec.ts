import { sameData } from "../../data/compare.ts";
import { remember } from "../../data/remember.ts";
import { matchesWildcard } from "../../data/wildcard.ts";
import type { Cluster, Pool } from "../../model/cluster.ts";
import { Explainer } from "../../workloads/explainer.ts";
import type { Workload } from "../../workloads/objects.ts";
import { withNoneSuspended } from "../../workloads/suspension.ts";
import type { Edit } from "../comparison.ts";
import { keepWhileSmall } from "../keep-while-small.ts";
import { namespacesOf } from "../running.ts";
import { type Outlook, outlookFinder } from "./outlook.ts";
import { probesFor } from "./probes.ts";
import type { Fate, Stranding } from "./stranding.ts";
import type { Suspects } from "./suspects.ts";
import { leaveAZoneEmpty } from "./zones.ts";

/** What to ask of one namespace. */
interface Inquiry {
  readonly namespace: string;
  readonly before: Outlook;
  readonly after: Outlook;
  /** Those of its pools on which the edit may strand a pod. */
  readonly pools: readonly Pool[];
  /** Its workloads are known, but not the zones of their volumes. */
  readonly volumesOnly: boolean;
}

type PoolFate = Fate & { readonly pool: string };

type Fitter = (workload: Workload) => (pool: string) => boolean;

/** Pools with the same taints have most of their probes in common, and each of those is admitted once. */
function fitterOf(explainer: Explainer): Fitter {
  return remember<Workload, (pool: string) => boolean>(JSON.stringify, (workload) => explainer.fitter(workload));
}

const MOST_FITTERS = 32;

/** What ran before is the same for every edit of a cluster, and for every namespace of a tenant. */
const earlierFitters = keepWhileSmall(() =>
  remember(
    ({ tenant }: Outlook) => tenant?.name ?? "",
    (before) => fitterOf(new Explainer(withNoneSuspended(before.narrowed()))),
    MOST_FITTERS,
  ),
);

function* fatesOf(inquiry: Inquiry, from: Cluster, suspects: Suspects): Generator<PoolFate> {
  const { namespace, before, after, pools, volumesOnly } = inquiry;
  const cluster = after.narrowed();
  const later = new Explainer(cluster);
  const [fitted, fits] = [earlierFitters(from)(before), fitterOf(later)];
  const staysSuspended = before.tenant?.suspended && after.tenant?.suspended;
  for (const pool of pools) {
    const isEvicted = suspects.evicts(pool.name);
    if (staysSuspended && (!isEvicted || volumesOnly)) continue;
    for (const { workload, trait, standsForVolumes } of probesFor(pool, namespace)) {
      if (volumesOnly && !standsForVolumes) continue;
      if (fits(workload)(pool.name) || !fitted(workload)(pool.name)) continue;
      const { admitted, pools: homes, reasons } = later.verdict(workload);
      const mayLackANode = standsForVolumes && leaveAZoneEmpty(cluster, homes);
      if (homes.length > 0 && !mayLackANode) continue;
      const fate = { pool: pool.name, isEvicted, refusal: admitted ? undefined : reasons[0]?.message };
      // A suspended tenant may have left a pool that is not its own long ago.
      yield { ...fate, trait: staysSuspended && pool.tenant === undefined ? `still run on ${pool.name}` : trait };
      if (trait === undefined || staysSuspended) break;
    }
  }
}

/** Two inquiries with the same key have the same answer. It leaves out only what no pod is judged by. */
function keyFor({ namespace, before, after, pools, volumesOnly }: Inquiry, { from, to }: Edit): string {
  const isNamed = [...from.fargateProfiles, ...to.fargateProfiles].some(
    ({ selectors, namespaces }) =>
      namespaces?.includes(namespace) || selectors.some((each) => matchesWildcard(each.namespace, namespace)),
  );
  const settings = [before, after].map(
    ({ tenant }) => tenant && { ...tenant.spec, namespaces: undefined, admins: undefined, repos: undefined },
  );
  const names = [before.pools, after.pools, pools].map((list) => list.map(({ name }) => name));
  return JSON.stringify([isNamed && namespace, settings, names, volumesOnly]);
}

/** All of a pool but what no pod can ask for. */
function faceOf(pool: Pool | undefined): object | undefined {
  const unasked = ["at", "spec", "tags", "version", "release", "diskGiB"];
  return pool && Object.fromEntries(Object.entries(pool).filter(([key]) => !unasked.includes(key)));
}

function hasVolumes({ claimTemplates = [], pod }: Workload): boolean {
  return claimTemplates.length > 0 || (pod.spec.volumes ?? []).some((volume) => "persistentVolumeClaim" in volume);
}

function* inquiriesOf({ from, to, objects, running, deletedNamespaces }: Edit, suspects: Suspects): Generator<Inquiry> {
  const [outlookBefore, outlookAfter] = [outlookFinder(from), outlookFinder(to)];
  const poolsAfter = new Map(to.pools.map((pool) => [pool.name, pool]));
  const reshaped = new Set(from.pools.filter((pool) => !sameData(faceOf(pool), faceOf(poolsAfter.get(pool.name)))));
  const governedAnew = new Set(
    objects.map(({ kind, name, namespace }) => (kind === "Namespace" ? name : kind === "LimitRange" && namespace)),
  );
  const stateful = new Set(running.inventory?.workloads.filter(hasVolumes).map(({ namespace }) => namespace));
  for (const namespace of new Set(namespacesOf(from))) {
    const isKnown = running.isKnown(namespace);
    if (deletedNamespaces.has(namespace) || (isKnown && !stateful.has(namespace))) continue;
    const [before, after] = [outlookBefore(namespace), outlookAfter(namespace)];
    const isSuspendedAnew = after.tenant?.suspended && !before.tenant?.suspended;
    const hasNewRules = suspects.admission || governedAnew.has(namespace) || isSuspendedAnew;
    const pools = before.pools.filter(
      (pool) => hasNewRules || reshaped.has(pool) || (before.tenant?.suspended && suspects.evicts(pool.name)),
    );
    if (pools.length > 0) yield { namespace, before, after, pools, volumesOnly: isKnown };
  }
}

/** Asks, of the kinds of pod that the old spec lets run in each namespace, whether the new one does too. */
export function* strandedProbes(edit: Edit, suspects: Suspects): Generator<Stranding> {
  const answers = new Map<string, PoolFate[]>();
  for (const inquiry of inquiriesOf(edit, suspects)) {
    const key = keyFor(inquiry, edit);
    const fates = answers.get(key) ?? [...fatesOf(inquiry, edit.from, suspects)];
    answers.set(key, fates);
    const { tenant } = inquiry.before;
    for (const { pool, ...fate } of fates) {
      const origin = suspects.blame(inquiry.namespace, [pool], fate.refusal !== undefined);
      if (origin) yield { ...fate, origin, whose: tenant ? `tenant ${tenant.name}` : "no tenant" };
    }
  }
}
