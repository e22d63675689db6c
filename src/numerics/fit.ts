/** Where a fit stands after an iteration. */
export interface Progress {
  readonly iteration: number;
  readonly loss: number;
}

/** What every `fit*` function returns. */
export interface Fit<M> {
  readonly model: M;
  /** Of the training data, under `model`. */
  readonly logLikelihood: number;
  /** What the fit minimised: the negative log-likelihood, plus any penalty or prior. */
  readonly loss: number;
  /** One entry for each iteration. Empty for a fit by counting. */
  readonly history: readonly Progress[];
  /** Only "converged" says that an optimum was reached. */
  readonly stopped: "converged" | "maxIterations" | "stalled";
  readonly warnings: readonly string[];
}
