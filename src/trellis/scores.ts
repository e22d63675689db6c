import { fail } from "../checks/errors";
import { scratch } from "../simd/workspace";
import type { Trellis } from "./reference/trellis";

/** A trellis of log weights. This is all that a model hands to the engine. */
export interface Scores {
  readonly length: number;
  readonly size: number;
  /** edges[i · size + j], the same at every position. */
  readonly edges: Float64Array;
  /**
   * Writes the nodes of positions `from` to `to`, row by row, to the start of `out`, which lies in the
   * scratch workspace. Position 0 includes the start weights.
   */
  writeNodes(out: Float64Array, from: number, to: number): void;
}

export interface StoredScores extends Scores {
  readonly nodes: Float64Array;
}

const MOST_CELLS = 100_000_000;
const BLOCK_CELLS = 8192;

export function checkCells({ length, size }: { length: number; size: number }, most = MOST_CELLS): void {
  if (length * size > most) {
    fail(
      `${length.toLocaleString("en")} positions of ${size} states are too many: the limit for their product is ${most.toLocaleString("en")}. Split the sequence.`,
    );
  }
}

/** The positions that are worked on at a time, where the whole table isn't needed. */
export function blockLength({ length, size }: Scores): number {
  return Math.min(length, Math.max(64, Math.floor(BLOCK_CELLS / size)));
}

/** The same scores with their nodes written down, so later changes to the observations don't reach them. */
export function stored(scores: Scores): StoredScores {
  checkCells(scores);
  const { length, size, edges } = scores;
  const nodes = new Float64Array(length * size);
  const step = blockLength(scores);
  scratch().borrow(() => {
    const block = scratch().floats(step * size);
    for (let from = 0; from < length; from += step) {
      const to = Math.min(length, from + step);
      scores.writeNodes(block, from, to);
      nodes.set(block.subarray(0, (to - from) * size), from * size);
    }
  });
  return {
    length,
    size,
    edges,
    nodes,
    writeNodes: (out, from, to) => out.set(nodes.subarray(from * size, to * size)),
  };
}

export function trellisOf({ length, size, nodes, edges }: StoredScores): Trellis<number> {
  return { length, size, node: (t, j) => nodes[t * size + j], edge: (_t, i, j) => edges[i * size + j] };
}
