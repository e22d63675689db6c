import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readLesson, titlesOf } from "../support/lessons";
import { folderWith, LESSONS, need, trellium } from "../support/machine";
import { exported } from "./exported";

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

test.for([
  [[], []],
  // The sanitiser's parser adds a <tbody> to every table, and then forbids it.
  [["--sanitize-html"], ["tbody"]],
])("exported with %j, a lesson's tables and derivations are no raw tags", ([flags, strays], context) => {
  const html = execFileSync(
    need(context, "jupyter-nbconvert"),
    [...flags, "--to=html", "--stdout", "05-hidden-weather.ipynb"],
    { cwd: folder, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 26 },
  );
  const { outputs, tags } = exported(html);
  expect(outputs.join("")).toMatch(
    /Hidden Markov model.*emissions of.*The forward algorithm on 3 observations/s,
  );
  expect(tags).toEqual(strays);
});
