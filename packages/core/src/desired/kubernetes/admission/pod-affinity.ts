import { NAMESPACE_NAME_LABEL } from "../../../kubernetes/keys.ts";
import { TENANT_LABEL } from "../../../model/labels.ts";
import { all, and, type Cel, exists, literal, not, or } from "./cel.ts";
import { entry } from "./matching.ts";

/** Whether `term` looks at namespaces other than the pod's own or its tenant's. */
export function looksBeyond(): Cel {
  const pins = (key: string, value: Cel) =>
    or(
      `${entry("term.namespaceSelector.?matchLabels", key)} == ${value}`,
      exists(
        "term.namespaceSelector.?matchExpressions.orValue([])",
        "e",
        and(`e.key == ${literal(key)}`, 'e.operator == "In"', all("e.?values.orValue([])", "v", `v == ${value}`)),
      ),
    );
  const isPinned = or(pins(NAMESPACE_NAME_LABEL, "request.namespace"), pins(TENANT_LABEL, "variables.tenant"));
  return or(
    exists("term.?namespaces.orValue([])", "name", "name != request.namespace"),
    and("has(term.namespaceSelector)", not(isPinned)),
  );
}
