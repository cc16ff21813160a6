import { expect, it } from "vitest";
import { keepWhileSmall } from "./keep-while-small.ts";

it("keeps the answer for a small cluster, and none for a large one", () => {
  const answerFor = keepWhileSmall(() => ({}));
  const [small, large] = [10, 6000].map((length) => ({ pools: Array.from({ length }), tenants: [] }));
  expect(answerFor(small)).toBe(answerFor(small));
  expect(answerFor(large)).not.toBe(answerFor(large));
});
