import { createHash } from "node:crypto";
import { gunzipSync } from "node:zlib";

// eksctl's user data is a gzip, which is written here in base64. An edit wraps it in a MIME message with a script.

/** Far more than EC2's 16 kB unpack to. */
const MOST_BYTES = 2 ** 22;

export const isPacked = (text: string): boolean => text.startsWith("H4sI");

export const isWrapped = (text: string): boolean => text.includes("\n--keelson\nContent-Type: application/x-gzip\n");

/** The gzip, and the script that follows it if there is one. */
export function partsOfPacked(text: string): { packed: string; script: string } {
  if (isPacked(text)) return { packed: text, script: "" };
  const [, packed = "", script = ""] = text.split("\n--keelson").map((part) => part.slice(part.indexOf("\n\n") + 2));
  return { packed, script };
}

export function gunzipped(packed: string): string {
  try {
    return gunzipSync(Buffer.from(packed, "base64"), { maxOutputLength: MOST_BYTES }).toString();
  } catch {
    return "(unreadable)";
  }
}

/** Any user data as plain text, without the labels and taints that the script overrides. */
export function unpacked(text: string): string {
  if (!isPacked(text) && !isWrapped(text)) return text;
  const { packed, script } = partsOfPacked(text);
  const original = gunzipped(packed);
  return script ? `${original.replace(/\bNODE_(LABELS|TAINTS)=[\w./=:,-]+/g, "")}\n${script}` : original;
}

/** Enough to tell a change, and too little to confirm a guess at a secret. */
export function checksumOf(text: string): string {
  return createHash("sha256").update(partsOfPacked(text).packed).digest("hex").slice(0, 4);
}
