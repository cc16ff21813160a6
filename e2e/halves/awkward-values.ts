import { overlay } from "../../packages/core/src/testing/cluster.ts";
import { read } from "../plan/edit.ts";
import { BASES } from "../plan/edits/index.ts";
import { KARPENTER_POOLS } from "../plan/edits/karpenter-pools.ts";

type Step = string | number;

/** One place in a valid spec, with the values to try there. */
export interface Field {
  readonly name: string;
  readonly spec: object;
  readonly variants: readonly (readonly [label: string, spec: object])[];
}

const TEXTS = ["", " ", "0", "-1", "1.5", "1e3", "010%", "*", "a b", "a/b/c", "A_b", "é", "a\nb", "-a"];
const LENGTHS = [64, 254, 300_000];
const NUMBERS = [0, 1, 101, 1_000_000];
const MANY = 160;

const textsNear = (text: string) => [
  ...TEXTS,
  ` ${text}`,
  `0${text}`,
  `${text}.`,
  ...LENGTHS.map((n) => text.padEnd(n, "x")),
];

function replaced(root, [step, ...rest]: Step[], value) {
  if (step === undefined) return value;
  if (Array.isArray(root)) return root.with(Number(step), replaced(root[step], rest, value));
  return { ...root, [step]: replaced(root[step], rest, value) };
}

function variantsOf(value): unknown[] {
  if (typeof value === "string") return textsNear(value);
  if (typeof value === "number") return NUMBERS;
  const many = (make) => Array.from({ length: MANY }, (_, index) => make(index));
  if (Array.isArray(value)) {
    const [first] = value;
    const another = (index) => (typeof first === "string" ? `${first}${index}` : { ...first, key: `key-${index}` });
    return [[], [first, first], many(another)];
  }
  const [key, item] = Object.entries(value ?? {})[0] ?? [];
  if (key === undefined || typeof item !== "string") return [];
  return [
    ...textsNear(key).map((other) => ({ [other]: item })),
    Object.fromEntries(many((index) => [key + index, item])),
  ];
}

function* placesIn(value, path: Step[] = []): Generator<[Step[], unknown]> {
  if (value === null || value === undefined) return;
  yield [path, value];
  if (Array.isArray(value)) yield* placesIn(value[0], [...path, 0]);
  else if (typeof value === "object") for (const key of Object.keys(value)) yield* placesIn(value[key], [...path, key]);
}

const NAMED = [
  "nodeGroups",
  "nodePools",
  "autoPools",
  "fargateProfiles",
  "tenants",
  "access",
  "addons",
  "serviceAccounts",
  "team",
];

/** Thousands of variants are read, so each leaves out the pools that only other fields need. */
function slimmed(spec, [section, name]: Step[]): object {
  if (!spec.nodePools) return spec;
  const others = Object.keys(KARPENTER_POOLS).filter((pool) => section !== "nodePools" || pool !== name);
  const slim = overlay(spec, { nodePools: Object.fromEntries(others.map((pool) => [pool, null])) });
  return read(slim).cluster ? slim : spec;
}

/** Every field of the spec once, from the table of edits, which a test keeps complete. */
export function everyField(): Field[] {
  const fields = new Map<string, Field>();
  for (const base of BASES) {
    for (const patch of [base.spec, ...base.edits.map(([edit]) => edit)]) {
      const whole = overlay(base.spec, patch);
      for (const [path, value] of placesIn(patch)) {
        const name = path.map((step, depth) => (depth === 1 && NAMED.includes(String(path[0])) ? "*" : step)).join(".");
        if (path.length === 0 || fields.has(name)) continue;
        const values = variantsOf(value);
        if (values.length === 0) continue;
        const spec = slimmed(whole, path);
        const variants = values.map(
          (variant) => [JSON.stringify(variant).slice(0, 40), replaced(spec, path, variant)] as const,
        );
        fields.set(name, { name, spec, variants });
      }
    }
  }
  return [...fields.values()];
}
