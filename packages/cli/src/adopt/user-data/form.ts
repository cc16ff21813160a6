import { USER_DATA_BYTES, type UserDataForm } from "@keelson/core/internal";
import type { Attributes } from "../inventory.ts";
import { ofEksctl } from "./eksctl-reader.ts";
import { hasMarkedLines } from "./marked-lines.ts";
import { checksumOf, isPacked, isWrapped, unpacked } from "./packed.ts";
import { attempt, BY_A_SCRIPT, READERS, UNKNOWN, Unreadable } from "./readers.ts";
import { registrationOf } from "./registration.ts";
import { FORM_OF_FAMILY, ofScripted } from "./scripted.ts";
import { hasMarks, passesTrials } from "./trials.ts";

const FAILED_TRIAL = "a trial edit of its user data did not give just the labels and taints that it should";

/** The message around a gzip, without its labels and taints. */
const WRAPPER_BYTES = 400;

/** As Terraform has it, which leaves a gzip in base64, and normalises the text that it decodes. */
function textOf(template: Attributes): string {
  const encoded = template.text("user_data") ?? "";
  if (isPacked(encoded)) return encoded;
  const bytes = Buffer.from(encoded, "base64");
  const text = bytes.toString();
  if (isPacked(text)) throw new Unreadable("its user data is encoded twice");
  if (!Buffer.from(text.normalize("NFC")).equals(bytes))
    throw new Unreadable("Terraform would change other characters of its user data");
  return text;
}

function plainFormOf(text: string): UserDataForm {
  const { family, labels, taints } = registrationOf(unpacked(text));
  const pairs = Object.entries(labels).map((pair) => pair.join("="));
  const added = isPacked(text) ? WRAPPER_BYTES + [...pairs, ...taints].join().length : 0;
  if (Buffer.byteLength(text) + added > USER_DATA_BYTES)
    throw new Unreadable("its user data is nearly as long as EC2 allows");
  const form = isPacked(text) || isWrapped(text) ? "eksctl" : FORM_OF_FAMILY[family];
  if (!form || (form === "nodeadm" && !text.includes("NodeConfig"))) throw new Unreadable(UNKNOWN);
  if (form === "nodeadm" && text.startsWith("#!")) throw new Unreadable(BY_A_SCRIPT);
  const read = form === "eksctl" ? ofEksctl : READERS[form];
  const reading = read(text);
  const found = { form, lacks: reading.lacks, ...(form === "eksctl" && { checksum: checksumOf(text) }) };
  if (hasMarks(reading, pairs, taints) && passesTrials(text, found, read)) return found;
  throw new Unreadable(FAILED_TRIAL);
}

/** With both its labels and its taints editable if that can be, and otherwise with one of the two. */
function scriptedFormOf(text: string): UserDataForm {
  const { form, lacks, flags } = ofScripted(text);
  const only = (kind: "labels" | "taints") => ({ ...flags, [kind]: { fixed: true } });
  const found = (flags.through === "marked-lines" ? [flags] : [flags, only("taints"), only("labels")])
    .filter(({ labels, taints }) => !labels?.fixed || !taints?.fixed)
    .map((each) => ({ form, lacks, flags: each }))
    .find((each) => passesTrials(text, each, ofScripted));
  if (!found) throw new Unreadable(FAILED_TRIAL);
  return found;
}

function formOf(text: string): UserDataForm {
  if (hasMarkedLines(text)) return scriptedFormOf(text);
  try {
    return plainFormOf(text);
  } catch (error) {
    const found = error instanceof Unreadable && attempt(() => scriptedFormOf(text));
    if (found) return found;
    throw error;
  }
}

type Editing = { userData?: UserDataForm; uneditable?: string };

/** How labels and taints are written into a template's user data, or why that cannot be done with certainty. */
export function userDataFormOf(template: Attributes): Editing {
  try {
    return { userData: formOf(textOf(template)) };
  } catch (error) {
    if (error instanceof Unreadable) return { uneditable: error.message };
    throw error;
  }
}
