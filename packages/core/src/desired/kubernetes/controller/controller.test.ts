import { describe, expect, it } from "vitest";
import { fargateNodeLabels } from "../../../controller/fargate-nodes.ts";
import { judgeTenantPool } from "../../../controller/judge.ts";
import { controllerConfigOf } from "../../../controller/read-settings.ts";
import { ADOPTED } from "../../../testing/adopted.ts";
import { clusterWith } from "../../../testing/cluster.ts";
import { desiredKubernetes } from "../index.ts";
import { tenantPoolSpecSchema } from "./tenant-pool-schema.ts";

const admission = { image: "registry.example.com/keelson:1" };
const gitops = { repoUrl: "https://git.example.com/clusters.git" };
const applying = (more = {}) => ({ admission, tenants: { search: { selfService: { objects: true, ...more } } } });
const objectsOf = (edits, part = "cluster") => desiredKubernetes(clusterWith(edits), part).map(({ object }) => object);
const titles = (edits) => objectsOf(edits).map(({ kind, metadata }) => `${kind} ${metadata.name}`);

describe("the controller", () => {
  it.each([
    [{ admission, fargateProfiles: { burst: {} }, tenants: { search: { selfService: {} } } }, false],
    [applying(), true],
    [{ admission, fargateProfiles: { burst: { showAsNode: true } } }, true],
    [{ admission, system: { controller: true } }, true],
  ])("for %j runs: %s", (edits, runs) => {
    expect(titles(edits).some((title) => title.includes("keelson-controller"))).toBe(runs);
  });

  it("has no right on pools, nor to make a Node, if it only labels Fargate's nodes", () => {
    const objects = objectsOf({ admission, system: { controller: true }, fargateProfiles: { burst: {} } });
    const { rules } = objects.find(
      ({ kind, metadata }) => kind === "ClusterRole" && metadata.name === "keelson-controller",
    );
    expect(rules.map(({ resources, verbs }) => `${resources} ${verbs}`)).toEqual([
      "nodes list,watch,delete,patch",
      "pods,namespaces list,watch",
    ]);
  });

  it.each(["policy", "webhook"])(
    "guards a shown Node in every namespace in %s mode, and may change no DaemonSet",
    (mode) => {
      const fargateProfiles = { burst: { showAsNode: true } };
      const objects = objectsOf({ admission: { ...admission, mode }, fargateProfiles });
      const named = (kind, name) => objects.find((each) => each.kind === kind && each.metadata.name === name);
      const { matchConstraints, validations } = named("ValidatingAdmissionPolicy", "keelson-shown-nodes").spec;
      expect(matchConstraints.namespaceSelector).toEqual({});
      expect(validations.map(({ message }) => message).join()).toContain("Give the DaemonSet");
      const { rules } = named("ClusterRole", "keelson-controller");
      expect(rules.filter(({ apiGroups }) => apiGroups.includes("apps"))).toMatchObject([{ verbs: ["list", "watch"] }]);
    },
  );

  it("brings the device plugin for TenantPools that may have GPUs, and keeps it off Bottlerocket", () => {
    const plugin = (bounds) =>
      objectsOf({ ...applying(bounds), gitops }, "apps").find(
        ({ spec }) => spec.source?.chart === "nvidia-device-plugin",
      );
    expect(plugin({ instanceFamilies: ["c7g"] })).toBeUndefined();
    const values = JSON.stringify(plugin({ instanceFamilies: ["g6"] }));
    expect(values).toContain('"key":"keelson.dev/image-family","operator":"In","values":["al2023"');
    expect(values).not.toContain("bottlerocket");
  });
});

describe("the controller of an adopted cluster", () => {
  const nodeClasses = { default: { ...ADOPTED.adopted.nodeClasses.default, userData: "login SECRET" } };
  const config = controllerConfigOf(
    clusterWith({ ...ADOPTED, ...applying(), adopted: { ...ADOPTED.adopted, nodeClasses } }),
  );

  it("makes a team's pool from settings that have no user data of an adopted one", () => {
    expect(JSON.stringify(config)).not.toContain("SECRET");
    expect(judgeTenantPool(config, { namespace: "search", name: "a", spec: {} }).made).toBeDefined();
  });

  it("knows the nodes of an adopted profile by its name in AWS", () => {
    const pod = { "eks.amazonaws.com/fargate-profile": "jobs-1" };
    expect(fargateNodeLabels(config.profiles, {}, pod, undefined)).toEqual({ "keelson.dev/pool": "jobs" });
  });
});

describe("a TenantPool's schema", () => {
  const { properties } = tenantPoolSpecSchema();

  it("offers what a team may set, and nothing of the platform's", () => {
    expect(Object.keys(properties)).toEqual(
      expect.arrayContaining(["instanceTypes", "limits", "disruption", "userData"]),
    );
    for (const field of ["tenant", "perTenant", "external", "role", "policyArns", "patch"])
      expect(properties).not.toHaveProperty(field);
    expect(properties.weight).toMatchObject({ type: "integer", minimum: 1, maximum: 100 });
    expect(properties.limits.additionalProperties["x-kubernetes-int-or-string"]).toBe(true);
  });
});

describe("the list of pools", () => {
  it("needs no controller, and is all that it adds to a cluster with Argo CD", () => {
    const edits = { gitops, nodePools: { spare: { external: true } } };
    const without = titles({ ...edits, system: { listPools: false } });
    expect(titles(edits).filter((title) => !without.includes(title))).toEqual([
      "CustomResourceDefinition pools.keelson.dev",
      "Pool spare",
      "Pool system",
    ]);
  });

  it("is left out where one kubectl apply must take every object, unless the spec asks", () => {
    expect(titles({})).not.toContain("Pool system");
    expect(titles({ system: { listPools: true } })).toContain("Pool system");
  });
});
