import { expect, test } from "vitest";
import {
  compareTaggers,
  explain,
  fitHmm,
  fitLogistic,
  gaussian,
  hmm,
  markovChain,
  regression,
  sigmoid,
} from "../../../src";
import { allPaths, expectClose, total } from "../../support/numbers";
import { chain, covariatesOf, dataFrom, RICH, slopes } from "../../support/rich-hmms";

const emissions = regression("gaussian", {
  a: { intercept: 0, slopes: { x: 2 }, lags: [0.5], sd: 1 },
  b: { intercept: 3, lags: [-0.4], sd: 2 },
});
const model = hmm({ chain, emissions, slopes });
const leaving = (from, { x, part }) =>
  from === "a"
    ? sigmoid(Math.log(0.1 / 0.9) + x + { early: 0, late: 0.5, middle: -0.5 }[part])
    : sigmoid(Math.log(0.15 / 0.85) - x);

test("covariates at t govern the step into t and the emission at t, as all the paths show", () => {
  const [seen, covariates] = [[1, 2.5, null, 4, -1, 0.5], covariatesOf(6)];
  function weight(path) {
    return path.reduce((product, state, t) => {
      const leaves = t > 0 && leaving(path[t - 1], covariates[t]);
      const step = t === 0 ? chain.initial[state] : state === path[t - 1] ? 1 - leaves : leaves;
      if (t === 0 || seen[t] === null || seen[t - 1] === null) return product * step;
      const [mean, sd] =
        state === "a" ? [2 * covariates[t].x + 0.5 * seen[t - 1], 1] : [3 - 0.4 * seen[t - 1], 2];
      return (product * step * Math.exp(-(((seen[t] - mean) / sd) ** 2) / 2)) / (sd * Math.sqrt(2 * Math.PI));
    }, 1);
  }
  const paths = allPaths(["a", "b"], 6);
  const mass = (keep) => total(paths.filter(keep).map(weight));
  expectClose(model.logLikelihood(seen, { covariates }), Math.log(mass(() => true)));
  expect(model.decode(seen, { covariates })).toEqual(paths.reduce((p, q) => (weight(q) > weight(p) ? q : p)));
  const known = [null, null, null, "b", null, null];
  expectClose(
    model.posterior(seen, { covariates, known }).marginals()[1].a,
    mass((path) => path[1] === "a" && path[3] === "b") / mass((path) => path[3] === "b"),
  );
});

test("chainAt gives the chain at chosen values", () => {
  const at = { x: 2, part: "late" };
  const { a, b } = model.chainAt(at).transitions;
  expectClose([a.b, b.a], [leaving("a", at), leaving("b", at)]);
  expectClose(model.slopes.a, slopes.a);
  expect(() => model.chainAt({ x: 2, part: "noon" })).toThrow(
    '"part" is "noon"; this model takes the levels "early"',
  );
});

test("with every state known, a row of transitions is a logistic regression", async () => {
  const [{ observations, covariates, truth }] = dataFrom(model, [1500]);
  const fit = await fitHmm([{ observations, covariates, states: truth }], {
    emissions: "gaussian",
    states: ["a", "b"],
    transitions: { covariates: ["x"] },
  });
  const examples = truth.flatMap((state, t) =>
    truth[t - 1] === "b" ? [{ features: { x: covariates[t].x }, label: state === "a" }] : [],
  );
  const { weight, standardError } = (await fitLogistic(examples)).coefficients.find(
    ({ feature }) => feature === "x",
  );
  const row = fit.estimates().find(({ name }) => name === "logit of b → a: slope of x");
  expectClose([row.estimate, row.standardError], [weight, standardError], 1e-3);
});

test("a covariate's units and origin change nothing but its slope", async () => {
  const [{ observations, covariates }] = dataFrom(model, [300]);
  async function slopesIn(scale, origin) {
    const data = [{ observations, covariates: covariates.map(({ x }) => ({ x: origin + scale * x })) }];
    const plan = { family: "gaussian", covariates: ["x"], lags: 1 };
    const fit = await fitHmm(data, {
      emissions: plan,
      states: 2,
      restarts: 2,
      transitions: { covariates: ["x"] },
    });
    const rows = fit.estimates().filter(({ name }) => name.endsWith("of x"));
    return [fit.logLikelihood, ...rows.flatMap((row) => [row.estimate * scale, row.standardError * scale])];
  }
  const plain = await slopesIn(1, 0);
  expectClose(await slopesIn(1e-8, 0), plain, 2e-3, 0.1);
  expectClose(await slopesIn(1, 2020), plain, 2e-3, 0.1);
  expectClose(await slopesIn(1e7, 1.7e9), plain, 2e-3, 0.1);
});

test("a forecast with lags has the mean and sd of simulated futures", () => {
  const covariates = covariatesOf(5);
  const ahead = model.forecast([7, 6], { steps: 3, covariates, known: [null, "b"] });
  // The same model, started one step after the state b.
  const initial = model.chainAt(covariates[2]).transitions.b;
  const next = hmm({
    chain: markovChain({ states: chain.states, initial, transitions: chain.transitions }),
    emissions,
    slopes,
  });
  const draws = Array.from(
    { length: 10_000 },
    (_, seed) =>
      next.simulate({ length: 3, seed, covariates: covariates.slice(2), earlier: [6] }).observations,
  );
  ahead.forEach(({ mean, sd }, k) => {
    const [first, second] = [1, 2].map((power) => total(draws.map((x) => x[k] ** power)) / draws.length);
    expectClose([mean, sd], [first, Math.sqrt(second - first ** 2)], 0.07, 1);
  });
  expect(() => ahead[1].logLikelihood(0)).toThrow("only the forecast one step ahead");
});

test("compareTaggers hands an HMM its covariates", () => {
  const [{ observations, covariates, truth }] = dataFrom(model, [50]);
  const [{ accuracy }] = compareTaggers({ model }, [{ observations, covariates, states: truth }]);
  expect(accuracy).toBe(
    model.decode(observations, { covariates }).filter((state, t) => state === truth[t]).length / 50,
  );
});

const observations = [1, 3, 2, 8, 9, 7];
const fitWith = (values, options = {}) =>
  fitHmm([{ observations, covariates: values?.map((x, t) => ({ x, twice: 2 * t })) }], {
    emissions: "gaussian",
    states: 2,
    transitions: { covariates: ["x"] },
    ...options,
  });
const rising = [0, 1, 2, 3, 4, 5];

test.each([
  [undefined, {}, "sequence 0: this model needs covariates: a list with a record of x"],
  [[1, 2], {}, "sequence 0: there are 2 records of covariates for 6 observations"],
  [[0, 1, null, 3, 4, 5], {}, 'sequence 0, position 2: the covariate "x" is missing'],
  [[0, 1, 2, NaN, 4, 5], {}, 'sequence 0, position 3: the covariate "x" is NaN'],
  [[0, 1, 2, 3, "4", 5], {}, 'sequence 0, position 4: the covariate "x" is "4"; this model takes a number'],
  [[9, 2, 2, 2, 2, 2], {}, 'the covariate "x" is always 2'],
  [rising, { transitions: { covariates: ["y"] } }, 'the covariate "y" is missing; the record has x, twice'],
  [rising, { transitions: { covariates: ["x", "twice"] } }, 'the covariate "twice" follows from "x"'],
  [rising, { initial: "stationary" }, "has no stationary distribution"],
  [rising, { pseudocount: 1 }, "pseudocount can't go with covariates"],
  [rising, { emissions: { family: "gaussian", lags: 6 } }, "lacks the earlier ones that its lags need"],
  [
    rising,
    { emissions: { family: "gamma", shared: ["shape"] } },
    'shared names "shape", but the parameters are mean, sd',
  ],
  [rising, { emissions: { family: "gaussian", lag: 1 } }, 'emissions has no option "lag"'],
  [
    rising,
    { emissions: { streams: { step: "gamma" } } },
    "sequence 0, observation 0 is 1; these streams take records",
  ],
])("the covariates %j with %j are refused", async (values, options, message) => {
  await expect(fitWith(values, options)).rejects.toThrow(message);
});

test("other bad input names its place", async () => {
  const fit = (observations, emissions) => fitHmm([{ observations }], { emissions, states: 2 });
  await expect(fit([1, 2, -3], "gamma")).rejects.toThrow(
    "sequence 0: observation 2 is -3; this model takes numbers above 0",
  );
  await expect(fit([1, 0, 3], "gamma")).rejects.toThrow("zeros");
  await expect(fit([{ step: 1 }, { step: -1 }], { streams: { step: "gamma" } })).rejects.toThrow(
    /observation 1 .*"step" is -1/,
  );
  await expect(fit([{ step: 1 }, { stpe: 1 }], { streams: { step: "gamma" } })).rejects.toThrow(
    'observation 1 has no "step"',
  );
  expect(() => model.decode([1, 2])).toThrow("this model needs covariates");
  expect(() => model.forecast([1, 2], { steps: 2, covariates: covariatesOf(2) })).toThrow(
    "2 observations and 2 steps ahead",
  );
  expect(() => model.forecast([1, null], { steps: 1, covariates: covariatesOf(3) })).toThrow(
    "one of them is missing",
  );
  expect(() => RICH[5].model.forecast([null], { steps: 2, covariates: covariatesOf(3) })).toThrow(
    "more than one step ahead",
  );
  expect(() => explain.forward(model, [1, 2])).toThrow("take no covariates or lags");
  const level = gaussian({ a: { mean: 0, sd: 1 }, b: { mean: 1, sd: 1 } });
  expect(() => hmm({ chain, emissions: level, slopes: { a: { c: { x: 1 } } } })).toThrow(
    'slopes.a has an entry "c"',
  );
});
