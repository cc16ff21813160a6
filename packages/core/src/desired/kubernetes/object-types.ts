type Strings = Readonly<Record<string, string>>;
type NoFields = Record<never, never>;

type Binding = {
  readonly roleRef: object;
  readonly subjects: readonly { kind: string; name: string; namespace?: string; apiGroup?: string }[];
};

type AdmissionPolicy = {
  readonly failurePolicy: string;
  readonly matchConstraints: object;
  readonly matchConditions?: readonly object[];
  readonly variables?: readonly object[];
};

/**
 * Each kind that Keelson writes, with the fields that it writes beside `metadata`. A list, a map or an `object` is one
 * value. A new kind or field does not compile until it has an effect in plan/kubernetes/effects.
 */
export interface ObjectTypes {
  Namespace: NoFields;
  ServiceAccount: NoFields;
  ConfigMap: { readonly data: Strings };
  ResourceQuota: { readonly spec: { readonly hard?: Strings; readonly scopeSelector?: object } };
  LimitRange: {
    readonly spec: { readonly limits: readonly { type: string; defaultRequest: Strings; default?: Strings }[] };
  };
  NetworkPolicy: {
    readonly spec: {
      readonly podSelector: object;
      readonly policyTypes: readonly string[];
      readonly ingress: readonly object[];
    };
  };
  Role: { readonly rules: readonly object[] };
  ClusterRole: { readonly rules: readonly object[] };
  RoleBinding: Binding;
  ClusterRoleBinding: Binding;
  Deployment: {
    readonly spec: {
      readonly replicas: number;
      readonly strategy?: object;
      readonly selector: object;
      readonly template: object;
    };
  };
  Service: { readonly spec: { readonly selector: Strings; readonly ports: readonly object[] } };
  PodDisruptionBudget: {
    readonly spec: {
      readonly maxUnavailable: number;
      readonly unhealthyPodEvictionPolicy: string;
      readonly selector: object;
    };
  };
  PriorityClass: { readonly value: number; readonly preemptionPolicy: string; readonly description: string };
  StorageClass: {
    readonly provisioner: string;
    readonly parameters: Strings;
    readonly reclaimPolicy: string;
    readonly allowVolumeExpansion: boolean;
    readonly volumeBindingMode: string;
  };
  ValidatingAdmissionPolicy: {
    readonly spec: AdmissionPolicy & { readonly paramKind?: object; readonly validations: readonly object[] };
  };
  ValidatingAdmissionPolicyBinding: {
    readonly spec: {
      readonly policyName: string;
      readonly paramRef?: object;
      readonly validationActions: readonly string[];
    };
  };
  MutatingAdmissionPolicy: {
    readonly spec: AdmissionPolicy & { readonly reinvocationPolicy: string; readonly mutations: readonly object[] };
  };
  MutatingAdmissionPolicyBinding: { readonly spec: { readonly policyName: string } };
  MutatingWebhookConfiguration: { readonly webhooks: readonly object[] };
  ValidatingWebhookConfiguration: { readonly webhooks: readonly object[] };
  CustomResourceDefinition: { readonly spec: object };
  Pool: { readonly spec: object };
  NodePool: {
    readonly spec: {
      readonly template: {
        readonly metadata: { readonly labels: Strings };
        readonly spec: {
          readonly nodeClassRef: object;
          readonly requirements: readonly object[];
          readonly taints?: readonly object[];
          readonly startupTaints?: readonly object[];
          readonly expireAfter: string;
          readonly terminationGracePeriod?: string;
        };
      };
      readonly disruption: {
        readonly consolidationPolicy: string;
        readonly consolidateAfter: string;
        readonly budgets: readonly object[];
      };
      readonly limits?: Strings;
      readonly weight?: number;
      /** Only ever adopted. */
      readonly replicas?: number;
    };
  };
  EC2NodeClass: {
    readonly spec: {
      readonly instanceProfile: string;
      readonly amiFamily?: string;
      readonly amiSelectorTerms: readonly object[];
      readonly subnetSelectorTerms: readonly object[];
      readonly securityGroupSelectorTerms: readonly object[];
      readonly associatePublicIPAddress?: boolean;
      readonly blockDeviceMappings: readonly object[];
      readonly instanceStorePolicy?: string;
      readonly capacityReservationSelectorTerms?: readonly object[];
      readonly networkInterfaces?: readonly object[];
      readonly placementGroupSelector?: object;
      readonly metadataOptions: object;
      readonly kubelet?: object;
      readonly userData?: string;
      readonly tags: Strings;
    };
  };
  NodeClass: {
    readonly spec: {
      readonly role: string;
      readonly subnetSelectorTerms: readonly object[];
      readonly securityGroupSelectorTerms: readonly object[];
      readonly ephemeralStorage: object;
      readonly capacityReservationSelectorTerms?: readonly object[];
      readonly tags: Strings;
    };
  };
  IngressClass: { readonly spec: { readonly controller: string; readonly parameters?: object } };
  IngressClassParams: { readonly spec: { readonly ipAddressType: string } };
  Application: {
    readonly spec: {
      readonly project: string;
      readonly source: {
        readonly repoURL?: string;
        readonly targetRevision?: string;
        readonly chart?: string;
        readonly helm?: object;
        readonly path?: string;
        readonly plugin?: object;
      };
      readonly destination: object;
      readonly syncPolicy: object;
      readonly ignoreDifferences?: readonly object[];
    };
  };
  AppProject: {
    readonly spec: {
      readonly description: string;
      readonly sourceRepos?: readonly string[];
      readonly destinations?: readonly { namespace: string }[];
      readonly namespaceResourceBlacklist: readonly object[];
    };
  };
}

export type ObjectKind = keyof ObjectTypes;

export type SpecOf<Kind extends ObjectKind> = ObjectTypes[Kind] extends { readonly spec: infer Spec } ? Spec : never;
