import type { Support } from "../../distributions/support";
import { max, min, range, sum, zeros } from "../../numerics/arrays";

const MOST_BARS = 80;

/** Bars of one width, from `start` on. */
export interface Histogram {
  readonly start: number;
  readonly width: number;
  readonly shares: readonly number[];
  /** How many values have no bar. */
  readonly beyond: number;
}

export function quantile(sorted: ArrayLike<number>, p: number): number {
  return sorted[Math.round(p * (sorted.length - 1))];
}

/** From the lowest to the highest of the states' fences, which lie 1½ interquartile ranges outside their quartiles. */
export function fences(values: readonly number[], weights: readonly (readonly number[])[]): number[] {
  const order = range(values.length).sort((a, b) => values[a] - values[b]);
  const ends = weights.flatMap((each) => {
    const [lower, upper] = [0.25, 0.75].map((p) => {
      let left = p * sum(each);
      return values[order.find((t) => (left -= each[t]) <= 0) ?? 0];
    });
    return [lower - 1.5 * (upper - lower), upper + 1.5 * (upper - lower)];
  });
  return [min(ends), max(ends)];
}

export function histogram(
  sorted: Float64Array,
  support: Support,
  [low, high]: readonly number[],
  shareOf: ReadonlyMap<number, number>,
): Histogram {
  // Long thin tails would squeeze the bulk of the values into a few bars. If they take much of the axis, they get none.
  const bulk = sorted.filter((x) => x >= low && x <= high);
  const span = (values: Float64Array): number => values[values.length - 1] - values[0];
  const isCut = bulk.length >= 0.95 * sorted.length && span(bulk) > 0 && span(bulk) < (2 / 3) * span(sorted);
  const near = isCut && !support.period ? bulk : sorted;
  const { start, width, length } = bins(near, support);
  const shares = zeros(length);
  for (const x of new Set(near))
    shares[Math.min(length - 1, Math.floor((x - start) / width))] += shareOf.get(x) ?? 0;
  return { start, width, shares, beyond: sorted.length - near.length };
}

/** For counts, each bar covers the same number of whole values. No bar reaches outside the support. */
function bins(sorted: Float64Array, support: Support): { start: number; width: number; length: number } {
  // Rice's rule. With many more bars, rounded measurements would make a comb.
  const length = Math.min(60, Math.ceil(2 * Math.cbrt(sorted.length)));
  if (support.period) {
    const { from, to } = support.period;
    return { start: from, width: (to - from) / length, length };
  }
  const [low, high] = [sorted[0], sorted[sorted.length - 1]];
  const span = high - low || Math.abs(low) / 10 || 1;
  // Long tails call for narrower bars, which go by the middle half of the data, as Freedman and Diaconis's do.
  const narrow = (3 * (quantile(sorted, 0.75) - quantile(sorted, 0.25))) / Math.cbrt(sorted.length);
  const even = Math.min(span / length, Math.max(narrow || Infinity, span / MOST_BARS));
  const width = support.isDiscrete ? Math.ceil(even) : even;
  const start = support.isDiscrete ? low - 0.5 : Math.max(low - width / 2, support.has(-1) ? -Infinity : 0);
  return { start, width, length: Math.floor((high - start) / width) + 1 };
}
