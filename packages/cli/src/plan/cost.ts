import { hasErrors } from "@keelson/core/internal";
import { type CostChange, ceilingOf, costChange, type Figures, inCents } from "@keelson/core/internal-cost";
import { COUNTS, countSpan, countsForJson, dollars, exactDollars, moneySpan, rangeForJson } from "../cost/format.ts";
import { estimatorFor, type PriceOptions } from "../cost/options.ts";
import type { Io } from "../io.ts";
import { printWarning } from "../print-findings.ts";
import { printable } from "../printable.ts";
import type { Report } from "./report.ts";

type Pair = Omit<CostChange["parts"][number], "name">;

/** A spec with errors has no cluster, which must not pass for one that costs nothing. */
export async function withCosts(reports: readonly Report[], options: PriceOptions, io: Io): Promise<Report[]> {
  const estimator = await estimatorFor(options, io);
  return reports.map((report) =>
    hasErrors(report.specFindings) ? report : { ...report, cost: costChange(report.from, report.to, estimator) },
  );
}

export interface BudgetOptions {
  readonly maxCost?: number;
  readonly allowUnbounded?: readonly string[];
}

/** Whether a report fails `--max-cost`, and says why. What has no upper figure may pass any sum. */
export function isOverBudget({ plan, cost, to }: Report, options: BudgetOptions, io: Io): boolean {
  const { maxCost, allowUnbounded = [] } = options;
  if (maxCost === undefined || !cost || !to) return false;
  const { most, leftOut, open } = ceilingOf(to, cost.after, allowUnbounded);
  if (leftOut.length > 0) {
    const text = `--max-cost leaves out what has no upper figure in ${plan.cluster}: ${leftOut.join(", ")}`;
    printWarning(text, io.err);
  }
  if (typeof most === "number" && inCents(most) <= maxCost) return false;
  const why =
    typeof most === "number"
      ? `may cost ${exactDollars(most)} a month`
      : `has no upper figure (${open.slice(0, 3).join("; ")}). To leave a pool out, add --allow-unbounded POOL`;
  io.err.write(`keelson: ${printable(`--max-cost ${maxCost} is exceeded: ${plan.cluster} ${why}`)}\n`);
  // A plan with no changes has no section on cost to say this.
  if (plan.changes.length === 0) io.err.write(`${printable(cost.basis.summary)}\n`);
  return true;
}

function arrow({ from, to }: Pair, show: (figures: Figures) => string): string {
  const [before, after] = [show(from), show(to)];
  return before === after ? after : `${before} → ${after}`;
}

/** The money, then the nodes, CPUs and GPUs. Each is one span if it stays, and two if it changes. */
export function costCells(pair: Pair): string[] {
  const counts = COUNTS.map(([key]) => arrow(pair, (figures) => countSpan(figures[key])));
  const { perNode } = pair;
  const ofNode = perNode ? `, a node ${[...new Set([perNode.from, perNode.to].map(moneySpan))].join(" → ")}` : "";
  return [arrow(pair, ({ monthly }) => moneySpan(monthly)) + ofNode, ...counts];
}

/** Such as "least +$70, most +$2,100". */
export function differenceOf({ difference: { min, max }, parts }: CostChange): string {
  if (parts.length === 0) return "no change";
  const signed = (amount: number) =>
    amount === 0 ? "unchanged" : `${amount < 0 ? "-" : "+"}${dollars(Math.abs(amount))}`;
  const [least, most] = [min, max].map((amount) => (amount === undefined ? "not comparable" : signed(amount)));
  return `least ${least}, most ${most}`;
}

/** The parts that change, with the largest change first. One that has no figure may be larger than any. */
export function changedParts({ parts }: CostChange): CostChange["parts"] {
  const size = ({ from, to }: Pair) => Math.abs(Number(to.monthly.max) - Number(from.monthly.max));
  const rank = (part: Pair) => (Number.isNaN(size(part)) ? Number.MAX_VALUE : size(part));
  return parts.toSorted((a, b) => rank(b) - rank(a));
}

export function costChangeForJson(cost: CostChange): object {
  const { from, to, difference, open, notes, basis } = cost;
  const side = (figures: Figures) => ({ monthly: rangeForJson(figures.monthly), ...countsForJson(figures) });
  return {
    from: rangeForJson(from.monthly),
    to: rangeForJson(to.monthly),
    difference: { min: difference.min ?? null, max: difference.max ?? null },
    ...Object.fromEntries(COUNTS.map(([key]) => [key, { from: rangeForJson(from[key]), to: rangeForJson(to[key]) }])),
    parts: changedParts(cost).map(({ name, from, to, perNode }) => ({
      name,
      from: side(from),
      to: side(to),
      perNode: perNode ? { from: rangeForJson(perNode.from), to: rangeForJson(perNode.to) } : null,
    })),
    notes: [...open, ...notes],
    basis,
  };
}
