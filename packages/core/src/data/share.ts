import type { Fields } from "./maps.ts";

const isCollection = (value: unknown): value is Fields => typeof value === "object" && value !== null;

/**
 * The same plain data, in which each part that `model` has too, in the same place, is the model's own. Thousands of
 * values that are much alike then take little more memory than their differences. Neither argument is changed.
 */
export function sharingWith<T>(value: T, model: unknown): T {
  if (value === model || !isCollection(value) || !isCollection(model)) return value;
  if (Array.isArray(value) !== Array.isArray(model)) return value;
  const [keys, modelKeys] = [Object.keys(value), Object.keys(model)];
  let isEqual = keys.length === modelKeys.length;
  let copy: Record<string, unknown> | undefined;
  for (const [index, key] of keys.entries()) {
    const isInPlace = key === modelKeys[index];
    const theirs = isInPlace || Object.hasOwn(model, key) ? model[key] : undefined;
    const part = sharingWith(value[key], theirs);
    isEqual &&= isInPlace && part === theirs;
    if (part === value[key]) continue;
    copy ??= (Array.isArray(value) ? value.slice() : { ...value }) as Record<string, unknown>;
    copy[key] = part;
  }
  return (isEqual ? model : (copy ?? value)) as T;
}
