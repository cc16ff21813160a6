import { ADDONS, type Fields, parseAddonConfiguration } from "@keelson/core/internal";
import type { Item } from "../inventory.ts";
import type { Ids, Ledger } from "./ledger.ts";
import { holdRole } from "./roles.ts";

/** A setting that is named for a secret, or text that has the form of one. */
const SECRET =
  /secret|passw|token|credential|(api|access|private|shared|client|account|auth|ingestion).?key|\bpwd\b|bearer|licen[cs]e|authoriz|AKIA[0-9A-Z]{16}|:\/\/[^/\s"]*:[^/\s"]*@|-----BEGIN/i;

/** A file inside a configuration, such as Fluent Bit's, names its secrets as it likes. CoreDNS's is known. */
function hasFile(value: unknown, key = ""): boolean {
  if (typeof value === "string") return key !== "corefile" && value.trim().includes("\n");
  return (
    typeof value === "object" && value !== null && Object.entries(value).some(([name, inner]) => hasFile(inner, name))
  );
}

/** Keelson cannot tell which settings of an add-on that it does not know are secrets. */
function configurationOf(addon: Item, name: string): { text?: string; values?: Fields; withheld?: true } {
  const text = addon.text("configuration_values");
  if (addon.facts.withheld?.includes("configuration_values")) return { withheld: true };
  if (text === undefined) return {};
  const values = parseAddonConfiguration(text);
  const isEmpty = values !== undefined && Object.keys(values).length === 0;
  return values && !SECRET.test(text) && !hasFile(values) && (isEmpty || Object.hasOwn(ADDONS, name))
    ? { text, values }
    : { withheld: true };
}

/** The spec's `addons` at their live versions, and what `adopted` says of each. */
export function adoptAddons(ledger: Ledger): { spec: Fields; records: Fields } {
  const [spec, records]: [Fields, Fields] = [{}, {}];
  for (const addon of ledger.parts("aws_eks_addon").sort((a, b) => (a.id < b.id ? -1 : 1))) {
    const name = addon.text("addon_name") ?? "";
    if (ledger.base?.addons.some((each) => each.name === name && !each.external)) {
      ledger.leave(addon, "Keelson made it", false);
      continue;
    }
    const version = addon.text("addon_version");
    const { text, values, withheld } = configurationOf(addon, name);
    const holds: Ids = {};
    ledger.take(addon, `add-on ${name}`);
    ledger.keepTags(addon, `${ledger.home.name}:${name}`);
    const roles = [
      ...addon.texts("service_account_role_arn"),
      ...addon.blocks("pod_identity_association").flatMap((each) => each.texts("role_arn")),
    ];
    for (const role of roles) holdRole(ledger, holds, role, `add-on ${name}`);
    if (withheld)
      ledger.notes.add(
        `The configuration of add-on ${name} may hold a secret. It is not in the spec, and stays as it is until the spec has one.`,
      );
    // The cluster has the storage classes that it needs.
    spec[name] = {
      version,
      configuration: values,
      defaultStorageClass: name === "aws-ebs-csi-driver" ? false : undefined,
    };
    records[name] = { version, configuration: text, withheld, roles, holds };
  }
  return { spec, records };
}
