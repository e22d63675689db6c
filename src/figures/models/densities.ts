// The panel of `plot.emissions` for a number: each state's density, weighted by its share, over a histogram.
import { plural } from "../../checks/errors";
import { wrap } from "../../fitting/parameters";
import type { Support } from "../../distributions/support";
import { evenlySpaced, max, min, sum } from "../../numerics/arrays";
import { fences, lowerQuantile, weightedQuantiles } from "../../numerics/quantiles";
import { densityIn, stateShares, valueShares, type Measurement } from "./emitted";
import { chart, namedAxis, type Labels } from "../base/chart";
import { literal, rounded, short, type Attributes, type Figure } from "../base/figure";
import { centred, countBetween, roundEdges } from "../base/bins";
import { placesInPalette } from "../base/palette";
import { notes } from "../base/panels";
import { colour, FAINT, GREY } from "../base/theme";

const ANGLE_AXIS = {
  range: [-Math.PI, Math.PI],
  tickvals: [-1, -0.5, 0, 0.5, 1].map((turn) => turn * Math.PI),
  ticktext: ["−π", "−π/2", "0", "π/2", "π"],
};
const DATA = { type: "bar", name: "data", legendgroup: "data", marker: { color: FAINT } };

export function densityPanels(
  measurement: Measurement,
  states: readonly string[],
  support: Support,
  labels: Labels,
): Figure[] {
  const values = (measurement.values as number[]).map((x) => (support.period ? wrap(x) : x));
  const shares = valueShares(values, measurement.times);
  const all = Float64Array.from(values).sort();
  const ends = measurement.weights.flatMap((each) => fences(weightedQuantiles(values, each, [0.25, 0.75])));
  // A mass at zero has no density. Only among counts that have a bar each can it stand in line.
  const isInLine = support.isDiscrete && barsFor(all, support, ends).width === 1;
  const isApart = measurement.family.form.zeros === true && !isInLine;
  const sorted = isApart ? all.filter((x) => x !== 0) : all;
  const { edges, width, near } = barsFor(sorted, support, ends);
  const heights =
    sorted.length > 0 ? countBetween(edges, new Set(near), (x) => (shares.get(x) ?? 0) / width) : [];
  const centres = heights.map((_, k) => edges[k] + width / 2);
  const beyond = sorted.length - near.length;

  const axis = support.period ?? { from: edges[0] - width, to: edges[edges.length - 1] + width };
  const x = grid(axis, sorted, support).filter((at) => !isApart || at !== 0);
  const weighted = stateShares(measurement).map((share, j) => {
    const density = densityIn(measurement, j);
    return (at: number) => share * density(at);
  });
  const curves = weighted.map((density) => x.map(density));
  const together = x.map((_, k) => sum(curves.map((y) => y[k])));
  // A density such as the gamma's may rise without end towards 0, so the axis doesn't follow it there.
  const top = 1.3 * max([...heights, ...together.filter((_, k) => support.has(0) || x[k] >= width / 2)]);
  const main = chart(labels, {
    data: [
      { ...DATA, x: centres.map(rounded), y: heights.map(rounded), width: rounded(0.95 * width) },
      ...lineTraces(states, x, [...curves, together]),
    ],
    yLabel: support.isDiscrete ? "probability" : "density",
    xaxis: support.period ? ANGLE_AXIS : {},
    yaxis: max(together) > top ? { range: [0, top] } : { rangemode: "tozero" },
    annotations: notes([beyond > 0 && `Beyond the axis: ${plural(beyond, "value")}.`]),
  });
  if (!isApart) return [main];
  const masses = weighted.map((probability) => probability(0));
  return [main, massPanel(states, masses, shares.get(0) ?? 0, measurement.name)];
}

/** The bars, and the values that they hold. None reaches outside the support. `ends` are the states' fences. */
function barsFor(
  sorted: Float64Array,
  support: Support,
  ends: readonly number[],
): { edges: number[]; width: number; near: Float64Array } {
  const near = support.period ? sorted : withoutTails(sorted, min(ends), max(ends));
  const values = near.length > 0 ? near : Float64Array.of(1);
  const rice = Math.min(60, Math.ceil(2 * Math.cbrt(values.length)));
  const edges = support.period
    ? evenlySpaced(support.period.from, support.period.to, rice)
    : roundEdges(values, rice);
  const width = edges[1] - edges[0];
  const isCentred = support.isDiscrete || (width === 1 && values.every(Number.isInteger));
  return { edges: isCentred ? centred(edges) : edges, width, near };
}

/** Long thin tails would squeeze the bulk of the values into a few bars. If they take much of the axis, they get none. */
function withoutTails(sorted: Float64Array, low: number, high: number): Float64Array {
  const bulk = sorted.filter((x) => x >= low && x <= high);
  const span = (values: Float64Array): number => values[values.length - 1] - values[0];
  const isCut = bulk.length >= 0.95 * sorted.length && span(bulk) > 0 && span(bulk) < (2 / 3) * span(sorted);
  return isCut ? bulk : sorted;
}

/** Even steps, and the data's percentiles too, so that no narrow peak falls between two points. */
function grid({ from, to }: { from: number; to: number }, sorted: Float64Array, support: Support): number[] {
  // The least of some positive values may lie so near 0 that a straight line from there would stand far above the curve.
  const percentiles = evenlySpaced(0, 1, 50)
    .slice(support.has(0) ? 0 : 1)
    .map((p) => lowerQuantile(sorted, p));
  const points = [...evenlySpaced(from, to, 200), ...percentiles.filter((x) => x >= from && x <= to)];
  const possible = points.map((x) => (support.isDiscrete ? Math.round(x) : x)).filter(support.has);
  return [...new Set(possible)].sort((a, b) => a - b);
}

/** The last curve is the sum of the states'. */
function lineTraces(states: readonly string[], x: number[], curves: number[][]): Attributes[] {
  const colours = placesInPalette(states).map(colour);
  return curves.map((y, j) => ({
    type: "scatter",
    mode: "lines",
    name: literal(states[j] ?? "all states"),
    legendgroup: `state ${j}`,
    x: x.map(rounded),
    y: y.map(rounded),
    line: j < states.length ? { color: colours[j], width: 2.5 } : { color: GREY, dash: "dot" },
  }));
}

/** The data's share of zeros, above the states' chances of one, end to end. */
function massPanel(
  states: readonly string[],
  masses: number[],
  observed: number,
  name = "the value",
): Figure {
  const colours = placesInPalette(states).map(colour);
  const bar = (mass: number): Attributes => ({
    type: "bar",
    orientation: "h",
    x: [rounded(mass)],
    width: 0.8,
    offset: -0.4,
    showlegend: false,
    hovertext: short(mass),
    hoverinfo: "text+name",
  });
  const stacked = states.map((state, j) => ({
    ...bar(masses[j]),
    name: literal(state),
    legendgroup: `state ${j}`,
    y: [0],
    base: rounded(sum(masses.slice(0, j))),
    marker: { color: colours[j] },
  }));
  const xLabel = `probability that ${name} is exactly 0`;
  const data = [...stacked, { ...DATA, ...bar(observed), y: [1] }];
  const xaxis = { rangemode: "nonnegative", exponentformat: "e" };
  return chart({ xLabel }, { data, xaxis, yaxis: namedAxis(["model", "data"]), height: 45 });
}
