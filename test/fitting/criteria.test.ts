// Every kind of fit has the same criteria and estimates, and goes into the same test.
import { inv } from "mathjs";
import { expect, test } from "vitest";
import * as T from "../../src";
import { range } from "../../src/numerics/arrays";
import { seededRandom } from "../../src/numerics/random";
import { expectClose, total } from "../support/numbers";

const random = seededRandom(5);
const pick = (items) => items[Math.floor(random() * items.length)];
const labelled = range(40).map(() => {
  const observations = range(4).map(() => ({ x: 4 * random() - 2, noise: random() }));
  return { observations, states: observations.map(({ x }) => (x + 4 * random() > 2 ? "a" : "b")) };
});
const only = (...names) =>
  labelled.map(({ observations, states }) => ({
    observations: observations.map((each) => Object.fromEntries(names.map((name) => [name, each[name]]))),
    states,
  }));
const examples = (data, label = (state) => state) =>
  data.flatMap(({ observations, states }) =>
    observations.map((features, t) => ({ features, label: label(states[t]) })),
  );
const isA = (state) => state === "a";
const paths = range(30).map(() => [..."aa", ...range(4).map(() => pick([..."ab"]))].sort());
const visits = paths.map((observations) => ({ observations, times: [0, 1, 3, 4, 7, 8] }));
const forwards = (from, to) => from !== "b" || to === "b";
const numbers = labelled.map(({ observations, states }) => ({
  observations: observations.map(({ x }) => x),
  states,
}));

// Each has a smaller fit and a larger one, with their parameters counted by hand.
const FITS = {
  logistic: [(names) => T.fitLogistic(examples(only(...names), isA)), 2, 3],
  maxEnt: [(names) => T.fitMaxEnt(examples(only(...names))), 2, 3],
  // A slope for each feature, and an intercept at the start and after each state.
  memm: [(names) => T.fitMemm(only(...names), { pairs: "all" }), 4, 5],
  // Every path has as many steps, so one of the four transitions follows from the others.
  crf: [(names) => T.fitCrf(only(...names), { pairs: "all" }), 4, 5],
  chain: [(names) => T.fitMarkovChain(paths, names.length === 1 ? { allow: forwards } : {}), 2, 3],
  continuous: [(names) => T.fitContinuousChain(visits, names.length === 1 ? { allow: forwards } : {}), 1, 2],
  hmm: [
    (names) =>
      T.fitHmm(numbers, { emissions: { family: "gaussian", shared: names.length === 1 ? ["sd"] : [] } }),
    6,
    7,
  ],
};

test.each(Object.entries(FITS))(
  "a %s fit has criteria and estimates, and can be tested",
  async (_, [fit, ...counts]) => {
    const fits = [await fit(["x"]), await fit(["x", "noise"])];
    expect(fits.map(({ parameterCount }) => parameterCount)).toEqual(counts);
    const [smaller, larger] = fits.map(({ logLikelihood }) => logLikelihood);
    const { aic, bic, sampleSize, estimates } = { ...fits[1] };
    expectClose(
      [aic, bic],
      [2, Math.log(sampleSize)].map((price) => price * counts[1] - 2 * larger),
    );
    expect(estimates().length).toBeGreaterThanOrEqual(counts[1]);
    const { statistic, degreesOfFreedom } = T.likelihoodRatioTest(...fits);
    expect([statistic, degreesOfFreedom]).toEqual([expect.closeTo(2 * (larger - smaller), 5), 1]);
  },
);

test("fits of different kinds, or of other data, are not nested", async () => {
  const [memm, crf] = [await FITS.memm[0](["x"]), await FITS.crf[0](["x", "noise"])];
  expect(() => T.likelihoodRatioTest(memm, crf)).toThrow("differ in their model (MEMM, and CRF)");
  const [few, all] = [
    await T.fitMarkovChain(paths.slice(1), { allow: forwards }),
    await T.fitMarkovChain(paths),
  ];
  expect(() => T.likelihoodRatioTest(few, all)).toThrow("needs the same data");
  const noise = await FITS.crf[0](["noise"]);
  const withBias = only("x").map((each) => ({
    ...each,
    observations: each.observations.map(({ x }) => ({ x, bias: 1 })),
  }));
  const other = await T.fitCrf(withBias, { pairs: "all" });
  expect(() => T.likelihoodRatioTest(noise, other)).toThrow(/lacks "[ab]: noise"/);
});

test("one weight has one interval, whichever way it is asked for", async () => {
  const logistic = await FITS.logistic[0](["x", "noise"]);
  const ends = (rows, f = Number) => rows.map(({ low, high }) => [f(low), f(high)]);
  expectClose(ends(logistic.estimates(), Math.exp), ends(logistic.coefficients));
  const data = examples(only("x", "noise"));
  const [first, second] = new Set(data.map(({ label }) => label));
  const against = (await T.fitMaxEnt(data)).estimates();
  expect(against[1].name).toBe(`${second} against ${first}: x`);
  expectClose(ends(against), ends((await T.fitMaxEnt(data, { reference: first })).estimates()), 1e-4);
});

test.each(["fitCrf", "fitMemm"])(
  "%s gives a weight the error that the likelihood's curvature does",
  async (name) => {
    // With a weight for both states, only their difference counts.
    const both = (await T[name](only("x"))).estimates().filter((row) => row.name.endsWith(": x"));
    expect(both.map(({ standardError }) => standardError)).toEqual([null, null]);

    // A signed feature that is present only where the label is "a" has one weight, and is not separated.
    const signed = labelled.map(({ states }, n) => ({
      observations: states.map((state, t) => (state === "a" ? { v: (n + t) % 3 ? 1 : -1 } : {})),
      states,
      weight: 1 + (n % 3),
    }));
    const fit = await T[name](signed);
    const { estimate, standardError } = fit.estimates().find((row) => row.name === "a: v");
    // The Hessian by differences, in that weight and three of the transitions'.
    const saved = JSON.parse(T.modelToJson(fit.model));
    const lists = (json) =>
      [json.features[0][1], json.start, ...json.transitions].filter((list) => list.length > 0);
    const logLikelihood = (shifts) => {
      const json = structuredClone(saved);
      lists(json).forEach((list, k) => (list[0][1] += shifts[k]));
      if (name === "fitCrf") json.transitions[0][1][1] += shifts[3];
      const model = T.modelFromJson(JSON.stringify(json));
      return total(
        signed.map(
          ({ observations, states, weight }) => weight * model.posterior(observations).logProbability(states),
        ),
      );
    };
    const at = (i, a, j, b) => logLikelihood(range(4).map((k) => 1e-3 * (a * (k === i) + b * (k === j))));
    const hessian = range(4).map((i) =>
      range(4).map((j) => (at(i, 1, j, -1) + at(i, -1, j, 1) - at(i, 1, j, 1) - at(i, -1, j, -1)) / 4e-6),
    );
    expect(estimate).toBe(saved.features[0][1][0][1]);
    expectClose(standardError, Math.sqrt(inv(hessian)[0][0]), 1e-3);
  },
);

test("a penalised fit has no count, and a network no test", async () => {
  const crf = await T.fitCrf(only("x"), { l2: 1 });
  expect([crf.parameterCount, crf.aic, crf.estimates().length]).toEqual([null, null, crf.model.weightCount]);
  const [small, large] = await Promise.all(
    [[1], [2]].map((hidden) =>
      T.fitMlp(examples(only("x"), isA), { head: "sigmoid", hidden, maxIterations: 50 }),
    ),
  );
  expect([small.parameterCount, large.parameterCount, large.estimates().length]).toEqual([4, 7, 7]);
  expect(() => T.likelihoodRatioTest(small, large)).toThrow("not identified");
});
