import { TextBatcher } from "../../../src/cells/recorder/text-batcher";
import type { Header } from "../../wire";
import type { Sockets } from "./sockets";

/** Publishes what the user's code prints and shows, in order, under the request that caused it. */
export class Outputs {
  private parent: Partial<Header> = {};
  private isSilent = false;
  private readonly text = new TextBatcher((batch) => void this.sockets.publish("stream", batch, this.parent));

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
    if (!this.isSilent) this.text.add(name, text);
  }

  publish(type: string, content: object, parent = this.parent, buffers?: readonly Uint8Array[]): void {
    this.flush();
    if (!this.isSilent || type.startsWith("comm_")) void this.sockets.publish(type, content, parent, buffers);
  }

  flush(): void {
    this.text.flush();
  }
}
