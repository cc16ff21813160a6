import { join } from "node:path";
import { expect, it } from "vitest";
import { folderWith } from "../testing/run-cli.ts";
import { readPrices } from "./read-prices.ts";

function read(content) {
  const warnings = [];
  const file = join(folderWith({ prices: content }), "prices");
  const { items } = readPrices(file, { err: { write: (text) => warnings.push(text) } });
  return { items: Object.fromEntries([...items].map(([item, price]) => [item, +price.toFixed(6)])), warnings };
}

const PRICES = { "m7i.large": 0.11, "p5.48xlarge": 61.5 };

it.each([
  ["plain CSV", "item,price\nm7i.large,0.11\np5.48xlarge,61.5\n"],
  ["no heading", "m7i.large,0.11\r\np5.48xlarge,61.5"],
  ["semicolons and decimal commas", "\uFEFFsep=;\nType;Price per hour\nm7i.large;0,11\np5.48xlarge;61,500\n;\n"],
  ["UTF-16 with tabs", Buffer.from("\uFEFFType\tUSD\r\nm7i.large\t0.11\r\np5.48xlarge\t61.5\r\n", "utf16le")],
  [
    "a title, a margin and a total",
    ",Our prices,\n,,\n,Type,Cost\n,M7i.Large ,$0.11\n,p5.48xlarge,6.15E+01\n,Total,61.61\n",
  ],
  ["more columns", 'Rate,vCPUs,Instance,Pricing model\n0.11,2,m7i.large,"list, 2026"\n61.5,192,p5.48xlarge,list'],
  ["months", 'type,Monthly cost\nm7i.large,80.30\np5.48xlarge,"$44,895"'],
  ["months with spaces", "type;USD/month\nm7i.large;80,30 $\np5.48xlarge;44\u00a0895,00 $"],
  ["a row of units", "type,Monthly\n,USD\nm7i.large,80.3\np5.48xlarge,44895"],
  ["a JSON map", JSON.stringify(PRICES)],
  ["JSON records", '{"Sheet1":[{"Type":"m7i.large","Price":"$0.11"},{"Price":61.5,"Type":"p5.48xlarge"}]}'],
  ["JSON rows", '[["type","price"],["m7i.large",0.11],["p5.48xlarge",61.5]]'],
  ["a JSON map of records", '{"m7i.large":{"hourly":0.11,"cpu":2},"p5.48xlarge":{"hourly":61.5}}'],
])("reads %s", (_, content) => {
  expect(read(content)).toEqual({ items: PRICES, warnings: [] });
});

it("reads other items in their own units, and warns of a price that is blank", () => {
  const { items, warnings } = read("item,price\ngp3-gb-month,0.09\nwindows:m7i.large,0.2\nm7g.large,\nm6g.large,#N/A");
  expect(items).toEqual({ "gp3-gb-month": 0.09, "windows:m7i.large": 0.2 });
  expect(warnings).toEqual([expect.stringContaining("no price for m7g.large and 1 more")]);
});

it("warns of an instance type that may be misspelt, and keeps its price", () => {
  const { items, warnings } = read("item,price\nm7i.larg,0.1\nwindows:g99.xlarge,2\nauto-mode:m7i.large,0.01");
  expect(items).toEqual({ "m7i.larg": 0.1, "windows:g99.xlarge": 2, "auto-mode:m7i.large": 0.01 });
  expect(warnings).toEqual([expect.stringContaining("names m7i.larg and 1 more, which Keelson does not know")]);
});

it.each([
  ["type,price\nm7i.large,€0.11", "line 2: €0.11 is not in US dollars"],
  ["type,price (EUR)\nm7i.large,0.11", "not US dollars"],
  ["type,price,currency\nm7i.large,0.11,EUR", "line 2: eur is not US dollars"],
  ["type,price,unit\nm7i.large,80,month", "its unit is month"],
  ["type,price per year\nm7i.large,900", "for an hour or a month"],
  ["type,price\nm7i.large,-1", '"-1" is not a price'],
  ["type,price\nm7i.large,0,11", "line 2: it has more cells"],
  ["type,price\np5.48xlarge,44895", "too much for an hour"],
  ["type,price\nm7i.large,73.58", "too much for an hour"],
  ["type;monthly\ng6.4xlarge;1.234", "may be 1.234 or 1234"],
  ["type,monthly\nnat-gateway-hour,32", "in a column of months"],
  ["type,on demand,spot price\nm7i.large,0.1,0.04", "may be the price"],
  ["type,price\nm7i.large,0.1\nm7i.large,0.2", "line 3: m7i.large has another price at line 2"],
  ["type,price\nnat-gateway-hours,0.1\nm7i.large,0.2", "Did you mean nat-gateway-hour?"],
  ["type,cpus,memory\nm7i.large,2,8", "no column is headed price"],
  ['{"m7i.large": true}', 'key "m7i.large": "true" is not a price'],
  ['{"m7i.large": 0.1', "cannot read the prices in"],
  ["PK\u0003\u0004", "Save the sheet as CSV"],
  ["", "it needs a column of instance types"],
])("refuses %j", (content, message) => {
  expect(() => read(content)).toThrow(message);
});
