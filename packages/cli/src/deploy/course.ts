import type { Cluster } from "@keelson/core";
import {
  type Baselines,
  type Books,
  baselinesOf,
  CLUSTER_CONFIG_MAP,
  type Deployed,
  type DeployStep,
  deploySteps,
  goesTo,
  type Judgement,
  journalFor,
  judgeDeploy,
  nameBoundGroups,
  type Observed,
  openBooks,
  type PlannedChange,
  restoreParked,
  rollbackOf,
  type StoredState,
  SYSTEM_NAMESPACE,
  unsaidLosses,
} from "@keelson/core/internal";
import { ClusterError } from "@keelson/kubernetes-client";
import { CommandError } from "../command.ts";
import { memberReader } from "../live/group-members.ts";
import { readConditions } from "../live/read-conditions.ts";
import { readLive } from "../live/read-live.ts";
import { readLiveWorkloads } from "../live/read-workloads.ts";
import { againstGit } from "../plan/sides.ts";
import { historyOf } from "../state/history.ts";
import { deployedFrom } from "../state/read-deployed.ts";
import { ArgoCd } from "./argo-cd.ts";
import { anotherDeploy } from "./lease.ts";
import { checkReach, endpointOf } from "./reach.ts";
import { isAlive } from "./runner.ts";
import type { DeploySession } from "./session.ts";

/** What a run is to do. Only a blocked plan has no `books`. */
export interface Course {
  readonly judgement: Judgement;
  /** How many workloads the plan was judged by, if the cluster was asked. */
  readonly workloads?: number;
  /** Whether it goes on with an earlier run's deploy. */
  readonly isResumed: boolean;
  /** Terraform's plan for the whole edit. */
  readonly changes: readonly PlannedChange[];
  /** To be written before the first step. */
  readonly books?: Books;
  /** Those that are not done. */
  readonly steps: readonly DeployStep[];
}

/** Terraform's lock covers all of a new cluster's deploy but the moments after its journal is written. */
const BETWEEN_COMMANDS_MS = 30_000;

const deployedIn = (state: StoredState, { cluster, file }: DeploySession): Deployed =>
  deployedFrom({ source: "the spec's backend", text: JSON.stringify(state) }, cluster, file);

export function refuseUnsaid(
  changes: readonly PlannedChange[],
  judgement: Judgement,
  retired: readonly string[],
): void {
  const unsaid = unsaidLosses(changes, judgement, retired);
  if (unsaid.length === 0) return;
  const fix = "Read it with cdktf diff. If it is meant, apply it with cdktf deploy.";
  throw new CommandError(
    ["Terraform would do more than the plan says:", ...unsaid.map((each) => `  ${each}`), fix].join("\n"),
    1,
  );
}

/** A cluster that is not finished may have no API yet, or none that lets the deployer in. */
async function lock(session: DeploySession): Promise<void> {
  const { books, cluster, aws, runner, options, io } = session;
  const { finished } = deployedIn(await books.open(), session);
  if (finished || options.base !== undefined || books.journal?.from !== undefined)
    return void (await session.connect());
  checkReach(options, io);
  if ((await endpointOf(aws, cluster))?.server)
    await session.connect().catch((error) => (error instanceof ClusterError ? undefined : Promise.reject(error)));
  const { runner: other, written = 0 } = books.journal ?? {};
  const isRunning = other && isAlive(other, runner);
  if (!other || isRunning === false) return;
  if (isRunning) throw anotherDeploy(other.who);
  const ends = Math.min(written, Date.now()) + BETWEEN_COMMANDS_MS;
  await session.progress.until(async () => Date.now() < ends && `${other.who} was deploying a moment ago`);
  await books.open();
  if (books.journal?.written !== written) throw anotherDeploy(other.who);
}

async function isInstalled(session: DeploySession, specs: readonly (Cluster | undefined)[]): Promise<boolean> {
  if (!session.isConnected()) return false;
  const { api } = await session.connect();
  const marker = `/api/v1/namespaces/${SYSTEM_NAMESPACE}/configmaps/${CLUSTER_CONFIG_MAP}`;
  for (const spec of specs.filter((each) => each !== undefined)) {
    const found =
      spec.gitops.repoUrl === undefined ? await api.get(marker) : await ArgoCd.hasRoot(await session.argoApi(), spec);
    if (found) return true;
  }
  return false;
}

/** With no record, only the user knows what an earlier Keelson deployed. */
async function baselinesFor(session: DeploySession, deployed: Deployed): Promise<Baselines> {
  const { cluster, file, options, books } = session;
  const baselines = baselinesOf(deployed, books.journal, cluster, () => historyOf(file));
  if (baselines.from || books.journal) return baselines;
  if (options.base !== undefined) {
    const from = againstGit(file, options.base).from?.cluster;
    if (!from) throw new CommandError(`${options.base} has no valid ${file}`);
    return { ...baselines, from };
  }
  const hasResources = deployed.instances.some(({ address }) => address.startsWith("aws_"));
  if (!hasResources || (deployed.started && !(await isInstalled(session, [cluster])))) return baselines;
  throw new CommandError(
    "Terraform's state has no record of which spec is deployed. Name its git revision with --base, this once.",
    1,
  );
}

async function observe(
  session: DeploySession,
  deployed: Deployed,
  from: Cluster | undefined,
): Promise<Observed | undefined> {
  const {
    cluster,
    file,
    aws,
    io,
    books: { journal },
  } = session;
  if (!from || !session.isConnected()) return undefined;
  const { api } = await session.connect();
  if (!journal) {
    const finished = deployed.finished ?? { cluster: from, unknown: [] };
    return { facts: await readLive(cluster, file, { ...deployed, finished }, { aws, api }, io) };
  }
  const conditions = await readConditions(cluster, { aws, api }, io, []);
  const inventory = await readLiveWorkloads(
    api,
    from,
    memberReader(from, () => aws),
  );
  const facts = { deployed, unread: [], conditions, inventory };
  return { facts, between: goesTo(journal, cluster) ? "resumed" : "redirected" };
}

/** After an edit was taken back, what is parked may be wanted again. Says whether any was. */
async function restore(
  { books, cluster, progress }: DeploySession,
  state: StoredState,
  changes: readonly PlannedChange[],
  { pools }: Judgement,
  from: Cluster | undefined,
  { finished, started }: Deployed,
): Promise<boolean> {
  const { journal } = books;
  const applied = [finished, started].flatMap((record) => record?.cluster ?? []);
  const next = journal && restoreParked({ state, journal }, changes, pools, { from, applied, to: cluster });
  if (!next) return false;
  await books.write(next.state, next.journal);
  progress.say("The spec keeps what an earlier deploy was to remove, so that is back in Terraform's state.");
  return true;
}

async function refuseLostState({ aws, cluster }: DeploySession, changes: readonly PlannedChange[]): Promise<void> {
  const makesCluster = changes.some(
    ({ type, change }) => type === "aws_eks_cluster" && change.actions.join() === "create",
  );
  if (!makesCluster || !(await endpointOf(aws, cluster))) return;
  const fix =
    "Deploy where its state is, or set terraform.backend to that. For a cluster that Keelson did not make, see keelson adopt.";
  throw new CommandError(`EKS has a cluster ${cluster.name} already, and this Terraform state does not. ${fix}`, 1);
}

/** Takes the lock, plans with Keelson and with Terraform, and holds the one against the other. */
export async function chartCourse(session: DeploySession): Promise<Course> {
  await session.terraform.init();
  await lock(session);
  return courseFromHere(session);
}

async function courseFromHere(session: DeploySession): Promise<Course> {
  const { cluster, file, options, terraform, books } = session;
  // It comes first, as it waits for the state's lock. Where both refuse, Keelson's plan says why better.
  const planned = await terraform.plan().catch((error: Error) => error);
  const state = await books.open();
  const deployed = deployedIn(state, session);
  const baselines = await baselinesFor(session, deployed);
  const { from } = baselines;
  const observed = await observe(session, deployed, from);
  const judgement = judgeDeploy(baselines, cluster, observed, { allowDestroy: options.allowDestroy, spec: file });
  const workloads = observed?.facts.inventory?.workloads.length;
  const course = { judgement, workloads, isResumed: books.journal !== undefined };
  const { plan, fromReached } = judgement;
  const needsPerson = plan.steps.some(({ task }) => !task) && !rollbackOf(judgement);
  if (plan.blocked || fromReached?.blocked || needsPerson) return { ...course, changes: [], steps: [] };
  if (planned instanceof Error) throw planned;
  const { changes } = planned;
  if (await restore(session, state, changes, judgement, from, deployed)) return courseFromHere(session);

  // The next run must know of a version that EKS or a person has changed.
  const live = judgement.comparison.from;
  const journal = journalFor(books.journal, deployed, live?.version === from?.version ? from : live, cluster);
  await refuseLostState(session, changes);
  refuseUnsaid(changes, judgement, journal.retired);
  const [bound] = nameBoundGroups(changes, judgement);
  if (bound)
    throw new CommandError(
      `the new ${bound} would need the old one's name in AWS. Give the group another name in the spec.`,
      1,
    );
  const found = { hasPods: session.isConnected(), isInstalled: await isInstalled(session, [from, cluster]) };
  const opened = openBooks(state, journal, changes, judgement, found);
  const situation = {
    changes,
    journal: opened.journal,
    syncsAll: options.syncAll,
    skipsDrain: options.skipDrain,
  };
  const steps = deploySteps(judgement, situation).filter(
    ({ key }) => key === undefined || !opened.journal.done.includes(key),
  );
  return { ...course, changes, books: opened, steps };
}
