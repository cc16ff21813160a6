import { HOSTNAME_LABEL, ZONE_LABELS } from "../../../kubernetes/keys.ts";
import type { PlacementConfig } from "../../../placement/config.ts";
import { TENANT_WARNINGS, WARNINGS, type Warning } from "../../../placement/messages.ts";
import { FARGATE_TAINT, variesOnFargate } from "../../../placement/warnings.ts";
import { all, and, type Cel, exists, given, literal, or } from "./cel.ts";
import { newPodsAndTemplates } from "./guard-pods.ts";
import { meets, tolerated } from "./matching.ts";
import { checksOf, type Policy } from "./policy.ts";
import { PREFERRED } from "./subject.ts";

// The twin of placement/warnings.ts. Each condition tests what is cheap and rare first.

const isZone = (key: Cel): Cel => `${key} in ${literal(ZONE_LABELS)}`;

function reachesFargateNodes(config: PlacementConfig): Cel {
  const expression = or(isZone("e.key"), meets("e.key in variables.awsLabels ? [variables.awsLabels[e.key]] : []"));
  return and(
    given("taint", literal(FARGATE_TAINT), tolerated("taint")),
    all(
      "variables.nodeSelector",
      "key",
      or(`key in ${literal(variesOnFargate(config))}`, "variables.awsLabels[?key] == variables.nodeSelector[?key]"),
    ),
    or(
      "size(variables.terms) == 0",
      exists("variables.terms", "term", all("term.?matchExpressions.orValue([])", "e", expression)),
    ),
  );
}

function conditions(config: PlacementConfig): Record<Warning, Cel> {
  const someTopology = (test: Cel) => exists("variables.topologies", "each", test);
  const byHost = `topologyKey == ${literal(HOSTNAME_LABEL)}`;
  const prefers = or(
    `size(variables.spec.?affinity.?nodeAffinity.?${PREFERRED}.orValue([])) > 0`,
    exists(`variables.spec.?affinity.?podAffinity.?${PREFERRED}.orValue([])`, "each", `each.podAffinityTerm.${byHost}`),
  );
  const claims = or(
    "has(dyn(object).spec.volumeClaimTemplates)",
    "variables.spec.?volumes.orValue([]).exists(volume, has(volume.ephemeral))",
  );
  return {
    "no-open-profile": and(
      "variables.insists || !variables.hasEc2",
      "!variables.onFargate",
      "!variables.isDaemon",
      "!variables.bound",
    ),
    "daemon-set-without-nodes": "variables.isDaemonSet && !variables.hasEc2",
    "daemon-set-on-fargate": and("variables.isDaemonSet", reachesFargateNodes(config)),
    "zones-ignored": and(
      someTopology(isZone("each.topologyKey")),
      "variables.bound",
      ...(config.mode === "webhook" ? ["!variables.profile.perZone"] : []),
    ),
    "topology-ignored": and(someTopology(`!(each.${byHost} || ${isZone("each.topologyKey")})`), "variables.bound"),
    "preferences-ignored": and(prefers, "variables.bound"),
    "volumes-not-provisioned": and(claims, "variables.bound"),
  };
}

export function podWarnings(config: PlacementConfig): Policy {
  const matching = newPodsAndTemplates(config);
  const topologies = "variables.spec.?topologySpreadConstraints.orValue([]) + variables.podTerms";
  // Nobody hears what is said to the controller that makes a pod, and its workload has been warned already.
  const worthWarning =
    'request.kind.kind != "Pod" || !request.userInfo.username.startsWith("system:serviceaccount:kube-system:")';
  const ofTenants = checksOf(TENANT_WARNINGS, {
    "other-tenant-label": "!variables.onFargate && variables.needsOthersLabel && !variables.mayGoAnywhere",
  });
  return {
    name: "keelson-warnings",
    ...matching,
    conditions: { ...matching.conditions, "worth-warning": worthWarning },
    // Most such pods are a Deployment's, and a label tells them more cheaply than a condition.
    exceptLabels: ["pod-template-hash"],
    variables: { ...matching.variables, topologies },
    checks: [
      ...(config.profiles.length > 0 ? checksOf(WARNINGS, conditions(config)) : []),
      ...(config.tenancy ? ofTenants : []),
    ],
    advisory: true,
  };
}
