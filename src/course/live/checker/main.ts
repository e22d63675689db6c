// The Worker that checks types and completes names for a page's editors, with the kernel's own checker.
// The files must be in place before the checker loads.
import "./files";
import { adviceFor } from "../../../cells/checker/advice";
import { Checker } from "../../../cells/checker/checker";
import { Declarations } from "../../../cells/checker/declarations";
import type { Answer, Question } from "./messages";

const checker = new Checker(() => () => false);
/** What was declared by the end of each cell, from the top. */
const known: { source: string; declarations: Declarations }[] = [];

function takeIn(above: readonly string[]): void {
  checker.declarations = new Declarations();
  above.forEach((source, k) => {
    if (known[k]?.source !== source) {
      checker.declarations = checker.declarations.copy();
      checker.declare(source, checker.check(source).declOutput, []);
      known.splice(k, Infinity, { source, declarations: checker.declarations });
    }
    checker.declarations = known[k].declarations;
  });
}

function namesAt(source: string, position: number): string[] {
  return checker.complete(source, position).original?.entries.map(({ name }) => name) ?? [];
}

/** The compiler's further explanations of an error come as entries at the same place. */
function errorsIn(source: string): Answer["errors"] {
  const { diagnostics } = checker.check(source);
  const exported = diagnostics.length > 0 ? namesAt('import {  } from "trellium"', "import { ".length) : [];
  return [...new Set(diagnostics.map(({ start }) => start.offset))].map((from) => {
    const entries = diagnostics.filter(({ start }) => start.offset === from);
    const text = entries.map(({ messageText }) => messageText).join("\n");
    const advice = adviceFor({ text, exported, members: () => namesAt(source, from), knowsAbove: true });
    return { from, to: entries[0].end.offset, message: advice ? `${text}\nHint: ${advice}` : text };
  });
}

function answer({ above, source, position }: Question): Answer {
  takeIn(above);
  if (position === undefined) return { errors: errorsIn(source) };
  const { start, candidates } = checker.complete(source, position);
  return { completions: { from: start, names: candidates } };
}

addEventListener("message", ({ data }: MessageEvent<Question>) => {
  let reply: Answer = {};
  try {
    reply = answer(data);
  } finally {
    postMessage(reply);
  }
});
