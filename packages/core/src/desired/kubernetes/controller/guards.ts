import { COMPUTE_TYPE, NODE_POOL_LABEL } from "../../../kubernetes/keys.ts";
import type { Cluster } from "../../../model/cluster.ts";
import { SYSTEM_NAMESPACE, TENANT_LABEL } from "../../../model/labels.ts";
import { CONTROLLER, CPU_LEFT_ANNOTATION, SHOWN_NODE_PREFIX } from "../../../model/own-controller.ts";
import { appliesPools } from "../../../model/self-service.ts";
import { placementConfig } from "../../../placement/configure.ts";
import { and, type Cel, cases, exists, literal, not, or } from "../admission/cel.ts";
import { rule } from "../admission/match.ts";
import { type Policy, validatingPolicy } from "../admission/policy.ts";
import type { Rendered } from "../object.ts";

const WRITES = ["CREATE", "UPDATE", "DELETE"] as const;

/** RBAC cannot grant a right on some names of a kind that are not known in advance. */
function ownReach(): Policy {
  const account = `system:serviceaccount:${SYSTEM_NAMESPACE}:${CONTROLLER.name}`;
  const isTenantPools = (name: Cel) => `size(${name}.split(".")) == 3`;
  const isOwn = cases(
    [
      ['request.kind.kind == "NodeClaim"', isTenantPools(`variables.labels[?${literal(NODE_POOL_LABEL)}].orValue("")`)],
      ['request.kind.kind != "Node"', isTenantPools("variables.name")],
      ['request.operation == "UPDATE"', 'variables.name.startsWith("fargate-")'],
    ],
    `variables.name.startsWith(${literal(SHOWN_NODE_PREFIX)})`,
  );
  return {
    name: CONTROLLER.name,
    scope: "cluster",
    rules: [
      rule("", ["nodes", "nodes/status"], WRITES),
      rule("karpenter.sh", ["nodepools", "nodeclaims"], WRITES),
      rule("karpenter.k8s.aws", ["ec2nodeclasses"], WRITES),
    ],
    conditions: { "by-the-controller": `request.userInfo.username == ${literal(account)}` },
    variables: {
      subject: "oldObject == null ? object : oldObject",
      name: "string(variables.subject.metadata.name)",
      labels: "variables.subject.metadata.?labels.orValue({})",
    },
    checks: [{ when: not(isOwn), message: "Keelson's controller may change only TenantPools' and Fargate's objects." }],
  };
}

/**
 * The scheduler finds no room on a shown Node. This stops a pod that names it, and any other scheduler.
 *
 * It also stops a DaemonSet's pod in the moment before the controller withholds the Node. The DaemonSet controller does
 * not notice that a Node has gone, and would leave that pod Pending. After a refusal it looks at the Nodes again.
 */
function shownNodes(): Policy {
  const isShown = (name: Cel) => `${name}.startsWith(${literal(SHOWN_NODE_PREFIX)})`;
  const node = '(request.kind.kind == "Binding" ? object.target.name : object.spec.?nodeName.orValue(""))';
  const terms =
    "object.spec.?affinity.?nodeAffinity.?requiredDuringSchedulingIgnoredDuringExecution.?nodeSelectorTerms.orValue([])";
  const namesIt = and('field.operator == "In"', exists("field.values", "name", isShown("name")));
  const isDaemonSets = and(
    'request.kind.kind == "Pod"',
    exists("object.metadata.?ownerReferences.orValue([])", "owner", 'owner.kind == "DaemonSet"'),
    exists(terms, "term", exists("term.?matchFields.orValue([])", "field", namesIt)),
  );
  return {
    name: "keelson-shown-nodes",
    scope: "cluster",
    rules: [rule("", ["pods", "bindings", "pods/binding"], ["CREATE"])],
    checks: [
      {
        when: isShown(node),
        message: "This Node only shows a Fargate profile, and runs nothing. Ask for the profile by its labels.",
      },
      {
        when: isDaemonSets,
        message: `This pod is for a Node that only shows a Fargate profile, which Keelson's controller will now withhold. Give the DaemonSet the required node affinity ${COMPUTE_TYPE} NotIn [fargate].`,
      },
    ],
  };
}

/** No check of the spec can see a team's objects, so its file learns here that they hold the CPUs already. */
function fileTotals(): Policy {
  const left = literal(CPU_LEFT_ANNOTATION);
  const limit = (object: Cel) => `quantity(string(${object}.spec.?limits.?cpu.orValue("0")))`;
  const grows = or("oldObject == null", `${limit("object")}.isGreaterThan(${limit("oldObject")})`);
  return {
    name: "keelson-team-totals",
    scope: "cluster",
    rules: [rule("karpenter.sh", ["nodepools"], ["CREATE", "UPDATE"])],
    conditions: { "of-a-team-file": `${left} in object.metadata.?annotations.orValue({})` },
    params: { name: CONTROLLER.ledger, namespace: SYSTEM_NAMESPACE },
    variables: {
      tenant: `string(object.spec.template.metadata.labels[${literal(TENANT_LABEL)}])`,
      held: 'double(params.data[?("cpu." + variables.tenant)].orValue("0"))',
    },
    checks: [
      {
        when: and(grows, `variables.held > double(object.metadata.annotations[${left}])`),
        message:
          "With this pool the file and the TenantPools of {tenant} would total more than its selfService.maxCpu. Lower limits.cpu here or in a TenantPool.",
      },
    ],
  };
}

/** They refuse nothing that ran before the controller did, so they hold while admission is not enforced too. */
export function controllerGuards(cluster: Cluster): Rendered[] {
  const config = { ...placementConfig(cluster), enforce: true };
  const hasBoth = cluster.tenants.some((tenant) => appliesPools(tenant) && tenant.spec.selfService?.file !== undefined);
  const policies = [
    ownReach(),
    ...(cluster.fargateProfiles.some(({ spec }) => spec.showAsNode) ? [shownNodes()] : []),
    ...(hasBoth ? [fileTotals()] : []),
  ];
  return policies.flatMap((policy) => validatingPolicy(config, policy));
}
