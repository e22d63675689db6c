// Two checks of residuals: are they standard normal, and are they independent?
import { checkCount, checkList, checkNumber, checkOptions, given, isList } from "../../checks/arguments";
import { fail, plural } from "../../checks/errors";
import { max, range, sum } from "../../numerics/arrays";
import { normalQuantile, Z_95 } from "../../numerics/special";
import { checkSize, figure, labelled, LABELS, rounded, type Figure, type Labels } from "../base/figure";
import { notes } from "../base/panels";
import { colour, GREY } from "../base/theme";

/** One series or several. `null` is a missing value. */
type Series = ArrayLike<number | null> | readonly ArrayLike<number | null>[];

const [MOST_POINTS, TAIL_POINTS, MOST_LAGS] = [2000, 250, 1000];
const REFERENCE = { type: "scatter", mode: "lines", line: { color: GREY, dash: "dash" }, hoverinfo: "skip" };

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
  const labels = { title: "Normal Q-Q plot", xLabel: "normal quantile", yLabel: "value", ...given(options) };
  const shown = `${ranks.length.toLocaleString("en")} of ${plural(sorted.length, "value")} are drawn.`;
  return figure({
    data: [
      { type: "scatter", mode: "markers", x, y, marker, hoverinfo: "x+y" },
      { ...REFERENCE, x: ends, y: ends },
    ],
    layout: {
      ...labelled(labels),
      showlegend: false,
      annotations: notes([leftOut, ranks.length < sorted.length && shown]),
    },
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
  const { lags = Math.min(longest - 1, Math.floor(10 * Math.log10(finite.length))), ...labels } = options;
  checkCount("lags", lags, 1);
  checkSize("lags", lags, MOST_LAGS);
  if (lags >= longest) fail(`lags is ${lags}, but the longest series has only ${plural(longest, "value")}`);

  const mean = sum(finite) / finite.length;
  const offsets = all.map((each) => Float64Array.from(each, (x) => (x === null ? 0 : x - mean)));
  const products = range(lags + 1).map((lag) => sum(offsets.map((each) => laggedProduct(each, lag))));
  const x = range(lags).map((k) => k + 1);
  const y = x.map((lag) => rounded(products[lag] / products[0]));
  const [band, ends] = [Z_95 / Math.sqrt(finite.length), [0.5, lags + 0.5]];
  return figure({
    data: [
      { type: "bar", x, y, width: 0.5, marker: { color: colour(4) }, hoverinfo: "x+y" },
      ...[band, -band].map((at) => ({ ...REFERENCE, x: ends, y: [at, at].map(rounded) })),
    ],
    layout: {
      ...labelled(
        { title: "Autocorrelation", xLabel: "lag", yLabel: "correlation", ...given(labels) },
        lags <= 12 ? { tickvals: x } : {},
      ),
      showlegend: false,
      annotations: notes([leftOut, "Dashes: ±1.96/√n."]),
    },
  });
}

function laggedProduct(values: Float64Array, lag: number): number {
  let total = 0;
  for (let t = lag; t < values.length; t++) total += values[t - lag] * values[t];
  return total;
}

/** An infinite value, which is the residual of an all but impossible observation, counts as missing. */
function readSeries(values: Series): { all: (number | null)[][]; finite: number[]; leftOut: string | false } {
  checkList("values", values);
  const isSeveral = isList(values[0]);
  let infinite = 0;
  const all = Array.from((isSeveral ? values : [values]) as ArrayLike<unknown>[], (each, n) => {
    const name = isSeveral ? `values[${n}]` : "values";
    checkList(name, each);
    return Array.from(each, (x, t) => {
      if (x === null || Number.isFinite(x)) return x as number | null;
      checkNumber(`${name}[${t}]`, x);
      infinite++;
      return null;
    });
  });
  const finite = all.flat().filter((x) => x !== null);
  if (finite.length === 0) fail("there are no finite values to draw");
  return { all, finite, leftOut: infinite > 0 && `Left out: ${plural(infinite, "infinite value")}.` };
}
