import { fail } from "../../../src/checks/errors";
import type { Comm, CommMessage, DisplayOptions, LiveHost } from "../../../src/notebook/host";
import { PROGRESS, type Bundle } from "../../../src/notebook/mime";
import type { Header } from "../../wire";
import type { ToServer } from "../threads";
import { describe } from "./cells";
import { Comms } from "./comms";
import type { Running } from "./running";
import type { Tracebacks } from "./tracebacks";

/** Everything that the user's code sends to the front end passes through here. */
export class KernelHost implements LiveHost {
  readonly comms = new Comms((type, content, buffers) => this.publish(type, content, { buffers }));
  readonly describe = describe;
  private header!: Header;
  private captured?: (Bundle | string)[];
  private questions: Promise<unknown> = Promise.resolve();
  private receiveAnswer?: (answer: { value?: string; refusal?: string }) => void;

  constructor(
    private readonly post: (message: ToServer) => void,
    private readonly running: Running,
    private readonly tracebacks: Tracebacks,
  ) {}

  /** Starts on a new request, and forgets whatever an interrupted one left unfinished. */
  begin(header: Header): void {
    this.header = header;
    this.captured = undefined;
    this.questions = Promise.resolve();
  }

  origin(): Header {
    return this.header;
  }

  signal(): AbortSignal {
    return this.running.signal;
  }

  write(name: string, text: string): void {
    if (!this.captured) this.post({ type: "stream", name, text });
    else this.captured.push(typeof this.captured.at(-1) === "string" ? this.captured.pop() + text : text);
  }

  display(data: Bundle, { id, update, metadata = {}, origin }: DisplayOptions = {}): void {
    if (this.captured) return void (PROGRESS in metadata || this.captured.push(data));
    const content = { data, metadata, transient: id === undefined ? {} : { display_id: id } };
    this.publish(update ? "update_display_data" : "display_data", content, {
      parent: update ? undefined : (origin as Header),
    });
  }

  clearOutput(wait: boolean): void {
    if (this.captured) this.captured.length = 0;
    else this.publish("clear_output", { wait });
  }

  capture(action: () => void | Promise<void>, done: (outputs: Bundle[]) => void): void | Promise<void> {
    const captured: (Bundle | string)[] = (this.captured = []);
    const end = (outputs: (Bundle | string)[]): void => {
      if (this.captured === captured) this.captured = undefined;
      done(outputs.map((each) => (typeof each === "string" ? { "text/plain": each } : each)));
    };
    const failed = (error: unknown): void => end([this.tracebacks.failureOf(error).traceback.join("\n")]);
    try {
      const pending = action();
      return pending ? this.running.wait(pending).then(() => end(captured), failed) : end(captured);
    } catch (error) {
      failed(error);
    }
  }

  listen(target: string, opened: (comm: Comm, message: CommMessage) => void): void {
    this.comms.targets.set(target, opened);
  }

  /** A front end shows one question at a time. */
  async input(prompt: string, password: boolean): Promise<string> {
    const asked = this.questions.then(() => {
      this.post({ type: "ask", prompt, password });
      return new Promise<{ value?: string; refusal?: string }>((resolve) => (this.receiveAnswer = resolve));
    });
    this.questions = asked;
    const { value, refusal } = await asked;
    return value ?? fail(String(refusal));
  }

  answer(answer: { value?: string; refusal?: string }): void {
    this.receiveAnswer?.(answer);
  }

  /** Content that can't be JSON throws here, in the cell that made it. */
  private publish(
    messageType: string,
    content: object,
    rest: { buffers?: readonly Uint8Array[]; parent?: Header } = {},
  ): void {
    this.post({ type: "publish", messageType, json: JSON.stringify(content), ...rest });
  }
}
