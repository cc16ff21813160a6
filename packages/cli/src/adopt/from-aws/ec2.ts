import { unlessMissing } from "../../aws/aws-error.ts";
import type { Aws } from "../../aws/connect.ts";
import { securityGroupRulesOf } from "../../aws/lookups.ts";
import { allPages } from "../../aws/pages.ts";
import { Item } from "../inventory.ts";
import { balancersOf } from "../spec/load-balancers.ts";
import { templatesOf } from "../spec/template.ts";
import { describeEach } from "./each.ts";
import { inSnakeCase } from "./spelling.ts";

/** A subnet that no table names has the VPC's main one. */
export async function readNetwork(aws: Aws, vpcId: string): Promise<Item[]> {
  const ec2 = await aws.ec2();
  const Filters = [{ Name: "vpc-id", Values: [vpcId] }];
  const { Vpcs = [] } = await ec2.describeVpcs({ VpcIds: [vpcId] });
  const subnets = await allPages(
    (NextToken) => ec2.describeSubnets({ Filters, NextToken }),
    (page) => page.Subnets,
  );
  const tables = await allPages(
    (NextToken) => ec2.describeRouteTables({ Filters, NextToken }),
    (page) => page.RouteTables,
  );
  const main = tables.find(({ Associations }) => Associations?.some(({ Main }) => Main));
  const isLookUp = { isLookUp: true };
  return [
    ...Vpcs.map((vpc) => new Item("aws_vpc", { ...inSnakeCase(vpc), id: vpcId })),
    ...tables.map(({ RouteTableId: id, Routes = [] }) => {
      const route = Routes.map((each) => ({ cidr_block: each.DestinationCidrBlock, gateway_id: each.GatewayId }));
      return new Item("aws_route_table", { id, route }, isLookUp);
    }),
    ...subnets.flatMap((subnet) => {
      const table = tables.find(({ Associations }) =>
        Associations?.some(({ SubnetId }) => SubnetId === subnet.SubnetId),
      );
      const association = { subnet_id: subnet.SubnetId, route_table_id: (table ?? main)?.RouteTableId };
      return [
        new Item("aws_subnet", { ...inSnakeCase(subnet), id: subnet.SubnetId }),
        new Item("aws_route_table_association", association, isLookUp),
      ];
    }),
  ];
}

/** Those of the whole region. */
export async function readAllScalingGroups(aws: Aws): Promise<Item[]> {
  const autoScaling = await aws.autoScaling();
  const groups = await allPages(
    (NextToken) => autoScaling.describeAutoScalingGroups({ NextToken, MaxRecords: 100 }),
    (page) => page.AutoScalingGroups,
  );
  return groups.map((group) => {
    const { AutoScalingGroupName: name, LaunchTemplate, MixedInstancesPolicy: mixed } = group;
    const launchTemplate = {
      ...inSnakeCase(mixed?.LaunchTemplate),
      override: mixed?.LaunchTemplate?.Overrides?.map(inSnakeCase),
    };
    return new Item("aws_autoscaling_group", {
      ...inSnakeCase(group),
      id: name,
      name,
      vpc_zone_identifier: group.VPCZoneIdentifier?.split(",").map((id) => id.trim()),
      launch_configuration: group.LaunchConfigurationName,
      launch_template: LaunchTemplate && { id: LaunchTemplate.LaunchTemplateId, version: LaunchTemplate.Version },
      mixed_instances_policy: mixed && { ...inSnakeCase(mixed), launch_template: launchTemplate },
    });
  });
}

/**
 * A cluster's, less those that EKS made for a managed group. Each of the rest is a look-up, with its load balancers and,
 * unless EKS made it, its templates.
 */
export async function readScalingGroups(aws: Aws, cluster: string): Promise<{ own: Item[]; others: Item[] }> {
  const groups = await readAllScalingGroups(aws);
  const isOfEks = ({ tags }: Item) => "eks:nodegroup-name" in tags;
  const isOwn = (group: Item) => `kubernetes.io/cluster/${cluster}` in group.tags && !isOfEks(group);
  const asLookUp = (group: Item) => {
    const launch_template = isOfEks(group) ? [] : templatesOf(group).map(({ id }) => ({ id }));
    return new Item(
      group.type,
      { id: group.id, launch_template, load_balancers: balancersOf(group) },
      { isLookUp: true },
    );
  };
  return { own: groups.filter(isOwn), others: groups.filter((group) => !isOwn(group)).map(asLookUp) };
}

/** Each group's templates, at the version that it launches. */
export async function readTemplates(aws: Aws, groups: readonly Item[]): Promise<Item[]> {
  const ec2 = await aws.ec2();
  // Of two versions of one template, that of the main one is read.
  const launched = groups.flatMap((group) => templatesOf(group).reverse());
  const versions = new Map(launched.map(({ id, version }) => [id, version]));
  return describeEach(versions, async ([id, version]) => {
    const describe = async (which: string) => {
      const answer = await unlessMissing(
        ec2.describeLaunchTemplateVersions({ LaunchTemplateId: id, Versions: [which] }),
      );
      return (answer?.LaunchTemplateVersions ?? []).slice(0, 1);
    };
    const [[latest], found] = [await describe("$Latest"), await describe(version)];
    return found.map(({ LaunchTemplateData: data, VersionNumber, DefaultVersion }) => {
      const numbers = {
        version_number: VersionNumber,
        latest_version: latest?.VersionNumber,
        default_version: DefaultVersion ? VersionNumber : undefined,
      };
      const interfaces = data?.NetworkInterfaces?.map((each) => ({
        ...inSnakeCase(each),
        security_groups: each.Groups,
      }));
      const renamed = { vpc_security_group_ids: data?.SecurityGroupIds, network_interfaces: interfaces };
      return new Item("aws_launch_template", { ...inSnakeCase(data), ...renamed, ...numbers, id });
    });
  });
}

/** @param isOurs whether a group was made for this cluster. Any other may serve the whole VPC. */
export async function readSecurityGroups(
  aws: Aws,
  vpcId: string,
  used: (group: Item) => boolean,
  isOurs: (group: Item) => boolean,
): Promise<Item[]> {
  const ec2 = await aws.ec2();
  const all = await allPages(
    (NextToken) => ec2.describeSecurityGroups({ Filters: [{ Name: "vpc-id", Values: [vpcId] }], NextToken }),
    (page) => page.SecurityGroups,
  );
  const groups = all.map(
    (group) =>
      new Item("aws_security_group", {
        id: group.GroupId,
        name: group.GroupName,
        ...inSnakeCase({ Tags: group.Tags }),
      }),
  );
  return describeEach(groups.filter(used), async (group) => {
    const facts = isOurs(group) ? {} : { staysBecause: "nothing shows that it was made for this cluster" };
    const rules = await securityGroupRulesOf(aws, group.id);
    const ruleItems = rules.map(
      ({ SecurityGroupRuleId: id, IsEgress, IpProtocol, ReferencedGroupInfo }) =>
        new Item(`aws_vpc_security_group_${IsEgress ? "egress" : "ingress"}_rule`, {
          id,
          security_group_rule_id: id,
          security_group_id: group.id,
          ip_protocol: IpProtocol,
          referenced_security_group_id: ReferencedGroupInfo?.GroupId,
        }),
    );
    return [new Item(group.type, group.values, facts), ...ruleItems];
  });
}
