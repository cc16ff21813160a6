import type { Cluster } from "@keelson/core";
import { nodeConfig } from "../../packages/cli/src/adopt/testing/user-data.ts";
import { plainCluster } from "../deploy/plain-cluster.ts";
import type { Configuration } from "../lab/aws/index.ts";

export const SSM_IMAGE =
  "resolve:ssm:/aws/service/eks/optimized-ami/1.35/amazon-linux-2023/x86_64/standard/recommended/image_id";

const userData = (labels: string) => btoa(nodeConfig(`--node-labels=${labels}`));
const launching = (name: string) => ({ id: `\${aws_launch_template.${name}.id}`, version: "1" });
const inPolicy = (name: string) => ({
  launch_template_specification: { launch_template_id: launching(name).id, version: "1" },
});

/** A cluster in plain Terraform, with a group for each way to launch that a new version of one template does not reach. */
export function withOddTemplates(cluster: Cluster, images: { x86: string; arm: string }): Configuration {
  const { provider, resource } = plainCluster(cluster) as { provider: object; resource: Record<string, object> };
  const subnets = cluster.network.subnets.map(({ key }) => key);
  const profile = "${aws_iam_instance_profile.own.name}";
  const disk = { volume_size: 50, volume_type: "gp3", encrypted: true };
  const template = (name: string, more: object = {}) => ({
    ...{ name, image_id: images.x86, instance_type: "m5.large", user_data: userData(`work=${name}`) },
    iam_instance_profile: { name: profile },
    metadata_options: { http_tokens: "required", http_put_response_hop_limit: 2 },
    block_device_mappings: { device_name: "/dev/xvda", ebs: disk },
    tag_specifications: { resource_type: "instance", tags: { Name: name } },
    tags: { team: "old" },
    ...more,
  });
  const group = (name: string, launch: object) => ({
    ...{ name, min_size: 1, max_size: 1, vpc_zone_identifier: subnets },
    tag: [{ key: `kubernetes.io/cluster/${cluster.name}`, value: "owned", propagate_at_launch: true }],
    ...launch,
  });
  const managed = (name: string) => ({
    ...{ cluster_name: "${aws_eks_cluster.main.name}", node_group_name: name, subnet_ids: subnets },
    node_role_arn: "${aws_iam_role.nodes.arn}",
    launch_template: launching("custom"),
    scaling_config: { min_size: 1, max_size: 1, desired_size: 1 },
  });
  const roles = resource.aws_iam_role as Record<string, object>;
  return {
    provider,
    resource: {
      ...resource,
      aws_iam_role: { ...roles, own: roles.nodes },
      aws_iam_instance_profile: { own: { role: "${aws_iam_role.own.name}" } },
      aws_eks_node_group: { ...resource.aws_eks_node_group, blue: managed("blue"), green: managed("green") },
      aws_launch_configuration: {
        legacy: {
          ...{ name: "legacy", image_id: images.x86, instance_type: "m5.large", iam_instance_profile: profile },
          ...{ user_data_base64: userData("work=legacy"), enable_monitoring: false, ebs_optimized: true },
          ebs_block_device: { device_name: "/dev/xvdb", ...disk },
          metadata_options: { http_endpoint: "enabled", http_tokens: "required", http_put_response_hop_limit: 2 },
        },
      },
      aws_launch_template: {
        ...Object.fromEntries(["shared", "owned", "behind", "x86"].map((name) => [name, template(name)])),
        arm: template("arm", { image_id: images.arm, user_data: userData("work=x86,chip=arm") }),
        parameter: template("parameter", { image_id: SSM_IMAGE }),
        custom: template("custom", { iam_instance_profile: undefined }),
      },
      aws_autoscaling_group: {
        legacy: group("legacy", { launch_configuration: "${aws_launch_configuration.legacy.name}" }),
        left: group("left", { launch_template: launching("shared") }),
        right: group("right", { launch_template: launching("shared") }),
        owned: group("owned", { launch_template: launching("owned") }),
        stranger: group("stranger", { launch_template: launching("owned"), tag: [] }),
        behind: group("behind", {
          mixed_instances_policy: {
            instances_distribution: { on_demand_base_capacity: 1 },
            launch_template: {
              ...inPolicy("behind"),
              override: [{ instance_type: "m5.large" }, { instance_type: "m6i.large" }],
            },
          },
        }),
        chips: group("chips", {
          mixed_instances_policy: {
            launch_template: {
              ...inPolicy("x86"),
              override: [
                { instance_type: "m7g.large", weighted_capacity: "1", ...inPolicy("arm") },
                { instance_type: "m5.large", weighted_capacity: "1" },
              ],
            },
          },
        }),
        parameter: group("parameter", { launch_template: launching("parameter"), min_size: 0 }),
      },
    },
  };
}
