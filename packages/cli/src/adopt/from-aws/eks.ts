import { AwsError } from "../../aws/aws-error.ts";
import type { Aws } from "../../aws/connect.ts";
import {
  accessPoliciesOf,
  accessPrincipals,
  addonNames,
  fargateProfileNames,
  findCluster,
  nodeGroupNames,
} from "../../aws/lookups.ts";
import { allPages } from "../../aws/pages.ts";
import { CommandError } from "../../command.ts";
import { Item } from "../inventory.ts";
import { unlessDenied } from "./denied.ts";
import { describeEach } from "./each.ts";
import { inSnakeCase } from "./spelling.ts";

async function clusterNames(aws: Aws): Promise<string[]> {
  const eks = await aws.eks();
  return allPages(
    (nextToken) => eks.listClusters({ nextToken }),
    (page) => page.clusters,
  );
}

export async function readCluster(aws: Aws, name: string): Promise<Item> {
  const cluster = await findCluster(aws, name);
  if (!cluster) {
    const others = await clusterNames(aws);
    const way = others.length > 0 ? `It has ${others.join(", ")}.` : "Check --region and --profile.";
    throw new CommandError(`this account has no cluster ${name} in ${aws.region}. ${way}`, 1);
  }
  const logs = cluster.logging?.clusterLogging?.flatMap(({ enabled, types = [] }) => (enabled ? types : []));
  const values = { id: name, vpc_config: inSnakeCase(cluster.resourcesVpcConfig), enabled_cluster_log_types: logs };
  return new Item("aws_eks_cluster", { ...inSnakeCase(cluster), ...values });
}

const part = (type: string, cluster: string, id: string, values: object) =>
  new Item(type, { ...values, id, cluster_name: cluster });

export async function readPools(aws: Aws, clusterName: string): Promise<Item[]> {
  const eks = await aws.eks();
  const groups = await nodeGroupNames(aws, clusterName);
  const profiles = await fargateProfileNames(aws, clusterName);
  async function group(nodegroupName: string): Promise<Item[]> {
    const found = inSnakeCase((await eks.describeNodegroup({ clusterName, nodegroupName })).nodegroup);
    const renamed = {
      node_group_name: nodegroupName,
      node_role_arn: found.node_role,
      subnet_ids: found.subnets,
      taint: found.taints,
    };
    return [part("aws_eks_node_group", clusterName, nodegroupName, { ...found, ...renamed })];
  }
  async function profile(fargateProfileName: string): Promise<Item[]> {
    const found = inSnakeCase((await eks.describeFargateProfile({ clusterName, fargateProfileName })).fargateProfile);
    const renamed = { subnet_ids: found.subnets, selector: found.selectors };
    return [part("aws_eks_fargate_profile", clusterName, fargateProfileName, { ...found, ...renamed })];
  }
  return [...(await describeEach(groups, group)), ...(await describeEach(profiles, profile))];
}

/** An add-on's own associations are part of it, as they are for the provider. */
export async function readAddons(aws: Aws, clusterName: string): Promise<Item[]> {
  const eks = await aws.eks();
  const listed = await allPages(
    (nextToken) => eks.listPodIdentityAssociations({ clusterName, nextToken }),
    (page) => page.associations,
  );
  const associations = await describeEach(listed, async ({ associationId }) => [
    inSnakeCase((await eks.describePodIdentityAssociation({ clusterName, associationId })).association),
  ]);
  const names = await addonNames(aws, clusterName);
  const addons = await describeEach(names, async (addonName) => {
    const found = inSnakeCase((await eks.describeAddon({ clusterName, addonName })).addon);
    const own = associations.filter(({ owner_arn }) => owner_arn === found.addon_arn);
    return [part("aws_eks_addon", clusterName, addonName, { ...found, pod_identity_association: own })];
  });
  const others = associations.filter(({ owner_arn }) => !owner_arn);
  const idOf = ({ namespace, service_account }: (typeof others)[number]) => `${namespace}/${service_account}`;
  return [...addons, ...others.map((each) => part("aws_eks_pod_identity_association", clusterName, idOf(each), each))];
}

/** Argo CD, ACK and kro, as EKS runs them. Not every region has the call. */
export async function readCapabilities(aws: Aws, clusterName: string): Promise<Item[]> {
  const eks = await aws.eks();
  const [type, all] = ["aws_eks_capability", `${clusterName}/*`];
  const reading = allPages(
    (nextToken) => eks.listCapabilities({ clusterName, nextToken }),
    (page) => page.capabilities?.map((each) => part(type, clusterName, each.capabilityName ?? "", inSnakeCase(each))),
  );
  return unlessDenied(type, all, reading).catch((error) => {
    if (!(error instanceof AwsError && ["missing", "refused"].includes(error.fault))) throw error;
    return [new Item(type, { id: all }, { staysBecause: `EKS did not list these (${error.code})` })];
  });
}

export async function readAccess(aws: Aws, clusterName: string): Promise<Item[]> {
  const eks = await aws.eks();
  const principals = await accessPrincipals(aws, clusterName);
  const entries = await describeEach(principals, async (principalArn) => {
    const { accessEntry } = await eks.describeAccessEntry({ clusterName, principalArn });
    const policies = await accessPoliciesOf(aws, clusterName, principalArn);
    return [
      part("aws_eks_access_entry", clusterName, principalArn, {
        ...inSnakeCase(accessEntry),
        user_name: accessEntry?.username,
      }),
      ...policies.map((policy) =>
        part("aws_eks_access_policy_association", clusterName, `${principalArn}#${policy.policyArn}`, {
          ...inSnakeCase(policy),
          principal_arn: principalArn,
        }),
      ),
    ];
  });
  const configs = await allPages(
    (nextToken) => eks.listIdentityProviderConfigs({ clusterName, nextToken }),
    (page) => page.identityProviderConfigs,
  );
  const providers = await describeEach(configs, async (identityProviderConfig) => {
    const oidc = (await eks.describeIdentityProviderConfig({ clusterName, identityProviderConfig }))
      .identityProviderConfig?.oidc;
    const values = { oidc: inSnakeCase(oidc), tags: oidc?.tags };
    return [part("aws_eks_identity_provider_config", clusterName, identityProviderConfig.name ?? "", values)];
  });
  return [...entries, ...providers];
}

/** The region's other clusters with their pools and add-ons. The console offers each new one the same roles. */
export async function readNeighbours(aws: Aws, own: string): Promise<Item[]> {
  const found: Item[] = [];
  for (const name of (await clusterNames(aws)).filter((each) => each !== own))
    found.push(await readCluster(aws, name), ...(await readPools(aws, name)), ...(await readAddons(aws, name)));
  return found;
}
