import { expect, test } from "vitest";
import * as T from "../../src";
import { expectClose } from "../support/numbers";

const { plot } = T;
const penguins = T.readCsv("notebooks/data/penguins.csv");
const species = penguins.labels("species");
const rows = penguins.numbers("body_mass_g").map((mass, n) => ({ mass, species: species[n] }));
const note = ({ layout }) => layout.annotations?.[0]?.text;
const drawn = ({ data }, mode) => data.filter((trace) => trace.mode === mode);

test("a histogram has numpy's counts", () => {
  const equal = plot.histogram(penguins, { x: "bill_length_mm", bins: 7 });
  expect(equal.data[0].y).toEqual([26, 74, 67, 81, 75, 15, 4]);
  expectClose([equal.data[0].x[0], equal.data[0].width], [34.064285715, 3.92857143], 1e-8);
  const grouped = plot.histogram(rows, { x: "mass", by: "species" });
  expect(grouped.data[0].hovertext[0]).toBe("2500 to 3000");
  expect(grouped.data.map(({ name, y }) => [name, y])).toEqual([
    ["Adelie", [7, 47, 58, 31, 8, 0, 0, 0]],
    ["Chinstrap", [2, 15, 35, 13, 3, 0, 0, 0]],
    ["Gentoo", [0, 0, 1, 15, 40, 34, 29, 4]],
  ]);
  expect(note(grouped)).toBe("Left out: 2 rows with a missing value.");
});

test("rounded measurements and whole numbers make no comb", () => {
  const tenths = Array.from({ length: 600 }, (_, k) => (k % 10) / 10);
  expect(plot.histogram(tenths).data[0].y).toEqual(Array(10).fill(60));
  expect(plot.histogram([1, 2, 2, 3]).data[0]).toMatchObject({ x: [1, 2, 3], y: [1, 2, 1] });
});

test.each([
  [[5]],
  [[0.3, 0.1 + 0.2]],
  [[1e300, -1e300]],
  [[1e-300, 3e-300]],
  [[0, 1, 2, 1e12]],
  [[1e16, 1e16 + 2]],
])("a histogram of %j counts each once, in a few real bars", (values) => {
  const { x, y, width } = plot.histogram(values).data[0];
  expect(y.reduce((a, b) => a + b)).toBe(values.length);
  expect(x.length < 160 && x.every(Number.isFinite) && width > 0).toBe(true);
});

test("a histogram counts what lies beyond its ends", () => {
  const figure = plot.histogram([-1, 0, 1, 2, 9, Infinity], { from: 0, to: 2, bins: 2 });
  expect(figure.data[0].y).toEqual([1, 2]);
  expect(note(figure)).toBe("Left out: 1 row with an infinite value. Beyond the ends: 2 values.");
});

test("a box has numpy's quartiles, and whiskers that end at values", () => {
  const { data } = plot.box(rows, { x: "mass", by: "species" });
  const parts = data
    .filter(({ type }) => type === "box")
    .map((box) => ["lowerfence", "q1", "median", "q3", "upperfence"].map((part) => box[part][0]));
  expect(parts).toEqual([
    [2850, 3350, 3700, 4000, 4775],
    [2900, 3487.5, 3700, 3950, 4550],
    [3950, 4700, 5000, 5500, 6300],
  ]);
  expect(drawn({ data }, "markers").map(({ x }) => x)).toEqual([[], [2700, 4800], []]);
});

test("every form of the data gives the same boxes", () => {
  const masses = rows.map(({ mass }) => mass);
  const lists = Object.fromEntries(
    species.map((name) => [name, masses.filter((_, n) => species[n] === name)]),
  );
  const { data } = plot.box(penguins, { x: "body_mass_g", by: "species" });
  expect(plot.box(rows.values(), { x: "mass", by: "species" }).data).toEqual(data);
  expect(plot.box({ masses, species }, { x: "masses", by: "species" }).data).toEqual(data);
  expect(plot.box(masses, { by: species }).data).toEqual(data);
  expect(plot.box(lists).data).toEqual(data);
});

test("a scatter plot orders numbered groups by size, and takes dates", () => {
  const x = [new Date("2024-01-31"), "2024-02-01T09:00+09:00", "2024-02-02 10:30", null];
  const figure = plot.scatter({ x, y: [1, 2, 3, 4] }, { by: [10, 9, 10, 9] });
  expect(figure.data).toMatchObject([
    { name: "9", x: ["2024-02-01"], y: [2] },
    { name: "10", x: ["2024-01-31", "2024-02-02T10:30:00.000Z"], y: [1, 3] },
  ]);
  expect(note(figure)).toBe("Left out: 1 row with a missing value.");
  const weather = T.readCsv("notebooks/data/seattle-weather.csv");
  expect(plot.scatter(weather, { x: "date", y: "wind" }).data[0].x[1]).toBe("2012-01-02");
});

test("in a table, 3750.5 is a number and no month, while 20240131 is a date", () => {
  const table = T.parseCsv("mass,day\n3750.5,20240131\n3800.2,20240201");
  expect(plot.scatter(table, { x: "mass", y: "day" }).data[0]).toMatchObject({
    x: [3750.5, 3800.2],
    y: ["2024-01-31", "2024-02-01"],
  });
});

test("lines, series and probabilities take Dates", () => {
  const x = [new Date("2024-01-31"), new Date("2024-02-01T12:00Z")];
  for (const { data } of [
    plot.lines({ a: [1, 2] }, { x }),
    plot.series([1, 2], ["a", "a"], { x }),
    plot.probabilities([{ a: 1 }, { a: 1 }], { x }),
  ])
    expect(data[0].x).toEqual(["2024-01-31", "2024-02-01T12:00:00.000Z"]);
});

const pieces = [
  { id: "a", times: ["2024-01-01", "2024-01-02"], observations: [{ v: 1 }, { v: 2 }] },
  { id: "a", times: ["2024-03-01"], observations: [{ v: 3 }] },
  { id: "b", times: ["2024-01-01", null], observations: [{ v: 4 }, { v: null }] },
];

test("the pieces of an ID are one line with a gap, and a lone value is a dot", () => {
  const figure = plot.sequences(pieces, { stream: "v" });
  expect(drawn(figure, "lines")).toMatchObject([
    { name: "a", x: ["2024-01-01", "2024-01-02", null, "2024-03-01"], y: [1, 2, null, 3] },
    { name: "b", y: [4, null] },
  ]);
  expect(drawn(figure, "markers").map(({ y }) => y)).toEqual([[3], [4]]);
  expect(figure.layout.xaxis).toMatchObject({ type: "date" });
  expect(note(figure)).toBe("Left out: 1 missing or infinite value.");
});

test("paths colour each sequence's panel, under one legend", () => {
  const figure = plot.sequences(pieces, { stream: "v", paths: [["up", null], ["down"], ["up", "down"]] });
  expect(
    drawn(figure, "markers").map(({ name, y, yaxis, showlegend }) => [name, y, yaxis, showlegend]),
  ).toEqual([
    ["down", [3], "y", true],
    ["up", [1], "y", true],
    ["up", [4], "y2", false],
  ]);
});

test("a weight's interval is on its own scale, and a missing or infinite error shows", () => {
  const figure = plot.coefficients({
    coefficients: [
      { label: "A", feature: "x", weight: 1, standardError: 0.5 },
      { label: "B", feature: "x", weight: -1, standardError: null },
      { label: "A", feature: "z", weight: 0, standardError: Infinity },
    ],
  });
  const { xaxis, yaxis, yaxis2 } = figure.layout;
  expect(yaxis.ticktext).toEqual(["<b>A</b>", "x", "z", "<b>B</b>", "x"]);
  expect(yaxis2.ticktext).toEqual(["", "1 (0.02 to 1.98)", "0 (unbounded)", "", "-1 (no interval)"]);
  const [solid, dotted] = drawn(figure, "lines");
  expectClose(solid.x.slice(0, 2), [0.020018008, 1.979981992], 1e-7);
  expectClose(dotted.x.slice(0, 2), xaxis.range, 1e-8);
  expect(drawn(figure, "markers").map(({ y }) => y)).toEqual([[1, 2], [4]]);
});

test("an estimate keeps its own interval", () => {
  const estimates = () => [{ name: "p", estimate: 0.1, standardError: 0.1, low: 0.01, high: 0.5 }];
  expect(plot.coefficients({ estimates }).data[0].x).toEqual([0.01, 0.5, null]);
});

test.each([
  [() => plot.histogram([{ a: 1 }, { a: "x" }], { x: "a" }), 'column "a", row 1 is "x", not a number'],
  [() => plot.histogram(["39.1"]), "It is text"],
  [() => plot.histogram(rows), "x is one of mass, species"],
  [() => plot.histogram([null, NaN]), "nothing to draw, only 2 rows with a missing value"],
  [() => plot.histogram([]), "there are no values to draw"],
  [() => plot.box(rows, { x: "mas" }), 'no column "mas"; the columns are mass, species'],
  [() => plot.box(penguins, { x: "island" }), 'line 2, column "island"'],
  [() => plot.box([1, 2], { by: ["a"] }), "2 rows, but by has 1 value"],
  [() => plot.scatter([{ x: 1, y: 1, g: [] }], { by: "g" }), 'column "g", row 0 is a list of 0'],
  [() => plot.scatter({ x: ["2024-01-01", 3], y: [1, 2] }), 'column "x", row 1 is 3, not a date'],
  [() => plot.scatter({ x: ["2023-02-30"], y: [1] }), 'column "x", row 0 is "2023-02-30"'],
  [() => plot.lines({ a: [1] }, { x: [new Date(NaN)] }), "x[0] is an invalid Date"],
  [() => plot.sequences(pieces), 'sequence 0 (id "a"): say which stream'],
  [() => plot.sequences([{ observations: [[1, 2]] }]), "dimension is from 0 to 1"],
  [() => plot.sequences([{ observations: [1, "a"] }]), 'observation 1 is "a", but the first is a number'],
  [() => plot.sequences([{ observations: [1] }], { paths: [[]] }), "1 observation, but its path has 0"],
  [() => plot.roc({ a: {} } as never), "takes what roc(gold, scores) returns"],
  [() => plot.coefficients({} as never), "needs a fit with coefficients or estimates()"],
])("bad input is named: %#", (draw, message) => {
  expect(draw).toThrow(message);
});

test("bars are drawn from a table's rows, in their order, and an absent row is no 0", () => {
  const counts = [
    { year: 2024, site: "b", n: 3 },
    { year: 2023, site: "a", n: 5 },
    { year: 2024, site: "a", n: -1 },
    { year: null, site: "b", n: 9 },
  ];
  for (const table of [counts, T.tableOf(counts)]) {
    const figure = plot.bars(table, { x: "year", y: "n", by: "site" });
    expect(figure.layout.xaxis).toMatchObject({ ticktext: ["2024", "2023"], title: { text: "year" } });
    expect(figure.data.map(({ name, y }) => [name, y])).toEqual([
      ["a", [-1, 5]],
      ["b", [3, null]],
    ]);
    expect(note(figure)).toBe("Left out: 1 row with a missing value.");
  }
  expect(plot.bars(counts.slice(0, 2), { x: "year", y: "n" }).data[0].y).toEqual([3, 5]);
  expect(() => plot.bars(counts, { x: "year", y: "n" })).toThrow('column "year", row 2: "2024" already has');
  expect(() => plot.bars(penguins as never)).toThrow("name two columns");
});

test("a table's sequences keep their column's name, their groups' colours and one size of marker", () => {
  const days = Array.from({ length: 130 }, (_, day) => ({ site: day < 120 ? "Tyne" : "Avon", flow: day }));
  const flows = T.tableOf(days).sequences({ numbers: "flow", id: "site" });
  const lines = plot.sequences(flows);
  expect(lines.layout.yaxis.title.text).toBe("flow");
  const points = plot.scatter(days, { x: "flow", y: "flow", by: "site" });
  expect(Object.fromEntries(lines.data.map(({ name, line }) => [name, line.color]))).toEqual(
    Object.fromEntries(points.data.map(({ name, marker }) => [name, marker.color])),
  );
  const halved = flows.map((each) => ({ ...each, observations: each.observations.map((x) => x / 2) }));
  expect(plot.sequences(halved).layout.yaxis.title.text).toBe("value");
  const paths = flows.map(({ observations }) => observations.map(() => "low"));
  expect(drawn(plot.sequences(flows, { paths }), "markers").map(({ marker }) => marker.size)).toEqual([4, 4]);
});

test("a text feature's levels are drawn together, and its reference is named", async () => {
  const cases = ["a x", "b y", "c x", "a y", "b x", "c y"].map((text) => text.split(" "));
  const examples = cases.flatMap(([size, time]) =>
    [true, false].map((label) => ({ features: { size, time }, label })),
  );
  const { yaxis, yaxis2 } = plot.coefficients(await T.fitLogistic(examples)).layout;
  expect(yaxis.ticktext).toEqual(["(intercept)", "size=a", "size=b", "size=c", "time=x", "time=y"]);
  expect(yaxis.ticktext.filter((_, k) => yaxis2.ticktext[k] === "0 (reference)")).toEqual([
    "size=a",
    "time=x",
  ]);
});
