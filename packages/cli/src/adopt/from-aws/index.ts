import type { Aws } from "../../aws/connect.ts";
import { Attributes, type ClusterInventory, homeOf, type InCluster, Item, lastPart } from "../inventory.ts";
import { isKarpenters, karpenterRoleOf, reachOf, selectedBy } from "../spec/karpenter-rights.ts";
import { asTemplate } from "../spec/launch-configuration.ts";
import { refuseUnfit } from "../spec/refusals.ts";
import { profileOf, securityGroupsOf } from "../spec/template.ts";
import { readLaunchConfigurations, readScalingParts } from "./auto-scaling.ts";
import { readNetwork, readScalingGroups, readSecurityGroups, readTemplates } from "./ec2.ts";
import { readAccess, readAddons, readCapabilities, readNeighbours, readPools } from "./eks.ts";
import { readOidcProvider, readPolicies, readProfiles, readRoles } from "./iam.ts";
import { readKey, readLogGroup, readQueues, readStacks } from "./services.ts";

function rolesOf(item: Item): string[] {
  if (item.type === "aws_eks_pod_identity_association" && !isKarpenters(item)) return [];
  const keys = ["role_arn", "node_role_arn", "pod_execution_role_arn", "service_account_role_arn", "role"];
  const blocks = [item, item.block("compute_config"), ...item.blocks("pod_identity_association")];
  return blocks.flatMap((block) => keys.flatMap((key) => block.texts(key))).map(lastPart);
}

/** Reads a cluster and all that it stands on. No call changes anything. */
export async function readAws(
  aws: Aws,
  cluster: Item,
  inCluster: InCluster | undefined,
  progress: (what: string) => void,
): Promise<ClusterInventory> {
  refuseUnfit(cluster);
  const { name } = homeOf(cluster);
  const config = cluster.block("vpc_config");
  const vpcId = config.text("vpc_id") ?? "";
  const items = [cluster];
  const ofType = (type: string) => items.filter((item) => item.type === type);
  async function read(what: string, reading: () => Promise<Item[]>): Promise<void> {
    progress(what);
    const known = new Set(items.map(({ label }) => label));
    items.push(...(await reading()).filter(({ label, facts }) => facts.isLookUp || !known.has(label)));
  }

  await read("node groups and Fargate profiles", () => readPools(aws, name));
  progress("self-managed groups");
  const scalingGroups = await readScalingGroups(aws, name);
  items.push(...scalingGroups.own);
  await read("launch templates", () => readTemplates(aws, items));
  await read("launch configurations", () => readLaunchConfigurations(aws, items));
  await read("the groups' hooks, schedules and policies", () => readScalingParts(aws, items));
  await read("add-ons", () => readAddons(aws, name));
  await read("capabilities", () => readCapabilities(aws, name));
  await read("access entries", () => readAccess(aws, name));
  await read("the key, the logs and the OIDC provider", async () => [
    ...(await readKey(aws, cluster)),
    ...(await readLogGroup(aws, name)),
    ...(await readOidcProvider(aws, cluster)),
  ]);
  progress("CloudFormation stacks");
  const stacks = await readStacks(aws, name, items);
  const inStacks = stacks.flatMap(({ resources }) => resources);

  const classes = (inCluster?.nodeClasses ?? []).map(({ spec }) => new Attributes(spec));
  const templates = [...ofType("aws_launch_template"), ...ofType("aws_launch_configuration").map(asTemplate)];
  const profiles = [
    ...templates.flatMap((each) => profileOf(each) ?? []),
    ...classes.flatMap((each) => each.texts("instanceProfile")),
  ];
  await read("instance profiles", () => readProfiles(aws, profiles));
  const roles = [
    ...items.flatMap(rolesOf),
    ...classes.flatMap((each) => each.texts("role")),
    ...inStacks.flatMap(({ type, id }) => (type === "AWS::IAM::Role" ? id : [])),
    ...(inCluster?.controllers ?? []).flatMap(({ roleArn }) => (roleArn ? lastPart(roleArn) : [])),
  ];
  await read("roles", () => readRoles(aws, roles));
  await read("policies", () => readPolicies(aws, ofType("aws_iam_role_policy_attachment")));
  const role = karpenterRoleOf({ cluster, items, inCluster });
  const { queueArns, nodeRoles } = reachOf(role, items);
  if (role !== undefined)
    await read("Karpenter's queue and node role", async () => [
      ...(await readQueues(aws, queueArns)),
      ...(await readRoles(aws, nodeRoles)),
    ]);

  await read("the network", () => readNetwork(aws, vpcId));
  const listed = [
    ...config.texts("security_group_ids"),
    ...config.texts("cluster_security_group_id"),
    ...templates.flatMap(securityGroupsOf),
  ];
  const isUsed = (group: Item) =>
    listed.includes(group.id) || classes.some((each) => selectedBy(each.blocks("securityGroupSelectorTerms"), group));
  const isOurs = ({ id, tags }: Item) =>
    inStacks.some((each) => each.id === id) ||
    `kubernetes.io/cluster/${name}` in tags ||
    tags.Name === `${name}-cluster`;
  await read("security groups", () => readSecurityGroups(aws, vpcId, isUsed, isOurs));

  progress("the region's other clusters, for what they share");
  const neighbours = (await readNeighbours(aws, name)).map(
    ({ type, values }) => new Item(type, values, { isLookUp: true }),
  );
  return { source: "aws", cluster, items: [...items, ...neighbours, ...scalingGroups.others], stacks, inCluster };
}
