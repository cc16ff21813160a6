import { dig, type Fields } from "../../data/maps.ts";

// Terraform's own JSON, with the fields that a deploy reads. Whatever else a state holds is carried over untouched.

export interface StoredInstance {
  readonly index_key?: string | number;
  readonly deposed?: string;
  readonly attributes: Fields;
  /** Every resource that it needs, directly or not. */
  readonly dependencies?: readonly string[];
}

export interface StoredResource {
  readonly module?: string;
  readonly mode: string;
  readonly type: string;
  readonly name: string;
  readonly provider: string;
  readonly instances: readonly StoredInstance[];
}

/** What `terraform state pull` prints. */
export interface StoredState {
  readonly version: 4;
  readonly terraform_version: string;
  readonly serial: number;
  readonly lineage: string;
  readonly outputs: Fields;
  readonly resources: readonly StoredResource[];
}

/** One of the `resource_changes` of `terraform show -json`. */
export interface PlannedChange {
  readonly address: string;
  readonly previous_address?: string;
  readonly mode: string;
  readonly type: string;
  readonly index?: string | number;
  readonly deposed?: string;
  readonly action_reason?: string;
  readonly change: {
    readonly actions: readonly string[];
    readonly before: Fields | null;
    readonly after: Fields | null;
    readonly importing?: object;
  };
}

export function addressOf({ module, mode, type, name }: StoredResource): string {
  return `${module ? `${module}.` : ""}${mode === "data" ? "data." : ""}${type}.${name}`;
}

/** The address in the state, without the key of a `for_each`. */
export function storedAddress({ address, previous_address }: PlannedChange): string {
  return (previous_address ?? address).replace(/\[.*\]$/s, "");
}

export const isLoss = ({ change }: PlannedChange): boolean => change.actions.includes("delete");

export const isUpdate = ({ change }: PlannedChange): boolean => change.actions.includes("update");

export function doesSomething({ mode, change, previous_address }: PlannedChange): boolean {
  const acts = change.actions.join() !== "no-op" || change.importing !== undefined || previous_address !== undefined;
  return mode === "managed" && acts;
}

export const MANAGED_GROUP = "aws_eks_node_group";
export const SCALING_GROUP = "aws_autoscaling_group";

export const isGroup = ({ type }: { readonly type: string }): boolean =>
  type === MANAGED_GROUP || type === SCALING_GROUP;

export interface GroupSize {
  readonly min: number;
  readonly max: number;
  readonly desired: number;
}

/** From the attributes of a group of either type. */
export function sizeIn(attributes: unknown): GroupSize {
  const managed = dig(attributes, "scaling_config", 0);
  const read = (key: string) => Number(dig(managed ?? attributes, key));
  return { min: read("min_size"), max: read("max_size"), desired: read(managed ? "desired_size" : "desired_capacity") };
}

/** A managed group that failed early has none. */
export function scalingGroupIn(type: string, attributes: unknown): string | undefined {
  const path = type === MANAGED_GROUP ? ["resources", 0, "autoscaling_groups", 0, "name"] : ["name"];
  const name = dig(attributes, ...path);
  return typeof name === "string" && name !== "" ? name : undefined;
}

/**
 * The Auto Scaling group behind the group at this address.
 * @param changes of a plan that is yet to be applied, and that may import the group
 */
export function scalingGroupAt(
  state: StoredState | undefined,
  address: string,
  changes: readonly PlannedChange[] = [],
): string | undefined {
  const imported = changes.find((each) => each.address === address && each.change.importing);
  if (imported) return scalingGroupIn(imported.type, imported.change.before);
  const resource = state?.resources.find((each) => addressOf(each) === address);
  const instance = resource?.instances.find(({ deposed }) => deposed === undefined);
  return resource && scalingGroupIn(resource.type, instance?.attributes);
}
