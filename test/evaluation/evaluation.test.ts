import { expect, test } from "vitest";
import {
  accuracy,
  calibration,
  compareTaggers,
  confusion,
  crossValidate,
  labelScores,
  logLoss,
  spanScores,
  trainTestSplit,
} from "../../src";
import { carried, office, words } from "../support/models";
import { expectClose } from "../support/numbers";

test("label scores are those counted by hand, from flat or nested lists", () => {
  const [gold, predicted] = [words("a a a b null"), words("a a b c a")];
  expect([accuracy(gold, predicted), accuracy([gold, ["a"]], [predicted, ["a"]])]).toEqual([0.5, 0.6]);
  expect(confusion(gold, predicted).a).toEqual({ a: 2, b: 1, c: 0 });
  expect(labelScores(gold, predicted)[0]).toEqual({
    label: "a",
    precision: 1,
    recall: 2 / 3,
    f1: 0.8,
    support: 3,
  });
  expect(labelScores(gold, predicted)[2]).toEqual({ label: "c", precision: 0, recall: 0, f1: 0, support: 0 });
});

test("log loss and calibration are those counted by hand", () => {
  const probabilities = [
    { a: 0.8, b: 0.2 },
    { a: 0.8, b: 0.2 },
    { a: 0, b: 1 },
  ];
  expectClose(logLoss(words("a b b"), probabilities), -Math.log(0.16) / 3);
  expect(logLoss(words("a a a"), probabilities)).toBe(Infinity);
  expectClose(calibration(words("a b b"), probabilities), {
    bins: [
      [0.8, 0.5, 2],
      [1, 1, 1],
    ],
    error: 0.2,
  });
});

test("span F1 is 1 if lenient and 2/3 if strict, and says which", () => {
  const pair = [words("O B-X I-X B-Y"), words("O I-X I-X B-Y")];
  expect(spanScores(...pair)).toMatchObject({ mode: "lenient", f1: 1 });
  expect(spanScores(...pair, { mode: "strict" })).toMatchObject({
    mode: "strict",
    f1: 2 / 3,
    types: [
      { type: "X", recall: 0 },
      { type: "Y", recall: 1 },
    ],
  });
  expect(spanScores([["B-X"], ["I-X"]], [["B-X"], ["I-X"]]).support).toBe(2);
});

test("splits are seeded, and folds hold each item out once", async () => {
  const items = [..."abcdefghij"];
  const { train, test } = trainTestSplit(items, { seed: 1 });
  expect([test.length, [...train, ...test].sort()]).toEqual([2, items]);
  expect(trainTestSplit(items, { seed: 1 }).test).toEqual(test);
  const held = [];
  const result = await crossValidate(
    items,
    { folds: 3, seed: 1 },
    (fit, out) => (held.push(...out), fit.length),
  );
  expect([held.sort(), result.scores]).toEqual([items, [7, 6, 7]]);
});

test("compareTaggers scores the best path and the marginals", () => {
  const [row] = compareTaggers({ office }, [{ observations: carried, states: [null, "rain", null] }]);
  expect(row).toMatchObject({ tagger: "office", accuracy: 0, wholeSequences: 0 });
  expectClose(row.logLoss, -Math.log(0.544076), 1e-5);
});

test.each([
  [() => spanScores(["NOUN"], ["NOUN"]), "use accuracy"],
  [() => accuracy([], []), "no labels"],
  [() => accuracy([["a"]], [["a", "b"]]), "sequence 0 is a list of 1 in gold, but a list of 2"],
  [() => logLoss(["a"], ["a"]), "can't be compared"],
  [() => trainTestSplit([1], { seed: 1 }), "leaves one part empty"],
])("bad input is named: %s", (call, message) => expect(call).toThrow(message));
