import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { afterAll } from "vitest";
import which from "which";
import { findChrome } from "../../kernel-setup/runner/browser";

export const ROOT = resolve(__dirname, "../..");
export const CLI = join(ROOT, "dist/kernel-setup/cli/main.js");
export const LESSONS = join(ROOT, "notebooks");

const scratch = mkdtempSync(join(tmpdir(), "trellium-test-"));
afterAll(() => rmSync(scratch, { recursive: true, force: true }), 60_000);

/** A new folder with the given files, removed after the test file. Its name has a space and Hangul. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(scratch, "수업 자료-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export const fileWith = (content, name = "data.txt") => join(folderWith({ [name]: content }), name);

export function trellium(args, env = {}, cwd = ROOT) {
  return spawnSync(process.execPath, [CLI, ...args], {
    encoding: "utf8",
    cwd,
    env: { ...process.env, ...env },
  });
}

/** The path of a program. Without it the test skips and says so, or in CI fails. */
export function need(context, program) {
  const path = program === "chromium" ? findChrome() : which.sync(program, { nothrow: true });
  if (path) return path;
  if (process.env.CI) throw new Error(`${program} is missing, and CI skips nothing`);
  console.warn(`Skipped "${context.task.name}": ${program} was not found.`);
  context.skip();
}

/** A notebook's JSON. A string is a code cell. */
export function notebookOf(...cells) {
  const code = { cell_type: "code", metadata: {}, execution_count: null, outputs: [] };
  return JSON.stringify({
    cells: cells.map((cell) =>
      typeof cell === "string" ? { ...code, source: cell } : { metadata: {}, ...cell },
    ),
    metadata: {
      kernelspec: { name: "trellium", display_name: "TypeScript (Trellium)", language: "typescript" },
    },
    nbformat: 4,
    nbformat_minor: 4,
  });
}

/** A file among the outside corpora, which are no part of the project. Without them the test skips. */
export function corpus(context, name) {
  context.skip(!process.env.TRELLIUM_CORPORA, "TRELLIUM_CORPORA is not set");
  return join(process.env.TRELLIUM_CORPORA, name);
}

/** Runs npm, and gives what it printed. Throws if it fails. */
export function npm(args, cwd) {
  return execFileSync(which.sync("npm"), args, { cwd, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 26 });
}
