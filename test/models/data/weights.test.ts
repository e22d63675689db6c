// A weight of 2 is a repeat, and 0 leaves the item out.
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  accuracy,
  compareTaggers,
  confusion,
  crf,
  crossValidate,
  fitCrf,
  fitLogistic,
  fitMaxEnt,
  fitMemm,
  fitMlp,
  labelScores,
  trainTestSplit,
} from "../../../src";
import { seededRandom } from "../../../src/numerics/random";
import { expectClose, total } from "../../support/numbers";

const repeated = (items) => items.flatMap(({ weight, ...item }) => Array(weight).fill(item));
const forSeeds = (check) =>
  fc.assert(
    fc.asyncProperty(fc.nat(), (seed) => check(seededRandom(seed))),
    { seed: 24, numRuns: 5, endOnFailure: true },
  );
const pick = (random, items) => items[Math.floor(random() * items.length)];

const examples = (random, labels) => [
  { features: { x: 1e6, sky: "left out" }, label: labels[0], weight: 0 },
  ...Array.from({ length: 120 }, () => ({
    features: { x: random(), sky: pick(random, ["sun", "fog"]) },
    label: pick(random, labels),
    weight: pick(random, [0, 1, 2, 5]),
  })),
];

const sequences = (random, labels, count = 25) => [
  { observations: [["left out"]], states: ["B-left"], weight: 0 },
  ...Array.from({ length: count }, () => {
    const states = Array.from({ length: pick(random, [0, 1, 3, 6]) }, () => pick(random, labels));
    const observations = states.map(() => [pick(random, [..."uvw"])]);
    return { observations, states, weight: pick(random, [0, 1, 2, 5]) };
  }),
];

test("a table of counts gives its odds ratio, and the weights option multiplies", async () => {
  const table = [1, 0].flatMap((x) =>
    [true, false].map((label) => ({ features: { x }, label, weight: label === (x === 1) ? 90 : 10 })),
  );
  const { coefficients, warnings } = await fitLogistic(table);
  expectClose(
    [coefficients[1].oddsRatio, coefficients[1].standardError],
    [81, Math.sqrt(2 / 90 + 2 / 10)],
    1e-6,
  );
  expect(warnings).toEqual([]);
  expectClose((await fitLogistic(table, { weights: [2, 1, 1, 1] })).coefficients[1].oddsRatio, 162, 1e-6);
  await expect(fitLogistic(table.with(2, { ...table[2], weight: -1 }))).rejects.toThrow(
    "example 2: weight is -1",
  );
});

test.each([
  [fitLogistic, [true, false], {}],
  [fitLogistic, [true, false], { l2: 2 }],
  [fitMaxEnt, [..."abc"], { reference: "a" }],
])("a classifier's weights, errors and criteria are those of repeats: %#", (fit, labels, options) =>
  forSeeds(async (random) => {
    const data = examples(random, labels);
    const summary = ({ coefficients, logLikelihood, sampleSize, aic, bic }) => [
      coefficients.map(({ weight, standardError }) => [weight, standardError ?? 0]),
      [logLikelihood, sampleSize, aic ?? 0, bic ?? 0],
    ];
    expectClose(summary(await fit(data, options)), summary(await fit(repeated(data), options)), 1e-5, 1);
  }),
);

test.each([
  ["sigmoid", [true, false]],
  ["softmax", [..."abc"]],
  ["linear", [1, 2, 7]],
])("a network with a %s head is that of repeats", (head, labels) =>
  forSeeds(async (random) => {
    const data = examples(random, labels).slice(0, 30);
    const summary = async (items) => {
      const { model, logLikelihood, loss } = await fitMlp(items, {
        head,
        hidden: [2],
        l2: 0.5,
        maxIterations: 12,
      });
      return [model.layers, logLikelihood, loss];
    };
    expectClose(await summary(data), await summary(repeated(data)), 1e-6, 1);
  }),
);

const taggerSummary = ({ model, logLikelihood, loss }) => [
  model.posterior([["u"], ["v"], ["w"]]).marginals(),
  [model.weightCount, logLikelihood, loss],
];

test.each([
  [fitMemm, [..."abc"]],
  [fitCrf, [..."abc"]],
  [fitCrf, [..."abcdefghi"]],
  [fitCrf, ["a", "a", "b", "b", "c", null]],
])("a tagger is that of repeats: %#", (fit, labels) =>
  forSeeds(async (random) => {
    const data = sequences(random, labels);
    const fits = [await fit(data, { l2: 1 }), await fit(repeated(data), { l2: 1 })];
    expectClose(...fits.map(taggerSummary), 1e-4, 1);
  }),
);

test.each([[fitMemm], [fitCrf]])("so is one that is trained in shards: %#", async (fit) => {
  const data = sequences(seededRandom(1), [..."abc"], 17_000);
  const fits = [await fit(data, { l2: 100, threads: 1 }), await fit(repeated(data), { l2: 100, threads: 1 })];
  expectClose(...fits.map(taggerSummary), 1e-4, 1);
});

test("taggers' scores are those of repeats", () =>
  forSeeds(async (random) => {
    const states = ["O", "B-X", "I-X"];
    const model = crf({ states, weights: { u: { O: 1 }, v: { "B-X": 2 }, w: { "I-X": 0.5 } } });
    const data = sequences(random, states);
    const [weighted, copied] = [data, repeated(data)].map((items) => ({
      ...compareTaggers({ model }, items)[0],
      tagger: 0,
    }));
    expectClose(weighted, copied, 1e-12, 1);
  }));

test("scores take weights", () => {
  const given = [[..."aabc"], [..."abbb"], { weights: [3, 1, 2, 0] }];
  expect(accuracy(...given)).toBe(5 / 6);
  expect(confusion(...given)).toEqual({ a: { a: 3, b: 1 }, b: { a: 0, b: 2 } });
  expect(labelScores(...given)[1]).toEqual({
    label: "b",
    precision: 2 / 3,
    recall: 1,
    f1: 4 / 5,
    support: 2,
  });
});

test("splits leave out a weight of 0, and a fold counts by its weight", async () => {
  const data = examples(seededRandom(3), [true, false]);
  const share = (items) => total(items.map((x) => x.weight * x.label)) / total(items.map((x) => x.weight));
  const { mean } = await crossValidate(data, { seed: 1 }, (_, held) => share(held));
  expectClose(mean, share(data));
  const kept = data.filter(({ weight }) => weight > 0);
  expect(trainTestSplit(data, { seed: 1 })).toEqual(trainTestSplit(kept, { seed: 1 }));
  const parcels = [0, 0, 3, 4].map((weight) => ({ weight }));
  expect(trainTestSplit(parcels, { test: 0.25, seed: 1 }).train).toHaveLength(3);
});
