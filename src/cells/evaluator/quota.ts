// A cell that prints without end would freeze the page, and bury the stop button's message.

const MOST_CHARACTERS = 1_000_000;
const MOST_OUTPUTS = 5000;
const MOST_DISPLAY_CHARACTERS = 200_000_000;
/** A cell that redraws or clears without end adds nothing to the page. After so many times, it is slowed down. */
const FREE_REDRAWS = 1000;
const REDRAW_MILLISECONDS = 10;

/** How much more one cell may show. */
export class OutputQuota {
  private characters = 0;
  private outputs = 0;
  private displayCharacters = 0;
  private redraws = 0;
  private stream?: string;
  private isSpent = false;

  /** `warn` is called once, when the quota runs out. */
  constructor(private readonly warn: (warning: string) => void) {}

  /** Gives `print` as much of the text as may be printed. */
  print(stream: string, text: string, print: (text: string) => void): void {
    if (this.isSpent) return;
    if (stream !== this.stream) this.outputs++;
    this.stream = stream;
    print(text.slice(0, MOST_CHARACTERS - this.characters));
    // A short piece costs the front end about as much as a word does.
    this.characters += Math.max(5, text.length);
    this.check();
  }

  mayDisplay(characters: number): boolean {
    this.stream = undefined;
    this.outputs++;
    this.displayCharacters += characters;
    return this.check();
  }

  redraw(): void {
    const until = performance.now() + (++this.redraws > FREE_REDRAWS ? REDRAW_MILLISECONDS : 0);
    while (performance.now() < until);
  }

  clear(): void {
    this.redraw();
    this.characters = this.outputs = this.displayCharacters = 0;
    this.isSpent = false;
  }

  private check(): boolean {
    const isOver =
      this.characters > MOST_CHARACTERS ||
      this.outputs > MOST_OUTPUTS ||
      this.displayCharacters > MOST_DISPLAY_CHARACTERS;
    if (isOver && !this.isSpent)
      this.warn(
        "\nThe rest of this cell's output is left out: the limit is a million characters of text, 5,000 outputs or 200 MB. The cell runs on until it ends or you stop it.\n",
      );
    this.isSpent = isOver;
    return !isOver;
  }
}
