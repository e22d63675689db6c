import { checkOptions, isRecord } from "../../checks/arguments";
import { fail, quote } from "../../checks/errors";
import { checkKeys, toDistribution, type Distribution, type Known } from "../../checks/probabilities";
import { fromLogs } from "../../numerics/log-space";
import { seededRandom } from "../../numerics/random";
import { constrain, type Constraints } from "../../trellis/constraints";
import { possibleForward, posteriorOf, type Tagger } from "../../trellis/posterior";
import { forward, totalWeight } from "../../trellis/reference/forward";
import { logSemiring } from "../../trellis/reference/semiring";
import { trellisOf, type Scores } from "../../trellis/scores";
import { checkKind } from "../kinds";
import { arraysOf, walk, type MarkovChain } from "../markov/chain";
import type { Emissions } from "./emissions/emissions";
import { hmmScores } from "./scores";

/** A Markov chain that is seen only through what its states emit. `null` is a missing observation. */
export interface Hmm<S extends string, X> extends Tagger<X | null, S> {
  readonly kind: "hmm";
  readonly chain: MarkovChain<S>;
  readonly emissions: Emissions<S, X>;
  /** log P(observations), summed over all the paths that the constraints allow. −Infinity if impossible. */
  logLikelihood(observations: ArrayLike<X | null>, constraints?: Constraints<S>): number;
  /** P(state | the observations so far) at each position. */
  filter(observations: ArrayLike<X | null>, constraints?: Constraints<S>): Distribution<S>[];
  /** Random states and what they emit. The same seed gives the same result. */
  simulate(options: { length: number; seed: number }): { observations: X[]; states: S[] };
}

/** A hidden Markov model: `chain` moves between the states, and each state emits by `emissions`. */
export function hmm<S extends string, X>(spec: {
  chain: MarkovChain<S>;
  emissions: Emissions<Known<S>, X>;
}): Hmm<S, X> {
  checkOptions("hmm", spec, ["chain", "emissions"]);
  const { chain } = spec;
  const emissions = spec.emissions as Emissions<S, X>;
  checkKind("chain", chain, "markovChain");
  const { states } = chain;
  checkEmissions(emissions, states);

  function scores(observations: ArrayLike<X | null>, constraints: Constraints<S> = {}): Scores {
    return constrain(hmmScores(chain, emissions, observations), states, constraints);
  }

  return Object.freeze<Hmm<S, X>>({
    kind: "hmm",
    states,
    chain,
    emissions,
    logLikelihood: (observations, constraints) =>
      totalWeight(forward(trellisOf(scores(observations, constraints)), logSemiring), logSemiring),
    filter: (observations, constraints) =>
      possibleForward(scores(observations, constraints)).map((alpha) =>
        toDistribution(states, fromLogs(alpha)),
      ),
    decode: (observations, constraints) => [
      ...posteriorOf(scores(observations, constraints), states).best().states,
    ],
    posterior: (observations, constraints) => posteriorOf(scores(observations, constraints), states),
    simulate(options) {
      checkOptions("simulate", options, ["length", "seed"]);
      const sample =
        emissions.sample?.bind(emissions) ??
        fail("simulate needs emissions with a sample(state, random) method");
      const random = seededRandom(options.seed);
      const path = walk(arraysOf(chain), options.length, random).map((j) => states[j]);
      return { observations: path.map((state) => sample(state, random)), states: path };
    },
  });
}

function checkEmissions(emissions: unknown, states: readonly string[]): void {
  if (
    !isRecord(emissions) ||
    typeof emissions.logLikelihood !== "function" ||
    !isRecord(emissions.parameters)
  ) {
    fail("emissions must have parameters and a logLikelihood method, as the result of categorical(…) does");
  }
  const { parameters } = emissions;
  checkKeys("emissions", parameters, states);
  const missing = states.find((state) => !Object.hasOwn(parameters, state));
  if (missing !== undefined) fail(`emissions has no entry for the state ${quote(missing)}`);
}
