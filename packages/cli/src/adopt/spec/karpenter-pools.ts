import type { Finding } from "@keelson/core";
import { type Fields, isFields, POOL_LABEL, readDocuments } from "@keelson/core/internal";
import { assemble } from "../../import/assemble.ts";
import { Draft } from "../../import/draft.ts";
import { Field } from "../../import/field.ts";
import { addNodePools } from "../../import/karpenter/index.ts";
import { Objects } from "../../import/objects.ts";
import { Attributes, type FoundObject } from "../inventory.ts";
import { nodeRoleOf } from "./karpenter.ts";
import { selectedBy } from "./karpenter-rights.ts";
import type { Ledger } from "./ledger.ts";
import type { FoundNetwork } from "./network.ts";
import { type FoundPool, marksOf, nameFor } from "./pool.ts";
import { rightsOf } from "./roles.ts";
import { groupsLeftBehind, isClustersGroup } from "./security-groups.ts";

export interface KarpenterPair {
  readonly nodePool: FoundObject;
  readonly nodeClass: FoundObject;
}

/** The NodePools that Keelson did not make, each with its EC2NodeClass. */
export function pairsOf({ inventory: { inCluster }, notes }: Ledger): KarpenterPair[] {
  return (inCluster?.nodePools ?? []).flatMap((nodePool) => {
    const template = new Attributes(nodePool.spec).block("template");
    const reference = template.block("spec", "nodeClassRef");
    if (POOL_LABEL in template.block("metadata").map("labels") || reference.text("kind") !== "EC2NodeClass") return [];
    const nodeClass = inCluster?.nodeClasses.find(({ name }) => name === reference.text("name"));
    if (!nodeClass)
      notes.add(
        `NodePool ${nodePool.name} is not understood, as its EC2NodeClass does not exist. It is not in the spec: create that class or delete the pool, and run this again.`,
      );
    return nodeClass ? { nodePool, nodeClass } : [];
  });
}

/** By adopted class, the NodePools that use it and are not held: external ones, and those that the spec lacks. */
export function sharedNodeClasses(
  { inventory, notes }: Ledger,
  classes: readonly string[],
  pools: readonly FoundPool[],
): Record<string, string[]> {
  const held = pools.filter(({ section }) => section === "nodePools").map(({ record }) => record?.name);
  const shared = new Map<string, string[]>();
  for (const { name, spec } of inventory.inCluster?.nodePools ?? []) {
    const reference = new Attributes(spec).block("template", "spec", "nodeClassRef");
    const used = classes.find((each) => each === reference.text("name"));
    if (used === undefined || reference.text("kind") !== "EC2NodeClass" || held.includes(name)) continue;
    shared.set(used, [...(shared.get(used) ?? []), name].sort());
  }
  for (const [name, users] of shared)
    notes.add(
      `EC2NodeClass ${name} is also used by NodePool ${users.join(", ")}, which Keelson does not hold. Keelson keeps the class for as long as adopted.sharedNodeClasses says so, and copies it for a pool whose image you edit.`,
    );
  return Object.fromEntries(shared);
}

/** The ids of the subnets or the security groups that a class selects, as far as the source has them. */
export function selectedIds(
  ledger: Ledger,
  { nodeClass }: KarpenterPair,
  type: "aws_subnet" | "aws_security_group",
): string[] {
  const terms = new Attributes(nodeClass.spec).blocks(
    type === "aws_subnet" ? "subnetSelectorTerms" : "securityGroupSelectorTerms",
  );
  const found = ledger.known(type).filter((item) => selectedBy(terms, item));
  return [...new Set([...terms.flatMap((term) => term.texts("id")), ...found.map(({ id }) => id)])];
}

/** The pair as `keelson import` reads it, less what follows from the inventory. */
function imported(ledger: Ledger, { nodePool, nodeClass }: KarpenterPair): { spec: Fields; findings: Finding[] } {
  const {
    role: _,
    instanceProfile: __,
    subnetSelectorTerms: ___,
    securityGroupSelectorTerms: ____,
    ...classSpec
  } = nodeClass.spec;
  const object = { apiVersion: "karpenter.k8s.aws/v1", kind: "EC2NodeClass", metadata: { name: nodeClass.name } };
  const { replicas: _replicas, ...poolSpec } = nodePool.spec;
  return importedPool(ledger, "nodePools", poolSpec, [{ ...object, spec: classSpec }]);
}

type NodeClassObject = { readonly kind: string; readonly metadata: { readonly name: string } } & Fields;

/** A NodePool's `spec` as `keelson import` reads it. */
export function importedPool(
  ledger: Ledger,
  section: "nodePools" | "autoPools",
  spec: Fields,
  classes: readonly NodeClassObject[] = [],
): { spec: Fields; findings: Finding[] } {
  const findings: Finding[] = [];
  const nodePool = { apiVersion: "karpenter.sh/v1", kind: "NodePool", metadata: { name: "pool" }, spec };
  const objects = [nodePool, ...classes].flatMap((object) =>
    readDocuments(JSON.stringify(object, null, 1), "").documents.map((document) => ({
      kind: object.kind,
      name: object.metadata.name,
      object: new Field(document, findings),
    })),
  );
  const draft = new Draft(ledger.home, ledger.home.region);
  addNodePools(draft, new Objects(objects));
  for (const { object } of objects) object.reportRest();
  return { spec: new Attributes(assemble({}, draft).spec).block(section, "pool").values, findings };
}

/** Objects that Terraform applied would be deleted with its state. */
function takeManifests(ledger: Ledger, kind: string, name: string): void {
  for (const item of [...ledger.all("kubectl_manifest"), ...ledger.all("kubernetes_manifest")]) {
    const manifest = item.block("manifest");
    const objects = [item, manifest, manifest.block("value")];
    const isIt = objects.some(
      (each) => each.text("kind") === kind && (each.text("name") ?? each.block("metadata").text("name")) === name,
    );
    if (isIt) ledger.take(item, `${kind} ${name}`);
  }
}

const HAS_USER_DATA =
  "its EC2NodeClass has user data, which may hold a secret, and without which Karpenter would replace its nodes. If it holds none, --allow-sensitive takes the pool over";

/** The pair less its user data, of which nothing may then reach the spec. */
function withoutUserData({ nodePool, nodeClass }: KarpenterPair): KarpenterPair {
  const { userData: _, ...spec } = nodeClass.spec;
  return { nodePool, nodeClass: { ...nodeClass, spec } };
}

/** @param whyExternal why it cannot be held, if an earlier try has shown that */
export function adoptNodePool(
  ledger: Ledger,
  network: FoundNetwork,
  pair: KarpenterPair,
  whyExternal: string | undefined,
  allowSensitive: boolean,
): FoundPool {
  const { nodePool, nodeClass } = pair;
  const isWithheld = Boolean(nodeClass.spec.userData) && !allowSensitive;
  const { spec: read, findings } = imported(ledger, isWithheld ? withoutUserData(pair) : pair);
  const marks = new Attributes(read);
  const { name, attached } = nameFor(ledger, "nodePools", nodePool.name);
  const securityGroups = selectedIds(ledger, pair, "aws_security_group");
  const stated = marksOf(marks.map("labels"), marks.texts("taints"), attached);
  const whyUnfit = whyExternal && `${whyExternal}. Change that where it is managed, and run this again`;
  const why = whyUnfit ?? (isWithheld ? HAS_USER_DATA : undefined);
  if (why) {
    ledger.notes.add(`NodePool ${nodePool.name} stays with its owner, and is external in the spec: ${why}.`);
    return { section: "nodePools", name, spec: { external: true, ...stated }, securityGroups: [securityGroups] };
  }
  takeManifests(ledger, "NodePool", nodePool.name);
  takeManifests(ledger, "EC2NodeClass", nodeClass.name);
  if (nodeClass.spec.userData)
    ledger.notes.add(`The spec has the user data of EC2NodeClass ${nodeClass.name}, as --allow-sensitive lets it.`);
  if (securityGroups.length === 0)
    ledger.notes.add(
      `The source has none of the security groups that EC2NodeClass ${nodeClass.name} selects. Check that they and the cluster's admit each other before you add a pool.`,
    );
  const { replicas } = nodePool.spec;
  if (replicas !== undefined)
    ledger.notes.add(
      `NodePool ${nodePool.name} has a fixed number of nodes. Change it in adopted.nodePools.${name}.replicas, as a sync undoes \`kubectl scale\`.`,
    );
  const terms = new Attributes(nodeClass.spec).blocks("amiSelectorTerms");
  if (terms.length > 1 || terms.some((term) => !term.text("alias") && !term.text("id")))
    ledger.notes.add(
      `EC2NodeClass ${nodeClass.name} selects its own AMIs. Change them in adopted.nodeClasses.${nodeClass.name}.amiSelectorTerms, as an edit to a pool's image discards that selector.`,
    );
  const rights = rightsOf(ledger, nodeRoleOf(ledger, nodeClass.spec));
  const lost = findings
    .filter(({ code }) => code !== "import-differs")
    .map(({ path }) => path.replace(/^spec\./, "").replace(/\[.*/, ""));
  const spec = {
    ...read,
    subnets: network.choiceOf(selectedIds(ledger, pair, "aws_subnet")),
    securityGroups: securityGroups.filter((id) => !isClustersGroup(ledger, id)),
    policyArns: rights.policyArns,
    ...stated,
    tags: ledger.poolTags(new Attributes(read)),
  };
  const template = isFields(nodePool.spec.template) ? nodePool.spec.template : {};
  const record = {
    name: nodePool.name,
    nodeClass: nodeClass.name,
    template,
    impliedFamily: (marks.block("image").text("family") ?? "al2023") === "al2023" ? true : undefined,
    replicas,
    uncarried: [...new Set([...lost, ...groupsLeftBehind(ledger, securityGroups), ...rights.uncarried])],
  };
  return { section: "nodePools", name, spec, record, securityGroups: [securityGroups] };
}
