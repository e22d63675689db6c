import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { executeNotebook } from "../../dist/kernel-setup/runner/execute";
import { PLOTLY } from "../../src/notebook/mime";
import { LESSON_NAMES, outputsOf, readLesson } from "../support/lessons";
import { folderWith, LESSONS, need, ROOT, trellium } from "../support/machine";

const folder = folderWith();
cpSync(LESSONS, folder, { recursive: true });
mkdirSync(join(folder, "node_modules"));
symlinkSync(ROOT, join(folder, "node_modules/trellium"), "junction");
for (const name of ["mathjs", "tslab", "@types"])
  symlinkSync(join(ROOT, "node_modules", name), join(folder, "node_modules", name), "junction");

const titlesOf = (notebook) =>
  outputsOf(notebook).flatMap(({ data }) => (data?.[PLOTLY] ? [data[PLOTLY].layout.title.text] : []));

test.each(LESSON_NAMES)("%s runs on stock tslab, with its figures", async (name) => {
  const command = [process.execPath, join(ROOT, "node_modules/tslab/bin/tslab"), "kernel", "--config-path"];
  const saved = readLesson(name);
  expect(titlesOf(await executeNotebook(saved, { folder, timeout: 100, command }))).toEqual(titlesOf(saved));
});

test("nbconvert executes a lesson on our kernel, and exports a saved one with its snapshots", (context) => {
  const jupyter = need(context, "jupyter-nbconvert");
  const env = { ...process.env, JUPYTER_DATA_DIR: folderWith() };
  trellium(["install"], env);
  const name = "04-weather-markov-chain.ipynb";
  const convert = (...flags) => execFileSync(jupyter, [...flags, name], { cwd: folder, env, stdio: "pipe" });
  convert("--execute", "--to=notebook", "--output=executed");
  expect(titlesOf(JSON.parse(readFileSync(join(folder, "executed.ipynb"), "utf8")))).toEqual(
    titlesOf(readLesson(name)),
  );
  convert("--to=html", "--output=page");
  expect(readFileSync(join(folder, "page.html"), "utf8").match(/<img[^>]*data:image\/png/g)).toHaveLength(
    titlesOf(readLesson(name)).length,
  );
});
