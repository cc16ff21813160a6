import { isFields } from "@keelson/core/internal";
import type { Attributes, Item } from "../inventory.ts";
import type { Ledger } from "./ledger.ts";

// Whatever is set and is not listed here is reported, so a setting that AWS adds later is never dropped in silence.
// Paths are the provider's, without indexes. Those that differ in AWS's own answers are listed both ways.

interface Accounted {
  /** What the spec or a line of the report has, and what says nothing of how the thing works. Each with all under it. */
  readonly known: string;
  /** The values that AWS gives by default, or that an ordinary pool has too. */
  readonly usual?: Readonly<Record<string, readonly unknown[]>>;
}

const OF_ANYTHING = `id arn name name_prefix description region status health tags tags_all timeouts created_at modified_at
  created_time cluster_name client_request_token`;

const OF_A_TEMPLATE: Accounted = {
  known: `default_version latest_version version_number update_default_version image_id instance_type key_name user_data
    iam_instance_profile vpc_security_group_ids security_group_ids tag_specifications block_device_mappings
    instance_requirements cpu_options placement.group_name capacity_reservation_specification.capacity_reservation_target
    instance_market_options.market_type metadata_options.http_tokens metadata_options.http_put_response_hop_limit
    metadata_options.state network_interfaces.security_groups network_interfaces.groups network_interfaces.description
    network_interfaces.delete_on_termination ebs_optimized`,
  usual: {
    "metadata_options.http_endpoint": ["enabled"],
    "metadata_options.http_protocol_ipv6": ["disabled"],
    "metadata_options.instance_metadata_tags": ["disabled"],
    "network_interfaces.interface_type": ["interface", "efa", "efa-only"],
    "placement.tenancy": ["default"],
    "capacity_reservation_specification.capacity_reservation_preference": ["open"],
    "maintenance_options.auto_recovery": ["default"],
  },
};

const DISTRIBUTION = "mixed_instances_policy.instances_distribution";

const ACCOUNTED: Readonly<Record<string, Accounted>> = {
  aws_launch_template: OF_A_TEMPLATE,
  aws_launch_configuration: OF_A_TEMPLATE,
  aws_autoscaling_group: {
    known: `auto_scaling_group_name auto_scaling_group_arn min_size max_size desired_capacity predicted_capacity instances
      availability_zones availability_zone_ids vpc_zone_identifier vpczone_identifier launch_template launch_configuration
      launch_configuration_name tag target_group_arns load_balancers load_balancer_names traffic_source traffic_sources
      instance_refresh force_delete force_delete_warm_pool wait_for_capacity_timeout wait_for_elb_capacity min_elb_capacity
      ignore_failed_scaling_activities metrics_granularity health_check_grace_period warm_pool_size
      mixed_instances_policy.launch_template.launch_template_specification mixed_instances_policy.launch_template.overrides
      mixed_instances_policy.launch_template.override.instance_type ${DISTRIBUTION}.on_demand_base_capacity`,
    usual: {
      default_cooldown: [300],
      health_check_type: ["EC2"],
      termination_policies: ["Default"],
      "availability_zone_distribution.capacity_distribution_strategy": ["balanced-best-effort"],
      "capacity_reservation_specification.capacity_reservation_preference": ["default"],
      [`${DISTRIBUTION}.on_demand_allocation_strategy`]: ["prioritized"],
      [`${DISTRIBUTION}.on_demand_percentage_above_base_capacity`]: [100],
      [`${DISTRIBUTION}.spot_allocation_strategy`]: ["price-capacity-optimized"],
    },
  },
  aws_eks_node_group: {
    known: `node_group_name nodegroup_name nodegroup_arn node_group_name_prefix node_role node_role_arn subnet_ids subnets
      ami_type version release_version capacity_type instance_types disk_size labels taint taints launch_template resources
      scaling_config force_update_version remote_access.ec2_ssh_key node_repair_config.enabled update_config.max_unavailable
      update_config.max_unavailable_percentage`,
    usual: { "update_config.update_strategy": ["DEFAULT"] },
  },
  aws_eks_fargate_profile: {
    known: "fargate_profile_name fargate_profile_arn pod_execution_role_arn subnet_ids subnets selector selectors",
  },
  aws_eks_cluster: {
    known: `version platform_version endpoint certificate_authority identity role_arn access_config vpc_config
      resources_vpc_config enabled_cluster_log_types logging encryption_config kubernetes_network_config compute_config
      storage_config upgrade_policy zonal_shift_config control_plane_scaling_config deletion_protection cluster_id
      bootstrap_self_managed_addons force_update_version`,
  },
  aws_eks_addon: {
    known: `addon_name addon_arn addon_version configuration_values service_account_role_arn pod_identity_association
      pod_identity_associations resolve_conflicts resolve_conflicts_on_create resolve_conflicts_on_update preserve owner
      publisher marketplace_information`,
    usual: { "namespace_config.namespace": ["kube-system"] },
  },
  aws_eks_pod_identity_association: {
    known: "association_arn association_id namespace service_account role_arn external_id",
  },
  aws_cloudwatch_log_group: { known: "retention_in_days skip_destroy", usual: { log_group_class: ["STANDARD"] } },
  aws_iam_openid_connect_provider: { known: "url thumbprint_list", usual: { client_id_list: ["sts.amazonaws.com"] } },
};

const UNSET: readonly unknown[] = [undefined, null, "", 0, -1, false, "false"];
/** Left unset, this follows the subnet. */
const MATTERS_WHEN_FALSE = "network_interfaces.associate_public_ip_address";
const USUAL_SERVICE_ROLE = /\/AWSServiceRoleForAutoScaling$/;

/** The names of its settings that neither the spec nor another line of the report accounts for. It gives no value. */
export function otherSettings(type: string, { values }: Attributes): string[] {
  const accounted = ACCOUNTED[type];
  if (!accounted) return [];
  const known = new Set(`${OF_ANYTHING} ${accounted.known}`.split(/\s+/));
  function isUsual(path: string, value: unknown): boolean {
    if (path === MATTERS_WHEN_FALSE && String(value) === "false") return false;
    if (path === "service_linked_role_arn" && USUAL_SERVICE_ROLE.test(String(value))) return true;
    return UNSET.includes(value) || accounted?.usual?.[path]?.includes(value) === true;
  }
  function pathsIn(value: unknown, path: string): string[] {
    if (known.has(path)) return [];
    if (Array.isArray(value)) return value.flatMap((item) => pathsIn(item, path));
    if (!isFields(value)) return isUsual(path, value) ? [] : [path];
    return Object.entries(value).flatMap(([key, inner]) => pathsIn(inner, path === "" ? key : `${path}.${key}`));
  }
  return [...new Set(pathsIn(values, ""))].sort();
}

/** A pool has these in its `uncarried`. */
const OF_A_GROUP = ["aws_launch_template", "aws_autoscaling_group", "aws_eks_node_group"];

/** The CIDRs of an endpoint that is not public apply again once it is. */
function dormantCidrs(item: Item): string[] {
  const config = item.block("vpc_config");
  const isNarrowed = config.texts("public_access_cidrs").some((cidr) => !cidr.endsWith("/0"));
  return isNarrowed && config.flag("endpoint_public_access") === false ? ["vpc_config.public_access_cidrs"] : [];
}

/** Call it once all has been taken. */
export function noteOtherSettings(ledger: Ledger): void {
  for (const item of ledger.taken.filter(({ type }) => !OF_A_GROUP.includes(type))) {
    const names = [...otherSettings(item.type, item), ...dormantCidrs(item)];
    if (names.length > 0)
      ledger.notes.add(`${item.label} has settings that the spec does not have: ${names.join(", ")}.`);
  }
}
