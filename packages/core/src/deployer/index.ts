import { addToGroup } from "../data/groups.ts";
import { lastPart } from "../data/last-part.ts";
import { isExpression, referencesIn, type Text } from "../desired/aws/expression.ts";
import { desiredAws } from "../desired/aws/index.ts";
import type { Resource, ResourceOf } from "../desired/aws/resource.ts";
import type { ResourceType } from "../desired/aws/resource-types.ts";
import type { Cluster } from "../model/cluster.ts";
import { iamArn } from "../model/names.ts";
import { statedRole } from "../model/pools/questions.ts";
import { adoptedGrants, copyGrants, heldGrants } from "./adopted-grants.ts";
import { CONNECTION_GRANTS } from "./connection-grants.ts";
import { type PolicyDocument, policyDocuments } from "./documents.ts";
import { drainGrants } from "./drain-grants.ts";
import { EC2_GRANTS } from "./ec2-grants.ts";
import { EKS_GRANTS } from "./eks-grants.ts";
import type { GrantContext, GrantTable, IamGrant } from "./grant.ts";
import { IAM_GRANTS } from "./iam-grants.ts";
import { liveGrants } from "./live-grants.ts";
import { SERVICE_GRANTS } from "./service-grants.ts";
import { stateGrants } from "./state-grants.ts";

const GRANTS: GrantTable = { ...EC2_GRANTS, ...CONNECTION_GRANTS, ...EKS_GRANTS, ...IAM_GRANTS, ...SERVICE_GRANTS };

function contextOf(cluster: Cluster, resources: readonly Resource[]): GrantContext {
  // Our roles by address, and the user's own by name, which is all that an instance profile keeps of one.
  const arns = new Map<string, string>();
  const policies = new Map<string, string[]>();
  const keyOf = (role: Text) => (isExpression(role) ? (referencesIn(role)[0] ?? "") : role);
  for (const pool of cluster.pools) {
    const role = statedRole(pool);
    if (role) arns.set(lastPart(role), iamArn(cluster, role));
  }
  const ofKarpenter = cluster.spec.adopted?.karpenter?.role;
  if (ofKarpenter) arns.set(ofKarpenter, iamArn(cluster, `role/${ofKarpenter}`));
  for (const { type, address, attributes } of resources) {
    if (type === "aws_iam_role") arns.set(address, iamArn(cluster, `role/${attributes.name}`));
    if (type === "aws_iam_role_policy_attachment") {
      const key = keyOf(attributes.role);
      addToGroup(policies, key, attributes.policyArn);
    }
  }
  return {
    cluster,
    roleArn: (role) => arns.get(keyOf(role)) ?? keyOf(role),
    policiesOf: (role) => policies.get(keyOf(role)) ?? [],
  };
}

interface Extras {
  readonly drains?: boolean;
  readonly copies?: boolean;
}

function grantsOf(cluster: Cluster, { drains, copies }: Extras): IamGrant[] {
  const { resources } = desiredAws(cluster);
  const context = contextOf(cluster, resources);
  const needs = <Type extends ResourceType>(resource: ResourceOf<Type>) => GRANTS[resource.type](resource, context);
  return [
    ...resources.flatMap((each) => heldGrants(each, cluster) ?? needs(each)),
    ...adoptedGrants(cluster),
    ...liveGrants(cluster),
    ...(drains ? drainGrants(cluster, resources) : []),
    ...(copies ? copyGrants(cluster) : []),
    ...stateGrants(cluster),
  ];
}

/**
 * The managed policies with which one principal can deploy, update and destroy each of these clusters.
 * With `drains` it can run `keelson deploy` too, and with `copies`, `keelson adopt --refresh --copy`.
 */
export function deployerPolicies(clusters: readonly Cluster[], extras: Extras = {}): PolicyDocument[] {
  return policyDocuments(clusters.flatMap((cluster) => grantsOf(cluster, extras)));
}
