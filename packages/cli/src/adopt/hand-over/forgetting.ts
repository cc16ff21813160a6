import { addToGroup, groupBy } from "@keelson/core/internal";
import type { Item, StateAddress } from "../inventory.ts";
import type { Ledger } from "../spec/ledger.ts";
import { INERT } from "../spec/unclaimed.ts";

/** How a Terraform root lets go of what Keelson takes. */
export interface Forgetting {
  /** The modules and resources for `removed` blocks, whose own blocks the user deletes. */
  readonly blocks: readonly string[];
  /** Instances whose siblings stay. A `removed` block cannot name one, so they take `terraform state rm`. */
  readonly instances: readonly string[];
  /** All that the root forgets, with what merely shares a module with it. */
  readonly items: ReadonlySet<Item>;
}

/** What a module for an EKS cluster is made of. One that has anything else is the user's own, and only loses parts. */
const OF_A_CLUSTER =
  /^aws_(iam_|eks_|ec2_tag|security_group|vpc_security_group|kms_|autoscaling_|placement_group|launch_template|launch_configuration|cloudwatch_|sqs_)/;

const withoutKeys = (modules: readonly string[]) => modules.map((call) => call.replace(/\[.*$/s, ""));

/** The block of the root that it comes from. */
function rootBlockOf({ modules: [call], resource }: StateAddress): string {
  if (call === undefined) return resource;
  const key = call.indexOf("[");
  return key < 0 ? call : call.slice(0, key);
}

type Placed = { readonly item: Item; readonly address: StateAddress };

/** Nobody can take one resource out of a published module, so a module that is the cluster's is forgotten whole. */
export function forgettingOf(ledger: Ledger): Forgetting {
  // Only what comes from the same block can be forgotten with a resource, or stay behind beside it.
  const touched = new Set(ledger.taken.flatMap(({ facts }) => (facts.address ? rootBlockOf(facts.address) : [])));
  const placed: Placed[] = [];
  for (const item of ledger.verdicts.keys()) {
    const { address } = item.facts;
    if (address && touched.has(rootBlockOf(address))) placed.push({ item, address });
  }
  const taken = placed.filter(({ item }) => ledger.isTaken(item));
  const inModule = new Map<string, Placed[]>();
  for (const each of placed)
    for (let depth = 1; depth <= each.address.modules.length; depth++)
      addToGroup(inModule, each.address.modules.slice(0, depth).join("."), each);

  const isOthers = (item: Item) =>
    item.type === "aws_eks_cluster" || (item.text("cluster_name") ?? ledger.home.name) !== ledger.home.name;
  const mayGo = ({ item }: Placed) =>
    ledger.isTaken(item) || INERT.test(item.type) || (OF_A_CLUSTER.test(item.type) && !isOthers(item));
  const isWhole = new Map<string, boolean>();
  const units = new Map<string, { block: string; members: readonly Placed[] }>();
  for (const each of taken) {
    const { modules, resource, key } = each.address;
    const paths = modules.map((_, index) => modules.slice(0, index + 1));
    const whole = paths.find((path) => {
      const name = path.join(".");
      if (!isWhole.has(name)) isWhole.set(name, inModule.get(name)?.every(mayGo) === true);
      return isWhole.get(name);
    });
    if (whole)
      units.set(whole.join("."), { block: withoutKeys(whole).join("."), members: inModule.get(whole.join(".")) ?? [] });
    else
      units.set([...modules, resource + key].join("."), {
        block: [...withoutKeys(modules), resource].join("."),
        members: [each],
      });
  }

  const items = new Set([...units.values()].flatMap(({ members }) => members.map(({ item }) => item)));
  const staying = new Set(
    placed
      .filter(({ item }) => !items.has(item))
      .map(({ address }) => `${[...withoutKeys(address.modules), address.resource].join(".")}.`),
  );
  const [blocks, instances]: [string[], string[]] = [[], []];
  for (const [block, group] of groupBy(units, ([, unit]) => unit.block)) {
    const hasSiblings = [...staying].some((address) => address.startsWith(`${block}.`));
    if (hasSiblings) instances.push(...group.map(([address]) => address));
    else blocks.push(block);
  }
  return { blocks: blocks.sort(), instances: instances.sort(), items };
}
