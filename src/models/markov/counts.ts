import { checkList } from "../../checks/arguments";
import { fail, quote } from "../../checks/errors";
import { stateFinder } from "../../checks/names";
import { zeroMatrix, zeros } from "../../numerics/arrays";
import type { ChainArrays } from "./chain";

export type StateSequences<S> = readonly (readonly (S | null)[])[];

/** The states of the data, in the order of their first appearance. */
export function statesIn<S extends string>(sequences: StateSequences<S>): S[] {
  checkList("sequences", sequences);
  const states = new Set<S>();
  for (const [n, sequence] of sequences.entries()) {
    if (!Array.isArray(sequence)) {
      fail(`sequence ${n} is ${quote(sequence)}, not a list of states. Pass one sequence as [sequence].`);
    }
    for (const [t, state] of (sequence as (S | null)[]).entries()) {
      if (typeof state === "string") states.add(state);
      else if (state !== null)
        fail(`sequence ${n}, state ${t} is ${quote(state)}; a state is a string, or null if missing`);
    }
  }
  if (states.size === 0) fail("the data holds no states to learn from");
  return [...states];
}

/** How often each state starts a sequence, and how often each pair is adjacent. No pair spans a gap. */
export function countTransitions<S extends string>(
  sequences: StateSequences<S>,
  states: readonly S[],
): ChainArrays {
  const placeOf = stateFinder(states);
  const counts = { initial: zeros(states.length), matrix: zeroMatrix(states.length, states.length) };
  sequences.forEach((sequence, n) => {
    const what = `sequence ${n}, state`;
    let row: number[] | null = counts.initial;
    sequence.forEach((state, t) => {
      const place = state === null ? null : placeOf(state, what, t);
      if (row && place !== null) row[place]++;
      row = place === null ? null : counts.matrix[place];
    });
  });
  return counts;
}
