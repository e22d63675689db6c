import { derivative, parse, simplify } from "mathjs";
import { afterEach, expect, test, vi } from "vitest";
import { checkAnswer, checkDerivation } from "../../../src";
import { seal } from "../../../src/display/exercises/seal";
import { encode } from "../../../src/display/exercises/values";
import { printed } from "../../support/printed";

const lastLine = (action) => printed(action).split("\n").at(-1);
afterEach(() => vi.restoreAllMocks());

const SLOPE = {
  letters: { z: "real" },
  where: { s: "1 / (1 + exp(-z))" },
  from: "derivative(log(s), z)",
  inTermsOf: ["s"],
  hint: "Use the chain rule.",
};
const verdict = (answer) => lastLine(() => checkDerivation({ ...SLOPE, answer }));

test.each([
  [["derivative(s, z) / s", "s (1 - s) / s", "1 - s"]],
  [["= 1 - s"]],
  [[["derivative(log(s), z) = 1 - s", "At once."]]],
])("lines that lead to the goal are correct: %j", (lines) => expect(verdict(() => lines)).toBe("✓ Correct."));

test.each([
  [
    ["derivative(s, z) / s", "s (1 + s) / s", "1 - s"],
    "Your step 2 fails at z = 0: what comes before is 0.5, but this is 1.5.",
  ],
  [["s = s", "1 - s"], "Your step 1 fails at z = 1"],
  [["exp(-z) / (1 + exp(-z))"], "the last still has z. It may use only s."],
  [["derivative(log(s), z)"], "still has a derivative"],
  [["derivative(s, s) - s"], "still has a derivative"],
  [["<= 1"], "can't be an inequality"],
  [["1 - s", "1 - t"], 'In your step 2, "t" is not a name here'],
  [["1 - (s"], "In your step 1, it doesn't parse"],
  [["1 + 1e99 - 1e99"], "cancel too far"],
  [[], "has no lines"],
  ["1 - s", "needs a list of lines"],
  [[null], "In your step 1, it is null"],
])("a student is told which line went wrong: %j", (lines, words) => {
  expect(verdict(() => lines)).toContain(words);
  expect(verdict(() => lines)).toMatch(/^✗ Not yet\..* Hint: Use the chain rule\.$/);
});

test("a random variable counts as used where it is summed over, and an index doesn't", () => {
  const goal = { parents: { a: [], b: ["a"] }, from: "sum(b, P(a, b))", inTermsOf: ["a"], hint: "h" };
  const check = (line) => lastLine(() => checkDerivation({ ...goal, answer: () => [line] }));
  expect(check("sum(b, P(a) P(b | a))")).toContain("still has b");
  expect(check("sum(j, (j == a) P(a = j))")).toBe("✓ Correct.");
});

test("a student's error is a verdict, and the author's is thrown", () => {
  expect(verdict(() => JSON.parse("{"))).toContain("threw an error");
  const answer = () => ["1 - s"];
  expect(() => checkDerivation({ ...SLOPE, answer, from: "log(z)" })).toThrow(
    "from: it has no value at z = 0",
  );
  expect(() => checkDerivation({ ...SLOPE, answer, inTermsOf: ["S"] })).toThrow('inTermsOf has "S"');
});

test.each([
  [parse("(x + 1)^2"), parse("x^2 + 2 x + 1"), true],
  [simplify("2 x + x"), parse("x * 3"), true],
  [derivative("1 / (1 + exp(-z))", "z"), parse("exp(z) / (1 + exp(z))^2"), true],
  [parse("log(a) + log(b) - log(1 - c)"), parse("log(a b / (1 - c))"), true],
  [parse("e^(z[i] - z[k])"), parse("exp(z[i]) / exp(z[k])"), true],
  [parse("erf(x)"), parse("erf( x )"), true],
  [parse("sqrt(x^2)"), parse("x"), false],
  [parse("x + 1e-12"), parse("x"), false],
  [parse("x + y"), parse("x + z"), false],
  [parse("log(-1 - x^2)"), parse("x"), false],
  [parse("1 / 2 x"), parse("1 / (2 x)"), false],
  [2, parse("x"), false],
])("checkAnswer compares %s with %s by what they mean", (got, expected, isRight) => {
  const check = (exercise) => lastLine(() => checkAnswer({ answer: () => got, hint: "h", ...exercise }));
  const wanted = isRight ? "✓ Correct." : `✗ Not yet. The check got ${got}. Hint: h`;
  expect(check({ expected })).toBe(wanted);
  expect(check({ sealed: seal({ expected: [encode(expected)] }, 1) })).toBe(wanted);
});
