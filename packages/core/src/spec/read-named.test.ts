import { expect, it } from "vitest";
import { readNamed } from "./read-named.ts";

const read = (text, file = "base.yaml", budget = { bytes: 1000 }) => readNamed(text, file, budget, 1000);

it("parses a file once, and again when its text or its name is another", () => {
  const [first] = read("a: 1").documents;
  expect(read(new TextEncoder().encode("a: 1")).documents[0]).toBe(first);
  expect(read("a: 2").documents[0].value).toEqual({ a: 2 });
  expect(read("a: 1", "other.yaml").documents[0].file).toBe("other.yaml");
});

it("charges a file's aliases each time that it is read", () => {
  const text = `a: &a ${"x".repeat(400)}\nb: *a`;
  const budget = { bytes: 1000 };
  const codes = [1, 2, 3].map(() => read(text, "base.yaml", budget).findings.map(({ code }) => code));
  expect(codes).toEqual([[], [], ["limit-exceeded"]]);
});
