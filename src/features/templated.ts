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
    const { templates, levels } = this;
    rows.reserve(all.length * templates.length);
    for (let t = 0; t < all.length; t++) {
      for (let k = 0; k < templates.length; k++) {
        const id =
          levels[k].length > 0
            ? this.find(levels[k], words, t, learning)
            : this.findBare(k, t, all.length, learning);
        if (id >= 0) rows.add(id);
      }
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

  /** The feature that a template finds at position t, or −1. */
  private find(levels: Level[], words: number[][], t: number, learning: boolean): number {
    let place = 0;
    for (let k = 0; k < levels.length && place >= 0; k++) {
      const { at, view, trie } = levels[k];
      const word = t + at >= 0 && t + at < words[view].length ? words[view][t + at] : -1;
      if (word < 0) return -1;
      place = learning ? this.follow(trie, place, word, k === levels.length - 1) : trie.get(place, word);
    }
    return place;
  }

  private findBare(k: number, t: number, length: number, learning: boolean): number {
    const template = this.templates[k];
    if ((template === "first" && t > 0) || (template === "last" && t < length - 1)) return -1;
    return learning && this.bare[k] < 0 ? (this.bare[k] = this.size++) : this.bare[k];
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
