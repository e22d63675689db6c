// Printed text, as a notebook holds it.
import { joinText, type Output } from "./cells";

/** Joins the pieces in which a stream arrived: the cuts depend on timing, and one may rewrite another's line. */
export function joinStreams(outputs: readonly Output[]): Output[] {
  const joined: Output[] = [];
  for (const output of outputs) {
    const last = joined.at(-1);
    if (output.output_type === "stream" && last?.output_type === "stream" && last.name === output.name)
      joined[joined.length - 1] = { ...last, text: joinText(last.text) + joinText(output.text) };
    else joined.push(output);
  }
  return joined;
}

/** The outputs as JupyterLab would save them. */
export function asSaved(outputs: readonly Output[]): Output[] {
  return joinStreams(outputs).map((output) =>
    output.output_type === "stream" ? { ...output, text: overwrite(joinText(output.text)) } : output,
  );
}

/** What JupyterLab keeps of a text, as of a progress counter: \r goes back to write over the line, and \b rubs out. */
export function overwrite(text: string): string {
  return text.split("\n").map(overwriteLine).join("\n");
}

function overwriteLine(line: string): string {
  let [shown, cursor] = ["", 0];
  for (const part of line.split(/([\r\b])/)) {
    if (part === "\r") cursor = 0;
    else if (part !== "\b") shown = shown.slice(0, cursor) + part + shown.slice((cursor += part.length));
    else if (cursor > 0) shown = shown.slice(0, cursor - 1) + shown.slice(cursor-- + 1);
  }
  return shown;
}
