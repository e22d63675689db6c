// Standard errors and residuals.
import { expect, test } from "vitest";
import { fitHmm, gaussian, hmm, markovChain, readCsv } from "../../../src";
import { expectClose, total } from "../../support/numbers";
import { chain, covariatesOf, RICH } from "../../support/rich-hmms";

const nile = readCsv("notebooks/data/nile.csv").numbers("volume");
const river = hmm({
  chain: markovChain({
    states: ["high", "low"],
    initial: { high: 0.5, low: 0.5 },
    transitions: { high: { high: 0.9, low: 0.1 }, low: { high: 0.2, low: 0.8 } },
  }),
  emissions: gaussian({ high: { mean: 1100, sd: 130 }, low: { mean: 850, sd: 125 } }),
});
const byName = (fit) => Object.fromEntries(fit.estimates().map((row) => [row.name, row]));

test("the Nile's residuals are those of R's HiddenMarkov", () => {
  expectClose(river.residuals(nile).slice(0, 4), [0.74834539, 0.61229086, -0.77902976, 0.98772698], 1e-8);
  const others = river.residuals(nile, { given: "others" });
  expectClose(others.slice(0, 4), [0.36897355, 0.5348534, -0.97895078, 0.88349578], 2e-8);
});

test("in a known state a residual is a z-score, however far out, and a missing observation has none", () => {
  for (const given of ["past", "others"]) {
    const [first, missing, last] = river.residuals([1230, null, 3350], {
      given,
      known: ["high", null, "low"],
    });
    expectClose([first, last], [1, 20], 1e-10);
    expect(missing).toBe(null);
  }
});

test.each([
  [0, {}],
  [2, { given: "others" }],
  [3, { stream: "angle", given: "others" }],
  [4, {}],
  [5, { stream: "amount" }],
])("under the true model %d, residuals are standard normal", (k, options) => {
  const [{ model }, covariates] = [RICH[k], covariatesOf(3000)];
  const { observations } = model.simulate({ length: 3000, seed: k, covariates });
  const z = model.residuals(observations, { ...options, covariates }).filter((each) => each !== null);
  const moments = [1, 2].map((power) => total(z.map((each) => each ** power)) / z.length);
  expectClose(moments, [0, 1], 0.08, 1);
});

test("residuals that don't exist are refused", () => {
  const covariates = [];
  expect(() => RICH[3].model.residuals([], { covariates })).toThrow("stream is one of step, angle, call");
  expect(() => RICH[3].model.residuals([], { covariates, stream: "call" })).toThrow(
    "categorical emissions don't have",
  );
  expect(() => RICH[4].model.residuals([], { covariates, given: "others" })).toThrow('only the "past"');
});

test.each([1e-9, 1, 1e12])(
  "with one state and values of size %d, the errors are the textbook's",
  async (scale) => {
    const observations = nile.map((x) => x * scale);
    const rows = byName(await fitHmm([{ observations }], { emissions: "gaussian", states: 1 }));
    const sd = rows["0: sd"].estimate;
    expect(Object.keys(rows)).toEqual(["0: mean", "0: sd"]);
    expectClose(
      [rows["0: mean"].standardError, rows["0: sd"].standardError],
      [sd / 10, sd / Math.sqrt(200)],
      1e-4,
    );
    expectClose(rows["0: sd"].high, sd * Math.exp(1.96 / Math.sqrt(200)), 1e-4);
  },
);

test("95% intervals cover the truth about 95% of the time", async () => {
  const start = hmm({ chain, emissions: gaussian({ a: { mean: 0, sd: 1 }, b: { mean: 3, sd: 1.5 } }) });
  const truth = { "a: mean": 0, "a: sd": 1, "b: mean": 3, "b: sd": 1.5, "a → b": 0.1, "b → a": 0.15 };
  const covered = [];
  for (let seed = 0; seed < 150; seed++) {
    const { observations } = start.simulate({ length: 400, seed });
    const rows = byName(await fitHmm([{ observations }], { start }));
    for (const name in truth)
      covered.push(Number(rows[name].low < truth[name] && truth[name] < rows[name].high));
  }
  expectClose(total(covered) / covered.length, 0.95, 0.025);
});

test("a parameter on its boundary has no error, and asking changes no warning", async () => {
  const fit = await fitHmm([{ observations: nile }], { emissions: "gaussian", states: ["low", "high"] });
  const rows = Object.values(byName(fit)).filter(({ standardError }) => standardError === null);
  expect(rows.map(({ name }) => name)).toEqual(["initial low", "initial high", "low → low", "low → high"]);
  expect(fit.warnings).toEqual([]);
});

test("two states that are the same are no peak, so they have no errors", async () => {
  const same = { mean: 900, sd: 170 };
  const fit = await fitHmm([{ observations: nile }], {
    start: hmm({ chain, emissions: gaussian({ a: same, b: same }) }),
    maxIterations: 1,
  });
  expect(fit.estimates().filter(({ standardError }) => standardError !== null)).toEqual([]);
});

test("the estimates are those of the data as it was fitted, and leave out what was fixed", async () => {
  const observations = [...nile];
  const options = { start: river, fixed: ["initial", "transitions"] };
  const [fit, expected] = [
    await fitHmm([{ observations }], options),
    (await fitHmm([{ observations }], options)).estimates(),
  ];
  observations.fill(0);
  expect(fit.estimates()).toEqual(expected);
  expect(expected.map(({ name }) => name)).toEqual(["high: mean", "high: sd", "low: mean", "low: sd"]);
});
