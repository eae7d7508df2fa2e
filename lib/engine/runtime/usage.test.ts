import { expect, test } from "vitest";
import { addUsage, usageOf } from "./usage";

const counted = {
  inputTokens: { total: 1_000_000, cacheRead: 600_000, cacheWrite: 300_000 },
  outputTokens: { total: 100_000 },
};

test("each kind of token has its price, and a cache price defaults to the input's", () => {
  expect(usageOf(counted, { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 }).cost).toBeCloseTo(
    0.3 + 0.18 + 1.125 + 1.5,
  );
  expect(usageOf(counted, { input: 3, output: 15 }).cost).toBeCloseTo(4.5);
});

test("a run with an unpriced call has no cost, rather than part of one", () => {
  const priced = usageOf(counted, { input: 3, output: 15 });
  expect(addUsage([priced, priced])).toEqual({ input: 2_000_000, cached: 1_200_000, output: 200_000, cost: 9 });
  expect(addUsage([priced, usageOf(counted, null)]).cost).toBeNull();
});
