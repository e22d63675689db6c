import {
  checkFinite,
  checkList,
  checkNumber,
  checkOptions,
  checkRecord,
  given,
} from "../../checks/arguments";
import { fail, quote } from "../../checks/errors";
import { byName, namesOf } from "../../checks/names";
import { range } from "../../numerics/arrays";
import {
  checkSize,
  figure,
  labelled,
  LABELS,
  literal,
  rounded,
  type Attributes,
  type Figure,
  type Labels,
} from "../base/figure";
import { placesInPalette } from "../base/palette";
import { ifThinned } from "../base/panels";
import {
  distances,
  keptInOrder,
  plotted,
  readPositions,
  type Position,
  type Positions,
} from "../base/positions";
import { colour, HIGHLIGHT } from "../base/theme";
import { lineBudget, MOST_VALUES, peaks, total } from "../base/thinning";

export interface LineOptions extends Labels {
  /** The lowest and highest y to show. */
  yRange?: readonly [number, number];
  logY?: boolean;
  /** Points to call out. */
  marks?: readonly { x: number; y: number; label: string }[];
}

const LINE_OPTIONS = [...LABELS, "yRange", "logY", "marks"];
export const DASHES = ["solid", "dash", "dot", "dashdot"];
export const CURVE_POINTS = 201;

export interface PlotLinesOptions extends LineOptions {
  /** Where the values lie along the axis: 0, 1, 2, … by default. */
  x?: Positions;
}

/** One line for each named list of values, against `x` (by default 0, 1, 2, …). `null` leaves a gap. */
export function lines(
  series: Readonly<Record<string, ArrayLike<number | null>>>,
  options: PlotLinesOptions = {},
): Figure {
  checkOptions("plot.lines", options, [...LINE_OPTIONS, "x"]);
  checkRecord("series", series);
  const names = namesOf(series);
  checkSize("lines", names.length, 100);
  const places = placesInPalette(names);
  const all = names.map((name) => readPoints(name, series[name], options.x));
  const shared = options.x && distances(all[0].x);
  const kept = all.map(({ x, y }) => peaks(shared ?? distances(x), y, lineBudget(names.length)));
  const traces = names.map((name, place) => ({
    type: "scatter",
    name: literal(name),
    ...pointsAt(all[place], kept[place]),
    mode: series[name].length <= 30 ? "lines+markers" : "lines",
    line: {
      color: colour(places[place]),
      dash: DASHES[place % DASHES.length],
      width: series[name].length > 300 ? 1.5 : 2.5,
    },
  }));
  const { yRange, logY, marks = [] } = options;
  const yaxis = {
    ...(logY && { type: "log", exponentformat: "power" }),
    ...(yRange && { range: logY ? yRange.map(Math.log10) : yRange }),
  };
  return figure({
    data: marks.length === 0 ? traces : [...traces, marksTrace(marks)],
    layout: {
      ...labelled(options, keptInOrder(all[0].x, kept), yaxis),
      showlegend: names.length > 1,
      ...ifThinned(total(kept), total(all.map(({ y }) => y))),
    },
  });
}

export interface PlotCurvesOptions extends LineOptions {
  /** The lowest x. */
  from: number;
  /** The highest x. */
  to: number;
}

/** The graph of a function, or of several named ones, between `from` and `to`. */
export function curves(
  functions: ((x: number) => number) | Readonly<Record<string, (x: number) => number>>,
  options: PlotCurvesOptions,
): Figure {
  checkOptions("plot.curves", options, [...LINE_OPTIONS, "from", "to"]);
  const { from, to, ...rest } = options;
  const x = evenSteps(from, to);
  const named = typeof functions === "function" ? { [rest.yLabel ?? "y"]: functions } : functions;
  checkRecord("functions", named);
  const names = namesOf(named);
  const evaluate = (name: string): (number | null)[] => {
    if (typeof named[name] !== "function")
      fail(`${name} is ${quote(named[name])}, not a function. For lists of values, use plot.lines.`);
    // Where a function is undefined, as log is below 0, its curve has a gap.
    return x.map((at) => named[name](at)).map((y) => (Number.isNaN(y) ? null : y));
  };
  return lines(
    byName(names, (place) => evaluate(names[place])),
    { xLabel: "x", yLabel: "y", ...given(rest), x },
  );
}

export function evenSteps(from: number, to: number): number[] {
  checkFinite("from", from);
  checkFinite("to", to);
  if (from >= to) fail(`from is ${from}, which is not below to (${to})`);
  return range(CURVE_POINTS).map((i) => from + ((to - from) * i) / (CURVE_POINTS - 1));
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

function marksTrace(marks: NonNullable<LineOptions["marks"]>): Attributes {
  return {
    type: "scatter",
    mode: "markers+text",
    x: marks.map(({ x }) => x),
    y: marks.map(({ y }) => y),
    text: marks.map(({ label }) => literal(label)),
    textposition: "top left",
    marker: { color: HIGHLIGHT, size: 10 },
    cliponaxis: false,
    showlegend: false,
    hoverinfo: "x+y",
  };
}
