import type { Item } from "../inventory.ts";
import type { Ledger } from "./ledger.ts";

const ATTACHMENTS = ["aws_autoscaling_attachment", "aws_autoscaling_traffic_source_attachment"];
const LISTENERS = ["aws_lb_listener", "aws_alb_listener", "aws_lb_listener_rule", "aws_alb_listener_rule"];
const NAMED_BY = [
  "target_group_arns",
  "load_balancers",
  "load_balancer_names",
  "lb_target_group_arn",
  "alb_target_group_arn",
  "elb",
];

/** The target groups and load balancers that an Auto Scaling group or an attachment names. */
export function balancersOf(item: Item): string[] {
  const sources = ["traffic_source", "traffic_sources"].flatMap((key) => item.blocks(key));
  return [...NAMED_BY.flatMap((key) => item.texts(key)), ...sources.flatMap((source) => source.texts("identifier"))];
}

/** Leaves with its owner all that sends traffic to a group's nodes, as needed. Says whether there is any. */
export function leaveBalancers(ledger: Ledger, scalingGroup: string | undefined, of: string): boolean {
  const attachments = ATTACHMENTS.flatMap((type) => ledger.where(type, "autoscaling_group_name", scalingGroup));
  const own = ledger.known("aws_autoscaling_group").filter(({ id }) => id === scalingGroup);
  const names = [...own, ...attachments].flatMap(balancersOf);
  if (names.length === 0) return false;
  const forwards = ({ values }: Item) => names.some((name) => JSON.stringify(values).includes(JSON.stringify(name)));
  const listeners = LISTENERS.flatMap((type) => ledger.all(type)).filter(forwards);
  for (const item of [...attachments, ...listeners]) ledger.leave(item, `it sends traffic to ${of}`);
  return true;
}
