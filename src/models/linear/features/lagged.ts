import { checkCount, checkCountUpTo, checkList, checkOptions } from "../../../checks/arguments";
import { fail } from "../../../checks/errors";
import { range } from "../../../numerics/arrays";

const MOST_VALUES = 50_000_000;

/** What `lagged` takes. */
export type LaggedOptions = {
  /** How many earlier values become features. */
  lags: number;
  /** More features for the example at position t. */
  extra?(t: number): Readonly<Record<string, string | number | boolean | null>>;
};

/**
 * Turns a series into examples for predicting each value from the `lags` before it, as the features
 * "lag1", "lag2", … `extra(t)` adds features for predicting value t, and should look only before t.
 * An example that would touch a missing value is left out.
 */
export function lagged<S extends string | number | boolean>(
  series: readonly (S | null)[],
  options: LaggedOptions,
): { features: Record<string, string | number | boolean>; label: S; position: number }[] {
  checkList("series", series);
  checkOptions("lagged", options, ["lags", "extra"]);
  const { lags, extra } = options;
  checkCount("lags", lags, 1);
  if (lags >= series.length) fail(`lags is ${lags}, but the series has only ${series.length} values`);
  checkCountUpTo("lags × the examples", lags * (series.length - lags), 1, MOST_VALUES);
  return range(series.length)
    .slice(lags)
    .flatMap((t) => {
      const features = {
        ...Object.fromEntries(range(lags).map((k) => [`lag${k + 1}`, series[t - 1 - k]])),
        ...extra?.(t),
      };
      const label = series[t];
      return label === null || Object.values(features).includes(null)
        ? []
        : [{ features: features as Record<string, S>, label, position: t }];
    });
}
