// Where values lie along an axis: at numbers, dates or names.
import { checkList } from "../../checks/arguments";
import { fail, quote } from "../../checks/errors";
import { placesOf } from "../../checks/names";
import { range } from "../../numerics/arrays";
import { literal, rounded, type Attributes } from "./figure";

export type Position = number | string | Date | null;
/** Where the values lie along the axis: numbers, Dates, or dates such as "2012-01-31". */
export type Positions = ArrayLike<Position>;

/** The year comes first or last, as in 2012-01, 2012/01/31 10:00 and 31.1.2012. */
const DATE = /^(\d{4}[-/.]\d|\d\d?[-/.]\d\d?[-/.]\d{4})/;
/** The dates that plotly.js puts on a date axis. It takes other text for names. */
const ISO = /^\d{4}-\d\d(-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?)?$/;
/** plotly.js would drop it. */
const OFFSET = /:\d\d(\.\d+)?[+-]\d\d:\d\d$/;

/** By its tag, since a cell's Date may be of another realm than ours. */
export function isDateObject(value: unknown): value is Date {
  return typeof value === "object" && Object.prototype.toString.call(value) === "[object Date]";
}

/** Milliseconds since 1970 for a Date or an ISO date, which is in UTC unless it has a zone. Otherwise NaN. */
export function momentOf(at: unknown): number {
  if (isDateObject(at)) return at.getTime();
  const parts = typeof at === "string" && ISO.exec(at);
  if (!parts) return NaN;
  // JavaScript would turn 30 February into 1 March.
  const day = Number(parts[0].slice(8, 10));
  if (day > 28 && new Date(parts[0].slice(0, 10)).getUTCDate() !== day) return NaN;
  const [, , clock, , , zone] = parts;
  return Date.parse(clock && !zone ? `${parts[0]}Z` : parts[0]);
}

export function axisTitle(positions: Positions = []): string {
  const first: unknown = Array.prototype.find.call(positions, (at) => at !== null);
  return isDateObject(first) || (typeof first === "string" && DATE.test(first)) ? "date" : "position";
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
  return new Date(momentOf(at)).toISOString().replace("T00:00:00.000Z", "");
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
