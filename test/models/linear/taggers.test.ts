import fc from "fast-check";
import { expect, test } from "vitest";
import * as built from "../../../dist/src";
import { bioRules, crf, explain, featuresOf, fitCrf, fitMemm, plot, wordTemplates } from "../../../src";
import { allPaths, expectClose, listOf, SEEDED, total } from "../../support/numbers";
import { ribsAndRobs, SENTENCES } from "../../support/taggers";

test("BIO rules change the best path and Z", () => {
  const model = crf({ states: ["O", "B", "I"], weights: { one: { O: 2 }, two: { B: 1.5, I: 3 } } });
  const observations = [["one"], ["two"]];
  expect([model.decode(observations), model.decode(observations, { allow: bioRules })]).toEqual([
    ["O", "I"],
    ["O", "B"],
  ]);
  expectClose(
    [model.logPartition(observations), model.logPartition(observations, { allow: bioRules })],
    [5.480856062879042, 4.1907410313633235],
  );
});

const STATES = ["a", "b", "c"];
const weight = fc.integer({ min: -300, max: 300 }).map((n) => n / 100 + 1e-4 * Math.sin(n));
const row = fc.record({ a: weight, b: weight, c: weight });

function expectPosterior(posterior, states, length, chance) {
  const paths = allPaths(states, length);
  expectClose(
    posterior.top(5).map((path) => Math.exp(path.logProbability)),
    paths
      .map(chance)
      .filter((p) => p > 0)
      .sort((a, b) => b - a)
      .slice(0, 5),
    1e-10,
  );
  expectClose(
    posterior.marginals(),
    paths[0].map((_, t) =>
      states.map((state) => total(paths.filter((path) => path[t] === state).map(chance))),
    ),
    1e-10,
  );
}

test("a CRF's Z, marginals and k best agree with enumeration", () => {
  fc.assert(
    fc.property(
      fc.record({ x: row, y: row }),
      fc.record({ a: row, b: row, c: row }),
      listOf(fc.record({ x: weight, y: weight }), 4),
      (weights, transitions, observations) => {
        const model = crf({ states: STATES, weights, transitions });
        const score = (path) =>
          total(
            path.map(
              (s, t) =>
                observations[t].x * weights.x[s] +
                observations[t].y * weights.y[s] +
                (transitions[path[t - 1]]?.[s] ?? 0),
            ),
          );
        const Z = total(allPaths(STATES, 4).map((path) => Math.exp(score(path))));
        expectClose(model.logPartition(observations), Math.log(Z), 1e-12, 1);
        expectPosterior(model.posterior(observations), STATES, 4, (path) => Math.exp(score(path)) / Z);
        expectClose(
          explain.normalisation(model, observations, ["a", "b", "c", "a"]).value.global,
          Math.exp(score(["a", "b", "c", "a"])) / Z,
          1e-10,
        );
      },
    ),
    { ...SEEDED, numRuns: 60 },
  );
});

test.each(["all", "seen"])(
  "an MEMM with %s successors is the product of its local softmaxes",
  async (successors) => {
    const { model, logLikelihood } = await fitMemm(SENTENCES, {
      templates: wordTemplates,
      l2: 1,
      successors,
    });
    const words = ["the", "owl", "naps", "home"];
    const chance = (path) => explain.normalisation(model, words, path).value.local || 0;
    expectClose(total(allPaths(model.states, 4).map(chance)), 1);
    expectPosterior(model.posterior(words), model.states, 4, chance);
    expectClose(
      total(
        SENTENCES.map(({ observations, states }) => model.posterior(observations).logProbability(states)),
      ),
      logLikelihood,
      1e-10,
    );
    expect(model.transitions.D.V === -Infinity).toBe(successors === "seen");
    expectClose(
      explain.prediction(model, words, { position: 2 }).value,
      model.posterior(words).marginals()[2],
      1e-10,
    );
  },
);

test("label bias comes out of training: the MEMM misreads over 35% of the words and the CRF under 9%", async () => {
  const [train, held] = [ribsAndRobs(2000, 0), ribsAndRobs(1000, 5000)];
  const wrong = ({ model }) =>
    held.filter(({ observations, states }) => model.decode(observations).join() !== states.join()).length /
    held.length;
  expect(wrong(await fitMemm(train, { templates: [{}], l2: 0.1, successors: "seen" }))).toBeGreaterThan(0.35);
  expect(wrong(await fitCrf(train, { templates: [{}], l2: 0.1 }))).toBeLessThan(0.09);
});

test("templates give the same CRF as their features written out, and tag raw tokens", async () => {
  const written = SENTENCES.map(({ observations, states }) => ({
    observations: featuresOf(observations, wordTemplates),
    states,
  }));
  const [templated, own] = [
    await fitCrf(SENTENCES, { templates: wordTemplates, l2: 0.1 }),
    await fitCrf(written.values(), { l2: 0.1 }),
  ];
  expectClose([templated.loss, templated.model.weightCount], [own.loss, own.model.weightCount]);
  expect(templated.model.decode([{ form: "the" }, "yak", "runs"])).toEqual(["D", "N", "V"]);
  expect(templated.model.decode([])).toEqual([]);
  const { annotations } = plot.tagged(templated.model, ["the", "yak"], { gold: ["D", "V"] }).layout;
  expect(annotations.map(({ hovertext }) => hovertext)).toEqual([undefined, "should be V"]);
});

test("only seen pairs get a weight, unless all are asked for", async () => {
  const data = [{ observations: [["x"], ["y"]], states: ["a", "b"] }];
  const counts = await Promise.all(
    ["seen", "all"].map(async (pairs) => (await fitCrf(data, { pairs, l2: 1 })).model.weightCount),
  );
  expect(counts).toEqual([3, 8]);
});

test("a partly labelled sequence's likelihood sums over its missing labels", async () => {
  const partly = SENTENCES.map(({ observations, states }, n) => ({
    observations,
    states: states.with(n % 2, null),
  }));
  const { model, logLikelihood } = await fitCrf(partly, { templates: wordTemplates, l2: 0.5 });
  const chance = ({ observations, states }) =>
    total(
      model.states.map((fill) =>
        Math.exp(model.posterior(observations).logProbability(states.map((state) => state ?? fill))),
      ),
    );
  expectClose(logLikelihood, total(partly.map(chance).map(Math.log)), 1e-10);
});

test.each([fitCrf, fitMemm])(
  "%o continues from an earlier model, with new features and states, and takes L1",
  async (fit) => {
    const first = await fit(SENTENCES.slice(0, 2), { templates: wordTemplates, l2: 0.5 });
    const before = first.model.weightCount;
    expectClose(
      (await fit(SENTENCES.slice(0, 2), { start: first.model, l2: 0.5, maxIterations: 0 })).loss,
      first.loss,
    );
    expectClose(
      (await fit(SENTENCES, { start: first.model, l2: 0.5 })).loss,
      (await fit(SENTENCES, { templates: wordTemplates, l2: 0.5 })).loss,
      1e-8,
    );
    expect([first.model.weightCount, first.model.states]).toEqual([before, ["D", "N", "V"]]);
    const sparse = (await fit(SENTENCES, { templates: wordTemplates, l1: 0.5 })).model;
    expect(sparse.strongest({ count: Infinity }).length).toBeLessThan(sparse.weightCount / 3);
  },
);

test.each([
  [fitCrf, 1e-6, 0],
  [fitCrf, 1e6, 0],
  [fitCrf, 1, 2000],
  [fitMemm, 1e-3, 1e5],
])("%o reaches the same optimum with a column times %d plus %d", async (fit, unit, offset) => {
  const dataWith = (raw) =>
    ribsAndRobs(200, 0).map(({ observations }, n) => ({
      observations: observations.map((letter, t) => ({ bias: 1, x: raw(Number(letter) + Math.sin(n + t)) })),
      states: observations.map((letter, t) => ((n + t) % 5 === 0 || letter < "2" ? "low" : "high")),
    }));
  expectClose(
    (await fit(dataWith((x) => x * unit + offset))).loss,
    (await fit(dataWith((x) => x))).loss,
    1e-7,
  );
});

test.each([fitCrf, fitMemm])(
  "%o reports its model's likelihood, with many states, rare features and long or empty sequences",
  async (fit) => {
    const data = [200, 0, 700, 1, 130].map((length, n) => ({
      observations: Array.from({ length }, (_, t) => ({
        word: String((t * t + n) % 331),
        [`size ${(7 * t) % 401}`]: Math.sin(t + n),
      })),
      states: Array.from({ length }, (_, t) => String((t + (t >> 3) + n) % 13)),
    }));
    const { model, logLikelihood } = await fit(data, { l2: 0.1, maxIterations: 10 });
    expectClose(
      logLikelihood,
      total(data.map(({ observations, states }) => model.posterior(observations).logProbability(states))),
      1e-10,
    );
  },
);

test.each(["fitCrf", "fitMemm"])(
  "%s gives the same bits on one, two and three threads, and can be aborted",
  async (name) => {
    const data = ribsAndRobs(11_000, 0);
    const fit = (threads, more) =>
      built[name](data, { templates: [{}, { at: 1 }], l2: 1, threads, maxIterations: 8, ...more });
    const [one, two, three] = [await fit(1), await fit(2), await fit(3)];
    expect([two.history, three.history]).toEqual([one.history, one.history]);
    expectClose(
      two.logLikelihood,
      total(data.map(({ observations, states }) => two.model.posterior(observations).logProbability(states))),
      1e-9,
    );
    const controller = new AbortController();
    await expect(fit(2, { signal: controller.signal, onProgress: () => controller.abort() })).rejects.toThrow(
      "aborted",
    );
  },
);

test.each([
  [[], {}, "no labelled observations"],
  [[[]], {}, "sequence 0 is a list of 0"],
  [[{ observations: [], states: [] }], {}, "no labelled observations"],
  [[{ observations: [["x"]], states: ["a", "b"] }], {}, "sequence 0 has 1 observations, but 2 states"],
  [[{ observations: [["x"]] }], {}, "sequence 0: states must be a list"],
  [
    [{ observations: [{ x: 1 }, { x: NaN }], states: ["a", "b"] }],
    {},
    'sequence 0: position 1: the feature "x" is NaN',
  ],
  [SENTENCES, {}, "Raw tokens need the templates option"],
  [
    SENTENCES,
    { templates: [{ field: "pos" }] },
    'sequence 0: position 0: the token has no text in a field "pos"',
  ],
  [SENTENCES, { templates: [{ offset: 1 }] }, 'template 0 has no option "offset"'],
])("bad input is named: %j %j", async (data, options, message) => {
  for (const fit of [fitCrf, fitMemm]) await expect(fit(data, options)).rejects.toThrow(message);
});
