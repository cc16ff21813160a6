import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { runCli } from "../../packages/cli/src/testing/run-cli.ts";

const root = fileURLToPath(new URL("../../", import.meta.url));
const read = (path) => readFileSync(join(root, path), "utf8");
const readme = read("README.md");
const pages = readdirSync(join(root, "docs")).map((name) => `docs/${name}`);

const firstScreen = readme.slice(0, readme.indexOf("\n## "));

test("the README's first screen is at most 30 lines", () => {
  expect(firstScreen.split("\n").length).toBeLessThanOrEqual(30);
});

test("it shows part of the example's own spec, and lines of its real plan", async () => {
  const [, spec] = /^```yaml\n([^`]+)```/m.exec(firstScreen);
  expect(read("examples/change/keelson.yaml")).toContain(spec);
  const [, args, shown] = /^\$ keelson (plan .*)\n([^`]+)\n```/m.exec(firstScreen);
  const { stdout } = await runCli(args.split(" "), { cwd: join(root, "examples/change") });
  for (const line of shown.split("\n")) expect(stdout).toContain(`\n${line}`);
});

test("the README links to every page", () => {
  expect(pages.filter((page) => !readme.includes(`](${page})`))).toEqual([]);
});

test.each(["README.md", ...pages])("every link in %s leads to a file and a heading", (page) => {
  const anchors = (path) =>
    [...read(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].filter(([, file, anchor]) => {
    const path = file ? join(dirname(page), file) : page;
    return !existsSync(join(root, path)) || (anchor !== undefined && !anchors(path).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
