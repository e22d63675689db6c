// Values, and where they lie along an axis: at numbers, dates or names.
import { checkList, checkNumber } from "../../checks/arguments";
import { fail, quote } from "../../checks/errors";
import { placesOf } from "../../checks/names";
import { range } from "../../numerics/arrays";
import { isDateObject, isoDate, momentOf } from "../../numerics/dates";
import { isDate } from "../../tables/dates";
import { checkSize } from "./chart";
import { literal, rounded, type Attributes } from "./figure";
import { MOST_VALUES } from "./thinning";

export type Position = number | string | Date | null;
/** Where the values lie along the axis: numbers, Dates, or dates such as "2012-01-31". */
export type Positions = ArrayLike<Position>;

/** plotly.js would drop it. */
const OFFSET = /:\d\d(\.\d+)?[+-]\d\d:\d\d$/;

export function axisTitle(positions: Positions = []): string {
  const first: unknown = Array.prototype.find.call(positions, (at) => at !== null);
  return isDateObject(first) || (typeof first === "string" && isDate(first)) ? "date" : "position";
}

/** The positions of the `count` values of `name`: 0, 1, 2, … by default. */
export function readPositions(name: string, count: number, positions?: Positions, what = "x"): Position[] {
  if (positions === undefined) return range(count);
  checkList(what, positions);
  if (positions.length !== count) fail(`${name} has ${count} values, but ${what} has ${positions.length}`);
  return Array.from(positions, (at, t) => {
    if (at === null || at === undefined) return null;
    if (typeof at === "number" || typeof at === "string" || !Number.isNaN(momentOf(at))) return at;
    return fail(
      `${what}[${t}] is ${isDateObject(at) ? "an invalid Date" : quote(at)}, not a number or a date`,
    );
  });
}

/** How far along the axis each position is, or NaN for none. Names are a step apart. */
export function distances(positions: readonly Position[]): Float64Array {
  const along = new Float64Array(positions.length);
  let names: Map<Position, number> | undefined;
  positions.forEach((at, t) => {
    along[t] = typeof at === "number" ? at : momentOf(at);
    if (typeof at === "string" && Number.isNaN(along[t]))
      along[t] = (names ??= placesOf([...new Set(positions)])).get(at) as number;
  });
  return along;
}

/** A position as plotly.js takes it. Dates show in UTC, so a saved figure is the same everywhere. */
export function plotted(at: Position): number | string | null {
  if (at === null || typeof at === "number") return rounded(at);
  if (typeof at === "string" && !(OFFSET.test(at) && Number.isFinite(momentOf(at)))) return literal(at);
  return isoDate(momentOf(at));
}

/** plotly.js orders an axis of names as its traces first have them, which is wrong if each kept different ones. */
export function keptInOrder(
  positions: readonly Position[],
  kept: readonly (readonly number[])[],
): Attributes {
  const areNames = typeof positions[0] === "string" && Number.isNaN(momentOf(positions[0]));
  if (!areNames || kept.every(({ length }) => length === positions.length)) return {};
  const places = [...new Set(kept.flat())].sort((a, b) => a - b);
  return { categoryarray: [...new Set(places.map((t) => plotted(positions[t])))] };
}

export interface Points {
  readonly x: readonly Position[];
  readonly y: ArrayLike<number | null>;
}

export function readPoints(name: string, values: ArrayLike<unknown>, positions?: Positions): Points {
  const y = checkValues(name, values);
  return { x: readPositions(name, y.length, positions), y };
}

export function checkValues(name: string, values: ArrayLike<unknown>): ArrayLike<number | null> {
  checkList(name, values);
  if (values.length > 0) checkSize("values", values.length, MOST_VALUES);
  for (let t = 0; t < values.length; t++)
    if (values[t] !== null && !Number.isFinite(values[t])) checkNumber(`${name}[${t}]`, values[t]);
  return values as ArrayLike<number | null>;
}

/** The points at these places, as a trace holds them. */
export function pointsAt(
  { x, y }: Points,
  places: readonly number[],
): { x: (number | string | null)[]; y: (number | null)[] } {
  return { x: places.map((t) => plotted(x[t])), y: places.map((t) => rounded(y[t])) };
}
