import { NEWEST_API } from "../../catalog/api-rows.ts";
import { type ApiKind, apiKinds } from "../../catalog/api-types.ts";
import { nearest, quote } from "../../data/suggest.ts";
import { apiFinding, isIn, knownVersion, type Server } from "./declared.ts";
import type { ApiFinding } from "./shape.ts";

export interface TypeMeta {
  readonly apiVersion: string;
  readonly kind: string;
}

/** Their betas were removed after 1.30, so a cluster that Keelson serves may still have one. */
const LATE_BETAS = /^(FlowSchema|PriorityLevelConfiguration|ValidatingAdmissionPolicy(Binding)?)$/;

const groupOf = (apiVersion: string) => apiVersion.replace(/\/?[^/]*$/, "");

export const declaredKind = ({ apiVersion, kind }: TypeMeta): ApiKind | undefined =>
  apiKinds().find((each) => each.kind === kind && each.apiVersion === apiVersion);

/** A kind in one of Kubernetes' own groups that the cluster does not serve. Any other group may be a CRD's. */
export function unservedKind(manifest: TypeMeta, server: Server): ApiFinding | undefined {
  const { apiVersion, kind } = manifest;
  const builtIn = apiKinds().filter(({ program }) => program === "kubernetes");
  const group = groupOf(apiVersion);
  const inGroup = builtIn.filter((each) => groupOf(each.apiVersion) === group);
  if (inGroup.length === 0 && group !== "extensions") return undefined;

  const known = knownVersion(server, "kubernetes");
  const lacks = `Kubernetes ${known ?? NEWEST_API.kubernetes} has no ${kind} in ${apiVersion}`;
  const declared = declaredKind(manifest);
  if (declared && isIn(known, declared)) return undefined;
  if (declared)
    return apiFinding(true, ["kind"], lacks, `Remove the object, or first raise version to ${declared.since}.`);

  const stable = builtIn.findLast((each) => each.kind === kind);
  const isStable = /v\d+$/.test(apiVersion);
  const isSettled = stable ? !stable.since && !LATE_BETAS.test(kind) : !group.includes(".");
  const isCertain = isStable ? known !== undefined || stable !== undefined : isSettled;
  const message = isCertain ? lacks : `${lacks} by default, and unless the cluster has, the sync fails`;
  if (stable) return apiFinding(isCertain, ["apiVersion"], message, `Write ${stable.apiVersion}.`);
  const meant = nearest(
    kind,
    inGroup.map((each) => each.kind),
  );
  return apiFinding(isCertain, ["kind"], message, meant ? `Did you mean ${quote(meant)}?` : "Remove the object.");
}
