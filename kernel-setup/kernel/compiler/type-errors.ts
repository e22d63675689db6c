import { readFileSync } from "node:fs";
import type { Diagnostic } from "tslab/dist/converter";
import { red, sourceFrame } from "../frames";
import type { Failure } from "../threads";

const MOST_ERRORS = 5;

/** Each of the compiler's complaints, with its line and a caret. */
export async function typeFailure(
  cellName: string,
  source: string,
  diagnostics: readonly Diagnostic[],
): Promise<Failure> {
  // The compiler's further explanations of one error come as entries at the same place.
  const errors: Diagnostic[][] = [];
  for (const each of diagnostics) {
    const last = errors.at(-1);
    if (last && last[0].start.offset === each.start.offset) last.push(each);
    else errors.push([each]);
  }
  const exported = Object.keys(await import("../../../src/index.js"));
  const traceback = errors.slice(0, MOST_ERRORS).map((error) => describe(cellName, source, error, exported));
  if (errors.length > MOST_ERRORS) traceback.push(`…and ${errors.length - MOST_ERRORS} more.`);
  return { ename: "TypeScriptError", evalue: diagnostics[0].messageText, traceback };
}

function describe(
  cellName: string,
  source: string,
  [first, ...reasons]: Diagnostic[],
  exported: string[],
): string {
  const { fileName, start, end, messageText, code } = first;
  const caret = { column: start.character, width: end.offset - start.offset };
  const frame = sourceFrame(fileName ?? cellName, fileName ? textOf(fileName) : source, start.line, caret);
  const more = [...reasons.map((reason) => reason.messageText), ...hints(messageText, exported)];
  return [
    frame,
    `${red(`TypeScript error ${code}`)}: ${messageText}`,
    ...more.map((line) => `  ${line}`),
    "",
  ].join("\n");
}

/** A module defined in a cell has no file. */
function textOf(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}

/** The ways out of the two errors that every newcomer meets. */
function hints(message: string, exported: string[]): string[] {
  const missing = /^Cannot find name '(\w+)'/.exec(message)?.[1];
  if (missing && exported.includes(missing)) return [`Hint: import { ${missing} } from "trellium";`];
  if (/type 'string(\[\])?' is not assignable to .*"/i.test(message)) {
    return [
      "Hint: write `as const` after a list of names, so that TypeScript remembers which names they are.",
    ];
  }
  return [];
}
