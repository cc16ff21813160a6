import { gained, kept } from "../../data/pairs.ts";
import { imageNamesVersion } from "../../desired/kubernetes/karpenter-node-class.ts";
import type { Origin } from "../../desired/origin.ts";
import { minorOf } from "../../kubernetes/version.ts";
import { chartServiceAccount } from "../../model/chart-values.ts";
import { controllerFactsOf } from "../../model/controller.ts";
import { discoveredGroups } from "../../model/karpenter-groups.ts";
import { podSubnetsInUse, usesPodSubnets } from "../../model/pod-network.ts";
import { allNodePools, launcherOf, madeByTerraform } from "../../model/pools/questions.ts";
import { madeGroups } from "../../model/security-group.ts";
import { autoModeBeforeSync } from "../auto-mode.ts";
import type { Edit } from "../comparison.ts";
import { selectorChanges } from "../kubernetes/ami-selectors.ts";
import { roleMoves } from "../pool-roles.ts";
import { successionsOf } from "../successions.ts";
import { keyOf } from "../things.ts";
import { linked } from "./linked.ts";
import { type Need, need } from "./need.ts";

const has = ({ pools }: Edit["to"], pool: Origin): boolean => pools.some((each) => keyOf(each) === keyOf(pool));

/** Karpenter would launch nodes without a group that it cannot find yet, or before the CNI has its new settings. */
function* forKarpenterNodes({ from, to }: Edit): Generator<Need> {
  const pools = allNodePools(to).filter(({ external }) => !external);
  for (const name of gained(discoveredGroups(from), discoveredGroups(to)))
    if (pools.some(({ spec }) => spec.securityGroups.includes(name)))
      yield need({ kind: "securityGroup", name }, "the tag on", "Karpenter finds it by that tag");
  for (const name of gained(madeGroups(from), madeGroups(to)))
    if (pools.some(({ spec }) => spec.securityGroups.includes(name)))
      yield need({ kind: "securityGroup", name }, "the creation of", "Karpenter's nodes join it");
  const [before = [], after = []] = [from, to].map(podSubnetsInUse);
  if (pools.length > 0 && (usesPodSubnets(from) !== usesPodSubnets(to) || gained(before, after).length > 0))
    yield need({ kind: "addon", name: "vpc-cni" }, "the new subnets of", "Karpenter's new nodes must start with them");
}

export function* needsDeployFirst(edit: Edit): Generator<Need> {
  const { from, to, objects } = edit;
  for (const origin of linked(edit, "create")) {
    if (launcherOf(origin) === "fargate") yield need(origin, "the new AWS profile for", "admission sends pods to it");
    if (origin.kind === "controller")
      yield need(origin, "the new role for", "its pods or nodes cannot start without it");
  }
  for (const pool of roleMoves(edit).arriving)
    yield need(pool, "the new role for", "its nodes cannot start without it");
  for (const { old, heir } of successionsOf(edit))
    if (!madeByTerraform(old) && madeByTerraform(heir))
      yield need(heir, "the creation of", `the pods of ${old.name} need somewhere to go`);
  yield* autoModeBeforeSync(edit);
  yield* forKarpenterNodes(edit);
  const home = to.systemPool;
  if (home && !has(from, home)) yield need(home, "the creation of", "the system pods move to it");
  for (const { before, after } of kept(from.charts, to.charts))
    if (after.pool && madeByTerraform(after.pool) && before.pool?.name !== after.pool.name && !has(from, after.pool))
      yield need(after.pool, "the creation of", `chart ${after.name} moves to it`);
  for (const chart of to.charts) {
    const name = chartServiceAccount(to, chart)?.name;
    if (name !== undefined && !from.serviceAccounts.some((account) => account.name === name))
      yield need(
        { kind: "serviceAccount", name },
        "the new role for",
        `the pods of ${chart.name} get it only as they start`,
      );
  }
  // cluster-autoscaler's minor version is the cluster's, and EKS serves MutatingAdmissionPolicy from 1.36.
  const tied = objects.some(
    ({ kind, action, origin }) =>
      controllerFactsOf(origin)?.followsKubernetesMinor || (kind === "MutatingAdmissionPolicy" && action === "create"),
  );
  // A kubelet may not be newer than the control plane.
  const launchesNewNodes =
    to.nodePools.some(imageNamesVersion) ||
    kept(from.nodePools, to.nodePools).some(({ before, after }) => selectorChanges(edit, before, after));
  if ((tied || launchesNewNodes) && minorOf(to.version) > minorOf(from.version))
    yield {
      at: to.at("version"),
      what: `the upgrade to ${to.version}`,
      why: "the new objects need the new control plane",
    };
}
