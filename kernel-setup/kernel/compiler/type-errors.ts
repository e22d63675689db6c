import { readFileSync } from "node:fs";
import type { Diagnostic } from "tslab/dist/converter";
import { adviceFor } from "../../../src/cells/checker/advice";
import { red, sourceFrame } from "../../../src/cells/evaluator/frames";
import type { Failure } from "../../../src/cells/evaluator/messages";
import { once } from "../../../src/numerics/once";

const MOST_ERRORS = 5;

interface Cell {
  readonly name: string;
  readonly source: string;
  /** What Tab would offer at a position. */
  membersAt(position: number): string[];
}

/** The compiler's further explanations of one error come as entries at the same place. */
type DiagnosticGroup = readonly Diagnostic[];

/** Each of the compiler's complaints, with its line, a caret and any advice. One mistake is told once. */
export async function typeFailure(cell: Cell, diagnostics: readonly Diagnostic[]): Promise<Failure> {
  const exported = Object.keys(await import("../../../src/index.js"));
  const errors = groupBy(diagnostics, ({ fileName, start }) => `${fileName} ${start.offset}`).map((error) => {
    const text = error.map(({ messageText }) => messageText).join("\n");
    const members = (): string[] => (error[0].fileName ? [] : cell.membersAt(error[0].start.offset));
    return { error, text, advice: adviceFor({ text, exported, members: once(members) }) };
  });
  // Unknown names mostly have one cause, whatever their advice.
  const mistakes = groupBy(errors, ({ text, advice }) =>
    advice?.includes("run the cells above") ? "unknown" : (advice ?? text),
  );
  const traceback = mistakes
    .slice(0, MOST_ERRORS)
    .map(([{ error, advice }, ...repeats]) => describe(cell, error, advice, repeats.length));
  if (mistakes.length > MOST_ERRORS) traceback.push(`…and ${mistakes.length - MOST_ERRORS} more.`);
  return { ename: "TypeScriptError", evalue: diagnostics[0].messageText, traceback };
}

function groupBy<T>(items: readonly T[], key: (item: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items)
    groups
      .set(key(item), groups.get(key(item)) ?? [])
      .get(key(item))
      ?.push(item);
  return [...groups.values()];
}

function describe(
  cell: Cell,
  [first, ...reasons]: DiagnosticGroup,
  advice: string | undefined,
  repeats: number,
): string {
  const { fileName, start, end, messageText, code } = first;
  const caret = { column: start.character, width: end.offset - start.offset };
  const frame = sourceFrame(
    fileName ?? cell.name,
    fileName ? readSource(fileName) : cell.source,
    start.line,
    caret,
  );
  // Beside advice, the compiler's last reason is enough.
  const shown = [...new Set(reasons.map((reason) => reason.messageText))].slice(advice ? -1 : 0);
  const more = [
    ...shown,
    ...(repeats > 0 ? [`(and ${repeats} more like it)`] : []),
    ...(advice ? [`Hint: ${advice}`] : []),
  ];
  return [
    frame,
    `${red(`TypeScript error ${code}`)}: ${messageText}`,
    ...more.map((line) => `  ${line}`),
    "",
  ].join("\n");
}

/** A module defined in a cell has no file. */
function readSource(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}
