import {
  formatTaint,
  type NodeMarks,
  rewriteSteps,
  rewritten,
  sameData,
  type UserDataForm,
} from "@keelson/core/internal";
import type { Attributes } from "../inventory.ts";
import { ofEksctl } from "./eksctl-reader.ts";
import { checksumOf, isPacked, isWrapped, unpacked } from "./packed-user-data.ts";
import { registrationOf } from "./registration.ts";
import { READERS, UNKNOWN, Unreadable, type UserDataReading } from "./user-data-readers.ts";

const FORM_OF_FAMILY: Record<string, UserDataForm["form"]> = {
  al2023: "nodeadm",
  al2: "bootstrap.sh",
  bottlerocket: "bottlerocket",
  windows2022: "powershell",
};

/** EC2 takes 16,384 bytes, and an edit needs some of them. */
const MOST_BYTES = 15_000;
/** The message around a gzip, without its labels and taints. */
const WRAPPER_BYTES = 400;

const TRIALS: readonly NodeMarks[] = [
  {
    labels: { "example.com/one": "1", two: "" },
    taints: [
      { key: "example.com/one", value: "1", effect: "NoExecute" },
      { key: "two", value: "", effect: "NoSchedule" },
    ],
  },
  { labels: {}, taints: [] },
  { labels: { three: "3" }, taints: [] },
];

const read = (form: UserDataForm["form"], text: string) => (form === "eksctl" ? ofEksctl : READERS[form])(text);

const pairsOf = (labels: NodeMarks["labels"]) => Object.entries(labels).map(([key, value]) => `${key}=${value}`);
const asSet = (items: readonly string[]) => [...new Set(items.map((item) => item.replace("=:", ":")))].sort();

function has(reading: UserDataReading, labels: NodeMarks["labels"], taints: readonly string[]): boolean {
  return sameData([reading.labels, reading.taints].map(asSet), [pairsOf(labels), taints].map(asSet));
}

/** Whether one edit after another gives what it should, and changes nothing else. */
function passesTrials(text: string, form: UserDataForm, { rest }: UserDataReading): boolean {
  let latest = text;
  for (const marks of TRIALS) {
    const steps = rewriteSteps(form, marks);
    const edited = rewritten(latest, steps);
    if (edited === undefined || edited !== rewritten(text, steps) || edited !== rewritten(edited, steps)) return false;
    const reading = read(form.form, edited);
    if (!has(reading, marks.labels, marks.taints.map(formatTaint)) || !sameData(reading.rest, rest)) return false;
    latest = edited;
  }
  return true;
}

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

function formOf(text: string): UserDataForm {
  const { family, labels, taints } = registrationOf(unpacked(text));
  const added = isPacked(text) ? WRAPPER_BYTES + [...pairsOf(labels), ...taints].join().length : 0;
  if (Buffer.byteLength(text) + added > MOST_BYTES)
    throw new Unreadable("its user data is nearly as long as EC2 allows");
  const form = isPacked(text) || isWrapped(text) ? "eksctl" : FORM_OF_FAMILY[family];
  if (!form || (form === "nodeadm" && !text.includes("NodeConfig"))) throw new Unreadable(UNKNOWN);
  const reading = read(form, text);
  const found = { form, lacks: reading.lacks, ...(form === "eksctl" && { checksum: checksumOf(text) }) };
  try {
    if (has(reading, labels, taints) && passesTrials(text, found, reading)) return found;
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
  }
  throw new Unreadable("a trial edit of its user data did not give just the labels and taints that it should");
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
