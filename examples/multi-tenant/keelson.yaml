# yaml-language-server: $schema=./node_modules/@keelson/cli/schemas/cluster.schema.json
# An EKS cluster with two teams, each on nodes of its own.
apiVersion: keelson.dev/v1alpha1
kind: Cluster
name: multi-tenant
account: "111122223333"
region: eu-west-1
version: "1.36"

network:
  zones: [eu-west-1a, eu-west-1b, eu-west-1c]
  nat: perZone

# Nobody else can use the cluster, not even its creator. Each principal must exist before you deploy.
access:
  admin: { principal: role/platform, policies: [ClusterAdmin] }

nodeGroups:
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
    image: { version: v20261119 } # Take the newest from github.com/awslabs/amazon-eks-ami/releases.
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
      minImageVersions: { al2023: v20261119 }

gitops:
  repoUrl: "https://git.example.com/platform/clusters.git"

# Without this, Terraform's state is a file in this folder.
# terraform:
#   backend:
#     s3:
#       bucket: my-terraform-state
#       key: keelson/111122223333/eu-west-1/multi-tenant.tfstate
#       region: eu-west-1 # of the bucket
#       encrypt: true
#       use_lockfile: true
