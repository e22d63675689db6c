import fc from "fast-check";
import { expect, test } from "vitest";
import { fitMarkovChain, markovChain, readCsv, testMarkovProperty } from "../../../src";
import { LESSONS } from "../../support/machine";
import { AWKWARD, chainOf, uniformChain, weather, words } from "../../support/models";
import { allPaths, distribution, expectClose, listOf, SEEDED, total } from "../../support/numbers";

test("the weather chain has its exact values", () => {
  expectClose(weather.probability(["sun", "sun"], { from: "sun" }), 0.49);
  expectClose(
    weather.states.map((from) => weather.after(2, { from }).sun),
    [0.56, 0.34, 0.38],
  );
  const nine = allPaths(["cloud", "sun", "rain"], 2).map((path) => weather.probability([...path, "sun"]));
  expectClose(nine, [0.032, 0.056, 0.048, 0.016, 0.196, 0.012, 0.016, 0.042, 0.018]);
  expectClose(weather.after(2), [0.436, 0.316, 0.248]);
  expectClose(weather.stationary(), [13 / 29, 9 / 29, 7 / 29]);
  expectClose(weather.after(1e18), [13 / 29, 9 / 29, 7 / 29]);
});

test("a reducible, periodic chain has two closed classes", () => {
  const chain = chainOf([
    [0, 0.75, 0, 0.25],
    [0, 0, 1, 0],
    [0, 1, 0, 0],
    [0, 0, 0, 1],
  ]);
  expect(chain.classes()).toMatchObject([
    { states: ["0"], closed: false },
    { states: ["1", "2"], closed: true, period: 2, stationary: { 1: 0.5, 2: 0.5 } },
    { states: ["3"], closed: true, period: 1 },
  ]);
  expectClose(chain.after(100), [0, 0, 0.75, 0.25]);
  expectClose(chain.after(101), [0, 0.75, 0, 0.25]);
  expect(() => chain.stationary()).toThrow(/not unique.*classes\(\)/);
  expect(chain.hitting(["3"])).toEqual({
    probability: { 0: 0.25, 1: 0, 2: 0, 3: 1 },
    steps: { 0: Infinity, 1: Infinity, 2: Infinity, 3: 0 },
  });
});

test("absorption takes 8 and 7 steps, and 1/p steps for a tiny p", () => {
  expectClose(
    chainOf([
      [0, 1, 0],
      [0.75, 0, 0.25],
      [0, 0, 1],
    ]).hitting(["2"]).steps,
    [8, 7, 0],
  );
  expectClose(
    chainOf([
      [1 - 1e-15, 1e-15],
      [0, 1],
    ]).hitting(["1"]).steps,
    [1e15, 0],
  );
});

test("the stationary distribution survives rounding and tiny probabilities", () => {
  expectClose(
    chainOf([
      [0.7, 0.2, 0.1],
      [0.1, 0.6, 0.3],
      [0.3, 0.3, 0.4],
    ]).stationary(),
    [3 / 8, 3 / 8, 1 / 4],
  );
  expectClose(
    chainOf([
      [1 - 1e-13, 1e-13],
      [3e-13, 1 - 3e-13],
    ]).stationary(),
    [0.75, 0.25],
  );
});

test("k steps agree with enumeration, and hitting and stationary values solve their equations", () => {
  fc.assert(
    fc.property(listOf(distribution(3), 3), distribution(3), fc.nat(5), (matrix, initial, steps) => {
      const chain = chainOf(matrix, initial);
      const weight = (path) =>
        path.reduce((p, j, t) => p * (t === 0 ? initial[j] : matrix[path[t - 1]][j]), 1);
      const ending = (j) => total(allPaths([0, 1, 2], steps).map((path) => weight([...path, j])));
      expectClose(chain.after(steps), [0, 1, 2].map(ending));
      const { probability, steps: time } = chain.hitting(["2"]);
      const onward = (i, values) => total(matrix[i].map((p, j) => (p === 0 ? 0 : p * values[j])));
      expectClose(probability, [onward(0, probability), onward(1, probability), 1]);
      expectClose(time, [1 + onward(0, time), 1 + onward(1, time), 0]);
      for (const { stationary } of chain.classes().filter(({ closed }) => closed))
        expectClose(
          stationary,
          [0, 1, 2].map((j) => total(matrix.map((row, i) => stationary[i] * row[j]))),
        );
    }),
    SEEDED,
  );
});

test("simulation is seeded, and visits states in their stationary shares", () => {
  const path = weather.simulate({ length: 50_000, seed: 1 });
  expect(weather.simulate({ length: 20, seed: 1 })).toEqual(path.slice(0, 20));
  expectClose(path.filter((state) => state === "sun").length / path.length, 13 / 29, 0.03);
  const starts = [0, 1, 2, 3, 4, 5, 6, 7].map((seed) => weather.simulate({ length: 1, seed })[0]);
  expect(new Set(starts).size).toBeGreaterThan(1);
});

test("fitting counts within sequences, and never across a gap", async () => {
  const { model, warnings, logLikelihood } = await fitMarkovChain([words("x y z"), words("x x y")], {
    absorbing: ["z"],
  });
  expectClose(model.transitions, [
    [1 / 3, 2 / 3, 0],
    [0, 0, 1],
    [0, 0, 1],
  ]);
  expectClose(logLikelihood, Math.log(4 / 27));
  expect(warnings).toEqual([]);
  const { counts } = await fitMarkovChain([words("x y null x x")], { pseudocount: 1 });
  expect(counts).toEqual({ x: { x: 1, y: 1 }, y: { x: 0, y: 0 } });
  const smoothed = await fitMarkovChain([words("x y y")], { pseudocount: 1 });
  expectClose(smoothed.model.transitions.x, [1 / 3, 2 / 3]);
});

test("Seattle's wet and dry days have their known counts", async () => {
  const rain = readCsv(`${LESSONS}/data/seattle-weather.csv`).numbers("precipitation");
  const { model, counts } = await fitMarkovChain([rain.map((mm) => (mm > 0 ? "wet" : "dry"))]);
  expect(counts).toEqual({ dry: { dry: 633, wet: 204 }, wet: { dry: 204, wet: 419 } });
  expectClose(model.stationary().wet, 623 / 1460);
});

test("awkward names are names like any other", async () => {
  expect(uniformChain(AWKWARD).states).toEqual(AWKWARD);
  const { model } = await fitMarkovChain([[...AWKWARD, AWKWARD[0]]]);
  expect(model.states).toEqual(AWKWARD);
  expect(model.after(1)["__proto__"]).toBe(1);
});

const spec = { states: weather.states, initial: weather.initial, transitions: weather.transitions };
const withRain = (rain) => markovChain({ ...spec, transitions: { ...spec.transitions, rain } });

test.each([
  [
    () => withRain({ sun: 0.3, cloud: 0.4, rain: 0.2 }),
    "transitions.rain sums to 0.9, not 1 (sun 0.3, cloud 0.4, rain 0.2)",
  ],
  [() => withRain({ sun: 9, cloud: 1 }), "transitions.rain.sun is 9"],
  [() => withRain({ sun: -0.2, cloud: 1.2 }), "transitions.rain.sun is -0.2"],
  [() => withRain({ sun: NaN }), "transitions.rain.sun is NaN"],
  [() => withRain({ snow: 1 }), '"snow"'],
  [() => markovChain({ ...spec, start: {} }), 'no option "start"'],
  [() => weather.after(1.5), "steps is 1.5"],
  [() => weather.probability(["sun", "fog"]), 'state 1 is "fog"'],
  [() => weather.simulate({ length: 3 }), "seed is undefined"],
])("bad input is named: %s", (call, message) => expect(call).toThrow(message));

test("intervals and the test of memory agree with statsmodels and SciPy", async () => {
  const days = readCsv(`${LESSONS}/data/seattle-weather.csv`)
    .numbers("precipitation")
    .map((mm) => (mm > 0 ? "wet" : "dry"));
  const { low, high } = (await fitMarkovChain([days])).intervals[1];
  expectClose([low, high], [0.215855787988, 0.273941015559], 1e-9);
  const { statistic, degreesOfFreedom, pValue } = testMarkovProperty([days]);
  expectClose([statistic, degreesOfFreedom, pValue], [41.5275857443, 2, 9.60283202719e-10], 1e-9);
  expect(testMarkovProperty([weather.simulate({ length: 5000, seed: 1 })]).pValue).toBeGreaterThan(0.05);
});

const PATIENTS = [words("well ill dead"), words("well dead")];

test("the dead stay dead once they are absorbing, and the warning says how", async () => {
  expect((await fitMarkovChain(PATIENTS, { pseudocount: 1 })).warnings).toEqual([
    expect.stringMatching(/absorbing: \["dead"\].*allow/),
  ]);
  const allow = (from, to) => (from === null ? to !== "dead" : from !== "well" || to !== "well");
  const fit = await fitMarkovChain(PATIENTS, { absorbing: ["dead"], allow, pseudocount: 1 });
  expect([fit.warnings, fit.model.initial, fit.model.transitions]).toEqual([
    [],
    { well: 3 / 4, ill: 1 / 4, dead: 0 },
    {
      well: { well: 0, ill: 1 / 2, dead: 1 / 2 },
      ill: { well: 1 / 4, ill: 1 / 4, dead: 1 / 2 },
      dead: { well: 0, ill: 0, dead: 1 },
    },
  ]);
  expectClose(fit.logLikelihood, Math.log((3 / 4) ** 2 / 8));
  expect(fit.intervals.slice(-3).map(({ low, high }) => [low, high])).toEqual([
    [0, 0],
    [0, 0],
    [1, 1],
  ]);
});

test.each([
  [
    [words("well dead null well")],
    { absorbing: ["dead"] },
    'state 3 is "well", after "dead", which is absorbing',
  ],
  [PATIENTS, { absorbing: ["ded"] }, 'absorbing state 0 is "ded"'],
  [
    PATIENTS,
    { allow: (from, to) => from !== "well" || to !== "dead" },
    'sequence 1, state 1 is "dead", which allow forbids after "well"',
  ],
  [PATIENTS, { allow: (from) => from !== "dead" }, "list it in absorbing"],
  [
    [Array.from({ length: 2100 }, (_, k) => `s${k}`)],
    {},
    "2100 states are too many; fitMarkovChain takes up to 2000",
  ],
  [PATIENTS, { signal: AbortSignal.abort(new Error("enough")) }, "enough"],
])("a chain's fit is refused with its cause: %#", (data, options, message) =>
  expect(fitMarkovChain(data, options)).rejects.toThrow(message),
);

test("a table's sequences are fitted and tested as their lists of states are", async () => {
  const table = readCsv(`${LESSONS}/data/seattle-weather.csv`);
  const [sequences, lists] = [
    table.sequences({ labels: "weather", time: "date" }),
    [table.labels("weather")],
  ];
  const fit = await fitMarkovChain(sequences, { signal: new AbortController().signal });
  const { counts, warnings } = await fitMarkovChain(lists);
  expect([fit.counts, fit.warnings]).toEqual([counts, warnings]);
  expect(testMarkovProperty(sequences)).toEqual(testMarkovProperty(lists));
});
