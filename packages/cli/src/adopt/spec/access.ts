import { type Fields, groupBy, readDocuments } from "@keelson/core/internal";
import { toLabel } from "../../import/draft.ts";
import { plain } from "../../import/field.ts";
import { Attributes, type Item, lastPart } from "../inventory.ts";
import { runsAutoMode } from "./auto-mode.ts";
import { addId, type Ids, type Ledger } from "./ledger.ts";

const ENTRY = "aws_eks_access_entry";
const ASSOCIATION = "aws_eks_access_policy_association";

const policiesOf = (ledger: Ledger, principal: string) =>
  ledger.parts(ASSOCIATION).filter((each) => each.text("principal_arn") === principal);

/** Takes over the entry that lets a role's nodes join, where EKS does not look after it. Call it after `holdRole`. */
export function holdNodeEntry(ledger: Ledger, holds: Ids, role: string | undefined, of: string): void {
  for (const entry of ledger.parts(ENTRY)) {
    const principal = entry.text("principal_arn") ?? "";
    if (role === undefined || lastPart(principal) !== lastPart(role) || isStandard(entry)) continue;
    const isShared = ledger.where("aws_iam_role", "name", lastPart(role)).some((each) => !ledger.isTaken(each));
    if (isShared) ledger.leave(entry, `the role of ${of} is shared`);
    else if (ledger.isFree(entry, [], [principal]))
      ledger.hold(entry, holds, `${ledger.home.name}:${principal}`, `lets the nodes of ${of} join`);
  }
}

const isStandard = (entry: Item) => (entry.text("type") ?? "STANDARD") === "STANDARD";

function whyLeft(ledger: Ledger, entry: Item, principal: string): string | undefined {
  const ofPools = [...ledger.own].flatMap((each) => [
    ...each.texts("node_role_arn"),
    ...each.texts("pod_execution_role_arn"),
  ]);
  if (principal.includes(":role/aws-service-role/")) return "it is EKS's own";
  const { cluster } = ledger.inventory;
  const ofAutoMode = [cluster.text("role_arn"), cluster.block("compute_config").text("node_role_arn")];
  if (runsAutoMode(cluster) && ofAutoMode.includes(principal)) return "EKS makes it for Auto Mode";
  if (ledger.base?.access.some((each) => each.principal === principal)) return "Keelson made it";
  if (isStandard(entry)) return undefined;
  return ofPools.includes(principal)
    ? "EKS makes and deletes it with the pool"
    : "it lets nodes join that are of no adopted pool";
}

/** The name that EKS makes up from the ARN is not written. */
function usernameOf(entry: Item, principal: string): string | undefined {
  const name = entry.text("user_name");
  return name === principal || /^arn:[a-z-]+:sts::\d+:assumed-role\/[^/]+\/\{\{SessionName\}\}$/.test(name ?? "")
    ? undefined
    : name;
}

/** An entry of the spec has one scope, so a principal with several gets one for each. */
function grantsOf(ledger: Ledger, entry: Item, principal: string): Fields[] {
  const { name } = ledger.home;
  ledger.take(entry, "an entry of access");
  addId(ledger.imports, ENTRY, `${name}:${principal}`);
  ledger.keepTags(entry, `${name}:${principal}`);
  const scoped = policiesOf(ledger, principal).map((association) => {
    const arn = association.text("policy_arn") ?? "";
    ledger.take(association, "a policy of an entry of access");
    addId(ledger.imports, ASSOCIATION, `${name}#${principal}#${arn}`);
    const policy = lastPart(arn).replace(/^AmazonEKS(ClusterAdmin|Admin|AdminView|Edit|View)Policy$/, "$1");
    return { policy, namespaces: association.block("access_scope").texts("namespaces").sort() };
  });
  const [first, ...others] = [...groupBy(scoped, ({ namespaces }) => namespaces.join()).values()].map((group) => ({
    policies: group.map(({ policy }) => policy).sort(),
    namespaces: group[0].namespaces,
  }));
  const identity = { groups: entry.texts("kubernetes_groups").sort(), username: usernameOf(entry, principal) };
  return [{ ...first, ...identity }, ...others].map((grant) => ({ principal: ledger.short(principal), ...grant }));
}

/** The spec's `access`. Call it after the pools have taken their nodes' entries. */
export function adoptAccess(ledger: Ledger): Fields {
  const access = new Map<string, Fields>();
  const isUsed = (name: string) => access.has(name) || Object.hasOwn(ledger.base?.spec.access ?? {}, name);
  for (const entry of ledger.parts(ENTRY).filter((each) => !ledger.isTaken(each))) {
    const principal = entry.text("principal_arn") ?? "";
    const why = whyLeft(ledger, entry, principal);
    if (why) for (const item of [entry, ...policiesOf(ledger, principal)]) ledger.leave(item, why);
    const base = toLabel(principal.split(/[/:]/).at(-1) ?? "") || "principal";
    for (const grant of why ? [] : grantsOf(ledger, entry, principal)) {
      let name = base;
      for (let count = 2; isUsed(name); count++) name = `${base}-${count}`;
      access.set(name, grant);
    }
  }
  return Object.fromEntries(access);
}

/** aws-auth stays as it is: an access entry for the same principal would take its place at once. */
export function noteAwsAuth(ledger: Ledger): void {
  const { cluster, inCluster } = ledger.inventory;
  if (cluster.block("access_config").text("authentication_mode") === "API") return;
  if (!inCluster) {
    ledger.notes.add("aws-auth stays as it is. With --kubeconfig, this report lists whom it admits.");
    return;
  }
  if (!["", "[]"].includes(inCluster.awsAuth.mapAccounts?.trim() ?? ""))
    ledger.notes.add("aws-auth admits whole accounts through mapAccounts, which no access entry can do.");
  const entered = ledger.parts(ENTRY).map((entry) => lastPart(entry.text("principal_arn") ?? ""));
  for (const [list, key] of [
    ["mapRoles", "rolearn"],
    ["mapUsers", "userarn"],
  ] as const) {
    const { documents, findings } = readDocuments(inCluster.awsAuth[list] ?? "", "");
    if (findings.length > 0 && inCluster.awsAuth[list]?.trim())
      ledger.notes.add(`The ${list} of aws-auth is not YAML, and was not read.`);
    for (const mapping of new Attributes({ list: plain(documents[0]?.value) }).blocks("list")) {
      const arn = mapping.text(key);
      if (arn === undefined || entered.includes(lastPart(arn))) continue;
      const groups = mapping.texts("groups");
      const rights = groups.includes("system:masters") ? "policies: [ClusterAdmin]" : `groups: [${groups.join(", ")}]`;
      const way = groups.includes("system:nodes")
        ? "Its nodes need aws-auth until their pool is an ordinary one."
        : `To move it, add { principal: ${ledger.short(arn)}, ${rights} } to access.`;
      ledger.notes.add(`Only aws-auth admits ${arn}, and aws-auth stays as it is. ${way}`);
    }
  }
}
