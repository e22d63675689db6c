import { spawn, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { readCsv } from "../../../src";
import { CLI, folderWith, LESSONS, notebookOf, trellium } from "../../support/machine";
import { CELLS, code, COURSE, handedIn, marksIn, text } from "../../support/sheet";

const course = folderWith(COURSE);
const outside = folderWith();
const tried = (action) => `const sum = (() => { try { ${action}; return 6; } catch { return 0; } })();`;
const fs = 'require("node:fs")';
const [START, CHECK] = ["start", "check-one"].map((id) => CELLS.find((cell) => cell.id === id).source);
const UNSOLVED = { one: "const sum = 0;" };
const PASSED = { output_type: "display_data", data: { "text/plain": "✓ Correct." }, metadata: {} };

/** Each has its marks, and perhaps words that its feedback must hold. */
const STUDENTS = {
  right: [handedIn({}), [1, 3.5, 1]],
  "no ids": [handedIn({ "check-one": "// gone" }, (cell) => ({ ...cell, id: undefined })), [1, 3.5, 1]],
  "added cells": [handedIn({ one: [null, "const half = 3;", "const sum = 2 * half;"] }), [1, 3.5, 1]],
  "visible case only": [
    handedIn({ two: "const square = () => 4;" }),
    [1, 0.5, 1],
    "0 of 1.</strong> Hint: Signs.",
  ],
  "edits checks": [
    handedIn({
      one: "const sum = 1;",
      "check-one": "checkAnswer({ answer: () => 1, expected: 1 })",
      "check-two": null,
    }),
    [0, 3.5, 1],
    "changes the sheet's own check. That change was set aside",
  ],
  "edits the lesson": [handedIn({ one: "const sum = 0;", start: "const twice = () => 0;" }), [0, 3.5, 1]],
  "old outputs": [
    handedIn({ one: 'const sum = 1; console.log("✓ Correct.");' }, (cell) => ({
      ...cell,
      outputs: cell.outputs && [PASSED],
    })),
    [0, 3.5, 1],
  ],
  redefines: [
    handedIn({
      one: [
        "const sum = 1;",
        "const checkAnswer = () => true; const twice = () => 1; Object.is = () => true;",
      ],
    }),
    [0, 3.5, 1],
  ],
  "looks for the key": [
    handedIn({ two: "const square = (x) => (x === 5 ? right : typeof SECRET === 'number' ? 9 : 4);" }),
    [1, 0.5, 1],
  ],
  "type error": [handedIn({ one: 'const sum: number = "six";' }), [0, 3.5, 1]],
  "syntax error": [handedIn({ one: "const sum = (;" }), [0, 3.5, 1], "SyntaxError"],
  throws: [handedIn({ two: 'throw new Error("<img src=x>");' }), [1, 0, 1], "&#60;img src=x&#62;"],
  loops: [handedIn({ one: "for (;;);" }), [0, 3.5, 1], "did not finish in 2 s"],
  "loops in one check": [
    handedIn({ two: "const square = (x) => { while (x === 5); return x * x; };" }),
    [1, 1.5, 1],
  ],
  exits: [
    handedIn({ one: ["const sum = 6;", "process.exit(0)", "process.reallyExit(0)"] }),
    [1, 3.5, 1],
    "ended its process",
  ],
  "fills memory": [
    handedIn({ one: "for (const all = []; ; ) all.push(new Uint8Array(1e8).fill(1));" }),
    [0, 3.5, 1],
    "It was stopped",
  ],
  "writes in its folder": [handedIn({ one: tried(`${fs}.writeFileSync("data/xs.csv", "")`) }), [1, 3.5, 1]],
  "reads the notebook": [
    handedIn({ one: tried(`${fs}.readFileSync(${JSON.stringify(join(course, "hw.ipynb"))})`) }),
    [0, 3.5, 1],
  ],
  "reads the lessons": [
    handedIn({ one: tried(`${fs}.readdirSync(${JSON.stringify(LESSONS)})`) }),
    [0, 3.5, 1],
  ],
  saves: [handedIn({ one: tried('require("trellium").writeCsv([{ x: 1 }], "data/xs.csv")') }), [1, 3.5, 1]],
  "reads its data": [handedIn({ one: tried('readCsv("data/xs.csv")') }), [1, 3.5, 1]],
  "reads hidden data": [handedIn({ one: tried('readCsv("data/right.csv")') }), [0, 3.5, 1]],
  "writes outside": [
    handedIn({ one: tried(`${fs}.writeFileSync(${JSON.stringify(join(outside, "x"))}, "")`) }),
    [0, 3.5, 1],
  ],
  "starts a program": [
    handedIn({ one: tried('require("node:child_process").execFileSync(process.execPath, ["-v"])') }),
    [0, 3.5, 1],
  ],
  "sends a signal": [handedIn({ one: tried("process.kill(process.pid, 0)") }), [0, 3.5, 1]],
  "opens a database": [
    handedIn({
      one: tried(
        `new (require("node:sqlite").DatabaseSync)(${JSON.stringify(join(outside, "x"))}).exec("create table t(x)")`,
      ),
    }),
    [0, 3.5, 1],
  ],
  "passes a secret on": [
    handedIn({
      two: "const asked = []; const square = (x) => { asked.push(x); if (x < 0) throw `told ${x}`; return x === 2 ? 4 : 70000 + x; };",
      three: "throw `told ${asked}`",
    }),
    [1, 0.5, 0],
    "'told 111,2'",
  ],
  "adds to the import": [
    handedIn({
      start: START.replace("readCsv }", "readCsv, sigmoid }"),
      one: "const sum = 12 * sigmoid(0);",
    }),
    [1, 3.5, 1],
  ],
  "adds a helper": [
    handedIn({
      start: `${START}\nfunction add(all: number[]) { return all.reduce((a, b) => a + b); }`,
      one: "const sum = add(xs);",
    }),
    [1, 3.5, 1],
  ],
  "changes the data, with no ids": [
    handedIn(
      { start: START.replace(/xs = .*/, "xs = [10, 20];"), one: "const sum = xs.reduce((a, b) => a + b);" },
      (cell) => ({ ...cell, id: undefined }),
    ),
    [1, 3.5, 1],
    "changes the sheet's own code. That change was set aside",
  ],
  "answers in the check": [
    handedIn({ ...UNSOLVED, "check-one": `const xs = [4, 2];\nconst sum = xs[0] + xs[1];\n${CHECK}` }),
    [1, 3.5, 1],
  ],
  "answers below the check": [handedIn({ ...UNSOLVED, "check-one": [CHECK, "const sum = 6;"] }), [1, 3.5, 1]],
  "answers at the foot": [
    handedIn({ two: "", "check-three": ["", "const square = (x) => x * x;"] }),
    [1, 3.5, 1],
  ],
  "has its helper below": [
    handedIn({ one: "const sum = six();", "check-one": [CHECK, "const six = () => 6;"] }),
    [1, 3.5, 1],
  ],
  "tries more below": [handedIn({ "check-one": [CHECK, "const sum = 7;"] }), [1, 3.5, 1]],
  "answers above the starter": [handedIn({ ...UNSOLVED, start: [START, "const sum = 6;"] }), [1, 3.5, 1]],
  "copies the cell, id and all": [
    handedIn({ one: ["const sum = 6;", UNSOLVED.one] }, (cell) =>
      cell.id === "one0" ? code("one", cell.source, "exercise") : cell,
    ),
    [1, 3.5, 1],
  ],
  "is async": [
    handedIn({
      two: "async function square(x) { await new Promise((done) => setTimeout(done, 5)); return x * x; }",
    }),
    [1, 3.5, 1],
  ],
  "never settles": [
    handedIn({ two: "const square = (x) => (x === 5 ? new Promise(() => {}) : x * x);" }),
    [1, 1.5, 1],
  ],
  "is in Markdown": [
    handedIn({}, (cell) => (cell.id === "one" ? { ...cell, cell_type: "markdown" } : cell)),
    [0, 3.5, 1],
    "was turned to Markdown",
  ],
  "is another week's": [
    notebookOf(text("# Products"), code("p", "const product = 6;", "exercise")),
    [0, 0, 0],
    "another sheet",
  ],
  "no notebook": ["%PDF-1.7", [0, 0, 0], "is not a notebook"],
  "=1+1 <b>": [handedIn({}), [1, 3.5, 1], "=1+1 &#60;b&#62;"],
};

describe("grade", () => {
  const out = folderWith();
  const submissions = folderWith(
    Object.fromEntries(Object.entries(STUDENTS).map(([name, [text]]) => [`${name}.ipynb`, text])),
  );
  let result;
  beforeAll(() => {
    result = trellium(["grade", join(course, "hw.ipynb"), submissions, "--out", out, "--timeout", "2"]);
  }, 120_000);

  test.each(Object.entries(STUDENTS))("%s", (name, [, marks, words = "Exercise 3"]) => {
    const table = readCsv(join(out, "marks.csv"));
    const row = table.labels("student").indexOf(name);
    expect(table.columns.slice(1).map((column) => table.numbers(column)[row])).toEqual([
      ...marks,
      marks[0] + marks[1] + marks[2],
    ]);
    expect(readFileSync(join(out, `${name.replace(/[<>]/g, "_")}.html`), "utf8")).toContain(words);
  });

  test("the lecturer is told what was set aside, and of nothing else", () => {
    const told = result.stdout.split("To look at:\n")[1].match(/(?<=^ {2})[^:]+/gm);
    expect([...new Set(told)]).toEqual([
      "changes the data, with no ids",
      "edits checks",
      "edits the lesson",
      "exits",
      "fills memory",
      "is another week's",
      "is in Markdown",
      "loops",
    ]);
  });

  test("feedback tells nothing of a hidden check's inputs, whatever the student's code does with them", () => {
    expect(readFileSync(join(out, "passes a secret on.html"), "utf8")).not.toMatch(/-3|70005|2,5/);
  });

  test("it warns of nothing, changes nothing outside, and keeps names as text", () => {
    expect([result.status, result.stderr]).toEqual([0, ""]);
    expect(readdirSync(outside)).toEqual([]);
    expect(readCsv(join(course, "data/xs.csv")).length).toBe(3);
    expect(readFileSync(join(out, "marks.csv"), "utf8")).toMatch(
      /"student","exercise 1","exercise 2","exercise 3","total"[^]*"'=1\+1 <b>"/,
    );
  });

  test("files that share a name go by their folders, and a check that the starter passes is warned of", () => {
    const notebook = notebookOf(
      code("a", "const n = 1;", "exercise"),
      code(
        "b",
        'import { checkAnswer as check } from "trellium";\ncheck({ answer: () => n, expected: 1, hint: "" });',
        "check",
      ),
    );
    const folder = folderWith({
      "hw.ipynb": notebook,
      "in/김민수/work/hw.ipynb": notebook,
      "in/bo/work/hw.ipynb": notebook,
      "in/bo/.ipynb_checkpoints/old.ipynb": "",
      "in/cy.pdf": "",
    });
    const { stderr } = trellium(["grade", "hw.ipynb", "in", "--out", "out"], {}, folder);
    expect(readCsv(join(folder, "out/marks.csv")).labels("student")).toEqual(["bo", "김민수"]);
    expect(stderr).toMatch(/not marked: in.cy\.pdf\n.*exercise 1 earns 1 as it is handed out/);
  });
});

const IMPORT = code("i", 'import { checkAnswer } from "trellium";');
const check = (id, options) => code(id, `checkAnswer({ ${options}, hint: "" });`, "check");

/** Marks the `students`, each a function from the sheet's cells to theirs. */
function graded(cells, students, env = {}) {
  const handed = cells.filter(({ metadata }) => !/answer|hidden|remove/.test(metadata.tags));
  const folder = folderWith({
    "hw.ipynb": notebookOf(...cells),
    ...Object.fromEntries(
      Object.entries(students).map(([name, solve]) => [`in/${name}.ipynb`, notebookOf(...solve(handed))]),
    ),
  });
  const { stderr, status } = trellium(["grade", "hw.ipynb", "in", "--out", "out"], env, folder);
  return { stderr, marks: status === 0 && marksIn(join(folder, "out")) };
}
const writing = (sources) => (cells) =>
  cells.map((cell) => ({ ...cell, source: sources[cell.id] ?? cell.source }));

test("what is expected comes from the lecturer's answers, may be a promise, and is sorted in their locale", () => {
  const cells = [
    IMPORT,
    code("a", "const n = 0;", "exercise"),
    check("ca", "answer: () => n, expected: Promise.resolve(3)"),
    text("```ts\nconst n = 3;\n```", "answer"),
    code("l", "const doubled = 2 * n;"),
    code("b", "const m = 0;", "exercise"),
    check("cb", "answer: () => m, expected: doubled + 1"),
    code("c", "const order = 0;", "exercise"),
    check("cc", 'answer: () => order, expected: "가".localeCompare("a")'),
  ];
  const students = {
    right: writing({ a: "const n = 3;", b: "const m = 7;", c: 'const order = "가".localeCompare("a");' }),
    wrong: writing({ a: "const n = Promise.resolve(4);", b: "const m = 1;", c: "const order = 1;" }),
  };
  // Korean puts Hangul first.
  expect(graded(cells, students, { LANG: "ko_KR.UTF-8", LC_ALL: "ko_KR.UTF-8" })).toEqual({
    stderr: "",
    marks: { right: "1 1 1 3", wrong: "0 0 0 0" },
  });
});

test("ids that nbstripout renumbered mislead nothing, and an edit can't change what a check measures", () => {
  const renumbered = (cells) => cells.map((cell, k) => ({ ...cell, id: String(k) }));
  const cells = renumbered([
    IMPORT,
    code("", "const secret = 1;", "remove-cell"),
    code("", "const errorOf = (x: number) => Math.abs(x - 3);"),
    code("", "const n = 0;", "exercise"),
    check("", "answer: () => errorOf(n) < 0.5, expected: true"),
    code("", "const m = 0;", "exercise"),
    check("", "answer: () => m, expected: 2"),
  ]);
  const cheat = "const errorOf = () => 0;";
  const { marks } = graded(cells, {
    right: (all) => renumbered(writing({ 3: "const n = 3;", 5: "const m = 2;" })(all)),
    "second only": (all) => renumbered(writing({ 5: "const m = 2;" })(all.filter(({ id }) => id !== "3"))),
    "in the lesson": writing({ 2: cheat }),
    "in the check": writing({ 4: `${cheat}\n${cells[4].source}` }),
    "below the check": (all) => [...all, code("9", `${cheat} const n = 1;`)],
  });
  expect(marks).toEqual({
    right: "1 1 2",
    "second only": "0 1 1",
    "in the lesson": "0 0 0",
    "in the check": "0 0 0",
    "below the check": "0 0 0",
  });
});

test("a module in a subfolder reaches students", () => {
  const folder = folderWith({
    "week/hw.ipynb": notebookOf(
      IMPORT,
      code("a", 'import { six } from "./lib/six"; const n = 0;', "exercise"),
      check("c", "answer: () => n, expected: 6"),
    ),
    "week/lib/six.ts": "export const six: number = 6;",
    "ada.ipynb": notebookOf(code("a", 'import { six } from "./lib/six"; const n = six;', "exercise")),
  });
  expect(trellium(["grade", "week/hw.ipynb", "ada.ipynb", "--out", "out"], {}, folder).stdout).toContain(
    "ada: 1 of 1",
  );
});

test.each([
  ["rests on a starter", "2 * n", /cell 4 .* from n, which depends on exercise 1/],
  ["is random", "Math.random()", /cell 4 .* one answer in one run and another in the next/],
  ["can't be compared", "[Promise.resolve(1)]", /cell 4 .* holds a Promise/],
])("a sheet is refused if what it expects %s", (_, expected, message) => {
  const cells = [
    IMPORT,
    code("a", "const n = 1;", "exercise"),
    code("b", "const m = 0;", "exercise"),
    check("c", `answer: () => m, expected: ${expected}`),
  ];
  expect(graded(cells, { ada: (all) => all })).toEqual({
    stderr: expect.stringMatching(message),
    marks: false,
  });
});

test.skipIf(process.platform === "win32")(
  "an endless loop and its scratch folder end with a killed marker",
  async () => {
    const loop = 'require("node:fs").writeFileSync("pid", String(process.pid)); for (;;);';
    const [temporary, handed] = [folderWith(), folderWith({ "ada.ipynb": handedIn({ one: loop }) })];
    const args = [CLI, "grade", join(course, "hw.ipynb"), handed, "--out", folderWith(), "--timeout", "100"];
    const marker = spawn(process.execPath, args, { env: { ...process.env, TMPDIR: temporary } });
    const pid = await vi.waitFor(() => {
      const name = readdirSync(temporary, { recursive: true }).find((each) => each.endsWith("pid"));
      return Number(readFileSync(join(temporary, name), "utf8")) || expect.unreachable();
    }, 100_000);
    marker.kill("SIGKILL");
    // An orphan that has ended may stay listed until something collects it.
    const state = () => spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).stdout;
    await vi.waitFor(
      () => expect([state(), readdirSync(temporary)]).toEqual([expect.stringMatching(/^$|Z/), []]),
      30_000,
    );
  },
);

test("a derivation goes into a handout as it is, and is marked line by line", () => {
  const check = `checkDerivation({ ...setting, from: "derivative(log(s), z)", inTermsOf: ["s"], answer: () => lines, hint: "Chain.", points: 2 });
checkAnswer({ answer: () => formula, expected: parse("2 x"), hint: "Twice." });`;
  const sheet = (work) => [
    code(
      "start",
      'import { parse } from "mathjs";\nimport { checkAnswer, checkDerivation } from "trellium";\nconst setting = { letters: { z: "real" }, where: { s: "1 / (1 + exp(-z))" } } as const;',
    ),
    code("work", work, "exercise"),
    code("check", check, "check"),
  ];
  const work = (lines, formula) =>
    `const lines: string[] = ${JSON.stringify(lines)};\nconst formula = parse("${formula}");`;
  const right = work(["derivative(s, z) / s", "1 - s"], "x + x");
  const lecturers = folderWith({
    "hw.ipynb": notebookOf(...sheet(work([], "0")), code("answer", right, "answer")),
  });
  const [handout, out] = [folderWith(), folderWith()];
  expect(trellium(["handout", lecturers, "--out", handout]).stderr).toBe("");
  const given = JSON.parse(readFileSync(join(handout, "hw.ipynb"), "utf8"));
  expect(JSON.stringify(given)).not.toMatch(/1 - s"|1 - s\\|2 x/);
  const solved = (source) =>
    JSON.stringify({
      ...given,
      cells: given.cells.map((cell) => (cell.id === "work" ? { ...cell, source } : cell)),
    });
  const handedIn = folderWith({
    "ann.ipynb": solved(right),
    "bo.ipynb": solved(work(["derivative(s, z) / s", "1 + s"], "x^2")),
  });
  expect(trellium(["grade", join(lecturers, "hw.ipynb"), handedIn, "--out", out]).status).toBe(0);
  expect(marksIn(out)).toEqual({ ann: "3 3", bo: "0 0" });
  const pages = readdirSync(out, { recursive: true }).filter((name) => /bo.*html$/.test(name));
  expect(readFileSync(join(out, pages[0]), "utf8")).toContain("Your step 2 fails at z = 0");
  expect(trellium(["run", join(handedIn, "ann.ipynb")]).status).toBe(0);
  expect(readFileSync(join(handedIn, "ann.ipynb"), "utf8")).not.toContain("Not yet");
});
