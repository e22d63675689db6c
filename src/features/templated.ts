import { checkList } from "../checks/arguments";
import { fail, list, quote } from "../checks/errors";
import type { Dictionary, FeatureKey } from "./dictionary";
import { Rows } from "./rows";
import {
  featureName,
  look,
  partName,
  partsOf,
  readTemplates,
  type Template,
  type TemplatePart,
  type Token,
} from "./templates";
import { Trie } from "./trie";

/** Parts that differ only in their offset see the same words, so each is worked out and numbered once. */
interface View {
  readonly part: TemplatePart;
  readonly numbers: Map<string, number>;
}

/** One part of a template. It leads from the parts before it to the next or, if it is last, to a feature. */
interface Level {
  readonly at: number;
  /** Its place in `views`. */
  readonly view: number;
  readonly trie: Trie;
}

/** For features that templates draw from raw tokens. No name is ever built to look one up. */
export class TemplatedFeatures implements Dictionary {
  size = 0;
  readonly templates: readonly Template[];
  private readonly views: View[] = [];
  private readonly levels: Level[][];
  /** The feature of each template that has no parts, or −1. */
  private readonly bare: number[];
  private branches = 0;

  constructor(templates: readonly Template[], keys: readonly FeatureKey[] = []) {
    this.templates = readTemplates(templates);
    this.levels = this.templates.map((template) =>
      partsOf(template).map(({ at = 0, ...part }) => ({ at, view: this.placeOf(part), trie: new Trie() })),
    );
    this.bare = this.templates.map(() => -1);
    for (const [place, ...values] of keys as [number, ...string[]][]) {
      const levels = this.levels[place];
      if (levels.length === 0) this.bare[place] = this.size++;
      levels.reduce((from, { view, trie }, k) => {
        const word = numberOf(this.views[view], values[k], true);
        return this.follow(trie, from, word, k === levels.length - 1);
      }, 0);
    }
  }

  encode(tokens: ArrayLike<unknown>, rows: Rows, learning: boolean): void {
    const all = Array.from(tokens);
    const words = this.views.map((view) =>
      all.map((token, t) => numberOf(view, look(view.part, fieldOf(token, view.part.field, t)), learning)),
    );
    // A template at a time: its look-ups don't wait for each other, which is quicker than a token at a time.
    const columns = this.levels.map((levels, k) =>
      levels.length > 0 ? this.find(levels, words, learning) : this.findBare(k, all.length, learning),
    );
    rows.reserve(all.length * columns.length);
    for (let t = 0; t < all.length; t++) {
      for (let k = 0; k < columns.length; k++) if (columns[k][t] >= 0) rows.add(columns[k][t]);
      rows.endRow();
    }
  }

  keys(): FeatureKey[] {
    const keys = new Array<FeatureKey>(this.size);
    const words = this.views.map(({ numbers }) => [...numbers.keys()]);
    this.levels.forEach((levels, place) => {
      if (this.bare[place] >= 0) keys[this.bare[place]] = [place];
      const paths = new Map<number, [number, ...string[]]>();
      levels.forEach(({ view, trie }, k) =>
        trie.forEach((from, word, to) => {
          const path: [number, ...string[]] = [...(paths.get(from) ?? [place]), words[view][word]];
          if (k === levels.length - 1) keys[to] = path;
          else paths.set(to, path);
        }),
      );
    });
    return keys;
  }

  nameOf(key: FeatureKey): string {
    const [place, ...values] = key as [number, ...string[]];
    return featureName(this.templates[place], values);
  }

  /** The feature that a template finds at each position, or −1. */
  private find(levels: Level[], words: number[][], learning: boolean): number[] {
    const { length } = words[0];
    const places = new Array<number>(length);
    for (let k = 0; k < levels.length; k++) {
      const { at, view, trie } = levels[k];
      const [column, isLast] = [words[view], k === levels.length - 1];
      for (let t = 0; t < length; t++) {
        const from = k === 0 ? 0 : places[t];
        const word = t + at >= 0 && t + at < length ? column[t + at] : -1;
        if (from < 0 || word < 0) places[t] = -1;
        else places[t] = learning ? this.follow(trie, from, word, isLast) : trie.get(from, word);
      }
    }
    return places;
  }

  private findBare(k: number, length: number, learning: boolean): number[] {
    if (learning && length > 0 && this.bare[k] < 0) this.bare[k] = this.size++;
    const template = this.templates[k];
    const [from, to] = [template === "last" ? length - 1 : 0, template === "first" ? 1 : length];
    const places = new Array<number>(length);
    for (let t = 0; t < length; t++) places[t] = t >= from && t < to ? this.bare[k] : -1;
    return places;
  }

  /** Takes a step in a trie, and adds it if it is new. Branches count from 1, since 0 is the root. */
  private follow(trie: Trie, from: number, word: number, isLast: boolean): number {
    const to = trie.get(from, word);
    return to >= 0 ? to : trie.add(from, word, isLast ? this.size++ : ++this.branches);
  }

  private placeOf(part: TemplatePart): number {
    const place = this.views.findIndex(
      (view) => view.part.field === part.field && partName(view.part) === partName(part),
    );
    return place >= 0 ? place : this.views.push({ part, numbers: new Map() }) - 1;
  }
}

/** −1 for nothing, or for a word that training never saw. */
function numberOf({ numbers }: View, word: string | undefined, learning: boolean): number {
  if (word === undefined) return -1;
  const number = numbers.get(word);
  if (number !== undefined || !learning) return number ?? -1;
  return numbers.set(word, numbers.size).size - 1;
}

function fieldOf(token: unknown, field = "form", t: number): string {
  const text = typeof token === "string" && field === "form" ? token : (token as Token | null)?.[field];
  if (typeof text === "string") return text;
  const has =
    typeof token === "object" && token !== null
      ? `it has ${list(Object.keys(token))}`
      : `it is ${quote(token)}`;
  return fail(`position ${t}: the token has no text in a field ${quote(field)}; ${has}`);
}

/** The names of the features that `templates` find at each token: to look at, or to give to `fitMaxEnt`. */
export function featuresOf(tokens: ArrayLike<Token | string>, templates: readonly Template[]): string[][] {
  checkList("tokens", tokens);
  const dictionary = new TemplatedFeatures(templates);
  const rows = new Rows();
  dictionary.encode(tokens, rows, true);
  const names = dictionary.keys().map((key) => dictionary.nameOf(key));
  return rows.starts
    .slice(1)
    .map((end, t) => Array.from(rows.ids.subarray(rows.starts[t], end), (id) => names[id]));
}
