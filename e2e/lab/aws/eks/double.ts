import type { Moto, Scope } from "../moto/moto.ts";
import { partitionOf } from "../partition.ts";
import type { PublicImages } from "../public-images.ts";
import { accessOperations } from "./access.ts";
import { addonOperations } from "./addons.ts";
import { capabilityOperations } from "./capabilities.ts";
import { clusterOperations } from "./clusters.ts";
import { fargateProfileOperations } from "./fargate-profiles.ts";
import { identityProviderOperations } from "./identity-providers.ts";
import { nodeGroupOperations } from "./node-groups.ts";
import { podIdentityOperations } from "./pod-identity.ts";
import { found, Refusal } from "./refusal.ts";
import { rollbackOperations } from "./rollback.ts";
import type { Insight, Operation, Region } from "./state.ts";
import { resourcesIn, tagOperations } from "./tags.ts";

const routes = [
  ...clusterOperations,
  ...rollbackOperations,
  ...nodeGroupOperations,
  ...fargateProfileOperations,
  ...addonOperations,
  ...capabilityOperations,
  ...accessOperations,
  ...podIdentityOperations,
  ...identityProviderOperations,
  ...tagOperations,
].map((operation) => ({
  operation,
  pattern: new RegExp(`^${operation.route.replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`),
}));

interface Answer {
  action: string;
  params: Record<string, unknown>;
  status: number;
  result: unknown;
  /** The error's type, after a refusal. */
  code?: string;
}

/** A stand-in for the EKS API, written from what sources.ts lists. It shares no code with the packages. */
export class EksDouble {
  /** Every add-on that was ever seen with nowhere to run, and why. */
  readonly degraded: string[] = [];
  readonly #regions = new Map<string, Region>();
  readonly #moto: Moto;
  readonly #images: PublicImages;
  #last: Promise<unknown> = Promise.resolve();

  constructor(moto: Moto, images: PublicImages) {
    this.#moto = moto;
    this.#images = images;
  }

  async answer(scope: Scope, request: { method: string; url: string; body: string }): Promise<Answer> {
    const { pathname, searchParams } = new URL(request.url, "http://eks");
    const line = `${request.method} ${pathname}`;
    const route = routes.find(({ pattern }) => pattern.test(line));
    if (!route) throw new Error(`The EKS double does not serve ${line}`);
    const params: Record<string, unknown> = JSON.parse(request.body || "{}");
    for (const key of searchParams.keys())
      params[key] = key === "tagKeys" ? searchParams.getAll(key) : searchParams.get(key);
    for (const [key, value] of Object.entries(route.pattern.exec(line)?.groups ?? {}))
      params[key] = decodeURIComponent(value);
    const { action } = route.operation;
    try {
      return { action, params, status: 200, result: await this.#run(route.operation, params, scope) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { action, params, status: error.status, code: error.code, result: { message: error.message } };
    }
  }

  /** An operation by its name, with path parameters among the others. The cluster's is always `clusterName`. */
  call<Result>(scope: Scope, action: string, params: object): Promise<Result> {
    const route = routes.find(({ operation }) => operation.action === action);
    if (!route) throw new Error(`The EKS double does not serve ${action}`);
    return this.#run(route.operation, params, scope) as Promise<Result>;
  }

  installOwnCni(scope: Scope, name: string): void {
    found(this.#region(scope).clusters, name, "cluster").hasOwnCni = true;
  }

  setInsights(scope: Scope, name: string, insights: Insight[]): void {
    found(this.#region(scope).clusters, name, "cluster").insights = insights;
  }

  ageUpdates(scope: Scope, name: string, days: number): void {
    const { updates = [] } = found(this.#region(scope).clusters, name, "cluster");
    for (const update of updates) update.createdAt -= days * 24 * 60 * 60;
  }

  arns(scope: Scope): string[] {
    return [...resourcesIn(this.#region(scope)).keys()];
  }

  /** One at a time, so that a check and the change that it guards see the same state. */
  #run(operation: Operation, params: object, scope: Scope): Promise<unknown> {
    const run = async () =>
      structuredClone((await operation.run(structuredClone(params) as never, this.#region(scope))) ?? {});
    const result = this.#last.then(run);
    this.#last = result.catch(() => {});
    return result;
  }

  #region({ account, region }: Scope): Region {
    const key = `${account}/${region}`;
    const state = this.#regions.get(key) ?? {
      account,
      region,
      partition: partitionOf(region),
      clusters: new Map(),
      aws: this.#moto.in({ account, region }),
      parameter: (name: string) => this.#images.parameter(name, region),
      degraded: this.degraded,
    };
    this.#regions.set(key, state);
    return state;
  }
}
