import { dig } from "../../data/maps.ts";
import { holderFinder } from "../../desired/kubernetes/argo-cd/holders.ts";
import type { Manifest } from "../../desired/kubernetes/object.ts";
import { ownObjects } from "../../desired/kubernetes/own-objects.ts";
import { KUBERNETES_NAMESPACES } from "../../kubernetes/namespaces.ts";
import type { Cluster } from "../../model/cluster.ts";
import { isBuiltIn } from "../../workloads/api/manifest.ts";
import { ownObjectFindings } from "../api-server.ts";
import { renderedObjects } from "../rendered.ts";
import { type Rule, warning } from "../rule.ts";

/** Their CRDs come with Argo CD, EKS, an add-on or a controller, all of which are there before the cluster's objects. */
const EARLY_GROUP = /(^|\.)(argoproj\.io|k8s\.aws|amazonaws\.com|karpenter\.sh)\//;

function namespacesOf(cluster: Cluster): Set<string | undefined> {
  const rendered = renderedObjects(cluster, "cluster").filter(({ object }) => object.kind === "Namespace");
  return new Set([
    ...["default", ...KUBERNETES_NAMESPACES, cluster.gitops.namespace],
    ...[...cluster.addons, ...cluster.controllers].map(({ namespace }) => namespace),
    ...rendered.map(({ object }) => object.metadata.name),
  ]);
}

/** Those that a shard makes, which the steps sync after the cluster's objects. */
function laterNamespaces(cluster: Cluster): Set<string | undefined> {
  if (cluster.gitops.autoSync || cluster.gitops.shards === undefined) return new Set();
  const holderOf = holderFinder(cluster, "cluster");
  const rendered = renderedObjects(cluster, "cluster").filter(({ object }) => object.kind === "Namespace");
  return new Set(
    rendered.filter((each) => holderOf(each).purpose !== "cluster").map(({ object }) => object.metadata.name),
  );
}

function mayAwaitChart({ charts, gitops }: Cluster, object: Manifest, all: readonly Manifest[]): boolean {
  if (charts.length === 0 || gitops.autoSync || isBuiltIn(object) || EARLY_GROUP.test(object.apiVersion)) return false;
  const [group] = object.apiVersion.split("/");
  return !all.some((each) => each.kind === "CustomResourceDefinition" && dig(each, "spec", "group") === group);
}

export const objectMayNotSync: Rule = warning(
  "object-may-not-sync",
  "One of `objects` needs a namespace or a CRD that may not be there when it is first synced, or has a kind or a field that the cluster may lack.",
  function* (cluster) {
    const all = ownObjects(cluster).map(({ object }): Manifest => object);
    if (all.length === 0) return;
    const namespaces = namespacesOf(cluster);
    const later = laterNamespaces(cluster);
    for (const [index, object] of all.entries()) {
      const { namespace } = object.metadata;
      if (namespace !== undefined && !namespaces.has(namespace) && !cluster.controlPlane.existing)
        yield {
          at: cluster.at("objects", index, "metadata", "namespace"),
          message: `nothing makes the namespace ${namespace} before the cluster's objects are synced, and without it that sync fails`,
          fix: "List the Namespace in `objects` too. If it is there already, silence this.",
        };
      if (later.has(namespace))
        yield {
          at: cluster.at("objects", index, "metadata", "namespace"),
          message: `a shard makes the namespace ${namespace} after the cluster's objects are synced, so while it is new that sync fails`,
          fix: "Sync the shard, then the cluster's objects again. With gitops.autoSync, Argo CD retries by itself.",
        };
      for (const { path, finding } of ownObjectFindings(cluster, object))
        if (finding.severity === "warning")
          yield { at: cluster.at("objects", index, ...path), message: finding.message, fix: finding.fix };
      if (mayAwaitChart(cluster, object, all))
        yield {
          at: cluster.at("objects", index, "kind"),
          message: `charts are synced after the cluster's objects, so if one brings the CRD of ${object.kind}, the first sync fails`,
          fix: "Sync the chart, then the cluster's objects again. With gitops.autoSync, Argo CD retries by itself.",
        };
    }
  },
);
