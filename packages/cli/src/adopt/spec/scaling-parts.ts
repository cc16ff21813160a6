import type { Item } from "../inventory.ts";
import type { Ledger } from "./ledger.ts";

/** The name of a node group's Auto Scaling group. Undefined for anything else. */
export function scalingGroupOf(item: Item): string | undefined {
  if (item.type === "aws_autoscaling_group") return item.text("name");
  // The provider and EKS spell it differently.
  const [own] = ["autoscaling_groups", "auto_scaling_groups"].flatMap((key) => item.block("resources").blocks(key));
  return own?.text("name");
}

/** What belongs to an Auto Scaling group, and what to call it if a successor would miss it. */
const OF_A_SCALING_GROUP = {
  aws_autoscaling_group_tag: undefined,
  aws_autoscaling_schedule: "scheduled actions",
  aws_autoscaling_lifecycle_hook: "lifecycle hooks",
  aws_autoscaling_policy: "scaling policies",
};

/** Takes over the parts of an Auto Scaling group, and gives what its successor would miss of them. */
export function takeParts(ledger: Ledger, scalingGroup: string | undefined, of: string): string[] {
  return Object.entries(OF_A_SCALING_GROUP).flatMap(([type, what]) => {
    const parts = ledger.where(type, "autoscaling_group_name", scalingGroup);
    for (const part of parts) ledger.take(part, `goes with ${of}`);
    return what && parts.length > 0 ? what : [];
  });
}
