import fc from "fast-check";
import { expect, test } from "vitest";
import { sharingWith } from "./share.ts";

const { value: data } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(1, "a", null),
    fc.array(tie("value"), { maxLength: 2 }),
    fc.dictionary(fc.constantFrom("0", "a", "constructor"), tie("value"), { noNullPrototype: true }),
  ),
}));

test("the result is written as the value is, and neither argument changes", () => {
  for (const [value, model] of fc.sample(fc.tuple(data, data), { seed: 16, numRuns: 2000 })) {
    const written = JSON.stringify([value, model]);
    expect(JSON.stringify([sharingWith(value, model), model])).toBe(written);
    expect(JSON.stringify([value, model])).toBe(written);
  }
});

test("a part that the model has too is the model's own", () => {
  const model = { name: "a", spec: { zones: ["x", "y"], disk: { size: 1 } } };
  const shared = sharingWith({ name: "b", spec: { zones: ["x", "y"], disk: { size: 2 } } }, model);
  expect(shared.spec.zones).toBe(model.spec.zones);
  expect(sharingWith(structuredClone(model), model)).toBe(model);
});
