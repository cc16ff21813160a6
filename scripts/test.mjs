// `npm test` installs, builds, lints, type-checks and runs the tests that need only Node.
// `npm run test:lab` installs the lab and runs the rest.
// Either takes packages or paths, as in `npm test -- core`, and then runs only their tests, on what is already built.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { loopbackAlone, serveNpmInstall } from "../e2e/lab/loopback.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const env = { ...process.env, PATH: join(root, "node_modules", ".bin") + delimiter + process.env.PATH };
const scratch = mkdtempSync(join(tmpdir(), "keelson-test-"));
const outcome = { passed: 0, failed: [] };

async function succeeds(command, ...args) {
  const shell = process.platform === "win32";
  const [status] = await once(spawn(command, args, { cwd: root, env, stdio: ["ignore", 1, 2], shell }), "exit");
  return status === 0;
}

/** A step is not a test, so it adds to the count only when it fails. */
async function step(name, ...command) {
  console.log(`\n== ${name}`);
  const fine = await succeeds(...command);
  if (!fine) outcome.failed.push(name);
  return fine;
}

/** A skipped test counts as failed. */
function count(file) {
  const path = relative(root, file.name);
  for (const { status, fullName } of file.assertionResults) {
    if (status === "passed") outcome.passed++;
    else outcome.failed.push(`${path}: ${fullName} (${status})`);
  }
  const blamed = file.assertionResults.some(({ status }) => status === "failed");
  if (file.status === "failed" && !blamed) outcome.failed.push(`${path}: outside any test`);
}

async function runVitest(name, config, files, wrapper) {
  if (files.length === 0) return;
  console.log(`\n== ${name}`);
  const report = join(mkdtempSync(join(scratch, "report-")), "report.json");
  const before = outcome.failed.length;
  const reporters = ["--reporter=default", "--reporter=json", `--outputFile.json=${report}`];
  const fine = await succeeds(...wrapper, "vitest", "run", "--config", config, ...reporters, ...files);
  const results = existsSync(report) ? JSON.parse(readFileSync(report, "utf8")).testResults : [];
  results.forEach(count);
  // Vitest passes over a file that its configuration does not include.
  const ran = new Set(results.map(({ name }) => relative(root, name)));
  const missed = files.map((file) => relative(root, file)).filter((path) => !ran.has(path));
  if (fine) outcome.failed.push(...missed.map((path) => `${path}: not run`));
  if (!fine && outcome.failed.length === before) outcome.failed.push(`${name}: vitest failed outside any test`);
}

async function runTests(files, wrapper = []) {
  const endToEnd = files.filter((file) => file.startsWith(join(root, "e2e")));
  const others = files.filter((file) => !endToEnd.includes(file));
  await runVitest("Packages' and scripts' tests", "vitest.config.ts", others, wrapper);
  await runVitest("End-to-end tests", "e2e/vitest.config.ts", endToEnd, wrapper);
}

function testFilesIn(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return /^(\.|node_modules$|dist$)/.test(entry.name) ? [] : testFilesIn(path);
    return entry.name.endsWith(".test.ts") ? [path] : [];
  });
}

/** The test files of those packages or paths, or all of them. */
function chooseFiles(names) {
  const all = testFilesIn(root);
  const paths = names.map((name) => join(root, existsSync(join(root, "packages", name)) ? "packages" : "", name));
  return names.length === 0 ? all : all.filter((file) => paths.some((path) => file.startsWith(path)));
}

const needsLab = (file) => file.endsWith(".lab.test.ts");
const needsPublicData = (file) => file.endsWith(".extra.test.ts");

async function withNodeAlone(files, everything) {
  if (everything) {
    await step("Lint", "npm", "run", "--silent", "lint");
    await step("Type-check", "npm", "run", "--silent", "typecheck");
  }
  await runTests(files.filter((file) => !needsLab(file) && !needsPublicData(file)));
}

async function inLab(files) {
  if (!(await step("Install the lab", "node", "e2e/lab/install.mjs"))) return;
  const wrapper = loopbackAlone();
  console.log(wrapper.length > 0 ? "It runs with loopback alone." : "This system allows no network namespace.");
  env.KEELSON_NPM_SOCKET = join(scratch, "npm.sock");
  const server = await serveNpmInstall(env.KEELSON_NPM_SOCKET);
  const hasPublicData = existsSync(join(root, "..", "shared", "data"));
  const chosen = files.filter((file) => needsLab(file) || (hasPublicData && needsPublicData(file)));
  await runTests(chosen, wrapper);
  server.close();
}

const args = process.argv.slice(2);
const names = args.filter((arg) => arg !== "--lab");
const everything = names.length === 0;
const canSkipBuild = !everything && existsSync(join(root, "e2e", "node_modules"));
if (canSkipBuild || (await step("Install and build", "node", "scripts/build.mjs"))) {
  await (args.includes("--lab") ? inLab : withNodeAlone)(chooseFiles(names), everything);
}
rmSync(scratch, { recursive: true });

if (outcome.passed + outcome.failed.length === 0) {
  outcome.failed.push("No test matched. `npm run test:lab` runs the *.lab.test.ts, and `npm test` the others.");
}
if (outcome.failed.length > 0) console.log(["\nFailed:", ...outcome.failed].join("\n  "));
console.log(`\n${outcome.passed} passed, ${outcome.failed.length} failed`);
process.exitCode = outcome.failed.length > 0 ? 1 : 0;
