import { checkFinite, checkOptions, checkRecord, given } from "../../checks/arguments";
import { fail, quote } from "../../checks/errors";
import { byName, namesOf } from "../../checks/names";
import { range } from "../../numerics/arrays";
import type { Figure } from "../base/figure";
import { LINE_OPTIONS, lines, type LineOptions } from "./lines";

export const CURVE_POINTS = 201;

export interface PlotCurvesOptions extends LineOptions {
  /** The lowest x. */
  from: number;
  /** The highest x. */
  to: number;
}

/** The graph of a function, or of several named ones, between `from` and `to`. */
export function curves(
  functions: ((x: number) => number) | Readonly<Record<string, (x: number) => number>>,
  options: PlotCurvesOptions,
): Figure {
  checkOptions("plot.curves", options, [...LINE_OPTIONS, "from", "to"]);
  const { from, to, ...rest } = options;
  const x = evenSteps(from, to);
  const named = typeof functions === "function" ? { [rest.yLabel ?? "y"]: functions } : functions;
  checkRecord("functions", named);
  const names = namesOf(named);
  const evaluate = (name: string): (number | null)[] => {
    if (typeof named[name] !== "function")
      fail(`${name} is ${quote(named[name])}, not a function. For lists of values, use plot.lines.`);
    // Where a function is undefined, as log is below 0, its curve has a gap.
    return x.map((at) => named[name](at)).map((y) => (Number.isNaN(y) ? null : y));
  };
  return lines(
    byName(names, (place) => evaluate(names[place])),
    { xLabel: "x", yLabel: "y", ...given(rest), x },
  );
}

export function evenSteps(from: number, to: number): number[] {
  checkFinite("from", from);
  checkFinite("to", to);
  if (from >= to) fail(`from is ${from}, which is not below to (${to})`);
  return range(CURVE_POINTS).map((i) => from + ((to - from) * i) / (CURVE_POINTS - 1));
}
