import type { Origin } from "../desired/origin.ts";
import type { UntracedFinding } from "../findings.ts";
import type { Cluster } from "../model/cluster.ts";
import { isOfNodePool } from "../model/pools/questions.ts";
import { takesOverArgoCd } from "./argo-cd.ts";
import type { Edit } from "./comparison.ts";
import { handedOver } from "./hand-over.ts";
import { planFinding } from "./kinds.ts";
import { type Note, uncertain } from "./note.ts";
import { placeOf } from "./spec-fields.ts";
import { keyOf } from "./things.ts";
import { nameOf } from "./wording.ts";

/** No cluster with nodes works without these, so an attached one has them whatever its spec says. */
const BASIC_ADDONS = ["coredns", "kube-proxy", "vpc-cni"];

/** The keys of the things that run in a cluster, and that Keelson did not make. */
export function externalKeys(cluster: Cluster | undefined): Set<string> {
  if (!cluster) return new Set();
  const isUnlisted = (name: string) => !cluster.addons.some((addon) => addon.name === name);
  const unlisted = cluster.controlPlane.existing ? BASIC_ADDONS.filter(isUnlisted) : [];
  const external = thingsIn(cluster).filter(({ external }) => external);
  return new Set([...external, ...unlisted.map((name) => ({ kind: "addon" as const, name }))].map(keyOf));
}

function thingsIn({ pools, addons, controllers }: Cluster): (Origin & { readonly external: boolean })[] {
  return [
    ...pools.map(({ kind, name, spec }) => ({ kind, name, external: spec.external })),
    ...addons.map(({ name, external }) => ({ kind: "addon" as const, name, external })),
    ...controllers.map(({ name, external }) => ({ kind: "controller" as const, name, external })),
  ];
}

function takenOver(edit: Edit): Origin[] {
  const { from, to } = edit;
  const keys = externalKeys(from);
  for (const origin of handedOver(edit)) keys.delete(keyOf(origin));
  const things = keys.size === 0 ? [] : thingsIn(to);
  return things.filter((thing) => !thing.external && keys.has(keyOf(thing))).map(({ kind, name }) => ({ kind, name }));
}

interface TakeOver {
  readonly what: string;
  readonly fix: string;
  /** Its pods are made to leave their nodes. */
  readonly evicts?: boolean;
}

export const ARGO_CD_TAKE_OVER: TakeOver = {
  what: "the helm step replaces its version and all of its values with Keelson's, or installs a second one beside it",
  fix: "Keep gitops.external, unless `keelson render --part argocd-values` has all that it needs.",
};

function takeOverOf(origin: Origin): TakeOver {
  if (origin.kind === "addon")
    return {
      what: "the deploy overwrites the live add-on's version and settings, or fails if EKS manages it already",
      fix: "Copy its live version and settings to `version` and `configuration`. If EKS manages it, import it into the state.",
    };
  if (origin.kind === "controller")
    return {
      what: "the sync overwrites the live install's version and values, or runs a second one beside it",
      fix: "Copy its live version and values to `version` and `values`. State its `namespace` if that is not kube-system.",
    };
  if (isOfNodePool(origin))
    return {
      what: "the sync overwrites the live NodePool, so its nodes drift and are replaced",
      fix: "Compare `keelson render` with the live NodePool first. Or add a pool under another name, and drain this one.",
      evicts: true,
    };
  return {
    what: "the deploy makes a new one beside the live one, which the spec then no longer describes",
    fix: "Add the new pool under another name, drain this one, and delete it where it was made.",
  };
}

/** Keelson has not seen the live thing, so it cannot tell what is lost with it. */
export function* takeOverNotes(edit: Edit): Generator<Note> {
  for (const origin of takenOver(edit)) {
    const { what, evicts } = takeOverOf(origin);
    yield { origin, ...uncertain(what), leavesPods: !evicts };
  }
}

export function* takeOverFindings(edit: Edit): Generator<UntracedFinding> {
  if (takesOverArgoCd(edit))
    yield planFinding("taken-over", {
      at: edit.to.at("gitops", "external"),
      message: `Keelson did not install Argo CD: ${ARGO_CD_TAKE_OVER.what}`,
      fix: ARGO_CD_TAKE_OVER.fix,
    });
  for (const origin of takenOver(edit)) {
    const { what, fix } = takeOverOf(origin);
    yield planFinding("taken-over", {
      at: placeOf(origin),
      message: `Keelson did not make ${nameOf(origin)}: ${what}`,
      fix,
    });
  }
}
