import { hasErrors, type UntracedFinding } from "../findings.ts";
import type { Cluster } from "../model/cluster.ts";
import { LIMITS } from "../spec/limits.ts";
import { accessRules } from "./access.ts";
import { addonSettingRules } from "./addon-settings.ts";
import { addonRules } from "./addons.ts";
import { admissionRules } from "./admission.ts";
import { adoptedRules, isAboutWhatIsHeld } from "./adopted.ts";
import { adoptedTemplateRules } from "./adopted-templates.ts";
import { unpatchedImage } from "./al2.ts";
import { arnRules } from "./arns.ts";
import { autoModeRules } from "./auto-mode.ts";
import { autoPoolRules } from "./auto-pools.ts";
import { autoscalerRules } from "./autoscaler.ts";
import { backendRules } from "./backend.ts";
import { bottlerocketRules } from "./bottlerocket.ts";
import { chartPlacementRules } from "./chart-placement.ts";
import { chartRules } from "./charts.ts";
import { cniRules } from "./cni.ts";
import { controlPlaneRules } from "./control-plane.ts";
import { controlPlaneAccessRules } from "./control-plane-access.ts";
import { controllerSchedulingRules } from "./controller-scheduling.ts";
import { controllerRules } from "./controllers.ts";
import { disruptionRules } from "./disruption.ts";
import { efaRules } from "./efa.ts";
import { exemptNamespaceRules } from "./exempt-namespaces.ts";
import { fargateProfileRules } from "./fargate-profiles.ts";
import { headroomRules } from "./headroom.ts";
import { idleSettingRules } from "./idle-settings.ts";
import { doubtfulRootDevice, imageRules } from "./images.ts";
import { instanceStoreRules } from "./instance-store.ts";
import { instanceTypeRules } from "./instance-types.ts";
import { ipv6Rules } from "./ipv6.ts";
import { karpenterRules } from "./karpenter.ts";
import { karpenterBottlerocketRules } from "./karpenter-bottlerocket.ts";
import { karpenterFeatureRules } from "./karpenter-features.ts";
import { nodeClassRules } from "./karpenter-node-class.ts";
import { karpenterRequirementRules } from "./karpenter-requirements.ts";
import { karpenterTenantRules } from "./karpenter-tenants.ts";
import { kubeletRules } from "./kubelet/index.ts";
import { networkRules } from "./network.ts";
import { noInternetRules } from "./no-internet.ts";
import { nodeCapacityRules } from "./node-capacity.ts";
import { nodeGroupRules } from "./node-groups.ts";
import { oldZoneRules } from "./old-zone.ts";
import { ownControllerRules } from "./own-controller.ts";
import { objectCollides } from "./own-objects/collisions.ts";
import { invalidObject } from "./own-objects/manifests.ts";
import { objectMayNotSync } from "./own-objects/prerequisites.ts";
import { objectNotAllowed, secretInSpec } from "./own-objects/refusals.ts";
import { patchRules, teamPatch } from "./patch/index.ts";
import { podAddressRules } from "./pod-addresses.ts";
import { podSubnetRules } from "./pod-subnets.ts";
import { poolLabelRules } from "./pool-labels.ts";
import { poolSubnetRules } from "./pool-subnets.ts";
import { poolRules } from "./pools.ts";
import { quotaRules } from "./quotas.ts";
import { readyHookRules } from "./ready-hook.ts";
import { forgetRendered } from "./rendered.ts";
import { reservationRules } from "./reservations.ts";
import type { Rule } from "./rule.ts";
import { scalingRules } from "./scaling.ts";
import { securityGroupRules } from "./security-groups.ts";
import { patchingRules, selfServiceRules } from "./self-service.ts";
import { serviceAccountRules } from "./service-accounts.ts";
import { sizeRules } from "./size.ts";
import { systemRules } from "./system.ts";
import { systemRoomRules } from "./system-room.ts";
import { gpuNodesCannotLaunch } from "./system-volume.ts";
import { tagRules } from "./tags.ts";
import { tenantSettingRules } from "./tenant-settings.ts";
import { tenantRules } from "./tenants.ts";
import { userDataRules } from "./user-data.ts";
import { vpcEndpointRules } from "./vpc-endpoints.ts";
import { withWayInPlace } from "./way-in-place.ts";
import { windowsRules } from "./windows.ts";

const ordinary: readonly Rule[] = [
  ...networkRules,
  ...podSubnetRules,
  ...vpcEndpointRules,
  ...ipv6Rules,
  ...noInternetRules,
  ...cniRules,
  ...securityGroupRules,
  ...controlPlaneRules,
  ...controlPlaneAccessRules,
  ...adoptedRules,
  ...adoptedTemplateRules,
  ...backendRules,
  ...tagRules,
  ...arnRules,
  ...accessRules,
  ...admissionRules,
  ...exemptNamespaceRules,
  ...poolSubnetRules,
  ...oldZoneRules,
  ...systemRules,
  ...fargateProfileRules,
  ...addonRules,
  ...addonSettingRules,
  ...serviceAccountRules,
  ...windowsRules,
  ...poolRules,
  ...poolLabelRules,
  ...instanceTypeRules,
  ...imageRules,
  unpatchedImage,
  doubtfulRootDevice,
  gpuNodesCannotLaunch,
  ...instanceStoreRules,
  ...efaRules,
  ...reservationRules,
  ...kubeletRules,
  ...userDataRules,
  ...bottlerocketRules,
  ...nodeGroupRules,
  ...readyHookRules,
  ...autoscalerRules,
  ...nodeCapacityRules,
  ...podAddressRules,
  ...karpenterRequirementRules,
  ...karpenterRules,
  ...disruptionRules,
  ...nodeClassRules,
  ...karpenterFeatureRules,
  ...karpenterBottlerocketRules,
  ...karpenterTenantRules,
  ...autoModeRules,
  ...autoPoolRules,
  ...headroomRules,
  ...scalingRules,
  ...controllerRules,
  ...idleSettingRules,
  ...controllerSchedulingRules,
  ...chartRules,
  ...chartPlacementRules,
  ...systemRoomRules,
  ...tenantRules,
  ...tenantSettingRules,
  ...quotaRules,
  ...selfServiceRules,
  ...patchingRules,
  ...ownControllerRules,
  teamPatch,
  invalidObject,
  secretInSpec,
];

/** Each stage runs only if those before it find no error. The later ones compile the spec. */
const STAGES: readonly (readonly Rule[])[] = [
  ordinary,
  [...patchRules, objectNotAllowed],
  [objectCollides, objectMayNotSync, ...sizeRules],
];

export const rules: readonly Rule[] = STAGES.flat();

function findingsOf({ code, severity, check }: Rule, cluster: Cluster): UntracedFinding[] {
  const findings: UntracedFinding[] = [];
  for (const finding of check(cluster)) {
    if (isAboutWhatIsHeld(cluster, finding)) continue;
    findings.push({ code, severity, ...(severity === "error" ? withWayInPlace(cluster, finding) : finding) });
    if (findings.length === LIMITS.ruleFindings) break;
  }
  return findings;
}

/** @param wanted which of the rules to run */
export function checkCluster(cluster: Cluster, wanted = (_rule: Rule) => true): UntracedFinding[] {
  let findings: UntracedFinding[] = [];
  for (const stage of STAGES) {
    if (hasErrors(findings)) break;
    findings = findings.concat(stage.filter(wanted).flatMap((rule) => findingsOf(rule, cluster)));
  }
  forgetRendered(cluster);
  return findings;
}
