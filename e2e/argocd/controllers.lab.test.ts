import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseCluster, plan } from "@keelson/core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { specWith } from "../../packages/core/src/testing/cluster.ts";
import { isSynced } from "../lab/argocd/index.ts";
import { nodesOf, ref, until } from "../lab/kubernetes/index.ts";
import { lineOf } from "../manual/pages.ts";
import { APPLY_APPS, type Site, startSite } from "./site.ts";

const NAME = "aws-load-balancer-controller";
const WAVE = "argocd.argoproj.io/sync-wave";

// Each test goes on from the cluster that the last one left.
describe("under the real Argo CD", () => {
  let site: Site;
  let spec: object;

  const files = (edits) => {
    spec = site.local(spec, edits);
    return { "keelson.yaml": JSON.stringify(spec) };
  };

  beforeAll(async () => {
    site = await startSite();
    spec = specWith({ controllers: { [NAME]: { version: "3.4.0" } } });
    await site.hosting.repository.commit(files({}));
    await site.argo.run(APPLY_APPS);
    await site.argo.wait();
  });
  afterAll(() => site?.lab.stop());

  describe("the load balancer's webhooks", () => {
    /** Returns the Secret's authority, once each webhook is shown to trust it. */
    async function expectWebhooks(names, namespace = "kube-system") {
      const { admin } = site.lab;
      await site.argo.wait(isSynced);
      const { data } = await admin.get("Secret", "aws-load-balancer-tls", namespace);
      const kinds = ["MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"];
      const configurations = await Promise.all(kinds.map((kind) => admin.get(kind, "aws-load-balancer-webhook")));
      const webhooks = configurations.flatMap(({ webhooks }) => webhooks);
      expect(webhooks.map(({ name, clientConfig }) => [name.split(".")[0], clientConfig.caBundle])).toEqual(
        names.map((name) => [name, data["ca.crt"]]),
      );
      return data["ca.crt"];
    }

    async function change(controller) {
      await site.argo.push(files({ controllers: { [NAME]: controller } }));
      await site.argo.wait(isSynced, { of: "keelson.dev/application=root" });
      await site.argo.refresh();
    }

    test("keep their certificate through a new rendering, and through a change that leaves their list alone", async () => {
      const first = await expectWebhooks(["mpod", "mservice", "vingress"]);
      await site.argo.refresh("hard");
      await change({ values: { additionalLabels: { team: "edge" } } });
      expect(await expectWebhooks(["mpod", "mservice", "vingress"])).toBe(first);
      const { metadata } = await site.lab.admin.get("Secret", "aws-load-balancer-tls", "kube-system");
      expect(metadata.labels.team).toBe("edge");
    });

    test("keep their pod when the Deployment gains the sync wave that earlier releases did not give it", async () => {
      const { admin } = site.lab;
      const waveAndPods = async () => {
        await site.argo.wait();
        const { metadata } = await admin.get("Deployment", NAME, "kube-system");
        const pods = await admin.list("Pod", { labelSelector: `app.kubernetes.io/name=${NAME}` });
        return [metadata.annotations[WAVE], pods.map((pod) => pod.metadata.uid)];
      };
      const [, pods] = await waveAndPods();
      expect(pods).toHaveLength(1);
      await change({ values: { deploymentAnnotations: { [WAVE]: "0" } } });
      expect(await waveAndPods()).toEqual(["0", pods]);
      await change({ values: { deploymentAnnotations: null } });
      expect(await waveAndPods()).toEqual(["1", pods]);
    });

    test("trust the Secret again after the manual's commands, if one was remade from another rendering", async () => {
      const { admin } = site.lab;
      const mutating = ref("MutatingWebhookConfiguration", "aws-load-balancer-webhook");
      await site.argo.refresh("hard", `keelson.dev/application=${NAME}`);
      await admin.delete(mutating);
      await until("Argo CD to remake it", () => admin.find(mutating), 300);
      await expect(expectWebhooks(["mpod", "mservice", "vingress"])).rejects.toThrow("to deeply equal");

      await site.argo.run(lineOf("controllers", "kubectl --namespace kube-system delete secret"));
      const ofAll = [mutating, { ...mutating, kind: "ValidatingWebhookConfiguration" }];
      for (const object of [...ofAll, ref("Secret", "aws-load-balancer-tls", "kube-system")])
        await until(`Argo CD to remake the ${object.kind}`, () => admin.find(object), 300);
      await expectWebhooks(["mpod", "mservice", "vingress"]);
    });

    test.for([
      ["one is turned off", { values: { enableServiceMutatorWebhook: false } }, ["mpod", "vingress"]],
      ["an upgrade adds one", { version: "3.5.0" }, ["mpod", "newer", "vingress"]],
      [
        "one is turned on",
        { values: { enableServiceMutatorWebhook: null } },
        ["mpod", "mservice", "newer", "vingress"],
      ],
    ])("all trust the Secret when %s, and that certificate then stays", async ([, controller, names]) => {
      await change(controller);
      const authority = await expectWebhooks(names);
      await site.argo.refresh("hard", `keelson.dev/application=${NAME}`);
      expect(await expectWebhooks(names)).toBe(authority);
    });

    test("all trust the new Secret when the controller moves to a namespace of its own", async () => {
      await change({ namespace: "edge" });
      await expectWebhooks(["mpod", "mservice", "newer", "vingress"], "edge");
      expect(await site.lab.admin.find(ref("Deployment", NAME, "kube-system"))).toBeUndefined();
      await nodesOf(site.lab.admin, { namespace: "edge" });
    });
  });

  test("a sync that keeps failing takes the commit that fixes it at its next retry", async () => {
    const { admin } = site.lab;
    const head = { apiVersion: "admissionregistration.k8s.io/v1", metadata: { name: "no-bad-accounts" } };
    const rule = { apiGroups: [""], apiVersions: ["v1"], operations: ["CREATE"], resources: ["serviceaccounts"] };
    const validations = [{ expression: 'object.metadata.name != "bad"' }];
    const binding = { policyName: head.metadata.name, validationActions: ["Deny"] };
    await site.lab.sync([
      {
        ...head,
        kind: "ValidatingAdmissionPolicy",
        spec: { matchConstraints: { resourceRules: [rule] }, validations },
      },
      { ...head, kind: "ValidatingAdmissionPolicyBinding", spec: binding },
    ]);
    const of = "keelson.dev/application=cluster";
    await site.argo.push(files({ serviceAccounts: { "default/bad": {} } }));
    await site.argo.wait(({ status }) => /Retrying attempt/.test(status.operationState?.message), { of });
    await site.argo.push(files({ serviceAccounts: { "default/bad": null, "default/good": {} } }));
    // Retries of the old commit would go on for twenty minutes, which is far longer than this waits.
    const [{ status }] = await site.argo.wait(isSynced, { of });
    expect(status.operationState.phase).toBe("Succeeded");
    await until("the account", () => admin.get("ServiceAccount", "good", "default"));
  });

  describe("charts", () => {
    const repo = "https://charts.example.com";
    const size = { min: 1, max: 1 };

    /** Commits the edit and runs its steps, all but Terraform's. */
    async function follow(edits, allowDestroy = []) {
      const before = parseCluster(spec);
      await site.hosting.repository.commit(files(edits));
      const { steps, blocked } = plan(before, parseCluster(spec), { allowDestroy });
      expect(blocked).toBe(false);
      for (const { action, command } of steps) if (action !== "deploy") await site.argo.run(command);
    }

    async function poolsOf(namespace, app, count = 1) {
      const nodes = await nodesOf(site.lab.admin, { namespace, labelSelector: `app=${app}` }, count, 120);
      return nodes.map(({ metadata }) => metadata.labels["keelson.dev/pool"]).sort();
    }

    async function warnings() {
      const { workloads } = JSON.parse(await site.argo.run("keelson explain --workloads cluster --output json"));
      return workloads.flatMap(({ name, warnings }) => warnings.map((warning) => `${name}: ${warning}`));
    }

    test("run where the spec says, past the guard, and explain names the workload that reads other values", async () => {
      const { admin } = site.lab;
      const taint = (key, value) => [{ key, value, effect: "NoSchedule" }];
      await site.lab.addNode({ name: "tools", labels: { "keelson.dev/pool": "tools" }, taints: taint("tools", "yes") });
      const ofShop = { "keelson.dev/pool": "shop", "keelson.dev/tenant": "shop" };
      await site.lab.addNode({ name: "shop", labels: ofShop, taints: taint("keelson.dev/tenant", "shop") });
      await follow({
        nodeGroups: {
          tools: { instanceTypes: ["m7i.large"], size, taints: ["tools=yes:NoSchedule"] },
          shop: { instanceTypes: ["m7i.large"], size, tenant: "shop" },
        },
        tenants: { shop: {} },
        serviceAccounts: { "dns/external-dns": {}, "logging/logs": { create: false, mode: "irsa" } },
        charts: {
          dns: { repo, chart: "external-dns", version: "1.19.0" },
          logs: { repo, chart: "fluent-bit", version: "0.54.0", namespace: "logging", runsOn: "everyNode" },
          operator: { repo, version: "v1.0.0", runsOn: "tools" },
        },
      });
      expect(await poolsOf("dns", "dns")).toEqual(["system"]);
      expect(await poolsOf("logging", "logs", 4)).toEqual(["shop", "system", "system", "tools"]);
      expect(await poolsOf("operator", "operator")).toEqual(["tools"]);
      expect(await poolsOf("operator", "operator-webhook")).toHaveLength(1);
      const [dns] = await admin.list("Pod", { namespace: "dns" });
      expect(dns.spec.serviceAccountName).toBe("external-dns");
      const { metadata } = await admin.get("ServiceAccount", "logs", "logging");
      expect(metadata.annotations["eks.amazonaws.com/role-arn"]).toMatch(/^arn:aws:iam::/);
      expect(await warnings()).toEqual([expect.stringMatching(/^operator-webhook: .* may land on shop, system\./)]);
    });

    test("follow a new version and placementPaths, and one that is removed leaves only its namespace", async () => {
      const operator = { version: "v1.1.0", placementPaths: [".", "webhook"] };
      await follow({ charts: { logs: null, operator } }, ["chart/logs"]);
      await until("the webhook to move", async () => {
        const pods = await site.lab.admin.list("Pod", { namespace: "operator", labelSelector: "app=operator-webhook" });
        return pods.every(({ spec }) => spec.nodeName === "tools" && spec.containers[0].image.endsWith("v1.1.0"));
      });
      expect(await warnings()).toEqual([]);
      expect(await site.lab.admin.find(ref("DaemonSet", "logs", "logging"))).toBeUndefined();
      expect(await site.lab.admin.find(ref("Namespace", "logging"))).toBeDefined();
      expect(await site.argo.wait(isSynced, { of: "keelson.dev/application=chart" })).toHaveLength(2);
    });
  });

  test("a CNI that the plan's step installed is taken over in place, and then follows its values", async () => {
    const cni = { repo: "https://charts.example.com", version: "1.0.0", runsOn: "everyNode" };
    const next = files({
      network: { cni: "cni" },
      charts: { cni: { ...cni, values: { nodeSelector: { old: "yes" } } } },
    });
    const { command } = plan(undefined, parseCluster(spec).cluster).steps.find(({ action }) => action === "helm");
    const agent = () => site.lab.admin.get("DaemonSet", "cni", "cni");
    writeFileSync(join(site.hosting.repository.dir, "keelson.yaml"), next["keelson.yaml"]);
    await site.argo.run(command);
    const installed = await agent();
    expect(installed.spec.template.spec.nodeSelector).toEqual({ "kubernetes.io/os": "linux", old: "yes" });

    await site.argo.push(files({ charts: { cni: { values: null } } }));
    await until("Argo CD's values", async () => !(await agent()).spec.template.spec.nodeSelector.old);
    expect((await agent()).metadata.uid).toBe(installed.metadata.uid);
  });
});
