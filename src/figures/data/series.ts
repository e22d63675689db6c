import { checkList, checkOptions } from "../../checks/arguments";
import { fail } from "../../checks/errors";
import { checkNames } from "../../checks/names";
import { chart, checkSize, LABELS, type Labels } from "../base/chart";
import { literal, type Attributes, type Figure } from "../base/figure";
import { placesInPalette } from "../base/palette";
import { ifThinned } from "../base/panels";
import {
  axisTitle,
  distances,
  keptInOrder,
  pointsAt,
  readPoints,
  type Points,
  type Positions,
} from "../base/positions";
import { FAINT, marker } from "../base/theme";
import { lineBudget, MOST_VALUES, peaks, placesByState, spread } from "../base/thinning";
import { streamIn } from "./tracks";

export interface PlotSeriesOptions extends Labels {
  /** Where each value lies along the axis. */
  x?: Positions;
  /** The order of the legend. */
  states?: readonly string[];
  /** Where the values are records of streams: the one to draw. */
  stream?: string;
}

/** A series, with each point coloured by its state. `states` gives the order of the legend. */
export function series(
  values: ArrayLike<number | null> | ArrayLike<Readonly<Record<string, unknown>> | null>,
  path: readonly string[],
  options: PlotSeriesOptions = {},
): Figure {
  checkOptions("plot.series", options, [...LABELS, "x", "states", "stream"]);
  checkList("path", path);
  checkList("values", values);
  checkSize("values", values.length, MOST_VALUES);
  const numbers = streamIn(Array.from<unknown>(values), options.stream);
  const points = readPoints(options.stream ?? "values", numbers, options.x);
  const [along, y] = [distances(points.x), points.y];
  if (path.length !== y.length) fail(`there are ${y.length} values, but ${path.length} states`);
  const states = checkNames("states", [
    ...new Set([...(options.states ?? [...new Set(path)].sort()), ...new Set(path)]),
  ]);
  const places = placesInPalette(states);
  const outline = peaks(along, y, lineBudget(1));
  const marked = spread(along, y, placesByState(states, path));
  const byState = states.map((state, j) => ({
    type: "scatter",
    mode: "markers",
    name: literal(state),
    ...pointsAt(points, marked[j]),
    marker: { ...marker(places[j]), size: y.length > 500 ? 4 : 8 },
  }));
  return chart(options, {
    data: [outlineTrace(points, outline), ...byState],
    title: "The series, by state",
    xLabel: axisTitle(options.x),
    yLabel: options.stream ?? "value",
    xaxis: outline.length < y.length ? keptInOrder(points.x, [outline, ...marked]) : {},
    ...ifThinned(new Set([...outline, ...marked.flat()]).size, y.length),
  });
}

/** The faint line that joins points of different states. */
export function outlineTrace(points: Points, places: readonly number[]): Attributes {
  const faint = { line: { color: FAINT }, showlegend: false, hoverinfo: "skip" };
  return { type: "scatter", mode: "lines", ...pointsAt(points, places), ...faint };
}
