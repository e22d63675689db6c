/** About a cell, given the sources of those above it. With a `position`, it asks what could be typed there. */
export interface Question {
  readonly above: readonly string[];
  readonly source: string;
  readonly position?: number;
}

export interface Answer {
  readonly errors?: readonly { from: number; to: number; message: string }[];
  readonly completions?: { from: number; names: readonly string[] };
}
