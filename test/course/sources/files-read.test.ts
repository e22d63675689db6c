import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { buildSite } from "../../../dist/src/course/site/build-site";
import { filesReadBy, modulesImportedBy } from "../../../dist/src/course/sources/files-read";
import { homeAt } from "../../../dist/src/course/sources/home";
import { FileStore } from "../../../src/course/live/file-store";
import { filesBelow } from "../../../src/formats/folders";
import { folderWith, notebookOf, trellium } from "../../support/machine";
import { code, marksIn, text } from "../../support/sheet";

vi.mock("../../../src/course/live/parts", () => ({}));

const filesAt = (paths) => Object.fromEntries(paths.map((path) => [path, "1"]));
const home = homeAt(
  folderWith(filesAt(["data/a.csv", "data/train/y.csv", "data/test/y.csv", "runs/1.csv", "runs/2.txt"])),
  "hw.ipynb",
);

test.each([
  ['readCsv("./data/a.csv")', ["data/a.csv"], []],
  ['const starter = readCsv("data/a.csv").???', ["data/a.csv"], []],
  ["const path = `${dir}/test/y.csv`", ["data/test/y.csv"], []],
  ['readCsv(join(dir, "a.csv"))', ["data/a.csv"], []],
  ['readCsv(join(dir, "y.csv"))', [], []],
  ['console.log("You are tested on a.csv") // "data/a.csv"', [], []],
  ['readCsv(("runs/" + k) + ".csv")', [], ["runs/1.csv"]],
  ['writeCsv(rows, "a.csv"); readCsv("a.csv")', [], []],
  ['fs.writeFileSync("runs/1.csv", ""); readCsv("runs/1.csv")', [], []],
])("%s names %j, and may mean %j", (source, named, fitting) =>
  expect(filesReadBy(home, [source])).toMatchObject({ named, fitting }),
);

test("modules are followed through each other, and not from a comment", () => {
  const root = folderWith({
    "lib/index.ts": 'export * from "./more.js";',
    "lib/more.ts": 'require("./index");',
    "key.ts": "",
  });
  const source = 'import { a } from "./lib";\n// import { key } from "./key";';
  expect(modulesImportedBy(homeAt(root, "hw.ipynb"), [source])).toEqual(["lib/index.ts", "lib/more.ts"]);
});

test.each(["readFasta", "readCsv"])(
  "a page loads the lesson's data for a path that %s works out",
  (reader) => {
    const files = new FileStore({ path: "a.ipynb", data: ["data/1.fa"], parts: { "data/1.fa": "part" } });
    expect(files.namedIn(`${reader}(\`data/\${k}.fa\`)`)).toEqual(["data/1.fa"]);
    expect(files.namedIn(`${reader}("data/11.fa")`)).toEqual([]);
  },
);

test("the page, the handout and the marker give students the same files, and no secret", () => {
  const given = ["data/full.csv", "data/sub/end.csv", "runs/1.csv", "runs/2.csv"];
  const secret = ["runs/hidden.csv", "runs/answers.csv", "runs/next.csv", "data/said.csv", "unused.csv"];
  const isGiven = [...given, ...secret].map((path) => given.includes(path));
  const ran = (...cell) => ({ ...code(...cell), execution_count: 1 });
  const lesson = ran(
    "lesson",
    `import { checkAnswer, readText } from "trellium";
    const dir = "data";
    readText("data/full.csv") + readText(\`\${dir}/sub/end.csv\`) + readText(\`runs/\${1}.csv\`);
    console.log("You are tested on said.csv");`,
  );
  const exercise = (source) => ran("one", `const seen: boolean[] = ${source};`, "exercise");
  const folder = folderWith({
    ...filesAt([...given, ...secret]),
    "hw.ipynb": notebookOf(
      lesson,
      ran("secret", 'readText("runs/hidden.csv") + readText("data/said.csv");', "remove-cell"),
      exercise("[]"),
      ran(
        "check",
        `checkAnswer({ answer: () => seen, expected: ${JSON.stringify(isGiven)}, hint: "" });`,
        "check",
      ),
    ),
    "next.ipynb": notebookOf(ran("next", '"runs/next.csv"', "hidden-check")),
  });

  expect(buildSite(folder, { out: folderWith() }).data.sort()).toEqual(given);

  const handout = folderWith();
  expect(trellium(["handout", folder, "--out", handout]).stderr).toBe("");
  expect(filesBelow(handout).filter((path) => path.endsWith(".csv"))).toEqual(given);

  const looking = `${JSON.stringify([...given, ...secret])}.map((path) => require("node:fs").existsSync(path))`;
  const [handedIn, marks] = [
    folderWith({ "ada.ipynb": notebookOf(lesson, exercise(looking)) }),
    folderWith(),
  ];
  trellium(["grade", join(folder, "hw.ipynb"), handedIn, "--out", marks]);
  expect(marksIn(marks), readFileSync(join(marks, "ada.html"), "utf8")).toEqual({ ada: "1 1" });
});

test("a page's pattern doesn't publish what a left-out notebook names, or what was handed in", () => {
  const reading = { ...code("a", "[`data/${k}.csv`, `submissions/ada/${k}.csv`]"), execution_count: 1 };
  const folder = folderWith({
    ...filesAt(["data/1.csv", "data/exam.csv", "submissions/ada/1.csv"]),
    "a.ipynb": notebookOf(reading),
    "solutions.ipynb": notebookOf('readText(`data/${k}.csv`); readText("data/exam.csv")'),
  });
  expect(buildSite(folder, { out: folderWith() }).data).toEqual(["data/1.csv"]);
});

test("a bare name gives students its file, but publishes no secret", () => {
  const folder = folderWith({
    ...filesAt(["data/a.csv", "data/b.csv"]),
    "a.ipynb": notebookOf(
      { ...code("a", 'const names = ["a.csv", "b.csv"];'), execution_count: 1 },
      text('Read "data/a.csv".', "answer"),
      text('Read "data/b.csv".', "remove-cell"),
    ),
  });
  expect(buildSite(folder, { out: folderWith() }).data).toEqual(["data/a.csv"]);
  const handout = folderWith();
  trellium(["handout", folder, "--out", handout]);
  expect(filesBelow(handout)).toEqual(["a.ipynb", "data/a.csv", "data/b.csv"]);
});
