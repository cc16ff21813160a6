import type { Cluster } from "@keelson/core";
import { type Origin, type Resource, type ResourceType, recordResources } from "@keelson/core/internal";
import { App, type ITerraformDependable, TerraformOutput, type TerraformProvider, TerraformStack } from "cdktf";
import { Construct } from "constructs";
import { amiBeside } from "./ami-beside.ts";
import { applyInputs, type ClusterInputs } from "./cluster-inputs.ts";
import { addElement, type Element } from "./element.ts";
import { allowProviderVersions, provideUnlessProvided } from "./provider.ts";
import { readSpec, type SpecSource, warnOf } from "./read-spec.ts";
import type { ResourceConstructs } from "./resource-classes.ts";
import { networkSubstitutes, type StackNetwork } from "./stack-network.ts";
import { type Substitutes, toTerraform } from "./terraform-syntax.ts";

export interface KeelsonClusterProps {
  readonly spec: SpecSource;
  /** Default: the stack's AWS provider. A stack that has none gets one for the spec's account and region. */
  readonly provider?: TerraformProvider;
  /** The ids and ARNs of what the spec refers to by name, when the same app makes them. */
  readonly inputs?: ClusterInputs;
  /** The VPC and subnets of `inputs`, which Terraform then takes unchecked. */
  readonly network?: StackNetwork;
  /** What must exist before any resource of the cluster, such as the routes of your own VPC. */
  readonly dependsOn?: readonly ITerraformDependable[];
}

const clustersByStack = new WeakMap<TerraformStack, Set<string>>();

/** The AWS side of one spec. Its Terraform addresses follow from the spec alone, wherever it stands in the tree. */
export class KeelsonCluster extends Construct {
  /** The spec, with every default and name worked out. */
  readonly cluster: Cluster;
  readonly #made: { readonly resource: Resource; readonly element: Element }[] = [];

  constructor(scope: Construct, id: string, props: KeelsonClusterProps) {
    const { cluster, findings } = readSpec(props.spec);
    if (props.network && (props.inputs?.vpcId !== undefined || props.inputs?.subnetIds))
      throw new Error("Give the VPC and its subnets in inputs or in network, not in both.");
    super(scope, id);
    this.cluster = cluster;
    warnOf(this, findings);
    this.#joinStack(props);

    const substitutes = props.network ? networkSubstitutes(this, cluster, props.network) : new Map<string, string>();
    const { resources, outputs } = applyInputs(this, cluster, props);
    for (const resource of resources) {
      if (!substitutes.has(`${resource.address}.id`)) this.#add(resource, substitutes, props);
    }
    const first = (props.dependsOn ?? []).map(({ fqn }) => fqn);
    for (const record of recordResources(cluster, resources, first)) addElement(this, record);
    for (const { name, description, value } of outputs) {
      const config = { description, value: toTerraform(value, substitutes), staticId: true };
      new TerraformOutput(this, name, config);
    }
  }

  /** The resources of a type, all of them or those that come from one thing in the spec. */
  resources<Type extends ResourceType>(type: Type, from: Partial<Origin> = {}): ResourceConstructs[Type][] {
    const isWanted = ({ type: other, origin }: Resource, wanted: ResourceType) =>
      other === wanted && origin.kind === (from.kind ?? origin.kind) && origin.name === (from.name ?? origin.name);
    const ofType = (wanted: ResourceType) => this.#made.filter(({ resource }) => isWanted(resource, wanted));
    const byName = type === "data.aws_ami" ? ofType("data.aws_ami_ids") : [];
    const elements = [
      ...ofType(type).map(({ element }) => element),
      ...byName.map(({ resource, element }) => amiBeside(resource, element)),
    ];
    return elements as ResourceConstructs[Type][];
  }

  /** The same, where there must be exactly one. */
  resource<Type extends ResourceType>(type: Type, from: Partial<Origin> = {}): ResourceConstructs[Type] {
    const [only, ...others] = this.resources(type, from);
    if (only && others.length === 0) return only;
    const origins = this.#made
      .filter(({ resource }) => resource.type === type)
      .map(({ resource }) => `${resource.name} (from ${resource.origin.kind} ${resource.origin.name})`);
    throw new Error(
      `Wanted one ${type} from ${JSON.stringify(from)}, and found ${only ? others.length + 1 : "none"}. ` +
        `The cluster ${this.cluster.name} has: ${origins.join(", ") || "none at all"}.`,
    );
  }

  #joinStack({ provider }: KeelsonClusterProps): void {
    const stack = TerraformStack.of(this);
    const names = clustersByStack.get(stack) ?? new Set();
    // cdktf would merge resources that share an address, and say nothing.
    if (names.has(this.cluster.name))
      throw new Error(`The stack ${stack.node.id} has a cluster named ${this.cluster.name} already. Use two stacks.`);
    clustersByStack.set(stack, names.add(this.cluster.name));
    if (App.of(this).hclOutput) throw new Error("Keelson writes Terraform's JSON syntax. Synthesize without --hcl.");
    allowProviderVersions(stack);
    if (!provider) provideUnlessProvided(stack, this.cluster);
  }

  #add(resource: Resource, substitutes: Substitutes, { provider, dependsOn }: KeelsonClusterProps): void {
    const { kind, name } = resource.origin;
    const groupId = `${kind}.${name.replaceAll("/", ".")}`;
    const group = this.node.tryFindChild(groupId) ?? new Construct(this, groupId);
    this.#made.push({ resource, element: addElement(group, resource, { substitutes, provider, dependsOn }) });
  }
}
