import { expect, test } from "vitest";
import { bioRules, compareTaggers, fitCrf, fitHmm, fitMemm, spanScores } from "../../src";
import { words } from "../support/models";

const respelt = (text, letters) =>
  words(text.replace(/\b[IES](?=-)/g, (letter) => letters["IES".indexOf(letter)]));

test.each(["IES", "MES", "ILU"])("tags with the letters B%s are scored as counted by hand", (letters) => {
  const gold = respelt("B-X I-X E-X S-X S-X O B-Y E-Y S-Y", letters);
  // The two single Xs are joined, the Y of two lacks its end, and the last Y is right.
  const predicted = respelt("B-X I-X E-X B-X E-X O B-Y I-Y S-Y", letters);
  expect(spanScores(gold, predicted)).toMatchObject({ precision: 3 / 4, recall: 3 / 5, support: 5 });
  expect(spanScores(gold, predicted, { mode: "strict" })).toMatchObject({ precision: 2 / 3, recall: 2 / 5 });
});

test.each(["lenient", "strict"])("in %s mode, a position whose gold tag is null doesn't count", (mode) => {
  const gold = words("B-X null I-X null O B-Y");
  expect(spanScores(gold, words("B-X I-X I-X B-Y O B-Y"), { mode })).toMatchObject({ f1: 1, support: 2 });
  expect(spanScores(gold, words("B-X I-X O O O B-Y"), { mode }).f1).toBe(1 / 2);
});

test("compareTaggers gives span F1 for BIOES tags with gaps, and not for sizes", async () => {
  async function rowFor(tags) {
    const data = [{ observations: [..."abc"], states: words(tags) }];
    const { model } = await fitHmm(data, { emissions: "categorical" });
    return compareTaggers({ model }, [{ ...data[0], states: data[0].states.with(2, null) }])[0];
  }
  expect((await rowFor("B-X E-X O")).spanF1).toBe(1);
  expect(await rowFor("S M L")).not.toHaveProperty("spanF1");
});

const FITS = {
  HMM: (data) => fitHmm(data, { emissions: "words" }),
  MEMM: (data) => fitMemm(data, { templates: [{}], l2: 0.1 }),
  CRF: (data) => fitCrf(data, { templates: [{}], l2: 0.1 }),
};
const tagged = (tags) => [{ observations: words("so Ann Lee Bo saw Rome and Cy"), states: words(tags) }];
const IOB1 = tagged("O I-PER I-PER B-PER O I-LOC O I-PER");

test("IOB1 is scored in lenient mode, and named in strict mode", () => {
  const [{ states }] = IOB1;
  expect(spanScores(states, states)).toMatchObject({ f1: 1, support: 4 });
  expect(() => spanScores(states, states, { mode: "strict" })).toThrow("IOB1");
});

test.each(Object.keys(FITS))(
  "the %s names IOB1 when it is fitted, and when bioRules would lose its spans",
  async (name) => {
    const { model, warnings } = await FITS[name](IOB1);
    expect(warnings).toEqual([expect.stringContaining("IOB1")]);
    expect(() => model.decode(IOB1[0].observations, { allow: bioRules })).toThrow("IOB1");
    // One stray tag is no other scheme.
    const [noisy] = tagged("O B-PER I-PER B-PER O I-LOC O B-PER");
    const fit = await FITS[name]([noisy]);
    expect([fit.warnings, fit.model.decode(noisy.observations, { allow: bioRules })[1]]).toEqual([
      [],
      "B-PER",
    ]);
  },
);

test("IOB1 is named also where every type has a B, and when bioRules is to shape a fit", async () => {
  const data = tagged("O I-PER I-PER B-PER O I-PER O I-PER");
  const { model } = await FITS.CRF(data);
  expect(() => model.decode(data[0].observations, { allow: bioRules })).toThrow("IOB1");
  await expect(fitHmm(data, { emissions: "words", allow: bioRules })).rejects.toThrow("IOB1");
});
