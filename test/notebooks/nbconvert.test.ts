import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readLesson, titlesOf } from "../support/lessons";
import { folderWith, LESSONS, need, trellium } from "../support/machine";

const folder = folderWith();
cpSync(LESSONS, folder, { recursive: true });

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
