import type { UserDataForm } from "@keelson/core/internal";
import { ofBootstrapCall } from "./bootstrap.ts";
import type { FlagsReading } from "./flags.ts";
import { hasMarkedLines, ofMarkedLines } from "./marked-lines.ts";
import { ofNodeConfigs } from "./node-config.ts";
import { ofPowerShellCall } from "./powershell.ts";
import { UNKNOWN, Unreadable, withoutComments } from "./readers.ts";

export function familyOf(userData: string): string {
  const text = withoutComments(userData);
  if (/^\s*\[settings[.\]]/m.test(text)) return "bottlerocket";
  if (text.includes("<powershell>")) return "windows2022";
  return /bootstrap(\.al2)?\.sh/.test(text) && !text.includes("NodeConfig") ? "al2" : "al2023";
}

export const FORM_OF_FAMILY: Record<string, UserDataForm["form"]> = {
  al2023: "nodeadm",
  al2: "bootstrap.sh",
  bottlerocket: "bottlerocket",
  windows2022: "powershell",
};

/** Reads user data in which a script may have a say in the kubelet's flags. */
export function ofScripted(text: string): FlagsReading {
  const form = FORM_OF_FAMILY[familyOf(text)];
  if (!form || form === "bottlerocket") throw new Unreadable(UNKNOWN);
  if (hasMarkedLines(text)) return ofMarkedLines(text, form);
  if (form === "powershell") return ofPowerShellCall(text);
  return form === "nodeadm" ? ofNodeConfigs(text) : ofBootstrapCall(text);
}
