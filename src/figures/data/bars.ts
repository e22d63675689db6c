import { checkFinite, checkOptions, checkRecord, isRecord } from "../../checks/arguments";
import { fail, quote } from "../../checks/errors";
import { namesOf } from "../../checks/names";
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
  return draw(readHeights(data as Heights), rest);
}

/** A group's height for each name. In a table, a row that isn't there is no 0, but null. */
interface Bars {
  readonly names: readonly string[];
  readonly groups?: readonly string[];
  readonly heights: readonly (readonly (number | null)[])[];
}

function fromRows(data: Rows, { x, y, by }: BarColumns, options: PlotBarsOptions): Figure {
  const find = columnFinder(data);
  const [column, values] = [find(x, "labels"), numbersOf(find(y, "numbers"))];
  const nameOf = (row: number): string => groupName(column, row) as string;
  // A row with no name is left out, as is one with no height.
  const named = values.map((height, row) => (nameOf(row) === null ? NaN : height));
  const { names: groups, members, leftOut } = groupRows([named], groupColumn(by, find));
  const drawnRows = members.flat().sort((a, b) => a - b);
  const names = [...new Set(drawnRows.map(nameOf))];
  const heights = members.map((rows) => {
    const found = new Map<string, number>();
    for (const row of rows) {
      if (found.has(nameOf(row)))
        fail(
          `${column.name}, row ${row}: ${quote(nameOf(row))} already has a bar. Count or average the rows first, or name their group as by.`,
        );
      found.set(nameOf(row), values[row]);
    }
    return names.map((name) => found.get(name) ?? null);
  });
  const rest = { xLabel: x, yLabel: y, legend: legendOf(by), annotations: notes([leftOut]) };
  return draw({ names, groups: by === undefined ? undefined : groups, heights }, options, rest);
}

function readHeights(values: Heights): Bars {
  checkRecord("values", values);
  const isGrouped = Object.values(values).some(isRecord);
  const all = (isGrouped ? values : { values }) as Record<string, Distribution<string>>;
  const groups = namesOf(all);
  for (const group of groups) checkRecord(group, all[group]);
  const names = [...new Set(groups.flatMap((group) => namesOf(all[group])))];
  const heights = groups.map((group) =>
    names.map((name) => (Object.hasOwn(all[group], name) ? all[group][name] : 0)),
  );
  heights.forEach((row, g) => row.forEach((height, i) => checkFinite(`${groups[g]}.${names[i]}`, height)));
  return { names, groups: isGrouped ? groups : undefined, heights };
}

function draw({ names, groups, heights }: Bars, options: PlotBarsOptions, rest = {}): Figure {
  checkSize("bars", names.length, 500);
  // Groups, or else a few bars, are likely to be states, so each takes its state's colour.
  const colours = placesInPalette(groups ?? (names.length <= 12 ? names : [])).map(colour);
  const data = heights.map((y, g) => ({
    type: "bar",
    name: literal(groups?.[g] ?? "values"),
    y,
    hovertext: names.map(literal),
    hoverinfo: groups ? "text+y+name" : "text+y",
    ...(names.length <= 16 && {
      text: y.map((height) => (height === null ? "" : short(height))),
      textposition: "outside",
      cliponaxis: false,
    }),
    marker: { color: groups ? colours[g] : names.map((_, i) => colours[i] ?? colour(1)) },
  }));
  const all = heights.flat().map((height) => height ?? 0);
  const yLabel = min(all) >= 0 && max(all) <= 1 ? "probability" : "value";
  // Left to itself, plotly.js would centre an axis of zeros on 0.
  const yaxis = { range: options.yRange, rangemode: min(all) >= 0 ? "nonnegative" : "normal" };
  return chart(options, { data, yLabel, xaxis: namedAxis(names), yaxis, showlegend: !!groups, ...rest });
}
