export interface Template {
  /** Completes "An EKS cluster with ...". */
  readonly has: string;
  readonly zoneCount: number;
  readonly nat: "single" | "perZone";
  /** The part of the spec after `access`. */
  readonly body: string;
  readonly files?: Readonly<Record<string, string>>;
  /** What the cluster lacks until its in-cluster side is synced. */
  readonly needsSync?: string;
}

/** The newest release of awslabs/amazon-eks-ami that public repositories named on 2026-12-31. */
const RELEASE = "v20261119";

/** Unpinned, Karpenter replaces every node at each release. */
const IMAGE = `image: { version: ${RELEASE} } # Take the newest from github.com/awslabs/amazon-eks-ami/releases.`;

export const TEMPLATES = {
  managed: {
    has: "one managed node group",
    zoneCount: 2,
    nat: "single",
    body: `nodeGroups:
  general:
    instanceTypes: [m7i.large]
    size: { min: 2, max: 2 }

addons:
  metrics-server: {}
`,
  },

  "self-managed": {
    has: "self-managed node groups: plain Auto Scaling groups, one of them on Spot",
    zoneCount: 2,
    nat: "single",
    needsSync: "nodes are not drained before they are replaced, and the Spot group does not scale",
    body: `nodeGroups:
  system:
    managed: false
    instanceTypes: [m7i.large]
    size: { min: 2, max: 2 }
    update: { waitForReady: true } # An old node goes only once its new one is Ready.
  workers:
    managed: false
    instanceTypes: [m7i.xlarge, m6i.xlarge, m5.xlarge]
    capacity: spot
    size: { min: 1, max: 6 }
    autoscale: true # by cluster-autoscaler
    update: { waitForReady: true }
    labels: { tier: workers }
    userData:
      before: sysctl -w net.core.somaxconn=4096
`,
  },

  fargate: {
    has: "no EC2 nodes: every pod runs on Fargate, CoreDNS included",
    zoneCount: 2,
    nat: "single",
    needsSync: "pods' logs are not sent to CloudWatch",
    body: `fargateProfiles:
  default:
    selectors: [{ namespace: "*" }]
    logs: true
`,
  },

  karpenter: {
    has: "a small group for system pods, and Karpenter for all other nodes",
    zoneCount: 3,
    nat: "perZone",
    needsSync: "Karpenter is not installed, so only system pods can run",
    body: `nodeGroups:
  # Karpenter cannot run on the nodes that it creates.
  system:
    instanceTypes: [m7g.large]
    size: { min: 2, max: 2 }
    taints: ["CriticalAddonsOnly=true:NoSchedule"]

nodePools:
  general:
    capacity: [spot, on-demand]
    requirements:
      - { key: karpenter.k8s.aws/instance-category, operator: In, values: [c, m, r] }
      - { key: karpenter.k8s.aws/instance-memory, operator: Gt, values: ["2048"] } # In MiB. Less leaves little for pods.
    ${IMAGE}
    limits: { cpu: "200" }

addons:
  metrics-server: {}
`,
  },

  "multi-tenant": {
    has: "two teams, each on nodes of its own",
    zoneCount: 3,
    nat: "perZone",
    needsSync: "the tenants have no namespaces and no nodes",
    body: `nodeGroups:
  system:
    instanceTypes: [m7g.large]
    size: { min: 2, max: 2 }

nodePools:
  # One pool serves every tenant, and no node is shared between two of them.
  teams:
    perTenant: true
    nodePoolPerTenant: true # Each has the limits below to itself, and its own tags.
    capacity: [spot, on-demand]
    requirements:
      - { key: karpenter.k8s.aws/instance-category, operator: In, values: [c, m, r] }
      - { key: karpenter.k8s.aws/instance-memory, operator: Gt, values: ["2048"] } # In MiB. Less leaves little for pods.
    ${IMAGE}
    limits: { cpu: "400" }

tenants:
  payments:
    namespaces: [payments, payments-jobs]
    # admins: [role/payments] # The role must exist before you deploy.
    quota: { requests.cpu: "100", requests.memory: 400Gi }
    tags: { cost-centre: payments }
  search:
    quota: { requests.cpu: "200" }
    selfService:
      file: teams/search.yaml # The team edits this file, within the bounds below.
      instanceFamilies: [c7g, m7g]
      maxCpu: 128
      # These keep the team from blocking patching. Raise the image's floor to make it take a newer release.
      maxExpireAfter: 720h
      maxTerminationGracePeriod: 24h
      maxFrozenHours: 120
      minImageVersions: { al2023: ${RELEASE} }
`,
    files: {
      "teams/search.yaml": `# The search team's own pools. A change here needs an Argo CD sync and no Terraform run.
apiVersion: keelson.dev/v1alpha1
kind: TenantPools

nodePools:
  search-indexers:
    instanceTypes: [c7g.2xlarge, c7g.4xlarge]
    labels: { work: indexing }
    ${IMAGE}
    limits: { cpu: "64" }
`,
    },
  },
} as const satisfies Record<string, Template>;

export type TemplateName = keyof typeof TEMPLATES;
