import {
  type Allotment,
  allot,
  type Claimant,
  CONTROLLER,
  type ControllerConfig,
  chargeOf,
  DEFAULT_MAX_OBJECTS,
  news,
  objectFinding,
  ownValue,
  type PoolJudgement,
  stableJson,
  statusOf,
  type TeamRoom,
  tenantSuspended,
} from "@keelson/core/internal";
import { ClusterError, isConflict, messageOf } from "@keelson/kubernetes-client";
import { Events } from "./events.ts";
import { Judgements, REFUSAL_LASTS_MS } from "./judgements.ts";
import type { LeaderTerm } from "./leader.ts";
import { CpuLedger } from "./ledger.ts";
import type { MadeKind } from "./live-objects.ts";
import { milliCpuIn, type PoolParts, PoolView } from "./pool-view.ts";
import { PoolWriter } from "./pool-writer.ts";
import type { LiveSettings } from "./settings.ts";
import { WorkQueue } from "./work-queue.ts";

/** A budget's schedule starts and ends with no event. */
const WHILE_DRAINING_MS = 15_000;

/** A tenant's namespaces, which share its bounds, or one namespace that is no tenant's. */
interface Team {
  readonly tenant?: string;
  readonly namespaces: readonly string[];
}

function teamOf(config: ControllerConfig, namespace: string): Team {
  const tenant = config.tenantOf.get(namespace);
  return { tenant, namespaces: ownValue(config.spec?.tenants, tenant ?? "")?.namespaces ?? [namespace] };
}

function parsed(text: string | undefined): unknown {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}

const isRefusal = (error: unknown) => error instanceof ClusterError && [400, 413, 422].includes(error.httpStatus ?? 0);

/** Keeps every TenantPool's objects and status as the core decides, a team at a time. */
export class TenantPoolLoop {
  readonly view: PoolView;
  readonly queue: WorkQueue;
  readonly #term: LeaderTerm;
  readonly #settings: LiveSettings;
  readonly #events: Events;
  readonly #writer: PoolWriter;
  readonly #ledger: CpuLedger;
  readonly #judgements = new Map<string, Judgements>();

  constructor(term: LeaderTerm, settings: LiveSettings, kinds: readonly MadeKind[]) {
    this.#term = term;
    this.#settings = settings;
    // A team goes by its first namespace.
    const add = (namespace: string | undefined): void => {
      const { latest } = settings;
      if (latest && namespace !== undefined) this.queue.add(teamOf(latest, namespace).namespaces[0] ?? namespace);
    };
    const tenantChanged = (tenant: string) => add(ownValue(settings.latest?.spec?.tenants, tenant)?.namespaces?.[0]);
    this.view = new PoolView(term, kinds, { namespaceChanged: add, tenantChanged });
    this.#events = new Events(term, { apiVersion: CONTROLLER.apiVersion, kind: "TenantPool" }, "pools");
    this.#writer = new PoolWriter(term, this.view, this.#events);
    this.#ledger = new CpuLedger(term);
    const mayWork = () => this.view.current && settings.config !== undefined;
    this.queue = new WorkQueue(term, { part: "pools", mayWork, work: (key) => this.#reconcile(key) });
    const addAll = (): void => {
      for (const namespace of [...this.view.namespaces(), ...(settings.latest?.tenantOf.keys() ?? [])]) add(namespace);
    };
    settings.onChange(term.signal, addAll);
    addAll();
  }

  async #reconcile(key: string): Promise<number | undefined> {
    const { config } = this.#settings;
    if (!config) return 0;
    const team = teamOf(config, key);
    // The settings have given the namespace to another team, which is in the queue.
    if (team.namespaces[0] !== key) return undefined;
    const known = this.#judgements.get(key);
    const judgements = known?.config === config ? known : new Judgements(config);
    judgements.beginPass();
    const all = team.namespaces.flatMap((namespace) => this.view.partsIn(namespace));
    if (all.length > 0) this.#judgements.set(key, judgements);
    else this.#judgements.delete(key);

    const partsOf = new Map(all.map((parts) => [this.#claimant(parts, team, judgements), parts]));
    const room = this.#roomOf(config, team);
    const failures: unknown[] = [];
    let again: number | undefined;
    for (const [claimant, allotment] of allot([...partsOf.keys()], room)) {
      const parts = partsOf.get(claimant);
      if (!parts) continue;
      if (this.#settings.config !== config || !this.view.current || this.#term.signal.aborted) return 0;
      let failure: string | undefined;
      try {
        await this.#carryOut(parts, claimant, allotment);
      } catch (error) {
        if (isRefusal(error) && typeof allotment.outcome === "object") {
          judgements.refuse(allotment.outcome, messageOf(error));
          return 0;
        }
        failures.push(error);
        if (isConflict(error)) continue;
        failure = messageOf(error);
      }
      await this.#report(parts, team, allotment, failure).catch((error) => failures.push(error));
      if (!claimant.wanted) again = WHILE_DRAINING_MS;
      if (allotment.findings.some(({ code }) => code === "refused-by-cluster")) again ??= REFUSAL_LASTS_MS;
    }
    const held = [...partsOf.keys()].reduce((sum, claimant) => sum + chargeOf(claimant), 0);
    if (team.tenant !== undefined && room.maxCpu !== undefined) this.#ledger.set(team.tenant, held);
    if (failures.length > 0) throw failures[0];
    return again;
  }

  #claimant({ name, owner, object, made, taken, claims }: PoolParts, team: Team, judgements: Judgements): Claimant {
    const { NodePool: nodePool } = made;
    const live = nodePool && {
      since: nodePool.since,
      limit: nodePool.limit,
      accepted: judgements.of({ ...owner, spec: parsed(nodePool.accepted) }),
    };
    const judge = (spec: unknown): PoolJudgement => {
      if (taken) {
        const message = `there is a ${taken} named ${name} already, which is not this TenantPool's`;
        return { findings: [objectFinding("pool-name-taken", ["metadata", "name"], message, "Use another name.")] };
      }
      const { tenant = "" } = team;
      const isSuspended = ownValue(judgements.config.spec?.tenants, tenant)?.suspended;
      if (isSuspended && stableJson(spec) !== nodePool?.accepted) return { findings: [tenantSuspended(tenant)] };
      return judgements.of({ ...owner, spec });
    };
    const wanted = object && !object.isLeaving ? judge(object.spec) : undefined;
    return { name, since: object?.since ?? "", wanted, live, used: milliCpuIn(claims) };
  }

  #roomOf({ spec, givenPools }: ControllerConfig, { tenant = "" }: Team): TeamRoom {
    const { maxCpu, maxObjects = DEFAULT_MAX_OBJECTS } = ownValue(spec?.tenants, tenant)?.selfService ?? {};
    const file = { limit: 0, charge: 0 };
    for (const nodePool of this.view.ofFile(tenant, givenPools)) {
      const used = milliCpuIn(this.view.claims.group(nodePool.name));
      // A file's pool is without a limit only until the sync that brought the bound reaches it.
      const limit = Number.isFinite(nodePool.limit) ? nodePool.limit : 0;
      file.limit += limit;
      file.charge += Math.max(limit, used);
    }
    return { tenant, maxCpu, maxObjects, file };
  }

  async #carryOut(parts: PoolParts, { wanted }: Claimant, { outcome }: Allotment): Promise<void> {
    if (!wanted) await this.#writer.remove(parts);
    else if (outcome === "paused") await this.#writer.pause(parts);
    else if (outcome !== "untouched") await this.#writer.make(parts, outcome);
  }

  async #report(judged: PoolParts, { tenant }: Team, allotment: Allotment, failure: string | undefined): Promise<void> {
    const { name, object, made, claims } = this.view.partsOf(judged.owner);
    if (!object || object.uid !== judged.object?.uid || object.generation !== judged.object.generation) return;
    const { NodePool: nodePool, EC2NodeClass: nodeClass } = made;
    // The object changed under the pass, which wrote nothing.
    if (typeof allotment.outcome === "object" && !nodePool && failure === undefined) return;
    const said = nodeClass?.unready || nodePool?.unready || "Karpenter has not judged its NodePool yet.";
    const unready = nodePool?.unready === undefined ? undefined : said;
    const state = {
      ...allotment,
      ...{ tenant, failure, generation: object.generation, isDeleted: object.isLeaving },
      ...{ nodes: claims.length, used: milliCpuIn(claims) },
      nodePool: nodePool && { name, limit: nodePool.limit, unready },
    };
    const before = object.status?.conditions ?? [];
    const status = statusOf(state, before, this.#term.api.now);
    if (!(await this.#writer.setStatus(object, status))) return;
    for (const { status: truth, reason, message } of news(before, status.conditions)) {
      const type = truth === "True" || reason === "Draining" ? "Normal" : "Warning";
      this.#events.add(object, type, reason, message || `Its pool is ${name}.`);
    }
  }
}
