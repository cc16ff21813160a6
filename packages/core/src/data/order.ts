/** By code unit, so that no locale changes the output. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

export function sortedEntries<T>(record: Readonly<Record<string, T>>): [string, T][] {
  // The default order of text is `compareText`'s.
  return Object.keys(record)
    .sort()
    .map((key) => [key, record[key] as T]);
}

export function sortedRecord<T>(record: Readonly<Record<string, T>>): Record<string, T> {
  return Object.fromEntries(sortedEntries(record));
}

export function sortedSet<T extends string>(items: Iterable<T>): T[] {
  return [...new Set(items)].sort();
}
