import { textOf, type Output } from "../../src/files/cells";
import type { Message } from "../wire";

/** Builds each cell's outputs from what the kernel publishes, as a front end does. */
export class OutputRecorder {
  /** Any cell can update a display that has an id. */
  private readonly displays = new Map<unknown, Output[]>();

  record(published: readonly Message[]): Output[] {
    let outputs: Output[] = [];
    let clearAtNext = false;
    for (const { header, content } of published) {
      const { transient, wait, ...fields } = content;
      const id = (transient as { display_id?: string } | undefined)?.display_id;
      const type = header.msg_type;
      if (type === "update_display_data")
        this.displays.get(id)?.forEach((output) => Object.assign(output, fields));
      if (type === "clear_output" && wait) clearAtNext = true;
      if (type === "clear_output" && !wait) outputs = [];
      if (!["stream", "display_data", "execute_result", "error"].includes(type)) continue;
      if (clearAtNext) [outputs, clearAtNext] = [[], false];
      const output = { output_type: type, ...fields };
      outputs.push(output);
      if (id !== undefined) this.displays.set(id, [...(this.displays.get(id) ?? []), output]);
    }
    return outputs;
  }
}

/** How printed text is cut into messages depends on timing, so neighbours are joined. */
export function joinStreams(outputs: readonly Output[]): Output[] {
  const joined: Output[] = [];
  for (const output of outputs) {
    const last = joined.at(-1);
    if (output.output_type !== "stream") joined.push(output);
    else if (last?.output_type === "stream" && last.name === output.name) last.text += textOf(output.text);
    else joined.push({ ...output, text: textOf(output.text) });
  }
  for (const output of joined)
    if (output.output_type === "stream") output.text = asShown(textOf(output.text));
  return joined;
}

/** JupyterLab keeps only what is left after carriage returns and backspaces, as of a progress counter. */
function asShown(text: string): string {
  return text.split("\n").map(overwritten).join("\n");
}

function overwritten(line: string): string {
  let [shown, cursor] = ["", 0];
  for (const part of line.split(/([\r\b])/)) {
    if (part === "\r") cursor = 0;
    else if (part !== "\b") shown = shown.slice(0, cursor) + part + shown.slice((cursor += part.length));
    else if (cursor > 0) shown = shown.slice(0, cursor - 1) + shown.slice(cursor-- + 1);
  }
  return shown;
}
