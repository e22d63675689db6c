import fc from "fast-check";
import { expect, test } from "vitest";
import {
  fitContinuousChain,
  fitCrf,
  fitHmm,
  fitMarkovChain,
  parseCsv,
  testMarkovProperty,
} from "../../../src";
import { evenStepsCheck } from "../../../src/models/data/sequences";

const tableAt = (times) => parseCsv(`t;x\n${times.map((t, k) => `${t};${"aabab"[k % 5]}\n`).join("")}`);
const at = (times, gaps?) => tableAt(times).sequences({ labels: "x", time: "t", gaps });
const PAIRS = [0, 1, 10, 11, 20, 21, 30, 31];
const hmmOf = (data) => fitHmm<string, string>(data, { states: 2, emissions: "categorical", restarts: 1 });

test("dates in digits give the rates that ISO dates give", async () => {
  const iso = ["2023-11-15", "2023-12-15", "2024-01-15", "2024-01-20", "2024-03-01", "2024-03-02"];
  const digits = iso.map((date) => date.replaceAll("-", ""));
  const [a, b] = await Promise.all([iso, digits].map((times) => fitContinuousChain(at(times))));
  expect(b.model.rates).toEqual(a.model.rates);
});

test("weeks in digits are refused where a year ends, whatever gaps says", () => {
  for (const gaps of [undefined, "ignore"])
    expect(() => at([202351, 202352, 202401], gaps)).toThrow("timeAs");
});

test.each([
  ["fitMarkovChain", (data) => fitMarkovChain(data, { pseudocount: 1 })],
  ["testMarkovProperty", testMarkovProperty],
  ["fitHmm", hmmOf],
  [
    "fitCrf",
    (data) =>
      fitCrf(
        data.map((s) => ({ ...s, observations: s.observations.map((x) => [x]), states: s.observations })),
      ),
  ],
  ["batch", async (data) => (await hmmOf(at([1, 2, 3, 4]))).model.batch(data)],
])("%s refuses uneven times, unless gaps is ignore, also in a copy", async (_, take: (data) => unknown) => {
  await expect(async () => take(structuredClone(at(PAIRS)))).rejects.toThrow(
    /from 0 to 1, but.*from 1 to 10.*gaps/,
  );
  expect(await take(structuredClone(at(PAIRS, "ignore")))).toBeDefined();
});

test("withStates refuses uneven times", async () => {
  const [{ model }, table] = [await hmmOf(at(PAIRS, "fill")), tableAt(PAIRS)];
  expect(() => table.withStates(model, table.sequences({ labels: "x", time: "t" }))).toThrow("uneven");
});

test("filled and split gaps count only true neighbours", async () => {
  for (const gaps of ["fill", "split"]) {
    const { counts, warnings } = await fitMarkovChain(at(PAIRS, gaps));
    expect(counts).toEqual({ a: { a: 1, b: 1 }, b: { a: 2, b: 0 } });
    expect(warnings.join()).not.toContain("ignores");
  }
});

const check = (...lists) => lists.map((times) => ({ times })).forEach(evenStepsCheck());

test("sequences must share one step, and rise", () => {
  expect(() => check([0, 1, 2], [0, 7, 14])).toThrow("sequence 1 goes from 0 to 7");
  expect(() => check([2, 1, 0])).toThrow("must rise");
  expect(() => check(["2024-01-04", "2024-01-05", "2024-01-08"])).toThrow("trading days");
});

test.each([
  "2023-01-15 2023-02-15 2023-03-15 2023-04-15",
  "2023-01-30 2023-02-28 2023-03-30 2023-04-30",
  "2023-12-31 2024-03-31 2024-06-30 2024-09-30",
  "2023.00 2023.08 2023.17 2023.25 2023.33",
  "2024-03-30T00:00+01:00 2024-03-31T00:00+01:00 2024-04-01T00:00+02:00",
  "0.1 0.2 0.3 0.4",
])("%s are equal steps", (text) => {
  const times = text.split(" ");
  expect(() => at(times).forEach(evenStepsCheck())).not.toThrow();
  expect(at(times, "fill")[0].times).toHaveLength(times.length);
});

test("a long gap in mid-month dates is filled by the calendar", () =>
  expect(at(["2000-01-15", "2000-02-15", "2010-02-15"], "fill")[0].times).toHaveLength(122));

test("a time off the grid can't be filled, but can be split", () => {
  const hours = [0, 2, 4, 6, 8, 10, 12, 13, 14, 16];
  expect(() => at(hours, "fill")).toThrow(/line 9.*"13" is not a whole number.*"split"/);
  expect(at(hours, "split").map(({ times }) => times)).toEqual([hours.slice(0, 7), [13], [14, 16]]);
});

test("whatever is filled or split, a model takes as equal steps", () =>
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(10, 10, 10, 11, 9, 19, 20, 21, 5, 30, 101), { minLength: 1 }),
      (jumps) => {
        const times = jumps.reduce((all, jump) => [...all, all.at(-1) + jump], [0]);
        at(times, "split").forEach(evenStepsCheck());
        try {
          at(times, "fill").forEach(evenStepsCheck());
        } catch (error) {
          expect(error.message).toContain("nulls can't make the steps equal");
        }
      },
    ),
    { seed: 1, numRuns: 500 },
  ));

test.each([
  [
    "2005-10-01",
    ["2005Q4", "2005-Q4", "2005 q4", "Q4 2005", "2005년 4분기", "2005M10", "2005m10", "Oct 2005", "2005-Oct"],
  ],
  ["2020-01-01", ["2020M01", "01jan2020", "1JAN2020", "2020년 1월", "2020년 1월 1일", "2020年1月1日"]],
  ["2020-01-01T15:05:00.000Z", ["01JAN2020:15:05:00", "01jan2020 15:05:00", "2020년 1월 1일 오후 3:05"]],
  ["2020-12-28", ["2020-W53"]],
])("%s has other spellings", (date, cells) =>
  expect(tableAt(cells).dates("t")).toEqual(cells.map(() => date)),
);

test("quarters are steps, and a quarter or a week that isn't one is refused", () => {
  expect(at(["2005Q3", "2005Q4", "2006Q2"], "fill")[0].times).toEqual([
    "2005-07-01",
    "2005-10-01",
    null,
    "2006-04-01",
  ]);
  for (const cell of ["2005Q5", "2020M13", "2021-W53"])
    expect(() => tableAt([cell]).dates("t")).toThrow(cell);
});
