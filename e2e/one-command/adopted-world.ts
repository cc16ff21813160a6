import type { V1Node } from "@kubernetes/client-node";
import { type Adoption, HOME } from "../adopt/old-cluster.ts";
import { lineOf } from "../manual/pages.ts";
import { type Availability, startWorkloads, type Workload } from "./availability.ts";
import { createRunningCluster } from "./running-cluster.ts";
import { ARN, type World } from "./world.ts";

/** The label that each group's nodes have, before and after it is moved. */
const LABELS = { web: { tier: "web" }, batch: { work: "batch" } };

export type Group = keyof typeof LABELS;

const workloadsOf = (group: Group): Workload[] => [
  { name: group, replicas: 3, budget: { maxUnavailable: 1 }, least: 2 },
  { name: `${group}-alone`, replicas: 1, least: 1 },
];

export interface Adopted {
  readonly adoption: Adoption;
  readonly workloads: Record<Group, Availability>;
}

/** Makes a running cluster with workloads on each group, and has `keelson adopt` write its spec. Nothing is handed over. */
export async function adoptRunningCluster(world: World): Promise<Adopted> {
  const { aws, lab } = world;
  await createRunningCluster(aws.in(HOME), lab.admin);
  await world.groups.settle();
  const start = async (group: Group) => lab.own(await startWorkloads(lab, LABELS[group], workloadsOf(group)));
  const [web, batch] = await Promise.all([start("web"), start("batch")]);

  const documented = lineOf("moving-in", "keelson adopt --cluster");
  const printed = await world.shell(`${documented} --cluster demo --context ${ARN} --out . -o json`);
  world.edit({ terraform: { backend: { local: { path: world.state } } } });
  return { adoption: JSON.parse(printed), workloads: { web, batch } };
}

export async function nodesIn(world: World, group: Group): Promise<V1Node[]> {
  await world.groups.settle();
  const labelSelector = Object.entries(LABELS[group]).flat().join("=");
  return world.lab.admin.list<V1Node>("Node", { labelSelector });
}
