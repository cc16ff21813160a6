import type { Attributes } from "../inventory.ts";
import type { TemplateReference } from "./template.ts";

/** Undefined where the source cannot tell. */
function launchedVersion(reference: TemplateReference | undefined, template: Attributes | undefined) {
  const { version } = reference ?? {};
  if (version === "$Latest") return template?.number("latest_version")?.toString();
  return version === "$Default" ? template?.number("default_version")?.toString() : version;
}

/** The version that a group launches, if the source has the settings of another. */
export function otherVersionLaunched(
  reference: TemplateReference | undefined,
  template: Attributes | undefined,
): string | undefined {
  const launched = launchedVersion(reference, template);
  const read = template?.number("version_number") ?? template?.number("latest_version");
  return read !== undefined && launched !== undefined && launched !== String(read) ? launched : undefined;
}

/** Whether a group is known to launch another version than the template's latest. */
export function isBehind(reference: TemplateReference | undefined, template: Attributes): boolean {
  const [launched, latest] = [launchedVersion(reference, template), template.number("latest_version")];
  return launched !== undefined && latest !== undefined && launched !== String(latest);
}
