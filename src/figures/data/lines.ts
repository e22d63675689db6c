import { checkOptions, checkRecord } from "../../checks/arguments";
import { namesOf } from "../../checks/names";
import { chart, checkSize, LABELS, type Labels } from "../base/chart";
import { literal, type Attributes, type Figure } from "../base/figure";
import { placesInPalette } from "../base/palette";
import { ifThinned } from "../base/panels";
import { distances, keptInOrder, pointsAt, readPoints, type Positions } from "../base/positions";
import { colour, DASHES, HIGHLIGHT } from "../base/theme";
import { lineBudget, peaks, total } from "../base/thinning";

export interface LineOptions extends Labels {
  /** The lowest and highest y to show. */
  yRange?: readonly [number, number];
  logY?: boolean;
  /** Points to call out. */
  marks?: readonly { x: number; y: number; label: string }[];
}

export const LINE_OPTIONS = [...LABELS, "yRange", "logY", "marks"];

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
  return chart(options, {
    data: marks.length === 0 ? traces : [...traces, marksTrace(marks)],
    xaxis: keptInOrder(all[0].x, kept),
    yaxis,
    showlegend: names.length > 1,
    ...ifThinned(total(kept), total(all.map(({ y }) => y))),
  });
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
