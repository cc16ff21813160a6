import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type ManifestPart, renderObjects } from "@keelson/argocd-plugin";
import { synthesize } from "../lab/aws/configuration.ts";

export const fixturesDir = fileURLToPath(new URL("fixtures", import.meta.url));

/** The clusters' specs under a folder, as paths from it. A `base` is only extended. */
export function specsIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => /(^|\/)keelson\.yaml$/.test(path) && !/(^|\/)(base|node_modules)\//.test(path))
    .sort();
}

/** All that a spec puts in Terraform's state and in the cluster, by address. An import is at `import.ADDRESS`. */
export function storedState(spec: string): Record<string, unknown> {
  const folder = mkdtempSync(join(tmpdir(), "keelson-state-"));
  try {
    const { cluster, configuration } = synthesize(spec, folder);
    const blocks = (prefix: string, types: Record<string, Record<string, object>> = {}) =>
      Object.entries(types).flatMap(([type, named]) =>
        Object.entries(named).map(([name, block]) => [
          `${prefix}${type}.${name}`,
          { ...block, "//": undefined, depends_on: undefined },
        ]),
      );
    const imports = (configuration.import ?? []).map(({ to, ...block }) => [`import.${to}`, block]);
    const parts: ManifestPart[] = cluster.spec.gitops.repoUrl ? ["cluster", "apps"] : ["cluster"];
    const objects = parts
      .flatMap((part) => renderObjects(cluster, { part, specPath: "keelson.yaml" }))
      .map((object) => [
        [object.kind, object.metadata.namespace, object.metadata.name].filter(Boolean).join("/"),
        object,
      ]);
    const inTerraform = [...blocks("", configuration.resource), ...blocks("data.", configuration.data), ...imports];
    return JSON.parse(JSON.stringify(Object.fromEntries([...inTerraform, ...objects])));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
