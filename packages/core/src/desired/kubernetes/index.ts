import type { Cluster } from "../../model/cluster.ts";
import { patchObjects } from "../patch/objects.ts";
import { admissionObjects } from "./admission/index.ts";
import { chartApplications } from "./argo-cd/chart-applications.ts";
import { controllerApplications } from "./argo-cd/controller-applications.ts";
import { sliceApplications } from "./argo-cd/slice-applications.ts";
import { autoModeObjects } from "./auto-mode.ts";
import { withCpuLeft } from "./controller/cpu-left.ts";
import { controllerObjects } from "./controller/index.ts";
import { fargateLogObjects } from "./fargate-logs.ts";
import { headroomObjects } from "./headroom.ts";
import { karpenterObjects } from "./karpenter.ts";
import type { DesiredObject } from "./object.ts";
import { ownObjects } from "./own-objects.ts";
import { poolListObjects } from "./pool-list.ts";
import { serviceAccountObjects } from "./service-accounts.ts";
import { storageObjects } from "./storage.ts";
import { systemObjects } from "./system.ts";
import { tenantObjects } from "./tenants/index.ts";
import { tenantProjects } from "./tenants/projects.ts";
import { webhookObjects } from "./webhook.ts";

/** `cluster`: objects for the cluster itself. `apps`: Argo CD's own objects, which may live on a hub. */
export type Part = "cluster" | "apps";

type Maker = (cluster: Cluster, specPath?: string) => DesiredObject[];

const PARTS: Record<Part, readonly Maker[]> = {
  cluster: [
    admissionObjects,
    systemObjects,
    karpenterObjects,
    autoModeObjects,
    headroomObjects,
    webhookObjects,
    controllerObjects,
    poolListObjects,
    tenantObjects,
    fargateLogObjects,
    storageObjects,
    serviceAccountObjects,
    ownObjects,
  ],
  apps: [controllerApplications, chartApplications, sliceApplications, tenantProjects],
};

function compile(cluster: Cluster, makers: readonly Maker[], specPath?: string): DesiredObject[] {
  const objects = makers.flatMap((objectsOf) => objectsOf(cluster, specPath));
  return patchObjects(cluster, withCpuLeft(cluster, objects));
}

/**
 * The in-cluster half of a cluster that has no error finding.
 * @param specPath where the spec lies in its repository, for the Applications to point at
 */
export function desiredKubernetes(cluster: Cluster, part: Part, specPath?: string): DesiredObject[] {
  return compile(cluster, PARTS[part], specPath);
}

/** The part `cluster` without the tenants' namespaces and what is in them, which can be nearly all of it. */
export function withoutTenantObjects(cluster: Cluster): DesiredObject[] {
  const makers = PARTS.cluster.filter((maker) => maker !== tenantObjects);
  return compile(cluster, makers);
}
