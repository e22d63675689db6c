import { checkNotNegative, checkOptions } from "../../../checks/arguments";
import { fail, list, quote } from "../../../checks/errors";
import { checkNames, checkStateCount } from "../../../checks/names";
import { toTable, type Distribution } from "../../../checks/probabilities";
import { normalise, sum } from "../../../numerics/arrays";
import type { Estimated } from "../../../fitting/estimates";
import type { Fit, FitOptions } from "../../../fitting/fit";
import { once } from "../../../numerics/once";
import { Z_95 } from "../../../numerics/special";
import { FIT_OPTIONS, train } from "../../../fitting/train";
import { chainFrom, type ChainArrays, type MarkovChain } from "./chain";
import { countTransitions, readPaths, statesIn, type ChainData } from "./counts";
import { chainEstimates } from "./estimates";
import { checkSteps, possibleSteps, type StepRules } from "./possible";

/** A chain fitted by counting its transitions. */
export interface MarkovChainFit<S extends string> extends Fit<MarkovChain<S>>, Estimated {
  /** `counts[from][to]`, as seen in the data, without pseudocounts. */
  readonly counts: Readonly<Record<S, Distribution<S>>>;
  /** For each transition, a 95% confidence interval (Wilson's) from those counts. */
  readonly intervals: readonly { from: S; to: S; estimate: number; low: number; high: number }[];
}

export interface FitMarkovChainOptions<S> extends FitOptions, StepRules<S> {
  /** Added to the count of every step that is possible. */
  pseudocount?: number;
  /** The states and their order, which is otherwise that of first appearance. */
  states?: readonly S[];
}

/**
 * Estimates a chain by counting: P(to | from) = count(from, to) / count(from, anything).
 * `null` is a gap. A state with no step out needs `absorbing` or a `pseudocount`.
 */
export async function fitMarkovChain<S extends string>(
  sequences: ChainData<S>,
  options: FitMarkovChainOptions<S> = {},
): Promise<MarkovChainFit<S>> {
  checkOptions("fitMarkovChain", options, ["pseudocount", "states", "absorbing", "allow", ...FIT_OPTIONS]);
  const { pseudocount = 0 } = options;
  checkNotNegative("pseudocount", pseudocount);
  return train("fitMarkovChain", options, async () => {
    const { paths, weights, warnings } = readPaths(sequences);
    const seen = statesIn(paths);
    const states = checkNames("states", options.states ?? seen);
    checkStateCount("fitMarkovChain", states.length);
    const [counts, possible] = [countTransitions(paths, weights, states), possibleSteps(states, options)];
    if (options.absorbing || options.allow) checkSteps(paths, options);
    const unknown = states.filter((_, i) => sum(counts.matrix[i]) === 0 && sum(possible.matrix[i]) > 1);
    if (unknown.length > 0 && pseudocount === 0) refuseUnknownRows(unknown);

    const estimate = (row: number[], mask: number[]): number[] =>
      normalise(sum(row) === 0 ? mask : row.map((count, j) => count + pseudocount * mask[j]));
    const arrays = {
      initial: estimate(counts.initial, possible.initial),
      matrix: counts.matrix.map((row, i) => estimate(row, possible.matrix[i])),
    };
    // With many states these two are most of the work, so they wait until they are asked for.
    const table = once(() => toTable(states, states, counts.matrix));
    const intervals = once(() => confidenceIntervals(states, counts.matrix, arrays.matrix, possible.matrix));
    const counted = { counts, probabilities: arrays, possible, pseudocount };
    warnings.push(...emptyRowWarnings(unknown, counts, possible));
    return {
      model: chainFrom(states, arrays),
      get counts() {
        return table();
      },
      get intervals() {
        return intervals();
      },
      logLikelihood: weightedLogSum(counts, arrays, 0),
      loss: -weightedLogSum(counts, arrays, pseudocount),
      history: [],
      stopped: "converged",
      warnings,
      estimates: () => chainEstimates(states, counted),
    };
  });
}

function confidenceIntervals<S extends string>(
  states: readonly S[],
  counts: number[][],
  estimates: number[][],
  possible: number[][],
): MarkovChainFit<S>["intervals"] {
  return states.flatMap((from, i) => {
    const [total, choices] = [sum(counts[i]), sum(possible[i])];
    return states.map((to, j) => {
      const estimate = estimates[i][j];
      const isKnown = possible[i][j] === 0 || choices === 1;
      return {
        from,
        to,
        estimate,
        ...(isKnown ? { low: estimate, high: estimate } : wilson(counts[i][j], total)),
      };
    });
  });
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

/** Σ (count + pseudocount) · log p over the steps that the chain can take. */
function weightedLogSum(counts: ChainArrays, chain: ChainArrays, pseudocount: number): number {
  const rows = [chain.initial, ...chain.matrix];
  return sum(
    [counts.initial, ...counts.matrix].map((row, i) =>
      sum(row.map((count, j) => (rows[i][j] === 0 ? 0 : (count + pseudocount) * Math.log(rows[i][j])))),
    ),
  );
}

/** The data can't tell a state that is never left from one at which the records happen to stop. */
function refuseUnknownRows(states: readonly string[]): never {
  const names = states.map((state) => JSON.stringify(state));
  return fail(
    `no step out of ${list(names)} was seen, so the data can't say what follows. For a state that is never left, pass absorbing: [${list(names)}]. To make every next state equally likely there, pass a small pseudocount, such as 1e-9.`,
  );
}

function emptyRowWarnings(unknown: readonly string[], counts: ChainArrays, possible: ChainArrays): string[] {
  const warnings = unknown.map(
    (state) =>
      `No step out of ${quote(state)} was seen, so the pseudocount makes its row of transitions uniform. If it is never left, pass absorbing: [${quote(state)}]. To rule out single steps, pass allow.`,
  );
  if (sum(counts.initial) === 0 && sum(possible.initial) > 1)
    warnings.push("Every sequence starts with a gap, so the initial distribution is uniform.");
  return warnings;
}
