import { SYNC_OPTIONS } from "../../desired/kubernetes/object.ts";
import type { ObjectDiff } from "../kubernetes/diff-objects.ts";
import { listOf } from "../wording.ts";
import { line } from "./commands.ts";
import type { ObjectName, TaskStep } from "./task.ts";

const hasOption = ({ before }: ObjectDiff, option: string): boolean =>
  before?.metadata.annotations?.[SYNC_OPTIONS]?.includes(option) ?? false;

export const isPruned = (diff: ObjectDiff): boolean => diff.action === "delete" && !hasOption(diff, "Prune=false");

export const needsApproval = (diff: ObjectDiff): boolean => isPruned(diff) && hasOption(diff, "Prune=confirm");

/** A namespace goes first: its pods' PodDisruptionBudgets could keep a pool's nodes for ever. */
const namespacesFirst = (a: ObjectDiff, b: ObjectDiff) =>
  Number(b.kind === "Namespace") - Number(a.kind === "Namespace");

export function nameOfDeleted({ kind, name, namespace, before }: ObjectDiff): ObjectName {
  return { apiVersion: before?.apiVersion ?? "v1", kind, name, ...(namespace && { namespace }) };
}

function deletion({ kind, name, namespace, before, isOwn }: ObjectDiff): string {
  // Several groups may have a kind of this name.
  const group = isOwn || kind === "Pool" ? before?.apiVersion.split("/").slice(0, -1) : undefined;
  const scope = namespace ? ["--namespace", namespace] : [];
  return line(
    "kubectl",
    "delete",
    [kind, ...(group ?? [])].join("."),
    name,
    ...scope,
    "--ignore-not-found",
    "--wait=false",
  );
}

/** For objects that no Application will prune. */
export function deletionSteps(gone: readonly ObjectDiff[]): TaskStep[] {
  const namespaces = new Set(gone.flatMap(({ kind, name }) => (kind === "Namespace" ? name : [])));
  const each = gone.filter(({ namespace }) => !namespaces.has(namespace ?? "")).reverse();
  const command = each.sort(namespacesFirst).map(deletion).join(" && ");
  const task = { do: "delete", objects: each.map(nameOfDeleted) } as const;
  return command
    ? [{ action: "uninstall", summary: "Delete the objects that are no longer rendered.", command, task }]
    : [];
}

/** An EC2NodeClass goes only once the last of its instances has ended. */
const SLOW_TO_GO = new Set(["Namespace", "NodePool", "EC2NodeClass", "NodeClass"]);

/** Neither a sync nor a deletion waits for these, and their controllers and roles must outlast them. */
export function waitingSteps(diffs: readonly ObjectDiff[]): TaskStep[] {
  const slow = diffs.filter((diff) => isPruned(diff) && SLOW_TO_GO.has(diff.kind));
  if (slow.length === 0) return [];
  const kinds = new Set(slow.map(({ kind }) => kind));
  const what = [...(kinds.has("Namespace") ? ["the namespaces"] : []), ...(kinds.has("NodePool") ? ["the nodes"] : [])];
  const names = slow.map(({ kind, name }) => `${kind}/${name}`);
  const command = line("kubectl", "wait", "--for=delete", ...names, "--timeout=24h");
  const task = { do: "awaitDeletion", objects: slow.map(nameOfDeleted) } as const;
  return [
    { action: "wait", summary: `Wait until ${listOf(what) || "the old node classes"} have gone.`, command, task },
  ];
}
