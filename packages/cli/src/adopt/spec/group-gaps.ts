import type { Attributes, Item } from "../inventory.ts";
import { isManaged } from "./group-kinds.ts";
import { hidesUserData, launchConfigurationOf } from "./launch-configuration.ts";
import type { Ledger } from "./ledger.ts";
import { otherSettings } from "./other-settings.ts";
import { templateOf, uncarriedOf } from "./template.ts";

const FROM_AWS = "Adopt it with --cluster, which reads that from AWS";
const OR_STAY = "or leave it with its owner until a new pool has taken its pods";

/** Why a group cannot be held, and the way on. */
export function whyNotHeld(ledger: Ledger, group: Item, source: Attributes | undefined, max: number, types: number) {
  const status = group.text("status") ?? "ACTIVE";
  if (isManaged(group) && !["ACTIVE", "DEGRADED"].includes(status))
    return `it is ${status}. Wait until it is ACTIVE, or delete it, and read the cluster again`;
  if (max === 0)
    return "its maximum size is 0, and a spec's is at least 1. Raise that or delete the group, and read the cluster again";
  const configuration = launchConfigurationOf(ledger, group);
  if (configuration && hidesUserData(configuration))
    return `the state has only a hash of its launch configuration's user data, and so not its labels and taints. ${FROM_AWS}, ${OR_STAY}`;
  if (!isManaged(group) && !templateOf(group) && !source)
    return ledger.inventory.source === "state"
      ? `the state does not have its launch configuration. ${FROM_AWS}, ${OR_STAY}`
      : `its launch configuration could not be read. Run this again with the rights of \`keelson iam --adopt\`, ${OR_STAY}`;
  if (types > 0) return undefined;
  if (!source && ledger.inventory.source === "state")
    return `the state has neither its instance types nor its launch template. ${FROM_AWS}, ${OR_STAY}`;
  return `it lists no instance types, as when it chooses them by attributes. List them where it is managed, ${OR_STAY}`;
}

/** These tell who made a thing or how a controller finds it, and Keelson sets its own. */
const OF_TOOLS =
  /^(aws:|eks:|k8s:|(Name|ClusterName|terraform-aws-modules)$|([\w.-]*\.)?(kubernetes\.io|k8s\.io|eksctl\.io|karpenter\.sh|keelson\.dev)\/)/;

/** The AMI types that no `image` of a spec stands for. */
const OTHER_AMI_TYPE = /_FIPS$|^WINDOWS_FULL_|_2019_/;

/**
 * What a group has that its entry in the spec does not, apart from its disk and its role.
 * @param tags those that the spec gives it
 */
export function uncarriedBy(group: Item, source: Item | undefined, tags: Readonly<Record<string, string>>): string[] {
  const hasOtherTags = (each: Attributes) =>
    Object.entries(each.tags).some(([key, value]) => !OF_TOOLS.test(key) && tags[key] !== value);
  const isSpot =
    group
      .block("mixed_instances_policy", "instances_distribution")
      .number("on_demand_percentage_above_base_capacity") !== 100;
  const found = {
    "launch template's settings": !source && templateOf(group) !== undefined,
    "Capacity Block":
      group.text("capacity_type") === "CAPACITY_BLOCK" ||
      source?.block("instance_market_options").text("market_type") === "capacity-block",
    "AMI type": OTHER_AMI_TYPE.test(group.text("ami_type") ?? ""),
    "further tags": [group, ...(source?.blocks("tag_specifications") ?? [])].some(hasOtherTags),
  };
  return [
    ...(source ? uncarriedOf(source) : []),
    ...Object.entries(found).flatMap(([what, isThere]) => (isThere ? what : [])),
    ...(source ? otherSettings(source.type, source) : []),
    // Auto Scaling fills these in for a group that buys no Spot instances, too.
    ...otherSettings(group.type, group).filter((name) => isSpot || !name.includes(".spot_")),
  ];
}
