// The hmmlearn part of docs/from-python.md, side by side.
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { randomHmm, sequencesOf, specOf } from "../../bench/hmms.mjs";
import { askPeer, hasPeer } from "../../bench/python.mjs";
import {
  categorical,
  compareHmms,
  fitHmm,
  gaussian,
  hmm,
  markovChain,
  readCsv,
} from "../../dist/src/index.js";
import { LESSONS } from "../support/machine";
import { expectClose, total } from "../support/numbers";

const isInstalled = hasPeer("hmmlearn");
beforeEach((context) => context.skip(!isInstalled, "hmmlearn is not installed"));

const ask = (call, request) => askPeer("hmm_calls.py", { call, ...request });
const dataOf = (sequences) => sequences.map((observations) => ({ observations }));
const NILE = readCsv(join(LESSONS, "data/nile.csv")).numbers("volume");
const TO_THE_END = { n_iter: 5000, tol: 1e-10 };

/** Both sides fit from `start`. */
async function fitBoth(start, sequences, ours, theirs) {
  const peer = ask("fit_from", { start: specOf(start), sequences, options: theirs });
  return { peer, fit: await fitHmm(dataOf(sequences), { start, ...ours }) };
}

const diagonalOf = (variances) => variances.map((v, d) => variances.map((_, e) => (d === e ? v : 0)));

/** Our parameters under hmmlearn's names. */
function attributesOf({ chain, emissions }) {
  const each = (read) => Object.values(emissions.parameters).map(read);
  const matrixOf = ({ covariance }) => (Array.isArray(covariance[0]) ? covariance : diagonalOf(covariance));
  const own = {
    categorical: () => ({ emissionprob_: emissions.parameters }),
    poisson: () => ({ lambdas_: each(({ rate }) => [rate]) }),
    gaussian: () => ({ means_: each(({ mean }) => [mean]), covars_: each(({ sd }) => [[sd ** 2]]) }),
    multivariateGaussian: () => ({ means_: each(({ mean }) => mean), covars_: each(matrixOf) }),
  }[emissions.family]();
  return { startprob_: chain.initial, transmat_: chain.transitions, ...own };
}

function expectSameModel(model, peer) {
  for (const [name, value] of Object.entries(attributesOf(model))) expectClose(value, peer[name], 1e-8, 1e-3);
}

const chainOf = (stay0, stay1, first = 0.5) =>
  markovChain({
    states: ["0", "1"],
    initial: { 0: first, 1: 1 - first },
    transitions: { 0: { 0: stay0, 1: 1 - stay0 }, 1: { 0: 1 - stay1, 1: stay1 } },
  });
const RIVER = gaussian({ 0: { mean: 1100, sd: 150 }, 1: { mean: 800, sd: 150 } });

test.for(["categorical", "gaussian", "poisson", "diagonal", "full"])(
  "%s: the parameters, history, AIC and BIC of a fit from a start",
  async (kind) => {
    const start = randomHmm(kind, 3);
    const { fit, peer } = await fitBoth(
      start,
      sequencesOf(start, 4, 200),
      { maxIterations: 5 },
      { n_iter: 5 },
    );
    expectSameModel(fit.model, peer);
    expectClose(
      fit.history.map(({ loss }) => -loss),
      peer.history,
      1e-9,
    );
    expectClose([fit.logLikelihood, fit.aic, fit.bic], [peer.score, peer.aic, peer.bic], 1e-9);
  },
);

test.for([
  ["categorical", { emissions: "categorical" }, "CategoricalHMM", {}],
  ["gaussian", { emissions: "gaussian" }, "GaussianHMM", { covars_prior: 0 }],
  [
    "diagonal",
    { emissions: "multivariateGaussian", covariance: "diagonal" },
    "GaussianHMM",
    { covars_prior: 0 },
  ],
  [
    "full",
    { emissions: "multivariateGaussian" },
    "GaussianHMM",
    { covars_prior: 0, covariance_type: "full" },
  ],
  ["poisson", { emissions: "poisson" }, "PoissonHMM", {}],
])("%s: a fit from the data alone has the same optimum", async ([name, ours, kind, theirs]) => {
  const weather = readCsv(join(LESSONS, "data/seattle-weather.csv"));
  const [highs, lows] = ["temp_max", "temp_min"].map((column) => weather.numbers(column).slice(0, 400));
  const labels = weather.labels("weather").slice(0, 400);
  const counts = weather.numbers("precipitation").slice(0, 400).map(Math.round);
  const observations =
    { categorical: labels, gaussian: NILE, poisson: counts }[name] ?? highs.map((high, t) => [high, lows[t]]);
  const symbols = [...new Set(labels)];
  const rows = name === "categorical" ? labels.map((label) => symbols.indexOf(label)) : observations;
  const options = { n_components: 2, ...TO_THE_END, ...theirs };
  const peer = ask("fit", { kind, rows, options, seeds: [...Array(10).keys()] });
  const fit = await fitHmm([{ observations }], { states: 2, ...ours });
  expectClose([fit.logLikelihood, fit.aic, fit.bic], [peer.score, peer.aic, peer.bic], 1e-7);
});

test("score, predict, decode, predict_proba and the stationary distribution", () => {
  const model = hmm({ chain: chainOf(0.9, 0.8), emissions: RIVER });
  const peer = ask("query", { model: specOf(model), observations: NILE });
  const posterior = model.posterior(NILE);
  expectClose(model.logLikelihood(NILE), peer.score);
  expect(model.decode(NILE).map(Number)).toEqual(peer.predict);
  expectClose(posterior.best().logProbability + model.logLikelihood(NILE), peer.decode);
  expectClose(posterior.marginals(), peer.predict_proba, 1e-9);
  expectClose(model.chain.stationary(), peer.stationary);
});

test("of several stationary distributions, hmmlearn gives one, and we throw", () => {
  const model = hmm({ chain: chainOf(1, 1), emissions: RIVER });
  expect(ask("query", { model: specOf(model), observations: NILE }).stationary).toEqual([1, 0]);
  expect(() => model.chain.stationary()).toThrow("not unique");
});

test("sample and simulate draw different numbers from one distribution", async () => {
  const model = hmm({ chain: chainOf(0.9, 0.8), emissions: RIVER });
  const theirs = ask("sample", { model: specOf(model), length: 50_000 });
  const ours = model.simulate({ length: 50_000, seed: 1 });
  expect(ours.observations[0]).not.toBe(theirs.observations[0]);
  const counted = async ({ observations, states }) => {
    const fit = await fitHmm([{ observations, states: states.map(String) }], { start: model });
    return [fit.model.chain.transitions, fit.model.emissions.parameters];
  };
  expectClose(await counted(ours), await counted(theirs), 0.02, 1);
});

test("by default hmmlearn stops after 10 iterations and calls that converged; we go on", async () => {
  const rows = readCsv(join(LESSONS, "data/seattle-weather.csv")).numbers("temp_max");
  const peer = ask("fit", { kind: "GaussianHMM", rows, options: { n_components: 4 } });
  expect([peer.history.length, peer.converged]).toEqual([10, true]);
  expect(peer.history[9] - peer.history[8]).toBeGreaterThan(0.01);

  const fitWith = (options) =>
    fitHmm([{ observations: rows }], { emissions: "gaussian", states: 4, ...options });
  const fit = await fitWith({});
  expect([fit.restarts.length, fit.stopped]).toEqual([10, "converged"]);
  expect(fit.logLikelihood).toBeGreaterThan(peer.score);
  expect((await fitWith({ maxIterations: 10 })).stopped).toBe("maxIterations");
  expect((await fitWith({ restarts: 1, tolerance: 0 })).history).toHaveLength(1000);
});

test.for([1, 0.01, 1e-4])("tol=%d stops where tolerance: tol / N does", async (tol) => {
  const start = randomHmm("gaussian", 3);
  const sequences = sequencesOf(start, 4, 200);
  const { fit, peer } = await fitBoth(start, sequences, { tolerance: tol / 800 }, { n_iter: 1000, tol });
  expect([fit.stopped, fit.history.length]).toEqual(["converged", peer.history.length]);
});

test("the default covars_prior adds 0.01 to the sum of squares", async () => {
  const rows = NILE.map((volume) => volume / 1e4);
  const peer = ask("fit", { kind: "GaussianHMM", rows, options: {} });
  const { model } = await fitHmm([{ observations: rows }], { emissions: "gaussian", states: 1 });
  expectClose(model.emissions.parameters[0].sd ** 2 + 0.01 / rows.length, peer.covars_[0][0][0], 1e-9);
});

test("a variance falls below min_covar, but not below minVariance", async () => {
  // A gauge that sticks for 30 years.
  const rows = [...NILE, ...Array(30).fill(300)];
  const fitPeer = (options) =>
    ask("fit", { kind: "GaussianHMM", rows, options: { min_covar: 4, ...options } });
  const [one, two] = [1, 2].map((n_components) => fitPeer({ n_components, ...TO_THE_END }));
  expect(Math.min(...two.covars_.flat(2))).toBeLessThan(0.001);
  expect(two.bic).toBeLessThan(one.bic);

  const options = { emissions: "gaussian", minVariance: 4, states: [1, 2] };
  const { fits, best } = await compareHmms([{ observations: rows }], options);
  expect(fits[1].model.emissions.parameters[0].sd).toBe(2);
  expect(fits[1].warnings.join()).toContain("floor");
  // The Nile in one state, one step out of it, and 30 years at the peak of a normal with sd 2.
  const nile = ask("fit", { kind: "GaussianHMM", rows: NILE, options: TO_THE_END });
  const stuck = 99 * Math.log(0.99) + Math.log(0.01) - 30 * Math.log(2 * Math.sqrt(2 * Math.PI));
  expectClose(best.logLikelihood, Math.log(NILE.length) - nile.bic / 2 + stuck, 1e-6);
});

const priorsOf = (a) => ({ startprob_prior: a, transmat_prior: a, emissionprob_prior: a });

test("three priors of a are pseudocount: a - 1, whose cost is in our history alone", async () => {
  const start = randomHmm("categorical", 3);
  const ours = { maxIterations: 5, pseudocount: 2.5 };
  const { fit, peer } = await fitBoth(start, sequencesOf(start, 4, 200), ours, {
    n_iter: 5,
    tol: -1e9,
    ...priorsOf(3.5),
  });
  expectSameModel(fit.model, peer);
  const rows = [
    start.chain.initial,
    ...Object.values(start.chain.transitions),
    ...Object.values(start.emissions.parameters),
  ];
  const cost = -2.5 * total(rows.flatMap(Object.values).map(Math.log));
  expectClose(fit.history[0].loss, -peer.history[0] + cost, 1e-9);
});

test("with a prior, hmmlearn stops when the likelihood first falls, short of the optimum", async () => {
  const start = randomHmm("categorical", 3);
  const sequences = sequencesOf(start, 4, 200);
  const fitWith = (tol) =>
    fitBoth(
      start,
      sequences,
      { pseudocount: 2.5, tolerance: 1e-14 },
      { n_iter: 1000, tol, ...priorsOf(3.5) },
    );
  const [early, { fit, peer }] = [await fitWith(0), await fitWith(-1e9)];
  expect(early.peer.history.at(-1)).toBeLessThan(early.peer.history.at(-2));
  expect(Math.abs(early.peer.score - peer.score)).toBeGreaterThan(1);
  expectClose(fit.logLikelihood, peer.score, 1e-7);
});

test("hmmlearn's prior revives a symbol that the start rules out", async () => {
  const emissions = categorical({ symbols: ["0", "1"], table: { 0: { 0: 1, 1: 0 }, 1: { 0: 0.3, 1: 0.7 } } });
  const start = hmm({ chain: chainOf(0.9, 0.8), emissions });
  const ours = { maxIterations: 1, pseudocount: 1 };
  const { fit, peer } = await fitBoth(start, sequencesOf(start, 1, 100), ours, { n_iter: 1, ...priorsOf(2) });
  expect(peer.emissionprob_[0][1]).toBeGreaterThan(0);
  expect(fit.model.emissions.parameters[0][1]).toBe(0);
});

/** hmmlearn counts `extra` parameters that we don't. */
function expectFewerParameters(fit, peer, extra) {
  expectClose([fit.aic + 2 * extra, fit.bic + Math.log(NILE.length) * extra], [peer.aic, peer.bic], 1e-7);
}

test('params="st" is fixed emissions, which only hmmlearn counts', async () => {
  const start = hmm({ chain: chainOf(0.9, 0.8), emissions: RIVER });
  const ours = { maxIterations: 3, fixed: ["emissions"] };
  const { fit, peer } = await fitBoth(start, [NILE], ours, { n_iter: 3, params: "st" });
  expectSameModel(fit.model, peer);
  expectFewerParameters(fit, peer, 4);
});

test("only hmmlearn counts the zeros of a start, or of allow", async () => {
  const start = hmm({ chain: chainOf(0.9, 1, 1), emissions: RIVER });
  const { fit, peer } = await fitBoth(start, [NILE], {}, TO_THE_END);
  expectFewerParameters(fit, peer, 2);
  const allow = (from, to) => (from === null ? to === "0" : from <= to);
  expectFewerParameters(await fitHmm(dataOf([NILE]), { emissions: "gaussian", states: 2, allow }), peer, 2);
});

/** Two normal distributions that share a variance. */
function tied(means, variance) {
  const weighted = (weights, values) => total(weights.map((weight, t) => weight * values[t]));
  return {
    parameters: { 0: { mean: means[0], variance }, 1: { mean: means[1], variance } },
    parameterCount: 3,
    logLikelihood: (state, x) => -((x - means[state]) ** 2 / variance + Math.log(2 * Math.PI * variance)) / 2,
    reestimate(xs, weights) {
      const next = [0, 1].map((j) => weighted(weights[j], xs) / total(weights[j]));
      const squares = next.map((mean, j) =>
        weighted(
          weights[j],
          xs.map((x) => (x - mean) ** 2),
        ),
      );
      return tied(next, total(squares) / xs.length);
    },
  };
}

test("a tied covariance, as own emissions with a parameterCount", async () => {
  const options = { n_components: 2, covariance_type: "tied", covars_prior: 0, ...TO_THE_END };
  const peer = ask("fit", { kind: "GaussianHMM", rows: NILE, options, seeds: [...Array(10).keys()] });
  const start = hmm({ chain: chainOf(0.9, 0.8), emissions: tied([1100, 800], 150 ** 2) });
  const fit = await fitHmm(dataOf([NILE]), { start });
  expectClose([fit.logLikelihood, fit.aic, fit.bic], [peer.score, peer.aic, peer.bic], 1e-7);
});
