// Raw columns come in any units and with any offset. The optimiser is shown neither.
import type { Rows } from "../../features/rows";
import { max } from "../../numerics/arrays";
import type { Workspace } from "../../simd/workspace";
import type { Dataset } from "./dataset";
import { contextsOf, weightOf, type Design } from "./layout";
import { INTERCEPT } from "./linear";
import type { Problem } from "./problem";

/** The mean and standard deviation of each feature that has one value at every position. Otherwise both are 0. */
export function columnMoments({ starts, ids, values, length }: Rows): {
  means: Float64Array;
  sds: Float64Array;
} {
  // Such a feature is at position 0 too, so the lists end with the last one there.
  const count = 1 + Math.max(-1, max(ids.subarray(0, starts[1])));
  const [means, squares] = [0, 1].map(() => new Float64Array(count));
  const runs = new Int32Array(count);
  for (let t = 0; t < length; t++) {
    for (let k = starts[t]; k < starts[t + 1]; k++) {
      const f = ids[k];
      if (f >= count) continue;
      const value = values ? values[k] : 1;
      runs[f] = runs[f] === t ? t + 1 : -1;
      // Welford's update, under which a constant column's mean is exact.
      const offset = value - means[f];
      means[f] += offset / (t + 1);
      squares[f] += offset * (value - means[f]);
    }
  }
  return {
    means: means.map((mean, f) => (runs[f] === length ? mean : 0)),
    sds: squares.map((square, f) => (runs[f] === length ? Math.sqrt(square / length) : 0)),
  };
}

/** Calls `take` for each feature at each position, in order. */
export type Visitor = (take: (t: number, feature: number, value: number) => void) => void;

/** The data as training sees it: with `means` taken off and, for a local softmax, with its context as features. */
export function visitorOf(data: Dataset, { kind }: Design, means: Float64Array): Visitor {
  const { starts, ids, values, length } = data.rows;
  const [firstContext, contexts] = [data.dictionary.size, contextsOf(data)];
  return (take) => {
    for (let t = 0; t < length; t++) {
      for (let k = starts[t]; k < starts[t + 1]; k++) {
        const value = (values ? values[k] : 1) - (ids[k] < means.length ? means[ids[k]] : 0);
        // A feature that never varies drops out. It would only compete with the intercept.
        if (value !== 0) take(t, ids[k], value);
      }
      if (kind !== "crf") take(t, firstContext + INTERCEPT, 1);
      if (kind === "memm") take(t, firstContext + contexts[t], 1);
    }
  };
}

/**
 * For each weight, 1 / a guess at the loss's second derivative. That grows with the square of the feature's
 * values. It grows only slowly with how often the feature fires with the weight's state, as common pairs are
 * mostly predicted well.
 */
export function scalesOf(space: Workspace, problem: Problem, visit: Visitor, l2: number): Float64Array {
  const { firsts, owners, firstContext, size, isGlobal } = problem;
  const scales = space.floats(owners.length);
  space.borrow(() => {
    const { squares, counts, pairs } = tallyOf(space, problem, visit);
    counts.forEach((count, f) => {
      const square = count === 0 ? 1 : squares[f] / count;
      const penalty = f === firstContext + INTERCEPT ? 0 : 2 * l2;
      const [first, end] = [firsts[f], firsts[f + 1]];
      // Adding a constant to all of a softmax's scores changes nothing. With one scale for all, no step does
      // so, and weights that start at 0 keep a sum of 0.
      if (end - first === size || (f >= firstContext && !isGlobal))
        pairs.fill(count / (end - first), first, end);
      // Rounding hides the last bit of the root, in which engines differ.
      for (let w = first; w < end; w++)
        scales[w] = 1 / (square * Math.fround(Math.cbrt(1 + pairs[w])) + penalty || 1);
    });
  });
  return scales;
}

/** For each feature, Σ value² and how often it fires. For each weight, how often that is with its state. */
function tallyOf(
  space: Workspace,
  problem: Problem,
  visit: Visitor,
): Record<"squares" | "counts" | "pairs", Float64Array> {
  const { firsts, owners, firstContext, gold, contexts, isGlobal } = problem;
  const features = firsts.length - 1;
  const [squares, counts, pairs] = [features, features, owners.length].map((n) => space.floats(n).fill(0));
  function tally(t: number, feature: number, value: number): void {
    squares[feature] += value * value;
    counts[feature]++;
    const w = weightOf(problem, feature, gold[t]);
    if (w >= 0) pairs[w]++;
  }
  visit(tally);
  // A CRF's transitions are not among its features.
  if (isGlobal) contexts.forEach((context, t) => context >= 0 && tally(t, firstContext + context, 1));
  return { squares, counts, pairs };
}
