import { describe, expect, it } from "vitest";
import { requiredNodeTerms } from "../kubernetes/pod.ts";
import { clusterWith } from "../testing/cluster.ts";
import { Explainer } from "../workloads/explainer.ts";
import { admit } from "./admit.ts";
import { placementConfig } from "./configure.ts";

const TENANT = "keelson.dev/tenant";
const SPEC = {
  nodePools: { teams: { perTenant: true }, open: {}, ledger: { tenant: "payments" }, mine: { tenant: "shop" } },
  tenants: { payments: {}, shop: { isolation: "shared" } },
};
const config = placementConfig(clusterWith(SPEC));
const shop = { name: "shop", labels: { [TENANT]: "shop", "keelson.dev/isolation": "shared" } };
const tolerant = (spec = {}) => ({ spec: { containers: [], tolerations: [{ operator: "Exists" }], ...spec } });
const requiring = (...nodeSelectorTerms) => ({
  affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } },
});

describe.each(["policy", "webhook"])("a workload that tolerates everything, in %s mode", (mode) => {
  const explainer = new Explainer(clusterWith({ ...SPEC, admission: { mode, image: "keelson" } }));

  it.each([
    ["Deployment", "plain", ["open", "system"]],
    ["Deployment", "shop", ["mine", "open", "system"]],
    ["DaemonSet", "shop", ["mine", "open", "system"]],
    ["Deployment", "payments", ["ledger", "teams"]],
    ["DaemonSet", "plain", ["ledger", "mine", "open", "system", "teams"]],
  ])("as a %s in %s runs on %j", (kind, namespace, pools) => {
    expect(explainer.explain({ kind, namespace, name: "agent", pod: tolerant() })).toMatchObject({
      admitted: true,
      pools,
    });
  });
});

it.each([
  ["an empty term, which matches no node", requiring({})],
  ["a term about tenants", requiring({ matchExpressions: [{ key: TENANT, operator: "Exists" }] })],
  ["its tenant's selector, which a perTenant pool meets", { nodeSelector: { [TENANT]: "shop" } }],
])("leaves a pod with %s to the guard, which refuses it", (_, spec) => {
  const { patch, refusals } = admit(config, shop, { kind: "Pod", pod: tolerant(spec) });
  expect(patch).toEqual([]);
  expect(refusals).not.toEqual([]);
});

describe("a stored DaemonSet", () => {
  const stored = admit(config, shop, { kind: "DaemonSet", pod: tolerant() }).pod;
  const restarted = { ...stored, metadata: { annotations: { at: "1" } } };

  it("is not changed by an update that leaves its template alone, even if it is not confined", () => {
    expect(admit(config, shop, { kind: "DaemonSet", pod: tolerant(), previous: tolerant() }).patch).toEqual([]);
  });

  it("keeps its confinement when it is restarted", () => {
    expect(admit(config, shop, { kind: "DaemonSet", pod: restarted, previous: stored }).patch).toEqual([]);
  });

  it("is kept off a perTenant pool that was added since", () => {
    const later = placementConfig(
      clusterWith({ ...SPEC, nodePools: { ...SPEC.nodePools, more: { perTenant: true } } }),
    );
    const { pod, refusals } = admit(later, shop, { kind: "DaemonSet", pod: restarted, previous: stored });
    expect(refusals).toEqual([]);
    expect(requiredNodeTerms(pod.spec).map((term) => term.matchExpressions.at(-1).values)).toEqual([
      undefined,
      ["more", "teams"],
    ]);
  });
});

describe("a DaemonSet of no tenant", () => {
  const plain = { name: "plain", labels: {} };
  const from = (clusterWide, previous?) =>
    admit(config, plain, { kind: "DaemonSet", pod: tolerant({ hostname: "new" }), previous }, { clusterWide });
  const confined = requiring({ matchExpressions: [{ key: TENANT, operator: "DoesNotExist" }] });

  it("is left alone if its author has rights in the whole cluster", () => {
    expect(from(true)).toMatchObject({ patch: [], refusals: [] });
  });

  it.each([
    ["is new", undefined],
    ["was confined", tolerant(confined)],
    ["tolerated nothing", tolerant({ tolerations: [] })],
  ])("is confined for a user of one namespace if it %s", (_, previous) => {
    expect(from(false, previous)).toMatchObject({ pod: { spec: confined }, refusals: [] });
  });

  it.each([[{ operator: "Exists" }], [{ key: TENANT, value: "payments" }]])(
    "is not taken off tenants' nodes by such a user's edit, if it tolerated %j",
    (toleration) => {
      expect(from(false, tolerant({ tolerations: [toleration] }))).toMatchObject({
        patch: [],
        refusals: [{ code: "other-tenant-toleration" }],
      });
    },
  );
});

it("admits a shared tenant's DaemonSet only if it admits the pods that the controller makes of it", () => {
  const unmutated = placementConfig(clusterWith({ version: "1.35", tenants: { shop: { isolation: "shared" } } }));
  const keys = [undefined, TENANT, "keelson.dev/per-tenant", "other"];
  const affinities = [
    {},
    requiring({ matchExpressions: [{ key: TENANT, operator: "DoesNotExist" }] }),
    requiring({ matchExpressions: [{ key: "keelson.dev/pool", operator: "NotIn", values: ["teams"] }] }),
  ];
  const specs = keys.flatMap((key) =>
    affinities.flatMap((affinity) =>
      [{}, { [TENANT]: "shop" }].map((nodeSelector) => ({
        tolerations: [{ key, operator: "Exists" }],
        nodeSelector,
        ...affinity,
      })),
    ),
  );
  const onOneNode = requiring({ matchFields: [{ key: "metadata.name", operator: "In", values: ["node"] }] });
  for (const each of [config, unmutated]) {
    const answers = specs.map((spec) => admit(each, shop, { kind: "DaemonSet", pod: tolerant(spec) }));
    const admitted = answers.filter(({ refusals }) => refusals.length === 0);
    expect(admitted.length).toBeGreaterThan(5);
    for (const { pod } of admitted) {
      const made = { metadata: { ownerReferences: [{ kind: "DaemonSet" }] }, spec: { ...pod.spec, ...onOneNode } };
      expect(admit(each, shop, { kind: "Pod", pod: made }).refusals, JSON.stringify(pod)).toEqual([]);
    }
  }
});
