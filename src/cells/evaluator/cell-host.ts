import type * as Library from "../..";
import {
  uniqueId,
  type Comm,
  type CommMessage,
  type DisplayOptions,
  type LiveHost,
} from "../../display/host";
import { PROGRESS, type Bundle } from "../../display/mime";
import { OutputQuota } from "./quota";
import { Comms } from "./comms";
import type { Header, ToServer } from "./messages";
import type { Platform } from "./platform";
import type { Running } from "./running";
import type { Scope } from "./scope";
import type { Tracebacks } from "./tracebacks";

const MOST_CHARACTERS = 20_000;

/** Everything that the user's code sends to the front end passes through here. */
export class CellHost implements LiveHost {
  readonly comms = new Comms((type, content, buffers) => this.publish(type, content, buffers));
  private header!: Header;
  private quota!: OutputQuota;
  /** Values that are still drawing themselves. */
  private drawing: Promise<unknown>[] = [];
  private captured?: (Bundle | string)[];
  private withheld?: (Bundle | Promise<Bundle>)[];
  private questions: Promise<unknown> = Promise.resolve();
  private receiveAnswer?: (answer: { value?: string; refusal?: string }) => void;

  constructor(
    private readonly post: (message: ToServer) => void,
    private readonly running: Running,
    private readonly tracebacks: Tracebacks,
    private readonly platform: Platform,
    private readonly scope: Scope,
  ) {}

  /** Starts on a new request, and forgets whatever an interrupted one left unfinished. */
  begin(header: Header): void {
    this.header = header;
    this.quota = new OutputQuota((warning) => this.print("stderr", warning));
    this.drawing = [];
    this.captured = this.withheld = undefined;
    this.questions = Promise.resolve();
  }

  origin(): Header {
    return this.header;
  }

  signal(): AbortSignal {
    return this.running.signal;
  }

  /** A value as Node prints it, cut short if it is huge. */
  describe(value: unknown): string {
    const text = this.platform.inspect(value, { depth: 3 });
    const rest = text.length - MOST_CHARACTERS;
    if (value instanceof Promise)
      return `${text.slice(0, MOST_CHARACTERS)}\nHint: put await before a promise to get its result.`;
    return rest > 0 ? `${text.slice(0, MOST_CHARACTERS)}\n… ${rest} more characters` : text;
  }

  /** What `show` would display. Only the copy of the library that made a model can draw it, so that copy is asked. */
  async asShown(value: unknown): Promise<Bundle> {
    // `1 + 1` need not wait for the library to load.
    if (Object(value) !== value) return { "text/plain": this.describe(value) };
    const shown: (Bundle | Promise<Bundle>)[] = (this.withheld = []);
    try {
      this.library.show(value);
    } finally {
      this.withheld = undefined;
    }
    // A value that draws itself may have shown others on the way.
    const bundles = await this.running.wait(Promise.all(shown));
    for (const other of bundles.slice(0, -1)) this.display(other);
    return JSON.parse(JSON.stringify(bundles.at(-1)));
  }

  write(name: string, text: string): void {
    this.quota.print(name, text, (allowed) => this.print(name, allowed));
  }

  display(data: Bundle, { id, update, metadata = {}, origin }: DisplayOptions = {}): void {
    if (this.withheld && id === undefined) return void this.withheld.push(data);
    // Content that can't be JSON throws here, in the cell that made it.
    const json = JSON.stringify({ data, metadata, transient: id === undefined ? {} : { display_id: id } });
    if (update) this.quota.redraw();
    // What has an origin was captured, and counted then.
    else if (!origin && !this.quota.mayDisplay(json.length)) return;
    if (this.captured) return void (PROGRESS in metadata || this.captured.push(data));
    const messageType = update ? "update_display_data" : "display_data";
    this.post({ type: "publish", messageType, json, parent: update ? undefined : (origin as Header) });
  }

  displayLater(pending: Promise<Bundle>): void {
    if (this.withheld) return void this.withheld.push(pending);
    const [id, place, isCaptured] = [uniqueId(), { "text/plain": "…" }, this.captured !== undefined];
    this.display(place, { id });
    const fill = (bundle: Bundle): unknown =>
      isCaptured ? Object.assign(place, bundle) : this.display(bundle, { id, update: true });
    this.drawing.push(
      pending.then(fill, (error) =>
        fill({ "text/plain": this.tracebacks.toFailure(error).traceback.join("\n") }),
      ),
    );
  }

  /** Undefined if nothing is left to draw. */
  drawn(): Promise<unknown> | undefined {
    return this.drawing.length > 0 ? Promise.all(this.drawing.splice(0)) : undefined;
  }

  withoutStale<R>(action: () => R): R {
    return this.scope.withoutStale(action);
  }

  clearOutput(wait: boolean): void {
    this.quota.clear();
    if (this.captured) this.captured.length = 0;
    else this.publish("clear_output", { wait });
  }

  capture(action: () => void | Promise<void>, done: (outputs: Bundle[]) => void): void | Promise<void> {
    const captured: (Bundle | string)[] = (this.captured = []);
    const end = (outputs: (Bundle | string)[]): void => {
      if (this.captured === captured) this.captured = undefined;
      done(outputs.map((each) => (typeof each === "string" ? { "text/plain": each } : each)));
    };
    const failed = (error: unknown): void => end([this.tracebacks.toFailure(error).traceback.join("\n")]);
    try {
      const acting = action();
      const pending = acting ? acting.then(() => this.drawn()) : this.drawn();
      return pending
        ? Promise.resolve(this.running.wait(pending)).then(() => end(captured), failed)
        : end(captured);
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
    if (value === undefined) throw new this.library.TrelliumError(String(refusal));
    return value;
  }

  answer(answer: { value?: string; refusal?: string }): void {
    this.receiveAnswer?.(answer);
  }

  /** The copy that cells import. */
  private get library(): typeof Library {
    return this.platform.require("trellium") as typeof Library;
  }

  private print(name: string, text: string): void {
    if (!this.captured) this.post({ type: "stream", name, text });
    else this.captured.push(typeof this.captured.at(-1) === "string" ? this.captured.pop() + text : text);
  }

  private publish(messageType: string, content: object, buffers?: readonly Uint8Array[]): void {
    this.post({ type: "publish", messageType, json: JSON.stringify(content), buffers });
  }
}
