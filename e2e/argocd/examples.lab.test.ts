import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { loadCluster } from "@keelson/core/node";
import { CORE_SCHEMA, load, mergeTag } from "js-yaml";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { objectDrift } from "../../packages/cli/src/status/objects.ts";
import { connect } from "../../packages/kubernetes-client/src/index.ts";
import { exampleSpecs } from "../halves/specs.ts";
import { isSynced } from "../lab/argocd/index.ts";
import { startReadyPools } from "../lab/argocd/stand-ins/ready-pools.ts";
import { objectsOf } from "../lab/kubernetes/halves.ts";
import { deployment, type KubernetesLab, startKubernetes } from "../lab/kubernetes/index.ts";
import { repositoryRoot } from "../lab/programs.ts";
import { APPLY_APPS, type Site, startSite } from "./site.ts";

/** An object without what the server, controllers and Argo CD's tracking write. */
function content({ status: _status, metadata: { labels, annotations }, ...rest }) {
  const isWritten = ([key]) => /tracking-id$|revision$|last-applied-configuration$/.test(key);
  const kept = Object.entries(annotations ?? {}).filter((entry) => !isWritten(entry));
  // The server picks a Service's addresses.
  const spec = rest.spec && { ...rest.spec, clusterIP: undefined, clusterIPs: undefined };
  return { ...rest, spec, labels, annotations: Object.fromEntries(kept) };
}

describe("synced by the real Argo CD,", () => {
  let site: Site;
  /** A second cluster, which the lab's quick `sync` stands in for Argo CD in. */
  let twin: KubernetesLab;

  beforeAll(async () => {
    [site, twin] = await Promise.all([startSite(), startKubernetes({ scheduler: false, controllers: false })]);
    // A sync that prunes first waits for the pools that it changed.
    site.lab.own(startReadyPools(site.lab.admin));
    const filter = (path) => !["node_modules", "workflows"].includes(basename(path));
    cpSync(join(repositoryRoot, "examples"), site.hosting.repository.dir, { recursive: true, filter });
  });
  afterAll(() => Promise.all([site?.lab.stop(), twin?.stop()]));

  async function commit(path, edits) {
    const file = join(site.hosting.repository.dir, path);
    const written = load(readFileSync(file, "utf8"), { schema: CORE_SCHEMA.withTags(mergeTag) });
    writeFileSync(file, JSON.stringify(site.local(written, edits)));
    await site.hosting.repository.commit();
    return loadCluster(file).cluster;
  }

  const classKinds = new Map();

  /** A NodePool cannot change its kind of node class, so Auto Mode's cannot take over Karpenter's, nor the reverse. */
  async function removeUnlikePools(cluster) {
    for (const pool of objectsOf(cluster).filter(({ kind }) => kind === "NodePool")) {
      const { kind } = pool.spec.template.spec.nodeClassRef;
      const earlier = classKinds.get(pool.metadata.name) ?? kind;
      if (earlier !== kind) await Promise.all([site.lab, twin].map(({ admin }) => admin.delete(pool)));
      classKinds.set(pool.metadata.name, kind);
    }
  }

  /** What the last example made stays, and the next takes over whatever has the same name. */
  async function install(path) {
    for (const app of await site.argo.applications("keelson.dev/application=root")) await site.lab.admin.delete(app);
    for (const app of await site.argo.applications()) await site.lab.admin.delete(app);
    const cluster = await commit(path);
    await removeUnlikePools(cluster);
    await site.argo.run(APPLY_APPS, { cwd: join(site.hosting.repository.dir, dirname(path)) });
    await site.argo.wait(isSynced);
    return cluster;
  }

  async function expectSameAsTwin(objects) {
    for (const object of objects) {
      const [real, quick] = await Promise.all([site.lab, twin].map(({ admin }) => admin.find(object)));
      expect(real && content(real), `${object.kind} ${object.metadata.name}`).toEqual(quick && content(quick));
    }
  }

  test.for(exampleSpecs())(
    "%s is still Synced after a hard refresh, and the quick sync agrees",
    async ([, { path }]) => {
      const cluster = await install(path);
      const objects = objectsOf(cluster);
      // Argo CD 3.2 takes a change to an Application's status during a diff for a difference, so the root may sync again.
      const syncsSoFar = async () => {
        const apps = await site.argo.wait(isSynced);
        const others = apps.filter(({ metadata }) => metadata.labels["keelson.dev/application"] !== "root");
        return others.map(({ status }) => status.operationState?.startedAt);
      };
      const before = await syncsSoFar();
      await site.argo.refresh("hard");
      // Self-healing would hide a difference by syncing again.
      expect(await syncsSoFar()).toEqual(before);
      expect(await twin.sync(objects, { application: path })).toMatchObject({ warnings: [], outOfSync: [] });
      await expectSameAsTwin(objects);
      // Nor may `keelson status` take a default, or a field of Argo CD's, for an edit.
      const api = await connect({ kubeconfig: site.lab.kubeconfig, env: {} });
      expect(await objectDrift(api, cluster, path)).toEqual({ drift: [], unchecked: [] });
    },
  );

  describe("the multi-tenant example", () => {
    const path = "multi-tenant/keelson.yaml";
    let first: object[];

    beforeAll(async () => {
      first = objectsOf(await install(path));
      await twin.sync(first, { application: path });
    });

    test("loses the same fields and objects as under the quick sync", async () => {
      const tenants = { payments: { quota: { "requests.memory": null } }, search: { quota: null } };
      const objects = objectsOf(await commit(path, { tenants, nodePools: { teams: { limits: null } } }));
      await site.argo.refresh();
      await site.argo.wait(isSynced);
      const { pruned } = await twin.sync(objects, { application: path, prune: true });
      expect(pruned).toEqual(["LimitRange search/keelson", "ResourceQuota search/keelson"]);
      await expectSameAsTwin(first);
    });

    test("leaves a team's own Application Synced, though admission adds to its DaemonSet's tolerations", async () => {
      const { argo, hosting, lab } = site;
      await commit(path, { tenants: { search: { repos: [hosting.repoUrl] } } });
      const tolerations = [{ key: "example.com/gpu", operator: "Exists" }];
      const { metadata, spec } = deployment("search", "agent", 1, { tolerations });
      const daemonSet = { apiVersion: "apps/v1", kind: "DaemonSet", metadata, spec: { ...spec, replicas: undefined } };
      await argo.push({ "search/agent.json": JSON.stringify(daemonSet) });
      await argo.wait(isSynced);
      const [project] = await lab.admin.list("AppProject", { labelSelector: "keelson.dev/tenant=search" });
      const target = "--dest-server https://kubernetes.default.svc --dest-namespace search";
      await argo.run(
        `argocd app create own --project ${project.metadata.name} --repo ${hosting.repoUrl} --path search ${target}`,
      );
      await argo.run("argocd app sync own");

      await argo.refresh("hard");
      const live = await lab.admin.get("DaemonSet", "agent", "search");
      expect(live.spec.template.spec.tolerations.length).toBeGreaterThan(1);
      expect((await lab.admin.get("Application", "own", "argocd")).status.sync.status).toBe("Synced");
    });
  });
});
