import { IMAGE_FAMILIES } from "../catalog/images.ts";
import { hasReadyHook } from "../model/roll.ts";
import { ownGroups } from "./machines.ts";
import { error, type Rule, warning } from "./rule.ts";

const cannotReportReady = error(
  "cannot-report-ready",
  "`update.waitForReady` is set on a group whose image cannot tell Auto Scaling that a node is Ready.",
  function* (cluster) {
    for (const { family, at } of ownGroups(cluster).filter(hasReadyHook)) {
      const { format, title } = IMAGE_FAMILIES[family];
      if (format !== "bottlerocket" && format !== "windows") continue;
      yield {
        at: at("update", "waitForReady"),
        message: `Keelson has no program that reports a ${title} node as Ready, so Auto Scaling would terminate each new one`,
        fix: "Make the group managed, where EKS checks its nodes, or remove waitForReady.",
      };
    }
  },
);

const readyNeedsRight = warning(
  "ready-needs-right",
  "`update.waitForReady` is set on a group with a role of your own, which may lack the right that it needs.",
  function* (cluster) {
    for (const { spec, at } of ownGroups(cluster).filter(hasReadyHook)) {
      if (!spec.role) continue;
      yield {
        at: at("role"),
        message: "Auto Scaling terminates each new node unless this role may call autoscaling:CompleteLifecycleAction",
        fix: "Give it that right and silence this warning, or remove role to have Keelson make one.",
      };
    }
  },
);

export const readyHookRules: readonly Rule[] = [cannotReportReady, readyNeedsRight];
