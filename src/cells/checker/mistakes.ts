// The compiler's complaints about a cell, one for each place, with advice.
import ts from "@tslab/typescript-for-tslab";
import type { Diagnostic } from "tslab/dist/converter";
import { once } from "../../numerics/once";
import { adviceFor, adviceForUnknown } from "./advice";
import type { Checker } from "./checker";

/** The codes of "Cannot find name", in its several forms. Each points at the name. */
const UNKNOWN_NAME = [2304, 2311, 2552, 2580, 2581, 2582, 2583, 2584, 2591, 2592, 2593, 2662, 2663, 18004];

export interface Mistake {
  /** The complaint, and then the compiler's further explanations of it. */
  readonly diagnostics: readonly Diagnostic[];
  /** All that they say. */
  readonly text: string;
  readonly isUnknownName: boolean;
  readonly advice?: string;
}

/** `knowsAbove` says that the checker has read the cells above, even those that have not run. */
export function mistakesIn(
  checker: Checker,
  source: string,
  all: readonly Diagnostic[],
  knowsAbove = false,
): Mistake[] {
  const namesAt = (text: string, position: number): string[] =>
    checker.complete(text, position).original?.entries.map(({ name }) => name) ?? [];
  const exported = once(() => namesAt('import {  } from "trellium"', "import { ".length));

  function mistakeAt(offset: number): Mistake {
    const diagnostics = all.filter(({ start }) => start.offset === offset);
    const { fileName } = diagnostics[0];
    const text = diagnostics.map(({ messageText }) => messageText).join("\n");
    const unknown = diagnostics.find(({ code }) => UNKNOWN_NAME.includes(code));
    const name = unknown && sourceOf(fileName, source).slice(offset, unknown.end.offset);
    const members = once(() => (fileName ? [] : namesAt(source, offset)));
    const advice =
      name === undefined
        ? adviceFor(text, members)
        : adviceForUnknown(name, exported().includes(name), knowsAbove);
    return { diagnostics, text, advice, isUnknownName: name !== undefined };
  }
  return [...new Set(all.map(({ start }) => start.offset))].map(mistakeAt);
}

/** The text that a complaint points into. A module that a cell defined has no file. */
export function sourceOf(fileName: string | undefined, cell: string): string {
  return fileName ? (ts.sys.readFile(fileName) ?? "") : cell;
}
