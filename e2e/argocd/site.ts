import { parseCluster } from "@keelson/core";
import { argoCdValues } from "@keelson/core/internal";
import { overlay, specWith } from "../../packages/core/src/testing/cluster.ts";
import { type ArgoCdLab, type Hosting, startArgoCd, startHosting } from "../lab/argocd/index.ts";
import {
  installCrds,
  KARPENTER_KINDS,
  type KubeObject,
  type KubernetesLab,
  startKubernetes,
} from "../lab/kubernetes/index.ts";

export const APPLY_APPS =
  "keelson render --part apps | kubectl apply --server-side --field-manager argocd-controller -f -";

/** A cluster with two system nodes, a repository, and Argo CD as `argocd-values` sets it up. */
export interface Site {
  readonly lab: KubernetesLab;
  readonly hosting: Hosting;
  readonly argo: ArgoCdLab;
  /** A spec that is synced by itself from this repository, with `edits` laid over it. */
  local(spec: object, edits?: object): object;
}

export async function startSite(): Promise<Site> {
  const lab = await startKubernetes();
  try {
    const hosting = lab.own(await startHosting());
    const here = { gitops: { repoUrl: hosting.repoUrl, autoSync: true }, mirror: { charts: hosting.chartsUrl } };
    const local = (spec, edits = {}) => overlay(overlay(spec, here), edits);
    // Else a first sync fails until Karpenter's chart is in, and each retry waits longer.
    await installCrds(lab.admin, [...KARPENTER_KINDS, "NodeClass"]);
    lab.startKubelet();
    for (const name of ["system-1", "system-2"]) await lab.addNode({ name, labels: { "keelson.dev/pool": "system" } });
    const argo = await startArgoCd(lab, hosting, argoCdValues(parseCluster(local(specWith())).cluster));
    return { lab, hosting, argo, local };
  } catch (error) {
    await lab.stop();
    throw error;
  }
}

export const teamFile = (nodePools: object): string =>
  JSON.stringify({ apiVersion: "keelson.dev/v1alpha1", kind: "TenantPools", nodePools });

const KINDS = `Namespace ResourceQuota LimitRange NetworkPolicy RoleBinding ClusterRole ClusterRoleBinding ConfigMap
  Deployment PriorityClass NodePool EC2NodeClass ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding
  AppProject`.split(/\s+/);

const TRACKING = "argocd.argoproj.io/tracking-id";

type Live = KubeObject & { metadata: { uid: string; deletionTimestamp?: string }; spec?: object };

/** What Argo CD has put in the cluster, by `Kind namespace/name`. A new `uid` means that it was deleted meanwhile. */
export async function inventory({ admin }: KubernetesLab) {
  const lists = await Promise.all(KINDS.map((kind) => admin.list<Live>(kind)));
  const tracked = lists.flat().filter(({ metadata }) => metadata.annotations?.[TRACKING]);
  const entries = tracked.map(({ kind, metadata, spec }) => {
    const { name, namespace, uid, deletionTimestamp, annotations } = metadata;
    const application = annotations?.[TRACKING]?.replace(/-[0-9a-f]{8}:.*/, "");
    return [
      `${kind} ${namespace ? `${namespace}/` : ""}${name}`,
      { uid, deletionTimestamp, spec, application },
    ] as const;
  });
  return Object.fromEntries(entries);
}
