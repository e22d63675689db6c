/** One move in a derivation. */
export interface Step {
  /** Why the move is allowed, in Markdown with inline TeX. */
  readonly reason: string;
  /** The formula, as display TeX. */
  readonly tex: string;
  /** Of a line that was tested: its TeX before and from its first sign, and the text that it was written as. */
  readonly line?: { readonly left: string; readonly right: string; readonly text: string };
  /** Its value at the author's numbers, as TeX. */
  readonly value?: string;
}

/** A worked calculation on the user's own numbers. `show` typesets it. */
export interface Derivation<V = number> {
  readonly kind: "derivation";
  /** In Markdown with inline TeX. */
  readonly title: string;
  readonly steps: readonly Step[];
  /** Of tested lines: the definitions and the author's numbers, each as TeX. */
  readonly where?: readonly string[];
  readonly at?: readonly string[];
  /** What the calculation arrives at. */
  readonly value: V;
  /** The final probability as a fraction such as "109/250", where it was computed exactly. */
  readonly exact?: string;
  /** Present if the problem was too large to print whole: what is left out. `value` still covers all of it. */
  readonly cutShort?: string;
}
