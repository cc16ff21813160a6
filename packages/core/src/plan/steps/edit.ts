import { kept } from "../../data/pairs.ts";
import type { ResourceType } from "../../desired/aws/resource-types.ts";
import { minorOf } from "../../kubernetes/version.ts";
import { isRolling, rollsAdoptedGroup } from "../aws/predict.ts";
import { type Edit, movesState } from "../comparison.ts";
import { formerTenant } from "../kubernetes/consequences.ts";
import type { Need } from "../needs/need.ts";
import { getsOtherCredentials } from "../notes/service-accounts.ts";
import type { Ordering } from "../order.ts";
import { isRollback } from "../rollback.ts";
import { listOf } from "../wording.ts";
import { type Commands, line } from "./commands.ts";
import { oldRoleSteps, roleSwapSteps } from "./pool-roles.ts";
import { rollbackSteps } from "./rollback.ts";
import { syncSteps } from "./sync.ts";
import type { TaskStep } from "./task.ts";
import { tenantPoolSteps } from "./tenant-pools.ts";

/** What the reader should know of the groups that the deploy rolls. */
function rollSentences({ resources }: Edit): string[] {
  const rolls = (type: ResourceType) => resources.filter(isRolling).some(({ after }) => after?.type === type);
  return [
    ...(rolls("aws_eks_node_group")
      ? ["A PodDisruptionBudget that allows no eviction stalls a managed group's roll, and cannot be seen offline."]
      : []),
    ...(rolls("aws_autoscaling_group") ? ["Self-managed groups go on rolling after it has ended."] : []),
  ];
}

const isUpgrade = ({ from, to }: Edit) => minorOf(to.version) > minorOf(from.version);

function deployStep(edit: Edit, commands: Commands): TaskStep {
  const lead =
    isUpgrade(edit) && !edit.to.controlPlane.existing
      ? "Deploy. The control plane is upgraded first, then the node groups and add-ons."
      : "Deploy the AWS side.";
  const needsDrain = edit.resources.some(rollsAdoptedGroup);
  const why = needsDrain ? ["Only keelson deploy drains an adopted one's nodes, and it does the other steps too."] : [];
  const summary = [lead, ...rollSentences(edit), ...why].join(" ");
  const command = needsDrain ? commands.keelson("deploy") : commands.cdktf("deploy");
  return { action: "deploy", summary, command, task: { do: "terraform" } };
}

/** No kubelet may be newer than its API server, and Keelson does not upgrade one that it did not make. */
function attachedUpgrade(edit: Edit): TaskStep[] {
  const { name, version, controlPlane } = edit.to;
  const summary = `Upgrade the control plane of ${name} to ${version} where it is managed, and wait until it is active.`;
  return isUpgrade(edit) && controlPlane.existing
    ? [{ action: "edit", summary, task: { do: "checkControlPlane" } }]
    : [];
}

/** Pods that neither Terraform nor Argo CD restarts. */
function* afterwards({ from, to, objects }: Edit, commands: Commands): Generator<TaskStep> {
  const restart = (namespace: string, why: string): TaskStep => ({
    action: "restart",
    summary: `Restart the workloads in ${namespace}, ${why}.`,
    command: `kubectl rollout restart deployment,statefulset,daemonset --namespace ${namespace}`,
    task: { do: "restart", namespace, kinds: ["Deployment", "StatefulSet", "DaemonSet"] },
  });
  for (const diff of objects)
    if (formerTenant(diff)) yield restart(diff.name, "so that they leave their old tenant's nodes");
  for (const { before, after } of kept(from.serviceAccounts, to.serviceAccounts))
    if (getsOtherCredentials(before, after))
      yield restart(after.identity.namespace, `so that ${after.identity.serviceAccount} gets its new credentials`);
  if (from.version === to.version) return;
  for (const { after } of kept(from.fargateProfiles, to.fargateProfiles))
    yield {
      action: "drain",
      summary: `Recycle the pods of Fargate profile ${after.name}, which get ${to.version} only when they start.`,
      command: commands.keelson("drain", after.name),
      task: { do: "recycle", pool: after.name },
    };
}

const edit = (summary: string): TaskStep => ({ action: "edit", summary });
const whats = (needs: readonly Need[]) => listOf(needs.map(({ what }) => what));

/** For a part of the edit, whose exact commands come from its own plan. */
function partSteps(order: readonly ("deploy" | "sync")[], commands: Commands): TaskStep[] {
  return [
    {
      action: "plan",
      summary: `Plan that edit, and follow its steps: ${order.join(", then ")}.`,
      command: commands.keelson("plan"),
    },
  ];
}

function splitSteps({ deployFirst, syncFirst }: Ordering, commands: Commands): TaskStep[] {
  const early = syncFirst.filter((need) => need.early);
  const late = syncFirst.filter((need) => !need.early);
  return [
    ...(early.length > 0
      ? [edit(`In an edit of its own, do no more than ${whats(early)}.`), ...partSteps(["sync"], commands)]
      : []),
    edit(
      late.length > 0
        ? `Make the edit with ${whats(deployFirst)}, but without ${whats(late)}.`
        : `Then make the rest, with ${whats(deployFirst)}.`,
    ),
    ...partSteps(["deploy", "sync"], commands),
    ...(late.length > 0
      ? [edit(`Then make the rest, with ${whats(late)}.`), ...partSteps(["sync", "deploy"], commands)]
      : []),
  ];
}

export function upgradeSteps(versions: readonly string[], commands: Commands): TaskStep[] {
  return versions.flatMap((version) => [
    edit(`Set version to "${version}".`),
    ...partSteps(["deploy", "sync"], commands),
  ]);
}

export function editSteps(comparison: Edit, ordering: Ordering, commands: Commands): TaskStep[] {
  const steps = stepsInOrder(comparison, ordering, commands);
  if (steps.length === 0) return [];
  // What must be synced before the deploy may be a controller that the new control plane needs.
  const at = ordering.order === "sync-then-deploy" ? steps.findIndex(({ action }) => action === "deploy") : 0;
  const first = steps[0]?.action === "edit" ? [] : tenantPoolSteps(comparison);
  return [...first, ...steps.toSpliced(at, 0, ...attachedUpgrade(comparison))];
}

/** Terraform refuses `-migrate-state` with a `cloud` block. It asks before it copies a state in, and never copies one out. */
function migrateStep({ from, to }: Edit, commands: Commands): TaskStep {
  const step = (summary: string, command?: string): TaskStep => ({
    action: "migrate",
    summary,
    ...(command && { command }),
  });
  if (from.spec.terraform.cloud)
    return step(
      "Save the state with `terraform state pull` before this edit, and after it, `terraform state push` it to its new place.",
    );
  if (!to.spec.terraform.cloud)
    return step("Move the state to the new backend.", commands.cdktf("diff", "--migrate-state"));
  const init = line("terraform", `-chdir=cdktf.out/stacks/${to.name}`, "init");
  return step("Move the state to the workspace: answer yes.", `${commands.keelson("synth")} && ${init}`);
}

function stepsInOrder(comparison: Edit, ordering: Ordering, commands: Commands): TaskStep[] {
  const { order, deployFirst, syncFirst } = ordering;
  const swaps = roleSwapSteps(comparison, commands);
  if (swaps.length > 0) return [...swaps, edit("Then make the rest of the edit, if there is more, and plan again.")];
  if (order === "split") return splitSteps(ordering, commands);
  const deploy = [
    ...(movesState(comparison) ? [migrateStep(comparison, commands)] : []),
    deployStep(comparison, commands),
  ];
  const sync = syncSteps(comparison, commands);
  if (isRollback(comparison)) {
    const [early, late] = order === "sync-then-deploy" ? [[...sync, ...oldRoleSteps(comparison)], []] : [[], sync];
    const back = rollbackSteps(comparison, late, commands);
    return [...deploy.slice(0, -1), ...early, ...back, ...afterwards(comparison, commands)];
  }
  const halves = {
    none: [],
    deploy,
    sync,
    "deploy-then-sync": [...deploy, ...sync],
    "sync-then-deploy": [...sync, ...oldRoleSteps(comparison), ...deploy],
  }[order];
  const [first, ...rest] = halves;
  const [need] = order === "sync-then-deploy" ? syncFirst : deployFirst;
  if (!first || !need) return [...halves, ...afterwards(comparison, commands)];
  const half = order === "sync-then-deploy" ? "The sync" : "The deploy";
  const races =
    order === "deploy-then-sync" && comparison.from.gitops.autoSync
      ? " Argo CD syncs on merge, so deploy before you merge."
      : "";
  const summary = `${first.summary} ${half} goes first because of ${need.what}: ${need.why}.${races}`;
  return [{ ...first, summary }, ...rest, ...afterwards(comparison, commands)];
}
