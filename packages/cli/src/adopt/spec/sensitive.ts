import type { Fields } from "@keelson/core/internal";
import { type Item, lastPart, type SensitiveValue } from "../inventory.ts";
import type { Ledger } from "./ledger.ts";
import { cannotAdopt } from "./refusals.ts";

/** The spec states their settings, often in other words, and a deploy would change one that it lacked. */
const STATED_TYPE = /^aws_(eks_|autoscaling_group$|cloudwatch_log_group$)/;
const NEVER_STATED = /^(certificate_authority|endpoint|identity|timeouts)(\.|$)/;
/** The spec quotes these even where they stay with their owner. */
const QUOTED_TYPES = [
  "aws_vpc",
  "aws_subnet",
  "aws_security_group",
  "aws_launch_template",
  "aws_launch_configuration",
  "aws_iam_role",
  "aws_iam_role_policy_attachment",
];

function scalarsIn(value: unknown): unknown[] {
  if (typeof value === "object" && value !== null) return Object.values(value).flatMap(scalarsIn);
  return value === undefined || value === null || value === "" ? [] : [value];
}

/** An ARN may be written without its first parts. */
function isQuoted(scalar: unknown, written: string): boolean {
  if (typeof scalar === "boolean") return false;
  const text = String(scalar);
  const name = text.startsWith("arn:") ? lastPart(text) : text;
  return written.includes(JSON.stringify(name).slice(1, -1));
}

/** Refuses a spec that has what Terraform marks as sensitive, unless the user has said that it is no secret. */
export function guardSensitive(ledger: Ledger, spec: Fields, isAllowed: boolean): void {
  const written = JSON.stringify([spec, ...ledger.notes]);
  function isWritten(item: Item, { attribute, value }: SensitiveValue): boolean {
    const isStated = STATED_TYPE.test(item.type) && !NEVER_STATED.test(attribute);
    return scalarsIn(value).some((scalar) => isStated || isQuoted(scalar, written));
  }
  for (const items of [ledger.taken, ...QUOTED_TYPES.map((type) => ledger.known(type))])
    for (const item of items)
      for (const marked of item.facts.sensitive ?? [])
        if (isWritten(item, marked)) ledger.sensitive.add(`${marked.attribute} of ${item.label}`);

  const found = [...ledger.sensitive];
  if (found.length > 0 && !isAllowed)
    throw cannotAdopt(
      ledger.inventory.cluster,
      `Terraform marks these as sensitive, and the spec needs them to keep the cluster as it is:${found.map((what) => `\n  ${what}`).join("")}`,
      "If they are no secret, run this again with --allow-sensitive. Otherwise take the secret out of them where the cluster is managed.",
    );
  for (const what of found)
    ledger.notes.add(`Terraform marks ${what} as sensitive. The spec has it, as --allow-sensitive lets it.`);
}
