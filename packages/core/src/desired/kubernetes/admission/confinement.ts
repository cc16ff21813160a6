import { PER_TENANT_TAINT, POOL_LABEL, TENANT_LABEL } from "../../../model/labels.ts";
import type { PlacementConfig } from "../../../placement/config.ts";
import { OF_NO_TENANT, offPerTenantPools } from "../../../placement/confinement.ts";
import { all, and, type Cel, cases, concat, exists, filter, group, literal, map, not, onlyIf, or } from "./cel.ts";
import { inEveryTerm } from "./matching.ts";
import { holdsThisRight } from "./rights.ts";
import { IS_POD, IS_TENANT, REQUIRED } from "./subject.ts";

// The twin of placement/confinement.ts.

const KEY: Cel = literal(TENANT_LABEL);
const EXPRESSIONS: Cel = "term.?matchExpressions.orValue([])";
const IS_OF_NO_TENANT: Cel = `e.key == ${KEY} && e.operator == "DoesNotExist"`;
const LISTS_TENANTS: Cel = `e.key == ${KEY} && e.operator == "In"`;
const CAN_BE_NARROWED: Cel = and(
  `size(${EXPRESSIONS}) + size(term.?matchFields.orValue([])) > 0`,
  all(EXPRESSIONS, "e", `e.key != ${KEY}`),
);

export const KEEPS_TO_OWN_NODES: Cel = inEveryTerm(
  or(IS_OF_NO_TENANT, and("variables.isTenant", LISTS_TENANTS, "e.?values.orValue([]) == [variables.tenant]")),
);

export function keepsOffPerTenantPools({ confinement }: PlacementConfig): Cel {
  const rulesOut = and(
    `e.key == ${literal(POOL_LABEL)} && e.operator == "NotIn"`,
    all(literal(confinement?.perTenantPools ?? []), "pool", "pool in e.?values.orValue([])"),
  );
  return inEveryTerm(or(IS_OF_NO_TENANT, rulesOut));
}

/** Whether the toleration `t` lets a pod past the taint of a `perTenant` pool or of some tenant's. */
const REACHES_TENANTS: Cel = and(
  `t.?key.orValue("") in ${literal(["", TENANT_LABEL, PER_TENANT_TAINT])}`,
  't.?effect.orValue("NoSchedule") == "NoSchedule"',
);

/** Whether one of the tolerations lets a pod past the taint of a `perTenant` pool or of another tenant's. */
export function reachOthers(tolerations: Cel): Cel {
  const own = and(
    IS_TENANT,
    `t.?key.orValue("") == ${KEY}`,
    't.?operator.orValue("Equal") == "Equal"',
    't.?value.orValue("") == variables.tenant',
  );
  return exists(tolerations, "t", and(REACHES_TENANTS, not(own)));
}

const termsOf = (spec: Cel): Cel => `${spec}.?affinity.?nodeAffinity.?${REQUIRED}.?nodeSelectorTerms.orValue([])`;

/** Whether a DaemonSet of no tenant may run on tenants' nodes as it is stored. */
function servesTenantsNodes(): Cel {
  const terms = termsOf("variables.formerSpec");
  return and(
    'request.operation == "UPDATE"',
    exists("variables.formerTolerations", "t", REACHES_TENANTS),
    not(and(`size(${terms}) > 0`, all(terms, "term", exists(EXPRESSIONS, "e", IS_OF_NO_TENANT)))),
  );
}

function toleratesEverything(tolerations: Cel): Cel {
  return exists(tolerations, "t", 't.?key.orValue("") == "" && t.?effect.orValue("") in ["", "NoSchedule"]');
}

export function isToBeConfined(
  { confinement }: PlacementConfig,
  terms: Cel = "variables.terms",
  hasSelector: Cel = `${KEY} in variables.nodeSelector`,
  isPlatformAgent: Cel = "variables.isDaemon",
): Cel {
  if (!confinement) return "false";
  return and(
    "!variables.dedicated",
    toleratesEverything("variables.tolerations"),
    "!has(variables.spec.nodeName)",
    not(hasSelector),
    all(terms, "term", CAN_BE_NARROWED),
    confinement.ofNoTenant ? or("variables.isTenant", not(isPlatformAgent)) : "variables.isTenant",
  );
}

/**
 * For a webhook's match condition: it holds for the pods and DaemonSets of no tenant that placement may confine.
 * The webhook cannot ask the authorizer, and takes it that any such DaemonSet is from a user of one namespace.
 */
export function mayBeConfined(): Cel {
  const isNarrowable = (spec: Cel) =>
    and(
      toleratesEverything(`${spec}.?tolerations.orValue([])`),
      `!has(${spec}.nodeName)`,
      all(termsOf(spec), "term", CAN_BE_NARROWED),
    );
  const ofPod = and(
    isNarrowable("object.spec"),
    '!object.metadata.?ownerReferences.orValue([]).exists(owner, owner.kind == "DaemonSet")',
  );
  const ofDaemonSet = and(
    isNarrowable("object.spec.template.spec"),
    or('request.operation == "CREATE"', "object.spec.template != oldObject.spec.template"),
    not(holdsThisRight()),
  );
  return cases([[IS_POD, ofPod]], ofDaemonSet);
}

/** The values of a map literal must all have one type, and so must the items of a list. */
function dynamic(fields: Readonly<Record<string, Cel>>): Cel {
  const entries = Object.entries(fields).map(([key, value]) => `${literal(key)}: dyn(${value})`);
  return `dyn({${entries.join(", ")}})`;
}

const expression = (fields: object): Cel =>
  dynamic(Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, literal(value)])));

const withExpressions = (matchExpressions: Cel): Cel =>
  dynamic({ matchExpressions, matchFields: "term.?matchFields.orValue([])" });

/** `confinedTerms` and `writtenTerms` may be used only where `confines` and `releases` are true. */
export function confinementVariables(config: PlacementConfig): Record<string, Cel> {
  const having = (test: Cel) => filter("variables.terms", "term", exists(EXPRESSIONS, "e", test));
  const isHalf = (test: Cel) => `size(${having(test)}) * 2 == size(variables.terms)`;
  const stripped = map(having(IS_OF_NO_TENANT), "term", withExpressions(filter(EXPRESSIONS, "e", `e.key != ${KEY}`)));
  const isOffPools = offPerTenantPools(config).length > 0 ? [keepsOffPerTenantPools(config)] : [];
  const own = [
    dynamic({ key: KEY, operator: '"In"', values: "[variables.tenant]" }),
    ...offPerTenantPools(config).map(expression),
  ];
  const narrowed = (added: Cel[]) =>
    map("variables.someTerms", "term", withExpressions(`${EXPRESSIONS} + [${added.join(", ")}]`));
  const hasMoved = config.mutates ? "variables.hasMoved" : "false";
  const isRewritten = or("variables.keepsFormerOwner", "size(variables.keptTolerations) < size(variables.tolerations)");
  return {
    isRedone: and(
      "variables.isDaemonSet",
      "variables.isTenant",
      "size(variables.terms) > 0",
      toleratesEverything("variables.tolerations"),
      isHalf(IS_OF_NO_TENANT),
      isHalf(LISTS_TENANTS),
      cases([["variables.dedicated", hasMoved]], not(and(KEEPS_TO_OWN_NODES, ...isOffPools))),
    ),
    writtenTerms: cases([["variables.isRedone", filter(stripped, "term", CAN_BE_NARROWED)]], "dyn(variables.terms)"),
    someTerms: cases([["size(variables.writtenTerms) > 0", "dyn(variables.writtenTerms)"]], "dyn([{}])"),
    confinedTerms: concat(narrowed([expression(OF_NO_TENANT)]), onlyIf("variables.isTenant", narrowed(own))),
    isPlatformAgent: and("variables.isDaemon", or("variables.isPod", servesTenantsNodes(), holdsThisRight())),
    confines: and(
      isToBeConfined(
        config,
        "variables.writtenTerms",
        and(`${KEY} in variables.nodeSelector`, not(and(hasMoved, "variables.keepsFormerOwner"))),
        "variables.isPlatformAgent",
      ),
      or(
        'request.operation == "CREATE"',
        "variables.pod != dyn(oldObject).spec.template",
        and(hasMoved, group(isRewritten)),
      ),
    ),
    releases: "variables.isRedone && variables.dedicated",
  };
}
