// A derivation in which each line is written once, and is both typeset and tested.
import { checkOptions } from "../../checks/arguments";
import { fail, quote, within } from "../../checks/errors";
import type { Derivation, Step } from "../derivation";
import { hasLostDigits, isNothing, Unsure } from "./digits";
import type { Formula } from "./formula";
import { checkLines, readLine, sidesOf, textOf, type Line, type ReadLine } from "./lines";
import { pointsFor, readPoint, type Point } from "./points";
import { inWords, Trials, type Claim } from "./refute";
import { readSetting, SETTING, type Setting } from "./setting";
import { atTex, definitionsTex, stepOf, valuesTex } from "./working";

export interface DeriveSpec extends Setting {
  title?: string;
  /** A formula equals the line before. `a = b`, `a <= b` or `a >= b` holds by itself, and `<= c` goes on from the last. */
  steps: readonly Line[];
  /** Values for the letters, at which each line shows its own. */
  at?: Readonly<Record<string, unknown>>;
}

/**
 * Typesets a derivation, and tests each line at seeded points in the letters' domains. At the first that fails, it
 * throws an error with the step's number and a small counterexample. `value` is the last line's, with `at`.
 */
export function derive(spec: DeriveSpec): Derivation<number | undefined> {
  checkOptions("derive", spec, ["title", "steps", "at", ...SETTING]);
  const { title = "", steps: lines, at } = spec;
  if (typeof title !== "string") fail(`title is ${quote(title)}; it must be text`);
  const context = readSetting(spec);
  checkLines("steps", lines);
  const texts = [...lines.map(textOf), ...Object.values(spec.where ?? {})];
  const own = at === undefined ? undefined : readPoint(at, context, texts);
  const trials = new Trials(context, [...pointsFor(context, texts), ...(own ? [own] : [])]);
  let value: number | undefined;
  const sides: Formula[] = [];
  const steps = Array.from(lines, (given, k): Step => {
    const text = textOf(given);
    const place = `step ${k + 1}${typeof text === "string" ? `, "${text.length > 200 ? `${text.slice(0, 200)}…` : text}"` : ""}`;
    const line = within(place, () => readLine(given, context, k === 0));
    const fault = within(place, () => faultIn(line, sides.at(-1), trials));
    if (fault) fail(`${place}, ${fault}`);
    sides.push(...sidesOf(line));
    if (!own) return stepOf(line, context);
    const values = within(place, () => valuesAt(own, line, trials));
    value = values.at(-1);
    return { ...stepOf(line, context), value: valuesTex(values, line) };
  });
  return {
    kind: "derivation",
    title,
    steps,
    value,
    where: definitionsTex(sides, context),
    ...(at && { at: atTex(at, context) }),
  };
}

function faultIn(
  { first, links }: ReadLine,
  before: Formula | undefined,
  trials: Trials,
): string | undefined {
  const sides = [first ?? before!, ...links.map(({ formula }) => formula)];
  const claims: Claim[] =
    links.length === 0
      ? [{ left: sides[0] }]
      : links.map(({ sign }, k) => ({ left: sides[k], sign, right: sides[k + 1] }));
  for (const [k, claim] of claims.entries()) {
    const found = trials.refute(claim);
    if (found)
      return inWords(found, k === 0 && !first ? ["the line before", "this"] : ["the left side", "the right"]);
  }
}

/** Of each side that the line writes. */
function valuesAt(point: Point, line: ReadLine, trials: Trials): number[] {
  return sidesOf(line).map((side) => {
    try {
      const digits = trials.valueAt(point, side);
      const value = isNothing(digits) ? 0 : digits.x.toNumber();
      if (hasLostDigits(digits) || !Number.isFinite(value)) throw new Unsure();
      return value;
    } catch (error) {
      if (error instanceof Unsure)
        fail("at these values its number is too large, or cancels too far, to be shown");
      throw error;
    }
  });
}
