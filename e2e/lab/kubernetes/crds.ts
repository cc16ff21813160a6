import { readFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { crdFolders } from "../programs.ts";
import type { Client, KubeObject } from "./client.ts";
import { AUTO_MODE_CRDS } from "./stand-ins/auto-mode-crds.ts";
import { until } from "./until.ts";

export const KARPENTER_KINDS: readonly string[] = ["NodePool", "NodeClaim", "EC2NodeClass"];

const FILES = new Map([
  ["NodePool", join(crdFolders.karpenter, "karpenter.sh_nodepools.yaml")],
  ["NodeClaim", join(crdFolders.karpenter, "karpenter.sh_nodeclaims.yaml")],
  ["EC2NodeClass", join(crdFolders.karpenter, "karpenter.k8s.aws_ec2nodeclasses.yaml")],
  ["Application", join(crdFolders.argoCd, "application-crd.yaml")],
  ["AppProject", join(crdFolders.argoCd, "appproject-crd.yaml")],
]);

const definitions = new Map<string, KubeObject>();

/**
 * One of Karpenter's or Argo CD's own CRDs, without its descriptions. They decide nothing, and are most of a schema that
 * Argo CD reads again for each object that it applies. A field that is named `description` has a schema, not a text.
 */
export function crdOf(kind: string): KubeObject | undefined {
  const file = FILES.get(kind);
  if (file && !definitions.has(kind)) {
    const isProse = (key: string, value: unknown) => key === "description" && typeof value === "string";
    const json = JSON.stringify(load(readFileSync(file, "utf8")), (key, value) =>
      isProse(key, value) ? undefined : value,
    );
    definitions.set(kind, JSON.parse(json));
  }
  return definitions.get(kind);
}

/** Installs the CRDs of those kinds that are Karpenter's, Argo CD's or Auto Mode's, unless they are served already. */
export async function installCrds(admin: Client, kinds: Iterable<string>): Promise<void> {
  await Promise.all(
    [...new Set(kinds)].map(async (kind) => {
      const definition = AUTO_MODE_CRDS.get(kind) ?? crdOf(kind);
      if (!definition || (await admin.serves(kind))) return;
      await admin.apply(definition);
      await until(`the API server to serve ${kind}`, () => admin.serves(kind));
    }),
  );
}
