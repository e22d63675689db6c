// The reference trellis's passes, with the numbers that go into each node. The working and the figure both show these.
import type { Hmm } from "../models/hmm/hmm";
import { range } from "../numerics/arrays";
import { backward, cameFrom, forward, swallows, totalWeight, viterbi, type Semiring } from "../trellis";
import type { HmmTrellis } from "./hmm-trellis";

/** How one node gets its value: its terms are added, or the largest is kept, and then it emits. */
export interface Working<W> {
  /** The factors of one product for each state of the column that feeds it. None where a pass begins. */
  readonly terms: readonly W[][];
  /** What multiplies the result: the emission, and at the first position the start too. */
  readonly factors: readonly W[];
  readonly value: W;
  /** Viterbi's pointer: the state whose term won. A node that no path reaches has none. */
  readonly from?: number;
}

export interface Pass<W> {
  readonly table: W[][];
  /** The positions, in the order that they are filled. */
  readonly order: readonly number[];
  node(t: number, j: number): Working<W>;
  /** From the column filled last to the weight of all paths, or of the best. */
  readonly ending: Working<W>;
  /** Viterbi's best path. */
  readonly path?: readonly number[];
}

export function forwardPass<W>(
  trellis: HmmTrellis<W>,
  semiring: Semiring<W> = trellis.arithmetic.total,
): Pass<W> {
  const table = forward(trellis, semiring);
  return {
    table,
    order: range(trellis.length),
    node: (t, j) => ({
      terms: t === 0 ? [] : table[t - 1].map((weight, i) => [weight, trellis.edge(t, i, j)]),
      factors: t === 0 ? [trellis.start(j), trellis.emission(t, j)] : [trellis.emission(t, j)],
      value: table[t][j],
    }),
    ending: {
      terms: table[trellis.length - 1].map((weight) => [weight]),
      factors: [],
      value: totalWeight(table, semiring),
    },
  };
}

/** The forward pass with a maximum in place of the sum, and a note of each winner. */
export function viterbiPass<S extends string, X, W>(
  trellis: HmmTrellis<W>,
  model: Hmm<S, X>,
  observations: ArrayLike<X | null>,
): Required<Pass<W>> {
  const { best, log } = trellis.arithmetic;
  const pass = forwardPass(trellis, best);
  // Beside an outlier's score, the table is too coarse to trace back. With no path at all, decoding throws.
  const isCoarse = swallows(log(pass.ending.value), trellis.length);
  const path = isCoarse
    ? model.decode(observations).map((state) => model.states.indexOf(state))
    : viterbi(trellis, best);
  function from(t: number, j: number): number | undefined {
    if (t === 0 || log(pass.table[t][j]) === -Infinity) return undefined;
    return j === path[t] ? path[t - 1] : cameFrom(trellis, pass.table, t, j, best);
  }
  return { ...pass, path, node: (t, j) => ({ ...pass.node(t, j), from: from(t, j) }) };
}

export function backwardPass<W>(trellis: HmmTrellis<W>): Pass<W> {
  const { sum, times } = trellis.arithmetic.total;
  const table = backward(trellis, trellis.arithmetic.total);
  const starts = table[0].map((weight, j) => [trellis.start(j), trellis.emission(0, j), weight]);
  return {
    table,
    order: range(trellis.length).reverse(),
    node: (t, i) => ({
      terms: (table[t + 1] ?? []).map((weight, j) => [
        trellis.edge(t + 1, i, j),
        trellis.emission(t + 1, j),
        weight,
      ]),
      factors: [],
      value: table[t][i],
    }),
    ending: { terms: starts, factors: [], value: sum(starts.map((term) => term.reduce(times))) },
  };
}
