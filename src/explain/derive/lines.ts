// A line is a formula that equals the one before, or a claim such as `a <= b`, or it goes on from the last: `<= c`.
import { checkList } from "../../checks/arguments";
import { fail, quote } from "../../checks/errors";
import { allIn, namesIn, parseFormula, tidied, type Formula } from "./formula";
import type { Context } from "./setting";

/** A formula, perhaps with its reason: text, with any TeX between dollar signs. */
export type Line = string | readonly [formula: string, reason: string] | readonly string[];

export interface ReadLine {
  readonly text: string;
  readonly reason: string;
  /** Undefined if the line goes on from the one before. */
  readonly first?: Formula;
  readonly links: readonly { readonly sign: string; readonly formula: Formula }[];
}

const MOST_LINES = 100;

export function checkLines(what: string, lines: unknown): asserts lines is readonly unknown[] {
  checkList(what, lines);
  const { length } = lines as unknown[];
  if (length === 0) fail(`${what} has no lines`);
  if (length > MOST_LINES) fail(`${what} has ${length} lines, and the limit is ${MOST_LINES}`);
}

export const textOf = (line: unknown): unknown => (Array.isArray(line) ? line[0] : line);

/** `isFirst` says that there is nothing to go on from. */
export function readLine(line: unknown, context: Context, isFirst: boolean): ReadLine {
  const [text, reason = "", ...more] = Array.isArray(line) ? line : [line];
  if (typeof text !== "string" || typeof reason !== "string" || more.length > 0)
    fail(`it is ${quote(line)}; a line is a formula as text, or [formula, reason]`);
  const [head, ...rest] = splitAtSigns(tidied(text));
  const parse = (side: string): Formula => checked(parseFormula(side, context.names), context);
  const links = rest.flatMap((sign, k) => (k % 2 === 0 ? { sign, formula: parse(rest[k + 1]) } : []));
  if (links.length === 0 && !isFirst) return { text, reason, links: [{ sign: "=", formula: parse(head) }] };
  const goesOn = links.length > 0 && head.trim() === "";
  if (goesOn && isFirst) fail(`it starts with ${quote(rest[0])}, but there is no line before it`);
  return { text, reason, first: goesOn ? undefined : parse(head), links };
}

/** Sides and signs in turn. A sign inside brackets is a condition, and so is `==`. */
function splitAtSigns(text: string): string[] {
  const pieces = [""];
  let depth = 0;
  for (const [token] of text.matchAll(/[<>=!]=|./gsu)) {
    depth += Number("([".includes(token)) - Number(")]".includes(token));
    if (depth === 0 && ["=", "<=", ">=", "<", ">"].includes(token)) pieces.push(token, "");
    else pieces[pieces.length - 1] += token;
  }
  return pieces;
}

/** With z defined by p, the derivative of p by z would come out as 0, which nobody means. */
function checked(formula: Formula, context: Context): Formula {
  for (const part of allIn(formula))
    if (
      part.type === "derivative" &&
      context.definitions.has(part.by.name) &&
      !namesBehind(part.body, context).has(part.by.name)
    )
      fail(
        `${part.by.name} is defined in where, and the derivative is of something that isn't written in terms of it`,
      );
  return formula;
}

/** The names in a formula, and in the definitions of those. */
export function namesBehind(formula: Formula, { definitions }: Context): Set<string> {
  const names = namesIn(formula);
  for (const name of names) {
    const definition = definitions.get(name);
    for (const inner of definition ? namesIn(definition.body) : [])
      if (!definition!.parameters.includes(inner)) names.add(inner);
  }
  return names;
}

/** Those that the line writes. */
export const sidesOf = ({ first, links }: ReadLine): Formula[] => [
  ...(first ? [first] : []),
  ...links.map(({ formula }) => formula),
];

export const lastSide = (line: ReadLine): Formula => sidesOf(line).at(-1)!;
