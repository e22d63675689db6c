/** What is needed to compare one fit with another of the same data. */
export interface Criteria {
  /** How many numbers the fit was free to choose. */
  readonly parameterCount: number;
  /** How many observations the likelihood is of. An example counts by its weight. */
  readonly sampleSize: number;
  /** 2 · parameterCount − 2 · logLikelihood. Lower is better. */
  readonly aic: number;
  /** log(sampleSize) · parameterCount − 2 · logLikelihood. Lower is better. */
  readonly bic: number;
}

export function criteria(logLikelihood: number, parameterCount: number, sampleSize: number): Criteria {
  return {
    parameterCount,
    sampleSize,
    aic: 2 * parameterCount - 2 * logLikelihood,
    bic: Math.log(sampleSize) * parameterCount - 2 * logLikelihood,
  };
}
