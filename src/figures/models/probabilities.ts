import { checkList, checkOptions, checkRecord } from "../../checks/arguments";
import { plural } from "../../checks/errors";
import { namesOf } from "../../checks/names";
import type { Distribution } from "../../checks/probabilities";
import { argmax, range, sum } from "../../numerics/arrays";
import { chart, checkSize, LABELS, type Labels } from "../base/chart";
import { literal, type Figure } from "../base/figure";
import { placesInPalette } from "../base/palette";
import { notes } from "../base/panels";
import {
  axisTitle,
  checkValues,
  distances,
  keptInOrder,
  pointsAt,
  readPositions,
  type Points,
  type Position,
  type Positions,
} from "../base/positions";
import { colour, tint } from "../base/theme";
import { lineBudget, MOST_VALUES, stretches } from "../base/thinning";

export interface PlotProbabilitiesOptions extends Labels {
  /** Where each distribution lies along the axis. */
  x?: Positions;
}

const STRETCHES = 500;

/** State probabilities over time, stacked so that each position's bands fill the height. */
export function probabilities<S extends string>(
  distributions: readonly Distribution<S>[],
  options: PlotProbabilitiesOptions = {},
): Figure {
  checkOptions("plot.probabilities", options, [...LABELS, "x"]);
  checkList("distributions", distributions);
  checkSize("distributions", distributions.length, MOST_VALUES);
  checkRecord("distribution 0", distributions[0]);
  const states = namesOf(distributions[0]);
  const places = placesInPalette(states);
  const x = readPositions("distributions", distributions.length, options.x);
  const chances = states.map((state) =>
    checkValues(
      state,
      distributions.map((each) => each?.[state]),
    ),
  );
  const isLong = x.length > Math.max(2 * STRETCHES, lineBudget(states.length));
  const parts = isLong ? stretches(distances(x), chances, STRETCHES).parts : undefined;
  const drawn = chances.map((y) => (parts ? averaged(x, y, parts) : { band: { x, y }, peaks: [] }));
  const bands = drawn.map(({ band }, j) => ({
    type: "scatter",
    name: literal(states[j]),
    ...pointsAt(band, range(band.x.length)),
    stackgroup: "states",
    line: { color: colour(places[j]), width: 1 },
    fillcolor: tint(places[j], 0.75),
  }));
  const dots = drawn
    .map(({ peaks }, j) => ({
      type: "scatter",
      mode: "markers",
      name: literal(`${states[j]}, peak`),
      ...pointsAt({ x, y: chances[j] }, peaks),
      marker: { color: colour(places[j]), size: 7, line: { color: "#222222", width: 1 } },
      cliponaxis: false,
      showlegend: false,
    }))
    .filter(({ y }) => y.length > 0);
  const wholeTicks = distributions.length <= 12 && typeof (options.x?.[0] ?? 0) === "number";
  const order = parts && keptInOrder(x, [parts.map(middle), ...drawn.map(({ peaks }) => peaks)]);
  const thinning = parts && `Thinned to ${plural(parts.length, "mean")} of ${plural(x.length, "position")}.`;
  return chart(options, {
    data: [...bands, ...dots],
    title: "State probabilities",
    xLabel: axisTitle(options.x),
    yLabel: "probability",
    xaxis: wholeTicks ? { tickvals: bands[0].x } : order,
    yaxis: { range: [0, 1] },
    hovermode: "x unified",
    showlegend: true,
    ...(thinning && { annotations: notes([thinning, dots.length > 0 && "Dots: brief peaks."]) }),
  });
}

/**
 * A band that went through its extremes would cover the others. So it has each stretch's mean, and a state that was
 * likely for only a moment, which the mean would hide, keeps its peak.
 */
function averaged(
  x: readonly Position[],
  y: Points["y"],
  parts: readonly number[][],
): { band: Points; peaks: number[] } {
  const peaks: number[] = [];
  const means = parts.map((part) => {
    const values = part.map((t) => y[t] ?? 0);
    const [mean, highest] = [sum(values) / part.length, argmax(values)];
    if (values[highest] > 0.5 && mean < 0.1) peaks.push(part[highest]);
    return mean;
  });
  return { band: { x: parts.map((part) => x[middle(part)]), y: means }, peaks };
}

function middle(part: readonly number[]): number {
  return part[part.length >> 1];
}
