import { vectorsOf, type Vectors } from "../../simd/vectors";
import type { Workspace } from "../../simd/workspace";

/** A step s, the change y that it made to the gradient, and their product. */
interface Pair {
  readonly s: Float64Array;
  readonly y: Float64Array;
  readonly sy: number;
}

/** The "limited memory" of L-BFGS: the last few steps, which stand in for the inverse Hessian H. */
export class Curvature {
  private readonly vectors: Vectors;
  private readonly capacity: number;
  private readonly pairs: Pair[] = [];
  private readonly spare: Float64Array[] = [];
  /** H starts as gamma · diag(scales), which removes each weight's units. */
  private gamma = 1;

  constructor(
    private readonly space: Workspace,
    private readonly scales: Float64Array,
  ) {
    this.vectors = vectorsOf(space.kernels);
    // A small problem can afford to remember much more, and correlated columns need it.
    this.capacity = Math.min(60, Math.max(6, Math.floor(200_000 / scales.length)));
  }

  get isEmpty(): boolean {
    return this.pairs.length === 0;
  }

  /** v = H v, by the two-loop recursion. */
  apply(v: Float64Array): void {
    const { dot, addScaled, multiply, scale } = this.vectors;
    const alphas = this.pairs.toReversed().map(({ s, y, sy }) => {
      const alpha = dot(s, v) / sy;
      addScaled(v, v, -alpha, y);
      return alpha;
    });
    multiply(v, v, this.scales);
    scale(v, this.gamma);
    for (const { s, y, sy } of this.pairs) addScaled(v, v, (alphas.pop() as number) - dot(y, v) / sy, s);
  }

  /** Copies the point that a step starts from. To save memory, the copy takes the oldest pair's arrays. */
  mark({ x, gradient }: Point): Point {
    if (this.pairs.length === this.capacity) this.forget(1);
    while (this.spare.length < 2) this.spare.push(this.space.floats(x.length));
    const [s, y] = this.spare.slice(-2);
    s.set(x);
    y.set(gradient);
    return { x: s, gradient: y };
  }

  /** Remembers the step from the last `mark` to `after`. It overwrites the mark, and `scratch`. */
  learn(after: Point, scratch: Float64Array): void {
    const { dot, addScaled, multiply } = this.vectors;
    const [s, y] = this.spare.slice(-2);
    addScaled(s, after.x, -1, s);
    addScaled(y, after.gradient, -1, y);
    const sy = dot(s, y);
    // Where the loss didn't curve upwards, the pair would make H point uphill.
    if (!(sy > 1e-300)) return;
    multiply(scratch, y, this.scales);
    this.gamma = sy / dot(y, scratch);
    this.pairs.push({ s, y, sy });
    this.spare.length -= 2;
  }

  /** Drops the oldest pairs. */
  forget(count = this.pairs.length): void {
    for (const { s, y } of this.pairs.splice(0, count)) this.spare.push(s, y);
  }
}

export interface Point {
  readonly x: Float64Array;
  readonly gradient: Float64Array;
}
