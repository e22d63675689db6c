// Every lesson can be handed out, solved and marked as it stands.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readCsv } from "../../src";
import { hasTag } from "../../src/formats/notebook/cells";
import { LESSON_NAMES, readLesson } from "../support/lessons";
import { folderWith, LESSONS, trellium } from "../support/machine";
import { answersOf, attempted, CORRECT, NOT_YET } from "../support/trials";

test.each(LESSON_NAMES)(
  "in %s, the starters earn nothing and the answers everything",
  { timeout: 900_000 },
  async (name) => {
    const lesson = readLesson(name);
    const answers = answersOf(lesson);
    const count = answers.length;
    const [course, out] = [folderWith({ [name]: JSON.stringify(lesson) }), folderWith()];
    cpSync(join(LESSONS, "data"), join(course, "data"), { recursive: true });
    expect(trellium(["handout", course, "--out", out]).stderr).toBe("");
    const handout = JSON.parse(readFileSync(join(out, name), "utf8"));
    expect(JSON.stringify(handout.cells.filter((cell) => hasTag(cell, "check")))).not.toContain("expected:");
    const { starters, verdicts } = await attempted(
      handout,
      answers.map((answer) => [answer]),
    );
    expect([starters, verdicts]).toEqual([answers.map(() => NOT_YET), answers.map(() => [CORRECT])]);

    const cells = handout.cells.map((cell) =>
      hasTag(cell, "exercise") ? { ...cell, source: answers.shift() } : cell,
    );
    const folder = folderWith({ "ada.ipynb": JSON.stringify({ ...lesson, cells }) });
    const { stdout, stderr } = trellium(
      ["grade", join(course, name), "ada.ipynb", "--out", "out"],
      {},
      folder,
    );
    expect(stderr).toBe("");
    expect(stdout).toMatch(/^ada: (\d+) of \1\nMarked/);
    expect(readCsv(join(folder, "out/marks.csv")).columns.length).toBe(count + 2);
  },
);
