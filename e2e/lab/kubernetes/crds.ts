import { readFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { crdFolders } from "../programs.ts";
import type { Client, KubeObject } from "./client.ts";
import { AUTO_MODE_CRDS } from "./stand-ins/auto-mode-crds.ts";
import { until } from "./until.ts";

const FILES = new Map([
  ["NodePool", join(crdFolders.karpenter, "karpenter.sh_nodepools.yaml")],
  ["NodeClaim", join(crdFolders.karpenter, "karpenter.sh_nodeclaims.yaml")],
  ["EC2NodeClass", join(crdFolders.karpenter, "karpenter.k8s.aws_ec2nodeclasses.yaml")],
  ["Application", join(crdFolders.argoCd, "application-crd.yaml")],
  ["AppProject", join(crdFolders.argoCd, "appproject-crd.yaml")],
]);

/** Installs the CRDs of those kinds that are Karpenter's, Argo CD's or Auto Mode's, unless they are served already. */
export async function installCrds(admin: Client, kinds: Iterable<string>): Promise<void> {
  await Promise.all(
    [...new Set(kinds)].map(async (kind) => {
      const file = FILES.get(kind);
      if (!(file || AUTO_MODE_CRDS.has(kind)) || (await admin.serves(kind))) return;
      await admin.apply(AUTO_MODE_CRDS.get(kind) ?? (load(readFileSync(file ?? "", "utf8")) as KubeObject));
      await until(`the API server to serve ${kind}`, () => admin.serves(kind));
    }),
  );
}
