// What every model asks of a trellis. reference/ defines the answers, and these find them quickly.
import { scratch } from "../simd/workspace";
import { blockLength, checkCells, type Scores } from "./scores";
import { Sweep, sweepArrays } from "./sweep";

function withSweep<R>({ size, edges }: Scores, length: number, work: (sweep: Sweep) => R): R {
  const space = scratch();
  return space.borrow(() => work(new Sweep(space.kernels, sweepArrays(space, length, size), edges)));
}

/** The log of the total weight of all paths. It goes a block at a time, so its memory doesn't grow. */
export function logTotal(scores: Scores): number {
  const { length, size } = scores;
  const step = blockLength(scores);
  return withSweep(scores, step + 1, (sweep) => {
    const { table } = sweep;
    let total = 0;
    let arriving: number[] = [];
    for (let from = 0; from < length; from += step) {
      const rows = Math.min(step, length - from);
      // One more row, of weight 1, collects what arrives at the next block.
      const extra = from + rows < length ? 1 : 0;
      total += sweep.forward(rows + extra, () => {
        scores.writeNodes(table, from, from + rows);
        arriving.forEach((log, j) => (table[j] += log));
        table.fill(0, rows * size, (rows + extra) * size);
      });
      if (extra && total > -Infinity)
        arriving = Array.from(table.subarray(rows * size, (rows + 1) * size), (x) =>
          sweep.inLogs ? x : Math.log(x),
        );
    }
    return total;
  });
}

/** Throws, naming the position, if no path is possible. Otherwise gives `use` the finished forward pass. */
function afterForward<R>(scores: Scores, use: (sweep: Sweep) => R): R {
  return withSweep(scores, scores.length, (sweep) => {
    sweep.possibleForward(scores.length, () => scores.writeNodes(sweep.table, 0, scores.length));
    return use(sweep);
  });
}

export function checkPossible(scores: Scores): void {
  afterForward(scores, () => undefined);
}

/** P(state | the positions so far), row by row. */
export function filtered(scores: Scores): Float64Array {
  return afterForward(scores, ({ table, inLogs }) => (inLogs ? table.map(Math.exp) : table.slice()));
}

/** P(state | all the positions), row by row. */
export function marginals(scores: Scores): Float64Array {
  return afterForward(scores, (sweep) => {
    sweep.backward(scores.length, false);
    return sweep.table.slice();
  });
}

/** The heaviest path. Ties go to the state listed first. */
export function bestPath<S>(scores: Scores, states: readonly S[]): S[] {
  checkCells(scores);
  const { length, size } = scores;
  const space = scratch();
  const named = new Array<S>(length);
  const isPossible = space.borrow(() => {
    const [table, arriving, path] = [
      space.floats(length * size),
      space.floats(length * size),
      space.integers(length),
    ];
    const edges = space.floatsOf(scores.edges);
    scores.writeNodes(table, 0, length);
    const found =
      length === 0 ||
      space.kernels.viterbi(
        table.byteOffset,
        arriving.byteOffset,
        length,
        size,
        edges.byteOffset,
        path.byteOffset,
      );
    for (let t = 0; found && t < length; t++) named[t] = states[path[t]];
    return found;
  });
  if (!isPossible) checkPossible(scores);
  return named;
}
