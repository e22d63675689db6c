import fc from "fast-check";
import { expect, test } from "vitest";
import {
  continuousChain,
  fitContinuousChain,
  fitHmm,
  fitMarkovChain,
  modelFromJson,
  modelToJson,
  parseCsv,
  plot,
  testMarkovProperty,
} from "../../../src";
import { weather } from "../../support/models";
import { expectClose } from "../../support/numbers";

const illness = continuousChain({
  states: ["well", "ill", "dead"],
  rates: { well: { ill: 0.5 }, ill: { well: 0.8, dead: 0.4 } },
});
const patients = Array.from({ length: 80 }, (_, seed) => ({
  ...illness.simulate({
    from: "well",
    times: [0, 0.5, 2, 3, 5.5].slice(0, 3 + (seed % 3)),
    exact: ["dead"],
    seed,
  }),
  weight: seed % 4,
}));
const RULES = { states: illness.states, absorbing: ["dead"], exact: ["dead"] } as const;
const repeated = (data) => data.flatMap(({ weight, ...sequence }) => Array(weight).fill(sequence));
const heights = ({ data }) => data.flatMap(({ x, y }) => [...x, ...y]);

test("a state that only ends records is refused, and with absorbing the dead stay dead", async () => {
  const data = [{ times: [0, 1, 2, 3], observations: ["well", "well", "ill", "dead"] }];
  for (const fit of [fitMarkovChain, fitContinuousChain]) {
    await expect(fit(data)).rejects.toThrow('pass absorbing: ["dead"]');
    expectClose((await fit(data, { absorbing: ["dead"] })).model.after(200, { from: "well" }).dead, 1, 1e-9);
  }
  const { model } = await fitMarkovChain(data, { pseudocount: 1e-9 });
  expectClose([model.transitions.dead.well, model.transitions.well.ill], [1 / 3, 1 / 2], 1e-8);
});

test("in steps, a weight is so many repeats", () => {
  const observations = fc.array(fc.constantFrom("a", "b", "c", null), { maxLength: 12 });
  return fc.assert(
    fc.asyncProperty(fc.array(fc.record({ observations, weight: fc.nat(3) })), async (some) => {
      const data = [{ observations: [..."abca"], weight: 1 }, { observations: ["z"], weight: 0 }, ...some];
      const [a, b] = await Promise.all([data, repeated(data)].map((each) => fitMarkovChain(each)));
      expect([a.counts, a.logLikelihood, a.intervals, a.warnings]).toEqual([
        b.counts,
        b.logLikelihood,
        b.intervals,
        b.warnings,
      ]);
      expect(a.estimates()).toEqual(b.estimates());
      expect(testMarkovProperty(data)).toEqual(testMarkovProperty(repeated(data)));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("in continuous time, a weight is so many repeats", async () => {
  const [a, b] = await Promise.all(
    [patients, repeated(patients)].map((data) => fitContinuousChain(data, RULES)),
  );
  expect([a.logLikelihood, a.estimates(), a.warnings]).toEqual([b.logLikelihood, b.estimates(), b.warnings]);
  expectClose(
    heights(plot.prevalence(illness, patients)),
    heights(plot.prevalence(illness, repeated(patients))),
    2e-6,
  );
  await expect(fitContinuousChain([{ ...patients[0], weight: -1 }])).rejects.toThrow(
    "sequence 0: weight is -1",
  );
});

test("plot.prevalence knows which states were exact, also after saving", async () => {
  const { model } = await fitContinuousChain(patients, RULES);
  const told = plot.prevalence(model, patients, { exact: ["dead"] });
  expect(plot.prevalence(model, patients)).toEqual(told);
  expect(plot.prevalence(modelFromJson(modelToJson(model), "continuousChain"), patients)).toEqual(told);
  expect(plot.prevalence(model, patients, { exact: [] })).not.toEqual(told);
});

test("withStates keeps a row's known state", async () => {
  const table = parseCsv("x,s\n0,low\n1,low\n0,\n9,low\n9,high\n8,high\n9,\n");
  const sequences = table.sequences({ numbers: "x", states: "s" });
  const { model } = await fitHmm(sequences, { states: ["low", "high"], emissions: "poisson" });
  const known = table.withStates(model, sequences).filter(({ s }) => s !== null);
  expect(known.map(({ state }) => state)).toEqual(["low", "low", "low", "high", "high"]);
  expectClose(
    known.map((row) => row.p_state_low),
    [1, 1, 1, 0, 0],
    1e-12,
  );
});

test("a chain's warnings are whole before its estimates are asked for", async () => {
  const data = [{ times: [0, 1, 2, 3, 4], observations: [..."aaabb"] }];
  for (const fit of [await fitMarkovChain(data), await fitContinuousChain(data)]) {
    const before = [...fit.warnings];
    expect(fit.estimates().map(({ standardError }) => standardError)).toContain(null);
    expect(fit.warnings).toEqual(before);
  }
});

test("huge counts are refused", async () => {
  expect(() => weather.simulate({ length: 1e10, seed: 0 })).toThrow("the limit is 10,000,000");
  expect(() => illness.simulate({ from: "well", times: new Array(1e9), seed: 0 })).toThrow("the limit");
  await expect(fitContinuousChain(patients, { restarts: 1e9 })).rejects.toThrow("the limit is 10,000");
});
