import { COMPUTE_TYPE, POD_SECURITY_LABEL } from "../kubernetes/keys.ts";
import { FARGATE_PROFILE_LABEL, PER_TENANT_TAINT, POOL_LABEL, TENANT_LABEL } from "../model/labels.ts";

// What admission says, in the order in which it says it. `{tenant}` and `{profile}` stand for their names.

const USE_EC2 = `run it on EC2: do not ask for the profile, and annotate the pod ${COMPUTE_TYPE}: ec2`;
const lacks = (what: string, fix: string) =>
  `This pod is bound for the Fargate profile {profile}, and Fargate ${what}. ${fix}, or ${USE_EC2}.`;

export const FARGATE_REFUSALS = {
  "fargate-daemon-set":
    "Fargate cannot run a DaemonSet. Remove what asks for Fargate from its pod template, or run it as a sidecar in each Fargate pod.",
  "fargate-not-permitted":
    "This pod's labels name a Fargate profile that it may not use: the profile is another tenant's, is closed to this namespace, or has a taint that the pod does not tolerate. " +
    `Remove the labels ${FARGATE_PROFILE_LABEL} and eks.amazonaws.com/fargate-profile, and ask with a nodeSelector and a toleration.`,
  "fargate-host-path": lacks("has no hostPath volumes", "Use emptyDir or EFS"),
  "fargate-host-network": lacks("has no hostNetwork", "Remove it"),
  "fargate-host-pid": lacks("has no hostPID", "Remove it"),
  "fargate-host-ipc": lacks("has no hostIPC", "Remove it"),
  "fargate-host-port": lacks("has no hostPort", "Use a Service"),
  "fargate-privileged": lacks("runs no privileged containers", "Set privileged and allowPrivilegeEscalation to false"),
  "fargate-capabilities": lacks("adds no capabilities but NET_BIND_SERVICE", "Remove them from capabilities.add"),
  "fargate-gpu": lacks("has no GPUs or other accelerators", "Remove them from its resources"),
  "fargate-arm": lacks("has no Arm nodes", "Allow amd64"),
  "fargate-windows": lacks("has no Windows nodes", "Use Linux"),
  "fargate-too-large": lacks(
    "has no size above 16 vCPU, 120 GB of memory (of which it takes 256Mi) and 175Gi of storage",
    "Request less",
  ),
  "fargate-shared-host": lacks(
    "gives each pod a host of its own, so pod affinity by kubernetes.io/hostname cannot be met",
    "Put the containers in one pod",
  ),
  "fargate-zone":
    "This pod asks for some zones only, but the Fargate profile {profile} lets AWS choose the zone. Remove the zone from its nodeSelector and node affinity, or set perZone: true on the profile.",
  "fargate-unmet": `This pod is bound for the Fargate profile {profile}, which does not meet its nodeSelector or required node affinity. Ask only for labels that "keelson pools" shows for the profile, or ${USE_EC2}.`,
  "fargate-unplaced":
    'This pod can only run on the Fargate profile {profile}, and Keelson\'s admission did not send it there. Ask the platform team to check "keelson status".',
  "fargate-unclaimed": `This pod has the label ${FARGATE_PROFILE_LABEL}, but Fargate did not take it. If you set the label, remove it and ask with a nodeSelector. Otherwise the AWS profile is not active: deploy it and try again.`,
} as const;

export const TENANT_REFUSALS = {
  "inactive-tenant":
    "This namespace belongs to {tenant}, which is not an active tenant, so it gets no new pods. Ask the platform team to add or resume the tenant, or delete the namespace.",
  "node-name":
    "spec.nodeName goes round the scheduler, and so round tenants' taints. Remove it, and choose nodes with a nodeSelector or node affinity.",
  "false-fargate":
    "This pod has the scheduler fargate-scheduler, but no Fargate profile that Keelson knows takes it. Remove spec.schedulerName and ask with a nodeSelector, or have the profile described in the cluster's spec.",
  "other-scheduler": "Pods of the tenant {tenant} must use the default scheduler. Remove spec.schedulerName.",
  "other-tenant-selector": `This pod's nodeSelector or node affinity asks for nodes that are not for its namespace. Remove ${TENANT_LABEL} from them: a tenant's pods get their nodes without asking.`,
  "other-tenant-pool": `This pod's nodeSelector or node affinity asks for a pool of a tenant that its namespace does not belong to. Remove ${POOL_LABEL} from them, or name a pool that "keelson pools" shows for its own tenant or for none.`,
  unplaced: `Pods of the tenant {tenant} must have the nodeSelector ${TENANT_LABEL}: {tenant}, and Keelson's admission did not add it. Add it, or ask the platform team to check "keelson status".`,
  "other-tenant-toleration": `This pod tolerates the taints of tenants' nodes, present or future, that are not for its namespace. Remove that toleration; one with no key tolerates everything, so name the taints that the pod needs. Unless it is a tenant's DaemonSet, you may instead add ${TENANT_LABEL} DoesNotExist to each term of its required node affinity.`,
  "per-tenant-toleration": `The tenant {tenant} is shared, and perTenant pools are for dedicated tenants. Remove the toleration for ${PER_TENANT_TAINT}; one with no key tolerates everything, so name the taints that the pod needs.`,
  "system-priority":
    "Pods of the tenant {tenant} may not use a system-* priority class. Remove spec.priorityClassName, or use another class.",
  "cross-namespace-affinity": `Pods of the tenant {tenant} may not have pod affinity or anti-affinity to others' namespaces. Remove namespaces and namespaceSelector from its terms, or give them a namespaceSelector with the label ${TENANT_LABEL}: {tenant}.`,
} as const;

/** Only where tenants share a NodePool. */
export const DAEMON_SET_REFUSALS = {
  "daemon-set-size":
    "Karpenter counts this DaemonSet against other tenants' new nodes too, so its containers together may request at most 1 CPU, 2Gi of memory and 2Gi of ephemeral storage, and nothing else. " +
    `Request less, or name a pool of the tenant's own with the nodeSelector ${POOL_LABEL}.`,
} as const;

export const WARNINGS = {
  "no-open-profile":
    'These pods can only run on Fargate, but no profile is open to them, so they will stay Pending. Check their tolerations and namespace with "keelson explain".',
  "daemon-set-without-nodes":
    "This DaemonSet will run nowhere: Fargate runs no DaemonSets, and this namespace has no EC2 nodes.",
  "daemon-set-on-fargate": `This DaemonSet tolerates Fargate nodes, where its pods will stay Pending. Require the node affinity ${COMPUTE_TYPE} NotIn [fargate].`,
  "zones-ignored":
    "Fargate ignores topology spread and pod affinity by zone. Keelson honours them on a perZone profile in webhook mode; in policy mode it spreads only StatefulSets, by ordinal.",
  "topology-ignored": "Fargate ignores topology spread and pod affinity by any key but the zone and the host name.",
  "preferences-ignored":
    "Fargate ignores preferred node affinity, and gives each pod a host of its own whatever it prefers.",
  "volumes-not-provisioned":
    "Fargate provisions no volumes and mounts no EBS. These pods will stay Pending unless their claims bind to EFS volumes made beforehand.",
} as const;

/** Not a refusal, since nodes can get labels that the spec does not know of. */
export const TENANT_WARNINGS = {
  "other-tenant-label":
    'These pods require a node label that only the pools of other tenants have, so they will stay Pending. Check their nodeSelector and node affinity with "keelson explain".',
} as const;

/** What the guard says of requests other than for a new pod or workload. */
export const OTHER_REFUSALS = {
  "profile-label-edit":
    "The labels that name a pod's Fargate profile cannot be changed. Change the workload, and let it make a new pod.",
  "nominated-node":
    "Only a scheduler may set status.nominatedNodeName. Choose nodes with a nodeSelector or node affinity.",
  binding: "Only a scheduler may bind a pod to a node. Choose nodes with a nodeSelector or node affinity.",
  namespace: "A tenant's namespace belongs to the platform team. Ask them to change the tenant in the cluster's spec.",
  "pod-security": `A namespace with the label ${TENANT_LABEL} needs a Pod Security level, or its pods could take over their nodes. Add the label ${POD_SECURITY_LABEL}: baseline.`,
  quota: "A tenant's quotas belong to the platform team. Ask them to change the tenant's quota in the cluster's spec.",
  "tenant-object":
    "Keelson makes this object for the tenant, and it belongs to the platform team. Ask them to change the tenant in the cluster's spec, or add an object of your own under another name.",
  "node-owner": `A node cannot change its own ${TENANT_LABEL} label, and nor can anyone without rights over all nodes. Change the pool's tenant in the cluster's spec.`,
} as const;

export type FargateRefusal = keyof typeof FARGATE_REFUSALS;
export type TenantRefusal = keyof typeof TENANT_REFUSALS;
export type Warning = keyof typeof WARNINGS;

/** One thing that admission says, word for word. */
export interface AdmissionFinding {
  readonly code:
    | FargateRefusal
    | TenantRefusal
    | Warning
    | keyof typeof TENANT_WARNINGS
    | keyof typeof DAEMON_SET_REFUSALS;
  readonly message: string;
}
