// What a fit gives when it is asked for nothing special.
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import {
  compareHmms,
  fitHmm,
  gamma,
  gaussian,
  hmm,
  likelihoodRatioTest,
  modelFromJson,
  modelToJson,
  negativeBinomial,
  poisson,
  regression,
  studentT,
} from "../../../src";
import { range } from "../../../src/numerics/arrays";
import { expectClose, total } from "../../support/numbers";
import { chain, dataFrom, RICH } from "../../support/rich-hmms";

const both = (make, a, b = a) => hmm({ chain, emissions: make({ a, b }) });
const noise = (length, seed) => both(gaussian, { mean: 0, sd: 1 }).simulate({ length, seed }).observations;
const one = (observations, covariates) => [{ observations, covariates }];
const only = ({ model }) => model.emissions.parameters[0];
const meanOf = (values) => total(values) / values.length;
const sdOf = (values) => Math.sqrt(meanOf(values.map((x) => (x - meanOf(values)) ** 2)));
const wrapped = (angle) => Math.atan2(Math.sin(angle), Math.cos(angle));

const overlapping = both(gaussian, { mean: 10, sd: 1.5 }, { mean: 12, sd: 1.5 });
const wholeNumbers = (seed) => one(overlapping.simulate({ length: 100, seed }).observations.map(Math.round));

test("where even the true model climbs to a spike, the fit says that it has collapsed", async () => {
  expect((await fitHmm(wholeNumbers(4), { start: overlapping })).collapsed).toEqual(["a"]);
  const { collapsed, warnings } = await fitHmm(wholeNumbers(4), { emissions: "gaussian", states: 2 });
  expect([collapsed, warnings]).toEqual([["0"], [expect.stringContaining("at its floor")]]);
});

test("a fit that has collapsed is not the best while there is a sound one", async () => {
  const { fits, best } = await compareHmms(wholeNumbers(4), { emissions: "gaussian", states: [1, 2] });
  expect([fits[1].bic < fits[0].bic, best === fits[0]]).toEqual([true, true]);
  const alone = await compareHmms(wholeNumbers(4), { emissions: "gaussian", states: [2] });
  expect(alone.best).toBe(alone.fits[0]);
});

test("a sensor that is stuck, far from its other values, is a state and no collapse", async () => {
  const stuck = [...noise(40, 1), ...Array(15).fill(-99), ...noise(40, 2)];
  const fit = await fitHmm(one(stuck), { emissions: "gaussian", states: 2 });
  expect([only(fit).mean, fit.collapsed]).toEqual([expect.closeTo(-99), []]);
});

test.each(["gaussian", "studentT", "gamma", "logNormal"])(
  "on whole numbers, no %s state is a spike",
  async (emissions) => {
    for (const seed of emissions === "gaussian" ? [0, 1, 2, 3, 5, 6, 7, 8, 9, 10] : [0, 1]) {
      const fit = await fitHmm(wholeNumbers(seed), { emissions, states: 2 });
      // A density above 2 has an sd under 0.2.
      const heights = ["0", "1"].flatMap((state) =>
        range(20).map((x) => fit.model.emissions.logLikelihood(state, x + 1)),
      );
      expect([fit.collapsed, Math.max(...heights) < Math.log(2)]).toEqual([[], true]);
    }
  },
);

test("differences of rounded numbers count as tied, though their last bits differ", async () => {
  let level = 1000;
  const levels = noise(200, 1).map((z) => Number((level += 0.15 * z).toFixed(1)));
  const { model } = await fitHmm(one(levels.slice(1).map((x, t) => x - levels[t])), {
    emissions: "gaussian",
    states: 2,
  });
  expect(Math.min(...Object.values(model.emissions.parameters).map(({ sd }) => sd))).toBeGreaterThan(0.009);
});

test.each([0.1, 1e-4])("a regression keeps a residual sd of %f beside steps of 10", async (sd) => {
  const [errors, times] = [noise(100, 1).map((z) => sd * z), range(100)];
  const slope = total(times.map((t) => (t - 49.5) * errors[t])) / total(times.map((t) => (t - 49.5) ** 2));
  const data = one(
    times.map((t) => 10 * t + errors[t]),
    times.map((t) => ({ t })),
  );
  const fit = await fitHmm(data, { emissions: { family: "gaussian", covariates: ["t"] }, states: 1 });
  expectClose(only(fit).sd, sdOf(times.map((t) => errors[t] - slope * t)), 1e-6);
  expect(fit.warnings).toEqual([]);
});

test.each([1e-3, 1e-9])(
  "a state of mean %f keeps its own spread beside one of 1,000, labelled or not",
  async (mean) => {
    const { observations, states } = both(gamma, { mean, sd: mean / 2 }, { mean: 1000, sd: 300 }).simulate({
      length: 200,
      seed: 1,
    });
    const small = observations.filter((_, t) => states[t] === "a");
    const labelled = await fitHmm([{ observations, states }], { emissions: "gamma" });
    const found = await fitHmm(one(observations), { emissions: "gaussian", states: 2 });
    expectClose(labelled.model.emissions.parameters.a.mean, meanOf(small), 1e-4);
    expectClose(only(found), { mean: meanOf(small), sd: sdOf(small) }, 1e-3);
  },
);

test("from left to right, a fit is at least as likely as the best cutting into three", async () => {
  const values = noise(60, 4).map((z, t) => (t < 41 ? 3 + 2 * z : t < 52 ? 1.5 + z : 0.5 + 0.3 * z));
  const ofPiece = (piece, isLast) => {
    const n = piece.length;
    return (
      -n * Math.log(sdOf(piece) * Math.sqrt(2 * Math.PI * Math.E)) +
      (isLast ? 0 : (n - 1) * Math.log(1 - 1 / n) - Math.log(n))
    );
  };
  const cuts = range(60).flatMap((a) =>
    range(60).flatMap((b) => (a >= 5 && b >= a + 5 && b <= 55 ? [[a, b]] : [])),
  );
  const best = Math.max(
    ...cuts.map(
      ([a, b]) => ofPiece(values.slice(0, a)) + ofPiece(values.slice(a, b)) + ofPiece(values.slice(b), true),
    ),
  );
  const allow = (from, to) => (from === null ? to === "0" : [0, 1].includes(to - from));
  expect(
    (await fitHmm(one(values), { emissions: "gaussian", states: 3, allow })).logLikelihood,
  ).toBeGreaterThan(best);
});

test.each(["poisson", "negativeBinomial", "gamma", "logNormal"])(
  "a lagged %s carries growth of 6 in 100 on",
  async (family) => {
    const values = noise(81, 2).map((z, t) => Math.round(100 * 1.06 ** t * (1 + 0.01 * z)));
    const { model } = await fitHmm(one(values), { emissions: { family, lags: 1 }, states: 1 });
    const byHand = hmm({ chain: model.chain, emissions: regression(family, model.emissions.parameters) });
    for (const each of [model, byHand, modelFromJson(modelToJson(model))])
      expectClose(each.forecast(values, { steps: 1 })[0].mean, 1.06 * values[80], 0.01);
  },
);

test("lagged angles give one fit, however they are coded or turned", async () => {
  let turn = 0;
  const angles = noise(300, 3).map((z) => 3 + (turn = 0.6 * turn + 0.3 * z));
  const fits = [];
  for (const coded of [angles, angles.map(wrapped), angles.map((angle) => angle - 3)])
    fits.push(await fitHmm(one(coded), { emissions: { family: "vonMises", lags: 1 }, states: 1 }));
  for (const fit of fits) expectClose(fit.logLikelihood, fits[0].logLikelihood, 1e-6);
  expect(Math.abs(only(fits[0]).lags[0] - 0.6)).toBeLessThan(0.1);
});

test("an angle that winds with the hour gets its slope", async () => {
  for (const seed of range(20)) {
    const hours = range(120).map((t) => (seed % 2 ? t % 24 : t));
    const angles = noise(120, seed).map((z, t) => wrapped(seed + (hours[t] * Math.PI) / 12 + 0.6 * z));
    const fit = await fitHmm(
      one(
        angles,
        hours.map((hour) => ({ hour })),
      ),
      { emissions: { family: "vonMises", covariates: ["hour"] }, states: 1 },
    );
    expect(Math.abs(only(fit).slopes.hour - Math.PI / 12)).toBeLessThan(0.03);
  }
});

test.each(RICH)(
  "with $name, a weight is a repeat and 0 leaves out",
  async ({ model, options: { initial, pseudocount } }) => {
    const data = dataFrom(model, [40, 30, 50]).map(({ observations, covariates }) => ({
      observations,
      covariates,
    }));
    const fitOf = (sequences) => fitHmm(sequences, { start: model, initial, pseudocount, maxIterations: 4 });
    const weights = fc.tuple(fc.integer({ min: 1, max: 3 }), fc.nat(3), fc.nat(3));
    for (const times of fc.sample(weights, { seed: 7, numRuns: 2 })) {
      const weighted = await fitOf(data.map((sequence, n) => ({ ...sequence, weight: times[n] })));
      const repeated = await fitOf(data.flatMap((sequence, n) => Array(times[n]).fill(sequence)));
      expectClose([weighted.logLikelihood, weighted.bic], [repeated.logLikelihood, repeated.bic], 1e-6);
    }
  },
);

test("sequences of one count no transitions, and classes that the data can't tell apart get no errors", async () => {
  // Two answers have three free probabilities, and two classes have five.
  const counts = { yy: 40, yn: 10, ny: 15, nn: 35 };
  const data = Object.entries(counts).map(([[p, q], weight]) => ({ observations: [{ p, q }], weight }));
  const fit = await fitHmm(data, {
    emissions: { streams: { p: "categorical", q: "categorical" } },
    states: 2,
  });
  expectClose(fit.logLikelihood, total(Object.values(counts).map((n) => n * Math.log(n / 100))), 1e-7);
  const before = [...fit.warnings];
  expect([fit.parameterCount, ...new Set(fit.estimates().map(({ standardError }) => standardError))]).toEqual(
    [5, null],
  );
  expect([before, fit.warnings]).toEqual([[expect.stringContaining("not identified")], before]);
});

test("the labelled dead stay dead", async () => {
  const states = ["well", "well", "ill", "dead"];
  const { model } = await fitHmm([{ observations: ["a", "a", "b", "c"], states }], {
    emissions: "categorical",
  });
  expect(model.chain.after(50, { from: "dead" }).dead).toBe(1);
});

test("a covariate that decides a step, or a symbol, is reported", async () => {
  const [x, states] = [noise(200, 5), []];
  x.forEach((value, t) => states.push(states[t - 1] === "b" ? "ab"[(t % 5) % 2] : value > 0.5 ? "b" : "a"));
  const data = [{ observations: noise(200, 6), states, covariates: x.map((x) => ({ x })) }];
  const fit = await fitHmm(data, {
    emissions: "gaussian",
    states: ["a", "b"],
    transitions: { covariates: ["x"] },
  });
  const slopes = fit.estimates().filter(({ name }) => name.endsWith("slope of x"));
  expect([fit.stopped, ...slopes.map(({ standardError }) => standardError)]).toEqual([
    "separated",
    null,
    expect.any(Number),
  ]);
  expect(fit.warnings).toEqual([expect.stringContaining("logit of a → b: slope of x")]);
  const symbols = one(
    x.map((value, t) => (t % 3 === 1 || value > 0 ? "y" : "n")),
    x.map((_, t) => ({ site: `s${t % 3}` })),
  );
  const other = await fitHmm(symbols, {
    emissions: { family: "categorical", covariates: ["site"] },
    states: 1,
  });
  expect(other.warnings).toEqual([expect.stringMatching(/error: 0: logit of y: slope of site = s1\. /)]);
});

test("where a covariate has its zero changes only the intercepts", async () => {
  const x = noise(200, 4);
  const line = (intercept, slope) => ({ intercept, slopes: { x: slope }, shape: 3 });
  const model = hmm({ chain, emissions: regression("gamma", { a: line(0, 0.5), b: line(2, -0.3) }) });
  const { observations } = model.simulate({ length: 200, seed: 1, covariates: x.map((x) => ({ x })) });
  const results = [];
  for (const offset of [0, 2e5, 1e8]) {
    const covariates = x.map((x) => ({ x: x + offset }));
    const options = {
      emissions: { family: "gamma", covariates: ["x"] },
      transitions: { covariates: ["x"] },
      states: 2,
      restarts: 2,
    };
    const fit = await fitHmm(one(observations, covariates), options);
    const slopes = fit.estimates().filter(({ name }) => name.includes("slope"));
    results.push([
      fit.model.logLikelihood(observations, { covariates }),
      ...slopes.flatMap(({ low, high }) => [low, high]),
    ]);
  }
  for (const result of results) expectClose(result, results[0], 1e-3, 1);
});

test("simulations from seeds 0, 1, 2… are independent", () => {
  const model = both(poisson, { rate: 4 });
  for (const t of range(3)) {
    const counts = range(4000).map((seed) => model.simulate({ length: 3, seed }).observations[t]);
    const sums = range(400).map((k) => total(counts.slice(10 * k, 10 * k + 10)));
    expectClose([sdOf(counts) ** 2, sdOf(sums) ** 2], [4, 40], 0.2);
  }
});

test("fits with different lags are compared on the same observations", async () => {
  const data = one(noise(200, 1).map((z) => 1000 * z));
  const { table, best, fits } = await compareHmms(data, {
    emissions: "gaussian",
    states: [1],
    lags: [0, 1, 2, 3, 4],
  });
  expect([table[fits.indexOf(best)].lags, ...new Set(fits.map(({ sampleSize }) => sampleSize))]).toEqual([
    0, 196,
  ]);
  expectClose(only(best).mean, meanOf(data[0].observations.slice(4)));
  expect(likelihoodRatioTest(fits[0], fits[4]).degreesOfFreedom).toBe(4);
  const whole = await fitHmm(data, { emissions: "gaussian", states: 1 });
  expect(() => likelihoodRatioTest(whole, fits[4])).toThrow("pass both fits given");
});

test("the test of nested fits refuses other families, other covariates and other data", async () => {
  const values = noise(100, 1).map((z) => 10 + z);
  const [a, b, c] = [2, 3, 4].map((seed) => noise(100, seed));
  const covariates = range(100).map((t) => ({ a: a[t], b: b[t], c: c[t] }));
  const fitOf = (family, names, observations = values) =>
    fitHmm(one(observations, covariates), { emissions: { family, covariates: names }, states: 1 });
  const small = await fitOf("gaussian", ["a"]);
  expect(likelihoodRatioTest(small, await fitOf("gaussian", ["b", "a"])).degreesOfFreedom).toBe(1);
  expect(likelihoodRatioTest(await fitOf("gamma", []), await fitOf("gamma", ["b"])).degreesOfFreedom).toBe(1);
  const others = [
    await fitOf("gamma", ["a", "b"]),
    await fitOf("gaussian", ["b", "c"]),
    await fitOf(
      "gaussian",
      ["a", "b"],
      values.map((x) => x / 10),
    ),
  ];
  ["differ in their emissions", 'lacks "slope of a"', "not of the same data"].forEach((words, k) =>
    expect(() => likelihoodRatioTest(small, others[k])).toThrow(words),
  );
});

test("a t with no mean forecasts none, and huge counts keep their digits", () => {
  const { mean, sd } = both(studentT, { mean: 1, scale: 1, degreesOfFreedom: 1 }).forecast([], {
    steps: 1,
  })[0];
  expect([mean, sd]).toEqual([null, null]);
  // At its mean, so large a count is normal.
  const peak = (variance) => -Math.log(2 * Math.PI * variance) / 2;
  expectClose(both(poisson, { rate: 1e15 }).logLikelihood([1e15]), peak(1e15), 1e-12);
  expectClose(both(negativeBinomial, { mean: 1e15, size: 1e14 }).logLikelihood([1e15]), peak(11e15), 1e-12);
  const draws = both(poisson, { rate: 1e15 }).simulate({ length: 2000, seed: 1 }).observations;
  expectClose(sdOf(draws.map((k) => k - 1e15)), Math.sqrt(1e15), 0.06);
});

test("huge requests are refused at once", async () => {
  const model = both(poisson, { rate: 1 });
  expect(() => model.simulate({ length: 1e10, seed: 1 })).toThrow("the limit is");
  expect(() => model.forecast([], { steps: 1e9 })).toThrow("the limit is");
  await expect(fitHmm(one([1, 2]), { emissions: "poisson", states: 2, restarts: 1e9 })).rejects.toThrow(
    "the limit is",
  );
});

test("a warning reaches a user who never shows the fit", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  await fitHmm([{ observations: [1, 2], lable: "x" }], { emissions: "poisson", states: 1 });
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/^fitHmm: The fit ignores "lable"/)]]);
  warn.mockRestore();
});
