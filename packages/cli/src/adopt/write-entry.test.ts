import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadMerged } from "@keelson/core/node";
import { dump, load } from "js-yaml";
import { describe, expect, it } from "vitest";
import { ADOPTED } from "../../../core/src/testing/adopted.ts";
import { specWith } from "../../../core/src/testing/cluster.ts";
import { writeSpec } from "../import/write-spec.ts";
import { folderWith } from "../testing/run-cli.ts";
import { placeOfEntry, withEntry } from "./write-entry.ts";

const SPEC = specWith(ADOPTED);
const { adopted, ...REST } = SPEC;
const ENTRY = { ...adopted.nodeGroups.batch, refreshes: 1, template: { id: "lt-0000000b", version: "1" } };
const PLAIN = `${writeSpec(SPEC, "Mine.")}# The end.\n`;

function edited(files) {
  const cwd = folderWith(files);
  const { cluster, merged } = loadMerged(cwd);
  const { file, line } = placeOfEntry(cluster, "batch");
  const text = readFileSync(file, "utf8");
  return { cwd, file, text: withEntry(text, line, "batch", merged.adopted.nodeGroups.batch, ENTRY) };
}

describe("writing an entry into a spec", () => {
  it.each([
    ["as adopt writes it", PLAIN],
    ["with Windows's line ends", PLAIN.replaceAll("\n", "\r\n")],
    ["with both kinds of line end", PLAIN.replace("\n", "\r\n")],
    ["with a byte order mark", `\ufeff${PLAIN}`],
    ["indented by four", dump(SPEC, { indent: 4, noRefs: true })],
    ["with a quoted name", PLAIN.replaceAll("batch:", '"batch":')],
    [
      "that ends with the entry",
      dump({ ...REST, adopted: { ...adopted, nodeGroups: undefined } }, { skipInvalid: true, noRefs: true }) +
        dump({ adopted: { nodeGroups: adopted.nodeGroups } }, { noRefs: true })
          .slice(9)
          .trimEnd(),
    ],
  ])("changes that entry alone in a file %s", (_, before) => {
    const { text } = edited({ "keelson.yaml": before });
    expect(load(text)).toEqual({
      ...SPEC,
      adopted: { ...adopted, nodeGroups: { ...adopted.nodeGroups, batch: ENTRY } },
    });
    const outside = (each) =>
      each
        .slice(0, each.lastIndexOf("batch-1"))
        .split(/"?batch"?:/)
        .slice(0, 2);
    expect(outside(text)).toEqual(outside(before));
    expect(text.includes("# The end.")).toBe(before.includes("# The end."));
    expect(/[^\r]\n/.test(text)).toBe(/[^\r]\n/.test(before));
  });

  it("finds the entry in a file that the spec extends", () => {
    const own = writeSpec({ extends: ["adopted.yaml"], ...REST }, "");
    const { cwd, file, text } = edited({ "keelson.yaml": own, "adopted.yaml": writeSpec({ adopted }, "") });
    expect(file).toBe(join(cwd, "adopted.yaml"));
    expect(load(text).adopted.nodeGroups.batch).toEqual(ENTRY);
  });

  it.each([
    ["has a comment", { "keelson.yaml": PLAIN.replace("name: batch-1", "name: batch-1 # the old one") }],
    ["is JSON", { "keelson.yaml": JSON.stringify(SPEC, null, 2) }],
    [
      "has an anchor that the rest uses",
      {
        "keelson.yaml": `${PLAIN.replace("name: batch-1", "name: &old batch-1")}tags:\n  was: *old\n`,
      },
    ],
    [
      "is spread over two files",
      {
        "keelson.yaml": writeSpec({ extends: ["base.yaml"], adopted: { nodeGroups: { batch: { refreshes: 3 } } } }, ""),
        "base.yaml": PLAIN,
      },
    ],
  ])("leaves an entry that %s", (_, files) => {
    expect(edited(files).text).toBeUndefined();
  });
});
