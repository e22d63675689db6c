import { checkList, isList, isRecord } from "../../../checks/arguments";
import { fail, quote } from "../../../checks/errors";
import { stateFinder } from "../../../checks/names";
import { zeroMatrix, zeros } from "../../../numerics/arrays";
import { IgnoredMembers } from "../../data/ignored";
import { evenStepsCheck, type Timed } from "../../data/sequences";
import { weightOf, type Weighted } from "../../data/weights";
import type { ChainArrays } from "./chain";

export type StateSequences<S> = readonly (readonly (S | null)[])[];

/** Lists of states, or sequences whose observations are the states, as a table gives them. */
export type ChainData<S> =
  StateSequences<S> | readonly ({ readonly observations: ArrayLike<S | null> } & Weighted & Timed)[];

/** A sequence of weight 0 gives an empty path, so that the others keep their places. */
export function readPaths<S>(data: ChainData<S>): {
  paths: StateSequences<S>;
  weights: number[];
  warnings: string[];
} {
  checkList("sequences", data);
  const ignored = new IgnoredMembers("sequence", ["observations", "weight"]);
  const checkEvenSteps = evenStepsCheck();
  const weights = new Array<number>(data.length).fill(1);
  const paths = Array.from(data as readonly unknown[], (sequence, n) => {
    if (Array.isArray(sequence)) return sequence;
    if (!isRecord(sequence) || !isList(sequence.observations))
      fail(
        `sequence ${n} is ${quote(sequence)}, not a list of states or { observations }. Pass one sequence as [sequence].`,
      );
    ignored.note(sequence);
    weights[n] = weightOf(sequence, `sequence ${n}`);
    if (weights[n] === 0) return [];
    checkEvenSteps(sequence, n);
    return Array.from(sequence.observations);
  });
  return { paths, weights, warnings: ignored.warnings() };
}

/** The states of the data, in the order of their first appearance. */
export function statesIn<S extends string>(sequences: StateSequences<S>): S[] {
  const states = new Set<S>();
  for (const [n, sequence] of sequences.entries()) {
    for (const [t, state] of sequence.entries()) {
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
  weights: readonly number[],
  states: readonly S[],
): ChainArrays {
  const stateIndex = stateFinder(states);
  const counts = { initial: zeros(states.length), matrix: zeroMatrix(states.length, states.length) };
  sequences.forEach((sequence, n) => {
    const what = `sequence ${n}, state`;
    let row: number[] | null = counts.initial;
    sequence.forEach((state, t) => {
      const place = state === null ? null : stateIndex(state, what, t);
      if (row && place !== null) row[place] += weights[n];
      row = place === null ? null : counts.matrix[place];
    });
  });
  return counts;
}
