import { bignumber, fraction, matrix } from "mathjs";
import { afterEach, expect, test, vi } from "vitest";
import {
  checkAnswer,
  compareHmms,
  explain,
  fitLogistic,
  fitMarkovChain,
  interact,
  likelihoodRatioTest,
  roc,
  show,
} from "../../src";
import { draw } from "../../src/display/draw";
import { HOSTILE, office, uniformChain, weather } from "../support/models";

function printed(action) {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  action();
  return log.mock.calls.flat().join("\n");
}
afterEach(() => vi.restoreAllMocks());

test("outside a notebook, show prints text with no TeX and no wall of digits", () => {
  expect(printed(() => show(weather.stationary()))).toMatch(/sun +cloud +rain\n *0.4483 +0.3103 +0.2414/);
  const text = printed(() => show(explain.paths(weather, { steps: 2, to: "sun" })));
  expect(text).toContain("109/250");
  expect(text).not.toContain("\\");
});

test("models, fits, records and mathjs values draw themselves", async () => {
  expect(draw(office)["text/html"]).toMatch(/Hidden Markov model.*umbrella/s);
  expect(draw(await fitMarkovChain([["a", "b"]], { pseudocount: 1 }))["text/plain"]).toMatch(
    /Warning: No step out of "b"/,
  );
  expect(draw(Array(1000).fill({ a: 1 }))["text/plain"]).toContain("first 30 of 1,000 rows");
  expect(draw(matrix([[fraction(1, 3), 2]]))["text/markdown"]).toContain("\\frac{1}{3} & 2");
});

test("users' names stay text in a table", () => {
  expect(draw(uniformChain(HOSTILE))["text/html"]).not.toMatch(/<img|\$x_1\$/);
});

test("a check gives a hint for a wrong answer or an error, and never throws", () => {
  const check = (answer) =>
    printed(() => checkAnswer({ answer, expected: [0.3], hint: "Add." }))
      .split("\n")
      .at(-1);
  expect(check(() => [0.1 + 0.2])).toBe("✓ Correct.");
  expect(check(() => [NaN])).toBe("✗ Not yet. The check got [NaN]. Hint: Add.");
  expect(check(() => JSON.parse("{"))).toMatch(/threw an error.*Hint: Add/);
});

test.each([
  [0.54, 7 / 13, 1e-3, "Give 4 significant digits"],
  [0.53, 7 / 13, 1e-3, "Give 4 significant digits"],
  [[0.25, -5.4e-9], [1 / 4, -7e-8 / 13], 1e-9, "Don't round"],
  [0.5385, 7 / 13, 1e-3, "✓"],
  [0.55, 7 / 13, 1e-3, "Hint: h"],
  [0.5, 7 / 13, 1e-3, "Hint: h"],
  [5.3, 7 / 13, 1e-3, "Hint: h"],
  [120, 123, 1e-3, "Hint: h"],
])("a check of %o against %o within %d says %s", (got, expected, tolerance, verdict) =>
  expect(printed(() => checkAnswer({ answer: () => got, expected, tolerance, hint: "h" }))).toContain(
    verdict,
  ),
);

test("a check of a function names the first input on which it fails", () => {
  const check = (answer) =>
    printed(() =>
      checkAnswer({
        inputs: [
          [1, 2],
          [2, 1],
          [3, 1],
        ],
        answer,
        expected: (x) => Math.max(...x),
        hint: "h",
      }),
    );
  expect(check(([a, b]) => (a > b ? a : b))).toContain("✓");
  expect(check(([, b]) => b)).toContain("The check got 1 for the input [2, 1]. Hint: h");
  expect(check((x) => x.largest())).toContain("threw an error for the input [1, 2]");
});

test("without the kernel, interact draws once and says why it is still", () => {
  const text = printed(() => interact({ k: { min: 0, max: 4, value: 3 } }, ({ k }) => ({ twice: 2 * k })));
  expect(text).toMatch(/k = 3\n.*still.*\n.*twice\n *6/);
  expect(() => interact({ k: { min: 0, max: 1, value: 2 } }, () => 1)).toThrow("outside 0 to 1");
});

test.each([
  [new Set([1, 2]), new Set([1, 3]), "✗ Not yet. The check got a Set of [1, 2]. Hint: h"],
  [new Date(0), new Date(1), "✗ Not yet. The check got 1970-01-01T00:00:00.000Z. Hint: h"],
  [fraction(1, 3), 0.3, "✗ Not yet. The check got 0.333333. Hint: h"],
  [new Map([["a", 1]]), new Map([["a", 2]]), "✗"],
  [/a/, /b/, "✗"],
  [{ b: 1 }, { a: undefined }, "✗"],
  [{}, new Set(), "✗"],
  [new Set([0.1 + 0.2, 1]), new Set([1, 0.3]), "✓"],
  [new Map(Object.entries({ a: [1], b: [2] })), new Map(Object.entries({ b: [2], a: [1] })), "✓"],
  [new Date(5), new Date(5), "✓"],
  [fraction(1, 3), 1 / 3, "✓"],
  [{ p: 0.25 }, { p: bignumber("0.25") }, "✓"],
  [matrix([[fraction(1, 2), 2]]), [Float64Array.of(0.5, 2)], "✓"],
  [NaN, NaN, "✓"],
])("a check of %o against %o says %s", (got, expected, verdict) =>
  expect(printed(() => checkAnswer({ answer: () => got, expected, hint: "h" }))).toContain(verdict),
);

test("forecasts, comparisons, posteriors and emissions show as tables, with no source code", async () => {
  // The first day is sun 0.4, cloud 0.4, rain 0.2, so the chance of sunglasses is 0.28 + 0.08 + 0.01.
  const forecast = office.forecast([], { steps: 2 });
  expect(draw(forecast)["text/plain"]).toMatch(
    /steps ahead +P\(state sun\).*P\(sunglasses\).*\n *1 +0.4 +0.4 +0.2 +0.37 /,
  );
  const comparison = await compareHmms([{ observations: [1, 2, 4, 3] }], {
    emissions: "poisson",
    states: [1, 2],
  });
  expect(draw(comparison)["text/plain"]).toMatch(/^states +logLikelihood.*Best by BIC: 1 state\.$/s);
  for (const value of [forecast[0], comparison, office.posterior(["coat"]), office.emissions, { office }]) {
    const text = printed(() => show(value));
    expect([text.includes("\n"), /=>|function|return/i.test(text)], text).toEqual([true, false]);
    vi.restoreAllMocks();
  }
});

test("a likelihood-ratio test draws as a table, and a long ROC curve from end to end", async () => {
  const labels = [true, true, true, false, true, false, false, false];
  const fit = (features) => fitLogistic(labels.map((label, n) => ({ features: features(n), label })));
  const tested = likelihoodRatioTest(await fit(() => ({})), await fit((n) => ({ early: n < 4 })));
  // 2 (6 log ¾ + 2 log ¼ − 8 log ½) = 2.0930
  expect(draw(tested)["text/plain"]).toMatch(/^statistic +degreesOfFreedom +pValue\n2\.0930 +1 +0\.1480$/);
  expect(draw({ ...tested, warnings: ["Too few."] })["text/plain"]).toContain("Warning: Too few.");
  const scores = Array.from({ length: 100 }, (_, n) => n);
  const curve = roc(
    scores.map((n) => n >= 50),
    scores,
  );
  expect(draw(curve)["text/plain"]).toMatch(/\n50 +0 +1\n.*\n0 +1 +1\n+Showing 11 of 101 points/s);
});
