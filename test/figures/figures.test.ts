import { expect, test } from "vitest";
import { fitMemm, gaussian, hmm, plot, sigmoid } from "../../src";
import { withoutRemoteContent } from "../../src/figures/base/stored";
import { AWKWARD, carried, HOSTILE, office, uniformChain, weather } from "../support/models";
import { expectClose } from "../support/numbers";
import { ribsAndRobs } from "../support/taggers";

test("a curve passes through its function's values, with a gap where there is none", () => {
  const [{ x, y }] = plot.curves(sigmoid, { from: -4, to: 4 }).data;
  expectClose(
    y,
    x.map((z) => 1 / (1 + Math.exp(-z))),
    1e-9,
  );
  expect(plot.curves(Math.log, { from: -1, to: 1 }).data[0].y[0]).toBeNull();
});

test("bars and heatmaps keep the order of the states", () => {
  const chain = uniformChain(AWKWARD);
  expect(plot.bars(chain.initial).layout.xaxis.ticktext).toEqual(AWKWARD);
  expect(plot.heatmap(chain.transitions).layout.yaxis.ticktext).toEqual(AWKWARD);
  expect(plot.heatmap(weather.transitions).data[0].z[2]).toEqual([0.3, 0.4, 0.3]);
});

test("the trellis marks the best path, and labels the nodes with the marginals", () => {
  const { data, layout } = plot.trellis(office, carried);
  expect(layout.annotations.map(({ ay, y }) => [ay, y])).toEqual([
    [0, 0],
    [0, 0],
  ]);
  expect(data.slice(1).map(({ text }) => text[1])).toEqual(["0.23", "0.22", "0.54"]);
});

test("the trellis draws only the transitions that a path can take", async () => {
  const fit = await fitMemm(ribsAndRobs(50, 1), { templates: [{}], successors: "seen", l2: 0.1 });
  const { states } = fit.model;
  const { x, y } = plot.trellis(fit.model, ["0", "2", "3"]).data[0];
  const ends = y.flatMap((at, k) => (at === null ? [] : [[Math.round(x[k]), at]]));
  const lines = ends.flatMap(([t, from], k) => {
    if (k % 2) return [];
    // Each end stops 16% of the way short.
    const reach = (0.16 * (ends[k + 1][1] - from)) / 0.68;
    return [`${t}: ${states[Math.round(from - reach)]}→${states[Math.round(ends[k + 1][1] + reach)]}`];
  });
  expect(lines.sort()).toEqual(["0: 0→1", "0: 2→3", "1: 1→4", "1: 3→4"]);
  expect(fit.warnings).toEqual(['No step out of "4" was seen, so any state may follow it.']);
});

test("a title that is a plain string is kept, wherever it stands", () => {
  const { data, layout, frames } = plot.figure({
    data: [{ type: "heatmap", z: [[1]], colorbar: { title: "mm" } }],
    layout: { title: "Rain", xaxis: { title: "day" } },
    frames: [{ layout: { title: "Later" } }],
  });
  expect([layout, layout.xaxis, data[0].colorbar, frames[0].layout].map(({ title }) => title)).toEqual(
    ["Rain", "day", "mm", "Later"].map((text) => ({ text })),
  );
});

test("a slider holds one frame for each value, on one steady axis", () => {
  const { frames, data } = plot.slider({ label: "k", values: [1, 2, 3], start: 2 }, (k) =>
    plot.lines({ y: [0, k] }),
  );
  expect(frames.map((frame) => frame.data[0].y[1])).toEqual([1, 2, 3]);
  expect(data[0].y[1]).toBe(2);
  expect(new Set(frames.map(({ layout }) => String(layout.yaxis.range))).size).toBe(1);
});

test("users' names reach plotly.js as neither tags, TeX nor fields", () => {
  const chain = uniformChain(HOSTILE);
  const figures = [
    plot.bars(chain.initial),
    plot.heatmap(chain.transitions),
    plot.transitions(chain),
    plot.probabilities([chain.initial]),
  ];
  for (const figure of figures) expect(JSON.stringify(figure)).not.toMatch(/<img|\$x_1\$|%\{y\}/);
});

test("an untrusted figure loses whatever would fetch an address", () => {
  const source = "https://example.invalid/x.png";
  const figure = {
    data: [{ type: "image", source }, { y: [1] }],
    layout: { images: [{ source }] },
    config: { topojsonURL: source },
  };
  expect(JSON.stringify(withoutRemoteContent(figure))).not.toContain("example.invalid");
  expect(withoutRemoteContent(figure).data).toContainEqual({ y: [1] });
});

test.each([
  [() => plot.lines({ a: [1, NaN] }), "a[1] is NaN"],
  [() => plot.lines({ a: [1] }, { x: [1, 2] }), "a has 1 values, but x has 2"],
  [() => plot.bars({ a: 1 }, { colour: "red" }), 'no option "colour"'],
  [
    () => plot.slider({ label: "k", values: Array(201).fill(1) }, () => plot.bars({ a: 1 })),
    "takes up to 200",
  ],
])("bad input is named: %s", (call, message) => expect(call).toThrow(message));

test("a label that is undefined keeps its default", () => {
  const blank = { title: undefined, xLabel: undefined };
  expect(plot.trellis(office, carried, blank)).toEqual(plot.trellis(office, carried));
  expect(plot.series([1], ["a"], blank)).toEqual(plot.series([1], ["a"]));
});

test.for(["first", "last"])(
  "a state has one colour in all of a model's figures, with the series drawn %s",
  (when) => {
    const states = ["low", "middle", "high"].map((name) => `${name} ${when}`);
    const [low, , high] = states;
    const parameters = Object.fromEntries(states.map((state, j) => [state, { mean: j, sd: 1 }]));
    const model = hmm({ chain: uniformChain(states), emissions: gaussian(parameters) });
    const named = ({ data }, part) => data.find(({ name }) => name === high)[part].color;
    const colours = [
      () => named(plot.series([0, 2], [low, high]), "marker"),
      () => named(plot.lines({ [high]: [1] }), "line"),
      () => plot.transitions(model.chain).layout.shapes[2].line.color,
      () => plot.trellis(model, [0]).data[3].marker.line.color[0],
      () => named(plot.emissions(model, [0, 2]), "line"),
      () => named(plot.probabilities(model.filter([0, 2])), "line"),
      () => plot.bars({ [high]: 0.5, [low]: 0.5 }).data[0].marker.color[0],
    ];
    const inTurn = when === "first" ? colours : [...colours.slice(2), ...colours.slice(0, 2)];
    expect(new Set(inTurn.map((read) => read())).size).toBe(1);
    expect(new Set(plot.bars(model.chain.initial).data[0].marker.color).size).toBe(3);
  },
);

test.each([
  [["2012-01-31", "2012-02-01"], "date"],
  [[null, "2012/02/01 10:00"], "date"],
  [["31.1.2012", "1.2.2012"], "date"],
  [["first", "second"], "position"],
  [[10, 20], "position"],
])("an axis of %j is titled %s", (x, text) => {
  for (const figure of [
    plot.series([1, 2], ["a", "a"], { x }),
    plot.probabilities([{ a: 1 }, { a: 1 }], { x }),
  ])
    expect(figure.layout.xaxis.title).toEqual({ text });
});
