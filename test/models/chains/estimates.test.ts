import { expect, test } from "vitest";
import { fitMarkovChain, markovChain } from "../../../src";
import { range } from "../../../src/numerics/arrays";
import { seededRandom } from "../../../src/numerics/random";
import { expectClose, total } from "../../support/numbers";

test("a counted probability has the binomial's standard error, and Wilson's interval", async () => {
  const fit = await fitMarkovChain([[..."aaaab"], [..."babb"]]);
  const rows = fit.estimates();
  expect(rows.map(({ name }) => name)).toEqual([
    "initial a",
    "initial b",
    "a → a",
    "a → b",
    "b → a",
    "b → b",
  ]);
  // Three stays and two moves. The ends are the roots of (0.6 − p)² = z² p (1 − p) / 5.
  const k = 1.959964 ** 2 / 5;
  const ends = [-1, 1].map(
    (side) => (1.2 + k + side * Math.sqrt((1.2 + k) ** 2 - 1.44 * (1 + k))) / (2 + 2 * k),
  );
  expectClose(Object.values(rows[2]).slice(1), [0.6, Math.sqrt(0.24 / 5), ...ends], 1e-6);
  expect(fit.intervals.map(({ low, high }) => [low, high])).toEqual(
    rows.slice(2).map(({ low, high }) => [low, high]),
  );
  expect(fit.warnings).toEqual([]);
});

test("what the rules fix is left out, and a boundary has no error", async () => {
  const allow = (from, to) => (from === null ? to === "a" : from + to !== "ac");
  const fit = await fitMarkovChain([[..."aabbc"]], { absorbing: ["c"], allow });
  expect(fit.estimates().map(({ name }) => name)).toEqual(["a → a", "a → b", "b → a", "b → b", "b → c"]);
  expect(fit.estimates()[2]).toEqual({
    name: "b → a",
    estimate: 0,
    standardError: null,
    low: 0,
    // z² / (n + z²)
    high: expect.closeTo(1.959964 ** 2 / (2 + 1.959964 ** 2), 6),
  });
  expect(fit.warnings).toEqual([]);
});

test("a row with no counts has no errors, even with a pseudocount", async () => {
  const rows = (await fitMarkovChain([[..."aab"]], { pseudocount: 1 })).estimates();
  expect(rows.filter(({ standardError }) => standardError === null).map(({ name }) => name)).toEqual([
    "b → a",
    "b → b",
  ]);
});

test("95% intervals cover the truth about 95% of the time", async () => {
  const transitions = { a: { a: 0.8, b: 0.2 }, b: { a: 0.4, b: 0.6 } };
  const chain = markovChain({ states: ["a", "b"], initial: { a: 0.3, b: 0.7 }, transitions });
  const truth = [0.3, 0.7, 0.8, 0.2, 0.4, 0.6];
  const [covered, random] = [[], seededRandom(1)];
  for (let run = 0; run < 200; run++) {
    const data = range(40).map(() => chain.simulate({ length: 8, seed: Math.floor(random() * 2 ** 32) }));
    const rows = (await fitMarkovChain(data, { states: chain.states })).estimates();
    covered.push(...rows.map(({ low, high }, k) => low !== null && low < truth[k] && truth[k] < high));
  }
  expect(Math.abs(total(covered) / covered.length - 0.95)).toBeLessThan(0.025);
});
