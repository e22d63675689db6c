// Replies to the editor: Tab, Shift-Tab, and whether Enter should run a console's input.
import ts from "@tslab/typescript-for-tslab";
import { isCompleteCode } from "tslab/dist/converter";
import { printQuickInfo } from "tslab/dist/inspect";
import type { Compiler } from "./compiler";
import { parsed } from "../../../src/cells/checker/syntax";

/** Jupyter counts a cursor's place in code points, and TypeScript in UTF-16 units. */
const toUnits = (code: string, points: number): number => [...code].slice(0, points).join("").length;
const toPoints = (code: string, units: number): number => [...code.slice(0, units)].length;

export function completion(compiler: Compiler, code: string, cursor: number): object {
  const { candidates, start, end } = compiler.complete(code, toUnits(code, cursor));
  return {
    matches: candidates,
    cursor_start: toPoints(code, start),
    cursor_end: toPoints(code, end),
    metadata: {},
  };
}

/** The documentation of the name at the cursor or, failing that, of the function being called there. */
export function inspection(compiler: Compiler, code: string, cursor: number): object {
  const position = toUnits(code, cursor);
  const callee = calleeAround(parsed(code), position);
  const info = compiler.inspect(code, position) ?? (callee && compiler.inspect(code, callee.end - 1));
  return { found: Boolean(info), data: info ? { "text/plain": printQuickInfo(info) } : {}, metadata: {} };
}

function calleeAround(node: ts.Node, position: number): ts.Node | undefined {
  const inner = node.forEachChild((child) =>
    child.pos <= position && position <= child.end ? calleeAround(child, position) : undefined,
  );
  return inner ?? (ts.isCallExpression(node) || ts.isNewExpression(node) ? node.expression : undefined);
}

export function completeness(code: string): object {
  const { completed, indent = "" } = isCompleteCode(code);
  if (!completed) return { status: "incomplete", indent };
  const { diagnostics = [] } = ts.transpileModule(code, {
    reportDiagnostics: true,
    compilerOptions: { target: ts.ScriptTarget.ES2022 },
  });
  if (diagnostics.length === 0) return { status: "complete" };
  // An open template string or comment is only noticed where the input ends. Two blank lines give up on it.
  const isOpen = diagnostics[0].start === code.length && !/\n\s*\n\s*$/.test(code);
  return isOpen ? { status: "incomplete", indent: "" } : { status: "invalid" };
}
