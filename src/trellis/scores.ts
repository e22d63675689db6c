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
   * scratch workspace. Position 0 includes the start weights. Once all the positions have been written in
   * one call, later changes to the user's lists don't reach the scores.
   */
  writeNodes(out: Float64Array, from: number, to: number): void;
  /** As `writeNodes`, but writes exp(nodes), none above 1. It saves a model of probabilities a round trip. */
  writeWeights?(out: Float64Array, from: number, to: number): void;
}

export interface StoredScores extends Scores {
  readonly nodes: Float64Array;
}

const MOST_CELLS = 100_000_000;

export function checkCells({ length, size }: { length: number; size: number }, most = MOST_CELLS): void {
  if (length * size > most) {
    fail(
      `${length.toLocaleString("en")} positions of ${size} states are too many: the limit for their product is ${most.toLocaleString("en")}. Split the sequence.`,
    );
  }
}

/** The same scores with their nodes written down. */
export function stored(scores: Scores): StoredScores {
  checkCells(scores);
  const { length, size, edges } = scores;
  const nodes = scratch().borrow(() => {
    const table = scratch().floats(length * size);
    scores.writeNodes(table, 0, length);
    return table.slice();
  });
  return {
    length,
    size,
    edges,
    nodes,
    writeNodes: (out, from, to) => out.set(nodes.subarray(from * size, to * size)),
  };
}

/** Takes each row's largest score from the whole row. Every path passes one node a row, so no probability changes. */
export function level(nodes: Float64Array, rows: number, size: number): void {
  for (let row = 0; row < rows * size; row += size) {
    let top = -Infinity;
    for (let j = 0; j < size; j++) top = Math.max(top, nodes[row + j]);
    for (let j = 0; j < size && top > -Infinity; j++) nodes[row + j] -= top;
  }
}

export function levelled({ length, size, edges, writeNodes }: Scores): Scores {
  return {
    length,
    size,
    edges,
    writeNodes(out, from, to) {
      writeNodes(out, from, to);
      level(out, to - from, size);
    },
  };
}

export function trellisOf({ length, size, nodes, edges }: StoredScores): Trellis<number> {
  return { length, size, node: (t, j) => nodes[t * size + j], edge: (_t, i, j) => edges[i * size + j] };
}
