import { CHART_PINS } from "../../catalog/chart-pins.ts";
import type { JsonObject } from "../../data/json.ts";
import type { Cluster } from "../cluster.ts";
import { CLUSTER_TAG } from "../labels.ts";
import type { ControllerFacts } from "./facts.ts";
import { certificateValues, keepCertificate, LATER_WAVE, webhookListMark } from "./load-balancer-certificate.ts";
import { loadBalancerPolicy } from "./load-balancer-policy.ts";
import { serviceAccountValues, systemPoolValues } from "./shared-values.ts";

/** Pods cannot ask the instance metadata service for the VPC, and a created one's id is known to Terraform alone. */
function vpcOf({ name, network: { vpc } }: Cluster): JsonObject {
  if (vpc.source === "id") return { vpcId: vpc.id };
  return { vpcTags: vpc.source === "name" ? { Name: vpc.name } : { Name: name, [CLUSTER_TAG]: name } };
}

const values: ControllerFacts["values"] = (cluster, controller) => ({
  ...systemPoolValues(cluster),
  serviceAccount: serviceAccountValues(controller),
  clusterName: cluster.name,
  region: cluster.region,
  ...vpcOf(cluster),
  // The only kind of target that reaches pods on Fargate.
  defaultTargetType: "ip",
  // Only a dual-stack load balancer has IPv6 targets.
  ...(cluster.network.ipFamily === "ipv6" && { ingressClassParams: { spec: { ipAddressType: "dualstack" } } }),
  // It would ask these services about every load balancer, and wait for an answer.
  ...(!cluster.network.internet && { enableShield: false, enableWaf: false, enableWafv2: false }),
  ...LATER_WAVE,
  resources: { requests: { cpu: "100m", memory: "128Mi" } },
});

export const loadBalancerController: ControllerFacts = {
  repository: "https://aws.github.io/eks-charts",
  versions: CHART_PINS["aws-load-balancer-controller"],
  image: {
    path: ["image"],
    repository: "public.ecr.aws/eks/aws-load-balancer-controller",
    // Before 3.0 the chart was one major version behind.
    tag: (chart) => `v${chart.replace(/^1\./, "2.")}`,
  },
  calls: ["elasticloadbalancing"],
  workload: "Deployment",
  isNeeded: () => false,
  values,
  resourcesPath: ["resources"],
  policy: loadBalancerPolicy,
  overrides: certificateValues,
  certificateMark: webhookListMark,
  application: keepCertificate,
};
