import { type Bound, type Figures, inCents, type Range } from "@keelson/core/internal-cost";

// `toLocaleString` would load the locale's data, which takes longer than all the sums.
const grouped = (digits: string) => digits.replace(/\B(?=(\d{3})+(\.|$))/g, ",");

/** Whole dollars, but for sums so small that they would seem to be none. */
export function dollars(amount: number): string {
  const cents = inCents(amount);
  return `$${grouped(cents.toFixed(cents < 10 && !Number.isInteger(cents) ? 2 : 0))}`;
}

/** To the cent, for a sum that is compared with another. */
export const exactDollars = (amount: number): string => `$${grouped(inCents(amount).toFixed(2))}`;

function span({ min, max }: Range, format: (amount: number) => string): string {
  const [least, most] = [min, max].map((bound) => (typeof bound === "number" ? format(bound) : bound));
  return least === most ? `${least}` : `${least} to ${most}`;
}

export const moneySpan = (range: Range): string => span(range, dollars);
export const countSpan = (range: Range): string => span(range, (count) => grouped(String(count)));

export const COUNTS = [
  ["nodes", "nodes"],
  ["cpus", "CPUs"],
  ["gpus", "GPUs"],
] as const;

/** An end that is unknown or unbounded is null. */
export function rangeForJson({ min, max }: Range): { min: number | null; max: number | null } {
  const end = (bound: Bound) => (typeof bound === "number" ? inCents(bound) : null);
  return { min: end(min), max: end(max) };
}

export function countsForJson(figures: Figures): object {
  return Object.fromEntries(COUNTS.map(([key]) => [key, rangeForJson(figures[key])]));
}
