import { sum } from "../numerics/arrays";

/** As `meanAndSd` of the values, each repeated by its weight. */
export function weightedMoments(
  values: readonly number[],
  weights: readonly number[],
): { mean: number; sd: number } {
  const average = (terms: readonly number[]): number =>
    sum(terms.map((term, n) => weights[n] * term)) / sum(weights);
  const mean = average(values);
  return { mean, sd: Math.sqrt(average(values.map((value) => (value - mean) ** 2))) };
}
