import { formatTaint } from "../../kubernetes/taints.ts";
import type { Cluster, Pool } from "../../model/cluster.ts";
import { TENANT_LABEL } from "../../model/labels.ts";
import { CONTROLLER, listsPools } from "../../model/own-controller.ts";
import { isPerTenant, varietyOf } from "../../model/pools/questions.ts";
import { customKind, TEXT } from "./custom-kind.ts";
import { type DesiredObject, inWave, type Rendered, SYNC_OPTIONS } from "./object.ts";

const COLUMNS = ["Kind", "Tenant", "Labels", "Taints", "Zones"];

/** Whether a profile's Node is shown or withheld, and why. The controller writes it. */
const STATUS = { type: "object", properties: { node: TEXT, message: TEXT } };
const STATUS_COLUMNS = [
  { name: "Node", type: "string", jsonPath: ".status.node" },
  { name: "Message", type: "string", jsonPath: ".status.message", priority: 1 },
];

function definition({ fargateProfiles }: Cluster): Rendered {
  const showsNodes = fargateProfiles.some(({ spec }) => spec.showAsNode);
  const spec = { type: "object", properties: Object.fromEntries(COLUMNS.map((name) => [name.toLowerCase(), TEXT])) };
  const columns = COLUMNS.map((name) => ({ name, type: "string", jsonPath: `.spec.${name.toLowerCase()}` }));
  return customKind({
    kind: "Pool",
    scope: "Cluster",
    description: "Shows one of the cluster's pools. Nothing reads it, so an edit changes no node.",
    properties: showsNodes ? { spec, status: STATUS } : { spec },
    columns: showsNodes ? [...columns, ...STATUS_COLUMNS] : columns,
  });
}

/** Its fields are text, since `kubectl get` shows a list or a map as JSON. */
export function poolObject(pool: Pool): Rendered<"Pool"> {
  const { name, tenant } = pool;
  const listed = (items: readonly string[]) => items.join(",") || undefined;
  const ownLabels = Object.entries(pool.labels).filter(([key]) => Object.hasOwn(pool.spec.labels, key));
  // A team's Application may sync before the one that has the CRD.
  const annotations = { ...inWave("pools"), [SYNC_OPTIONS]: "SkipDryRunOnMissingResource=true" };
  return {
    apiVersion: CONTROLLER.apiVersion,
    kind: "Pool",
    metadata: { name, labels: tenant === undefined ? undefined : { [TENANT_LABEL]: tenant }, annotations },
    spec: {
      kind: varietyOf(pool),
      tenant: isPerTenant(pool) ? "(each)" : tenant,
      labels: listed(ownLabels.map(([key, value]) => `${key}=${value}`)),
      taints: listed(pool.taints.map(formatTaint)),
      zones: listed(pool.zones),
    },
  };
}

/** What `kubectl get pools` lists. */
export function poolListObjects(cluster: Cluster): DesiredObject[] {
  if (!listsPools(cluster)) return [];
  return [
    { object: definition(cluster), origin: { kind: "cluster", name: cluster.name } },
    ...cluster.pools.map((pool) => ({ object: poolObject(pool), origin: { kind: pool.kind, name: pool.name } })),
  ];
}
