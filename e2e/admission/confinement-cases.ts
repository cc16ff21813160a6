import { expect } from "vitest";
import { until } from "../lab/kubernetes/index.ts";
import { namespace, requiring } from "./clusters.ts";
import { assign } from "./moving-cases.ts";
import { expectOneOnEach, NOT_FARGATE, PREFERS_PAYMENTS } from "./tenant-cases.ts";
import { type Case, expectAdmitted, expectRefusal, TENANT } from "./world.ts";

const POOL = "keelson.dev/pool";
const EVERYTHING = { tolerations: [{ operator: "Exists" }] };
const AGENT = { ...EVERYTHING, ...NOT_FARGATE };
const SHARED_NODES = `${POOL} in (system, shop)`;

const MOVES = [
  ["payments shared", "storefront shared", SHARED_NODES],
  ["storefront shared", "payments dedicated", `${TENANT}=payments`],
  ["payments dedicated", "storefront shared", SHARED_NODES],
];

/** Workloads that tolerate everything, as those of many charts do. */
export const confinementCases: Case[] = [
  [
    "a Deployment that tolerates everything runs, and on no other tenant's node",
    async (world) => {
      const spec = { ...EVERYTHING, ...PREFERS_PAYMENTS };
      expect((await world.run("Deployment", "plain", spec))[POOL]).toBe("system");
      expect(["system", "shop"]).toContain((await world.run("Deployment", "storefront", spec))[POOL]);
      const fast = { ...EVERYTHING, nodeSelector: { disk: "fast" } };
      expect((await world.run("Deployment", "storefront", fast))[POOL]).toBe("shop");
      await world.pending(await world.create("Deployment", "plain", fast));
    },
  ],
  [
    "a shared tenant's DaemonSet that tolerates everything runs on shared nodes and its own, and applying it again rolls nothing",
    async (world) => {
      const draft = world.draft("DaemonSet", "storefront", AGENT);
      const daemonSet = await world.user("storefront").apply(draft);
      const again = await world.user("storefront").apply(draft);
      expect(again.metadata.generation).toBe(daemonSet.metadata.generation);
      const { spec } = await until("a pod", async () => (await world.podsOf(daemonSet))[0]);
      // The controller has dropped the template's own terms.
      expect(JSON.stringify(spec.affinity)).not.toContain("fargate");
      await expectOneOnEach(world, daemonSet, SHARED_NODES);
    },
  ],
  [
    "a DaemonSet of no tenant from a user of one namespace stays off tenants' nodes, however it is edited",
    async (world) => {
      const user = world.user("plain");
      const draft = world.draft("DaemonSet", "plain", AGENT);
      const daemonSet = await user.apply(draft);
      expect((await user.apply(draft)).metadata.generation).toBe(daemonSet.metadata.generation);
      const freed = await user.patch(daemonSet, { spec: { template: { spec: NOT_FARGATE } } });
      expect(freed.spec.template).toEqual(daemonSet.spec.template);
      await expectOneOnEach(world, daemonSet, `${POOL}=system`);

      const modest = await user.create(world.draft("DaemonSet", "plain", NOT_FARGATE));
      await user.patch(modest, { spec: { template: { spec: EVERYTHING } } });
      await expectOneOnEach(world, modest, `${POOL}=system`);
    },
  ],
  [
    "a user of one namespace cannot change the pods of the platform's agent, nor take it off tenants' nodes by accident",
    async (world) => {
      const { admin } = world.lab;
      const draft = world.draft("DaemonSet", "plain", { ...EVERYTHING, nodeSelector: { absent: "true" } });
      const agent = await admin.create(draft);
      expect(agent.spec.template.spec.affinity).toBeUndefined();
      const user = world.user("plain");
      expect((await user.patch(agent, { metadata: { labels: { edited: "yes" } } })).spec).toEqual(agent.spec);
      draft.spec.template.metadata.annotations = { at: "1" };
      expectRefusal(await user.attempt("apply", draft), "Remove that toleration");
      expect((await admin.apply(draft)).spec.template.spec.affinity).toBeUndefined();
    },
  ],
  [
    "a tenant's DaemonSet is refused at once if only affinity, which its pods lose, would excuse its toleration",
    async (world) => {
      const ofAllTenants = {
        tolerations: [{ key: TENANT, operator: "Exists" }],
        ...requiring([[TENANT, "DoesNotExist"]]),
      };
      const onOwn = {
        ...EVERYTHING,
        nodeSelector: { [TENANT]: "storefront" },
        ...requiring([[POOL, "NotIn", "teams"]]),
      };
      for (const spec of [ofAllTenants, onOwn]) {
        expectRefusal(await world.attempt("DaemonSet", "storefront", spec), "name the taints that the pod needs");
        expectAdmitted(await world.attempt("Deployment", "storefront", spec));
      }
      const daemonSet = await world.create("DaemonSet", "plain", ofAllTenants);
      await expectOneOnEach(world, daemonSet, `${POOL}=system`);
    },
  ],
  [
    "a DaemonSet from before its namespace was a tenant's is confined only when its template changes",
    async (world) => {
      const { admin } = world.lab;
      const space = world.name();
      await admin.apply(namespace(space));
      const spec = { ...EVERYTHING, nodeSelector: { absent: "true" } };
      const daemonSet = await until("the namespace to be seen", () =>
        admin.create(world.draft("DaemonSet", space, spec)).catch(() => undefined),
      );
      await assign(world, space, "storefront shared");
      const labelled = await admin.patch(daemonSet, { metadata: { labels: { edited: "yes" } } });
      expect(labelled.spec.template).toEqual(daemonSet.spec.template);
      const edited = await admin.patch(daemonSet, { spec: { template: { metadata: { labels: { edited: "yes" } } } } });
      expect(JSON.stringify(edited.spec.template.spec.affinity)).toContain("storefront");
    },
  ],
  ...MOVES.flatMap(([from, to, nodes]) =>
    [AGENT, EVERYTHING].map(
      (spec): Case => [
        `a confined DaemonSet with ${spec === AGENT ? "its own" : "no"} affinity follows its namespace from ${from} to ${to}`,
        async (world) => {
          const { admin } = world.lab;
          const space = world.name();
          await assign(world, space, from);
          const daemonSet = await admin.create(world.draft("DaemonSet", space, spec));
          await assign(world, space, to);
          const moved = await admin.patch(daemonSet, {
            spec: { template: { metadata: { annotations: { at: "1" } } } },
          });
          const fresh = await admin.attempt("create", world.draft("DaemonSet", space, spec), { dryRun: true });
          const required = ({ spec }) =>
            spec.template.spec.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution;
          expect(required(moved)).toEqual(required(fresh.object));
          if (spec === AGENT) await expectOneOnEach(world, daemonSet, nodes);
          else await admin.delete(daemonSet);
        },
      ],
    ),
  ),
];
