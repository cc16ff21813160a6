import { CONTROLLER_NAMESPACE } from "../../catalog/controllers.ts";
import type { JsonObject } from "../../data/json.ts";
import { dig } from "../../data/maps.ts";
import type { Controller } from "../controller.ts";
import { shortHash } from "../names.ts";
import type { ApplicationSettings } from "./facts.ts";

// The load balancer chart makes a new certificate each time that it is rendered, and writes its authority into every
// webhook. Argo CD can keep the live ones, but does so by the webhook's name: a new webhook would get none, and a
// removed one would come back as a stump. So the certificate is kept for as long as the list of webhooks cannot have
// changed. When it can, the Secret and both configurations take the new one in the same sync.

const LIST_LABEL = "keelson.dev/webhooks";

/** Before 3.5, Argo CD also compares a copy of each Secret, with plus signs for its values, and goes by the result. */
const IS_MASKED = '(.data["tls.crt"] // "" | startswith("++++"))';

/** The values that add or remove a webhook, each with the chart's default. */
const SWITCHES: readonly [path: string[], usual: boolean][] = [
  [["enableServiceMutatorWebhook"], true],
  [["webhookConfig", "disableIngressValidation"], false],
  [["controllerConfig", "featureGates", "GlobalAcceleratorController"], false],
];

/** Stands for the switches that are not at their default. Undefined when there is none. */
export function webhookListMark(values: JsonObject): string | undefined {
  const flipped = SWITCHES.filter(([path, usual]) => {
    const value = dig(values, ...path);
    return value !== undefined && Boolean(value) !== usual;
  });
  return flipped.length > 0 ? `list-${shortHash(flipped.map(([path]) => path))}` : undefined;
}

/** The certificate names the Service's namespace, and another namespace has another Secret. */
function listLabelOf({ namespace, spec }: Controller): string | undefined {
  const mark = webhookListMark(spec.values);
  return namespace === CONTROLLER_NAMESPACE ? mark : `${mark ?? "list"}-${shortHash(namespace)}`;
}

/** With cert-manager, or a certificate in the values, every rendering is the same. */
function makesOwnCertificate(values: JsonObject): boolean {
  const isGiven = ["caCert", "cert", "key"].every((field) => dig(values, "webhookTLS", field));
  return !isGiven && !values.enableCertManager;
}

/**
 * A first sync that ends before Argo CD's cache has the webhooks is followed by a self-heal of them alone, perhaps from
 * another rendering. With a later wave, the sync lasts until the cache has all that came before.
 */
export const LATER_WAVE: JsonObject = { deploymentAnnotations: { "argocd.argoproj.io/sync-wave": "1" } };

/** The chart puts its own label, and `additionalLabels`, on the Secret and on both configurations, and on no pod. */
export function certificateValues(controller: Controller): JsonObject {
  const mark = listLabelOf(controller);
  return mark && makesOwnCertificate(controller.spec.values) ? { additionalLabels: { [LIST_LABEL]: mark } } : {};
}

export function keepCertificate(controller: Controller): ApplicationSettings {
  const { name, version } = controller;
  const { values } = controller.spec;
  if (!makesOwnCertificate(values)) return {};
  const hasLabel = (key: string, value: string | undefined) =>
    `.metadata.labels[${JSON.stringify(key)}] == ${JSON.stringify(value ?? null)}`;
  // Only a live object has a uid. A rendered one must keep its certificate, for when the live one's is not kept.
  const conditions = [".metadata.uid != null", hasLabel(LIST_LABEL, listLabelOf(controller))];
  // With another `creator` the chart leaves its own label out.
  if ((values.creator ?? "helm") === "helm") conditions.push(hasLabel("helm.sh/chart", `${name}-${version}`));
  const isKept = conditions.join(" and ");
  const prefix = String(values.nameOverride || "aws-load-balancer")
    .slice(0, 42)
    .replace(/-$/, "");
  return {
    syncOptions: ["RespectIgnoreDifferences=true"],
    ignoreDifferences: [
      { kind: "Secret", name: `${prefix}-tls`, jqPathExpressions: [`select((${isKept}) or ${IS_MASKED}) | .data`] },
      ...["MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"].map((kind) => ({
        group: "admissionregistration.k8s.io",
        kind,
        name: `${prefix}-webhook`,
        jqPathExpressions: [`select(${isKept}) | .webhooks[].clientConfig.caBundle`],
      })),
    ],
  };
}
