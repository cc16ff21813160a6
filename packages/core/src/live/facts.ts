import type { Finding } from "../findings.ts";
import type { Inventory } from "../workloads/objects.ts";
import type { Deployed, StateInstance } from "./record/read.ts";

/** One of EKS's own checks that does not pass. */
export interface Insight {
  readonly name: string;
  /** `UPGRADE_READINESS`, `ROLLBACK_READINESS` or `MISCONFIGURATION`. */
  readonly category: string;
  /** The Kubernetes version that it is about. */
  readonly version?: string;
  /** `ERROR`, `WARNING` or `UNKNOWN`. */
  readonly status: string;
  readonly reason?: string;
  readonly recommendation?: string;
}

/** What EKS has of one cluster, by name or principal. */
export interface EksContents {
  readonly nodeGroups: readonly string[];
  readonly fargateProfiles: readonly string[];
  readonly addons: readonly string[];
  /** The entries of people and programs, each with the ARNs of its policies. */
  readonly access: ReadonlyMap<string, readonly string[]>;
}

export interface AwsFacts {
  /** As AWS's API describes each, or undefined where it is gone. An instance that was not asked about is no key. */
  readonly resources: ReadonlyMap<StateInstance, object | undefined>;
  readonly contents?: EksContents;
}

/** What decides whether the version may change. The last two are read only before a rollback. */
export interface ConditionFacts {
  readonly insights: readonly Insight[];
  /** In milliseconds, as is the next. */
  readonly now: number;
  /** When the upgrade to the control plane's version began. */
  readonly upgradedAt?: number;
  /** By pool, its nodes' kubelet versions. */
  readonly kubelets?: ReadonlyMap<string, readonly string[]>;
}

/** By `objectKey`, as the API server has each, or undefined where it has none. One that could not be read is no key. */
export type LiveObjects = ReadonlyMap<string, object | undefined>;

export interface KubernetesFacts {
  readonly objects: LiveObjects;
  /** Where the spec lies in its repository. */
  readonly specPath: string;
}

/** All that is read of a cluster before a plan. */
export interface LiveFacts {
  readonly deployed: Deployed;
  readonly aws?: AwsFacts;
  /** The addresses of the held resources, of the record or the spec, that AWS no longer has. */
  readonly goneHeld?: ReadonlySet<string>;
  readonly kubernetes?: KubernetesFacts;
  readonly inventory?: Inventory & { readonly findings: readonly Finding[] };
  /** What could not be read. */
  readonly unread: readonly { readonly what: string; readonly why: string }[];
  readonly conditions?: ConditionFacts;
}
