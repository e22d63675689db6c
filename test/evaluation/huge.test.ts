import { expect, test } from "vitest";
import { calibration, confusion, crossValidate, fitMlp, labelScores, lagged, spanScores } from "../../src";

const labels = Array.from({ length: 30_000 }, (_, n) => `B-${n}`);
const guesses = labels.map((label, n) => (n % 2 ? labels[n - 1] : label));

test("30,000 labels, and a billion bins, get their scores", () => {
  const scores = labelScores(labels, guesses);
  expect(scores).toHaveLength(30_000);
  expect(scores[0]).toEqual({ label: "B-0", precision: 1 / 2, recall: 1, f1: 2 / 3, support: 1 });
  expect(spanScores(labels, guesses).f1).toBe(1 / 2);
  expect(calibration(["a"], [{ a: 0.75, b: 0.25 }], { bins: 1e9 }).error).toBe(0.25);
});

const examples = labels.map((label) => ({ features: { x: 1 }, label }));

test.each([
  [() => confusion(labels, guesses), "labelScores takes any number"],
  [() => lagged(labels, { lags: 15_000 }), "the limit is"],
  [() => crossValidate(labels, { folds: 1e9, seed: 0 }, () => 0), "folds need as many items"],
  [() => fitMlp(examples, { head: "softmax", hidden: [] }), "too many"],
  [() => fitMlp(examples.slice(0, 2), { head: "softmax", hidden: [2, 1e9] }), "takes up to"],
])("what would not fit in memory is refused: %#", (run, message) =>
  expect((async () => run())()).rejects.toThrow(message),
);
