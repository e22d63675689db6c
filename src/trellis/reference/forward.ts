import { range } from "../../numerics/arrays";
import type { Semiring } from "./semiring";
import type { Trellis } from "./trellis";

/**
 * Forward pass: alpha[t][j] is the total weight of the paths that end in state j at position t.
 *
 *   alpha[t][j] = node(t, j) ⊗ ⊕_i alpha[t-1][i] ⊗ edge(t, i, j)
 *
 * With ⊕ = max, this is Viterbi's table.
 */
export function forward<W>(trellis: Trellis<W>, { one, sum, times }: Semiring<W>): W[][] {
  const states = range(trellis.size);
  const alpha: W[][] = [];
  for (let t = 0; t < trellis.length; t++) {
    alpha[t] = states.map((j) => {
      const arriving = t === 0 ? one : sum(states.map((i) => times(alpha[t - 1][i], trellis.edge(t, i, j))));
      return times(arriving, trellis.node(t, j));
    });
  }
  return alpha;
}

/** The weight of all whole paths, from the forward table: ⊕_j alpha[last][j]. */
export function totalWeight<W>(alpha: readonly W[][], { one, sum }: Semiring<W>): W {
  return alpha.length === 0 ? one : sum(alpha[alpha.length - 1]);
}
