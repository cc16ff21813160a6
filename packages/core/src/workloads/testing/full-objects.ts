// Valid objects, other than workloads, that between them meet each rule in api/ for a spec's `objects`.

const RBAC = "rbac.authorization.k8s.io";
const NETWORKING = "networking.k8s.io/v1";
const ADMISSION = "admissionregistration.k8s.io/v1";

const clusterWide = (apiVersion: string, kind: string, fields: object, name = "web") => ({
  apiVersion,
  kind,
  metadata: { name },
  ...fields,
});
const namespaced = (apiVersion: string, kind: string, fields: object) => ({
  ...clusterWide(apiVersion, kind, fields),
  metadata: { name: "web", namespace: "default" },
});

const selector = { matchLabels: { app: "web" } };
const rule = { apiGroups: [""], resources: ["pods"], verbs: ["get"] };
const account = { kind: "ServiceAccount", name: "ci", namespace: "tools" };
const onPods = { apiGroups: [""], apiVersions: ["v1"], operations: ["CREATE"], resources: ["pods"] };

const NETWORK = [
  namespaced("v1", "Service", {
    spec: {
      selector: { app: "web" },
      ports: [
        { name: "http", port: 80, targetPort: "http", appProtocol: "http" },
        { name: "dns", port: 53, targetPort: 5353, protocol: "UDP" },
      ],
    },
  }),
  namespaced("v1", "Service", {
    spec: {
      type: "LoadBalancer",
      ports: [{ port: 443 }],
      loadBalancerClass: "service.k8s.aws/nlb",
      loadBalancerSourceRanges: ["10.0.0.0/8"],
      externalTrafficPolicy: "Local",
    },
  }),
  namespaced("v1", "Service", { spec: { clusterIP: "None" } }),
  namespaced("v1", "Service", { spec: { type: "ExternalName", externalName: "db.example.com" } }),
  namespaced(NETWORKING, "Ingress", {
    spec: {
      ingressClassName: "alb",
      tls: [{ hosts: ["*.example.com"], secretName: "site" }],
      rules: [
        {
          host: "www.example.com",
          http: {
            paths: [{ path: "/shop", pathType: "Prefix", backend: { service: { name: "web", port: { number: 80 } } } }],
          },
        },
      ],
    },
  }),
  clusterWide(NETWORKING, "IngressClass", {
    spec: {
      controller: "ingress.k8s.aws/alb",
      parameters: { apiGroup: "elbv2.k8s.aws", kind: "IngressClassParams", name: "alb" },
    },
  }),
  namespaced(NETWORKING, "NetworkPolicy", {
    spec: {
      podSelector: selector,
      policyTypes: ["Ingress", "Egress"],
      ingress: [{ from: [{ namespaceSelector: selector }], ports: [{ port: "http", protocol: "TCP" }] }],
      egress: [
        { to: [{ ipBlock: { cidr: "10.0.0.0/8", except: ["10.1.0.0/16"] } }], ports: [{ port: 80, endPort: 90 }] },
      ],
    },
  }),
];

const RIGHTS = [
  namespaced(`${RBAC}/v1`, "Role", { rules: [rule] }),
  clusterWide(`${RBAC}/v1`, "ClusterRole", { rules: [rule, { nonResourceURLs: ["/metrics"], verbs: ["get"] }] }),
  namespaced(`${RBAC}/v1`, "RoleBinding", {
    roleRef: { apiGroup: RBAC, kind: "Role", name: "web" },
    subjects: [account, { apiGroup: RBAC, kind: "Group", name: "developers" }],
  }),
  clusterWide(`${RBAC}/v1`, "ClusterRoleBinding", {
    roleRef: { kind: "ClusterRole", name: "view" },
    subjects: [account],
  }),
  namespaced("v1", "ServiceAccount", { automountServiceAccountToken: false, imagePullSecrets: [{ name: "pull" }] }),
];

const BOUNDS = [
  namespaced("v1", "ResourceQuota", { spec: { hard: { "requests.cpu": "2", pods: "10", "count/jobs.batch": "5" } } }),
  namespaced("v1", "LimitRange", {
    spec: {
      limits: [
        {
          type: "Container",
          min: { cpu: "1" },
          defaultRequest: { cpu: "2" },
          default: { cpu: "4" },
          max: { cpu: "8" },
        },
        { type: "PersistentVolumeClaim", max: { storage: "1Ti" } },
      ],
    },
  }),
  namespaced("policy/v1", "PodDisruptionBudget", { spec: { selector, maxUnavailable: "10%" } }),
  namespaced("autoscaling/v2", "HorizontalPodAutoscaler", {
    spec: {
      scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "web" },
      minReplicas: 2,
      maxReplicas: 5,
      metrics: [
        { type: "Resource", resource: { name: "cpu", target: { type: "Utilization", averageUtilization: 70 } } },
      ],
      behavior: {
        scaleDown: { stabilizationWindowSeconds: 60, policies: [{ type: "Pods", value: 1, periodSeconds: 60 }] },
      },
    },
  }),
];

const SETTINGS = [
  namespaced("v1", "ConfigMap", { data: { "app.conf": "a" }, binaryData: { logo: "YWJj" }, immutable: true }),
  namespaced("v1", "Secret", {
    type: "kubernetes.io/tls",
    data: { "tls.crt": "YWJj" },
    stringData: { "tls.key": "a" },
  }),
  clusterWide("scheduling.k8s.io/v1", "PriorityClass", { value: 100, preemptionPolicy: "Never" }),
  clusterWide("node.k8s.io/v1", "RuntimeClass", { handler: "runsc", scheduling: { nodeSelector: { sandbox: "yes" } } }),
  clusterWide("storage.k8s.io/v1", "StorageClass", {
    provisioner: "ebs.csi.aws.com",
    parameters: { type: "gp3" },
    reclaimPolicy: "Retain",
    volumeBindingMode: "WaitForFirstConsumer",
    allowedTopologies: [{ matchLabelExpressions: [{ key: "topology.kubernetes.io/zone", values: ["eu-west-1a"] }] }],
  }),
  clusterWide("v1", "PersistentVolume", {
    spec: {
      capacity: { storage: "5Gi" },
      accessModes: ["ReadWriteMany"],
      csi: { driver: "efs.csi.aws.com", volumeHandle: "fs-1" },
    },
  }),
];

const EXTENSIONS = [
  clusterWide(
    "apiextensions.k8s.io/v1",
    "CustomResourceDefinition",
    {
      spec: {
        group: "example.com",
        scope: "Namespaced",
        names: { plural: "widgets", kind: "Widget" },
        versions: [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema: { type: "object" } } }],
      },
    },
    "widgets.example.com",
  ),
  clusterWide(ADMISSION, "ValidatingAdmissionPolicy", {
    spec: {
      failurePolicy: "Fail",
      matchConstraints: { resourceRules: [onPods] },
      validations: [{ expression: "true" }],
    },
  }),
  clusterWide(ADMISSION, "ValidatingAdmissionPolicyBinding", {
    spec: { policyName: "web", validationActions: ["Deny"] },
  }),
  clusterWide(ADMISSION, "ValidatingWebhookConfiguration", {
    webhooks: [
      {
        name: "check.example.com",
        clientConfig: { service: { name: "check", namespace: "tools", port: 8443 } },
        rules: [onPods],
        sideEffects: "None",
        admissionReviewVersions: ["v1"],
        timeoutSeconds: 5,
      },
    ],
  }),
  namespaced("argoproj.io/v1alpha1", "Application", {
    spec: {
      project: "default",
      destination: { name: "in-cluster" },
      source: { repoURL: "https://git.example.com/web.git", directory: { recurse: true } },
      revisionHistoryLimit: 3,
    },
  }),
];

export const FULL_OBJECTS: object[] = [...NETWORK, ...RIGHTS, ...BOUNDS, ...SETTINGS, ...EXTENSIONS];
