import { fraction, matrix } from "mathjs";
import { afterEach, expect, test, vi } from "vitest";
import {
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
import { printed } from "../support/printed";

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

test("without the kernel, interact draws once and says why it is still", () => {
  const text = printed(() => interact({ k: { min: 0, max: 4, value: 3 } }, ({ k }) => ({ twice: 2 * k })));
  expect(text).toMatch(/k = 3\n.*still.*\n.*twice\n *6/);
  expect(() => interact({ k: { min: 0, max: 1, value: 2 } }, () => 1)).toThrow("outside 0 to 1");
});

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
