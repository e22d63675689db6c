/** Where a fit stands after an iteration. */
export interface Progress {
  readonly iteration: number;
  readonly loss: number;
}

/** What every iterative `fit*` function takes. */
export interface FitOptions {
  /** The fit stops here even if it has not converged. */
  maxIterations?: number;
  /** How small a gain counts as convergence. 0 runs all of `maxIterations`. */
  tolerance?: number;
  /** For whatever is random in the fit. The same seed gives the same result. */
  seed?: number;
  /** Aborting it rejects the fit's promise. Trellium's kernel needs none to interrupt a fit. */
  signal?: AbortSignal;
  /** Called after each iteration. */
  onProgress?(progress: Progress): void;
}

/** loss = negative log-likelihood (summed) + l1·Σ|w| + l2·Σw². Both are 0 by default. Intercepts are not penalised. */
export interface Penalty {
  l1?: number;
  l2?: number;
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
  /** Only "converged" says that an optimum was reached. With "separated", there is none: some weights tend to ±∞. */
  readonly stopped: "converged" | "maxIterations" | "stalled" | "separated";
  readonly warnings: readonly string[];
}
