import { dig } from "../../data/maps.ts";
import { gained } from "../../data/pairs.ts";
import type { Journal, Parked } from "./journal.ts";
import {
  addressOf,
  isGroup,
  isLoss,
  isUpdate,
  type PlannedChange,
  SCALING_GROUP,
  type StoredInstance,
  type StoredResource,
  type StoredState,
  scalingGroupIn,
  sizeIn,
  storedAddress,
} from "./terraform-json.ts";

// Terraform deletes a group the moment that its successor exists. So the old group leaves the state for the journal,
// and Terraform makes the new one at the same address. Once the old one is empty it goes back under another address,
// which no stack has, and Terraform deletes it.

/** A state, and the journal that goes with it. */
export interface Books {
  readonly state: StoredState;
  readonly journal: Journal;
}

/** These hang on one group, and a new group needs its own. */
const FITTINGS = ["aws_autoscaling_group_tag", "aws_autoscaling_lifecycle_hook"];

/** Auto Scaling would terminate its nodes there with no drain. */
function leavesSubnets(planned: PlannedChange): boolean {
  const [had, has] = [planned.change.before, planned.change.after].map((side) => dig(side, "vpc_zone_identifier"));
  if (planned.type !== SCALING_GROUP || !isUpdate(planned) || !Array.isArray(had)) return false;
  // A subnet that is yet to be made leaves the whole set unknown.
  return !Array.isArray(has) || gained(has, had).length > 0;
}

/** The groups whose nodes Terraform's plan would end with no drain. */
export function doomedGroups(changes: readonly PlannedChange[], retired: readonly string[]): PlannedChange[] {
  const groups = changes.filter((each) => isGroup(each) && !retired.includes(each.address));
  return groups.filter((each) => isLoss(each) || leavesSubnets(each));
}

function isOf(planned: PlannedChange, resource: StoredResource, instance: StoredInstance): boolean {
  const isSame = planned.index === instance.index_key && planned.deposed === instance.deposed;
  return isSame && storedAddress(planned) === addressOf(resource);
}

const entriesOf = ({ resources }: StoredState) =>
  resources.flatMap((resource) => resource.instances.map((instance) => ({ resource, instance })));

/**
 * Takes the doomed groups out of the state, with what hangs on them and with all that they need and that the plan deletes.
 * @param poolAt the node group that an address belongs to
 */
export function park(
  { state, journal }: Books,
  changes: readonly PlannedChange[],
  poolAt: (address: string) => string | undefined,
): Books {
  const entries = entriesOf(state);
  const leaving = new Map<StoredInstance, Parked>();
  const take = ({ resource, instance }: (typeof entries)[number], group?: Parked["group"]) =>
    leaving.set(instance, { resource: { ...resource, instances: [{ ...instance, deposed: undefined }] }, group });
  const losses = changes.filter((each) => isLoss(each) && !isGroup(each) && each.type !== "terraform_data");
  const lost = entries.filter(({ resource, instance }) => losses.some((each) => isOf(each, resource, instance)));

  for (const planned of doomedGroups(changes, journal.retired)) {
    const entry = entries.find(({ resource, instance }) => isOf(planned, resource, instance));
    if (!entry) continue;
    const address = addressOf(entry.resource);
    const pool = poolAt(address) ?? entry.resource.name;
    const scalingGroup = scalingGroupIn(planned.type, planned.change.before);
    const size = sizeIn(planned.change.before).desired;
    take(entry, { pool, scalingGroup, size, ...(journal.rolling.includes(address) && { wasRolling: true }) });
    for (const other of lost) {
      const at = addressOf(other.resource);
      if (entry.instance.dependencies?.includes(at) || poolAt(at) === pool) take(other);
    }
    for (const other of entries.filter(({ resource }) => FITTINGS.includes(resource.type)))
      if (scalingGroup && other.instance.attributes.autoscaling_group_name === scalingGroup) take(other);
  }
  const resources = state.resources
    .map((resource) => ({ ...resource, instances: resource.instances.filter((each) => !leaving.has(each)) }))
    .filter(({ instances }) => instances.length > 0);
  return { state: { ...state, resources }, journal: { ...journal, parked: [...journal.parked, ...leaving.values()] } };
}

/** An attachment's id may be made up anew each time. */
function identityOf(type: string, { attributes }: StoredInstance): string {
  const { id, role, policy_arn: policy } = attributes;
  return JSON.stringify([type, policy === undefined || role === undefined ? id : [role, policy]]);
}

const identitiesOf = (resources: readonly StoredResource[]) =>
  new Set(resources.flatMap(({ type, instances }) => instances.map((each) => identityOf(type, each))));

const isAmong = (identities: ReadonlySet<string>, { type, instances }: StoredResource) =>
  instances.some((each) => identities.has(identityOf(type, each)));

/** Puts back what a later spec keeps after all, unless something else has taken its address. */
export function unpark({ state, journal }: Books, isKept: (address: string, parked: Parked) => boolean): Books {
  const taken = new Set(state.resources.map(addressOf));
  // A plain apply of that spec imports again what was adopted.
  const isBack = (resource: StoredResource) =>
    isAmong(identitiesOf(state.resources.filter((each) => addressOf(each) === addressOf(resource))), resource);
  const back: Parked[] = [];
  for (const each of journal.parked) {
    const address = addressOf(each.resource);
    if ((taken.has(address) && !isBack(each.resource)) || !isKept(address, each)) continue;
    taken.add(address);
    back.push(each);
  }
  const reopened = back.flatMap(({ group }) =>
    group?.scalingGroup ? { scalingGroup: group.scalingGroup, protectedInstances: [] } : [],
  );
  const rolling = back.flatMap(({ resource, group }) => (group?.wasRolling ? addressOf(resource) : []));
  const absent = back.map(({ resource }) => resource).filter((resource) => !isBack(resource));
  return {
    state: { ...state, resources: [...state.resources, ...absent] },
    journal: {
      ...journal,
      parked: journal.parked.filter((each) => !back.includes(each)),
      touched: [...journal.touched, ...reopened],
      rolling: [...new Set([...journal.rolling, ...rolling])],
    },
  };
}

/** Gives all that is parked back to Terraform to delete, but for what an apply has taken on again meanwhile. */
export function retire({ state, journal }: Books): Books {
  const inUse = identitiesOf(state.resources);
  const going = journal.parked
    .map(({ resource }) => resource)
    .filter((resource) => !isAmong(inUse, resource))
    .map((resource, index) => ({ resource, name: `${resource.name}_retired_${journal.retired.length + index}` }));
  const newAddresses = (address: string) =>
    going.flatMap(({ resource, name }) => (addressOf(resource) === address ? addressOf({ ...resource, name }) : []));
  // Terraform deletes a resource before those that it depends on.
  const resources = going.map(({ resource, name }) => ({
    ...resource,
    name,
    instances: resource.instances.map((instance) => ({
      ...instance,
      index_key: undefined,
      dependencies: instance.dependencies?.flatMap((each) => [each, ...newAddresses(each)]),
    })),
  }));
  return {
    state: { ...state, resources: [...state.resources, ...resources] },
    journal: { ...journal, parked: [], retired: [...journal.retired, ...resources.map(addressOf)] },
  };
}
