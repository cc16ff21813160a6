import fc from "fast-check";
import { parseEvents } from "js-yaml";
import { expect, test } from "vitest";
import { parseCluster } from "../parse.ts";
import { SPEC } from "../testing/spec-text.ts";
import { LIMITS } from "./limits.ts";
import { readSpec } from "./read-spec.ts";
import { MARKS } from "./yaml/marks.ts";

const TEAM = "apiVersion: keelson.dev/v1alpha1\nkind: TenantPools\n";
const listOf = (count, item = "1") => `[${Array(count).fill(item)}]`;
const errorsOf = (text, files = {}) =>
  parseCluster(text, { readFile: (path) => files[path] })
    .findings.filter(({ severity }) => severity === "error")
    .map(({ file, message }) => `${file}: ${message}`);

test("however its tokens repeat, a file gives the parser at most four events for each mark", () => {
  const tokens = [
    "[",
    "]",
    "{",
    "}",
    ",",
    "-",
    "?",
    ":",
    " ",
    " ",
    "\n",
    "\n",
    "\t",
    "a",
    '"a"',
    "&a",
    "*a",
    "!",
    "---",
    "...",
  ];
  const unit = fc.array(fc.constantFrom(...tokens), { minLength: 1, maxLength: 6 }).map((parts) => parts.join(""));
  let parsed = 0;
  for (const repeated of fc.sample(unit, { seed: 8, numRuns: 1500 })) {
    for (const text of [repeated.repeat(12), `[${repeated.repeat(12)}]`, `{${repeated.repeat(12)}}`]) {
      let events = 0;
      try {
        events = parseEvents(text, {}).length;
      } catch {
        continue;
      }
      parsed++;
      expect(events, JSON.stringify(text)).toBeLessThanOrEqual(4 * [...text.matchAll(MARKS)].length + 6);
    }
  }
  expect(parsed).toBeGreaterThan(400);
});

test.each([
  [120_000, "more than 2000000 of the marks"],
  [32_000, "more than 1000000 of the marks"],
])("%i lists, each nested within the limit, are refused before they are parsed", (count, words) => {
  const nested = `- ${"[".repeat(60)}${"]".repeat(60)}\n`;
  // The fault at the end would be reported by a parser that got so far.
  expect(errorsOf(`${SPEC}x-a:\n${nested.repeat(count)}}`)).toEqual([expect.stringContaining(words)]);
});

test("a spec's values are counted across its files, and an alias as all that it stands for", () => {
  const holding = (count) => `x-a: &a ${listOf(999)}\nx-b: ${listOf(count / 1000, "*a")}\n`;
  const base = SPEC + holding(LIMITS.values / 2);
  expect(errorsOf(`extends: base.yaml\n${holding(LIMITS.values / 2 - 5000)}`, { "base.yaml": base })).toEqual([]);
  expect(errorsOf(`extends: base.yaml\n${holding(LIMITS.values / 2)}`, { "base.yaml": base })).toEqual([
    "base.yaml: the spec's files hold more than 1000000 values",
  ]);
});

test("more values than 512 MB is promised for give a warning, which can be silenced", () => {
  const text = `${SPEC}x-a: &a ${listOf(999)}\nx-b: ${listOf(LIMITS.ampleValues / 1000, "*a")}\n`;
  const { cluster, findings } = parseCluster(text);
  expect(cluster).toBeDefined();
  const warning = { code: "many-entries", message: expect.stringContaining("more than 300000 values") };
  expect(findings).toContainEqual(expect.objectContaining(warning));
  expect(parseCluster(`${text}silence: [many-entries]\n`).findings).not.toContainEqual(
    expect.objectContaining(warning),
  );
});

test.each([
  ["marks", `x-a: ${listOf(LIMITS.teamMarks + 1)}`, "more than 100000 of the marks"],
  ["values", `x-a: ${listOf(LIMITS.teamValues)}`, "at most 50000 values"],
  ["aliases", `x-a: &a ${"x".repeat(2 ** 20)}\nx-b: ${listOf(17, "*a")}`, "aliases expand"],
])("a team's file with too many %s fails no other team's", (_, text, words) => {
  const tenants = ["a", "b"].map((name) => `${name}: { isolation: shared, selfService: { file: ${name}.yaml } }`);
  const files = { "a.yaml": TEAM + text, "b.yaml": `${TEAM}x-a: &a [1]\nx-b: *a\n` };
  expect(errorsOf(`${SPEC}tenants: { ${tenants} }\n`, files)).toEqual([expect.stringMatching(`^a.yaml: .*${words}`)]);
});

test.each([45_000, 140_000])(
  "%i values that are each wrong give the first thousand findings, with their places",
  (count) => {
    const pools = Array.from({ length: count / 1000 }, (_, index) => `p${index}: { taints: ${listOf(1000, "{}")} }`);
    const { findings } = parseCluster(`${SPEC}nodePools: { ${pools} }\n`);
    expect(findings).toHaveLength(LIMITS.schemaFindings + 1);
    expect(findings[1]).toMatchObject({ code: "missing-field", path: "nodePools.p0.taints[0].key" });
  },
);

test("very many warnings are cut short, and hide no error", () => {
  const removals = Array.from({ length: 3000 }, (_, index) => `  t${index}: null\n`).join("");
  const { findings } = parseCluster(`${SPEC}tenants:\n${removals}tags: { a: “b” }\n`);
  expect(findings.filter(({ code }) => code === "nothing-to-remove")).toHaveLength(LIMITS.schemaFindings);
  expect(findings.map(({ code }) => code)).toContain("lookalike-character");
});

test("more entries than are promised to be quick give a warning, and the rules still run", () => {
  const entries = Array.from({ length: 2500 }, (_, index) => `u${index}: { principal: role/u${index}, groups: [a] }`);
  const text = SPEC.replace("access:\n", `access:\n  ${entries.join("\n  ")}\n`);
  const { cluster, findings } = parseCluster(text);
  expect(cluster.access).toHaveLength(2501);
  expect(findings).toContainEqual(expect.objectContaining({ severity: "warning", code: "many-entries" }));
  expect(errorsOf(`${text}    labels: { keelson.dev/a: b }\n`)).toEqual([expect.stringContaining("belong to Keelson")]);
});

const entriesOf = (count, fields = "{}") =>
  Array.from({ length: count }, (_, index) => `  n${index}: ${fields}\n`).join("");

test.each([
  ["11001 namespaces", `tenants:\n${entriesOf(11_001)}`],
  ["11002 namespaces", `tenants:\n${entriesOf(5501, "{ namespaces: [a, b] }")}`],
  ["2001 entries in fargateProfiles", `fargateProfiles:\n${entriesOf(2001)}`],
  ["6001 Karpenter pools", `nodePools:\n${entriesOf(6001)}`],
])("%s are refused before the schema is checked, unless the spec accepts the cost", (words, section) => {
  const text = `${SPEC}${section}bogus: 1\n`;
  expect(parseCluster(text).findings).toMatchObject([
    { code: "limit-exceeded", message: expect.stringContaining(words) },
  ]);
  const { findings } = readSpec(`${text}silence: [many-entries]\n`, "keelson.yaml", undefined);
  expect(findings.filter(({ severity }) => severity === "error")).toMatchObject([{ code: "unknown-field" }]);
});

test("a team's file holds 2,000 ordinary pools", () => {
  const fields = [
    "instanceTypes: [m7i.large, m7a.large, m6i.large]",
    "capacity: [spot, on-demand]",
    "image: { version: v20260714 }",
    "labels: { work: batch, unit: a }",
    "taints: [batch:NoSchedule]",
    "limits: { cpu: 64 }",
  ];
  const pools = Array.from({ length: 2000 }, (_, index) => `  a-${index}: { ${fields.join(", ")} }\n`);
  const files = { "a.yaml": `${TEAM}nodePools:\n${pools.join("")}` };
  expect(errorsOf(`${SPEC}tenants: { a: { selfService: { file: a.yaml } } }\n`, files)).toEqual([]);
});

test("tags, or a pool's list, that AWS would never take are refused before the rules see them, with a base's entries too", () => {
  const tags = (prefix) => `tags: { ${Array.from({ length: 60 }, (_, index) => `${prefix}${index}: a`)} }\n`;
  expect(errorsOf(`extends: base.yaml\n${tags("a")}`, { "base.yaml": SPEC + tags("b") })).toEqual([
    "keelson.yaml: tags has 120 entries, and Keelson takes at most 100",
  ]);
  expect(errorsOf(`${SPEC}    taints: ${listOf(2001, "a:NoSchedule")}\n`)).toEqual([
    "keelson.yaml: taints has 2001 entries, and Keelson takes at most 2000",
  ]);
});

test("a key that the API server would not read is refused, also in values that are passed on", () => {
  const withKey = (length) => `${SPEC}controllers: { karpenter: { values: { ? ${"k".repeat(length)} : 1 } } }\n`;
  const isRefused = (length) => errorsOf(withKey(length)).some((error) => error.includes("this key has"));
  expect([1022, 1023].map(isRefused)).toEqual([false, true]);
});
