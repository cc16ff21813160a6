import { add, all, drop, keep, rename, set, write } from "./edits.ts";

const addPool = (fields) => (spec) => {
  spec.nodePools.own = fields;
};

export const TENANT_CHOICES = [
  ["controller-image", "Build Keelson's Dockerfile", write("registry.example.com/keelson:1")],
  [
    "unbounded-tenant-pools",
    "Set selfService.maxCpu",
    (spec, path) => Object.assign(spec.tenants[path[1]].selfService, { maxCpu: 64 }),
  ],
  [
    "unbounded-patching",
    "Under selfService, set",
    add({
      maxExpireAfter: "720h",
      maxTerminationGracePeriod: "24h",
      minImageVersions: {
        al2023: "v20260714",
        bottlerocket: "v1.61.0",
        ubuntu2404: "20260801",
        ubuntu2604: "20260801",
      },
    }),
  ],
  ["fargate-profile-outside-tenant", "Name only namespaces of", drop],
  ["invalid-namespace-metadata", "Keep long text in a ConfigMap", keep(0)],
  ["invalid-namespace-metadata", "Use at most 63", all(write("a"), rename("key"))],
  [
    "invalid-quota",
    "Give every namespace one",
    (spec, path) => {
      const { namespaces } = spec.tenants[path[1]];
      write(Object.fromEntries(namespaces.map((name) => [name, 1])))(spec, path);
    },
  ],
  ["invalid-quota", "Lower it, or remove the key", drop],
  ["invalid-quota", "Lower the one", write("1m")],
  ["invalid-quota", "Name one of the tenant's namespaces", rename("b")],
  ["invalid-quota", "Raise one", add({ a: 1 })],
  ["invalid-quota", "Use a whole number", write("10")],
  ["invalid-quota", "Use cpu, memory", rename("cpu")],
  ["invalid-tenant-group", "Move it to admins", all(drop, set({ admins: ["role/shop"] }))],
  ["invalid-tenant-group", "Remove it, and name a group", write("shop-team")],
  ["invalid-tenant-group", "Remove it, and use admins", all(drop, set({ admins: ["role/shop"] }))],
  ["invalid-tenant-group", "Write the name exactly", write("shop-team")],
  ["quota-too-small", "Raise the quota, or set lower", write("100Gi")],
  ["quota-too-small", "Raise the quota, or set quotaShares", write("100")],
  ["reserved-namespace-key", "Remove it, and set", all(drop, set({ podSecurity: "privileged" }))],
  ["tenant-namespace", "Give the tenant namespaces of its own", set({ namespaces: ["own"] })],
  ["tenant-namespace", "List one", write(["own"])],
  ["tenant-needs-tolerations", "Give a pool tenant: shop", addPool({ tenant: "shop" })],
  ["tenant-without-pool", "Give a pool tenant: shop", addPool({ tenant: "shop" })],
  ["unknown-tenant", "Add constructor to tenants", set({ tenants: { constructor: {} } })],
];
