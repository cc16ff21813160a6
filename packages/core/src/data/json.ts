import { type Fields, isMap } from "./maps.ts";

export type Json = string | number | boolean | null | readonly Json[] | JsonObject;

export type JsonObject = { readonly [key: string]: Json };

function withSortedKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withSortedKeys);
  if (!isMap(value) || typeof value.toJSON === "function") return value;
  const keys = Object.keys(value).sort();
  return Object.fromEntries(keys.map((key) => [key, withSortedKeys(value[key])]));
}

/** JSON with sorted keys, so that reordering a spec changes nothing. */
export function stableJson(value: unknown): string {
  // A replacer would be called for every string, and takes several times as long.
  return JSON.stringify(withSortedKeys(value));
}

/** Plain data that shares no list or map with `value`. `structuredClone` would copy every string too. */
export function copyOf<T>(value: T): T {
  if (Array.isArray(value)) return value.map(copyOf) as T;
  if (!isMap(value)) return value;
  const copy: Fields = { ...value };
  for (const key of Object.keys(copy)) copy[key] = copyOf(copy[key]);
  return copy as T;
}
