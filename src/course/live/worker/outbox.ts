import type { FromWorker } from "./messages";

/** After so many pieces of one job's text, the rest go in batches, so that the page can keep up. */
const FREE_PIECES = 200;
const BATCH_MILLISECONDS = 50;

export class Outbox {
  private waiting?: FromWorker & { type: "stream" };
  private pieces = 0;
  private sentAt = 0;

  constructor(private readonly send: (message: FromWorker) => void) {}

  post(message: FromWorker): void {
    if (message.type === "done") this.pieces = 0;
    if (message.type !== "stream" || this.waiting?.name !== message.name) this.flush();
    if (message.type !== "stream" || ++this.pieces <= FREE_PIECES) return this.send(message);
    if (!this.waiting) setTimeout(() => this.flush(), BATCH_MILLISECONDS);
    this.waiting = { ...message, text: (this.waiting?.text ?? "") + message.text };
    // A loop that never yields gives that timer no turn. Warnings are rare, and the last may say why the rest is cut.
    if (message.name === "stderr" || performance.now() > this.sentAt + BATCH_MILLISECONDS) this.flush();
  }

  private flush(): void {
    if (!this.waiting) return;
    this.send(this.waiting);
    [this.waiting, this.sentAt] = [undefined, performance.now()];
  }
}
