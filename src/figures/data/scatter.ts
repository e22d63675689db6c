import { checkOptions } from "../../checks/arguments";
import { fail, plural } from "../../checks/errors";
import { columnFinder, numbersOrDatesOf, type Rows } from "../base/columns";
import { chart, checkSize, LABELS, type Labels } from "../base/chart";
import { rounded, type Figure } from "../base/figure";
import { groupColumn, groupRows, type By } from "../base/groups";
import { legendOf, wrapped } from "../base/names";
import { placesInPalette } from "../base/palette";
import { notes } from "../base/panels";
import { plotted } from "../base/positions";
import { marker } from "../base/theme";
import { spread, thinningNote, total } from "../base/thinning";

export interface PlotScatterOptions extends Labels {
  /** The column of numbers or dates to draw across: "x" by default. */
  x?: string;
  /** The column to draw upwards: "y" by default. */
  y?: string;
  /** The column that gives each row's group, or a list of the groups. */
  by?: By;
}

/** Eight colours and seven shapes make this many markers. */
const MOST_GROUPS = 56;

/** A point for each row, with a colour and shape for each group. */
export function scatter(data: Rows, options: PlotScatterOptions = {}): Figure {
  checkOptions("plot.scatter", options, [...LABELS, "x", "y", "by"]);
  const { x = "x", y = "y", by } = options;
  const find = columnFinder(data);
  const [across, up] = [x, y].map((name) => numbersOrDatesOf(find(name, "numbers or dates")));
  if (across.values.length !== up.values.length)
    fail(`${x} has ${plural(across.values.length, "value")}, but ${y} has ${up.values.length}`);
  const { names, members, leftOut } = groupRows([across.values, up.values], groupColumn(by, find));
  checkSize("groups", names.length, MOST_GROUPS);
  const drawn = spread(across.values, up.values, members);
  const places = by === undefined ? [4] : placesInPalette(names);
  const look = total(drawn) > 2000 ? { size: 4, opacity: 0.6 } : { size: 7, opacity: 0.8 };
  const traces = drawn.map((rows, g) => {
    const [x, y] = [across, up].map(({ values, areDates }) =>
      rows.map((row) => (areDates ? plotted(new Date(values[row])) : rounded(values[row]))),
    );
    const shape = by === undefined && { symbol: "circle" };
    const style = { ...marker(places[g]), ...shape, ...look };
    return { type: "scatter", mode: "markers", name: wrapped(names[g]), x, y, marker: style };
  });
  const [xaxis, yaxis] = [across, up].map(({ areDates }) => (areDates ? { type: "date" } : {}));
  return chart(options, {
    data: traces,
    xLabel: x,
    yLabel: y,
    xaxis,
    yaxis,
    showlegend: by !== undefined,
    legend: legendOf(by),
    annotations: notes([leftOut, thinningNote(total(drawn), total(members))]),
  });
}
