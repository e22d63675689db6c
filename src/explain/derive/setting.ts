// The names that a derivation may use: letters, definitions and random variables.
import { checkChoice, checkRecord } from "../../checks/arguments";
import { fail, list, quote, within } from "../../checks/errors";
import { parentsFirst, type Parents } from "../../checks/graph";
import { isName, parseFormula, type Formula, type Names } from "./formula";

/** How many indices a letter of each domain takes. */
export const RANKS = {
  real: 0,
  positive: 0,
  probability: 0,
  binary: 0,
  count: 0,
  index: 0,
  reals: 1,
  positives: 1,
  distribution: 1,
  matrix: 2,
  transitions: 2,
};

/** A distribution's entries are positive and sum to 1, as each row of transitions does. */
export type Domain = keyof typeof RANKS;

export interface Setting {
  /** A name that is in none of these three, nor bound by a sum, is an error. */
  letters?: Readonly<Record<string, Domain | (string & {})>>;
  /** Definitions, in order: `{ "sigma(x)": "1 / (1 + exp(-x))", s: "sigma(z)", "w[j]": "exp(v[j])" }`. */
  where?: Readonly<Record<string, string>>;
  /** Random variables, each with those that it depends on directly. */
  parents?: Parents;
  /** How to write a name. Greek letters need none. */
  tex?: Readonly<Record<string, string>>;
}

export const SETTING = ["letters", "where", "parents", "tex"];

export interface Definition {
  /** What it defines: s, f(x) or w[j]. */
  readonly type: "name" | "call" | "entry";
  readonly parameters: readonly string[];
  readonly body: Formula;
}

/** A setting that has been checked. */
export interface Context {
  /** A random variable's name stands for one of its values, so it is here too, as an index. */
  readonly domains: ReadonlyMap<string, Domain>;
  readonly definitions: ReadonlyMap<string, Definition>;
  /** Each variable comes after its parents. */
  readonly parents: ReadonlyMap<string, readonly string[]>;
  readonly names: Names;
  readonly tex: ReadonlyMap<string, string>;
}

const MOST_NAMES = 100;
/** Their joint distribution is enumerated. */
const MOST_VARIABLES = 12;

export function readSetting({ letters = {}, where = {}, parents = {}, tex = {} }: Setting): Context {
  for (const [what, record] of Object.entries({ letters, where, tex })) checkRecord(what, record);
  const variables = parentsFirst(parents);
  if (variables.length > MOST_VARIABLES)
    fail(`parents has ${variables.length} variables, and the limit is ${MOST_VARIABLES}`);
  const names = new Map<string, Kind>();
  function declare(name: string, kind: Kind): void {
    if (!isName(name))
      fail(`${quote(name)} can't be a name. Use Latin or Greek letters, and say how to write it in tex.`);
    if (names.has(name)) fail(`${quote(name)} is named twice in letters, where and parents`);
    if (names.set(name, kind).size > MOST_NAMES) fail(`there are more names than the limit of ${MOST_NAMES}`);
  }
  for (const [name, domain] of Object.entries(letters)) {
    checkChoice(`letters.${name}`, domain, Object.keys(RANKS));
    declare(name, domain === "index" ? "index" : "value");
  }
  for (const name of variables) declare(name, "variable");
  const definitions = Object.entries(where).map(([head, text]) =>
    within(`where ${quote(head)}`, () => {
      const [name, definition] = readDefinition(head, text, names);
      declare(name, definition.type === "call" ? definition.parameters.length : "value");
      return [name, definition] as const;
    }),
  );
  for (const [name, written] of Object.entries(tex))
    if (typeof written !== "string" || /[$\n%&]/.test(written) || !isBalanced(written))
      fail(`tex.${name} is ${quote(written)}; it must be TeX for one symbol, with no $ around it`);
  return {
    domains: new Map([
      ...(Object.entries(letters) as [string, Domain][]),
      ...variables.map((name) => [name, "index"] as const),
    ]),
    definitions: new Map(definitions),
    parents: new Map(variables.map((name) => [name, [...new Set(parents[name])]])),
    names,
    tex: new Map(Object.entries(tex)),
  };
}

type Kind = Names extends ReadonlyMap<string, infer K> ? K : never;

const isBalanced = (tex: string): boolean => tex.split("{").length === tex.split("}").length;

function readDefinition(head: string, text: unknown, names: Names): [string, Definition] {
  const [, name = "", inRound, inSquare] = /^\s*([^\s([]+)\s*(?:\((.*)\)|\[(.*)\])?\s*$/.exec(head) ?? [];
  const parameters = (inRound ?? inSquare)?.split(",").map((each) => each.trim()) ?? [];
  if (![name, ...parameters].every(isName) || new Set(parameters).size < parameters.length)
    fail(`what is defined must look like ${list(['"s"', '"f(x, y)"'])} or "w[j]"`);
  if (typeof text !== "string") fail(`it is ${quote(text)}; it must be a formula, as text`);
  const inside = new Map(names);
  for (const parameter of parameters)
    if (names.get(parameter) !== "variable") inside.set(parameter, inSquare ? "index" : "parameter");
  const type = inRound ? "call" : inSquare ? "entry" : "name";
  return [name, { type, parameters, body: parseFormula(text, inside) }];
}
