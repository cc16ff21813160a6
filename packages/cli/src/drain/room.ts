import {
  addToGroup,
  labelReasons,
  matchesSelector,
  type Needs,
  nodeRequirements,
  type Pool,
  parseQuantity,
  type Requirements,
  reasonsAgainst,
  satisfies,
  untolerated,
} from "@keelson/core/internal";
import { isReady, type LiveNode, type LivePod } from "../live/objects.ts";
import type { Growth } from "./growth.ts";
import type { PodReplacement } from "./replacements.ts";
import { hostPortsOf, type Resident, type Survey } from "./survey.ts";

/** Where a pod's replacement could go, or why it could go nowhere. */
export type Move = { readonly pod: LivePod } & ({ readonly to: string } | { readonly reason: string });

interface Host {
  readonly node: LiveNode;
  readonly pool?: Pool;
  readonly labels: Requirements;
  readonly free: Map<string, number>;
  readonly ports: Set<number>;
}

/** Below any real request, and above the error in a sum of thousandths. */
const ROUNDING = 1e-6;

const nameOf = ({ pool, node }: Host) => pool?.name ?? node.metadata.name;

function occupy(host: Host, { requests, hostPorts }: Resident): void {
  for (const [resource, amount] of [...requests, ["pods", 1] as const])
    host.free.set(resource, (host.free.get(resource) ?? 0) - amount);
  for (const port of hostPorts) host.ports.add(port);
}

function hasRoom({ free }: Host, { requests }: Needs): boolean {
  return [...requests, ["pods", 1] as const].every(
    ([resource, amount]) => amount <= (free.get(resource) ?? 0) + ROUNDING,
  );
}

/** The nodes that stay, filled with one replacement after another as the scheduler could fill them. */
class Room {
  readonly #hosts: Host[];
  readonly #neighbours = new Map<string, Resident[]>();
  readonly #growing: readonly (Growth & { readonly free: Map<string, number> })[];

  constructor(survey: Survey, leaving: ReadonlySet<LiveNode>, growing: readonly Growth[]) {
    const hosts = new Map<LiveNode, Host>();
    for (const [node, pool] of survey.ec2) {
      const isClosed = node.spec?.unschedulable && !survey.justCordoned?.includes(node.metadata.name);
      if (leaving.has(node) || isClosed || !isReady(node)) continue;
      const amounts = Object.entries(node.status?.allocatable ?? {});
      const free = new Map(amounts.map(([resource, text]) => [resource, parseQuantity(text) ?? 0]));
      hosts.set(node, {
        node,
        pool,
        labels: nodeRequirements(node.metadata.name, node.metadata.labels),
        free,
        ports: new Set(),
      });
    }
    for (const resident of survey.residents)
      if (!leaving.has(resident.node)) this.#settle(resident, hosts.get(resident.node));
    this.#hosts = [...hosts.values()];
    this.#growing = growing.map((each) => ({ ...each, free: new Map(each.free) }));
  }

  place(pod: LivePod, needs: Needs, hasVolume: boolean): Move {
    const { namespace = "", labels } = pod.metadata;
    const hostPorts = hostPortsOf(needs.spec);
    const shunned = this.#shunned(namespace, needs);
    const matches = (host: Host) => satisfies(host.labels, needs.terms);
    const suits = (host: Host) =>
      untolerated(host.node.spec?.taints ?? [], needs.spec.tolerations).length === 0 && matches(host);
    const isApart = (host: Host) => !shunned(host.node) && !hostPorts.some((port) => host.ports.has(port));
    const host = this.#hosts.find((each) => hasRoom(each, needs) && suits(each) && isApart(each));
    if (host) {
      this.#settle({ node: host.node, namespace, labels, requests: needs.requests, hostPorts }, host);
      return { pod, to: nameOf(host) };
    }
    const taken = new Map([...needs.requests, ["pods", 1]]);
    const open = this.#growing.filter(({ kind }) => reasonsAgainst(kind, needs).length === 0);
    const grown = open.find(({ free }) =>
      [...free].every(([resource, left]) => left > 0 && (taken.get(resource) ?? 0) <= left + ROUNDING),
    );
    if (grown) {
      for (const [resource, left] of grown.free) grown.free.set(resource, left - (taken.get(resource) ?? 0));
      return { pod, to: `${grown.kind.pool.name}, on a new node` };
    }
    if (open[0]) return { pod, reason: `no other node can take it, and ${open[0].kind.pool.name} may not grow enough` };

    const suitable = this.#hosts.filter(suits);
    if (suitable.some(isApart)) return { pod, reason: "no other node that suits it has room for it" };
    if (suitable.length > 0)
      return { pod, reason: "its anti-affinity or its host ports rule out every other node that suits it" };
    if (this.#hosts.some(matches))
      return { pod, reason: "every other node with the labels that it needs has a taint that it does not tolerate" };
    const [nearest] = this.#hosts
      .map((each) => ({ name: nameOf(each), reasons: labelReasons(each.labels, needs) }))
      .sort((a, b) => a.reasons.length - b.reasons.length);
    const whose = hasVolume ? "it and its volumes need" : "it needs";
    const detail = nearest ? ` (${nearest.name}: ${nearest.reasons[0]?.message})` : "";
    return { pod, reason: `no other node has the labels that ${whose}${detail}` };
  }

  #settle(resident: Resident, host: Host | undefined): void {
    if (host) occupy(host, resident);
    addToGroup(this.#neighbours, resident.namespace, resident);
  }

  /** Whether the pod's required anti-affinity keeps it off a node. Namespaces chosen by label are not looked into. */
  #shunned(namespace: string, { spec }: Needs): (node: LiveNode) => boolean {
    const terms = spec.affinity?.podAntiAffinity?.requiredDuringSchedulingIgnoredDuringExecution ?? [];
    const tests = terms.map(({ topologyKey, labelSelector, namespaces }) => {
      const domainOf = (node: LiveNode) => node.metadata.labels?.[topologyKey];
      const others = (namespaces?.length ? namespaces : [namespace]).flatMap(
        (each) => this.#neighbours.get(each) ?? [],
      );
      const taken = new Set(
        others.filter(({ labels }) => matchesSelector(labelSelector, labels)).map(({ node }) => domainOf(node)),
      );
      return (node: LiveNode) => domainOf(node) !== undefined && taken.has(domainOf(node));
    });
    return (node) => tests.some((test) => test(node));
  }
}

/** Finds a place for the replacement of each pod on the `leaving` nodes, the hardest to place first. */
export function findRoom(
  survey: Survey,
  leaving: readonly LiveNode[],
  replacements: ReadonlyMap<LivePod, PodReplacement>,
  growing: readonly Growth[],
): Move[] {
  const room = new Room(survey, new Set(leaving), growing);
  const size = (each: PodReplacement, resource: string) =>
    "needs" in each ? (each.needs.requests.get(resource) ?? 0) : 0;
  const tied = (each: PodReplacement) => Number("needs" in each && each.hasVolume);
  return leaving
    .flatMap((node) => survey.members.get(node) ?? survey.drainedElsewhere.get(node) ?? [])
    .flatMap((pod) => replacements.get(pod) ?? [])
    .sort((a, b) => tied(b) - tied(a) || size(b, "cpu") - size(a, "cpu") || size(b, "memory") - size(a, "memory"))
    .map((each) => {
      if ("needs" in each) return room.place(each.pod, each.needs, each.hasVolume);
      return "fargate" in each ? { pod: each.pod, to: each.fargate } : each;
    });
}
