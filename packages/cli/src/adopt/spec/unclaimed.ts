import type { Fields } from "@keelson/core/internal";
import type { Item } from "../inventory.ts";
import type { Ledger, ResourceVerdict } from "./ledger.ts";
import { Mentions } from "./mentions.ts";
import { scalingGroupOf } from "./scaling-parts.ts";

const NETWORK =
  /^aws_(default_)?(vpc(?!_security)|subnet|route|nat_gateway|internet_gateway|egress_only|eip$|network_acl|flow_log|ec2_transit)/;
const IN_CLUSTER = /^(helm_|kubernetes_|kubectl_)/;
/** They stand for nothing outside the state. */
export const INERT = /^(null_resource|time_sleep|terraform_data)$/;

/** Whether a text in a resource, less its tags, passes the test. */
function hasText(value: unknown, test: (text: string) => boolean): boolean {
  if (typeof value === "string") return test(value);
  if (typeof value !== "object" || value === null) return false;
  for (const key in value)
    if (key !== "tags" && key !== "tags_all" && hasText((value as Fields)[key], test)) return true;
  return false;
}

function textsIn({ values }: Item): string[] {
  const found: string[] = [];
  hasText(values, (text) => {
    found.push(text);
    return false;
  });
  return found;
}

/** The attributes by which a part names the role, the group or the key that it belongs to. */
const BELONGS_BY = ["role", "security_group_id", "target_key_id", "key_id"];

const NAMED_BY = ["id", "arn", ...BELONGS_BY];

/** What the cluster refers to is needed too, such as the key of its disks or a workload's role, and so on from there. */
function markNeeded(ledger: Ledger): void {
  const named = new Mentions();
  let reached: Item[] = [];
  for (const [item, { fate, isNeeded }] of ledger.verdicts) {
    if (fate === "taken over" || isNeeded) reached.push(item);
    else if (item.type.startsWith("aws_") && item.facts.address)
      for (const key of NAMED_BY) for (const name of item.texts(key)) named.add(name, item);
  }
  while (reached.length > 0) {
    const userOf = new Map<string, Item>();
    for (const item of reached) for (const text of textsIn(item)) if (!userOf.has(text)) userOf.set(text, item);
    userOf.delete(ledger.home.name);
    reached = [];
    for (const { name, item } of named.of(userOf)) {
      if (ledger.verdicts.get(item)?.isNeeded) continue;
      reached.push(item);
      const note = `${userOf.get(name)?.label} needs it`;
      ledger.verdicts.set(item, { fate: "left with its owner", note, isNeeded: true });
    }
  }
}

/** Gives a verdict on each resource that nothing has claimed. */
export function judgeUnclaimed(ledger: Ledger): void {
  // A bucket may well have the cluster's name, so that counts only where EKS's own types have it.
  const ids = new Set(
    ledger.taken
      .flatMap((item) => [item.id, ...item.texts("arn"), scalingGroupOf(item) ?? ""])
      .filter((id) => id !== "" && id !== ledger.home.name),
  );
  const left = (note: string, isNeeded = false): ResourceVerdict => ({ fate: "left with its owner", note, isNeeded });
  const unrelated = left("it is no part of the cluster");
  const lengths = new Set([...ids].map((id) => id.length));
  // Most texts, policies among them, then need no hashing.
  const isOfCluster = (text: string) => lengths.has(text.length) && ids.has(text);
  function verdictOn(item: Item): ResourceVerdict {
    const { type, facts } = item;
    const isPart = item.text("cluster_name") === ledger.home.name;
    if (facts.staysBecause) return left(facts.staysBecause);
    if (NETWORK.test(type) || (type === "aws_ec2_tag" && /^(subnet|vpc)-/.test(item.id)))
      return left("the network stays its owner's", true);
    if (IN_CLUSTER.test(type)) return left("it is in a cluster, where Keelson leaves it alone", true);
    if (INERT.test(type)) return left("it is only in the state");
    if (type === "aws_eks_pod_identity_association" && isPart) return left("it gives a workload its role", true);
    if (type.startsWith("aws_") && (isPart || hasText(item.values, isOfCluster)))
      return { fate: "not understood", note: "it refers to the cluster or to a part of it", isNeeded: true };
    return unrelated;
  }
  for (const item of ledger.inventory.items)
    if (!item.facts.isLookUp && !ledger.verdicts.has(item)) ledger.verdicts.set(item, verdictOn(item));
  markNeeded(ledger);
}
