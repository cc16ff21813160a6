import { randomUUID } from "node:crypto";
import { type Client, installCrds } from "../kubernetes/index.ts";

/** The part of the argo-cd chart's values that is not about pods. */
export interface ChartValues {
  readonly configs?: {
    readonly cm?: Readonly<Record<string, string>>;
    readonly params?: Readonly<Record<string, string>>;
  };
}

/** How the chart hands each key of argocd-cmd-params-cm to its programs. */
const PARAMETER_VARIABLES = new Map([
  ["controller.diff.server.side", "ARGOCD_APPLICATION_CONTROLLER_SERVER_SIDE_DIFF"],
  ["reposerver.parallelism.limit", "ARGOCD_REPO_SERVER_PARALLELISM_LIMIT"],
]);

export function parameterEnv({ configs }: ChartValues): Record<string, string> {
  const entries = Object.entries(configs?.params ?? {}).map(([key, value]) => {
    const variable = PARAMETER_VARIABLES.get(key);
    if (!variable) throw new Error(`The lab does not know Argo CD's parameter ${key}`);
    return [variable, value];
  });
  return Object.fromEntries(entries);
}

/**
 * A stand-in with no schema, since argocd-server only needs to list them and no test makes one. The real schema takes
 * 1 MB, which Argo CD would read again for each Application that it applies.
 */
const APPLICATION_SET_CRD = {
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  metadata: { name: "applicationsets.argoproj.io" },
  spec: {
    group: "argoproj.io",
    scope: "Namespaced",
    names: { kind: "ApplicationSet", plural: "applicationsets" },
    versions: [{ name: "v1alpha1", served: true, storage: true, schema: { openAPIV3Schema: { type: "object" } } }],
  },
};

/** What the chart would install beside the pods. The `default` project is argocd-server's to make. */
export async function installSettings(admin: Client, namespace: string, { configs }: ChartValues): Promise<void> {
  await admin.apply(APPLICATION_SET_CRD);
  await installCrds(admin, ["Application", "AppProject"]);
  await admin.apply({ apiVersion: "v1", kind: "Namespace", metadata: { name: namespace } });
  const named = (name: string) => ({ name, namespace, labels: { "app.kubernetes.io/part-of": "argocd" } });
  const stringData = { "server.secretkey": randomUUID() };
  await admin.apply({ apiVersion: "v1", kind: "Secret", metadata: named("argocd-secret"), stringData });
  const data = { ...configs?.cm, "admin.enabled": "false" };
  await admin.apply({ apiVersion: "v1", kind: "ConfigMap", metadata: named("argocd-cm"), data });
}
