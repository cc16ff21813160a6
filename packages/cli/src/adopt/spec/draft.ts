import type { Cluster } from "@keelson/core";
import type { Fields } from "@keelson/core/internal";
import type { ClusterInventory, Item } from "../inventory.ts";
import { adoptAccess, noteAwsAuth } from "./access.ts";
import { adoptAddons } from "./addons.ts";
import { sectionOf } from "./attached.ts";
import { adoptAutoMode, autoPoolsOf } from "./auto-mode.ts";
import { adoptControlPlane } from "./control-plane.ts";
import { adoptProfile, isKeelsonsProfile } from "./fargate.ts";
import { otherTemplateItems, templateItem } from "./group-templates.ts";
import { adoptKarpenter, hasKeelsonsKarpenter } from "./karpenter.ts";
import { adoptNodePool, pairsOf, selectedIds, sharedNodeClasses } from "./karpenter-pools.ts";
import { isKarpenters } from "./karpenter-rights.ts";
import { type Ids, Ledger } from "./ledger.ts";
import { FoundNetwork, type GivenSubnet } from "./network.ts";
import { adoptGroup, groupsOf, isKeelsons, isUnderstood, rolesOfBothKinds, subnetsOfGroup } from "./node-groups.ts";
import type { FoundPool, PoolSection } from "./pool.ts";
import { cannotAdopt } from "./refusals.ts";
import { holdPolicies } from "./roles.ts";
import { holdSecurityGroups, missingWays } from "./security-groups.ts";
import { tidy } from "./tidy.ts";

interface DraftOptions {
  /** The spec that is attached to the cluster today. */
  readonly base?: Cluster;
  readonly subnets: readonly GivenSubnet[];
  /** Why each of these NodePools cannot be held. */
  readonly unfit: ReadonlyMap<string, string>;
  readonly allowSensitive: boolean;
}

/** The node groups and profiles that Keelson did not make. It also tells the ledger what the cluster is made of. */
function findPools(ledger: Ledger) {
  const { cluster } = ledger.inventory;
  const all = { groups: groupsOf(ledger), profiles: ledger.parts("aws_eks_fargate_profile") };
  const made = [...all.groups.filter(isKeelsons), ...all.profiles.filter((each) => isKeelsonsProfile(ledger, each))];
  if (made[0] && !ledger.base)
    throw cannotAdopt(
      cluster,
      `Keelson made ${made[0].label}, so a spec describes this cluster already`,
      "If that spec has `existing: true`, name it with --spec.",
    );
  for (const item of made) ledger.leave(item, "Keelson made it", false);
  const [groups, profiles] = [
    all.groups.filter((each) => !made.includes(each) && isUnderstood(ledger, each)),
    all.profiles.filter((each) => !made.includes(each)),
  ];
  const templatesOf = (some: readonly Item[]) =>
    some.flatMap((group) => [templateItem(ledger, group) ?? [], otherTemplateItems(ledger, group)].flat());
  const ofOthers = templatesOf(all.groups.filter((each) => !groups.includes(each)));
  const own = [
    cluster,
    ...groups,
    ...templatesOf(groups).filter((template) => !ofOthers.includes(template)),
    ...profiles,
    ...ledger.parts("aws_eks_addon"),
    ...ledger.parts("aws_eks_pod_identity_association").filter(isKarpenters),
  ];
  for (const item of own) ledger.own.add(item);
  return { groups, profiles };
}

/** An Argo CD or a controller that is there already is left alone. Without a kubeconfig, Argo CD may be. */
function installed(ledger: Ledger, hasKarpenter: boolean): Fields {
  const { inCluster } = ledger.inventory;
  // The Argo CD that EKS runs has no pod in the cluster.
  const isRunByEks = ledger.parts("aws_eks_capability").some((each) => each.text("type") === "ARGOCD");
  const found = inCluster?.controllers ?? [];
  const argoCd = found.find(({ name }) => name === "argo-cd");
  const names = [
    ...(hasKarpenter ? ["karpenter"] : []),
    ...found.filter((each) => each !== argoCd).map(({ name }) => name),
  ];
  return {
    controllers: Object.fromEntries(names.sort().map((name) => [name, { external: true }])),
    admission: { enforce: false },
    gitops: {
      external: argoCd || isRunByEks || !inCluster ? true : undefined,
      namespace: argoCd?.namespace === "argocd" ? undefined : argoCd?.namespace,
    },
  };
}

function systemPoolOf(pools: readonly FoundPool[]): string | undefined {
  const [best] = pools.filter(({ rank }) => rank !== undefined).sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0));
  return pools.length > 1 && best?.name !== "system" ? best?.name : undefined;
}

/** The spec as plain data, before it has been checked. */
export function draftSpec(
  inventory: ClusterInventory,
  { base, subnets, unfit, allowSensitive }: DraftOptions,
): { spec: Fields; ledger: Ledger; hasNoInternet: boolean } {
  const ledger = new Ledger(inventory, base);
  const { groups, profiles } = findPools(ledger);
  const pairs = hasKeelsonsKarpenter(ledger) ? [] : pairsOf(ledger);
  const ofPools = [
    ...[...groups, ...profiles].flatMap(subnetsOfGroup),
    ...pairs.flatMap((pair) => selectedIds(ledger, pair, "aws_subnet")),
  ];
  const network = new FoundNetwork(ledger, ofPools, subnets);
  const sharedRoles = rolesOfBothKinds(ledger, groups);

  // A NodePool gets its name first, since one under another name would lose its nodes.
  const pools = [
    ...autoPoolsOf(ledger),
    ...pairs.map((pair) => adoptNodePool(ledger, network, pair, unfit.get(pair.nodePool.name), allowSensitive)),
    ...groups.map((group) => adoptGroup(ledger, network, group, sharedRoles)),
    ...profiles.map((profile) => adoptProfile(ledger, network, profile)),
  ];
  const holds: Ids = {};
  const controlPlane = adoptControlPlane(ledger, network, holds);
  const autoMode = adoptAutoMode(ledger, holds);
  const addons = adoptAddons(ledger);
  const karpenter = adoptKarpenter(ledger);
  const access = adoptAccess(ledger);
  const ofNodes = pools.flatMap(({ securityGroups = [] }) => securityGroups);
  holdSecurityGroups(ledger, holds, [
    ...inventory.cluster.block("vpc_config").texts("security_group_ids"),
    ...ofNodes.flat(),
  ]);
  holdPolicies(ledger, holds);
  noteAwsAuth(ledger);

  const bySection = (entryOf: (pool: FoundPool) => unknown) => {
    const of = (wanted: PoolSection) =>
      Object.fromEntries(pools.filter(({ section }) => section === wanted).map((pool) => [pool.name, entryOf(pool)]));
    return {
      nodeGroups: of("nodeGroups"),
      nodePools: of("nodePools"),
      autoPools: of("autoPools"),
      fargateProfiles: of("fargateProfiles"),
    };
  };
  const recordOf = ({ record, spec: { size: _, autoscale: __, ...was } }: FoundPool) => record && { ...record, was };
  const classes = pairs.filter(({ nodeClass }) => pools.some(({ record }) => record?.nodeClass === nodeClass.name));
  const spec = tidy({
    ...{
      apiVersion: "keelson.dev/v1alpha1",
      kind: "Cluster",
      ...ledger.home,
      version: inventory.cluster.text("version"),
    },
    tags: ledger.specTags,
    network: network.spec,
    controlPlane: controlPlane.spec,
    access,
    system: { pool: systemPoolOf(pools) },
    autoMode,
    ...bySection((pool) => pool.spec),
    addons: addons.spec,
    serviceAccounts: karpenter.serviceAccounts,
    ...installed(ledger, karpenter.record !== undefined),
    adopted: {
      cluster: { ...controlPlane.record, autoMode: autoMode && true, ...missingWays(ledger, ofNodes), holds },
      ...bySection(recordOf),
      nodeClasses: Object.fromEntries(classes.map(({ nodeClass }) => [nodeClass.name, nodeClass.spec])),
      karpenter: karpenter.record,
      addons: addons.records,
      imports: ledger.imports,
      associations: karpenter.associations,
      tags: ledger.extraTags,
    },
  });
  const classNames = classes.map(({ nodeClass }) => nodeClass.name);
  // Even an empty one says something: that no class is shared.
  if (classNames.length > 0)
    spec.adopted = { ...sectionOf(spec, "adopted"), sharedNodeClasses: sharedNodeClasses(ledger, classNames, pools) };
  return { spec, ledger, hasNoInternet: network.hasNoInternet };
}
