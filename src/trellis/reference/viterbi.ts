import { forward } from "./forward";
import type { MaxSemiring } from "./semiring";
import type { Trellis } from "./trellis";

/** The heaviest path. Fill the forward table with ⊕ = max, then walk back along the winners. */
export function viterbi<W>(trellis: Trellis<W>, semiring: MaxSemiring<W>): number[] {
  const delta = forward(trellis, semiring);
  const path = new Array<number>(trellis.length);
  for (let t = trellis.length - 1; t >= 0; t--) {
    const isLast = t === trellis.length - 1;
    path[t] = isLast ? winner(delta[t], semiring) : cameFrom(trellis, delta, t + 1, path[t + 1], semiring);
  }
  return path;
}

/** The state before j on the best path to j at position t: argmax_i delta[t-1][i] ⊗ edge(t, i, j). */
export function cameFrom<W>(
  trellis: Trellis<W>,
  delta: readonly W[][],
  t: number,
  j: number,
  semiring: MaxSemiring<W>,
): number {
  return winner(
    delta[t - 1].map((weight, i) => semiring.times(weight, trellis.edge(t, i, j))),
    semiring,
  );
}

/** Ties go to the state listed first. */
function winner<W>(weights: readonly W[], { sum, compare }: MaxSemiring<W>): number {
  const best = sum(weights);
  return weights.findIndex((weight) => compare(weight, best) === 0);
}
