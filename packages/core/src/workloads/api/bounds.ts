import { quote } from "../../data/suggest.ts";
import { parseQuantity } from "../../kubernetes/quantity.ts";
import { countOrPercent, LABEL_KEY, pathSegment } from "./formats.ts";
import { labelSelector, valuesSuitOperator } from "./metadata.ts";
import { atMostOneOf, keysAre, refuseFields, unique } from "./rules.ts";
import { count, type Format, formatted, integer, oneOf, quantities, quantity, text, texts } from "./scalars.ts";
import { type ApiRule, type ApiShape, checked, each, list, type Read, struct } from "./shape.ts";

// The rules of quotas, limit ranges, budgets and autoscalers. Their fields and types are in catalog/api-rows.ts.

const COMPUTE = "cpu|memory|ephemeral-storage";
const COUNTED =
  /^(pods|services(\.nodeports|\.loadbalancers)?|replicationcontrollers|resourcequotas|secrets|configmaps|persistentvolumeclaims)$/;
const MEASURED = new RegExp(`^(((requests|limits)\\.)?(${COMPUTE})|requests\\.storage|(requests\\.)?hugepages-.*)$`);

const QUOTA_RESOURCE: Format = {
  test: (name) => LABEL_KEY.test(name) && (name.includes("/") || COUNTED.test(name) || MEASURED.test(name)),
  rule: "a resource that a quota can bound, such as requests.cpu, pods or count/jobs.batch",
};

const amountOf = (written: string | undefined) => parseQuantity(written ?? "");

const hard = checked(quantities, keysAre(QUOTA_RESOURCE), (all, refuse) => {
  for (const [name, written] of Object.entries(all)) {
    const amount = amountOf(written) ?? 0;
    if (amount < 0) refuse([name], `${name} cannot be negative`, "Write 0 or more.");
    else if (COUNTED.test(name) && !Number.isInteger(amount))
      refuse([name], `${name} is a count, and ${written} is not whole`, "Write a whole number.");
  }
});

const scopeTerm = checked(
  struct({ ...each(["scopeName", "operator"], text), values: texts }, { required: ["scopeName", "operator"] }),
  ({ scopeName, ...term }, refuse) => valuesSuitOperator({ key: scopeName, ...term }, refuse),
);

export const quotaSpec: ApiShape<object> = struct({
  hard,
  scopeSelector: struct({ matchExpressions: list(scopeTerm) }),
});

const LIMIT_ORDER = ["min", "defaultRequest", "default", "max"] as const;

const limitFields = struct(
  {
    type: formatted({
      test: (type) =>
        /^(Pod|Container|PersistentVolumeClaim)$/.test(type) || (type.includes("/") && LABEL_KEY.test(type)),
      rule: "one of Container, Pod, PersistentVolumeClaim",
    }),
    ...each([...LIMIT_ORDER, "maxLimitRequestRatio"], checked(quantities, keysAre(LABEL_KEY))),
  },
  { needs: ["type"] },
);

type LimitRule = ApiRule<Read<typeof limitFields>>;

const limitsRise: LimitRule = (limit, refuse) => {
  for (const [index, lower] of LIMIT_ORDER.entries()) {
    for (const [name, written] of Object.entries(limit[lower] ?? {})) {
      const isBelow = (key: typeof lower) => (amountOf(limit[key]?.[name]) ?? Infinity) < (amountOf(written) ?? 0);
      const higher = LIMIT_ORDER.slice(index + 1).find(isBelow);
      if (higher) refuse([lower, name], `${lower} of ${name} is above its ${higher}`, `Lower it, or raise ${higher}.`);
    }
  }
  for (const [name, written] of Object.entries(limit.maxLimitRequestRatio ?? {}))
    if ((amountOf(written) ?? 1) < 1) refuse(["maxLimitRequestRatio", name], "a ratio cannot be below 1", "Remove it.");
};

const CONTAINER_RESOURCE = new RegExp(`^(${COMPUTE}|hugepages-.*)$|/`);

const limitSuitsType: LimitRule = (limit, refuse) => {
  const { type, min, max } = limit;
  if (type === "PersistentVolumeClaim" && (min?.storage ?? max?.storage) === undefined)
    refuse([], "a limit on claims needs storage under min or max", "Add one.");
  if (type !== "Pod" && type !== "Container") return;
  for (const key of [...LIMIT_ORDER, "maxLimitRequestRatio"] as const) {
    const names = Object.keys(limit[key] ?? {});
    if (type === "Pod" && key.startsWith("default") && names.length > 0)
      refuseFields(limit, [key], "for a Pod", refuse);
    for (const name of names.filter((each) => !CONTAINER_RESOURCE.test(each)))
      refuse([key, name], `${quote(name)} is no resource of a container`, "Use cpu, memory or ephemeral-storage.");
  }
};

export const limitRangeSpec: ApiShape<object> = struct({
  limits: checked(list(checked(limitFields, limitsRise, limitSuitsType)), unique("type")),
});

const share = checked(countOrPercent, (written, refuse) => {
  if (typeof written === "string" && Number.parseInt(written, 10) > 100)
    refuse([], "a share cannot be above 100%", "Lower it.");
});

export const budgetSpec: ApiShape<object> = checked(
  struct({
    selector: labelSelector,
    ...each(["minAvailable", "maxUnavailable"], share),
    unhealthyPodEvictionPolicy: oneOf("IfHealthyBudget", "AlwaysAllow"),
  }),
  atMostOneOf("minAvailable", "maxUnavailable"),
);

const positive = checked(quantity, (written, refuse) => {
  if ((amountOf(written) ?? 1) <= 0) refuse([], "a target must be above zero", "Raise it.");
});

const target = checked(
  struct(
    {
      type: oneOf("Utilization", "Value", "AverageValue"),
      averageUtilization: integer(1),
      ...each(["value", "averageValue"], positive),
    },
    { needs: ["type"] },
  ),
  ({ averageUtilization, value, averageValue }, refuse) => {
    if ((averageUtilization ?? value ?? averageValue) === undefined)
      refuse([], "a target needs averageUtilization, averageValue or value", "Add the one that its type names.");
  },
);

const ofResource = struct({ name: text, target }, { needs: ["name", "target"] });
const ofMetric = struct(
  { metric: struct({ name: text }, { needs: ["name"] }), target },
  { needs: ["metric", "target"] },
);

const SOURCES = ["resource", "containerResource", "pods", "object", "external"] as const;
const capitalised = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

const metric = checked(
  struct(
    {
      type: oneOf(...SOURCES.map(capitalised)),
      ...each(["resource", "containerResource"], ofResource),
      ...each(["pods", "object", "external"], ofMetric),
    },
    { needs: ["type"] },
  ),
  (fields, refuse) => {
    const own = SOURCES.find((source) => capitalised(source) === fields.type);
    if (!own) return;
    if (!fields[own]) refuse([], `a metric of type ${fields.type} needs ${own}`, `Add ${own}.`);
    const others = SOURCES.filter((source) => source !== own);
    refuseFields(fields, others, `in a metric of type ${fields.type}`, refuse);
  },
);

const scalingPolicy = struct(
  { type: oneOf("Pods", "Percent"), value: integer(1), periodSeconds: integer(1, 1800) },
  { needs: ["type", "value", "periodSeconds"] },
);

const scaling = struct({
  stabilizationWindowSeconds: integer(0, 3600),
  selectPolicy: oneOf("Max", "Min", "Disabled"),
  policies: checked(list(scalingPolicy), ({ length }, refuse) => {
    if (length === 0) refuse([], "this list cannot be empty", "Remove it.");
  }),
});

export const autoscalerSpec: ApiShape<object> = checked(
  struct(
    {
      scaleTargetRef: struct(each(["kind", "name"], pathSegment), { needs: ["kind", "name"] }),
      // Whether it may be zero depends on the version and a feature gate.
      minReplicas: count,
      ...each(["maxReplicas", "targetCPUUtilizationPercentage"], integer(1)),
      metrics: list(metric),
      behavior: struct(each(["scaleUp", "scaleDown"], scaling)),
    },
    { needs: ["scaleTargetRef", "maxReplicas"] },
  ),
  ({ minReplicas = 1, maxReplicas = Infinity }, refuse) => {
    if (minReplicas > maxReplicas) refuse(["minReplicas"], "minReplicas is above maxReplicas", "Lower it.");
  },
);
