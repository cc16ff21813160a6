import { BOTTLEROCKET_SETTINGS } from "../../catalog/bottlerocket.ts";
import { IMAGE_FAMILIES } from "../../catalog/images.ts";
import { NODE_CLASS_KUBELET_FIELDS } from "../../catalog/karpenter.ts";
import { CONFIG_FOLDER_SINCE, SET_BY_SOME_BOOTSTRAP } from "../../catalog/kubelet/images.ts";
import { quote } from "../../data/suggest.ts";
import type { FindingText, RuleFinding } from "../../findings.ts";
import { minorOf } from "../../kubernetes/version.ts";
import { type Ec2Pool, inAutoScalingGroup, launchedByKarpenter } from "../../model/pools/questions.ts";
import { kubeletConfig } from "../../user-data/kubelet.ts";
import { MAP_FIELDS } from "./maps.ts";
import { fieldOfFlag, splitFlag } from "./read-flags.ts";

/** Each would undo what the pool's own fields say, unseen by the plan and by placement. */
const REGISTRATION = ["--node-labels", "registerWithTaints"];

/** Why a field does not belong in `kubelet.config`. */
export function misplacedField(field: string): FindingText | undefined {
  if (REGISTRATION.includes(field)) {
    const message = "this could replace the labels and taints that Keelson gives the node";
    return { message, fix: "Use the pool's labels and taints." };
  }
  // The plan, placement and cluster-autoscaler's tags know a node's room only from these.
  if (field !== "maxPods" && !MAP_FIELDS.some((each) => each === field)) return undefined;
  return { message: `${field} has a field of its own`, fix: `Move it to kubelet.${field}.` };
}

export function misplacedFlag(flag: string): FindingText | undefined {
  const [first = ""] = flag.split(/\s/);
  const misplaced = misplacedField(fieldOfFlag(splitFlag(first).name));
  // Every family joins the flags into one line, and splits it again at white space.
  if (misplaced || /^--?[a-z][\w-]*(=\S*)?$/.test(flag)) return misplaced;
  return { message: `${quote(flag)} is not one flag`, fix: "Write each as --name=value, with no space." };
}

/** Kubelet settings that the bootstrap.sh of some AMI of the family al2 would lose or garble. */
export function* unfitForBootstrapSh(pool: Ec2Pool): Generator<RuleFinding> {
  if (pool.family !== "al2" || !inAutoScalingGroup(pool)) return;
  const { at, spec, version } = pool;
  const { maxPods: _, flags = [], config = {}, ...maps } = spec.kubelet;
  const fix = "Remove it, or use a flag in kubelet.flags.";
  // AL2's script puts the flags in a systemd unit, and Ubuntu's in a snap's settings. Neither quotes them.
  for (const [index, flag] of flags.entries()) {
    const [unsafe] = /[^\w\s.,:=/@+*-]/.exec(flag) ?? [];
    const message = `bootstrap.sh may not pass ${quote(unsafe ?? "")} on to the kubelet unchanged`;
    if (unsafe)
      yield { at: at("kubelet", "flags", index), message, fix: "Remove it, or use a field of kubelet.config." };
  }
  for (const field of spec.image.id ? SET_BY_SOME_BOOTSTRAP : []) {
    const message = `if this AMI is Ubuntu, its bootstrap.sh may set ${field} with a flag, which wins`;
    if (Object.hasOwn(config, field)) yield { at: at("kubelet", "config", field), message, fix };
  }
  if (minorOf(version) >= CONFIG_FOLDER_SINCE) return;
  for (const field of Object.keys(kubeletConfig({ ...maps, config }))) {
    yield {
      at: Object.hasOwn(config, field) ? at("kubelet", "config", field) : at("kubelet", field),
      message: `${field} goes in a drop-in file, which the kubelet reads from 1.${CONFIG_FOLDER_SINCE}`,
      fix: "Remove it, or upgrade the group first.",
    };
  }
}

/** Why a field of `kubelet.config`, or any flag if there is no field, cannot reach the pool's nodes. */
export function whyUnsupported(pool: Ec2Pool, field?: string): string | undefined {
  const { format, title } = IMAGE_FAMILIES[pool.family];
  if (format === "bottlerocket" && !BOTTLEROCKET_SETTINGS.has(field ?? ""))
    return `Bottlerocket has no setting for ${field ?? "kubelet flags"}`;
  if (!launchedByKarpenter(pool) || format === "al2023" || NODE_CLASS_KUBELET_FIELDS.includes(field ?? ""))
    return undefined;
  // Karpenter rewrites Bottlerocket's settings, and drops this one.
  if (format === "bottlerocket" && field !== "reservedSystemCPUs") return undefined;
  return `Karpenter cannot pass ${field ?? "kubelet flags"} to ${title}`;
}
