import { sameData } from "../data/compare.ts";
import { dig } from "../data/maps.ts";
import { clusterAddress } from "../desired/aws/references.ts";
import { formatPath, type UntracedFinding } from "../findings.ts";
import type { Cluster } from "../model/cluster.ts";
import type { Resources } from "../plan/aws/predict.ts";
import { type Comparison, compareSides, isEdit, type Side, sideOf } from "../plan/comparison.ts";
import { planFinding } from "../plan/kinds.ts";
import { type Note, uncertain } from "../plan/note.ts";
import type { TaskPlan } from "../plan/plan.ts";
import type { PlanOptions } from "../plan/result.ts";
import { placeOf } from "../plan/spec-fields.ts";
import { judgedPlanOf, type PlanWithWorkloads, withFindings } from "../plan/with-workloads.ts";
import { listOf } from "../plan/wording.ts";
import { versionConditions } from "./conditions.ts";
import { type LiveDrift, MISSING } from "./drift/drift.ts";
import { correctObjects } from "./drift/objects.ts";
import { correctResources } from "./drift/resources.ts";
import { strays } from "./drift/strays.ts";
import type { LiveFacts } from "./facts.ts";
import { stillHeld, withoutGone } from "./held-gone.ts";
import { liveGroups, withLiveValues } from "./live-groups.ts";

export interface LivePlan extends PlanWithWorkloads {
  readonly plan: TaskPlan;
  /** Its `from` and `before` are the record, corrected by what is live. They are for comparing, never for deploying. */
  readonly comparison: Comparison;
  readonly drift: readonly LiveDrift[];
  /** By node group, how many nodes its one AWS group, or that of each zone, is set to have. */
  readonly sizes: ReadonlyMap<string, readonly number[]>;
}

/** After a failed apply, a resource may be as either spec has it. The plan takes the one from which there is more to do. */
function halfApplied(finished: Resources, started: Resources, wanted: Resources): Resources {
  const isSettled = (address: string) => sameData(finished.get(address)?.attributes, wanted.get(address)?.attributes);
  const doubtful = [...started].filter(([address]) => !finished.has(address) || isSettled(address));
  // A new one is taken as made. The state then tells, but only of what is in AWS.
  return new Map([
    ...finished,
    ...doubtful.filter(([address, { type }]) => finished.has(address) || type.startsWith("aws_")),
  ]);
}

interface Start {
  readonly before: Side;
  readonly drift: LiveDrift[];
  readonly sizes: LivePlan["sizes"];
}

function startOf(to: Cluster, after: Side, { deployed, aws, kubernetes, goneHeld = new Set() }: LiveFacts): Start {
  const nothing = { before: sideOf(undefined), drift: [], sizes: new Map() };
  const { finished, started, instances } = deployed;
  const recorded = (finished ?? started)?.cluster;
  if (!recorded) return nothing;
  const side = sideOf(recorded);
  const applied =
    finished && started
      ? halfApplied(side.resources, sideOf(started.cluster).resources, after.resources)
      : side.resources;
  const known = withoutGone(applied, after.resources, goneHeld);
  const synced = kubernetes && correctObjects({ ...side, cluster: recorded }, { ...after, cluster: to }, kubernetes);
  // A first deploy that failed was followed by no sync.
  const objects = synced?.objects ?? (finished ? side : nothing.before).objects;
  if (!aws) return { ...nothing, before: { ...side, resources: known, objects }, drift: synced?.drift ?? [] };

  const [, described] = [...aws.resources].find(([{ address }]) => address === clusterAddress(recorded)) ?? [];
  if (!described) {
    const message = `cluster ${to.name} does not exist; the next deploy makes a new one`;
    return { ...nothing, drift: finished ? [{ kind: "cluster", name: to.name, ...MISSING, message }] : [] };
  }
  const { resources, drift } = correctResources(known, after.resources, instances, aws.resources);
  const groups = liveGroups(known, aws.resources);
  const version = recorded.controlPlane.existing ? recorded.version : String(dig(described, "version"));
  // An unfinished `keelson deploy` keeps old groups out of the state, where they would pass for strays.
  return {
    before: { ...side, cluster: withLiveValues(recorded, version, groups), resources, objects },
    drift: [
      ...drift,
      ...(aws.contents && !deployed.unfinished ? strays(to, aws.contents, instances) : []),
      ...(synced?.drift ?? []),
    ],
    sizes: new Map([...groups].map(([name, parts]) => [name, parts.map(({ desired }) => desired)])),
  };
}

/** A stand-in for a field that the record withholds shows that the field changes, but not what follows from that. */
function unknownNotes({ objects }: Comparison, fields: readonly string[]): Note[] {
  const origins = new Map(objects.map(({ origin }) => [formatPath(placeOf(origin).path), origin]));
  return [...origins].flatMap(([path, origin]) => {
    const own = fields.filter(
      (field) => field.startsWith(`${path}.`) || (!path.includes(".") && field.startsWith("patch.")),
    );
    const text = `neither the record nor git's history has the old ${listOf(own)}, so Keelson cannot tell what the change does`;
    return own.length > 0 ? { origin, ...uncertain(text) } : [];
  });
}

function* warningsOf(to: Cluster, { deployed, unread }: LiveFacts): Generator<UntracedFinding> {
  const at = to.at();
  const { started, leftOver, unfinished } = deployed;
  const left = leftOver.length > 0 ? `, and left ${listOf(leftOver)} to be deleted` : "";
  if (unfinished)
    yield planFinding("unfinished-deploy", {
      at,
      message: "this plan may lack steps that are still to be done",
      fix: unfinished,
    });
  else if (started || leftOver.length > 0)
    yield planFinding("unfinished-deploy", {
      at,
      message: `the last deploy did not run to its end${left}`,
      fix: "Deploy again. Some of the changes here may be made already.",
    });
  for (const { what, why } of unread)
    yield planFinding("not-compared", {
      at,
      message: `${what} was not compared: ${why}`,
      fix: "Put that right, and plan again.",
    });
}

/** The plan that takes the cluster as it is to this spec. */
export function planLive(
  to: Cluster,
  facts: LiveFacts,
  options: PlanOptions & Pick<Comparison, "drainsFirst"> = {},
): LivePlan {
  const { deployed, conditions, inventory } = facts;
  const after = sideOf(to);
  const { before, drift, sizes } = startOf(to, after, facts);
  const compared = compareSides(before, after, inventory);
  const answered = conditions && isEdit(compared) ? versionConditions(compared, conditions) : undefined;
  const comparison: Comparison = {
    ...compared,
    drainsFirst: options.drainsFirst,
    running: { ...compared.running, sizes },
    notes: [
      ...(answered?.notes ?? []),
      ...unknownNotes(compared, (deployed.finished ?? deployed.started)?.unknown ?? []),
    ],
  };
  const { plan, effects } = judgedPlanOf(to, comparison, inventory?.findings ?? [], options);

  const held = stillHeld(to, after, facts.goneHeld ?? new Set(), plan.findings);
  const findings = [
    ...to.report(held.findings),
    ...plan.findings.filter(({ code }) => !answered || code !== "rollback-conditions"),
    ...to.report([...(answered?.findings ?? []), ...warningsOf(to, facts)]),
  ];
  return { plan: withFindings(plan, findings), effects, comparison, drift: [...drift, ...held.drift], sizes };
}
