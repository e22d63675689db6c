import { textOf, type Output } from "../../src/files/notebook";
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
  return joined;
}

/** Jupyter saves text as a list of lines, which makes diffs readable. */
export function forSaving(outputs: readonly Output[]): Output[] {
  const lines = (text: unknown): string[] => textOf(text).match(/[^\n]*\n|[^\n]+/g) ?? [];
  return joinStreams(outputs).map((output) => {
    if (output.text !== undefined) return { ...output, text: lines(output.text) };
    if (!output.data) return output;
    const data = Object.entries(output.data).map(([type, value]) => [
      type,
      type.startsWith("text/") ? lines(value) : value,
    ]);
    return { ...output, data: Object.fromEntries(data) };
  });
}
