import { expect, test } from "vitest";
import { fitLogistic, likelihoodRatioTest } from "../../src";
import { fingerprint } from "../../src/fitting/description";
import { expectClose, total } from "../support/numbers";

// Four sites in two regions: how many of each site's 20 cases are true.
const YES = [4, 8, 11, 17];
const cases = (features) =>
  YES.flatMap((yes, site) =>
    Array.from({ length: 20 }, (_, k) => ({ features: features(site, k), label: k < yes })),
  );
const binomial = (yes, n) => yes * Math.log(yes / n) + (n - yes) * Math.log(1 - yes / n);
const STATISTIC = 2 * (total(YES.map((yes) => binomial(yes, 20))) - binomial(12, 40) - binomial(28, 40));
const byRegion = cases((site) => ({ north: Number(site < 2) }));
const byBoth = cases((site) => ({ north: Number(site < 2), one: site === 1, three: site === 3 }));
const tested = async (a, b, options = {}) =>
  likelihoodRatioTest(await fitLogistic(a), await fitLogistic(b, options));

test.each([
  ["more features", byRegion, byBoth],
  ["finer levels", byRegion, cases((site) => ({ site: `s${site}` }))],
  ["other units", cases((site) => ({ north: 1e9 + 3 * Number(site < 2) })), byBoth],
  ["another order", byRegion, byBoth.toReversed()],
])("a model is nested in one with %s", async (_, smaller, larger) => {
  const { statistic, degreesOfFreedom } = await tested(smaller, larger);
  expectClose([statistic, degreesOfFreedom], [STATISTIC, 2], 1e-6);
});

test.each([
  ["other features", cases((_, k) => ({ a: k % 3 })), 'lacks "a"'],
  ["other values under one name", cases((_, k) => ({ north: k % 3 })), 'lacks "north"'],
  ["one other label", byRegion.with(0, { ...byRegion[0], label: false }), "not of the same data"],
  [
    "its labels on other examples",
    byRegion.map((x, n) => ({ ...x, label: byRegion[79 - n].label })),
    "lacks",
  ],
])("a smaller fit with %s is refused", (_, smaller, message) =>
  expect(tested(smaller, byBoth)).rejects.toThrow(message),
);

test("other weights with the same total, and an unfinished fit, are refused", async () => {
  const weights = byBoth.map((_, n) => (n < 40 ? 0.5 : 1.5));
  await expect(tested(byRegion, byBoth, { weights })).rejects.toThrow("not of the same data");
  await expect(tested(byRegion, byBoth, { maxIterations: 2 })).rejects.toThrow("Raise that");
});

test("any fit's description is held to its form and its data", async () => {
  const [smaller, larger] = [await fitLogistic(byRegion), await fitLogistic(byBoth)];
  const described = (fit, emissions, value) => ({
    ...fit,
    describe: () => ({ form: { emissions }, data: fingerprint([{ value, weight: 1 }]), terms: [] }),
  });
  const against =
    (...rest) =>
    () =>
      likelihoodRatioTest(described(smaller, "gamma", [10, 20]), described(larger, ...rest));
  expectClose(against("gamma", [10, 20])().statistic, STATISTIC, 1e-6);
  expect(against("gaussian", [10, 20])).toThrow("differ in their emissions (gamma, and gaussian)");
  expect(against("gamma", [1, 2])).toThrow("not of the same data");
});

test("beyond 200 features, one that repeats another is still no parameter", async () => {
  const data = Array.from({ length: 440 }, (_, n) => ({
    features: { site: `s${n >> 1}`, region: `r${n >> 6}` },
    label: n % 2 === 0,
  }));
  expect((await fitLogistic(data)).parameterCount).toBe(220);
});
