import { FARGATE_PROFILE_LABEL, type PatchOperation, place, subjectOf, TENANT_LABEL } from "@keelson/core/internal";
import type { AdmissionRequest } from "./admission-review.ts";
import type { ClusterView } from "./cluster-view.ts";
import { constraintsOf } from "./zones/constraints.ts";
import { RESERVATION_ANNOTATION } from "./zones/ledger.ts";

export type Review =
  | { readonly outcome: "unchanged" }
  /** `audited`: the patch that would have been made, were admission enforced. */
  | { readonly outcome: "placed" | "audited"; readonly patch: readonly PatchOperation[] }
  | { readonly outcome: "refused" | "failed"; readonly code: number; readonly message: string };

const changed = (outcome: "placed" | "audited", patch: readonly PatchOperation[]): Review =>
  patch.length > 0 ? { outcome, patch } : { outcome: "unchanged" };

/** The core's placement, and then the one thing that it cannot know: the zone that live pods leave for this one. */
export async function review(
  view: Pick<ClusterView, "config" | "namespace" | "spreader">,
  request: AdmissionRequest,
): Promise<Review> {
  const subject = subjectOf(request.object, request.oldObject);
  if (!subject) return { outcome: "unchanged" };
  const namespace = await view.namespace(request.namespace);
  const { config, spreader } = view;
  if (!config) throw new Error("it has no settings yet");
  // Without this label, a match condition keeps back a DaemonSet whose author has rights in the whole cluster.
  // With it, even empty, any author's comes here, and the guard is left to tell them apart.
  const author = { clusterWide: namespace.labels[TENANT_LABEL] !== undefined };
  if (!config.enforce) return changed("audited", place({ ...config, enforce: true }, namespace, subject, author).patch);

  const { target, patch, pod } = place(config, namespace, subject, author);
  const { labels = {}, annotations = {}, name = "(being created)" } = subject.pod.metadata ?? {};
  const spreadBefore = labels[FARGATE_PROFILE_LABEL]?.includes(".") && annotations[RESERVATION_ANNOTATION];
  const spreads = target.kind === "fargate" && target.profile.perZone && target.zones.length > 0;
  if (!spreads || !spreader || spreadBefore) return changed("placed", patch);

  const { profile, zones } = target;
  const dryRun = request.dryRun === true;
  const newcomer = {
    namespace: namespace.name,
    labels: pod.metadata?.labels ?? {},
    constraints: constraintsOf(subject.pod, namespace.name),
    pool: profile.name,
    poolZones: profile.zones,
    zones,
  };
  const choice = await spreader.choose({ id: request.uid, name, pod: newcomer, dryRun });
  if (choice.kind === "any") return changed("placed", patch);
  if (choice.kind === "wait") {
    const message = `Keelson could not settle a zone of Fargate profile ${profile.name} for this pod in time. Try again; a controller does so by itself.`;
    return { outcome: "refused", code: 429, message };
  }
  if (choice.kind === "none") {
    const message = `No zone of Fargate profile ${profile.name} can take this pod (${choice.reason}). A Fargate pod gets its zone when it is created, so it cannot wait for one: make the constraint a preference, or create the pod again when the other pods have changed.`;
    return { outcome: "refused", code: 403, message };
  }

  const pinned = place(config, namespace, subject, { chooseZone: () => choice.zone });
  if (dryRun) return changed("placed", pinned.patch);
  const value = { ...pinned.pod.metadata?.annotations, [RESERVATION_ANNOTATION]: request.uid };
  return changed("placed", [...pinned.patch, { op: "add", path: "/metadata/annotations", value }]);
}
