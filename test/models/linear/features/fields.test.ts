import { describe, expect, test } from "vitest";
import {
  explain,
  fitLogistic,
  fitMaxEnt,
  fitMlp,
  logistic,
  modelFromJson,
  modelToJson,
} from "../../../../src";
import { seededRandom } from "../../../../src/numerics/random";
import { expectClose } from "../../../support/numbers";

const people = Array.from({ length: 60 }, (_, n) => ({
  features: { age: 20 + n, zip: ["10", "20", "30"][n % 3], smokes: n % 4 === 0 },
  label: (n * 7) % 60 < n,
}));
const edited = (edit) => people.map(({ features, label }, n) => ({ features: edit(features, n), label }));
const named = (data) => data.map(({ features, label }) => ({ features, label: String(label) }));
const ASKED = { age: 70, zip: "10", smokes: true };

describe.each([
  ["logistic", fitLogistic, "probability"],
  ["MaxEnt", (data, options) => fitMaxEnt(named(data), options), "probabilities"],
  ["MLP", (data, options) => fitMlp(data, { head: "sigmoid", hidden: [], ...options }), "probability"],
])("a %s model", (name, fit, method) => {
  test.each([
    [{ ...ASKED, age: "70" }, '"age" is the text "70"'],
    [{ Age: 70, zip: "10" }, /lack "age".*"Age"/],
    [{ zip: "10" }, 'lack "age"'],
    [{ age: 70 }, 'lack "zip"'],
    [{ age: 70, zip: "10", Smokes: true }, 'lack "smokes"'],
    [{ ...ASKED, smokes: "yes" }, '"smokes" is the text "yes"'],
    [{ ...ASKED, zip: 10 }, "takes text"],
    [{ ...ASKED, zip: 40 }, "takes text"],
    [{ ...ASKED, zip: "40" }, "never saw; it knows 10, 20, 30"],
  ])("refuses %j, also when loaded or explained", async (question, message) => {
    const { model } = await fit(people);
    const loaded = modelFromJson(modelToJson(model));
    expect(loaded[method](ASKED)).toEqual(model[method](ASKED));
    for (const each of [model, loaded]) {
      expect(() => each[method](question)).toThrow(message);
      if (name !== "MLP") expect(() => explain.prediction(each, question)).toThrow(message);
    }
  });

  test("answers for an unseen level with a penalty, and ignores a key that it doesn't need", async () => {
    const { model } = await fit(people, { l2: 1 });
    expect(model[method]({ ...ASKED, zip: "40", id: 7 })).toEqual(model[method]({ age: 70, smokes: true }));
  });

  test("refuses a number that some examples lack, unless told that it is 0 there", async () => {
    const gappy = edited(({ age }, n) => (n % 5 ? { age } : {}));
    await expect(fit(gappy)).rejects.toThrow('"age" is absent from 12 of 60 examples');
    const zeros = await fit(edited(({ age }, n) => ({ age: n % 5 ? age : 0 })));
    expectClose((await fit(gappy, { sparse: true })).logLikelihood, zeros.logLikelihood, 1e-7);
    await expect(fit(edited(({ age }, n) => ({ age: n === 9 ? "NA" : age })))).rejects.toThrow(
      "text in example 9",
    );
  });
});

// Words that are as common as Zipf's law says.
const random = seededRandom(1);
const lines = Array.from({ length: 40 }, (_, n) =>
  Array.from({ length: 5 + n }, () => Math.floor(300 ** random())),
);
const bags = (value, extra = () => ({})) =>
  lines.map((words, n) => ({
    features: {
      ...Object.fromEntries(
        words.map((word) => [`w:${word}`, value(words.filter((w) => w === word).length, words)]),
      ),
      ...extra(n),
    },
    label: n % 2 === 0,
  }));

test.each([
  ["presence", () => 1],
  ["counts", (count) => count],
  ["shares", (count, words) => count / words.length],
])("words' %s may be absent, but an age among them may not", async (_, value) => {
  const { model } = await fitLogistic(bags(value), { l2: 1 });
  expectClose(model.probability({ unheard: 2 }), 1 / (1 + Math.exp(-model.intercept)));
  const aged = await fitLogistic(
    bags(value, (n) => ({ age: 40 + n })),
    { l2: 1 },
  );
  expect(() => aged.model.probability({ Age: 70 })).toThrow('lack "age"');
  await expect(
    fitLogistic(
      bags(value, (n) => (n % 5 ? { age: 40 + n } : {})),
      { l2: 1 },
    ),
  ).rejects.toThrow('"age" is absent');
});

test("weights written by hand refuse text for a number", () =>
  expect(() => logistic({ weights: { age: 1 } }).probability({ age: "70" })).toThrow("takes a number"));

test("the reference level doesn't depend on the rows' order", async () => {
  const [forward, backward] = [await fitLogistic(people), await fitLogistic(people.toReversed())];
  for (const [name, weight] of Object.entries(forward.model.weights))
    expectClose(backward.model.weights[name], weight, 1e-5, 1);
  expect(backward.model.weights["zip=10"]).toBe(0);
});
