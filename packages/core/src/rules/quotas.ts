import { nearest, quote } from "../data/suggest.ts";
import type { RuleFinding } from "../findings.ts";
import { parseQuantity } from "../kubernetes/quantity.ts";
import { containerDefaults, divideQuota, isCount, quotaWeights } from "../model/quota.ts";
import type { Tenant } from "../model/tenant.ts";
import { LABEL_KEY } from "../workloads/api/formats.ts";
import { error, type Rule, warning } from "./rule.ts";

const COMPUTE = ["cpu", "memory", "ephemeral-storage"];

/** The keys with no domain that a ResourceQuota takes, besides huge pages. */
const STANDARD_KEYS = [
  ...COMPUTE.flatMap((resource) => [`requests.${resource}`, `limits.${resource}`, resource]),
  ...["requests.storage", "pods", "services", "services.loadbalancers", "services.nodeports"],
  ...["configmaps", "secrets", "persistentvolumeclaims", "replicationcontrollers", "resourcequotas"],
];

const amountOf = (text: string | undefined): number => parseQuantity(text ?? "") ?? 0;

function keyFinding(key: string): Omit<RuleFinding, "at"> | undefined {
  if (STANDARD_KEYS.includes(key) || /^(requests\.)?hugepages-\d+[KMG]i$/.test(key)) return undefined;
  if (!key.includes("/") || !LABEL_KEY.test(key)) {
    const meant = nearest(key, STANDARD_KEYS);
    return {
      message: `a ResourceQuota has no key ${quote(key)}`,
      fix: meant ? `Did you mean ${meant}?` : "Use a key such as requests.cpu, pods or count/jobs.batch.",
    };
  }
  if (/^(count\/|requests\.)|\.k8s\.io\//.test(key)) return undefined;
  // The API server takes such a key, and then counts nothing against it.
  return { message: `a quota on ${key} would limit nothing`, fix: `Write requests.${key.replace(/^limits\./, "")}.` };
}

function* amountFindings({ spec, at }: Tenant): Generator<RuleFinding> {
  for (const field of ["quota", "defaultRequests", "defaultLimits"] as const) {
    for (const [key, text] of Object.entries(spec[field] ?? {})) {
      const finding = field === "quota" && keyFinding(key);
      const amount = amountOf(text);
      if (finding) yield { at: at(field, key), ...finding };
      else if (amount >= 2 ** 63 / 1000)
        yield {
          at: at(field, key),
          message: `${text} is more than Kubernetes can count`,
          fix: "Lower it, or remove the key.",
        };
      else if (isCount(key) && !Number.isInteger(amount))
        yield {
          at: at(field, key),
          message: `${key} counts whole things, and this is ${text}`,
          fix: "Use a whole number.",
        };
    }
  }
}

function* shareFindings(tenant: Tenant): Generator<RuleFinding> {
  const { spec, at, namespaces } = tenant;
  const shares = spec.quotaShares;
  if (!shares) return;
  const own = new Set(namespaces);
  const strays = Object.keys(shares).filter((name) => !own.has(name));
  for (const name of strays)
    yield {
      at: at("quotaShares", name),
      message: `${quote(name)} is not one of the tenant's namespaces`,
      fix: "Name one of the tenant's namespaces here, or add this one to namespaces.",
    };
  const missing = namespaces.find((name) => !Object.hasOwn(shares, name));
  if (strays.length > 0) return;
  if (missing)
    yield {
      at: at("quotaShares"),
      message: `namespace ${missing} has no share`,
      fix: "Give every namespace one. A share of 0 gives it none of the quota.",
    };
  else if (quotaWeights(tenant).every((weight) => weight === 0))
    yield { at: at("quotaShares"), message: "every share is 0", fix: "Raise one, or set suspended: true." };
}

function* defaultFindings(tenant: Tenant): Generator<RuleFinding> {
  const { spec, at } = tenant;
  for (const field of ["defaultRequests", "defaultLimits"] as const) {
    for (const key of Object.keys(spec[field] ?? {})) {
      if (!COMPUTE.includes(key))
        yield {
          at: at(field, key),
          message: `every container would get this, and ${quote(key)} is not a resource that all of them use`,
          fix: `Use ${COMPUTE.join(", ")}.`,
        };
    }
  }
  for (const resource of COMPUTE) {
    const request = spec.defaultRequests?.[resource];
    const limit = spec.defaultLimits?.[resource];
    if (limit === undefined || amountOf(request) <= amountOf(limit)) continue;
    yield {
      at: at("defaultRequests", resource),
      message: `the default request, ${request}, is more than the default limit, ${limit}`,
      fix: "Lower the one or raise the other.",
    };
  }
}

/** All of a tenant that decides whether these rules find a fault. */
function settingsOf({ spec, namespaces }: Tenant): string {
  const { quota, quotaShares, defaultRequests, defaultLimits, suspended } = spec;
  const sharers = quotaShares ? namespaces : namespaces.length;
  return JSON.stringify([quota, quotaShares, sharers, defaultRequests, defaultLimits, suspended]);
}

/** Thousands of tenants tend to have a few quotas between them, and one that is sound is not checked again. */
function ofEachTenant(check: (tenant: Tenant) => Iterable<RuleFinding>): Rule["check"] {
  return function* ({ tenants }) {
    const sound = new Set<string>();
    for (const tenant of tenants) {
      const settings = settingsOf(tenant);
      if (sound.has(settings)) continue;
      const findings = [...check(tenant)];
      if (findings.length === 0) sound.add(settings);
      yield* findings;
    }
  };
}

const invalidQuota = error(
  "invalid-quota",
  "A tenant's quota, shares or defaults are ones that Kubernetes refuses or ignores.",
  ofEachTenant((tenant) => [...amountFindings(tenant), ...shareFindings(tenant), ...defaultFindings(tenant)]),
);

const quotaTooSmall = warning(
  "quota-too-small",
  "A namespace's share of a quota is too small to use.",
  ofEachTenant(function* (tenant) {
    const keys = Object.keys(tenant.spec.quota).filter((key) => amountOf(tenant.spec.quota[key]) > 0);
    if (keys.length === 0 || tenant.suspended || !amountFindings(tenant).next().done) return;
    const shares = divideQuota(tenant);
    const weights = quotaWeights(tenant);
    const { requests, limits } = containerDefaults(tenant);
    for (const key of keys) {
      const resource = key.replace(/^(requests|limits)\./, "");
      const usual = COMPUTE.includes(resource) ? (key.startsWith("limits.") ? limits : requests)[resource] : undefined;
      const index = shares.findIndex(
        (share, each) => weights[each] !== 0 && (share[key] === "0" || amountOf(share[key]) < amountOf(usual)),
      );
      if (index < 0) continue;
      const gets = `namespace ${tenant.namespaces[index]} gets ${shares[index]?.[key]} of ${key}`;
      yield {
        at: tenant.at("quota", key),
        message: usual ? `${gets}, which is less than one container's default, ${usual}` : gets,
        fix: `Raise the quota, or set ${usual ? "lower defaults" : "quotaShares"}.`,
      };
    }
  }),
);

export const quotaRules: readonly Rule[] = [invalidQuota, quotaTooSmall];
