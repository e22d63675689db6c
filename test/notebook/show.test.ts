import { fraction, matrix } from "mathjs";
import { afterEach, expect, test, vi } from "vitest";
import { checkAnswer, explain, fitMarkovChain, interact, show } from "../../src";
import { draw } from "../../src/notebook/draw";
import { HOSTILE, office, uniformChain, weather } from "../support/models";

function printed(action) {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  action();
  return log.mock.calls.flat().join("\n");
}
afterEach(() => vi.restoreAllMocks());

test("outside a notebook, show prints text with no TeX and no wall of digits", () => {
  expect(printed(() => show(weather.stationary()))).toMatch(/sun +cloud +rain\n *0.4483 +0.3103 +0.2414/);
  const text = printed(() => show(explain.paths(weather, { steps: 2, to: "sun" })));
  expect(text).toContain("109/250");
  expect(text).not.toContain("\\");
});

test("models, fits, records and mathjs values draw themselves", async () => {
  expect(draw(office)["text/html"]).toMatch(/Hidden Markov model.*umbrella/s);
  expect(draw(await fitMarkovChain([["a", "b"]]))["text/plain"]).toMatch(/Warning: No step out of "b"/);
  expect(draw(Array(1000).fill({ a: 1 }))["text/plain"]).toContain("first 30 of 1,000 rows");
  expect(draw(matrix([[fraction(1, 3), 2]]))["text/markdown"]).toContain("\\frac{1}{3} & 2");
});

test("users' names stay text in a table", () => {
  expect(draw(uniformChain(HOSTILE))["text/html"]).not.toMatch(/<img|\$x_1\$/);
});

test("a check gives a hint for a wrong answer or an error, and never throws", () => {
  const check = (answer) =>
    printed(() => checkAnswer({ answer, expected: [0.3], hint: "Add." }))
      .split("\n")
      .at(-1);
  expect(check(() => [0.1 + 0.2])).toBe("✓ Correct.");
  expect(check(() => [NaN])).toBe("✗ Not yet. The check got [NaN]. Hint: Add.");
  expect(check(() => JSON.parse("{"))).toMatch(/threw an error.*Hint: Add/);
});

test("without the kernel, interact draws once and says why it is still", () => {
  const text = printed(() => interact({ k: { min: 0, max: 4, value: 3 } }, ({ k }) => ({ twice: 2 * k })));
  expect(text).toMatch(/k = 3\n.*still.*\n.*twice\n *6/);
  expect(() => interact({ k: { min: 0, max: 1, value: 2 } }, () => 1)).toThrow("outside 0 to 1");
});
