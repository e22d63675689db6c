import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  categorical,
  compareHmms,
  explain,
  fitHmm,
  gaussian,
  hmm,
  multivariateGaussian,
  poisson,
  readCsv,
} from "../../../src";
import { update } from "../../../src/models/hmm/reference/baum-welch";
import { LESSONS } from "../../support/machine";
import { chainOf, hmmOf, M, words } from "../../support/models";
import { distribution, expectClose, listOf, SEEDED, total } from "../../support/numbers";

const one = (text) => [{ observations: words(text) }];

test("three updates of M have their exact likelihoods, and are not called convergence", async () => {
  const fit = await fitHmm(one("0 0 1 1 0 1"), { start: M, maxIterations: 3 });
  expectClose(
    fit.history.map(({ loss }) => -loss),
    [-4.707704681542506, -3.674595252422735, -3.485570660515537],
  );
  expectClose(fit.logLikelihood, -3.3721897120572235);
  expect(fit.stopped).toBe("maxIterations");
  expectClose(
    explain.baumWelch(M, words("0 0 1 1 0 1")).value.logLikelihood(words("0 0 1 1 0 1")),
    -3.674595252422735,
  );
});

test("one update is that of the reference", () => {
  const rows = (height, width) =>
    listOf(
      distribution(width).filter((row) => !row.includes(0)),
      height,
    );
  const symbols = fc.array(fc.nat(3), { minLength: 2, maxLength: 12 });
  return fc.assert(
    fc.asyncProperty(rows(1, 3), rows(3, 3), rows(3, 4), symbols, async ([initial], A, B, w) => {
      const options = { start: hmmOf(initial, A, B), maxIterations: 1 };
      const { chain, emissions } = (await fitHmm([{ observations: w.map(String) }], options)).model;
      expectClose(
        [chain.initial, chain.transitions, emissions.parameters],
        update({ initial, A, B }, w),
        1e-11,
      );
    }),
    SEEDED,
  );
});

test("an unvisited state keeps its rows, with a warning", async () => {
  const start = hmmOf(
    [1, 0],
    [
      [1, 0],
      [0.5, 0.5],
    ],
    [
      [0.5, 0.5],
      [0.2, 0.8],
    ],
  );
  const { model, logLikelihood, warnings } = await fitHmm(one("0 0 1 0"), { start, maxIterations: 1 });
  expectClose(
    [model.emissions.parameters, model.chain.transitions],
    [
      [
        [0.75, 0.25],
        [0.2, 0.8],
      ],
      [
        [1, 0],
        [0.5, 0.5],
      ],
    ],
  );
  expectClose(logLikelihood, -2.249340578475233);
  expect(warnings).toEqual([expect.stringMatching(/"1" is never visited/)]);
});

test("a variance stops at its floor, with a warning", async () => {
  const { model, warnings } = await fitHmm([{ observations: [2, 2, 2, 2, 7, 8, 9, 8] }], {
    emissions: "gaussian",
    states: 2,
  });
  expectClose(
    model.emissions.parameters,
    [
      [2, 0.1],
      [8, Math.SQRT1_2],
    ],
    1e-6,
  );
  expect(warnings).toEqual([expect.stringMatching(/"0" is at its floor of 0.01/)]);
});

test("an impossible sequence names its position", async () => {
  const start = hmmOf(
    [1, 0],
    [
      [0.5, 0.5],
      [0, 1],
    ],
    [
      [1, 0],
      [0, 1],
    ],
  );
  expect(start.logLikelihood(words("0 1 0"))).toBe(-Infinity);
  await expect(fitHmm([...one("0"), ...one("0 1 0")], { start })).rejects.toThrow(
    /sequence 1: .* position 2/,
  );
});

test("the defaults break symmetry", async () => {
  const fit = await fitHmm(one("0 1 0 1 0 1 0 1 0 1"), { emissions: "categorical", states: 2 });
  expect(fit.logLikelihood).toBeGreaterThan(-1e-6);
});

test("Eisner's ice cream diary has its published values", async () => {
  const start = hmmOf(
    [0.5, 0.5, 0],
    [
      [0.8, 0.1, 0.1],
      [0.1, 0.8, 0.1],
      [0, 0, 1],
    ],
    [
      [0, 0.7, 0.2, 0.1],
      [0, 0.1, 0.2, 0.7],
      [1, 0, 0, 0],
    ],
  );
  const observations = [..."2332323223133111211131211123323220"];
  expectClose(Math.exp(start.logLikelihood(observations)), 9.127564908293055e-19);
  const { model, logLikelihood } = await fitHmm([{ observations }], {
    start,
    maxIterations: 10,
    tolerance: 0,
  });
  expectClose(Math.exp(logLikelihood), 4.513572822841096e-16, 1e-10);
  expectClose(model.emissions.parameters[0], [0, 0.6407, 0.1481, 0.2112], 5e-5, 1);
});

test("the Nile falls in 1899, and BIC chooses two states", async () => {
  const observations = readCsv(`${LESSONS}/data/nile.csv`).numbers("volume");
  const { best, table } = await compareHmms([{ observations }], { emissions: "gaussian", states: [1, 2, 3] });
  expectClose(best.logLikelihood, -629.80446, 1e-8);
  expectClose(
    Object.values(best.model.emissions.parameters).map(({ mean }) => mean),
    [850.757, 1097.153],
    1e-6,
  );
  expect(1871 + best.model.decode(observations).indexOf("0")).toBe(1899);
  expectClose([table[1].aic, table[1].bic], [14 + 2 * 629.80446, 7 * Math.log(100) + 2 * 629.80446], 1e-8);
});

test("two states find the vowels of Moby-Dick", async () => {
  const text = readFileSync(`${LESSONS}/data/moby-dick.txt`, "utf8")
    .toLowerCase()
    .replace(/[^a-z]+/g, " ");
  const { model, stopped } = await fitHmm([{ observations: [...text.slice(0, 30_000)] }], {
    emissions: "categorical",
    states: 2,
  });
  const { symbols, parameters } = model.emissions;
  expect(symbols.filter((symbol) => parameters[0][symbol] > parameters[1][symbol]).join("")).toBe(" aeiou");
  expect(stopped).toBe("converged");
});

test("labelled data is counted, and a tagger copes with an unknown word", async () => {
  const data = ["the owl hoots", "a fox runs"].map((text) => ({
    observations: words(text),
    states: words("D N V"),
  }));
  const counted = await fitHmm(data, { emissions: "categorical" });
  expect([
    counted.history,
    counted.model.emissions.parameters.N.owl,
    counted.model.chain.transitions.D.N,
  ]).toEqual([[], 0.5, 1]);
  expectClose(counted.logLikelihood, 6 * Math.log(0.5));
  const { model } = await fitHmm(data, { emissions: "words" });
  expect(model.decode(words("the yak runs"))).toEqual(words("D N V"));
  expect(model.decode(["sings"], { known: [null] })).toHaveLength(1);
});

test("a few labels name the states, and a small spread around a huge mean is kept", async () => {
  const truth = hmm({
    chain: chainOf([
      [0.9, 0.1],
      [0.2, 0.8],
    ]),
    emissions: gaussian({ 0: { mean: 1e9 + 5, sd: 1 }, 1: { mean: 1e9, sd: 0.5 } }),
  });
  const { observations, states } = truth.simulate({ length: 3000, seed: 1 });
  const { model } = await fitHmm(
    [{ observations, states: states.map((state, t) => (t % 100 === 0 ? `s${state}` : null)) }],
    { emissions: "gaussian" },
  );
  const { s0, s1 } = model.emissions.parameters;
  expectClose([s0.mean - 1e9, s0.sd, s1.sd, model.chain.transitions.s1.s0], [5, 1, 0.5, 0.2], 0.1);
});

test("a full covariance is recovered, and a diagonal one stays diagonal", async () => {
  const covariance = [
    [2, 1],
    [1, 3],
  ];
  const truth = hmm({
    chain: chainOf([
      [0.9, 0.1],
      [0.1, 0.9],
    ]),
    emissions: multivariateGaussian({ 0: { mean: [0, 0], covariance }, 1: { mean: [9, 9], covariance } }),
  });
  const data = [{ observations: truth.simulate({ length: 6000, seed: 2 }).observations }];
  const fitted = async (options) =>
    (await fitHmm(data, { emissions: "multivariateGaussian", states: 2, restarts: 2, ...options })).model
      .emissions.parameters[1].covariance;
  expectClose(await fitted({}), covariance, 0.15);
  expectClose(await fitted({ covariance: "diagonal" }), [2, 3], 0.15);
});

test("fixed parts and forbidden transitions stay as they are", async () => {
  const { model, parameterCount } = await fitHmm(one("0 0 1 1 0 1"), {
    start: M,
    fixed: ["initial", "emissions"],
  });
  expect([model.chain.initial, model.emissions.parameters, parameterCount]).toEqual([
    M.chain.initial,
    M.emissions.parameters,
    2,
  ]);
  const allow = (from, to) => (from ?? "early") === "early" || to === "late";
  const fit = await fitHmm([{ observations: [9, 8, 9, 1, 2, 1] }], {
    emissions: "poisson",
    states: ["early", "late"],
    allow,
    pseudocount: 1,
  });
  expect(fit.model.chain.transitions.late).toEqual({ early: 0, late: 1 });
});

test("the user's own emissions are fitted through reestimate", async () => {
  const exponential = (parameters) => ({
    parameters,
    logLikelihood: (state, x) => -Math.log(parameters[state].mean) - x / parameters[state].mean,
    reestimate: (xs, weights) =>
      exponential({ 0: { mean: total(xs.map((x, t) => x * weights[0][t])) / total(weights[0]) } }),
  });
  const start = hmm({ chain: chainOf([[1]]), emissions: exponential({ 0: { mean: 1 } }) });
  const { model } = await fitHmm([{ observations: [1, null, 2, 6] }], { start });
  expectClose(model.emissions.parameters[0].mean, 3);
  expect(model.emissions).toHaveProperty("reestimate");
});

test("EM never lowers its objective, for any family, gaps, labels and pseudocount", async () => {
  const families = [
    categorical({
      symbols: ["a", "b", "c"],
      table: { 0: { a: 0.6, b: 0.4 }, 1: { a: 0.1, b: 0.2, c: 0.7 } },
    }),
    gaussian({ 0: { mean: 0, sd: 1 }, 1: { mean: 2, sd: 3 } }),
    poisson({ 0: { rate: 0.5 }, 1: { rate: 4 } }),
    multivariateGaussian({
      0: { mean: [0, 0], covariance: [1, 2] },
      1: {
        mean: [1, 2],
        covariance: [
          [2, 1],
          [1, 2],
        ],
      },
    }),
  ];
  const inputs = [
    fc.constantFrom(...families),
    distribution(2),
    listOf(distribution(2), 2),
    fc.nat(),
    fc.constantFrom(0, 0.5),
  ];
  await fc.assert(
    fc.asyncProperty(...inputs, async (emissions, initial, matrix, seed, pseudocount) => {
      const start = hmm({ chain: chainOf(matrix, initial), emissions });
      const data = [12, 0, 5].map((length) => {
        const { observations, states } = start.simulate({ length, seed: seed + length });
        return {
          observations: observations.map((x, t) => (t === 3 ? null : x)),
          states: states.map((state, t) => (t === 4 ? state : null)),
        };
      });
      const fit = await fitHmm(data, { start, pseudocount, maxIterations: 15, tolerance: 0 });
      const losses = [...fit.history.map(({ loss }) => loss), fit.loss];
      expect(losses).toHaveLength(16);
      losses.slice(1).forEach((loss, k) => expect(loss).toBeLessThanOrEqual(losses[k] + 1e-8));
      matrix.forEach((row, i) =>
        row.forEach((p, j) => p === 0 && expect(fit.model.chain.transitions[i][j]).toBe(0)),
      );
    }),
    SEEDED,
  );
});

test("a signal stops a fit, and a seed repeats one", async () => {
  const controller = new AbortController();
  const options = {
    start: M,
    tolerance: 0,
    signal: controller.signal,
    onProgress: () => controller.abort(new Error("enough")),
  };
  await expect(fitHmm(one("0 1 1"), options)).rejects.toThrow("enough");
  const losses = async (seed) =>
    (await fitHmm(one("0 1 1 0 0 0 1"), { emissions: "categorical", states: 2, maxIterations: 2, seed }))
      .restarts;
  expect(await losses(1)).toEqual(await losses(1));
  expect(await losses(1)).not.toEqual(await losses(2));
});

test.each([
  [[], { emissions: "gaussian", states: 2 }, "no observations"],
  [[[1, 2]], { emissions: "gaussian", states: 2 }, "sequence 0 is a list of 2; it must be { observations }"],
  [[{ observations: [1] }], { emissions: "gaussian" }, "say how many"],
  [[{ observations: [1] }], { emissions: "normal", states: 2 }, 'emissions is "normal"'],
  [[{ observations: [1, "2"] }], { emissions: "gaussian", states: 2 }, 'sequence 0: observation 1 is "2"'],
  [[{ observations: [1], states: [] }], { emissions: "gaussian" }, "1 observations, but 0 states"],
  [one("0"), { start: M, restarts: 3 }, 'no option "restarts"'],
])("bad data or options are named: %j, %j", (data, options, message) =>
  expect(fitHmm(data, options)).rejects.toThrow(message),
);

test("own emissions with a shared parameter can state their count", async () => {
  const tied = (extra) => ({
    parameters: { 0: { mean: 0, sd: 1 }, 1: { mean: 5, sd: 1 } },
    logLikelihood: (state, x) => -((x - 5 * state) ** 2) / 2,
    reestimate: () => tied(extra),
    ...extra,
  });
  const fit = async (extra) =>
    fitHmm([{ observations: [0, 5, 5, 0] }], { start: hmm({ chain: M.chain, emissions: tied(extra) }) });
  const { parameterCount, aic, logLikelihood } = await fit({ parameterCount: 3 });
  // One for the start, two for the transitions, and then two means and one sd.
  expect([parameterCount, aic, (await fit({})).parameterCount]).toEqual([6, 12 - 2 * logLikelihood, 7]);
  await expect(fit({ parameterCount: 1.5 })).rejects.toThrow("parameterCount is 1.5");
});

test("an option that is undefined is as if left out", async () => {
  const labelled = [{ observations: ["a", "b"], states: ["X", "Y"] }];
  for (const [data, options, blanks] of [
    [one("0 1 1 0"), { emissions: "categorical", states: 2 }, { start: undefined, fixed: undefined }],
    [one("0 1 1 0"), { start: M }, { emissions: undefined, states: undefined }],
    [labelled, { emissions: "words" }, { pseudocount: undefined }],
  ])
    expect((await fitHmm(data, { ...options, ...blanks })).loss).toBe((await fitHmm(data, options)).loss);
});

test("a diagonal Gaussian in 3,000 dimensions is the product of its dimensions", async () => {
  const each = (value) => Array(3000).fill(value);
  const emissions = multivariateGaussian({
    0: { mean: each(0), covariance: each(1) },
    1: { mean: each(1), covariance: each(4) },
  });
  const model = hmm({ chain: M.chain, emissions });
  expectClose(model.logLikelihood([each(0)]), Math.log(0.6) - 1500 * Math.log(2 * Math.PI));
  // 0.6 · 1 + 0.4 · 4 within the states, and 0.6 · 0.4 between them.
  expectClose(model.forecast([], { steps: 1 })[0].sd, each(Math.sqrt(2.44)));
  const data = [{ observations: [each(1), each(3), each(8)] }];
  const fit = await fitHmm(data, { emissions: "multivariateGaussian", covariance: "diagonal", states: 1 });
  expectClose(fit.model.emissions.parameters[0], { mean: each(4), covariance: each(26 / 3) });
});
