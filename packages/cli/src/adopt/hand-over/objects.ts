import { isHeld, liveName, shellWord } from "@keelson/core/internal";
import { type HandOver, type HandOverStep, step } from "./step.ts";

/** An uninstall reads the release's own manifest, and not the live object. */
const OUT_OF_HELM = "Take them out of a Helm release with an upgrade: `helm uninstall` deletes them in spite of this.";

const API_VERSIONS: Readonly<Record<string, string>> = {
  nodepool: "karpenter.sh/v1",
  ec2nodeclass: "karpenter.k8s.aws/v1",
};

/** With no manager at all, the next apply would make one up for every field. So one stays, with only an annotation. */
function disowning(kind: string, objects: readonly { readonly name: string }[]): string[] {
  const names = objects.filter(({ name }) => name.startsWith(`${kind}/`)).map(({ name }) => shellWord(name));
  const manager = {
    ...{ manager: "keelson-adopt", operation: "Update", apiVersion: API_VERSIONS[kind], fieldsType: "FieldsV1" },
    fieldsV1: { "f:metadata": { "f:annotations": { "f:helm.sh/resource-policy": {} } } },
  };
  const patch = shellWord(JSON.stringify({ metadata: { managedFields: [manager] } }));
  return names.length > 0 ? [`kubectl patch ${names.join(" ")} --type=merge --patch ${patch}`] : [];
}

/** The steps that hand over what is in the cluster. */
export function inCluster({ adopted: { cluster, ledger } }: HandOver): HandOverStep[] {
  const held = cluster.nodePools.filter(isHeld);
  const { nodePools = [], nodeClasses = [] } = ledger.inventory.inCluster ?? {};
  const objects = [
    ...nodePools
      .filter(({ name }) => held.some((pool) => liveName(pool) === name))
      .map((each) => ({ ...each, name: `nodepool/${each.name}` })),
    ...nodeClasses
      .filter(({ name }) => Object.hasOwn(cluster.spec.adopted?.nodeClasses ?? {}, name))
      .map((each) => ({ ...each, name: `ec2nodeclass/${each.name}` })),
  ];
  const owners =
    [...new Set(objects.flatMap(({ appliedBy }) => appliedBy ?? []))].join(" and ") || "whatever applied them";
  const release = step(
    "release-objects",
    `Keep Helm, Argo CD and Flux from deleting Karpenter's objects, and then take them out of ${owners}. Deleting one would drain its nodes. ${OUT_OF_HELM}`,
    `kubectl annotate --overwrite ${objects.map(({ name }) => shellWord(name)).join(" ")} helm.sh/resource-policy=keep argocd.argoproj.io/sync-options=Prune=false,Delete=false kustomize.toolkit.fluxcd.io/prune=disabled`,
  );
  const disown = step(
    "disown-fields",
    "Once nothing else applies them, have Kubernetes forget who set their fields. Otherwise a label or a taint that you remove from the spec would stay.",
    ...Object.keys(API_VERSIONS).flatMap((kind) => disowning(kind, objects)),
  );
  const sync = step(
    "sync",
    "Apply the cluster's objects, or set gitops.repoUrl and let Argo CD sync them. No node is replaced.",
    "keelson render | kubectl apply --server-side --force-conflicts --field-manager argocd-controller -f -",
  );
  return [
    ...(objects.length > 0 ? [release, disown] : []),
    ledger.base ? step("sync", "Sync the spec as you do today. No node is replaced.") : sync,
  ];
}
