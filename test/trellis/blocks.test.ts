// Long sequences are scored a block at a time. `top` runs the reference engine on the whole table.
import { expect, test } from "vitest";
import { fitCrf, fitHmm, fitMemm, wordTemplates } from "../../src";
import { range } from "../../src/numerics/arrays";
import { seededRandom } from "../../src/numerics/random";

const random = seededRandom(1);
const pick = (names) => names[Math.floor(random() * names.length)];
const wordsOf = (length) => range(length).map(() => pick(["a", "b", "c", "d"]));
const data = range(20).map(() => ({ observations: wordsOf(6), states: range(6).map(() => pick("XYZ")) }));
const FITS = {
  HMM: () => fitHmm(data, { emissions: "categorical", pseudocount: 0.37 }),
  MEMM: () => fitMemm(data, { templates: wordTemplates, l2: 1 }),
  CRF: () => fitCrf(data, { templates: wordTemplates, l2: 1 }),
};

test.each(Object.keys(FITS))("the %s decodes across blocks as the reference does", async (name) => {
  const { model } = await FITS[name]();
  const words = wordsOf(6000);
  const constraints = {
    known: words.map((_, t) => (t % 70 === 0 ? "Y" : null)),
    allow: (from) => from !== "Z",
  };
  expect(model.decode(words, constraints)).toEqual(model.posterior(words, constraints).top(1)[0].states);
});

test("a posterior keeps its answers when the user's list changes afterwards", async () => {
  const { model } = await FITS.HMM();
  const words = wordsOf(6000);
  const [path, posterior] = [model.decode(words), model.posterior(words)];
  words.fill("a");
  expect(posterior.best().states).toEqual(path);
});

test("an unknown symbol in a later block is named by its own position", async () => {
  const { model } = await FITS.HMM();
  expect(() => model.decode([...wordsOf(5999), "e"])).toThrow(/5999.*"e"/);
});
