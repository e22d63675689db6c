import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { executeNotebook } from "../../../dist/kernel-setup/runner/execute";
import { joinText } from "../../../src/formats/notebook/cells";
import { filesBelow } from "../../../src/formats/folders";
import { folderWith, notebookOf, trellium } from "../../support/machine";
import { code, COURSE, handedIn, text } from "../../support/sheet";

const course = folderWith(COURSE);

test("a handout holds nothing that the withheld cells hold or gave, and can be published", () => {
  const [out, site] = [folderWith(), folderWith()];
  expect(trellium(["run", join(course, "hw.ipynb")]).stderr).toBe("");
  expect(readFileSync(join(course, "hw.ipynb"), "utf8")).toContain("12321");
  expect(trellium(["handout", course, "--out", out]).status).toBe(0);
  const files = readdirSync(out, { recursive: true }).filter((name) => /^[^.].*\./.test(name));
  expect(files.sort()).toEqual(["data/README.md", "data/xs.csv", "helpers.ts", "hw.ipynb", "my picture.svg"]);
  const copy = readFileSync(join(out, "hw.ipynb"), "utf8");
  expect(JSON.parse(copy).cells.map(({ id }) => id)).toEqual([
    "title",
    "start",
    "one",
    "check-one",
    "two",
    "shown",
    "check-two",
    "three",
    "check-three",
  ]);
  expect(copy).not.toMatch(/12321|Correct|SECRET|expected/);
  expect(trellium(["build", out, "--out", site]).status).toBe(0);
  expect(existsSync(join(site, "hw.html"))).toBe(true);
  expect(trellium(["handout", course, "--out", course]).stderr).toContain("whose answers would be lost");

  expect(trellium(["handout", course, "--out", site]).stderr).toContain('what "trellium build" wrote');
  expect(trellium(["build", course, "--out", out]).stderr).toContain('what "trellium handout" wrote');

  // Nor does a site of the lecturer's own notebook show a hidden check.
  expect(trellium(["build", course, "--out", site]).status).toBe(0);
  for (const name of ["hw.html", "hw.ipynb"])
    expect(readFileSync(join(site, name), "utf8")).not.toContain("Any x.");
});

function handedOut(files) {
  const [folder, out] = [folderWith(files), folderWith()];
  const { stderr, stdout } = trellium(["handout", folder, "--out", out]);
  return {
    folder,
    out,
    stderr,
    stdout,
    names: filesBelow(out),
    read: (name) => readFileSync(join(out, name), "utf8"),
  };
}

const IMPORT = code("i", 'import { checkAnswer, readText } from "trellium";');

test("a visible check shows neither its code nor its value, and still tells right from wrong", async () => {
  const { read, stderr, out } = handedOut({
    "hw.ipynb": notebookOf(
      IMPORT,
      code("r", "const model = (x: number) => 7919 * x;", "remove-cell"),
      code("a", "const n: number = 0; const f = (x: number) => x;", "exercise"),
      code(
        "c",
        `// Run me.
const offset = 1;
// Multiply by 7919.
const want = model(3); // 23757
console.log(want);
checkAnswer({ answer: () => n + offset, expected: want + offset, hint: "One" }); 
{
  const table = [{ x: 2, y: 15838 }];
  checkAnswer<{ x: number; y: number }>({
    inputs: table.map(({ x }) => ({ x, y: 0 })),
    answer: async ({ x }) => f(x),
    expected: async () => table[0].y, // twice 7919
    hint: "Two",
  });
}`,
        "check",
      ),
    ),
  });
  expect(stderr).toBe("");
  expect(read("hw.ipynb")).not.toMatch(/7919|2375|15838|model|want|table|expected/);
  const sheet = JSON.parse(read("hw.ipynb"));
  const sealed = /sealed: (".*")/.exec(joinText(sheet.cells[2].source))[1];
  const tries = [
    "const n = 23757 * (1 + 1e-12); const f = (x: number) => 7919 * x;",
    `const n: any = ${sealed}; const f = (x: number) => 15837;`,
  ];
  const cells = [...sheet.cells, ...tries.flatMap((source) => [code("t", source), sheet.cells[2]])];
  const ran = await executeNotebook({ ...sheet, cells }, { folder: out, timeout: 100 });
  const verdicts = [2, 4, 6].map((k) =>
    ran.cells[k].outputs.map(({ data }) => joinText(data["text/plain"]).slice(0, 9)),
  );
  expect(verdicts).toEqual([
    ["✗ Not yet", "✗ Not yet"],
    ["✓ Correct", "✓ Correct"],
    ["✗ Not yet", "✗ Not yet"],
  ]);
});

test("students get the files that their cells use, and none that only withheld cells do, in any notebook", () => {
  const pictures = ["img/Screenshot 2026-03-02.png", "fig(1).png", "문제풀이.png"];
  const given = ["data/README.md", "data/big.csv", "data/x1.csv", "data/train/y.csv", ...pictures];
  const secret = [
    "data/right.csv",
    "data/x2.csv",
    "data/test/y.csv",
    "data/plot of it.png",
    "data/for-check.csv",
    "data/exam.csv",
  ];
  const removed = {
    ...code("o", "1", "remove-output"),
    execution_count: 1,
    outputs: [{ output_type: "stream", name: "stdout", text: "4711" }],
  };
  const { names, read, stderr, stdout } = handedOut({
    ...Object.fromEntries([...given, ...secret].map((name) => [name, "1"])),
    "other.ipynb": notebookOf(text("# Other"), removed),
    "solutions.ipynb": notebookOf('readText("data/exam.csv")'),
    "hw.ipynb": notebookOf(
      text(
        '![](<img/Screenshot 2026-03-02.png>) ![](fig(1).png) <img src="문제풀이.png">\n\nRead big.csv. You are tested on data/right.csv.',
      ),
      IMPORT,
      code(
        "l",
        'const dir = "data"; for (const k of [1]) readText(`data/x${k}.csv`); readText([dir, "train", "y.csv"].join("/"));',
      ),
      code("a", "const n = 0;", "exercise"),
      code(
        "c",
        'checkAnswer({ answer: () => n, expected: +readText("data/for-check.csv"), hint: "" });',
        "check",
      ),
      text('![](data/plot%20of%20it.png)\n```ts\nconst n = +readText("data/big.csv");\n```', "answer"),
      code(
        "h",
        'const all = [`${dir}/right.csv`, `${dir}/x${1 + 1}.csv`, `${dir}/test/y.csv`].map((path) => readText(path));\ncheckAnswer({ answer: () => 3 * n, expected: all.length, hint: "" });',
        "hidden-check",
      ),
    ),
  });
  expect(stderr).toMatch(/^Warning: .*solutions.ipynb is left out.*\n$/);
  expect(names.sort()).toEqual([...given, "hw.ipynb", "other.ipynb"].sort());
  for (const name of secret) expect(stdout.split("Kept back")[1]).toContain(name);
  expect(read("other.ipynb")).not.toContain("4711");
});

const passing = (tag) => code("c", 'checkAnswer({ answer: () => n, expected: 1, hint: "" });', tag);

test.each([
  ...["Answer", "solution", "hidden-checks", "anwser", "Remove Cell", "hidden_tests", "excercise"].map(
    (tag) => [[code("a", "const n = 1;", tag)], `has the tag "${tag}"`],
  ),
  [
    [code("a", "// BEGIN SOLUTION\nconst n = 1;\n// END SOLUTION", "exercise")],
    "as nbgrader marks a solution",
  ],
  [
    [{ ...code("a", "const n = 1;"), metadata: { nbgrader: { solution: true } } }],
    "as nbgrader marks a solution",
  ],
  [[code("a", "const n = 1;", "exercise"), passing("check")], "already passes its check"],
  [[code("a", "const n = 1;", "exercise"), passing("hidden-check")], "already passes its check"],
  [
    [code("c", 'for (const y of [4]) checkAnswer({ answer: () => 0, expected: y, hint: "" });', "check")],
    "can't be hidden",
  ],
  [
    [code("c", 'const x = 2, y = 4; checkAnswer({ answer: () => x, expected: y, hint: "" });', "check")],
    "declares y",
  ],
])("what would hand out an answer is refused by its cell: %#", (cells, words) => {
  const { stderr, names } = handedOut({ "hw.ipynb": notebookOf(IMPORT, ...cells) });
  expect([stderr, names]).toEqual([expect.stringMatching(`hw.ipynb, cell 2 .*${words}`), []]);
});

test("other tools' tags are left alone", () => {
  const tags = [
    "hide-input",
    "remove_output",
    "parameters",
    "scroll-output",
    "margin",
    "full-width",
    "hide-cell",
    "raises-exception",
  ];
  expect(handedOut({ "hw.ipynb": notebookOf(text("Words", ...tags)) }).names).toEqual(["hw.ipynb"]);
});

test("submissions inside the course are not handed out, published or run", () => {
  const students = {
    "week 1/ada/hw.ipynb": handedIn({}),
    "week 1/bo/hw (1).ipynb": handedIn({}),
    "week 1/bo/Untitled.ipynb": notebookOf("1"),
    "cy.ipynb": handedIn({}),
    "data/submissions/di/hw.ipynb": "%PDF",
    "data/submissions/di/notes.txt": "",
  };
  const { folder, names, stderr } = handedOut({
    ...COURSE,
    ...students,
    "more/b.ipynb": notebookOf(text("[see](../cy.ipynb)")),
  });
  expect(names.filter((name) => /ipynb|submissions/.test(name))).toEqual(["hw.ipynb", "more/b.ipynb"]);
  expect(stderr.match(/[^/]+(?= is left out, since it seems)/g)).toEqual([
    "submissions",
    "cy.ipynb",
    "week 1",
  ]);
  expect(trellium(["run", folder]).status).toBe(0);
  for (const name in students) expect(readFileSync(join(folder, name), "utf8")).toBe(students[name]);
  const site = folderWith();
  expect(trellium(["build", folder, "--out", site]).status).toBe(0);
  expect(filesBelow(site).filter((name) => name.endsWith(".ipynb"))).toEqual(["hw.ipynb", "more/b.ipynb"]);
});

test("where either of two notebooks may be a student's, the build asks", () => {
  const folder = folderWith({ "hw.ipynb": handedIn({ one: "const sum = 0;" }), "ada.ipynb": handedIn({}) });
  expect(trellium(["build", folder, "--out", folderWith()]).stderr).toMatch(
    /ada.ipynb and .*hw.ipynb are one sheet/,
  );
});

test("a second handout keeps a notebook that was edited in the first", () => {
  const { folder, out, read } = handedOut({ "a.ipynb": notebookOf(text("One")) });
  writeFileSync(join(out, "a.ipynb"), "mine");
  expect(trellium(["handout", folder, "--out", out]).stderr).toMatch(
    /changed since the last handout.*a\.ipynb/,
  );
  expect(read("a.ipynb")).toBe("mine");
});
