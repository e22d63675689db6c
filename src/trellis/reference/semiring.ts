import { max } from "../../numerics/arrays";
import { compareLogs, logSum } from "../../numerics/log-space";

/** How weights combine: ⊗ along a path, and ⊕ across paths. Changing them changes the question answered. */
export interface Semiring<W> {
  /** The weight of a path with no steps. */
  readonly one: W;
  times(a: W, b: W): W;
  sum(terms: readonly W[]): W;
}

/** A semiring whose ⊕ keeps the largest term, so there is always a winner to trace back. */
export interface MaxSemiring<W> extends Semiring<W> {
  compare(a: W, b: W): number;
}

/** Weights are logarithms, and ⊕ adds probabilities: "how likely are all the paths together?" */
export const logSemiring: Semiring<number> = { one: 0, times: (a, b) => a + b, sum: logSum };

/** Weights are logarithms, and ⊕ keeps the largest: "how likely is the best path?" */
export const maxSemiring: MaxSemiring<number> = { ...logSemiring, sum: max, compare: compareLogs };
