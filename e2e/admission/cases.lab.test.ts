import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { halvesOf } from "../lab/kubernetes/halves.ts";
import { type KubernetesLab, ref, startKubernetes, until } from "../lab/kubernetes/index.ts";
import { type LabWebhook, startWebhook } from "../lab/kubernetes/webhook.ts";
import { fullRights, group, MIXED, type Mode, namespace, requiring, specFor, workload, ZONES } from "./clusters.ts";
import { confinementCases } from "./confinement-cases.ts";
import { BURST, fargateCases } from "./fargate-cases.ts";
import { guardCases } from "./guard-cases.ts";
import { movingCases } from "./moving-cases.ts";
import { expectOneOnEach, tenantCases } from "./tenant-cases.ts";
import { expectAdmitted, expectRefusal, TENANT, World } from "./world.ts";

const SPACES = ["plain", "payments", "search", "storefront"];
const COMPUTE_TYPE = "eks.amazonaws.com/compute-type";

describe("admission, against the real API server and scheduler", () => {
  let lab: KubernetesLab;
  let webhook: LabWebhook | undefined;

  /** Deploys both halves of a spec, and runs the webhook if it has one. */
  async function deploy(edits: object, mode: Mode) {
    const { infrastructure, objects } = halvesOf(specFor(edits, mode));
    await lab.provision(infrastructure);
    const { outOfSync } = await lab.sync(objects, { prune: true });
    expect(outOfSync).toEqual([]);
    if (mode === "webhook") webhook ??= await startWebhook(lab);
  }

  async function stopWebhook() {
    await webhook?.stop();
    webhook = undefined;
  }

  /** Every pod of the test's namespaces that has an EC2 node is on one that its namespace may use. */
  async function expectNoStrays() {
    const nodes = new Map((await lab.admin.list("Node")).map(({ metadata }) => [metadata.name, metadata.labels]));
    const allowed = {
      plain: [undefined],
      payments: ["payments"],
      search: ["search"],
      storefront: [undefined, "storefront"],
    };
    const strays = (await lab.admin.list("Pod")).filter(({ metadata, spec }) => {
      const node = nodes.get(spec.nodeName);
      const ofPlatform = metadata.namespace === "plain" && metadata.ownerReferences?.[0].kind === "DaemonSet";
      return (
        node && !node[COMPUTE_TYPE] && !ofPlatform && allowed[metadata.namespace]?.includes(node[TENANT]) === false
      );
    });
    expect(strays.map(({ metadata }) => `${metadata.namespace}/${metadata.name}`)).toEqual([]);
  }

  beforeAll(async () => {
    lab = await startKubernetes();
    lab.startKubelet();
    await deploy(MIXED, "policy");
    await lab.startKarpenter(ZONES);
    const rights = SPACES.flatMap((space) => fullRights(`user-of-${space}`, space));
    await lab.sync([namespace("plain"), ...rights], { application: "test" });
    for (const space of SPACES) {
      await until(`${space} to take pods`, async () => (await new World(lab, "policy").attempt("Pod", space)).ok);
    }
  });
  afterAll(() => lab?.stop());

  describe.each<Mode>(["policy", "webhook"])("in %s mode", (mode) => {
    beforeAll(() => deploy(MIXED, mode));

    test.concurrent.each([...tenantCases, ...confinementCases, ...movingCases, ...guardCases, ...fargateCases])(
      "%s",
      (_name, run) => run(new World(lab, mode)),
    );

    test("one unchanged Deployment runs on a pool when it is a Fargate profile, and when it is a node group", async () => {
      const world = new World(lab, mode);
      const deployment = workload("Deployment", "plain", "portable", BURST);
      const nodeOfIt = async () => {
        await world.user("plain").create(deployment);
        const [node] = await world.nodesOf(deployment);
        await world.user("plain").delete(deployment);
        await until("its pod to go", async () => (await world.podsOf(deployment)).length === 0);
        return node;
      };
      expect((await nodeOfIt())[COMPUTE_TYPE]).toBe("fargate");

      const { burst, ...fargateProfiles } = MIXED.fargateProfiles;
      const nodeGroups = { ...MIXED.nodeGroups, burst: group({ labels: burst.labels, taints: burst.taints }) };
      await deploy({ ...MIXED, fargateProfiles, nodeGroups }, mode);
      const node = await nodeOfIt();
      expect([node["keelson.dev/pool"], node[COMPUTE_TYPE]]).toEqual(["burst", undefined]);
    });

    test("no pod is on a wrong node", expectNoStrays);
  });

  describe("when the mutation fails", () => {
    let world: World;
    beforeAll(async () => {
      world = new World(lab, "webhook");
      await deploy(MIXED, "webhook");
    });

    test("a stopped webhook stops the pods that it governs, and no others", async () => {
      await stopWebhook();
      for (const [space, spec] of [["payments"], ["storefront"], ["plain", BURST]]) {
        expect((await world.attempt("Pod", space, spec)).message).toContain("failed calling webhook");
      }
      expect((await world.run("Pod", "plain"))[TENANT]).toBeUndefined();
      expectAdmitted(await lab.admin.attempt("create", world.draft("Pod", "kube-system"), { dryRun: true }));
    });

    test("with no mutation at all, the guard alone refuses a pod that would stray or be stranded", async () => {
      await lab.admin.delete(ref("MutatingWebhookConfiguration", "0400-keelson-placement"));
      await lab.settle();
      expectRefusal(await world.attempt("Pod", "payments"), `must have the nodeSelector ${TENANT}: payments`);
      expectRefusal(
        await world.attempt("Pod", "search", { tolerations: [{ operator: "Exists" }] }),
        "must have the nodeSelector",
      );
      for (const space of ["plain", "storefront"]) {
        const answer = await world.attempt("Pod", space, { tolerations: [{ operator: "Exists" }] });
        expectRefusal(answer, "Remove that toleration");
      }
      expectRefusal(await world.attempt("Pod", "plain", BURST), "did not send it there");
      expectRefusal(await world.attempt("Pod", "search", {}, { labels: { job: "report" } }), "may not use");
    });

    test("switching mode, there and back, while pods arrive, lets none onto a wrong node", async () => {
      const admitted = [];
      let switching = true;
      const arrivals = (async () => {
        for (let count = 0; switching; count++) {
          const space = ["payments", "search", "storefront"][count % 3];
          const answer = await world.user(space).attempt("create", world.draft("Pod", space));
          if (answer.ok) admitted.push(answer.object);
          await new Promise((resolve) => setTimeout(resolve, 100));
        }
      })();
      try {
        await deploy(MIXED, "policy");
        await deploy(MIXED, "webhook");
        await deploy(MIXED, "policy");
      } finally {
        switching = false;
        await arrivals;
        await stopWebhook();
      }
      expect(new Set(admitted.map((pod) => pod.metadata.namespace)).size).toBe(3);
      for (const pod of admitted) await world.nodesOf(pod);
      await expectNoStrays();
    });
  });

  test.each([
    ["suspended", { suspended: true }],
    ["removed", null],
  ])("a %s tenant's namespace gets no new pods, and so buys no nodes", async (_how, search) => {
    const { search: _, ...others } = MIXED.tenants;
    await deploy({ ...MIXED, tenants: search ? { ...others, search } : others }, "policy");
    const world = new World(lab, "policy");
    const answer = await until("the tenant to be inactive", async () => {
      const each = await world.attempt("Pod", "search");
      return !each.ok && each;
    });
    expectRefusal(answer, "search, which is not an active tenant");
    expectAdmitted(await world.attempt("Pod", "payments"));
  });

  test("where nothing mutates, a tenant's pod that tolerates everything is refused, and each fix makes it run", async () => {
    const nodeGroups = { system: group(), spare: group({ taints: ["spare:NoSchedule"] }) };
    await deploy({ version: "1.35", nodeGroups, tenants: { storefront: MIXED.tenants.storefront } }, "policy");
    const world = new World(lab, "policy");
    const tolerant = { tolerations: [{ operator: "Exists" }], nodeSelector: { "keelson.dev/pool": "spare" } };
    const named = { ...tolerant, tolerations: [{ key: "spare", operator: "Exists" }] };
    const confined = { ...tolerant, ...requiring([[TENANT, "DoesNotExist"]]) };

    expectRefusal(await world.attempt("Deployment", "storefront", tolerant), "name the taints", "DoesNotExist");
    for (const spec of [named, confined])
      expect((await world.run("Deployment", "storefront", spec))["keelson.dev/pool"]).toBe("spare");
    expectRefusal(await world.attempt("DaemonSet", "storefront", confined), "Unless it is a tenant's DaemonSet");
    await expectOneOnEach(world, await world.create("DaemonSet", "storefront", named), "keelson.dev/pool=spare");
    expectAdmitted(await world.attempt("DaemonSet", "plain", tolerant));
  });
});
