import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { specWith } from "../../../core/src/testing/cluster.ts";
import { folderWith, runCli } from "../testing/run-cli.ts";

const root = fileURLToPath(new URL("../../../../", import.meta.url));
const spec = (type, more = {}) =>
  JSON.stringify(
    specWith({
      nodePools: { gpu: { instanceTypes: [type], limits: { cpu: "192" }, ...more } },
      silence: ["unpinned-image"],
    }),
  );
const FILES = {
  "keelson.yaml": spec("g6.xlarge"),
  "next.yaml": spec("p5.48xlarge"),
  "open.yaml": spec("g6.xlarge", { limits: {} }),
  "unpriced.yaml": spec("p5e.48xlarge"),
  "open-next.yaml": spec("p5.48xlarge", { limits: {} }),
  "fargate.yaml": JSON.stringify(
    specWith({
      nodeGroups: { system: null, web: { instanceTypes: ["m7i.large"], size: { min: 1, max: 1 } } },
      fargateProfiles: { system: {} },
    }),
  ),
  "broken.yaml": spec("g6.xlarge", { limits: 7 }),
  "prices.csv": "type,monthly\nm7i.large,96\ng6.xlarge,596\np5.48xlarge,39996\n",
};
const keelson = (line, env) => runCli(line.split(" "), { cwd: folderWith(FILES), env });
const json = async (line, env) => JSON.parse((await keelson(`${line} --output json`, env)).stdout);
const span = (min, max = min) => ({ min, max });
const BASIS = /us-east-1's on-demand prices of 20\d\d-\d\d-\d\d.*Left out: traffic/;

describe("keelson cost", () => {
  it("has a total that is its pools and fixed parts, at a user's prices", async () => {
    const cost = await json("cost --prices prices.csv");
    const fixed = cost.fixed.reduce((sum, { monthly }) => sum + monthly.max, 0);
    expect(cost.pools).toMatchObject([
      { name: "gpu", monthly: span(0, 28_800), gpus: span(0, 48) },
      { name: "system", tenant: null, monthly: span(200) },
    ]);
    expect(cost.total).toEqual(span(200 + fixed, 29_000 + fixed));
    expect(cost.basis).toMatchObject({ file: "prices.csv", summary: expect.stringMatching(BASIS) });
  });

  it("shows what is unbounded or unknown as such", async () => {
    expect((await keelson("cost open.yaml")).stdout).toMatch(/^gpu .*\$0 to unbounded/m);
    expect((await keelson("cost unpriced.yaml")).stdout).toMatch(/^gpu .*\$0 to unknown.*no price for p5e/ms);
    expect((await json("cost open.yaml")).total.max).toBeNull();
  });

  it("goes by today's date for extended support", async () => {
    const names = async (day) => (await json("cost", { KEELSON_TODAY: day })).fixed.map(({ name }) => name);
    expect(await names("2027-08-01")).not.toContain("extended support");
    expect(await names("2027-08-02")).toContain("extended support");
  });

  it("refuses a broken spec, a missing file of prices, and a context without --live", async () => {
    expect(await json("cost broken.yaml")).toMatchObject({ total: null, findings: [{ severity: "error" }] });
    expect(await keelson("cost --prices none.csv")).toMatchObject({ status: 2, stdout: "" });
    expect(await keelson("cost --context prod")).toMatchObject({ status: 2, stdout: "" });
  });

  it("prints what the manual shows", async () => {
    const page = readFileSync(`${root}docs/cost.md`, "utf8");
    const shown = [...page.matchAll(/^\$ keelson (.*)\n(?:…\n)?([^`…]+)/gm)];
    expect(shown).toHaveLength(2);
    for (const [, line, text] of shown) expect((await runCli(line.split(" "), { cwd: root })).stdout).toContain(text);
  });
});

describe("a plan's cost", () => {
  const PLAN = "plan next.yaml --from keelson.yaml --prices prices.csv";

  it("is in text and Markdown, with its basis", async () => {
    const text = (await keelson(PLAN)).stdout;
    expect(text).toContain("Cost a month: least unchanged, most +$11,200\n");
    expect(text).toContain(
      "gpu: $0 to $28,800 → $0 to $40,000; nodes 0 to 48 → 0 to 1; CPUs 0 to 192; GPUs 0 to 48 → 0 to 8",
    );
    const markdown = (await keelson(`${PLAN} --output markdown`)).stdout;
    expect(markdown).toContain(
      "| gpu | \\$0 to \\$28,800 → \\$0 to \\$40,000 | 0 to 48 → 0 to 1 | 0 to 192 | 0 to 48 → 0 to 8 |",
    );
    for (const output of [text, markdown]) expect(output).toMatch(BASIS);
  });

  it("is in JSON, from nothing for a new cluster, and absent where a spec has errors", async () => {
    const { cost } = await json(PLAN);
    expect(cost).toMatchObject({ difference: span(0, 11_200), gpus: { from: span(0, 48), to: span(0, 8) } });
    expect(cost.to.max - cost.from.max).toBe(11_200);
    expect((await json("plan")).cost.from).toEqual(span(0));
    expect((await json("plan next.yaml --from broken.yaml")).cost).toBeNull();
  });

  it("fails --max-cost only past the sum, or with no upper figure", async () => {
    const { max } = (await json(PLAN)).cost.to;
    expect(await keelson(`${PLAN} --max-cost ${max}`)).toMatchObject({ status: 0 });
    expect(await keelson(`${PLAN} --max-cost ${max - 0.01}`)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(
        `is exceeded: dev may cost $${max.toLocaleString("en-US", { minimumFractionDigits: 2 })} a month`,
      ),
    });
    expect((await keelson("plan --from keelson.yaml --max-cost 1")).stderr).toMatch(BASIS);
    for (const file of ["open", "unpriced"])
      expect(await keelson(`plan ${file}.yaml --from keelson.yaml --max-cost 1,000,000`)).toMatchObject({
        status: 1,
        stderr: expect.stringContaining("has no upper figure (gpu: "),
      });
  });

  it("leaves a system pool on Fargate out of --max-cost, and says so", async () => {
    const { min } = (await json("cost fargate.yaml")).total;
    expect(await keelson(`plan fargate.yaml --max-cost ${min}`)).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("leaves out what has no upper figure in dev: system"),
    });
    expect(await keelson(`plan fargate.yaml --max-cost ${min - 1}`)).toMatchObject({ status: 1 });
  });

  it("leaves out a pool that --allow-unbounded names, but not once it has a limit", async () => {
    const status = async (file) => (await keelson(`plan ${file} --max-cost 1000 --allow-unbounded gpu`)).status;
    expect([await status("open.yaml"), await status("keelson.yaml")]).toEqual([0, 1]);
  });

  it("shows a node's price where a pool is unbounded before and after", async () => {
    const { stdout } = await keelson("plan open-next.yaml --from open.yaml --prices prices.csv");
    expect(stdout).toContain("least unchanged, most not comparable");
    expect(stdout).toContain("gpu: $0 to unbounded, a node $600 → $40,000");
  });

  it.each(["five", "-1", "1e3", "5.000", "1,5"])("refuses --max-cost %s", async (sum) => {
    expect(await keelson(`plan --max-cost ${sum}`)).toMatchObject({ status: 2, stdout: "" });
  });
});
