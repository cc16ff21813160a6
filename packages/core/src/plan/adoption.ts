import { sameData } from "../data/compare.ts";
import { dig } from "../data/maps.ts";
import { kept } from "../data/pairs.ts";
import { launchOf } from "../desired/aws/adopted/templates.ts";
import { isExpression } from "../desired/aws/expression.ts";
import { desiredAws } from "../desired/aws/index.ts";
import type { Resource } from "../desired/aws/resource.ts";
import type { UntracedFinding } from "../findings.ts";
import { isHeld } from "../model/adopted.ts";
import { sameMarks } from "../model/adopted-pools.ts";
import { hasNewImage, templateIds } from "../model/adopted-templates.ts";
import type { Cluster, Pool } from "../model/cluster.ts";
import type { NodeGroup } from "../model/node-group.ts";
import { launchedByKarpenter } from "../model/pools/questions.ts";
import type { ResourceDiff, Resources } from "./aws/predict.ts";
import type { Edit, Side } from "./comparison.ts";
import { isHandOver } from "./hand-over.ts";
import { planFinding } from "./kinds.ts";
import { type Consequence, destructive, disruptive, harmless, type Note, uncertain, undrained } from "./note.ts";
import { isRefreshed, refreshedGroups, withRefreshed } from "./refreshed.ts";
import { placeOf } from "./spec-fields.ts";
import { listOf, nameOf } from "./wording.ts";

/** What Keelson had added to the cluster reads the same values from its resource as it did from the look-up. */
function readingFromResource(from: Cluster, to: Cluster, had: Resources): Resources {
  const { serviceCidr } = to.network;
  const controlPlane = { ...from.controlPlane, existing: false, oidcProvider: to.controlPlane.oidcProvider };
  const { resources } = desiredAws({ ...from, controlPlane, network: { ...from.network, serviceCidr } });
  const same = resources.filter(({ address, type }) => had.has(address) && type !== "aws_eks_addon");
  return new Map([...had, ...same.map((each) => [each.address, each] as const)]);
}

/** A template's new version states its user data even where only the AMI changes, which is no change to that. */
function withUserDataAsItIs(running: readonly NodeGroup[], to: Cluster, had: Resources, has: Resources): Resources {
  const same = kept(running, to.nodeGroups).filter(
    ({ before, after }) =>
      after.adoption?.record.userData && isHeld(before) && isHeld(after) && sameMarks(before.spec, after.spec),
  );
  if (same.length === 0) return had;
  const names = same.map(({ after }) => after.name);
  const result = new Map(had);
  for (const [address, wanted] of has) {
    if (!wanted.type.endsWith("aws_launch_template") || !names.includes(wanted.origin.name)) continue;
    const old = had.get(address) ?? wanted;
    const attributes = { ...old.attributes, userData: dig(wanted.attributes, "userData") };
    result.set(address, { ...old, attributes } as Resource);
  }
  return result;
}

function beforeEdit(from: Cluster, to: Cluster, had: Resources, has: Resources): Resources {
  const refreshed = refreshedGroups(from, to);
  const running = from.nodeGroups.map((group) => refreshed.find(({ name }) => name === group.name) ?? group);
  return withUserDataAsItIs(running, to, withRefreshed(to, refreshed, had), has);
}

/** What AWS has before an edit. At a hand-over that is all that gets imported, too. */
export function resourcesBefore({ cluster: from, resources: had }: Side, { cluster: to, resources }: Side): Resources {
  if (!to) return had;
  if (!isHandOver(from, to)) return from ? beforeEdit(from, to, had, resources) : had;
  const imported = [...resources].filter(([, { lifecycle }]) => lifecycle.importId !== undefined);
  return new Map([...(from ? readingFromResource(from, to, had) : had), ...imported]);
}

function* ofLeavingPool(before: Pool, after: Pool | undefined): Generator<Consequence> {
  const { uncarried = [] } = before.adoption?.record ?? {};
  const edits = after?.adoption?.fixedEdits ?? [];
  const why = edits.length > 0 ? `its ${listOf(edits)} cannot change while it is held as it was found, so ` : "";
  if (after) yield harmless(`${why}it becomes an ordinary pool`);
  const { obstacle, wayInPlace } = after?.adoption ?? {};
  if (obstacle) yield harmless(`Keelson cannot edit it in place, as ${obstacle}`);
  if (wayInPlace) yield harmless(`to edit it in place, ${wayInPlace}`);
  if (after && uncarried.length > 0)
    yield uncertain(`the spec does not have its ${listOf(uncarried)}, so its new nodes may differ`);
  if (after && launchedByKarpenter(before) && before.adoption?.record.name !== after.name)
    yield disruptive("its NodePool gets another name, so Karpenter drains the old one's nodes at once");
}

/** Whether the thing that held a deleted resource is still there as it was, and so still uses it. */
function isStillUsed({ origin, before }: ResourceDiff, { from, to }: Edit): boolean {
  if (before?.type === "aws_launch_template") {
    const launched = to.nodeGroups
      .filter(isHeld)
      .flatMap(({ adoption }) => (adoption ? templateIds(adoption.record) : []));
    return launched.includes(before.lifecycle.importId ?? "");
  }
  const pool = to.pools.find(({ kind, name }) => kind === origin.kind && name === origin.name);
  if (pool) return isHeld(pool);
  // Taking another's controller out of the spec does not uninstall it.
  if (origin.kind === "controller")
    return [...from.controllers, ...to.controllers].some(({ name, external }) => name === origin.name && external);
  if (origin.kind === "addon")
    return to.addons.some(({ name, adopted, identity }) => name === origin.name && adopted && !identity);
  return origin.kind === "cluster" && from.name === to.name;
}

/** Two specs cannot tell which. A live plan has no such deletion where the resource is gone. */
const UNLESS_GONE =
  "which is in use. That is harmless if it is already gone or has left the state: keelson plan --live and keelson deploy check, and then need no consent";

export function* adoptionNotes(edit: Edit): Generator<Note> {
  const { from, to, resources } = edit;
  for (const before of from.pools.filter(isHeld)) {
    const after = to.pools.find(
      ({ kind, name, external }) => kind === before.kind && name === before.name && !external,
    );
    const origin = { kind: before.kind, name: before.name };
    if (!isHeld(after)) for (const consequence of ofLeavingPool(before, after)) yield { origin, ...consequence };
  }
  for (const { before, after } of kept(from.nodeGroups, to.nodeGroups)) {
    const isRelabelled = isHeld(before) && isHeld(after) && !after.managed && !sameMarks(before.spec, after.spec);
    if (isRelabelled && after.spec.autoscale && after.size.min === 0)
      yield {
        origin: { kind: after.kind, name: after.name },
        ...harmless(
          "an autoscaler that Keelson did not install grows it from zero by its node-template tags, so change those too",
        ),
      };
  }
  for (const diff of resources) {
    const { origin, action, before, after, attributes } = diff;
    if (action === "delete" && before?.lifecycle.isHeld && isStillUsed(diff, edit))
      yield { origin, ...destructive(`Terraform deletes ${before.lifecycle.importId}, ${UNLESS_GONE}`) };
    if (action !== "update" || after?.lifecycle.importId === undefined) continue;
    const changes = (path: string) => attributes.some((each) => each.path === path);
    if (after.type === "aws_autoscaling_group" && attributes.some(({ effect }) => effect.rolls))
      yield {
        origin,
        ...undrained(
          "only keelson deploy drains its nodes, as Keelson did not set the group up and cannot tell whether anything else does",
          "the deploy drains each old node before it goes, so let it run until the roll has ended",
        ),
        isUncertain: true,
      };
    if (changes("configurationValues") && dig(to.spec.adopted?.addons, origin.name, "withheld"))
      yield { origin, ...uncertain("its live configuration is not in the spec, and is overwritten") };
  }
  const [had, has] = [from, to].map(({ spec }) => spec.adopted?.cluster.authenticationMode ?? "API");
  if (had !== "API" && has === "API")
    yield {
      origin: { kind: "cluster", name: to.name },
      ...uncertain("aws-auth is turned off for good, so all that only it admits is locked out"),
    };
}

/** A template with no edit left is launched as it was found, and `$Latest` is then the version that has the edit. */
function* keptByLatest(from: Cluster, to: Cluster, before: NodeGroup, after: NodeGroup): Generator<UntracedFinding> {
  const { record: old, was } = before.adoption ?? {};
  const { record } = after.adoption ?? {};
  if (!old || !was || !record) return;
  const had = launchOf(from, before, old).versions;
  for (const [id, version] of launchOf(to, after, record).versions) {
    if (version !== "$Latest" || !isExpression(had.get(id))) continue;
    const other = old.otherTemplates?.[id];
    const hadNewAmi = other?.newImage !== undefined || (other?.image === undefined && hasNewImage(before, was, old));
    const [field, what] = hadNewAmi ? ["image", "AMI"] : ["labels", "labels and taints"];
    const place = other ? `otherTemplates.${id}` : "template";
    yield planFinding("value-kept", {
      at: after.at(field),
      message: `node group ${after.name} launches its template's latest version, and so keeps the ${what} that it has now`,
      fix: `Set adopted.nodeGroups.${after.name}.${place}.version to the number of the version that has the old ${what}.`,
    });
  }
}

/** Terraform imports what `adopted` names, and fails if an earlier deploy has deleted it. */
export function* adoptionFindings({ from, to, resources }: Edit): Generator<UntracedFinding> {
  if (!from.spec.adopted) return;
  const returning = resources.filter(({ before, after }) => after?.lifecycle.importId && !before?.lifecycle.importId);
  const origins = new Map(returning.map(({ origin }) => [nameOf(origin), origin]));
  // An edit elsewhere in `adopted` may clear the obstacle that moved a group.
  const moved = kept(from.nodeGroups, to.nodeGroups)
    .filter(({ before, after }) => before.adoption?.record.name === after.adoption?.record.name)
    .filter(({ before, after }) => !isHeld(before) && isHeld(after))
    .map(({ after }) => nameOf(after));
  const isSame = sameData(from.spec.adopted, to.spec.adopted);
  for (const [name, origin] of [...origins].filter(([each]) => isSame || moved.includes(each)))
    yield planFinding("adopted-gone", {
      at: placeOf(origin),
      message: `\`adopted\` has ${name} as it was found, and an earlier edit deleted that`,
      // Only its entry lets a group have the family al2. With no instance types in `was`, it is never held again.
      fix: to.nodeGroups.some((group) => nameOf(group) === name && group.family === "al2")
        ? `Remove adopted.nodeGroups.${origin.name}.was.instanceTypes in the same edit, so that Keelson makes it.`
        : "Remove its entry from `adopted` in the same edit, so that Keelson makes it.",
    });
  for (const { before, after } of kept(from.nodeGroups, to.nodeGroups))
    if (isHeld(before) && isHeld(after) && !isRefreshed(before, after)) yield* keptByLatest(from, to, before, after);
  for (const { before, after } of kept(from.addons, to.addons)) {
    const isEmptied =
      Object.keys(before.spec.configuration).length > 0 && Object.keys(after.spec.configuration).length === 0;
    if (isEmptied && after.adopted && after.adopted.configuration === undefined)
      yield planFinding("value-kept", {
        at: after.at("configuration"),
        message: `add-on ${after.name} keeps its configuration, as Terraform ignores its removal`,
        fix: `Set adopted.addons.${after.name}.configuration to "{}".`,
      });
  }
}
