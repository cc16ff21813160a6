import { kept } from "../../data/pairs.ts";
import type { Part } from "../../desired/kubernetes/index.ts";
import { argoName } from "../../model/gitops.ts";
import { partOf, soleSlice } from "../../model/slices.ts";
import { helmAction, movesArgoCd } from "../argo-cd.ts";
import type { Edit } from "../comparison.ts";
import type { ObjectDiff } from "../kubernetes/diff-objects.ts";
import { listOf } from "../wording.ts";
import { chartsThat, controllersThat } from "./applications.ts";
import { chartRemovalSteps, chartSyncSteps } from "./charts.ts";
import { type Commands, line } from "./commands.ts";
import { deletionSteps, isPruned, waitingSteps } from "./removal.ts";
import { withReplicasAwaited } from "./replicas.ts";
import { sliceSteps } from "./slice-steps.ts";
import { type Work, workOf } from "./slice-work.ts";
import { type TaskStep, withoutTask } from "./task.ts";

export function helmStep(commands: Commands, verb: "Install" | "Update"): TaskStep {
  return { action: "helm", summary: `${verb} Argo CD.`, command: commands.helm(), task: { do: "installArgoCd" } };
}

export function applyStep(part: Part, summary: string, commands: Commands): TaskStep {
  return { action: "sync", summary, command: commands.apply(part), task: { do: "apply", part } };
}

/** Only Argo CD installs controllers, and `render --part apps` refuses a spec with no repository. */
export function repositoryNeededFor(controllers: readonly string[]): TaskStep[] {
  const summary = `Set gitops.repoUrl, and plan again: Argo CD installs ${listOf(controllers)} from it.`;
  return controllers.length > 0 ? [{ action: "edit", summary }] : [];
}

/** The root Application cannot fetch its own new address, and a new one has nothing to apply it. */
function rootMoves({ from, to, objects }: Edit): boolean {
  const root = argoName(to, soleSlice("root", to.gitops.shards).name);
  return from.gitops.repoUrl === undefined || objects.some(({ kind, name }) => kind === "Application" && name === root);
}

function appsSteps(edit: Edit, work: Work, commands: Commands): TaskStep[] {
  const slices = work.slices.filter(({ slice }) => partOf(slice) === "apps");
  if (!rootMoves(edit)) return sliceSteps(slices, commands);
  // `kubectl apply` deletes nothing. With no repository before, there is nothing to delete.
  const isGone = (diff: ObjectDiff) => diff.part === "apps" && (isPruned(diff) || diff.moved);
  const gone = edit.from.gitops.repoUrl === undefined ? [] : edit.objects.filter(isGone);
  const apply = applyStep("apps", "Apply Argo CD's Applications and projects.", commands);
  // What is applied by hand has no mark of its Application, which would never prune it.
  return [apply, ...deletionSteps(gone), ...sliceSteps(slices, commands)];
}

/** With a new list of webhooks comes a new certificate. A new version or namespace restarts the pods anyway. */
function certificateSteps({ from, to }: Edit): TaskStep[] {
  return kept(from.controllers, to.controllers).flatMap(({ before, after }): TaskStep[] => {
    const { name, facts } = after;
    if (before.external || after.external || before.version !== after.version) return [];
    if (before.namespace !== after.namespace) return [];
    if (facts.certificateMark?.(before.spec.values) === facts.certificateMark?.(after.spec.values)) return [];
    const summary = `Restart ${name}. Its webhooks fail until its pods have the new certificate.`;
    const { namespace } = after;
    const selector = `app.kubernetes.io/instance=${name}`;
    const command = `kubectl rollout restart deployment --selector ${selector} --namespace ${namespace}`;
    return [
      { action: "restart", summary, command, task: { do: "restart", namespace, kinds: ["Deployment"], selector } },
    ];
  });
}

export function controllerSyncSteps(names: readonly string[], sync: Commands["sync"]): TaskStep[] {
  return names.map((name) => ({
    action: "sync",
    summary: `Sync ${name}.`,
    command: sync([name]),
    task: { do: "sync", applications: [name] },
  }));
}

function controllerSteps(edit: Edit, commands: Commands): TaskStep[] {
  // Until there was a repository, no Application existed.
  const all = edit.to.controllers.flatMap(({ name, external }) => (external ? [] : name));
  const names = edit.from.gitops.repoUrl === undefined ? all : controllersThat(edit, "stay");
  return [...controllerSyncSteps(names, commands.sync), ...certificateSteps(edit)];
}

function removalSteps(edit: Edit, commands: Commands): TaskStep[] {
  const names = edit.from.gitops.repoUrl === undefined ? [] : controllersThat(edit, "go");
  return names.map((name) => {
    const isHandedOver = edit.to.controllers.some((controller) => controller.name === name);
    const [summary, cascade] = isHandedOver
      ? [`Delete the Application of ${name}, and leave its objects to their new owner.`, "--cascade=false"]
      : [`Remove ${name}, which no sync does.`, "--cascade"];
    const task = { do: "deleteApplication", application: name, cascade: !isHandedOver } as const;
    return { action: "uninstall", summary, command: commands.argocd("delete", [name], cascade, "--yes"), task };
  });
}

/** A controller is removed last, so its Application must follow Argo CD before Argo CD can remove it. */
function carryingSteps(edit: Edit): TaskStep[] {
  const [from, to] = [edit.from.gitops.namespace, edit.to.gitops.namespace];
  const patch = JSON.stringify({ metadata: { namespace: to, resourceVersion: null, uid: null, managedFields: null } });
  return controllersThat(edit, "go").map((name) => {
    const application = ["application", argoName(edit.from, name), "--namespace", from];
    const copy = line(
      "kubectl",
      "patch",
      ...application,
      "--type=merge",
      "--patch",
      patch,
      "--dry-run=client",
      "--output=json",
    );
    const command = `${copy} | kubectl create -f - && ${line("kubectl", "delete", ...application)}`;
    return {
      action: "sync",
      summary: `Move the Application of ${name} to ${to}, where Argo CD can delete it.`,
      command,
    };
  });
}

function stepsWithoutArgoCd(edit: Edit, commands: Commands): TaskStep[] {
  const diffs = edit.objects.filter(({ part }) => part === "cluster");
  const apply = applyStep("cluster", "Apply the cluster's objects.", commands);
  return [
    ...repositoryNeededFor([...controllersThat(edit, "stay"), ...chartsThat(edit, "stay")]),
    ...(diffs.length > 0 ? [apply] : []),
    ...withReplicasAwaited(edit, deletionSteps(diffs.filter(isPruned))),
    ...waitingSteps(diffs),
  ];
}

/** Controllers come before the objects that they serve, and go after them. */
export function syncSteps(edit: Edit, commands: Commands): TaskStep[] {
  if (edit.to.gitops.repoUrl === undefined) return stepsWithoutArgoCd(edit, commands);
  const work = workOf(edit);
  const inCluster = work.slices.filter(({ slice }) => partOf(slice) === "cluster");
  const hadApplications = edit.from.gitops.repoUrl !== undefined;
  const charts = hadApplications ? chartsThat(edit, "stay") : edit.to.charts.map(({ name }) => name);
  const chartRemovals = hadApplications ? chartRemovalSteps(edit, commands) : [];
  // Once the Applications have moved, Argo CD no longer reads those that stayed behind.
  const isMoving = hadApplications && edit.from.gitops.namespace !== edit.to.gitops.namespace;
  // A chart needs its pool, its service account and its exemption first, and must leave a pool before its nodes can go.
  const cluster = withReplicasAwaited(edit, [
    ...(isMoving ? [] : chartRemovals),
    ...sliceSteps(inCluster, commands),
    ...chartSyncSteps(charts, commands.sync),
    ...deletionSteps(work.orphans.filter(({ part }) => part === "cluster")),
    ...waitingSteps(edit.objects),
  ]);
  const apps = [...appsSteps(edit, work, commands), ...controllerSteps(edit, commands)];
  const removals = removalSteps(edit, commands);
  // Helm's uninstall keeps Argo CD's CRDs, which still name the old release as their owner.
  const move: TaskStep = {
    action: "helm",
    summary: `Move Argo CD to ${edit.to.gitops.namespace}. Copy its repository credentials there too.`,
    command: `helm uninstall argocd --namespace ${edit.from.gitops.namespace} && ${commands.helm()} --take-ownership`,
  };
  const moves = movesArgoCd(edit);
  const helm = helmAction(edit);
  const first = helm && !moves ? [helmStep(commands, helm)] : [];
  const rest = moves ? [move, ...apps] : apps;
  // A root that was last synced by the first release would prune a controller's Application, so it waits if it can.
  const { shards, autoSync } = edit.to.gitops;
  const needsRoot = autoSync || shards !== undefined || inCluster.some(({ slice }) => slice.purpose === "team");
  const rootLast = removals.length > 0 && !needsRoot && charts.length === 0;
  if (!isMoving)
    return [...first, ...(rootLast ? [...cluster, ...removals, ...rest] : [...rest, ...cluster, ...removals])];
  // `keelson deploy` looks for Applications only where the new spec has them.
  const inOldPlace = [...chartRemovals, ...(rootLast ? [...cluster, ...removals] : [])].map(withoutTask);
  const inNewPlace = rootLast ? [] : [...cluster, ...carryingSteps(edit), ...removals];
  return [...first, ...inOldPlace, ...rest, ...inNewPlace];
}
