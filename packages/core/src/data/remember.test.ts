import { expect, it } from "vitest";
import { rememberLast } from "./remember.ts";

it("keeps the answer for the last object alone", () => {
  const asked = [];
  const nameOf = rememberLast(({ name }) => asked.push(name) && name);
  const [a, b] = [{ name: "a" }, { name: "b" }];
  expect([a, a, b, a].map((each) => nameOf(each))).toEqual(["a", "a", "b", "a"]);
  expect(asked).toEqual(["a", "b", "a"]);
});
