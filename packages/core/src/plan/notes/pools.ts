import { sameData } from "../../data/compare.ts";
import { gained, kept } from "../../data/pairs.ts";
import { coversWildcard } from "../../data/wildcard.ts";
import type { FargateProfile } from "../../model/fargate-profile.ts";
import type { NodeGroup } from "../../model/node-group.ts";
import { inAutoScalingGroup, runsOnFargate } from "../../model/pools/questions.ts";
import { isRolling } from "../aws/predict.ts";
import type { Edit } from "../comparison.ts";
import { type Consequence, disruptive, harmless, type Note, undrained, widening } from "../note.ts";
import { itsChange, listOf, nodesOf } from "../wording.ts";

/** How many nodes of each AWS group an edit is sure to terminate, or `some` if that depends on the live size. */
export function shrinkage(before: NodeGroup, after: NodeGroup, live?: readonly number[]): number | "some" {
  if (before.perZone !== after.perZone) return 0;
  const stated = before.spec.autoscale ? before.size.max : before.size.desired;
  const most = live ? Math.max(...live) : stated;
  const left = after.spec.autoscale ? after.size.max : after.size.desired;
  if (left >= most) return 0;
  return !live && before.spec.autoscale && before.size.min < most ? "some" : most - left;
}

function* ofGroup(before: NodeGroup, after: NodeGroup, live?: readonly number[]): Generator<Consequence> {
  const drain = `its ${nodesOf(before, live)} drain together, perhaps before the new ones exist`;
  const becomes = (what: string) =>
    undrained(`it becomes ${what}, and ${drain}`, `it becomes ${what}, and its old nodes are drained within budgets`);
  if (before.managed !== after.managed)
    yield becomes(`${after.managed ? "" : "self-"}managed, which takes a new group`);
  else if (before.perZone !== after.perZone)
    yield becomes(after.perZone ? "one group for each zone" : "a single group");
  const terminated = shrinkage(before, after, live);
  if (terminated === 0) return;
  const each = after.perZone ? " in each zone" : "";
  const left = after.spec.autoscale ? after.size.max : after.size.desired;
  const which =
    terminated === "some"
      ? `any nodes over ${left}${each} are terminated`
      : `it shrinks to ${left}${each}, so the other nodes are terminated`;
  yield undrained(
    `${which} together, and PodDisruptionBudgets do not hold`,
    `${which} once they are drained within budgets`,
  );
}

type Selector = FargateProfile["selectors"][number];

/** Whether `wide` is sure to select every pod that `narrow` does. */
function covers(wide: Selector, narrow: Selector): boolean {
  const labels = Object.entries(narrow.labels ?? {});
  return (
    coversWildcard(wide.namespace, narrow.namespace) &&
    Object.entries(wide.labels ?? {}).every(([key, value]) =>
      labels.some(([k, v]) => coversWildcard(key, k) && coversWildcard(value, v)),
    )
  );
}

function* ofProfile(before: FargateProfile, after: FargateProfile): Generator<Consequence> {
  const dropped = before.selectors.filter((old) => !after.selectors.some((selector) => covers(selector, old)));
  if (dropped.length > 0) {
    const where = listOf(dropped.map(({ namespace }) => namespace));
    yield disruptive(`it no longer selects pods in ${where}, which stop together and start on EC2 or stay Pending`);
  }
  const changed = (["labels", "taints", "namespaces"] as const).filter((key) => !sameData(before[key], after[key]));
  const whats = before.attract === after.attract ? changed : [...changed, "attraction"];
  if (whats.length > 0) yield harmless(`${itsChange(whats)} for new pods, and running ones stay`);
  if (before.namespaces && (!after.namespaces || gained(before.namespaces, after.namespaces).length > 0))
    yield widening("more namespaces may use it");
}

/** Auto Scaling terminates a node with no drain, which is the termination handler's job. Only Argo CD installs that. */
export function* undrainedNotes({ from, resources }: Edit): Generator<Note> {
  const handler = from.controllers.find(({ facts }) => facts.drains === "autoScaling");
  if (handler?.external || from.gitops.repoUrl !== undefined) return;
  const text =
    "with no gitops.repoUrl nothing installs aws-node-termination-handler, so its nodes are replaced with no drain";
  // The handler never drains an adopted group, for which adoption.ts speaks.
  for (const { after, origin } of resources.filter(isRolling))
    if (after?.type === "aws_autoscaling_group" && after.lifecycle.importId === undefined)
      yield { origin, ...disruptive(text) };
}

/** What an edit does to pools that no single resource shows. */
export function* poolNotes({ from, to, running }: Edit): Generator<Note> {
  for (const { before, after } of kept(from.pools, to.pools)) {
    if (before.kind !== after.kind || before.external || after.external) continue;
    const found: Consequence[] = [];
    if (inAutoScalingGroup(before) && inAutoScalingGroup(after))
      found.push(...ofGroup(before, after, running.sizes?.get(before.name)));
    if (runsOnFargate(before) && runsOnFargate(after)) found.push(...ofProfile(before, after));
    if (before.tenant !== after.tenant) {
      const [had, has] = [before, after].map(({ tenant }) => (tenant ? `tenant ${tenant}` : "no tenant"));
      found.push(widening(`it passes from ${had} to ${has}, and pods that run on it now stay until they are drained`));
    }
    for (const consequence of found) yield { origin: { kind: after.kind, name: after.name }, ...consequence };
  }
}
