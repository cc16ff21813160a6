import type { Cluster } from "@keelson/core";
import {
  AWS_PROFILE_LABEL,
  admit,
  FARGATE_PROFILE_LABEL,
  guard,
  type PlacementConfig,
  place,
  placementConfig,
  subjectOf,
  ZONE_LABEL,
} from "@keelson/core/internal";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { sharedNodePools } from "../../packages/core/src/placement/daemon-set-size.ts";
import type { Standing } from "../../packages/core/src/placement/guard.ts";
import {
  FARGATE_REFUSALS,
  TENANT_REFUSALS,
  TENANT_WARNINGS,
  WARNINGS,
} from "../../packages/core/src/placement/messages.ts";
import { reservedLabels } from "../../packages/core/src/placement/reserved-labels.ts";
import { tenantNodes } from "../../packages/core/src/placement/tenant-nodes.ts";
import { type Fargate, type KubernetesLab, startKubernetes } from "../lab/kubernetes/index.ts";
import { type LabWebhook, startWebhook } from "../lab/kubernetes/webhook.ts";
import {
  fargateProfilesOf,
  fullRights,
  MIXED,
  manifests,
  namespace,
  specFor,
  tenantNamespace,
  validCluster,
  ZONES,
} from "./clusters.ts";
import { randomWorkloads } from "./random-workloads.ts";

// For a longer search: SEED=2 SCALE=10 npm test -- e2e/admission/agreement
const SEED = Number(process.env.SEED ?? 1);
const SCALE = Number(process.env.SCALE ?? 1);

const NAMESPACES = [
  namespace("plain"),
  namespace("other"),
  tenantNamespace("payments", "payments"),
  tenantNamespace("search", "search", { "keelson.dev/isolation": "dedicated" }),
  tenantNamespace("storefront", "storefront", { "keelson.dev/isolation": "shared" }),
  tenantNamespace("payments-jobs", "payments", { "keelson.dev/fargate-only": "true" }),
];
const ALL_NAMESPACES = [...NAMESPACES, tenantNamespace("leaver", "leaver"), namespace("argocd")];

const legacy = { external: true, zones: [ZONES[0]], selectors: [{ namespace: "p*s", labels: { "te?m": "x.*" } }] };
const WIDE = { ...MIXED, fargateProfiles: { ...MIXED.fargateProfiles, legacy } };
const NO_EC2 = {
  network: MIXED.network,
  nodeGroups: null,
  system: { pool: "cheap" },
  fargateProfiles: { ...MIXED.fargateProfiles, cheap: { labels: { tier: "cheap" }, selectors: [{ namespace: "*" }] } },
  tenants: { payments: {}, search: {}, storefront: { isolation: "shared" } },
};
const SELECTORS_ALONE = {
  ...NO_EC2,
  version: "1.34",
  system: { pool: "default" },
  fargateProfiles: {
    default: { selectors: [{ namespace: "*" }] },
    batch: { tenant: "payments", selectors: [{ namespace: "*", labels: { job: "report" } }] },
  },
};

const without = (map = {}, added: RegExp) =>
  Object.entries(map)
    .filter(([key]) => !added.test(key))
    .sort();

/** What placement may change, without what the API server, AWS and live zone spreading add to it. */
function placed({ metadata, spec: { nodeSelector, affinity, tolerations = [] } }) {
  return {
    labels: without(metadata.labels, /^eks\.amazonaws\.com\/fargate-profile$|(controller-uid|job-name)$/),
    annotations: without(metadata.annotations, /^keelson\.dev\/zone-reservation$/),
    tolerations: tolerations.filter(({ key = "" }) => !/^(node\.kubernetes\.io|nvidia\.com)\//.test(key)),
    nodeSelector,
    affinity,
  };
}

const ownWords = (text: string) =>
  text.replace(/^.*?ValidatingAdmissionPolicy '[^']+' with binding '[^']+'[^:]*: /, "");

describe("seeded random workloads", () => {
  let lab: KubernetesLab;
  let fargate: Fargate;
  let webhook: LabWebhook | undefined;
  const heard = new Set<string>();

  beforeAll(async () => {
    lab = await startKubernetes({ scheduler: false, controllers: false });
    fargate = await lab.startFargate([]);
    const rights = ALL_NAMESPACES.flatMap(({ metadata }) => fullRights("user", metadata.name));
    await lab.sync([...ALL_NAMESPACES, ...rights], {
      application: "test",
    });
  });
  afterAll(() => lab?.stop());

  async function install(cluster: Cluster) {
    await webhook?.stop();
    fargate.profiles = fargateProfilesOf(cluster);
    const { outOfSync } = await lab.sync(manifests(cluster, "cluster", "admission"), { prune: true });
    expect(outOfSync).toEqual([]);
    webhook = cluster.admission.mode === "webhook" ? await startWebhook(lab) : undefined;
  }

  async function expectUnchangedAgain({ metadata: { name, namespace, labels, annotations }, status, ...rest }) {
    const pod = { ...rest, metadata: { name, namespace, labels, annotations } };
    const again = await lab.admin.as("user").attempt("create", pod, { dryRun: true });
    expect(again.object, `${again.message} ${JSON.stringify(pod)}`).toMatchObject({ spec: pod.spec });
    expect(placed(again.object)).toEqual(placed(pod));
  }

  /** Holds the API server's answer against the core's, and says what it was. */
  async function compare(config: PlacementConfig, known: Standing, object) {
    const space = ALL_NAMESPACES.find(({ metadata }) => metadata.name === object.metadata.namespace).metadata;
    const subject = subjectOf(object);
    const about = JSON.stringify(object);
    const answer = await lab.admin.as("user").attempt("create", object, { dryRun: true });
    const stored = answer.ok ? subjectOf(answer.object).pod : undefined;

    // The webhook chooses such a pod's zone from live pods, or finds that no zone will do.
    const live = config.mode === "webhook" && about.includes(`"topologyKey":"${ZONE_LABEL}"`);
    if (live && !answer.ok && answer.message.startsWith("admission webhook")) return "live";
    const chooseZone = () => (live ? stored?.metadata.labels[FARGATE_PROFILE_LABEL]?.split(".")[1] : undefined);

    const { target, pod: placedPod } = place(config, space, subject, { chooseZone, clusterWide: false });
    const pod = object.kind === "Pod" || object.kind === "DaemonSet" ? placedPod : subject.pod;
    const standing = { clusterWide: false, activeTenant: space.name !== "leaver", ...known };
    const { refusals, warnings } =
      object.kind === "Pod"
        ? admit(config, space, subject, standing)
        : guard(config, space, { ...subject, pod }, standing);

    expect(answer.ok ? undefined : ownWords(answer.message), about).toBe(refusals[0]?.message);
    const said = answer.warnings.filter((warning) => warning.includes("'keelson-")).map(ownWords);
    expect(said.sort(), about).toEqual(warnings.map(({ message }) => message).sort());
    for (const { code } of [...refusals.slice(0, 1), ...warnings]) heard.add(code);
    if (!stored) return "refused";

    expect(placed(stored), about).toEqual(placed(pod));
    if (object.kind !== "Pod" || !config.enforce || target.kind === "exempt") return target.kind;
    if (target.kind === "fargate" && config.mutates && !object.metadata.labels[AWS_PROFILE_LABEL]) {
      const label = [target.profile.name, target.zone].filter(Boolean).join(".");
      expect(stored.metadata.labels[AWS_PROFILE_LABEL], about).toBe(target.profile.awsNames[label]);
    }
    await expectUnchangedAgain(answer.object);
    return target.kind;
  }

  /** How many of so many random workloads got each kind of answer. */
  async function answersOf(cluster: Cluster, count: number) {
    await install(cluster);
    const config = placementConfig(cluster);
    const known = {
      reserved: reservedLabels(cluster),
      tenantNodes: tenantNodes(cluster),
      sharedNodePools: sharedNodePools(cluster),
    };
    const spaces = [...NAMESPACES, ...NAMESPACES, ...ALL_NAMESPACES].map(({ metadata }) => metadata.name);
    const awsNames = fargate.profiles.map(({ name }) => name);
    const seen = { refused: 0, fargate: 0, ec2: 0, exempt: 0, live: 0 };
    for (const object of randomWorkloads(spaces, awsNames, SEED, count * SCALE))
      seen[await compare(config, known, object)]++;
    return seen;
  }

  test.each([
    ["policy", "every kind of pool", 700, WIDE],
    ["policy", "no EC2", 200, NO_EC2],
    ["policy", "selectors alone, and no mutation", 200, SELECTORS_ALONE],
    ["webhook", "every kind of pool", 500, WIDE],
    ["webhook", "no EC2", 200, NO_EC2],
  ])(
    "get the core's answer in %s mode, with %s, and a placed pod is placed no further",
    async (mode, _name, count, spec) => {
      const seen = await answersOf(validCluster(spec, mode), count);
      expect(seen.refused).toBeGreaterThan(count / 10);
      expect(seen.fargate).toBeGreaterThan(count / 20);
      expect(seen.live).toBeLessThan((count * SCALE) / 50);
    },
  );

  test.each(["policy", "webhook"])(
    "are left alone in a listed namespace and in a chart's, in %s mode",
    async (mode) => {
      const admission = { ...specFor({}, mode).admission, exemptNamespaces: ["plain"] };
      const charts = { other: { repo: "https://charts.example.com", version: "1.0.0" } };
      const seen = await answersOf(validCluster({ ...WIDE, admission, charts }, mode), 60);
      expect(seen.exempt).toBeGreaterThan(10);
      expect(seen.refused).toBeGreaterThan(5);
    },
  );

  test("get the core's answer where there are tenants and no Fargate", async () => {
    const seen = await answersOf(validCluster({ ...MIXED, fargateProfiles: null }), 150);
    expect(seen.ec2).toBeGreaterThan(50);
  });

  test("get the core's answer where tenants have pools of their own, and none is perTenant", async () => {
    const tenants = { ...MIXED.tenants, search: { isolation: "shared" } };
    const seen = await answersOf(validCluster({ ...MIXED, tenants, nodePools: null, fargateProfiles: null }), 100);
    expect(seen.ec2).toBeGreaterThan(30);
  });

  test("get the core's answer where the mutation only confines pods that tolerate everything", async () => {
    const tenants = {
      payments: { isolation: "shared" },
      search: { isolation: "shared" },
      storefront: { isolation: "shared" },
    };
    const seen = await answersOf(validCluster({ tenants }), 100);
    expect(seen.ec2).toBeGreaterThan(10);
  });

  test.each(["policy", "webhook"])(
    "are only warned, and never changed or refused, with enforce: false in %s mode",
    async (mode) => {
      const { admission } = specFor({}, mode);
      const seen = await answersOf(validCluster({ ...WIDE, admission: { ...admission, enforce: false } }), 150);
      expect(seen).toMatchObject({ refused: 0, live: 0 });
    },
  );

  test("have drawn every refusal and warning that a new object can get", () => {
    const codes = Object.keys({ ...FARGATE_REFUSALS, ...TENANT_REFUSALS, ...TENANT_WARNINGS, ...WARNINGS });
    expect(codes.filter((code) => !heard.has(code))).toEqual([]);
  });
});
