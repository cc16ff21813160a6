import { dig, ownValue } from "../data/maps.ts";
import type { RuleFinding } from "../findings.ts";
import { minorOf } from "../kubernetes/version.ts";
import { isHeld } from "../model/adopted.ts";
import { isAsFound } from "../model/adopted-addon.ts";
import { userDataForms } from "../model/adopted-templates.ts";
import type { Cluster } from "../model/cluster.ts";
import { karpenterController } from "../model/controller.ts";
import { TENANT_LABEL } from "../model/labels.ts";
import type { NodeGroup } from "../model/node-group.ts";
import { type NodePool, replicasOf } from "../model/node-pool.ts";
import { POOL_KINDS } from "../model/pools/kinds.ts";
import { HELD_TYPES } from "../spec/schema/adopted.ts";
import { error, type Rule } from "./rule.ts";

const RESTORE = "Restore `adopted` as `keelson adopt` wrote it.";

const invalidAdoption = error(
  "invalid-adoption",
  "`adopted` is incomplete, or at odds with the rest of the spec.",
  function* (cluster) {
    const { adopted } = cluster.spec;
    if (!adopted) return;
    const at = (...path: string[]) => cluster.at("adopted", ...path);
    if (cluster.controlPlane.existing)
      yield {
        at: cluster.at("controlPlane", "existing"),
        message: "an adopted control plane is Keelson's",
        fix: "Remove it.",
      };
    if (cluster.network.vpc.source === "created")
      yield {
        at: at(),
        message: "an adopted cluster stays in its VPC, and this spec makes another",
        fix: "Restore `network` as `keelson adopt` wrote it.",
      };
    for (const { kind, name, adoption } of cluster.pools) {
      if (!adoption || adoption.was) continue;
      yield {
        at: at(POOL_KINDS[kind].section, name, "was"),
        message: `these are not the settings of a ${POOL_KINDS[kind].noun}`,
        fix: RESTORE,
      };
    }
    for (const [name, { nodeClass }] of Object.entries(adopted.nodePools)) {
      if (ownValue(adopted.nodeClasses, nodeClass)) continue;
      yield {
        at: at("nodePools", name, "nodeClass"),
        message: `adopted.nodeClasses has no ${nodeClass}`,
        fix: RESTORE,
      };
    }
    for (const name of Object.keys(adopted.sharedNodeClasses ?? {})) {
      if (ownValue(adopted.nodeClasses, name)) continue;
      yield { at: at("sharedNodeClasses", name), message: `adopted.nodeClasses has no ${name}`, fix: "Remove it." };
    }
    const holders = [
      { path: ["cluster"], holds: adopted.cluster.holds },
      { path: ["karpenter"], holds: adopted.karpenter?.holds ?? {} },
      ...(["nodeGroups", "fargateProfiles", "addons"] as const).flatMap((section) =>
        Object.entries(adopted[section]).map(([name, { holds }]) => ({ path: [section, name], holds })),
      ),
    ];
    for (const { path, holds } of holders) {
      for (const type of Object.keys(holds).filter((each) => !HELD_TYPES.some((known) => known === each))) {
        yield {
          at: at(...path, "holds", type),
          message: `Keelson cannot hold the type ${type}`,
          fix: "Remove it.",
        };
      }
    }
  },
);

/** From the NodePool CRD, which also lets no NodePool gain or lose its replicas. */
function* misfitsOfStatic({ name, spec, at }: NodePool): Generator<RuleFinding> {
  const fixed = `${name} has a fixed number of replicas`;
  const fix = "Remove it. For a pool that grows with its pods, add one of another name, and drain this one.";
  if (spec.weight !== undefined) yield { at: at("weight"), message: `${fixed}, so Karpenter takes no weight`, fix };
  if (Object.keys(spec.limits).some((resource) => resource !== "nodes"))
    yield { at: at("limits"), message: `${fixed}, so Karpenter takes no limit but nodes`, fix };
  if (spec.perTenant)
    yield { at: at("perTenant"), message: `${fixed}, so no node is launched for a tenant's pod`, fix };
}

function* ofStaticPools(cluster: Cluster): Generator<RuleFinding> {
  const pools = cluster.nodePools.filter((pool) => replicasOf(pool) !== undefined);
  for (const pool of pools) yield* misfitsOfStatic(pool);
  const karpenter = karpenterController(cluster);
  const moved = pools.find((pool) => !isHeld(pool));
  if (!moved || !karpenter || karpenter.external) return;
  if (String(dig(karpenter.spec.values, "settings", "featureGates", "staticCapacity")) === "true") return;
  yield {
    at: karpenter.at("values"),
    message: `${moved.name} has a fixed number of replicas, which Karpenter launches only with its gate StaticCapacity`,
    fix: "Write it like { settings: { featureGates: { staticCapacity: true } } }.",
  };
}

const foundKeys = (was: NodeGroup["spec"] | undefined, kind: "labels" | "taints") =>
  kind === "labels" ? Object.keys(was?.labels ?? {}) : (was?.taints ?? []).map(({ key }) => key);

function* computedKeys({ name, labels, taints, adoption, at }: NodeGroup): Generator<RuleFinding> {
  const forms = adoption ? userDataForms(adoption.record) : [];
  const keys = { labels: Object.keys(labels), taints: taints.map(({ key }) => key) };
  for (const kind of ["labels", "taints"] as const) {
    // The spec has the main template's own, which another's script may well compute.
    const found = forms.length > 1 ? foundKeys(adoption?.was, kind) : [];
    const computed = forms.flatMap(({ form }) => form.flags?.[kind]?.computed ?? []);
    for (const key of keys[kind].filter((each) => computed.includes(each) && !found.includes(each)))
      yield {
        at: key === TENANT_LABEL ? at("tenant") : at(kind, ...(kind === "labels" ? [key] : [])),
        message: `the user data of ${name} sets ${key} on each node, so its ${kind} in the spec cannot have that key`,
        fix: `Remove it. To set it here, then take it out of the user data, run \`keelson adopt --refresh ${name} --write\`, and put it back.`,
      };
  }
}

const heldPool = error(
  "held-pool",
  "An adopted pool cannot do what the spec asks while it is held as it was, or has fixed `replicas`.",
  function* (cluster) {
    const karpenter = karpenterController(cluster);
    const pool = cluster.nodePools.find(isHeld);
    if (pool && !karpenter?.external)
      yield {
        at: cluster.at("controllers", "karpenter"),
        message: `${pool.name} is adopted, and only the Karpenter that was there may launch its nodes`,
        fix: "Set controllers.karpenter.external to true.",
      };
    yield* ofStaticPools(cluster);
    for (const group of cluster.nodeGroups.filter(isHeld)) {
      yield* computedKeys(group);
      if (group.family !== "al2" || group.bootstrap !== "eks" || minorOf(group.version) < 33) continue;
      yield {
        at: group.at("version"),
        message: `${group.name} runs AL2, which has no image for ${group.version}`,
        fix: 'Set it to "1.32". Or set image.family to al2023, which moves it to an ordinary group.',
      };
    }
  },
);

export const adoptedRules: readonly Rule[] = [invalidAdoption, heldPool];

/** The fields of a held pool that only describe it. Keelson sends AWS and Karpenter nothing from them. */
const DESCRIBING = `instanceTypes arch disk kubelet userData securityGroups instanceStore capacityReservations efa
  placementGroup onDemandBase requirements tags update policyArns subnets zones sshKey startupTaints`.split(/\s+/);

/** Whether a finding is about a setting that runs already, and that could change only by moving the pool. */
export function isAboutWhatIsHeld(cluster: Cluster, { at }: RuleFinding): boolean {
  const [section, name, field = "", key] = at.path;
  if (!cluster.spec.adopted || at.document !== undefined) return false;
  if (section === "addons") {
    const addon = cluster.addons.find((each) => each.name === name);
    return (
      field === "configuration" && addon?.adopted !== undefined && isAsFound(addon.spec.configuration, addon.adopted)
    );
  }
  const pool = cluster.pools.find((each) => each.name === name && POOL_KINDS[each.kind].section === section);
  if (!pool || !isHeld(pool)) return false;
  if (field === "labels")
    return ownValue(pool.adoption?.was?.labels, String(key)) === ownValue(pool.spec.labels, String(key));
  return DESCRIBING.includes(String(field)) || (field === "image" && (key === "family" || key === "variant"));
}
