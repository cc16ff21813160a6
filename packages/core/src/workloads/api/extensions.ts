import { DNS_NAME, matching } from "./formats.ts";
import { labelSelector } from "./metadata.ts";
import { exactlyOneOf, refuseRepeats, unique } from "./rules.ts";
import { flag, formatted, integer, oneOf, text, texts } from "./scalars.ts";
import { type ApiRule, type ApiShape, checked, each, list, present, struct } from "./shape.ts";

// The plain rules of CRDs, admission policies and webhooks. A schema's structure and CEL are not judged.

/** A name with at least so many parts between dots. */
const domain = (parts: number, example: string) =>
  formatted({
    test: (name) => DNS_NAME.test(name) && name.split(".").length >= parts,
    rule: `a domain in lower case, such as ${example}`,
  });

const word = (flags: string) =>
  formatted(matching(new RegExp("^[a-z]([-a-z0-9]*[a-z0-9])?$", flags), 63, "a word that starts with a letter"));
const lowerWord = word("");
const filled = formatted({ test: (written) => written !== "", rule: "text that is not empty" });

const definedVersion = struct(
  { name: lowerWord, storage: flag, schema: struct({ openAPIV3Schema: present }, { needs: ["openAPIV3Schema"] }) },
  { needs: ["name", "schema"] },
);

const definedVersions = checked(list(definedVersion), unique("name"), (all, refuse) => {
  if (all.filter(({ storage }) => storage).length !== 1)
    refuse([], "exactly one version must have storage: true", "Set it on one.");
});

export const definitionSpec = struct(
  {
    group: domain(2, "example.com"),
    scope: oneOf("Namespaced", "Cluster"),
    names: struct({ plural: lowerWord, kind: word("i") }, { needs: ["plural", "kind"] }),
    versions: definedVersions,
  },
  { needs: ["group", "scope", "names", "versions"] },
);

interface Definition {
  readonly metadata?: { readonly name?: string };
  readonly spec?: { readonly group?: string; readonly names?: { readonly plural?: string } };
}

export const isNamedForItsKind: ApiRule<Definition> = ({ metadata, spec }, refuse) => {
  const name = spec?.group && spec.names?.plural && `${spec.names.plural}.${spec.group}`;
  if (name && name !== metadata?.name)
    refuse(["metadata", "name"], "a definition is named for its plural and its group", `Write ${name}.`);
};

const selectors = each(["namespaceSelector", "objectSelector"], labelSelector);

const requestRules = list(
  struct(
    { apiGroups: texts, ...each(["apiVersions", "operations", "resources"], list(filled)) },
    {
      needs: ["apiGroups", "apiVersions", "operations", "resources"],
    },
  ),
);

const matched = { ...selectors, ...each(["resourceRules", "excludeResourceRules"], requestRules) };
const named = struct(each(["name", "expression"], text), { needs: ["name", "expression"] });

export const admissionPolicySpec: ApiShape<object> = checked(
  struct(
    {
      failurePolicy: oneOf("Fail", "Ignore"),
      matchConstraints: struct(matched, { needs: ["resourceRules"] }),
      ...each(["matchConditions", "variables"], list(named)),
      validations: list(struct({ expression: text }, { needs: ["expression"] })),
      auditAnnotations: list(present),
    },
    { needs: ["matchConstraints"] },
  ),
  ({ validations = [], auditAnnotations = [] }, refuse) => {
    if (validations.length + auditAnnotations.length === 0)
      refuse([], "a policy needs validations or auditAnnotations", "Add one.");
  },
);

const actions = checked(texts, (all, refuse) => {
  if (all.includes("Deny") && all.includes("Warn")) refuse([], "Deny and Warn cannot go together", "Keep one of them.");
});

export const admissionBindingSpec: ApiShape<object> = struct(
  { policyName: formatted(DNS_NAME), validationActions: actions, matchResources: struct(matched) },
  { needs: ["policyName", "validationActions"] },
);

const client = struct({
  url: formatted({ test: (url) => /^https:\/\/[^/]/i.test(url), rule: "an https:// URL" }),
  service: struct({ ...each(["name", "namespace"], text), port: integer(1, 65535) }, { needs: ["name", "namespace"] }),
});

const reviewVersions = checked(list(lowerWord), (all, refuse) => {
  refuseRepeats(
    "version",
    all.map((version, index) => [[index], version]),
    refuse,
  );
  if (!all.includes("v1") && !all.includes("v1beta1")) refuse([], "a webhook must take v1 or v1beta1", "Add v1.");
});

export const webhooks: ApiShape<object> = list(
  struct(
    {
      name: domain(3, "check.example.com"),
      clientConfig: checked(client, exactlyOneOf("url", "service")),
      sideEffects: oneOf("None", "NoneOnDryRun"),
      admissionReviewVersions: reviewVersions,
      timeoutSeconds: integer(1, 30),
      rules: requestRules,
      ...selectors,
    },
    { needs: ["name", "clientConfig", "sideEffects", "admissionReviewVersions"] },
  ),
);
