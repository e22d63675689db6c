import { checkList } from "../../checks/arguments";
import { fail, quote } from "../../checks/errors";
import type { Scores } from "../../trellis/scores";
import { arraysOf, type MarkovChain } from "../markov/chain";
import type { Emissions } from "./emissions/emissions";

/**
 * An HMM as a trellis, in which a path's weight is P(states, observations):
 *
 *   edge(i, j) = P(j | i)      node(t, j) = P(observation t | j), times P(j) at t = 0
 */
export function hmmScores<S extends string, X>(
  chain: MarkovChain<S>,
  emissions: Emissions<S, X>,
  observations: ArrayLike<X | null>,
): Scores {
  checkList("observations", observations);
  const { initial, matrix } = arraysOf(chain);
  const { length } = observations;
  const size = chain.states.length;
  const nodes = new Float64Array(length * size);
  for (let t = 0; t < length; t++)
    nodes.set(logLikelihoods(chain.states, emissions, observations[t], t), t * size);
  if (length > 0) initial.forEach((p, j) => (nodes[j] += Math.log(p)));
  return { length, size, nodes, edges: Float64Array.from(matrix.flat(), Math.log) };
}

/** log P(observation | state) for each state. A missing observation could be anything: probability 1. */
export function logLikelihoods<S extends string, X>(
  states: readonly S[],
  emissions: Emissions<S, X>,
  observation: X | null,
  t: number,
): number[] {
  if (observation === null) return states.map(() => 0);
  const problem = emissions.problem?.(observation);
  if (problem) fail(`observation ${t} is ${quote(observation)}; ${problem}. Use null for a missing value.`);
  return states.map((state) => {
    const log = emissions.logLikelihood(state, observation);
    if (typeof log === "number" && log < Infinity) return log;
    return fail(
      `the emissions give observation ${t} (${quote(observation)}) a log-likelihood of ${quote(log)} in state ${quote(state)}`,
    );
  });
}
