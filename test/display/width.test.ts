import { execFileSync } from "node:child_process";
import { Console } from "node:console";
import stripAnsi from "strip-ansi";
import { expect, test } from "vitest";
import { asTagger, plot } from "../../src";
import { sourceFrame } from "../../src/cells/evaluator/source-frame";
import { draw } from "../../src/display/draw";
import { consoleOn } from "../../src/course/live/worker/console";
import { ROOT } from "../support/machine";

// Each takes four columns, by Unicode's East Asian Width and its rules for emoji and marks.
const WORDS = [
  "rain",
  "맑음",
  "맑음".normalize("NFD"),
  "晴れ",
  "𠮷野",
  "ｱｲｳｴ",
  "☀️🥲",
  "👩‍👩‍👧🇰🇷",
  "cafe\u0301",
  "ที่นี่ดีมี",
];

test.each(WORDS)("a table in plain text gives %s four columns", (word) => {
  const rows = [word, "sunny"].map((sky) => ({ sky, n: 1 }));
  expect(draw(rows)["text/plain"]).toBe(`sky    n\n${word}   1\nsunny  1`);
});

test.each(WORDS)("an error's caret stands under its word after %s", (word) => {
  const frame = sourceFrame("In[1]", `"${word}" + oops`, 0, { column: word.length + 5 });
  expect(stripAnsi(frame).split("\n")[2]).toBe(`${" ".repeat(4 + 9)}^^^^`);
});

test("tagged words of one width get the same room", () => {
  const tagger = asTagger({ labels: ["N"], probabilities: () => ({ N: 1 }), predict: () => "N" });
  const features = WORDS.map(() => []);
  const { annotations } = plot.tagged(tagger, features, { words: WORDS }).layout;
  annotations.forEach(({ x }, t) => expect(x).toBeCloseTo((2 * t + 1) * annotations[0].x));
});

test("a page's console.table lines up wide text as Node's does", () => {
  const rows = ["맑음", "晴れ", "😀", "cafe\u0301"].map((sky) => ({ sky }));
  let [ours, nodes] = ["", ""];
  consoleOn((_, text) => (ours += text)).table(rows);
  new Console({ stdout: { write: (text) => (nodes += text) }, ignoreErrors: false }).table(rows);
  expect(ours).toBe(nodes);
});

test("the built library and kernel measure text on a Node that can't require an ES module", () => {
  const script = `require("./dist/src").show([{ sky: "맑음", n: 1 }]);
    console.log(require("./dist/src/checks/width").textWidth("맑음"))`;
  const flags = ["--no-experimental-require-module", "-e", script];
  expect(execFileSync(process.execPath, flags, { cwd: ROOT, encoding: "utf8" })).toBe(
    "sky   n\n맑음  1\n4\n",
  );
});
