import { type FamilyFacts, IMAGE_FAMILIES, type ImageFamily } from "../catalog/images.ts";
import { al2UserData } from "./al2.ts";
import { al2023UserData } from "./al2023.ts";
import { bottlerocketUserData, eksCanMerge } from "./bottlerocket.ts";
import { kubeletConfig } from "./kubelet.ts";
import type { NodeSetup } from "./setup.ts";
import { ubuntuUserData } from "./ubuntu.ts";
import { windowsScript, windowsUserData } from "./windows.ts";

const WRITERS: Record<FamilyFacts["format"], (setup: NodeSetup) => string | undefined> = {
  al2: al2UserData,
  al2023: al2023UserData,
  bottlerocket: bottlerocketUserData,
  ubuntu: ubuntuUserData,
  windows: windowsUserData,
};

/** User data for a launch template, in the family's own format. Undefined when there is nothing to say. */
export function userData(family: ImageFamily, setup: NodeSetup): string | undefined {
  return WRITERS[IMAGE_FAMILIES[family].format](setup);
}

/**
 * An EC2NodeClass's `userData`, to which Karpenter adds the bootstrap, the labels and the taints.
 * @param setup its `kubelet` holds only the settings that the EC2NodeClass has no field for
 */
export function karpenterUserData(family: ImageFamily, setup: Omit<NodeSetup, "join">): string | undefined {
  return IMAGE_FAMILIES[family].format === "windows" ? windowsScript(setup) : userData(family, setup);
}

/** Whether a managed group gets all of this when EKS chooses its AMI and adds the bootstrap. */
export function eksCanBootstrap(family: ImageFamily, setup: NodeSetup): boolean {
  const { kubelet, userData } = setup;
  const leavesKubelet = !kubelet.flags?.length && Object.keys(kubeletConfig(kubelet)).length === 0;
  switch (IMAGE_FAMILIES[family].format) {
    case "al2":
      return leavesKubelet;
    case "al2023":
      return true;
    case "bottlerocket":
      return eksCanMerge(setup);
    case "windows":
      return !userData.after && leavesKubelet;
    case "ubuntu":
      return false;
  }
}
