import { expect, test } from "vitest";
import { lowerQuantile, quantile, weightedQuantiles } from "../../src/numerics/quantiles";

test("a quantile lies between its neighbours in rank, and the lower one is a value", () => {
  const [sorted, shares] = [
    [1, 2, 4, 8],
    [0, 0.25, 0.5, 0.75, 1],
  ];
  expect(shares.map((p) => quantile(sorted, p))).toEqual([1, 1.75, 3, 5, 8]);
  expect(shares.map((p) => lowerQuantile(sorted, p))).toEqual([1, 1, 2, 4, 8]);
});

test("a value of weight 3 counts as three, and one of weight 0 as none", () => {
  // As for 1, 5, 5, 5.
  expect(weightedQuantiles([5, 9, 1], [3, 0, 1], [0.25, 0.5, 1])).toEqual([1, 5, 5]);
});
