// A cell's outputs as a notebook would hold them, built up from what the evaluator publishes.
import type { Content } from "../../cells/evaluator/messages";
import { joinText, type Output } from "../../formats/notebook/cells";

/** More would make the page slow, and nobody would read it. */
const MOST_OUTPUTS = 200;
const MOST_CHARACTERS = 100_000;
const CUT: Output = {
  output_type: "stream",
  name: "stderr",
  text: `The rest is left out: a page shows ${MOST_OUTPUTS} outputs or ${MOST_CHARACTERS.toLocaleString("en")} characters of a cell.`,
};

export class OutputList {
  /** An output that changes is replaced, so that a view can tell. */
  outputs: Output[] = [];
  private ids: unknown[] = [];
  private characters = 0;
  private clearsAtNext = false;

  /** Returns whether anything changed. */
  take(type: string, { transient, wait, ...fields }: Content): boolean {
    const id = (transient as { display_id?: string } | undefined)?.display_id;
    if (type === "update_display_data") {
      this.outputs = this.outputs.map((output, k) =>
        id && this.ids[k] === id ? { ...output, ...fields } : output,
      );
      return this.ids.includes(id);
    }
    if (type.startsWith("comm")) return false;
    if (type === "clear_output" ? !wait : this.clearsAtNext)
      [this.outputs, this.ids, this.characters] = [[], [], 0];
    this.clearsAtNext = type === "clear_output" && Boolean(wait);
    return type === "clear_output" || this.add({ output_type: type, ...fields }, id);
  }

  private add(output: Output, id?: string): boolean {
    const isError = output.output_type === "error";
    if (this.outputs.includes(CUT) && !isError) return false;
    const [last, text] = [this.outputs.at(-1), joinText(output.text)];
    if (output.output_type === "stream") {
      const isJoined = last?.output_type === "stream" && last.name === output.name;
      const before = isJoined ? joinText(this.outputs.pop()?.text) : "";
      output = { ...output, text: before + text.slice(0, MOST_CHARACTERS - this.characters) };
    }
    this.ids[this.outputs.push(output) - 1] = id;
    this.characters += text.length;
    if (!isError && (this.characters > MOST_CHARACTERS || this.outputs.length > MOST_OUTPUTS))
      this.outputs.push(CUT);
    return true;
  }
}
