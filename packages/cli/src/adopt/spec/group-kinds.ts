import { type Fields, imagePin, isPinnable } from "@keelson/core/internal";
import { Attributes, type Item } from "../inventory.ts";
import { registrationOf } from "../user-data/registration.ts";
import { launchSettings, roleIn } from "./group-templates.ts";
import type { Ledger } from "./ledger.ts";
import { userDataOf } from "./template.ts";

const EFFECTS: Record<string, string> = {
  NO_SCHEDULE: "NoSchedule",
  NO_EXECUTE: "NoExecute",
  PREFER_NO_SCHEDULE: "PreferNoSchedule",
};

export const isManaged = ({ type }: Item) => type === "aws_eks_node_group";

/** What only one of the two kinds of group tells. */
export interface Kind {
  readonly liveName: string;
  readonly role?: string;
  readonly family: string;
  readonly labels: Record<string, string>;
  readonly taints: string[];
  readonly size: readonly [min: number, max: number, desired: number];
  readonly spec: Fields;
  readonly record: Fields;
}

function familyOf(amiType: string, template: Attributes): string {
  if (amiType === "CUSTOM") return registrationOf(userDataOf(template)).family;
  if (amiType.startsWith("WINDOWS")) return amiType.includes("2025") ? "windows2025" : "windows2022";
  return amiType.split("_")[0]?.toLowerCase() ?? "";
}

function customImage(template: Attributes, family: string): Fields {
  const id = template.text("image_id");
  return id?.startsWith("ami-") ? { family, id } : { family: family === "al2023" ? undefined : family };
}

function managedKind(ledger: Ledger, group: Item, template: Attributes): Kind {
  const amiType = group.text("ami_type") ?? "CUSTOM";
  const family = familyOf(amiType, template);
  const [version, release] = [group.text("version"), group.text("release_version")];
  const ofEks = {
    family: family === "al2023" ? undefined : family,
    version: isPinnable(amiType) ? imagePin(family as "al2023", release) : undefined,
  };
  const [scaling, update] = [group.block("scaling_config"), group.block("update_config")];
  const share = update.number("max_unavailable_percentage");
  const count = update.number("max_unavailable") || 1;
  const followsCluster = amiType !== "CUSTOM" && version === ledger.inventory.cluster.text("version");
  const diskGiB = group.number("disk_size");
  return {
    liveName: group.text("node_group_name") ?? "",
    role: group.text("node_role_arn"),
    family,
    labels: group.map("labels"),
    taints: group
      .blocks("taint")
      .map(
        (taint) => `${[taint.text("key"), ...taint.texts("value")].join("=")}:${EFFECTS[taint.text("effect") ?? ""]}`,
      ),
    size: [scaling.number("min_size") ?? 0, scaling.number("max_size") ?? 0, scaling.number("desired_size") ?? 0],
    spec: {
      instanceTypes: [...new Set([...group.texts("instance_types"), ...template.texts("instance_type")])],
      capacity: group.text("capacity_type") === "SPOT" ? "spot" : undefined,
      version: followsCluster ? undefined : version,
      image: amiType === "CUSTOM" ? customImage(template, family) : ofEks,
      ...(diskGiB && { disk: { size: `${diskGiB}Gi` } }),
      update: { maxUnavailable: share ? `${share}%` : count > 1 ? count : undefined },
      repair: group.block("node_repair_config").flag("enabled") || undefined,
      sshKey: group.block("remote_access").text("ec2_ssh_key") ?? template.text("key_name"),
    },
    record: {
      version,
      amiType,
      release: amiType === "CUSTOM" ? undefined : release,
      capacityBlock: group.text("capacity_type") === "CAPACITY_BLOCK" || undefined,
    },
  };
}

/** Nothing tells the version of its kubelet, so it is taken to be the cluster's, and stays that through an upgrade. */
function selfManagedKind(ledger: Ledger, group: Item, template: Attributes): Kind {
  const { family, labels, taints, maxPods } = registrationOf(userDataOf(template));
  const mixed = group.block("mixed_instances_policy");
  const distribution = mixed.block("instances_distribution");
  const overrides = mixed
    .block("launch_template")
    .blocks("override")
    .flatMap((each) => each.texts("instance_type"));
  const isSpot =
    (distribution.number("on_demand_percentage_above_base_capacity") ?? 100) < 100 ||
    template.block("instance_market_options").text("market_type") === "spot";
  const version = ledger.inventory.cluster.text("version");
  return {
    liveName: group.text("name") ?? "",
    role: roleIn(ledger, template),
    family,
    labels,
    taints,
    size: [group.number("min_size") ?? 0, group.number("max_size") ?? 0, group.number("desired_capacity") ?? 0],
    spec: {
      managed: false,
      instanceTypes: overrides.length > 0 ? overrides : template.texts("instance_type"),
      capacity: isSpot ? "spot" : undefined,
      onDemandBase: (isSpot && distribution.number("on_demand_base_capacity")) || undefined,
      version,
      image: customImage(template, family),
      kubelet: { maxPods },
      sshKey: template.text("key_name"),
    },
    record: { version, launchConfiguration: group.text("launch_configuration") },
  };
}

export function kindOf(ledger: Ledger, group: Item): Kind {
  return (isManaged(group) ? managedKind : selfManagedKind)(
    ledger,
    group,
    launchSettings(ledger, group) ?? new Attributes({}),
  );
}
