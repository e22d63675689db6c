// The bars of a histogram: of the data alone, or under a model's densities.
import { range, zeros } from "../../numerics/arrays";
import { quantile } from "../../numerics/quantiles";

const MOST_BARS = 100;

/** Values that differ only by rounding can't be cut into bars. */
export function isOneValue(low: number, high: number): boolean {
  return high - low <= 1e-12 * Math.max(Math.abs(low), Math.abs(high));
}

/**
 * Edges for about `count` bars or, where the tails are long, more. They are multiples of 1, 2 or 5 times a power
 * of 10. At other widths, rounded measurements would make a comb.
 */
export function roundEdges(
  sorted: Float64Array,
  count: number,
  low = sorted[0],
  high = sorted[sorted.length - 1],
): number[] {
  const span = isOneValue(low, high) ? Math.abs(low) / 10 || 1 : high - low;
  const freedmanDiaconis = (2 * (quantile(sorted, 0.75) - quantile(sorted, 0.25))) / Math.cbrt(sorted.length);
  const least = Math.max(span / MOST_BARS, sorted.every(Number.isInteger) ? 1 : 0);
  const wanted = Math.max(Math.min(span / count, freedmanDiaconis || Infinity), least);
  const power = Math.floor(Math.log10(wanted));
  const digit = [1, 2, 5].find((each) => wanted < 1.5 * each * 10 ** power) ?? 10;
  // Read from text, the edge 0.3 is the same number as the value 0.3, which 3 × 0.1 is not.
  const edge = (k: number): number => Number(`${k * digit}e${power}`);
  const barOf = (x: number): number => {
    const nearest = Math.round(x / edge(1));
    return edge(nearest) <= x ? nearest : nearest - 1;
  };
  return range(barOf(high) - barOf(low) + 2).map((k) => edge(barOf(low) + k));
}

/** Whole edges, moved so that each bar is centred on the whole numbers that it holds. */
export function centred(edges: readonly number[]): number[] {
  return edges.map((at) => at - 0.5);
}

/** A bar holds its left edge, and the last one its right edge too. */
export function countBetween(
  edges: readonly number[],
  sorted: Iterable<number>,
  weightOf: (x: number) => number = () => 1,
): number[] {
  const counts = zeros(edges.length - 1);
  let bar = 0;
  for (const x of sorted) {
    while (bar < counts.length - 1 && x >= edges[bar + 1]) bar++;
    counts[bar] += weightOf(x);
  }
  return counts;
}
