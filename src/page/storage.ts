// What the browser keeps for a reader, by course. Each thing has a key of its own, so two tabs undo nothing.
import { ROOT } from "./parts";

export class Store {
  private readonly prefix: string;
  /** Stands in once the browser has refused, and from the start if nothing is to be kept. */
  private memory?: Map<string, string>;

  /** `scope` is a lesson's path, or "" for the course. `refused` is called if the browser can't keep something. */
  constructor(
    scope: string,
    private readonly refused?: () => void,
    isKept = true,
  ) {
    this.prefix = `trellium ${JSON.stringify([ROOT.pathname, scope])} `;
    if (!isKept) this.memory = new Map();
  }

  /** All whose names start with `kind`, by the rest of their names. */
  all<T>(kind = ""): Map<string, T> {
    const start = this.prefix + kind;
    const entries = [...(this.memory ?? this.kept())].filter(([key]) => key.startsWith(start));
    return new Map(
      entries.flatMap(([key, text]) => parsed<T>(text).map((value) => [key.slice(start.length), value])),
    );
  }

  /** Undefined removes it. */
  set(name: string, value: unknown): void {
    const [key, text] = [this.prefix + name, JSON.stringify(value)];
    if (this.memory) return void (value === undefined ? this.memory.delete(key) : this.memory.set(key, text));
    try {
      if (value === undefined) localStorage.removeItem(key);
      else localStorage.setItem(key, text);
    } catch {
      this.memory = this.kept();
      this.set(name, value);
      this.refused?.();
    }
  }

  private kept(): Map<string, string> {
    try {
      return new Map(Object.entries(localStorage));
    } catch {
      return new Map();
    }
  }
}

function parsed<T>(text: string): T[] {
  try {
    return [JSON.parse(text)];
  } catch {
    return [];
  }
}

/** Where the reader last was: a page and a heading, from the course's folder. */
export interface Bookmark {
  readonly address: string;
  readonly title: string;
}
