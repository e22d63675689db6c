import { checkOptions, given } from "../../checks/arguments";
import { fail, quote } from "../../checks/errors";
import type { Fit } from "../../fitting/fit";
import { range } from "../../numerics/arrays";
import { LABELS, type Labels } from "../base/chart";
import type { Figure } from "../base/figure";
import { lines } from "../data/lines";

/** The loss at each iteration of a fit, or of several named fits. */
export function convergence(
  fits: Fit<unknown> | Readonly<Record<string, Fit<unknown>>>,
  options: Labels = {},
): Figure {
  checkOptions("plot.convergence", options, LABELS);
  const named = (Array.isArray(fits?.history) ? { loss: fits } : fits) as Record<string, Fit<unknown>>;
  const histories = Object.entries(named ?? {}).map(([name, fit]) => {
    if (!Array.isArray(fit?.history)) fail(`plot.convergence needs a fit, but got ${quote(fits)}`);
    if (fit.history.length === 0) fail("this fit took no iterations, so there is nothing to draw");
    return [name, fit.history] as const;
  });
  const x = range(Math.max(0, ...histories.map(([, history]) => history.length))).map((k) => k + 1);
  const losses = histories.map(([name, history]) => [name, x.map((_, k) => history[k]?.loss ?? null)]);
  const labels = { title: "Convergence", xLabel: "iteration", yLabel: "loss", ...given(options) };
  return lines(Object.fromEntries(losses), { ...labels, x });
}
