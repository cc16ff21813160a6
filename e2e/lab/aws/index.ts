import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { SpecSource } from "@keelson/cdktf-constructs";
import type { Cluster } from "@keelson/core";
import { readSpec } from "../../../packages/cdktf-constructs/src/read-spec.ts";
import { type Configuration, synthesize, typesIn } from "./configuration.ts";
import { EksDouble } from "./eks/double.ts";
import type { Insight } from "./eks/state.ts";
import { type RecordedCall, startGateway } from "./gateway.ts";
import { motoInventory } from "./inventory.ts";
import { type Call, type Scope, startMoto } from "./moto/moto.ts";
import { PublicImages } from "./public-images.ts";
import { createSurroundings } from "./surroundings.ts";
import { type ProviderVersion, startProvider } from "./terraform.ts";
import {
  type PlannedAction,
  type PlanOptions,
  type Program,
  type ResourceChange,
  type StateResource,
  Workspace,
} from "./workspace.ts";

export { runProgram } from "./terraform.ts";
export type { Configuration, RecordedCall, ResourceChange, Scope, StateResource };

/** A spec that is deployed. Wherever a spec is asked for, it is a path, plain data or a parsed cluster. */
export interface Stack {
  /** As last applied. */
  readonly cluster: Cluster;
  readonly configuration: Configuration;
  /** What Terraform would change, for this or another spec. Plans of one stack may run side by side. */
  plan(spec?: SpecSource, options?: PlanOptions): Promise<ResourceChange[]>;
  /** The same plan's actions alone, which is quicker. */
  actions(spec: SpecSource): Promise<PlannedAction[]>;
  apply(spec: SpecSource): Promise<void>;
  destroy(): Promise<void>;
  resources(): StateResource[];
  outputs(): Record<string, unknown>;
  /** Calls AWS in the cluster's account and region. */
  readonly call: Call;
}

/** AWS on loopback. It has one set of credentials and one provider process, so work on one stack at a time. */
export interface AwsLab {
  /** Makes what the spec says exists already, except a cluster, and then applies the spec. */
  deploy(spec: SpecSource): Promise<Stack>;
  /** Only the first half of that, and signs in to the spec's account. */
  prepare(spec: SpecSource): Promise<Cluster>;
  /** An empty state, for a configuration of any kind. */
  workspace(program?: Program): Workspace;
  /** From now on the credentials belong to this account. */
  signIn(account: string): void;
  /** Calls AWS without being recorded. For EKS, path parameters go among the others, the cluster's as `clusterName`. */
  in(scope: Scope): Call;
  /** Everything that exists in the account and region, sorted. */
  inventory(scope: Scope): Promise<string[]>;
  /** From now on EC2 lists only these types. Karpenter's work for each pool grows with their number. */
  offerOnly(instanceTypes: readonly string[]): void;
  publishNewImages(): void;
  /** Adds a release of this day, as YYYYMMDD, to the listings of every image family. */
  listRelease(date: string): void;
  /** Stands for installing a CNI with kubectl: from now on the cluster's nodes become Ready. */
  installOwnCni(cluster: Cluster): void;
  /** What EKS's own checks of the cluster are to have found. */
  setInsights(cluster: Scope & { name: string }, insights: Insight[]): void;
  /** Puts the cluster's changes of version this much further in the past. */
  ageUpdates(cluster: Scope & { name: string }, days: number): void;
  /** DescribeImages no longer finds the image of this name. */
  withdrawImage(name: string): void;
  /** Every call that came to the endpoint, in order, except Karpenter's. */
  readonly calls: RecordedCall[];
  /** Every add-on that was ever seen with nowhere to run. */
  readonly degraded: readonly string[];
  /** The whole environment for a program that should use the lab. Never run one synchronously: the lab answers from this process. */
  readonly env: Record<string, string>;
  /** The same for a program that deploys only this spec. Terraform then starts two seconds sooner. */
  envFor(spec: SpecSource): Record<string, string>;
  /** The same for a configuration that has only these types of resources and data sources. */
  envForTypes(types: readonly string[]): Record<string, string>;
  /** A scratch folder, which `stop` removes. */
  readonly folder: string;
  stop(): Promise<void>;
}

export async function startAws({ provider: version = "newest" }: { provider?: ProviderVersion } = {}): Promise<AwsLab> {
  const folder = mkdtempSync(join(tmpdir(), "keelson-aws-"));
  const moto = await startMoto();
  const images = new PublicImages();
  const eks = new EksDouble(moto, images);
  const gateway = await startGateway(moto, eks, images);
  const provider = await startProvider(version, gateway.url, folder);

  const lab: AwsLab = {
    folder,
    env: provider.env,
    envFor: (spec) => provider.envFor(typesIn(synthesize(spec, folder).configuration)),
    envForTypes: (types) => provider.envFor(types),
    calls: gateway.calls,
    degraded: eks.degraded,
    workspace: (program) => new Workspace(folder, provider, program),
    publishNewImages: () => images.publishNewImages(),
    installOwnCni: (cluster) => eks.installOwnCni(cluster, cluster.name),
    setInsights: (cluster, insights) => eks.setInsights(cluster, cluster.name, insights),
    ageUpdates: (cluster, days) => eks.ageUpdates(cluster, cluster.name, days),
    listRelease: (date) => images.list(date),
    withdrawImage: (name) => images.withdraw(name),
    offerOnly(instanceTypes) {
      gateway.instanceTypes = instanceTypes;
    },
    signIn(account) {
      gateway.account = account;
    },
    in:
      ({ account, region }) =>
      (service, action, params = {}, chosenId) =>
        service === "eks"
          ? eks.call({ account, region }, action, params)
          : moto.in({ account, region })(service, action, params, chosenId),
    inventory: async (scope) => [...eks.arns(scope), ...(await motoInventory(moto.in(scope)))].sort(),
    async prepare(spec) {
      const { cluster } = readSpec(spec);
      lab.signIn(cluster.account);
      await createSurroundings(lab.in(cluster), cluster);
      return cluster;
    },
    async deploy(spec) {
      const stack = stackOf(lab, await lab.prepare(spec));
      await stack.apply(stack.cluster);
      return stack;
    },
    async stop() {
      gateway.stop();
      await Promise.all([provider.stop(), moto.stop()]);
      rmSync(folder, { recursive: true, force: true });
    },
  };
  return lab;
}

function stackOf(lab: AwsLab, cluster: Cluster): Stack {
  const workspace = lab.workspace();
  const stack = {
    cluster,
    configuration: {},
    call: lab.in(cluster),
    resources: () => workspace.resources(),
    outputs: () => workspace.outputs(),
    plan(spec?: SpecSource, options?: PlanOptions) {
      lab.signIn(cluster.account);
      return workspace.plan(spec ? synthesize(spec, lab.folder).configuration : stack.configuration, options);
    },
    actions(spec: SpecSource) {
      lab.signIn(cluster.account);
      return workspace.actions(synthesize(spec, lab.folder).configuration);
    },
    async apply(spec: SpecSource) {
      Object.assign(stack, synthesize(spec, lab.folder));
      lab.signIn(cluster.account);
      await createSurroundings(stack.call, stack.cluster);
      await workspace.apply(stack.configuration);
    },
    destroy() {
      lab.signIn(cluster.account);
      return workspace.destroy();
    },
  };
  return stack;
}
