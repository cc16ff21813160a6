import * as z from "zod";
import { patchField } from "./patch.ts";
import { choice, flag, list, name, text, textMap, zone } from "./values.ts";

function expandTaint(value: unknown): unknown {
  const match = typeof value === "string" ? /^([^=:]+)(?:=([^:]*))?:([^:]+)$/.exec(value) : null;
  return match ? { key: match[1], value: match[2] ?? "", effect: match[3] } : value;
}

export const taint = z.preprocess(
  expandTaint,
  z.strictObject({
    key: text.describe("The taint's key."),
    value: text.default("").describe("The taint's value."),
    effect: choice(["NoSchedule", "PreferNoSchedule", "NoExecute"]).describe(
      "What happens to pods that do not tolerate it.",
    ),
  }),
);

/** What node groups, Karpenter pools and Fargate profiles share. */
export const poolFields = {
  labels: textMap.default({}).describe("Labels of the pool's nodes."),
  taints: list(taint).default([]).describe("Taints of the pool's nodes, each a map or `key=value:Effect`."),
  zones: list(zone).optional().describe("The zones that the pool uses. Default: all of the network's."),
  subnets: list(text)
    .optional()
    .describe(
      "`private`, `public`, `pods` for Fargate, or keys of `network.subnets`. Default: private, or public where there is no NAT.",
    ),
  tenant: name.optional().describe("The tenant that owns the pool. Its nodes get that tenant's label and taint."),
  external: flag
    .default(false)
    .describe("The pool exists already. Keelson takes it into account and never creates it."),
  tags: textMap.default({}).describe("AWS tags for the pool's resources, over the cluster's and the tenant's."),
  ...patchField,
  silence: list(text).optional().describe("Codes of warnings not to report for this pool."),
};

export type PoolSpec = z.output<z.ZodObject<typeof poolFields>>;

/** The fields of a spec that list pools. */
export const POOL_SECTIONS = ["nodeGroups", "nodePools", "autoPools", "fargateProfiles"] as const;
