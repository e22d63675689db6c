import { expect, test } from "vitest";
import * as T from "../../src";
import { uniformChain } from "../support/models";
import { expectClose } from "../support/numbers";

const { hmm, plot } = T;
const normal = (x, mean, sd) => Math.exp(-0.5 * ((x - mean) / sd) ** 2) / (sd * Math.sqrt(2 * Math.PI));
const sigmoid = (z) => 1 / (1 + Math.exp(-z));
const total = (values) => values.reduce((a, b) => a + b, 0);
const named = ({ data }, name) => data.filter((trace) => trace.name === name);
const alone = (emissions) => hmm({ chain: uniformChain(["a"]), emissions });
const expectCurve = ({ x, y }, density, tolerance = 1e-6) => expectClose(y, x.map(density), tolerance);

test("the Q-Q plot has scipy's normal quantiles, and says what it leaves out", () => {
  const { data, layout } = plot.quantiles([3, null, -1, Infinity, 10, 2]);
  expectClose(data[0].x, [-1.15034938, -0.318639364, 0.318639364, 1.15034938], 1e-8);
  expect(data[0].y).toEqual([-1, 2, 3, 10]);
  expect(data[1].y).toEqual(data[1].x);
  expect(layout.annotations[0].text).toBe("Left out: 1 infinite value.");
});

test("a long Q-Q plot keeps its tails, and says that it is thinned", () => {
  const { data, layout } = plot.quantiles(Float64Array.from({ length: 50_000 }, (_, t) => t));
  const { y } = data[0];
  expect([new Set(y).size, y[0], y[249], y.at(-250), y.at(-1)]).toEqual([2000, 0, 249, 49_750, 49_999]);
  expect(layout.annotations[0].text).toBe("2,000 of 50,000 values are drawn.");
});

test('the autocorrelation is that of statsmodels\' acf, with missing="conservative"', () => {
  const { data } = plot.autocorrelation([1, 3, null, 2, 5, 4, null, 8, 6, 7], { lags: 4 });
  expectClose(data[0].y, [0.303571429, 0.285714286, 0.214285714, -0.244047619], 1e-8);
  expectClose([data[1].y[0], -data[2].y[0]], [1.96 / Math.sqrt(8), 1.96 / Math.sqrt(8)], 1e-4);
});

test("no pair spans two series", () => {
  // The products are 1 and 1, over 4 squares. The pair across the join would add −1.
  expect(
    plot.autocorrelation([
      [1, 1],
      [-1, -1],
    ]).data[0].y,
  ).toEqual([0.5]);
});

const moving = hmm({
  chain: uniformChain(["a", "b"]),
  slopes: { a: { b: { water: 2, season: { dry: 0, wet: -1 } } } },
  emissions: T.streams({
    step: T.withZeros(T.gamma({ a: { mean: 1, sd: 1 }, b: { mean: 2, sd: 2 } }), { a: 0.5, b: 0.25 }),
    gait: T.categorical({ symbols: ["walk", "run"], table: { a: { walk: 1 }, b: { run: 1 } } }),
  }),
});
// The gait gives the state away: a, a, a, b.
const records = [0, 1, 2, 3].map((step) => ({ step, gait: step < 3 ? "walk" : "run" }));
const covariates = records.map(({ step }) => ({ water: step, season: "dry" }));

test("transitions and the long run follow the logit, against a number or a category", () => {
  const options = { from: -1, to: 1, at: { season: "wet" } };
  const [fromA, fromB] = named(plot.covariate(moving, "water", options), "to b");
  expectCurve(fromA, (z) => sigmoid(2 * z - 1));
  expectCurve(fromB, () => 0.5);
  const [inB] = named(plot.covariate(moving, "water", { ...options, show: "states" }), "b");
  expectCurve(inB, (z) => sigmoid(2 * z - 1) / (sigmoid(2 * z - 1) + 0.5));
  const bySeason = plot.covariate(moving, "season", { at: { water: 1 } });
  expect(bySeason.layout.xaxis.ticktext).toEqual(["dry", "wet"]);
  expectClose(named(bySeason, "to b")[0].y, [sigmoid(2), sigmoid(1)], 1e-9);
  expect(plot.covariate(moving, "water", { values: [10, null, 2, 10], at: options.at }).data[0].x).toEqual([
    2, 10,
  ]);
});

test("each stream has a panel, and a mass at zero is a probability apart from the density", () => {
  const figure = plot.emissions(moving, records, { covariates });
  const [curve, mass, gaits] = named(figure, "a");
  expectCurve(curve, (x) => 0.75 * 0.5 * Math.exp(-x));
  expect(Math.min(...curve.x)).toBeGreaterThan(0);
  expect([mass.x, named(figure, "b")[1].x, gaits.y]).toEqual([[0.375], [0.0625], [1, 0]]);
  const [bars, zeros] = named(figure, "data");
  expectClose([total(bars.y) * (bars.x[1] - bars.x[0]), zeros.x[0]], [0.75, 0.25], 1e-8);
  expect(new Set([curve.yaxis, mass.yaxis, gaits.yaxis]).size).toBe(3);
  expect(plot.emissions(moving, [{ observations: records, covariates }])).toEqual(figure);
  expect(plot.emissions(moving, records, { covariates, stream: "gait" }).data.at(-1).y).toEqual([0.75, 0.25]);
});

test("a regression's density is averaged over the positions, with no lag across two sequences", () => {
  const model = alone(T.regression("gaussian", { a: { intercept: 1, lags: [2], sd: 1 } }));
  const [curve] = named(plot.emissions(model, [{ observations: [0, 2] }, { observations: [1, 4] }]), "a");
  expectCurve(curve, (x) => (normal(x, 1, 1) + normal(x, 3, 1)) / 2);
  const cycle = Array.from({ length: 4000 }, (_, t) => t % 2);
  expectCurve(
    named(plot.emissions(model, cycle), "a")[0],
    (x) => (normal(x, 1, 1) + normal(x, 3, 1)) / 2,
    0.005,
  );
});

test("a vector's dimension has its marginal, in a mixture too", () => {
  const at = (mean) =>
    T.multivariateGaussian({
      a: {
        mean,
        covariance: [
          [1, 1],
          [1, 4],
        ],
      },
    });
  const vectors = [
    [0, 5],
    [1, 9],
  ];
  expectCurve(named(plot.emissions(alone(at([0, 7])), vectors), "a")[1], (x) => normal(x, 7, 2));
  const mixed = alone(T.mixture([at([0, 5]), at([0, 9])], { a: [0.25, 0.75] }));
  const [curve] = named(plot.emissions(mixed, vectors, { dimension: 1 }), "a");
  expectCurve(curve, (x) => 0.25 * normal(x, 5, 2) + 0.75 * normal(x, 9, 2));
});

test.each(
  Object.entries({
    "Student's t": T.studentT({ a: { mean: 0, scale: 1, degreesOfFreedom: 2 } }),
    "a gamma of shape under 1": T.gamma({ a: { mean: 1, sd: 1.3 } }),
    "log-normal": T.logNormal({ a: { meanLog: 0, sdLog: 1 } }),
    "negative binomial": T.negativeBinomial({ a: { mean: 30, size: 3 } }),
    "von Mises": T.vonMises({ a: { mean: 3, concentration: 2 } }),
  }),
)("for %s, the curve and the histogram of its own draws have the same area", (_, emissions) => {
  const model = alone(emissions);
  const [bars, { x, y }] = plot.emissions(model, model.simulate({ length: 3000, seed: 1 }).observations).data;
  const area = total(x.slice(1).map((at, k) => ((at - x[k]) * (y[k] + y[k + 1])) / 2));
  expect(area).toBeGreaterThan(0.75);
  expect(Math.abs(area - total(bars.y) * (bars.x[1] - bars.x[0]))).toBeLessThan(0.04);
});

test("angles are wrapped, an outlier is counted beyond the axis, and a rare state stays in view", () => {
  const [bars] = plot.emissions(alone(T.vonMises({ a: { mean: 0, concentration: 1 } })), [4.7]).data;
  expect(bars.x[bars.y.findIndex(Boolean)]).toBeCloseTo(-Math.PI / 2);
  const values = [...Array.from({ length: 200 }, (_, t) => Math.sin(t)), 1000];
  const near = { mean: 0, sd: 1 };
  const { layout } = plot.emissions(alone(T.gaussian({ a: near })), values);
  expect(layout.annotations[0].text).toBe("Beyond the axis: 1 value.");
  const both = hmm({
    chain: uniformChain(["a", "b"]),
    emissions: T.gaussian({ a: near, b: { mean: 1000, sd: 1 } }),
  });
  expect(Math.max(...named(plot.emissions(both, values), "b")[0].y)).toBeCloseTo(normal(0, 0, 1) / 201, 6);
});

test("the trellis, the tags and the series take streams and covariates", () => {
  const unseen = [records[0], null, null];
  const options = { covariates: covariates.slice(0, 3), upTo: 2 };
  const { data, layout } = plot.trellis(moving, unseen, options);
  expect(data[2].text).toEqual(["0.00", sigmoid(2).toFixed(2)]);
  expect(layout.xaxis.ticktext).toEqual(["0<br>walk", "?", "?"]);
  expect(plot.tagged(moving, records, { covariates }).layout.annotations[3].text).toBe(
    "<b>3, run</b><br>b<br>1.00",
  );
  expect(plot.series(records, [..."aaab"], { stream: "step" }).data[0].y).toEqual([0, 1, 2, 3]);
});

test.each([
  [() => plot.quantiles([1, NaN]), "values[1] is NaN"],
  [() => plot.quantiles([null]), "no finite values"],
  [() => plot.autocorrelation([2, 2, null]), "a constant has no autocorrelation"],
  [() => plot.autocorrelation([1, 2], { lags: 2 }), "has only 2 values"],
  [() => plot.covariate(moving, "water", { from: 0, to: 1 }), 'also depend on "season"'],
  [() => plot.covariate(moving, "wind"), "one of water, season"],
  [() => plot.covariate(moving, "water", { at: covariates[0] }), "give values, or from and to"],
  [
    () => plot.covariate(moving, "season", { at: covariates[0], values: ["cold"] }),
    'the levels "dry", "wet"',
  ],
  [() => plot.covariate(alone(T.poisson({ a: { rate: 1 } })), "water"), "have no covariates"],
  [() => plot.emissions(moving, records), "this model needs covariates"],
  [() => plot.emissions(moving, records, { covariates, stream: "turn" }), "one of step, gait"],
  [() => plot.emissions(moving, records, { covariates, dimension: 0 }), "dimension is for vectors"],
  [() => plot.trellis(moving, records, { covariates: covariates.slice(1), upTo: 2 }), "3 records"],
  [() => plot.series(records, [..."aaab"]), "stream is one of step, gait"],
  [() => plot.transitions(moving), "chainAt"],
])("bad input %# is named", (call, message) => expect(call).toThrow(message));

test("a sequence of weight 3 is drawn as three of them would be, and one of weight 0 as none", () => {
  const model = alone(T.poisson({ a: { rate: 2 } }));
  const [few, many] = [{ observations: [0, 1] }, { observations: [2, 3] }];
  const { data } = plot.emissions(model, [few, { ...many, weight: 3 }, { observations: [9], weight: 0 }]);
  expect(data[0].y).toEqual([1 / 8, 1 / 8, 3 / 8, 3 / 8]);
});
