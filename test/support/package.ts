import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { expect } from "vitest";

const PROGRAM = `import { markovChain, plot, sigmoid } from "trellium";
  const chain = markovChain({ states: ["a"], initial: { a: 1 }, transitions: { a: { a: 1 } } });
  // @ts-expect-error The chain has no such state.
  chain.initial.b;
  console.log(sigmoid(0), plot.bars(chain.initial).kind);`;

/** In a project that has Trellium installed: a strict program compiles and runs, by import and by require. */
export function expectLibraryWorks(project) {
  const files = ["main.mts", "main.cts"].map((name) => join(project, name));
  for (const file of files) writeFileSync(file, PROGRAM);
  const program = ts.createProgram(files, { module: ts.ModuleKind.Node20, strict: true, types: [] });
  expect(ts.getPreEmitDiagnostics(program).map(({ messageText }) => messageText)).toEqual([]);
  program.emit();
  for (const name of ["main.mjs", "main.cjs"])
    expect(execFileSync(process.execPath, [name], { cwd: project, encoding: "utf8" })).toBe("0.5 figure\n");
}
