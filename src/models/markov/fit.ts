import { checkNotNegative, checkOptions } from "../../checks/arguments";
import { quote } from "../../checks/errors";
import { checkNames } from "../../checks/names";
import { toTable, type Distribution } from "../../checks/probabilities";
import { normalise, sum } from "../../numerics/arrays";
import type { Fit } from "../../numerics/fit";
import { Z_95 } from "../../numerics/special";
import { chainFrom, type ChainArrays, type MarkovChain } from "./chain";
import { countTransitions, statesIn } from "./counts";

/** A chain fitted by counting its transitions. */
export interface MarkovChainFit<S extends string> extends Fit<MarkovChain<S>> {
  /** `counts[from][to]`, as seen in the data, without pseudocounts. */
  readonly counts: Readonly<Record<S, Distribution<S>>>;
  /** For each transition, a 95% confidence interval (Wilson's) from those counts. */
  readonly intervals: readonly { from: S; to: S; estimate: number; low: number; high: number }[];
}

/**
 * Estimates a chain by counting: P(to | from) = count(from, to) / count(from, anything).
 * `null` is a gap. `pseudocount` is added to every count. `states` fixes the states and their order,
 * which is otherwise that of first appearance. A row with no counts is made uniform, with a warning.
 */
export async function fitMarkovChain<S extends string>(
  sequences: readonly (readonly (S | null)[])[],
  options: { pseudocount?: number; states?: readonly S[] } = {},
): Promise<MarkovChainFit<S>> {
  checkOptions("fitMarkovChain", options, ["pseudocount", "states"]);
  const { pseudocount = 0 } = options;
  checkNotNegative("pseudocount", pseudocount);
  const seen = statesIn(sequences);
  const states = checkNames("states", options.states ?? seen);
  const counts = countTransitions(sequences, states);

  const estimate = (row: number[]): number[] =>
    normalise(sum(row) === 0 ? row.map(() => 1) : row.map((count) => count + pseudocount));
  const arrays = { initial: estimate(counts.initial), matrix: counts.matrix.map(estimate) };
  const logLikelihood = weightedLogSum(counts, arrays, (count) => count);
  return {
    model: chainFrom(states, arrays),
    counts: toTable(states, states, counts.matrix),
    intervals: states.flatMap((from, i) => {
      const total = sum(counts.matrix[i]);
      return states.map((to, j) => ({
        from,
        to,
        estimate: arrays.matrix[i][j],
        ...wilson(counts.matrix[i][j], total),
      }));
    }),
    logLikelihood,
    loss: -weightedLogSum(counts, arrays, (count) => count + pseudocount),
    history: [],
    stopped: "converged",
    warnings: emptyRowWarnings(states, counts),
  };
}

/** The p for which `count` lies within 1.96 standard deviations of total · p. */
function wilson(count: number, total: number): { low: number; high: number } {
  if (total === 0) return { low: 0, high: 1 };
  const centre = count + Z_95 ** 2 / 2;
  const reach = Z_95 * Math.sqrt((count * (total - count)) / total + Z_95 ** 2 / 4);
  const scale = total + Z_95 ** 2;
  return {
    low: count === 0 ? 0 : (centre - reach) / scale,
    high: count === total ? 1 : (centre + reach) / scale,
  };
}

/** Σ weight(count) · log p over all the chain's probabilities, with 0 · log 0 = 0. */
function weightedLogSum(counts: ChainArrays, chain: ChainArrays, weight: (count: number) => number): number {
  const probabilities = [chain.initial, ...chain.matrix].flat();
  const weights = [counts.initial, ...counts.matrix].flat().map(weight);
  return sum(weights.map((w, k) => (w === 0 ? 0 : w * Math.log(probabilities[k]))));
}

function emptyRowWarnings(states: readonly string[], counts: ChainArrays): string[] {
  const warnings = states
    .filter((_, i) => sum(counts.matrix[i]) === 0)
    .map((state) => `No step out of ${quote(state)} was seen, so its row of transitions is uniform.`);
  if (sum(counts.initial) === 0)
    warnings.push("Every sequence starts with a gap, so the initial distribution is uniform.");
  return warnings;
}
