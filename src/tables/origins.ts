// Which rows a sequence came from. This is kept beside the sequences, which stay plain data.
import type { Column, Table } from "./columns";

export interface Origin {
  readonly table: Table;
  /** The row at each position, or −1 where a gap was filled. */
  readonly rows: readonly number[];
  /** The columns that were read as labels. */
  readonly labels: readonly Column[];
  /** The observations as they were given out, if they are one column, and its name. */
  readonly observed?: { readonly values: object; readonly column: string };
}

type Lists = { observations?: object; times?: object; covariates?: object };

const origins = new WeakMap<object, Origin>();

/** A copy, such as { ...sequence, observations: scaled }, is known by any list that it shares. */
function keysOf(sequence: Lists): object[] {
  const keys = [sequence, sequence.observations, sequence.times, sequence.covariates];
  return keys.filter((key) => key !== undefined);
}

export function withOrigin<Q extends Lists>(sequence: Q, origin: Origin): Q {
  for (const key of keysOf(sequence)) origins.set(key, origin);
  return sequence;
}

/** The column that a sequence's observations are. A copy with other observations, such as scaled ones, has none. */
export function columnOf(sequence: Lists): string | undefined {
  const observed = originOf(sequence)?.observed;
  return observed?.values === sequence.observations ? observed?.column : undefined;
}

export function originOf(sequence: Lists): Origin | undefined {
  return keysOf(sequence)
    .map((key) => origins.get(key))
    .find((origin) => origin !== undefined);
}
