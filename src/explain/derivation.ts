/** One move in a derivation. */
export interface Step {
  /** Why the move is allowed, in Markdown with inline TeX. */
  readonly reason: string;
  /** The formula, as display TeX. */
  readonly tex: string;
}

/** A worked calculation on the user's own numbers. `show` typesets it. */
export interface Derivation<V = number> {
  readonly kind: "derivation";
  /** In Markdown with inline TeX. */
  readonly title: string;
  readonly steps: readonly Step[];
  /** What the calculation arrives at. */
  readonly value: V;
  /** The final probability as a fraction such as "109/250", where it was computed exactly. */
  readonly exact?: string;
  /** Present if the problem was too large to print whole: what is left out. `value` still covers all of it. */
  readonly cutShort?: string;
}
