import { expect, test } from "vitest";
import { folderWith } from "../../packages/cli/src/testing/run-cli.ts";
import { LIMITS } from "../../packages/core/src/spec/limits.ts";
import { MARKS } from "../../packages/core/src/spec/yaml/marks.ts";
import { SPEC } from "../../packages/core/src/testing/spec-text.ts";
import { offlineEnv, programs } from "../lab/programs.ts";
import { attempt } from "./run.ts";

// The built command, on the costliest inputs that are known inside each limit.

const MIB = 2 ** 20;
const TEAM = "apiVersion: keelson.dev/v1alpha1\nkind: TenantPools\n";
const REPORT_PEAK =
  "data:text/javascript,process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS))";

const lines = (count, line) => Array.from({ length: count }, (_, index) => `${line(index)}\n`).join("");
const keys = (count) => `${SPEC}x-a:\n${lines(count, (index) => ` k${index}: 1.50`)}bogus: 1\n`;

/** Each tenant has all that makes an object, and a pool. */
function tenants(count, cpu = 1, fieldsOf = () => "") {
  const tenant = (index) =>
    `  t${index}: { admins: role/t${index}, networkIsolation: true, quota: { requests.cpu: ${cpu} } }`;
  const pool = (index) => `  p${index}: { tenant: t${index}, labels: { team: t${index} }, ${fieldsOf(index)} }`;
  return `${SPEC}tenants:\n${lines(count, tenant)}nodePools:\n${lines(count, pool)}`;
}

function teams(count, text) {
  const tenant = (index) => `  t${index}: { isolation: shared, selfService: { file: t${index}.yaml } }`;
  const files = Array.from({ length: count }, (_, index) => [`t${index}.yaml`, TEAM + text]);
  return { "keelson.yaml": `${SPEC}tenants:\n${lines(count, tenant)}`, ...Object.fromEntries(files) };
}

const POD = "{ metadata: { labels: { a: b } }, spec: { containers: [{ name: a, image: a }] } }";
const deployment = (metadata) =>
  `--- { apiVersion: apps/v1, kind: Deployment, metadata: { ${metadata} }, spec: { selector: { matchLabels: { a: b } }, template: ${POD} } }`;

/** Every tenant and every pool changes. No two pools are alike, and each has a workload. */
function changedPools(count) {
  const spec = (step) =>
    tenants(
      count,
      step,
      (index) => `disk: { size: ${50 + index + step}Gi }, kubelet: { kubeReserved: { memory: ${300 + index}Mi } }`,
    );
  const workloads = lines(count, (index) => deployment(`name: a, namespace: t${index}`));
  return { "before.yaml": spec(1), "keelson.yaml": spec(2), "apps.yaml": workloads };
}

/** As many Deployments as the limit on all files has room for. */
function workloadFiles(count) {
  const each = Math.floor(LIMITS.workloadMarks / count / [...deployment("name: a").matchAll(MARKS)].length);
  const file = (index) => [`apps/${index}.yaml`, lines(each, (line) => deployment(`name: a${index}-${line}`))];
  return { "keelson.yaml": SPEC, ...Object.fromEntries(Array.from({ length: count }, (_, index) => file(index))) };
}

const PLAN = ["plan", "--from", "before.yaml", "--output", "json"];
const bothSides = (files) => ({ ...files, "before.yaml": files["keelson.yaml"] });

async function expectAnswered(args, expected, files, nodeFlags = []) {
  const command = [...nodeFlags, "--import", REPORT_PEAK, programs.keelson, ...args];
  const { status, stderr } = await attempt(folderWith(files), process.execPath, command, offlineEnv);
  const kibibytes = Number(/^peak (\d+)$/m.exec(stderr)?.[1]);
  expect(status, stderr.slice(-1000)).toBe(expected);
  expect(kibibytes / 1024).toBeLessThan(512);
}

test.each([
  ["the most marks", ["validate"], 1, () => ({ "keelson.yaml": keys(LIMITS.ampleMarks - 100) })],
  [
    "the most values, on both sides of a plan",
    PLAN,
    1,
    () => bothSides({ "keelson.yaml": keys(LIMITS.ampleValues - 100) }),
  ],
  ["the most bytes, on both sides of a plan", PLAN, 0, () => bothSides(teams(4, `# →${"x".repeat(15.9 * MIB)}\n`))],
  ["teams' files that are all faults", ["validate"], 1, () => teams(1500, "a: 1\n".repeat(200))],
  [
    "the most pools, with their tenants, as JSON",
    ["render", "--output", "json"],
    0,
    () => ({ "keelson.yaml": tenants(LIMITS.nodePools) }),
  ],
  ["the most workloads", ["explain", "--workloads", "apps"], 0, () => workloadFiles(3)],
])("%s: answered in 512 MB", (_, args, expected, files) => expectAnswered(args, expected, files()));

// The costliest known input takes minutes at its full size, and its memory is linear in the pools. So a sixth of it must
// fit a heap with which the whole would still be inside 512 MB. It holds about 59 MB, of which 24 do not grow.
// KEELSON_FULL_SIZE=1 measures the whole.
const SMALL_HEAP = ["--max-old-space-size=70", "--max-semi-space-size=4"];
const [POOLS, HEAP] = process.env.KEELSON_FULL_SIZE ? [LIMITS.nodePools, []] : [1000, SMALL_HEAP];

test("a plan with workloads that changes every pool and tenant keeps to its share of 512 MB", async () => {
  await expectAnswered([...PLAN, "--workloads", "apps.yaml"], 0, changedPools(POOLS), HEAP);
}, 1_800_000);
