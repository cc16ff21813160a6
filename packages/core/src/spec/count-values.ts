import { isFields } from "./tree.ts";

/** The scalars, lists and maps in a value, with itself. Aliases can make them very many, so it stops once past `most`. */
export function countValues(value: unknown, most: number): number {
  if (typeof value !== "object") return 1;
  let count = 1;
  const children = Array.isArray(value) ? value : isFields(value) ? Object.values(value) : [];
  for (const child of children) {
    if (count > most) break;
    count += countValues(child, most - count);
  }
  return count;
}
