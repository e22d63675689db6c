import { checkList, isRecord } from "../checks/arguments";
import { fail, quote } from "../checks/errors";
import type { Covariates } from "../distributions/covariates";
import type { Weighted } from "./weights";

/** One run of observations. `states` labels them, with null where a state is unknown. */
export interface Sequence<X, S extends string> extends Weighted {
  readonly observations: ArrayLike<X>;
  readonly states?: readonly (S | null)[];
  /** For an HMM whose transitions or emissions depend on them. */
  readonly covariates?: Covariates;
}

export function checkIterable(what: string, data: unknown, shape: string): void {
  if (typeof data !== "object" || !(Symbol.iterator in Object(data)))
    fail(`${what} is ${quote(data)}; it must be a list of ${shape}`);
}

/** `n` is the sequence's place in the data. */
export function checkSequence(sequence: Sequence<unknown, string>, n: number): void {
  if (!isRecord(sequence))
    fail(`sequence ${n} is ${quote(sequence)}; it must be { observations } or { observations, states }`);
  const { observations, states } = sequence as Sequence<unknown, string>;
  checkList(`sequence ${n}: observations`, observations);
  if (states === undefined) return;
  checkList(`sequence ${n}: states`, states);
  if (states.length !== observations.length)
    fail(`sequence ${n} has ${observations.length} observations, but ${states.length} states`);
  const bad = states.findIndex((state) => state !== null && typeof state !== "string");
  if (bad >= 0)
    fail(`sequence ${n}, state ${bad} is ${quote(states[bad])}; a state is a string, or null if unknown`);
}

export function readSequences<X, S extends string>(data: Iterable<Sequence<X, S>>): Sequence<X, S>[] {
  checkIterable("data", data, "sequences, each { observations, states }");
  const sequences = [...data];
  sequences.forEach(checkSequence);
  if (sequences.every(({ observations }) => observations.length === 0))
    fail("the data holds no observations to learn from");
  return sequences;
}
