import { instanceType } from "../catalog/instance-types.ts";
import { addToGroup } from "../data/groups.ts";
import { compareText, sortedSet } from "../data/order.ts";
import { COMPUTE_TYPE, INSTANCE_TYPE_LABEL, OS_LABEL } from "../kubernetes/keys.ts";
import type { PodSpec, StringMap } from "../kubernetes/pod.ts";
import { parseQuantity } from "../kubernetes/quantity.ts";
import type { Cluster, Pool } from "../model/cluster.ts";
import { TENANT_LABEL } from "../model/labels.ts";
import { ACCELERATOR_RESOURCES } from "../model/node-capacity.ts";
import { runsOnEc2, varietyOf } from "../model/pools/questions.ts";
import { type FargateSize, fargateSize } from "../placement/fargate-size.ts";
import { requestsOf } from "../workloads/amounts.ts";
import type { GroupMembers } from "../workloads/held-pool-finder.ts";
import type { WorkloadPodSpec } from "../workloads/objects.ts";
import { isFargateNode, PoolFinder } from "../workloads/pool-finder.ts";
import { extrasOf } from "./demand.ts";
import { type Estimate, type Estimator, networkNotes, type PoolCost, totalOf } from "./estimate.ts";
import { extraPrices, NOTHING, type NotedFigures, priced, sumFigures } from "./figures.ts";
import { instanceItem } from "./prices.ts";
import { exactly, type Range, sumOf, times } from "./range.ts";
import type { TenantCost } from "./tenants.ts";

export interface RunningNode {
  readonly metadata: { readonly name: string; readonly labels?: StringMap };
  /** The id of its EC2 instance. */
  readonly instance?: string;
  readonly status?: { readonly capacity?: StringMap; readonly allocatable?: StringMap };
}

export interface RunningPod {
  readonly metadata: { readonly labels?: StringMap; readonly annotations?: StringMap };
  readonly spec: WorkloadPodSpec;
}

/** Null stands for no tenant. */
type Payer = string | null;

interface Host {
  readonly node: RunningNode;
  readonly requests: Map<Payer, Map<string, number>>;
}

/** One node or Fargate pod, with the fraction of it that each pays. */
interface Charge {
  readonly row: Pick<PoolCost, "name" | "kind" | "tenant">;
  readonly figures: NotedFigures;
  readonly shares: ReadonlyMap<Payer, number>;
}

const SHARED_BY = ["cpu", "memory", ...Object.values(ACCELERATOR_RESOURCES)];

/** Fargate notes what it bills on the pod, as `0.25vCPU 0.5GB`. */
function billedSize({ metadata, spec }: RunningPod): FargateSize | undefined {
  const [, vcpu, memoryGb] = /^([\d.]+)vCPU ([\d.]+)GB$/.exec(metadata.annotations?.CapacityProvisioned ?? "") ?? [];
  return vcpu ? { vcpu: Number(vcpu), memoryGb: Number(memoryGb) } : fargateSize(spec satisfies PodSpec);
}

/** Each payer's weight is the largest fraction of the node that its pods request, of any one resource. */
function sharesOf({ node, requests }: Host): Map<Payer, number> {
  const fraction = (amounts: ReadonlyMap<string, number>, resource: string) => {
    const room = parseQuantity(node.status?.allocatable?.[resource] ?? "");
    return room ? (amounts.get(resource) ?? 0) / room : 0;
  };
  const weights = [...requests]
    .map(([payer, amounts]) => ({ payer, weight: Math.max(...SHARED_BY.map((each) => fraction(amounts, each))) }))
    .filter(({ weight }) => weight > 0);
  const sum = weights.reduce((total, { weight }) => total + weight, 0);
  return new Map(sum === 0 ? [[null, 1]] : weights.map(({ payer, weight }) => [payer, weight / sum]));
}

function rowOf(pool: Pool | undefined): Charge["row"] {
  return { name: pool?.name ?? null, kind: pool ? varietyOf(pool) : null, tenant: pool?.tenant ?? null };
}

/** A month of what runs now. Give it every node, then each pod as it passes. */
export class RunningCost {
  readonly #cluster: Cluster;
  readonly #estimator: Estimator;
  readonly #finder: PoolFinder;
  readonly #hosts = new Map<string, Host>();
  readonly #fargateNodes = new Set<string>();
  readonly #fargatePods: Charge[] = [];

  constructor(cluster: Cluster, estimator: Estimator, nodes: Iterable<RunningNode>, members?: GroupMembers) {
    this.#cluster = cluster;
    this.#estimator = estimator;
    this.#finder = new PoolFinder(cluster, members);
    for (const node of nodes) {
      const { name, labels } = node.metadata;
      if (isFargateNode(labels)) this.#fargateNodes.add(name);
      else this.#hosts.set(name, { node, requests: new Map() });
    }
  }

  /** @param tenant that of its namespace */
  addPod(pod: RunningPod, tenant: string | undefined): void {
    const { nodeName = "" } = pod.spec;
    if (this.#fargateNodes.has(nodeName)) this.#fargatePods.push(this.#onFargate(pod, tenant));
    const host = this.#hosts.get(nodeName);
    if (!host) return;
    const sums = host.requests.get(tenant ?? null) ?? new Map<string, number>();
    for (const [resource, amount] of requestsOf(pod.spec)) sums.set(resource, (sums.get(resource) ?? 0) + amount);
    host.requests.set(tenant ?? null, sums);
  }

  result(): Estimate & { readonly tenants: readonly TenantCost[] } {
    const charges = [...[...this.#hosts.values()].map((host) => this.#onEc2(host)), ...this.#fargatePods];
    const byPool = new Map<string | null, Charge[]>(this.#cluster.pools.map(({ name }) => [name, []]));
    for (const charge of charges) addToGroup(byPool, charge.row.name, charge);
    const written = new Map<string | null, Pool>(this.#cluster.pools.map((pool) => [pool.name, pool]));
    const pools = [...byPool].map(([name, all]): PoolCost => {
      const figures = all.map((charge) => charge.figures);
      const notes = sortedSet(figures.flatMap((each) => each.notes));
      return { ...(all[0]?.row ?? rowOf(written.get(name))), ...sumFigures(figures), notes };
    });
    const fixed = this.#estimator.fixed(this.#cluster);
    const notes = networkNotes(this.#cluster);
    return { total: totalOf(pools, fixed), pools, tenants: this.#tenants(charges), fixed, notes };
  }

  #tenants(charges: readonly Charge[]): TenantCost[] {
    const paid = new Map<Payer, { monthly: Range; row: Charge["row"] }[]>();
    for (const { name } of this.#cluster.tenants) paid.set(name, []);
    for (const { row, figures, shares } of charges)
      for (const [payer, share] of shares) addToGroup(paid, payer, { monthly: times(figures.monthly, share), row });
    return [...paid]
      .sort(([a], [b]) => Number(a === null) - Number(b === null) || compareText(a ?? "", b ?? ""))
      .map(([name, parts]) => {
        const namesOf = (isOwn: boolean) =>
          sortedSet(
            parts.flatMap(({ row }) => ((name !== null && row.tenant === name) === isOwn ? (row.name ?? []) : [])),
          );
        const monthly = sumOf(parts.map((part) => part.monthly));
        return { name, monthly, pools: namesOf(true), sharedPools: namesOf(false) };
      });
  }

  #onFargate(pod: RunningPod, tenant: string | undefined): Charge {
    const size = billedSize(pod);
    const price =
      size && this.#estimator.prices.of({ "fargate-vcpu-hour": size.vcpu, "fargate-gb-hour": size.memoryGb });
    const figures = { ...NOTHING, monthly: exactly(price), notes: size ? [] : ["the size of a pod is not known"] };
    return {
      row: rowOf(this.#finder.ofFargatePod(pod.metadata.labels)),
      figures,
      shares: new Map([[tenant ?? null, 1]]),
    };
  }

  #onEc2(host: Host): Charge {
    const { labels = {} } = host.node.metadata;
    const pool = this.#finder.ofEc2Node(labels, host.node.instance);
    const name = labels[INSTANCE_TYPE_LABEL] ?? "a node with no instance type";
    const isKnown = runsOnEc2(pool) && !pool.external;
    const os = labels[OS_LABEL] ?? "linux";
    const stated = isKnown ? extrasOf(this.#cluster, pool) : { volumes: [], isPublic: false };
    const { prices } = this.#estimator;
    const extras = extraPrices(stated, prices);
    const { price, fee } = priced({ name }, { os, isAuto: labels[COMPUTE_TYPE] === "auto" }, prices);
    const type = instanceType(name);
    const figures = {
      monthly: exactly(price === undefined ? undefined : price + extras.all),
      nodes: exactly(1),
      cpus: exactly(type?.cpu ?? parseQuantity(host.node.status?.capacity?.cpu ?? "")),
      gpus: exactly(type && (type.accelerator?.count ?? 0)),
      disks: exactly(isKnown ? extras.disks : undefined),
      autoModeFee: exactly(fee),
      notes: [
        ...(price === undefined ? [`there is no price for ${instanceItem(name, os)}`] : []),
        ...(isKnown ? [] : ["its disks are not in the spec, and are left out"]),
      ],
    };
    const owner = pool?.tenant ?? labels[TENANT_LABEL];
    return { row: rowOf(pool), figures, shares: owner === undefined ? sharesOf(host) : new Map([[owner, 1]]) };
  }
}
