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

/** One level for each part of a template, and a feature's number at the end. No name is ever built to look one up. */
type Tree = Map<string, Tree | number>;

interface Compiled {
  readonly template: Template;
  /** For each part, its offset and its place in `views`. */
  readonly parts: readonly { at: number; view: number }[];
  readonly tree: Tree;
}

/** For features that templates draw from raw tokens. */
export class TemplatedFeatures implements Dictionary {
  size = 0;
  readonly templates: readonly Template[];
  /** Parts that differ only in their offset see the same things, so each is worked out once. */
  private readonly views: TemplatePart[] = [];
  private readonly compiled: Compiled[];

  constructor(templates: readonly Template[], keys: readonly FeatureKey[] = []) {
    this.templates = readTemplates(templates);
    this.compiled = this.templates.map((template) => ({
      template,
      parts: partsOf(template).map(({ at = 0, ...view }) => ({ at, view: this.placeOf(view) })),
      tree: new Map(),
    }));
    for (const [place, ...values] of keys as [number, ...string[]][]) {
      const tree = values
        .slice(0, -1)
        .reduce((branch, value) => branchOf(branch, value), this.compiled[place].tree);
      tree.set(values.at(-1) ?? "", this.size++);
    }
  }

  encode(tokens: ArrayLike<unknown>, rows: Rows, learning: boolean): void {
    const all = Array.from(tokens);
    const seen = this.views.map((view) => all.map((token, t) => look(view, fieldOf(token, view.field, t))));
    rows.reserve(all.length * this.compiled.length);
    for (let t = 0; t < all.length; t++) {
      for (const compiled of this.compiled) {
        const { template } = compiled;
        if ((template === "first" && t > 0) || (template === "last" && t < all.length - 1)) continue;
        const id = this.find(compiled, seen, t, learning);
        if (id !== undefined) rows.add(id);
      }
      rows.endRow();
    }
  }

  keys(): FeatureKey[] {
    const keys = new Array<FeatureKey>(this.size);
    function walk(tree: Tree, path: readonly [number, ...string[]], depth: number): void {
      for (const [value, next] of tree) {
        if (typeof next === "number") keys[next] = depth === 0 ? path : [...path, value];
        else walk(next, [...path, value], depth);
      }
    }
    this.compiled.forEach(({ tree, parts }, place) => walk(tree, [place], parts.length));
    return keys;
  }

  nameOf(key: FeatureKey): string {
    const [place, ...values] = key as [number, ...string[]];
    return featureName(this.templates[place], values);
  }

  private find(
    { parts, tree }: Compiled,
    seen: (string | undefined)[][],
    t: number,
    learning: boolean,
  ): number | undefined {
    let value: string | undefined = "";
    for (let k = 0; k < parts.length; k++) {
      if (k > 0) {
        const branch = learning ? branchOf(tree, value) : (tree.get(value) as Tree | undefined);
        if (!branch) return undefined;
        tree = branch;
      }
      const column = seen[parts[k].view];
      const position = t + parts[k].at;
      value = position >= 0 && position < column.length ? column[position] : undefined;
      if (value === undefined) return undefined;
    }
    let id = tree.get(value) as number | undefined;
    if (id === undefined && learning) tree.set(value, (id = this.size++));
    return id;
  }

  private placeOf(view: TemplatePart): number {
    const place = this.views.findIndex(
      (other) => other.field === view.field && partName(other) === partName(view),
    );
    return place >= 0 ? place : this.views.push(view) - 1;
  }
}

function branchOf(tree: Tree, value: string): Tree {
  let branch = tree.get(value) as Tree | undefined;
  if (!branch) tree.set(value, (branch = new Map()));
  return branch;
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
