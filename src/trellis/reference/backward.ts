import { range } from "../../numerics/arrays";
import type { Semiring } from "./semiring";
import type { Trellis } from "./trellis";

/**
 * Backward pass: beta[t][i] is the total weight of the ways to finish from state i at position t.
 *
 *   beta[t][i] = ⊕_j edge(t+1, i, j) ⊗ node(t+1, j) ⊗ beta[t+1][j]
 */
export function backward<W>(trellis: Trellis<W>, { one, sum, times }: Semiring<W>): W[][] {
  const states = range(trellis.size);
  const beta: W[][] = range(trellis.length).map(() => states.map(() => one));
  for (let t = trellis.length - 2; t >= 0; t--) {
    const onward = states.map((j) => times(trellis.node(t + 1, j), beta[t + 1][j]));
    beta[t] = states.map((i) => sum(states.map((j) => times(trellis.edge(t + 1, i, j), onward[j]))));
  }
  return beta;
}
