// The tuned passes over a trellis: scaled in WebAssembly, or in logs where scaling would lose a state.
import { fail } from "../checks/errors";
import type { Kernels } from "../simd/binary";
import type { Workspace } from "../simd/workspace";
import { backwardInLogs, forwardInLogs, type Tables } from "./in-logs";
import { checkCells } from "./scores";

/** Plain arrays, so that they can be sent to another thread. */
export interface SweepArrays extends Tables {
  readonly weights: Float64Array;
  readonly transposed: Float64Array;
  readonly pairs: Float64Array;
  readonly counts: Float64Array;
  readonly spare: Float64Array;
}

export function sweepArrays(space: Workspace, length: number, size: number): SweepArrays {
  checkCells({ length, size });
  return {
    size,
    table: space.floats(length * size),
    arriving: space.floats(length * size),
    edges: space.floats(size * size),
    weights: space.floats(size * size),
    transposed: space.floats(size * size),
    pairs: space.floats(size * size),
    counts: space.floats(size * size),
    spare: space.floats(space.kernels.spareLength(size)),
  };
}

/** Passes over any number of sequences that have the same edges. `fill` writes a sequence's nodes to `table`. */
export class Sweep {
  readonly table: Float64Array;
  /** Whether the last forward pass left logarithms in the table. */
  inLogs = false;
  private readonly topEdge: number;

  constructor(
    private readonly kernels: Kernels,
    private readonly arrays: SweepArrays,
    edges: ArrayLike<number>,
  ) {
    const { size, weights, transposed } = arrays;
    this.table = arrays.table;
    arrays.edges.set(edges);
    weights.set(arrays.edges);
    this.topEdge = kernels.subtractLargest(weights.byteOffset, weights.length);
    kernels.exponentiate(weights.byteOffset, weights.length);
    kernels.transpose(transposed.byteOffset, weights.byteOffset, size);
    arrays.pairs.fill(0);
    arrays.counts.fill(0);
  }

  /** Leaves P(state | the positions so far) in the table, and returns the log of the total weight. */
  forward(length: number, fill: () => void): number {
    const { table, arriving, size, edges, weights } = this.arrays;
    fill();
    const logTotal = this.kernels.forward(
      table.byteOffset,
      arriving.byteOffset,
      length,
      size,
      edges.byteOffset,
      weights.byteOffset,
    );
    this.inLogs = Number.isNaN(logTotal);
    if (!this.inLogs) return length > 1 ? logTotal + (length - 1) * this.topEdge : logTotal;
    fill();
    return forwardInLogs(this.arrays, length);
  }

  /** As `forward`, but throws if no path is possible. */
  possibleForward(length: number, fill: () => void): number {
    const logTotal = this.forward(length, fill);
    if (logTotal > -Infinity) return logTotal;
    const { size } = this.arrays;
    let t = 0;
    while (this.table.subarray(t * size, (t + 1) * size).some((log) => log > -Infinity)) t++;
    return fail(
      `the sequence is impossible from position ${t} (counting from 0): every path up to there has probability 0`,
    );
  }

  /** After a forward pass, leaves the marginals in the table. With `counting`, it adds to `edgeCounts`. */
  backward(length: number, counting: boolean): void {
    const { table, arriving, size, transposed, pairs, counts, spare } = this.arrays;
    if (this.inLogs) return backwardInLogs(this.arrays, length, counts);
    this.kernels.backward(
      table.byteOffset,
      arriving.byteOffset,
      length,
      size,
      transposed.byteOffset,
      counting ? pairs.byteOffset : 0,
      spare.byteOffset,
    );
  }

  /** How often each edge is expected to be taken, over all the backward passes so far. */
  edgeCounts(): Float64Array {
    const { pairs, weights, counts } = this.arrays;
    return counts.map((count, k) => count + pairs[k] * weights[k]);
  }
}
