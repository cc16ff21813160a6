import { rows } from "./instance-type-rows.ts";

export type Architecture = "amd64" | "arm64";

export type AcceleratorKind = "nvidia" | "neuron" | "amd" | "habana";

export interface InstanceType {
  readonly name: string;
  /** The name up to its dot, such as `m7i-flex`. */
  readonly family: string;
  readonly arch: Architecture;
  /** vCPUs. */
  readonly cpu: number;
  readonly memoryMiB: number;
  /** Network interfaces on the default card, the only one that the VPC CNI uses. */
  readonly enis: number;
  /** IPv4 addresses on each interface, its own included. */
  readonly ipsPerEni: number;
  /** Xen instances cannot be given prefixes. */
  readonly hypervisor: "nitro" | "xen" | "metal";
  readonly accelerator?: { readonly kind: AcceleratorKind; readonly count: number };
  /** Its NVMe disks together, in GB. The images set up no older kind of instance store. */
  readonly instanceStoreGB?: number;
  /** The network cards that take an Elastic Fabric Adapter. */
  readonly efaCards?: readonly number[];
  /** The first release lacked it, so a spec may have been compiled with none of these facts. */
  readonly isLate?: true;
}

const LATE = "late=1";

type Extras = Pick<InstanceType, "accelerator" | "instanceStoreGB" | "efaCards" | "isLate">;

/** What follows the columns that every row has. */
function parseExtras(words: readonly string[]): Extras {
  const extras: { -readonly [Key in keyof Extras]: Extras[Key] } = {};
  const kind = words[0];
  if (kind && !kind.includes("=")) extras.accelerator = { kind: kind as AcceleratorKind, count: Number(words[1]) };
  for (const word of words) {
    if (word.startsWith("nvme=")) extras.instanceStoreGB = Number(word.slice("nvme=".length));
    else if (word.startsWith("efa=")) extras.efaCards = cardsOf(word.slice("efa=".length));
    else if (word === LATE) extras.isLate = true;
  }
  return extras;
}

function cardsOf(range: string): number[] {
  const [first = 0, last = 0] = range.split("-").map(Number);
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

/** Most commands read every row before V8 has optimised anything, when taking a list apart by a pattern is slow. */
function parseRow(row: string): InstanceType {
  const words = row.split(" ");
  const name = words[0] ?? "";
  const type = {
    name,
    family: name.slice(0, name.indexOf(".")),
    arch: words[1] as Architecture,
    cpu: Number(words[2]),
    memoryMiB: Number(words[3]),
    enis: Number(words[4]),
    ipsPerEni: Number(words[5]),
    hypervisor: words[6] as InstanceType["hypervisor"],
  };
  return words.length > 7 ? Object.assign(type, parseExtras(words.slice(7))) : type;
}

const found = new Map<string, InstanceType>();

/** What EC2 says of a type, or nothing if the catalogue lacks it. Nothing is ever guessed from a name. */
export function instanceType(name: string): InstanceType | undefined {
  const known = found.get(name);
  if (known) return known;
  const start = rows.indexOf(`\n${name} `) + 1;
  if (start === 0) return undefined;
  const type = parseRow(rows.slice(start, rows.indexOf("\n", start)));
  if (type.name !== name) return undefined;
  found.set(name, type);
  return type;
}

export function isInstanceFamily(name: string): boolean {
  return /^[\w-]+$/.test(name) && rows.includes(`\n${name}.`);
}

/** Whether the first release knew a type of this family. */
export function isEarlyFamily(name: string): boolean {
  if (!isInstanceFamily(name)) return false;
  const last = rows.lastIndexOf(`\n${name}.`);
  const lines = rows.slice(rows.indexOf(`\n${name}.`) + 1, rows.indexOf("\n", last + 1)).split("\n");
  return lines.some((line) => !line.endsWith(LATE));
}

let all: readonly InstanceType[] | undefined;

/** Every type that can be a node, by name. */
export function allInstanceTypes(): readonly InstanceType[] {
  all ??= rows.trim().split("\n").map(parseRow);
  return all;
}
