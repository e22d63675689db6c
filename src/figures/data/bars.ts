import { checkFinite, checkOptions, checkRecord, isRecord, given } from "../../checks/arguments";
import { fail, quote } from "../../checks/errors";
import { byName, entry, namesOf } from "../../checks/names";
import type { Distribution } from "../../checks/probabilities";
import { kindOf } from "../../models/kinds";
import { max, min } from "../../numerics/arrays";
import { isIterable } from "../../tables/columns-of";
import { columnFinder, numbersOf, type Rows } from "../base/columns";
import { chart, checkSize, LABELS, namedAxis, type Labels } from "../base/chart";
import { literal, short, type Figure } from "../base/figure";
import { groupColumn, groupName, groupRows } from "../base/groups";
import { legendOf } from "../base/names";
import { placesInPalette } from "../base/palette";
import { notes } from "../base/panels";
import { colour } from "../base/theme";

export interface PlotBarsOptions extends Labels {
  /** The lowest and highest y to show. */
  yRange?: readonly [number, number];
}

/** The columns that name each bar, give its height, and give its group. */
type BarColumns = { x: string; y: string; by?: string };

/** The columns that give each bar its name, its height and perhaps its group. */
export type PlotTableBarsOptions = PlotBarsOptions & BarColumns;
type Heights = Distribution<string> | Readonly<Record<string, Distribution<string>>>;

/** A bar for each row of a table, such as one of counts or means. */
export function bars(rows: Rows, options: PlotTableBarsOptions): Figure;
/** A distribution as bars, or several named distributions side by side. */
export function bars(
  values: Distribution<string> | Readonly<Record<string, Distribution<string>>>,
  options?: PlotBarsOptions,
): Figure;
export function bars(data: Rows | Heights, options: PlotBarsOptions & Partial<BarColumns> = {}): Figure {
  checkOptions("plot.bars", options, [...LABELS, "yRange", "x", "y", "by"]);
  const { x, y, by, ...rest } = options;
  if (x !== undefined && y !== undefined) return fromRows(data as Rows, { x, y, by }, rest);
  if ((x ?? y ?? by) !== undefined || kindOf(data) === "table" || (isRecord(data) && isIterable(data)))
    fail('to draw a table as bars, name two columns, as in { x: "site", y: "count" }');
  return fromHeights(data as Heights, rest);
}

function fromRows(data: Rows, { x, y, by }: BarColumns, options: PlotBarsOptions): Figure {
  const find = columnFinder(data);
  const [names, heights] = [find(x, "labels"), numbersOf(find(y, "numbers"))];
  // A row with no name is left out, as is one with no height.
  const named = heights.map((height, row) => (groupName(names, row) === null ? NaN : height));
  const { names: groups, members, leftOut } = groupRows([named], groupColumn(by, find));
  const nameOf = (row: number): string => groupName(names, row) as string;
  const drawnRows = members.flat().sort((a, b) => a - b);
  const order = [...new Set(drawnRows.map(nameOf))];
  const values = members.map((rows) => {
    const found = new Set<string>();
    for (const row of rows) {
      if (found.has(nameOf(row)))
        fail(
          `${names.name}, row ${row}: ${quote(nameOf(row))} already has a bar. Count or average the rows first, or name their group as by.`,
        );
      found.add(nameOf(row));
    }
    return byName([...found], (k) => heights[rows[k]]);
  });
  const all = by === undefined ? values[0] : byName(groups, (g) => values[g]);
  const drawn = fromHeights(all, { xLabel: x, yLabel: y, ...given(options) }, order);
  return { ...drawn, layout: { ...drawn.layout, legend: legendOf(by), annotations: notes([leftOut]) } };
}

/** With an `order`, the bars are a table's, where a row that isn't there is no 0. */
function fromHeights(values: Heights, options: PlotBarsOptions, order?: readonly string[]): Figure {
  checkRecord("values", values);
  const isGrouped = Object.values(values).some(isRecord);
  const groups = (isGrouped ? values : { values }) as Record<string, Distribution<string>>;
  const names = order ?? [...new Set(namesOf(groups).flatMap((group) => namesOf(groups[group])))];
  checkSize("bars", names.length, 500);
  // Groups, or else a few bars, are likely to be states, so each takes its state's colour.
  const isFew = names.length <= 12;
  const colours = placesInPalette(isGrouped ? namesOf(groups) : isFew ? names : []).map(colour);
  const data = namesOf(groups).map((group, place) => {
    checkRecord(group, groups[group]);
    const heights = names.map((name) =>
      Object.hasOwn(groups[group], name) ? (entry(groups[group], name) as number) : order ? null : 0,
    );
    heights.forEach((height, i) => (order && height === null) || checkFinite(`${group}.${names[i]}`, height));
    return {
      type: "bar",
      name: literal(group),
      y: heights,
      hovertext: names.map(literal),
      hoverinfo: isGrouped ? "text+y+name" : "text+y",
      ...(names.length <= 16 && {
        text: heights.map((height) => (height === null ? "" : short(height))),
        textposition: "outside",
        cliponaxis: false,
      }),
      marker: { color: isGrouped ? colours[place] : names.map((_, i) => colours[i] ?? colour(1)) },
    };
  });
  const all = data.flatMap(({ y }) => y.map((height) => height ?? 0));
  const yLabel = min(all) >= 0 && max(all) <= 1 ? "probability" : "value";
  // Left to itself, plotly.js would centre an axis of zeros on 0.
  const yaxis = { range: options.yRange, rangemode: min(all) >= 0 ? "nonnegative" : "normal" };
  return chart(options, { data, yLabel, xaxis: namedAxis(names), yaxis, showlegend: isGrouped });
}
