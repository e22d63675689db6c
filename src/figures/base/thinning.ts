// A browser can't draw a million points, and a screen can't show them. These choose the ones to draw.
import { plural } from "../../checks/errors";
import { range } from "../../numerics/arrays";

/** The most values that a figure takes. */
export const MOST_VALUES = 10_000_000;
/** The most markers in a figure. Each is an element of the page. */
export const MOST_MARKERS = 10_000;
/** The share of the markers that may go to points which a sample would miss. */
const STRAY_SHARE = 0.002;

/** null, NaN and the infinities are not drawn. */
type Values = ArrayLike<number | null>;

export function thinningNote(drawn: number, count: number): string | false {
  return (
    drawn < count &&
    `Thinned to ${drawn.toLocaleString("en")} of ${plural(count, "point")}, keeping extremes.`
  );
}

/** The points that each of a figure's lines may have. */
export function lineBudget(lines: number): number {
  return Math.min(10_000, Math.floor(100_000 / lines));
}

interface Stretches {
  /** The places in each. */
  readonly parts: number[][];
  /** Whether x never turns back. */
  readonly isOneWay: boolean;
  /** Whether two places are more than a stretch apart. */
  areFar(earlier: number, later: number): boolean;
}

/** Cuts the places that have a value into `count` stretches, or up to twice that where they are unevenly spaced. */
export function stretches(x: Float64Array, lines: readonly Values[], count: number): Stretches {
  const seen = range(x.length).filter(
    (t) => Number.isFinite(x[t]) && lines.some((y) => Number.isFinite(y[t])),
  );
  const isOneWay = [1, -1].some((sign) =>
    seen.every((t, k) => k === 0 || sign * (x[t] - x[seen[k - 1]]) >= 0),
  );
  // A stretch ends after `size` places or, where the points are sparse, after `width` of the axis.
  const size = x.length / count;
  const width = isOneWay ? Math.abs(x[seen[seen.length - 1]] - x[seen[0]]) / count : Infinity;
  const areFar = (s: number, t: number): boolean => t - s >= size || Math.abs(x[t] - x[s]) > width;
  const parts: number[][] = [];
  for (let start = 0, end = 1; start < seen.length; start = end++) {
    while (end < seen.length && !areFar(seen[start], seen[end])) end++;
    parts.push(seen.slice(start, end));
  }
  return { parts, isOneWay, areFar };
}

/**
 * The places to draw of a line: its lowest and highest in every short stretch, which outline all the rest.
 * A gap stays if it is as long as a stretch.
 */
export function peaks(x: Float64Array, y: Values, budget: number): number[] {
  if (x.length <= budget) return range(x.length);
  const { parts, isOneWay, areFar } = stretches(x, [y], budget / 4);
  const kept = new Set([0, x.length - 1]);
  parts.forEach((part, k) => {
    // A line that turns back has peaks from side to side too.
    for (const t of [...extremes(y, part), ...(isOneWay ? [] : extremes(x, part))]) kept.add(t);
    const [last, next] = [part[part.length - 1], parts[k + 1]?.[0]];
    if (k === 0) kept.add(part[0]);
    if (next === undefined) kept.add(last);
    else if (next > last + 1 && areFar(last, next))
      kept
        .add(last)
        .add(last + 1)
        .add(next);
  });
  return [...kept].sort((a, b) => a - b);
}

/** The places of the lowest and the highest value. */
function extremes(values: Values, places: readonly number[]): number[] {
  let [low, high] = [-1, -1];
  for (const t of places) {
    const value = values[t] as number;
    if (!Number.isFinite(value)) continue;
    if (low < 0 || value < (values[low] as number)) low = t;
    if (high < 0 || value > (values[high] as number)) high = t;
  }
  return low < 0 ? [] : [low, high];
}

/**
 * The places to draw of each group of markers: an even sample, so that every region and group keeps its share.
 * The extremes and a few strays join it, too few to change a share.
 */
export function spread(
  x: Values,
  y: Values,
  groups: readonly (readonly number[])[],
  budget = MOST_MARKERS,
): (readonly number[])[] {
  if (total(groups) <= budget) return [...groups];
  const seen = groups.map((group) => group.filter((t) => Number.isFinite(x[t]) && Number.isFinite(y[t])));
  if (total(seen) <= budget) return seen;
  const outermost = seen.flatMap((group) => [...extremes(x, group), ...extremes(y, group)]);
  const ends = [...extremes(x, outermost), ...extremes(y, outermost)];
  const [across, up] = [x, y].map((values) => scaled(values, ends));
  const share = (0.98 * budget) / total(seen);
  const samples = seen.map((group) => group.filter((t) => lot(t) < share || ends.includes(t)));
  // A stray stands for a cell of a grid in which its group has points, but none in the sample.
  // Each cell is four of the last grid's, so only that grid's strays need be looked at.
  let strays = seen;
  for (let side = 512; side >= 1 && total(strays) > STRAY_SHARE * budget; side /= 2) {
    const cell = (t: number): number => Math.floor(across(t) * side) * side + Math.floor(up(t) * side);
    strays = strays.map((group, g) => {
      const sampled = new Set(samples[g].map(cell));
      return onePerCell(group, cell).filter((t) => !sampled.has(cell(t)));
    });
  }
  return samples.map((sample, g) => [...sample, ...strays[g]].sort((a, b) => a - b));
}

/** The places at which a path is in each of the states. */
export function placesByState(states: readonly string[], path: readonly (string | null)[]): number[][] {
  const places = new Map<unknown, number[]>(states.map((state) => [state, []]));
  path.forEach((state, t) => places.get(state)?.push(t));
  return [...places.values()];
}

export function total(lists: readonly ArrayLike<unknown>[]): number {
  return lists.reduce((count, { length }) => count + length, 0);
}

/** Multiples of the golden ratio fill [0, 1) evenly, and keep step with no cycle in the data. */
function lot(place: number): number {
  return (place * 0.6180339887498949) % 1;
}

/** Maps the values at `places`, and those between, into [0, 1). */
function scaled(values: Values, places: readonly number[]): (place: number) => number {
  const [low, high] = extremes(values, places).map((t) => values[t] as number);
  return (t) => Math.min(0.999999, ((values[t] as number) - low) / (high - low) || 0);
}

function onePerCell(places: readonly number[], cellOf: (place: number) => number): number[] {
  const chosen = new Map<number, number>();
  for (const t of places) {
    const cell = cellOf(t);
    const rival = chosen.get(cell);
    if (rival === undefined || lot(t) < lot(rival)) chosen.set(cell, t);
  }
  return [...chosen.values()];
}
