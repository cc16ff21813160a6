import { compareText } from "../data/order.ts";
import { autoModeSettings } from "../desired/kubernetes/auto-mode.ts";
import { ownObjects } from "../desired/kubernetes/own-objects.ts";
import { storageObjects } from "../desired/kubernetes/storage.ts";
import { systemObjects } from "../desired/kubernetes/system.ts";
import { tenantObjects } from "../desired/kubernetes/tenants/index.ts";
import { patchObjects } from "../desired/patch/objects.ts";
import { FARGATE_SCHEDULER } from "../kubernetes/keys.ts";
import type { Namespace } from "../kubernetes/pod.ts";
import { minorOf } from "../kubernetes/version.ts";
import type { AwsProfile } from "../model/aws-profiles.ts";
import type { Cluster } from "../model/cluster.ts";
import { TENANT_LABEL } from "../model/labels.ts";
import { ec2Pools, staysEmpty } from "../model/pools/questions.ts";
import { admit } from "../placement/admit.ts";
import type { PlacementConfig } from "../placement/config.ts";
import { placementConfig } from "../placement/configure.ts";
import { type SharedNodePools, sharedNodePools } from "../placement/daemon-set-size.ts";
import { profileRequirements } from "../placement/fargate-node.ts";
import { type BilledSize, fargateSize } from "../placement/fargate-size.ts";
import { type ReservedLabels, reservedLabels } from "../placement/reserved-labels.ts";
import { isSubjectKind, type Subject } from "../placement/subject.ts";
import { type TenantNodes, tenantNodes } from "../placement/tenant-nodes.ts";
import { agentWarnings, chartOf, type Miss, missesOf } from "./agents.ts";
import { caveats } from "./caveats.ts";
import { chartCaveats } from "./chart-caveats.ts";
import { WorkloadCollector } from "./collector.ts";
import { claimingProfile, profilesOnAws } from "./fargate-claim.ts";
import { notAskedFor, reasonsAgainstProfile, reasonsOnceClaimed } from "./fargate-fit.ts";
import { type Cause, type FitReason, type Needs, needsOf, reasonsAgainst } from "./fit.ts";
import { KindIndex } from "./kind-index.ts";
import { Namespaces } from "./namespaces.ts";
import { type NodeKind, nodeKind } from "./node-kinds.ts";
import type { Setting, Workload, WorkloadPod } from "./objects.ts";
import { type Nodes, nodesToSpreadOver, spreadCaveats } from "./spread.ts";
import { type StorageNeeds, storageFinder } from "./storage/index.ts";
import { Offers } from "./suggest-labels.ts";

/** Why a pool cannot take a workload, or with no `pool`, why the cluster refuses it. */
export interface Reason {
  readonly pool?: string;
  readonly cause: Cause;
  readonly message: string;
}

export interface WorkloadExplanation {
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
  /** Whether the API server accepts it, and its pods. */
  readonly admitted: boolean;
  /** The pools on which an empty node could take one of its pods. None means that it has nowhere to run. */
  readonly pools: readonly string[];
  readonly reasons: readonly Reason[];
  /** What each pod is billed for, if it runs on Fargate. */
  readonly fargate?: BilledSize;
  /** The label or taint that was probably meant, if it has nowhere to run. */
  readonly suggestions: readonly string[];
  /** What admission will warn of, and what the answer takes on trust. */
  readonly warnings: readonly string[];
}

const NO_NODES: FitReason = { cause: "requests", message: "its size is 0, and it does not autoscale" };

/** What Keelson renders that bears on pods: namespaces with their labels, quotas and default requests, and a StorageClass. */
function renderedSettings(cluster: Cluster): Setting[] {
  const collector = new WorkloadCollector();
  const ours = [
    ...systemObjects(cluster),
    ...tenantObjects(cluster),
    ...storageObjects(cluster),
    ...autoModeSettings(cluster),
  ];
  for (const { object } of [...patchObjects(cluster, ours), ...ownObjects(cluster)]) {
    if (["Namespace", "ResourceQuota", "LimitRange", "StorageClass"].includes(object.kind)) collector.addStored(object);
  }
  return collector.settings;
}

/** Follows a pod as the cluster does: Kubernetes' defaults, Keelson's admission, AWS's webhook, then a scheduler. */
export class Explainer {
  readonly #cluster: Cluster;
  readonly #config: PlacementConfig;
  readonly #namespaces: Namespaces;
  readonly #activeTenants: ReadonlySet<string>;
  readonly #reserved: ReservedLabels;
  readonly #tenantNodes: TenantNodes;
  readonly #sharedNodePools: SharedNodePools;
  readonly #awsProfiles: readonly AwsProfile[];
  readonly #storageOf: (workload: Workload) => StorageNeeds;
  readonly #nodes: readonly Nodes[];
  /** The EC2 pools. */
  readonly kinds: readonly NodeKind[];
  readonly #kindsByName: ReadonlyMap<string, NodeKind>;
  readonly #index: KindIndex;
  #offers: Offers | undefined;

  /** `settings` came with the workloads. Where the spec renders the same object, the spec's holds. */
  constructor(cluster: Cluster, settings: readonly Setting[] = []) {
    this.#cluster = cluster;
    this.#config = placementConfig(cluster);
    const all = [...settings, ...renderedSettings(cluster)];
    this.#namespaces = new Namespaces(all);
    this.#storageOf = storageFinder(cluster, all);
    this.#activeTenants = new Set(cluster.tenants.filter((tenant) => !tenant.suspended).map(({ name }) => name));
    this.#reserved = reservedLabels(cluster);
    this.#tenantNodes = tenantNodes(cluster);
    this.#sharedNodePools = sharedNodePools(cluster);
    this.#awsProfiles = profilesOnAws(cluster);
    this.kinds = ec2Pools(cluster).map((pool) => nodeKind(cluster, pool));
    this.#kindsByName = new Map(this.kinds.map((kind) => [kind.pool.name, kind]));
    this.#index = new KindIndex(this.kinds);
    this.#nodes = nodesToSpreadOver(cluster, this.kinds);
  }

  /** A new pod of the workload, as a scheduler would get it. */
  placedPod(workload: Workload): WorkloadPod {
    return this.#admit(workload).admission.pod;
  }

  /** The EC2 pools that an agent would miss. Empty for any other workload. */
  misses(workload: Workload): Miss[] {
    if (workload.kind !== "DaemonSet") return [];
    const { namespace, admission } = this.#admit(workload);
    if (namespace.labels[TENANT_LABEL] !== undefined) return [];
    const needs = needsOf(admission.pod.spec);
    const verdicts = this.kinds.map((each) => ({ pool: each.pool.name, reasons: reasonsAgainst(each, needs) }));
    return missesOf(chartOf(this.#cluster.charts, workload), verdicts);
  }

  explain(workload: Workload): WorkloadExplanation {
    const explanation = this.verdict(workload);
    const { pools, warnings } = explanation;
    if (pools.length > 0) return { ...explanation, warnings: [...warnings, ...this.#reachWarnings(workload, pools)] };
    return { ...explanation, suggestions: this.#allOffers().suggestions(needsOf(this.#admit(workload).pod.spec)) };
  }

  /** The explanation without its suggestions, which take long among thousands of pools. */
  verdict(workload: Workload): WorkloadExplanation {
    return this.#judge(workload, () => this.kinds);
  }

  /** The pools that `explain` would name. Of the other EC2 pools, it is sure to give reasons only for those in `about`. */
  homes(workload: Workload, about: readonly string[] = []): Pick<WorkloadExplanation, "pools" | "reasons"> {
    const named = about.flatMap((pool) => this.#kindsByName.get(pool) ?? []);
    return this.#judge(workload, ({ terms }) => [...new Set([...this.#index.candidates(terms), ...named])]);
  }

  /** Tells whether `explain` would name a pool, for a workload with no volumes. It looks at no other pool. */
  fitter(workload: Workload): (pool: string) => boolean {
    const { refusals, claimed, placed, onEc2 } = this.#follow(workload);
    return (pool) => {
      if (refusals.length > 0) return false;
      const kind = this.#kindsByName.get(pool);
      if (kind) return onEc2(kind).length === 0;
      if (claimed?.pool.name !== pool) return false;
      return reasonsOnceClaimed(this.#cluster.region, claimed, placed.pod.spec).length === 0;
    };
  }

  /** Where an agent runs on fewer pools than it seems meant for, or a chart's workload on more. */
  #reachWarnings(workload: Workload, pools: readonly string[]): string[] {
    const chart = chartOf(this.#cluster.charts, workload);
    if (workload.kind === "DaemonSet") return agentWarnings(chart, this.misses(workload));
    return chart ? chartCaveats(this.#cluster, chart, pools) : [];
  }

  /** What becomes of a pod before a scheduler sees it, which is the same whatever pool is asked about. */
  #follow(workload: Workload) {
    const { kind, namespace: namespaceName } = workload;
    const { namespace, pod, subject, admission } = this.#admit(workload);
    const refusals = [
      ...(workload.invalid ?? []),
      ...admission.refusals.map(({ message }) => message),
      ...this.#namespaces.refusals(namespaceName, pod, minorOf(this.#cluster.version)),
    ];
    const placed = { ...subject, pod: admission.pod };
    const claimed = claimingProfile(this.#awsProfiles, namespaceName, placed);
    const needs = needsOf(admission.pod.spec);
    const onEc2 = (each: NodeKind): FitReason[] => {
      if (claimed) return [{ cause: "fargate", message: `the Fargate profile ${claimed.pool.name} takes the pod` }];
      if (pod.spec.schedulerName === FARGATE_SCHEDULER)
        return [{ cause: "fargate", message: `the pod's scheduler is ${FARGATE_SCHEDULER}` }];
      // A DaemonSet with no nodes has nothing to do, and nothing Pending.
      return [...reasonsAgainst(each, needs), ...(kind !== "DaemonSet" && staysEmpty(each.pool) ? [NO_NODES] : [])];
    };
    return { namespace, pod, subject, admission, refusals, placed, claimed, needs, onEc2 };
  }

  #judge(workload: Workload, kindsFor: (needs: Needs) => readonly NodeKind[]): WorkloadExplanation {
    const { kind, namespace: namespaceName, name } = workload;
    const { namespace, pod, subject, admission, refusals, placed, claimed, needs, onEc2 } = this.#follow(workload);
    const admitted = refusals.length === 0;
    const storage = this.#storageOf(workload);
    const ofNodes = kindsFor(needs).map((each) => ({ kind: each, pool: each.pool.name, reasons: onEc2(each) }));
    const fitting = ofNodes.flatMap((each) => (each.reasons.length === 0 ? each.kind : []));
    const ofVolumes = storage.onEc2(fitting, needs);
    const verdicts = [
      ...ofNodes.map(({ pool, reasons }) => ({ pool, reasons: reasons.concat(ofVolumes.get(pool) ?? []) })),
      ...this.#onFargate(namespace, subject, placed, claimed, admitted).map(({ pool, reasons }) => ({
        pool,
        reasons: reasons.concat(storage.onFargate),
      })),
    ].sort((a, b) => compareText(a.pool, b.pool));

    const pools = admitted ? verdicts.filter(({ reasons }) => reasons.length === 0).map(({ pool }) => pool) : [];
    const fargate = claimed && pools.length > 0 ? fargateSize(pod.spec) : undefined;
    const open = admitted ? fitting.filter(({ pool }) => !ofVolumes.has(pool.name)) : [];
    return {
      kind,
      namespace: namespaceName,
      name,
      admitted,
      pools,
      reasons: [
        ...refusals.map((message): Reason => ({ cause: "admission", message })),
        ...verdicts.flatMap(({ pool, reasons }) => reasons.map((reason) => ({ pool, ...reason }))),
      ],
      ...(fargate && { fargate }),
      suggestions: [],
      warnings: [
        ...admission.warnings.map(({ message }) => message),
        ...caveats(open, needs),
        ...(kind === "DaemonSet" ? [] : spreadCaveats(admission.pod, this.#nodes, open)),
        ...(pools.length > 0 ? storage.caveats(open, needs) : []),
      ],
    };
  }

  #admit({ kind, namespace: name, pod: written, claimTemplates = [] }: Workload) {
    const namespace = this.#namespaces.get(name);
    const pod = this.#namespaces.withDefaults(name, written);
    const claimsVolumes = claimTemplates.length > 0;
    const subject: Subject = { kind: isSubjectKind(kind) ? kind : "ReplicaSet", pod, claimsVolumes };
    const activeTenant = this.#activeTenants.has(namespace.labels[TENANT_LABEL] ?? "");
    const standing = {
      activeTenant,
      reserved: this.#reserved,
      tenantNodes: this.#tenantNodes,
      sharedNodePools: this.#sharedNodePools,
    };
    return { namespace, pod, subject, admission: admit(this.#config, namespace, subject, standing) };
  }

  #onFargate(
    namespace: Namespace,
    subject: Subject,
    placed: Subject,
    claimed: AwsProfile | undefined,
    admitted: boolean,
  ) {
    return this.#config.profiles.map((profile) => {
      const pool = profile.name;
      if (claimed?.pool.name === pool) {
        return { pool, reasons: reasonsOnceClaimed(this.#cluster.region, claimed, placed.pod.spec) };
      }
      const reasons = reasonsAgainstProfile(this.#config, namespace, subject, profile);
      if (reasons.length > 0 || !admitted) return { pool, reasons };
      const taken: FitReason = { cause: "fargate", message: `the Fargate profile ${claimed?.pool.name} takes the pod` };
      return { pool, reasons: [claimed ? taken : notAskedFor(profile)] };
    });
  }

  #allOffers(): Offers {
    if (this.#offers) return this.#offers;
    const profiles = this.#config.profiles.map((profile) => profileRequirements(this.#config, profile));
    const taints = this.#cluster.pools.flatMap((pool) => pool.spec.taints);
    this.#offers = new Offers([...this.kinds.map(({ labels }) => labels), ...profiles], taints);
    return this.#offers;
  }
}
