import type { Trellis } from "./reference/trellis";

/** A trellis of log weights in flat arrays. This is all that a model hands to the engine. */
export interface Scores {
  readonly length: number;
  readonly size: number;
  /** nodes[t · size + j]. Position 0 includes the start weights. */
  readonly nodes: Float64Array;
  /** edges[i · size + j], the same at every position. */
  readonly edges: Float64Array;
}

export function trellisOf({ length, size, nodes, edges }: Scores): Trellis<number> {
  return { length, size, node: (t, j) => nodes[t * size + j], edge: (_t, i, j) => edges[i * size + j] };
}
