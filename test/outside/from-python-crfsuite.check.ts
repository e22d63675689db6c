// The sklearn-crfsuite and seqeval part of docs/from-python.md, side by side.
import { join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { askPeer, hasPeer } from "../../bench/python.mjs";
import {
  accuracy,
  fitCrf,
  labelScores,
  loadModel,
  readCsv,
  saveModel,
  spanScores,
} from "../../dist/src/index.js";
import { seededRandom } from "../../dist/src/numerics/random.js";
import { folderWith, LESSONS } from "../support/machine";
import { expectClose } from "../support/numbers";

function skipWithout(module) {
  const isInstalled = hasPeer(module);
  beforeEach((context) => context.skip(!isInstalled, `${module} is not installed`));
}

const weather = readCsv(join(LESSONS, "data/seattle-weather.csv"));
const [rain, wind, low] = ["precipitation", "wind", "temp_min"].map((column) => weather.numbers(column));
const [dates, labels] = [weather.dates("date"), weather.labels("weather")];

/** 60 weeks of weather, with `featuresOn(day)` as the observations. */
const weeksOf = (featuresOn) =>
  Array.from({ length: 60 }, (_, week) => {
    const days = Array.from({ length: 7 }, (_, day) => 7 * week + day);
    return { observations: days.map(featuresOn), states: days.map((day) => labels[day]) };
  });
const weeksWith = (flag) =>
  weeksOf((day) => ({ month: dates[day].slice(5, 7), wet: flag(rain[day] > 0), wind: wind[day] / 5 }));
const WEEKS = weeksWith(Number);

const fitPeer = (sequences, options, path) =>
  askPeer("crf_calls.py", { call: "fit", sequences, options, path });

function expectSameWeights(model, peer) {
  const ours = model
    .strongest({ count: Infinity })
    .map(({ feature, state, weight }) => [`${feature} ${state}`, weight]);
  const theirs = peer.features.map(([feature, state, weight]) => [
    `${feature.replace(":", "=")} ${state}`,
    weight,
  ]);
  // A pair that one side leaves out has a weight of 0 there.
  const [a, b] = [new Map(ours), new Map(theirs)];
  for (const pair of [...a.keys(), ...b.keys()]) expectClose(a.get(pair) ?? 0, b.get(pair) ?? 0, 1e-3, 1);
  for (const from of model.states)
    for (const to of model.states) {
      const weight = peer.transitions.find(([i, j]) => i === from && j === to)?.[2] ?? 0;
      expectClose(model.transitions[from][to], weight, 1e-3, 1);
    }
}

describe("sklearn-crfsuite", () => {
  skipWithout("sklearn_crfsuite");
  const ALL = { all_possible_states: true, all_possible_transitions: true };

  test.for([
    [{}, { l2: 1 }],
    [{ c2: 0.1 }, { l2: 0.1 }],
    [
      { c1: 0.5, c2: 0.2 },
      { l1: 0.5, l2: 0.2 },
    ],
    [ALL, { l2: 1, pairs: "all" }],
  ])("CRF(%j) is fitCrf with %j", async ([theirs, ours]) => {
    const [peer, { model, loss }] = [fitPeer(WEEKS, theirs), await fitCrf(WEEKS, ours)];
    expectClose(loss, peer.loss, 1e-7);
    expect(model.states).toEqual(peer.classes);
    expectSameWeights(model, peer);
    expectClose(model.posterior(WEEKS[0].observations).marginals(), peer.marginals, 1e-3, 1);
    expect(WEEKS.map(({ observations }) => model.decode(observations))).toEqual(peer.predicted);
  });

  test("False is our 0, and our false is a feature left out", async () => {
    const flagged = weeksWith(Boolean);
    const [asZero, asFalse] = [await fitCrf(WEEKS, { l2: 1 }), await fitCrf(flagged, { l2: 1 })];
    expectClose(asZero.loss, fitPeer(flagged, {}).loss, 1e-7);
    expectClose(
      asFalse.loss,
      fitPeer(
        weeksWith((isWet) => isWet || undefined),
        {},
      ).loss,
      1e-7,
    );
    expect(asFalse.loss).toBeGreaterThan(asZero.loss + 1);
    expectClose((await fitCrf(flagged, { l2: 1, pairs: "all" })).loss, fitPeer(flagged, ALL).loss, 1e-7);
  });

  test("our default is c2=0", async () => {
    const weeks = weeksOf((day) => ({ bias: 1, wind: wind[day] / 5 }));
    expectClose((await fitCrf(weeks)).loss, fitPeer(weeks, { c2: 0 }).loss, 1e-6);
  });

  test("a list of names is the same on both sides, and only CRFsuite takes nested features", async () => {
    const namesOn = (day) => [dates[day].slice(5, 7), rain[day] > 0 ? "wet" : "dry"];
    const [flat, nested] = [weeksOf(namesOn), weeksOf((day) => ({ sky: namesOn(day) }))];
    const { loss } = await fitCrf(flat, { l2: 1 });
    for (const weeks of [flat, nested]) expectClose(loss, fitPeer(weeks, {}).loss, 1e-7);
    await expect(fitCrf(nested)).rejects.toThrow('the feature "sky"');
  });

  test("all_possible_transitions alone lies between our two choices of pairs", async () => {
    const { loss } = fitPeer(WEEKS, { all_possible_transitions: true });
    expect((await fitCrf(WEEKS, { l2: 1, pairs: "seen" })).loss).toBeGreaterThan(loss + 0.01);
    expect((await fitCrf(WEEKS, { l2: 1, pairs: "all" })).loss).toBeLessThan(loss - 0.01);
  });

  test("max_iterations stops both, at different places", async () => {
    const peer = fitPeer(WEEKS, { max_iterations: 3 });
    const fit = await fitCrf(WEEKS, { l2: 1, maxIterations: 3 });
    expect(fit.history).toHaveLength(peer.iterations);
    expect(Math.abs(fit.loss - peer.loss)).toBeGreaterThan(1);
  });

  test("the default min_freq drops the pairs whose values sum to less than 0", async () => {
    const weeks = weeksOf((day) => ({ bias: 1, low: (low[day] - 7) / 5 }));
    const { model, loss } = await fitCrf(weeks, { l2: 1 });
    const [dropped, whole] = [fitPeer(weeks, {}), fitPeer(weeks, { min_freq: -1e9 })];
    expectClose(loss, whole.loss, 1e-7);
    expectSameWeights(model, whole);

    const sums = Object.fromEntries(model.states.map((state) => [state, 0]));
    for (const { observations, states } of weeks)
      states.forEach((state, t) => (sums[state] += observations[t].low));
    const kept = dropped.features.filter(([feature]) => feature === "low").map(([, state]) => state);
    expect(kept).toEqual(model.states.filter((state) => sums[state] >= 0));
    expect(dropped.loss).toBeGreaterThan(loss + 1);
  });

  test("a saved model gives the same flat scores, and CRFsuite's file is refused", async () => {
    const folder = folderWith();
    const [ours, theirs] = [join(folder, "model.json"), join(folder, "model.crfsuite")];
    const peer = fitPeer(WEEKS, {}, theirs);
    saveModel((await fitCrf(WEEKS, { l2: 1 })).model, ours);
    const model = loadModel(ours, "crf");
    const gold = WEEKS.map(({ states }) => states);
    const predicted = WEEKS.map(({ observations }) => model.decode(observations));
    expectClose(accuracy(gold, predicted), peer.accuracy);
    const rows = labelScores(gold, predicted);
    expect([...rows.map(({ label }) => label), "accuracy", "macro avg", "weighted avg"]).toEqual(
      Object.keys(peer.report),
    );
    for (const { label, ...scores } of rows) expectClose(scores, peer.report[label]);
    expect(() => loadModel(theirs)).toThrow("model.crfsuite");
  });
});

describe("seqeval", () => {
  skipWithout("seqeval");

  /** Sentences of well-formed spans, and a copy where one tag in five is drawn at random. */
  function taggedWith([begin, inside, end, single]) {
    const random = seededRandom(1);
    const pick = (items) => items[Math.floor(random() * items.length)];
    const spans = ["PER", "LOC"].flatMap((type) =>
      [[single], [begin, end], [begin, inside, end]].map((marks) => marks.map((mark) => `${mark}-${type}`)),
    );
    const gold = Array.from({ length: 200 }, () =>
      [1, 2, 3, 4].flatMap(() => pick([...spans, ["O"], ["O"]])),
    );
    const tags = [...new Set(gold.flat())];
    return { gold, predicted: gold.map((each) => each.map((tag) => (random() < 0.2 ? pick(tags) : tag))) };
  }

  test.for([
    ["IOB2", "lenient", "BIIB"],
    ["IOB2", "strict", "BIIB"],
    ["IOBES", "lenient", "BIES"],
    ["IOBES", "strict", "BIES"],
    ["BILOU", "strict", "BILU"],
  ])("%s, %s", ([scheme, mode, marks]) => {
    const { gold, predicted } = taggedWith(marks);
    const peer = askPeer("span_calls.py", {
      call: "scores",
      gold,
      predicted,
      ...(mode === "strict" && { scheme }),
    });
    const { precision, recall, f1 } = spanScores(gold, predicted, mode === "strict" ? { mode } : {});
    expectClose([precision, recall, f1], peer);
  });

  test.for(["BILU", "BMES"])(
    "seqeval's default mode misreads the marks %s, which we score as it does BIES",
    (marks) => {
      const scoresOf = (tagged) => askPeer("span_calls.py", { call: "scores", ...tagged });
      const [tagged, right] = [taggedWith(marks), scoresOf(taggedWith("BIES"))];
      expect(scoresOf(tagged)).not.toEqual(right);
      const { precision, recall, f1 } = spanScores(tagged.gold, tagged.predicted);
      expectClose([precision, recall, f1], right);
    },
  );
});
