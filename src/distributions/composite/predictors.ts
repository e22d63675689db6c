// What a regression's mean is linear in: 1, the covariates, and the latest observations.
import { fail } from "../../checks/errors";
import { range } from "../../numerics/arrays";
import { columnNames, designRow, namedSlopes, type Slopes } from "../covariates";
import type { Context, Form } from "../family";
import { LOG_EFFECT, REAL, type Parameter } from "../../fitting/parameters";

/** The linear predictor: intercept + Σ slope · covariate + Σ lags[k] · (the observation k + 1 steps back). */
export interface LinearPredictor<Lag = Slopes[string]> {
  readonly intercept: number;
  readonly slopes?: Slopes;
  /** After a symbol, each lag has a slope for every symbol. */
  readonly lags?: readonly Lag[];
  /** Under a log link a lag enters as its logarithm, or as log(1 + x) if it can be 0, unless this says otherwise. */
  readonly lagScale?: "observed";
  /** A lagged angle is taken within π of this: 0. */
  readonly lagsAround?: number;
}

export interface Predictors {
  readonly width: number;
  /** Null if a lag is missing, or lies before the sequence. */
  row(context: Context): number[] | null;
  describe(coefficients: readonly number[]): LinearPredictor;
  parameters(coefficients: readonly number[]): Parameter[];
}

export function predictorsOf(
  form: Form,
  hasLogLink: boolean,
  scale: (lag: number) => number = Number,
): Predictors {
  const { covariates = [], lags = 0, symbols, lagScale, lagsAround } = form;
  const lagged = range(lags).map((k) => ({ name: `lag ${k + 1}`, levels: symbols }));
  const groups: { name: string; labels: string[]; isEffect: boolean; covariate?: string }[] = [
    { name: "intercept", labels: ["intercept"], isEffect: true },
    ...covariates.map((term) => ({
      name: `slopes.${term.name}`,
      covariate: term.name,
      isEffect: term.levels !== undefined,
      labels: columnNames([term]).map((column) => `slope of ${column}`),
    })),
    {
      name: "lags",
      isEffect: symbols !== undefined,
      labels: columnNames(lagged).map((column) => `slope of ${column}`),
    },
  ].filter(({ labels }) => labels.length > 0);
  const firstLag = 1 + columnNames(covariates).length;
  return {
    width: firstLag + columnNames(lagged).length,
    row({ covariates: record, earlier }) {
      const past = lagged.map((_, k) => earlier(k + 1));
      if (past.includes(null)) return null;
      const columns = past.flatMap(
        (x) => symbols?.slice(1).map((symbol) => Number(symbol === x)) ?? scale(x as number),
      );
      return designRow(covariates, record).concat(columns);
    },
    describe: (coefficients) => ({
      intercept: coefficients[0],
      ...(covariates.length > 0 && { slopes: namedSlopes(covariates, coefficients) }),
      ...(lags > 0 && {
        lags: Object.freeze(Object.values(namedSlopes(lagged, coefficients.slice(firstLag - 1)))),
      }),
      ...(lagScale && { lagScale }),
      ...(lagsAround && { lagsAround }),
    }),
    parameters(coefficients) {
      let end = 0;
      return groups.map(({ name, labels, isEffect, covariate }, k) => ({
        name,
        role: k === 0 ? "centre" : "slope",
        covariate,
        domain: hasLogLink && isEffect ? LOG_EFFECT : REAL,
        values: coefficients.slice(end, (end += labels.length)),
        labels,
      }));
    },
  };
}

/** A regression's `inputs`, which a caller who has only an observation can't give. */
export function rowOf(inputs: unknown): readonly number[] {
  return (
    (inputs as number[] | null | undefined) ??
    fail(
      "these emissions depend on covariates or earlier observations, so ask the whole model, or its forecast",
    )
  );
}
