import { dig } from "../../data/maps.ts";
import type { Resource } from "../../desired/aws/resource.ts";
import { formatPath } from "../../findings.ts";
import type { Cluster } from "../../model/cluster.ts";
import { compareSides, sideOf } from "../../plan/comparison.ts";
import { placeOf } from "../../plan/spec-fields.ts";
import type { StateInstance } from "../record/read.ts";
import type { Journal, Parked } from "./journal.ts";
import { type Books, park, unpark } from "./parking.ts";
import { addressOf, isGroup, type PlannedChange } from "./terraform-json.ts";

// An edit may be taken back while its old groups are parked. An ordinary group whose heir has its address is then made
// anew. An adopted one cannot be made, so it changes places with its heir.

/** The specs of an unfinished deploy. */
interface Specs {
  readonly from?: Cluster;
  /** Those of the last apply that ended, and of a later one that did not. */
  readonly applied: readonly Cluster[];
  readonly to: Cluster;
}

/** For what a deploy parked before the spec was edited again: whether this spec leaves it as it was. */
export function keptFinder(from: Cluster | undefined, to: Cluster): (address: string) => boolean {
  const { before, after, resources } = compareSides(sideOf(from), sideOf(to));
  const lost = new Set(resources.flatMap(({ address, action }) => (action === "update" ? [] : address)));
  return (address) => before.resources.has(address) && after.resources.has(address) && !lost.has(address);
}

function heldGroups(cluster: Cluster): Resource[] {
  return [...sideOf(cluster).resources.values()].filter((each) => isGroup(each) && each.lifecycle.importId);
}

/** Either type of group has the id by which it is imported. */
const isImportOf = ({ lifecycle }: Resource, attributes: unknown) => dig(attributes, "id") === lifecycle.importId;

const isParkedAs = (held: Resource, { resource }: Parked) =>
  addressOf(resource) === held.address && isImportOf(held, resource.instances[0]?.attributes);

/** The places in `to` of the adopted groups that it holds, and that no deploy has given to Terraform to delete. */
export function survivingGroups(to: Cluster, { parked }: Journal, instances: readonly StateInstance[] = []): string[] {
  const survives = (held: Resource) =>
    parked.some((each) => isParkedAs(held, each)) ||
    instances.some(({ address, attributes }) => address === held.address && isImportOf(held, attributes));
  return heldGroups(to)
    .filter(survives)
    .map(({ origin }) => formatPath(placeOf(origin).path));
}

/**
 * The books with all that `to` keeps back in the state. Undefined if it keeps nothing that is parked.
 * @param changes Terraform's plan for `to`
 * @param pools by address, the node group that it belongs to
 */
export function restoreParked(
  books: Books,
  changes: readonly PlannedChange[],
  pools: ReadonlyMap<string, string>,
  { from, applied, to }: Specs,
): Books | undefined {
  const { parked } = books.journal;
  if (parked.length === 0) return undefined;
  const held = heldGroups(to);
  const returning = held.filter((group) => parked.some((each) => isParkedAs(group, each)));
  const stays = (planned: PlannedChange) =>
    isGroup(planned) && !returning.some(({ address }) => address === planned.address);
  const ofHeirs = changes.filter((each) => !stays(each));
  const cleared = park(books, ofHeirs, (address) => pools.get(address));

  const had = sideOf(from).resources;
  const [keptSinceStart, keptSinceApply] = [keptFinder(from, to), applied.map((each) => keptFinder(each, to))];
  const next = unpark(cleared, (address, each) => {
    if (held.some((group) => group.address === address && !isParkedAs(group, each))) return false;
    // What only an abandoned edit made, such as an heir's role, has a name that AWS would not give out again.
    return had.has(address) ? keptSinceStart(address) : keptSinceApply.some((keeps) => keeps(address));
  });
  return next.journal.parked.length < cleared.journal.parked.length ? next : undefined;
}
