import type { PlacementConfig } from "../../../placement/config.ts";
import { inWave, type ManifestMetadata, type Rendered } from "../object.ts";
import type { SpecOf } from "../object-types.ts";
import { type Cel, cases, literal, not, or, type Variables, variablesFor } from "./cel.ts";
import { matchConstraints, type ResourceRule, type Scope } from "./match.ts";

export const API_VERSION = "admissionregistration.k8s.io/v1";

/** Says `message` when `when` holds. */
export interface Check {
  readonly when: Cel;
  readonly message: string;
  /** It is made even where the policy's `passes` holds. */
  readonly always?: boolean;
}

export interface Policy {
  readonly name: string;
  readonly scope: Scope;
  readonly rules: readonly ResourceRule[];
  /** Requests for which one of these is false are passed at once. They cannot use variables. */
  readonly conditions?: Readonly<Record<string, Cel>>;
  /** Objects with one of these labels are passed before any CEL runs. */
  readonly exceptLabels?: readonly string[];
  /** The ConfigMap that is its `params`. While there is none, everything passes. */
  readonly params?: { readonly name: string; readonly namespace: string };
  readonly variables?: Variables;
  /** Requests for which it holds skip the checks. It can use variables, but not the authorizer, which messages lack. */
  readonly passes?: Cel;
  /** A `refusal` is an expression for a message, which is empty if all is well. */
  readonly checks: readonly (Check | { readonly refusal: Cel })[];
  /** It only ever warns. */
  readonly advisory?: boolean;
}

interface Validation {
  readonly expression: Cel;
  readonly reason: string;
  readonly message?: string;
  readonly messageExpression?: Cel;
}

export function metadata(name: string, wave: "guard" | "mutation"): ManifestMetadata {
  return { name, annotations: inWave(wave) };
}

/** One check for each message, in the messages' order. */
export function checksOf<Code extends string>(messages: Record<Code, string>, conditions: Record<Code, Cel>): Check[] {
  return (Object.keys(messages) as Code[]).map((code) => ({ when: conditions[code], message: messages[code] }));
}

/** A message as an expression, with the names that it refers to. */
export function messageExpression(message: string): Cel {
  const names: Variables = { "{tenant}": "variables.tenant", "{profile}": "variables.profileName" };
  const parts = message.split(/(\{\w+\})/).filter(Boolean);
  return parts.map((part) => names[part] ?? literal(part)).join(" + ");
}

function validation(check: Policy["checks"][number], passes: Cel | undefined): Validation {
  const reason = "Forbidden";
  const unlessPassed = (test: Cel) => (passes ? or(passes, test) : test);
  if ("refusal" in check) {
    const words = passes ? cases([[passes, '""']], check.refusal) : check.refusal;
    return { expression: unlessPassed(`${check.refusal} == ""`), reason, messageExpression: words };
  }
  const { when, message, always } = check;
  const words = /\{\w+\}/.test(message) ? { messageExpression: messageExpression(message) } : { message };
  return { expression: always ? not(when) : unlessPassed(not(when)), reason, ...words };
}

/** A ValidatingAdmissionPolicy, with its binding. */
export function validatingPolicy(config: PlacementConfig, policy: Policy): Rendered[] {
  const { name, scope, rules, conditions, exceptLabels, params, variables = {}, passes, checks, advisory } = policy;
  const refuses = config.enforce && !advisory;
  // The API server evaluates every validation for every request, even one that cannot fail.
  const validations = checks
    .filter((check) => !("when" in check) || check.when !== "false")
    .map((check) => validation(check, passes));
  const expressions = validations.flatMap((each) => [each.expression, each.messageExpression ?? ""]);
  const used = variablesFor(expressions, variables);
  const spec: SpecOf<"ValidatingAdmissionPolicy"> = {
    failurePolicy: refuses ? "Fail" : "Ignore",
    matchConstraints: matchConstraints(config, scope, rules, exceptLabels),
    matchConditions: conditions && Object.entries(conditions).map(([name, expression]) => ({ name, expression })),
    ...(params && { paramKind: { apiVersion: "v1", kind: "ConfigMap" } }),
    variables: used.length > 0 ? used : undefined,
    validations,
  };
  const validationActions = advisory ? ["Warn"] : [refuses ? "Deny" : "Warn", "Audit"];
  const named = metadata(name, "guard");
  return [
    { apiVersion: API_VERSION, kind: "ValidatingAdmissionPolicy", metadata: named, spec },
    {
      apiVersion: API_VERSION,
      kind: "ValidatingAdmissionPolicyBinding",
      metadata: named,
      spec: {
        policyName: name,
        ...(params && { paramRef: { ...params, parameterNotFoundAction: "Allow" } }),
        validationActions,
      },
    },
  ];
}
