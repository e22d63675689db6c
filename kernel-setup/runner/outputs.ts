import { joinText, type Output } from "../../src/formats/notebook/cells";
import { joinStreams, overwrite } from "../../src/formats/notebook/streams";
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

/** The outputs as JupyterLab would save them. */
export function asSaved(outputs: readonly Output[]): Output[] {
  return joinStreams(outputs).map((output) =>
    output.output_type === "stream" ? { ...output, text: overwrite(joinText(output.text)) } : output,
  );
}
