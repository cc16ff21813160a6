import { kept } from "../../data/pairs.ts";
import { hasErrors, type UntracedFinding } from "../../findings.ts";
import { minorOf } from "../../kubernetes/version.ts";
import type { Addon } from "../../model/addon.ts";
import { ownAmiSelector } from "../../model/node-pool.ts";
import { launcherOf } from "../../model/pools/questions.ts";
import { isRolling } from "../aws/predict.ts";
import type { Edit } from "../comparison.ts";
import { planFinding } from "../kinds.ts";
import { keptSelectorFindings } from "../kubernetes/ami-selectors.ts";
import type { Change } from "../result.ts";
import { isRollback, ROLLBACK_DAYS, rollbackFindings } from "../rollback.ts";
import { listOf } from "../wording.ts";

/** How many minor versions a kubelet may trail the API server. */
const SKEW = 3;

/** Each version that the control plane must pass through, the last included. */
export function versionsOnTheWay({ from, to }: Edit): string[] {
  const length = to.controlPlane.existing ? 0 : Math.max(0, minorOf(to.version) - minorOf(from.version));
  return Array.from({ length }, (_, index) => `1.${minorOf(from.version) + index + 1}`);
}

function* controlPlane(edit: Edit): Generator<UntracedFinding> {
  const { from, to } = edit;
  const at = to.at("version");
  const versions = versionsOnTheWay(edit);
  if (versions.length > 1)
    yield planFinding("skipped-minor-version", {
      at,
      message: `EKS moves one minor version at a time, so it cannot go from ${from.version} to ${to.version}`,
      fix: `Go to ${versions[0]} first. Deploy and sync ${listOf(versions, 10)} in turn.`,
    });
  if (!to.controlPlane.existing && minorOf(to.version) < minorOf(from.version) - 1)
    yield planFinding("version-downgrade", {
      at,
      message: `EKS goes back by one minor version at most, so it cannot go from ${from.version} to ${to.version}`,
      fix: `Keep ${from.version}, or move to a new cluster. For ${ROLLBACK_DAYS} days after an upgrade, it can go back to 1.${minorOf(from.version) - 1}.`,
    });
}

/** Nodes roll after the control plane, so it is the running ones that count. */
function* skew(edit: Edit): Generator<UntracedFinding> {
  const { from, to } = edit;
  if (versionsOnTheWay(edit).length === 0) return;
  for (const { name, version, managed } of from.nodeGroups) {
    const at = to.at("nodeGroups", name, "version");
    const fix = `Take it to ${from.version} in a deploy of its own first.`;
    if (minorOf(from.version) + 1 - minorOf(version) > SKEW) {
      const message = `node group ${name} runs ${version}, and a kubelet may be at most ${SKEW} minor versions behind`;
      yield planFinding("kubelet-skew", { at, message, fix });
    } else if (managed && version !== from.version) {
      const message = `node group ${name} runs ${version}, and AWS asks that managed groups be level before an upgrade`;
      yield planFinding("nodes-behind", { at, message, fix });
    }
  }
}

function* groups(edit: Edit, changes: readonly Change[]): Generator<UntracedFinding> {
  const { from, to } = edit;
  const updated = new Set(
    changes
      .filter((change) => launcherOf(change) === "autoScaling" && change.action === "update")
      .map(({ name }) => name),
  );
  for (const { before, after } of kept(from.nodeGroups, to.nodeGroups)) {
    if (after.external || before.version === after.version) continue;
    const isBack = minorOf(after.version) < minorOf(before.version);
    const followsCluster =
      minorOf(to.version) < minorOf(from.version) && (after.version === to.version || !isRollback(edit));
    if (isBack && after.bootstrap === "eks" && updated.has(after.name) && !followsCluster)
      yield planFinding("version-downgrade", {
        at: after.at("version"),
        message: `EKS cannot take node group ${after.name} back from ${before.version} to ${after.version}`,
        fix: `Add a group on ${after.version} under another name, drain this one, and remove it.`,
      });
    if (after.spec.image.id && after.spec.image.id === before.spec.image.id)
      yield planFinding("pinned-on-upgrade", {
        at: after.at("image", "id"),
        message: `node group ${after.name} keeps its AMI, so its kubelet stays at ${before.version}`,
        fix: `Name an AMI for ${after.version}, or set the group's version to ${before.version}.`,
      });
    else if (after.release && after.release === before.release)
      yield planFinding("pinned-on-upgrade", {
        at: after.at("image", "version"),
        message: `node group ${after.name} keeps release ${after.release}, which may not exist for ${after.version}`,
        // The provider names a release to EKS only when it changes, and Bottlerocket's is the same on every version.
        fix: "Pin a newer release in the same edit. A managed Bottlerocket group otherwise gets the newest, and the next deploy asks for the pin again: a second roll, unless EKS refuses to go back.",
      });
  }
}

/**
 * The provider names a group's version to EKS only when it changes. Of a request that names none, some editions of
 * EKS's API reference say that the group keeps its version, and others that it takes the cluster's.
 * The same goes for its release, whose default is the newest.
 */
function* heldGroups({ from, to, resources }: Edit): Generator<UntracedFinding> {
  const rolled = new Set(
    resources
      .filter(isRolling)
      .flatMap(({ after, origin }) => (after?.type === "aws_eks_node_group" ? origin.name : [])),
  );
  for (const { before, after } of kept(from.nodeGroups, to.nodeGroups)) {
    if (!rolled.has(after.name) || after.bootstrap !== "eks" || after.version !== before.version) continue;
    if (after.version !== to.version)
      yield planFinding("roll-may-upgrade", {
        at: after.at("version"),
        message: `node group ${after.name} is held at ${after.version}, but EKS may take it to ${to.version} when it rolls, and never back`,
        fix: "Raise its version in the same edit, or make this edit on a new group.",
      });
    else if (after.release && after.release === before.release)
      yield planFinding("roll-may-upgrade", {
        at: after.at("image", "version"),
        message: `node group ${after.name} is pinned to release ${after.release}, but EKS may give it the newest when it rolls`,
        fix: "Pin the newest release in the same edit, or make this edit on a new group.",
      });
  }
}

/** EKS's API reference allows a new group no version but the cluster's. An adopted group is often behind, as on AL2. */
function* madeBehind({ to, resources }: Edit): Generator<UntracedFinding> {
  const made = resources.filter(({ action, after }) => action !== "update" && after?.type === "aws_eks_node_group");
  for (const { name, version, bootstrap, adoption, at } of to.nodeGroups) {
    const isMade = adoption !== undefined && made.some(({ origin }) => origin.name === name);
    if (!isMade || bootstrap !== "eks" || version === to.version) continue;
    yield planFinding("nodes-behind", {
      at: at("version"),
      message: `node group ${name} is made anew on ${version}, which EKS may refuse in a cluster of ${to.version}`,
      fix: "Raise its version in the same edit, or name its AMI in image.id, which EKS takes for any version.",
    });
  }
}

function* pins(edit: Edit): Generator<UntracedFinding> {
  const { from, to } = edit;
  if (from.version === to.version) return;
  for (const { before, after } of kept(from.nodePools, to.nodePools)) {
    if (ownAmiSelector(after)) {
      yield* keptSelectorFindings(edit, before, after);
      continue;
    }
    const key = (["id", "version"] as const).find(
      (key) => after.spec.image[key] && after.spec.image[key] === before.spec.image[key],
    );
    if (after.external || !key || after.spec.image[key] === "latest") continue;
    const risk = key === "id" ? `so its kubelet stays at ${from.version}` : `which may not exist for ${to.version}`;
    yield planFinding("pinned-on-upgrade", {
      at: after.at("image", key),
      message: `Karpenter pool ${after.name} keeps the image ${after.spec.image[key]}, ${risk}`,
      fix: `Pin one that was built for ${to.version}.`,
    });
  }
  for (const { before, after } of kept(from.addons, to.addons))
    if (!after.external && after.pin && after.pin === before.pin)
      yield planFinding("pinned-on-upgrade", {
        at: after.at("version"),
        message: `add-on ${after.name} stays at ${after.pin}, which EKS may not offer for ${to.version}`,
        fix: `Check with: aws eks describe-addon-versions --addon-name ${after.name} --kubernetes-version ${to.version}`,
      });
}

const CNI_RULE = "the VPC CNI is upgraded one minor version at a time";

function cniOf({ from, to }: Edit): { before: Addon; after: Addon } | undefined {
  const pairs = kept(from.addons, to.addons);
  return pairs.find(({ before, after }) => after.name === "vpc-cni" && !before.external && !after.external);
}

function* cniJump(edit: Edit): Generator<UntracedFinding> {
  const cni = cniOf(edit);
  const had = cni?.before.pin;
  const has = cni?.after.pin;
  if (had && has && minorOf(has) - minorOf(had) > 1)
    yield planFinding("addon-version-jump", {
      at: edit.to.at("addons", "vpc-cni", "version"),
      message: `${CNI_RULE}, but this goes from ${had} to ${has}`,
      fix: `Deploy a v1.${minorOf(had) + 1} release first.`,
    });
}

/** An unpinned add-on stays at the default of its last upgrade, however far EKS's default has moved since. */
function* unpinnedCni(edit: Edit): Generator<UntracedFinding> {
  const { from, to } = edit;
  const cni = cniOf(edit);
  if (!cni || cni.after.pin) return;
  const isEdited = cni.before.spec.version !== cni.after.spec.version;
  if (!isEdited && from.version === to.version) return;
  const target = cni.after.spec.version ?? "default";
  const look = `aws eks describe-addon --cluster-name ${to.name} --addon-name vpc-cni`;
  yield planFinding("addon-version-jump", {
    at: isEdited ? cni.after.at() : to.at("version"),
    message: `${CNI_RULE}, but with no pin it goes straight to EKS's ${target} for ${to.version}`,
    fix: `Compare \`${look}\` with that ${target}. If there is a minor between them, pin addons.vpc-cni.version to each in turn.`,
  });
}

export function upgradeFindings(edit: Edit, changes: readonly Change[]): UntracedFinding[] {
  const found = [controlPlane, rollbackFindings, skew, groups, heldGroups, madeBehind, pins, cniJump].flatMap(
    (check) => [...check(edit, changes)],
  );
  // An upgrade that is refused takes the CNI nowhere.
  return hasErrors(found) ? found : [...found, ...unpinnedCni(edit)];
}
