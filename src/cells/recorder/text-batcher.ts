/** Printed text waits this long for more, so that 100,000 lines are a few dozen messages. */
export const BATCH_MILLISECONDS = 50;
const BATCH_CHARACTERS = 1 << 18;

/** Some text of one stream, "stdout" or "stderr". */
export interface Batch {
  readonly name: string;
  text: string;
}

export class TextBatcher {
  private batch?: Batch;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly send: (batch: Batch) => void) {}

  add(name: string, text: string): void {
    if (this.batch && (this.batch.name !== name || this.batch.text.length > BATCH_CHARACTERS)) this.flush();
    this.batch ??= { name, text: "" };
    this.batch.text += text;
    this.timer ??= setTimeout(() => this.flush(), BATCH_MILLISECONDS);
  }

  /** Call this before sending anything else, so that all arrives in order. */
  flush(): void {
    clearTimeout(this.timer);
    if (this.batch) this.send(this.batch);
    this.batch = this.timer = undefined;
  }
}
