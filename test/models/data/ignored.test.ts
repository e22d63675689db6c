import { expect, test } from "vitest";
import { fitCrf, fitHmm, fitLogistic, fitMarkovChain, fitMaxEnt, fitMemm, fitMlp } from "../../../src";

const examples = (extra, label = (yes) => yes) =>
  [0, 1, 2, 3].map((x) => ({ features: { x }, label: label(x % 2 === 0), position: x, ...extra }));
const sequences = (extra) => [{ observations: [..."abab"], id: "one", times: [1, 2, 3, 4], ...extra }];
const labelled = (extra) => sequences({ states: [..."XYXY"], ...extra });
const TAGGER = { templates: [{}], l2: 1 };

test.each([
  ["fitLogistic", "count", (extra) => fitLogistic(examples(extra))],
  ["fitMaxEnt", "count", (extra) => fitMaxEnt(examples(extra, String))],
  ["fitMlp", "count", (extra) => fitMlp(examples(extra), { head: "sigmoid", l2: 1 })],
  ["fitHmm", "covariates", (extra) => fitHmm(labelled(extra), { emissions: "categorical" })],
  ["fitHmm", "state", (extra) => fitHmm(sequences(extra), { emissions: "categorical", states: 1 })],
  ["fitCrf", "covariates", (extra) => fitCrf(labelled(extra), TAGGER)],
  ["fitMemm", "count", (extra) => fitMemm(labelled(extra), TAGGER)],
  ["fitMarkovChain", "covariates", (extra) => fitMarkovChain(sequences(extra), { pseudocount: 1 })],
])("%s warns that it ignores %s, and not of what our own readers add", async (_, member, fit) => {
  expect((await fit({ [member]: 2 })).warnings).toEqual([expect.stringContaining(`ignores "${member}"`)]);
  expect((await fit({})).warnings).toEqual([]);
});
