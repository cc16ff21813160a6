"""Where moto 5.1.22 forgets what it was told, or lacks a call. None accepts what AWS would refuse."""

from ipaddress import ip_network

from flask import has_request_context, request
from moto.autoscaling.models import FakeAutoScalingGroup, LifecycleHook
from moto.autoscaling.responses import AutoScalingResponse
from moto.core.responses import EmptyResult
from moto.ec2.models import amis, security_groups, subnets, vpcs
from moto.ec2.models.fleets import Fleet
from moto.ec2.models.instances import Instance
from moto.ec2.models.launch_templates import LaunchTemplate
from moto.ec2.models.spot_requests import SpotInstanceRequest
from moto.ec2.utils import parse_user_data

CHOSEN_ID = "x-lab-chosen-id"


def mend(owner, name):
    """Replaces owner.name. The replacement gets the original, or None, before its own arguments."""

    def install(replacement):
        original = getattr(owner, name, None)
        setattr(owner, name, lambda *args, **kwargs: replacement(original, *args, **kwargs))

    return install


def let_caller_choose(module, name, prefix):
    """Specs name VPCs, subnets, security groups and AMIs that must exist under those very ids."""

    @mend(module, name)
    def _(original):
        chosen = request.headers.get(CHOSEN_ID, "") if has_request_context() else ""
        return chosen if chosen.startswith(prefix) else original()


let_caller_choose(vpcs, "random_vpc_id", "vpc-")
let_caller_choose(subnets, "random_subnet_id", "subnet-")
let_caller_choose(security_groups, "random_security_group_id", "sg-")
let_caller_choose(amis, "random_ami_id", "ami-")


@mend(amis.AmiBackend, "register_image")
def _(original, self, *args):
    """moto leaves the architecture empty. Every custom AMI of the lab is for x86_64."""
    image = original(self, *args)
    image.architecture = "x86_64"
    return image


@mend(vpcs, "random_ipv6_cidr")
def _(original):
    """AWS writes a range in its short form."""
    return str(ip_network(original()))


# moto nests the state of a subnet's IPv6 range one level too deep.
ipv6_ranges = subnets.Subnet.ipv6_cidr_block_association_set.fget
subnets.Subnet.ipv6_cidr_block_association_set = property(
    lambda self: [{**each, "ipv6CidrBlockState": {"state": "associated"}} for each in ipv6_ranges(self)]
)


# moto reports a rule's description only if its peer is an address range.
security_groups.SecurityGroupRule.description = property(
    lambda self: (self.ip_range or self.source_group or self.prefix_list_id).get("Description")
)


@mend(LaunchTemplate, "create_version")
def _(original, self, data, description):
    """moto copies the template's own tags into its data, and leaves a later version's user data unparsed."""
    specifications = data.get("TagSpecifications", [])
    data["TagSpecifications"] = [each for each in specifications if each["ResourceType"] != "launch-template"]
    if self.versions:
        data["UserData"] = parse_user_data(data.get("UserData"))
    return original(self, data, description)


@mend(LaunchTemplate, "__init__")
def _(original, self, *args):
    """moto reports the tags that a template was made with, whatever happened to them since."""
    original(self, *args)
    del self.__dict__["tags"]


LaunchTemplate.__getattr__ = lambda self, name: (
    self.get_tags() if name == "tags" else object.__getattribute__(self, name)
)


@mend(Instance, "add_block_device")
def _(original, self, size, *args, **kwargs):
    """EC2 takes a volume's size from the image when the template gives none. moto knows no image's."""
    return original(self, size or 2, *args, **kwargs)


@mend(Fleet, "get_launch_spec_counts")
def _(original, self, weight):
    """moto takes a fleet's first override whatever its priority, and drops the template's security groups."""
    self.launch_specs.sort(key=lambda spec: float((spec.overrides or {}).get("Priority", "inf")))
    counts, added = original(self, weight)
    for spec in counts:
        template = self.ec2_backend.get_launch_template(spec.launch_template_spec["LaunchTemplateId"])
        data = template.latest_version().data
        [interface, *_] = data.get("NetworkInterfaces") or [{}]
        spec.group_set = data.get("SecurityGroupIds") or interface.get("Groups", [])
    return counts, added


@mend(SpotInstanceRequest, "launch_instance")
def _(original, self):
    """Karpenter knows a Spot instance by its request's id."""
    instance = original(self)
    instance.spot_instance_request_id = self.id
    return instance


def group_of(response):
    return response.autoscaling_backend.autoscaling_groups[response._get_param("AutoScalingGroupName")]


def keep_settings(response):
    group = group_of(response)
    for parameter, field in [
        ("CapacityRebalance", "capacity_rebalance"),
        ("DefaultInstanceWarmup", "default_instance_warmup"),
        ("InstanceMaintenancePolicy", "instance_maintenance_policy"),
        ("MaxInstanceLifetime", "max_instance_lifetime"),
        ("TerminationPolicies", "termination_policies"),
    ]:
        value = response._get_param(parameter)
        if value is not None:
            setattr(group, field, value)


@mend(AutoScalingResponse, "create_auto_scaling_group")
def _(original, self):
    result = original(self)
    keep_settings(self)
    for hook in self._get_param("LifecycleHookSpecificationList", []):
        self.autoscaling_backend.create_lifecycle_hook(
            hook["LifecycleHookName"],
            group_of(self).name,
            hook["LifecycleTransition"],
            hook.get("HeartbeatTimeout"),
            hook.get("DefaultResult"),
        )
    return result


@mend(AutoScalingResponse, "update_auto_scaling_group")
def _(original, self):
    """moto drops the mixed instances policy from a group whose update does not repeat it."""
    policy = group_of(self).mixed_instances_policy
    result = original(self)
    if not self._get_param("MixedInstancesPolicy") and not self._get_param("LaunchTemplate"):
        group_of(self).mixed_instances_policy = policy
    keep_settings(self)
    return result


# AWS reports a group's launch template either by itself or inside its mixed instances policy, never both.
launch_template = FakeAutoScalingGroup.launch_template.fget
FakeAutoScalingGroup.launch_template = property(
    lambda self: None if self.mixed_instances_policy else launch_template(self)
)


@mend(AutoScalingResponse, "enable_metrics_collection")
def _(_original, self):
    group = group_of(self)
    group.metrics = sorted({*group.metrics, *self._get_param("Metrics", [])})
    return EmptyResult()


@mend(AutoScalingResponse, "disable_metrics_collection")
def _(_original, self):
    group = group_of(self)
    group.metrics = sorted(set(group.metrics) - set(self._get_param("Metrics", group.metrics)))
    return EmptyResult()


@mend(LifecycleHook, "__init__")
def _(original, self, *args, **kwargs):
    """moto gives every hook a queue and a role that nobody asked for."""
    original(self, *args, **kwargs)
    self.notification_target_arn = self.role_arn = None
