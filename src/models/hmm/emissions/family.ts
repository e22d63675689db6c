// Users see emissions as one object with named states. Inside, they are a family of distributions
// and a list with each state's parameters, which can be reordered, renamed and refitted.
import { fail, quote } from "../../../checks/errors";
import { byName, stateFinder } from "../../../checks/names";
import type { Distribution } from "../../../checks/probabilities";
import { once } from "../../../numerics/once";
import type { Random } from "../../../numerics/random";
import type { Emissions } from "./emissions";

/** X is an observation, P one state's parameters, and E a run of observations in the family's own form. */
export interface Family<X, P = unknown, E = unknown> {
  readonly name?: string;
  problem(observation: unknown): string | undefined;
  logLikelihood(parameters: P, observation: X): number;
  sample?(parameters: P, random: Random): X;
  /** The parameters as users see them. */
  describe(parameters: P): object;
  /** Checks the observations from `from` to `to`. */
  encode(observations: ArrayLike<X | null>, from: number, to: number): E;
  /** Gives a function that writes log P(observation | state), row by row, to `out` in the scratch workspace. */
  scorer(states: readonly P[]): Scorer<E>["write"];
  /** As `scorer`, for P(observation | state) itself, where a family has that without an exp. */
  chances?(states: readonly P[]): Scorer<E>["write"];
  /** What to expect of an observation from a state drawn with these weights. */
  expect?(states: readonly P[], weights: readonly number[]): Expected<X>;
  /** How many numbers a fit is free to choose. */
  freeParameters(parameters: P): number;
  /** That number for all the states together, where they have parameters in common. */
  readonly parameterCount?: number;
  /** Fitted states are sorted by this. */
  rank?(parameters: P): number;
  tally(previous: readonly P[], settings: Settings): Tally<P, E>;
  /** What pseudocounts add to the loss, for each unit of them. */
  priorLoss?(parameters: P): number;
}

/** As a method, so that any family passes for a `Family<X>`. */
interface Scorer<E> {
  write(encoded: E, out: Float64Array): void;
}

export interface Expected<X> {
  /** Of numbers or vectors. */
  readonly mean?: X;
  readonly sd?: X;
  /** Of categorical emissions. */
  readonly symbols?: Distribution<string>;
}

export interface Settings {
  readonly states: readonly string[];
  readonly pseudocount: number;
  /** For each dimension of a Gaussian. */
  readonly minVariance: readonly number[];
}

/** Gathers observations, each weighted for each state by a row of `weights` in the scratch workspace. */
export interface Tally<P, E> {
  add(encoded: E, weights: Float64Array): void;
  /** A state with no weight keeps its previous parameters. */
  estimate(warn: (warning: string) => void): P[];
}

export interface Parts<X, P = unknown, E = unknown> {
  readonly family: Family<X, P, E>;
  /** In the order of the model's states. */
  readonly parameters: readonly P[];
}

const made = new WeakMap<object, Parts<unknown> & { states: readonly string[] }>();

export function emissionsFrom<S extends string, X>(states: readonly S[], parts: Parts<X>): Emissions<S, X> {
  const { family, parameters } = parts;
  const placeOf = stateFinder(states);
  const described = once(() =>
    Object.freeze(byName(states, (j) => Object.freeze(family.describe(parameters[j])))),
  );
  const emissions = Object.freeze<Emissions<S, X>>({
    family: family.name,
    ...("symbols" in family && { symbols: family.symbols }),
    get parameters() {
      return described();
    },
    problem: family.problem,
    logLikelihood(state, observation) {
      const problem = family.problem(observation);
      if (problem) fail(`the observation is ${quote(observation)}; ${problem}`);
      return family.logLikelihood(parameters[placeOf(state, "state")], observation);
    },
    sample:
      family.sample && ((state, random) => family.sample?.(parameters[placeOf(state, "state")], random) as X),
  });
  made.set(emissions, { ...parts, states });
  return emissions;
}

/** The states and parts of emissions that `emissionsFrom` made. Undefined for the user's own. */
export function madeFrom<X>(
  emissions: Emissions<string, X>,
): (Parts<X> & { states: readonly string[] }) | undefined {
  return made.get(emissions) as (Parts<X> & { states: readonly string[] }) | undefined;
}

export function badObservation(observation: unknown, t: number, problem: string | undefined): never {
  return fail(`observation ${t} is ${quote(observation)}; ${problem}. Use null for a missing value.`);
}
