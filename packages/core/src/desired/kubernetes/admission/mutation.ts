import { AWS_PROFILE_LABEL, COMPUTE_TYPE, ORDINAL_LABEL } from "../../../kubernetes/keys.ts";
import {
  FARGATE_PROFILE_LABEL,
  NODE_AFFINITY_ANNOTATION,
  NODE_SELECTOR_ANNOTATION,
  TENANT_LABEL,
} from "../../../model/labels.ts";
import type { PlacementConfig } from "../../../placement/config.ts";
import { OWN_TOLERATION, PER_TENANT_TOLERATION } from "../../../placement/tenancy.ts";
import type { Rendered } from "../object.ts";
import type { SpecOf } from "../object-types.ts";
import {
  and,
  type Cel,
  cases,
  concat,
  filter,
  group,
  literal,
  map,
  not,
  onlyIf,
  or,
  type Variables,
  variablesFor,
} from "./cel.ts";
import { confinementVariables } from "./confinement.ts";
import { decisionVariables } from "./decision.ts";
import { formerTenantVariables } from "./former-tenant.ts";
import { matchConstraints, rule } from "./match.ts";
import { entry, isWholeNumber, tolerated } from "./matching.ts";
import { isUnplacedPlainPod } from "./plain-pod.ts";
import { API_VERSION, metadata } from "./policy.ts";
import { IS_DEDICATED, IS_TENANT, REQUIRED } from "./subject.ts";

// The twin of placement/place.ts. It is one JSON Patch: nodeSelector is atomic, so no apply configuration can add
// to it, and a second mutation would decide again on the patched pod. Variables cannot hold a JSONPatch.

const add = (path: string, value: Cel): Cel =>
  `JSONPatch{op: "add", path: variables.root + ${literal(path)}, value: ${value}}`;
const remove = (path: string): Cel => `JSONPatch{op: "remove", path: variables.root + ${literal(path)}}`;
const list = (...items: Cel[]): Cel => group(items.join(",\n"), ["[", "]"]);
const keyPath = (path: string, key: string): string => `${path}/${key.replaceAll("/", "~1")}`;

/** JSON Patch does not make missing parents. */
const ensure = (path: string, empty: Cel): Cel =>
  onlyIf(`!has(variables.pod${path.replaceAll("/", ".")})`, list(add(path, empty)));
const set = (path: string, key: string, value: Cel): Cel =>
  concat(ensure(path, "{}"), list(add(keyPath(path, key), value)));

const OWN: Cel = `${literal(OWN_TOLERATION).slice(0, -1)}, "value": variables.tenant}`;

function placementVariables(): Variables {
  const needed = concat(
    onlyIf("variables.isTenant", list(OWN)),
    onlyIf("variables.dedicated", list(literal(PER_TENANT_TOLERATION))),
  );
  const inOneZone = or(
    "size(variables.zones) < size(variables.profile.zones)",
    "variables.labelled && variables.label != variables.profileName",
  );
  return {
    root: 'variables.isPod ? "" : "/spec/template"',
    ...formerTenantVariables(),
    missingTolerations: filter(group(needed), "taint", not(tolerated("taint"))),
    ordinal: entry("variables.labels", ORDINAL_LABEL),
    zone: cases(
      [
        ["!variables.profile.perZone", '""'],
        [isWholeNumber("variables.ordinal"), "variables.zones[int(variables.ordinal) % size(variables.zones)]"],
        [inOneZone, "variables.zones[0]"],
      ],
      '""',
    ),
    newLabel: 'variables.profileName + (variables.zone == "" ? "" : "." + variables.zone)',
    contested: "variables.selecting.exists(name, name != variables.newLabel)",
  };
}

function formerTenantPatch(): Cel {
  const owner = keyPath("/spec/nodeSelector", TENANT_LABEL);
  const reselect = cases([["variables.dedicated", list(add(owner, "variables.tenant"))]], list(remove(owner)));
  return concat(
    onlyIf("variables.keepsFormerOwner", reselect),
    onlyIf(
      "size(variables.keptTolerations) < size(variables.tolerations)",
      list(add("/spec/tolerations", "variables.keptTolerations")),
    ),
  );
}

function tenantPatch(): Cel {
  return concat(
    onlyIf("variables.hasMoved", formerTenantPatch()),
    onlyIf(
      and("variables.dedicated", `!(${literal(TENANT_LABEL)} in variables.nodeSelector)`),
      set("/spec/nodeSelector", TENANT_LABEL, "variables.tenant"),
    ),
    onlyIf("size(variables.missingTolerations) > 0", ensure("/spec/tolerations", "[]")),
    map("variables.missingTolerations", "toleration", add("/spec/tolerations/-", "toleration")),
  );
}

/** What `tenantPatch` comes to for a plain pod. */
function plainPatch(): Cel {
  const toPod = (path: string, value: Cel) => `JSONPatch{op: "add", path: ${literal(path)}, value: ${value}}`;
  const tolerate = (toleration: Cel) => toPod("/spec/tolerations/-", toleration);
  const select = cases(
    [["has(object.spec.nodeSelector)", toPod(keyPath("/spec/nodeSelector", TENANT_LABEL), "variables.tenant")]],
    toPod("/spec/nodeSelector", `{${literal(TENANT_LABEL)}: variables.tenant}`),
  );
  return cases(
    [
      [IS_DEDICATED, list(select, tolerate(OWN), tolerate(literal(PER_TENANT_TOLERATION)))],
      [IS_TENANT, list(tolerate(OWN))],
    ],
    "[]",
  );
}

function confinementPatch(): Cel {
  const required = `/spec/affinity/nodeAffinity/${REQUIRED}`;
  const requiring = (terms: Cel) => list(add(required, `{"nodeSelectorTerms": ${terms}}`));
  const confine = concat(
    ensure("/spec/affinity", "{}"),
    onlyIf("!variables.spec.?affinity.?nodeAffinity.hasValue()", list(add("/spec/affinity/nodeAffinity", "{}"))),
    requiring("variables.confinedTerms"),
  );
  const release = cases(
    [["size(variables.writtenTerms) > 0", requiring("variables.writtenTerms")]],
    list(remove(required)),
  );
  return cases(
    [
      ["variables.confines", confine],
      ["variables.releases", release],
    ],
    "[]",
  );
}

function optOutPatch(): Cel {
  const selected = "variables.isPod && size(variables.selecting) > 0 && !variables.labelled";
  return onlyIf(selected, set("/metadata/annotations", COMPUTE_TYPE, '"ec2"'));
}

function fargatePatch(): Cel {
  const setAside = (value: Cel, annotation: string, path: string) =>
    onlyIf(
      `size(${value}) > 0`,
      list(add(keyPath("/metadata/annotations", annotation), `"%s".format([${value}])`), remove(path)),
    );
  const awsName = "variables.profile.awsNames[variables.newLabel]";
  return concat(
    set("/metadata/labels", FARGATE_PROFILE_LABEL, "variables.newLabel"),
    onlyIf("variables.contested", list(add(keyPath("/metadata/labels", AWS_PROFILE_LABEL), awsName))),
    onlyIf("size(variables.nodeSelector) + size(variables.terms) > 0", ensure("/metadata/annotations", "{}")),
    setAside("variables.nodeSelector", NODE_SELECTOR_ANNOTATION, "/spec/nodeSelector"),
    setAside("variables.terms", NODE_AFFINITY_ANNOTATION, `/spec/affinity/nodeAffinity/${REQUIRED}`),
  );
}

/** Placement as a MutatingAdmissionPolicy, with its binding. */
export function mutatingPolicy(config: PlacementConfig): Rendered[] {
  const name = "keelson-placement";
  const hasFargate = config.profiles.length > 0;
  // A match condition would be the usual way to say this, and would cost every pod half as much again.
  const deleting = ["!variables.isPod && has(object.metadata.deletionTimestamp)", "[]"] as const;
  const plain = ["variables.isPlain", config.mutates ? plainPatch() : "[]"] as const;
  const sendsToFargate = hasFargate && config.mutates;
  const onEc2 = concat(
    ...(config.mutates ? [tenantPatch()] : []),
    ...(sendsToFargate ? [optOutPatch()] : []),
    ...(config.confinement ? [confinementPatch()] : []),
  );
  const onFargate = sendsToFargate ? [["variables.isPermitted && variables.fits", fargatePatch()] as const] : [];
  const expression = hasFargate
    ? cases([plain, deleting, ["!variables.bound", onEc2], ...onFargate], "[]")
    : cases([plain, deleting], onEc2);
  const variables = {
    ...decisionVariables(config),
    ...placementVariables(),
    ...confinementVariables(config),
    isPlain: isUnplacedPlainPod(config),
  };
  const spec: SpecOf<"MutatingAdmissionPolicy"> = {
    failurePolicy: "Fail",
    reinvocationPolicy: "Never",
    matchConstraints: matchConstraints(
      config,
      sendsToFargate || config.confinement?.ofNoTenant ? "governed" : "tenants",
      [rule("", ["pods"], ["CREATE"]), rule("apps", ["daemonsets"], ["CREATE", "UPDATE"])],
    ),
    variables: variablesFor([expression], variables),
    mutations: [{ patchType: "JSONPatch", jsonPatch: { expression } }],
  };
  const named = metadata(name, "mutation");
  return [
    { apiVersion: API_VERSION, kind: "MutatingAdmissionPolicy", metadata: named, spec },
    { apiVersion: API_VERSION, kind: "MutatingAdmissionPolicyBinding", metadata: named, spec: { policyName: name } },
  ];
}
