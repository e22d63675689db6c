// Raw columns come in any units and with any offset. The optimiser is shown neither.
import type { Rows } from "./features/rows";
import { max } from "../../numerics/arrays";
import type { Dataset } from "./dataset";
import { findContexts, findWeight, type Design } from "./layout";
import { INTERCEPT, type Layout } from "./linear";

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
export function centredFeatures(data: Dataset, { kind }: Design, means: Float64Array): Visitor {
  const { starts, ids, values, length } = data.rows;
  const [firstContext, contexts] = [data.dictionary.size, findContexts(data)];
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

/** w · x + b = w · (x − mean) + (b + w · mean), so centring a column changes nothing but the intercept. */
export function shiftIntercepts(
  layout: Layout,
  weights: Float64Array,
  firstContext: number,
  means: Float64Array,
  sign: number,
): void {
  means.forEach((mean, f) => {
    for (let w = layout.firsts[f]; mean !== 0 && w < layout.firsts[f + 1]; w++)
      weights[findWeight(layout, firstContext + INTERCEPT, layout.owners[w])] += sign * mean * weights[w];
  });
}
