import type { RewriteStep } from "./rewrite.ts";

// nodeadm joins the flags of all NodeConfigs, so those that the text lacks get one of their own.

const PART_TYPE = "Content-Type: application/node.eks.aws";
export const OWN_PART =
  /\r?\n--[^\r\n]+\r?\nContent-Type: application\/node\.eks\.aws\r?\n\r?\n# Added by Keelson(?:\r?\n[^\r\n-][^\r\n]*)*/;
const CLOSING_BOUNDARY = /(\r?\n)(--[^\r\n]+)--(\s*)$/;
const OPENING = `MIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=keelson\n\n--keelson\n${PART_TYPE}\n\n`;
const CLOSING = "\n--keelson--\n";
const WRAPPED = /^MIME-Version: 1\.0\n[^\n]*boundary=keelson\n\n--keelson\n[^\n]*\n\n([\s\S]*)\n--keelson--\n$/;

/** The steps that take out the part of an earlier edit, and those that add one with these flags. */
export function ownPart(flags: readonly string[], isBare: boolean): { undo: RewriteStep[]; add: RewriteStep[] } {
  const undo = [{ pattern: OWN_PART, by: [] }, ...(isBare ? [{ pattern: WRAPPED, by: [1] }] : [])];
  if (flags.length === 0) return { undo, add: [] };
  const head = ["apiVersion: node.eks.aws/v1alpha1", "kind: NodeConfig", "spec:", "  kubelet:", "    flags:"];
  const lines = [PART_TYPE, "", "# Added by Keelson", ...head, ...flags.map((flag) => `      - "${flag}"`)];
  // Go reads a message with one kind of line end, so the part has the kind that is there.
  const part = [1, 2, ...lines.flatMap((line) => [1, line]), 1, 2, "--", 3];
  const add = [
    ...(isBare ? [{ pattern: /^([\s\S]+)$/, by: [OPENING, 1, CLOSING] }] : []),
    { pattern: CLOSING_BOUNDARY, by: part, mustMatch: !isBare },
  ];
  return { undo, add };
}
