import type { Semiring } from "./semiring";

/**
 * A grid with a column for each position and a row for each state. A path picks one state in every
 * column, and its weight is the product of the nodes and edges that it passes.
 */
export interface Trellis<W> {
  /** The number of positions. */
  readonly length: number;
  /** The number of states. */
  readonly size: number;
  /** The weight of state j at position t. At t = 0 it includes the weight of starting there. */
  node(t: number, j: number): W;
  /** The weight of going from state i at position t − 1 to state j at position t. */
  edge(t: number, i: number, j: number): W;
}

/** node(0, s₀) ⊗ edge(1, s₀, s₁) ⊗ node(1, s₁) ⊗ … */
export function pathWeight<W>(trellis: Trellis<W>, path: ArrayLike<number>, { one, times }: Semiring<W>): W {
  let weight = one;
  for (let t = 0; t < path.length; t++) {
    if (t > 0) weight = times(weight, trellis.edge(t, path[t - 1], path[t]));
    weight = times(weight, trellis.node(t, path[t]));
  }
  return weight;
}
