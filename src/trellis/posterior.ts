import { checkCount, checkList, checkOptions } from "../checks/arguments";
import { fail } from "../checks/errors";
import { stateFinder } from "../checks/names";
import { toDistribution, type Distribution } from "../checks/probabilities";
import { fromLogs } from "../numerics/log-space";
import { seededRandom } from "../numerics/random";
import type { Constraints } from "./constraints";
import { backward } from "./reference/backward";
import { forward, totalWeight } from "./reference/forward";
import { kBest } from "./reference/k-best";
import { samplePath } from "./reference/sample";
import { logSemiring, maxSemiring } from "./reference/semiring";
import { pathWeight } from "./reference/trellis";
import { viterbi } from "./reference/viterbi";
import { trellisOf, type Scores } from "./scores";

/** One state for each position. `logProbability` is of the states given the observations. */
export interface Path<S> {
  readonly states: readonly S[];
  readonly logProbability: number;
}

/** What a model believes about the states, once it has seen the observations. */
export interface Posterior<S extends string> {
  /** The likeliest path (Viterbi). */
  best(): Path<S>;
  /** The `count` likeliest paths, or all the possible ones if there are fewer. */
  top(count: number): Path<S>[];
  /** A random path, drawn with its posterior probability. */
  sample(options: { seed: number }): Path<S>;
  /** log P(states | observations) */
  logProbability(states: readonly S[]): number;
  /** P(state | all the observations) at each position. This is also called smoothing. */
  marginals(): Distribution<S>[];
  /** The same numbers for long inputs: position by position, in the order of the model's `states`. */
  marginalArray(): Float64Array;
}

/** A model that gives each position of a sequence a state. */
export interface Tagger<X, S extends string> {
  readonly states: readonly S[];
  /** The likeliest sequence of states. */
  decode(observations: ArrayLike<X>, constraints?: Constraints<S>): S[];
  /** The distribution over sequences of states: best paths, marginals and samples. */
  posterior(observations: ArrayLike<X>, constraints?: Constraints<S>): Posterior<S>;
}

/** The forward table in log space. Throws if no path has any weight. */
export function possibleForward(scores: Scores): number[][] {
  const alpha = forward(trellisOf(scores), logSemiring);
  const position = alpha.findIndex((column) => column.every((weight) => weight === -Infinity));
  if (position >= 0) {
    fail(
      `the sequence is impossible from position ${position} (counting from 0): every path up to there has probability 0`,
    );
  }
  return alpha;
}

export function posteriorOf<S extends string>(scores: Scores, states: readonly S[]): Posterior<S> {
  const trellis = trellisOf(scores);
  const alpha = possibleForward(scores);
  const logTotal = totalWeight(alpha, logSemiring);
  const logProbabilityOf = (path: number[]): number =>
    Math.min(0, pathWeight(trellis, path, logSemiring) - logTotal);
  const named = (path: number[]): Path<S> => ({
    states: path.map((j) => states[j]),
    logProbability: logProbabilityOf(path),
  });
  // P(state j at t) ∝ alpha[t][j] · beta[t][j]
  const marginalRows = (): number[][] =>
    backward(trellis, logSemiring).map((beta, t) => fromLogs(beta.map((weight, j) => alpha[t][j] + weight)));

  return Object.freeze<Posterior<S>>({
    best: () => named(viterbi(trellis, maxSemiring)),
    top(count) {
      checkCount("count", count, 1);
      return kBest(trellis, count).map(named);
    },
    sample(options) {
      checkOptions("sample", options, ["seed"]);
      return named(samplePath(trellis, alpha, seededRandom(options.seed)));
    },
    logProbability(path) {
      checkList("states", path);
      if (path.length !== scores.length)
        fail(`there are ${path.length} states for ${scores.length} observations`);
      const placeOf = stateFinder(states);
      return logProbabilityOf(Array.from(path, (state, t) => placeOf(state, "state", t)));
    },
    marginals: () => marginalRows().map((row) => toDistribution(states, row)),
    marginalArray: () => Float64Array.from(marginalRows().flat()),
  });
}
