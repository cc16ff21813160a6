import { type Cluster, type Finding, type ParseResult, parseCluster, plan } from "@keelson/core";
import {
  clusterSchema,
  type Fields,
  fixedMarks,
  heldSelfManaged,
  isHeld,
  marksObstacle,
  resolveCluster,
  valueAt,
} from "@keelson/core/internal";
import { writeSpec } from "../import/write-spec.ts";
import type { ClusterInventory } from "./inventory.ts";
import { type AttachedSpec, keepAttached, ontoAttached, sectionOf } from "./spec/attached.ts";
import { draftSpec } from "./spec/draft.ts";
import type { Ledger } from "./spec/ledger.ts";
import type { GivenSubnet } from "./spec/network.ts";
import { noteOtherSettings } from "./spec/other-settings.ts";
import { cannotAdopt, refuseUnfit } from "./spec/refusals.ts";
import { guardSensitive } from "./spec/sensitive.ts";
import { judgeUnclaimed } from "./spec/unclaimed.ts";

export interface AdoptOptions {
  readonly attached?: AttachedSpec;
  readonly subnets?: readonly GivenSubnet[];
  /** The spec may have what Terraform marks as sensitive, and the user data of EC2NodeClasses. */
  readonly allowSensitive?: boolean;
  /** Reads the spec's text. An attached spec needs one that finds its teams' files. */
  readonly parse?: (text: string) => ParseResult;
}

export interface Adopted {
  readonly text: string;
  readonly cluster: Cluster;
  /** The spec's warnings. */
  readonly findings: readonly Finding[];
  readonly ledger: Ledger;
}

const RECORD_HEADING =
  "# What was there before Keelson: its names, ids and settings. Edit the spec above, and leave this as it is.";

function textOf({ adopted, ...spec }: Fields): string {
  const text = writeSpec({ ...spec, adopted }, "A running cluster, as keelson adopt found it.");
  return text.replace(/^adopted:$/m, `${RECORD_HEADING}\n$&`);
}

/** An add-on or a controller that the spec would bring in by itself is there already, or is not wanted yet. */
function leaveAlone(spec: Fields, cluster: Cluster, base: Cluster | undefined): void {
  for (const section of ["addons", "controllers"] as const) {
    const isKnown = (name: string) =>
      Object.hasOwn(cluster.spec[section], name) || base?.[section].some((each) => each.name === name);
    const implied = cluster[section].filter(({ name }) => !isKnown(name)).map(({ name }) => [name, { external: true }]);
    if (implied.length > 0) spec[section] = { ...sectionOf(spec, section), ...Object.fromEntries(implied) };
  }
}

/** The spec with `internet: false`, or as it is with a note that says why. */
function withNoInternet(spec: Fields, { base, notes }: Ledger, parse: (text: string) => ParseResult): Fields {
  const lacking = "The cluster's subnets have no route to the internet, but the spec lacks `network.internet: false`";
  if (base) {
    if (base.network.internet)
      notes.add(`${lacking}, as yours does. Add it in an edit of its own, since it may change what Keelson has made.`);
    return spec;
  }
  const closed = { ...spec, network: { ...sectionOf(spec, "network"), internet: false } };
  const { cluster, findings } = parse(textOf(closed));
  if (cluster) return closed;
  const causes = findings
    .filter(({ severity }) => severity === "error")
    .map(({ path, message, code }) => `${path}: ${message} [${code}]`);
  notes.add(`${lacking}, since it would then have errors. Fix these, and add it: ${causes.join("; ")}.`);
  return spec;
}

/** The attached spec's network is kept, so it must not contradict the cluster. */
function refuseOtherFamily({ cluster }: ClusterInventory, { network }: Cluster, found: Fields): void {
  const family = sectionOf(found, "network").ipFamily ?? "ipv4";
  if (family !== network.ipFamily)
    throw cannotAdopt(
      cluster,
      `it is an ${family} cluster, and the spec's network.ipFamily is ${network.ipFamily}`,
      "Correct the spec, deploy it, and run this again.",
    );
}

function noteWhatFollows({ notes }: Ledger, cluster: Cluster, base: Cluster | undefined): void {
  const scaled = cluster.nodeGroups.filter((group) => isHeld(group) && group.spec.autoscale).map(({ name }) => name);
  if (scaled.length > 0)
    notes.add(
      `No deploy sets the present size of ${scaled.join(", ")}, since an autoscaler may. If none does, remove autoscale and check size.desired.`,
    );
  const selfManaged = heldSelfManaged(cluster).map(({ name }) => name);
  if (selfManaged.length > 0)
    notes.add(
      `Nothing tells the kubelet's version in ${selfManaged.join(", ")}, so the spec has the cluster's. Check it with \`keelson status\`.`,
    );
  for (const { name, adoption } of cluster.pools) {
    const uncarried = adoption?.record.uncarried ?? [];
    if (uncarried.length > 0)
      notes.add(
        `Pool ${name} keeps its ${uncarried.join(", ")}, which the spec does not have. Add what you need before you move it to an ordinary pool.`,
      );
  }
  for (const { name, adoption } of heldSelfManaged(cluster)) {
    const obstacle = adoption && marksObstacle(name, adoption.record, cluster.spec.adopted);
    if (obstacle)
      notes.add(
        `An edit to the ${fixedMarks(name, adoption.record, cluster.spec.adopted).join(" or ")} of pool ${name} moves it to an ordinary pool, as ${obstacle.why}. To edit it in place after the hand-over, ${obstacle.way}.`,
      );
  }
  for (const { impact, reason } of base ? plan(base, cluster).changes : [])
    if (impact !== "none") notes.add(`Beside the hand-over, the first deploy and sync ${reason}.`);
}

/** The spec of a running cluster, and what becomes of each of its resources. It reads and writes nothing. */
export function adoptCluster(
  inventory: ClusterInventory,
  options: AdoptOptions = {},
  unfit = new Map<string, string>(),
): Adopted {
  const { attached, subnets = [], allowSensitive = false, parse = parseCluster } = options;
  const base = attached?.cluster;
  refuseUnfit(inventory.cluster);
  const { spec: found, ledger, hasNoInternet } = draftSpec(inventory, { base, subnets, unfit, allowSensitive });
  guardSensitive(ledger, found, allowSensitive);
  if (base) refuseOtherFamily(inventory, base, found);
  const spec = attached ? ontoAttached(attached, found) : found;

  // The first reading tells what the spec implies, even if what it implies has errors.
  const fitting = clusterSchema.safeParse(spec).data;
  const implied = fitting && resolveCluster(fitting);
  if (implied) leaveAlone(spec, implied, base);
  if (implied && base) keepAttached(spec, base, implied);
  const text = textOf(hasNoInternet ? withNoInternet(spec, ledger, parse) : spec);
  const { cluster, findings } = parse(text);

  const errors = findings.filter(({ severity }) => severity === "error");
  for (const { path, message } of errors) {
    const [section, name = ""] = path.split(/[.[]/);
    const nodePool = valueAt(spec, ["adopted", "nodePools", name, "name"]);
    if (section === "nodePools" && typeof nodePool === "string")
      return adoptCluster(inventory, options, new Map(unfit).set(nodePool, message));
  }
  if (!cluster) {
    const causes = errors.map(({ path, message, code }) => `\n  ${path}: ${message} [${code}]`).join("");
    throw cannotAdopt(
      inventory.cluster,
      `it has settings that a spec cannot hold:${causes}`,
      "Change these where the cluster is managed, and run this again.",
    );
  }
  judgeUnclaimed(ledger);
  noteOtherSettings(ledger);
  noteWhatFollows(ledger, cluster, base);
  return { text, cluster, findings, ledger };
}
