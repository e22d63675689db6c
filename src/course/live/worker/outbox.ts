import { BATCH_MILLISECONDS, TextBatcher } from "../../../cells/recorder/text-batcher";
import type { FromWorker } from "./messages";

/** After so many pieces of one job's text, the rest go in batches, so that the page can keep up. */
const FREE_PIECES = 200;

export class Outbox {
  private pieces = 0;
  private sentAt = 0;
  private readonly text = new TextBatcher((batch) => {
    this.send({ type: "stream", ...batch });
    this.sentAt = performance.now();
  });

  constructor(private readonly send: (message: FromWorker) => void) {}

  post(message: FromWorker): void {
    if (message.type === "done") this.pieces = 0;
    if (message.type !== "stream" || ++this.pieces <= FREE_PIECES) {
      this.text.flush();
      return this.send(message);
    }
    this.text.add(message.name, message.text);
    // A loop that never yields gives no timer a turn. Warnings are rare, and the last may say why the rest is cut.
    if (message.name === "stderr" || performance.now() > this.sentAt + BATCH_MILLISECONDS) this.text.flush();
  }
}
