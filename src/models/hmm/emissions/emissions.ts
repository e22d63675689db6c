import type { Random } from "../../../numerics/random";

/** How each hidden state produces observations. Write your own by giving these members. P is one state's parameters. */
export interface Emissions<S extends string, X, P extends object = object> {
  /** The name of the distribution. The built-in ones have it. */
  readonly family?: string;
  /** For each state, the numbers that define its distribution. */
  readonly parameters: Readonly<Record<S, P>>;
  /** How many numbers a fit is free to choose, over all the states. By default, all those in `parameters`. */
  readonly parameterCount?: number;
  /** log P(observation | state), or the log density for a continuous observation. */
  logLikelihood(state: S, observation: X): number;
  /** Why a value can't be an observation, to follow "observation 2 is …; ". Undefined if it can. */
  problem?(observation: unknown): string | undefined;
  /** Draws an observation. `random` gives numbers in [0, 1). Simulation needs this. */
  sample?(state: S, random: Random): X;
  /**
   * The emissions that fit best when `observations[t]` counts `weights[state][t]` times for each state.
   * `fitHmm` needs this, unless the emissions are held fixed.
   */
  reestimate?(observations: readonly X[], weights: Readonly<Record<S, readonly number[]>>): Emissions<S, X>;
}
