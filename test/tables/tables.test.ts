import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import * as aq from "arquero";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  categorical,
  fitHmm,
  hmm,
  markovChain,
  parseCsv,
  readCsv,
  segments,
  tableOf,
  writeCsv,
} from "../../src";
import { draw } from "../../src/display/draw";
import { fileWith } from "../support/machine";
import { expectClose, SEEDED } from "../support/numbers";

function written(rows) {
  const path = fileWith("");
  writeCsv(rows, path);
  return readFileSync(path, "utf8").slice(1).trimEnd().split("\n");
}

describe("rows", () => {
  const table = parseCsv("Day,site,flow\n03/04/2024,007,1.5\n04/04/2024,NA,\n");

  test("has each column as its kind, in the table's order", () => {
    const rows = table.rows({ numbers: ["flow"], labels: ["site"], dates: ["day"], dateOrder: "day-first" });
    expect(JSON.stringify(rows)).toBe(
      '[{"day":"2024-04-03","site":"007","flow":1.5},{"day":"2024-04-04","site":null,"flow":null}]',
    );
  });

  test.each([
    [{ numbers: ["day"] }, 'line 2, column "Day"'],
    [{ dates: ["day"] }, "Pass dateOrder"],
    [{ numbers: ["flow"], labels: ["flow"] }, 'lists "flow" twice'],
    [{ numbers: "flow" }, "numbers must be a list"],
    [{}, "rows needs its columns"],
  ])("refuses %j", (columns, message) => expect(() => table.rows(columns)).toThrow(message));
});

describe("tableOf", () => {
  test("gives back any finite number and any text", () => {
    const record = fc.record({
      x: fc.double({ noNaN: true, noDefaultInfinity: true }),
      s: fc.string({ minLength: 1 }),
    });
    const isKept = fc.property(fc.array(record, { minLength: 1 }), (records) => {
      const rows = tableOf(records).rows({ numbers: ["x"], labels: ["s"], exact: true });
      expect(rows).toEqual(records.map(({ x, s }) => ({ x: x + 0, s })));
    });
    fc.assert(isKept, SEEDED);
  });

  test("takes Dates, booleans, bigints, ragged records and any name", () => {
    const table = tableOf([
      { day: new Date("2024-01-31"), at: new Date(0), ok: true, n: 5n, x: NaN, land: "NA" },
      { day: null, at: new Date(1500), ok: false, x: undefined, ["__proto__"]: 2, constructor: "c" },
    ]);
    expect([table.dates("day"), table.dates("at")]).toEqual([
      ["2024-01-31", null],
      ["1970-01-01T00:00:00.000Z", "1970-01-01T00:00:01.500Z"],
    ]);
    expect(["ok", "land", "constructor"].flatMap((name) => table.labels(name))).toEqual([
      "true",
      "false",
      "NA",
      null,
      null,
      "c",
    ]);
    expect(JSON.stringify(table.rows({ numbers: ["n", "x", "__proto__"] }))).toBe(
      '[{"n":5,"x":null,"__proto__":null},{"n":null,"x":null,"__proto__":2}]',
    );
    expect(tableOf([{ x: "NA" }, { x: -999 }, { x: 1 }], { missing: ["NA", "-999"] }).numbers("x")).toEqual([
      null,
      null,
      1,
    ]);
  });

  test("follows an Arquero table's filter and order, and keeps an empty one's columns", () => {
    const source = aq.table({ x: Float64Array.of(2, 9, 1, 5) }).orderby(aq.desc("x"));
    expect(tableOf(source.filter("d.x < 9")).numbers("x")).toEqual([5, 2, 1]);
    expect(tableOf(source.filter("d.x > 9")).numbers("x")).toEqual([]);
  });

  test.each([
    [
      "NA",
      'the table, row 1, column "x": "NA" is not a number. If it marks a missing value, pass tableOf { missing: ["NA"] }',
    ],
    [true, 'row 1, column "x": "true" is not a number'],
    [2n ** 64n + 1n, 'row 1, column "x": "18446744073709551617" is too large'],
    [Infinity, 'row 1, column "x": "Infinity" is not a finite number'],
    [new Date(NaN), 'record 1 has an invalid Date for "x"'],
    [[1, 2], 'record 1 has a list of 2 for "x"'],
  ])("names the row and the column of %s", (x, message) => {
    expect(() => tableOf([{ x: 1 }, { x }]).numbers("x")).toThrow(message);
  });

  test("reads separators of thousands only when told to", () => {
    const records = [{ x: "-1,234.5" }, { x: 1.234 }];
    expect(() => tableOf(records).numbers("x")).toThrow('pass tableOf { thousands: "," }');
    expect(tableOf(records, { thousands: "," }).numbers("x")).toEqual([-1234.5, 1.234]);
  });

  test("a column may mix numbers and text, and its summary counts a label once", () => {
    const table = tableOf(
      [7, "7", "a", "b", "c", 2 ** 70].map((x) => ({ x, n: typeof x === "number" ? x : "1" })),
    );
    expect(table.labels("x")).toEqual(["7", "7", "a", "b", "c", "1.1805916207174113e+21"]);
    expect(table.numbers("n")).toEqual([7, 1, 1, 1, 1, 2 ** 70]);
    expect(table.summary()[0]).toMatchObject({ kind: "labels", distinct: 5, commonest: { 7: 2 } });
  });

  test("takes a Date of another realm", () => {
    const day = runInNewContext('new Date("2024-01-31")');
    expect(tableOf([{ day }]).dates("day")).toEqual(["2024-01-31"]);
  });

  test("its other errors speak of rows too", () => {
    const table = tableOf([{ t: 1 }, { t: 1 }]);
    expect(() => table.sequences({ numbers: "t", time: "t" })).toThrow(/row 1.*also the time on row 0/);
    expect(() => table.numbers("y")).toThrow('the table has no column "y"; it has t.');
  });
});

test("writeCsv takes an Arquero table, with Dates and bigints", () => {
  const source = aq.table({
    day: [new Date("2024-01-31"), null],
    n: [-(2n ** 64n), 1n],
    s: ["=1", undefined],
  });
  expect(written(source.orderby(aq.desc("n")))).toEqual([
    '"day","n","s"',
    "NA,1,NA",
    `"2024-01-31",-18446744073709551616,"'=1"`,
  ]);
  expect(written(source.slice(0, 0))).toEqual(['"day","n","s"']);
});

test("an Arquero table is drawn as text, and cut short", () => {
  const bundle = draw(aq.table({ "<b>": Array(1000).fill("<i>") }));
  expect(bundle["text/html"]).not.toMatch(/<[bi]>/);
  expect(bundle["text/plain"]).toContain("Showing the first 30 of 1,000 rows.");
  expect(draw(aq.from([]))["text/plain"]).toBe("A table with no columns.");
});

describe("summary", () => {
  const summaryOf = (cells, options) =>
    parseCsv(`k;x\n${cells.map((cell) => `1;${cell}`).join("\n")}`, {
      skipLines: [],
      ...options,
    }).summary()[1];

  test.each([
    [
      ["1", "NA", "4", "1.0", "nan"],
      { kind: "numbers", missing: 2, distinct: 2, min: 1, mean: 2, max: 4, problem: null },
    ],
    [
      ["1", "?", "3", "5", "-"],
      { kind: "numbers", mean: 3, problem: `line 3: "?" is not a number (2 values can't be read)` },
    ],
    [["1,5", "2,5"], { kind: "numbers", min: null, problem: expect.stringContaining("decimal comma") }],
    [["1e308", "-1e308", "1e999"], { mean: 0, max: 1e308, problem: expect.stringContaining("line 4") }],
    [["02/01/2024", "13/12/2023", ""], { kind: "dates", missing: 1, min: "2023-12-13", max: "2024-01-02" }],
    [
      ["02/01/2024", "03/01/2024"],
      { kind: "dates", min: null, problem: expect.stringContaining("day or its month") },
    ],
    [["2024-02-30", "2024-02-01"], { max: "2024-02-01", problem: 'line 2: "2024-02-30" is not a real date' }],
    [
      ["b", "a", "a", "nan", "c", "NA"],
      { kind: "labels", missing: 1, distinct: 4, commonest: { a: 2, b: 1, nan: 1 } },
    ],
    [
      ["St. Ives", "st. Ives"],
      { problem: 'line 3: "st. Ives" differs from the earlier "St. Ives" only by case, width or spacing' },
    ],
    [["a", "b", "#REF!"], { problem: `line 4: "#REF!" is a spreadsheet's error` }],
    [["", "NA"], { kind: "empty", missing: 2, distinct: 0 }],
  ])("of %j", (cells, expected) => expect(summaryOf(cells)).toMatchObject(expected));

  test("counts the file's own codes as missing", () => {
    expect(summaryOf(["-999.0", "2"], { missing: ["-999"] })).toMatchObject({ missing: 1, min: 2 });
  });
});

test("segments are the runs of a path", () => {
  expect(segments(["a", "a", "b", "a"])).toEqual([
    { state: "a", from: 0, to: 2 },
    { state: "b", from: 2, to: 3 },
    { state: "a", from: 3, to: 4 },
  ]);
  expect([segments([]), segments(Float64Array.of(NaN, NaN))]).toEqual([[], [{ state: NaN, from: 0, to: 2 }]]);
  expect(() => segments({ states: ["a"], logProbability: 0 })).toThrow("pass this one's .states");
});

describe("withStates", () => {
  // "x" proves state a and "y" proves b. Nothing seen, k steps after a, has P(a) = 1/2 + 0.8^k / 2.
  const model = hmm({
    chain: markovChain({
      states: ["a", "b"],
      initial: { a: 0.25, b: 0.75 },
      transitions: { a: { a: 0.9, b: 0.1 }, b: { a: 0.1, b: 0.9 } },
    }),
    emissions: categorical({ symbols: ["x", "y"], table: { a: { x: 1, y: 0 }, b: { x: 0, y: 1 } } }),
  });
  const table = parseCsv("id,t,seen\nP,5,NA\nQ,2,y\nP,1,x\nQ,1,x\nP,2,x\n");
  const sequencesWith = (gaps) => table.sequences({ labels: "seen", id: "id", time: "t", gaps });

  test.each([
    ["ignore", "a", 0.9],
    ["fill", "a", 0.756],
    ["split", "b", 0.25],
  ])("finds each row of shuffled IDs and times, with gaps: %s", (gaps, first, p) => {
    const rows = table.withStates(model, sequencesWith(gaps).reverse());
    expect(rows.map(({ id, t, state }) => `${id}${t}${state}`)).toEqual([
      `P5${first}`,
      "Q2b",
      "P1a",
      "Q1a",
      "P2a",
    ]);
    expectClose(
      rows.map((row) => row.p_state_a),
      [p, 0, 1, 1, 1],
    );
    expectClose(
      rows.map((row) => row.p_state_b),
      [1 - p, 1, 0, 0, 0],
    );
  });

  test("a row in none of the sequences has nulls, and a changed copy is still known", () => {
    const copy = { ...sequencesWith("fill")[1], observations: ["y", "x"] };
    expect(table.withStates(model, [copy]).map(({ state }) => state)).toEqual([null, "a", null, "b", null]);
  });

  test("passes streams and covariates to the model", async () => {
    const records = Array.from({ length: 80 }, (_, t) => ({
      t,
      z: Math.sin(t),
      u: (t % 10 < 5 ? 0 : 3) + 2 * Math.cos(t * t),
      v: t % 3,
    }));
    const reversed = tableOf([...records].reverse());
    const sequences = reversed.sequences({
      streams: { numbers: ["u", "v"] },
      covariates: { numbers: ["z"] },
      time: "t",
    });
    const { model } = await fitHmm(sequences, {
      states: ["lo", "hi"],
      emissions: { streams: { u: "gaussian", v: "poisson" } },
      transitions: { covariates: ["z"] },
      seed: 1,
    });
    const posterior = model.posterior(
      records.map(({ u, v }) => ({ u, v })),
      { covariates: records },
    );
    const rows = reversed.withStates(model, sequences).reverse();
    expect(rows.map(({ state }) => state)).toEqual(posterior.best().states);
    expectClose(
      rows.map((row) => row.p_state_hi),
      posterior.marginals().map(({ hi }) => hi),
    );
  });

  test("the file's own columns are written back whole", () => {
    const text =
      "id;zip;month;temp;big;seen\n1.10;007;2023.10;-3,50;9007199254740993;x\n1.1;12;2023.11;NA;1;y";
    const source = readCsv(fileWith(text), { decimal: "," });
    expect(
      written(source.withStates(model, source.sequences({ labels: "seen", id: "id" }), { name: "s" })),
    ).toEqual([
      '"id","zip","month","temp","big","seen","s","p_s_a","p_s_b"',
      '"1.10","007","2023.10",-3.5,"9007199254740993","x","a",1,0',
      '"1.1","12","2023.11",NA,"1","y","b",0,1',
    ]);
  });

  test("refuses to hide a column, or to guess at rows", () => {
    const [p, q] = sequencesWith("ignore");
    expect(() => table.withStates(model, [p], { name: "Seen" })).toThrow('already has a column "seen"');
    expect(() => tableOf([{ p_state_b: 1 }]).withStates(model, [])).toThrow('column "p_state_b"');
    expect(() => tableOf([{ x: 1 }]).withStates(model, [p])).toThrow("sequence 0 is not from this table");
    expect(() => table.withStates(model, [p, q, q])).toThrow("sequences 1 and 2 both hold line 5");
    expect(() => table.withStates(model, [{ ...p, observations: ["x"] }])).toThrow("but had 3");
    expect(() => table.withStates({ model }, [p])).toThrow("pass its .model");
  });
});

test("a NaN, as Arquero's arithmetic leaves for a missing value, is null beside its state", async () => {
  const table = tableOf([NaN, 1, 2, 9].map((change) => ({ change })));
  const sequences = table.sequences({ numbers: "change" });
  const { model } = await fitHmm(sequences, { emissions: "gaussian", states: 1 });
  expect(table.withStates(model, sequences).map(({ change }) => change)).toEqual([null, 1, 2, 9]);
});
