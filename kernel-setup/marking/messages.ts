// What the marker and a notebook's process say to each other: a line of JSON each time.
import type { CompiledCell } from "../../src/cells/evaluator/messages";
import type { Encoded } from "../../src/display/exercises/values";

/** The process writes to this descriptor, and without waiting, so a loop that follows can't hold a message back. */
export const CHANNEL = 3;

/** The global that stands in for `checkAnswer` while a notebook is marked. */
export const REPORT = "$report";

export interface Order {
  readonly source: string;
  readonly files: CompiledCell["files"];
  /** The lecturer's process reports what is expected, and a student's what their code gave. */
  readonly reports?: "expected" | "answers";
  /** The checks in this cell that are not to be tried again. */
  readonly skip: readonly number[];
}

/** What the lecturer's process reports of a check, or else why it can't. */
export type Expectation =
  | {
      readonly hint: string;
      readonly tolerance: number;
      readonly points: number;
      readonly cases: readonly { input?: string; expected: Encoded }[];
      /** Only if they are plain data. */
      readonly inputs?: Encoded[];
    }
  | { readonly error: string };

export type Reply =
  | { type: "begin"; call: number }
  | { type: "report"; call: number; value: unknown }
  | { type: "done"; error?: string; opened?: string[] };
