import { AWS_PROFILE_LABEL, COMPUTE_TYPE, ORDINAL_LABEL } from "../kubernetes/keys.ts";
import type { Namespace, Pod } from "../kubernetes/pod.ts";
import { WHOLE_NUMBER } from "../kubernetes/requirements.ts";
import { untolerated } from "../kubernetes/taints.ts";
import { FARGATE_PROFILE_LABEL, TENANT_LABEL } from "../model/labels.ts";
import { chooseProfile, type ProfileChoice } from "./choose-profile.ts";
import type { PlacementConfig, ProfileConfig } from "./config.ts";
import { confinementEdits } from "./confinement.ts";
import { formerTenantEdits } from "./former-tenant.ts";
import { applyEdits, entryEdits, type PatchEdit, type PatchOperation } from "./patch.ts";
import { selects } from "./selectors.ts";
import { setConstraintsAside } from "./set-aside.ts";
import { type Subject, TEMPLATE_PATHS } from "./subject.ts";
import { tenancyOf, tenantTolerations } from "./tenancy.ts";

export type Target =
  | { readonly kind: "exempt" | "ec2" }
  | {
      readonly kind: "fargate";
      readonly profile: ProfileConfig;
      /** The zones that the pod's node constraints allow. Empty if the profile cannot take the pod. */
      readonly zones: readonly string[];
      /** The zone whose AWS profile takes the pod. Absent where AWS chooses. */
      readonly zone?: string;
    };

export interface Placement {
  readonly target: Target;
  /** The pod as placed. For a workload, a pod of its template. */
  readonly pod: Pod;
  /** What admission changes in the object. Only pods and DaemonSets are ever changed. */
  readonly patch: readonly PatchOperation[];
}

export interface PlaceOptions {
  /** Whether the requester may make such objects in every namespace. It counts only outside tenants'. Default: true. */
  readonly clusterWide?: boolean;
  /** Chooses among the zones that a `perZone` profile can give the pod. Without an answer, the usual rule holds. */
  readonly chooseZone?: (zones: readonly string[], profile: ProfileConfig) => string | undefined;
}

function zoneFor({ profile, zones }: ProfileChoice, pod: Pod, { chooseZone }: PlaceOptions): string | undefined {
  if (!profile.perZone) return undefined;
  const chosen = chooseZone?.(zones, profile);
  if (chosen !== undefined && zones.includes(chosen)) return chosen;
  const ordinal = pod.metadata?.labels?.[ORDINAL_LABEL] ?? "";
  if (WHOLE_NUMBER.test(ordinal)) return zones[Number(BigInt(ordinal) % BigInt(zones.length))];
  const named = pod.metadata?.labels?.[FARGATE_PROFILE_LABEL] ?? profile.name;
  return zones.length < profile.zones.length || named !== profile.name ? zones[0] : undefined;
}

function fargateEdits(
  profile: ProfileConfig,
  zone: string | undefined,
  selecting: readonly ProfileConfig[],
  pod: Pod,
): PatchEdit[] {
  const label = zone === undefined ? profile.name : `${profile.name}.${zone}`;
  // Of several AWS profiles that match, AWS takes the first by name, unless the pod names one.
  const contested = selecting.some((other) => other.name !== label);
  const labels = {
    [FARGATE_PROFILE_LABEL]: label,
    ...(contested ? { [AWS_PROFILE_LABEL]: profile.awsNames[label] ?? label } : {}),
  };
  return [...entryEdits(["metadata", "labels"], pod.metadata?.labels, labels), ...setConstraintsAside(pod)];
}

function ec2Edits(config: PlacementConfig, namespace: Namespace, { spec }: Pod): PatchEdit[] {
  const tenancy = tenancyOf(config, namespace);
  // Another tenant's selector stays, for the guard to refuse.
  const confine = tenancy.dedicated && spec.nodeSelector?.[TENANT_LABEL] === undefined;
  return [
    ...(confine ? [{ path: ["spec", "nodeSelector", TENANT_LABEL], value: tenancy.tenant }] : []),
    ...untolerated(tenantTolerations(tenancy), spec.tolerations).map((value) => ({
      path: ["spec", "tolerations", "-"],
      value,
    })),
  ];
}

/**
 * Decides where a pod goes. Applied to its own result, it changes nothing. It refuses nothing either: a pod that
 * cannot go where it is bound is left as it came, for `guard` to judge.
 */
export function place(
  config: PlacementConfig,
  namespace: Namespace,
  subject: Subject,
  options: PlaceOptions = {},
): Placement {
  const { kind, pod } = subject;
  const result = (target: Target, edits: readonly PatchEdit[]): Placement => {
    const made = config.mutates && config.enforce ? [...edits] : [];
    if (target.kind === "ec2" && config.confinement && config.enforce) {
      const soFar = { ...subject, pod: applyEdits(pod, made).edited };
      made.push(...confinementEdits(config, tenancyOf(config, namespace), soFar, options.clusterWide));
    }
    const { edited, patch } = applyEdits(pod, made, TEMPLATE_PATHS[kind]);
    return { target, pod: edited, patch: kind === "Pod" || (kind === "DaemonSet" && !subject.deleting) ? patch : [] };
  };
  if (config.exemptNamespaces.includes(namespace.name)) return result({ kind: "exempt" }, []);

  const selecting = config.profiles.filter((profile) => selects(profile, namespace.name, pod.metadata?.labels));
  const choice = chooseProfile(config, namespace, subject);
  if (!choice) {
    // AWS would take the pod by a selector, though that profile is not for it.
    const optOut =
      kind !== "DaemonSet" && selecting.length > 0 && pod.metadata?.labels?.[FARGATE_PROFILE_LABEL] === undefined;
    return result({ kind: "ec2" }, [
      ...formerTenantEdits(config, namespace, subject),
      ...ec2Edits(config, namespace, pod),
      ...entryEdits(["metadata", "annotations"], pod.metadata?.annotations, optOut ? { [COMPUTE_TYPE]: "ec2" } : {}),
    ]);
  }
  const { profile, zones } = choice;
  if (!choice.permitted || !choice.fits) return result({ kind: "fargate", profile, zones: [] }, []);
  const zone = zoneFor(choice, pod, options);
  return result({ kind: "fargate", profile, zones, zone }, fargateEdits(profile, zone, selecting, pod));
}
