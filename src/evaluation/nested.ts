// If the smaller of two nested models is true, twice the larger one's gain in log-likelihood is about χ² (Wilks).
import { isRecord } from "../checks/arguments";
import { fail, list, plural, quote } from "../checks/errors";
import type { Hmm } from "../models/hmm/hmm";
import { kindOf } from "../models/kinds";
import { linearOf } from "../models/linear/linear";
import type { ClassifierCriteria } from "../models/linear/regression";
import { isSameFingerprint, lackingTerms, type Description } from "../fitting/description";
import type { Fit } from "../fitting/fit";
import { chiSquareTail } from "../numerics/special";

/** Whether a model's extra parameters gain more than chance would. */
export interface LikelihoodRatioTest {
  /** Twice the gain in log-likelihood. */
  readonly statistic: number;
  /** How many more parameters the larger model has. */
  readonly degreesOfFreedom: number;
  /** A small value is evidence against the smaller model. */
  readonly pValue: number;
  readonly warnings: readonly string[];
}

type Counted = Fit<object> & ClassifierCriteria;

/** Tests a fit against a larger one of the same data that contains it. They may come in either order. */
export function likelihoodRatioTest(smaller: Counted, larger: Counted): LikelihoodRatioTest {
  const degreesOfFreedom = countOf(larger) - countOf(smaller);
  if (degreesOfFreedom < 0) return likelihoodRatioTest(larger, smaller);
  checkSameData(smaller, larger);
  if (smaller.description && larger.description) {
    checkNested(smaller.description, larger.description);
    [smaller, larger].forEach(checkFinished);
  }
  if (degreesOfFreedom === 0)
    fail(
      `both fits have ${plural(countOf(larger), "parameter")}, so neither is nested in the other. Compare their aic.`,
    );
  const gain = larger.logLikelihood - smaller.logLikelihood;
  if (gain < -1e-6 * Math.max(1, Math.abs(smaller.logLikelihood)))
    fail(
      "the larger model fits worse: either it doesn't contain the smaller one, or its fit missed the optimum",
    );
  const statistic = Math.max(0, 2 * gain);
  const isRough = [smaller, larger].some(({ stopped }) => stopped !== "converged");
  return {
    statistic,
    degreesOfFreedom,
    pValue: chiSquareTail(statistic, degreesOfFreedom),
    warnings: Object.freeze(isRough ? ["A fit reached no optimum, so the p-value is rough."] : []),
  };
}

function countOf(fit: Counted): number {
  if (!isRecord(fit) || fit.parameterCount === undefined)
    fail(
      `likelihoodRatioTest takes two fits from fitLogistic, fitMaxEnt or fitHmm, but got ${quote(kindOf(fit) ?? fit)}`,
    );
  return (
    fit.parameterCount ??
    fail(
      'the test needs a count of parameters: fits with no penalty, with pairs: "all", and with up to 600 features',
    )
  );
}

const isHmm = ({ model }: Counted): boolean => kindOf(model) === "hmm";

function checkNested(smaller: Description, larger: Description): void {
  const difference = Object.keys({ ...smaller.form, ...larger.form }).find(
    (part) => smaller.form[part] !== larger.form[part],
  );
  if (difference !== undefined)
    fail(
      `the fits differ in their ${difference} (${smaller.form[difference] ?? "none"}, and ${larger.form[difference] ?? "none"}), so neither is nested in the other. If they are of the same data, compare their aic.`,
    );
  if (!isSameFingerprint(smaller.data, larger.data))
    fail("the fits are not of the same data: their observations, labels or weights differ");
  const lacking = lackingTerms(smaller, larger).map(({ name }) => quote(name));
  const [loosened] = lackingTerms(
    { ...larger, terms: larger.held ?? [] },
    { ...smaller, terms: smaller.held ?? [] },
  );
  if (loosened)
    fail(
      `the larger model holds its ${loosened.name} at values that the smaller one doesn't, so the fits are not nested`,
    );
  if (lacking.length > 0)
    fail(
      `the larger model lacks ${list(lacking)}, or has other values there, so the fits are not nested. Fit it to the same data with all that the smaller one has, or compare their aic.`,
    );
}

/** Separated classes have no optimum, but their likelihood has reached its limit. */
function checkFinished({ stopped }: Counted): void {
  if (stopped === "maxIterations")
    fail(
      "a fit stopped at maxIterations, short of its optimum. Raise that, and leave out any tolerance of 0.",
    );
}

function checkSameData(a: Counted, b: Counted): void {
  if (isHmm(a) !== isHmm(b)) fail("an HMM and a classifier are not nested");
  if (Math.abs(a.sampleSize - b.sampleSize) > 1e-9 * a.sampleSize)
    fail(
      `the fits are of ${a.sampleSize} and ${b.sampleSize} observations, and the test needs the same data. ${isHmm(a) ? "With lags, pass both fits given: the larger number of lags." : "Leave out of both what either one lacks."}`,
    );
  const [first, second] = [a, b].map(
    (fit) => (isHmm(fit) ? (fit.model as Hmm<string, unknown>) : linearOf(fit.model)).states,
  );
  if (first.length === second.length) return;
  fail(
    isHmm(a)
      ? "the χ² distribution doesn't hold between numbers of states, since the smaller model lies on the larger one's boundary. Use compareHmms."
      : `the fits have different labels: ${list(first)}, and ${list(second)}`,
  );
}
