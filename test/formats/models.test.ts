import { readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { fitMarkovChain, hmm, loadModel, modelFromJson, modelToJson, saveModel } from "../../src";
import { EVERY_MODEL, VERSION_1 } from "../support/every-model";
import { fileWith } from "../support/machine";
import { chainOf, office } from "../support/models";
import { expectClose } from "../support/numbers";

const text = (path) => readFileSync(path, "utf8");

test.each(Object.entries(EVERY_MODEL))(
  "a %s model loads to give identical results",
  async (_, [make, ask]) => {
    const [{ model }, path] = [await make(), fileWith("")];
    saveModel(model, path);
    const loaded = loadModel(path, model.kind);
    expect(ask(loaded)).toEqual(ask(model));
    expect(JSON.stringify(loaded)).toBe(JSON.stringify(model));
    expect(`${modelToJson(model)}\n`).toBe(text(path));
    expect(ask(modelFromJson(text(path), model.kind))).toEqual(ask(model));
  },
);

test("a model's text is checked as its file is", () => {
  const json = modelToJson(office);
  expect(() => modelFromJson(json, "crf")).toThrow("the text holds a model of kind hmm, not crf");
  expect(() => modelFromJson(json.slice(0, -9))).toThrow("the text is cut short");
  expect(() => modelFromJson(JSON.parse(json))).toThrow("takes JSON as text");
  expect(() => modelToJson({ model: office })).toThrow("modelToJson needs a model, but got a fit");
});

// The answers are those that each model gave before it was saved. These files are never written again.
test.each(Object.entries(EVERY_MODEL))(
  "the version 1 file of a %s model still gives its answers",
  (name, [, ask]) => {
    expectClose(
      ask(loadModel(`${VERSION_1}/${name}.json`)),
      JSON.parse(text(`${VERSION_1}/answers.json`))[name],
    );
  },
);

const VERSION_2 = `${VERSION_1}/../models-v2`;
const { continuousChain: ofChain, ...ofHmms } = JSON.parse(text(`${VERSION_2}/answers.json`));

test.each(Object.entries(ofHmms))(
  "the version 2 file of a %s HMM still gives its answers, also when saved again",
  (name, { observations, covariates, answers }) => {
    const loaded = loadModel(`${VERSION_2}/${name}.json`, "hmm");
    for (const model of [loaded, modelFromJson(modelToJson(loaded), "hmm")]) {
      expectClose(model.logLikelihood(observations, { covariates }), answers.logLikelihood);
      expect(model.decode(observations, { covariates })).toEqual(answers.path);
      expectClose(model.posterior(observations, { covariates }).marginalArray(), answers.marginals, 1e-10);
      // A state now also says how its lags enter.
      const numbers = JSON.stringify(model.emissions.parameters).replaceAll(',"lagScale":"observed"', "");
      expectClose(JSON.parse(numbers), answers.parameters, 1e-12, 1e-3);
      expectClose(model.slopes ?? {}, answers.slopes ?? {});
    }
  },
);

test("the version 2 file of a continuous chain still gives its answers", () => {
  const chain = loadModel(`${VERSION_2}/continuousChain.json`, "continuousChain");
  expect(chain.rates).toEqual(ofChain.answers.rates);
  expectClose(chain.after(ofChain.time, { from: ofChain.from }), ofChain.answers.after);
});

test.each(Object.keys(EVERY_MODEL))(
  "the version 1 file of a %s model is saved again with nothing lost",
  (name) => {
    const path = fileWith("");
    saveModel(loadModel(`${VERSION_1}/${name}.json`), path);
    expect(JSON.parse(text(path))).toEqual({ ...JSON.parse(text(`${VERSION_1}/${name}.json`)), version: 3 });
  },
);

const saved = () => text(`${VERSION_1}/categorical.json`);

test.each([
  [() => saved().slice(0, 100), "is cut short"],
  [() => "", "is cut short"],
  [() => "a,b\n1,2", "is not a Trellium model file"],
  [() => '{"cells":[]}', "is not a Trellium model file"],
  [() => saved().replace('"version":1', '"version":4'), /version 4, which is newer/],
  [() => saved().replace("0.9", "null"), "damaged at emissions.probabilities.0.0"],
  [() => saved().replace("0.9", "0.8"), /damaged: emissions.probabilities.0 sums to 0.9/],
  [() => text(`${VERSION_1}/crf.json`), "holds a model of kind crf, not hmm"],
])("a bad file gets its own message: %s", (content, message) =>
  expect(() => loadModel(fileWith(content()), "hmm")).toThrow(message),
);

test("what can't be saved says why, and leaves the old file alone", async () => {
  const path = fileWith("old");
  const own = hmm({
    chain: chainOf([[1]]),
    emissions: { family: "poisson", parameters: { 0: { rate: 1 } }, logLikelihood: () => 0 },
  });
  expect(() => saveModel(own, path)).toThrow("emissions are your own code");
  const fit = await fitMarkovChain([["a", "a"]]);
  expect(() => saveModel(fit, path)).toThrow("pass its .model");
  expect(() => saveModel(office, `${dirname(path)}/missing/model.json`)).toThrow("its folder doesn't exist");
  expect([text(path), readdirSync(dirname(path))]).toEqual(["old", ["data.txt"]]);
});

test.each([
  ...Object.keys(ofHmms).map((name) => `${VERSION_2}/${name}`),
  `${VERSION_2}/continuousChain`,
  `${VERSION_1}/markovChain`,
  `${VERSION_1}/mlp`,
])("a copy of the model %# keeps all of itself", (path) => {
  const model = loadModel(`${path}.json`);
  const numbers = (key, value) => (typeof value === "number" ? Number(value.toPrecision(10)) : value);
  expect(JSON.parse(modelToJson({ ...model }), numbers)).toEqual(JSON.parse(modelToJson(model), numbers));
});

test.each(["logistic", "maxEnt", "memm", "crf"])(
  "a copy of a %s model has no weights, and is refused",
  (name) => {
    expect(() => modelToJson({ ...loadModel(`${VERSION_1}/${name}.json`) })).toThrow("as Trellium made it");
  },
);
