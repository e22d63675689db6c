import { expect, test } from "vitest";
import { asTagger, explain, fitLogistic, fitMaxEnt, fitMlp, plot, readCsv } from "../../../src";
import { LESSONS } from "../../support/machine";
import { AWKWARD } from "../../support/models";
import { expectClose, total } from "../../support/numbers";

const line = [-2, -1, 1, 2].map((x) => ({ features: { x }, label: x > 0 }));
const table = readCsv(`${LESSONS}/data/penguins.csv`);
const [lengths, depths, species] = [
  table.numbers("bill_length_mm"),
  table.numbers("bill_depth_mm"),
  table.labels("species"),
];
const penguins = species.flatMap((label, n) =>
  lengths[n] === null ? [] : [{ features: { length: lengths[n], depth: depths[n] }, label }],
);

test("separable classes get a warning, and with a penalty the exact weight", async () => {
  expect((await fitLogistic(line)).warnings).toEqual([expect.stringContaining("separable")]);
  const { model, warnings, stopped } = await fitLogistic(line, { l2: 0.5 });
  expectClose([model.weights.x, model.intercept], [1.00659431487355, 0], 1e-8, 1);
  expect([warnings, stopped]).toEqual([[], "converged"]);
});

const cells = (features, yes, no) =>
  [...Array(yes).fill(true), ...Array(no).fill(false)].map((label) => ({ features, label }));
const twoByTwo = [...cells({ x: 1 }, 30, 10), ...cells({ x: 0 }, 15, 45)];

test("a two-by-two table gives its odds ratio and Woolf's standard error", async () => {
  const [intercept, x] = (await fitLogistic(twoByTwo)).coefficients;
  expectClose([x.oddsRatio, x.standardError], [9, Math.sqrt(1 / 30 + 1 / 10 + 1 / 15 + 1 / 45)], 1e-7);
  expectClose(
    [intercept.weight, intercept.standardError],
    [Math.log(1 / 3), Math.sqrt(1 / 15 + 1 / 45)],
    1e-7,
  );
});

test("partly separable classes, and columns that repeat each other, are named", async () => {
  const partly = await fitLogistic([...twoByTwo, ...cells({ x: 0, rare: true }, 3, 0)]);
  expect(partly.warnings).toEqual([expect.stringMatching(/separable by rare,/)]);
  const twice = await fitLogistic(
    twoByTwo.map(({ features: { x }, label }) => ({ features: { x, again: 2 * x }, label })),
  );
  expect(twice.warnings).toEqual([expect.stringContaining("x, again")]);
});

test("penguins reach the optima of statsmodels and scikit-learn", async () => {
  const { model, logLikelihood, warnings } = await fitMaxEnt(penguins);
  expectClose(logLikelihood, -23.94573, 3e-7);
  expect([
    penguins.filter(({ features, label }) => model.predict(features) === label).length,
    warnings,
  ]).toEqual([330, []]);
  expectClose((await fitMaxEnt(penguins, { l2: 0.5 })).logLikelihood, -27.36865, 3e-7);
});

test("of the softmax weights that fit equally well, a fit gives those that sum to 0 over the classes", async () => {
  const { model } = await fitMaxEnt(penguins);
  const sumOf = (name) =>
    total(model.strongest({ count: 6 }).map(({ feature, weight }) => (feature === name ? weight : 0)));
  expectClose([total(Object.values(model.intercepts)), sumOf("length"), sumOf("depth")], [0, 0, 0], 1e-8, 1);
});

test.each([
  [1e-9, 0],
  [1e9, 0],
  [1, 1e9],
  [1e-4, 2e3],
])("a column times %d plus %d reaches the same optimum", async (unit, offset) => {
  const raw = penguins.map(({ features: { length, depth }, label }) => ({
    features: { length: length * unit + offset, depth, constant: 0.1 },
    label,
  }));
  const { model, logLikelihood, stopped } = await fitMaxEnt(raw);
  expect(stopped).toBe("converged");
  expectClose(
    [logLikelihood, total(raw.map(({ features, label }) => Math.log(model.probabilities(features)[label])))],
    [-23.94573, -23.94573],
    1e-6,
  );
});

test("an L1 fit meets the conditions of its optimum, with exact zeros", async () => {
  const data = penguins.map(({ features, label }, n) => ({
    features: { ...features, noise: Math.sin(n) },
    label: label === "Adelie",
  }));
  const { model, loss, logLikelihood } = await fitLogistic(data, { l1: 4 });
  const slope = (name) =>
    total(
      data.map(
        ({ features, label }) => (model.probability(features) - Number(label)) * (features[name] ?? 1),
      ),
    );
  expectClose(["intercept", "length", "depth"].map(slope), [0, 4, -4], 1e-3, 1);
  expect([model.weights.noise, Math.abs(slope("noise")) < 4]).toEqual([0, true]);
  expectClose(loss, 4 * total(Object.values(model.weights).map(Math.abs)) - logLikelihood);
});

test("features may be names, strings or booleans, have any name, and be unseen", async () => {
  const { model } = await fitMaxEnt(
    AWKWARD.map((name) => ({ features: [name, `k=${name}`], label: name })),
    { l2: 0.1 },
  );
  expect(model.labels).toEqual(AWKWARD);
  expect(AWKWARD.map((name) => model.predict({ k: name }))).toEqual(AWKWARD);
  expect(model.probabilities({ toString: true, 2: false, unseen: 7 })).toEqual(
    model.probabilities(["toString"]),
  );
  expect(asTagger(model).decode([["2"], ["10"]], { known: [null, "2"] })).toEqual(["2", "2"]);
  expect(model.strongest({ state: "10", count: 2 }).map(({ feature }) => feature)).toEqual(["10", "k=10"]);
});

test("explain and the regions figure show the model's own numbers", async () => {
  const { model } = await fitMaxEnt(penguins, { l2: 0.5 });
  expectClose(
    explain.prediction(model, penguins[0].features).value,
    model.probabilities(penguins[0].features),
  );
  const [{ x, y, z }] = plot.regions(model, penguins, { x: "length", y: "depth" }).data;
  for (const [i, j] of [
    [40, 5],
    [5, 40],
    [40, 40],
  ])
    expect(z[i][j] > 0).toBe(model.predict({ length: x[j], depth: y[i] }) === "Adelie");
});

const xor = [
  [0, 0],
  [0, 1],
  [1, 0],
  [1, 1],
].map(([a, b]) => ({ features: { a, b }, label: a !== b }));

test("a hidden layer learns XOR, which no hidden layer can't, and a seed repeats the fit", async () => {
  const fit = (options) => fitMlp(xor, { head: "sigmoid", l2: 1e-3, ...options });
  const { model } = await fit({ hidden: [4] });
  expect(xor.map(({ features }) => model.probability(features) > 0.5)).toEqual([false, true, true, false]);
  expectClose((await fit({ hidden: [] })).logLikelihood, 4 * Math.log(0.5), 1e-8);
  expect((await fit({ hidden: [4] })).model.layers).toEqual(model.layers);
  expect((await fit({ hidden: [4], seed: 1 })).model.layers).not.toEqual(model.layers);
});

test("with no hidden layer, a softmax head is MaxEnt and a linear head is least squares", async () => {
  expectClose((await fitMlp(penguins, { head: "softmax", hidden: [] })).logLikelihood, -23.94573, 1e-6);
  const { model } = await fitMlp(
    [
      [0, 1],
      [1, 2],
      [2, 6],
    ].map(([x, label]) => ({ features: { x }, label })),
    { head: "linear", hidden: [] },
  );
  expectClose(model.predict({ x: 3 }), 8, 1e-7);
});

test.each([
  [() => fitMaxEnt([]), "no examples"],
  [() => fitMaxEnt([{ features: { x: NaN }, label: "a" }]), 'example 0: the feature "x" is NaN'],
  [() => fitMaxEnt([{ features: [1, 2], label: "a" }]), "Give numbers in a record"],
  [() => fitLogistic([{ features: [], label: 1 }]), "example 0 has the label 1; it must be a boolean"],
  [() => fitLogistic(line.slice(2)), "needs examples of both"],
  [() => fitLogistic(line, { l2: -1 }), "l2 is -1"],
  [() => fitLogistic(line, { c2: 1 }), 'no option "c2"'],
  [() => fitMlp(line, { head: "softmax" }), "it must be a string"],
])("bad input is named: %s", (fit, message) => expect(fit()).rejects.toThrow(message));

test("a feature that always fires is left to the intercept, and changes no probability", async () => {
  const counts = [..."aaab"].map((label) => ({ features: ["always"], label }));
  const { model } = await fitMaxEnt(counts, { l2: 1 });
  expectClose(model.probabilities(["always"]).a, 3 / 4, 1e-7);
  expect(model.strongest()).toEqual([]);
});

test("a text feature's first level in sorted order is the reference, and the others have the log odds ratios and their errors", async () => {
  const data = [
    ...cells({ sky: "sun" }, 10, 30),
    ...cells({ sky: "fog" }, 20, 20),
    ...cells({ sky: "rain" }, 30, 5),
  ];
  const { coefficients, model, warnings } = await fitLogistic(data);
  const [intercept, sun, fog, rain] = coefficients;
  expect([warnings, fog]).toMatchObject([
    [],
    { feature: "sky=fog", weight: 0, standardError: null, oddsRatio: 1 },
  ]);
  // Woolf's formula: the variance of a log odds ratio is the sum of 1 / count.
  const error = (...counts) => Math.sqrt(total(counts.map((count) => 1 / count)));
  expectClose(
    [intercept, sun, rain].map(({ weight, standardError }) => [weight, standardError]),
    [
      [0, error(20, 20)],
      [Math.log(1 / 3), error(10, 30, 20, 20)],
      [Math.log(6), error(20, 20, 30, 5)],
    ],
    1e-6,
    0.1,
  );
  expectClose(
    ["sun", "fog", "rain"].map((sky) => model.probability({ sky })),
    [1 / 4, 1 / 2, 6 / 7],
    1e-6,
  );
  expect((await fitLogistic(data, { l2: 1 })).model.weights["sky=sun"]).toBeLessThan(0);
  // Where some examples lack the feature, they are the reference already.
  const partial = await fitLogistic([...data, ...cells({}, 5, 5)]);
  expectClose(partial.model.weights["sky=sun"], Math.log(1 / 3), 1e-6);
});
