import { expect, test } from "vitest";
import { plot } from "../../src";
import { drawNormal, seededRandom } from "../../src/numerics/random";
import { expectClose } from "../support/numbers";

const N = 100_000;
const listOf = (value) => Array.from({ length: N }, (_, t) => value(t));
const note = ({ layout }) => layout.annotations[0].text;

test("a thinned line keeps its peaks, its ends and its long gaps", () => {
  const spikes = { 12_345: 9, 23_456: 5, 77_777: -9 };
  const y = listOf((t) => spikes[t] ?? ((t > 50_000 && t < 51_000) || t % 7 === 3 ? null : Math.sin(t)));
  const figure = plot.lines({ y });
  const { x, y: kept } = figure.data[0];
  expect(x.length).toBeLessThan(10_000);
  expect(x).toEqual(expect.arrayContaining([0, 12_345, 23_456, 77_777, N - 1]));
  expect(x.filter((_, k) => kept[k] === null)).toEqual([50_001]);
  expect(note(figure)).toBe(
    `Thinned to ${x.length.toLocaleString("en")} of 100,000 points, keeping extremes.`,
  );
});

test("sparse points after a dense burst all stay", () => {
  const x = listOf((t) => (t < N - 50 ? t / N : t - (N - 52)));
  expect((plot.lines({ y: listOf(Math.sin) }, { x }).data[0].x as number[]).slice(-50)).toEqual(x.slice(-50));
});

test("thinned markers keep a rare group, and a lone point that is no extreme", () => {
  const ring = listOf((t) => ({ x: Math.cos(t), y: Math.sin(t), g: t === 7 ? "rare" : "usual" }));
  ring[54_321] = { x: 0, y: 0, g: "usual" };
  const figure = plot.scatter(ring, { by: "g" });
  const [rare, usual] = figure.data;
  expect([rare.x.length, usual.x.length < 10_000]).toEqual([1, true]);
  expect(usual.x.some((x, k) => x === 0 && usual.y[k] === 0)).toBe(true);
  expect(note(figure)).toContain("of 100,000 points");
});

test("a long series and long sequences keep a state that lasts one step", () => {
  const [observations, path] = [listOf(Math.sin), listOf((t) => (t === 4321 ? "brief" : "usual"))];
  for (const figure of [
    plot.series(observations, path),
    plot.sequences([{ observations }], { paths: [path] }),
  ]) {
    expect(figure.data.find(({ name }) => name === "brief").x).toEqual([4321]);
    expect(figure.data.flatMap(({ x }) => x).length).toBeLessThan(20_000);
    expect(note(figure)).toContain("Thinned");
  }
});

test("long probabilities are means, with a dot at a brief peak", () => {
  const chances = listOf((t) => (t === 4321 ? 1 : t < N / 2 ? 0 : t % 2));
  const { data, layout } = plot.probabilities(chances.map((p) => ({ a: p, b: 1 - p })));
  expectClose([data[0].y[0], data[0].y.at(-1), data[1].y.at(-1)], [0, 0.5, 0.5], 1e-9);
  expect(data.slice(2)).toMatchObject([{ name: "a, peak", x: [4321], y: [1] }]);
  expect(note({ layout })).toBe("Thinned to 500 means of 100,000 positions. Dots: brief peaks.");
});

test("a thinned ROC curve keeps its area", () => {
  const points = listOf((t) => t / (N - 1)).map((p) => ({
    threshold: 1 - p,
    falsePositiveRate: p,
    truePositiveRate: Math.sqrt(p),
  }));
  const { x, y, name } = plot.roc({ area: 2 / 3, points }).data[0];
  const area = x.slice(1).reduce((all, at, k) => all + ((at - x[k]) * (y[k] + y[k + 1])) / 2, 0);
  expect([name, x.length <= 2002]).toEqual(["area 0.667", true]);
  expectClose(area, 2 / 3, 1e-5);
});

test("thinned lines along names keep the names in order", () => {
  const x = listOf((t) => `n${String(t).padStart(6, "0")}`);
  const { data, layout } = plot.lines({ a: listOf(Math.sin), b: listOf(Math.cos) }, { x });
  expect(layout.xaxis.categoryarray).toEqual([...new Set(data.flatMap(({ x }) => x))].sort());
});

test.each([1, 2, 3])("thinned markers keep the shares of the tails and the groups (seed %i)", (seed) => {
  const random = seededRandom(seed);
  const rows = listOf(() => ({
    x: drawNormal(random),
    y: drawNormal(random),
    g: random() < 0.02 ? "few" : "many",
  }));
  const [values, path] = [rows.map(({ y }) => y), rows.map(({ g }) => g)];
  for (const { data } of [plot.scatter(rows, { by: "g" }), plot.series(values, path)]) {
    const [few, many] = data.filter(({ mode }) => mode === "markers").map(({ y }) => y as number[]);
    const all = [...few, ...many];
    // P(|Z| > 2) is 0.0455, and a sample of 10,000 has a standard error of 0.002.
    expect(Math.abs(all.filter((y) => Math.abs(y) > 2).length / all.length - 0.0455)).toBeLessThan(0.007);
    expect(Math.abs(few.length / all.length - 0.02)).toBeLessThan(0.005);
  }
});
