import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { CHUNK_TEMPLATES, chunking, korean } from "../../bench/corpora.mjs";
import {
  accuracy,
  compareHmms,
  featuresOf,
  fitCrf,
  fitHmm,
  fitLogistic,
  fitMaxEnt,
  readConllu,
  readCsv,
  spanScores,
  wordTemplates,
  writeConllu,
} from "../../dist/src/index.js";
import { corpus, fileWith } from "../support/machine";
import { expectClose } from "../support/numbers";

const goldOf = (data) => data.map(({ states }) => states);

test("earthquake counts reach hmmlearn's optima", async (context) => {
  const observations = readCsv(corpus(context, "earthquakes.csv")).numbers("count");
  const { fits } = await compareHmms([{ observations }], { emissions: "poisson", states: [2, 3] });
  expectClose(
    fits.map(({ logLikelihood }) => logLikelihood),
    [-341.8787, -328.5275],
    2e-7,
  );
  expectClose(
    fits.map(({ model }) => model.states.map((state) => model.emissions.parameters[state].rate)),
    [
      [15.421, 26.018],
      [13.134, 19.713, 29.71],
    ],
    1e-4,
  );
});

test("the O-rings have statsmodels' coefficients and standard errors", async (context) => {
  const table = readCsv(corpus(context, "orings.csv"));
  const damage = table.numbers("any_damage");
  const fit = await fitLogistic(
    table
      .numbers("temperature_f")
      .map((temperature, n) => ({ features: { temperature }, label: damage[n] === 1 })),
  );
  expectClose(
    fit.coefficients.map(({ weight, standardError }) => [weight, standardError]),
    [
      [15.042902, 7.378636],
      [-0.232163, 0.108237],
    ],
    1e-6,
    1,
  );
  expectClose(fit.logLikelihood, -10.157596, 1e-7);
});

test("on Korean-GSD the HMM, MaxEnt and the CRF reach the published accuracies", async (context) => {
  const [train, held] = ["dev", "test"].map((part) => korean(corpus(context, ""), part));
  expect([train, held].map((data) => [data.length, goldOf(data).flat().length])).toEqual([
    [950, 11_958],
    [989, 11_677],
  ]);
  const percent = (decode) =>
    100 *
    accuracy(
      goldOf(held),
      held.map(({ observations }) => decode(observations)),
    );
  const formsOf = (tokens) => tokens.map(({ form }) => form);
  const hmm = await fitHmm(
    train.map(({ observations, states }) => ({ observations: formsOf(observations), states })),
    { emissions: "words" },
  );
  const examples = train.flatMap(({ observations, states }) =>
    featuresOf(observations, wordTemplates).map((features, t) => ({ features, label: states[t] })),
  );
  const maxEnt = await fitMaxEnt(examples, { l2: 0.1 });
  const crf = await fitCrf(train, { templates: wordTemplates, l2: 0.1 });
  const scores = {
    hmm: percent((tokens) => hmm.model.decode(formsOf(tokens))),
    maxEnt: percent((tokens) => featuresOf(tokens, wordTemplates).map(maxEnt.model.predict)),
    crf: percent(crf.model.decode),
  };
  console.log(scores);
  expect(scores.hmm).toBeGreaterThanOrEqual(88.9);
  expect(Math.abs(scores.maxEnt - 90.02)).toBeLessThanOrEqual(0.1);
  expect(Math.abs(scores.crf - 90.2)).toBeLessThanOrEqual(0.1);
});

test("on CoNLL-2000 the CRF has CRFsuite's weights, loss and F1", async (context) => {
  const [train, held] = ["train", "test"].map((part) => chunking(corpus(context, ""), part));
  const { model, loss } = await fitCrf(train, { templates: CHUNK_TEMPLATES, l2: 1 });
  const f1 =
    100 *
    spanScores(
      goldOf(held),
      held.map(({ observations }) => model.decode(observations)),
    ).f1;
  console.log({ loss, f1 });
  expect(model.weightCount).toBe(452_755);
  expect(loss).toBeLessThanOrEqual(13139.5);
  expect(f1).toBeGreaterThanOrEqual(93.55);
});

test("CoNLL-U's own valid files are read, and written back to the same words", (context) => {
  const folder = corpus(context, "conllu-valid");
  const sizes = readdirSync(folder).map((name) => {
    const [sentences, copy] = [readConllu(`${folder}/${name}`), fileWith("")];
    writeConllu(sentences, copy);
    expect(readConllu(copy)).toEqual(sentences);
    return [sentences.length, sentences.flat().length];
  });
  expect(sizes).toEqual([
    [0, 0],
    [1, 6],
    [1, 1],
    [1, 2],
    [1, 2],
    [1, 1],
    [1, 5],
    [3, 12],
    [1, 3],
  ]);
});
