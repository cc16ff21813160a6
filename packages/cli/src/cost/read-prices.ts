import { allInstanceTypes, decode, nearest } from "@keelson/core/internal";
import { Estimator, HOURS_A_MONTH, type OwnPrices, RATES } from "@keelson/core/internal-cost";
import { readInput } from "@keelson/core/node";
import { CommandError } from "../command.ts";
import type { Io } from "../io.ts";
import { printable } from "../printable.ts";
import { amountWith, bareAmount, type Mark, markOf } from "./price-amounts.ts";
import { csvReadings, jsonRows, type Row } from "./price-rows.ts";

interface Table {
  readonly rows: readonly Row[];
  readonly item: number;
  readonly price: number;
  readonly isMonthly: boolean;
  /** The heading's cells. Absent in a table of two bare columns. */
  readonly heading?: readonly string[];
}

const INSTANCE = /^(?:windows:|auto-mode:)?[a-z][a-z\d-]*\d[a-z\d-]*\.[a-z\d-]*[a-z][a-z\d-]*$/;
const PRICE_HEADING = /price|cost|rate|hour|month|demand|usd|\$/;
const OTHER_MONEY = /[€£¥₹]|\b(?:eur|gbp|jpy|cny|rmb|inr|chf|cad|aud|brl)\b/i;
const OTHER_PERIOD = /year|annual|week|daily|\bday\b|minute|second|cents/;
const NO_PRICE = /^(?:|-|–|—|#?n\/?a|null|none|unavailable)$/i;
/** No instance costs this for an hour, so 1,234 is then a little over one. */
const BEYOND_AN_HOUR = 1000;
/** Past this many times its list price, an hour's price is a month's. */
const BEYOND_LIST = 100;
const LIST_PRICES = new Estimator().prices;
const LONGEST = 10 * 2 ** 20;

const wordsOf = (cell: string | number | undefined) =>
  String(cell ?? "")
    .replace(/[\u200B\uFEFF]/g, "")
    .trim()
    .toLowerCase();
const isItem = (name: string) => INSTANCE.test(name) || Object.hasOwn(RATES, name);

/** The items' column is known by what it holds, and the prices' by its heading. Titles may stand above that. */
function tableIn(rows: readonly Row[]): Table | string {
  const first = rows.findIndex(({ cells }) => cells.some((cell) => isItem(wordsOf(cell))));
  const cells = rows[first]?.cells.map(wordsOf);
  if (!cells) return "it has no instance type, such as m7i.large, in a column of its own";
  const item = cells.findIndex(isItem);
  const pricesIn = ({ cells: names }: Row) =>
    names.flatMap((name, column) => (column !== item && PRICE_HEADING.test(wordsOf(name)) ? column : []));
  const at = rows.slice(0, first).findLastIndex((row) => pricesIn(row).length > 0);
  const top = rows[at];
  if (!top) {
    const others = cells.flatMap((cell, column) => (column !== item && cell !== "" ? column : []));
    const [price] = others;
    if (price === undefined || others.length > 1) return "no column is headed price, hourly or monthly";
    return { rows: rows.slice(first), item, price, isMonthly: false };
  }
  const heading = top.cells.map(wordsOf);
  const body = rows.slice(at + 1).filter((row) => row.cells.map(wordsOf).join() !== heading.join());
  const holdsAmounts = (column: number) =>
    body.some((row) => /^[^a-z]*\d/.test(bareAmount(wordsOf(row.cells[column]))));
  const found = pricesIn(top);
  const [price = found[0] ?? 0, another] = found.filter(holdsAmounts);
  // A row of units may stand under the heading.
  const above = rows[at - 1]?.cells ?? [];
  const name = `${wordsOf(above[item]) === "" ? "" : wordsOf(above[price])} ${heading[price] ?? ""}`.trim();
  if (another !== undefined) return `both "${name}" and "${heading[another]}" may be the price. Keep one of them`;
  if (OTHER_MONEY.test(name) || OTHER_PERIOD.test(name)) return `"${name}" is not US dollars for an hour or a month`;
  return { rows: body, item, price, isMonthly: /month|\/mo\b/.test(name), heading };
}

function tableOf(text: string): Table {
  const readings = /^\s*[[{]/.test(text) ? [jsonRows(JSON.parse(text))] : csvReadings(text);
  const tables = readings.map(tableIn);
  const table = tables.find((each) => typeof each !== "string");
  if (table) return table;
  const [reason = "it needs a column of instance types and a column of prices"] = tables
    .filter((each) => typeof each === "string")
    .sort((a, b) => Number(a.startsWith("it has no")) - Number(b.startsWith("it has no")));
  throw new Error(reason);
}

function amountOf(cell: string | number, mark: Mark | undefined, { isMonthly }: Table): number {
  const text = String(cell).trim();
  if (OTHER_MONEY.test(text)) throw new Error(`${text} is not in US dollars`);
  const readings = (typeof cell === "number" ? (["."] as const) : ([".", ","] as const)).flatMap(
    (each) => amountWith(each, bareAmount(text)) ?? [],
  );
  const [least, most] = [Math.min(...readings), Math.max(...readings)];
  if (readings.length === 0) throw new Error(`${JSON.stringify(text)} is not a price`);
  if (least === most || !isMonthly) return least;
  const amount = mark && amountWith(mark, bareAmount(text));
  if (amount === undefined) throw new Error(`${text} may be ${least} or ${most}. Write it with two decimals`);
  return amount;
}

/** A column of currencies or units would change what a price means, as would a price that a comma has cut in two. */
function checkBeside({ cells }: Row, { heading, item, price, isMonthly }: Table): void {
  const extra = cells.slice(heading?.length ?? Math.max(item, price) + 1).some((cell) => wordsOf(cell) !== "");
  if (extra) throw new Error("it has more cells than the table has columns. Put a price that has a comma in quotes");
  for (const [column, name] of heading?.entries() ?? []) {
    const cell = wordsOf(cells[column]);
    if (column === item || column === price || cell === "") continue;
    if (name === "currency" && !/usd|\$/.test(cell)) throw new Error(`${cell} is not US dollars`);
    const isOtherPeriod = OTHER_PERIOD.test(cell) || (isMonthly ? /^h/ : /^mo/).test(cell);
    if (/^(unit|period|per)$/.test(name) && INSTANCE.test(wordsOf(cells[item])) && isOtherPeriod)
      throw new Error(`its ${name} is ${cell}, and the prices' heading means ${isMonthly ? "a month" : "an hour"}`);
  }
}

function priceIn(row: Row, item: string, mark: Mark | undefined, table: Table): number {
  if (!isItem(item)) {
    const meant = nearest(item, Object.keys(RATES));
    throw new Error(
      `${JSON.stringify(item)} is no instance type or other item${meant ? `. Did you mean ${meant}?` : ""}`,
    );
  }
  checkBeside(row, table);
  const amount = amountOf(row.cells[table.price] ?? "", mark, table);
  if (table.isMonthly && item.endsWith("-hour")) throw new Error(`${item} is for an hour, in a column of months`);
  if (table.isMonthly) return INSTANCE.test(item) ? amount / HOURS_A_MONTH : amount;
  const listed = (LIST_PRICES.instance(item) ?? Number.POSITIVE_INFINITY) / HOURS_A_MONTH;
  if (amount >= Math.min(BEYOND_AN_HOUR, listed * BEYOND_LIST))
    throw new Error(`${amount} is too much for an hour. For months, head the column monthly`);
  return amount;
}

function itemsIn(table: Table, skip: (item: string) => void): Map<string, number> {
  const texts = table.rows.flatMap(({ cells }) => cells[table.price] ?? []).filter((cell) => typeof cell === "string");
  const mark = markOf(texts.map(bareAmount));
  const items = new Map<string, { price: number; place: string }>();
  for (const row of table.rows) {
    const item = wordsOf(row.cells[table.item]);
    const isBlank = NO_PRICE.test(wordsOf(row.cells[table.price]));
    if (isBlank && isItem(item)) skip(item);
    // Empty rows, notes, comments and totals.
    if (isBlank || row.cells.some((cell) => /^(grand |sub-?)?total\b/.test(wordsOf(cell))) || item.startsWith("#"))
      continue;
    try {
      const price = priceIn(row, item, mark, table);
      const earlier = items.get(item);
      if (earlier && earlier.price !== price) throw new Error(`${item} has another price at ${earlier.place}`);
      items.set(item, { price, place: row.place });
    } catch (error) {
      throw new Error(`${row.place}: ${(error as Error).message}`);
    }
  }
  if (items.size === 0) throw new Error("it has no prices");
  return new Map([...items].map(([item, { price }]) => [item, price]));
}

/** A misspelt type leaves the built-in price in force. It is no error, since the type may be newer than the catalogue. */
function unknownTypes(items: readonly string[]): string[] {
  const catalogued = new Set(allInstanceTypes().map(({ name }) => name));
  const isKnown = (type: string) => catalogued.has(type) || LIST_PRICES.instance(type) !== undefined;
  return items.filter((item) => INSTANCE.test(item) && !isKnown(item.replace(/^.*:/, "")));
}

const firstOf = ([first, ...rest]: readonly string[]) => (rest.length > 0 ? `${first} and ${rest.length} more` : first);

export function readPrices(file: string, io: Pick<Io, "err">): OwnPrices {
  const bytes = readInput(file);
  const skipped: string[] = [];
  try {
    if (bytes.length > LONGEST) throw new Error("it is larger than 10 MB");
    const text = decode(bytes);
    if (text.startsWith("PK\u0003") || text.includes("\0")) throw new Error("it is not text. Save the sheet as CSV");
    const items = itemsIn(tableOf(text), (item) => skipped.push(item));
    const unknown = unknownTypes([...items.keys()]);
    const warn = (what: string) => io.err.write(`warning: ${printable(file)} ${what}\n`);
    if (skipped.length > 0) warn(`has no price for ${firstOf(skipped)}, so any built-in one is used`);
    if (unknown.length > 0) warn(`names ${firstOf(unknown)}, which Keelson does not know. Check the spelling`);
    return { file, items };
  } catch (error) {
    throw new CommandError(`cannot read the prices in ${file}: ${(error as Error).message.replace(/\s+/g, " ")}`);
  }
}
