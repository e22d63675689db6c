// L-BFGS: step against the gradient, bent by what the last few steps showed of the curvature.
import { vectorsOf } from "../../simd/vectors";
import type { Workspace } from "../../simd/workspace";
import type { FitOptions } from "../fit";
import type { Ending, Iteration, Loop, Outcome } from "../train";
import { Curvature, type Point } from "./curvature";
import { wolfeSearch } from "./line-search";
import { keepDownhill, l1Penalty, orthantSearch, pseudoGradient } from "./orthant";

/** All the arrays are from `space`. The optimiser moves `x`. */
export interface Objective extends Point {
  readonly space: Workspace;
  /** The smooth part of the loss at `x`. It also writes `gradient`. */
  evaluate(): Promise<number>;
  /** For each weight, roughly 1 / the second derivative of the loss. */
  readonly scales: Float64Array;
  /** Each weight's L1 penalty. */
  readonly l1?: Float64Array;
}

/** Convergence is judged over this many iterations, since a single one can gain little by chance. */
const WINDOW = 10;

/** Leaves `x` at the minimum. A small problem gets a tighter default tolerance, as it costs next to nothing. */
export function minimise(objective: Objective, options: FitOptions, loop: Loop): Promise<Outcome> {
  const { maxIterations = 1000, tolerance = objective.x.length <= 2000 ? 1e-10 : 1e-6 } = options;
  return loop(iterations(objective, tolerance), maxIterations);
}

async function* iterations(objective: Objective, tolerance: number): AsyncGenerator<Iteration, Ending> {
  const search = new Search(objective);
  const losses = [await search.evaluate()];
  let ending: Ending | undefined;
  while (true) {
    const loss = losses[losses.length - 1];
    const result = ending ?? (await search.step(loss));
    if (typeof result === "string") ending = result;
    // With a tolerance of 0, the user wants every iteration, also once there is nothing left to gain.
    if (ending === "stalled" || (ending && tolerance > 0)) return ending;
    const reached = typeof result === "string" ? loss : result;
    losses.push(reached);
    const gain = (losses.at(-1 - WINDOW) ?? Infinity) - reached;
    yield { loss: reached, converged: gain < tolerance * Math.max(1, Math.abs(reached)) };
  }
}

class Search {
  private readonly vectors;
  private readonly curvature: Curvature;
  private readonly direction: Float64Array;
  /** The gradient or, with an L1 penalty, the pseudo-gradient. */
  private readonly slopes: Float64Array;

  constructor(private readonly objective: Objective) {
    const { space, x, gradient, scales, l1 } = objective;
    this.vectors = vectorsOf(space.kernels);
    this.curvature = new Curvature(space, scales);
    this.direction = space.floats(x.length);
    this.slopes = l1 ? space.floats(x.length) : gradient;
  }

  async evaluate(): Promise<number> {
    const { x, l1 } = this.objective;
    return (await this.objective.evaluate()) + (l1 ? l1Penalty(x, l1) : 0);
  }

  /** Takes one step and gives the new loss, or else says why there is no step to take. */
  async step(loss: number): Promise<number | Ending> {
    const { objective, curvature } = this;
    const slope = this.chooseDirection();
    const relativeDecrease = -slope / Math.max(1, Math.abs(loss));
    // So small a gain would be lost in the rounding of the loss itself.
    if (relativeDecrease < 1e-16) return "converged";
    const before = curvature.mark(objective);
    const reached = await this.searchLine(before.x, loss, slope);
    if (reached !== undefined) {
      curvature.learn(objective, this.direction);
      return reached;
    }
    objective.x.set(before.x);
    objective.gradient.set(before.gradient);
    if (relativeDecrease < 1e-12) return "converged";
    if (curvature.isEmpty) return "stalled";
    curvature.forget();
    return this.step(loss);
  }

  /** direction = −H · slopes. Returns the loss's slope along it. */
  private chooseDirection(): number {
    const { direction, slopes, objective } = this;
    if (objective.l1) pseudoGradient(slopes, objective, objective.l1);
    this.vectors.addScaled(direction, slopes, -2, slopes);
    this.curvature.apply(direction);
    if (objective.l1) keepDownhill(direction, objective.x, slopes, objective.l1);
    const slope = this.vectors.dot(direction, slopes);
    if (!this.curvature.isEmpty || slope > -1) return slope;
    // With no curvature to go by, the first step has length 1, as the scales measure it.
    this.vectors.scale(direction, 1 / Math.sqrt(-slope));
    return -Math.sqrt(-slope);
  }

  private async searchLine(from: Float64Array, loss: number, slope: number): Promise<number | undefined> {
    const { direction, slopes, vectors } = this;
    const { x, gradient, l1 } = this.objective;
    if (l1) return orthantSearch({ x, from, direction, slopes, l1 }, loss, () => this.evaluate());
    const found = await wolfeSearch({ step: 0, loss, slope }, async (step) => {
      vectors.addScaled(x, from, step, direction);
      return { step, loss: await this.evaluate(), slope: vectors.dot(gradient, direction) };
    });
    return found?.loss;
  }
}
