import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LESSON_NAMES } from "../../support/lessons";
import { folderWith, LESSONS, trellium } from "../../support/machine";

test("init copies the lessons and their data, and overwrites nothing", () => {
  const folder = folderWith({ "00-start-here.ipynb": "mine", "data/nile.csv": "mine too" });
  const { status, stdout } = trellium(["init", folder]);
  const read = (name, from = folder) => readFileSync(join(from, name), "utf8");
  expect(status).toBe(0);
  expect(readdirSync(folder).sort()).toEqual([...LESSON_NAMES, "data", "notation.ipynb"]);
  expect(read("data/korean-LICENSE.txt")).toContain("Attribution-ShareAlike 4.0");
  expect([read("00-start-here.ipynb"), read("data/nile.csv")]).toEqual(["mine", "mine too"]);
  expect(read("data/penguins.csv")).toBe(read("data/penguins.csv", LESSONS));
  expect(stdout).toMatch(/left alone: .*00-start-here.*nile/);
});
