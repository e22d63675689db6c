import { expect, test } from "vitest";
import { fitCrf, fitLogistic, fitMaxEnt, fitMemm, fitMlp } from "../../../src";
import { expectClose } from "../../support/numbers";

const cells = (features, counts) =>
  counts.flatMap(([label, count]) => Array(count).fill({ features, label }));
const yesNo = (features, yes, no) =>
  cells(features, [
    [true, yes],
    [false, no],
  ]);
const sites = (pure) =>
  Array.from({ length: 220 }, (_, k) =>
    yesNo({ site: `s${100 + k}` }, 2 + (k % 3), k === pure ? 0 : 3),
  ).flat();

test("a site that is all true has an infinite odds ratio, the others keep theirs, and a penalty mends it", async () => {
  const { stopped, warnings, coefficients } = await fitLogistic(sites(7));
  expect([stopped, warnings]).toEqual(["separated", [expect.stringContaining("separable by site=s107,")]]);
  expect(Object.isFrozen(warnings)).toBe(true);
  expect(coefficients.filter(({ weight }) => !Number.isFinite(weight))).toEqual([
    {
      feature: "site=s107",
      weight: Infinity,
      oddsRatio: Infinity,
      standardError: null,
      low: null,
      high: null,
      pValue: null,
    },
  ]);
  expectClose(coefficients[3].oddsRatio, 2, 1e-3);
  expect(await fitLogistic(sites(7), { l2: 1 })).toMatchObject({ stopped: "converged", warnings: [] });
  expect(await fitLogistic(sites(-1))).toMatchObject({ stopped: "converged", warnings: [] });
});

test("if that site is the reference, every odds ratio against it is 0", async () => {
  const { stopped, coefficients } = await fitLogistic(sites(0));
  expect(stopped).toBe("separated");
  expect(coefficients.map(({ oddsRatio }) => oddsRatio)).toEqual([Infinity, 1, ...Array(219).fill(0)]);
});

const table = [
  ...cells({ g: "p" }, Object.entries({ a: 10, b: 20, c: 5 })),
  ...cells({ g: "q" }, Object.entries({ a: 8, b: 4 })),
];

test.each([{}, { pairs: "seen" }, { reference: "a" }, { reference: "c" }])(
  "an empty cell is reported, with %j",
  async (options) =>
    expect(await fitMaxEnt(table, options)).toMatchObject({
      stopped: "separated",
      warnings: [expect.stringContaining("separable by g=q,")],
    }),
);

test("beside an empty cell, the other coefficients have Woolf's errors", async () => {
  const [b, c] = (await fitMaxEnt(table, { reference: "a" })).coefficients.filter(
    (row) => row.feature === "g=q",
  );
  expectClose([b.oddsRatio, b.standardError], [1 / 4, Math.sqrt(1 / 10 + 1 / 20 + 1 / 8 + 1 / 4)], 1e-4);
  expect(c).toMatchObject({ weight: -Infinity, oddsRatio: 0, standardError: null });
});

test.each([
  [1, 0],
  [1e-6, 0],
  [1e6, 1e12],
])(
  "a threshold with ties on it separates, and a slight overlap doesn't: x · %d + %d",
  async (unit, offset) => {
    const at = (x, yes, no) => yesNo({ x: x * unit + offset }, yes, no);
    const ends = [...at(1, 0, 9), ...at(2, 0, 9), ...at(4, 9, 0), ...at(5, 9, 0)];
    const tied = await fitLogistic([...ends, ...at(3, 2, 5)]);
    expect([tied.stopped, tied.coefficients[1].weight]).toEqual(["separated", Infinity]);
    expect((await fitLogistic([...ends, ...at(2.999, 1, 0), ...at(3.001, 0, 1)])).stopped).toBe("converged");
  },
);

test("two features may separate where neither does", async () => {
  const grid = [0, 1, 2].flatMap((a) =>
    [0, 1, 2].flatMap((b) => yesNo({ a, b }, 3 * Number(a >= b), 2 * Number(a <= b))),
  );
  const { coefficients } = await fitLogistic(grid);
  expectClose(coefficients[0].weight, Math.log(3 / 2), 1e-4);
  expect(coefficients.slice(1).map(({ weight }) => weight)).toEqual([Infinity, -Infinity]);
});

const tagged = (...rows) => rows.map(([words, tags]) => ({ observations: [...words], states: [...tags] }));
const mixed = ["uv", "vu"].flatMap((words) => ["AA", "AB", "BA", "BB", "AB"].map((tags) => [words, tags]));

test.each([[fitMemm], [fitCrf]])("a tagger's separation is reported: %#", async (fit) => {
  const outcome = (rows, options) => fit(tagged(...rows), { templates: [{}], ...options });
  expect(await outcome(mixed)).toMatchObject({ stopped: "converged", warnings: [] });
  expect((await outcome([...mixed, ["w", "A"]])).warnings).toEqual([expect.stringContaining("by form=w,")]);
  // No word tells the state, but a state never changes.
  const runs = [...mixed.filter(([, tags]) => tags[0] === tags[1]), ["uuv", "AAA"]];
  expect((await outcome(runs)).stopped).toBe("separated");
  expect(await outcome(runs, { l2: 1 })).toMatchObject({ stopped: "converged", warnings: [] });
});

test("a network that separates has not converged", async () => {
  const line = [-2, -1, 1, 2].map((x) => ({ features: { x }, label: x > 0 }));
  expect((await fitMlp(line, { head: "sigmoid" })).stopped).toBe("separated");
});

test("a CRF refuses a feature whose offset would stop it short, and fits it once that is subtracted", async () => {
  const data = (offset) =>
    [..."ABAABB"].map((state, n) => ({ observations: [{ x: offset + n, bias: 1 }], states: [state] }));
  await expect(fitCrf(data(1e9))).rejects.toThrow("Subtract its mean, 1000000002.5");
  const asLogistic = await fitLogistic(
    [..."ABAABB"].map((state, x) => ({ features: { x }, label: state === "A" })),
  );
  expectClose((await fitCrf(data(-2.5))).logLikelihood, asLogistic.logLikelihood, 1e-7);
});
