import { dig } from "../../data/maps.ts";
import { STATE_MARKER } from "../../desired/aws/state-marker.ts";
import type { Cluster } from "../../model/cluster.ts";
import { clusterArn } from "../../model/gitops.ts";
import type { TaskStep } from "../../plan/steps/task.ts";
import { listOf } from "../../plan/wording.ts";
import { UnreadableRecord } from "../record/restore.ts";
import { inAscii } from "../record/write.ts";
import { addressOf, type StoredResource, type StoredState } from "./terraform-json.ts";

// The journal lies in the state, in an attribute of the marker that every stack ignores. So any machine finds it, a
// plain deploy leaves it alone, and one write of the state changes both it and the resources that it speaks of.

const FORMAT = "keelson-journal-1 ";
const MARKER = `terraform_data.${STATE_MARKER}`;

/** A resource that was taken out of the state, so that no apply deletes it before its nodes are empty. */
export interface Parked {
  /** With one instance. */
  readonly resource: StoredResource;
  /** If it is a group of nodes, and not something that one needs. */
  readonly group?: {
    readonly pool: string;
    readonly scalingGroup?: string;
    readonly size: number;
    /** An earlier run of the deploy had it roll, which may not have ended. */
    readonly wasRolling?: boolean;
  };
}

/** A group that stays, and some of whose nodes a deploy may have cordoned. */
export interface Touched {
  readonly scalingGroup: string;
  /** The instances that the deploy has protected from scale-in. */
  readonly protectedInstances: readonly string[];
}

/** The process that runs a deploy. */
export interface Runner {
  /** Such as `ana@laptop`. */
  readonly who: string;
  /** Equal for two processes that can see each other. */
  readonly machine: string;
  readonly pid: number;
}

/** What the next run needs to know of a deploy that has not ended. */
export interface Journal {
  /** The records of the spec that it began from, which a new cluster lacks, and of the one that it goes to. */
  readonly from?: string;
  readonly to: string;
  /** The records of specs that it was going to before the spec was edited again. */
  readonly abandoned: readonly string[];
  /** The steps of its first run's plan. A later run sees no drift, and so might not find the need for them all. */
  readonly planned?: readonly TaskStep[];
  /** Whether it installs the in-cluster side, which looks installed before all of it is. */
  readonly installs?: boolean;
  /** The keys of the steps that are done. */
  readonly done: readonly string[];
  readonly parked: readonly Parked[];
  /** The addresses at which parked resources were put back, for Terraform to delete. */
  readonly retired: readonly string[];
  readonly touched: readonly Touched[];
  /** The addresses of the self-managed groups that roll. */
  readonly rolling: readonly string[];
  readonly runner?: Runner;
  /** When it was last written, in milliseconds. */
  readonly written?: number;
}

export function journalIn(state: StoredState | undefined): Journal | undefined {
  const marker = state?.resources?.find((resource) => addressOf(resource) === MARKER);
  const text = dig(marker?.instances[0]?.attributes, "triggers_replace", "value");
  if (typeof text !== "string") return undefined;
  if (text.startsWith(FORMAT)) return JSON.parse(text.slice(FORMAT.length));
  throw new UnreadableRecord("a newer Keelson left a deploy unfinished. Finish it with that one.");
}

const asText = (value: string) => ({ value, type: "string" });

/** The marker as a first apply would make it. */
function newMarker(cluster: Cluster, id: string): StoredResource {
  const owner = asText(clusterArn(cluster));
  const instance = { schema_version: 0, attributes: { id, input: owner, output: owner } };
  const provider = 'provider["terraform.io/builtin/terraform"]';
  return { mode: "managed", type: "terraform_data", name: STATE_MARKER, provider, instances: [instance] };
}

/** @param lineage a new UUID */
export function emptyState(lineage: string): StoredState {
  return { version: 4, terraform_version: "1.4.0", serial: 0, lineage, outputs: {}, resources: [] };
}

/** The next state, with this journal or with none. */
export function withJournal(state: StoredState, cluster: Cluster, journal: Journal | undefined): StoredState {
  const marker = state.resources.find((each) => addressOf(each) === MARKER) ?? newMarker(cluster, state.lineage);
  const value = journal ? asText(FORMAT + inAscii(JSON.stringify(journal))) : null;
  const instances = marker.instances.map((each) => ({
    ...each,
    attributes: { ...each.attributes, triggers_replace: value },
  }));
  const others = state.resources.filter((each) => each !== marker);
  return { ...state, serial: state.serial + 1, resources: [...others, { ...marker, instances }] };
}

export function parkedPools({ parked }: Pick<Journal, "parked">): string[] {
  return [...new Set(parked.flatMap(({ group }) => group?.pool ?? []))];
}

/** The key of the step that watches rolls. */
export const WATCH_ROLLS = "rolls";

/** The addresses of the self-managed groups whose rolls have not been watched to their end. */
export function openRolls({ rolling, done }: Journal): readonly string[] {
  return done.includes(WATCH_ROLLS) ? [] : rolling;
}

/** What a deploy that has not ended leaves in the cluster, as sentences. */
export function leftByDeploy(journal: Journal): string[] {
  const old = listOf(parkedPools(journal));
  return [
    old && `The old nodes of ${old} still run, and may be cordoned. Only keelson deploy removes them.`,
    journal.retired.length > 0 && "Old nodes that are empty may still run. Any deploy removes them.",
    openRolls(journal).length > 0 && "A self-managed group may still be rolling, and only keelson deploy watches it.",
    journal.touched.length > 0 && "Nodes that a smaller group is to lose may be cordoned.",
  ].filter((sentence) => typeof sentence === "string" && sentence !== "") as string[];
}

/** For other commands to tell of. It is undefined unless a `keelson deploy` runs, or was stopped. */
export function unfinishedDeploy(state: unknown): string | undefined {
  const journal = journalIn(state as StoredState | undefined);
  return journal && ["A keelson deploy has not finished. Run it again to go on.", ...leftByDeploy(journal)].join(" ");
}
