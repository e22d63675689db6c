// A column holds a number for each token, which stands for what some parts of a template see from there.
// Templates that differ only in their offset share a column, so its look-ups are done once.
import { fail, list, quote } from "../../../checks/errors";
import { Pairs } from "./pairs";
import { look, type Template, type TemplatePart, type Token } from "./templates";

export interface Column {
  /** For the tokens last read. −1 stands for nothing, or for something that training never saw. */
  readonly numbers: readonly number[];
  /** A new value is given a number when `learning`. The columns that this one is made of must be read first. */
  read(tokens: readonly unknown[], learning: boolean): void;
  /** Learns a number for these values, one for each part. */
  add(values: readonly string[]): number;
  values(number: number): string[];
}

/** For a template with no parts. Where it fires, it always sees the same thing. */
export class BareColumn implements Column {
  numbers: number[] = [];

  constructor(private readonly template: Template) {}

  read(tokens: readonly unknown[]): void {
    const only = this.template === "first" ? 0 : this.template === "last" ? tokens.length - 1 : undefined;
    this.numbers = tokens.map((_, t) => (t === (only ?? t) ? 0 : -1));
  }

  add(): number {
    return 0;
  }

  values(): string[] {
    return [];
  }
}

/** What one part sees. */
export class WordColumn implements Column {
  numbers: number[] = [];
  private readonly words: string[] = [];
  private readonly places = new Map<string, number>();

  constructor(private readonly part: TemplatePart) {}

  read(tokens: readonly unknown[], learning: boolean): void {
    const { part } = this;
    this.numbers = tokens.map((token, t) =>
      this.lookUp(look(part, readField(token, part.field, t)), learning),
    );
  }

  add([word]: readonly string[]): number {
    return this.lookUp(word, true);
  }

  values(number: number): string[] {
    return [this.words[number]];
  }

  private lookUp(word: string | undefined, learning: boolean): number {
    if (word === undefined) return -1;
    const number = this.places.get(word);
    if (number !== undefined || !learning) return number ?? -1;
    this.places.set(word, this.words.length);
    return this.words.push(word) - 1;
  }
}

/** All the parts but the last, in `head`, together with the last, which looks `gap` tokens further on. */
export class JoinedColumn implements Column {
  numbers: number[] = [];
  private readonly pairs = new Pairs();

  constructor(
    private readonly head: Column,
    private readonly last: Column,
    private readonly gap: number,
  ) {}

  read(_tokens: unknown, learning: boolean): void {
    const { pairs, gap } = this;
    const lasts = this.last.numbers;
    this.numbers = this.head.numbers.map((head, t) => {
      const last = numberAt(lasts, t + gap);
      return head < 0 || last < 0 ? -1 : pairs.lookUp(head, last, learning);
    });
  }

  add(values: readonly string[]): number {
    return this.pairs.lookUp(this.head.add(values.slice(0, -1)), this.last.add(values.slice(-1)), true);
  }

  values(number: number): string[] {
    const [head, last] = this.pairs.pair(number);
    return [...this.head.values(head), ...this.last.values(last)];
  }
}

/** Outside the sequence there is nothing. */
export function numberAt(numbers: readonly number[], t: number): number {
  return t >= 0 && t < numbers.length ? numbers[t] : -1;
}

function readField(token: unknown, field = "form", t: number): string {
  const text = typeof token === "string" && field === "form" ? token : (token as Token | null)?.[field];
  if (typeof text === "string") return text;
  const has =
    typeof token === "object" && token !== null
      ? `it has ${list(Object.keys(token))}`
      : `it is ${quote(token)}`;
  return fail(`position ${t}: the token has no text in a field ${quote(field)}; ${has}`);
}
