import { checkOptions } from "../../checks/arguments";
import { range } from "../../numerics/arrays";
import { fences, quantile } from "../../numerics/quantiles";
import { chart, checkSize, LABELS, type Labels } from "../base/chart";
import { rounded, type Figure } from "../base/figure";
import { sortedValues, type By, type Values } from "../base/groups";
import { rowAxis, wrapped } from "../base/names";
import { placesInPalette } from "../base/palette";
import { notes } from "../base/panels";
import { colour, tint } from "../base/theme";
import { spread, thinningNote, total } from "../base/thinning";

export interface PlotBoxOptions extends Labels {
  /** The column to draw. Leave it out for a list of numbers. */
  x?: string;
  /** The column that gives each row's group, or a list of the groups. */
  by?: By;
}

/**
 * A box for each group, from its lower to its upper quartile, with a line at the median. The whiskers reach the
 * furthest values within 1½ box lengths of it, and those beyond are points.
 */
export function box(data: Values, options: PlotBoxOptions = {}): Figure {
  checkOptions("plot.box", options, [...LABELS, "x", "by"]);
  const { names, members, leftOut } = sortedValues(data, options.x, options.by);
  checkSize("groups", names.length, 100);
  const places = names.length === 1 && names[0] === "" ? [1] : placesInPalette(names);
  const summaries = members.map(summary);
  const outliers = summaries.map((each) => each.outliers);
  const drawn = thinned(outliers);
  const traces = summaries.flatMap(({ parts }, g) => {
    if (members[g].length === 0) return [];
    const [name, color] = [wrapped(names[g]), colour(places[g])];
    const [x, y] = [drawn[g].map(rounded), drawn[g].map(() => g)];
    const look = { orientation: "h", width: 0.6, line: { color }, fillcolor: tint(places[g], 0.3) };
    return [
      { type: "box", name, y: [g], ...parts, ...look, boxpoints: false, hoverinfo: "x" },
      { type: "scatter", mode: "markers", name, x, y, marker: { color, size: 5 }, hoverinfo: "x" },
    ];
  });
  const sizes = members.map(({ length }) => `n = ${length.toLocaleString("en")}`);
  const rows = rowAxis(
    names.map((name, g) => (name === "" ? sizes[g] : `${wrapped(name)} (${sizes[g]})`)),
    names.length > 8 ? 26 : 50,
  );
  return chart(options, {
    data: traces,
    xLabel: options.x ?? "value",
    yLabel: typeof options.by === "string" ? options.by : undefined,
    xaxis: { zeroline: false },
    ...rows,
    showlegend: false,
    annotations: notes([leftOut, thinningNote(total(drawn), total(outliers))]),
  });
}

function summary(sorted: Float64Array): { parts: Record<string, (number | null)[]>; outliers: number[] } {
  const [q1, median, q3] = [0.25, 0.5, 0.75].map((p) => quantile(sorted, p));
  const [low, high] = fences([q1, q3]);
  const isNear = (x: number): boolean => x >= low && x <= high;
  const lowerfence = Math.min(q1, sorted.find(isNear) ?? q1);
  const upperfence = Math.max(q3, sorted.findLast(isNear) ?? q3);
  const parts = Object.entries({ lowerfence, q1, median, q3, upperfence });
  return {
    parts: Object.fromEntries(parts.map(([part, value]) => [part, [rounded(value)]])),
    outliers: Array.from(sorted.filter((x) => !isNear(x))),
  };
}

function thinned(outliers: readonly number[][]): number[][] {
  const all = outliers.flat();
  const groups = outliers.map(({ length }, g) => {
    const start = total(outliers.slice(0, g));
    return range(length).map((k) => start + k);
  });
  return spread(all, new Float64Array(all.length), groups).map((kept) => kept.map((t) => all[t]));
}
