import { checkOptions } from "../../checks/arguments";
import { plural } from "../../checks/errors";
import { range } from "../../numerics/arrays";
import { normalQuantile } from "../../numerics/special";
import { chart, LABELS, type Labels } from "../base/chart";
import { rounded, type Figure } from "../base/figure";
import { notes } from "../base/panels";
import { colour } from "../base/theme";
import { readSeries, REFERENCE, type Series } from "./residuals";

const [MOST_POINTS, TAIL_POINTS] = [2000, 250];

/** A normal Q-Q plot: the sorted values against Φ⁻¹((rank − ½) / n). Standard normal values lie on its line. */
export function quantiles(values: Series, options: Labels = {}): Figure {
  checkOptions("plot.quantiles", options, LABELS);
  const { finite, leftOut } = readSeries(values);
  const sorted = Float64Array.from(finite).sort();
  const ranks = thinned(sorted.length);
  const x = ranks.map((rank) => rounded(normalQuantile((rank + 0.5) / sorted.length)));
  const y = ranks.map((rank) => rounded(sorted[rank]));
  const ends = sorted.length > 1 ? [x[0], x[x.length - 1]] : [-1, 1];
  const marker = { color: colour(4), size: ranks.length > 500 ? 4 : 6 };
  const shown = `${ranks.length.toLocaleString("en")} of ${plural(sorted.length, "value")} are drawn.`;
  return chart(options, {
    data: [
      { type: "scatter", mode: "markers", x, y, marker, hoverinfo: "x+y" },
      { ...REFERENCE, x: ends, y: ends },
    ],
    title: "Normal Q-Q plot",
    xLabel: "normal quantile",
    yLabel: "value",
    showlegend: false,
    annotations: notes([leftOut, ranks.length < sorted.length && shown]),
  });
}

/** The ranks to draw: all those in the tails, where a misfit shows, and evenly spaced ones between. */
function thinned(count: number): number[] {
  if (count <= MOST_POINTS) return range(count);
  const middle = MOST_POINTS - 2 * TAIL_POINTS;
  return [
    ...range(TAIL_POINTS),
    ...range(middle).map((k) => TAIL_POINTS + Math.floor(((k + 0.5) * (count - 2 * TAIL_POINTS)) / middle)),
    ...range(TAIL_POINTS).map((k) => count - TAIL_POINTS + k),
  ];
}
