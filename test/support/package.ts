import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { expect } from "vitest";

const PROGRAM = `import { compareHmms, fitHmm, hmm, markovChain, plot, poisson, sigmoid, type Hmm } from "trellium";
  const chain = markovChain({ states: ["a"], initial: { a: 1 }, transitions: { a: { a: 1 } } });
  // @ts-expect-error The chain has no such state.
  chain.initial.b;
  export async function parametersHaveTheirTypes(data: { observations: number[] }[]): Promise<number[]> {
    const { model } = await fitHmm(data, { emissions: "gaussian", states: ["low", "high"], start: undefined });
    const refit = await fitHmm(data, { start: model.rename({ low: "dry", high: "wet" }) });
    const { best } = await compareHmms(data, { emissions: "poisson", states: [1, 2] });
    const byHand = hmm({ chain, emissions: poisson({ a: { rate: 1 } }) });
    const general: Hmm<string, number> = (await fitHmm<string, number>(data, { emissions: "poisson" })).model;
    const anyFamily: Hmm<"low" | "high", number> = model;
    // @ts-expect-error A Gaussian has no rate.
    model.emissions.parameters.low.rate;
    const { low } = model.emissions.parameters;
    return [low.mean, refit.model.emissions.parameters.wet.sd, best.model.emissions.parameters[0].rate, byHand.emissions.parameters.a.rate];
  }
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
