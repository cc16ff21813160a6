// Patches of Karpenter's objects that only their CRDs' CEL refuses, each after a neighbour that it takes.

const ofClass = (spec: object) => ["EC2NodeClass", { spec }] as const;
const ofKubelet = (kubelet: object) => ofClass({ kubelet });
const ofTemplate = (template: object) => ["NodePool", { spec: { template } }] as const;
const labelled = (key: string) => ofTemplate({ metadata: { labels: { [key]: "spot" } } });
const requiring = (operator: string, values: string[], more = {}) =>
  ofTemplate({ spec: { requirements: [{ key: "example.com/size", operator, values, ...more }] } });
const images = (...amiSelectorTerms: object[]) => ofClass({ amiSelectorTerms });
const customImages = (...amiSelectorTerms: object[]) => ofClass({ amiSelectorTerms, amiFamily: "AL2023" });
const volumes = (...all: object[]) => ofClass({ blockDeviceMappings: all });
const card = (networkCardIndex: number, deviceIndex: number, interfaceType: string) => ({
  networkCardIndex,
  deviceIndex,
  interfaceType,
});
const interfaces = (...more: object[]) => ofClass({ networkInterfaces: [card(0, 0, "interface"), ...more] });

const SOFT = { evictionSoft: { "memory.available": "5%" } };
const PERIOD = { evictionSoftGracePeriod: { "memory.available": "1m" } };
const ALIAS = { alias: "al2023@latest" };
const ROOT = { rootVolume: true, ebs: { volumeSize: "20Gi" } };

export const KARPENTER_MISTAKES = [
  [labelled("karpenter.sh/capacity-type"), labelled("karpenter.sh/team")],
  [labelled("example.com/hostname"), labelled("kubernetes.io/hostname")],
  [requiring("Gt", ["1"]), requiring("Gt", ["1", "2"])],
  [requiring("Lt", ["0"]), requiring("Lt", ["-1"])],
  [requiring("In", ["a", "b"], { minValues: 2 }), requiring("In", ["a"], { minValues: 2 })],
  [ofClass({ tags: { "karpenter.sh/discovery": "a" } }), ofClass({ tags: { "karpenter.sh/nodepool": "a" } })],
  [ofKubelet({ ...SOFT, ...PERIOD }), ofKubelet(SOFT)],
  [ofKubelet({ ...SOFT, ...PERIOD }), ofKubelet(PERIOD)],
  [
    ofKubelet({ evictionHard: { "pid.available": "1.25%" } }),
    ofKubelet({ evictionHard: { "pid.available": "1.255%" } }),
  ],
  [
    ofKubelet({ evictionHard: { "nodefs.available": "1Gi" } }),
    ofKubelet({ evictionHard: { "disk.available": "1Gi" } }),
  ],
  [ofKubelet({ kubeReserved: { pid: "100" } }), ofKubelet({ kubeReserved: { gpu: "1" } })],
  [ofKubelet({ systemReserved: { cpu: "0" } }), ofKubelet({ systemReserved: { cpu: "-1" } })],
  [
    ofKubelet({ imageGCHighThresholdPercent: 50, imageGCLowThresholdPercent: 49 }),
    ofKubelet({ imageGCHighThresholdPercent: 50, imageGCLowThresholdPercent: 50 }),
  ],
  [images(ALIAS), images({ alias: "al2023" })],
  [images(ALIAS), images(ALIAS, { id: "ami-1" })],
  [customImages({ id: "ami-1" }), images({ id: "ami-1" })],
  [customImages({ name: "a", owner: "self" }), customImages({ id: "ami-1", name: "a" })],
  [volumes(ROOT), volumes(ROOT, ROOT)],
  [
    volumes({ ebs: { snapshotID: "snap-1", volumeInitializationRate: 100 } }),
    volumes({ ebs: { volumeSize: "20Gi", volumeInitializationRate: 100 } }),
  ],
  [interfaces(), ofClass({ networkInterfaces: [card(0, 0, "efa-only")] })],
  [interfaces(card(1, 0, "efa-only")), interfaces(card(0, 0, "efa-only"))],
  [interfaces(card(0, 1, "efa-only")), interfaces(card(1, 0, "efa-only"), card(1, 1, "efa-only"))],
] as const;
