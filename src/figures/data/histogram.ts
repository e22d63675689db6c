// A histogram of the data alone. The one under an HMM's emissions, which knows their support, is in histogram.ts.
import { checkCount, checkFinite, checkOptions, given } from "../../checks/arguments";
import { fail, plural } from "../../checks/errors";
import { range, zeros } from "../../numerics/arrays";
import { quartiles } from "./box";
import {
  checkSize,
  figure,
  labelled,
  LABELS,
  type Attributes,
  type Figure,
  type Labels,
} from "../base/figure";
import { sortedValues, type By, type Values } from "../base/groups";
import { legendOf, wrapped } from "../base/names";
import { placesInPalette } from "../base/palette";
import { MOST_STRIPS, notes, strips } from "../base/panels";
import { colour, tint } from "../base/theme";
import { total } from "../base/thinning";

export interface PlotHistogramOptions extends Labels {
  /** The column to draw. Leave it out for a list of numbers. */
  x?: string;
  /** The column that gives each row's group, or a list of the groups. */
  by?: By;
  /** How many bars. By default, up to about 100 of a round width. */
  bins?: number;
  /** The lowest value to count. */
  from?: number;
  /** The highest value to count. */
  to?: number;
}

const [USUAL_BARS, MOST_BARS, MOST_OVERLAID] = [100, 500, 3];

/** How many values lie in each bar. A bar holds its left edge, and the last one its right edge too. */
export function histogram(data: Values, options: PlotHistogramOptions = {}): Figure {
  checkOptions("plot.histogram", options, [...LABELS, "x", "by", "bins", "from", "to"]);
  const { names, members, leftOut } = sortedValues(data, options.x, options.by);
  checkSize("groups", names.length, MOST_STRIPS);
  const inside = withinEnds(members, options);
  const edges = edgesOf(pooled(inside), options);
  const isGrouped = names.length > 1 || names[0] !== "";
  const places = isGrouped ? placesInPalette(names) : [1];
  const isOverlaid = names.length <= MOST_OVERLAID;
  const traces = inside.map((values, g) => ({
    ...barsAt(edges),
    name: wrapped(names[g]),
    y: countBetween(edges, values),
    hovertemplate: `%{hovertext}: %{y:,}${isGrouped ? "" : "<extra></extra>"}`,
    marker: {
      color: tint(places[g], isOverlaid && names.length > 1 ? 0.5 : 0.8),
      line: { color: colour(places[g]), width: 1 },
    },
  }));
  const beyond = total(members) - total(inside);
  const annotations = notes([leftOut, beyond > 0 && `Beyond the ends: ${plural(beyond, "value")}.`]);
  const labels = { xLabel: options.x ?? "value", yLabel: "count", ...given(options) };
  const isLow = traces.every(({ y }) => y.every((count) => count <= 4));
  const layout = { ...labelled(labels, {}, isLow ? { dtick: 1 } : {}), barmode: "overlay", annotations };
  if (isOverlaid)
    return figure({
      data: traces,
      layout: { ...layout, showlegend: isGrouped, legend: legendOf(options.by) },
    });
  const rows = traces.map((trace, g) => ({ name: names[g], traces: [trace] }));
  return strips(rows, { ...layout, showlegend: false }, 60);
}

function withinEnds(groups: readonly Float64Array[], { from, to }: PlotHistogramOptions): Float64Array[] {
  if (from !== undefined) checkFinite("from", from);
  if (to !== undefined) checkFinite("to", to);
  const [low, high] = [from ?? -Infinity, to ?? Infinity];
  if (low >= high) fail(`from is ${from}, which is not below to (${to})`);
  const inside = groups.map((values) => values.filter((x) => x >= low && x <= high));
  return total(inside) > 0 ? inside : fail(`no value lies between ${low} and ${high}`);
}

function pooled(groups: readonly Float64Array[]): Float64Array {
  if (groups.length === 1) return groups[0];
  const all = new Float64Array(total(groups));
  groups.forEach((values, g) => all.set(values, total(groups.slice(0, g))));
  return all.sort();
}

function edgesOf(sorted: Float64Array, { bins, from, to }: PlotHistogramOptions): number[] {
  const [low, high] = [from ?? sorted[0], to ?? sorted[sorted.length - 1]];
  if (high - low === Infinity) fail(`${low} and ${high} are too far apart for one axis`);
  // Values that differ only by rounding can't be cut into bars.
  const size = Math.max(Math.abs(low), Math.abs(high));
  const pad = high - low <= 1e-12 * size ? Math.max(0.5, 1e-9 * size) : 0;
  if (bins === undefined && pad === 0) return roundEdges(sorted, low, high, to !== undefined);
  const count = bins ?? 1;
  checkCount("bins", count, 1);
  checkSize("bins", count, MOST_BARS);
  const [start, end] = [low - pad, high + pad];
  return [...range(count).map((k) => start + k * ((end - start) / count)), end];
}

/** Multiples of 1, 2 or 5 times a power of 10. At other widths, rounded measurements would make a comb. */
function roundEdges(sorted: Float64Array, low: number, high: number, isHighAnEdge: boolean): number[] {
  const [lower, , upper] = quartiles(sorted);
  const sturges = (high - low) / (Math.log2(sorted.length) + 1);
  const freedmanDiaconis = (2 * (upper - lower)) / Math.cbrt(sorted.length) || Infinity;
  const areWhole = sorted.every(Number.isInteger);
  const wanted = Math.max(Math.min(sturges, freedmanDiaconis), (high - low) / USUAL_BARS, areWhole ? 1 : 0);
  const power = Math.floor(Math.log10(wanted));
  const digit = [1, 2, 5].find((each) => wanted < 1.5 * each * 10 ** power) ?? 10;
  // Read from text, the edge 0.3 is the same number as the value 0.3, which 3 × 0.1 is not.
  const edge = (k: number): number => Number(`${k * digit}e${power}`);
  const barOf = (x: number): number => {
    const nearest = Math.round(x / edge(1));
    return edge(nearest) <= x ? nearest : nearest - 1;
  };
  const edges = range(barOf(high) - barOf(low) + 2).map((k) => edge(barOf(low) + k));
  if (areWhole && edge(1) === 1) return edges.map((at) => at - 0.5);
  return isHighAnEdge && edges[edges.length - 2] === high ? edges.slice(0, -1) : edges;
}

function countBetween(edges: readonly number[], sorted: Float64Array): number[] {
  const counts = zeros(edges.length - 1);
  let bar = 0;
  for (const x of sorted) {
    while (bar < counts.length - 1 && x >= edges[bar + 1]) bar++;
    counts[bar]++;
  }
  return counts;
}

function barsAt(edges: readonly number[]): Attributes {
  const width = edges[1] - edges[0];
  // Enough digits to tell one edge from the next.
  const digits = Math.min(15, 3 + Math.ceil(Math.log10(Math.abs(edges[0]) / width + edges.length)));
  const shown = edges.map((at) => Number(at.toPrecision(digits)));
  return {
    type: "bar",
    x: edges.slice(0, -1).map((at) => at + width / 2),
    width,
    hovertext: shown.slice(1).map((end, k) => `${shown[k]} to ${end}`),
  };
}
