// OWL-QN: Σ l1·|x| is smooth as long as no weight changes sign, so a step stays within one orthant.
import type { Point } from "./curvature";
import { SUFFICIENT_DECREASE, MOST_TRIALS } from "./line-search";

export function l1Penalty(x: Float64Array, l1: Float64Array): number {
  let total = 0;
  for (let i = 0; i < x.length; i++) total += l1[i] * Math.abs(x[i]);
  return total;
}

/** The slope of the whole loss. A weight at 0 stays there unless its gradient outweighs the penalty. */
export function pseudoGradient(out: Float64Array, { x, gradient }: Point, l1: Float64Array): void {
  for (let i = 0; i < x.length; i++) {
    out[i] =
      x[i] !== 0
        ? gradient[i] + Math.sign(x[i]) * l1[i]
        : Math.sign(gradient[i]) * Math.max(0, Math.abs(gradient[i]) - l1[i]);
  }
}

/** A weight at 0 may leave it only downhill. */
export function keepDownhill(
  direction: Float64Array,
  x: Float64Array,
  slopes: Float64Array,
  l1: Float64Array,
): void {
  for (let i = 0; i < x.length; i++)
    if (x[i] === 0 && l1[i] > 0 && direction[i] * slopes[i] >= 0) direction[i] = 0;
}

/** Halves the step until the loss falls enough. A weight that would cross 0 stops there. Gives the new loss. */
export async function orthantSearch(
  line: {
    x: Float64Array;
    from: Float64Array;
    direction: Float64Array;
    slopes: Float64Array;
    l1: Float64Array;
  },
  loss: number,
  evaluate: () => Promise<number>,
): Promise<number | undefined> {
  const { x, from, direction, slopes, l1 } = line;
  for (let trials = 0; trials < MOST_TRIALS; trials++) {
    const step = 0.5 ** trials;
    let predicted = 0;
    for (let i = 0; i < x.length; i++) {
      const moved = from[i] + step * direction[i];
      x[i] = l1[i] > 0 && moved * from[i] < 0 ? 0 : moved;
      predicted += slopes[i] * (x[i] - from[i]);
    }
    const reached = await evaluate();
    if (reached < loss && reached <= loss + SUFFICIENT_DECREASE * predicted) return reached;
  }
}
