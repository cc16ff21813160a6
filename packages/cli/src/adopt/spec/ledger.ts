import type { Cluster } from "@keelson/core";
import { type Fields, groupBy, type HeldType } from "@keelson/core/internal";
import { toLabel } from "../../import/draft.ts";
import { type Attributes, type ClusterInventory, homeOf, Item } from "../inventory.ts";
import { Mentions } from "./mentions.ts";

export type ResourceFate = "taken over" | "left with its owner" | "not understood";

export interface ResourceVerdict {
  readonly fate: ResourceFate;
  readonly note: string;
  /** It is not Keelson's, and the cluster would break without it. */
  readonly isNeeded?: boolean;
}

/** Import ids by type, as `adopted` has them. */
export type Ids = Record<string, string[]>;

export function addId(ids: Ids, type: string, id: string): void {
  ids[type] = [...new Set([...(ids[type] ?? []), id])].sort();
}

/** The attributes through which one resource uses a role, a policy, a key, a group or a template. */
const USES = /role|kms|key_(arn|id)|security_groups?|policy_arn|boundary|profile|launch_template/;
const LONGEST_ID = 300;
const ARN_REGION = /^(?:[^:]*:){3}([^:]+)/;

/** The resources that use each id. */
function usersAmong(items: readonly Item[]): Mentions {
  const users = new Mentions();
  // A state has millions of keys, and few distinct ones.
  const isUseByKey = new Map<string, boolean>();
  function namesUse(key: string): boolean {
    const known = isUseByKey.get(key);
    if (known !== undefined) return known;
    isUseByKey.set(key, USES.test(key));
    return namesUse(key);
  }
  function visit(item: Item, value: unknown, isUse: boolean): void {
    if (isUse && typeof value === "string" && value.length <= LONGEST_ID) users.add(value, item);
    if (typeof value !== "object" || value === null) return;
    for (const key in value) {
      const inner = (value as Fields)[key];
      if (key !== "tags" && key !== "tags_all" && inner) visit(item, inner, isUse || namesUse(key));
    }
  }
  for (const item of items) visit(item, item.values, false);
  return users;
}

/** Tags that say what a thing is or who made it, and that would mislead on anything new. */
const OF_ITS_OWN = /[/]|^(Name|terraform-aws-modules|ClusterName)$|^(eks|k8s):|[^\p{L}\p{Z}\p{N}_.:=+@-]/u;
/** AWS and Keelson set these by themselves. */
const NOT_THE_USERS = /^(aws:|keelson\.dev\/)/;

/** An inventory on its way to a spec: what has become of each resource, and what the reader should know. */
export class Ledger {
  readonly inventory: ClusterInventory;
  readonly home: ReturnType<typeof homeOf>;
  /** The spec that is attached to the cluster today. */
  readonly base?: Cluster;
  readonly verdicts = new Map<Item, ResourceVerdict>();
  readonly notes = new Set<string>();
  /** The resources that are the cluster. What only they use may be taken over with them. */
  readonly own = new Set<Item>();
  /** The `external` pools of that spec that have been found. */
  readonly matched = new Set<string>();
  /** What the spec has that may be a secret, such as `labels of aws_eks_node_group.web`. */
  readonly sensitive = new Set<string>();
  readonly imports: Ids = {};
  readonly extraTags: Record<string, Record<string, string>> = {};
  readonly specTags: Record<string, string>;
  readonly #byType: ReadonlyMap<string, readonly Item[]>;
  readonly #inRegion = new Map<string, readonly Item[]>();
  readonly #users: Mentions;
  readonly #taken = new Set<Item>();
  readonly #poolNames: Set<string>;

  constructor(inventory: ClusterInventory, base?: Cluster) {
    this.inventory = inventory;
    this.base = base;
    this.home = homeOf(inventory.cluster);
    this.#byType = groupBy(inventory.items, ({ type }) => type);
    this.#poolNames = new Set(base?.pools.map(({ name }) => name));
    // Other tags would replace the nodes that Keelson has made already.
    this.specTags = base?.spec.tags ?? plainTags(inventory.cluster.tags);
    const isUser = ({ type, facts }: Item) =>
      type.startsWith("aws_") && (!facts.isLookUp || inventory.source === "aws");
    this.#users = usersAmong(inventory.items.filter(isUser));
  }

  /** With look-ups. */
  known(type: string): readonly Item[] {
    return this.#byType.get(type) ?? [];
  }

  /** A state may hold resources of one name in several regions. */
  all(type: string): readonly Item[] {
    const { region } = this.home;
    const regionOf = (item: Item) => item.text("region") ?? (ARN_REGION.exec(item.text("arn") ?? "")?.[1] || region);
    const items =
      this.#inRegion.get(type) ?? this.known(type).filter((item) => !item.facts.isLookUp && regionOf(item) === region);
    this.#inRegion.set(type, items);
    return items;
  }

  where(type: string, key: string, value: string | undefined): Item[] {
    return value === undefined ? [] : this.all(type).filter((item) => item.text(key) === value);
  }

  /** The cluster's node groups, add-ons and the like. */
  parts(type: string): Item[] {
    return this.where(type, "cluster_name", this.home.name);
  }

  get taken(): readonly Item[] {
    return [...this.#taken];
  }

  isTaken(item: Item): boolean {
    return this.#taken.has(item);
  }

  take(item: Item, note: string): void {
    if (!this.isTaken(item)) this.verdicts.set(item, { fate: "taken over", note });
    this.#taken.add(item);
  }

  leave(item: Item, note: string, isNeeded = true): void {
    if (!this.verdicts.has(item)) this.verdicts.set(item, { fate: "left with its owner", note, isNeeded });
  }

  hold(item: Item, holds: Ids, id: string, note: string, type = item.type as HeldType): void {
    addId(holds, type, id);
    this.take(item, note);
  }

  /**
   * Whether something that the cluster stands on is the cluster's alone. If not, it is left with its owner.
   * @param aliases the other names by which it may be used
   */
  isFree(item: Item, partTypes: readonly string[] = [], aliases: readonly string[] = []): boolean {
    const names = new Set([item.id, item.text("arn") ?? "", item.text("name") ?? "", ...aliases]);
    const isOutside = (user: Item) =>
      user !== item && !this.own.has(user) && !this.isTaken(user) && !partTypes.includes(user.type);
    // An instance profile often has its role's name, and a bare name in one of IAM's resources means the role.
    const ownName = item.type === "aws_iam_role" ? undefined : item.text("name");
    const meansRole = (name: string, user: Item) => name === ownName && user.type.startsWith("aws_iam_");
    const other = this.#users.of(names).find((use) => isOutside(use.item) && !meansRole(use.name, use.item))?.item;
    const why = item.facts.staysBecause ?? (other && `${other.label} uses it too`);
    if (why) this.leave(item, why);
    return !why;
  }

  /** Keeps the tags that the spec would not give it, so that the first deploy removes none. */
  keepTags(item: Item, importId: string, stated: Record<string, string> = this.specTags): void {
    const rest = Object.entries(item.tags).filter(([key]) => !NOT_THE_USERS.test(key) && !Object.hasOwn(stated, key));
    if (rest.length > 0) this.extraTags[importId] = Object.fromEntries(rest);
    const changed = Object.entries(item.tags).filter(
      ([key, value]) => Object.hasOwn(stated, key) && stated[key] !== value,
    );
    if (changed.length > 0)
      this.notes.add(
        `The first deploy gives ${item.label} the spec's value for the tag ${changed.map(([key]) => key).join(", ")}, in place of its own.`,
      );
    if (item.facts.withheld?.some((name) => name.startsWith("tags")))
      this.notes.add(`${item.label} has sensitive tags. They are not in the spec, so the first deploy removes them.`);
  }

  /** The tags of a pool that its entry in the spec should have. */
  poolTags(item: Attributes): Record<string, string> {
    if (item instanceof Item && item.facts.withheld?.includes("tag")) {
      this.notes.add(`${item.label} has sensitive tags, so none of its tags is in the spec.`);
      return {};
    }
    const tags = plainTags(item.tags);
    return Object.fromEntries(Object.entries(tags).filter(([key, value]) => this.specTags[key] !== value));
  }

  /** A free name for a pool, without the digits that Terraform adds to a prefix. */
  poolName(liveName: string): string {
    const base = toLabel(liveName.replace(/\d{18}[0-9a-f]{8}$/, "")) || "pool";
    let name = base;
    for (let count = 2; this.#poolNames.has(name); count++) name = `${base.slice(0, 55)}-${count}`;
    this.#poolNames.add(name);
    return name;
  }

  /** `role/x` for a role of the cluster's account, as a person would write it. */
  short(arn: string): string {
    return arn.replace(new RegExp(`^arn:[a-z-]+:iam::${this.home.account}:(?=(role|user|policy)/)`), "");
  }
}

function plainTags(tags: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(tags).filter(([key]) => !OF_ITS_OWN.test(key) && !NOT_THE_USERS.test(key)));
}
