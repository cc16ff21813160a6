import { DNS_NAME, pathSegment } from "./formats.ts";
import { labelSelector } from "./metadata.ts";
import { choice, oneOf, text, texts } from "./scalars.ts";
import { type ApiShape, checked, each, list, struct } from "./shape.ts";

// The rules of roles and their bindings. Their fields and types are in catalog/api-rows.ts.

export const RBAC_GROUP = "rbac.authorization.k8s.io";

type Scope = "namespace" | "cluster";

const ruleFields = struct(each(["apiGroups", "resources", "resourceNames", "nonResourceURLs", "verbs"], texts), {
  needs: ["verbs"],
});

export function roleRules(scope: Scope): ApiShape<object> {
  const rule = checked(ruleFields, (fields, refuse) => {
    const { apiGroups = [], resources = [], resourceNames = [], nonResourceURLs = [] } = fields;
    if (nonResourceURLs.length === 0) {
      if (apiGroups.length === 0) refuse([], "a rule needs apiGroups", 'Add them. The core group is "".');
      if (resources.length === 0) refuse([], "a rule needs resources", "Add them.");
    } else if (scope === "namespace") refuse(["nonResourceURLs"], "a Role covers no URLs", "Use a ClusterRole.");
    else if (apiGroups.length + resources.length + resourceNames.length > 0)
      refuse(["nonResourceURLs"], "one rule cannot cover both resources and URLs", "Give each a rule of its own.");
  });
  return list(rule);
}

export const aggregationRule: ApiShape<object> = struct(
  { clusterRoleSelectors: list(labelSelector) },
  { needs: ["clusterRoleSelectors"] },
);

export function roleRef(scope: Scope): ApiShape<object> {
  const kind = scope === "cluster" ? oneOf("ClusterRole") : oneOf("Role", "ClusterRole");
  return struct({ apiGroup: choice(RBAC_GROUP), kind, name: pathSegment }, { needs: ["kind", "name"] });
}

const subjectFields = struct(
  { kind: oneOf("User", "Group", "ServiceAccount"), ...each(["apiGroup", "name", "namespace"], text) },
  { needs: ["kind", "name"] },
);

export function subjects(scope: Scope): ApiShape<object> {
  const subject = checked(subjectFields, ({ kind, apiGroup, name, namespace }, refuse) => {
    const isAccount = kind === "ServiceAccount";
    if (apiGroup && (isAccount || apiGroup !== RBAC_GROUP))
      refuse(["apiGroup"], `a ${kind} is not of the group ${apiGroup}`, "Remove it.");
    if (!isAccount) return;
    if (name && !DNS_NAME.test(name))
      refuse(["name"], `a service account's name must be ${DNS_NAME.rule}`, "Write its name alone.");
    if (scope === "cluster" && !namespace) refuse([], "a service account needs its namespace here", "Add namespace.");
  });
  return list(subject);
}
