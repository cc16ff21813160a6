"""A stand-in for Auto Scaling's instance refresh, which moto lacks. A group's tag lab-refresh chooses what it does.

no tag   It is over at once and replaces no instance. Tests see it among the recorded calls.
slow     The group's first launches one more instance, and runs until it is cancelled.
replace  It replaces every instance, a batch at a time, and launches before it terminates. An old instance waits for
         each termination hook that the group has at that moment. No time passes: there is no warm-up or checkpoint,
         and no hook runs out. It counts as successful while its last batch still waits.
"""

from datetime import UTC, datetime
from uuid import uuid4

from mends import group_of, mend
from moto.autoscaling.exceptions import AutoscalingClientError, ValidationError
from moto.autoscaling.responses import AutoScalingResponse
from moto.core.responses import ActionResult, EmptyResult


def refreshes_of(group):
    """The latest is first."""
    return group.__dict__.setdefault("instance_refreshes", [])


def running_refresh(group):
    return next((each for each in refreshes_of(group) if each["Status"] == "InProgress"), None)


def waits_of(group):
    """By instance, the names of the hooks that still hold it."""
    return group.__dict__.setdefault("waits", {})


def terminate_released(group):
    for state in [state for state, hooks in waits_of(group).items() if not hooks]:
        del waits_of(group)[state]
        group.instance_states.remove(state)
        group.ec2_backend.terminate_instances([state.instance_id])


def replace_batch(group, refresh):
    surge = int(refresh["Preferences"].get("MaxHealthyPercentage", 100)) - 100
    size = max(1, group.desired_capacity * surge // 100)
    old = [state for state in group.active_instances() if state in group.outdated]
    hooks = group.autoscaling_backend.describe_lifecycle_hooks(group.name)
    for state in old[:size]:
        state.lifecycle_state = "Terminating:Wait"
        waits_of(group)[state] = {hook.name for hook in hooks if hook.lifecycle_transition.endswith("_TERMINATING")}
    group.set_desired_capacity(group.desired_capacity)
    if len(old) <= size:
        refresh["Status"] = "Successful"


def go_on(group):
    terminate_released(group)
    while not waits_of(group) and (refresh := running_refresh(group)):
        replace_batch(group, refresh)
        terminate_released(group)


def mode_of(group):
    return next((tag["Value"] for tag in group.tags if tag["Key"] == "lab-refresh"), None)


@mend(AutoScalingResponse, "start_instance_refresh")
def _(_original, self):
    group = group_of(self)
    if running_refresh(group):
        raise AutoscalingClientError("InstanceRefreshInProgress", "An Instance Refresh is already in progress.")
    refresh = {"InstanceRefreshId": str(uuid4()), "Status": "InProgress"}
    refreshes_of(group).insert(0, refresh)
    if mode_of(group) == "replace":
        refresh.update(StartTime=datetime.now(UTC), Preferences=self._get_param("Preferences", {}))
        group.outdated = group.active_instances()
        go_on(group)
    elif mode_of(group) == "slow" and len(refreshes_of(group)) == 1:
        group.set_desired_capacity(group.desired_capacity + 1)
    else:
        refresh["Status"] = "Successful"
    return ActionResult({"InstanceRefreshId": refresh["InstanceRefreshId"]})


@mend(AutoScalingResponse, "describe_instance_refreshes")
def _(_original, self):
    return ActionResult({"InstanceRefreshes": refreshes_of(group_of(self))})


@mend(AutoScalingResponse, "cancel_instance_refresh")
def _(_original, self):
    refresh = running_refresh(group_of(self))
    if not refresh:
        raise AutoscalingClientError(
            "ActiveInstanceRefreshNotFound", "No in progress or pending Instance Refresh found."
        )
    refresh["Status"] = "Cancelled"
    return ActionResult({"InstanceRefreshId": refresh["InstanceRefreshId"]})


@mend(AutoScalingResponse, "complete_lifecycle_action")
def _(_original, self):
    group, hook, instance = group_of(self), self._get_param("LifecycleHookName"), self._get_param("InstanceId")
    hooks = next((hooks for state, hooks in waits_of(group).items() if state.instance_id == instance), set())
    if hook not in hooks:
        raise ValidationError(f"No active Lifecycle Action found with instance ID {instance}")
    hooks.remove(hook)
    go_on(group)
    return EmptyResult()


@mend(AutoScalingResponse, "delete_lifecycle_hook")
def _(original, self):
    """Auto Scaling first lets go of every instance that the hook holds."""
    result = original(self)
    group = self.autoscaling_backend.autoscaling_groups.get(self._get_param("AutoScalingGroupName"))
    if group and waits_of(group):
        for hooks in waits_of(group).values():
            hooks.discard(self._get_param("LifecycleHookName"))
        go_on(group)
    return result
