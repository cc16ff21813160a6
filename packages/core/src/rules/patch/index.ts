import type { Cluster } from "../../model/cluster.ts";
import { allNodePools } from "../../model/pools/questions.ts";
import { error, type Rule, warning } from "../rule.ts";
import { type PatchCode, type PatchFinding, reviewPatches } from "./review.ts";

const reviews = new WeakMap<Cluster, readonly PatchFinding[]>();

function reviewed(make: typeof error, code: PatchCode, summary: string): Rule {
  return make(code, summary, (cluster) => {
    const findings = reviews.get(cluster) ?? reviewPatches(cluster);
    reviews.set(cluster, findings);
    return findings.filter((each) => each.code === code);
  });
}

export const teamPatch: Rule = error("patch-in-team-file", "A team's own file has a patch.", function* (cluster) {
  for (const { selfService, spec, tenant, at } of allNodePools(cluster)) {
    if (!selfService || spec.patch === undefined) continue;
    yield {
      at: at("patch"),
      message: "a team's file cannot patch, since a patch could pass any of the team's bounds",
      fix: `Remove it, or ask the platform team for a pool with tenant: ${tenant}.`,
    };
  }
});

/** They compile the spec, so they run only if the ordinary rules find no error. */
export const patchRules: readonly Rule[] = [
  reviewed(error, "patch-matches-nothing", "A patch is for a type or kind that its thing does not make."),
  reviewed(error, "invalid-patch", "A patch has an attribute or a value that the AWS provider or Kubernetes refuses."),
  reviewed(
    error,
    "patch-not-allowed",
    "A patch changes a name, an address, admission, a tenant's labels or taints, or one of the stack's guards.",
  ),
  reviewed(
    warning,
    "doubtful-patch",
    "A patch has an unknown field, and the version of Kubernetes, Karpenter or Argo CD is unknown or newer than Keelson.",
  ),
  reviewed(warning, "patch-hides-field", "A patch changes what Keelson's checks and plans read from a field."),
];
