import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { buildSync } from "esbuild";
import { publint } from "publint";
import { expect, test } from "vitest";
import { watchedPage } from "../support/lab";
import { folderWith, npm, ROOT } from "../support/machine";
import { expectLibraryWorks } from "../support/package";

// What npm would pack, beside the declared dependencies alone. outside/install.check.ts really installs it.
const packed = JSON.parse(npm(["pack", "--dry-run", "--json", "--ignore-scripts"], ROOT))[0].files.map(
  ({ path }) => path,
);
const project = folderWith();
const installed = join(project, "node_modules/trellium");
for (const path of packed) cpSync(join(ROOT, path), join(installed, path));
for (const name of Object.keys(JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).dependencies)) {
  mkdirSync(dirname(join(project, "node_modules", name)), { recursive: true });
  symlinkSync(join(ROOT, "node_modules", name), join(project, "node_modules", name), "junction");
}

test("the package passes publint, and holds no tests or leftovers", async () => {
  expect(
    (await publint({ pkgDir: installed, pack: false, strict: true, level: "warning" })).messages,
  ).toEqual([]);
  expect(packed).toEqual(expect.arrayContaining(["LICENSE", "README.md", "dist/labextension/package.json"]));
  expect(packed.filter((path) => /^(test|bench|build)\/|checkpoints/.test(path))).toEqual([]);
});

test("the library works by import and by require, with types", () => expectLibraryWorks(project));

test("init, run --check and build work from the package's own files", () => {
  const run = (...args) =>
    execFileSync(process.execPath, [join(installed, "dist/kernel-setup/cli/main.js"), ...args], {
      cwd: project,
    });
  run("init", "강의");
  run("run", "--check", "강의/04-weather-markov-chain.ipynb");
  run("build", "강의", "--out", "site");
  expect(existsSync(join(project, "site/assets/page.js"))).toBe(true);
});

const IN_BROWSER = `import { categorical, fitCrf, hmm, markovChain } from "trellium";
  window.answers = async () => {
    const half = { a: 0.5, b: 0.5 };
    const model = hmm({
      chain: markovChain({ states: ["a", "b"], initial: half, transitions: { a: half, b: half } }),
      emissions: categorical({ symbols: ["x", "y"], table: { a: { x: 0.9, y: 0.1 }, b: { x: 0.2, y: 0.8 } } }),
    });
    // In Node, this much data would be shared among threads.
    const data = Array(16000).fill({ observations: ["dogs", "bark"], states: ["N", "V"] });
    const fit = await fitCrf(data, { templates: [{ suffix: 1 }], l2: 1 });
    return [model.decode(["y", "x"]), fit.stopped, fit.model.decode(["cats", "talk"])];
  };`;

test("bundled for a browser, it decodes an HMM and fits a CRF", async (context) => {
  const { outputFiles } = buildSync({
    stdin: { contents: IN_BROWSER, resolveDir: project },
    bundle: true,
    write: false,
  });
  const { page, problems } = await watchedPage(context);
  await page.addScriptTag({ content: outputFiles[0].text });
  expect(await page.evaluate("answers()")).toEqual([["b", "a"], "converged", ["N", "V"]]);
  expect(problems).toEqual([]);
});
