// A cell's outputs as a notebook holds them, built up from what the evaluator publishes.
import { joinText, type Output } from "../../formats/notebook/cells";
import { joinStreams } from "../../formats/notebook/streams";
import type { Content } from "../evaluator/messages";

const OUTPUT_TYPES = ["stream", "display_data", "execute_result", "error"];

/** How much a list keeps. Then it ends in the `notice`, and takes only errors. */
export interface Limit {
  readonly outputs: number;
  readonly characters: number;
  readonly notice: string;
}

export class OutputList {
  /** An output that changes is replaced, so that a view can tell. */
  outputs: Output[] = [];
  private ids: unknown[] = [];
  private characters = 0;
  private clearsAtNext = false;
  private isFull = false;

  constructor(private readonly limit: Limit = { outputs: Infinity, characters: Infinity, notice: "" }) {}

  /** Takes a message of Jupyter's protocol, and returns whether anything changed. */
  take(type: string, { transient, wait, ...fields }: Content): boolean {
    const id = (transient as { display_id?: string } | undefined)?.display_id;
    if (type === "update_display_data") return id !== undefined && this.update(id, fields);
    if (OUTPUT_TYPES.includes(type)) return this.add({ output_type: type, ...fields }, id);
    if (type !== "clear_output") return false;
    if (wait) this.clearsAtNext = true;
    else this.clear();
    return !wait;
  }

  private update(id: string, fields: Content): boolean {
    this.outputs = this.outputs.map((output, k) => (this.ids[k] === id ? { ...output, ...fields } : output));
    return this.ids.includes(id);
  }

  private clear(): void {
    [this.outputs, this.ids, this.characters] = [[], [], 0];
    this.clearsAtNext = this.isFull = false;
  }

  private add(output: Output, id?: string): boolean {
    if (this.clearsAtNext) this.clear();
    if (output.output_type === "error") return Boolean(this.outputs.push(output));
    if (this.isFull) return false;
    const { limit, outputs } = this;
    const text = joinText(output.text);
    const kept = text ? { ...output, text: text.slice(0, limit.characters - this.characters) } : output;
    outputs.push(...joinStreams([...outputs.splice(-1), kept]));
    this.ids[outputs.length - 1] = id;
    this.characters += text.length;
    this.isFull = this.characters > limit.characters || outputs.length > limit.outputs;
    if (this.isFull) outputs.push({ output_type: "stream", name: "stderr", text: limit.notice });
    return true;
  }
}
