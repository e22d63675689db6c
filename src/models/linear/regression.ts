// A classifier as statisticians read it: weights against a reference label, with their errors, and AIC and BIC.
import { list } from "../../checks/errors";
import { range, sum } from "../../numerics/arrays";
import { criteria, type Criteria } from "../../fitting/criteria";
import type { Description } from "../../fitting/description";
import type { Fit, FitOptions, Penalty } from "../../fitting/fit";
import { chiSquareTail, Z_95 } from "../../numerics/special";
import type { Loop } from "../../fitting/train";
import type { Dataset } from "./dataset";
import { describeClassifier } from "./describe";
import { fitLinear } from "./fit";
import { findWeight, type Design } from "./layout";
import type { Linear } from "./linear";
import { referenceLevels, withoutFeatures } from "./reference-levels";
import { rankOf, standardErrors } from "./standard-errors";

/** The null members need a standard error, and there is none for a reference level or an infinite weight, with an L1 penalty, or over 200 features. */
export interface Coefficient {
  readonly feature: string;
  /** ±Infinity if the feature separates the classes, so that a larger weight always fits better. */
  readonly weight: number;
  readonly standardError: number | null;
  /** exp(weight): what one more unit of the feature multiplies the odds by. */
  readonly oddsRatio: number;
  /** The odds ratio's 95% confidence interval. */
  readonly low: number | null;
  readonly high: number | null;
  /** Of Wald's test that the weight is 0. */
  readonly pValue: number | null;
}

/** The null members count free parameters. A penalty, `pairs: "seen"`, or over 600 features, leave no such count. */
export type ClassifierCriteria = Pick<Criteria, "sampleSize"> & {
  readonly [K in Exclude<keyof Criteria, "sampleSize">]: number | null;
} & {
  /** For `likelihoodRatioTest`. */
  readonly description?: Description;
};

/** `tables` has the coefficients of each label but the reference: the intercept, and then each feature. */
export async function fitAgainst(
  reference: number,
  examples: Dataset,
  kind: Design["kind"],
  options: FitOptions & Penalty,
  loop: Loop,
): Promise<Fit<Linear> & { tables: { label: string; rows: Coefficient[] }[] }> {
  // A penalty settles the levels' weights, and would be unfair to all but a reference.
  const levels = options.l1 || options.l2 ? new Set<number>() : referenceLevels(examples);
  const dataset = withoutFeatures(examples, levels);
  const { fit, escapes } = await fitLinear(
    dataset,
    { kind, pairs: "all", reference },
    { ...options, threads: 1 },
    loop,
  );
  const { model } = fit;
  const labels = range(model.states.length).filter((j) => j !== reference);
  const errors = options.l1
    ? undefined
    : standardErrors(dataset, model, labels, options.l2 ?? 0, escapes !== undefined);
  const names = [...(dataset.dictionary.keys() as string[]), "(intercept)"];
  const tables = labels.map((j, k) => {
    const rows = names.map((name, f) => {
      const w = findWeight(model, f, j);
      if (escapes?.[w]) return waldTest(name, escapes[w] * Infinity, null);
      return waldTest(name, model.weights[w], levels.has(f) ? null : (errors?.[k][f] ?? null));
    });
    // The intercept's weight is stored last, and listed first.
    return { label: model.states[j], rows: [...rows.slice(-1), ...rows.slice(0, -1)] };
  });
  const loose = names.filter((_, f) => !levels.has(f) && errors?.some((row) => row[f] === Infinity));
  if (loose.length === 0 || escapes) return { ...fit, tables };
  const warning = `The data can't pin down the weights of ${list(loose)}, since they repeat each other. Leave one out, or add a penalty such as l2: 1.`;
  return { ...fit, warnings: Object.freeze([...fit.warnings, warning]), tables };
}

function waldTest(feature: string, weight: number, standardError: number | null): Coefficient {
  const known = { feature, weight, standardError, oddsRatio: Math.exp(weight) };
  if (standardError === null) return { ...known, low: null, high: null, pValue: null };
  const reach = Z_95 * standardError;
  return {
    ...known,
    low: Math.exp(weight - reach),
    high: Math.exp(weight + reach),
    pValue: chiSquareTail((weight / standardError) ** 2, 1),
  };
}

/** One label's weights follow from the others', and so do those of a feature that repeats other features. */
export function classifierCriteria(
  examples: Dataset,
  logLikelihood: number,
  { l1, l2, pairs }: Penalty & { pairs?: string },
): ClassifierCriteria {
  const { weights, gold, states } = examples;
  const sampleSize = weights ? sum(weights) : gold.length;
  const rank = l1 || l2 || pairs === "seen" ? undefined : rankOf(examples);
  if (rank === undefined) return { parameterCount: null, sampleSize, aic: null, bic: null };
  return {
    ...criteria(logLikelihood, (states.length - 1) * rank, sampleSize),
    description: describeClassifier(examples),
  };
}
