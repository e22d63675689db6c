import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { enterResults } from "../../../dist/src/course/marking/gradebook";
import { findStudents } from "../../../dist/src/course/marking/submissions/students";
import { folderWith, trellium } from "../../support/machine";
import { COURSE, handedIn, marksIn } from "../../support/sheet";

const resultOf = (student, ...earned) => ({
  student,
  notes: [],
  marks: earned.map((each) => ({ earned: each, possible: 2, verdicts: [], cells: [], lessonFaults: [] })),
});

test("marking again keeps the class's marks, and whatever was entered by hand", () => {
  const out = folderWith({ "cy.html": "mine" });
  const read = (name) => readFileSync(join(out, name), "utf8");
  enterResults(out, "hw", [resultOf("ada", 1, 0), resultOf("007", 0, 0), resultOf("bo", 1, 1)]);
  // As a German spreadsheet saves it, with a column and a row more.
  const edited =
    "student;exercise 1;exercise 2;total;comment\r\nada;1;1,5;1;ill\r\n7;0;0;0;n/a\r\nbo;1;1;0;copied\r\ndi;2;2;4;\r\n";
  writeFileSync(join(out, "marks.csv"), edited);
  writeFileSync(join(out, "ada.html"), "Well done");
  expect(enterResults(out, "hw", [resultOf("cy", 2, 2)])).toEqual([]);
  const untouched = { 7: "0 0 0 n/a", ada: "1 1.5 1 ill", bo: "1 1 0 copied", di: "2 2 4", cy: "2 2 4" };
  expect(marksIn(out)).toEqual(untouched);

  const again = () =>
    enterResults(out, "hw", [resultOf("ada", 2, 0), resultOf("007", 1, 0), resultOf("bo", 2, 1)]);
  expect(again()).toEqual([
    "ada: exercise 2 was entered by hand as 1.5, and stays. The marker gives 0.",
    "ada: ada.html was changed by hand, so the new feedback is in ada-2.html.",
    "bo: total was entered by hand as 0, and stays. The marker gives 3.",
  ]);
  again();
  expect(marksIn(out)).toEqual({ ...untouched, 7: "1 0 1 n/a", ada: "2 1.5 3.5 ill", bo: "2 1 0 copied" });
  expect([read("ada.html"), read("cy.html"), read("cy-2.html")]).toEqual([
    "Well done",
    "mine",
    expect.stringContaining("4 of 4"),
  ]);
});

test("another sheet's marks, and marks of unknown origin, are not replaced", () => {
  const out = folderWith();
  enterResults(out, "hw", [resultOf("ada", 1)]);
  expect(() => enterResults(out, "hw2", [resultOf("ada", 2)])).toThrow("holds the marks for hw");
  rmSync(join(out, ".trellium-marks"));
  expect(() => enterResults(out, "hw", [resultOf("ada", 2)])).toThrow(
    "nothing says which were entered by hand",
  );
  enterResults(out, "hw", [resultOf("bo", 2)]);
  enterResults(out, "hw", [resultOf("ada", 2)]);
  expect(marksIn(out)).toEqual({ ada: "1 1", bo: "2 2" });
});

const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)])));
const empty = (...names) => Object.fromEntries(names.map((name) => [name, ""]));

test.each([
  [
    empty("in/ada/hw.ipynb", "in/ada/hw (1).ipynb", "in/bo/hw-final.ipynb", "in/cy/x.pdf"),
    ["in"],
    { ada: 2, bo: 1, cy: 1 },
  ],
  [empty("in/ada.ipynb", "in/bo.ipynb.json", "in/hw.ipynb"), ["in"], { ada: 1, bo: 1, hw: 1 }],
  [empty("in/ada/mine.ipynb"), ["in"], { ada: 1 }],
  [empty("in/ada/hw.ipynb", "in/ada/hw_v2.ipynb", "in/bo/hw.ipynb"), ["in/ada"], { ada: 2 }],
  [empty("in/ada/hw.ipynb"), ["in/ada/hw.ipynb"], { ada: 1 }],
  [empty("a/ada/w/x.ipynb", "a/bo/w/x.ipynb"), ["a/ada/w/x.ipynb", "a/bo/w/x.ipynb"], { ada: 1, bo: 1 }],
  [
    { "in/ada.zip": zipOf(empty("hw/hw.ipynb", "__MACOSX/hw/._hw.ipynb")), "in/bo.zip": "damaged" },
    ["in"],
    { ada: 1, bo: 1 },
  ],
  [
    { "all.zip": zipOf(empty("week 5/ada/hw.ipynb", `week 5/${"민수".normalize("NFD")}/hw.ipynb`)) },
    ["all.zip"],
    { ada: 1, 민수: 1 },
  ],
  [
    {
      "moodle.zip": zipOf({
        ...empty("Ada L_31_assignsubmission_file_/hw.ipynb", "Ada L_31_assignsubmission_onlinetext_/a.html"),
        "Ada L_32_assignsubmission_file/hw.zip": zipOf(empty("hw.ipynb")),
      }),
    },
    ["moodle.zip"],
    { "Ada L_31": 2, "Ada L_32": 1 },
  ],
  [
    empty("in/lada_LATE_3409_20849_hw-1.ipynb", "in/lada_3409_20848_a.png", "in/mbo_3410_20850_hw.pdf"),
    ["in"],
    { lada_3409: 2, mbo_3410: 1 },
  ],
  [
    empty(
      "in/Week 5_al1_attempt_2026-03-02-10-11-12_hw.ipynb",
      "in/Week 5_al1_attempt_2026-03-02-10-11-12.txt",
    ),
    ["in"],
    { al1: 2 },
  ],
])("each student has one row: %#", (files, given, counts) => {
  const folder = folderWith(files);
  const { students } = findStudents(
    given.map((path) => join(folder, path)),
    "hw.ipynb",
  );
  expect(Object.fromEntries(students.map(({ name, uploads }) => [name, uploads.length]))).toEqual(counts);
});

test("of several notebooks the best counts, an archive is opened, and a late student joins the class", () => {
  const folder = folderWith({
    ...COURSE,
    "class.zip": zipOf({
      "ada/hw.ipynb": handedIn({ one: "const sum = 0;" }),
      "ada/hw (1).ipynb": handedIn({}),
      "bo/hw.zip": zipOf({ "hw.ipynb": handedIn({ two: "" }) }),
      "cy/hw.pdf": "%PDF",
    }),
    "di/hw.ipynb": handedIn({}),
  });
  const grade = (path) => trellium(["grade", "hw.ipynb", path, "--out", "out"], {}, folder).stdout;
  const note = "The mark is for hw (1).ipynb. Set aside: hw.ipynb.";
  expect(grade("class.zip")).toContain(`ada: ${note}`);
  expect(readFileSync(join(folder, "out/ada.html"), "utf8")).toContain(note);
  expect(readFileSync(join(folder, "out/cy.html"), "utf8")).toContain(
    "No notebook was handed in, only hw.pdf",
  );
  grade("di");
  expect(marksIn(join(folder, "out"))).toEqual({
    ada: "1 3.5 1 5.5",
    bo: "1 0 1 2",
    cy: "0 0 0 0",
    di: "1 3.5 1 5.5",
  });
  expect(readdirSync(join(folder, "out")).filter((name) => name.endsWith(".html"))).toHaveLength(4);
});
