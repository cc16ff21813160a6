import type { FindingKind, RuleFinding, UntracedFinding } from "../findings.ts";

const ERRORS = {
  "adopted-gone": "The edit brings back something that `adopted` names and an earlier edit deleted.",
  "already-exists": "The edit would create something that AWS has already, or has not yet deleted, under that name.",
  "auto-mode-left-on": "The edit drops Auto Mode from the spec, and does not say whether it is to be turned off.",
  "cni-change": "The edit gives running nodes another CNI.",
  "deletion-protected": "The edit deletes a cluster that has deletion protection.",
  "destructive-change":
    "The edit loses the cluster, a namespace or stored data, and `--allow-destroy` does not name it.",
  "different-cluster": "The cluster's name, account or region changes, which makes it another cluster.",
  "held-gone": "`plan --live` finds that something in the `holds` of `adopted` no longer exists in AWS.",
  "immutable-field": "The edit changes a field that is fixed when the cluster, a NodePool or a NodeClass is made.",
  "kubelet-skew": "The upgrade would leave running nodes more than three minor versions behind.",
  "namespace-outlives-tenant":
    "A tenant is removed, but a service account keeps its namespace, free of all its limits.",
  "rollback-refused": "The edit takes the cluster back one minor version, and one of EKS's conditions is not met.",
  "security-group-in-use": "The edit deletes a security group before its nodes have been replaced.",
  "skipped-minor-version": "The upgrade skips a minor version.",
  "subnet-in-use": "The edit deletes or replaces a subnet that the control plane, or nodes' pods, may be in.",
  "tenant-loses-capacity": "The edit takes away the last pool that a tenant's pods can run on unchanged.",
  "version-downgrade":
    "The edit takes the cluster back by more than one minor version, or a managed group back by itself.",
} as const;

const WARNINGS = {
  "addon-version-jump": "The VPC CNI moves by more than one minor version, or may do so as it is not pinned.",
  "agent-misses-pool": "A DaemonSet, or a chart that runs on every node, would not run on a new or changed pool.",
  "live-size": "What the edit does depends on how many nodes an autoscaled group has now.",
  "needless-roll": "An edit that means nothing to the kubelet changes user data, and so replaces nodes.",
  "needs-both-orders": "One part of the edit needs the deploy first and another the sync, so it must be made in two.",
  "no-launch-until-sync": "After the deploy of an upgrade, a Karpenter pool can launch no node until the sync.",
  "nodes-behind": "A managed group trails the control plane while that is upgraded, or while the group is made anew.",
  "not-compared": "`plan --live` could not read part of the cluster, which may have drifted.",
  "not-handed-over": "Something becomes `external`, which deletes it.",
  "not-in-spec": "EKS has a group, profile, add-on or grant that the spec lacks. `plan --live` lists it as drift.",
  "pinned-on-upgrade": "A pinned image or add-on stays as it is while its Kubernetes version changes.",
  "probable-rename": "One thing goes and a like one comes, which is a deletion and a creation, not a rename.",
  "profiles-overlap": "Old and new Fargate profiles together exceed AWS's default quota during the deploy.",
  "roll-may-upgrade":
    "A managed group that is held at an older version or release rolls, and EKS may upgrade it meanwhile.",
  "rolls-twice": "An upgrade replaces a Karpenter pool's nodes after the sync, and again after the deploy.",
  "rollback-conditions": "The edit takes the cluster back one minor version, on conditions that a spec cannot show.",
  "state-moves": "The Terraform backend changes, so the state must be migrated first.",
  "taken-over": "Something that was `external` becomes Keelson's, which has not seen its live settings.",
  "unfinished-deploy": "The last deploy failed or was stopped, so AWS holds parts of two specs.",
  "upgrade-insight": "One of EKS's own checks finds fault with the cluster for the version that it is going to.",
  "value-kept": "Terraform will not act on an edit, and AWS keeps the old value.",
} as const;

export type PlanCode = keyof typeof ERRORS | keyof typeof WARNINGS;

/** All that a plan can report beside the findings of its spec. */
export const planKinds: readonly FindingKind[] = [
  ...Object.entries(ERRORS).map(([code, summary]) => ({ code, severity: "error" as const, summary })),
  ...Object.entries(WARNINGS).map(([code, summary]) => ({ code, severity: "warning" as const, summary })),
];

export function planFinding(code: PlanCode, finding: RuleFinding): UntracedFinding {
  return { code, severity: code in ERRORS ? "error" : "warning", ...finding };
}
