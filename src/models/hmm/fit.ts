import { checkOptions } from "../../checks/arguments";
import { range, sum } from "../../numerics/arrays";
import type { Fit, FitOptions } from "../../numerics/fit";
import { FIT_OPTIONS, train, type Loop, type Outcome } from "../../numerics/train";
import { iob1Warnings } from "../../trellis/span-tags";
import { ignoredInSequences } from "../ignored";
import { chainFrom } from "../markov/chain";
import { readSequences, type Sequence } from "../sequences";
import {
  baumWelch,
  expectedCounts,
  isLabelled,
  lossOf,
  overFreeParts,
  reestimate,
  type Task,
  type Update,
} from "./baum-welch";
import type { OwnState } from "./emissions/own";
import { hmm, hmmFrom, type Hmm } from "./hmm";
import type { Fitted, FromData, FromStart, HmmOptions } from "./options";
import { planFromData, planFromStart } from "./plan";
import { freeInRow } from "./rows";
import type { HmmArrays } from "./scores";
import type { EmissionFamily } from "./starts";

/** A fitted HMM, with what is needed to compare it with others. */
export interface HmmFit<S extends string, X, P extends object = object> extends Fit<Hmm<S, X, P>> {
  /** How many numbers the fit was free to choose. */
  readonly parameterCount: number;
  /** 2 · parameterCount − 2 · logLikelihood. Lower is better. */
  readonly aic: number;
  /** log(observations) · parameterCount − 2 · logLikelihood. Lower is better. */
  readonly bic: number;
  /** The final loss from each start. Where they differ, there are local optima. */
  readonly restarts: readonly number[];
}

const COMMON = [...FIT_OPTIONS, "pseudocount", "minVariance"];

type Run = Update<unknown> & Outcome & { logLikelihood: number; loss: number };

/**
 * Learns an HMM. Labelled data is counted. Unlabelled or partly labelled data takes Baum-Welch, one update
 * an iteration, until the loss falls by less than `tolerance` (1e-9) for each observation.
 * States that nothing tells apart are sorted by their mean, and by default named "0", "1", …
 */
export async function fitHmm<
  S extends string,
  X,
  F extends EmissionFamily = EmissionFamily,
  P extends object = object,
>(
  data: readonly Sequence<X | null, S>[],
  options: HmmOptions & (FromStart<S, X, P> | FromData<S, F>),
): Promise<HmmFit<S, X, Fitted<F, P>>> {
  const hasStart = Object(options).start !== undefined;
  checkOptions(
    hasStart ? "fitHmm with a start" : "fitHmm",
    options,
    hasStart
      ? ["start", "fixed", ...COMMON]
      : ["emissions", "states", "restarts", "allow", "symbols", "covariance", "start", ...COMMON],
  );
  const sequences = readSequences(data);
  return train("fitHmm", options, async (loop) => {
    const { task, blank, starts, sorts } = hasStart
      ? planFromStart(sequences, options as FromStart<S, X>)
      : planFromData(sequences, options as FromData<S>);
    const observed = sum(sequences.map(({ observations }) => countObserved(observations)));
    const runs: Run[] = [];
    for (const [k, start] of starts.entries()) {
      const stage = starts.length > 1 ? `start ${k + 1} of ${starts.length}` : undefined;
      runs.push(
        await runFrom(start(), task, options, observed, (iterations, most) => loop(iterations, most, stage)),
      );
    }
    const best = runs.reduce((a, b) => (b.loss < a.loss - 1e-9 * observed ? b : a));
    const { model, warnings, ...outcome } = sorts ? sorted(best, task) : best;
    const parameterCount = freeParameters(blank, task);
    return {
      model: named(task.states, model) as Hmm<S, X, Fitted<F, P>>,
      ...outcome,
      warnings: [...dataWarnings(sequences, task), ...warnings],
      parameterCount,
      aic: 2 * parameterCount - 2 * best.logLikelihood,
      bic: Math.log(observed) * parameterCount - 2 * best.logLikelihood,
      restarts: runs.map(({ loss }) => loss),
    };
  });
}

function freeParameters(blank: HmmArrays<unknown>, { fixed }: Task): number {
  const { family, parameters } = blank;
  return overFreeParts(
    blank,
    fixed,
    freeInRow,
    () => family.parameterCount ?? sum(parameters.map(family.freeParameters)),
  );
}

function dataWarnings(sequences: readonly Sequence<unknown, string>[], { states }: Task): string[] {
  const ignored = ignoredInSequences();
  for (const sequence of sequences) ignored.note(sequence);
  return [...ignored.warnings(), ...iob1Warnings(states, () => sequences.map(({ states = [] }) => states))];
}

function countObserved(observations: ArrayLike<unknown>): number {
  let count = 0;
  for (let t = 0; t < observations.length; t++) if (observations[t] !== null) count++;
  return count;
}

async function runFrom(
  model: HmmArrays<unknown>,
  task: Task,
  options: FitOptions,
  observed: number,
  loop: Loop,
): Promise<Run> {
  const { maxIterations = 1000, tolerance = 1e-9 } = options;
  // With every state known, the expected counts are the true ones, and one update is the answer.
  const run = isLabelled(task)
    ? reestimate(model, expectedCounts(model, task), task)
    : { model, warnings: [] };
  const outcome: Outcome = isLabelled(task)
    ? { history: [], stopped: "converged" }
    : await loop(baumWelch(run, task, tolerance * observed), maxIterations);
  const { logLikelihood } = expectedCounts(run.model, task, false);
  return { ...run, ...outcome, logLikelihood, loss: lossOf(run.model, logLikelihood, task) };
}

/** Swapping two states' names changes no likelihood, so an order has to be chosen. */
function sorted(run: Run, task: Task): Run {
  const { family, parameters, initial, matrix } = run.model;
  const ranks = parameters.map((state) => family.rank?.(state) ?? 0);
  const order = range(ranks.length).sort((i, j) => ranks[i] - ranks[j]);
  const inOrder = <V>(items: readonly V[]): V[] => order.map((j) => items[j]);
  const model = {
    family,
    parameters: inOrder(parameters),
    initial: inOrder(initial),
    matrix: inOrder(matrix).map(inOrder),
  };
  // The warnings name states, so they are found again under the new names.
  const warnings =
    run.warnings.length === 0 ? [] : reestimate(model, expectedCounts(model, task), task).warnings;
  return { ...run, model, warnings };
}

/** The user's own emissions come back as the object that their `reestimate` returned. */
function named(states: readonly string[], model: HmmArrays<unknown>): Hmm<string, unknown> {
  const own = model.parameters as OwnState<unknown>[];
  const isOwn = model.family.name === undefined && own.every(({ state }, j) => state === states[j]);
  return isOwn
    ? hmm({ chain: chainFrom(states, model), emissions: own[0].emissions })
    : hmmFrom(states, model);
}
