import { checkCount, checkOptions } from "../../checks/arguments";
import { fail, plural } from "../../checks/errors";
import { max, range, sum } from "../../numerics/arrays";
import { Z_95 } from "../../numerics/special";
import { chart, checkSize, LABELS, type Labels } from "../base/chart";
import { rounded, type Figure } from "../base/figure";
import { notes } from "../base/panels";
import { colour } from "../base/theme";
import { readSeries, REFERENCE, type Series } from "./residuals";

const MOST_LAGS = 1000;

export interface PlotAutocorrelationOptions extends Labels {
  /** The longest lag: 10 log₁₀ n by default. */
  lags?: number;
}

/**
 * r(k) = Σₜ (xₜ − mean)(xₜ₊ₖ − mean) / Σₜ (xₜ − mean)², over the pairs within a series that were both seen.
 * If the values are independent, about 95% of the bars end within ±1.96 / √n.
 */
export function autocorrelation(values: Series, options: PlotAutocorrelationOptions = {}): Figure {
  checkOptions("plot.autocorrelation", options, [...LABELS, "lags"]);
  const { all, finite, leftOut } = readSeries(values);
  if (finite.every((x) => x === finite[0]))
    fail(`every value is ${finite[0]}, and a constant has no autocorrelation`);
  const longest = max(all.map(({ length }) => length));
  if (longest < 2) fail("no series has two values, so there are no pairs");
  const { lags = Math.min(longest - 1, Math.floor(10 * Math.log10(finite.length))) } = options;
  checkCount("lags", lags, 1);
  checkSize("lags", lags, MOST_LAGS);
  if (lags >= longest) fail(`lags is ${lags}, but the longest series has only ${plural(longest, "value")}`);

  const mean = sum(finite) / finite.length;
  const offsets = all.map((each) => Float64Array.from(each, (x) => (x === null ? 0 : x - mean)));
  const products = range(lags + 1).map((lag) => sum(offsets.map((each) => laggedProduct(each, lag))));
  const x = range(lags).map((k) => k + 1);
  const y = x.map((lag) => rounded(products[lag] / products[0]));
  const [band, ends] = [Z_95 / Math.sqrt(finite.length), [0.5, lags + 0.5]];
  return chart(options, {
    data: [
      { type: "bar", x, y, width: 0.5, marker: { color: colour(4) }, hoverinfo: "x+y" },
      ...[band, -band].map((at) => ({ ...REFERENCE, x: ends, y: [at, at].map(rounded) })),
    ],
    title: "Autocorrelation",
    xLabel: "lag",
    yLabel: "correlation",
    xaxis: lags <= 12 ? { tickvals: x } : {},
    showlegend: false,
    annotations: notes([leftOut, "Dashes: ±1.96/√n."]),
  });
}

function laggedProduct(values: Float64Array, lag: number): number {
  let total = 0;
  for (let t = lag; t < values.length; t++) total += values[t - lag] * values[t];
  return total;
}
