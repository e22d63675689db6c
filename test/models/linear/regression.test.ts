import { expect, test } from "vitest";
import {
  fitHmm,
  fitLogistic,
  fitMaxEnt,
  likelihoodRatioTest,
  loadModel,
  readCsv,
  roc,
  saveModel,
} from "../../../src";
import { fileWith } from "../../support/machine";
import { expectClose } from "../../support/numbers";

// From statsmodels' GLM with freq_weights and its MNLogit, and scikit-learn's roc_curve and LogisticRegression.
const PEERS = {
  weighted: {
    weights: [0.489694764, 0.37582575, -0.126825802],
    errors: [0.195399868, 0.0418419563, 0.00882220579],
    criteria: [-930.226657, 1866.45331, 1882.66524],
  },
  multinomial: {
    weights: [0.141170134, 0.28857143, -0.117771964, -0.978631256, 0.563489663, -0.135764452],
    errors: [0.233034414, 0.0496997769, 0.0104845049, 0.280080193, 0.0543929674, 0.0130888991],
    criteria: [-1229.23109, 2470.46217, 2502.18343],
  },
  test: [0.11316645, 2.0, 0.944987835],
  roc: { area: 0.6634500090025552, count: 80, point: [5.3, 0.0453460621, 0.166934189] },
  weightedArea: 0.6509417136030039,
  penalised: [0.394162733, 0.325609196, 0.280228071],
};

const table = readCsv("notebooks/data/seattle-weather.csv");
const [wind, warmth, rain] = ["wind", "temp_max", "precipitation"].map((column) => table.numbers(column));
const weights = rain.map((_, t) => (t % 4) * 0.75);
const both = (t) => ({ wind: wind[t], warmth: warmth[t] });
const wet = (features = both) => rain.map((mm, t) => ({ features: features(t), label: mm > 0 }));
const amounts = (features = both) =>
  rain.map((mm, t) => ({ features: features(t), label: mm > 5 ? "much" : mm > 0 ? "little" : "none" }));
const summary = ({ coefficients, logLikelihood, aic, bic }) => ({
  weights: coefficients.map(({ weight }) => weight),
  errors: coefficients.map(({ standardError }) => standardError),
  criteria: [logLikelihood, aic, bic],
});

test("weighted logistic regression agrees with statsmodels", async () => {
  expectClose(summary(await fitLogistic(wet(), { weights })), PEERS.weighted, 1e-5);
});

test.each([1e-12, 1e12])("weights that are all %d times as large change only the errors", async (factor) => {
  const fit = await fitLogistic(wet(), { weights: Float64Array.from(weights, (weight) => weight * factor) });
  expectClose(summary(fit).weights, PEERS.weighted.weights, 1e-5);
  expectClose(
    summary(fit).errors,
    PEERS.weighted.errors.map((error) => error / Math.sqrt(factor)),
    1e-5,
  );
  expectClose([fit.loss, fit.history.at(-1).loss], [-fit.logLikelihood, -fit.logLikelihood]);
  expect(fit.warnings).toEqual([]);
});

test("weights go with a penalty as in scikit-learn", async () => {
  const { model, aic } = await fitMaxEnt(amounts(), { weights, l2: 30 });
  const { none, little, much } = model.probabilities({ wind: 4, warmth: 12 });
  expectClose([none, little, much], PEERS.penalised, 1e-5);
  expect(aic).toBe(null);
});

test("a whole weight is as many copies, also of a category, and 0 is none", async () => {
  const data = amounts((t) => ({ wind: wind[t], day: t === 0 ? "first" : "abc"[t % 3] }));
  const counts = data.map((_, t) => t % 4);
  const copies = data.flatMap((example, t) => new Array(counts[t]).fill(example));
  const fits = [
    await fitMaxEnt(data, { weights: counts, reference: "none" }),
    await fitMaxEnt(copies, { reference: "none" }),
  ];
  const [weighted, copied] = fits.map((fit) =>
    summary({ ...fit, coefficients: fit.coefficients.filter((row) => row.standardError) }),
  );
  expectClose(weighted, copied, 1e-5, 1);
  expect(fits[0].parameterCount).toBe(2 * 4);
});

test("against a reference label, the coefficients are statsmodels', and the model is saved whole", async () => {
  const fit = await fitMaxEnt(amounts(), { reference: "none" });
  const coefficients = ["little", "much"].flatMap((label) =>
    fit.coefficients.filter((row) => row.label === label),
  );
  expectClose(summary({ ...fit, coefficients }), PEERS.multinomial, 1e-5);
  const plain = await fitMaxEnt(amounts());
  expectClose([plain.aic, plain.bic], PEERS.multinomial.criteria.slice(1), 1e-8);
  const file = fileWith("");
  saveModel(fit.model, file);
  expectClose(loadModel(file, "maxEnt").probabilities(both(0)), plain.model.probabilities(both(0)), 1e-5);
});

test("a feature that repeats others is no parameter", async () => {
  const fit = await fitLogistic(wet((t) => ({ ...both(t), sum: wind[t] + warmth[t], always: 3 })));
  expect(fit.parameterCount).toBe(3);
});

test("the likelihood-ratio test agrees with statsmodels, in either order", async () => {
  const smaller = await fitMaxEnt(amounts((t) => ({ warmth: warmth[t] })));
  const larger = await fitMaxEnt(
    amounts((t) => ({ warmth: warmth[t], odd: t % 2 })),
    { reference: "much" },
  );
  const { statistic, degreesOfFreedom, pValue, warnings } = likelihoodRatioTest(smaller, larger);
  expectClose([statistic, degreesOfFreedom, pValue], PEERS.test, 1e-5);
  expect(warnings).toEqual([]);
  expect(likelihoodRatioTest(larger, smaller).pValue).toBe(pValue);
});

test("fits that the test doesn't hold for are refused", async () => {
  const [full, windy] = [await fitLogistic(wet()), await fitLogistic(wet((t) => ({ wind: wind[t] })))];
  const against = async (fit) => likelihoodRatioTest(await fit, full);
  await expect(against(fitLogistic(wet(() => ({})).slice(1)))).rejects.toThrow("1460 and 1461 observations");
  await expect(
    against(
      fitLogistic(
        wet(() => ({})),
        { l2: 1 },
      ),
    ),
  ).rejects.toThrow("no penalty");
  await expect(against(full)).rejects.toThrow("both fits have 3 parameters");
  await expect(against(full.model)).rejects.toThrow("takes two fits");
  const noise = await fitLogistic(wet((t) => ({ a: t % 2, b: t % 3 })));
  expect(() => likelihoodRatioTest(windy, noise)).toThrow('lacks "wind"');
  await expect(against(fitLogistic(wet((t) => ({ t }))))).rejects.toThrow('lacks "t"');
  const hidden = (states) =>
    fitHmm([{ observations: wind.slice(0, 99) }], { emissions: "gaussian", states, restarts: 1 });
  const [one, two] = [await hidden(1), await hidden(2)];
  expect(() => likelihoodRatioTest(one, two)).toThrow("Use compareHmms");
});

test.each([
  [{ weights: [1, 2] }, "there are 2 weights for 1,461 examples"],
  [{ weights: weights.with(5, -1) }, "weight 5 is -1"],
  [{ weights: weights.with(6, null) }, "weight 6 is null"],
  [{ weights: weights.map(() => 0) }, "every weight is 0"],
  [{ reference: "dry" }, 'reference is "dry"'],
  [{ reference: "none", pairs: "seen" }, 'needs pairs: "all"'],
])("bad options are refused: %#", async (options, message) => {
  await expect(fitMaxEnt(amounts(), options)).rejects.toThrow(message);
});

test("a weighted ROC curve has scikit-learn's area", () => {
  const isWet = rain.map((mm) => mm > 0);
  expectClose(roc(isWet, wind, { weights }).area, PEERS.weightedArea);
  expect(
    roc(
      [
        [null, true],
        [false, true],
      ],
      [
        [9, 3],
        [2, 1],
      ],
      { weights: [7, 3, 1, 1] },
    ).area,
  ).toBe(3 / 4);
  expect(() => roc([true, false], [1, 2], { weights: [1] })).toThrow("2 labels, but 1 weight");
  expect(() => roc([true, false], [1, 2], { weights: [1, -1] })).toThrow("weight 1 is -1");
  expect(() => roc([true, false], [1, 2], { weights: [1, 0] })).toThrow("needs both kinds");
});

test("the ROC curve agrees with scikit-learn, where many scores tie", () => {
  const { area, points } = roc(
    rain.map((mm) => mm > 0),
    wind,
  );
  expectClose({ area, count: points.length, point: points[30] }, PEERS.roc, 1e-8);
  const named = roc(
    [...amounts().map(({ label }) => label), null],
    [...wind, 0].map((x) => ({ none: -x })),
    { positive: "none" },
  );
  expectClose(named.area, area);
  expect(() => roc(["a", "b"], [1, 2])).toThrow('position 0: the label is "a"');
  expect(() => roc([true, true], [1, 2])).toThrow("needs both kinds");
  expect(() => roc([true, false], [1, NaN])).toThrow("position 1: the score is NaN");
});
