import { shellScript } from "./shell.ts";

const BOUNDARY = "==KEELSON==";

/** The part that has cloud-init run these commands, if there are any. */
export function scriptParts(commands: readonly string[]): string[] {
  return commands.length > 0
    ? [`Content-Type: text/x-shellscript; charset="us-ascii"\n\n${shellScript(commands)}`]
    : [];
}

/** The only form of user data to which EKS adds its own. */
export function mimeArchive(parts: readonly string[]): string | undefined {
  if (parts.length === 0) return undefined;
  return [
    "MIME-Version: 1.0",
    `Content-Type: multipart/mixed; boundary="${BOUNDARY}"`,
    "",
    ...parts.map((part) => `--${BOUNDARY}\n${part}`),
    `--${BOUNDARY}--\n`,
  ].join("\n");
}
