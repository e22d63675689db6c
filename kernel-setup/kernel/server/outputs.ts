import type { Header } from "../../wire";
import type { Sockets } from "./sockets";

/** Printed text waits this long for more, so that 100,000 lines are a few dozen messages. */
const BATCH_MILLISECONDS = 50;
const BATCH_CHARACTERS = 1 << 18;

/** Publishes what the user's code prints and shows, in order, under the request that caused it. */
export class Outputs {
  private parent: Partial<Header> = {};
  private isSilent = false;
  private batch?: { name: string; text: string };
  private timer?: NodeJS.Timeout;

  constructor(private readonly sockets: Sockets) {}

  /** Until the returned function is called, output belongs to `parent`. */
  redirect(parent: Header, isSilent = false): () => void {
    const before = { parent: this.parent, isSilent: this.isSilent };
    this.flush();
    Object.assign(this, { parent, isSilent });
    return () => {
      this.flush();
      Object.assign(this, before);
    };
  }

  stream(name: string, text: string): void {
    if (this.isSilent) return;
    if (this.batch && (this.batch.name !== name || this.batch.text.length > BATCH_CHARACTERS)) this.flush();
    this.batch ??= { name, text: "" };
    this.batch.text += text;
    this.timer ??= setTimeout(() => this.flush(), BATCH_MILLISECONDS);
  }

  publish(type: string, content: object, parent = this.parent, buffers?: readonly Uint8Array[]): void {
    this.flush();
    if (!this.isSilent || type.startsWith("comm_")) void this.sockets.publish(type, content, parent, buffers);
  }

  flush(): void {
    clearTimeout(this.timer);
    if (this.batch) void this.sockets.publish("stream", this.batch, this.parent);
    this.batch = this.timer = undefined;
  }
}
