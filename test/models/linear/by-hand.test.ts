import { expect, test } from "vitest";
import {
  explain,
  fitLogistic,
  fitMaxEnt,
  fitMemm,
  loadModel,
  logistic,
  maxEnt,
  memm,
  saveModel,
  TrelliumError,
} from "../../../src";
import { modelBlock } from "../../../src/display/draw/models";
import { fileWith } from "../../support/machine";
import { allPaths, expectClose } from "../../support/numbers";

const { log } = Math;

const rain = logistic({ intercept: log(1 / 4), weights: { wet: log(6), "sky=grey": log(2), wind: log(3) } });

const sky = maxEnt({
  labels: ["sun", "cloud", "rain"],
  intercepts: { sun: log(2) },
  weights: { wet: { rain: log(5), cloud: log(3) } },
});

const tagger = memm({
  states: ["N", "V"],
  weights: { dogs: { N: log(2) }, bark: { V: log(3) } },
  intercepts: { V: log(2) },
  initial: { N: log(3) },
  transitions: { N: { V: log(1.5) }, V: { V: -Infinity } },
});
const WORDS = [["dogs"], ["bark"]];

test("a logistic model multiplies the odds by each feature's factor", () => {
  expectClose(rain.probability([]), 1 / 5);
  expectClose(rain.probability({ wet: true, sky: "grey", unknown: 7 }), 3 / 4);
  expectClose(rain.probability({ wind: 2 }), 9 / 13);
  expect([rain.intercept, rain.weights.wet]).toEqual([log(1 / 4), log(6)]);
  expect(logistic({ weights: {} }).probability(["any"])).toBe(0.5);
});

test("a MaxEnt model gives each label its factor's share", () => {
  expectClose(sky.probabilities([]), [2 / 4, 1 / 4, 1 / 4]);
  expectClose(sky.probabilities(["wet"]), [2 / 10, 3 / 10, 5 / 10]);
  expect(sky.predict(["wet"])).toBe("rain");
  expect(sky.strongest({ count: 1 })).toEqual([{ feature: "wet", state: "rain", weight: log(5) }]);
});

test("an MEMM multiplies each step's share, and −Infinity forbids a step", () => {
  // First N : V = 2·3 : 2. After N it is 1 : 3·2·1.5, and after V only N may come.
  const posterior = tagger.posterior(WORDS);
  const chances = allPaths(["N", "V"], 2).map((path) => Math.exp(posterior.logProbability(path)));
  expectClose(chances, [3 / 40, 27 / 40, 1 / 4, 0]);
  expect(tagger.transitions).toEqual({ N: { N: 0, V: log(1.5) }, V: { N: 0, V: -Infinity } });
  const startsWithV = memm({ states: ["N", "V"], weights: { dogs: { N: 50 } }, initial: { N: -Infinity } });
  expect(startsWithV.decode([["dogs"], ["dogs"]])).toEqual(["V", "N"]);
});

test("their explanations reach the same fractions", () => {
  expectClose(explain.prediction(rain, ["wet"]).value, [2 / 5, 3 / 5]);
  expectClose(explain.prediction(sky, ["wet"]).value, [2 / 10, 3 / 10, 5 / 10]);
  expectClose(explain.prediction(tagger, WORDS, { position: 1 }).value, [13 / 40, 27 / 40]);
  // The paths' factors are 6, 54, 2 and 0.
  expectClose(explain.normalisation(tagger, WORDS, ["N", "V"]).value, [27 / 40, 54 / 62]);
});

test.each([
  ["Logistic regression", rain, (model) => model.probability({ wet: true, wind: 0.3 })],
  ["Logistic regression", logistic({ weights: {} }), (model) => model.probability([])],
  ["MaxEnt classifier", sky, (model) => model.probabilities(["wet"])],
  ["MaxEnt classifier", maxEnt({ labels: ["a"], weights: { x: {} } }), (model) => model.probabilities(["x"])],
  ["MEMM", tagger, (model) => model.posterior(WORDS).top(4)],
  ["MEMM", memm({ states: ["a", "b"], weights: {} }), (model) => model.posterior(WORDS).top(4)],
])("a %s written by hand is drawn, saved and loaded", (title, model, ask) => {
  const path = fileWith("");
  saveModel(model, path);
  const loaded = loadModel(path, model.kind);
  expect(ask(loaded)).toEqual(ask(model));
  expect(JSON.stringify(modelBlock(model))).toContain(title);
  expect(modelBlock(loaded)).toEqual(modelBlock(model));
});

test("a fitted model's members write it down again", async () => {
  const data = [0, 1, 2, 3, 4, 5].map((x) => ({
    features: { x, 10: x % 2, 2: 1 / (1 + x) },
    label: x % 3 > 0,
  }));
  const { model } = await fitLogistic(data, { l2: 1 });
  const copy = logistic({ intercept: model.intercept, weights: model.weights });
  expect(modelBlock(copy)).toEqual(modelBlock(model));
  expect(copy.probability(data[3].features)).toBe(model.probability(data[3].features));

  const named = data.map(({ features, label }) => ({ features, label: String(label) }));
  const fitted = (await fitMaxEnt(named, { l2: 1 })).model;
  const again = maxEnt({ labels: fitted.labels, intercepts: fitted.intercepts, weights: {} });
  expect(again.probabilities([])).toEqual(fitted.probabilities({ x: 0, 10: 0, 2: 0 }));
});

test("training continues from an MEMM written by hand, and keeps its forbidden step", async () => {
  const data = [{ observations: [...WORDS, ["cats"]], states: ["N", "V", "N"] }];
  const { model } = await fitMemm(data, { start: tagger, l2: 0.1 });
  expect(model.decode(data[0].observations)).toEqual(data[0].states);
  expect(model.transitions.V.V).toBe(-Infinity);
});

test("any name will do, and later changes to the spec don't reach the model", () => {
  const names = ["constructor", "__proto__"];
  const weights = JSON.parse('{ "__proto__": { "__proto__": 1 } }');
  const [classifier, chain] = [maxEnt({ labels: names, weights }), memm({ states: names, weights })];
  weights.__proto__.__proto__ = -1;
  expect([classifier.predict(["__proto__"]), ...chain.decode([["__proto__"]])]).toEqual([names[1], names[1]]);
  expect(logistic({ weights: JSON.parse('{ "__proto__": 1000 }') }).probability(["__proto__"])).toBe(1);
});

const [labels, states, weights] = [["a", "b"], ["a", "b"], {}];

test.each([
  [logistic, undefined, "logistic takes an object with intercept, weights"],
  [logistic, { weights, bias: 1 }, 'logistic has no option "bias"'],
  [logistic, {}, "weights must be an object of names and values"],
  [logistic, { weights: [1, 2] }, "weights must be an object of names and values"],
  [logistic, { weights: { x: "1" } }, 'weights.x is "1", not a finite number'],
  [logistic, { weights, intercept: NaN }, "intercept is NaN, not a finite number"],
  [maxEnt, { states, weights }, 'maxEnt has no option "states"; it takes labels'],
  [maxEnt, { labels: ["a", "a"], weights }, 'labels lists "a" twice'],
  [maxEnt, { labels, weights: { x: 1 } }, "weights.x must be an object of names and values"],
  [maxEnt, { labels, weights: { x: { c: 1 } } }, 'weights.x has an entry "c", which is not one of a, b'],
  [maxEnt, { labels, weights, intercepts: { a: Infinity } }, "intercepts.a is Infinity, not a finite number"],
  [memm, { states: [], weights }, "states is empty"],
  [memm, { states, weights: { x: { a: -Infinity } } }, "weights.x.a is -Infinity, not a finite number"],
  [memm, { states, weights, transitions: { c: {} } }, 'transitions has an entry "c"'],
  [memm, { states, weights, transitions: { a: { c: -Infinity } } }, 'transitions.a has an entry "c"'],
  [memm, { states, weights, transitions: { a: { b: Infinity } } }, "transitions.a.b is Infinity"],
  [
    memm,
    { states, weights, transitions: { b: { a: -Infinity, b: -Infinity } } },
    "transitions.b is -Infinity for every state",
  ],
  [memm, { states: ["a"], weights, initial: { a: -Infinity } }, "initial is -Infinity for every state"],
])("a bad spec is refused, and the error names the cause (%#)", (make, spec, message) => {
  expect(() => make(spec)).toThrow(TrelliumError);
  expect(() => make(spec)).toThrow(message);
});
