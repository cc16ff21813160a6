import { labelKey, labelValue, matching } from "./formats.ts";
import {
  ALIAS,
  EVICTION_SIGNAL,
  hasItsValues,
  hasOneRoot,
  INSTANCE_TAG_KEY,
  imageTermsAgree,
  interfacesAgree,
  kubeletAgrees,
  NODE_LABEL_KEY,
  namesItsFamily,
  RESERVATION,
  RESERVED_RESOURCE,
  THRESHOLD,
} from "./karpenter-rules.ts";
import { atMost, exactlyOneOf, keysAre } from "./rules.ts";
import { count, flag, formatted, integer, long, numberOrText, oneOf, text, texts } from "./scalars.ts";
import { type ApiRule, type ApiShape, checked, each, list, map, present, struct } from "./shape.ts";

// The fields of Karpenter's NodePool and EC2NodeClass, as their CRDs of 1.14 bound them.

const like = (pattern: RegExp, rule: string) => formatted(matching(pattern, Infinity, rule));
const upTo = <T>(most: number, item: ApiShape<T>) => checked(list(item), atMost(most));

const notEmpty: ApiRule<object> = (value, refuse) => {
  if (Object.keys(value).length === 0) refuse([], "this must not be empty", "Add an entry, or remove it.");
};

const duration = like(/^(\d+[smh])+$/, "a duration such as 1h30m");
const durationOrNever = like(/^((\d+[smh])+|Never)$/, "a duration such as 1h30m, or Never");
const enabled = oneOf("enabled", "disabled");

const budget = checked(
  struct({
    nodes: like(/^((100|\d\d?)%|\d+)$/, "a number or a percentage"),
    reasons: upTo(50, oneOf("Underutilized", "Empty", "Drifted")),
    schedule: like(/^@(annually|yearly|monthly|weekly|daily|midnight|hourly)|\S(\s+\S+){4}/, "a cron schedule"),
    duration: like(/^(\d+[hm]|\d+h\d+m)(0s)?$/, "hours and minutes, such as 1h30m"),
  }),
  ({ schedule, duration }, refuse) => {
    if ((schedule === undefined) !== (duration === undefined))
      refuse([], "a budget needs both a schedule and a duration, or neither", "Add the other.");
  },
);

const requirement = struct(
  {
    key: formatted(NODE_LABEL_KEY),
    operator: oneOf("In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt", "Gte", "Lte"),
    values: texts,
    minValues: integer(1, 50),
  },
  { required: ["key", "operator"] },
);

const taint = struct(
  { key: labelKey, value: labelKey, effect: oneOf("NoSchedule", "PreferNoSchedule", "NoExecute"), timeAdded: text },
  { required: ["key", "effect"] },
);

const claim = struct({
  nodeClassRef: present,
  requirements: upTo(100, checked(requirement, hasItsValues)),
  ...each(["taints", "startupTaints"], list(taint)),
  expireAfter: durationOrNever,
  terminationGracePeriod: duration,
});

const disruption = struct(
  {
    budgets: upTo(50, budget),
    consolidateAfter: durationOrNever,
    consolidationPolicy: oneOf("WhenEmpty", "WhenEmptyOrUnderutilized", "Balanced"),
  },
  { required: ["consolidateAfter"] },
);

const nodeLabels = checked(map(labelValue), keysAre(NODE_LABEL_KEY), (all, refuse) => {
  if (Object.keys(all).length > 100) refuse([], "a NodePool may have 100 labels", "Remove some.");
});

export const nodePoolSpec: ApiShape<object> = checked(
  struct(
    {
      template: struct({ metadata: struct({ labels: nodeLabels }), spec: claim }, { required: ["spec"] }),
      disruption,
      limits: map(numberOrText(long(), text)),
      replicas: long(0),
      weight: integer(1, 100),
    },
    { required: ["template"] },
  ),
  ({ replicas, weight, limits = {} }, refuse) => {
    if (replicas !== undefined && (weight !== undefined || Object.keys(limits).some((key) => key !== "nodes")))
      refuse(["replicas"], "a NodePool with replicas takes no weight, and no limit but nodes", "Remove it.");
  },
);

const tags = map(like(/./s, "text that is not empty"));
const terms = <T extends object>(term: ApiShape<T>) => checked(upTo(30, checked(term, notEmpty)), notEmpty);
const id = (prefix: string) => like(new RegExp(`${prefix}-[0-9a-z]+`), `an id that starts with ${prefix}-`);

const ebs = checked(
  struct({
    ...each(["deleteOnTermination", "encrypted"], flag),
    ...each(["iops", "throughput"], long()),
    ...each(["kmsKeyID", "snapshotID"], text),
    volumeInitializationRate: integer(100, 300),
    volumeSize: like(/^([1-9]\d{0,4}G|[1-9]\d?T)i?$/, "a size such as 80Gi"),
    volumeType: oneOf("standard", "io1", "io2", "gp2", "sc1", "st1", "gp3"),
  }),
  ({ snapshotID, volumeSize, volumeInitializationRate }, refuse) => {
    if (volumeInitializationRate && !snapshotID)
      refuse(["volumeInitializationRate"], "this needs snapshotID", "Remove it.");
    if (!snapshotID && !volumeSize) refuse([], "a volume needs volumeSize or snapshotID", "Add volumeSize.");
  },
);

const networkInterface = struct(
  { ...each(["deviceIndex", "networkCardIndex"], count), interfaceType: oneOf("interface", "efa-only") },
  { required: ["deviceIndex", "networkCardIndex", "interfaceType"] },
);

const connectionTracking = struct({
  tcpEstablishedTimeout: integer(60, 432_000),
  udpStreamTimeout: integer(60, 180),
  udpTimeout: integer(30, 60),
});

const kubelet = struct({
  clusterDNS: texts,
  cpuCFSQuota: flag,
  ...each(["maxPods", "podsPerCore"], count),
  evictionMaxPodGracePeriod: integer(),
  ...each(["imageGCHighThresholdPercent", "imageGCLowThresholdPercent"], integer(0, 100)),
  ...each(["evictionHard", "evictionSoft"], checked(map(formatted(THRESHOLD)), keysAre(EVICTION_SIGNAL))),
  evictionSoftGracePeriod: map(text),
  ...each(["kubeReserved", "systemReserved"], checked(map(formatted(RESERVATION)), keysAre(RESERVED_RESOURCE))),
});

const imageTerm = struct({
  ...each(["name", "owner", "ssmParameter"], text),
  alias: formatted(ALIAS),
  id: id("ami"),
  tags,
});

const nodeClassFields = struct(
  {
    ...each(["amiFamily", "context", "instanceProfile", "role", "userData"], text),
    ...each(["associatePublicIPAddress", "detailedMonitoring"], flag),
    amiSelectorTerms: checked(terms(imageTerm), imageTermsAgree),
    securityGroupSelectorTerms: terms(
      checked(struct({ id: id("sg"), name: text, tags }), exactlyOneOf("id", "name", "tags")),
    ),
    subnetSelectorTerms: terms(checked(struct({ id: id("subnet"), tags }), exactlyOneOf("id", "tags"))),
    capacityReservationSelectorTerms: upTo(
      30,
      checked(
        struct({
          id: id("cr"),
          instanceMatchCriteria: oneOf("open", "targeted"),
          ownerID: like(/^\d{12}$/, "an account's id"),
          tags,
        }),
        notEmpty,
      ),
    ),
    blockDeviceMappings: checked(upTo(50, struct({ deviceName: text, ebs, rootVolume: flag })), hasOneRoot),
    connectionTracking: checked(connectionTracking, notEmpty),
    cpuOptions: struct({ nestedVirtualization: enabled }),
    instanceStorePolicy: oneOf("RAID0"),
    ipPrefixCount: count,
    kubelet: checked(kubelet, kubeletAgrees),
    metadataOptions: struct({
      ...each(["httpEndpoint", "httpProtocolIPv6"], enabled),
      httpPutResponseHopLimit: integer(1, 64),
      httpTokens: oneOf("required", "optional"),
    }),
    networkInterfaces: checked(upTo(150, networkInterface), interfacesAgree),
    placementGroupSelector: checked(struct({ id: id("pg"), name: text }), exactlyOneOf("id", "name")),
    tags: checked(map(text), keysAre(INSTANCE_TAG_KEY)),
  },
  { required: ["amiSelectorTerms", "securityGroupSelectorTerms", "subnetSelectorTerms"] },
);

export const nodeClassSpec: ApiShape<object> = checked(nodeClassFields, namesItsFamily);
